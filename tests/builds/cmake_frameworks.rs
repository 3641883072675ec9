//! CMockHost.cmake with other frameworks than Unity.

use super::cmake::Tree;
use super::{edit, tool};
use crate::support::{HOST, Project};

const EXAMPLE: &str = "docs/examples/frameworks";

/// With no Unity anywhere.
fn tree(project: Project, generator: &'static str) -> Tree {
    tool(&project, HOST, &["runtime", "--cmake", "rt"]).succeeds();
    Tree::of(project, generator)
}

#[test]
#[ignore = "needs cmake, ninja, GoogleTest, cmocka and CppUTest"]
fn the_example_of_each_framework_is_registered_and_can_fail() {
    let tree = tree(Project::copy_of(EXAMPLE), "Ninja");
    tree.configure().succeeds();
    tree.test().succeeds().says("tank_googletest.Tank.OpensTheValve").says("0 tests failed out of 4");
    edit(&tree.project, "tank.c", "valve_close();", "");
    tree.test().fails().says("4 tests failed out of 4").says("Function valve_close:Called fewer");
}

#[test]
#[ignore = "needs cmake, make and cmocka"]
fn the_configuration_may_name_the_framework_and_a_builtin_reaches_its_mock() {
    let lists = "cmake_minimum_required(VERSION 3.20)\nproject(tank C)\ninclude(rt/CMockHost.cmake)
        cmock_add_mock(mock HEADERS valve.h CONFIG cmock.yml)
        cmock_add_test(tank TEST test_cmocka.c SOURCES tank.c MOCKS mock)\n";
    let project = Project::copy_of(EXAMPLE).with("CMakeLists.txt", lists);
    project.write("cmock.yml", project.read("cmock.yml") + "  :framework: :cmocka\n");
    edit(&project, "valve.h", "void valve_close", "int abs(int value);\nvoid valve_close");
    edit(&project, "tank.c", "100 - level", "abs(100 - level)");
    let tree = tree(project, "Unix Makefiles");
    tree.configure().succeeds();
    tree.test().fails().says("Function abs:Called more times");

    edit(&tree.project, "CMakeLists.txt", "MOCKS mock", "MOCKS mock FRAMEWORK googletest");
    tree.configure().fails().says("is for googletest, but `mock` is for cmocka");
}
