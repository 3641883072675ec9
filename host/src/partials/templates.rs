//! The C text that Partials add to the user's own.

use std::path::Path;

use serde_json::Value;

use crate::base::c_text::c_string;
use crate::base::diagnostic::Result;
use crate::templates::Templates;

/// Renders `host/templates/partials/NAME.hbs`.
pub fn render(templates: &Templates, name: &str, data: &Value) -> Result<String> {
    templates.render(&format!("partials/{name}"), data)
}

/// The same without the line end, for use within a line.
pub fn fragment(templates: &Templates, name: &str, data: &Value) -> Result<String> {
    Ok(render(templates, name, data)?.trim_end().to_owned())
}

/// A path as `#line` takes it.
pub fn string_literal(path: &Path) -> String {
    c_string(&path.strip_prefix(".").unwrap_or(path).to_string_lossy())
}
