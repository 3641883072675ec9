//! Plugins written in Lua.
//!
//! The builtins are known to finish and not to change what they are given, so on each thread they share one Lua
//! state and one copy of the model. Any other plugin gets a fresh state, under a [`guard`], for each header.

mod clock;
mod fault;
mod guard;
mod values;

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use mlua::{Function, Lua, LuaOptions, LuaSerdeExt, StdLib, Table, Value};
use rustc_hash::FxHashMap;

use super::contract::{Manifest, Output, PluginOptions};
use super::limits::{Allowance, Limits};
use super::{Answer, Job, Plugin};
use crate::base::diagnostic::Result;
use crate::base::source::Source;
use crate::mock::model::{AddedPrototype, Module};
use fault::{PLUGIN_CHUNK, Progress};
use values::{read_fragments, read_manifest, read_prototypes};

const PRELUDE: &str = include_str!("prelude.lua");

/// `None` becomes `nil`, which unlike mlua's null is false.
const AS_LUA: mlua::serde::SerializeOptions = mlua::serde::SerializeOptions::new()
    .serialize_none_to_null(false)
    .serialize_unit_to_null(false)
    .set_array_metatable(false);

pub struct LuaPlugin {
    manifest: Manifest,
    adds_prototypes: bool,
    origin: Origin,
}

enum Origin {
    Builtin(Builtin),
    File(Arc<Source>),
}

#[derive(Clone, Copy)]
struct Builtin {
    name: &'static str,
    source: &'static str,
}

/// The builtins' state, and those of them that it has loaded.
type Shared = (Lua, FxHashMap<&'static str, Table>);

thread_local! {
    static SHARED: RefCell<Option<Shared>> = const { RefCell::new(None) };
}

/// A Lua state, and its `cmock` library.
fn new_state() -> mlua::Result<(Lua, Table)> {
    let lua =
        Lua::new_with(StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8, LuaOptions::default())?;
    let library = lua.load(PRELUDE).set_name("=cmock").call(())?;
    Ok((lua, library))
}

/// For the builtins. Tests run their sources in the sandbox too, and get the same mocks.
fn trusting_state() -> mlua::Result<Lua> {
    let (lua, library) = new_state()?;
    lua.globals().set("cmock", library)?;
    Ok(lua)
}

impl Builtin {
    fn run<T>(self, work: impl FnOnce(&Lua, &Table, &Progress) -> fault::Result<T>) -> Answer<T> {
        let progress = Progress::default();
        let outcome = SHARED.with_borrow_mut(|shared| {
            let (lua, loaded) = match shared {
                Some(shared) => shared,
                None => shared.insert((trusting_state()?, FxHashMap::default())),
            };
            if !loaded.contains_key(self.name) {
                loaded.insert(self.name, lua.load(self.source).set_name(PLUGIN_CHUNK).call(())?);
            }
            work(lua, &loaded[self.name], &progress)
        });
        outcome.map_err(|fault| {
            fault.explain(
                &Source::new(format!("{}.lua", self.name), self.source),
                &progress,
                Limits::default(),
            )
        })
    }
}

impl LuaPlugin {
    pub fn builtin(name: &'static str, source: &'static str) -> Result<Self> {
        let builtin = Builtin { name, source };
        let (manifest, adds_prototypes) =
            builtin.run(|_, plugin, _| describe(plugin)).map_err(|failure| failure.cause)?;
        Ok(Self { manifest, adds_prototypes, origin: Origin::Builtin(builtin) })
    }

    pub fn from_file(path: &Path) -> Result<Self> {
        let source = Arc::new(Source::read(path)?);
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let described = guard::run(&source, &name, Limits::default(), |guard| describe(&guard.load()?));
        let (mut manifest, adds_prototypes) = described.map_err(|failure| failure.cause)?;
        manifest.clauses.iter_mut().for_each(|clause| clause.find_in(&source));
        Ok(Self { manifest, adds_prototypes, origin: Origin::File(source) })
    }
}

impl Plugin for LuaPlugin {
    fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Builtin(_) => None,
            Origin::File(source) => Some(&source.path),
        }
    }

    fn generate(&self, job: &Job<'_>, options: &PluginOptions) -> Answer<Output> {
        self.call(job, options, Arguments::pass_to)
    }

    fn adds_prototypes(&self) -> bool {
        self.adds_prototypes
    }

    fn prototypes(&self, job: &Job<'_>, options: &PluginOptions) -> Answer<Vec<AddedPrototype>> {
        self.call(job, options, Arguments::ask_for_prototypes)
    }
}

type Hook<T> = fn(&Arguments, &Table, &Progress, Allowance) -> fault::Result<T>;

impl LuaPlugin {
    fn call<T: Send + 'static>(&self, job: &Job<'_>, options: &PluginOptions, hook: Hook<T>) -> Answer<T> {
        match &self.origin {
            Origin::Builtin(builtin) => builtin.run(|lua, plugin, progress| {
                let module = match job.shared_lua_module.get() {
                    Some(shared) => shared,
                    None => {
                        convert(lua, job.module).map(|module| job.shared_lua_module.get_or_init(|| module))?
                    }
                };
                hook(&Arguments::new(lua, module, options)?, plugin, progress, Allowance::unlimited())
            }),
            Origin::File(source) => {
                let (module, options, limits) =
                    (job.module.clone(), options.clone(), Limits::for_module(job.module));
                guard::run(source, &self.manifest.name, limits, move |guard| {
                    let arguments = Arguments::new(guard.lua(), &convert(guard.lua(), &module)?, &options)?;
                    hook(&arguments, &guard.load()?, guard.progress(), limits.output())
                })
            }
        }
    }
}

/// Its manifest, and whether it adds prototypes.
fn describe(plugin: &Table) -> fault::Result<(Manifest, bool)> {
    Ok((read_manifest(plugin)?, plugin.raw_get::<Value>("prototypes")?.is_function()))
}

fn convert(lua: &Lua, module: &Module) -> mlua::Result<Table> {
    lua.unpack(lua.to_value_with(module, AS_LUA)?)
}

/// What a plugin's entry points are called with.
struct Arguments {
    module: Table,
    /// Taken beforehand, as a plugin may sort or shorten its own list of them.
    functions: Vec<Value>,
    options: Value,
}

impl Arguments {
    fn new(lua: &Lua, module: &Table, options: &PluginOptions) -> mlua::Result<Self> {
        let options = lua.to_value_with(options, AS_LUA)?;
        Ok(Self { module: module.clone(), functions: module.raw_get("functions")?, options })
    }

    fn ask_for_prototypes(
        &self,
        plugin: &Table,
        _: &Progress,
        mut allowance: Allowance,
    ) -> fault::Result<Vec<AddedPrototype>> {
        let returned = plugin.get::<Function>("prototypes")?.call((&self.module, &self.options))?;
        read_prototypes(&returned, &mut allowance)
    }

    fn pass_to(
        &self,
        plugin: &Table,
        progress: &Progress,
        mut allowance: Allowance,
    ) -> fault::Result<Output> {
        let Self { module, functions, options } = self;
        let mut output = Output::default();
        if let Some(generate) = plugin.get::<Option<Function>>("generate_module")? {
            output.module = read_fragments(generate.call((module, options))?, &mut allowance)?;
        }
        if let Some(generate) = plugin.get::<Option<Function>>("generate")? {
            for (index, function) in functions.iter().enumerate() {
                progress.start_function(index);
                output
                    .functions
                    .push(read_fragments(generate.call((function, module, options))?, &mut allowance)?);
            }
        }
        Ok(output)
    }
}
