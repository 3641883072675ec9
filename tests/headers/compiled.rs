//! Reading through the user's preprocessor.

use super::assert_compiles;
use crate::support::Project;

#[track_caller]
fn assert_mocks(project: &Project, present: &[&str], absent: &[&str]) {
    let mock = project.read("mocks/Mockapi.h");
    let has = |name: &&str| mock.contains(&format!(" {name}_Expect"));
    assert!(present.iter().all(has) && !absent.iter().any(has), "{mock}");
}

#[test]
fn mocks_exactly_the_active_functions_of_the_header() {
    let header = "#include <stdio.h>\n#include <stdbool.h>\n#include \"other.h\"\n#define API extern
        #ifdef ON\nbool on(FILE *file);\n#else\nint off(void);\n#endif
        API int by_macro(void);\nextern int written(void);\n#define short_name long_name\nint short_name(void);
        #line 1 \"grammar.y\"\nint moved(void);";
    let project = Project::new().with("api.h", header).with("other.h", "int other(void);");
    assert_compiles(&project, &["--preprocess", "-DON"], &[&["-DON"]]);
    assert_mocks(
        &project,
        &["on", "by_macro", "short_name", "moved"],
        &["off", "other", "written", "printf"],
    );
}

#[test]
fn takes_flags_from_a_compilation_database() {
    let database = r#"[{"directory": ".", "file": "api.c", "command": "cc -DON -I 'my include' -c api.c"}]"#;
    let project = Project::new()
        .with("api.h", "#include <kind.h>\n#if ON\nint on(kind_t);\n#else\nint off(void);\n#endif")
        .with("my include/kind.h", "typedef int kind_t;")
        .with("compile_commands.json", database);
    assert_compiles(&project, &["--compile-commands", "compile_commands.json"], &[&["-DON", "-Imy include"]]);
    assert_mocks(&project, &["on"], &["off"]);
}

#[test]
fn reads_the_includes_of_the_options_if_it_can() {
    let project =
        Project::new().with("api.h", "#if ON\nint on(void);\n#endif").with("first.h", "#define ON 1");
    assert_compiles(&project, &["--preprocess", "--includes=first.h;unity.h"], &[&[]]);
    assert_mocks(&project, &["on"], &[]);
}

#[test]
fn makes_the_inline_copy_from_the_headers_own_text() {
    let project = Project::new()
        .with("api.h", "#include <inline.h>\nGETTER(first)\n#ifdef OFF\nGETTER(second)\n#endif\n")
        .with(
            "system/inline.h",
            "#define GETTER(name) static inline int name(void) { return 1; }\nint @ unreadable(;",
        );
    project
        .host(["--preprocess", "--cc=cc -isystem system", "--treat_inlines=include", "api.h"])
        .succeeds()
        .does_not_say("WARNING");
    assert_mocks(&project, &["first"], &["second"]);
    assert!(project.read("mocks/api.h").starts_with("#include <inline.h>\nint first(void);\n#ifdef OFF"));
}

#[test]
fn passes_on_errors_with_their_place() {
    let project =
        Project::new().with("my dir/é.h", "\n#error not for this chip").with("api.h", "\n\n\nint f(int,,);");
    project.host(["--preprocess", "my dir/é.h"]).exits_with(1).says("not for this chip").says(".h:2");
    project.host(["--preprocess", "api.h"]).succeeds().says("cannot read").says("api.h:4:");
    project.host(["--preprocess", "--cc=no-such-compiler", "api.h"]).exits_with(1).says("no-such-compiler");
}

#[test]
#[cfg_attr(windows, ignore = "the gcc under Wine takes no UTF-8 in names")]
fn reads_names_that_the_preprocessor_writes_with_escapes() {
    let project = Project::new().with("api.h", "typedef int größe_t;\ngröße_t öffne(größe_t tür);");
    assert_compiles(&project, &["--preprocess"], &[&[]]);
    assert_mocks(&project, &["öffne"], &[]);
}

#[test]
fn the_depfile_lists_no_folder_under_debug_flags() {
    let project = Project::new().with("api.h", "#include \"other.h\"\nint f(void);").with("other.h", "");
    // Without the C library's own header, gcc enters no file before it names the working folder.
    for compiler in ["--cc=cc -g", "--cc=cc -g -ffreestanding"] {
        project.host(["--preprocess", compiler, "--depfile=api.d", "api.h"]).succeeds();
        let rule = project.read("api.d");
        let inputs: Vec<_> = rule.lines().skip(1).filter_map(|line| line.strip_suffix(':')).collect();
        assert!(inputs.iter().any(|input| input.ends_with("other.h")), "{rule}");
        assert!(inputs.iter().all(|input| project.path(input).is_file()), "{rule}");
    }
}
