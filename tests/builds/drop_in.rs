//! The drop-in folder, called as builds call CMock.

use std::fs::File;
use std::time::SystemTime;

use super::{garden, has_the_gardens_verdicts, isolated, modified, path_with_host, tool};
use crate::support::{HOST, Outcome, Project, compiler, run};

const CMOCK: &str = "C Mock/lib/cmock.rb";
const RUNNER: &str = "C Mock/vendor/unity/auto/generate_test_runner.rb";

fn with_drop_in() -> Project {
    let project = garden();
    tool(&project, HOST, &["runtime", "--drop-in", "C Mock"]).succeeds();
    project
}

fn ruby(project: &Project, arguments: &[&str]) -> Outcome {
    run(isolated(project, "ruby").arg("-w").args(arguments)).does_not_say("warning:")
}

fn build_and_run(project: &Project, mocks: &str) -> Outcome {
    let folders = ["C Mock/src", "C Mock/vendor/unity/src", "src", "types", mocks];
    let sources = [
        "C Mock/src/cmock.c",
        "C Mock/vendor/unity/src/unity.c",
        "C Mock/vendor/unity/extras/fixture/src/unity_fixture.c",
        "C Mock/vendor/unity/extras/memory/src/unity_memory.c",
        "src/garden.c",
        "test/test_garden.c",
        "runner.c",
        &format!("{mocks}/fake_pump.c"),
    ];
    let flags = folders.map(|folder| format!("-I{folder}"));
    run(compiler().current_dir(project.root()).args(flags).args(sources).args(["-o", "test.out"])).succeeds();
    project.run_program(&[])
}

#[test]
#[ignore = "needs ruby"]
fn the_command_lines_of_cmock_and_unity_work() {
    let project = with_drop_in();
    ruby(&project, &[CMOCK, "-ocmock.yml", "src/pump.h"]).succeeds().says("Creating mock for pump...");
    ruby(&project, &[RUNNER, "cmock.yml", "test/test_garden.c", "runner.c"]).succeeds();
    has_the_gardens_verdicts(build_and_run(&project, "mocks"));

    ruby(&project, &[CMOCK, "absent.h"]).exits_with(1).says("cannot read absent.h").does_not_say(".rb:");
    ruby(&project, &[CMOCK, "--depfile=own.d", "src/pump.h"]).succeeds();
    assert!(project.read("own.d").contains("src/pump.h"));
}

#[test]
#[ignore = "needs ruby"]
fn the_scripts_follow_their_variables() {
    let project = with_drop_in();
    let script = |arguments: &[&str]| {
        run(isolated(&project, "ruby").args(arguments).env("MOCK_OUT", "out").env("MOCK_PREFIX", "fake_"))
            .succeeds()
    };
    script(&["C Mock/scripts/create_mock.rb", "src/pump.h"]);
    script(&["C Mock/scripts/create_runner.rb", "test/test_garden.c", "runner.c"]);
    assert!(project.read("out/fake_pump.h").contains("pump_start_IgnoreAndReturn"));
    has_the_gardens_verdicts(build_and_run(&project, "out"));
}

#[test]
#[ignore = "needs ruby"]
fn the_ruby_interface_takes_files_and_hashes() {
    const SCRIPT: &str = r#"
require 'pathname'
require './C Mock/lib/cmock'
require './C Mock/vendor/unity/auto/generate_test_runner'

options = {
  mock_prefix: 'fake_', mock_path: Pathname('my mocks'), plugins: [:ignore, 'callback'], when_ptr: :smart,
  treat_as: { 'level_t' => 'HEX8' }, strippables: [/SECRET\s*\(.*?;\)/, '(?:A;B)'], include_paths: ['types'],
  subdir: nil
}
CMock.new(options).setup_mocks([['src/pump.h'], 'src/odd.h'])
UnityTestRunnerGenerator.new(options).run('test/test_garden.c', 'runner.c')
CMock.new('cmock.yml').setup_mocks('src/pump.h', 'below')
CMock.new.setup_skeletons('src/pump.h')
CMock.new.setup_mocks([])
begin
  CMock.new(plugins: [:ignor]).setup_mocks('src/pump.h')
rescue StandardError => e
  puts "rescued: #{e.message}"
end
"#;
    let project = with_drop_in().with("Rakefile.rb", SCRIPT).with("src/odd.h", "SECRET(x;) void odd(void);");
    ruby(&project, &["Rakefile.rb"]).succeeds().says("rescued: error: there is no plugin `ignor`");

    assert!(project.read("my mocks/fake_odd.h").contains("odd_Ignore"));
    assert!(project.read("my mocks/fake_pump.c").contains("litres"), "the type should have been found");
    assert!(project.has("mocks/below/fake_pump.c") && project.has("mocks/pump.c"));
    has_the_gardens_verdicts(build_and_run(&project, "my mocks"));
}

/// A build that lists only the header would otherwise keep an object made from the header's old types.
#[test]
#[ignore = "needs ruby"]
fn unchanged_files_look_rewritten_as_with_cmock() {
    let project = with_drop_in();
    let generate = || {
        ruby(&project, &[CMOCK, "--mock_path=a b#$c", "src/pump.h"]).succeeds();
        ruby(&project, &[RUNNER, "test/test_garden.c"]).succeeds();
    };
    let outputs = ["a b#$c/Mockpump.c", "a b#$c/Mockpump.h", "test/test_garden_Runner.c"];
    generate();
    for name in outputs {
        let file = File::options().write(true).open(project.path(name)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    let before = project.files();
    generate();
    assert!(outputs.iter().all(|name| modified(&project, name) != SystemTime::UNIX_EPOCH));
    assert_eq!(project.files(), before);
}

#[test]
#[ignore = "needs ruby"]
fn the_program_is_found_on_another_machine() {
    let project = with_drop_in().with("C Mock/lib/cmock-host.path", "/gone/cmock-host\n");
    let attempt = |name: &str, value: &std::ffi::OsStr| {
        run(isolated(&project, "ruby").args([CMOCK, "src/pump.h"]).env(name, value))
    };
    attempt("CMOCK_HOST", "absent-program".as_ref()).exits_with(1).says("set CMOCK_HOST");
    attempt("CMOCK_HOST", HOST.as_ref()).succeeds();
    attempt("PATH", &path_with_host()).succeeds();
}
