//! The Ceedling plugin, driven by a script that makes the calls that Ceedling makes.

use super::{TEST_C, garden, has_the_gardens_verdicts, isolated, tool};
use crate::support::{HOST, Outcome, Project, run};

const PLUGIN_CLASS: &str =
    "class Plugin\n  def initialize(objects)\n    @ceedling = objects\n    setup\n  end\nend\n";

fn drive(project: &Project, options: &str) -> Outcome {
    project.write("ceedling/plugins/plugin.rb", PLUGIN_CLASS);
    project.write("driver.rb", include_str!("ceedling_driver.rb"));
    project.write("vendor/cmock.c", "#error CMock's own");
    tool(project, HOST, &["runtime", "--ceedling", "plugins"]).succeeds();
    run(isolated(project, "ruby").args(["-w", "-I.", "-Iplugins/cmock_host/lib", "driver.rb", options]))
}

#[test]
#[ignore = "needs ruby"]
fn each_test_gets_mocks_in_both_syntaxes() {
    let fluent = "void test_is_fluent(void) { MOCK_EXPECT(pump_start, MOCK_RETURNS(5)); TEST_ASSERT_EQUAL(5, water()); }";
    let project = garden()
        .with("test/test_garden.c", [TEST_C, fluent].concat())
        .with("types/rate.h", "#ifdef IN_test_garden\ntypedef struct { int litres; } rate_t;\n#endif\n");
    drive(&project, "{}").succeeds().does_not_say("warning").says("test_garden links with [\"-g\"]");

    assert!(project.read("vendor/cmock.c").contains("CMock_Guts_MemFreeFinal"));
    assert!(!project.has("vendor/ceedling.h"), "Ceedling has its own");
    assert!(
        project.read("mocks/test_garden/fake_pump.c").contains("litres"),
        "its folders and defines apply"
    );
    assert!(project.has("mocks/sub/test_other/fake_pump.c"));

    project.host(["runner", "cmock.yml", "test/test_garden.c", "runner.c"]).succeeds();
    let flags = ["-DIN_test_garden", "-Isrc", "-Itypes", "-Imocks/test_garden"];
    let sources = ["test/test_garden.c", "runner.c", "src/garden.c", "mocks/test_garden/fake_pump.c"];
    has_the_gardens_verdicts(project.build_and_run(flags.iter().chain(&sources)).says("test_is_fluent:PASS"));
}

#[test]
#[ignore = "needs ruby"]
fn a_delta_build_sees_other_options_in_every_run() {
    let project = garden();
    let [first, second] = [(); 2].map(|()| drive(&project, "{}").succeeds().stdout.clone());
    assert!(first.contains("options: {"));
    assert_ne!(first, second);
}

#[test]
#[ignore = "needs ruby"]
fn linker_flags_warnings_and_errors_reach_ceedling() {
    drive(&garden(), r#"{"plugins": ["wrap"], "mock_prefx": "x"}"#)
        .succeeds()
        .says(r#"test_garden links with ["-g", "-Wl,--wrap=pump_start"]"#)
        .says("logged: WARNING: unknown option `:mock_prefx`");
    drive(&garden(), r#"{"when_ptr": "clever"}"#).fails().says("clever`");
}

#[test]
#[ignore = "needs ruby"]
fn ruby_reads_each_project_file_of_the_docs() {
    let docs = Project::copy_of("docs");
    let files: Vec<_> = docs.files().into_iter().filter(|file| file.ends_with("project.yml")).collect();
    let script = "ARGV.each { |file| puts YAML.unsafe_load_file(file).fetch(:project).fetch(:build_root) }";
    run(isolated(&docs, "ruby").args(["-ryaml", "-e", script]).args(files)).succeeds().says("build");
}
