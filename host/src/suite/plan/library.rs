//! Flags for an executable in which a mock or a source takes the place of a function of the C library.

use std::collections::BTreeSet;

use super::prepare::Preparation;
use crate::c::compiler::may_be_builtin;
use crate::c::flags::{Define, Flag};

/// What the engine, the runner or Unity calls, and what the C library calls for them.
pub const NEEDED: [&str; 21] = [
    "calloc", "fclose", "fflush", "fopen", "fprintf", "fputc", "fputs", "free", "fwrite", "getenv", "malloc",
    "memcmp", "memcpy", "memmove", "memset", "putc", "putchar", "realloc", "setvbuf", "snprintf", "strlen",
];

/// Before the name of one of those, it makes the symbol of its replacement.
pub const REPLACEMENT: &str = "cmock_product_";

/// The compiler turns a `printf` of simple text into a call of one of these.
const SIMPLER_THAN_PRINTF: [&str; 5] = ["puts", "putchar", "fputs", "fputc", "fwrite"];

#[derive(Default)]
pub struct LibraryFlags {
    pub for_sources: Vec<Flag>,
    pub for_mocks: Vec<Flag>,
    pub for_frameworks: Vec<Flag>,
}

impl Preparation<'_> {
    pub fn library_flags(&self) -> LibraryFlags {
        let symbols = |keeps_real: bool| {
            let mocks = self.mocks.values().filter(move |mock| mock.made.keeps_real == keeps_real);
            mocks.flat_map(|mock| &mock.made.contents.functions).map(|function| function.symbol.as_str())
        };
        let replaced: BTreeSet<_> =
            symbols(false).chain(self.findings.replaced.iter().map(String::as_str)).collect();
        let wrapped: BTreeSet<_> = symbols(true).collect();
        let define = |text: String| Flag::Define(Define::Set(text));
        let plain_calls =
            [Flag::Define(Define::Unset("_FORTIFY_SOURCE".into())), define("__NO_INLINE__=1".into())];

        // The compiler would work a call out, or the library's headers send it elsewhere, and it would reach no mock.
        let mut for_sources = Vec::new();
        let mut builtins: BTreeSet<_> =
            replaced.union(&wrapped).copied().filter(|name| may_be_builtin(name)).collect();
        if SIMPLER_THAN_PRINTF.iter().any(|name| builtins.contains(name)) {
            builtins.extend(["printf", "fprintf"]);
        }
        if !builtins.is_empty() {
            for_sources.extend(builtins.iter().map(|name| Flag::other(format!("-fno-builtin-{name}"))));
            for_sources.extend_from_slice(&plain_calls);
        }

        let mut for_frameworks = Vec::new();
        for name in NEEDED {
            if replaced.contains(name) {
                for_sources.push(define(format!("{name}={REPLACEMENT}{name}")));
            } else if wrapped.contains(name) {
                for_frameworks.push(define(format!("{name}=__real_{name}")));
            }
        }
        for (name, hook) in [("memcpy", "CMOCK_MEMCPY"), ("memset", "CMOCK_MEMSET")] {
            if replaced.contains(name) {
                for_sources.extend([
                    Flag::Define(Define::Unset(hook.into())),
                    define(format!("{hook}=__builtin_{name}")),
                ]);
            }
        }
        if !for_frameworks.is_empty() {
            for_frameworks.extend(plain_calls);
        }
        LibraryFlags { for_mocks: [&for_sources[..], &for_frameworks].concat(), for_sources, for_frameworks }
    }
}
