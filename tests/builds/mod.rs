//! cmock-host inside other build systems.

mod ceedling;
mod cmake;
mod cmake_frameworks;
mod cmake_links;
mod ctest;
mod depfile;
mod drop_in;
mod folder;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use crate::support::{HOST, Outcome, Project, run};

const PUMP_H: &str = "#include \"rate.h\"\nint pump_start(rate_t rate);\n";
const RATE_H: &str = "typedef struct { int litres; } rate_t;\n";
const GARDEN_C: &str = r#"#include "pump.h"
int water(void);
int water(void) { rate_t rate = { 3 }; return pump_start(rate); }
"#;

/// One test passes, and one leaves an expectation that only verification finds.
const TEST_C: &str = r#"#include "unity.h"
#include "fake_pump.h"
int water(void);
void test_waters(void) { rate_t rate = { 3 }; pump_start_ExpectAndReturn(rate, 7); TEST_ASSERT_EQUAL(7, water()); }
void test_forgets(void) { rate_t rate = { 3 }; pump_start_ExpectAndReturn(rate, 7); }
"#;

/// Its prefix is one that a runner does not recognise unless it is told.
const CONFIG: &str = ":cmock:\n  :mock_prefix: fake_\n";

fn garden() -> Project {
    Project::new()
        .with("src/pump.h", PUMP_H)
        .with("types/rate.h", RATE_H)
        .with("src/garden.c", GARDEN_C)
        .with("test/test_garden.c", TEST_C)
        .with("cmock.yml", CONFIG)
}

#[track_caller]
fn has_the_gardens_verdicts(outcome: Outcome) {
    outcome.fails().says("test_waters:PASS").says("test_forgets:FAIL").says("Called fewer times");
}

/// A command that knows only of the libraries and the program that its test gives it.
fn isolated(project: &Project, program: &str) -> Command {
    let mut command = project.command(program);
    for name in ["UNITY_DIR", "CEXCEPTION_DIR", "CMOCK_HOST", "MAKEFLAGS", "CFLAGS"] {
        command.env_remove(name);
    }
    command
}

fn path_with_host() -> OsString {
    let (own, inherited) = (Path::new(HOST).parent().unwrap(), env::var_os("PATH").unwrap());
    env::join_paths([own.to_owned()].into_iter().chain(env::split_paths(&inherited))).unwrap()
}

fn tool(project: &Project, program: &str, arguments: &[&str]) -> Outcome {
    run(isolated(project, program).args(arguments))
}

fn edit(project: &Project, name: &str, from: &str, to: &str) {
    let text = project.read(name);
    assert!(text.contains(from), "{name} should hold `{from}`");
    project.write(name, text.replace(from, to));
}

fn modified(project: &Project, name: &str) -> SystemTime {
    project.path(name).metadata().unwrap().modified().unwrap()
}
