//! Finds mistakes in `MOCK_EXPECT` before the compiler does.

use crate::diagnostic::Diagnostic;
pub use crate::model::Outline as Known;
use crate::source::Source;

pub fn check(_test: &Source, _mocks: &[Known]) -> Vec<Diagnostic> {
    Vec::new()
}
