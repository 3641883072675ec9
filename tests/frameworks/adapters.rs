//! The adapters for other frameworks than Unity.

use crate::support::Project;

const EXAMPLE: &str = "docs/examples/frameworks";

#[test]
fn a_folder_holds_the_sources_of_one_framework() {
    let project = Project::new();
    let sources_for = |framework| {
        project.host(["runtime", "--framework", framework, "rt"]).succeeds();
        project.files().into_iter().filter(|name| !name.ends_with(".h")).collect::<Vec<_>>()
    };
    assert_eq!(sources_for("googletest"), ["rt/cmock.c", "rt/cmock_googletest.cpp"]);
    assert_eq!(sources_for("cmocka"), ["rt/cmock.c", "rt/cmock_cmocka.c"]);
    project.write("rt/cmock_cpputest.cpp", "// The user's own.");
    assert_eq!(sources_for("unity"), ["rt/cmock.c", "rt/cmock_cpputest.cpp"]);
    project.host(["runtime", "--framework", "gtest", "rt"]).fails().says("googletest");
    project.host(["runtime", "--framework", "cmocka", "--harness", "rt"]).fails().says("stands in for Unity");
}

#[test]
fn a_mock_refuses_the_runtime_of_another_framework() {
    let project = Project::copy_of(EXAMPLE);
    project.host(["--framework=cmocka", "valve.h"]).succeeds();
    project.compile(["mocks/Mockvalve.c"]).fails().says("cmock-host runtime --framework cmocka");
}

#[test]
fn only_tests_for_unity_are_run_or_get_a_runner() {
    let project = Project::copy_of(EXAMPLE).with("cmock.yml", ":cmock:\n  :framework: :cmocka\n");
    for command in ["test", "runner"] {
        project
            .host([command, "-ocmock.yml", "test_cmocka.c"])
            .fails()
            .says("only Unity's tests")
            .says("cmocka");
    }
}

#[cfg(target_os = "linux")] // It needs the frameworks' libraries, and `fork`.
mod built {
    use super::super::scenarios::{CMOCKA, CPPUTEST, CUSTOM, Framework, GOOGLETEST, Program};
    use super::{EXAMPLE, Project};

    /// The manual's example passes, and fails on its expectation's line once the code is wrong.
    fn holds(framework: &'static Framework, sources: &[&str]) {
        Program::new(framework, &[]).holds_everywhere();

        let project = Project::copy_of(EXAMPLE);
        project.write(
            "tank.c",
            project.read("tank.c").replace("100 - level", "100 - level + (getenv(\"WRONG\") != NULL)"),
        );
        framework.build(&project, "valve.h", &[sources, &["tank.c"]].concat(), &["-include", "stdlib.h"]);
        project.run_program(&[]).succeeds();
        let line =
            project.read(sources[0]).lines().position(|line| line.contains("MOCK_EXPECT")).unwrap() + 1;
        let outcome = crate::support::run(project.command(project.path("test.out")).env("WRONG", "1"));
        outcome.fails().says("Expected 30 Was 31").says(&format!("{}:{line}", sources[0]));
    }

    #[test]
    fn a_custom_port() {
        holds(&CUSTOM, &["test_custom.c", "tiny.c"]);
    }

    #[test]
    #[ignore = "needs GoogleTest"]
    fn googletest() {
        holds(&GOOGLETEST, &["test_googletest.cpp"]);
    }

    #[test]
    #[ignore = "needs cmocka"]
    fn cmocka() {
        holds(&CMOCKA, &["test_cmocka.c"]);
    }

    #[test]
    #[ignore = "needs CppUTest"]
    fn cpputest() {
        holds(&CPPUTEST, &["test_cpputest.cpp"]);
    }

    #[test]
    #[ignore = "needs cmocka"]
    fn a_group_that_is_run_from_a_file_without_mocks_fails_with_advice() {
        let project = Project::copy_of(EXAMPLE);
        let apart = "#undef _cmocka_run_group_tests\nint main(";
        project.write("test_cmocka.c", project.read("test_cmocka.c").replace("int main(", apart));
        CMOCKA.build(&project, "valve.h", &["test_cmocka.c", "tank.c"], &[]);
        project.run_program(&[]).fails().says("Include \"cmock.h\" in the file that calls");
    }
}
