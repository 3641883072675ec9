//! What any tool needs to know of C. Each question about a file or the compiler has its one answer here.
//!
//! [`CFile`] is a file as it is written: no macro is expanded and no include is followed.

pub mod braces;
pub mod brackets;
pub mod conditionals;
pub mod directive;
pub mod expression;
mod file;
pub mod includes;
pub mod outline;
pub mod role;
pub mod token;

pub use file::{CFile, Line};
pub use includes::Include;

/// How deep brackets, declarators and macro arguments may nest.
pub const MAX_NESTING: usize = 256;
