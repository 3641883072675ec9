//! Users' plugins and templates. The slots and the phases of clauses are tested by `tests/cases/plugins`.

mod authoring;
mod choosing;
mod clauses;
#[cfg(feature = "wasm")]
mod components;
mod contract;
mod drift;
mod fakes;
#[cfg(feature = "wasm")]
mod guests;
mod isolation;
mod model;
mod prototypes;
mod templates;

use std::path::{Path, PathBuf};

use crate::support::{HOST, Outcome, Project, run};

const PUMP: &str = "int pump_start(int speed, int *level);\nvoid pump_stop(int delay);\n";

/// Has a function or a type of nearly every kind.
const VARIED: &str = "#include <stdarg.h>
typedef struct { int x; unsigned flag : 1; char name[4]; } point_t;
typedef enum { OFF, ON } mode_t_;
typedef struct opaque opaque_t;
void plain(void);
point_t moved(point_t point, const point_t *by, mode_t_ mode, double scale);
int (*handler(void (*callback)(int), opaque_t *object))(void);
int report(const char *format, ...);
void vreport(const char *format, va_list values);
int __stdcall copy(unsigned char *buffer, unsigned buffer_len, void *context);
_Noreturn void halt(unseen_t code);
#ifdef WITH_EXTRA
typedef long extra_t;
extra_t extra(extra_t value);
#endif
";

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pump() -> Project {
    Project::new().with("pump.h", PUMP)
}

/// The source of a Lua plugin with more fields in its manifest, and with more code from line 2 on.
fn lua(name: &str, fields: &str, code: &str) -> String {
    format!("local plugin = {{ name = '{name}', api_version = 1, {fields} }}\n{code}\nreturn plugin\n")
}

/// A project with the plugin `mine.lua`, which runs `statements` for `pump_stop`, from line 3 on.
fn pump_with(statements: &str) -> Project {
    let start = "function plugin.generate(func, module) if func.name ~= 'pump_stop' then return end";
    pump().with("mine.lua", lua("mine", "", &format!("{start}\n{statements} end")))
}

/// Compiled components are shared among tests, and never go to the user's own cache.
fn shared_cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugin-cache")
}

fn host(project: &Project, arguments: &[&str]) -> Outcome {
    run(project.command(HOST).env("CMOCK_HOST_CACHE", shared_cache()).args(arguments))
}

fn mock(project: &Project, plugins: &str) -> Outcome {
    host(project, &["--plugins", plugins, "pump.h"])
}

/// Every file below `mocks`, with its text.
fn mocks_of(project: &Project) -> Vec<(String, String)> {
    let names = project.files().into_iter().filter(|name| name.starts_with("mocks/"));
    names.map(|name| (name.clone(), project.read(name))).collect()
}

/// Requires that a run fails cleanly, and leaves the output of an earlier one as it was.
#[track_caller]
fn fails_harmlessly(project: &Project, arguments: &[&str]) -> Outcome {
    mock(project, "ignore").succeeds();
    let (files, mocks) = (project.files(), mocks_of(project));
    let outcome = host(project, arguments).fails();
    assert_eq!((project.files(), mocks_of(project)), (files, mocks));
    outcome
}

/// Paths that no plugin may write to.
const OUTSIDE: [&str; 9] =
    ["../pump.h", "a/../../b", "/rooted.txt", "..\\b", "C:b", "", "a//b", ".. /b", "folder/"];
