//! Writes the macros and the steps of plugins' clauses into a mock's header.

use std::path::Path;

use serde_json::{Value, json};

use super::slots::indent;
use crate::base::c_text::c_string;
use crate::base::diagnostic::Result;
use crate::mock::model::OutlinedClause;
use crate::mock::plugin::clause::{Arguments, Clause, Phase, Taken};
use crate::templates::Templates;

/// Follows code from a user's plugin until the header is whole, and its lines can be counted.
const RESUME: &str = "#line CMOCK_OWN_LINE\n";

pub fn write_clauses(templates: &Templates, clauses: &[&Clause], out: &mut String) -> Result<()> {
    for clause in clauses.iter().filter(|clause| !clause.is_announced()) {
        let mut values = json!(clause);
        let code = indent(clause.code.as_deref().unwrap_or_default().trim_start_matches('\n'), 1);
        values["code"] = json!(match &clause.origin {
            Some((file, line)) => format!("#line {line} {}\n{code}{RESUME}", c_string(file)),
            None => code,
        });
        values["expansion"] = json!(clause.expansion.as_ref().map(|text| text.trim().replace('\n', " \\\n")));
        let is_plain = clause.parameters.iter().all(|value| value.taken() == Taken::Plain);
        if is_plain && clause.accepts.is_empty() && clause.groups.is_empty() && clause.count.is_none() {
            templates.write(out, "clause", &values)?;
        } else {
            add_typing(clause, &mut values);
            templates.write(out, "typed_clause", &values)?;
        }
    }
    Ok(())
}

/// Says what the clause's macro takes, and what it hands on for each value.
fn add_typing(clause: &Clause, values: &mut Value) {
    let has_name = clause.parameters.iter().all(|value| value.arguments() != Arguments::All);
    let last = clause.parameters.iter().rposition(|value| value.arguments() != Arguments::None);
    let mut formals = vec!["cmock_function".to_owned()];
    if clause.on_parameter {
        formals.extend(["cmock_parameter", "cmock_type"].map(String::from));
        if has_name {
            formals.push("cmock_name".into());
        }
    }
    for (at, value) in clause.parameters.iter().enumerate() {
        let own = &mut values["parameters"][at];
        own["given"] = match value.arguments() {
            Arguments::None => json!("~"),
            _ if Some(at) == last || clause.expansion.is_some() => json!("__VA_ARGS__"),
            _ => {
                formals.push(format!("cmock_{}", value.name));
                json!(formals.last())
            }
        };
        match value.taken() {
            Taken::Plain => {}
            Taken::Text => own["is_text"] = json!(true),
            Taken::Bytes => own["size"] = json!(clause.parameters.get(at + 1).map(|next| &next.name)),
            Taken::Typed { .. } => own["taker"] = json!(format!("CMOCK_TAKE_{}", value.ctype.trim())),
        }
    }
    if last.is_some() || !clause.on_parameter {
        formals.push("...".into());
    }
    values["formals"] = json!(formals.join(", "));
    values["has_taker"] =
        json!(clause.parameters.iter().any(|value| matches!(value.taken(), Taken::Typed { .. })));
    values["keeps"] =
        json!(clause.parameters.iter().any(|value| matches!(value.taken(), Taken::Text | Taken::Bytes)));
    // The engine counts a step that leaves as an action by itself.
    let is_implied = |group: &&String| clause.phase == Some(Phase::Leave) && *group == OutlinedClause::ACTION;
    values["groups"] = json!(clause.groups.iter().filter(|group| !is_implied(group)).collect::<Vec<_>>());
}

/// Has the compiler count the header's own lines again after each piece of a user's plugin.
pub fn resume_lines(header: String, path: &Path) -> String {
    if !header.contains(RESUME) {
        return header;
    }
    let file = c_string(&path.to_string_lossy());
    let resumed = |(at, line): (usize, &str)| match line.trim_start() {
        RESUME => format!("#line {} {file}\n", at + 2),
        _ => line.to_owned(),
    };
    header.split_inclusive('\n').enumerate().map(resumed).collect()
}
