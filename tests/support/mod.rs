//! What the end-to-end tests share: a scratch project in which to generate, compile and run.
//!
//! ```ignore
//! let project = Project::new().with("pump.h", "void pump_on(void);").with("main.c", MAIN);
//! project.host(["pump.h"]).succeeds().says("Creating mock for pump");
//! project.build_and_run(["main.c", "mocks/Mockpump.c"]).fails().says("Called fewer times");
//!
//! // Or, with a `test.c` in the format of tests/cases/README.md:
//! Project::new().with("pump.h", HEADER).with("test.c", TEST).holds();
//! ```
//!
//! `CC` names the compiler, and `CFLAGS` adds to its arguments. `UNITY_DIR` and `CEXCEPTION_DIR` put the real
//! libraries in place of the stand-in.

mod case;
mod process;
mod project;
mod toolchain;

pub use process::{Outcome, PATIENCE, eventually, run};
pub use project::{HOST, Project};
pub use toolchain::{STRICT, compiler, compiler_with, real_cexception, real_unity, runtime_folder};
