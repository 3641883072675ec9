//! The `plugin` commands, and the examples that need no WebAssembly.

use cmock_host::mock::plugin::catalogue::builtins;

use super::{VARIED, host, lua, mocks_of, repository};
use crate::support::Project;

#[test]
fn a_new_lua_plugin_passes_its_tests_and_a_broken_one_does_not() {
    let project = Project::new();
    host(&project, &["plugin", "new", "aligned", "--lua"]).succeeds();
    host(&project, &["plugin", "test", "aligned"]).succeeds().says("TESTED: 2  PASSED: 2");
    assert!(project.files().iter().all(|name| name.starts_with("aligned/")));

    let source = project.read("aligned/aligned.lua");
    project.write("aligned/aligned.lua", source.replace("actual % factor != 0", "actual < 0"));
    host(&project, &["plugin", "test", "aligned"]).fails().says("It should fail, but passed.");
    project.write("aligned/aligned.lua", source.replace("a multiple of", "some times"));
    host(&project, &["plugin", "test", "aligned"])
        .fails()
        .says("It should fail with `Expected a multiple of 4096`");

    project.write("aligned/aligned.lua", source);
    super::run(project.command(super::HOST).current_dir(project.path("aligned")).args(["plugin", "test"]))
        .succeeds();
    let test = "aligned/test/test_aligned.c";
    project.write(test, project.read(test) + "// fails: nothing\n");
    host(&project, &["plugin", "test", "aligned"]).fails().says("does not stand above a test");
}

#[test]
fn a_new_rust_plugin_has_its_own_copy_of_the_sdk() {
    let project = Project::new();
    host(&project, &["plugin", "new", "tools/aligned", "--rust"]).succeeds();
    for file in ["sdk/rust/Cargo.toml", "sdk/rust-src/lib.rs", "sdk/wit/plugin.wit"] {
        assert_eq!(
            project.read(format!("tools/aligned/{file}")),
            std::fs::read_to_string(repository().join(file)).unwrap()
        );
    }
    let mut without_rust = project.command(super::HOST);
    super::run(without_rust.env("PATH", project.root()).args(["plugin", "test", "tools/aligned"]))
        .fails()
        .says("rustup target add");
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let project = Project::new()
        .with("mine/notes.txt", "kept")
        .with("own/ignore.lua", "kept")
        .with("own/source.hbs", "kept");
    let before = project.files();
    host(&project, &["plugin", "new", "mine", "--lua"]).fails().says("already exists");
    host(&project, &["plugin", "new", "my plugin", "--lua"]).fails().says("cannot be the name");
    host(&project, &["plugin", "new", "fluent", "--lua"]).fails().says("plugin export fluent");
    host(&project, &["plugin", "new", "other"]).exits_with(2).says("--lua");
    host(&project, &["plugin", "export", "ignore", "own"]).fails().says("already exists");
    host(&project, &["plugin", "export", "ignor", "own"]).fails().says("did you mean `ignore`");
    host(&project, &["templates", "export", "own"]).fails().says("already exists");
    host(&project, &["plugin", "test", "mine"]).fails().says("holds no .lua or .wasm file");
    assert!(before.iter().all(|name| project.read(name) == "kept"));
    assert_eq!(
        project.files().into_iter().filter(|name| !name.contains("/build/")).collect::<Vec<_>>(),
        before
    );
}

#[test]
fn every_builtin_does_the_same_as_a_users_plugin() {
    let project = Project::new().with("varied.h", VARIED);
    for (name, _) in builtins() {
        host(&project, &["plugin", "export", name, name]).succeeds();
        let arguments = ["--syntax=both", "--plugins", name, "varied.h"];
        host(&project, &arguments).succeeds();
        let builtin = mocks_of(&project);
        host(&project, &[&arguments[..], &["--plugin-path", name, "--depfile", "read.d"]].concat())
            .succeeds();
        let mut own = mocks_of(&project);
        // Only a user's plugin has a file that errors can point to.
        for (_, text) in &mut own {
            *text = text.split_inclusive('\n').filter(|line| !line.starts_with("#line ")).collect();
        }
        assert_eq!(own, builtin, "{name}");
        assert!(project.read("read.d").contains(&format!("{name}.lua")));
    }
}

#[test]
fn the_list_has_summaries_origins_and_options() {
    let project = Project::new().with(
        "own/ignore.lua",
        lua("ignore", "summary = 'my own', options = { depth = { default = 3 } }", ""),
    );
    let line_of = |text: String, name: &str| {
        let line = text.lines().find(|line| line.starts_with(&format!("{name} "))).unwrap();
        line.split_whitespace().collect::<Vec<_>>().join(" ").replace('\\', "/")
    };
    assert!(
        line_of(host(&project, &["plugin", "list"]).succeeds().stdout, "ignore")
            .starts_with("ignore builtin f_Ignore")
    );
    let list = || host(&project, &["plugin", "list", "--plugin-path", "own"]);
    assert_eq!(line_of(list().succeeds().says(":depth: 3").stdout, "ignore"), "ignore own/ignore.lua my own");
    project.write("own/broken.lua", "return return");
    list().fails().says("broken.lua:1:").says("my own");
}

fn example_passes(name: &str, tests: usize) {
    let project = Project::copy_of(format!("plugins-examples/{name}"));
    host(&project, &["plugin", "test", "."]).succeeds().says(&format!("TESTED: {tests}  PASSED: {tests}"));
}

#[test]
fn the_errno_example_passes() {
    example_passes("errno", 4);
}

#[test]
fn the_inventory_example_passes() {
    example_passes("inventory", 2);
}

#[test]
fn the_doc_outputs_example_passes() {
    example_passes("doc_outputs", 3);
}

#[test]
fn the_const_lint_example_passes() {
    example_passes("const_lint", 2);
}

#[test]
fn the_organisation_example_passes() {
    example_passes("organisation", 3);
}
