//! Links with gold where that is installed, as it takes a third less time than GNU ld.

use std::path::{Path, PathBuf};

use crate::suite::workspace::Workspace;

/// Flags that the compiler's driver keeps to itself when it links, and libraries.
const HARMLESS: [&str; 7] = ["-g", "-O", "-D", "-U", "-I", "-std=", "-l"];

/// Whether the executable has been made without any complaint. If not, the usual linker has the last word.
///
/// A build that has chosen anything about its linker gets just that.
pub fn links(
    workspace: &Workspace<'_>,
    objects: &[PathBuf],
    [flags, libraries]: [&[String]; 2],
    executable: &Path,
) -> bool {
    let (linker, tools) = (&workspace.toolchain.linker, &workspace.project.tools);
    let is_harmless = |word: &String| {
        HARMLESS.iter().any(|start| word.starts_with(start))
            || (word.starts_with("-W") && !word.starts_with("-Wl"))
    };
    let is_plain = cfg!(target_os = "linux")
        && matches!(&*linker.program, "cc" | "gcc" | "clang")
        && linker.flags.is_empty()
        && tools.linker.arguments.is_empty()
        && flags.iter().chain(libraries).all(is_harmless);
    if !is_plain || linker.installations("ld.gold").is_empty() {
        return false;
    }
    let flags = [flags, &["-fuse-ld=gold".into()]].concat();
    linker.link(objects, [&flags, libraries], &[], executable, executable).is_ok_and(|said| said.is_empty())
}
