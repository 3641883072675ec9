//! The inline Ruby that can be evaluated without Ruby. The rest stays, and is an error where its value is needed.

use std::path::Path;
use std::sync::LazyLock;

use fancy_regex::{Captures, Regex};

use super::settings::literal;
use crate::base::diagnostic::Result;
use crate::base::paths::canonical;
use crate::config::Node;

/// Variables in the order of their setting. The last of a name counts.
pub type Environment = Vec<(String, String)>;

static EXPRESSION: LazyLock<Regex> = LazyLock::new(|| {
    let text = |name| format!(r#"\s*(?<{name}>'[^'\\]*'|"[^"\\\#]*")\s*"#);
    let [index, or, key, default] = ["index", "or", "key", "default"].map(text);
    let forms =
        format!(r"ENV\[{index}\](?:\s*\|\|{or})?|ENV\.fetch\({key}(?:,{default})?\)|Dir\.(?<dir>home|pwd)");
    Regex::new(&format!(r"#\{{\s*(?:{forms})\s*\}}")).expect("the pattern is valid")
});

/// Evaluates all of a project, with its `:environment` applied.
pub fn evaluate(project: &mut Node, root: &Path) -> Result<()> {
    let environment = environment_of(project.get("environment"), root)?;
    let section = project.take(&["environment"]);
    project.rewrite(&|text| substitute(text, &environment, root));
    if let Some(section) = section {
        let entries = environment.iter().map(|(name, value)| {
            let mut entry = section.with_text("");
            entry.put(&[name], section.with_text(value));
            entry
        });
        project.put(&["environment"], section.with_items(entries));
    }
    Ok(())
}

/// Each variable sees those before it.
pub fn environment_of(section: Option<&Node>, root: &Path) -> Result<Environment> {
    let mut environment = Environment::new();
    for item in section.map(Node::items).unwrap_or_default() {
        for entry in item.entries()? {
            let name = entry.name.to_uppercase();
            let separator = match name.as_str() {
                "PATH" if cfg!(windows) => ";",
                "PATH" => ":",
                _ => " ",
            };
            let mut value = entry.value.clone();
            value.rewrite(&|text| substitute(text, &environment, root));
            let parts = value.list(|part| literal(part).map(String::from))?;
            environment.push((name, parts.join(separator)));
        }
    }
    Ok(environment)
}

pub fn variable(environment: &[(String, String)], name: &str) -> Option<String> {
    let own = environment.iter().rfind(|(known, _)| known == name);
    own.map(|(_, value)| value.clone()).or_else(|| std::env::var(name).ok())
}

pub fn substitute(text: &str, environment: &[(String, String)], root: &Path) -> String {
    if !text.contains("#{") {
        return text.into();
    }
    let value = |found: &Captures<'_, str>| {
        let quoted = |name| found.name(name).map(|text| &text.as_str()[1..text.as_str().len() - 1]);
        if let Some(name) = quoted("index") {
            return Some(
                variable(environment, name).unwrap_or_else(|| quoted("or").unwrap_or_default().into()),
            );
        }
        if let Some(name) = quoted("key") {
            return variable(environment, name).or_else(|| quoted("default").map(String::from));
        }
        let folder =
            if &found["dir"] == "home" { dirs::home_dir()? } else { canonical(root.join(".")).ok()? };
        folder.to_str().map(String::from)
    };
    EXPRESSION
        .replace_all(text, |found: &Captures<'_, str>| value(found).unwrap_or_else(|| found[0].into()))
        .into()
}
