//! Generates mocks for C unit tests.
//!
//! The stages hand plain data to one another:
//! [`config`] and [`parse`] read the input, [`generate`] runs the rest, and [`output`] writes the result.

pub mod check;
pub mod config;
pub mod diagnostic;
pub mod generate;
pub mod model;
pub mod output;
pub mod parse;
pub mod partials;
pub mod plugin;
pub mod runner;
pub mod runtime;
pub mod source;
pub mod stitch;
pub mod test;
