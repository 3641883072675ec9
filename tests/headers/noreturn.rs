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
    let functions = crate::read("void exit(int); class K { public: static void exit(int); };").functions;
    assert!(functions[0].is_noreturn && !functions[1].is_noreturn);
}
