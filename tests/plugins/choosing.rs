//! How names and paths become plugins.

use super::{host, lua, mock, mocks_of, pump};

/// A plugin that leaves a comment in the mock's header.
fn marking(name: &str, fields: &str, mark: &str) -> String {
    lua(
        name,
        fields,
        &format!("function plugin.generate_module() return {{ declarations = '/* {mark} */' }} end"),
    )
}

#[test]
fn a_name_is_found_as_a_file_or_a_folder_in_the_first_path_that_has_it() {
    let project = pump()
        .with("first/a.lua", marking("a", "", "first a"))
        .with("second/a.lua", marking("a", "", "second a"))
        .with("second/b/b.lua", marking("b", "", "b"))
        .with("renamed/c.lua", marking("c", "", "c"));
    host(
        &project,
        &["--plugin-path", "first", "--plugin-path", "second", "--plugins", ":a;b,./renamed", "pump.h"],
    )
    .succeeds();
    assert!(project.read("mocks/Mockpump.h").contains("/* first a */\n/* b */\n/* c */\n"));
}

#[test]
fn a_path_starts_from_the_file_that_names_it() {
    let project = pump()
        .with("tools/cmock.yml", ":cmock:\n  :plugin_paths: [more]\n  :plugins: [a.lua, :b]\n")
        .with("tools/a.lua", marking("a", "", "a"))
        .with("tools/more/b.lua", marking("b", "", "b"));
    host(&project, &["-o", "tools/cmock.yml", "pump.h"]).succeeds();
    assert!(project.read("mocks/Mockpump.h").contains("/* a */\n/* b */\n"));
}

#[test]
fn a_users_plugin_takes_the_place_of_the_builtin_of_its_name() {
    for arguments in [
        &["--plugin-path", "own", "--plugins", "ignore"][..],
        &["--plugins", "ignore,own/ignore.lua"],
        &["--plugins", "own/ignore.lua,./own/ignore.lua,ignore"],
        &["--plugins", "needy.lua,own/ignore.lua"],
    ] {
        let project = pump()
            .with("own/ignore.lua", marking("ignore", "", "own"))
            .with("needy.lua", lua("needy", "needs = { 'ignore' }", ""));
        host(&project, &[arguments, &["pump.h"]].concat()).succeeds();
        let header = project.read("mocks/Mockpump.h");
        assert!(header.contains("/* own */") && !header.contains("_Ignore"), "{arguments:?}");
    }
}

#[test]
fn fragments_go_by_needs_and_names_and_not_by_the_list() {
    let [one, other] = ["a.lua,b.lua,c.lua,ignore", "ignore,c.lua,b.lua,a.lua"].map(|plugins| {
        let project = pump()
            .with("a.lua", marking("a", "needs = { 'c' }", "a"))
            .with("b.lua", marking("b", "", "b"))
            .with("c.lua", marking("c", "", "c"));
        mock(&project, plugins).succeeds();
        assert!(project.read("mocks/Mockpump.h").contains("/* c */\n/* a */\n/* b */\n"));
        mocks_of(&project)
    });
    assert_eq!(one, other);
}

#[test]
fn an_unknown_name_lists_the_nearest() {
    let project = pump().with("own/errno.lua", lua("errno", "", "")).with("here.lua", lua("here", "", ""));
    mock(&project, "ignore_args")
        .fails()
        .says("did you mean `ignore_arg` or `ignore_stateless` or `ignore`?");
    mock(&project, "zzz").fails().says("the plugins are array, callback");
    mock(&project, "here").fails().says("--plugin-path .");
    host(&project, &["--plugin-path", "own", "--plugins", "erno", "pump.h"])
        .fails()
        .says("did you mean `errno`?");
    host(&project, &["--plugin-path", "onw", "--plugins", "errno", "pump.h"])
        .fails()
        .says("onw is no folder");
}

#[test]
fn what_is_ambiguous_or_clashes_is_refused() {
    let clause = "clauses = { { name = 'MOCK_RETURNS' } }";
    let project = pump()
        .with("a.lua", lua("a", "", ""))
        .with("copy.lua", lua("a", "", ""))
        .with("both/both.lua", lua("both", "", ""))
        .with("both/both.wasm", "")
        .with("shy.lua", lua("shy", "excludes = { 'ignore' }", ""))
        .with("needy.lua", lua("needy", "needs = { 'absent' }", ""))
        .with("thief.lua", lua("thief", clause, ""))
        .with("old.rb", "");
    for (plugins, message) in [
        ("a.lua,copy.lua", "a.lua and copy.lua are both the plugin `a`"),
        ("copy", "calls itself `a`"),
        ("both", "could be the plugin"),
        ("shy,ignore", "cannot be used together"),
        ("needy", "plugin `needy` needs `absent`"),
        ("thief,fluent", "both define `MOCK_RETURNS`"),
        ("old.rb", "no .lua file"),
        ("absent.lua", "absent.lua"),
    ] {
        host(&project, &["--plugin-path", ".", "--plugins", plugins, "pump.h"]).fails().says(message);
    }
}
