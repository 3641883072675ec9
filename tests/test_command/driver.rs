//! The part of the runner that test files share. The wrong pass here is a file that is run with another's parts.

use super::{test, test_with};
use crate::support::Project;

fn with_tests(texts: &[&str]) -> Project {
    let project = Project::new().with("src/pump.h", "void pump_stop(void);\n");
    for (number, text) in texts.iter().enumerate() {
        project.write(format!("test/test_{number}.c"), format!("#include \"unity.h\"\n{text}\n"));
    }
    project
}

fn drivers(project: &Project) -> usize {
    project.files().iter().filter(|file| file.contains("runners/driver_")).count()
}

#[test]
fn files_of_one_kind_share_it_and_keep_their_own_fixtures_and_mocks() {
    let project = with_tests(&[
        "#include \"Mockpump.h\"\nvoid setUp(void) { pump_stop_Expect(); }\nvoid test_unmet(void) {}",
        "#include \"Mockpump.h\"\nvoid test_quiet(void) {}",
        "#include \"Mockpump.h\"\nvoid tearDown(void) { pump_stop(); }\nvoid test_surplus(void) {}",
    ]);
    test(&project, "")
        .exits_with(1)
        .says("test/test_0.c:4:test_unmet:FAIL")
        .says("test/test_2.c:4:test_surplus:FAIL")
        .says("PASSED: 1  FAILED: 2");
    assert_eq!(drivers(&project), 1);
}

#[test]
fn a_file_with_a_suite_fixture_has_its_own() {
    let ready = "static int is_ready;\nvoid test_it(void) { TEST_ASSERT_TRUE(is_ready); }";
    let project = with_tests(&[ready, &format!("{ready}\nvoid suiteSetUp(void) {{ is_ready = 1; }}")]);
    test(&project, "").exits_with(1).says("FAIL  test/test_0.c").says("PASS  test/test_1.c");
    assert_eq!(drivers(&project), 2);
}

#[test]
fn it_finds_each_test_under_a_pragma_that_a_header_leaves_on() {
    let project =
        with_tests(&["#include \"sloppy.h\"\nvoid test_a(void) {}\nvoid test_b(void) { TEST_FAIL(); }"])
            .with("src/sloppy.h", "#pragma pack(1)\n");
    test_with(&project, &[("CFLAGS", "-DUNITY_LINE_TYPE=short")], "")
        .exits_with(1)
        .says("test/test_0.c:4:test_b:FAIL")
        .says("PASSED: 1  FAILED: 1");
}
