//! Quick lists of what one file defines, as it is written: no macro is expanded and no include is followed.

use crate::c::CFile;
use crate::source::Source;

/// A `#define`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DefinedMacro {
    pub name: String,
    /// `None` for an object-like macro. `...` counts as one.
    pub parameter_count: Option<usize>,
}

/// Every `#define` outside comments, whatever its condition.
pub fn defined_macros(bytes: &[u8]) -> Vec<DefinedMacro> {
    let source = Source::new("", bytes);
    let file = CFile::new(&source);
    let macros = file.macros();
    macros
        .map(|found| DefinedMacro {
            name: found.name.text.to_string(),
            parameter_count: found.parameter_count(),
        })
        .collect()
}
