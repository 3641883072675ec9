//! Mocks under each test framework, and on several threads.

mod adapters;
#[cfg(target_os = "linux")]
mod scenarios;
mod threads;
