//! Generates mocks for C unit tests. This is the library behind the `cmock-host` command.
//!
//! ```
//! use cmock_host::{config::Config, generate::Generator, runtime::Folder};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let project = scratch.path();
//! let header = project.join("pump.h");
//! std::fs::write(&header, "int pump_start(int rate);")?;
//!
//! // Options come from a YAML file, with `read_file`, or one by one.
//! let mut config = Config::default();
//! config.set("plugins", "ignore;callback")?;
//! config.options.mock_path = project.join("mocks");
//!
//! let generated = Generator::new(config.options)?.generate(&header)?;
//! for notice in &generated.notices {
//!     eprintln!("{notice}");
//! }
//! assert!(!generated.notices.iter().any(|notice| notice.is_error()));
//! generated.files.write()?;
//! assert!(std::fs::read_to_string(project.join("mocks/Mockpump.h"))?.contains("pump_start_IgnoreAndReturn"));
//!
//! // Mocks are compiled with the engine, cmock.c.
//! let mut folder = Folder::new(project.join("runtime"));
//! folder.add_engine()?;
//! folder.write()?;
//! assert!(project.join("runtime/cmock.c").is_file());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Holds |
//! |---|---|
//! | [`config`] | The options, from files and flags |
//! | [`generate`] | The generator, which turns a header into files in memory |
//! | [`model`] | What plugins are told about a header |
//! | [`output`] | Those files, and their atomic writing |
//! | [`runtime`] | The C engine, and the glue for build systems |
//! | [`diagnostic`] | Errors and warnings, with their places |
//!
//! The default feature `wasm` adds plugins that are WebAssembly components.

pub mod config;
pub mod runtime;

#[doc(inline)]
pub use base::{diagnostic, output};
#[doc(inline)]
pub use mock::{generate, model};

// Public only for the command and its tests. They may change in any release.
#[doc(hidden)]
pub mod authoring;
#[doc(hidden)]
pub mod base;
#[doc(hidden)]
pub mod c;
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod header;
#[doc(hidden)]
pub mod migrate;
#[doc(hidden)]
pub mod mock;
#[doc(hidden)]
pub mod partials;
#[doc(hidden)]
pub mod runner;
#[doc(hidden)]
pub mod suite;
#[doc(hidden)]
pub mod templates;
#[doc(hidden)]
pub mod test_file;
