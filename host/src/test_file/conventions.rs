//! How tests, fixtures and mocks are told by their names.

use serde::Serialize;

use crate::base::c_text::mock_identifier;
use crate::base::diagnostic::Result;
use crate::config::{MockNames, Pattern};

/// Those options of Unity's runner generator that bear on reading a test file.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Conventions {
    /// A regular expression for the start of a test's name.
    pub test_prefix: String,
    pub use_param_tests: bool,
    /// The runner will be compiled with the test file, and so can call a `static` test.
    pub runs_static_tests: bool,
    pub mock_prefix: String,
    pub mock_suffix: String,
    /// What a mock includes before its header, each with its quotes or angle brackets.
    pub mock_includes: Vec<String>,
    /// A regular expression for the extensions of headers, without the dot.
    pub include_extensions: String,
    pub framework: String,
    pub setup_name: String,
    pub teardown_name: String,
    pub test_reset_name: String,
    pub test_verify_name: String,
}

impl Default for Conventions {
    fn default() -> Self {
        Self {
            test_prefix: "test|spec|should".into(),
            use_param_tests: false,
            runs_static_tests: false,
            mock_prefix: "Mock".into(),
            mock_suffix: String::new(),
            mock_includes: Vec::new(),
            include_extensions: "hpp|hh|H|h".into(),
            framework: "unity".into(),
            setup_name: "setUp".into(),
            teardown_name: "tearDown".into(),
            test_reset_name: "resetTest".into(),
            test_verify_name: "verifyTest".into(),
        }
    }
}

impl Conventions {
    /// For `dir/MockRate.h`, `Rate.h`.
    pub fn mocked_header(&self, include: &str) -> Option<String> {
        let names = MockNames { prefix: &self.mock_prefix, suffix: &self.mock_suffix };
        let is_header = || self.headers().is_ok_and(|headers| headers.is_found_in(include) == Ok(true));
        Some(names.header_of_any_case(include).filter(|_| is_header())?.name)
    }

    pub fn framework_header(&self) -> String {
        format!("{}.h", self.framework)
    }

    pub fn headers(&self) -> Result<Pattern> {
        Pattern::new(&format!(r"\.(?:{})$", self.include_extensions))
    }

    pub fn test_names(&self) -> Result<Pattern> {
        Pattern::new(&format!("^(?:{})", self.test_prefix))
    }

    /// The fixture from which a name differs only in letter case and underscores.
    pub(super) fn fixture_like(&self, name: &str) -> Option<&str> {
        let bare = |name: &str| name.replace('_', "").to_lowercase();
        let fixtures = [&self.setup_name, &self.teardown_name, "suiteSetUp", "suiteTearDown"];
        fixtures.into_iter().find(|fixture| bare(fixture) == bare(name))
    }

    /// Whether the runner has another use for a name, such as `test_setup` under `:setup_name`.
    pub(super) fn is_reserved(&self, name: &str) -> bool {
        let Self { setup_name, teardown_name, test_reset_name, test_verify_name, .. } = self;
        [setup_name, teardown_name, test_reset_name, test_verify_name, "suiteSetUp"].contains(&name)
    }
}

/// What stands before `_Init` in the mock with this header.
pub fn mock_name(header: &str) -> String {
    let name = header.rsplit(['/', '\\']).next().unwrap_or(header);
    mock_identifier(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}
