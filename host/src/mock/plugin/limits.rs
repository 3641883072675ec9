//! What a user's plugin may use up on one header. The limits grow with the header, so size alone never meets one.

use std::io::Write;
use std::time::Duration;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::mock::model::Module;

/// What a file or a notice counts for besides its text, so that a flood of empty ones is refused too.
const RECORD_BYTES: usize = 1024;

/// Of a plugin's own error message.
pub const MAX_MESSAGE_BYTES: usize = 2000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// Functions, parameters, types, members, enumerators, typedefs and variables.
    items: u32,
}

impl Limits {
    pub fn for_module(module: &Module) -> Self {
        let functions = module.functions.iter().map(|function| 1 + function.parameters.len());
        let types = module
            .types
            .iter()
            .map(|own| 1 + own.members.len().max(own.declared_members.len()) + own.enumerators.len());
        let declarations = [module.typedefs.len(), module.variables.len()];
        Self {
            items: functions.chain(types).chain(declarations).sum::<usize>().try_into().unwrap_or(u32::MAX),
        }
    }

    pub fn lua_lines(self) -> u64 {
        5_000_000 + 5_000 * u64::from(self.items)
    }

    /// For what counting lines cannot see: one pattern, or one operation on long strings, can take any time.
    pub fn lua_time(self) -> Duration {
        Duration::from_secs(2) + Duration::from_millis(2) * self.items
    }

    #[cfg(feature = "wasm")]
    pub fn wasm_instructions(self) -> u64 {
        200 * self.lua_lines()
    }

    pub fn memory_bytes(self) -> usize {
        (self.items as usize).saturating_mul(16 << 10).saturating_add(64 << 20)
    }

    pub fn output(self) -> Allowance {
        let limit = self.memory_bytes() / 4;
        Allowance { limit, left: limit }
    }

    pub fn out_of_memory(self) -> Diagnostic {
        Diagnostic::error(format!(
            "it needs more than its limit of {} MiB of memory",
            self.memory_bytes() >> 20
        ))
    }
}

pub fn unfinished(limit: &str) -> Diagnostic {
    Diagnostic::error(format!("it did not finish within its limit of {limit}"))
}

/// How much more a plugin may return.
pub struct Allowance {
    limit: usize,
    left: usize,
}

impl Allowance {
    pub fn unlimited() -> Self {
        Self { limit: usize::MAX, left: usize::MAX }
    }

    fn exceeded(&self) -> Diagnostic {
        Diagnostic::error(format!("it returned more than its limit of {} MiB of output", self.limit >> 20))
    }

    /// Counts one value that holds this many bytes.
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.left = self
            .left
            .checked_sub(bytes.saturating_add(size_of::<String>()))
            .ok_or_else(|| self.exceeded())?;
        Ok(())
    }

    /// Counts files and notices.
    pub fn spend_on_records(&mut self, count: usize) -> Result<()> {
        self.spend(count.saturating_mul(RECORD_BYTES))
    }
}

/// A plugin's debugging output. It is printed at once, as it matters most when the plugin then fails.
pub struct Log {
    name: String,
    limit: usize,
    written: usize,
}

impl Log {
    pub fn new(name: &str, limits: Limits) -> Self {
        Self { name: name.into(), limit: limits.memory_bytes() / 64, written: 0 }
    }

    pub fn write(&mut self, message: &str) -> Result<()> {
        let line = format!("[{}] {message}\n", self.name);
        self.written = self.written.saturating_add(line.len());
        if self.written > self.limit {
            return Err(Diagnostic::error(format!(
                "it logged more than its limit of {} MiB",
                self.limit >> 20
            )));
        }
        // With stderr closed, there is nobody to tell.
        let _ = anstream::stderr().write_all(line.as_bytes());
        Ok(())
    }
}
