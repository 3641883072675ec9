//! The C engine, through generated mocks.

mod builds;
mod random;
mod rules;
mod wrap;
