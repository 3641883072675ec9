//! The one registry of handlebars templates, for everything that is generated.
//!
//! `Templates` holds the default templates, and a user's that take their place.

mod defaults;
mod helpers;
mod own;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{LazyLock, RwLock, RwLockReadGuard};

use handlebars::{Context, Handlebars, RenderContext, RenderError, RenderErrorReason, Renderable};
use serde::Serialize;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;
use crate::config::Options;
pub use defaults::{EXTENSION, replaceable};
use own::Folder;

const NOT_POISONED: &str = "adding a default template does not panic";

/// Renders a template that users cannot replace, such as `runner/tests.h`.
pub(crate) fn render(name: &str, values: &impl Serialize) -> Result<String> {
    static DEFAULTS: LazyLock<Templates> =
        LazyLock::new(|| Templates::new(Folder::default(), serde_json::Value::Null));
    DEFAULTS.render(name, values)
}

/// It escapes nothing, and takes a missing value for an error. It may be shared between threads.
pub(crate) struct Templates {
    /// A default template is parsed and added when it is first used, as most runs need few.
    registry: RwLock<Handlebars<'static>>,
    /// The user's files, by template name.
    own: BTreeMap<String, Source>,
    /// `:template_vars`, for the user's templates.
    vars: serde_json::Value,
    /// Warnings about the user's files.
    pub notices: Vec<Diagnostic>,
}

impl Templates {
    /// The default templates, and those in the folder of `:templates`.
    pub fn load(options: &Options) -> Result<Self> {
        let folder = options.templates.as_deref().map(Folder::read).transpose()?;
        Ok(Self::new(folder.unwrap_or_default(), serde_json::json!(options.template_vars)))
    }

    fn new(folder: Folder, vars: serde_json::Value) -> Self {
        let mut registry = Handlebars::new();
        registry.set_strict_mode(true);
        registry.register_escape_fn(handlebars::no_escape);
        helpers::register(&mut registry);
        for (name, template) in folder.templates {
            registry.register_template(&name, template);
        }
        Self { registry: RwLock::new(registry), own: folder.sources, vars, notices: folder.notices }
    }

    /// The registry, once it has the template of this name, if there is one, and all that it includes.
    fn registry_with(&self, name: &str) -> RwLockReadGuard<'_, Handlebars<'static>> {
        let registry = self.registry.read().expect(NOT_POISONED);
        if registry.has_template(name) {
            return registry;
        }
        drop(registry);
        add_default(&mut self.registry.write().expect(NOT_POISONED), name);
        self.registry.read().expect(NOT_POISONED)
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
        let registry = self.registry_with(name);
        let template = registry
            .get_template(name)
            .ok_or_else(|| Diagnostic::error(format!("there is no template `{name}`")))?;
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
            template.render(&registry, &context, &mut state, &mut Appender(out))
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

fn add_default(registry: &mut Handlebars<'static>, name: &str) {
    let Some(text) = defaults::text(name).filter(|_| !registry.has_template(name)) else { return };
    registry.register_template(name, defaults::parse(name, text));
    for partial in defaults::partials_in(text) {
        add_default(registry, partial);
    }
}

struct Appender<'a>(&'a mut String);

impl handlebars::Output for Appender<'_> {
    fn write(&mut self, text: &str) -> std::io::Result<()> {
        self.0.push_str(text);
        Ok(())
    }
}
