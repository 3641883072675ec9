//! `cmock-host check`: reports mistakes in `MOCK_EXPECT` before compiling.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::base::source::Source;
use cmock_host::c::CFile;
use cmock_host::check::{Context, check, mocked_headers};
use cmock_host::config::Syntax;
use cmock_host::diagnostic::{Diagnostic, Result};
use cmock_host::generate::Generator;
use cmock_host::mock::plugin::builtin_clauses;
use cmock_host::model::Outline;

use super::options::OptionArgs;

#[derive(Args)]
pub struct Arguments {
    /// Test files, and any headers that they mock. Headers beside a test or on a -I path are found anyway
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: OptionArgs,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (mut options, console) = self.options.load()?;
        let is_header = |path: &PathBuf| {
            path.extension().is_some_and(|end| end.to_string_lossy().starts_with(['h', 'H']))
        };
        let (given, tests): (Vec<_>, Vec<_>) = self.files.into_iter().partition(is_header);
        if tests.is_empty() {
            return Err(Diagnostic::error("there is no test file to check")
                .with_help("name one, as in `check test_pump.c pump.h`"));
        }
        let is_configured = !options.files_read.is_empty() || !options.plugins.is_empty();
        if !is_configured {
            options.syntax.get_or_insert(Syntax::Both);
        }
        let generator = Generator::new(options.clone())?;

        let mut outlines: BTreeMap<PathBuf, Outline> = BTreeMap::new();
        let include_path = options.compiler().include_path();
        let mut has_errors = false;
        for path in &tests {
            let source = Source::read(path)?;
            let test = CFile::new(&source);
            let mut headers = given.clone();
            let mut has_other_mocks = false;
            for (name, found) in mocked_headers(&test, &options) {
                if !given.iter().any(|header| header.ends_with(&name)) {
                    has_other_mocks |= found.is_none();
                    headers.extend(found);
                }
            }
            let mut mocks = Vec::new();
            for header in headers {
                if !outlines.contains_key(&header) {
                    // With no configuration to say which plugins are on, any of them may be.
                    let clauses = if is_configured {
                        generator.clauses_for(&header)?
                    } else {
                        builtin_clauses().to_vec()
                    };
                    outlines.insert(header.clone(), generator.model(&header)?.0.outline(clauses));
                }
                mocks.push(outlines[&header].clone());
            }
            for diagnostic in check(
                &test,
                Context { mocks: &mocks, has_other_mocks, include_path: &include_path, options: &options },
            ) {
                has_errors |= diagnostic.is_error();
                console.report_briefly(&diagnostic);
            }
        }
        Ok(if has_errors { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}
