//! The compiler and the linker, and the flags that one test gives them.

use std::env;
use std::path::{Path, PathBuf};

use super::variant::Variant;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::c::compiler::{FOLDER_VARIABLES, folders_of_variables};
use crate::c::flags::{self, Flag, PathUse, read_flags};
use crate::c::placeholders::{self, DEFINES, fill};
use crate::c::words::words_of_variable;
use crate::c::{Compiler, is_cpp};
use crate::config::Pattern;
use crate::suite::cache::{Digest, digest_of, stamp};
use crate::suite::disk::tidy;
use crate::suite::project::{Project, Tool};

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
    /// The words that `preprocessor` is made from.
    pub command: Vec<String>,
    pub compiler: Compiler,
    pub preprocessor: Compiler,
    assembler: Compiler,
    pub linker: Compiler,
    /// Changes when either is upgraded or replaced.
    pub identity: Digest,
    /// Its depfiles name every file that it reads. tcc's lack system headers, and so hide that `NDEBUG` matters.
    pub lists_all_inputs: bool,
    pub takes_gcc_flags: bool,
    cflags: Vec<String>,
    cppflags: Vec<String>,
    cxxflags: Vec<String>,
    ldflags: Vec<String>,
    ldlibs: Vec<String>,
}

/// The flags of one test's executable.
#[derive(Hash)]
pub struct TestFlags {
    pub compile: Vec<Flag>,
    /// In place of `compile`, for a source in whose name the pattern is found.
    by_file: Vec<(Pattern, Vec<Flag>)>,
    cpp: Vec<Flag>,
    pub preprocess: Vec<Flag>,
    /// Those under which the preprocessor sees the types that the compiler does.
    pub layout: Vec<Flag>,
    /// Those that the project's flags put before the include path.
    pub first_folders: Vec<PathBuf>,
    pub link: Vec<String>,
    /// These go after the objects.
    pub libraries: Vec<String>,
}

impl TestFlags {
    /// A C++ source gets `CXXFLAGS` too, and no standard of C.
    pub fn of(&self, source: &Path) -> Vec<Flag> {
        let mut flags = for_file(&self.by_file, source).unwrap_or(&self.compile).clone();
        if is_cpp(source) {
            flags.retain(|flag| !flag.is_only_for_c());
            flags.extend_from_slice(&self.cpp);
        }
        flags
    }
}

fn for_file<'a, T>(choices: &'a [(Pattern, T)], file: &Path) -> Option<&'a T> {
    let name = file.file_name()?.to_string_lossy();
    choices.iter().find(|(files, _)| files.is_found_in(&name) == Ok(true)).map(|(_, choice)| choice)
}

impl<'a> Toolchain<'a> {
    /// The compiler is `--cc`, else `CC`, else the project's.
    pub fn find(project: &'a Project) -> Result<Self> {
        let chosen = project.options.compiler().chosen_command()?;
        let command = chosen.clone().unwrap_or_else(|| project.tools.compiler.program.clone());
        let compiler = Compiler::new(&command, &project.environment)?;
        let program_of =
            |tool: &Tool| chosen.clone().or(Some(tool.program.clone()).filter(|words| !words.is_empty()));
        let linker = Compiler::new(
            &program_of(&project.tools.linker).unwrap_or(command.clone()),
            &project.environment,
        )?;
        let assembler = Compiler::new(&project.tools.assembler.program, &project.environment)?;
        // A compiler with flags of its own could not be asked for what we need.
        let takes_gcc_flags =
            chosen.is_some() || !project.tools.compiler.is_complete() || compiler.is_like_gcc();
        let command = program_of(&project.tools.preprocessor).unwrap_or(if takes_gcc_flags {
            command
        } else {
            vec!["gcc".into()]
        });
        let preprocessor = Compiler::new(&command, &project.environment)?;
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
            takes_gcc_flags,
            lists_all_inputs: !own.iter().any(is_tcc),
            identity: digest_of(&(
                [&compiler, &preprocessor, &assembler, &linker],
                stamps,
                SEARCH_VARIABLES.map(env::var_os),
            )),
            command,
            compiler,
            preprocessor,
            assembler,
            linker,
            cflags: words_of_variable("CFLAGS")?,
            cppflags: words_of_variable("CPPFLAGS")?,
            cxxflags: words_of_variable("CXXFLAGS")?,
            ldflags: words_of_variable("LDFLAGS")?,
            ldlibs: words_of_variable("LDLIBS")?,
        })
    }

    /// Adds a variant's flags after the user's.
    pub fn for_variant(mut self, variant: &Variant) -> Self {
        self.cflags.extend_from_slice(&variant.flags);
        self.ldflags.extend_from_slice(&variant.link_flags);
        self
    }

    /// Whether the words of the linker's command ask for a sanitizer.
    pub fn links_sanitizer(&self, test: &Path) -> bool {
        let (project, command) = (self.project, self.linker.flags.iter().flat_map(Flag::words));
        let own =
            [project.link_flags.for_test(test).unwrap_or_default(), project.tools.linker.arguments.concat()];
        let lists = own.iter().chain([&self.cflags, &self.ldflags, &self.ldlibs, &project.libraries]);
        let is_sanitizer =
            |word: &str| word.starts_with("-fsanitize=") || matches!(word, "-lasan" | "-lubsan");
        lists.flatten().any(|word| is_sanitizer(word))
            || command.into_iter().any(|word| is_sanitizer(&word.to_string_lossy()))
    }

    fn compiler_of(&self, source: &Path) -> &Compiler {
        if self.project.extensions.is_assembly(source) { &self.assembler } else { &self.compiler }
    }

    /// The same, with all that one source is compiled with.
    pub fn compiler_with(
        &self,
        source: &Path,
        flags: &[Flag],
        folders: &[PathBuf],
        forced_includes: &[PathBuf],
    ) -> Compiler {
        let mut compiler = self.compiler_of(source).clone();
        compiler.add_with_folders(flags, folders);
        compiler.add_paths(PathUse::ForcedInclude, forced_includes);
        compiler
    }

    /// All that the project and the environment give the linker.
    pub fn users_link_words(&self, flags: &TestFlags) -> Vec<String> {
        [&flags.link[..], &flags.libraries, &self.project.tools.linker.arguments.concat()].concat()
    }

    /// The environment's flags follow the project's, and `-D` on the command line follows both, so that they win.
    pub fn flags_for(&self, test: &Path) -> Result<TestFlags> {
        let project = self.project;
        let mut last = read_flags(&[&self.cppflags[..], &self.cflags].concat())?;
        last.extend(project.options.defines.iter().cloned().map(Flag::Define));
        let defines = project.compile.defines.for_test(test)?;
        let first = project.compile.flags.for_test(test)?;
        // An object for link-time optimisation has no symbols to read.
        let given = [&self.command[..], &first, &project.tools.compiler.flags(), &self.cflags].concat();
        if given.iter().any(|word| word.starts_with("-flto")) {
            last.push(Flag::other("-fno-lto"));
        }
        let after = [arguments(&project.tools.compiler, &defines)?, last.clone()].concat();
        let compile_with =
            |first: &[String]| Ok([first_flags(&project.tools.compiler, first)?, after.clone()].concat());

        let mut by_file = Vec::new();
        for extension in &project.extensions.assembly {
            let flags = [
                vec![Flag::Own(project.assemble_flags.for_test(test)?)],
                arguments(&project.tools.assembler, &defines)?,
            ];
            by_file.push((Pattern::new(&format!("{}$", fancy_regex::escape(extension)))?, flags.concat()));
        }
        for (files, first) in &project.flags_by_file {
            by_file.push((files.clone(), compile_with(first)?));
        }
        let (own, preprocess) = (for_file(&project.flags_by_file, test).cloned(), &project.preprocess);
        let preprocess =
            [own.map_or_else(|| preprocess.flags.for_test(test), Ok)?, preprocess.defines.for_test(test)?];
        let has_maths = project.is_plain || !project.tools.linker.is_complete() || self.linker.is_like_gcc();
        let maths = Vec::from_iter(has_maths.then(|| "-lm".to_owned()));
        let folders = read_flags(&first)?;
        Ok(TestFlags {
            compile: compile_with(&first)?,
            by_file,
            cpp: read_flags(&self.cxxflags)?,
            preprocess: [self.with_tools_flags(preprocess.concat())?, last.clone()].concat(),
            layout: [self.with_tools_flags([&first[..], &defines].concat())?, last].concat(),
            first_folders: flags::paths(&folders, PathUse::Folder)
                .filter(|folder| folder.is_dir())
                .map(|folder| tidy(folder))
                .collect(),
            link: [&project.link_flags.for_test(test)?[..], &self.cflags, &self.ldflags].concat(),
            libraries: [&self.ldlibs[..], &project.libraries, &maths].concat(),
        })
    }

    /// The preprocessor's flags, from those that the project gives a test.
    fn with_tools_flags(&self, mut words: Vec<String>) -> Result<Vec<Flag>> {
        let tools = &self.project.tools;
        let mut of_tools = tools.preprocessor.flags();
        if self.preprocessor.program == self.compiler.program {
            words.extend(tools.compiler.flags());
        } else {
            of_tools.extend(tools.compiler.flags().into_iter().filter(|word| is_define_or_folder(word)));
        }
        // The other flags of a project's preprocessors shape an output that Ceedling reads.
        let kept = read_flags(&of_tools)?
            .into_iter()
            .filter(|flag| matches!(flag, Flag::Define(_) | Flag::Path(..)));
        Ok(read_flags(&words)?.into_iter().chain(kept).collect())
    }
}

/// The flags that go before a tool's arguments.
fn first_flags(tool: &Tool, words: &[String]) -> Result<Vec<Flag>> {
    if tool.is_complete() { as_written(words.to_vec()) } else { read_flags(words) }
}

/// A tool's arguments with a test's defines, each of which has its `-D`.
fn arguments(tool: &Tool, defines: &[String]) -> Result<Vec<Flag>> {
    let values = [(DEFINES, defines.iter().map(|define| define["-D".len()..].to_owned()).collect())];
    let filled = tool.arguments.iter().map(|argument| fill(argument, &values));
    if tool.is_complete() {
        return Ok(filled.map(as_written).collect::<Result<Vec<_>>>()?.concat());
    }
    let (own, plain): (Vec<_>, Vec<_>) =
        filled.partition(|words| words.iter().any(|word| placeholders::is_in(word)));
    let plain = read_flags(&[defines, &plain.concat()].concat())?;
    Ok(plain.into_iter().chain(own.into_iter().map(Flag::Own)).collect())
}

/// Words for a compiler that may have other flags than gcc. Only the plainest are read, to let tests share objects.
fn as_written(mut words: Vec<String>) -> Result<Vec<Flag>> {
    if words.iter().all(|word| is_define_or_folder(word)) {
        return read_flags(&words);
    }
    // The depfile must name system headers too.
    words.iter_mut().filter(|word| *word == "-MMD").for_each(|word| *word = "-MD".into());
    Ok(vec![Flag::Own(words)])
}

fn is_define_or_folder(word: &str) -> bool {
    word.len() > 2 && (word.starts_with("-D") || word.starts_with("-I")) && !placeholders::is_in(word)
}

/// Some folders, and then all that flags and the environment add to the include path.
pub fn searched_folders(project: &Project, folders: &[PathBuf], flags: &[Flag]) -> Vec<PathBuf> {
    let uses = [PathUse::QuoteFolder, PathUse::Folder, PathUse::SystemFolder, PathUse::LastFolder];
    let added = uses.into_iter().flat_map(|used_as| flags::paths(flags, used_as));
    let added = added.cloned().chain(folders_of_variables(&FOLDER_VARIABLES, &project.environment));
    folders.iter().cloned().chain(added.map(|folder| tidy(&folder))).collect()
}
