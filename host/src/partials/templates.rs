//! The C text that Partials add to the user's own.

use std::path::Path;
use std::sync::LazyLock;

use handlebars::Handlebars;
use include_dir::{Dir, include_dir};
use serde_json::Value;

use crate::c_text::{c_string, template_engine};
use crate::diagnostic::{Diagnostic, Result};

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/host/templates/partials");

static ENGINE: LazyLock<Handlebars<'_>> = LazyLock::new(|| {
    let mut engine = template_engine();
    for file in TEMPLATES.files() {
        let name = file.path().file_stem().unwrap_or_default().to_string_lossy();
        let text = String::from_utf8_lossy(file.contents());
        engine.register_template_string(&name, text).expect("the embedded templates are valid");
    }
    engine
});

/// Renders `host/templates/partials/NAME.hbs`.
pub fn render(name: &str, data: &Value) -> Result<String> {
    ENGINE.render(name, data).map_err(|cause| Diagnostic::error(format!("cannot render a Partial: {cause}")))
}

/// The same without the line end, for use within a line.
pub fn fragment(name: &str, data: &Value) -> Result<String> {
    Ok(render(name, data)?.trim_end().to_owned())
}

/// A path as `#line` takes it.
pub fn string_literal(path: &Path) -> String {
    c_string(&path.strip_prefix(".").unwrap_or(path).to_string_lossy())
}
