//! The calls that a test made to its mocks.

use std::fmt::{self, Display};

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
