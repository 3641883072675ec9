//! The product, as its users meet it. `cases` is the one other test program.

mod builds;
mod cli;
mod configuration;
mod docs;
mod engine;
mod fluent;
mod frameworks;
mod generation;
mod harness;
mod headers;
mod layers;
mod migrate;
mod partials;
mod plugins;
mod runner;
mod scaffold;
mod support;
mod targets;
mod test_command;
#[cfg(windows)]
mod windows;
