//! Compiles the builtin plugins and the `cmock` library.

use std::path::Path;
use std::{env, fs};

use mlua::Lua;

use super::{Result, read_all};

pub const PRELUDE: &str = "host/src/plugin/prelude.lua";

pub fn write_bytecode(out: &Path) -> Result<()> {
    let lua = Lua::new();
    // Bytecode has this machine's byte order. For a target with the other one, the source loads just as well.
    let is_portable = (env::var("CARGO_CFG_TARGET_ENDIAN")? == "little") == cfg!(target_endian = "little");
    // The names are those that `plugin/lua/fault.rs` finds in Lua's messages.
    let compile = |source: String, name: &str| -> Result<Vec<u8>> {
        let bytecode = lua.load(&source).set_name(name).into_function()?.dump(false);
        Ok(if is_portable { bytecode } else { source.into() })
    };
    fs::write(out.join("prelude"), compile(fs::read_to_string(PRELUDE)?, "=cmock")?)?;
    fs::create_dir_all(out.join("builtins"))?;
    for (name, source) in read_all("plugins-builtin", "lua")? {
        let bytecode = compile(source, "=plugin").map_err(|cause| format!("{name}.lua: {cause}"))?;
        fs::write(out.join("builtins").join(name), bytecode)?;
    }
    Ok(())
}
