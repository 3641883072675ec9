//! Finds the functions of a test file that look meant to run, although nothing in it calls them.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Conventions;
use super::scan::{Text, is_static};
use crate::base::diagnostic::{Diagnostic, Location, Result};
use crate::c::outline::{Outline, Scope};
use crate::c::token::Token;
use crate::config::Pattern;

/// Parts of the names of assertions and expectations, as they are written and as they expand.
const CHECKS: [&str; 9] = [
    "TEST_ASSERT",
    "TEST_FAIL",
    "UnityAssert",
    "UnityFail",
    "MOCK_EXPECT",
    "MOCK_NEVER",
    "MOCK_DEFAULT",
    "_Expect",
    "_CMockExpect",
];

/// With one of these attributes, a function runs without a call.
const RUNS_BY_ITSELF: [&str; 4] = ["constructor", "destructor", "used", "section"];

pub(super) fn is_check(word: &Token<'_>) -> bool {
    word.is_word() && CHECKS.iter().any(|part| word.text.contains(part))
}

/// A function that does not run, unless another source calls it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Uncalled {
    pub name: String,
    pub location: Location,
    pub flaw: Flaw,
    pub is_static: bool,
}

/// Why a function or a file that looks like a test is none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flaw {
    /// Something stands before `test`, which is how tests are switched off.
    SetAside,
    Static,
    /// Its letter case, its result or its parameters are not those of a test.
    Misshapen,
    /// It is nearly named as this fixture.
    NearFixture(String),
    /// It has assertions or expectations, and any other name.
    Misnamed,
    InIncludedFile,
    /// Its file is not named as a test file.
    InOtherFile,
}

impl Uncalled {
    /// The rest of a sentence that starts with the function's name.
    pub fn reason(&self) -> String {
        match &self.flaw {
            Flaw::SetAside => {
                "does not run, as something stands before `test` in its name or its file's".into()
            }
            Flaw::Static => "does not run, as it is `static`".into(),
            Flaw::Misshapen => "is named like a test but is none, and nothing calls it".into(),
            Flaw::NearFixture(fixture) => format!("is named like `{fixture}`, and nothing calls it"),
            Flaw::Misnamed => "has assertions or expectations, but is no test and nothing calls it".into(),
            Flaw::InIncludedFile => "is in an included file, and does not run".into(),
            Flaw::InOtherFile => {
                format!("does not run, as {} is not named as a test file", self.location.path.display())
            }
        }
    }

    pub fn error(&self) -> Diagnostic {
        let help = match &self.flaw {
            Flaw::NearFixture(fixture) => format!("write `void {fixture}(void)`"),
            Flaw::InIncludedFile => "declare it in the test file, or make it `static` if it is no test".into(),
            Flaw::InOtherFile => "start the file's name with `test_`, or with `xtest_` to set it aside".into(),
            Flaw::Static => "remove the `static`".into(),
            _ => "write a test as `void test_NAME(void)`, or as `xtest_NAME` to set it aside; remove a helper that \
                  is not needed, or give it `__attribute__((used))`"
                .into(),
        };
        Diagnostic::error(format!("`{}` {}", self.name, self.reason()))
            .at(self.location.clone())
            .with_help(help)
    }
}

/// The function bodies of one reading of a file.
struct Bodies<'t> {
    all: Vec<(&'t Token<'t>, &'t [Token<'t>])>,
    /// The words that use a function: not its declaration, a member of its name, or its own body.
    used: FxHashSet<&'t str>,
}

impl<'t> Bodies<'t> {
    fn of(outline: &'t Outline<'t>) -> Self {
        let (code, all) = (&outline.code, Vec::from_iter(outline.bodies()));
        let declares =
            outline.calls.iter().filter(|call| call.scope != Scope::Block && !call.result.is_empty());
        let mut unused: FxHashSet<_> = declares.map(|call| code[call.name].span.start).collect();
        for (name, body) in &all {
            unused.extend(
                body.iter().chain([*name]).filter(|word| word.is(&name.text)).map(|word| word.span.start),
            );
        }
        let uses = |[before, opener, word]: &'t [Token<'t>; 3]| {
            // A `main` of the file's own is not the one that runs.
            let is_idle = opener.is(".") || opener.is("->") || before.is("RUN_TEST");
            (word.is_word() && !is_idle && !unused.contains(&word.span.start)).then_some(&*word.text)
        };
        Self { used: code.array_windows().filter_map(uses).collect(), all }
    }
}

/// What a test file does with its functions.
pub(super) struct Usage<'t> {
    text: &'t Text<'t>,
    outline: &'t Outline<'t>,
    bodies: Bodies<'t>,
    /// The functions and macros that lead to an assertion or an expectation.
    checking: FxHashSet<&'t str>,
}

impl<'t> Usage<'t> {
    /// `written` is the outline of the file as it is written, if `text` is preprocessed.
    pub fn of(text: &'t Text<'t>, outline: &'t Outline<'t>, written: Option<&'t Outline<'t>>) -> Self {
        let (mut bodies, written) = (Bodies::of(outline), written.map(Bodies::of));
        let macros: Vec<_> =
            text.file.macros().map(|definition| (definition.name, definition.body)).collect();
        bodies.used.extend(macros.iter().flat_map(|(_, body)| *body).map(|word| &*word.text));
        // A helper may serve only tests under a false condition.
        if let Some(Bodies { all, used }) = &written {
            let words = all.iter().flat_map(|(_, body)| *body).map(|word| &*word.text);
            bodies.used.extend(words.filter(|word| used.contains(word)));
        }

        let (mut users, mut pending) = (FxHashMap::<&str, Vec<&str>>::default(), Vec::new());
        for (name, body) in bodies.all.iter().chain(&macros).chain(written.iter().flat_map(|own| &own.all)) {
            if body.iter().any(is_check) {
                pending.push(&*name.text);
            }
            for word in body.iter().filter(|word| word.is_word()) {
                users.entry(&word.text).or_default().push(&name.text);
            }
        }
        let mut checking = FxHashSet::default();
        while let Some(name) = pending.pop() {
            if checking.insert(name) {
                pending.extend(users.remove(name).unwrap_or_default());
            }
        }
        Self { text, outline, bodies, checking }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.bodies.used.contains(name)
    }

    /// Those that look meant to run, and whether a header's macro might make another look so.
    pub fn uncalled(
        &self,
        tests: &FxHashSet<&str>,
        conventions: &Conventions,
    ) -> Result<(Vec<Uncalled>, bool)> {
        let Outline { code, calls, .. } = self.outline;
        let mut heads = FxHashMap::<&str, Vec<_>>::default();
        for call in calls.iter().filter(|call| call.scope == Scope::File) {
            heads.entry(&code[call.name].text).or_default().push(call);
        }
        let (mut found, mut is_doubtful, mut any_case) = (Vec::new(), false, None);
        for &(name, body) in &self.bodies.all {
            let is_runners =
                name.is("main") || name.is("suiteTearDown") || conventions.is_reserved(&name.text);
            if is_runners || tests.contains(&*name.text) || self.is_called(&name.text) {
                continue;
            }
            // Only the first of its definitions is reported.
            let Some(heads) = heads.remove(&*name.text) else { continue };
            let words = |range: Range<usize>| code[range].iter().map(|word| word.text.trim_matches('_'));
            let runs_by_itself = heads.iter().any(|call| {
                let after = call.close.map_or(0..0, |close| close..code.len());
                let after = words(after).take_while(|word| !matches!(*word, ";" | "{"));
                words(call.lead..call.name).chain(after).any(|word| RUNS_BY_ITSELF.contains(&word))
            });
            let is_method = heads
                .iter()
                .any(|call| code[..call.name].last().is_some_and(|before| before.text.ends_with(':')));
            if runs_by_itself || is_method {
                continue;
            }
            let is_static = heads.iter().any(|call| is_static(&code[call.lead..call.name]));
            let is_shaped = heads.iter().any(|call| {
                self.outline.result_words(call).any(|word| word.is("void"))
                    && call
                        .close
                        .is_some_and(|close| code[call.open + 1..close].iter().all(|word| word.is("void")))
            });
            let any_case = match &any_case {
                Some(pattern) => pattern,
                None => any_case.insert(Pattern::new(&format!("(?i)^(?:{})", conventions.test_prefix))?),
            };
            let checks = self.checking.contains(&*name.text);
            let flaw = if let Some(fixture) = conventions.fixture_like(&name.text) {
                Flaw::NearFixture(fixture.into())
            } else if is_static && is_shaped && conventions.test_names()?.is_found_in(&name.text)? {
                Flaw::Static
            } else if any_case.is_found_in(&name.text)? {
                Flaw::Misshapen
            } else if (checks || is_shaped) && is_set_aside(&name.text) {
                Flaw::SetAside
            } else if checks {
                Flaw::Misnamed
            } else {
                is_doubtful |=
                    is_shaped && body.array_windows().any(|[word, open]| may_be_macro(word) && open.is("("));
                continue;
            };
            // A stub that an included file declares or uses belongs to the product's interface.
            if !((is_static || matches!(flaw, Flaw::Misnamed | Flaw::SetAside))
                && self.text.is_named_outside(&name.text))
            {
                found.push(Uncalled {
                    name: name.text.to_string(),
                    location: self.text.locate(name),
                    flaw,
                    is_static,
                });
            }
        }
        Ok((found, is_doubtful))
    }
}

/// Whether the name of a function or a file has something before `test`, as `xtest_a` and `DISABLED_test_a` do.
pub fn is_set_aside(name: &str) -> bool {
    const SWITCHES: [&str; 7] = ["no", "not", "off", "skip", "ignore", "disable", "disabled"];
    let lower = name.to_ascii_lowercase();
    lower.match_indices("test").filter(|(at, _)| *at > 0).any(|(at, word)| {
        let (before, after) = (&lower[..at], &lower[at + word.len()..]);
        let is_apart = before.trim_start_matches('x').len() <= 1
            || !before.ends_with(|letter: char| letter.is_ascii_alphabetic())
            || name[at..].starts_with("Test")
            || SWITCHES.contains(&before);
        // Names such as `latest_value`, `adc_test` and `adc_tests` are not meant to switch anything off.
        is_apart && !matches!(after, "" | "s")
    })
}

fn may_be_macro(word: &Token<'_>) -> bool {
    word.is_word() && !word.text.contains(|letter: char| letter.is_lowercase())
}
