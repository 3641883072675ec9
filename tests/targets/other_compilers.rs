//! Compilers that do not take gcc's flags, and those of other systems.

use super::{OWN_OUTPUT, explains_every_verdict, project};
use crate::support::{Outcome, Project, run};

/// In place of Microsoft's and Apple's headers, which come only with their own tools.
const C_LIBRARY: &str = "#pragma once
    #include <stddef.h>
    typedef long long jmp_buf[32];
    int setjmp(jmp_buf); __attribute__((noreturn)) void longjmp(jmp_buf, int);
    typedef struct file FILE; extern FILE *stdout; enum { _IONBF, _IOLBF, BUFSIZ };
    __attribute__((noreturn)) void exit(int); int atexit(void (*)(void));
    int putchar(int); int fflush(FILE *); int setvbuf(FILE *, char *, int, size_t);
    void *memcpy(void *, const void *, size_t); void *memset(void *, int, size_t);";

fn add_c_library(project: &Project) {
    for header in ["math.h", "setjmp.h", "stdio.h", "stdlib.h", "string.h"] {
        project.write(format!("library/{header}"), "#include <all.h>");
    }
    project.write("library/all.h", C_LIBRARY);
}

fn clang_cl(project: &Project, arguments: &[&str]) -> Outcome {
    add_c_library(project);
    let mode = ["--driver-mode=cl", "--target=x86_64-pc-windows-msvc", "/imsvc", "library"];
    run(project.command("clang").args(mode).args(["/W4", "/WX", "/c", "/I."]).args(arguments))
}

#[test]
#[ignore = "needs clang"]
fn both_syntaxes_compile_with_clang_cl() {
    for syntax in ["legacy", "fluent"] {
        let sources = ["cmock.c", "unity.c", "CException.c", "Mocksensor.c", &format!("{syntax}.c")];
        clang_cl(&project(syntax), &sources).succeeds();
    }
}

#[test]
#[ignore = "needs clang"]
fn the_old_preprocessor_of_msvc_is_refused() {
    let project = project("fluent");
    let as_msvc = |flag| clang_cl(&project, &["/E", "/U__clang__", flag, "Mocksensor.c"]);
    as_msvc("/D_MSVC_TRADITIONAL=1").fails().says("Compile with /Zc:preprocessor");
    as_msvc("/U_MSVC_TRADITIONAL").fails().says("Compile with /Zc:preprocessor");
    as_msvc("/D_MSVC_TRADITIONAL=0").succeeds();
}

#[test]
#[ignore = "needs sdcc and its simulator"]
fn both_syntaxes_work_with_sdcc() {
    const CHIP: [&str; 2] = ["-mstm8", "--model-large"];
    let project = project("legacy");
    let compile = |source: &str| {
        // The first flag spares minutes of register allocation.
        let flags = ["--max-allocs-per-node10", "--std-c11", "--Werror", "-DCMOCK_MEM_SIZE=512", "-I.", "-c"];
        run(project.command("sdcc").args(CHIP).args(flags).args(OWN_OUTPUT).arg(source)).succeeds();
        source.replace(".c", ".rel")
    };
    let runtime = ["cmock.c", "unity.c", "board_stm8.c"].map(compile);
    for syntax in ["legacy", "fluent"] {
        project.host([&format!("--syntax={syntax}"), super::PLUGINS, "--mock_path=.", "sensor.h"]).succeeds();
        let own = [&format!("{syntax}.c"), "Mocksensor.c"].map(compile);
        run(project.command("sdcc").args(CHIP).args(own).args(&runtime).args(["-o", "test.ihx"])).succeeds();
        // The simulator takes a stack of over 768 bytes for an overflow, though the chip has room.
        let script = ["-I", "if=rom[0x57FF]", "-e", "set error stack off", "-e", "run", "-e", "quit"];
        explains_every_verdict(run(project.command("sstm8").args(script).arg("test.ihx")));
    }
}

/// There is no linker for them here, but these errors come before the link.
#[test]
#[ignore = "needs clang"]
fn objects_for_macos_are_reviewed() {
    let project = Project::new().with("src/flash.h", "int erase(void);\n").with(
        "test/test_a.c",
        "#include \"Mockflash.h\"\nvoid test_it(void) { erase_ExpectAndReturn(1); }\n",
    );
    add_c_library(&project);
    let test = |flag| {
        project
            .host(["test", "--cc", "clang --target=arm64-apple-macos11 -nostdlibinc -isystem library", flag])
            .exits_with(1)
    };
    test("--plugins=wrap").says("`erase` needs the linker's `--wrap`, which Apple's linker does not have");

    let plain = project.read("test/test_a.c");
    project.write("test/test_a.c", plain.clone() + "int erase(void) { return 0; }\n");
    test("--plugins=ignore").says("`erase` is set up, but test/test_a.c defines it");

    project.write("test/test_a.c", plain + "TEST_SOURCE_FILE(\"weak.c\")\n");
    project.write("src/weak.c", "__attribute__((weak)) int erase(void) { return 0; }\n");
    test("--plugins=ignore").says("cannot link").does_not_say("is set up");
}
