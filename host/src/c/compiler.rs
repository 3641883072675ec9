//! The user's compiler. Nothing else preprocesses, compiles or links.

use std::ffi::OsString;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use tempfile::TempDir;

use super::code_page::{decoded, with_names_as_flags};
use super::expansion::Expansion;
use super::flags::{self, Define, Flag, PathUse, read_flags};
use super::placeholders::{DEPFILE, FOLDERS, INPUT, LISTING, OUTPUT, fill, mentions};
use super::words::{join_words, words_of_variable};
use super::{Include, IncludePath, database, depfile, response_files};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::{canonical, folder_of, identity, with_slashes};

/// Not every gcc for Windows is also called `cc`.
pub const DEFAULT_COMPILER: &str = if cfg!(windows) { "gcc" } else { "cc" };

const PREFIX_MAP: &str = "-fmacro-prefix-map=";

/// To gcc and clang, the first is as `-I`, and the others as `-isystem`.
pub const FOLDER_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// The folders that some variables list. Their values in `own` come before those of this process.
pub fn folders_of_variables(names: &[&str], own: &[(String, String)]) -> Vec<PathBuf> {
    let values = names.iter().filter_map(|name| variable(name, own)).filter(|value| !value.is_empty());
    values.flat_map(|value| Vec::from_iter(env::split_paths(&value))).collect()
}

fn variable(name: &str, own: &[(String, String)]) -> Option<OsString> {
    let set = own.iter().rfind(|(variable, _)| variable == name);
    set.map(|(_, value)| value.into()).or_else(|| env::var_os(name))
}

/// How the user's files are compiled.
#[derive(Clone, Debug, Default, Hash)]
pub struct CompilerOptions {
    /// The command, in words. Empty means `CC`, or else [`DEFAULT_COMPILER`].
    pub cc: Vec<String>,
    pub compile_commands: Option<PathBuf>,
    pub include_paths: Vec<PathBuf>,
    pub defines: Vec<Define>,
    /// They follow the folders and the defines.
    pub flags: Vec<Flag>,
    pub environment: Vec<(String, String)>,
}

impl CompilerOptions {
    /// The command that `--cc` gives, or else `CC`.
    pub fn chosen_command(&self) -> Result<Option<Vec<String>>> {
        let words = if self.cc.is_empty() { words_of_variable("CC")? } else { self.cc.clone() };
        Ok(Some(words).filter(|words| !words.is_empty()))
    }

    pub fn all_defines(&self) -> impl Iterator<Item = &Define> {
        self.defines.iter().chain(flags::defines(&self.flags))
    }

    /// The folders of the user's own headers.
    pub fn include_path(&self) -> IncludePath {
        let added = [PathUse::QuoteFolder, PathUse::Folder].map(|used_as| flags::paths(&self.flags, used_as));
        let given = self.include_paths.iter().chain(added.into_iter().flatten()).cloned();
        IncludePath::new(
            given.chain(folders_of_variables(&FOLDER_VARIABLES[..1], &self.environment)).collect(),
        )
    }

    /// The same, and then those that flags name as the system's.
    pub fn whole_include_path(&self) -> IncludePath {
        let added =
            [PathUse::SystemFolder, PathUse::LastFolder].map(|used_as| flags::paths(&self.flags, used_as));
        let mut path = self.include_path();
        path.folders.extend(added.into_iter().flatten().cloned());
        path.folders.extend(folders_of_variables(&FOLDER_VARIABLES[1..], &self.environment));
        path
    }

    /// What `-imacros` and `-include` name. The compiler looks in the working folder first.
    pub fn forced_includes(&self) -> Vec<Include> {
        let named =
            [PathUse::ForcedMacros, PathUse::ForcedInclude].map(|used_as| flags::paths(&self.flags, used_as));
        named.into_iter().flatten().map(|path| Include::of_path(&identity(path))).collect()
    }
}

/// A program with its flags and its environment.
#[derive(Clone, Debug, Hash)]
pub struct Compiler {
    pub program: String,
    /// From the second word of its command on.
    pub flags: Vec<Flag>,
    environment: Vec<(String, String)>,
}

/// What the preprocessor is given.
pub enum Input<'a> {
    File(&'a Path),
    Text(&'a str),
}

/// The directives that the preprocessor leaves in its output, if it is asked to.
#[derive(Clone, Copy)]
pub enum Kept {
    Macros,
    Includes,
}

/// A file that is compiled in place of another. It is removed with its folder.
pub struct Substitute {
    pub path: PathBuf,
    pub folder: TempDir,
}

impl Compiler {
    /// `command` is a program and any first arguments.
    pub fn new(command: &[String], environment: &[(String, String)]) -> Result<Self> {
        let (program, words) =
            command.split_first().map_or((DEFAULT_COMPILER, command), |(first, rest)| (first, rest));
        Ok(Self { program: program.into(), flags: read_flags(words)?, environment: environment.into() })
    }

    /// The compiler of `options`, with the flags that their compilation database has for `file` and then their own.
    pub fn for_file(options: &CompilerOptions, file: &Path) -> Result<Self> {
        let mut compiler = Self::new(&options.chosen_command()?.unwrap_or_default(), &options.environment)?;
        if let Some(path) = &options.compile_commands {
            compiler.flags.extend(database::flags_for(path, file, &compiler)?);
        }
        compiler.add_paths(PathUse::Folder, &options.include_paths);
        compiler.flags.extend(options.defines.iter().cloned().map(Flag::Define));
        compiler.flags.extend_from_slice(&options.flags);
        Ok(compiler)
    }

    pub fn add_paths(&mut self, used_as: PathUse, paths: &[PathBuf]) {
        self.flags.extend(paths.iter().map(|path| Flag::Path(used_as, path.clone())));
    }

    /// Adds flags and an include path. That goes first, unless the user's own command line has a place for it.
    pub fn add_with_folders(&mut self, flags: &[Flag], folders: &[PathBuf]) {
        let has = |placeholder| mentions(own_arguments(flags), placeholder);
        if !has(INPUT) {
            self.add_paths(PathUse::Folder, folders);
        }
        let end = flags.iter().rposition(|flag| has(INPUT) && has(FOLDERS) && matches!(flag, Flag::Own(_)));
        let (written, added) = flags.split_at(end.map_or(flags.len(), |last| last + 1));
        let all = folders.iter().chain(flags::paths(added, PathUse::Folder));
        self.flags.extend(filled(written, &[(FOLDERS, all.map(|folder| text_of(folder)).collect())]));
        self.flags
            .extend(added.iter().filter(|flag| !matches!(flag, Flag::Path(PathUse::Folder, _))).cloned());
        if has(INPUT) && !has(FOLDERS) {
            self.add_paths(PathUse::Folder, folders);
        }
    }

    /// Whether its name says that it takes gcc's flags.
    pub fn is_like_gcc(&self) -> bool {
        self.program_names().filter_map(|name| Path::new(name).file_stem()?.to_str()).any(|name| {
            matches!(name, "cc" | "c++")
                || name.split('-').any(|part| matches!(part, "gcc" | "g++" | "clang" | "clang++"))
        })
    }

    /// The words of its command that may name programs, as the first may be a wrapper such as ccache.
    pub fn program_names(&self) -> impl Iterator<Item = &str> {
        let words = self.flags.iter().filter_map(|flag| match flag {
            Flag::Other(words) => words.first().filter(|word| !word.starts_with('-')),
            _ => None,
        });
        [&self.program].into_iter().chain(words).map(String::as_str)
    }

    /// Each file that one of those names could stand for.
    pub fn installations(&self, name: &str) -> Vec<PathBuf> {
        self.programs_named(name).flat_map(canonical).collect()
    }

    fn programs_named<'n>(&self, name: &'n str) -> impl Iterator<Item = PathBuf> + use<'n> {
        which::which_in_all(name, variable("PATH", &self.environment), ".").into_iter().flatten()
    }

    /// Writes a file with other text than `original`, and lets its includes find the neighbours of that.
    pub fn substitute(&mut self, original: &Path, text: &[u8]) -> Result<Substitute> {
        let folder = tempfile::tempdir().map_err(no_room)?;
        let mut path = folder.path().join(original.file_name().unwrap_or_default());
        path.set_extension(original.extension().unwrap_or("c".as_ref()));
        fs::write(&path, text).map_err(no_room)?;
        let first = self.flags.iter().position(|flag| matches!(flag, Flag::Path(PathUse::QuoteFolder, _)));
        let beside = Flag::Path(PathUse::QuoteFolder, folder_of(original).into());
        self.flags.insert(first.unwrap_or(self.flags.len()), beside);
        Ok(Substitute { path, folder })
    }

    /// Runs the preprocessor. A failure carries its messages, and calls the input `subject`.
    pub fn preprocess(&self, input: Input<'_>, subject: &Path, kept: &[Kept]) -> Result<Expansion> {
        let mut command = self.command(|flag| !matches!(flag, Flag::Output(_)));
        // Our own lines may draw warnings, and the user's are heard when the file is compiled.
        command.args(["-E", "-w"]).args(kept.iter().map(|kept| match kept {
            Kept::Macros => "-dD",
            Kept::Includes => "-dI",
        }));
        let mut stdin = Stdio::null();
        match input {
            // A name that starts with a dash must not pass for a flag.
            Input::File(file) if file.to_string_lossy().starts_with('-') => {
                command.arg(Path::new(".").join(file))
            }
            Input::File(file) => command.arg(file),
            Input::Text(text) => {
                let (text, names) = with_names_as_flags(text);
                let mut file = tempfile::tempfile().map_err(no_room)?;
                file.write_all(text.as_bytes()).and_then(|()| file.rewind()).map_err(no_room)?;
                stdin = file.into();
                command.args(names).arg("-")
            }
        };
        let output = self.output_of(&command, stdin)?;
        if !output.status.success() {
            let (program, said) = (&self.program, decoded(&output.stderr));
            let message =
                format!("`{program}` cannot preprocess {}:\n{}", subject.display(), said.trim_end());
            return Err(Diagnostic::error(message));
        }
        Ok(Expansion::read(output.stdout))
    }

    /// Returns the warnings, and the files that the compiler says it has read. Its depfile goes beside the object.
    pub fn compile(&self, source: &Path, object: &Path) -> Result<(String, Vec<PathBuf>)> {
        let run =
            |compiler: &Self| self.run(&mut compiler.command_to_compile(source, object), "compile", source);
        let warnings = match run(self) {
            // A gcc before 8 does not know this flag, which only tidies `__FILE__`.
            Err(error) if error.message.contains(PREFIX_MAP) => {
                let mut older = self.clone();
                older
                    .flags
                    .retain(|flag| !matches!(flag, Flag::Other(words) if words[0].starts_with(PREFIX_MAP)));
                run(&older)
            }
            outcome => outcome,
        }?;
        Ok((warnings, depfile::prerequisites(&fs::read(object.with_extension("d")).unwrap_or_default())))
    }

    /// The command that [`Self::compile`] runs.
    pub fn words_to_compile(&self, source: &Path, object: &Path) -> Vec<String> {
        words_of(&self.command_to_compile(source, object))
    }

    fn command_to_compile(&self, source: &Path, object: &Path) -> Command {
        let (source, object) = (&*with_slashes(source), &*with_slashes(object));
        let (rule, listing) = (object.with_extension("d"), object.with_extension("lst"));
        let files = [(INPUT, source), (OUTPUT, object), (LISTING, &listing), (DEPFILE, &rule)];
        let flags = filled(&self.flags, &files.map(|(placeholder, file)| (placeholder, vec![text_of(file)])));
        let mut command = Self { flags, ..self.clone() }.command(|_| true);
        let has = |placeholder| mentions(own_arguments(&self.flags), placeholder);
        if !has(INPUT) || (self.is_like_gcc() && !has(DEPFILE)) {
            command.args(["-MD", "-MF"]).arg(&rule);
        }
        if !has(INPUT) {
            command.arg("-c").arg(source).arg("-o").arg(object);
        }
        command
    }

    /// Returns the warnings. A linker minds the order of its `flags`, so they and the `libraries` stay as written.
    ///
    /// The user's `own` arguments follow all others, or are the whole command line if they place the objects.
    pub fn link(
        &self,
        objects: &[PathBuf],
        [flags, libraries]: [&[String]; 2],
        own: &[Vec<String>],
        executable: &Path,
        subject: &Path,
    ) -> Result<String> {
        let objects = &Vec::from_iter(objects.iter().map(|object| with_slashes(object)));
        let executable = &*with_slashes(executable);
        let mut command = self.command(|_| true);
        let files = [
            (INPUT, objects.iter().map(|object| text_of(object)).collect()),
            (OUTPUT, vec![text_of(executable)]),
            (LISTING, vec![text_of(&executable.with_extension("map"))]),
        ];
        let last = own.iter().flat_map(|argument| fill(argument, &files));
        if mentions(own, INPUT) {
            return self.run(command.args(flags).args(last).args(libraries), "link", subject);
        }
        let mut words = command.get_args().map(OsString::from).chain(flags.iter().map(OsString::from));
        // A `-x c++` that is meant for the sources would apply to the objects too.
        if words.any(|word| word.as_encoded_bytes().starts_with(b"-x")) {
            command.args(flags).args(["-x", "none"]).args(objects);
        } else {
            command.args(objects).args(flags);
        }
        self.run(command.arg("-o").arg(executable).args(libraries).args(last), "link", subject)
    }

    /// What it prints for a flag such as `--version`.
    pub fn ask(&self, flag: &str) -> Result<String> {
        let output = self.output_of(self.command(|_| true).arg(flag), Stdio::null())?;
        Ok(String::from_utf8_lossy(&output.stdout).trim().into())
    }

    fn command(&self, is_wanted: impl Fn(&&Flag) -> bool) -> Command {
        let mut command = Command::new(&self.program);
        command.args(self.flags.iter().filter(is_wanted).flat_map(Flag::words));
        command
    }

    /// Runs the arguments of `line`.
    fn output_of(&self, line: &Command, stdin: Stdio) -> Result<Output> {
        // Windows itself finds only `.exe` files, and a compiler may be a batch file.
        let found = if cfg!(windows) { self.programs_named(&self.program).next() } else { None };
        let mut command = Command::new(found.unwrap_or_else(|| self.program.clone().into()));
        let reads_files = self.is_like_gcc() || own_arguments(&self.flags).next().is_none();
        let shortened = if reads_files { response_files::shortened(line).map_err(no_room)? } else { None };
        match &shortened {
            Some(arguments) => command.args(&arguments.words),
            None => command.args(line.get_args()),
        };
        command.envs(self.environment.iter().cloned()).stdin(stdin).output().map_err(|cause| {
            Diagnostic::error(format!("cannot run the C compiler `{}`: {cause}", self.program))
                .with_help("install one, or name yours with `--cc` or the CC variable")
        })
    }

    fn run(&self, command: &mut Command, verb: &str, subject: &Path) -> Result<String> {
        let output = self.output_of(command, Stdio::null())?;
        let said = decoded(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() {
            return Ok(said);
        }
        let line = join_words(words_of(command).iter().map(String::as_str));
        let reason = if said.is_empty() { output.status.to_string() } else { said.trim_end().into() };
        Err(Diagnostic::error(format!("cannot {verb} {}:\n{reason}", subject.display()))
            .with_help(format!("the command was: {line}")))
    }
}

fn words_of(command: &Command) -> Vec<String> {
    [command.get_program()]
        .into_iter()
        .chain(command.get_args())
        .map(|word| word.to_string_lossy().into())
        .collect()
}

fn own_arguments(flags: &[Flag]) -> impl Iterator<Item = &Vec<String>> {
    flags.iter().filter_map(|flag| if let Flag::Own(words) = flag { Some(words) } else { None })
}

fn filled(flags: &[Flag], values: &[(&str, Vec<String>)]) -> Vec<Flag> {
    let fill =
        |flag: &Flag| if let Flag::Own(words) = flag { Flag::Own(fill(words, values)) } else { flag.clone() };
    flags.iter().map(fill).collect()
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into()
}

fn no_room(cause: std::io::Error) -> Diagnostic {
    Diagnostic::io("write to", &env::temp_dir(), &cause)
}

/// Whether gcc or clang might know a function by this name. Few of those have an underscore or a capital.
pub fn may_be_builtin(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        || matches!(name, "aligned_alloc" | "posix_memalign" | "_exit" | "_Exit")
        || name.ends_with("_unlocked")
}
