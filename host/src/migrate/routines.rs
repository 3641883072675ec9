//! The functions and macros that may set mocks up in a test's executable, and the part that each plays.

use rustc_hash::FxHashSet;

use super::flow::{Part, Routine, is_run_by_unity};
use super::names::Names;
use super::verbs::Mocks;
use crate::c::CFile;
use crate::c::outline::Outline;
use crate::c::token::Token;
use crate::test_file::{Conventions, function_of_test};

pub struct Executable<'t> {
    /// Those that may lead to a set-up, with the test file first.
    pub files: &'t [(&'t CFile<'t>, Outline<'t>)],
    pub names: &'t Names,
    pub mocks: &'t Mocks<'t>,
    pub tests: &'t [String],
    pub conventions: &'t Conventions,
}

impl<'t> Executable<'t> {
    pub fn routines(&self) -> Vec<Routine<'t>> {
        let mut routines = Vec::new();
        for (index, (file, outline)) in self.files.iter().enumerate() {
            let routine = |name: &'t Token<'t>, body, is_macro| Routine {
                name: &name.text,
                body,
                part: Part::Helper,
                is_macro,
                is_in_test_file: index == 0,
            };
            routines.extend(outline.bodies().map(|(name, body)| routine(name, body, false)));
            routines.extend(file.macros().map(|known| routine(known.name, known.body, true)));
        }
        let uses = self.uses(&routines);
        let tests: FxHashSet<_> = self.tests.iter().map(|test| function_of_test(test)).collect();
        let is_state_kept = routines.iter().any(|routine| routine.name == "main" && routine.is_in_test_file)
            && !self.resets_mocks();
        for routine in &mut routines {
            let name = routine.name;
            let is_unused = routine.is_in_test_file && !routine.is_macro && !uses.called.contains(name);
            routine.part = if name == self.conventions.setup_name && !is_state_kept {
                Part::SetUp
            } else if name == self.conventions.teardown_name && !is_state_kept {
                Part::TearDown
            } else if routine.is_macro {
                if uses.outside_functions.contains(name) || self.is_named_elsewhere(routine) {
                    Part::Escaping
                } else {
                    Part::Helper
                }
            } else if is_state_kept || uses.passed.contains(name) || has_lambda(routine.body) {
                Part::Escaping
            } else if tests.contains(name) || (is_unused && name.to_lowercase().contains("test")) {
                Part::Test
            } else if is_unused || self.is_named_elsewhere(routine) {
                Part::Escaping
            } else {
                Part::Helper
            };
        }
        routines
    }

    /// Whether a test file with a `main` of its own has its mocks forget one test before the next.
    fn resets_mocks(&self) -> bool {
        let has = |word: String| self.names.0[0].words.contains(&word);
        let mut names = self.mocks.modules.iter().map(|module| &module.mock_name);
        names.all(|name| has(format!("{name}_Init")) || has(format!("{name}_Destroy")))
    }

    /// Whether the code under test may call one of the test file's own, as it does a fake.
    fn is_named_elsewhere(&self, routine: &Routine<'_>) -> bool {
        routine.is_in_test_file && self.names.0[1..].iter().any(|file| file.words.contains(routine.name))
    }

    fn uses(&self, routines: &[Routine<'t>]) -> Uses<'t> {
        let mut uses = Uses::default();
        let mut add = |tokens: &'t [Token<'t>], is_in_routine: bool| {
            for (at, word) in tokens.iter().enumerate().filter(|(_, token)| token.is_word()) {
                let is_called = tokens.get(at + 1).is_some_and(|next| next.is("("));
                if !is_called && !is_run_by_unity(tokens, at) {
                    uses.passed.insert(&word.text);
                }
                if !is_in_routine {
                    uses.outside_functions.insert(&word.text);
                } else if is_called {
                    uses.called.insert(&word.text);
                }
            }
        };
        routines.iter().for_each(|routine| add(routine.body, true));
        for (_, outline) in self.files {
            outside_functions(outline).for_each(|tokens| add(tokens, false));
        }
        uses
    }
}

#[derive(Default)]
struct Uses<'t> {
    called: FxHashSet<&'t str>,
    /// They stand somewhere without being called.
    passed: FxHashSet<&'t str>,
    outside_functions: FxHashSet<&'t str>,
}

/// The stretches of a file's code between the bodies of its functions.
pub fn outside_functions<'t>(outline: &'t Outline<'t>) -> impl Iterator<Item = &'t [Token<'t>]> {
    let code = &outline.code;
    let index = |token: &Token<'_>| code.partition_point(|other| other.span.start < token.span.start);
    let bodies = outline.bodies().filter_map(move |(_, body)| Some((index(body.first()?), body.len())));
    bodies
        .chain([(code.len(), 0)])
        .scan(0, |start, (end, length)| Some(&code[std::mem::replace(start, end + length)..end]))
}

/// What a C++ lambda does, it does whenever it is called.
fn has_lambda(body: &[Token<'_>]) -> bool {
    body.array_windows().any(|[before, open]| open.is("[") && ["(", "=", "return"].contains(&&*before.text))
        || body.array_windows().any(|[comma, open, next]| {
            comma.is(",") && open.is("[") && ["]", "&", "="].contains(&&*next.text)
        })
}
