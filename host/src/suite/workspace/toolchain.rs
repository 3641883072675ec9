//! The compiler and the linker, and the flags that one test gives them.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::compiler_flags::{for_preprocessing, may_shape_depfile, without_depfiles};
use crate::config::{Define, words_of_variable};
use crate::diagnostic::{Diagnostic, Result};
use crate::suite::cache::{Digest, digest_of};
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
    /// A program and its first arguments. Never empty.
    pub compiler: Vec<String>,
    pub linker: Vec<String>,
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
pub struct Flags {
    pub compile: Vec<String>,
    pub preprocess: Vec<String>,
    pub link: Vec<String>,
    /// These go after the objects.
    pub libraries: Vec<String>,
}

impl<'a> Toolchain<'a> {
    /// The compiler is `--cc`, else `CC`, else the project's.
    pub fn find(project: &'a Project) -> Result<Self> {
        let chosen = [project.options.cc.clone(), words_of_variable("CC")?]
            .into_iter()
            .find(|words| !words.is_empty());
        let mut compiler = chosen.clone().unwrap_or_else(|| project.tools.compiler.clone());
        compiler = [&compiler[..1], &without_depfiles(&compiler[1..])].concat();
        let linker = chosen.or_else(|| project.tools.linker.clone()).unwrap_or_else(|| compiler.clone());
        if installations(&compiler[0]).is_empty()
            && !project.environment.iter().any(|(name, _)| name == "PATH")
        {
            return Err(Diagnostic::error(format!("cannot find the C compiler `{}`", compiler[0]))
                .with_help("install one, or name yours with `--cc` or the CC variable"));
        }
        // Every word and every installation counts, as the first may be a wrapper such as ccache.
        let programs = compiler.iter().chain(&linker).flat_map(|word| installations(word));
        let stamps: Vec<_> = programs.map(|program| (stamp(&program), program)).collect();
        let variables = SEARCH_VARIABLES.map(env::var_os);
        let mut compilers =
            compiler.iter().flat_map(|word| installations(word).into_iter().chain([word.into()]));
        let is_tcc = compilers
            .any(|path| path.file_stem().is_some_and(|stem| stem.as_encoded_bytes().ends_with(b"tcc")));
        Ok(Self {
            project,
            lists_all_inputs: !is_tcc && !may_shape_depfile(&compiler),
            identity: digest_of(&(&compiler, &linker, stamps, variables, &project.environment)),
            compiler,
            linker,
            cflags: words_of_variable("CFLAGS")?,
            cppflags: words_of_variable("CPPFLAGS")?,
            ldflags: words_of_variable("LDFLAGS")?,
            ldlibs: words_of_variable("LDLIBS")?,
        })
    }

    /// The environment's flags follow the project's, and `-D` on the command line follows both, so that they win.
    pub fn flags_for(&self, test: &Path) -> Result<Flags> {
        let project = self.project;
        let chosen = project.options.defines.iter().map(Define::flag);
        let last = [&self.cppflags[..], &self.cflags, &chosen.collect::<Vec<_>>()].concat();
        Ok(Flags {
            compile: without_depfiles(&[project.compile_flags.for_test(test)?, last.clone()].concat()),
            preprocess: for_preprocessing(&[project.preprocess_flags.for_test(test)?, last].concat()),
            link: [&project.link_flags.for_test(test)?[..], &self.cflags, &self.ldflags].concat(),
            libraries: [&self.ldlibs[..], &project.libraries].concat(),
        })
    }

    /// Starts a command from words, without a shell, in the project's environment.
    pub fn command(&self, words: &[impl AsRef<std::ffi::OsStr>]) -> Command {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(self.project.environment.iter().cloned()).stdin(Stdio::null());
        command
    }
}

/// Runs the compiler or the linker, and returns its warnings. `job` is as in `compile a.c`.
pub fn run_tool(command: &mut Command, job: &str) -> Result<String> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = shell_words::join(words.map(|word| word.to_string_lossy()));
    let output = command.output().map_err(|cause| {
        Diagnostic::error(format!("cannot run `{}`: {cause}", command.get_program().display()))
    })?;
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() {
        return Ok(said);
    }
    let reason = if said.is_empty() { output.status.to_string() } else { said.trim_end().into() };
    Err(Diagnostic::error(format!("cannot {job}:\n{reason}")).with_help(format!("the command was: {line}")))
}

/// Each file that a command's word could stand for.
fn installations(word: &str) -> Vec<PathBuf> {
    let folders: Vec<_> = match env::var_os("PATH") {
        Some(path) if Path::new(word).components().count() == 1 => env::split_paths(&path).collect(),
        _ => vec![PathBuf::new()],
    };
    let names = [word.to_owned(), format!("{word}{}", env::consts::EXE_SUFFIX)];
    let candidates = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    candidates.filter(|path| path.is_file()).flat_map(|path| path.canonicalize()).collect()
}

/// Tells versions of a program apart without reading all of it.
pub fn stamp(program: &Path) -> Option<(u64, std::time::SystemTime)> {
    let metadata = program.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
