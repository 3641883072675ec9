//! Components that are built from source. `.ci/plugins` runs these.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use super::{OUTSIDE, PUMP, VARIED, fails_harmlessly, host, mock, mocks_of, pump, repository, shared_cache};
use crate::support::{HOST, Outcome, Project, run};

/// Puts the toolchain of `GUEST_TOOLCHAIN` first, if that is set, and has all guests share their dependencies.
fn for_guests(command: &mut Command) -> &mut Command {
    let own = env::var_os("GUEST_TOOLCHAIN").map(|folder| Path::new(&folder).join("bin"));
    let path = env::var_os("PATH").unwrap_or_default();
    command.env("PATH", env::join_paths(own.into_iter().chain(env::split_paths(&path))).unwrap());
    command.env("CARGO_TARGET_DIR", target_folder()).env("CMOCK_HOST_CACHE", shared_cache())
}

fn target_folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("guests")
}

fn build(folder: &str) -> Vec<u8> {
    // The first build can take longer than `run` waits.
    let mut cargo = Command::new("cargo");
    let built = for_guests(&mut cargo)
        .args(["build", "--release"])
        .current_dir(repository().join(folder))
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let name = Path::new(folder).with_extension("wasm");
    fs::read(target_folder().join("wasm32-unknown-unknown/release").join(name.file_name().unwrap())).unwrap()
}

static PROBE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let component = build("tests/plugins/probe");
    mock(&pump().with("probe.wasm", &component), "probe.wasm").succeeds();
    component
});

const WITH_PROBE: [&str; 3] = ["-o", "probe.yml", "pump.h"];

fn probe(options: &str) -> Project {
    let config =
        format!(":cmock:\n  :plugins: [probe.wasm]\n  :plugin_options:\n    :probe: {{ {options} }}\n");
    pump().with("probe.wasm", &*PROBE).with("probe.yml", config)
}

#[track_caller]
fn stopped(options: &str) -> Outcome {
    fails_harmlessly(&probe(options), &WITH_PROBE).says("plugin `probe` failed on `pump_stop`")
}

/// Requires the same mocks from two lists of plugins, under options that change what helpers give.
fn are_alike(project: &Project, one: &str, other: &str) {
    for option in ["--debug_output=false", "--debug_output", "--create_error_stubs=false", "--syntax=fluent"]
    {
        let [one, other] = [one, other].map(|plugins| {
            host(project, &["--plugins", plugins, option, "varied.h"]).succeeds();
            mocks_of(project)
        });
        assert_eq!(one, other, "{option}");
    }
}

#[test]
#[ignore = "needs the Rust target wasm32-unknown-unknown"]
fn a_new_rust_plugin_passes_its_tests() {
    LazyLock::force(&PROBE);
    let project = Project::new();
    let test = || run(for_guests(&mut project.command(HOST)).args(["plugin", "test", "aligned"]));
    host(&project, &["plugin", "new", "aligned", "--rust"]).succeeds();
    test().succeeds().says("TESTED: 2  PASSED: 2").does_not_say("WARNING");
    project.write("aligned/src/lib.rs", "not Rust");
    test().fails().says("cargo could not build");
}

#[test]
#[ignore = "needs the Rust target wasm32-unknown-unknown"]
fn check_bits_passes_its_tests_and_the_committed_build_is_current() {
    let project = Project::copy_of("plugins-examples/check_bits").with("varied.h", VARIED);
    fs::rename(project.path("check_bits.wasm"), project.path("test/committed.wasm")).unwrap();
    project.write("check_bits.wasm", build("plugins-examples/check_bits"));
    host(&project, &["plugin", "test", "--no-build", "."]).succeeds().says("TESTED: 6  PASSED: 6");
    are_alike(&project, "check_bits.wasm", "test/committed.wasm");
}

#[test]
#[ignore = "needs the Rust target wasm32-unknown-unknown"]
fn typed_clauses_in_rust_bring_their_rules() {
    let project =
        Project::copy_of("plugins-examples/modem").with("modem.wasm", build("plugins-examples/modem"));
    let test = || host(&project, &["plugin", "test", "--no-build", "."]);
    test().succeeds().says("TESTED: 3  PASSED: 3");
    let written = project.read("test/test_modem.c");
    for (right, wrong, words) in [
        ("(command, ", "(timeout, ", "MOCK_CHECK_ARG_STARTS_needs_a_parameter_of_the_kind_text"),
        ("MODEM_READY))", "MODEM_READY), MOCK_RETURNS(0))", "Two clauses give the action"),
    ] {
        project.write("test/test_modem.c", written.replace(right, wrong));
        test().fails().says(words);
    }
}

#[test]
#[ignore = "needs the Rust target wasm32-unknown-unknown"]
fn ignore_arg_in_rust_gives_the_bytes_of_the_builtin() {
    let project = Project::copy_of("plugins-examples/ignore_arg").with("varied.h", VARIED);
    project.write("ignore_arg.wasm", build("plugins-examples/ignore_arg"));
    host(&project, &["plugin", "test", "--no-build", "."]).succeeds().says("TESTED: 2  PASSED: 2");
    are_alike(&project, "ignore_arg.wasm", "ignore_arg");
}

#[test]
#[ignore = "needs the Rust target wasm32-unknown-unknown"]
fn the_helpers_of_both_languages_give_the_same_text() {
    let lua = fs::read(repository().join("tests/plugins/probe/helpers.lua")).unwrap();
    let project = probe("does: use_helpers").with("pump.h", VARIED).with("helpers.lua", lua);
    for option in ["--debug_output=false", "--debug_output", "--create_error_stubs=false"] {
        host(&project, &[&WITH_PROBE[..], &[option]].concat()).succeeds();
        let from_rust = mocks_of(&project);
        host(&project, &["--plugins", "helpers.lua", option, "pump.h"]).succeeds();
        assert_eq!(from_rust, mocks_of(&project), "{option}");
    }
}

#[test]
#[ignore = "needs the Rust target wasm32-unknown-unknown"]
fn a_guest_gets_options_and_can_log_warn_and_emit() {
    let says = |options, text| drop(host(&probe(options), &WITH_PROBE).succeeds().says(text));
    says("does: show_options", r#"[probe] false 1 0.5 ["a"] Value::Json("{}")"#);
    says(
        "does: show_options, flag: true, count: -3, ratio: 2, names: [], map: { a: [1] }",
        r#"true -3 2 [] Value::Json("{\"a\":[1]}")"#,
    );
    says("does: log", "[probe] at pump_stop\n");
    host(&probe("does: warn"), &WITH_PROBE)
        .succeeds()
        .says("WARNING: too slow")
        .says("pump.h:2:")
        .says("hurry");
    let project = probe("does: emit, path: a/b.txt");
    host(&project, &WITH_PROBE).succeeds();
    assert_eq!(project.read("mocks/a/b.txt"), "text");
}

#[test]
#[ignore = "needs the Rust target wasm32-unknown-unknown"]
fn a_guest_sees_the_whole_model_and_adds_prototypes() {
    let header = "typedef struct { int low : 1; } bits_t;
/** Stops. */
API void stop(OUT int *left /* Unused. */) __attribute__((cold));
extern int (*on_stop)(int code); ///< Told last.
";
    let project = probe("does: describe").with("pump.h", header);
    host(&project, &WITH_PROBE)
        .succeeds()
        .says(r#"stop false Some("Stops.") ["cold"] ["API"]"#)
        .says(r#"left Some("Unused.") [] ["OUT"]"#)
        .says(r#"on_stop_spy true Some("Told last.") [] []"#)
        .says(r#"bits_t ["low"] true false"#)
        .says("1 typedefs");
    assert!(project.read("mocks/Mockpump.h").contains("int on_stop_spy(int cmock_arg_code);"));
}

#[test]
#[ignore = "needs the Rust target wasm32-unknown-unknown"]
fn a_runaway_guest_is_stopped() {
    stopped("does: loop").says("did not finish");
    stopped("does: fill_for_ever").says("did not finish");
    stopped("does: hoard").says("MiB of memory");
    stopped("does: flood").says("MiB of output");
    stopped("does: chatter").says("logged more than");
    stopped("does: recurse").says("call stack exhausted");
}

#[test]
#[ignore = "needs the Rust target wasm32-unknown-unknown"]
fn a_panic_a_trap_or_a_malformed_result_ends_the_run() {
    stopped("does: panic").says("panicked at src/lib.rs:").says("no pumps, please");
    stopped("does: trap").says("unreachable");
    stopped("does: malform").says("does not keep to the plugin interface");
    stopped("does: invent_slot").says("there is no slot `nowhere`");
    host(&probe("does: misplace"), &WITH_PROBE).fails().says("failed on `pump.h`: the slot `check`");
}

#[test]
#[ignore = "needs the Rust target wasm32-unknown-unknown"]
fn a_guest_reaches_nothing_and_keeps_nothing() {
    stopped("does: look_outside").says("file false, variable false").says("time not implemented");
    for path in OUTSIDE {
        stopped(&format!("does: emit, path: {path:?}")).says("would not be inside");
    }
    let project = probe("does: count_headers").with("other.h", PUMP);
    host(&project, &[&WITH_PROBE[..], &["other.h"]].concat())
        .succeeds()
        .says("header 1")
        .does_not_say("header 2");
}
