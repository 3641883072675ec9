//! What a plugin may state and return, and the messages for what it may not.

use super::{fails_harmlessly, host, lua, mock, pump, pump_with};
use crate::support::Project;

#[track_caller]
fn is_refused(source: &str, message: &str) {
    mock(&pump().with("mine.lua", source), "mine.lua")
        .fails()
        .says("cannot load the plugin mine.lua")
        .says(message);
}

#[test]
fn a_version_mismatch_says_which_side_to_upgrade() {
    is_refused("return { name = 'mine', api_version = 2, new_field = 1 }", "upgrade cmock-host");
    is_refused("return { name = 'mine', api_version = 0 }", "upgrade the plugin");
    is_refused("return { name = 'mine' }", "add `api_version = 1`");
}

#[test]
fn a_bad_manifest_is_explained() {
    is_refused("local plugin = {}", "return plugin");
    is_refused("return { api_version = 1 }", "states no `name`");
    is_refused(&lua("my plugin", "", ""), "cannot be the name of a plugin");
    is_refused(&lua("mine", "", "function plugin.generate_modul() end"), "did you mean `generate_module`?");
    for (fields, message) in [
        ("generate = 'x'", "should be a function"),
        ("sumary = 'x'", "unknown field `sumary`"),
        ("needs = 'fluent'", "in `needs`"),
        ("needs = { '../x' }", "cannot be the name"),
        ("excludes = { 'mine' }", "cannot do without"),
        ("options = { depth = { summary = 'x' } }", "missing field `default`"),
        ("clauses = { name = 'MOCK_X' }", "expected a list"),
        ("clauses = { { name = 'A' }, { name = 'A' } }", "stated twice"),
    ] {
        is_refused(&lua("mine", fields, ""), message);
    }
}

#[test]
fn a_bad_clause_is_explained() {
    let taking =
        |parameters: &str| format!("name = 'A', phase = 'act', code = ';', parameters = {{ {parameters} }}");
    for (clause, message) in [
        ("name = 'MOCK X'".into(), "C identifier"),
        ("name = 'A', code = ';'".into(), "no `phase`"),
        ("name = 'A', phase = 'act'".into(), "no `code`"),
        ("name = 'A', phase = 'action', code = ';'".into(), "in `clauses[1].phase`"),
        ("name = 'A', phase = 'act', code = ';', expansion = '0'".into(), "has both"),
        (taking("{ name = 'x' }"), "gives no `type`"),
        (taking("{ name = '*x', type = 'int' }"), "no C identifier"),
        (taking("{ name = 'cmock_call', type = 'int' }"), "is taken"),
        (taking("{ name = 'x', type = 'int' }, { name = 'x', type = 'int' }"), "is taken"),
        ("name = 'A', accepts = { 'text' }".into(), "names no parameter"),
        ("name = 'A', groups = { 'a \"b' }".into(), "no C identifier"),
        (taking("{ name = 'x', type = 'cmock_argument_t' }"), "on_parameter = true"),
        (
            taking("{ name = 'x', type = 'cmock_results_t' }, { name = 'y', type = 'int' }"),
            "make it the last",
        ),
        (taking("{ name = 'x', type = 'int[4]' }"), "typedef"),
        (taking("{ name = 'x', type = 'void (*)(int)' }"), "typedef"),
    ] {
        is_refused(&lua("mine", &format!("clauses = {{ {{ {clause} }} }}"), ""), message);
    }
}

#[test]
fn a_list_of_fragments_goes_on_after_a_gap_and_keeps_its_braces() {
    let project =
        pump_with("return { definitions = { 'int a[1][1] = {{0}};', nil, false, 'int b;' }, act = false }");
    mock(&project, "mine.lua").succeeds();
    assert!(project.read("mocks/Mockpump.c").contains("int a[1][1] = {{0}};\nint b;\n"));
}

#[test]
fn a_file_saved_on_windows_gives_the_same_mock() {
    let source = lua(
        "mine",
        "options = {}",
        "function plugin.generate() return { declarations = [[\n/* a\nb */]] } end",
    );
    let [clean, saved] =
        [source.clone(), format!("\u{FEFF}{}", source.replace('\n', "\r\n"))].map(|source| {
            let project = pump().with("mine.lua", source);
            mock(&project, "mine.lua").succeeds();
            project.read("mocks/Mockpump.h")
        });
    assert_eq!(clean, saved);
}

#[test]
fn a_slot_of_a_call_is_not_for_the_module() {
    let project = pump()
        .with("mine.lua", lua("mine", "", "function plugin.generate_module() return { act = ';' } end"));
    mock(&project, "mine.lua").fails().says("failed on `pump.h`: the slot `act` is for one function");
}

#[test]
fn fragments_follow_the_condition_of_their_function() {
    let generate = "function plugin.generate(f) return { state = 'int ' .. f.name .. ';', verify = '(void)' .. f.name .. ';' } end";
    let project = pump()
        .with("pump.h", "void a(void);\n#ifdef B\nvoid b(void);\n#endif\n")
        .with("mine.lua", lua("mine", "", generate));
    mock(&project, "mine.lua").succeeds();
    project.compile(["mocks/Mockpump.c"]).succeeds();
    project.compile(["-DB", "mocks/Mockpump.c"]).succeeds();
}

#[test]
fn a_plugin_can_rename_the_mock_and_add_link_flags_and_files() {
    let project = pump_with(
        "return { symbol = 'fake_stop', link_flags = { '-lm', '-lm' }, files = { { path = 'a/b.txt', content = 'c' } } }",
    );
    mock(&project, "mine.lua").succeeds();
    assert_eq!(
        (project.read("mocks/Mockpump.ldflags"), project.read("mocks/a/b.txt")),
        ("-lm\n".into(), "c".into())
    );
    let calling = |name: &str| {
        format!(
            "void setUp(void) {{}} void tearDown(void) {{}} void {name}(int); int main(void) {{ {name}(0); return 0; }}"
        )
    };
    project.write("main.c", calling("fake_stop"));
    project.build(["main.c", "mocks/Mockpump.c"]).succeeds();
    project.write("main.c", calling("pump_stop"));
    project.build(["main.c", "mocks/Mockpump.c"]).fails().says("pump_stop");
}

#[test]
fn a_notice_is_shown_at_its_place_and_an_error_writes_nothing() {
    let project = Project::copy_of("plugins-examples/const_lint")
        .with("pump.h", "\nvoid pump_name(int id, char *name);");
    mock(&project, "const_lint.lua")
        .succeeds()
        .says("WARNING: `pump_name` may write through")
        .says("pump.h:2:")
        .says("`const`");
    project.write("strict.yml", ":cmock:\n  :plugin_options:\n    :const_lint:\n      :strict: true\n");
    fails_harmlessly(&project, &["-o", "strict.yml", "--plugins", "const_lint.lua", "pump.h"])
        .says("error: `pump_name`");
}

#[test]
fn options_have_defaults_and_kinds() {
    let fields = "options = { depth = { default = 1 }, names = { default = {} } }";
    let show =
        "function plugin.generate_module(_, options) print(options.depth, table.concat(options.names)) end";
    let project = pump().with("mine.lua", lua("mine", fields, show));
    let with = |options: &str| {
        project
            .write("cmock.yml", format!(":cmock:\n  :plugins: [mine.lua]\n  :plugin_options: {options}\n"));
        host(&project, &["-o", "cmock.yml", "pump.h"])
    };
    with("{}").succeeds().says("[mine] 1 \n");
    with("{ mine: { depth: 3, names: [a, b] } }").succeeds().says("[mine] 3 ab\n");
    with("{ mine: { depth: deep } }").fails().says("option `depth` of plugin `mine` cannot be");
    with("{ mine: { dept: 3 } }").succeeds().says("did you mean `depth`?");
    with("{ mien: { depth: 3 } }").succeeds().says("did you mean `mine`?");
}
