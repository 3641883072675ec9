//! Turns whatever stops a Lua plugin into a message at a line of its file.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::mock::plugin::Failure;
use crate::mock::plugin::limits::{Limits, MAX_MESSAGE_BYTES, unfinished};

/// What Lua calls a plugin's file. A path would be cut short in messages, and could end up in the output.
pub const PLUGIN_CHUNK: &str = "=plugin";

/// Standard globals that plugins do without.
const WITHHELD: [&str; 11] = [
    "io",
    "os",
    "debug",
    "package",
    "coroutine",
    "require",
    "dofile",
    "loadfile",
    "load",
    "collectgarbage",
    "_G",
];

pub type Result<T> = std::result::Result<T, Fault>;

pub enum Fault {
    Lua(mlua::Error),
    /// It broke the contract.
    Refused(Diagnostic),
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        Self::Lua(error)
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(diagnostic)
    }
}

/// How far a plugin has come. Another thread may look.
#[derive(Default)]
pub struct Progress {
    /// Both count from 1, and are 0 before the first.
    function: AtomicUsize,
    line: AtomicUsize,
    /// The limit that it has run into.
    stopped_by: OnceLock<String>,
}

impl Progress {
    pub fn start_function(&self, index: usize) {
        self.function.store(index + 1, Relaxed);
    }

    pub fn start_line(&self, line: usize) {
        self.line.store(line, Relaxed);
    }

    pub fn stop(&self, limit: String) {
        self.stopped_by.get_or_init(|| limit);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped_by.get().is_some()
    }

    /// The failure of a plugin that was stopped, whatever it has done since.
    pub fn runaway(&self, source: &Source) -> Option<Failure> {
        let cause =
            unfinished(self.stopped_by.get()?).with_help("look for an endless loop, or a slow pattern");
        Some(Failure { is_runaway: true, ..self.failure(cause, source, None) })
    }

    pub fn failure(&self, cause: Diagnostic, source: &Source, line: Option<usize>) -> Failure {
        let line = line.or(Some(self.line.load(Relaxed))).filter(|line| *line > 0);
        Failure {
            cause: cause.at(line.map(|line| source.locate_line(line))),
            function: self.function.load(Relaxed).checked_sub(1),
            is_runaway: false,
        }
    }
}

impl Fault {
    pub fn explain(self, source: &Source, progress: &Progress, limits: Limits) -> Failure {
        let (cause, line) = match self {
            Self::Refused(cause) => (cause, None),
            Self::Lua(mlua::Error::MemoryError(_)) => (limits.out_of_memory(), None),
            Self::Lua(mlua::Error::RuntimeError(text) | mlua::Error::SyntaxError { message: text, .. }) => {
                describe(&text)
            }
            Self::Lua(other) => describe(&other.to_string()),
        };
        progress.failure(cause, source, line)
    }
}

/// Splits `chunk:12: rest`.
fn split_position(text: &str) -> Option<(&str, usize, &str)> {
    let (chunk, rest) = text.trim_start().split_once(':')?;
    let (line, rest) = rest.split_once(':')?;
    Some((chunk, line.parse().ok()?, rest.trim_start()))
}

/// Lua's message, and the innermost line of the plugin that it or its traceback names.
fn describe(text: &str) -> (Diagnostic, Option<usize>) {
    let own = &PLUGIN_CHUNK[1..];
    let line =
        text.lines().filter_map(split_position).find(|(chunk, ..)| *chunk == own).map(|(_, line, _)| line);
    let message = text.split("\nstack traceback:").next().unwrap_or(text);
    let message = &message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)];
    let error = Diagnostic::error(match split_position(message) {
        Some((chunk, _, rest)) if chunk == own || chunk == "sandbox" => rest.to_owned(),
        Some(("cmock" | "template", _, rest)) => format!("the `cmock` library was given a bad value: {rest}"),
        _ => message.to_owned(),
    });
    match WITHHELD.iter().find(|name| message.contains(&format!("(global '{name}')"))) {
        Some(name) => (
            error.with_help(format!("a plugin is one file and a pure function, so it has no `{name}`")),
            line,
        ),
        None => (error, line),
    }
}
