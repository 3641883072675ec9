//! The handlebars templates: the default ones, and a user's that take their place.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use handlebars::{Context, Handlebars, RenderContext, RenderError, Renderable, Template, handlebars_helper};
use include_dir::{Dir, include_dir};
use serde::Serialize;

use crate::config::Options;
use crate::diagnostic::{Diagnostic, Result};
use crate::source::Source;

static DEFAULTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/host/templates/mock");

const EXTENSION: &str = "hbs";

/// The default templates that others include by name. The rest are compiled when first used, as most runs need few.
const PARTIALS: [&str; 5] = ["banner", "prologue", "epilogue", "guard_begin", "guard_end"];

handlebars_helper!(comment: |value: Json| as_text(value).replace("*/", "* /").replace("/*", "/ *").replace(['\n', '\r'], " "));
handlebars_helper!(c_string: |value: Json| quoted(&as_text(value)));

fn as_text(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A C string literal. `?` is escaped because of trigraphs.
fn quoted(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", byte as char),
        b' '..=b'~' => (byte as char).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

/// The names and texts of the default templates.
pub fn default_templates() -> impl Iterator<Item = (&'static str, &'static str)> {
    DEFAULTS.files().filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
}

pub struct Templates {
    registry: Handlebars<'static>,
    defaults: BTreeMap<&'static str, (&'static str, OnceLock<Template>)>,
    /// The user's files, by template name.
    own: BTreeMap<String, Source>,
}

impl Templates {
    pub fn load(options: &Options) -> Result<Self> {
        let mut registry = Handlebars::new();
        registry.set_strict_mode(true);
        registry.register_escape_fn(handlebars::no_escape);
        registry.register_helper("comment", Box::new(comment));
        registry.register_helper("c_string", Box::new(c_string));
        for (name, text) in default_templates().filter(|(name, _)| PARTIALS.contains(name)) {
            registry.register_template(name, compile_default(name, text));
        }
        let own = options.templates.as_deref().map(read_folder).transpose()?.unwrap_or_default();
        for (name, source) in &own {
            let text = String::from_utf8_lossy(&source.bytes).replace("\r\n", "\n");
            registry.register_template_string(name, text).map_err(|cause| {
                let line = cause.pos().map_or(1, |(line, _)| line);
                Diagnostic::error(format!("bad template: {}", cause.reason())).at(source.locate_line(line))
            })?;
        }
        let defaults = default_templates().map(|(name, text)| (name, (text, OnceLock::new()))).collect();
        Ok(Self { registry, defaults, own })
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.own.values().map(|source| source.path.as_path())
    }

    /// Adds a template's text to `out`.
    pub fn write(&self, out: &mut String, name: &str, values: &impl Serialize) -> Result<()> {
        let template = self.registry.get_template(name).unwrap_or_else(|| {
            let (text, compiled) = &self.defaults[name];
            compiled.get_or_init(|| compile_default(name, text))
        });
        let render = |context: Context| {
            template.render(
                &self.registry,
                &context,
                &mut RenderContext::new(template.name.as_ref()),
                &mut Appender(out),
            )
        };
        Context::wraps(values).and_then(render).map_err(|cause| self.explain(name, &cause))
    }

    pub fn render(&self, name: &str, values: &impl Serialize) -> Result<String> {
        let mut out = String::new();
        self.write(&mut out, name, values).map(|()| out)
    }

    /// Adds `code` to `out`, under a condition if there is one.
    pub fn write_if(
        &self,
        out: &mut String,
        condition: Option<&str>,
        code: &str,
        otherwise: &str,
    ) -> Result<()> {
        match condition {
            Some(condition) if !code.is_empty() => {
                let values =
                    serde_json::json!({ "condition": condition, "code": code, "otherwise": otherwise });
                self.write(out, "condition", &values)
            }
            _ => {
                out.push_str(code);
                Ok(())
            }
        }
    }

    fn explain(&self, name: &str, cause: &RenderError) -> Diagnostic {
        let name = cause.template_name.as_deref().unwrap_or(name);
        let location = self.own.get(name).map(|source| source.locate_line(cause.line_no.unwrap_or(1)));
        Diagnostic::error(format!("template `{name}`: {}", cause.reason())).at(location)
    }
}

fn compile_default(name: &str, text: &str) -> Template {
    Template::compile_with_name(text, name.to_owned()).expect("a test compiles every default template")
}

fn read_folder(folder: &Path) -> Result<BTreeMap<String, Source>> {
    let list =
        || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<PathBuf>>>();
    let paths = list().map_err(|cause| Diagnostic::io("read the templates in", folder, &cause))?;
    let templates = paths.iter().filter(|path| path.extension().is_some_and(|it| it == EXTENSION));
    templates
        .map(|path| {
            Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), Source::read(path)?))
        })
        .collect()
}

struct Appender<'a>(&'a mut String);

impl handlebars::Output for Appender<'_> {
    fn write(&mut self, text: &str) -> std::io::Result<()> {
        self.0.push_str(text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_template_compiles() {
        for (name, text) in default_templates() {
            assert_eq!(compile_default(name, text).name.as_deref(), Some(name));
        }
    }

    #[test]
    fn a_c_string_holds_any_text() {
        assert_eq!(quoted("a\"\\\n??/é"), r#""a\"\\\012\?\?/\303\251""#);
    }
}
