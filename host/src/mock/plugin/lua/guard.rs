//! Holds a user's Lua plugin to its limits.
//!
//! A hook counts its lines. No hook runs inside one call to C, such as a pattern match, so the plugin also runs on a
//! thread of its own, which the caller can leave behind.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use mlua::chunk::ChunkMode;
use mlua::{HookTriggers, Lua, LuaString, Table, Value, VmState};

use super::clock::Clock;
use super::fault::{Fault, PLUGIN_CHUNK, Progress, Result};
use super::new_state;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::mock::plugin::Answer;
use crate::mock::plugin::limits::{Limits, Log};

const SANDBOX: &str = include_str!("sandbox.lua");

/// Enough for the 200 nested calls to C that Lua allows.
const STACK_BYTES: usize = 8 << 20;

const WATCH_INTERVAL: Duration = Duration::from_millis(50);

/// A fresh Lua state for one plugin.
pub struct Guard {
    lua: Lua,
    /// The globals that it sees.
    environment: Table,
    source: Arc<Source>,
    progress: Arc<Progress>,
    limits: Limits,
}

impl Guard {
    pub fn lua(&self) -> &Lua {
        &self.lua
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Runs the plugin's file. The limits apply from here on, so what the state already holds is free.
    pub fn load(&self) -> Result<Table> {
        let (lua, progress, limit) = (self.lua(), self.progress.clone(), self.limits.lua_lines());
        lua.set_memory_limit(lua.used_memory().saturating_add(self.limits.memory_bytes()))?;
        let lines = Cell::new(0);
        lua.set_global_hook(HookTriggers::EVERY_LINE, move |_, debug| {
            // Raised on every line from then on, so that `pcall` gains nothing.
            if progress.is_stopped() {
                return Err(mlua::Error::runtime("stopped"));
            }
            if debug.source().source.as_deref() == Some(PLUGIN_CHUNK) {
                progress.start_line(debug.current_line().unwrap_or_default());
            }
            if lines.replace(lines.get() + 1) == limit {
                progress.stop(format!("{limit} lines of Lua"));
            }
            Ok(VmState::Continue)
        })?;
        let chunk = lua.load(&self.source.bytes[..]).set_name(PLUGIN_CHUNK).set_mode(ChunkMode::Text);
        match chunk.set_environment(self.environment.clone()).call(())? {
            Value::Table(plugin) => Ok(plugin),
            _ => {
                Err(Diagnostic::error("it returns no table").with_help("end it with `return plugin`").into())
            }
        }
    }
}

fn new_sandbox(mut log: Log) -> mlua::Result<(Lua, Table)> {
    let (lua, library) = new_state()?;
    let write_log = lua.create_function_mut(move |_, line: LuaString| {
        Ok(log.write(&String::from_utf8_lossy(&line.as_bytes())).err().map(|refusal| refusal.message))
    })?;
    let environment = lua.load(SANDBOX).set_name("=sandbox").call((library, write_log))?;
    Ok((lua, environment))
}

pub fn run<T: Send + 'static>(
    source: &Arc<Source>,
    name: &str,
    limits: Limits,
    work: impl FnOnce(&Guard) -> Result<T> + Send + 'static,
) -> Answer<T> {
    let progress = Arc::new(Progress::default());
    let (sender, receiver) = channel();
    let worker = {
        let (source, progress, log) = (source.clone(), progress.clone(), Log::new(name, limits));
        move || {
            let explain = |fault: Fault| fault.explain(&source, &progress, limits);
            // The state is freed after the result is sent, so that nobody waits for that.
            let _ = match new_sandbox(log) {
                Ok((lua, environment)) => {
                    let guard = Guard {
                        lua,
                        environment,
                        source: source.clone(),
                        progress: progress.clone(),
                        limits,
                    };
                    sender.send(work(&guard).map_err(explain))
                }
                Err(cause) => sender.send(Err(explain(cause.into()))),
            };
        }
    };
    let broken = |message: String| progress.failure(Diagnostic::error(message), source, None);
    let clock = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(worker)
        .map(Clock::of)
        .map_err(|cause| broken(format!("cannot start a thread for it: {cause}")))?;
    loop {
        let received = receiver.recv_timeout(WATCH_INTERVAL);
        if received.is_err() && clock.elapsed() > limits.lua_time() {
            progress.stop(format!("{:.1} s of processor time", limits.lua_time().as_secs_f32()));
        }
        match (progress.runaway(source), received) {
            (Some(failure), _) => return Err(failure),
            (None, Ok(outcome)) => return outcome,
            (None, Err(RecvTimeoutError::Disconnected)) => return Err(broken("its thread crashed".into())),
            (None, Err(RecvTimeoutError::Timeout)) => {}
        }
    }
}
