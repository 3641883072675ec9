//! The arguments that configure the generator, for every command that needs them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use cmock_host::c::database;
use cmock_host::config::{self, Config, Define, Options};
use cmock_host::diagnostic::Result;

use super::Console;

/// The hidden flag into which [`normalize`] turns `--KEY=VALUE`.
const SETTING: &str = "setting";

// This only declares the flags, for parsing and help. `OptionArgs` reads them, as their order matters.
#[derive(Args)]
#[command(next_help_heading = "Configuration")]
#[group(skip)]
struct Flags {
    /// Read the options under `:cmock:` in a YAML file. Files and flags apply from left to right
    #[arg(short = 'o', long = "options", value_name = "FILE", value_hint = ValueHint::FilePath)]
    file: Vec<PathBuf>,
    /// Plugins to use, by name or path, such as `ignore,callback,tools/mine.lua`
    #[arg(long, value_name = "LIST")]
    plugins: Vec<String>,
    /// Look for plugins in this folder before the builtins
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    plugin_path: Vec<PathBuf>,
    /// Use the templates in this folder in place of the default ones of the same names
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    templates: Vec<String>,
    /// Look for included headers in this folder
    #[arg(short = 'I', value_name = "DIR", value_hint = ValueHint::DirPath)]
    include_path: Vec<PathBuf>,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=TEXT]")]
    define: Vec<String>,
    /// Undefine a macro
    #[arg(short = 'U', value_name = "NAME")]
    undefine: Vec<String>,
    /// Read headers through the C compiler, and mock exactly their active functions
    #[arg(long, overrides_with = "preprocess")]
    preprocess: bool,
    /// The C compiler [default: the CC variable, else cc]
    #[arg(long, value_name = "COMMAND", value_hint = ValueHint::CommandName)]
    cc: Vec<String>,
    /// Take the preprocessor's flags from a compile_commands.json
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    compile_commands: Vec<String>,
    /// For the CMake module: the very command of a source in a database, less the flags that name a folder
    #[arg(long, hide = true, num_args = 3, value_names = ["DATABASE", "SOURCE", "FOLDER"])]
    compiled_as: Vec<PathBuf>,
    #[arg(long = SETTING, id = SETTING, hide = true)]
    setting: Vec<String>,
}

#[derive(Clone)]
enum Step {
    Read(PathBuf),
    Set(String, String),
}

/// `-o`, `--KEY=VALUE`, `--plugins`, `-I`, `-D` and the like. Add it to a command with `#[command(flatten)]`.
#[derive(Clone)]
pub struct OptionArgs {
    steps: Vec<Step>,
    include_paths: Vec<PathBuf>,
    plugin_paths: Vec<PathBuf>,
    defines: Vec<Define>,
    compiled_as: Vec<PathBuf>,
}

impl OptionArgs {
    /// The options, and a console of their verbosity, on which any warnings have been shown.
    pub fn load(&self) -> Result<(Options, Console)> {
        self.load_onto(Config::default()).map(|(config, console)| (config.options, console))
    }

    /// The same for a command that has defaults of its own, or reads more than the generator's options.
    pub fn load_onto(&self, config: Config) -> Result<(Config, Console)> {
        let mut config = self.apply(config, Config::read_file)?;
        let console = Console::new(config.options.verbosity);
        console.report_all(&std::mem::take(&mut config.notices));
        Ok((config, console))
    }

    /// Applies the flags, and through `read` the files, without showing anything.
    pub fn apply(
        &self,
        mut config: Config,
        read: impl Fn(&mut Config, &Path) -> Result<()>,
    ) -> Result<Config> {
        for step in &self.steps {
            match step {
                Step::Read(path) => read(&mut config, path)?,
                Step::Set(name, value) => config.set(name, value)?,
            }
        }
        // These add to the configured lists wherever they stand, and take precedence over them.
        let options = &mut config.options;
        options.include_paths.splice(..0, self.include_paths.iter().cloned());
        options.plugin_paths.splice(..0, self.plugin_paths.iter().cloned());
        options.defines.extend(self.defines.iter().cloned());
        if let [database, source, left_out] = &self.compiled_as[..] {
            (options.cc, options.compiler_flags) = database::command_of(database, source, left_out)?;
        }
        Ok(config)
    }
}

/// The values of an argument, each with its position on the command line.
fn placed<T: Clone + Send + Sync + 'static, U>(
    matches: &ArgMatches,
    id: &str,
    take: impl Fn(T) -> U,
) -> Vec<(usize, U)> {
    let values = matches.get_many::<T>(id).into_iter().flatten().cloned().map(take);
    matches.indices_of(id).into_iter().flatten().zip(values).collect()
}

fn in_order<T>(groups: impl IntoIterator<Item = Vec<(usize, T)>>) -> Vec<T> {
    let mut all: Vec<_> = groups.into_iter().flatten().collect();
    all.sort_by_key(|(position, _)| *position);
    all.into_iter().map(|(_, value)| value).collect()
}

impl FromArgMatches for OptionArgs {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let setting = |text: String| {
            let (name, value) = text.split_once('=').unwrap_or((&text, ""));
            Step::Set(name.into(), value.into())
        };
        let mut steps = vec![placed(matches, "file", Step::Read), placed(matches, SETTING, setting)];
        for key in ["plugins", "templates", "cc", "compile_commands"] {
            steps.push(placed(matches, key, |value| Step::Set(key.into(), value)));
        }
        let paths = |id| matches.get_many::<PathBuf>(id).into_iter().flatten().cloned().collect();
        Ok(Self {
            steps: in_order(steps),
            include_paths: paths("include_path"),
            plugin_paths: paths("plugin_path"),
            compiled_as: paths("compiled_as"),
            defines: in_order([
                placed(matches, "define", Define::Set),
                placed(matches, "undefine", Define::Unset),
            ]),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl Args for OptionArgs {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command).next_help_heading(None::<&str>)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

/// Rewrites the open-ended `--KEY=VALUE` flags into one that clap knows, and lets `_` stand for `-` in the others.
pub fn normalize(root: &Command, words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words = words.peekable();
    let mut normal: Vec<_> = words.next().into_iter().collect();
    let mut command = root;
    while let Some(subcommand) = words.peek().and_then(|word| command.find_subcommand(word)) {
        command = subcommand;
        normal.extend(words.next());
    }
    let has_flag = |name: &str| command.get_arguments().any(|argument| argument.get_long() == Some(name));
    while let Some(word) = words.next_if(|word| word != "--") {
        let Some(flag) = word.to_str().and_then(|word| word.strip_prefix("--")) else {
            normal.extend(if has_flag(SETTING) { without_compiler_dialect(word) } else { Some(word) });
            continue;
        };
        let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        let name = name.trim_start_matches(':');
        let (dashed, key) = (name.replace('_', "-"), config::find_key(&name.replace('-', "_")));
        let setting = |value: &str| OsString::from(format!("--{SETTING}={name}={value}"));
        normal.push(match (key, value) {
            _ if key.is_none() && has_flag(&dashed) => {
                format!("--{dashed}{}", value.map_or(String::new(), |value| format!("={value}"))).into()
            }
            _ if !has_flag(SETTING) => word,
            (_, Some(value)) => setting(value),
            (Some(key), None) if key.is_switch => setting("true"),
            (Some(_), None) => {
                let is_value = |next: &OsString| next.to_str().is_some_and(|next| !next.starts_with('-'));
                words.next_if(is_value).map_or(word.clone(), |value| setting(&value.to_string_lossy()))
            }
            (None, None) => word,
        });
    }
    normal.extend(words);
    normal
}

/// A word as it was before [`normalize`].
pub fn as_written(word: &str) -> String {
    word.strip_prefix(&format!("--{SETTING}=")).map_or(word.into(), |setting| format!("--{setting}"))
}

/// Lets the output of `pkg-config --cflags` be pasted: its other include flags mean `-I`, and `-pthread` nothing.
fn without_compiler_dialect(word: OsString) -> Option<OsString> {
    let Some(text) = word.to_str() else { return Some(word) };
    match ["-isystem", "-iquote", "-idirafter"].iter().find_map(|flag| text.strip_prefix(flag)) {
        Some(folder) => Some(format!("-I{folder}").into()),
        None => (text != "-pthread").then_some(word),
    }
}
