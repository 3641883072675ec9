//! Links with gold where that is installed, as it takes a third less time than GNU ld.

use super::{Attempt, Compiled};
use crate::c::compiler::may_be_builtin;
use crate::suite::plan::library::NEEDED;

/// Flags that the compiler's driver keeps to itself when it links, and libraries.
const HARMLESS: [&str; 7] = ["-g", "-O", "-D", "-U", "-I", "-std=", "-l"];

/// Whether the executable has been made without any complaint. If not, the usual linker has the last word.
///
/// A build that has chosen anything about its linker gets just that.
pub fn links(attempt: &Attempt<'_>, flags: &[String]) -> bool {
    let Attempt { workspace, compiled, places, .. } = attempt;
    let (linker, tools) = (&workspace.toolchain.linker, &workspace.project.tools);
    let mut libraries = attempt.flags.libraries.clone();
    let is_harmless = |word: &String| {
        HARMLESS.iter().any(|start| word.starts_with(start))
            || (word.starts_with("-W") && !word.starts_with("-Wl"))
    };
    let is_plain = cfg!(target_os = "linux")
        && matches!(&*linker.program, "cc" | "gcc" | "clang")
        && linker.flags.is_empty()
        && tools.linker.arguments.is_empty()
        && flags.iter().chain(&libraries).all(is_harmless);
    if !is_plain || linker.installations("ld.gold").is_empty() {
        return false;
    }
    // Reading it is a fifth of gold's work.
    if !may_call_maths(compiled) {
        libraries.retain(|word| word != "-lm");
    }
    let flags = [flags, &["-fuse-ld=gold".into()]].concat();
    let said = linker.link(&compiled.paths(), [&flags, &libraries], &[], &places.executable, &places.test);
    said.is_ok_and(|said| said.is_empty())
}

/// Whether the user's code names an outside function that could be one of `math.h`.
fn may_call_maths(compiled: &Compiled) -> bool {
    let mut symbols = compiled.sources.iter().map(|part| part.object.symbols());
    let is_candidate = |name: &String| may_be_builtin(name) && !NEEDED.contains(&name.as_str());
    symbols.any(|symbols| symbols.needed.iter().chain(&symbols.optional).any(is_candidate))
}
