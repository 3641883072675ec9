//! The flags of a `compile_commands.json`.

use crate::support::{Outcome, Project};

const HEADER: &str = "#if WIDE\nvoid put(long long value);\n#else\nvoid put(char value);\n#endif\n";

/// Prints the model of `api.h`, under a database with one command that starts from `build`.
fn model(command: &str) -> Outcome {
    let database = serde_json::json!([{ "directory": "build", "file": "../api.c", "command": command }]);
    Project::new()
        .with("api.h", format!("#if __has_include(<found.h>)\n#include <found.h>\n#endif\n{HEADER}"))
        .with("build/wide.h", "#define WIDE 1\n")
        .with("build/my folder/found.h", "#define WIDE 1\n")
        .with("build/outer.rsp", "-O1 @inner.rsp")
        .with("build/inner.rsp", "-I 'my folder'\n")
        .with("build/endless.rsp", "@endless.rsp")
        .with("compile_commands.json", database.to_string())
        .host(["model", "--cc=cc", "--compile-commands=compile_commands.json", "api.h"])
}

#[test]
fn every_way_to_give_a_define_or_a_folder_counts() {
    model("cc -c ../api.c").succeeds().does_not_say("long long");
    for command in [
        "cc @outer.rsp",
        "cc -Wp,-DOTHER,-DWIDE",
        "cc -Wp,-D,WIDE,-MD,api.d -UWIDE",
        "cc -Xpreprocessor -D -Xpreprocessor WIDE",
        "cc --include=wide.h",
        "cc --include wide.h",
        "cc --define-macro=WIDE",
        "cc '--include-directory=my folder'",
        "clang -Xclang -include-pch -Xclang wide.pch -Xclang -include -Xclang wide.h",
        "cl.exe /nologo /DWIDE /Od -MD -Ob0",
        "ccache CL.EXE /D WIDE",
        "cl '/Imy folder'",
        "clang-cl /FIwide.h",
        "cl '-external:Imy folder'",
    ] {
        model(&format!("{command} -c ../api.c")).succeeds().says("long long");
    }
}

#[test]
fn a_path_is_no_flag_of_another_compiler() {
    model("cc -DWIDE -c /UWIDE").succeeds().says("long long");
}

#[test]
fn a_response_file_that_cannot_be_read_is_an_error() {
    model("cc @missing.rsp -c ../api.c").exits_with(1).says("missing.rsp");
    model("cc @endless.rsp -c ../api.c").exits_with(1).says("endless.rsp");
}

#[test]
fn the_flags_for_another_machine_stay_with_its_compiler() {
    for command in [
        "/opt/arm/bin/arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb --sysroot=/opt/arm --specs=nano.specs",
        "ccache avr-gcc -mmcu=atmega328p",
        "clang --target=thumbv7em-none-eabi -mfloat-abi=hard",
    ] {
        model(&format!("{command} -DWIDE -c ../api.c")).succeeds().says("long long");
    }
}

#[test]
fn the_flags_for_this_machine_reach_the_compiler() {
    for compiler in ["cc", "/usr/bin/gcc-12", "clang"] {
        model(&format!("{compiler} -mno-such-thing -c ../api.c")).exits_with(1).says("-mno-such-thing");
    }
}
