//! The options of Unity's runner generator, under their names in a YAML file.

use std::path::PathBuf;

use serde::Serialize;

use crate::base::c_text::is_identifier;
use crate::base::diagnostic::Result;
use crate::config::{Config, Define, Entry, MemoryRegion, Node, Pattern, is_project};
use crate::test_file::Conventions;

/// How tests are recognised and what their runner looks like. `docs/runners.md` says what each option does.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct RunnerOptions {
    #[serde(flatten)]
    pub conventions: Conventions,
    pub includes: Vec<String>,
    pub defines: Vec<String>,
    pub enforce_strict_ordering: bool,
    pub cexception: bool,
    pub externc: bool,
    pub externcincludes: bool,
    pub use_system_files: bool,
    pub memory_map: Vec<MemoryRegion>,

    /// `auto` stands for `main_` and the test file's stem.
    pub main_name: String,
    pub main_export_decl: String,
    pub suite_setup: Option<String>,
    pub suite_teardown: Option<String>,

    pub cmdline_args: bool,
    pub omit_begin_end: bool,
    pub shuffle_tests: bool,
    /// 0 takes the time of the run.
    pub rng_seed: u32,
    /// It writes the coverage counters after each test. No key sets this.
    pub saves_coverage: bool,
    /// It has LeakSanitizer look after each test. No key sets this.
    #[serde(skip)]
    pub finds_leaks: bool,
    #[serde(skip)]
    pub header_file: Option<PathBuf>,
}

impl Default for RunnerOptions {
    fn default() -> Self {
        Self {
            conventions: Conventions::default(),
            includes: Vec::new(),
            defines: Vec::new(),
            enforce_strict_ordering: false,
            cexception: false,
            externc: false,
            externcincludes: false,
            use_system_files: true,
            memory_map: Vec::new(),
            main_name: "main".into(),
            main_export_decl: String::new(),
            suite_setup: None,
            suite_teardown: None,
            cmdline_args: false,
            omit_begin_end: false,
            shuffle_tests: false,
            rng_seed: 0,
            saves_coverage: false,
            finds_leaks: false,
            header_file: None,
        }
    }
}

impl RunnerOptions {
    /// The options for some configuration.
    ///
    /// The names of mocks and their ordering follow the mock generator's options. Outside a project so do the
    /// includes, the defines and `:cexception`, as Unity's script reads them from `:cmock`. Like that script, it passes over
    /// the `:cmock` of a file that has a `:unity`. The names of mocks count even then, or none would be verified.
    pub fn from_config(config: &Config) -> Result<Self> {
        let mocks = &config.options;
        let conventions = Conventions {
            mock_prefix: mocks.mock_prefix.clone(),
            mock_includes: mocks.includes_before_header(),
            mock_suffix: mocks.mock_suffix.clone(),
            framework: mocks.framework.clone(),
            ..Conventions::default()
        };
        let mut options =
            Self { conventions, enforce_strict_ordering: mocks.enforce_strict_ordering, ..Self::default() };
        options.memory_map.clone_from(&mocks.memory_map);
        let projects: Vec<_> = config.documents.iter().filter(|document| is_project(document)).collect();
        let has_unity = |document: &&Node| !is_project(document) && document.get("unity").is_some();
        let hidden: Vec<_> =
            config.documents.iter().filter(has_unity).filter_map(|document| document.get("cmock")).collect();
        let is_read = |key: &str, text: &str| {
            let mut texts = hidden.iter().filter_map(|section| section.get(key)?.texts().ok()).flatten();
            !texts.any(|hidden| hidden == text)
        };
        if projects.is_empty() {
            options.includes.extend(mocks.includes.iter().filter(|name| is_read("includes", name)).cloned());
            options.cexception = mocks
                .plugins
                .iter()
                .any(|plugin| plugin.name == "cexception" && is_read("plugins", &plugin.name));
            options.defines.extend(mocks.defines.iter().filter_map(|define| match define {
                Define::Set(text) if is_read("defines", text) => Some(text.clone()),
                _ => None,
            }));
        }
        let is_hidden = |entry: &&Entry| {
            let mut values = hidden.iter().filter_map(|section| section.get(&entry.name));
            values.any(|value| value.location() == entry.value.location())
        };
        // A project's `:unity: :defines` are meant for the compiler.
        let is_for_compiler = |value: &Node| {
            let mut defines = projects.iter().filter_map(|project| project.get("unity")?.get("defines"));
            defines.any(|defines| defines.location() == value.location())
        };
        let entries = config.runner.iter().filter(|entry| !is_hidden(entry));
        for entry in entries.filter(|entry| !entry.value.is_null() && !is_for_compiler(&entry.value)) {
            options.set(&entry.name, &entry.value)?;
        }
        Ok(options)
    }

    /// Other keys pass, as these sections are shared with Ceedling and CMock.
    fn set(&mut self, key: &str, value: &Node) -> Result<()> {
        let text = || value.text().map(String::from);
        let optional_text = || Ok(Some(text()?).filter(|text| !matches!(text.as_str(), "" | "false")));
        match key {
            "test_prefix" => self.conventions.test_prefix = pattern(value)?,
            "use_param_tests" => self.conventions.use_param_tests = value.flag()?,
            "mock_prefix" => self.conventions.mock_prefix = text()?,
            "mock_suffix" => self.conventions.mock_suffix = text()?,
            "include_extensions" => self.conventions.include_extensions = pattern(value)?,
            "framework" => self.conventions.framework = text()?,
            "includes" => self.includes = value.texts()?,
            "defines" => self.defines = value.texts()?,
            "enforce_strict_ordering" => self.enforce_strict_ordering = value.flag()?,
            "cexception" => self.cexception = value.flag()?,
            "plugins" => self.cexception |= value.texts()?.iter().any(|name| name == "cexception"),
            "externc" => self.externc = value.flag()?,
            "externcincludes" => self.externcincludes = value.flag()?,
            "use_system_files" => self.use_system_files = value.flag()?,
            "memory_map" => self.memory_map = MemoryRegion::read_all(value)?,
            "setup_name" => self.conventions.setup_name = identifier(value)?,
            "teardown_name" => self.conventions.teardown_name = identifier(value)?,
            "test_reset_name" => self.conventions.test_reset_name = identifier(value)?,
            "test_verify_name" => self.conventions.test_verify_name = identifier(value)?,
            "main_name" => self.main_name = identifier(value)?,
            "main_export_decl" => self.main_export_decl = text()?,
            "suite_setup" => self.suite_setup = optional_text()?,
            "suite_teardown" => self.suite_teardown = optional_text()?,
            "cmdline_args" => self.cmdline_args = value.flag()?,
            "omit_begin_end" => self.omit_begin_end = value.flag()?,
            "shuffle_tests" => self.shuffle_tests = value.flag()?,
            "rng_seed" => self.rng_seed = text()?.parse().map_err(|_| value.mismatch("a whole number"))?,
            "header_file" => self.header_file = optional_text()?.map(PathBuf::from),
            _ => {}
        }
        Ok(())
    }

    /// The defines that these options need in every file of the executable, Unity's own too.
    pub fn required_defines(&self) -> Vec<&'static str> {
        let defines = [
            (self.conventions.use_param_tests, "UNITY_SUPPORT_TEST_CASES"),
            (self.conventions.use_param_tests, "UNITY_SUPPORT_VARIADIC_MACROS"),
            (self.cmdline_args, "UNITY_USE_COMMAND_LINE_ARGS"),
        ];
        defines.into_iter().filter_map(|(is_needed, name)| is_needed.then_some(name)).collect()
    }
}

fn identifier(value: &Node) -> Result<String> {
    let name = value.text()?;
    if is_identifier(name) { Ok(name.into()) } else { Err(value.mismatch("the name of a C function")) }
}

fn pattern(value: &Node) -> Result<String> {
    let source = value.text()?;
    Pattern::new(source).map(|_| source.into()).map_err(|error| value.blame(error))
}
