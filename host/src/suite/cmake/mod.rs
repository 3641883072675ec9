//! The work of the CMake module that a script cannot do.
//!
//! CMake fixes an executable's sources before any mock exists. So what `plan` and `build` would mend is here either
//! mended with flags and one forced include, or refused.

mod advice;
mod fit;
mod listing;
mod runner;

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;
use advice::refuse_system_mocks;
pub use advice::{doubt_about_order, doubtful_source};
use fit::Fit;
pub use fit::{Manifest, Parts};
pub use listing::Listing;
pub use runner::Target;

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&Source::read(path)?.bytes).map_err(|cause| Diagnostic::io("read", path, &cause))
}

fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|cause| Diagnostic::error(format!("cannot write JSON: {cause}")))
}
