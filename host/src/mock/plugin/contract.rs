//! What a plugin states and what it returns. `docs/plugin-reference.md` is the reference.

use std::collections::BTreeMap;

use serde::Deserialize;
use strum::{Display, EnumString, VariantNames};

pub use super::clause::{Clause, ClauseParameter, Phase};
use crate::base::diagnostic::Severity;
use crate::config::Syntax;

/// The version of this contract, and of the model.
pub const API_VERSION: u32 = 1;

/// A plugin's options, with its defaults filled in.
pub type PluginOptions = BTreeMap<String, serde_json::Value>;

/// What a plugin says of itself. Its API version is read first, as the rest depends on it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    pub name: String,
    pub summary: String,
    pub options: BTreeMap<String, OptionSpec>,
    /// Plugins that are switched on with it, and whose fragments come first.
    pub needs: Vec<String>,
    pub excludes: Vec<String>,
    /// If set, it has nothing to say unless that syntax is on.
    pub syntax: Option<Syntax>,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionSpec {
    #[serde(default)]
    pub summary: String,
    pub default: serde_json::Value,
}

/// A place in the generated files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Slot {
    Includes,
    SourceIncludes,
    Declarations,
    Definitions,
    Shared,
    State,
    Init,
    Verify,
    Destroy,
    EndTest,
    EngineFlags,
    LinkFlags,
    // The rest are for one function only.
    ExpectationState,
    Symbol,
    Locals,
    OnCall,
    BeforeMatch,
    Unexpected,
    Check,
    Fill,
    Act,
    OnReturn,
}

impl Slot {
    /// Whether it belongs to one function, and not to the module.
    pub fn is_in_function(self) -> bool {
        self >= Self::ExpectationState
    }

    /// Whether each fragment is one name, rather than lines of C.
    pub fn is_list(self) -> bool {
        matches!(self, Self::Includes | Self::SourceIncludes | Self::EngineFlags | Self::LinkFlags)
    }
}

/// What a plugin returns for the module, or for one function.
#[derive(Clone, Debug, Default)]
pub struct Fragments {
    pub code: Vec<(Slot, String)>,
    pub files: Vec<ExtraFile>,
    pub notices: Vec<Notice>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExtraFile {
    /// From the folder of the mock, with `/` between folders.
    pub path: String,
    pub content: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notice {
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    /// The name of the parameter that it is about.
    pub parameter: Option<String>,
}

/// All that one plugin returns for a header.
#[derive(Clone, Debug, Default)]
pub struct Output {
    pub module: Fragments,
    /// One for each function, or none at all.
    pub functions: Vec<Fragments>,
}
