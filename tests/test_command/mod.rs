//! `cmock-host test`, from a folder of sources to a result.

mod aborts;
mod coverage;
#[cfg(all(target_os = "linux", target_env = "gnu"))] // Only there is a backtrace.
mod crashes;
mod debugging;
mod driver;
mod editors;
mod green;
mod hooks;
mod html;
mod incremental;
mod linking;
mod loading;
mod mistakes;
mod old_style;
mod one_reading;
mod partials;
mod plain;
mod project;
mod real_functions;
mod registers;
mod reports;
mod sanitizers;
mod suggestions;
mod tools;
mod traces;
mod trimmed;
mod uncalled;
mod watch;

use crate::support::{HOST, Outcome, Project, run};

/// Runs `cmock-host test` with arguments that blanks separate.
fn test(project: &Project, arguments: &str) -> Outcome {
    test_with(project, &[], arguments)
}

fn test_with(project: &Project, variables: &[(&str, &str)], arguments: &str) -> Outcome {
    run(project.command(HOST).envs(variables.iter().copied()).arg("test").args(arguments.split_whitespace()))
}

/// Runs tests of which one hangs, until the output holds all of `wanted`.
///
/// On a crowded machine the time may run out before the hang is reached, so each try has a longer limit.
#[track_caller]
fn test_until_it_hangs(project: &Project, arguments: &str, wanted: &[&str]) -> Outcome {
    let run = |limit: u8| test(project, &format!("{arguments} --timeout {limit}"));
    let is_as_wanted = |outcome: &Outcome| wanted.iter().all(|text| outcome.text().contains(text));
    let outcome = [1, 5].into_iter().map(run).find(is_as_wanted).unwrap_or_else(|| run(30));
    outcome.exits_with(1).says_all(wanted)
}

/// Requires each line that a page of the manual shows below `command` to have been printed, in that order.
#[track_caller]
fn assert_shown(page: &str, command: &str, outcome: &Outcome) {
    let page = std::fs::read_to_string(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let shown = page.lines().skip_while(|line| *line != command).skip(1).take_while(|line| *line != "```");
    let (shown, text) = (Vec::from_iter(shown), outcome.text());
    assert!(!shown.is_empty(), "the page does not show `{command}`");
    let mut printed = text.lines();
    for line in shown {
        assert!(printed.any(|own| own == line), "`{line}` is not printed next\n{outcome}");
    }
}

/// A test file with some includes, and one test of some statements.
fn test_file(includes: &str, statements: &str) -> String {
    let includes: String = includes.split_whitespace().map(|name| format!("#include \"{name}\"\n")).collect();
    format!("#include \"unity.h\"\n{includes}void test_it(void) {{ {statements} }}\n")
}

/// `gauge_read` doubles what `adc_read` gives, which is really 1.
fn gauge_in(folder: &str) -> Project {
    Project::new()
        .with(format!("{folder}/adc.h"), "int adc_read(void);\n")
        .with(format!("{folder}/adc.c"), "#include \"adc.h\"\nint adc_read(void) { return 1; }\n")
        .with(format!("{folder}/gauge.h"), "int gauge_read(void);\n")
        .with(
            format!("{folder}/gauge.c"),
            "#include \"gauge.h\"\n#include \"adc.h\"\nint gauge_read(void) { return 2 * adc_read(); }\n",
        )
}

/// `app` gives the value of an expression, in which the functions of `dev.h` may be called.
fn app(declarations: &str, definitions: &str, expression: &str) -> Project {
    Project::new()
        .with("src/dev.h", format!("#pragma once\n{declarations}\n"))
        .with("src/app.h", "int app(void);\n")
        .with(
            "src/app.c",
            format!("#include \"dev.h\"\n{definitions}\nint app(void) {{ return {expression}; }}\n"),
        )
}

const NO_WORK: &str = "Generated for 0 test files, compiled 0, linked 0.";

const WITH_MOCK: &str = "adc_read_ExpectAndReturn(5); TEST_ASSERT_EQUAL_INT(10, gauge_read());";
const WITH_REAL: &str = "TEST_ASSERT_EQUAL_INT(2, gauge_read());";

/// A Ceedling project with `src` and `test`, and more sections.
fn project_file(more: &str) -> String {
    format!(":paths:\n  :test: [test/**]\n  :source: [src/**]\n  :include: [src/**]\n{more}\n")
}

#[test]
fn the_example_passes_from_its_folder_and_from_above() {
    let project = Project::copy_of("docs/examples");
    let inside = run(project.command(HOST).current_dir(project.path("thermostat")).arg("test"));
    inside.succeeds().says("FAILED: 0  IGNORED: 0").does_not_say("WARNING");
    test(&project, "thermostat").succeeds().says("compiled 0, linked 0");

    let source = "thermostat/src/thermostat.c";
    project.write(source, project.read(source).replace("heater_set(false)", "heater_set(true)"));
    test(&project, "thermostat").exits_with(1).says("thermostat/test/test_thermostat.c:");
}
