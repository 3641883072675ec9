//! The calls that a test made to its mocks.

use std::fmt::{self, Display};

use serde::Deserialize;

use super::rounds;

/// The calls of one test, in the order in which they began.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Calls {
    /// How many came before these, and were not kept.
    pub left_out: usize,
    pub list: Vec<Call>,
}

/// One call of a mock. It is displayed as `adc_read(channel=2) -> 512`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Call {
    pub function: String,
    pub arguments: Vec<Argument>,
    pub outcome: Outcome,
    /// How many calls were under way when it began, as when a callback calls another mock.
    pub depth: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    pub name: String,
    pub value: String,
}

/// How a call ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    Returned(String),
    ReturnedVoid,
    /// It failed the test, ended it, threw or crashed.
    #[default]
    DidNotReturn,
}

/// Expectations for calls that a test lacks, ready to be pasted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub stage: Stage,
    /// Of the ordered expectation that they must come before.
    pub before_line: Option<usize>,
    /// Whole lines of C.
    pub code: String,
}

/// Which of a test's functions is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    SetUp,
    #[default]
    Test,
    TearDown,
}

impl Calls {
    /// At most this many, from the end.
    pub fn last(&self, most: usize) -> Self {
        let dropped = self.list.len().saturating_sub(most);
        Self { left_out: self.left_out + dropped, list: self.list[dropped..].into() }
    }
}

/// Whole lines, with each loop once. A call that was made within another is indented.
impl Display for Calls {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.left_out > 0 {
            writeln!(out, "({} earlier)", self.left_out)?;
        }
        let indented = |call: &Call| format!("{}{call}", "  ".repeat(call.depth));
        for (round, times) in rounds(&self.list) {
            match (round, times) {
                ([call], 1) => writeln!(out, "{}", indented(call))?,
                ([call], _) => writeln!(out, "{} ({times} times)", indented(call))?,
                _ => {
                    writeln!(out, "{times} times:")?;
                    round.iter().try_for_each(|call| writeln!(out, "| {}", indented(call)))?;
                }
            }
        }
        Ok(())
    }
}

impl Display for Call {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arguments: Vec<_> =
            self.arguments.iter().map(|argument| format!("{}={}", argument.name, argument.value)).collect();
        write!(out, "{}({})", self.function, arguments.join(", "))?;
        match &self.outcome {
            Outcome::Returned(value) => write!(out, " -> {value}"),
            Outcome::ReturnedVoid => Ok(()),
            Outcome::DidNotReturn => write!(out, " did not return"),
        }
    }
}
