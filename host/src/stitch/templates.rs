//! The handlebars templates: the default ones, and a user's that take their place.

mod helpers;
mod own;
mod parsed;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use handlebars::{Context, Handlebars, RenderContext, RenderError, RenderErrorReason, Renderable, Template};
use include_dir::{Dir, include_dir};
use serde::Serialize;

use crate::c_text::template_engine;
use crate::config::Options;
use crate::diagnostic::{Diagnostic, Result};
use crate::source::Source;
use own::Folder;
use parsed::default_template;

static DEFAULTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/host/templates/mock");

const EXTENSION: &str = "hbs";

/// About as much as a template adds to a finished text, so that the result need not be moved as it grows.
const ROOM_AROUND: usize = 2000;

/// The default templates that others include by name. The rest are set up when first used, as most runs need few.
const PARTIALS: [&str; 5] = ["banner", "prologue", "epilogue", "guard_begin", "guard_end"];

/// The names and texts of the default templates.
pub fn default_templates() -> impl Iterator<Item = (&'static str, &'static str)> {
    DEFAULTS.files().filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
}

pub struct Templates {
    registry: Handlebars<'static>,
    defaults: BTreeMap<&'static str, OnceLock<Template>>,
    /// The user's files, by template name.
    own: BTreeMap<String, Source>,
    /// `:template_vars`, for the user's templates.
    vars: serde_json::Value,
    /// Warnings about the user's files.
    pub notices: Vec<Diagnostic>,
}

impl Templates {
    pub fn load(options: &Options) -> Result<Self> {
        let mut registry = template_engine();
        helpers::register(&mut registry);
        for name in PARTIALS {
            registry.register_template(name, default_template(name));
        }
        let Folder { sources, templates, notices } =
            options.templates.as_deref().map(Folder::read).transpose()?.unwrap_or_default();
        for (name, template) in templates {
            registry.register_template(&name, template);
        }
        let defaults = default_templates().map(|(name, _)| (name, OnceLock::new())).collect();
        Ok(Self { registry, defaults, own: sources, vars: serde_json::json!(options.template_vars), notices })
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.own.values().map(|source| source.path.as_path())
    }

    /// Adds a template's text to `out`.
    pub fn write(&self, out: &mut String, name: &str, values: &impl Serialize) -> Result<()> {
        self.write_around(out, name, values, &[])
    }

    /// The same for a template that also holds long, finished texts.
    pub fn write_around(
        &self,
        out: &mut String,
        name: &str,
        values: &impl Serialize,
        texts: &[(&str, &str)],
    ) -> Result<()> {
        out.reserve(texts.iter().map(|(_, text)| text.len() + ROOM_AROUND).sum());
        let template = self
            .registry
            .get_template(name)
            .unwrap_or_else(|| self.defaults[name].get_or_init(|| default_template(name)));
        let render = |mut context: Context| {
            if self.own.contains_key(name)
                && let Some(values) = context.data_mut().as_object_mut()
            {
                values.entry("vars").or_insert_with(|| self.vars.clone());
            }
            let mut state = RenderContext::new(template.name.as_ref());
            for (name, text) in texts {
                state.register_local_helper(name, Box::new(helpers::Verbatim(text)));
            }
            template.render(&self.registry, &context, &mut state, &mut Appender(out))
        };
        Context::wraps(values).and_then(render).map_err(|cause| self.explain(name, &cause))
    }

    pub fn render(&self, name: &str, values: &impl Serialize) -> Result<String> {
        let mut out = String::new();
        self.write(&mut out, name, values).map(|()| out)
    }

    /// Has `write` add to `out`, under a condition if there is one.
    pub fn write_if(
        &self,
        out: &mut String,
        condition: Option<&str>,
        otherwise: &str,
        write: impl FnOnce(&mut String) -> Result<()>,
    ) -> Result<()> {
        let start = out.len();
        write(out)?;
        match condition {
            Some(condition) if out.len() > start => {
                let code = out.split_off(start);
                let values =
                    serde_json::json!({ "condition": condition, "code": code, "otherwise": otherwise });
                self.write(out, "condition", &values)
            }
            _ => Ok(()),
        }
    }

    fn explain(&self, name: &str, cause: &RenderError) -> Diagnostic {
        let name = cause.template_name.as_deref().unwrap_or(name);
        let location = self.own.get(name).map(|source| source.locate_line(cause.line_no.unwrap_or(1)));
        let mistake =
            |problem: String| Diagnostic::error(format!("template `{name}`: {problem}")).at(location);
        match cause.reason() {
            RenderErrorReason::MissingVariable(Some(path)) => {
                let error = mistake(format!("there is no value `{path}`"));
                let Some(key) = path.strip_prefix("vars.") else { return error };
                let given = self.vars.as_object().into_iter().flat_map(|vars| vars.keys());
                error
                    .with_help(format!("set `{key}` under `:template_vars:`"))
                    .suggesting(key, given.map(String::as_str))
            }
            RenderErrorReason::HelperNotFound(helper) => mistake(format!("there is no helper `{helper}`")),
            other => mistake(other.to_string()),
        }
    }
}

struct Appender<'a>(&'a mut String);

impl handlebars::Output for Appender<'_> {
    fn write(&mut self, text: &str) -> std::io::Result<()> {
        self.0.push_str(text);
        Ok(())
    }
}
