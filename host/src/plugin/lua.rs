//! Plugins written in Lua.
//!
//! The builtins are known not to change what they are given, so on each thread they share one Lua state and one
//! copy of the model. Any other plugin gets a fresh state, with a copy of its own, for each header.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use mlua::{Function, Lua, LuaOptions, LuaSerdeExt, StdLib, Table, Value};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IntoDeserializer;

use super::contract::{Fragments, Manifest, Output, PluginOptions, Slot};
use super::{Job, Plugin};
use crate::diagnostic::{Diagnostic, Result};
use crate::source::Source;

const PRELUDE: &str = include_str!("prelude.lua");
const ENTRY_POINTS: [&str; 2] = ["generate", "generate_module"];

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
    Builtin { name: &'static str, source: &'static str },
    File(Source),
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
    fn new() -> mlua::Result<Self> {
        let lua = Lua::new_with(
            StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8,
            LuaOptions::default(),
        )?;
        let new_environment = lua.load(PRELUDE).set_name("=cmock").eval()?;
        Ok(Self { lua, new_environment })
    }

    fn load(&self, file_name: &str, source: &[u8]) -> mlua::Result<Table> {
        let environment = self.new_environment.call(())?;
        let chunk =
            self.lua.load(source).set_name(format!("@{file_name}")).set_mode(mlua::chunk::ChunkMode::Text);
        chunk.set_environment(environment).eval()
    }
}

impl Origin {
    /// The state that the plugin runs in, and the table that its file returns.
    fn instantiate(&self) -> mlua::Result<(Lua, Table)> {
        match self {
            Self::Builtin { name, source } => SHARED.with_borrow_mut(|shared| {
                let (interpreter, loaded) = match shared {
                    Some(shared) => shared,
                    None => shared.insert((Interpreter::new()?, FxHashMap::default())),
                };
                if !loaded.contains_key(name) {
                    loaded.insert(name, interpreter.load(&format!("{name}.lua"), source.as_bytes())?);
                }
                Ok((interpreter.lua.clone(), loaded[name].clone()))
            }),
            Self::File(source) => {
                let interpreter = Interpreter::new()?;
                let table = interpreter.load(&source.path.to_string_lossy(), &source.bytes)?;
                Ok((interpreter.lua, table))
            }
        }
    }
}

impl LuaPlugin {
    pub fn builtin(name: &'static str, source: &'static str) -> Result<Self> {
        Self::new(Origin::Builtin { name, source }, &PathBuf::from(name))
    }

    pub fn from_file(path: &Path) -> Result<Self> {
        Self::new(Origin::File(Source::read(path)?), path)
    }

    fn new(origin: Origin, shown: &Path) -> Result<Self> {
        let read_manifest = || {
            let (lua, table) = origin.instantiate()?;
            let stated = table.pairs::<String, Value>();
            let stated = stated
                .filter(|pair| !pair.as_ref().is_ok_and(|(key, _)| ENTRY_POINTS.contains(&key.as_str())));
            lua.from_value(Value::Table(lua.create_table_from(stated.collect::<mlua::Result<Vec<_>>>()?)?))
        };
        let manifest = read_manifest().map_err(|cause| Diagnostic::io("load the plugin", shown, &cause))?;
        Ok(Self { manifest, origin })
    }

    /// Tells `at` which function it is working on.
    fn run(&self, job: &Job<'_>, options: &PluginOptions, at: &mut Option<usize>) -> mlua::Result<Output> {
        let (lua, plugin) = self.origin.instantiate()?;
        let convert = || lua.unpack::<Table>(lua.to_value_with(job.module, AS_LUA)?);
        let module = match (&self.origin, job.shared_lua_module.get()) {
            (Origin::File(_), _) => convert()?,
            (_, Some(shared)) => shared.clone(),
            (_, None) => convert().map(|module| job.shared_lua_module.get_or_init(|| module).clone())?,
        };
        let options = lua.to_value_with(options, AS_LUA)?;

        let mut output = Output::default();
        if let Some(generate) = plugin.get::<Option<Function>>("generate_module")? {
            output.module = read_fragments(&lua, generate.call((&module, &options))?)?;
        }
        if let Some(generate) = plugin.get::<Option<Function>>("generate")? {
            let functions: Table = module.get("functions")?;
            for index in 0..job.module.functions.len() {
                *at = Some(index);
                let function: Value = functions.raw_get(index + 1)?;
                output.functions.push(read_fragments(&lua, generate.call((function, &module, &options))?)?);
            }
        }
        Ok(output)
    }
}

impl Plugin for LuaPlugin {
    fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Builtin { .. } => None,
            Origin::File(source) => Some(&source.path),
        }
    }

    fn generate(&self, job: &Job<'_>, options: &PluginOptions) -> Result<Output> {
        let mut at = None;
        self.run(job, options, &mut at).map_err(|cause| {
            let subject = at.map_or(&job.module.header, |index| &job.module.functions[index].name);
            Diagnostic::error(format!("plugin `{}` failed on `{subject}`: {cause}", self.manifest.name))
        })
    }
}

/// Each slot holds a string or a list of strings.
fn read_fragments(lua: &Lua, returned: Option<Table>) -> mlua::Result<Fragments> {
    let mut fragments = Fragments::default();
    let Some(table) = returned else { return Ok(fragments) };
    table.for_each(|key: mlua::LuaString, value: Value| {
        match &*key.to_str()? {
            "files" => fragments.files = lua.from_value(value)?,
            "notices" => fragments.notices = lua.from_value(value)?,
            name => {
                let slot = Slot::deserialize(IntoDeserializer::<mlua::Error>::into_deserializer(name))?;
                match value {
                    Value::Table(list) => {
                        for text in list.sequence_values() {
                            fragments.code.push((slot, text?));
                        }
                    }
                    text => fragments.code.push((slot, lua.unpack(text)?)),
                }
            }
        }
        Ok(())
    })?;
    Ok(fragments)
}
