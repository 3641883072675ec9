//! The plugins that a configuration switches on, in an order that does not depend on how it lists them.

use std::collections::BTreeMap;
use std::path::Path;

use super::catalogue::{SYNTAX_PLUGINS, SyntaxPlugins, load};
use super::contract::{Clause, Manifest, Output, PluginOptions};
use super::{Job, Plugin};
use crate::config::{Options, PluginChoice, Syntax};
use crate::diagnostic::{Diagnostic, Result};
use crate::model::Module;

pub struct PluginSet {
    /// Each after those that it needs, and otherwise by name.
    plugins: Vec<(Box<dyn Plugin>, PluginOptions)>,
    pub syntax: Syntax,
    /// Warnings about the configuration.
    pub notices: Vec<Diagnostic>,
}

type Loaded = BTreeMap<String, Box<dyn Plugin>>;

impl PluginSet {
    pub fn load(options: &Options) -> Result<Self> {
        let mut loaded = Loaded::new();
        for choice in &options.plugins {
            add(&mut loaded, choice, options)?;
        }
        add_needed(&mut loaded, Vec::new(), options)?;
        let SyntaxPlugins { legacy, fluent } = &*SYNTAX_PLUGINS;
        let syntax =
            options.syntax.unwrap_or(if loaded.contains_key(fluent) { Syntax::Both } else { Syntax::Legacy });
        let implied = [(legacy, Syntax::Legacy), (fluent, Syntax::Fluent)];
        let implied =
            implied.into_iter().filter(|(_, own)| syntax.includes(*own)).map(|(name, _)| name.clone());
        add_needed(&mut loaded, implied.collect(), options)?;
        refuse_clashes(&loaded)?;

        let mut set = Self { plugins: Vec::new(), syntax, notices: Vec::new() };
        while let Some(name) = loaded.keys().next().cloned() {
            set.move_in(&name, &mut loaded, options)?;
        }
        Ok(set)
    }

    fn move_in(&mut self, name: &str, loaded: &mut Loaded, options: &Options) -> Result<()> {
        let Some(plugin) = loaded.remove(name) else { return Ok(()) };
        for needed in &plugin.manifest().needs {
            self.move_in(needed, loaded, options)?;
        }
        let own = options_for(plugin.manifest(), options, &mut self.notices)?;
        self.plugins.push((plugin, own));
        Ok(())
    }

    pub fn names(&self) -> Vec<String> {
        self.plugins.iter().map(|(plugin, _)| plugin.manifest().name.clone()).collect()
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.plugins.iter().filter_map(|(plugin, _)| plugin.path())
    }

    /// None without the fluent syntax.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        let plugins = self.plugins.iter().filter(|_| self.syntax.includes(Syntax::Fluent));
        plugins.flat_map(|(plugin, _)| &plugin.manifest().clauses)
    }

    /// Hands each plugin's name and output to `take`, in order.
    pub fn run(&self, module: &Module, mut take: impl FnMut(&str, Output) -> Result<()>) -> Result<()> {
        let job = Job::new(module);
        for (plugin, options) in &self.plugins {
            let manifest = plugin.manifest();
            if manifest.syntax.is_none_or(|own| self.syntax.includes(own)) {
                take(&manifest.name, plugin.generate(&job, options)?)?;
            }
        }
        Ok(())
    }
}

fn add(loaded: &mut Loaded, choice: &PluginChoice, options: &Options) -> Result<()> {
    let plugin = load(choice, &options.plugin_paths)?;
    let name = plugin.manifest().name.clone();
    match loaded.get(&name) {
        Some(other) if other.path() != plugin.path() => {
            let message = format!("two different plugins are called `{name}`");
            Err(Diagnostic::error(message).at(choice.location.clone()).with_help("keep one of them"))
        }
        _ => {
            loaded.insert(name, plugin);
            Ok(())
        }
    }
}

/// Adds `wanted`, and then whatever any plugin needs.
fn add_needed(loaded: &mut Loaded, mut wanted: Vec<String>, options: &Options) -> Result<()> {
    loop {
        wanted.extend(loaded.values().flat_map(|plugin| plugin.manifest().needs.clone()));
        wanted.retain(|name| !loaded.contains_key(name));
        let Some(name) = wanted.pop() else { return Ok(()) };
        add(loaded, &PluginChoice { name: name.clone(), path: None, location: None }, options)?;
        if !loaded.contains_key(&name) {
            return Err(Diagnostic::error(format!("the file of plugin `{name}` states another name")));
        }
    }
}

fn refuse_clashes(loaded: &Loaded) -> Result<()> {
    let remove_one =
        |message: String| Diagnostic::error(message).with_help("remove one of them from `:plugins:`");
    let mut owners = BTreeMap::new();
    for (name, plugin) in loaded {
        if let Some(other) = plugin.manifest().excludes.iter().find(|other| loaded.contains_key(*other)) {
            return Err(remove_one(format!("plugins `{name}` and `{other}` cannot be used together")));
        }
        for clause in &plugin.manifest().clauses {
            if let Some(owner) = owners.insert(&clause.name, name) {
                return Err(remove_one(format!(
                    "plugins `{owner}` and `{name}` both define `{}`",
                    clause.name
                )));
            }
        }
    }
    Ok(())
}

fn options_for(
    manifest: &Manifest,
    options: &Options,
    notices: &mut Vec<Diagnostic>,
) -> Result<PluginOptions> {
    let mut own: PluginOptions =
        manifest.options.iter().map(|(key, spec)| (key.clone(), spec.default.clone())).collect();
    let name = &manifest.name;
    for (key, value) in options.plugin_options.get(name).into_iter().flatten() {
        match own.get_mut(key) {
            Some(default) if is_same_kind(default, value) => default.clone_from(value),
            Some(default) => {
                let message = format!("option `{key}` of plugin `{name}` cannot be {value}");
                return Err(
                    Diagnostic::error(message).with_help(format!("give a value like its default, {default}"))
                );
            }
            None => notices.push(
                Diagnostic::warning(format!("plugin `{name}` has no option `{key}`"))
                    .suggesting(key, manifest.options.keys().map(String::as_str)),
            ),
        }
    }
    Ok(own)
}

/// Lua does not tell an empty list from an empty map.
fn is_same_kind(default: &serde_json::Value, given: &serde_json::Value) -> bool {
    let is_collection = |value: &serde_json::Value| value.is_array() || value.is_object();
    std::mem::discriminant(default) == std::mem::discriminant(given)
        || (is_collection(default) && is_collection(given))
}
