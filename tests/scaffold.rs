//! `cmock-host new` and `cmock-host init`: what they write builds as it is, and replaces nothing.

use crate::support::Project;

const IGNORED: &str = "TEST_IGNORE_MESSAGE(\"not written yet\");";

/// `gauge_read` doubles what `adc_read` gives. The real one would not link.
fn gauge(sources: &str, headers: &str) -> Project {
    Project::new()
        .with(format!("{headers}/adc.h"), "int adc_read(void);\n")
        .with(format!("{sources}/adc.c"), "int chip(void);\nint adc_read(void) { return chip(); }\n")
        .with(format!("{headers}/gauge.h"), "int gauge_read(void);\n")
        .with(
            format!("{sources}/gauge.c"),
            "#include \"gauge.h\"\n#include \"adc.h\"\nint gauge_read(void) { return 2 * adc_read(); }\n",
        )
}

/// Puts statements in the first test of a file, and runs all tests.
fn run_with(project: &Project, test: &str, statements: &str) -> crate::support::Outcome {
    let written = project.read(test);
    project.write(test, written.replacen(IGNORED, statements, 1));
    let outcome = project.host(["test"]);
    project.write(test, written);
    outcome
}

#[track_caller]
fn assert_tests_gauge(project: &Project, test: &str) {
    let check = "TEST_ASSERT_EQUAL_INT(10, gauge_read());";
    run_with(project, test, &format!("adc_read_ExpectAndReturn(5); {check}")).succeeds().says("PASSED: 1");
    run_with(project, test, check).exits_with(1).says("Called more times than expected");
}

#[test]
fn the_manual_shows_what_is_written() {
    let project = Project::copy_of("docs/examples/new");
    let shown = [project.read("cmock.yml"), project.read("test/test_alarm.c")];
    for file in ["cmock.yml", "test/test_alarm.c"] {
        std::fs::remove_file(project.path(file)).unwrap();
    }
    project.host(["init", "-DBOARD_REV=2"]).succeeds().does_not_say("WARNING");
    project.host(["new", "src/alarm.c"]).succeeds().does_not_say("WARNING");
    assert_eq!([project.read("cmock.yml"), project.read("test/test_alarm.c")], shown);
    project.host(["test"]).succeeds().says("TESTED: 2  PASSED: 0  FAILED: 0  IGNORED: 2");
}

#[test]
fn a_source_is_found_by_its_path_its_name_or_its_header() {
    for name in ["src/gauge.c", "./src/gauge", "gauge.c", "gauge", "inc/gauge.h"] {
        let project = gauge("src", "inc");
        project.host(["new", name]).succeeds();
        assert_eq!(project.files().len(), 5, "{name}");
        assert!(project.read("test/test_gauge.c").contains("#include \"gauge.h\"\n#include \"Mockadc.h\"\n"));
    }
}

#[test]
fn a_source_outside_the_usual_folders_is_reached() {
    let project = gauge("lib", "lib");
    project.host(["new", "lib/gauge.c"]).succeeds();
    assert_tests_gauge(&project, "test/test_gauge.c");
}

#[test]
fn a_project_gives_the_folders_and_the_prefixes() {
    let settings = ":project:\n  :test_file_prefix: Check\n:cmock:\n  :mock_prefix: fake_\n:paths:\n  \
                    :test: [+:spec/**, -:spec/support]\n  :source: [code/**]\n  :include: [api]\n";
    let project = gauge("code/meters", "api").with("project.yml", settings).with("spec/meters/.keep", "");
    project.host(["new", "gauge"]).succeeds();
    assert_tests_gauge(&project, "spec/meters/Checkgauge.c");

    project.host(["new", "motors/fan"]).succeeds();
    assert!(["api/fan.h", "code/motors/fan.c", "spec/Checkfan.c"].iter().all(|file| project.has(file)));
    run_with(&project, "spec/Checkfan.c", "fan_init();").succeeds().says("PASSED: 1");
}

#[test]
fn a_project_is_followed_from_the_folder_above() {
    let settings = ":paths:\n  :test: [test]\n  :source: [src]\n  :include: [src]\n";
    let project = gauge("fw/src", "fw/src").with("fw/project.yml", settings);
    project.host(["new", "fw/src/gauge.c"]).succeeds().says("test_gauge.c");
    project.host(["new", "fw/src/fan.c"]).succeeds();
    project.host(["test", "fw"]).succeeds().says("IGNORED: 2");
}

#[test]
fn only_what_the_source_uses_is_mocked_and_after_what_it_needs() {
    let project = Project::new()
        .with("src/base.h", "typedef int tick_t;\n")
        .with(
            "src/all.h",
            "#include \"task.h\"\n#include \"unused.h\"\n#include \"state.h\"\n#include \"pin.h\"\n",
        )
        .with("src/task.h", "#pragma once\nvoid task_delay(tick_t ticks);\n#define SLEEP(n) task_delay(n)\n")
        .with("src/unused.h", "void unused(void);\n")
        .with("src/state.h", "#pragma once\nextern int state;\nvoid state_reset(void);\n")
        .with(
            "src/pin.h",
            "#pragma once\nint pin_get(void);\nstatic inline int pin_low(void) { return !pin_get(); }\n",
        )
        .with(
            "src/job.c",
            "\u{feff}#include <string.h>\r\n#include \"base.h\"\r\n#include \"all.h\"\r\n\
             static int helper(void);\r\nint helper(void) { return (int)strlen(\"\"); }\r\n\
             #if 0\r\nvoid gone(void) { unused(); }\r\n#endif\r\n\
             void job(void) { SLEEP(state + pin_low() + helper()); }\r\n",
        );
    project.host(["new", "src/job.c"]).succeeds();
    let test = project.read("test/test_job.c");
    assert!(!["unused", "helper", "gone"].iter().any(|word| test.contains(word)), "{test}");
    let calls = "void job(void); state = 2; pin_get_ExpectAndReturn(0); task_delay_Expect(3); job();";
    run_with(&project, "test/test_job.c", calls).succeeds().says("PASSED: 1");
}

#[test]
fn what_its_own_header_declares_for_others_is_mocked_too() {
    let project = Project::new()
        .with("src/gauge.h", "int gauge_read(void);\nint adc_read(void);\n")
        .with("src/gauge.c", "#include \"gauge.h\"\nint gauge_read(void) { return 2 * adc_read(); }\n");
    project.host(["new", "gauge"]).succeeds();
    assert_tests_gauge(&project, "test/test_gauge.c");
}

#[test]
fn inline_functions_that_need_the_hardware_are_mocked() {
    let chip = "#pragma once\nstatic inline void irq_off(void) { __asm__(\"cpsid i\"); }\n\
                static inline void poke(void) { *(volatile int *)(0x400UL) = 1; }\n\
                static inline void kick(void) { poke(); }\nstatic inline int twice(int x) { return 2 * x; }\n";
    let project = Project::new().with("src/chip.h", chip).with("src/dog.h", "int dog(void);\n").with(
        "src/dog.c",
        "#include \"dog.h\"\n#include \"chip.h\"\nint dog(void) { irq_off(); kick(); return twice(2); }\n",
    );
    project.host(["new", "dog"]).succeeds().says("`irq_off`, `kick`").says(":treat_inlines: :include");
    std::fs::remove_file(project.path("test/test_dog.c")).unwrap();
    project.host(["init"]).succeeds();
    project.host(["new", "dog"]).succeeds().does_not_say("WARNING");
    run_with(&project, "test/test_dog.c", "TEST_ASSERT_EQUAL_INT(4, dog());").succeeds().says("PASSED: 1");
}

#[test]
fn what_no_header_declares_is_named() {
    let source = "extern int ticks;\nint beep(int hz);\nint idle(void);\nint old(int (*hook)(void)) { if (hook()) return (int)sizeof(int); return beep(ticks); }\n";
    let project = Project::new().with("src/old.c", source);
    project.host(["new", "old"]).succeeds().says("no header declares `beep`, `ticks`").does_not_say("idle");
    let test = project.read("test/test_old.c");
    assert!(test.contains("/* int beep(int hz) */"), "{test}");
    project.write("test/test_old.c", test + "int ticks;\nint beep(int hz) { return hz; }\n");
    project.host(["test"]).succeeds();

    project
        .write("src/lock.c", "void lock(int *word) { while (__LDREXW(word)) { __sync_synchronize(); } }\n");
    project.host(["new", "lock"]).succeeds().says("no header declares `__LDREXW`\n");
}

#[test]
fn functions_that_no_header_declares_can_be_called() {
    let source = "#include <stdbool.h>\n#include <stdint.h>\ntypedef struct { int size; } own_t;\n\
                  float half(uint8_t whole, bool is_on, const char *names[]) { return is_on && !names ? whole / 2.0f : 0; }\n\
                  int size_of(const own_t *own) { return own->size; }\nint main(void) { return 7; }\n";
    let project = Project::new().with("src/old.c", source);
    project.host(["new", "old"]).succeeds();
    let (test, calls) = ("test/test_old.c", "TEST_ASSERT_EQUAL_FLOAT(1.5f, half(3, true, NULL));");
    run_with(&project, test, calls).succeeds().says("PASSED: 1").does_not_say("warning");
    let text = project.read(test);
    assert!(text.contains("/* int size_of(const own_t *own) */"), "{text}");
    project.write(test, text + "void test_start(void) { TEST_ASSERT_EQUAL_INT(7, product_main()); }\n");
    project.host(["test"]).succeeds().says("PASSED: 1").does_not_say("warning");
}

#[test]
fn a_new_module_builds_and_keeps_a_header_that_exists() {
    let project = Project::new().with("include/fan.h", "int fan_speed(int id);\n");
    project.host(["new", "7-segment"]).succeeds();
    project.host(["new", "fan"]).succeeds();
    assert_eq!(project.read("include/fan.h"), "int fan_speed(int id);\n");
    assert!(project.has("include/7-segment.h") && project.has("src/7-segment.c"));
    run_with(&project, "test/test_fan.c", "TEST_ASSERT_EQUAL_INT(0, fan_speed(1));")
        .succeeds()
        .says("PASSED: 1");
}

#[test]
fn a_mistake_writes_nothing() {
    let project = gauge("src", "src")
        .with("tests/unit/test_gauge.c", "mine")
        .with("src/a/twin.c", "")
        .with("src/b/twin.c", "")
        .with("src/lost.c", "#include \"nowhere.h\"\n");
    let before = project.files();
    for (arguments, message) in [
        (&["gauge"][..], "test_gauge.c already exists"),
        (&["tests/unit/test_gauge.c"], "is a test file"),
        (&["tests/test_adc.c"], "is named like a test file"),
        (&["test_adc"], "is named like a test file"),
        (&["twin"], "could be"),
        (&["src/a"], "is a folder"),
        (&["notes.txt"], "is no C source"),
        (&["lost"], ":include_paths"),
        (&["fresh", "--cc", "no-such-compiler"], "cannot find the C compiler"),
    ] {
        project.host([&["new"], arguments].concat()).exits_with(1).says(message);
        assert_eq!(project.files(), before);
    }
    assert_eq!(project.read("tests/unit/test_gauge.c"), "mine");
}

#[test]
fn init_finds_the_folders_of_an_unusual_layout() {
    let test = "#include \"unity.h\"\n#include \"gauge.h\"\n#include \"Mockadc.h\"\n\
                void test_it(void) { adc_read_ExpectAndReturn(5); TEST_ASSERT_EQUAL_INT(TEN, gauge_read()); }\n";
    let project = gauge("Core/Src #1", "Core/Inc")
        .with("Core/Src #1/text.c", "#include <string.h>\n")
        .with("libc/string.h", "#error the target's\n")
        .with("unit/test_gauge.c", test);
    project.host(["init", "-DTEN=10"]).succeeds();
    project.host(["test"]).succeeds().says("PASSED: 1");
    project.host(["test", "-UTEN", "-DTEN=11"]).exits_with(1).says("Expected 11 Was 10");
    project.host(["new", "text"]).succeeds();
    assert!(project.has("unit/test_text.c"));
}

#[test]
fn init_does_not_choose_among_ports() {
    let project = Project::new()
        .with("src/app.c", "#include \"port.h\"\n")
        .with("ports/avr/port.h", "")
        .with("ports/posix/port.h", "");
    project.host(["init"]).succeeds().says("several folders have port.h");
    assert!(project.read("cmock.yml").contains("# - ports/avr\n    # - ports/posix\n"));
    project.host(["new", "app"]).exits_with(1).says("port.h");
    std::fs::remove_file(project.path("cmock.yml")).unwrap();
    project.host(["init", "-I", "ports/posix"]).succeeds().does_not_say("WARNING");
    project.host(["new", "app"]).succeeds();
}
