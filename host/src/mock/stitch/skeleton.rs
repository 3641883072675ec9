//! Writes empty functions for a header, to be filled in by hand.

use std::path::Path;
use std::{fs, io};

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::include;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;
use crate::c::outline::defined_functions;
use crate::config::Options;
use crate::mock::model::{Body, Function, Lowered, TypeKind};
use crate::templates::Templates;

/// The new content of `path`: whatever it holds, and then the functions that it lacks.
pub fn write_skeleton(
    templates: &Templates,
    lowered: &Lowered<'_>,
    path: &Path,
    options: &Options,
) -> Result<Vec<u8>> {
    let (mut content, defined) = match fs::metadata(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            (start(templates, lowered, options)?, FxHashSet::default())
        }
        _ => {
            let defined = defined_functions(&Source::read(path)?);
            // A source leaves out the byte order mark, which is the user's to keep.
            (fs::read(path).map_err(|cause| Diagnostic::io("read", path, &cause))?, defined)
        }
    };
    let mut added = String::new();
    for (function, body) in lowered.module.functions.iter().zip(&lowered.bodies) {
        let mut names = [&body.prototype.name].into_iter().chain(&body.prototype.renamed_to);
        if !names.any(|name| defined.contains(name)) {
            added.push('\n');
            let values = definition(lowered, function, body);
            let write = |out: &mut String| {
                templates.with("function", function).write(out, "skeleton_function", &values)
            };
            templates.write_if(&mut added, function.condition.as_deref(), "", write)?;
        }
    }
    if !added.is_empty() && !lowered.milestones.is_empty() {
        added.insert_str(0, &templates.render("milestones", &json!({ "milestones": lowered.milestones }))?);
    }
    if !added.is_empty() && !content.ends_with(b"\n") {
        added.insert(0, '\n');
    }
    let line_end = if content.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
    content.extend(added.replace('\n', line_end).bytes());
    Ok(content)
}

fn start(templates: &Templates, lowered: &Lowered<'_>, options: &Options) -> Result<Vec<u8>> {
    let names = options
        .includes_c_pre_header
        .iter()
        .chain([&lowered.module.header])
        .chain(&options.includes_c_post_header);
    let includes = names.map(|name| include(name)).collect::<Result<Vec<_>>>()?;
    let values =
        json!({ "includes": includes, "header": lowered.module.header, "vars": options.template_vars });
    templates.render("skeleton", &values).map(String::into_bytes)
}

fn definition(lowered: &Lowered<'_>, function: &Function, body: &Body<'_>) -> Value {
    let mut signature = body.prototype.signature.clone();
    signature.is_unprototyped = false;
    for (declared, parameter) in signature.parameters.iter_mut().zip(&function.parameters) {
        declared.name.get_or_insert_with(|| parameter.name.clone());
    }
    let result = signature.result.unqualified();
    let is_scalar = !matches!(
        lowered.module.type_of(function.result.type_id).kind,
        TypeKind::Struct | TypeKind::Union | TypeKind::Unknown
    );
    // In parentheses, the name is safe from the macro.
    let symbol = &function.symbol;
    let name = if body.prototype.is_also_macro { format!("({symbol})") } else { symbol.clone() };
    json!({
        "name": function.name,
        "prototype": body.heading(&signature, &name),
        "parameters": signature.parameters.iter().map(|parameter| &parameter.name).collect::<Vec<_>>(),
        "is_noreturn": function.is_noreturn,
        "result": function.returns_value.then(|| result.spelling()),
        "zero": (!is_scalar && !function.is_noreturn).then(|| result.declare("cmock_zero")),
    })
}
