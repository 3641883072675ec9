//! Flags for an executable in which a mock or a source takes the place of a function of the C library.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::json;

use super::mocks::Mocks;
use super::subject::Subject;
use crate::base::diagnostic::Result;
use crate::c::compiler::may_be_builtin;
use crate::c::flags::{Define, Flag};
use crate::templates::render;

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
    /// For an `-include` in the sources and the mocks.
    pub header: Option<PathBuf>,
    pub for_sources: Vec<Flag>,
    pub for_mocks: Vec<Flag>,
    pub for_frameworks: Vec<Flag>,
}

impl LibraryFlags {
    /// Adds the header, if one is needed, to the mocks' files.
    pub fn for_mocks(subject: &Subject<'_>, mocks: &mut Mocks<'_>) -> Result<Self> {
        if !subject.workspace.toolchain.takes_gcc_flags {
            return Ok(Self::default());
        }
        let symbols = |keeps_real: bool| {
            let chosen = mocks.all().filter(move |mock| mock.made.keeps_real == keeps_real);
            chosen.flat_map(|mock| &mock.made.contents.functions).map(|function| function.symbol.as_str())
        };
        let replaced: BTreeSet<_> =
            symbols(false).chain(subject.findings.replaced.iter().map(String::as_str)).collect();
        let wrapped: BTreeSet<_> = symbols(true).collect();
        let (mut flags, text) = Self::for_functions(replaced, wrapped)?;
        if let Some(text) = text {
            let path = flags.header.insert(subject.places.mocks.join("cmock_library.h"));
            mocks.files.add(&*path, text)?;
        }
        Ok(flags)
    }

    /// Also returns the text of the header, if one is needed.
    pub fn for_functions(
        replaced: BTreeSet<&str>,
        wrapped: BTreeSet<&str>,
    ) -> Result<(Self, Option<String>)> {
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

        let [replaced, wrapped] = [replaced, wrapped]
            .map(|all| Vec::from_iter(NEEDED.into_iter().filter(|name| all.contains(name))));
        let mut for_frameworks: Vec<_> =
            wrapped.iter().map(|name| define(format!("{name}=__real_{name}"))).collect();
        if !wrapped.is_empty() {
            for_frameworks.extend(plain_calls);
        }
        let real = |name: &str| match (replaced.contains(&name), wrapped.contains(&name)) {
            (true, _) => Some(name.to_owned()),
            (_, is_wrapped) => is_wrapped.then(|| format!("__real_{name}")),
        };
        let values = json!({
            "prefix": REPLACEMENT,
            "replaced": replaced,
            "real": { "memcpy": real("memcpy"), "memset": real("memset"), "putchar": real("putchar") },
        });
        let text =
            (replaced.len() + wrapped.len() > 0).then(|| render("test/library.h", &values)).transpose()?;
        let for_mocks = [&for_sources[..], &for_frameworks].concat();
        Ok((Self { header: None, for_sources, for_mocks, for_frameworks }, text))
    }
}
