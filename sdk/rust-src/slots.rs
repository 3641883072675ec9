//! What a plugin returns. The WIT world's own enum of slots cannot grow, so code goes to the host by its slot's name.

use crate::bindings::cmock::plugin::{contract, slots};
use crate::{ExtraFile, Notice};

macro_rules! slots {
    ($($case:ident = $name:literal,)*) => {
        /// A place in the generated files. The plugin reference says what each holds.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Slot { $($case,)* }

        impl Slot {
            fn name(self) -> &'static str {
                match self { $(Self::$case => $name,)* }
            }
        }
    };
}

slots! {
    Includes = "includes",
    SourceIncludes = "source_includes",
    Declarations = "declarations",
    Definitions = "definitions",
    Shared = "shared",
    State = "state",
    Init = "init",
    Verify = "verify",
    Destroy = "destroy",
    EndTest = "end_test",
    EngineFlags = "engine_flags",
    LinkFlags = "link_flags",
    ExpectationState = "expectation_state",
    Symbol = "symbol",
    Locals = "locals",
    OnCall = "on_call",
    BeforeMatch = "before_match",
    Unexpected = "unexpected",
    Check = "check",
    Fill = "fill",
    Act = "act",
    OnReturn = "on_return",
}

/// What a plugin returns for the module, or for one function.
#[derive(Clone, Debug, Default)]
pub struct Fragments {
    pub code: Vec<(Slot, String)>,
    pub files: Vec<ExtraFile>,
    pub notices: Vec<Notice>,
}

impl Fragments {
    /// Writes the code into its slots, and gives the rest for an export to return.
    pub(crate) fn hand_over(self) -> contract::Fragments {
        for (slot, code) in &self.code {
            slots::write(slot.name(), code);
        }
        contract::Fragments { code: Vec::new(), files: self.files, notices: self.notices }
    }
}
