//! The compiler and the linker, and the flags that one test gives them.

use std::env;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::c::Compiler;
use crate::c::flags::{self, Flag, PathUse, read_flags};
use crate::c::words::words_of_variable;
use crate::suite::cache::{Digest, digest_of};
use crate::suite::disk::tidy;
use crate::suite::project::Project;

/// The variables by which gcc and clang find files.
const SEARCH_VARIABLES: [&str; 7] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "SDKROOT",
];

pub struct Toolchain<'a> {
    project: &'a Project,
    /// The words that `compiler` is made from.
    pub command: Vec<String>,
    pub compiler: Compiler,
    pub linker: Compiler,
    /// Changes when either is upgraded or replaced.
    pub identity: Digest,
    /// Its depfiles name every file that it reads. tcc's lack system headers, and so hide that `NDEBUG` matters.
    pub lists_all_inputs: bool,
    cflags: Vec<String>,
    cppflags: Vec<String>,
    ldflags: Vec<String>,
    ldlibs: Vec<String>,
}

/// The flags of one test's executable.
#[derive(Hash)]
pub struct TestFlags {
    pub compile: Vec<Flag>,
    pub preprocess: Vec<Flag>,
    pub link: Vec<String>,
    /// These go after the objects.
    pub libraries: Vec<String>,
}

impl<'a> Toolchain<'a> {
    /// The compiler is `--cc`, else `CC`, else the project's.
    pub fn find(project: &'a Project) -> Result<Self> {
        let chosen = project.options.compiler().chosen_command()?;
        let command = chosen.clone().unwrap_or_else(|| project.tools.compiler.clone());
        let compiler = Compiler::new(&command, &project.environment)?;
        let linker = chosen.as_ref().or(project.tools.linker.as_ref()).unwrap_or(&command);
        let linker = Compiler::new(linker, &project.environment)?;
        if compiler.installations(&compiler.program).is_empty() {
            return Err(Diagnostic::error(format!("cannot find the C compiler `{}`", compiler.program))
                .with_help("install one, or name yours with `--cc` or the CC variable"));
        }
        // Every installation counts, as a wrapper may run any of them.
        let [own, linkers] = [&compiler, &linker].map(|tool| {
            let names = tool.program_names();
            Vec::from_iter(names.flat_map(|name| tool.installations(name).into_iter().chain([name.into()])))
        });
        let is_tcc =
            |path: &PathBuf| path.file_stem().is_some_and(|stem| stem.as_encoded_bytes().ends_with(b"tcc"));
        let stamps: Vec<_> = own.iter().chain(&linkers).map(|program| (stamp(program), program)).collect();
        Ok(Self {
            project,
            lists_all_inputs: !own.iter().any(is_tcc),
            identity: digest_of(&(&compiler, &linker, stamps, SEARCH_VARIABLES.map(env::var_os))),
            command,
            compiler,
            linker,
            cflags: words_of_variable("CFLAGS")?,
            cppflags: words_of_variable("CPPFLAGS")?,
            ldflags: words_of_variable("LDFLAGS")?,
            ldlibs: words_of_variable("LDLIBS")?,
        })
    }

    /// The environment's flags follow the project's, and `-D` on the command line follows both, so that they win.
    pub fn flags_for(&self, test: &Path) -> Result<TestFlags> {
        let project = self.project;
        let mut last = read_flags(&[&self.cppflags[..], &self.cflags].concat())?;
        last.extend(project.options.defines.iter().cloned().map(Flag::Define));
        Ok(TestFlags {
            compile: [read_flags(&project.compile_flags.for_test(test)?)?, last.clone()].concat(),
            preprocess: [read_flags(&project.preprocess_flags.for_test(test)?)?, last].concat(),
            link: [&project.link_flags.for_test(test)?[..], &self.cflags, &self.ldflags].concat(),
            libraries: [&self.ldlibs[..], &project.libraries].concat(),
        })
    }
}

/// Some folders, and then all that flags add to the include path.
pub fn searched_folders(folders: &[PathBuf], flags: &[Flag]) -> Vec<PathBuf> {
    let uses = [PathUse::QuoteFolder, PathUse::Folder, PathUse::SystemFolder, PathUse::LastFolder];
    let added = uses.into_iter().flat_map(|used_as| flags::paths(flags, used_as));
    folders.iter().cloned().chain(added.map(|folder| tidy(folder))).collect()
}

/// Tells versions of a program apart without reading all of it.
pub fn stamp(program: &Path) -> Option<(u64, std::time::SystemTime)> {
    let metadata = program.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
