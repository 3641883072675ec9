//! What set-ups do to a mocked function's state, and which of them keep another from being rewritten.
//!
//! A legacy call and its fluent form differ only in how they meet other set-ups of the same function in one test.
//! Where two clash, both stay. So a later run, which sees the same two, leaves them again.

use super::flow::Around;
use super::verbs::Verb;

#[derive(Clone, Copy)]
pub enum Kind {
    Expect,
    Ignore,
    StopIgnore,
    /// Its callback is a function's name.
    Stub,
    /// Its callback may be `NULL`, which removes one.
    DoubtfulStub,
    AddCallback,
    CallCount,
    /// A waiver or an output that is not joined to an expectation.
    Addition,
    Fluent,
    Unknown,
}

/// The results that calls of `_IgnoreAndReturn` queue.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Results {
    #[default]
    None,
    /// Always the constant with this number.
    Constant(usize),
    Various,
}

/// What some set-ups may do together.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Effects {
    kinds: u16,
    pub results: Results,
}

impl From<Kind> for Effects {
    fn from(kind: Kind) -> Self {
        Self { kinds: 1 << kind as u16, results: Results::None }
    }
}

impl Effects {
    /// Of a verb whose arguments and neighbours are not known.
    pub fn of(verb: Verb<'_>) -> Self {
        match verb {
            Verb::Expect { .. } => Kind::Expect.into(),
            Verb::Ignore { has_result: false } => Kind::Ignore.into(),
            Verb::Ignore { has_result: true } => Self::ignoring(Results::Various),
            Verb::StopIgnore => Kind::StopIgnore.into(),
            Verb::IgnoreArg(_) | Verb::Output(..) => Kind::Addition.into(),
            Verb::Stub => Kind::DoubtfulStub.into(),
            Verb::AddCallback | Verb::StubWithCallback => Kind::AddCallback.into(),
            Verb::CallCount => Kind::CallCount.into(),
            Verb::Other => Kind::Unknown.into(),
        }
    }

    pub fn ignoring(results: Results) -> Self {
        Self { results, ..Kind::Ignore.into() }
    }

    pub fn with(self, other: Self) -> Self {
        let results = match (self.results, other.results) {
            (Results::None, only) | (only, Results::None) => only,
            (one, other) if one == other => one,
            _ => Results::Various,
        };
        Self { kinds: self.kinds | other.kinds, results }
    }

    pub fn has(self, kinds: &[Kind]) -> bool {
        kinds.iter().any(|kind| self.kinds & Self::from(*kind).kinds != 0)
    }
}

/// Why the fluent form of a set-up with these effects would behave otherwise, among those around it.
pub fn clash(own: Effects, Around { before, after }: Around) -> Option<&'static str> {
    use Kind::*;
    let (either, stubs) = (before.with(after), [Stub, DoubtfulStub]);
    let rules: &[(bool, &str)] = if own.has(&[Expect]) {
        &[
            (
                after.has(&[Addition]),
                "a later `_IgnoreArg` or `_ReturnThruPtr`, which cannot be joined to it, may apply to it",
            ),
            (after.has(&[Ignore]), "a later `_Ignore` would excuse it, and nothing excuses a `MOCK_EXPECT`"),
            (either.has(&stubs), "a `_Stub` in the same test would take its call unchecked"),
        ]
    } else if own.has(&[Ignore]) {
        let repeats = either.results != Results::None && own.results != Results::None;
        &[
            (
                before.has(&[Expect, Fluent]),
                "an expectation or a default may come first, and `MOCK_DEFAULT` would not take over from it",
            ),
            (after.has(&[Addition]), "an output that is added while ignoring serves only one call"),
            (
                repeats && own.with(either).results == Results::Various,
                "another `_IgnoreAndReturn` in the same test may queue its result, where a default replaces it",
            ),
            (
                after.has(&[StopIgnore, DoubtfulStub]),
                "a default would outlast the later call that ends ignoring",
            ),
            (before.has(&stubs), "an earlier `_Stub` comes back when ignoring ends"),
            (after.has(&[Fluent]), "a later default would fall back on it"),
        ]
    } else if own.has(&[Stub]) {
        &[
            (
                either.has(&[Expect]),
                "it takes the calls of the test's expectations unchecked, and a default does not",
            ),
            (either.has(&[CallCount]), "`_CallCount` does not count the calls of a default"),
            (after.has(&[Ignore, DoubtfulStub]), "a default would outlast the later call that replaces it"),
            (
                either.has(&[Fluent, Addition]),
                "it would meet the test's other set-ups otherwise as a default",
            ),
        ]
    } else {
        let others = [Expect, Stub, DoubtfulStub, Addition, Fluent];
        &[(
            either.has(&others) || after.has(&[Ignore]),
            "`MOCK_NEVER` would also forbid the calls that other set-ups allow",
        )]
    };
    let general = [
        (
            either.has(&[Unknown]),
            "the test may also set this function up through a pasted name or a plugin's verb",
        ),
        (
            either.has(&[AddCallback]),
            "an `_AddCallback` in the same test gives the results, and runs before the outputs",
        ),
    ];
    general.iter().chain(rules).find(|(applies, _)| *applies).map(|(_, reason)| *reason)
}
