//! CMockHost.cmake, end to end.

use std::fs;

use super::{edit, garden, has_the_gardens_verdicts, modified, tool};
use crate::support::{HOST, Outcome, Project};

pub const START: &str =
    "cmake_minimum_required(VERSION 3.20)\nproject(garden C)\ninclude(rt/CMockHost.cmake)\n";

pub const GARDEN: &str = r#"
add_library(types INTERFACE)
target_include_directories(types INTERFACE types)

cmock_add_mock(pump_mock HEADERS src/pump.h CONFIG cmock.yml PLUGINS ignore callback)
target_link_libraries(pump_mock PUBLIC types)

cmock_add_test(test_garden TEST test/test_garden.c SOURCES src/garden.c MOCKS pump_mock)
"#;

pub const BUILD: &str = "the build";
const MOCK_HEADER: &str = "the build/pump_mock.cmock/mocks/fake_pump.h";

pub struct Tree {
    pub project: Project,
    generator: &'static str,
}

impl Tree {
    pub fn new(project: Project, generator: &'static str, lists: &str) -> Self {
        tool(&project, HOST, &["runtime", "--cmake", "--harness", "rt"]).succeeds();
        Self::of(project.with("CMakeLists.txt", [START, lists].concat()), generator)
    }

    /// Of a project that has its module and its lists.
    pub fn of(project: Project, generator: &'static str) -> Self {
        Self { project, generator }
    }

    pub fn configure(&self) -> Outcome {
        tool(&self.project, "cmake", &["-G", self.generator, "-B", BUILD, "-Werror=dev"])
    }

    pub fn build(&self) -> Outcome {
        tool(&self.project, "cmake", &["--build", BUILD, "-j2"])
    }

    pub fn ctest(&self) -> Outcome {
        tool(&self.project, "ctest", &["--test-dir", BUILD, "--verbose", "--no-tests=error"])
    }

    /// Builds, checks that a second build does nothing, and runs the tests.
    #[track_caller]
    pub fn test(&self) -> Outcome {
        self.build().succeeds();
        let again = self.build().succeeds();
        ["Generating", "Building", "Linking", "Configuring"].into_iter().fold(again, Outcome::does_not_say);
        self.ctest()
    }
}

macro_rules! with_each_generator {
    ($($scenario:ident),* $(,)?) => {$(
        mod $scenario {
            #[test]
            #[ignore = "needs cmake and ninja"]
            fn ninja() {
                super::$scenario("Ninja");
            }

            #[test]
            #[ignore = "needs cmake and make"]
            fn makefiles() {
                super::$scenario("Unix Makefiles");
            }
        }
    )*};
}

with_each_generator!(edits_reach_the_tests, partials_are_built_and_verified, linker_flags_are_applied);

fn edits_reach_the_tests(generator: &'static str) {
    let tree = Tree::new(garden(), generator, GARDEN);
    let project = &tree.project;
    tree.configure().succeeds();
    has_the_gardens_verdicts(tree.test());

    edit(project, "src/pump.h", "int pump_start", "void pump_stop(void);\nint pump_start");
    tree.test();
    assert!(project.read(MOCK_HEADER).contains("pump_stop_Ignore"));

    // Only the depfile knows of this header. A stale mock would not compare the new member.
    edit(project, "types/rate.h", "int litres;", "int litres, hours;");
    edit(project, "src/garden.c", "{ 3 }", "{ 3, 1 }");
    tree.test().says("test_waters:FAIL").says("rate.hours");

    edit(project, "src/pump.h", "rate.h", "flow.h");
    fs::rename(project.path("types/rate.h"), project.path("types/flow.h")).unwrap();
    tree.test();
    fs::remove_file(project.path(MOCK_HEADER)).unwrap();
    tree.test();

    let before = modified(project, MOCK_HEADER);
    edit(project, "cmock.yml", ":cmock:", "# A comment\n:cmock:");
    tree.build().succeeds().does_not_say("Building");
    assert_eq!(modified(project, MOCK_HEADER), before);

    edit(project, "cmock.yml", "fake_", "sham_");
    edit(project, "test/test_garden.c", "fake_", "sham_");
    tree.test().says("test_forgets:FAIL");
    assert!(!project.has(MOCK_HEADER));

    edit(project, "cmock.yml", "sham_", "sham_\n  :when_ptr: :clever");
    tree.build().fails().says("found `:clever`");
}

fn partials_are_built_and_verified(generator: &'static str) {
    const DOOR: &str = r#"#include "door.h"
static int abs(int force) { return force + 100; }
static int may_open(void) { return LOCKED == 0; }
int door_open(void) { return may_open() ? abs(1) + door_width() : -1; }
"#;
    const TEST: &str = r#"#include "unity.h"
#include "ceedling.h"
#include "door.h"
#include TEST_PARTIAL_PUBLIC_MODULE(door)
#include MOCK_PARTIAL_PRIVATE_MODULE(door)
void test_opens(void)
{
    may_open_ExpectAndReturn(1);
    abs_ExpectAndReturn(1, 5);
    door_width_ExpectAndReturn(2);
    TEST_ASSERT_EQUAL(7, door_open());
}
void test_forgets(void) { may_open_ExpectAndReturn(1); }
#if LOCKED
#error "The target's definitions must reach the preprocessor"
#endif
"#;
    let project = Project::new()
        .with("src/door.h", "#ifndef DOOR_H\n#define DOOR_H\nstatic inline int door_width(void) { return 90; }\nint door_open(void);\n#endif\n")
        .with("src/door.c", DOOR)
        .with("test_door.c", TEST);
    let lists = "cmock_add_test(test_door TEST test_door.c SOURCES src/door.c PARTIALS src/door.c)
                 target_compile_definitions(test_door PRIVATE LOCKED=0)";
    let tree = Tree::new(project, generator, lists);
    tree.configure().succeeds();
    tree.test().says("test_door.c:6:test_opens:PASS").says("test_forgets:FAIL");

    edit(&tree.project, "src/door.c", "+ door_width()", "- door_width()");
    tree.test().says("test_opens:FAIL: Expected 7 Was 3");
}

fn linker_flags_are_applied(generator: &'static str) {
    const TEST: &str = r#"#include "unity.h"
#include "Mockpump.h"
int water(void);
void test_reaches_the_real_one(void) { TEST_ASSERT_EQUAL(30, water()); }
void test_reaches_the_mock(void) { pump_start_IgnoreAndReturn(7); TEST_ASSERT_EQUAL(7, water()); }
"#;
    let lists = "
add_library(garden STATIC src/garden.c src/pump.c)
target_include_directories(garden PUBLIC src types)
cmock_add_mock(pump_mock HEADERS src/pump.h PLUGINS wrap ignore)
target_include_directories(pump_mock PUBLIC types)
cmock_add_test(test_garden TEST test/test_garden.c MOCKS pump_mock LIBRARIES garden)";
    let project = garden().with("test/test_garden.c", TEST).with(
        "src/pump.c",
        "#include \"pump.h\"\nint pump_start(rate_t rate) { return rate.litres * 10; }\n",
    );
    let tree = Tree::new(project, generator, lists);
    tree.configure().succeeds();
    tree.test().succeeds().says("0 tests failed out of 2");

    edit(&tree.project, "CMakeLists.txt", "wrap ignore", "ignore");
    tree.test().fails().says("test_reaches_the_real_one:FAIL").says("test_reaches_the_mock:PASS");
}

#[test]
#[ignore = "needs cmake and ninja"]
fn the_example_passes() {
    let tree = Tree { project: Project::copy_of("docs/examples/thermostat"), generator: "Ninja" };
    tool(&tree.project, HOST, &["runtime", "--cmake", "--harness", "build/runtime"]).succeeds();
    tree.configure().succeeds();
    tree.test().succeeds().says("test_sensor.test_");
}

#[test]
#[ignore = "needs cmake and ninja"]
fn a_mock_is_verified_however_it_is_linked() {
    let lists =
        GARDEN.replace(" MOCKS pump_mock)", ")\ntarget_link_libraries(test_garden PRIVATE pump_mock)");
    let tree = Tree::new(garden(), "Ninja", &lists.replace("ignore callback", "cexception"));
    let thrower = "void test_throws(void) { Throw(1); }\nvoid test_waters";
    edit(&tree.project, "test/test_garden.c", "void test_waters", thrower);
    tree.configure().succeeds();
    has_the_gardens_verdicts(tree.test().says("Unhandled Exception"));

    let other =
        "cmock_add_mock(other HEADERS types/rate.h)\ntarget_link_libraries(test_garden PRIVATE other)";
    tree.project.write("CMakeLists.txt", [START, &lists, other].concat());
    tree.configure().fails().says("CMOCK_PREFIX_AND_SUFFIX");
}

#[test]
#[ignore = "needs cmake and ninja"]
fn the_projects_unity_wins_even_if_it_comes_later() {
    let own = "add_library(unity own/unity.c)\ntarget_include_directories(unity PUBLIC own)";
    let tree = Tree::new(garden(), "Ninja", &["add_subdirectory(test)\n", own].concat());
    let project = &tree.project;
    let in_subfolder =
        GARDEN.replace("src/", "../src/").replace("test/", "").replace("cmock.yml", "../cmock.yml");
    project.write("test/CMakeLists.txt", in_subfolder.replace("INTERFACE types", "INTERFACE ../types"));
    for name in project.files().iter().filter_map(|name| name.strip_prefix("rt/unity")) {
        project.write(format!("own/unity{name}"), project.read(format!("rt/unity{name}")));
    }
    project.write("rt/unity.h", "#error \"the stand-in was used\"\n");
    tree.configure().succeeds();
    has_the_gardens_verdicts(tree.test());
}

#[test]
#[ignore = "needs cmake and ninja"]
fn headers_may_be_generated_and_have_inline_functions() {
    let lists = r#"
add_custom_command(OUTPUT made/pump.h DEPENDS pump.in
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/pump.in made/pump.h)
target_compile_definitions(cmock_host_unity INTERFACE UNITY_INCLUDE_DOUBLE)
"#;
    let mock = "cmock_add_mock(pump_mock HEADERS ${CMAKE_BINARY_DIR}/made/pump.h CONFIG cmock.yml
                               OPTIONS --treat_inlines=include --unity_helper_path=helper.h)
                cmock_add_test(test_garden TEST test/test_garden.c SOURCES src/garden.c MOCKS pump_mock)";
    let header = "#pragma once\ntypedef struct { int litres; } rate_t;\nstatic inline int pump_start(rate_t rate) { return 0; }\n";
    let project = garden().with("pump.in", header).with("helper.h", "\n");
    fs::remove_file(project.path("src/pump.h")).unwrap();
    edit(&project, "test/test_garden.c", "TEST_ASSERT_EQUAL(", "TEST_ASSERT_EQUAL_DOUBLE(");
    let tree = Tree::new(project, "Ninja", &[mock, lists].concat());
    tree.configure().succeeds();
    has_the_gardens_verdicts(tree.test());

    tree.project.write("helper.h", "\n\n");
    tree.build().succeeds().says("Generating the mocks");
}

#[test]
#[ignore = "needs cmake and ninja"]
fn mistakes_are_named_while_configuring() {
    for (lists, message) in [
        ("cmock_add_mock(m)", "needs HEADERS"),
        ("cmock_add_mock(m HEADER src/pump.h)", "unknown arguments: HEADER"),
        ("cmock_add_mock(m HEADERS src/pump.h PLUGINS ignor)", "did you mean `ignore`"),
        ("cmock_add_test(t TEST test/test_garden.c MOCKS absent)", "no earlier cmock_add_mock"),
        (
            "set(CMOCK_HOST absent-program)\ncmock_add_mock(m HEADERS src/pump.h)",
            "Cannot find absent-program",
        ),
        ("set(UNITY_DIR src)\ncmock_add_mock(m HEADERS src/pump.h)", "unity.c"),
        ("file(REMOVE rt/unity.c)\ncmock_add_mock(m HEADERS src/pump.h)", "Mocks need Unity"),
    ] {
        Tree::new(garden(), "Ninja", lists).configure().fails().says(message);
    }
}

#[test]
#[ignore = "needs cmake and ninja"]
fn a_mock_that_only_a_helper_includes_is_verified() {
    const TEST: &str = r#"#include "unity.h"
#include "help.h"
void test_through_header(void) { pump_on_Expect(); }
void test_through_source(void) { expect_valve(); }
void test_real(void) { TEST_ASSERT_EQUAL(3, tank_level()); }
"#;
    let project = Project::new()
        .with("pump.h", "void pump_on(void);\n")
        .with("valve.h", "void valve_open(void);\n")
        .with("tank.h", "int tank_level(void);\n")
        .with("tank.c", "int tank_level(void) { return 3; }\n")
        .with("help.h", "#include \"Mockpump.h\"\n#include \"Mocktank.h\"\nvoid expect_valve(void);\n")
        .with("help.c", "#include \"Mockvalve.h\"\nvoid expect_valve(void) { valve_open_Expect(); }\n")
        .with("test_a.c", TEST);
    let lists = "cmock_add_mock(all_mocks HEADERS pump.h valve.h tank.h)
                 cmock_add_test(test_a TEST test_a.c SOURCES help.c tank.c MOCKS all_mocks)";
    let tree = Tree::new(project, "Ninja", lists);
    tree.configure().succeeds();
    tree.test().says("test_through_header:FAIL").says("test_through_source:FAIL").says("test_real:PASS");
}
