//! Mocks under each test framework, and on several threads.

mod adapters;
#[cfg(target_os = "linux")] // They use `fork` and POSIX threads.
mod scenarios;
mod threads;
