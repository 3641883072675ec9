//! The one registry of handlebars templates, for everything that is generated.
//!
//! `Templates` holds the default templates, and a user's that take their place.

mod defaults;
mod helpers;
mod own;

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, RwLock, RwLockReadGuard};

use handlebars::{Context, Handlebars, RenderContext, RenderError, RenderErrorReason, Renderable};
use serde::Serialize;
use serde_json::{Value, json};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::config::Options;
pub use defaults::{EXTENSION, replaceable};
pub(crate) use helpers::MODULE;
use own::Folder;

const NOT_POISONED: &str = "parsing a default template, and rendering, do not panic";

/// Renders a default template, such as `probe/builtins.c`, whatever templates the user has.
pub(crate) fn render(name: &str, values: &impl Serialize) -> Result<String> {
    Templates::default().render(name, values)
}

/// It escapes nothing, and takes a missing value for an error. Its clones share what has been parsed.
#[derive(Clone)]
pub struct Templates {
    set: Arc<Set>,
    /// Values for every template of the user's that names them. The model is large, so it is moved and not copied.
    lent: Vec<(&'static str, Arc<Mutex<Value>>)>,
}

struct Set {
    /// A default template is parsed and added when it is first used, as most runs need few.
    registry: RwLock<Handlebars<'static>>,
    /// The user's files.
    own: Folder,
    /// `:template_vars`, for the user's templates.
    vars: Value,
}

impl Default for Templates {
    fn default() -> Self {
        static DEFAULTS: LazyLock<Templates> =
            LazyLock::new(|| Templates::new(Folder::default(), Value::Null));
        DEFAULTS.clone()
    }
}

impl fmt::Debug for Templates {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.paths()).finish()
    }
}

impl Templates {
    /// The default templates, and those in the folder of `:templates`.
    pub fn load(options: &Options) -> Result<Self> {
        let Some(folder) = &options.templates else { return Ok(Self::default()) };
        Ok(Self::new(Folder::read(folder)?, json!(options.template_vars)))
    }

    fn new(mut own: Folder, vars: Value) -> Self {
        let mut registry = Handlebars::new();
        registry.set_strict_mode(true);
        registry.register_escape_fn(handlebars::no_escape);
        helpers::register(&mut registry);
        for (name, template) in std::mem::take(&mut own.templates) {
            registry.register_template(&name, template);
        }
        Self { set: Arc::new(Set { registry: RwLock::new(registry), own, vars }), lent: Vec::new() }
    }

    /// The same templates, in which the user's have one more value. It costs nothing unless one of them names it.
    pub fn with(&self, key: &'static str, value: &impl Serialize) -> Self {
        let mut templates = self.clone();
        if self.set.own.words.values().any(|words| is_named(key, words)) {
            templates.lent.push((key, Arc::new(Mutex::new(json!(value)))));
        }
        templates
    }

    /// The registry, once it has the template of this name, if there is one.
    fn registry_with(&self, name: &str) -> RwLockReadGuard<'_, Handlebars<'static>> {
        let registry = self.set.registry.read().expect(NOT_POISONED);
        if registry.has_template(name) {
            return registry;
        }
        drop(registry);
        if let Some(text) = defaults::text(name) {
            let mut registry = self.set.registry.write().expect(NOT_POISONED);
            if !registry.has_template(name) {
                registry.register_template(name, defaults::parse(name, text));
            }
        }
        self.set.registry.read().expect(NOT_POISONED)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.set.own.sources.values().map(|source| source.path.as_path())
    }

    /// Warnings about the user's files.
    pub fn notices(&self) -> &[Diagnostic] {
        &self.set.own.notices
    }

    /// The user's templates that are named `NAME.EXT`, each of which makes a file for every mock.
    pub fn extra_files(&self) -> impl Iterator<Item = &String> {
        self.set.own.extra_files()
    }

    pub fn is_users_and_not_included(&self, name: &str) -> bool {
        self.set.own.not_included.contains(name)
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
        let start = out.len();
        loop {
            let Err(cause) = self.try_to_write(out, name, values, texts) else { return Ok(()) };
            match cause.reason() {
                // Parsing is slow, so it waits until a condition has let the partial in.
                RenderErrorReason::PartialNotFound(partial)
                    if self.registry_with(partial).has_template(partial) =>
                {
                    out.truncate(start);
                }
                _ => return Err(self.explain(name, &cause)),
            }
        }
    }

    fn try_to_write(
        &self,
        out: &mut String,
        name: &str,
        values: &impl Serialize,
        texts: &[(&str, &str)],
    ) -> std::result::Result<(), RenderError> {
        let registry = self.registry_with(name);
        let template =
            registry.get_template(name).ok_or_else(|| RenderErrorReason::TemplateNotFound(name.into()))?;
        let render = |mut context: Context| {
            let mut borrowed = Vec::new();
            if let (Some(words), Some(values)) =
                (self.set.own.words.get(name), context.data_mut().as_object_mut())
            {
                values.entry("vars").or_insert_with(|| self.set.vars.clone());
                for (key, value) in &self.lent {
                    if is_named(key, words) && !values.contains_key(*key) {
                        let mut value = value.lock().expect(NOT_POISONED);
                        values.insert((*key).into(), value.take());
                        borrowed.push((*key, value));
                    }
                }
            }
            let mut state = RenderContext::new(template.name.as_ref());
            for (name, text) in texts {
                state.register_local_helper(name, Box::new(helpers::Verbatim(text)));
            }
            let outcome = template.render(&registry, &context, &mut state, &mut Appender(out));
            drop(state);
            for (key, mut value) in borrowed {
                *value = context.data_mut()[key].take();
            }
            outcome
        };
        Context::wraps(values).and_then(render)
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
                let values = json!({ "condition": condition, "code": code, "otherwise": otherwise });
                self.write(out, "condition", &values)
            }
            _ => Ok(()),
        }
    }

    fn explain(&self, name: &str, cause: &RenderError) -> Diagnostic {
        let name = cause.template_name.as_deref().unwrap_or(name);
        let location =
            self.set.own.sources.get(name).map(|source| source.locate_line(cause.line_no.unwrap_or(1)));
        let mistake =
            |problem: String| Diagnostic::error(format!("template `{name}`: {problem}")).at(location);
        match cause.reason() {
            RenderErrorReason::MissingVariable(Some(path)) => {
                let error = mistake(format!("there is no value `{path}`"));
                let Some(key) = path.strip_prefix("vars.") else { return error };
                let given = self.set.vars.as_object().into_iter().flat_map(|vars| vars.keys());
                error
                    .with_help(format!("set `{key}` under `:template_vars:`"))
                    .suggesting(key, given.map(String::as_str))
            }
            RenderErrorReason::TemplateNotFound(_) => {
                Diagnostic::error(format!("there is no template `{name}`"))
            }
            RenderErrorReason::HelperNotFound(helper) => mistake(format!("there is no helper `{helper}`")),
            other => mistake(other.to_string()),
        }
    }
}

/// Whether a template with these words reads a value.
fn is_named(key: &str, words: &BTreeSet<String>) -> bool {
    words.contains(key) || (key == helpers::MODULE && words.contains(helpers::TYPE_OF))
}

struct Appender<'a>(&'a mut String);

impl handlebars::Output for Appender<'_> {
    fn write(&mut self, text: &str) -> std::io::Result<()> {
        self.0.push_str(text);
        Ok(())
    }
}
