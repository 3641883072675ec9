//! The command line: its flags, its messages and its exit statuses.

use crate::support::Project;

fn project() -> Project {
    Project::new().with("pump.h", "void pump_on(int speed);\n").with("valve.h", "int valve_open(void);\n")
}

fn mocks_of(project: &Project) -> Vec<String> {
    project.files().into_iter().filter(|name| name.ends_with(".c")).collect()
}

#[test]
fn usage_mistakes_have_their_own_status() {
    project().host([""; 0]).exits_with(1).says("Usage:");
    project().host(["--bogus", "pump.h"]).exits_with(2).says("--bogus");
    project().host(["--plugins=ignore"]).exits_with(2).says("HEADER");
    project().host(["pump.h", "--mock_path"]).exits_with(2).says("--mock_path");
    project().host(["--when_ptr=clever", "pump.h"]).exits_with(1).says(":compare_ptr");
    project().host(["-o", "absent.yml", "pump.h"]).exits_with(1).says("cannot read absent.yml");
    project().host(["--help"]).succeeds().says("Examples:").says("--treat_externs=include");
    project().host(["tset"]).exits_with(1).says("did you mean `cmock-host test`");
}

#[test]
fn headers_are_announced_in_order() {
    let outcome = project().host(["valve.h", "pump.h"]).succeeds();
    assert_eq!(outcome.stdout, "Creating mock for valve...\nCreating mock for pump...\n");
    project().host(["--skeleton", "pump.h"]).succeeds().says("Creating skeleton for pump...");
}

#[test]
fn verbosity_chooses_what_is_shown() {
    let shown = |level| project().host(["--verbosity", level, "--mock_prefx=a", "pump.h"]).succeeds();
    assert_eq!(shown("0").text(), "");
    shown("1").says("WARNING").says("mock_prefix").does_not_say("Creating");
    shown("2").says("WARNING").says("Creating");
}

#[test]
fn files_and_flags_apply_from_left_to_right() {
    let made = |arguments: &[&str]| {
        let project = project()
            .with("a.yml", ":cmock: {:mock_prefix: a_, :mock_suffix: _a}")
            .with("b.yml", ":cmock: {:mock_prefix: b_}");
        project.host(arguments.iter().chain(&["pump.h"])).succeeds();
        mocks_of(&project).concat()
    };
    assert_eq!(made(&["-oa.yml", "-o", "b.yml"]), "mocks/b_pump_a.c");
    assert_eq!(made(&["--mock_prefix=c_", "-oa.yml"]), "mocks/a_pump_a.c");
    assert_eq!(made(&["-oa.yml", "--mock-prefix", "c_", "--:mock_path=c++/out"]), "c++/out/c_pump_a.c");
    assert_eq!(made(&["--skeleton", "--skeleton=false", "--"]), "mocks/Mockpump.c");
}

#[test]
fn defines_apply_in_order_after_the_configured_ones() {
    let header = "#ifdef A\nvoid with_a(void);\n#endif\n#ifdef B\nvoid with_b(void);\n#endif\n";
    let project = project().with("x.h", header).with("a.yml", ":cmock: {:defines: [A]}");
    project.host(["--preprocess", "-UA", "-UB", "-D", "B", "-oa.yml", "x.h"]).succeeds();
    let mock = project.read("mocks/Mockx.c");
    assert!(mock.contains("with_b") && !mock.contains("with_a"));
}

#[test]
fn the_flags_of_pkg_config_are_taken() {
    let project = project()
        .with("a/a.h", "")
        .with("b/b.h", "")
        .with("x.h", "#include <a.h>\n#include <b.h>\nvoid x(void);");
    project.host(["-isystem", "a", "-pthread", "-iquoteb", "--preprocess", "x.h"]).succeeds();
}

#[test]
fn nothing_is_written_if_any_header_fails() {
    let project = project();
    project.host(["pump.h", "absent.h", "gone.h"]).exits_with(1).says("absent.h").says("gone.h");
    assert_eq!(project.files(), ["pump.h", "valve.h"]);
}

#[test]
fn namesakes_do_not_overwrite_one_another() {
    let project = project().with("old/pump.h", "void old_pump(void);");
    project.host(["pump.h", "old/pump.h"]).exits_with(1).says("--subdir");
    assert!(!project.has("mocks"));
}

#[test]
fn no_output_replaces_an_input() {
    let project = project().with("pump.c", "/* mine */").with("a.yml", ":cmock:\n");
    project.host(["--mock_prefix=", "--mock_path=.", "pump.h"]).exits_with(1).says("pump.h");
    project.host(["-oa.yml", "--depfile=a.yml", "pump.h"]).exits_with(1).says("a.yml");
    assert_eq!([project.read("pump.c"), project.read("a.yml")], ["/* mine */", ":cmock:\n"]);
}

#[test]
fn a_depfile_or_a_report_replaces_only_its_like() {
    let project = project()
        .with("test_a.c", "void test_a(void) { /* <testsuites> */ }\n")
        .with("empty.h", "")
        .with("Makefile", "all:\n\tcc a.c\n");
    let contents = || Vec::from_iter(project.files().into_iter().map(|name| (project.read(&name), name)));
    let before = contents();
    for file in ["test_a.c", "valve.h", "empty.h", "Makefile"] {
        for command in [
            &["pump.h", "--depfile"][..],
            &["runner", "test_a.c", "--depfile"],
            &["partials", "test_a.c", "--depfile"],
            &["test", "--junit"],
        ] {
            project.host(command.iter().chain([&file])).exits_with(1).says("would be overwritten");
        }
    }
    assert_eq!(contents(), before);
    for _ in 0..2 {
        project.host(["pump.h", "--depfile", "pump.deps"]).succeeds();
    }
}

#[test]
fn the_depfile_lists_all_that_was_read() {
    let project = project()
        .with("my inc/a#$.h", "typedef int level_t;\n")
        .with("tank.h", "#include \"a#$.h\"\nvoid tank_fill(level_t level);\n")
        .with("a.yml", ":cmock:\n");
    project.host(["-oa.yml", "-Imy inc", "--depfile", "tank.d", "tank.h"]).succeeds();
    let rule = project.read("tank.d").replace(" \\\n ", "");
    assert!(
        rule.starts_with("mocks/Mocktank.c mocks/Mocktank.h: a.yml my\\ inc/a\\#$$.h tank.h\n\na.yml:\n"),
        "{rule}"
    );
    project.host(["--depfile=pump.d", "--depfile_target=pump.stamp", "pump.h"]).succeeds();
    assert!(project.read("pump.d").starts_with("pump.stamp:"));
}

#[test]
fn init_writes_a_working_configuration_once() {
    let project = project();
    project.host(["init"]).succeeds();
    assert!(project.read("cmock.yml").contains(":syntax: :fluent"));
    project.host(["-o", "cmock.yml", "pump.h"]).succeeds().does_not_say("WARNING");
    project.write("cmock.yml", "mine");
    project.host(["init"]).exits_with(1).says("already exists");
    assert_eq!(project.read("cmock.yml"), "mine");
}

#[test]
fn completions_know_the_commands_and_the_keys() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        project().host(["completions", shell]).succeeds().says("junit").says("mock_prefix");
    }
}

#[test]
fn there_is_a_manual_page_for_each_command() {
    let project = project();
    project.host(["man"]).succeeds().says(".TH cmock-host 1");
    project.host(["man", "man1"]).succeeds();
    assert!(project.read("man1/cmock-host-test.1").contains("shard"));
}

#[test]
fn the_main_diagnostics_read_as_in_their_snapshot() {
    let start = "#include \"unity.h\"\n#include \"ceedling.h\"\n";
    let project = Project::new()
        .with("pump.h", "int pump_run(int rate);\nvoid pump_stop(void);\n")
        .with("pump.c", "int pump_run(int rate) { return rate; }\n")
        .with("broken.h", "int fine(void);\nint broken(int,,);\n")
        .with("empty.h", "extern int only_extern(void);\n")
        .with("typo.yml", ":cmock:\n  :mock_prefx: M\n  :when_ptr: :clever\n")
        .with("cases.c", "TEST_CASE(1)\nvoid xtest_a(int a) {}\nvoid test_b(int b) {}\n")
        .with("range.c", "TEST_RANGE([3, 1, 1])\nvoid test_a(int a) {}\n")
        .with("partial.c", format!("{start}#include TEST_PARTIAL_ALL_MODULE(pomp)\n"))
        .with("test_missing.c", "#include \"Mockpomp.h\"\nvoid test_a(void) {}\n")
        .with(
            "fluent.c",
            "#include \"Mockpump.h\"\nvoid test_a(void) {\n    MOCK_EXPECT(pump_rum);\n    \
             MOCK_EXPECT(pump_stop, MOCK_RETURNS(1));\n    MOCK_EXPECT(pump_run, MOCK_CHECK_ARG(rat, 1));\n}\n",
        );
    let commands = [
        "broken.h",
        "empty.h",
        "-o typo.yml pump.h",
        "--plugins=calback pump.h",
        "check fluent.c",
        "runner cases.c",
        "runner --use_param_tests=1 range.c",
        "partials partial.c",
        "test test_missing.c",
    ];
    let transcript = commands.map(|command| {
        let outcome = project.host(command.split(' '));
        format!("$ cmock-host {command}\n{}[exit {}]\n", outcome.stderr, outcome.status.unwrap())
    });
    insta::assert_snapshot!("diagnostics", transcript.join("\n"));
}

#[test]
fn a_constant_condition_means_the_same_to_every_command() {
    let conditions = [("0", false), ("(0)", false), ("00", false), ("0x0uL", false), ("!1", false)];
    for (condition, holds) in conditions.into_iter().chain([("(1)", true), ("01", true), ("2 > 1", true)]) {
        let either = |yes: &str, no: &str| format!("#if {condition}\n{yes}\n#else\n{no}\n#endif\n");
        let test = either(
            "void test_yes(void) { MOCK_EXPECT(is_yes); }",
            "void test_no(void) { MOCK_EXPECT(is_no); }",
        );
        let project = Project::new()
            .with("api.h", either("void on_yes(void);", "void on_no(void);"))
            .with("test_a.c", format!("#include \"Mockapi.h\"\n{test}"));
        let (taken, other) = if holds { ("_yes", "_no") } else { ("_no", "_yes") };

        project.host(["model", "api.h"]).says(&format!("\"on{taken}")).does_not_say(&format!("\"on{other}"));
        project.host(["check", "test_a.c"]).says(&format!("`is{taken}")).does_not_say(&format!("`is{other}"));
        project.host(["runner", "test_a.c"]).succeeds();
        let runner = project.read("test_a_Runner.c");
        let runs = |end: &str| runner.contains(&format!("test{end}"));
        assert!(runs(taken) && !runs(other), "#if {condition}\n{runner}");
    }
}

#[test]
fn sanitizers_without_an_equals_sign_get_advice() {
    Project::new()
        .host(["test", "--sanitize", "address,leak"])
        .fails()
        .says("write `--sanitize=address,leak`");
}
