//! The C files that mocks are compiled with, and the glue for other build systems.

mod folder;
mod glue;

use include_dir::{Dir, File, include_dir};

use crate::config::Adapter;

pub use folder::Folder;

static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/c_runtime");

/// A file's name and content.
pub type RuntimeFile = (String, Vec<u8>);

/// `cmock.c` and the headers that go with it.
pub fn engine() -> Vec<RuntimeFile> {
    RUNTIME.files().map(named).chain([("cmock.c".to_owned(), joined_engine().into_bytes())]).collect()
}

/// What a framework needs besides the engine. Its `cmock_framework.h` takes the place of Unity's.
fn adapter_files(adapter: Adapter) -> Vec<RuntimeFile> {
    let is_cpp = matches!(adapter, Adapter::Googletest | Adapter::Cpputest);
    let shared = files_in("frameworks").filter(|(name, _)| is_cpp || name != "cmock_unwind.h");
    shared.chain(files_in(&format!("frameworks/{}", adapter.name()))).collect()
}

/// The stand-in for Unity and CException.
pub fn harness() -> Vec<RuntimeFile> {
    files_in("harness").collect()
}

fn files_in(folder: &str) -> impl Iterator<Item = RuntimeFile> + use<> {
    RUNTIME.get_dir(folder).into_iter().flat_map(Dir::files).map(named)
}

fn named(file: &File<'_>) -> RuntimeFile {
    (file.path().file_name().unwrap_or_default().to_string_lossy().into_owned(), file.contents().to_vec())
}

/// Users' builds name one source file, so the parts take the place of the lines that include them.
fn joined_engine() -> String {
    let part = |name: &str| RUNTIME.get_file(format!("engine/{name}"))?.contents_utf8();
    let included = |line: &str| part(line.strip_prefix("#include \"")?.strip_suffix('"')?);
    part("cmock.c")
        .unwrap_or_default()
        .lines()
        .flat_map(|line| [included(line).unwrap_or(line), "\n"])
        .collect()
}
