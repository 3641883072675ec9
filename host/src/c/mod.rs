//! What any tool needs to know of C. Each question about a file or the compiler has its one answer here.
//!
//! [`CFile`] is a file as it is written: no macro is expanded and no include is followed. [`Compiler`] runs the
//! user's compiler, and gives what its preprocessor makes of a file as an [`Expansion`](expansion::Expansion).

pub mod braces;
pub mod brackets;
pub mod code_page;
pub mod compiler;
pub mod conditionals;
pub mod database;
pub mod depfile;
pub mod directive;
pub mod expansion;
pub mod expression;
mod file;
pub mod flags;
pub mod includes;
pub mod messages;
pub mod outline;
pub mod placeholders;
mod response_files;
pub mod role;
pub mod token;
pub mod words;

pub use compiler::{Compiler, CompilerOptions};
pub use file::{CFile, Line};
pub use includes::{Include, IncludePath};

/// How deep brackets, declarators and macro arguments may nest.
pub const MAX_NESTING: usize = 256;

/// Whether a source is C++, by its name.
pub fn is_cpp(source: &std::path::Path) -> bool {
    source.extension().is_some_and(|extension| ["cpp", "cc", "cxx"].iter().any(|known| extension == *known))
}

/// Whether a header can only be C++, by its name.
pub fn is_cpp_header(file: &std::path::Path) -> bool {
    file.extension().is_some_and(|extension| ["hpp", "hh", "hxx"].iter().any(|known| extension == *known))
}

/// Whether a file has one of the usual extensions of C and C++, in any case.
pub fn is_c_or_cpp(file: &std::path::Path) -> bool {
    let file = std::path::PathBuf::from(file.as_os_str().to_ascii_lowercase());
    is_cpp(&file)
        || is_cpp_header(&file)
        || file.extension().is_some_and(|extension| extension == "c" || extension == "h")
}

/// Whether a file is a header, by its name.
pub fn is_header(file: &std::path::Path) -> bool {
    file.extension().is_some_and(|extension| extension.to_string_lossy().starts_with(['h', 'H']))
}
