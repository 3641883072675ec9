//! Tells which Ceedling a project was written for.

use std::path::Path;

use fancy_regex::Regex;

use super::hooks::is_hook;
use crate::config::Node;

/// Keys that only 0.31 reads, and those that only 1.x does.
const OLD_KEYS: [&[&str]; 8] = [
    &["import"],
    &["defines", "test_preprocess"],
    &["project", "use_auxiliary_dependencies"],
    &["project", "use_deep_dependencies"],
    &["project", "generate_deep_dependencies"],
    &["project", "auto_link_deep_dependencies"],
    &["project", "use_preprocessor_directives"],
    &["project", "options_paths"],
];
const NEW_KEYS: [&[&str]; 7] = [
    &["mixins"],
    &["command_hooks"],
    &["defines", "preprocess"],
    &["project", "use_test_preprocessor"],
    &["project", "use_partials"],
    &["project", "use_backtrace"],
    &["project", "use_decorators"],
];

pub struct Version {
    pub is_old_style: bool,
    /// Major and minor, if they are known.
    pub number: Option<(u32, u32)>,
}

impl Version {
    /// A project that has moved on to 1.x often keeps its old keys and `:ceedling_version`, so newer signs win.
    pub fn of(project: &Node, root: &Path) -> Self {
        let text = |key| project.at(&["project", key]).and_then(|node| node.text().ok());
        let vendored = root.join(text("which_ceedling").unwrap_or("vendor/ceedling"));
        let number = vendored_number(&vendored).or_else(|| number_in(text("ceedling_version")?, ""));
        let plugins =
            project.at(&["plugins", "enabled"]).and_then(|list| list.texts().ok()).unwrap_or_default();
        let has_any = |keys: &[&[&str]]| keys.iter().any(|keys| project.at(keys).is_some());
        let is_test_name = |name: &str| name.starts_with(text("test_file_prefix").unwrap_or("test_"));
        let names_in = |section| {
            let entries = project.get(section).and_then(|map| map.entries().ok()).unwrap_or_default();
            entries.iter().map(|entry| entry.name.as_str())
        };

        let is_switch =
            project.at(&["project", "use_test_preprocessor"]).is_some_and(|node| node.flag().is_ok());
        let has_new_sign = has_any(&NEW_KEYS)
            || number >= Some((1, 0))
            || plugins.iter().any(|name| name.starts_with("report_"));
        let has_old_sign = has_any(&OLD_KEYS)
            || number.is_some()
            || names_in("tools").any(is_hook)
            || names_in("defines").any(is_test_name)
            || plugins.iter().any(|name| name.ends_with("_report") || name == "fake_function_framework");
        let is_old_style = is_switch || (has_old_sign && !has_new_sign);
        Self { is_old_style, number: if is_old_style { Some((0, 31)) } else { number } }
    }

    pub fn is_before(&self, other: (u32, u32)) -> bool {
        self.number.is_some_and(|number| number < other)
    }
}

fn vendored_number(copy: &Path) -> Option<(u32, u32)> {
    ["lib/version.rb", "lib/ceedling/version.rb"].iter().find_map(|file| {
        number_in(&std::fs::read_to_string(copy.join(file)).ok()?, r#"\b(?:GEM|CEEDLING)\s*=\s*['"]"#)
    })
}

/// The major and minor numbers that follow a pattern.
fn number_in(text: &str, before: &str) -> Option<(u32, u32)> {
    let found = Regex::new(&format!(r"{before}(\d+)\.(\d+)")).ok()?.captures(text).ok()??;
    Some((found[1].parse().ok()?, found[2].parse().ok()?))
}
