//! The C engine, through generated mocks.

#[path = "../support/mod.rs"]
mod support;

mod builds;
mod random;
mod rules;
mod wrap;
