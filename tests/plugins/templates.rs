//! An organisation's own templates.

use super::{VARIED, fails_harmlessly, host, mocks_of, pump};
use crate::support::{Outcome, Project, run};

const WITH_OWN: [&str; 3] = ["--templates", "own", "pump.h"];

fn with_templates(templates: &[(&str, &str)]) -> Project {
    templates.iter().fold(pump(), |project, (name, text)| project.with(format!("own/{name}.hbs"), text))
}

#[track_caller]
fn refused(templates: &[(&str, &str)]) -> Outcome {
    fails_harmlessly(&with_templates(templates), &WITH_OWN)
}

#[test]
fn the_exported_templates_change_nothing() {
    let project = pump().with("pump.h", VARIED);
    let plugins = ["--plugins", "fluent,callback,cexception"];
    host(&project, &[&plugins[..], &["pump.h"]].concat()).succeeds();
    let default = mocks_of(&project);
    host(&project, &["templates", "export", "own"]).succeeds();
    host(&project, &[&plugins[..], &WITH_OWN].concat()).succeeds().does_not_say("template");
    assert_eq!(mocks_of(&project), default);
}

#[test]
fn a_part_that_is_saved_without_a_last_newline_still_ends_its_line() {
    let project =
        pump().with("own/prologue.hbs", "#define FIRST 1").with("own/epilogue.hbs", "#define LAST 2");
    host(&project, &WITH_OWN).succeeds();
    for file in ["mocks/Mockpump.h", "mocks/Mockpump.c"] {
        let text = project.read(file);
        assert!(text.contains("\n#define FIRST 1\n") && text.contains("\n#define LAST 2\n"), "{text}");
    }
}

#[test]
fn the_example_gives_both_files_its_banner_and_suppressions() {
    let project = Project::copy_of("plugins-examples/organisation");
    project.write("cmock.yml", project.read("cmock.yml").replace("Ltd", "*/ Ltd"));
    host(&project, &["-o", "cmock.yml", "test/valve.h"]).succeeds().does_not_say("WARNING");
    for file in ["Mockvalve.h", "Mockvalve.c"] {
        let text = project.read(format!("mocks/{file}"));
        assert!(text.starts_with(&format!("/*\n * {file}: ")), "{text}");
        for line in [
            "Copyright (c) 2026 Example Devices * / Ltd",
            "NOLINTBEGIN(readability-*)",
            "NOLINTEND(readability-*)",
        ] {
            assert!(text.contains(line), "{text}");
        }
    }
    project.compile(["-Itest", "mocks/Mockvalve.c"]).succeeds();
}

#[test]
fn any_template_has_the_variables_and_may_include_others() {
    let project = with_templates(&[
        ("function_header", "{{> note}}\nextern const cmock_function_t {{descriptor}};\n"),
        ("note", "{{#*inline \"word\"}}{{c_string vars.team}}{{/inline}}/* {{name}} {{> word}} */\n"),
    ]);
    project.write("cmock.yml", ":cmock:\n  :template_vars:\n    :team: A&B\n");
    host(&project, &[&["-o", "cmock.yml"][..], &WITH_OWN].concat()).succeeds().does_not_say("WARNING");
    assert!(project.read("mocks/Mockpump.h").contains("/* pump_stop \"A&B\" */\n"));
}

#[test]
fn how_a_template_was_saved_does_not_matter() {
    let [clean, others @ ..] = ["// a\n// b\n", "\u{FEFF}// a\r\n// b\r\n", "// a\n// b"].map(|banner| {
        let project = with_templates(&[("banner", banner), (".#banner", "{{")]);
        host(&project, &WITH_OWN).succeeds();
        mocks_of(&project)
    });
    assert_eq!(others, [clean.clone(), clean]);
    host(&pump().with("own/banner.hbs", b"/*\n \xA9 */"), &WITH_OWN)
        .fails()
        .says("banner.hbs:2:")
        .says("UTF-8");
}

#[test]
fn a_mistake_is_reported_with_its_file_and_line() {
    for (second_line, message) in [
        ("{{vars.owner}}", "set `owner` under `:template_vars:`"),
        ("{{comment vars.owner}}", "there is no value `vars.owner`"),
        ("{{#if name}}{{nam}}{{/if}}", "there is no value `nam`"),
        ("{{shout name}}", "there is no helper `shout`"),
        ("{{comment name name}}", "takes one value"),
        ("{{> prolog}}", "did you mean `prologue`?"),
        ("{{> (lookup this 'name')}}", "cannot be computed"),
        ("{{#if name}}{{/each}}", "each"),
        ("{{#if name}}", "not closed"),
        ("{{name", "not closed"),
        (&("{{#if name}}".repeat(100) + &"{{/if}}".repeat(100)), "nested more than"),
    ] {
        refused(&[("banner", &format!("/* */\n{second_line}\n"))]).says("banner.hbs:2:").says(message);
    }
    refused(&[("banner", "{{> mine}}\n"), ("mine", "{{#if name}}\n\n{{nothing}}\n{{/if}}\n")])
        .says("mine.hbs:3:");
}

#[test]
fn endless_inclusion_is_refused() {
    refused(&[("banner", "\n{{#if name}}{{> banner}}{{/if}}")]).says("banner.hbs:2:").says("without end");
    refused(&[("banner", "{{> a}}"), ("a", "{{> b}}"), ("b", "\n{{> a}}")])
        .says("b.hbs:2:")
        .says("banner > a > b > a");
    refused(&[("banner", "\n{{> header}}")]).says("banner.hbs:2:").says("without end");
    refused(&[("banner", "{{#*inline \"x\"}}{{#if name}}{{> x}}{{/if}}{{/inline}}{{> x}}")])
        .says("without end");
}

#[test]
fn a_file_that_has_no_effect_gets_a_warning() {
    host(&with_templates(&[("baner", "")]), &WITH_OWN)
        .succeeds()
        .says("overrides nothing")
        .says("did you mean `banner`?");
    host(&pump().with("own/banner.txt", ""), &WITH_OWN)
        .succeeds()
        .says("banner.txt is not used")
        .says("holds no .hbs file");
    host(&with_templates(&[("banner", ""), ("runners/banner", "")]), &WITH_OWN)
        .succeeds()
        .says("runners are not used")
        .says("link, partials, runner");
    host(&pump(), &WITH_OWN).fails().says("cannot read the templates in own");
}

#[test]
fn each_function_has_its_banner_whatever_plugins_are_on() {
    let banner = "/* {{name}} of {{module.header}}:{{#each function.parameters}} {{#with (type_of type)}}{{spelling}}{{/with}};{{/each}} */";
    let project = with_templates(&[("function_banner", banner)]);
    for plugins in ["ignore", "capture", "fff"] {
        host(&project, &[&["--plugins", plugins][..], &WITH_OWN].concat()).succeeds().does_not_say("WARNING");
        let source = project.read("mocks/Mockpump.c");
        assert!(
            source.contains("\n/* pump_start of pump.h: int; int *; */\nconst cmock_function_t pump_start"),
            "{source}"
        );
        assert!(source.contains("\n/* pump_stop of pump.h: int; */\n"), "{source}");
    }
}

#[test]
fn a_function_banner_that_the_user_includes_stands_only_there() {
    let project = with_templates(&[
        ("function_header", "{{> function_banner}}\nextern const cmock_function_t {{descriptor}};\n"),
        ("function_banner", "/* own {{descriptor}} */"),
    ]);
    host(&project, &WITH_OWN).succeeds();
    assert!(project.read("mocks/Mockpump.h").contains("/* own pump_stop_CMock */"));
    assert!(!project.read("mocks/Mockpump.c").contains("/* own"));
}

#[test]
fn a_partial_and_a_skeleton_have_the_model() {
    let project = with_templates(&[
        ("banner", "// {{#each module.functions}}{{name}} {{/each}}"),
        ("skeleton_function", "// {{module.header}}:{{function.line}}"),
    ]);
    host(&project, &WITH_OWN).succeeds();
    assert!(project.read("mocks/Mockpump.h").starts_with("// pump_start pump_stop \n"));
    host(&project, &[&["--skeleton"][..], &WITH_OWN].concat()).succeeds();
    assert!(project.read("mocks/pump.c").ends_with("// pump.h:2\n"));
    refused(&[("banner", "\n{{type_of 99}}")]).says("banner.hbs:2:").says("takes the id");
}

#[test]
fn a_name_with_an_extension_makes_a_file_unless_it_is_included() {
    let project = with_templates(&[
        ("list.txt", "{{file}}: {{> count.inc}}"),
        ("count.inc", "{{len module.functions}}"),
    ]);
    host(&project, &WITH_OWN).succeeds().does_not_say("WARNING");
    assert_eq!(project.read("mocks/Mockpump_list.txt").trim_end(), "Mockpump_list.txt: 2");
    assert_eq!(mocks_of(&project).len(), 3);
    refused(&[("list.txt", "\n{{nothing}}")]).says("list.txt.hbs:2:");
    refused(&[("list.txt", "\n{{> list.txt}}")]).says("without end");
}

#[test]
fn runners_and_partials_take_the_users_templates() {
    let test = "#include \"unity.h\"\n#include \"ceedling.h\"\n#include TEST_PARTIAL_PRIVATE_MODULE(gear)\n\
        void test_teeth(void) { TEST_ASSERT_EQUAL(9, teeth()); }\n";
    let project = with_templates(&[
        ("runner/banner", "/* {{vars.team}}: {{len tests}} */"),
        ("partials/banner", "/* {{vars.team}} */"),
    ])
    .with("cmock.yml", ":cmock:\n  :templates: own\n  :template_vars: {:team: Blue}\n")
    .with("gear.c", "static int teeth(void) { return 9; }\n")
    .with("test_gear.c", test);
    let count = |text: &str| {
        let is_c = |name: &&String| name.ends_with(".c") || name.ends_with(".h");
        project.files().iter().filter(is_c).filter(|name| project.read(name).contains(text)).count()
    };
    host(&project, &["test"]).succeeds().says("PASSED: 1").does_not_say("WARNING");
    assert_eq!((count("/* Blue: 1 */"), count("/* Blue */")), (1, 3));

    project.write("own/runner/banner.hbs", "#error changed");
    host(&project, &["test"]).fails().says("changed");
    project.write("test_plain.c", "void test_nothing(void) {}\n");
    host(&project, &["runner", "cmock.yml", "test_plain.c", "--depfile=runner.d"]).succeeds();
    assert!(project.read("test_plain_Runner.c").contains("#error changed"));
    assert!(project.read("runner.d").contains("banner.hbs"));

    project.write("own/runner/runner.c.hbs", "int main(void) { return 0; }");
    host(&project, &["runner", "cmock.yml", "test_plain.c"]).fails().says("has to keep the first line");
}

#[test]
fn the_exported_templates_give_the_same_runner() {
    let project = pump().with("test_pump.c", "#include \"Mockpump.h\"\nvoid test_nothing(void) {}\n");
    host(&project, &["templates", "export", "own"]).succeeds();
    assert!(project.has("own/runner/runner.c.hbs") && project.has("own/partials/impl.h.hbs"));
    host(&project, &["runner", "test_pump.c", "default.c"]).succeeds();
    host(&project, &["runner", "--templates=own", "test_pump.c", "own.c"]).succeeds().does_not_say("WARNING");
    assert_eq!(project.read("own.c"), project.read("default.c"));
}

#[test]
fn the_api_page_example_has_types_and_doc_comments() {
    let project = Project::copy_of("plugins-examples/api_page");
    host(&project, &["--templates", "templates", "valve.h"]).succeeds().does_not_say("WARNING");
    let page = project.read("mocks/Mockvalve_api.md");
    for part in [
        "# valve.h\n\n## `valve_open`\n\nOpens the valve.\n",
        "| `percent` | `int` | How far, from 0 to 100. |\n",
        "Returns `int`.\n\n## `valve_close`\n\nCloses it at once.\n",
    ] {
        assert!(page.contains(part), "{page}");
    }
}

#[test]
#[ignore = "needs a C++ compiler and gMock"]
fn the_gmock_example_passes_and_can_fail() {
    let project = Project::copy_of("plugins-examples/gmock");
    let test = project.read("test/test_valve.cpp");
    let wrong = "TEST(Valve, Wrong) { Mockvalve valve; EXPECT_CALL(valve, valve_open(80, _)); valve_open(81, nullptr); }";
    project.write("test/test_valve.cpp", test + wrong);
    host(&project, &["--templates", "templates", "test/valve.h"]).succeeds().does_not_say("WARNING");
    let arguments = "-Itest -Imocks -DWITH_HEATER test/test_valve.cpp mocks/Mockvalve_gmock.cpp \
        -lgmock_main -lgmock -lgtest -pthread -o tests";
    run(project.command("c++").args(arguments.split_whitespace())).succeeds();
    let outcome = run(&mut project.command(project.path("tests"))).fails();
    outcome.says("OK ] Valve.CallsReachTheClass").says("FAILED  ] Valve.Wrong");
}
