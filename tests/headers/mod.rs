//! How headers are read: what the reader finds in them, and that their mocks compile and compare as they should.

mod compiled;
mod conditions;
mod cpp;
mod database;
mod declarations;
mod inlines;
mod limits;
mod macros;
mod noreturn;
mod random;
mod types;

use crate::support::Project;
use cmock_host::base::source::Source;
use cmock_host::config::Options;
use cmock_host::header::interface::Prototype;
use cmock_host::header::{Interface, read_source};

/// Every plugin that adds code for each function or parameter.
const PLUGINS: &str = "--plugins=ignore;ignore_arg;expect_any_args;array;callback;return_thru_ptr";

#[track_caller]
fn read_with(header: &str, options: &Options) -> Interface {
    read_source(Source::new("nowhere/header.h", header), &options.reading())
        .unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn read(header: &str) -> Interface {
    read_with(header, &Options::default())
}

fn describe(function: &Prototype) -> String {
    let name =
        [&function.namespaces[..], &function.classes[..], std::slice::from_ref(&function.name)].concat();
    let condition = function.condition.as_ref().map(|test| format!(" #if {test}"));
    function.signature.declare(&name.join("::")) + &condition.unwrap_or_default()
}

fn prototypes(interface: &Interface) -> Vec<String> {
    interface.functions.iter().map(describe).collect()
}

fn warnings(interface: &Interface) -> String {
    interface.notices.iter().map(ToString::to_string).collect()
}

/// Checks that each header gives these prototypes, with `; ` between them, and no warning.
#[track_caller]
fn assert_read_with(options: &Options, cases: &[(&str, &str)]) {
    let mismatch = |&(header, expected): &(&str, &str)| {
        let interface = read_with(header, options);
        let found = prototypes(&interface).join("; ") + &warnings(&interface);
        (found != expected).then(|| format!("{header}\n  expected: {expected}\n     found: {found}\n"))
    };
    let mismatches: Vec<_> = cases.iter().filter_map(mismatch).collect();
    assert!(mismatches.is_empty(), "\n{}", mismatches.join("\n"));
}

#[track_caller]
fn assert_read(cases: &[(&str, &str)]) {
    assert_read_with(&Options::default(), cases);
}

/// Mocks `api.h`, and compiles the mock once with each set of flags.
#[track_caller]
fn assert_compiles(project: &Project, host_flags: &[&str], flag_sets: &[&[&str]]) {
    project.host([PLUGINS, "api.h"].iter().chain(host_flags)).succeeds().does_not_say("WARNING");
    for flags in flag_sets {
        project.compile(flags.iter().chain(&["-fsyntax-only", "mocks/Mockapi.c"])).succeeds();
    }
}
