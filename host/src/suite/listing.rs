//! What can be had of a suite without running it: the names of its tests, and one test ready for a debugger.

use std::path::PathBuf;
use std::process::Command;

use super::pipeline::Pipeline;
use super::run::stop_in_debugger;
use super::workspace::Workspace;
use super::{FileReport, Suite};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::runner::selection_arguments;

/// How many tests an error names.
const MAX_NAMED: usize = 8;

/// A test that the request selects.
#[derive(Clone, Debug)]
pub struct ListedTest {
    pub file: PathBuf,
    pub name: String,
    pub line: usize,
    /// Its place in its runner.
    pub(super) index: usize,
}

/// The selected tests, and what is wrong with any file or with the selection.
#[derive(Debug, Default)]
pub struct TestList {
    pub tests: Vec<ListedTest>,
    pub diagnostics: Vec<Diagnostic>,
}

/// One test and its file, built.
pub struct Debuggee {
    pub test: ListedTest,
    pub report: FileReport,
    /// Runs the executable with just that test. There is none if the file cannot be built.
    pub command: Option<Command>,
}

impl Suite {
    /// Reads the test files as a run would, but compiles nothing.
    pub fn list(&self) -> Result<TestList> {
        self.without_running(|pipeline| Ok(self.list_with(pipeline)))
    }

    /// Builds the one test that the request selects. One whose whole name is given wins over those that hold it.
    pub fn prepare_to_debug(&self) -> Result<Debuggee> {
        if !self.project.tools.runs_directly() {
            return Err(Diagnostic::error("`--debug` cannot reach a test that runs under a `:test_fixture`")
                .with_help("build with `--build-only`, and use your simulator's own debugger"));
        }
        self.without_running(|pipeline| {
            let test = self.only_test(self.list_with(pipeline))?;
            let (report, built) = pipeline.build_file(&test.file);
            let command = built.map(|(executable, can_select)| {
                let mut command = self.project.test_command(&executable);
                stop_in_debugger(&mut command);
                if can_select {
                    command.args(selection_arguments(&[test.index]));
                }
                command
            });
            Ok(Debuggee { test, report, command })
        })
    }

    fn without_running<T>(&self, work: impl FnOnce(&Pipeline<'_>) -> Result<T>) -> Result<T> {
        let workspace = Workspace::claim(&self.project, &self.request, &self.files);
        let outcome = workspace.and_then(|workspace| work(&Pipeline::new(&workspace, &self.request)?));
        let ended = self.project.end_hooks(outcome.is_ok());
        outcome.and_then(|value| ended.map(|()| value))
    }

    fn list_with(&self, pipeline: &Pipeline<'_>) -> TestList {
        let mut list = TestList::default();
        for (file, (tests, diagnostics)) in self.files.iter().zip(pipeline.tests_of(&self.files)) {
            let listed =
                tests.into_iter().enumerate().filter(|(_, test)| self.request.filter.selects(&test.name));
            list.tests.extend(listed.map(|(index, test)| ListedTest {
                file: file.clone(),
                name: test.name,
                line: test.line,
                index,
            }));
            list.diagnostics.extend(diagnostics.into_iter().filter(Diagnostic::is_error));
        }
        if list.tests.is_empty() && list.diagnostics.is_empty() {
            list.diagnostics.push(Diagnostic::error("no test is selected"));
        }
        list
    }

    fn only_test(&self, list: TestList) -> Result<ListedTest> {
        let TestList { mut tests, diagnostics } = list;
        let is_named = |test: &ListedTest| self.request.filter.keep.contains(&test.name);
        if tests.iter().any(is_named) {
            tests.retain(is_named);
        }
        if tests.len() > 1 {
            let place = |test: &ListedTest| format!("\n{}:{}:{}", test.file.display(), test.line, test.name);
            let some: String = tests.iter().take(MAX_NAMED).map(place).collect();
            return Err(Diagnostic::error(format!(
                "`--debug` takes one test, but {} are selected",
                tests.len()
            ))
            .with_help(format!("name one with `-f`, and its file if need be:{some}")));
        }
        tests.pop().ok_or_else(|| diagnostics[0].clone())
    }
}
