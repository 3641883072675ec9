//! A folder in which a test acts as a user would.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use super::toolchain::{compiler_with, files_below, runtime_folder, runtime_objects};
use super::{Outcome, run};

/// The binary under test.
pub const HOST: &str = env!("CARGO_BIN_EXE_cmock-host");

/// What [`Project::build`] makes.
const PROGRAM: &str = "test.out";

/// A scratch folder. It is removed afterwards, unless `KEEP_PROJECTS` is set.
pub struct Project {
    folder: TempDir,
    cflags: Vec<String>,
}

impl Project {
    pub fn new() -> Self {
        let keep = env::var_os("KEEP_PROJECTS").is_some();
        // Windows is where such a name does harm.
        let prefix = if cfg!(windows) { "Prüf stand-" } else { "project-" };
        let folder = tempfile::Builder::new().prefix(prefix).disable_cleanup(keep).tempdir().unwrap();
        Self { folder, cflags: Vec::new() }
    }

    /// A copy of a folder, given by its path from the repository's root.
    pub fn copy_of(folder: impl AsRef<Path>) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        files_below(&folder).fold(Self::new(), |project, (name, content)| project.with(name, content))
    }

    /// Adds a file.
    #[must_use]
    pub fn with(self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    /// Adds flags for every file that is compiled, the runtime's too.
    #[must_use]
    pub fn with_cflags(mut self, flags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.cflags.extend(flags.into_iter().map(Into::into));
        self
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root().join(name)
    }

    /// Writes a file, and any folders above it.
    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: impl AsRef<Path>) -> String {
        let path = self.path(name);
        match fs::read(&path) {
            Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
            Err(cause) => panic!("cannot read {}: {cause}", path.display()),
        }
    }

    pub fn has(&self, name: impl AsRef<Path>) -> bool {
        self.path(name).exists()
    }

    /// The paths of all files from the root, sorted, with `/` between folders.
    pub fn files(&self) -> Vec<String> {
        files_below(self.root()).map(|(name, _)| name).collect()
    }

    /// A command that starts in this folder, to adjust and hand to [`run`].
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.root());
        command
    }

    /// Runs `cmock-host`.
    pub fn host(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Outcome {
        run(self.command(HOST).args(arguments))
    }

    /// The compiler with its flags, and with `mocks`, the root and the runtime on the include path.
    pub fn compiler(&self) -> Command {
        let mut command = compiler_with(&self.cflags);
        command.current_dir(self.root()).args(["-Imocks", "-I.", "-I"]).arg(runtime_folder());
        command
    }

    /// Compiles sources without linking. Flags among `arguments` apply to these sources alone.
    pub fn compile(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Outcome {
        run(self.compiler().arg("-c").args(arguments))
    }

    /// Compiles sources and links them with the runtime. Flags among `arguments` apply to these sources alone.
    pub fn build(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Outcome {
        let objects = runtime_objects(&self.cflags, self.root());
        let mut command = self.compiler();
        // After `-x c++`, the objects would be read as sources too.
        command.args(arguments).args(["-x", "none"]).args(objects).args(["-lm", "-o", PROGRAM]);
        // There the tables for unwinding C++ name a function of its library.
        if cfg!(windows) && command.get_args().any(|word| word == "c++") {
            command.arg("-lstdc++");
        }
        run(&mut command)
    }

    /// Runs what was built last.
    pub fn run_program(&self, arguments: &[&str]) -> Outcome {
        run(self.command(self.path(PROGRAM)).args(arguments))
    }

    /// Builds, which must succeed, and runs the result.
    #[track_caller]
    pub fn build_and_run(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Outcome {
        self.build(arguments).succeeds();
        self.run_program(&[])
    }
}
