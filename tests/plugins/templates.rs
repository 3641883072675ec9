//! An organisation's own templates.

use super::{VARIED, fails_harmlessly, host, mocks_of, pump};
use crate::support::{Outcome, Project};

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
    host(&pump(), &WITH_OWN).fails().says("cannot read the templates in own");
}
