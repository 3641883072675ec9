//! A mock never returns if the compiler takes its function for noreturn, and otherwise it does.

use crate::support::Project;

/// Calls `call`, as expected, in a project whose `api.h` declares it.
#[track_caller]
fn assert_call(project: &Project, call: &str, cflags: &str, is_noreturn: bool) {
    let expectation = call.replacen('(', "_Expect(", 1);
    let mark = if is_noreturn { "// fails: noreturn" } else { "" };
    let test = format!(
        "// cflags: {cflags}\n#include \"unity.h\"\n#include \"Mockapi.h\"
void setUp(void) {{}}\nvoid tearDown(void) {{}}\n{mark}\nvoid test_call(void) {{ {expectation}; {call}; }}\n"
    );
    Project::copy_of(project.root()).with("test.c", test).holds();
}

#[test]
fn knows_the_standards_functions_by_name() {
    let project = Project::new().with("api.h", "void _Exit(int status); void abort(void);");
    assert_call(&project, "_Exit(1)", "-DANY", true);
    let functions = super::read("void exit(int); class K { public: static void exit(int); };").functions;
    assert!(functions[0].is_noreturn && !functions[1].is_noreturn);
}

#[test]
fn one_declaration_is_enough() {
    let said = "void die(void) __attribute__((noreturn));";
    let project = Project::new().with("api.h", format!("void die(void);\n{said}"));
    assert_call(&project, "die()", "-DANY", true);
    let project = Project::new().with("api.h", "#include \"other.h\"\nvoid die(void);").with("other.h", said);
    assert_call(&project, "die()", "-DANY", true);
    project.write("other.h", "void other(void (*die)(void)) __attribute__((noreturn));");
    assert_call(&project, "die()", "-DANY", false);
}

#[test]
fn the_compiler_decides_on_a_declaration_under_a_condition() {
    let said = "#ifdef RELEASE\nvoid die(void) __attribute__((noreturn));\n#endif\n";
    for start in [said, "#include \"other.h\"\n"] {
        let project = Project::new().with("api.h", format!("{start}void die(void);")).with("other.h", said);
        assert_call(&project, "die()", "-DRELEASE", true);
        assert_call(&project, "die()", "-DDEBUG", false);
    }
}

#[test]
fn the_compiler_decides_between_the_definitions_of_a_macro() {
    for test in ["#ifdef RELEASE", "#ifndef DEBUG"] {
        let header = format!(
            "{test}\n#define DIES __attribute__((noreturn))\n#else\n#define DIES\n#endif\nDIES void die(void);"
        );
        let project = Project::new().with("api.h", header);
        assert_call(&project, "die()", "-DRELEASE", true);
        assert_call(&project, "die()", "-DDEBUG", false);
    }
}
