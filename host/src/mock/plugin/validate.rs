//! Refuses a manifest that would otherwise end as a puzzling error from the C compiler.

use std::collections::HashSet;

use super::contract::{API_VERSION, Clause, ClauseParameter, KEPT_BYTES, Manifest};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::c::token::tokenize;

/// What the code of a clause already has under these names.
const TAKEN_NAMES: [&str; 3] = ["cmock_call", "cmock_parameter", "cmock_data"];

const NAME_RULE: &str = "use letters, digits and `_`, and do not start with a digit";

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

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
        manifest.excludes.iter().find(|it| **it == manifest.name || manifest.needs.contains(it))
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
    if let Some(last) = clause.parameters.last().filter(|last| last.ctype.trim() == KEPT_BYTES) {
        let problem = format!("does not say how many bytes `{}` has", last.name);
        return refuse(&problem, "add a parameter of the type \"size_t\" right after it");
    }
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

/// Arrays and pointers to functions cannot. A macro such as `typeof(x)` can.
fn can_precede_name(ctype: &str) -> bool {
    let tokens = tokenize(ctype.as_bytes());
    !tokens.last().is_some_and(|last| last.is("]") || last.is(";"))
        && !tokens.windows(2).any(|pair| pair[0].is("(") && pair[1].is("*"))
}
