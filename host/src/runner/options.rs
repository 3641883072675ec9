//! The options of Unity's runner generator, under their names in a YAML file.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;

use crate::config::Pattern;
use crate::diagnostic::{Diagnostic, Result};

/// How tests are recognised and what their runner looks like. `docs/runners.md` says what each option does.
#[derive(Clone, Debug, Serialize)]
pub struct RunnerOptions {
    /// A regular expression for the start of a test's name.
    pub test_prefix: String,
    pub use_param_tests: bool,
    pub mock_prefix: String,
    pub mock_suffix: String,
    /// A regular expression for the extensions of headers, without the dot.
    pub include_extensions: String,

    pub framework: String,
    pub includes: Vec<String>,
    pub defines: Vec<String>,
    pub enforce_strict_ordering: bool,
    pub cexception: bool,
    pub externc: bool,
    pub externcincludes: bool,

    pub setup_name: String,
    pub teardown_name: String,
    pub test_reset_name: String,
    pub test_verify_name: String,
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
    #[serde(skip)]
    pub header_file: Option<PathBuf>,
}

impl Default for RunnerOptions {
    fn default() -> Self {
        Self {
            test_prefix: "test|spec|should".into(),
            use_param_tests: false,
            mock_prefix: "Mock".into(),
            mock_suffix: String::new(),
            include_extensions: "hpp|hh|H|h".into(),
            framework: "unity".into(),
            includes: Vec::new(),
            defines: Vec::new(),
            enforce_strict_ordering: false,
            cexception: false,
            externc: false,
            externcincludes: false,
            setup_name: "setUp".into(),
            teardown_name: "tearDown".into(),
            test_reset_name: "resetTest".into(),
            test_verify_name: "verifyTest".into(),
            main_name: "main".into(),
            main_export_decl: String::new(),
            suite_setup: None,
            suite_teardown: None,
            cmdline_args: false,
            omit_begin_end: false,
            shuffle_tests: false,
            rng_seed: 0,
            header_file: None,
        }
    }
}

impl RunnerOptions {
    /// Every key that [`RunnerOptions::set`] knows.
    pub const KEYS: &str = "test_prefix use_param_tests mock_prefix mock_suffix include_extensions framework \
        includes defines enforce_strict_ordering cexception plugins externc externcincludes setup_name \
        teardown_name test_reset_name test_verify_name main_name main_export_decl suite_setup suite_teardown \
        cmdline_args omit_begin_end shuffle_tests rng_seed header_file";

    /// Sets an option from a file or a flag, and tells whether `key`, given without its colon, is one.
    ///
    /// An error has no location, which the caller adds.
    pub fn set(&mut self, key: &str, value: &Value) -> Result<bool> {
        let given = Given { key, value };
        match key {
            "test_prefix" => self.test_prefix = given.pattern()?,
            "use_param_tests" => self.use_param_tests = given.switch()?,
            "mock_prefix" => self.mock_prefix = given.text()?,
            "mock_suffix" => self.mock_suffix = given.text()?,
            "include_extensions" => self.include_extensions = given.pattern()?,
            "framework" => self.framework = given.symbol()?,
            "includes" => self.includes = given.list()?,
            "defines" => self.defines = given.list()?,
            "enforce_strict_ordering" => self.enforce_strict_ordering = given.switch()?,
            "cexception" => self.cexception = given.switch()?,
            "plugins" => {
                self.cexception |=
                    given.list()?.iter().any(|name| name.trim_start_matches(':') == "cexception");
            }
            "externc" => self.externc = given.switch()?,
            "externcincludes" => self.externcincludes = given.switch()?,
            "setup_name" => self.setup_name = given.identifier()?,
            "teardown_name" => self.teardown_name = given.identifier()?,
            "test_reset_name" => self.test_reset_name = given.identifier()?,
            "test_verify_name" => self.test_verify_name = given.identifier()?,
            "main_name" => self.main_name = given.identifier()?,
            "main_export_decl" => self.main_export_decl = given.text()?,
            "suite_setup" => self.suite_setup = given.optional_text()?,
            "suite_teardown" => self.suite_teardown = given.optional_text()?,
            "cmdline_args" => self.cmdline_args = given.switch()?,
            "omit_begin_end" => self.omit_begin_end = given.switch()?,
            "shuffle_tests" => self.shuffle_tests = given.switch()?,
            "rng_seed" => {
                self.rng_seed = given.text()?.parse().map_err(|_| given.is_not("a whole number"))?
            }
            "header_file" => self.header_file = given.optional_text()?.map(PathBuf::from),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The defines that these options need in every file of the executable, Unity's own too.
    pub fn required_defines(&self) -> Vec<&'static str> {
        let defines = [
            (self.use_param_tests, "UNITY_SUPPORT_TEST_CASES"),
            (self.use_param_tests, "UNITY_SUPPORT_VARIADIC_MACROS"),
            (self.cmdline_args, "UNITY_USE_COMMAND_LINE_ARGS"),
        ];
        defines.into_iter().filter_map(|(is_needed, name)| is_needed.then_some(name)).collect()
    }

    /// For `dir/MockRate.h`, `Rate.h`.
    pub(super) fn mocked_header(&self, include: &str) -> Option<String> {
        let (stem, extension) = file_name(include).rsplit_once('.')?;
        let (prefix, rest) = stem.split_at_checked(self.mock_prefix.len())?;
        let (name, suffix) = rest.split_at_checked(rest.len().checked_sub(self.mock_suffix.len())?)?;
        let is_mock = prefix.eq_ignore_ascii_case(&self.mock_prefix)
            && suffix.eq_ignore_ascii_case(&self.mock_suffix)
            && !name.is_empty()
            && self.headers().is_ok_and(|headers| headers.is_found_in(include) == Ok(true));
        is_mock.then(|| format!("{name}.{extension}"))
    }

    pub(super) fn headers(&self) -> Result<Pattern> {
        Pattern::new(&format!(r"\.(?:{})$", self.include_extensions))
    }

    pub(super) fn test_names(&self) -> Result<Pattern> {
        Pattern::new(&format!("^(?:{})", self.test_prefix))
    }
}

/// The last part of an included name.
pub(super) fn file_name(include: &str) -> &str {
    include.rsplit(['/', '\\']).next().unwrap_or(include)
}

/// An option's value, before its type is known.
struct Given<'a> {
    key: &'a str,
    value: &'a Value,
}

impl Given<'_> {
    fn is_not(&self, wanted: &str) -> Diagnostic {
        Diagnostic::error(format!("`:{}` should be {wanted}, not {}", self.key, self.value))
    }

    fn text(&self) -> Result<String> {
        match self.value {
            Value::String(text) => Ok(text.clone()),
            Value::Null => Ok(String::new()),
            Value::Bool(_) | Value::Number(_) => Ok(self.value.to_string()),
            Value::Array(_) | Value::Object(_) => Err(self.is_not("a single value")),
        }
    }

    fn optional_text(&self) -> Result<Option<String>> {
        let is_off = *self.value == Value::Bool(false);
        Ok(Some(self.text()?).filter(|text| !text.is_empty() && !is_off))
    }

    fn symbol(&self) -> Result<String> {
        Ok(self.text()?.trim_start_matches(':').into())
    }

    fn identifier(&self) -> Result<String> {
        let name = self.symbol()?;
        let is_identifier = name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if is_identifier { Ok(name) } else { Err(self.is_not("the name of a C function")) }
    }

    fn pattern(&self) -> Result<String> {
        let source = self.text()?;
        Pattern::new(&source).map(|_| source)
    }

    fn switch(&self) -> Result<bool> {
        match self.symbol()?.to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" | "" => Ok(false),
            _ => Err(self.is_not("`true` or `false`")),
        }
    }

    fn list(&self) -> Result<Vec<String>> {
        match self.value {
            Value::Array(items) => {
                let lists = items.iter().map(|value| Given { value, ..*self }.list());
                Ok(lists.collect::<Result<Vec<_>>>()?.concat())
            }
            _ => Ok(self.optional_text()?.into_iter().collect()),
        }
    }
}
