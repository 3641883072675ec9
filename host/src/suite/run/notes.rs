//! What a runner sends besides verdicts: its tests' calls, and where it crashed. None of it can pass a test.
#![cfg_attr(windows, expect(dead_code, reason = "no runner there sends a crash"))]

use super::calls::Logs;

/// All that one process has sent.
#[derive(Default)]
pub struct Notes {
    /// Set once the runner's handlers are in place.
    pub start: Option<Start>,
    pub fault: Option<Fault>,
    pub logs: Logs,
    /// The program's words may have 32 or 64 bits, whatever ours have.
    word_bytes: usize,
}

#[derive(Clone, Copy)]
pub struct Start {
    /// Where the variable [`ANCHOR`] was loaded.
    pub anchor: u64,
    pub stack_top: u64,
}

pub const ANCHOR: &str = "Unity";

/// A crash as the runner saw it.
pub struct Fault {
    /// 0 for a call of `exit`.
    pub signal: i32,
    /// The signal's `si_code`.
    pub code: i32,
    pub address: u64,
    pub stack_pointer: u64,
    pub program_counter: u64,
    /// An address in each function that was running, innermost first.
    pub frames: Vec<u64>,
}

impl Notes {
    pub fn has_called_exit(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.signal == 0)
    }

    /// Takes a record with data, as `runner/progress.c.hbs` and `runner/crash.c.hbs` send them.
    pub fn add(&mut self, letter: u8, data: &[u8]) {
        match letter {
            b'c' => return self.logs.add(data),
            b'w' => self.word_bytes = data.len() / 2,
            _ => {}
        }
        let words: Vec<_> = data.chunks(self.word_bytes.max(1)).map_while(word).collect();
        match (letter, &words[..], &mut self.fault) {
            (b'w', &[anchor, stack_top], _) => self.start = Some(Start { anchor, stack_top }),
            // A later one is a consequence, as when another thread crashes too.
            (b'x', &[signal, code, address, stack_pointer, program_counter], None) => {
                let (signal, code, frames) = (signal as i32, code as i32, Vec::new());
                self.fault = Some(Fault { signal, code, address, stack_pointer, program_counter, frames });
            }
            (b'f', frames, Some(fault)) => fault.frames.extend(frames),
            _ => {}
        }
    }
}

fn word(bytes: &[u8]) -> Option<u64> {
    match bytes.try_into() {
        Ok(narrow) => Some(u32::from_ne_bytes(narrow).into()),
        Err(_) => bytes.try_into().ok().map(u64::from_ne_bytes),
    }
}
