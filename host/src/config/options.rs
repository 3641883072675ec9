//! Every option of the generator, with its default. `docs/configuration.md` says what each does.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::{Adapter, Fitting, HeaderOptions, MemoryRegion, MockNames, Names, Pattern};
use crate::base::diagnostic::Location;
use crate::c::flags::{Define, Flag};
use crate::c::{CompilerOptions, Include};
use crate::header::ReadOptions;

/// Which set-up syntax a mock offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Syntax {
    Legacy,
    Fluent,
    Both,
}

impl Syntax {
    pub fn includes(self, other: Self) -> bool {
        self == other || self == Self::Both
    }
}

/// How a pointer argument is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WhenPtr {
    CompareData,
    ComparePtr,
    Smart,
}

/// Whether a kind of function is mocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Treatment {
    Exclude,
    Include,
}

/// What happens when a header has nothing to mock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoPrototypes {
    Warn,
    Ignore,
    Error,
}

/// One entry of `:plugins`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PluginChoice {
    /// A name without its colon, or a path as it was written.
    pub name: String,
    /// Set for a path, and usable from the working folder.
    pub path: Option<PathBuf>,
    /// Where a file names it.
    pub location: Option<Location>,
}

impl PluginChoice {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), path: None, location: None }
    }
}

/// The generator's options, under their names in `cmock.yml`.
///
/// Where a list of patterns is `None`, the parser's built-in rule applies, which needs no regular expression.
#[derive(Clone, Debug, Hash, SmartDefault)]
pub struct Options {
    pub plugins: Vec<PluginChoice>,
    pub plugin_paths: Vec<PathBuf>,
    /// For each plugin, its options.
    pub plugin_options: BTreeMap<String, BTreeMap<String, serde_json::Value>>,
    pub templates: Option<PathBuf>,
    pub template_vars: BTreeMap<String, serde_json::Value>,
    pub syntax: Option<Syntax>,
    /// [`Options::for_header`] applies them.
    pub headers: Vec<HeaderOptions>,

    #[default("mocks")]
    pub mock_path: PathBuf,
    #[default("Mock")]
    pub mock_prefix: String,
    pub mock_suffix: String,
    pub subdir: Option<String>,
    pub skeleton: bool,
    pub skeleton_path: Option<PathBuf>,

    #[default("unity")]
    pub framework: String,
    pub includes: Vec<String>,
    pub includes_h_pre_orig_header: Vec<String>,
    pub includes_h_post_orig_header: Vec<String>,
    pub includes_c_pre_header: Vec<String>,
    pub includes_c_post_header: Vec<String>,
    #[default("#include \"%s\"")]
    pub orig_header_include_fmt: String,
    pub exclude_setjmp_h: bool,
    pub weak: String,
    pub define_variables: bool,

    pub enforce_strict_ordering: bool,
    #[default(true)]
    pub fail_on_unexpected_calls: bool,
    pub auto_end_test_on_noreturn: bool,
    /// Unset, legacy callbacks take a count and fluent ones do not.
    pub callback_include_count: Option<bool>,
    pub callback_after_arg_check: bool,
    #[default(true)]
    pub create_error_stubs: bool,
    pub debug_output: bool,
    /// For the runner.
    pub memory_map: Vec<MemoryRegion>,

    #[default(WhenPtr::CompareData)]
    pub when_ptr: WhenPtr,
    /// The user's entries, as written. `None` removes a built-in one.
    pub treat_as: BTreeMap<String, Option<String>>,
    pub treat_as_array: BTreeMap<String, String>,
    pub treat_as_void: Vec<String>,
    pub unity_helper_path: Vec<PathBuf>,
    #[default(true)]
    pub memcmp_if_unknown: bool,
    pub compare_void_byte: bool,
    /// `None` stands for `size|len`.
    pub array_size_name: Option<Pattern>,
    pub array_size_type: Vec<String>,

    pub only: Vec<String>,
    pub skip: Vec<String>,
    #[default(Treatment::Exclude)]
    pub treat_externs: Treatment,
    /// Until the configuration has chosen, the syntax and the command may.
    #[doc(hidden)]
    pub has_chosen_externs: bool,
    #[default(Treatment::Exclude)]
    pub treat_inlines: Treatment,
    pub inline_function_patterns: Option<Vec<Pattern>>,
    pub strippables: Vec<Pattern>,
    #[default(["__ramfunc", "__irq", "__fiq", "register", "extern"].map(String::from).into())]
    pub attributes: Vec<String>,
    #[default(["__stdcall", "__cdecl", "__fastcall"].map(String::from).into())]
    pub c_calling_conventions: Vec<String>,
    pub ct_assert_patterns: Option<Vec<Pattern>>,
    #[default(NoPrototypes::Warn)]
    pub when_no_prototypes: NoPrototypes,

    pub include_paths: Vec<PathBuf>,
    /// Where `test` looks for tests without a project, besides the usual folders.
    pub test_paths: Vec<PathBuf>,
    pub defines: Vec<Define>,
    pub preprocess: bool,
    /// The preprocessor's command, in words. Empty means `CC`, or else `cc`.
    pub cc: Vec<String>,
    pub compile_commands: Option<PathBuf>,
    /// One test's further flags. These and the environment come from no key under `:cmock:`.
    #[doc(hidden)]
    pub compiler_flags: Vec<Flag>,
    #[doc(hidden)]
    pub environment: Vec<(String, String)>,
    #[doc(hidden)]
    pub fitting: Fitting,

    #[default(2)]
    pub verbosity: u8,
    /// The configuration files that were read.
    pub files_read: Vec<PathBuf>,
}

impl Options {
    /// The adapter that `:framework` chooses, unless the mocks are for Unity.
    pub fn adapter(&self) -> Option<Adapter> {
        Adapter::named(&self.framework)
    }

    /// Those for the compiler.
    #[doc(hidden)]
    pub fn compiler(&self) -> CompilerOptions {
        CompilerOptions {
            cc: self.cc.clone(),
            compile_commands: self.compile_commands.clone(),
            include_paths: self.include_paths.clone(),
            defines: self.defines.clone(),
            flags: self.compiler_flags.clone(),
            environment: self.environment.clone(),
        }
    }

    /// Those for the header reader.
    #[doc(hidden)]
    pub fn reading(&self) -> ReadOptions {
        let includes = |lists: &[&Vec<String>]| {
            lists.iter().copied().flatten().map(|entry| Include::of_option(entry)).collect()
        };
        let mocks_all_inlines = self.treat_inlines == Treatment::Include;
        ReadOptions {
            compiler: self.compiler(),
            preprocess: self.preprocess || self.compile_commands.is_some(),
            includes_before: includes(&[
                &self.includes_c_pre_header,
                &self.includes,
                &self.includes_h_pre_orig_header,
            ]),
            includes_after: includes(&[&self.includes_h_post_orig_header, &self.includes_c_post_header]),
            mock_path: self.mock_path.clone(),
            only: self.only.clone(),
            skip: self.skip.clone(),
            mocks_externs: self.treat_externs == Treatment::Include
                || (!self.has_chosen_externs && self.syntax == Some(Syntax::Fluent)),
            wanted_externs: self.fitting.externs.clone(),
            mocks_inlines: mocks_all_inlines || !self.fitting.inlines.is_empty(),
            wanted_inlines: if mocks_all_inlines { Names::new() } else { self.fitting.inlines.clone() },
            owns_includes: self.fitting.is_system_header,
            reads_everything: false,
            inline_function_patterns: self.inline_function_patterns.clone(),
            strippables: self.strippables.clone(),
            attributes: self.attributes.clone(),
            c_calling_conventions: self.c_calling_conventions.clone(),
            ct_assert_patterns: self.ct_assert_patterns.clone(),
            treat_as_void: self.treat_as_void.clone(),
            array_elements: self.treat_as_array.values().cloned().collect(),
        }
    }

    /// What a mock's header includes before the original, which may rely on that.
    pub(crate) fn includes_before_header(&self) -> Vec<String> {
        let entries = self.includes.iter().chain(&self.includes_h_pre_orig_header);
        entries.map(|entry| Include::of_option(entry).to_string()).collect()
    }

    pub(crate) fn mock_names(&self) -> MockNames<'_> {
        MockNames { prefix: &self.mock_prefix, suffix: &self.mock_suffix }
    }

    pub(crate) fn mock_stem(&self, stem: &str) -> String {
        self.mock_names().mock_stem(stem)
    }
}
