//! The clauses that a plugin adds to `MOCK_EXPECT`.

use serde::{Deserialize, Serialize};

use crate::base::source::Source;
use crate::mock::model::OutlinedClause;

/// A clause of `MOCK_EXPECT`. With neither `code` nor `expansion`, it is defined elsewhere and only announced.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Clause {
    pub name: String,
    /// Its first argument is the name of one of the function's parameters.
    #[serde(default)]
    pub on_parameter: bool,
    /// That parameter must be of one of these kinds. With none, any will do.
    #[serde(default)]
    pub accepts: Vec<ParameterKind>,
    /// The values that it takes after that.
    #[serde(default)]
    pub parameters: Vec<ClauseParameter>,
    /// No two clauses of an expectation may be in the same group.
    #[serde(default)]
    pub groups: Vec<String>,
    /// A C expression for the number of calls that an expectation with no count of its own wants.
    pub count: Option<String>,
    /// When `code` runs.
    pub phase: Option<Phase>,
    /// C statements that run in each call.
    pub code: Option<String>,
    /// A C expression that stands for the clause where the test sets it up.
    pub expansion: Option<String>,
    /// The file and the line of a user's plugin on which `code` starts.
    #[serde(skip)]
    pub origin: Option<(String, usize)>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ClauseParameter {
    pub name: String,
    /// A C type that can stand before a name.
    #[serde(rename = "type", default)]
    pub ctype: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all(deserialize = "snake_case", serialize = "UPPERCASE"))]
pub enum Phase {
    Check,
    Observe,
    Fill,
    Callback,
    Act,
    Leave,
}

/// `cmock_typed.h` has a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ParameterKind {
    Value,
    Integer,
    Number,
    Text,
    Pointer,
    Output,
    FunctionPointer,
    Struct,
    StructOutput,
}

/// What the type of a clause's value means to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taken {
    /// One of C's own types, or the user's.
    Plain,
    /// A string, which is copied.
    Text,
    /// As many bytes as the next value says, which are copied.
    Bytes,
    /// The type is the mock's to know, and a macro in `cmock_typed.h` takes what the test wrote.
    Typed { needs_parameter: bool, needs_result: bool, arguments: Arguments },
}

/// Which of a clause's arguments make up a typed value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    None,
    One,
    Rest,
    /// The parameter's name and the rest, as C99 has no empty list.
    All,
}

impl ClauseParameter {
    pub fn taken(&self) -> Taken {
        let typed = |needs_parameter, needs_result, arguments| Taken::Typed {
            needs_parameter,
            needs_result,
            arguments,
        };
        match self.ctype.trim() {
            "cmock_text_t" => Taken::Text,
            "cmock_bytes_t" => Taken::Bytes,
            "cmock_result_t" => typed(false, true, Arguments::One),
            "cmock_results_t" => typed(false, true, Arguments::Rest),
            "cmock_argument_t" => typed(true, false, Arguments::One),
            "cmock_arguments_t" | "cmock_member_t" => typed(true, false, Arguments::Rest),
            "cmock_assignment_t" => typed(false, false, Arguments::Rest),
            "cmock_invocation_t" => typed(true, false, Arguments::All),
            "cmock_conversion_t" => typed(true, true, Arguments::None),
            _ => Taken::Plain,
        }
    }

    pub fn arguments(&self) -> Arguments {
        if let Taken::Typed { arguments, .. } = self.taken() { arguments } else { Arguments::One }
    }
}

impl Clause {
    pub fn is_announced(&self) -> bool {
        self.code.is_none() && self.expansion.is_none()
    }

    /// Finds its code in the text of its plugin. Code that was computed is put down to the clause's name.
    pub fn find_in(&mut self, plugin: &Source) {
        let text = String::from_utf8_lossy(&plugin.bytes);
        let line_of = |part: &str, from: usize| {
            text.lines().enumerate().skip(from).find(|(_, line)| line.contains(part)).map(|(at, _)| at)
        };
        let named = line_of(&format!("{}\"", self.name), 0).or_else(|| line_of(&self.name, 0));
        let start = self.code.as_deref().and_then(|code| code.trim().lines().next());
        let found = start.and_then(|start| line_of(start, named.unwrap_or(0)).or_else(|| line_of(start, 0)));
        self.origin = found.or(named).map(|at| (plugin.path.to_string_lossy().into_owned(), at + 1));
    }

    pub fn outline(&self) -> OutlinedClause {
        let leaves = self.phase == Some(Phase::Leave);
        let mut groups = self.groups.clone();
        if leaves && !groups.iter().any(|group| group == OutlinedClause::ACTION) {
            groups.push(OutlinedClause::ACTION.into());
        }
        OutlinedClause {
            name: self.name.clone(),
            on_parameter: self.on_parameter,
            leaves,
            acts: self.phase.is_some_and(|phase| !matches!(phase, Phase::Check | Phase::Observe)),
            needs_result: (self.parameters.iter())
                .any(|value| matches!(value.taken(), Taken::Typed { needs_result: true, .. })),
            groups,
        }
    }
}
