//! `--depfile` as Make and Ninja read it.

use super::{edit, isolated, modified, path_with_host, tool};
use crate::support::{HOST, Outcome, Project, run};

/// One input of each kind, under names that need escaping.
const INPUTS: [(&str, &str); 7] = [
    ("pump.h", "#include \"rate.h\"\nvoid pump(rate_t rate);\n"),
    ("my types/rate.h", "#include \"#deep$.h\"\ntypedef deep_t rate_t;\n"),
    ("my types/#deep$.h", "typedef int deep_t;\n"),
    ("helper.h", "/* No assertions yet. */\n"),
    ("tools/mine.lua", "return { name = 'mine', api_version = 1, generate = function() end }\n"),
    ("tools/templates/banner.hbs", "/* Mine. */\n"),
    (
        "tools/cmock.yml",
        ":cmock:\n  :plugins: [mine.lua]\n  :templates: templates\n  :include_paths: [../my types]\n  :unity_helper_path: helper.h\n",
    ),
];

fn project_with(build_file: &str, rules: &str) -> Project {
    INPUTS
        .iter()
        .fold(Project::new(), |project, (name, text)| project.with(name, text))
        .with(build_file, rules)
}

fn with_host_on_path(project: &Project, program: &str, arguments: &[&str]) -> Outcome {
    run(isolated(project, program).args(arguments).env("PATH", path_with_host())).succeeds()
}

fn every_input_counts(project: &Project, program: &str, arguments: &[&str]) {
    let build = || with_host_on_path(project, program, arguments);
    build().says("Creating mock");
    for (name, text) in INPUTS {
        build().does_not_say("Creating mock");
        project.write(name, format!("{text}\n"));
        build().says("Creating mock");
    }

    std::fs::remove_file(project.path("my types/#deep$.h")).unwrap();
    project.write("my types/rate.h", "typedef int rate_t;\n");
    build().says("Creating mock");
    build().does_not_say("Creating mock");
}

#[test]
#[ignore = "needs make"]
fn make_follows_every_input() {
    let rules = "stamp:\n\tcmock-host -o tools/cmock.yml --depfile stamp.d --depfile-target $@ pump.h\n\ttouch $@\n-include stamp.d\n";
    every_input_counts(&project_with("Makefile", rules), "make", &[]);
}

#[test]
#[ignore = "needs ninja"]
fn ninja_follows_every_input() {
    let rules = "
rule mock
  command = cmock-host -o tools/cmock.yml --depfile mocks/$in.d $in
  depfile = mocks/$in.d
  deps = gcc
  restat = 1
build mocks/Mockpump.c mocks/Mockpump.h: mock pump.h
";
    every_input_counts(&project_with("build.ninja", rules), "ninja", &[]);
}

#[test]
#[ignore = "needs meson"]
fn meson_follows_every_input() {
    let rules = "project('pump')
mock = custom_target(
  input: 'pump.h',
  output: ['Mockpump.c', 'Mockpump.h'],
  depfile: 'Mockpump.d',
  command: [find_program('cmock-host'), '-o', files('tools/cmock.yml'), '--mock_path=@OUTDIR@', '--depfile=@DEPFILE@', '@INPUT@'],
  build_by_default: true,
)
";
    let project =
        project_with("meson.build", &rules.replace("'@INPUT@'", "'--unity_helper=../helper.h', '@INPUT@'"));
    with_host_on_path(&project, "meson", &["setup", "build"]);
    every_input_counts(&project, "ninja", &["-C", "build"]);
}

#[test]
#[ignore = "needs make"]
fn the_examples_makefile_builds_what_changed() {
    let project = Project::copy_of("docs/examples/thermostat");
    let make = || tool(&project, "make", &["-j4", &format!("CMOCK_HOST={HOST}")]);
    make().succeeds().says(" 0 Failures");
    make().succeeds().does_not_say("Creating mock").does_not_say(" -o ");

    let untouched = modified(&project, "build/make/mock_sensor.o");
    edit(&project, "src/heater.h", "void heater_set", "void heater_boost(void);\nvoid heater_set");
    make().succeeds().says("-o build/make/test_thermostat.o");
    assert!(project.read("build/make/mock_heater.h").contains("heater_boost_Expect"));
    assert_eq!(modified(&project, "build/make/mock_sensor.o"), untouched);
    make().succeeds().does_not_say("Creating mock").does_not_say(" -o ");

    edit(
        &project,
        "test/test_thermostat.c",
        "void setUp",
        "void test_new(void) { heater_boost_Expect(); }\nvoid setUp",
    );
    make().fails().says("test_new:FAIL");
}
