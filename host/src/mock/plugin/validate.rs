//! Refuses a manifest that would otherwise end as a puzzling error from the C compiler.

use std::collections::HashSet;

use super::clause::{Arguments, Clause, ClauseParameter, Taken};
use super::contract::{API_VERSION, Manifest};
use crate::base::c_text::is_identifier;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::c::token::tokenize;

/// What the code of a clause already has under these names.
const TAKEN_NAMES: [&str; 3] = ["cmock_call", "cmock_parameter", "cmock_data"];

const NAME_RULE: &str = "use letters, digits and `_`, and do not start with a digit";

/// Plugins' names never reach C, and are file names too.
pub fn check_plugin_name(name: &str) -> Result<()> {
    if is_identifier(&name.replace('-', "_")) && !name.starts_with('-') {
        return Ok(());
    }
    Err(Diagnostic::error(format!("`{name}` cannot be the name of a plugin")).with_help(NAME_RULE))
}

pub fn check_version(stated: i64) -> Result<()> {
    if stated == i64::from(API_VERSION) {
        return Ok(());
    }
    let older = if stated < i64::from(API_VERSION) { "the plugin" } else { "cmock-host" };
    let message = format!("it is for API version {stated}, and this cmock-host has version {API_VERSION}");
    Err(Diagnostic::error(message).with_help(format!("upgrade {older}")))
}

pub fn check_manifest(manifest: &Manifest) -> Result<()> {
    if manifest.name.is_empty() {
        return Err(Diagnostic::error("it states no `name`"));
    }
    for name in [&manifest.name].into_iter().chain(&manifest.needs).chain(&manifest.excludes) {
        check_plugin_name(name)?;
    }
    if let Some(name) =
        manifest.excludes.iter().find(|name| **name == manifest.name || manifest.needs.contains(name))
    {
        return Err(Diagnostic::error(format!("it excludes `{name}`, which it cannot do without")));
    }
    let mut seen = HashSet::new();
    for clause in &manifest.clauses {
        let checked = if seen.insert(&clause.name) {
            check_clause(clause)
        } else {
            Err(Diagnostic::error("is stated twice"))
        };
        checked.map_err(|cause| Diagnostic {
            message: format!("the clause `{}` {}", clause.name, cause.message),
            ..cause
        })?;
    }
    Ok(())
}

fn check_clause(clause: &Clause) -> Result<()> {
    let refuse = |problem: &str, help: &str| Err(Diagnostic::error(problem).with_help(help));
    if !is_identifier(&clause.name) {
        return refuse("does not have a C identifier as its name", NAME_RULE);
    }
    match (&clause.code, clause.phase, &clause.expansion) {
        (Some(_), _, Some(_)) => return refuse("has both `code` and an `expansion`", "keep one of them"),
        (Some(_), None, _) => {
            return refuse("has `code` but no `phase`", "say when it runs, such as in \"check\" or \"act\"");
        }
        (None, Some(_), None) => {
            return refuse("has a `phase` but no `code`", "add the C that runs in each call");
        }
        _ => {}
    }
    if !clause.accepts.is_empty() && !clause.on_parameter {
        return refuse("says what it `accepts`, but names no parameter", "add `on_parameter = true`");
    }
    if let Some(group) = clause.groups.iter().find(|group| !is_identifier(group)) {
        return refuse(&format!("is in a group `{group}`, which is no C identifier"), NAME_RULE);
    }
    check_typed_values(clause)?;
    let mut seen = HashSet::new();
    for ClauseParameter { name, ctype } in &clause.parameters {
        if !is_identifier(name) {
            return refuse(&format!("has a parameter `{name}`, which is no C identifier"), NAME_RULE);
        }
        if !seen.insert(name) || TAKEN_NAMES.contains(&name.as_str()) {
            return refuse(&format!("has a parameter `{name}`, but that name is taken"), "rename it");
        }
        if clause.code.is_some() && ctype.trim().is_empty() {
            return refuse(
                &format!("gives no `type` for its parameter `{name}`"),
                "add a C type, such as \"int\"",
            );
        }
        if !can_precede_name(ctype) {
            let help = "give it a typedef in the `declarations` or `includes` of the module";
            return refuse(
                &format!("has the type `{ctype}`, which cannot stand before the name `{name}`"),
                help,
            );
        }
    }
    Ok(())
}

fn check_typed_values(clause: &Clause) -> Result<()> {
    for (at, value) in clause.parameters.iter().enumerate() {
        let is_last = clause.parameters[at + 1..].iter().all(|later| later.arguments() == Arguments::None);
        let (problem, help) = match value.taken() {
            Taken::Bytes if at + 1 == clause.parameters.len() => {
                ("does not say how many bytes", "add a parameter of the type \"size_t\" right after it")
            }
            Taken::Typed { needs_parameter: true, .. } if !clause.on_parameter => {
                ("names no parameter to tell which type", "add `on_parameter = true`")
            }
            Taken::Typed { arguments: Arguments::Rest, .. } if !is_last => {
                ("has no way to tell how many values", "make it the last parameter")
            }
            Taken::Typed { arguments: Arguments::All, .. } if clause.parameters.len() > 1 => {
                ("has no way to tell how many values", "make it the only parameter")
            }
            _ => continue,
        };
        return Err(Diagnostic::error(format!("{problem} `{}` has", value.name)).with_help(help));
    }
    Ok(())
}

/// Arrays and pointers to functions cannot. A macro such as `typeof(x)` can.
fn can_precede_name(ctype: &str) -> bool {
    let tokens = tokenize(ctype.as_bytes());
    !tokens.last().is_some_and(|last| last.is("]") || last.is(";"))
        && !tokens.windows(2).any(|pair| pair[0].is("(") && pair[1].is("*"))
}
