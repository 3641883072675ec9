//! What every stage needs: diagnostics, reading and writing files, paths, and users' text as C.

pub(crate) mod c_text;
pub mod diagnostic;
pub(crate) mod memo;
pub mod output;
pub mod paths;
pub(crate) mod pattern;
pub mod source;
