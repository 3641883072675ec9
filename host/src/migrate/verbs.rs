//! The legacy names that a test's mocks define, and what each stands for.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::c_text::words_of_text;
use crate::mock::generate::Generated;
use crate::mock::model::{Function, Module, Parameter, Type};

/// How many of the underscores in a name are tried as the end of a function's name.
const MOST_PARTS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb<'w> {
    Expect {
        arguments: Arguments,
        ending: Ending,
    },
    Ignore {
        has_result: bool,
    },
    StopIgnore,
    /// These two have the name of a parameter.
    IgnoreArg(&'w str),
    Output(Counting, &'w str),
    Stub,
    AddCallback,
    /// One of the two before it, as the configuration says.
    StubWithCallback,
    CallCount,
    /// A plugin's, or an inner form such as `_CMockExpect`.
    Other,
}

/// What an expectation is given for the parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    None,
    Values,
    /// A depth follows each pointer that has no size parameter.
    SomeDepths,
    AllDepths,
}

/// What an expectation is given after the parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Nothing,
    Result,
    Exception,
}

/// How an output says how much it writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    One,
    Elements,
    Bytes,
}

impl<'w> Verb<'w> {
    /// Reads what follows a function's name and `_`.
    pub fn read(text: &'w str) -> Option<Self> {
        if let Some((verb, parameter)) = text.split_once('_') {
            return match verb {
                "IgnoreArg" => Some(Self::IgnoreArg(parameter)),
                "ReturnThruPtr" => Some(Self::Output(Counting::One, parameter)),
                "ReturnArrayThruPtr" => Some(Self::Output(Counting::Elements, parameter)),
                "ReturnMemThruPtr" => Some(Self::Output(Counting::Bytes, parameter)),
                _ => None,
            };
        }
        let (stem, ending) =
            text.strip_suffix("AndReturn").map_or((text, Ending::Nothing), |stem| (stem, Ending::Result));
        let expect = |arguments| Self::Expect { arguments, ending };
        Some(match (stem, ending) {
            ("Expect", _) => expect(Arguments::Values),
            ("ExpectAnyArgs", _) => expect(Arguments::None),
            ("ExpectWithArray", _) => expect(Arguments::SomeDepths),
            ("ExpectWithArrayExtended", _) => expect(Arguments::AllDepths),
            ("Ignore", _) => Self::Ignore { has_result: ending == Ending::Result },
            (_, Ending::Result) => return None,
            ("ExpectAndThrow", _) => Self::Expect { arguments: Arguments::Values, ending: Ending::Exception },
            ("StopIgnore", _) => Self::StopIgnore,
            ("Stub", _) => Self::Stub,
            ("AddCallback", _) => Self::AddCallback,
            ("StubWithCallback", _) => Self::StubWithCallback,
            ("CallCount", _) => Self::CallCount,
            _ => return None,
        })
    }
}

/// Each way to cut a name into a function's and the rest, with the longest function's first.
fn cuts(word: &str) -> impl Iterator<Item = (&str, &str)> {
    word.rmatch_indices('_').take(MOST_PARTS).map(|(at, _)| (&word[..at], &word[at + 1..]))
}

/// The function that a word would set up if it were mocked. That is empty for a verb alone, as a macro pastes it.
pub fn subject_of(word: &str) -> Option<&str> {
    let is_verb = |rest: &str| Verb::read(rest.strip_prefix("CMock").unwrap_or(rest)).is_some();
    cuts(word).find(|(_, rest)| is_verb(rest)).map(|(function, _)| function)
}

/// How a mock's plugins make it behave. The host knows none by name, so this is read from the mock's C.
#[derive(Clone, Copy)]
pub struct Habits {
    /// A size parameter gives a pointer its depth, and a `void *` is followed.
    pub has_depths: bool,
    pub compares_void_byte: bool,
    /// A result for ignored calls replaces the earlier ones.
    pub replaces_ignored: bool,
    /// A call that nothing is set up for may pass.
    pub accepts_unexpected: bool,
}

pub struct Mocked<'m> {
    pub function: &'m Function,
    pub module: &'m Module,
    pub habits: Habits,
    /// Branches of an `#if` declare it in several ways.
    pub has_variants: bool,
}

impl<'m> Mocked<'m> {
    pub fn type_of(&self, parameter: &Parameter) -> &'m Type {
        self.module.type_of(parameter.type_id)
    }

    pub fn target_of(&self, pointer: &Type) -> Option<&'m Type> {
        pointer.target.map(|target| self.module.type_of(target))
    }

    pub fn parameter(&self, name: &str) -> Option<&'m Parameter> {
        self.function.parameters.iter().find(|parameter| parameter.name == name)
    }
}

/// The index of a function in [`Mocks::functions`].
pub type FunctionId = usize;

#[derive(Default)]
pub struct Mocks<'m> {
    pub functions: Vec<Mocked<'m>>,
    pub modules: Vec<&'m Module>,
    by_name: FxHashMap<&'m str, FunctionId>,
    macros: FxHashSet<String>,
}

impl<'m> Mocks<'m> {
    pub fn new(made: &'m [Arc<Generated>]) -> Self {
        let mut mocks = Self::default();
        for (mock, module) in made.iter().filter_map(|mock| Some((mock, mock.contents.model.as_ref()?))) {
            let text: String = mock.files.iter().map(|(_, text)| String::from_utf8_lossy(text)).collect();
            let defined =
                text.lines().filter_map(|line| words_of_text(line.strip_prefix("#define ")?).next());
            mocks.macros.extend(defined.map(String::from));
            let habits = Habits {
                has_depths: text.contains("CMOCK_DEPTHS"),
                compares_void_byte: text.contains("CMOCK_VOID_BYTE"),
                replaces_ignored: text.contains("cmock_replace_with_ignored"),
                accepts_unexpected: text.contains("cmock_is_unexpected"),
            };
            mocks.modules.push(module);
            for function in &module.functions {
                let id = *mocks.by_name.entry(&function.name).or_insert(mocks.functions.len());
                match mocks.functions.get_mut(id) {
                    Some(earlier) => earlier.has_variants = true,
                    None => mocks.functions.push(Mocked { function, module, habits, has_variants: false }),
                }
            }
        }
        mocks
    }

    pub fn named(&self, name: &str) -> Option<FunctionId> {
        self.by_name.get(name).copied()
    }

    /// Whether a mock has this macro. A verb whose plugin is off has none.
    pub fn defines(&self, word: &str) -> bool {
        self.macros.contains(word)
    }

    /// The function and the verb of a legacy name.
    pub fn read<'w>(&self, word: &'w str) -> Option<(FunctionId, Verb<'w>)> {
        let mut found =
            cuts(word).filter_map(|(function, rest)| Some((self.named(function)?, rest))).peekable();
        let other = found.peek().filter(|_| self.defines(word)).map(|(id, _)| (*id, Verb::Other));
        let (id, verb) = found.find_map(|(id, rest)| Some((id, Verb::read(rest)?))).or(other)?;
        Some(match verb {
            Verb::StubWithCallback if self.functions[id].module.config.callback_after_arg_check => {
                (id, Verb::AddCallback)
            }
            Verb::StubWithCallback => (id, Verb::Stub),
            _ => (id, verb),
        })
    }
}
