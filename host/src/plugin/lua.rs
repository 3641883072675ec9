//! Plugins written in Lua.
//!
//! The builtins are known to finish and not to change what they are given, so on each thread they share one Lua
//! state and one copy of the model. Any other plugin gets a fresh state, under a [`guard`], for each header.

mod fault;
mod guard;
mod values;

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use mlua::{Function, Lua, LuaOptions, LuaSerdeExt, LuaString, StdLib, Table, Value};
use rustc_hash::FxHashMap;

use super::contract::{Manifest, Output, PluginOptions};
use super::limits::{Allowance, Limits, Log};
use super::{Failure, Job, Plugin};
use crate::diagnostic::{Diagnostic, Result};
use crate::model::Module;
use crate::source::Source;
use fault::{Fault, PLUGIN_CHUNK, Progress};
use values::{read_fragments, read_manifest};

const PRELUDE: &str = include_str!("prelude.lua");
const SANDBOX: &str = include_str!("lua/sandbox.lua");

/// `None` becomes `nil`, which unlike mlua's null is false.
const AS_LUA: mlua::serde::SerializeOptions = mlua::serde::SerializeOptions::new()
    .serialize_none_to_null(false)
    .serialize_unit_to_null(false)
    .set_array_metatable(false);

pub struct LuaPlugin {
    manifest: Manifest,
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

/// A Lua state with the `cmock` library.
struct Interpreter {
    lua: Lua,
    new_environment: Function,
}

thread_local! {
    /// The builtins' state, and those of them that it has loaded.
    static SHARED: RefCell<Option<(Interpreter, FxHashMap<&'static str, Table>)>> = const { RefCell::new(None) };
}

impl Interpreter {
    fn with_library() -> mlua::Result<(Lua, Table)> {
        let lua = Lua::new_with(
            StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8,
            LuaOptions::default(),
        )?;
        let library = lua.load(PRELUDE).set_name("=cmock").eval()?;
        Ok((lua, library))
    }

    /// For the builtins. Tests run their sources in the sandbox too, and get the same mocks.
    fn trusting() -> mlua::Result<Self> {
        let (lua, library) = Self::with_library()?;
        lua.globals().set("cmock", library)?;
        // Nearly all that they make is garbage at once, so this keeps the heap small and warm.
        lua.gc_set_mode(mlua::state::GcMode::Generational(mlua::state::GcGenParams::default()));
        let new_environment = lua.create_function(|lua, ()| Ok(lua.globals()))?;
        Ok(Self { lua, new_environment })
    }

    fn new(mut log: Log) -> mlua::Result<Self> {
        let (lua, library) = Self::with_library()?;
        let write_log = lua.create_function_mut(move |_, line: LuaString| {
            Ok(log.write(&String::from_utf8_lossy(&line.as_bytes())).err().map(|refusal| refusal.message))
        })?;
        let new_environment = lua.load(SANDBOX).set_name("=sandbox").call((library, write_log))?;
        Ok(Self { lua, new_environment })
    }

    /// The table that a plugin's file returns.
    fn load(&self, source: &[u8]) -> std::result::Result<Table, Fault> {
        let chunk = self.lua.load(source).set_name(PLUGIN_CHUNK).set_mode(mlua::chunk::ChunkMode::Text);
        match chunk.set_environment(self.new_environment.call(())?).call(())? {
            Value::Table(plugin) => Ok(plugin),
            _ => {
                Err(Diagnostic::error("it returns no table").with_help("end it with `return plugin`").into())
            }
        }
    }
}

impl Builtin {
    fn run<T>(
        self,
        work: impl FnOnce(&Lua, &Table, &Progress) -> std::result::Result<T, Fault>,
    ) -> std::result::Result<T, Failure> {
        let progress = Progress::default();
        let outcome = SHARED.with_borrow_mut(|shared| {
            let (interpreter, loaded) = match shared {
                Some(shared) => shared,
                None => shared.insert((Interpreter::trusting()?, FxHashMap::default())),
            };
            if !loaded.contains_key(self.name) {
                loaded.insert(self.name, interpreter.load(self.source.as_bytes())?);
            }
            work(&interpreter.lua, &loaded[self.name], &progress)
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
        let manifest = builtin.run(|_, plugin, _| read_manifest(plugin)).map_err(|failure| failure.cause)?;
        Ok(Self { manifest, origin: Origin::Builtin(builtin) })
    }

    pub fn from_file(path: &Path) -> Result<Self> {
        let source = Arc::new(Source::read(path)?);
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let manifest = guard::run(&source, &name, Limits::default(), |guard| read_manifest(&guard.load()?));
        Ok(Self { manifest: manifest.map_err(|failure| failure.cause)?, origin: Origin::File(source) })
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

    fn generate(&self, job: &Job<'_>, options: &PluginOptions) -> std::result::Result<Output, Failure> {
        match &self.origin {
            Origin::Builtin(builtin) => builtin.run(|lua, plugin, progress| {
                let module = match job.shared_lua_module.get() {
                    Some(shared) => shared,
                    None => {
                        convert(lua, job.module).map(|module| job.shared_lua_module.get_or_init(|| module))?
                    }
                };
                Arguments::new(lua, module, options)?.pass_to(plugin, progress, Allowance::unlimited())
            }),
            Origin::File(source) => {
                let (module, options, limits) =
                    (job.module.clone(), options.clone(), Limits::for_module(job.module));
                guard::run(source, &self.manifest.name, limits, move |guard| {
                    let arguments = Arguments::new(guard.lua(), &convert(guard.lua(), &module)?, &options)?;
                    arguments.pass_to(&guard.load()?, guard.progress(), limits.output())
                })
            }
        }
    }
}

fn convert(lua: &Lua, module: &Module) -> mlua::Result<Table> {
    lua.unpack(lua.to_value_with(module, AS_LUA)?)
}

/// What a plugin's two entry points are called with.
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

    fn pass_to(
        &self,
        plugin: &Table,
        progress: &Progress,
        mut allowance: Allowance,
    ) -> std::result::Result<Output, Fault> {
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
