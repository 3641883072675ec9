//! Which project is read, with which mixins and which values.

use super::*;

/// Its one test prints the value of `LEVEL`, by failing.
fn showing_level(more: &str) -> Project {
    Project::new()
        .with("project.yml", project_file(more))
        .with("src/a.h", "")
        .with("test/test_a.c", test_file("", "TEST_ASSERT_EQUAL_INT(-1, LEVEL);"))
}

#[test]
fn a_variable_or_a_flag_names_the_project() {
    let project = showing_level(":defines: [LEVEL=1]")
        .with("two.yml", project_file(":defines: [LEVEL=2]"))
        .with("ci/three.yml", project_file(":defines: [LEVEL=3]"));
    let variable = [("CEEDLING_PROJECT_FILE", "two.yml")];
    test_with(&project, &variable, "").says("Was 2");
    test_with(&project, &variable, "--project ci/three.yml").says("Was 3");
    test(&project, "--project absent.yml").exits_with(1).says("absent.yml");
}

#[test]
fn mixins_are_merged_by_rank() {
    let setting = |level| format!(":environment: {{:level: '{level}'}}");
    let project =
        showing_level(":defines: {:test: [LEVEL=$LEVEL]}\n:mixins: {:enabled: [one], :load_paths: [mix]}")
            .with("mix/one.yml", setting(1))
            .with("two.yml", setting(2))
            .with("three.yml", setting(3));
    test(&project, "").says("Was 1");
    let variables = [("CEEDLING_MIXIN_10", "three.yml"), ("CEEDLING_MIXIN_9", "two.yml")];
    test_with(&project, &variables, "").says("Was 3");
    test_with(&project, &variables, "-m two --mixin @one").says("Was 1");
    project.host(["test", "-m", &format!("={}", setting(4))]).says("Was 4");
    test(&project, "-m absent").exits_with(1).says("cannot find the mixin `absent`");
    test(&project, "--mixin==text").exits_with(1).says("expected a map");
}

#[test]
fn a_mixins_lists_go_first_and_join_matchers() {
    let project = showing_level(
        ":defines: {:test: ['LEVEL=(BASE+MORE)']}\n:flags: {:test: {:compile: [-w, -DMORE=1]}}",
    )
    .with("board.yml", ":defines: {:test: {:test_a: [BASE=10]}}\n:flags: {:test: {:compile: -DMORE=2}}");
    test(&project, "-m board").says("Was 11");
}

#[test]
fn an_alias_means_the_latest_anchor_of_its_name() {
    let more = ":x:\n  - &a [LEVEL=1]\n  - &a [LEVEL=2]\n  - &b [LEVEL=3] # &a\n  - ' &a *a'\n:defines: {:test: *a}\n:y: &a [LEVEL=4]";
    test(&showing_level(more), "").says("Was 2");
}

#[test]
fn ruby_that_reads_the_environment_is_evaluated() {
    let more = r##"
:environment:
  - :one: "#{ENV['GIVEN']}"
  - :two: "#{ENV.fetch('ONE', '7')}#{ENV["UNSET_HERE"] || '5'}"
"##
    .replace(r#"["UNSET_HERE"]"#, r#"[\"UNSET_HERE\"]"#);
    let project =
        showing_level(&format!("{more}:defines: [\"LEVEL=#{{ENV['TWO']}}#{{ENV['UNSET_HERE']}}\"]"));
    test_with(&project, &[("GIVEN", "4")], "").says("Was 45");
    project.write("project.yml", project_file(":environment: [{:path: '#{`pwd`}'}]"));
    test(&project, "").exits_with(1).says("holds inline Ruby").does_not_say("TESTED");
}

#[test]
fn a_source_names_its_test_and_a_run_may_only_build() {
    let project = showing_level(":defines: [LEVEL=1]").with("src/a.c", "").with("test/test_b.c", "#error\n");
    test(&project, "src/a.c").exits_with(1).says("Was 1").does_not_say("test_b");
    test(&project, "a --graceful-fail").succeeds().says("FAILED: 1");
    test(&project, "a.h --build-only").succeeds().does_not_say("Was 1");
    test(&project, "--build-only").exits_with(1).says("test_b.c");
}

#[test]
fn a_void_pointer_compares_as_the_projects_own_ceedling_has_it() {
    let statements = "char wanted = 1, given = GIVEN; put_Expect(&wanted); put(&given);";
    let project = Project::new()
        .with("project.yml", project_file(""))
        .with("src/io.h", "void put(void *data);\n")
        .with("test/test_a.c", test_file("Mockio.h", statements));
    test(&project, "-DGIVEN=1").exits_with(1).says(":compare_void_byte");
    project.write("vendor/ceedling/lib/version.rb", "GEM = '1.0.1'\n");
    test(&project, "-DGIVEN=1").succeeds();
    test(&project, "-DGIVEN=2")
        .exits_with(1)
        .says("Expected 0x01 Was 0x02")
        .does_not_say(":compare_void_byte");
}

#[test]
fn the_first_source_of_a_name_is_linked_unless_it_is_taken_out() {
    let paths = ":paths: {:test: [test], :source: [fakes, src], :include: [src], :support: [support]}";
    let adc = |value| format!("int adc_read(void) {{ return {value}; }}\n");
    let project = gauge_in("src")
        .with("project.yml", paths)
        .with("fakes/adc.c", adc(2))
        .with("test/test_a.c", test_file("gauge.h adc.h", WITH_REAL));
    test(&project, "").says("Was 4");
    project.write("support/adc.c", adc(3));
    test(&project, "").says("Was 6");
    let marks = "TEST_SOURCE_FILE(\"-:support/adc.c\")\nTEST_SOURCE_FILE(\"src/adc.c\")\nTEST_SOURCE_FILE(\"gone.c\")\n";
    project.write("test/test_a.c", test_file("gauge.h adc.h", WITH_REAL) + marks);
    test(&project, "").succeeds().says("WARNING: cannot find the source gone.c");
    project.write("project.yml", format!("{paths}\n:project: {{:use_test_preprocessor: :all}}"));
    test(&project, "").exits_with(1).says("error: cannot find the source gone.c");
}

#[test]
fn ceedling_1_0_links_no_source_for_an_include_with_a_folder() {
    let with_version = |version| project_file(&format!(":project: {{:ceedling_version: {version}}}"));
    let own_adc = "int adc_read(void) { return 1; }\n";
    let project = gauge_in("src/io")
        .with("project.yml", with_version("1.0.1"))
        .with("test/test_a.c", test_file("gauge.h io/adc.h", WITH_REAL) + own_adc);
    test(&project, "").succeeds();
    project.write("project.yml", with_version("1.1.0"));
    test(&project, "").exits_with(1).says("adc_read");
}

#[test]
fn a_folder_chooses_among_sources_from_ceedling_1_2_on() {
    let shows = test_file("b/adc.h", "TEST_ASSERT_EQUAL_INT(0, adc_read());");
    let project = gauge_in("src/a")
        .with("project.yml", project_file(""))
        .with("src/b/adc.h", "int adc_read(void);\n")
        .with("src/b/adc.c", "int adc_read(void) { return 2; }\n")
        .with("test/test_a.c", &shows);
    test(&project, "").says("Was 2");
    project.write("project.yml", project_file(":project: {:ceedling_version: 1.1.5}"));
    test(&project, "").says("Was 1");
    project.write("test/test_a.c", shows + "TEST_SOURCE_FILE(\"b/adc.c\")\n");
    test(&project, "").says("Was 2");
}
