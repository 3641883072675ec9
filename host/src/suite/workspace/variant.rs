//! Kinds of build. Each has its own generated files, objects and records, so that none disturbs another.

use std::path::Path;

use super::toolchain::Toolchain;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::c::Compiler;
use crate::c::compiler::Input;
use crate::c::flags::Flag;
use crate::suite::Request;

/// What a run builds besides the plain tests.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    /// One word for each thing that is switched on. None means the plain build.
    features: Vec<&'static str>,
    /// For the compiler and the linker, after the user's own.
    pub flags: Vec<String>,
    /// For the user's sources and tests, but not for mocks, frameworks and assembly.
    pub users_flags: Vec<Flag>,
    pub link_flags: Vec<String>,
}

impl Variant {
    /// A switch that changes what is generated or compiled adds its word here.
    pub fn of(request: &Request) -> Self {
        let mut variant = Self::default();
        if request.measures_coverage() {
            variant.features.push("coverage");
            // Threads must not lose each other's counts, as gcov works out some from the others.
            variant.users_flags.extend(["--coverage", "-fprofile-update=prefer-atomic"].map(Flag::other));
            variant.link_flags.push("--coverage".into());
        }
        if !request.sanitizers.is_empty() {
            variant.features.push("sanitizers");
            variant.flags.push(format!("-fsanitize={}", request.sanitizers.join(",")));
            if request.sanitizers.iter().any(|name| name == "undefined") {
                // It is undefined too, but only clang counts it in.
                variant.flags.push("-fsanitize=float-cast-overflow".into());
            }
            variant.flags.extend(["-fno-omit-frame-pointer", "-g"].map(String::from));
        }
        if request.finds_leaks() {
            // A static pool would be searched after each test, and its old pointers would hide leaks.
            variant.flags.extend(["-DCMOCK_MEM_DYNAMIC", "-UCMOCK_MEM_STATIC"].map(String::from));
        }
        if request.suggests {
            variant.features.push("suggestions");
        } else if request.traces {
            variant.features.push("trace");
        }
        variant
    }

    /// Refuses a compiler that would pass over the flags, and so find nothing.
    pub fn check(&self, toolchain: &Toolchain<'_>) -> Result<()> {
        let is_instrumented =
            ["coverage", "sanitizers"].iter().any(|feature| self.features.contains(feature));
        if !is_instrumented || (toolchain.takes_gcc_flags && toolchain.lists_all_inputs) {
            return Ok(());
        }
        let message =
            format!("`{}` cannot measure coverage or build with sanitizers", toolchain.compiler.program);
        Err(Diagnostic::error(message).with_help("name gcc or clang with `--cc`"))
    }

    /// Has variables that are given no value start with a pattern, by which the engine knows a mock's outputs.
    pub fn mark_unset_variables(&mut self, compiler: &Compiler) {
        let mut trial = compiler.clone();
        let flag = Flag::other("-ftrivial-auto-var-init=pattern");
        trial.flags.push(flag.clone());
        // It came with gcc 12 and clang 8.
        if trial.preprocess(Input::Text(""), Path::new("nothing"), &[]).is_ok() {
            self.users_flags.push(flag);
        }
    }

    /// Its folder within that of the plain build, such as `with-coverage-sanitizers`.
    pub fn folder(&self) -> Option<String> {
        (!self.features.is_empty()).then(|| format!("with-{}", self.features.join("-")))
    }
}
