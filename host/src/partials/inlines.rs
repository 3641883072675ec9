//! Keeps the real bodies of a header's C99 `inline` functions for the modules that are linked the ordinary way.
//!
//! A call that is not inlined goes to the function's symbol, which the mock has taken. So those modules get another.

use std::path::PathBuf;

use serde_json::json;

use super::locate::name_from_generated;
use super::selection::Selection;
use super::syntax::Declaration;
use super::templates::render;
use super::unit::{FileRole, Unit};
use super::{Partials, Request};
use crate::base::diagnostic::Result;
use crate::c::flags::Define;

/// An inline function under its other name.
#[derive(Debug)]
pub struct RealInline {
    /// Renames it. For every ordinary source, and for the `source` of each of these.
    pub rename: Define,
    pub symbol: String,
    /// Defines `symbol`. Link it only if that is called, as what its body calls need not exist otherwise.
    pub source: PathBuf,
}

pub fn keep_real(
    unit: &Unit,
    selection: &Selection,
    request: &Request<'_>,
    partials: &mut Partials,
) -> Result<()> {
    let is_c99_inline = |found: &&Declaration| {
        found.body.is_some()
            && found.is_inline
            && !found.is_static
            && !found.is_extern
            && unit.role_of(found) == FileRole::Header
    };
    let inlines: Vec<_> = unit.declarations.iter().filter(is_c99_inline).collect();
    let name_of = |inline: &Declaration| unit.word(inline.declarators[0].name);
    if inlines.iter().all(|inline| selection.tested.contains(name_of(inline))) {
        return Ok(());
    }
    for inline in inlines {
        let name = name_of(inline);
        let symbol = format!("ceedling_real_{name}");
        let header = &unit.expanded.visits[unit.home_of(unit.visit_of(inline))].path;
        let data = json!({ "header": name_from_generated(header, None, request), "symbol": symbol });
        let source = request.folder.join(format!("{symbol}.c"));
        partials.files.add(&source, render(request.templates, "real.c", &data)?)?;
        partials.real_inlines.push(RealInline {
            rename: Define::Set(format!("{name}={symbol}")),
            symbol,
            source,
        });
    }
    Ok(())
}
