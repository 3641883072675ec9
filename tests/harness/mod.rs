//! The stand-in for Unity and CException. With `UNITY_DIR` and `CEXCEPTION_DIR`, the same tests judge the real ones.

mod families;

use std::path::{Path, PathBuf};

use crate::support::{Outcome, Project, compiler, real_cexception, real_unity, run};

const EXTRAS: [&str; 2] = ["-DUNITY_INCLUDE_DOUBLE", "-DUNITY_INCLUDE_PRINT_FORMATTED"];

fn stand_in() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("c_runtime/harness")
}

fn programs() -> Project {
    Project::copy_of("tests/harness/programs")
}

/// Builds a program with the two libraries in these folders, and without the engine.
fn build_with(project: &Project, [unity, cexception]: [PathBuf; 2], arguments: &[&str]) {
    let mut command = crate::support::compiler_with(&[]);
    command.current_dir(project.root()).args(arguments).arg("-I").arg(&unity).arg("-I").arg(&cexception);
    command.args((unity != stand_in() || cexception != stand_in()).then_some("-w"));
    command.args([unity.join("unity.c"), cexception.join("CException.c")]).args(["-lm", "-o", "test.out"]);
    run(&mut command).succeeds();
}

fn build_and_run(project: &Project, arguments: &[&str]) -> Outcome {
    build_with(
        project,
        [real_unity(), real_cexception()].map(|real| real.unwrap_or_else(stand_in)),
        arguments,
    );
    project.run_program(&[])
}

/// Runs one statement as a test.
fn probe(statement: &str, flags: &[&str]) -> Outcome {
    let main = format!(
        "#include \"probe.h\"\nint main(void) {{ UnityBegin(\"p\"); PROBE({statement}); return UnityEnd(); }}"
    );
    build_and_run(&programs().with("main.c", main), &[&["main.c"], flags].concat())
}

/// Each result's line and verdict.
fn verdicts(output: &str) -> Vec<(&str, &str)> {
    let fields = output.lines().map(|line| line.split(':').collect::<Vec<_>>());
    fields.filter_map(|fields| Some((*fields.get(1)?, *fields.get(3)?))).collect()
}

/// `NAME.txt` is what Unity 2.7 prints for `NAME.c`.
fn prints_as_unity(name: &str) {
    let project = programs();
    let outcome = build_and_run(&project, &[&[&*format!("{name}.c")], &EXTRAS[..]].concat()).fails();
    let wanted = project.read(format!("{name}.txt"));
    let is_older = real_unity().is_some() && probe("TEST_ASSERT(UNITY_2_7)", &[]).status != Some(0);
    if is_older {
        // Earlier releases have fewer assertions, and word some failures differently.
        let (found, wanted) = (verdicts(&outcome.stdout), verdicts(&wanted));
        assert!(!found.is_empty() && wanted.starts_with(&found), "{outcome}");
    } else {
        assert_eq!(outcome.stdout.replace('\r', ""), wanted.replace('\r', ""));
    }
}

#[test]
fn verdicts_messages_and_details() {
    prints_as_unity("control");
}

#[test]
fn integers_and_bits() {
    prints_as_unity("integers");
}

#[test]
fn floats_and_doubles() {
    prints_as_unity("reals");
}

#[test]
fn strings_and_memory() {
    prints_as_unity("texts");
}

#[test]
fn exceptions() {
    prints_as_unity("exceptions");
}

#[test]
fn exceptions_follow_their_configuration() {
    let project = programs();
    for level in ["-O0", "-O2"] {
        let arguments = ["configured_exceptions.c", "-DCEXCEPTION_USE_CONFIG_FILE", "-I.", level];
        build_with(&project, [stand_in(), stand_in()], &arguments);
        project.run_program(&[]).succeeds().says("6 Tests 0 Failures");
    }
}

#[test]
fn documented_departures_from_unity() {
    let project = programs();
    build_with(&project, [stand_in(), stand_in()], &["departures.c", EXTRAS[0]]);
    assert_eq!(project.run_program(&[]).stdout.replace('\r', ""), project.read("departures.txt"));
}

#[test]
fn assertions_that_are_switched_off_fail() {
    probe("TEST_ASSERT_EQUAL_DOUBLE(1, 1)", &[]).fails().says("Double Precision Disabled");
    probe("TEST_ASSERT_EQUAL_FLOAT(1, 1)", &["-DUNITY_EXCLUDE_FLOAT"])
        .fails()
        .says("Floating Point Disabled");
    probe("TEST_ASSERT_EQUAL(1, 1)", &["-DUNITY_SHORTHAND_AS_NONE"])
        .fails()
        .says("Shorthand Support Disabled");
}

#[test]
fn configuration_macros_change_what_is_equal() {
    probe("TEST_ASSERT_EQUAL(1.25, 1.5)", &["-DUNITY_SHORTHAND_AS_RAW"]).fails().says("Expected Equal");
    probe("TEST_ASSERT_EQUAL_FLOAT(1, 1.05f)", &["-DUNITY_FLOAT_PRECISION=0.1f"]).succeeds();
    probe("TEST_ASSERT_EQUAL_FLOAT(NAN, NAN)", &["-DUNITY_NAN_NOT_EQUAL_NAN"]).fails().says("1 Failures");
}

#[test]
fn needs_neither_stdio_nor_heap_nor_setjmp() {
    let config =
        "#define UNITY_OUTPUT_CHAR(c) keep(c)\n#define UNITY_OUTPUT_CHAR_HEADER_DECLARATION keep(int)
        #define UNITY_EXCLUDE_SETJMP_H\n#define UNITY_EXCLUDE_MATH_H\n#define UNITY_EXCLUDE_FLOAT\n";
    let main = r#"#include "unity.h"
        int puts(const char *);
        static char kept[200], *end = kept;
        void keep(int c) { *end++ = c == '\n' ? '|' : (char)c; }
        void setUp(void) {}
        void tearDown(void) {}
        static void twice(void) { TEST_ASSERT_EQUAL(1, 2); TEST_ASSERT_EQUAL(3, 4); }
        int main(void) { UnityBegin("p"); RUN_TEST(twice); UnityEnd(); puts(kept); return 0; }"#;
    let project = Project::new().with("unity_config.h", config).with("main.c", main);
    for header in ["stdio.h", "stdlib.h", "string.h", "setjmp.h", "math.h"] {
        project.write(header, "#error not on this target\n");
    }
    let mut command = crate::support::compiler_with(&[]);
    command.current_dir(project.root()).args(["-DUNITY_INCLUDE_CONFIG_H", "-I.", "-I"]).arg(stand_in());
    run(command.arg(stand_in().join("unity.c")).args(["main.c", "-o", "test.out"])).succeeds();
    project
        .run_program(&[])
        .says("p:7:twice:FAIL: Expected 1 Was 2||-----------------------|1 Tests 1 Failures");
}

fn compiles_cleanly(language: &[&str]) {
    let warnings = "-pedantic -Wall -Wextra -Werror -Wconversion -Wshadow -Wcast-qual -Wfloat-equal -Wundef \
        -Wmissing-declarations -Wswitch-default -Wno-variadic-macros -fsyntax-only";
    let configurations = [
        "",
        "-DUNITY_INCLUDE_DOUBLE -DUNITY_INCLUDE_PRINT_FORMATTED -DUNITY_USE_COMMAND_LINE_ARGS -DUNITY_OUTPUT_COLOR",
        "-DUNITY_EXCLUDE_FLOAT -DUNITY_EXCLUDE_SETJMP_H -DUNITY_EXCLUDE_DETAILS -DUNITY_EXCLUDE_STDINT_H",
        "-DUNITY_EXCLUDE_FLOAT_PRINT -DUNITY_COMPARE_PTRS_ON_ZERO_ARRAY -DUNITY_INCLUDE_EXEC_TIME",
    ];
    for configuration in configurations {
        let flags = warnings.split_whitespace().chain(configuration.split_whitespace());
        run(compiler().current_dir(stand_in()).args(language).args(flags).args(["unity.c", "CException.c"]))
            .succeeds();
    }
}

#[test]
fn compiles_as_strict_c89() {
    compiles_cleanly(&["-std=c89"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn works_as_cpp() {
    let cpp = ["-x", "c++", "-std=c++11"];
    compiles_cleanly(&cpp);
    let project = programs();
    for name in ["integers", "reals", "texts", "exceptions"] {
        let mut command = compiler();
        command.current_dir(project.root()).args(cpp).args(EXTRAS).arg("-I").arg(stand_in());
        command.args(["unity.c", "CException.c"].map(|source| stand_in().join(source)));
        run(command.arg(format!("{name}.c")).args(["-fno-exceptions", "-o", "test.out"])).succeeds();
        assert_eq!(project.run_program(&[]).stdout, project.read(format!("{name}.txt")));
    }
}

#[test]
#[ignore = "needs avr-gcc and simavr"]
fn works_on_a_16_bit_chip() {
    let project = programs();
    let mut command = project.command("avr-gcc");
    command.args(["-mmcu=atmega2560", "-Os", "avr.c", "-o", "avr.elf"]).args(crate::support::STRICT);
    command.args(["-DUNITY_OUTPUT_CHAR=send", "-DUNITY_OUTPUT_CHAR_HEADER_DECLARATION=send(int)", "-I"]);
    run(command.arg(stand_in()).args(["unity.c", "CException.c"].map(|source| stand_in().join(source))))
        .succeeds();
    run(project.command("simavr").args(["-m", "atmega2560", "-f", "16000000", "avr.elf"]))
        .says("FAIL: Expected 0x00010000 Was 0x00020000")
        .says("FAIL: Element 1 Expected -2 Was -3")
        .says("FAIL: Expected 0x8001 Was 0x0000")
        .says("FAIL: Expected 1.5 Was -0.25")
        .says("FAIL: Expected 'ab' Was 'ac'")
        .says("FAIL:Unity 64-bit Support Disabled")
        .says("catches:PASS")
        .says("8 Tests 6 Failures 0 Ignored");
}
