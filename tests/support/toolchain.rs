//! The C compiler, and the runtime that tests are linked with.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::{env, fs};

use cmock_host::c::compiler::DEFAULT_COMPILER;
use cmock_host::output::Files;

use super::{HOST, run};

/// The flags that every compilation starts with. A later `-std` overrides this one.
pub const STRICT: [&str; 4] = ["-std=c99", "-Wall", "-Wextra", "-Werror"];

/// A library that the stand-in imitates.
struct Library {
    variable: &'static str,
    /// Where a checkout keeps the sources.
    subfolder: &'static str,
    /// How the names of its files start, both the real ones and the stand-in's.
    prefix: &'static str,
}

const UNITY: Library = Library { variable: "UNITY_DIR", subfolder: "src", prefix: "unity" };
const CEXCEPTION: Library = Library { variable: "CEXCEPTION_DIR", subfolder: "lib", prefix: "CException" };

impl Library {
    fn real_folder(&self) -> Option<PathBuf> {
        let given = PathBuf::from(env::var_os(self.variable).filter(|path| !path.is_empty())?);
        let holds_it = |folder: &PathBuf| folder.join(self.prefix).with_extension("h").is_file();
        let found = [given.join(self.subfolder), given].into_iter().find(holds_it);
        Some(found.unwrap_or_else(|| panic!("{} holds no {}.h", self.variable, self.prefix)))
    }
}

/// The folder of real Unity's sources, if `UNITY_DIR` names one.
pub fn real_unity() -> Option<PathBuf> {
    UNITY.real_folder()
}

/// The folder of real CException's sources, if `CEXCEPTION_DIR` names one.
pub fn real_cexception() -> Option<PathBuf> {
    CEXCEPTION.real_folder()
}

fn words_of(variable: &str) -> Vec<String> {
    shell_words::split(&env::var(variable).unwrap_or_default()).unwrap()
}

/// The command in `CC`, or else `cc`, with no flags.
pub fn compiler() -> Command {
    let mut words = words_of("CC").into_iter();
    let mut command = Command::new(words.next().unwrap_or(DEFAULT_COMPILER.into()));
    command.args(words);
    command
}

/// The compiler with the strict flags, `CFLAGS` and then `flags`.
pub fn compiler_with(flags: &[String]) -> Command {
    let mut command = compiler();
    command.args(STRICT).args(words_of("CFLAGS")).args(flags);
    command
}

/// The folder with the engine, Unity and CException. It is named after its content, and so never stale.
pub fn runtime_folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let contents = runtime_contents();
        let name = digest(&format!("{contents:?}"));
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("runtime").join(name);
        let mut files = Files::default();
        for (name, content) in contents {
            files.add(folder.join(name), content).unwrap();
        }
        files.write().unwrap();
        folder
    });
    &FOLDER
}

fn runtime_contents() -> BTreeMap<String, Vec<u8>> {
    let scratch = tempfile::tempdir().unwrap();
    run(Command::new(HOST).args(["runtime", "--harness"]).arg(scratch.path())).succeeds();
    let mut contents: BTreeMap<_, _> = files_below(scratch.path()).collect();
    for library in [UNITY, CEXCEPTION] {
        if let Some(real) = library.real_folder() {
            contents.retain(|name, _| !name.starts_with(library.prefix));
            contents.extend(files_below(&real).filter(|(name, _)| name.starts_with(library.prefix)));
        }
    }
    contents
}

/// Each file's path from `folder`, and its content, in the order of their names.
pub fn files_below(folder: &Path) -> impl Iterator<Item = (String, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(move |entry| {
        let name = entry.path().strip_prefix(folder).unwrap();
        (name.to_str().unwrap().replace('\\', "/"), fs::read(entry.path()).unwrap())
    })
}

fn digest(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..20].to_owned()
}

/// The runtime, compiled with `flags`. The objects are kept for later tests and later runs.
pub fn runtime_objects(flags: &[String], project: &Path) -> Vec<PathBuf> {
    let reads_project = flags.iter().any(|flag| flag.contains("CONFIG") || flag == "-include");
    let mut sources: Vec<_> =
        fs::read_dir(runtime_folder()).unwrap().map(|file| file.unwrap().path()).collect();
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    sources.sort();
    let compile = |source: &PathBuf| {
        let stem = source.file_stem().unwrap().to_str().unwrap();
        let mut command = compiler_with(flags);
        if [UNITY, CEXCEPTION].iter().any(|library| library.prefix == stem && library.real_folder().is_some())
        {
            // Their warnings are not ours to fix.
            command.arg("-w");
        }
        command.arg("-I").arg(runtime_folder()).args(["-I.", "-c"]).arg(source);
        if reads_project {
            let object = project.join(format!("runtime-{stem}.o"));
            run(command.current_dir(project).arg("-o").arg(&object)).succeeds();
            object
        } else {
            shared_object(command)
        }
    };
    sources.iter().map(compile).collect()
}

fn shared_object(mut command: Command) -> PathBuf {
    static VERSION: LazyLock<String> = LazyLock::new(|| run(compiler().arg("--version")).text());
    static BUILDS: LazyLock<Mutex<HashMap<PathBuf, Arc<OnceLock<()>>>>> = LazyLock::new(Mutex::default);

    let folder = runtime_folder().with_extension("objects");
    let object = folder.join(digest(&format!("{} {command:?}", *VERSION))).with_extension("o");
    let build = BUILDS.lock().unwrap().entry(object.clone()).or_default().clone();
    build.get_or_init(|| {
        if !object.exists() {
            fs::create_dir_all(&folder).unwrap();
            // Another test binary may be making the same object.
            let aside = tempfile::tempdir_in(&folder).unwrap();
            run(command.current_dir(&aside).args(["-o", "made.o"])).succeeds();
            fs::rename(aside.path().join("made.o"), &object).unwrap();
        }
    });
    object
}
