//! The plugins that a configuration switches on, in an order that does not depend on how it lists them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use super::catalogue::load;
use super::contract::{Clause, Manifest, Output, PluginOptions};
use super::roles::{ROLES, Roles};
use super::{Answer, Job, Plugin, failed_on};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::canonical;
use crate::config::{Options, PluginChoice, Syntax};
use crate::mock::model::{AddedPrototype, Module};

pub struct PluginSet {
    /// Each after those that it needs, and otherwise by name.
    plugins: Vec<Member>,
    pub syntax: Syntax,
    /// Warnings about the configuration.
    pub notices: Vec<Diagnostic>,
}

struct Member {
    plugin: Box<dyn Plugin>,
    options: PluginOptions,
    /// Once it has run away, the remaining headers do not wait for it to do so again.
    runaway: OnceLock<Diagnostic>,
}

type Loaded = BTreeMap<String, Box<dyn Plugin>>;

type Hook<T> = fn(&dyn Plugin, &Job<'_>, &PluginOptions) -> Answer<T>;

impl Member {
    fn ask<T>(&self, job: &Job<'_>, hook: Hook<T>) -> Result<T> {
        if let Some(earlier) = self.runaway.get() {
            return Err(earlier.clone());
        }
        hook(&*self.plugin, job, &self.options).map_err(|failure| {
            let error = failed_on(&self.plugin.manifest().name, job.module, failure.function, failure.cause);
            if failure.is_runaway { self.runaway.get_or_init(|| error).clone() } else { error }
        })
    }
}

impl PluginSet {
    pub fn load(options: &Options) -> Result<Self> {
        let mut loaded = Loaded::new();
        // Files come first, so that each stands for its name wherever else that is listed or needed.
        let (files, names): (Vec<_>, Vec<_>) =
            options.plugins.iter().partition(|choice| choice.path.is_some());
        for choice in files.into_iter().chain(names) {
            add(&mut loaded, choice, options)?;
        }
        add_needed(&mut loaded, options)?;
        let Roles { legacy, fluent, .. } = &*ROLES;
        let syntax =
            options.syntax.unwrap_or(if loaded.contains_key(fluent) { Syntax::Both } else { Syntax::Legacy });
        for (name, own) in [(legacy, Syntax::Legacy), (fluent, Syntax::Fluent)] {
            if syntax.includes(own) {
                add(&mut loaded, &PluginChoice::named(name), options)?;
            }
        }
        add_needed(&mut loaded, options)?;
        refuse_clashes(&loaded)?;

        let mut set = Self { plugins: Vec::new(), syntax, notices: Vec::new() };
        for name in options.plugin_options.keys().filter(|name| !loaded.contains_key(*name)) {
            let warning = Diagnostic::warning(format!(
                "`:plugin_options` names `{name}`, which is not among the plugins"
            ));
            set.notices.push(warning.suggesting(name, loaded.keys().map(String::as_str)));
        }
        while let Some(name) = loaded.keys().next().cloned() {
            set.move_in(&name, &mut loaded, options)?;
        }
        Ok(set)
    }

    /// Takes a plugin out of `loaded` and appends it, after those that it needs.
    fn move_in(&mut self, name: &str, loaded: &mut Loaded, options: &Options) -> Result<()> {
        let Some(plugin) = loaded.remove(name) else { return Ok(()) };
        for needed in &plugin.manifest().needs {
            self.move_in(needed, loaded, options)?;
        }
        let own = options_for(plugin.manifest(), options, &mut self.notices)?;
        self.plugins.push(Member { plugin, options: own, runaway: OnceLock::new() });
        Ok(())
    }

    pub fn names(&self) -> Vec<String> {
        self.plugins.iter().map(|member| member.plugin.manifest().name.clone()).collect()
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.plugins.iter().filter_map(|member| member.plugin.path())
    }

    /// None without the fluent syntax.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        let plugins =
            self.running().map(|member| &*member.plugin).filter(|_| self.syntax.includes(Syntax::Fluent));
        plugins.clone().flat_map(move |plugin| clauses_in_force(plugin, plugins.clone()))
    }

    /// Hands each plugin's name and output to `take`, in order.
    pub fn run(&self, module: &Module, mut take: impl FnMut(&str, Output) -> Result<()>) -> Result<()> {
        let job = Job::new(module);
        for member in self.running() {
            let output = member.ask(&job, |plugin, job, options| plugin.generate(job, options))?;
            take(&member.plugin.manifest().name, output)?;
        }
        Ok(())
    }

    /// Hands each prototype that a plugin adds to `take`, in order.
    pub fn prototypes(
        &self,
        module: &Module,
        mut take: impl FnMut(AddedPrototype) -> Result<()>,
    ) -> Result<()> {
        let job = Job::new(module);
        for member in self.running().filter(|member| member.plugin.adds_prototypes()) {
            let asked = member.ask(&job, |plugin, job, options| plugin.prototypes(job, options))?;
            let name = &member.plugin.manifest().name;
            asked
                .into_iter()
                .try_for_each(&mut take)
                .map_err(|cause| failed_on(name, module, None, cause))?;
        }
        Ok(())
    }

    pub fn adds_prototypes(&self) -> bool {
        self.running().any(|member| member.plugin.adds_prototypes())
    }

    /// Those whose syntax is on.
    fn running(&self) -> impl Iterator<Item = &Member> + Clone {
        self.plugins
            .iter()
            .filter(|member| member.plugin.manifest().syntax.is_none_or(|own| self.syntax.includes(own)))
    }
}

fn add(loaded: &mut Loaded, choice: &PluginChoice, options: &Options) -> Result<()> {
    if choice.path.is_none() && loaded.contains_key(&choice.name) {
        return Ok(());
    }
    let plugin = load(choice, &options.plugin_paths)?;
    let name = plugin.manifest().name.clone();
    let other = loaded.get(&name).and_then(|other| other.path());
    if let Some((one, other)) = other.zip(plugin.path())
        && canonical(one).ok() != canonical(other).ok()
    {
        let message = format!("{} and {} are both the plugin `{name}`", one.display(), other.display());
        return Err(Diagnostic::error(message).at(choice.location.clone()).with_help("keep one of them"));
    }
    loaded.entry(name).or_insert(plugin);
    Ok(())
}

fn add_needed(loaded: &mut Loaded, options: &Options) -> Result<()> {
    let unmet = |loaded: &Loaded| {
        loaded.iter().find_map(|(name, plugin)| {
            let needed = plugin.manifest().needs.iter().find(|needed| !loaded.contains_key(*needed))?;
            Some((name.clone(), needed.clone()))
        })
    };
    while let Some((name, needed)) = unmet(loaded) {
        add(loaded, &PluginChoice::named(&needed), options).map_err(|cause| Diagnostic {
            message: format!("plugin `{name}` needs `{needed}`: {}", cause.message),
            ..cause
        })?;
    }
    Ok(())
}

/// A user's clause takes the place of a builtin's with that name, so that a new builtin breaks no user's plugin.
fn clauses_in_force<'a>(
    plugin: &'a dyn Plugin,
    all: impl Iterator<Item = &'a dyn Plugin> + Clone,
) -> impl Iterator<Item = &'a Clause> {
    plugin.manifest().clauses.iter().filter(move |clause| {
        let mut from_users =
            all.clone().filter(|other| other.path().is_some()).flat_map(|other| &other.manifest().clauses);
        plugin.path().is_some() || clause.is_announced() || from_users.all(|other| other.name != clause.name)
    })
}

fn refuse_clashes(loaded: &Loaded) -> Result<()> {
    let remove_one =
        |message: String| Diagnostic::error(message).with_help("remove one of them from `:plugins:`");
    let mut owners = BTreeMap::new();
    for (name, plugin) in loaded {
        if let Some(other) = plugin.manifest().excludes.iter().find(|other| loaded.contains_key(*other)) {
            return Err(remove_one(format!("plugins `{name}` and `{other}` cannot be used together")));
        }
        for clause in clauses_in_force(&**plugin, loaded.values().map(|other| &**other)) {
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
