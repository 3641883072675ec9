//! Writes what a mock says about types.

use serde::Serialize;

use super::slots::Gathered;
use crate::base::diagnostic::Result;
use crate::mock::model::{Layout, SPARE_MARK};
use crate::templates::Templates;

#[derive(Default)]
pub struct TypeText {
    /// For the header: typedefs, and the functions that store values.
    pub names: String,
    /// What the rows refer to.
    pub parts: String,
    pub rows: String,
    pub putters: String,
}

pub fn write_types(templates: &Templates, layout: &Layout, gathered: &Gathered) -> Result<TypeText> {
    let mut text = TypeText::default();
    let named = if layout.has_spare_names() { gathered.names_with(SPARE_MARK) } else { Default::default() };
    let (aliases, putters) = layout.needed(&named);
    for alias in aliases {
        write(templates, &mut text.names, "alias", alias, alias.condition.as_deref())?;
    }
    for putter in putters {
        write(templates, &mut text.names, "put_declaration", putter, putter.condition.as_deref())?;
        write(templates, &mut text.putters, "put", putter, putter.condition.as_deref())?;
    }
    for members in &layout.structs {
        write(templates, &mut text.parts, "members", members, members.condition.as_deref())?;
        if members.has_bit_fields {
            write(templates, &mut text.parts, "bit_fields", members, members.condition.as_deref())?;
        }
    }
    for row in &layout.rows {
        let condition = row.condition.as_deref();
        if !row.enumerators.is_empty() {
            write(templates, &mut text.parts, "enumerators", row, condition)?;
        }
        if row.array_size.is_some() {
            write(templates, &mut text.parts, "array_size", row, condition)?;
        }
        if let Some(assertion) = &row.assertion {
            write(templates, &mut text.parts, "assertion", assertion, condition)?;
        }
        // Rows are found by their number, so each keeps its place whatever its condition.
        let stand_in = if row.is_used && condition.is_none() {
            String::new()
        } else {
            templates.render("unused_row", row)?
        };
        if row.is_used {
            let name = if row.is_usual() { "type_row" } else { "unusual_row" };
            templates
                .write_if(&mut text.rows, condition, &stand_in, |out| templates.write(out, name, row))?;
        } else {
            text.rows.push_str(&stand_in);
        }
    }
    Ok(text)
}

fn write(
    templates: &Templates,
    out: &mut String,
    name: &str,
    values: &impl Serialize,
    condition: Option<&str>,
) -> Result<()> {
    templates.write_if(out, condition, "", |out| templates.write(out, name, values))
}
