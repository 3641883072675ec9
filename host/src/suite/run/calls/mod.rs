//! Gathers what is said of each test's calls, and makes its trace and its suggestions of that.

mod clauses;
mod message;
mod scope;
mod show;
mod suggest;

use std::cell::LazyCell;
use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};

use super::image::Image;
use crate::suite::{Argument, Call, Calls, Outcome, Stage, TestResult, Verdict};
use message::{Hex, Message, SentCall, Unexpected, Value, Zeroed};
use show::Memory;

/// How many calls of one test are kept. An endless loop makes a great many before it is stopped.
const MAX_CALLS: usize = 10_000;

/// The calls of each test, by its index.
#[derive(Default)]
pub struct Logs {
    by_test: BTreeMap<usize, Log>,
    pub running: Option<usize>,
}

#[derive(Default)]
struct Log {
    left_out: usize,
    calls: VecDeque<Logged>,
    stage: Stage,
    let_through: Vec<LetThrough>,
}

struct Logged {
    call: SentCall,
    /// Its result, and how many calls began while it lasted.
    end: Option<(Option<Value>, usize)>,
}

struct LetThrough {
    call: SentCall,
    stage: Stage,
    how: Unexpected,
    zeroed: Vec<Zeroed>,
}

impl Logs {
    /// A message that cannot be read is passed over.
    pub fn add(&mut self, json: &[u8]) {
        match (serde_json::from_slice(json), self.running) {
            (Ok(Message::Test(index)), _) => self.running = Some(index.size()),
            (Ok(message), Some(test)) => self.by_test.entry(test).or_default().add(message),
            _ => {}
        }
    }

    pub fn append(&mut self, later: &mut Self) {
        self.by_test.append(&mut later.by_test);
    }

    pub fn is_empty(&self) -> bool {
        self.by_test.is_empty()
    }

    /// Gives each result its calls. `folders` are the include path of the `test` file.
    pub fn hand_to(
        self,
        results: &mut BTreeMap<usize, TestResult>,
        image: Option<&Image<'_>>,
        test: &Path,
        folders: &[PathBuf],
    ) {
        let memory = Memory::new(image);
        let names = LazyCell::new(|| scope::names_at_file_scope(test, folders));
        let scope = scope::Scope { test, has_name: &|name| names.contains(name) };
        for (index, log) in self.by_test {
            let Some(result) = results.get_mut(&index) else { continue };
            result.calls = log.shown(&memory);
            result.suggestions = suggest::suggestions(&log.let_through, &memory, &scope);
            // The engine fails such a test when it verifies, which a test can prevent.
            if let Some(first) = log.let_through.first().filter(|_| result.verdict < Verdict::Failed) {
                result.verdict = Verdict::Failed;
                result.message = format!("Function {}:Called more times than expected.", first.call.function);
            }
        }
    }
}

impl Log {
    fn add(&mut self, message: Message) {
        match message {
            Message::Test(_) => {}
            Message::Stage(stage) => self.stage = stage,
            Message::Call(call) => {
                if self.calls.is_empty() {
                    self.left_out = call.earlier_calls.as_ref().map_or(0, Hex::size);
                } else if self.calls.len() == MAX_CALLS {
                    self.calls.pop_front();
                    self.left_out += 1;
                }
                self.calls.push_back(Logged { call, end: None });
            }
            Message::Return { id, result } => {
                if let Some((later_calls, logged)) = self.newest(&id) {
                    logged.end = Some((result, later_calls));
                }
            }
            Message::Unexpected(how) => {
                if let Some(call) = self.newest(&how.id).map(|(_, logged)| logged.call.clone()) {
                    self.let_through.push(LetThrough { call, stage: self.stage, how, zeroed: Vec::new() });
                }
            }
            Message::Zeroed(zeroed) => {
                if let Some(owner) = self.let_through.iter_mut().rfind(|owner| owner.call.id == zeroed.id) {
                    owner.zeroed.push(zeroed);
                }
            }
        }
    }

    /// The call with this id, and how many came after it.
    fn newest(&mut self, id: &Hex) -> Option<(usize, &mut Logged)> {
        self.calls.iter_mut().rev().enumerate().find(|(_, logged)| logged.call.id == *id)
    }

    fn shown(&self, memory: &Memory<'_>) -> Calls {
        // For each call that is under way, the index of the last one within it.
        let (mut open, mut list) = (Vec::new(), Vec::new());
        for (at, Logged { call, end }) in self.calls.iter().enumerate() {
            open.retain(|&last| last >= at);
            let view = memory.during(call);
            let arguments = call.arguments.iter();
            list.push(Call {
                function: call.function.clone(),
                arguments: arguments
                    .map(|sent| Argument { name: sent.name.clone(), value: view.argument(sent) })
                    .collect(),
                outcome: match end {
                    Some((Some(result), _)) => Outcome::Returned(view.value(result)),
                    Some((None, _)) => Outcome::ReturnedVoid,
                    None => Outcome::DidNotReturn,
                },
                depth: open.len(),
            });
            open.extend(end.as_ref().map(|(_, later_calls)| at + later_calls));
        }
        Calls { left_out: self.left_out, list }
    }
}
