//! Translates a project for Ceedling 0.31 into the style of 1.x. Nothing else knows the old style.

use std::path::{Path, PathBuf};

use super::hooks::is_hook;
use super::ruby::substitute;
use super::settings::{DERIVED, literal};
use crate::base::diagnostic::Result;
use crate::base::paths::identity;
use crate::base::source::Source;
use crate::config::{ListMerge, Node, read_yaml, split_words};

/// Where 0.31 looks for things, by the keys under `:paths`, and how it names a test's macro.
const CONVENTIONS: &str = "
headers_from: [test, support, source, include]
framework_headers_from: [test, support, source, include]
sources_from: [test, support, source, include]
always_linked_from: []
test_definition_edge: ''
implicit_defines: []
";

/// The old plugins that write a report, each with its format and its file.
const REPORTS: [(&str, &str, &str); 3] = [
    ("junit_tests_report", "junit", "report.xml"),
    ("xml_tests_report", "cppunit", "report.xml"),
    ("json_tests_report", "json", "report.json"),
];

/// The project with the user's own file, if there is one, and then all that `:import` names merged in.
pub fn with_imports(mut project: Node, root: &Path, files_read: &mut Vec<PathBuf>) -> Result<Node> {
    let append = |_: &[&str]| ListMerge::Append;
    let users =
        root.join(std::env::var_os("CEEDLING_USER_PROJECT_FILE").unwrap_or_else(|| "user.yml".into()));
    if users.is_file() {
        project.merge(read_yaml(&Source::read(&users)?)?, append);
        files_read.push(users);
    }
    let mut seen: Vec<PathBuf> = Vec::new();
    while let Some(imports) = project.take(&["import"]) {
        let values = || {
            imports.entries().map(|entries| entries.iter().flat_map(|entry| entry.value.items()).collect())
        };
        for mut name in values().unwrap_or_else(|_| imports.items()) {
            name.rewrite(&|text| substitute(text, &[], root));
            let path = root.join(literal(&name)?);
            if !seen.contains(&identity(&path)) {
                seen.push(identity(&path));
                project.merge(read_yaml(&Source::read(&path).map_err(|error| name.blame(error))?)?, append);
            }
        }
    }
    files_read.append(&mut seen);
    Ok(project)
}

pub fn translate(project: &mut Node, root: &Path) -> Result<()> {
    project.put(&[DERIVED], read_yaml(&Source::new("", CONVENTIONS))?);
    switches(project)?;
    files_among_paths(project, root);
    defines(project)?;
    flags(project)?;
    plugins(project)?;
    tools(project)
}

fn switches(project: &mut Node) -> Result<()> {
    let is_on =
        |project: &Node, key| project.at(&["project", key]).filter(|node| node.flag() == Ok(true)).cloned();
    if let Some(key) = is_on(project, "auto_link_deep_dependencies")
        .filter(|_| is_on(project, "use_deep_dependencies").is_some())
    {
        project.put(&[DERIVED, "links_deeply"], key);
    }
    if let Some(key) = project.at(&["project", "use_test_preprocessor"]).filter(|key| key.flag().is_ok()) {
        let choice = key.with_text(if key.flag()? { "all" } else { "none" });
        project.put(&["project", "use_test_preprocessor"], choice);
    }
    if let Some(key) = is_on(project, "use_exceptions") {
        let plugins = project.at(&["cmock", "plugins"]).map_or(Ok(Vec::new()), Node::texts)?;
        if !plugins.iter().any(|name| name == "cexception") {
            project.append(&["cmock", "plugins"], vec![key.with_text("cexception")]);
        }
        project.put(&["test_runner", "cexception"], key);
    }
    project.put(&[DERIVED, "source_mark"], project.with_text("TEST_FILE"));
    Ok(())
}

/// `src/*.c` under `:paths` moves to `:files`. A removal there undoes only such an entry.
fn files_among_paths(project: &mut Node, root: &Path) {
    for key in ["test", "source", "support", "include"] {
        let Some(list) = project.take(&["paths", key]) else { continue };
        let names_files = |item: &Node| {
            let path = Path::new(item.text().unwrap_or_default().trim_start_matches(['+', '-', ':']).trim());
            path.extension().is_some_and(|end| end.len() <= 3 && !end.to_string_lossy().contains('*'))
                && (root.join(path).is_file()
                    || path.file_stem().is_some_and(|stem| stem.to_string_lossy().contains('*')))
        };
        let (mut files, folders): (Vec<_>, Vec<_>) = list.items().into_iter().partition(names_files);
        if files.iter().all(|file| file.text().is_ok_and(|text| text.starts_with("-:"))) {
            files.clear();
        }
        project.put(&["paths", key], list.with_items(folders));
        project.append(&["files", if key == "support" { "source" } else { key }], files);
    }
}

/// A list for one test file replaces `:test`, and `:test_preprocess` adds to either.
fn defines(project: &mut Node) -> Result<()> {
    let Some(old) = project.get("defines").filter(|defines| defines.is_map()).cloned() else { return Ok(()) };
    let list =
        |key: &str| old.with_items(old.get(key).map(Node::items).unwrap_or_default().iter().map(for_quotes));
    let prefix = project.at(&["project", "test_file_prefix"]).map_or(Ok("test_"), literal)?.to_lowercase();
    let is_test = |name: &&str| {
        name.to_lowercase().starts_with(&prefix) && !matches!(*name, "test" | "test_preprocess")
    };
    let tests: Vec<_> = old.entries()?.iter().map(|entry| entry.name.as_str()).filter(is_test).collect();
    let path_of = |name: &&str| format!(r"(?:.*/)?{}\.[^./]*$", fancy_regex::escape(name));

    let mut matchers = old.with_text("");
    let others: String = tests.iter().map(|name| format!("(?!{})", path_of(name))).collect();
    matchers.put(&[&if tests.is_empty() { String::new() } else { format!("/(?i)^{others}/") }], list("test"));
    for name in &tests {
        matchers.put(&[&format!("/(?i)^{}/", path_of(name))], list(name));
    }
    // A mixin may have brought matchers of its own.
    let mut matchers = old.get("test").filter(|test| test.is_map()).cloned().unwrap_or(matchers);
    project.put(&["defines", "test"], matchers.clone());
    matchers.append(&["*"], list("test_preprocess").items());
    project.put(&["defines", "preprocess"], matchers);
    Ok(())
}

/// 0.31 gives the shell `-DTEXT`, and 1.x `-D"TEXT"`.
fn for_quotes(define: &Node) -> Node {
    let text = define.text().ok().filter(|text| !text.contains(['$', '`']));
    match text.map(split_words) {
        Some(Ok(words)) if words.len() == 1 => {
            define.with_text(words[0].replace('\\', r"\\").replace('"', r#"\""#))
        }
        _ => define.clone(),
    }
}

/// The keys are the stems of files, or patterns for whole stems. `*` is for the files that no other key names.
fn flags(project: &mut Node) -> Result<()> {
    let pattern = |stem: &str| format!(r"(?:.*/)?(?:{stem})\.[^./]*$");
    if let Some(old) = project.at(&["flags", "test", "compile"]).filter(|flags| flags.is_map()).cloned() {
        project.take(&["flags", "test", "compile"]);
        // A file's own name goes before any pattern.
        let mut entries = Vec::from_iter(old.entries()?);
        entries.sort_by_key(|entry| entry.name.contains(|letter: char| r".*+?[(|\".contains(letter)));
        for entry in entries {
            match entry.name.as_str() {
                "*" => project.put(&["flags", "test", "compile"], entry.value.clone()),
                stem => project
                    .put(&[DERIVED, "flags_by_file", &format!("^{}", pattern(stem))], entry.value.clone()),
            }
        }
    }
    if let Some(old) = project.at(&["flags", "test", "link"]).filter(|flags| flags.is_map()).cloned() {
        project.take(&["flags", "test", "link"]);
        let mut earlier = String::new();
        for entry in old.entries()?.iter().filter(|entry| entry.name != "*") {
            let own = pattern(&entry.name);
            project.put(&["flags", "test", "link", &format!("/^{earlier}{own}/")], entry.value.clone());
            earlier += &format!("(?!{own})");
        }
        if let Some(rest) = old.get("*") {
            project.put(&["flags", "test", "link", &format!("/^{earlier}/")], rest.clone());
        }
    }
    Ok(())
}

fn plugins(project: &mut Node) -> Result<()> {
    let mut enabled = project.at(&["plugins", "enabled"]).map(Node::items).unwrap_or_default();
    for plugin in &mut enabled {
        let Some((name, format, file)) = REPORTS.into_iter().find(|(name, ..)| plugin.text() == Ok(name))
        else {
            continue;
        };
        let factory = "report_tests_log_factory";
        let file =
            project.at(&[name, "artifact_filename"]).cloned().unwrap_or_else(|| plugin.with_text(file));
        project.append(&[factory, "reports"], vec![plugin.with_text(format)]);
        project.put(&[factory, format, "filename"], file);
        if let Some(path) = project.take(&[name, "path"]) {
            project.put(&[DERIVED, "report_paths", format], path);
        }
        *plugin = plugin.with_text(factory);
    }
    project.put(&["plugins", "enabled"], project.with_items(enabled));

    let libraries = project.take(&["dependencies", "libraries"]).map(|list| list.items()).unwrap_or_default();
    for mut library in libraries {
        for key in ["source", "build", "artifact"] {
            if let Some(path) = library.take(&[&format!("{key}_path")]) {
                library.put(&["paths", key], path);
            }
        }
        project.append(&["dependencies", "deps"], vec![library]);
    }
    Ok(())
}

/// Hooks stood among the tools, and the preprocessors had other names.
fn tools(project: &mut Node) -> Result<()> {
    if project.get("command_hooks").is_none() {
        project.put(&["command_hooks"], project.with_items([]));
    }
    for entry in project.get("tools").map_or(Ok(&[][..]), Node::entries)?.to_vec() {
        if is_hook(&entry.name) {
            project.put(&["command_hooks", &entry.name], entry.value);
        }
    }
    for (old, new) in [
        ("test_file_preprocessor", "test_file_full_preprocessor"),
        ("test_includes_preprocessor", "test_bare_includes_preprocessor"),
        ("test_file_preprocessor_directives", "test_file_directives_only_preprocessor"),
    ] {
        if let Some(tool) = project.take(&["tools", old]) {
            project.put(&["tools", new], tool);
        }
        if let Some(tool) = project.take(&[&format!("tools_{old}")]) {
            project.put(&[&format!("tools_{new}")], tool);
        }
    }
    match project.at(&["test_fixture", "link_objects"]).filter(|objects| !objects.items().is_empty()) {
        Some(objects) => Err(objects
            .error("`:test_fixture: :link_objects:` is not supported")
            .with_help("name their sources under `:files: :support:`")),
        None => Ok(()),
    }
}
