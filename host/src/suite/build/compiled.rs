//! The objects of one executable.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::objects::{Object, Outcome};
use crate::base::diagnostic::Diagnostic;
use crate::suite::plan::Plan;

/// An object of the user's code.
pub struct Part {
    /// As the user knows it.
    pub(super) source: PathBuf,
    pub(super) object: Arc<Object>,
    /// It holds the runner alone.
    pub(super) is_runner: bool,
}

/// The objects that could be made.
#[derive(Default)]
pub struct Compiled {
    pub(super) mocks: Vec<Arc<Object>>,
    pub(super) sources: Vec<Part>,
    pub(super) frameworks: Vec<Arc<Object>>,
    /// The mocks that have failed, and may not with the includes that come before them.
    pub(super) dependent_mocks: Vec<String>,
    /// The test's object, if it has trimmed mocks in it.
    pub(super) mock_holder: Option<Arc<Object>>,
    /// The test compiles only without them.
    pub(super) rejects_mocks: bool,
    /// Those of each run of the compiler, with the object that it made.
    pub warnings: Vec<(PathBuf, String)>,
    pub errors: Vec<Diagnostic>,
}

impl Compiled {
    /// In the order of linking. Of two weak definitions the first wins, and that must be the mock.
    pub(super) fn all(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.mocks.iter().chain(self.sources.iter().map(|part| &part.object)).chain(&self.frameworks)
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.all().map(|object| object.path.clone()).collect()
    }

    /// The source of each object of the user's code, the object, and the files that went into it.
    pub fn users_objects(&self) -> impl Iterator<Item = (&Path, &Path, &[PathBuf])> {
        self.sources.iter().map(|Part { source, object, .. }| (&**source, &*object.path, object.trace.read()))
    }

    pub(super) fn take(&mut self, outcome: Outcome) -> Option<Arc<Object>> {
        let (object, warnings) = outcome.map_err(|error| self.add_error(error)).ok()?;
        self.warnings.push((object.path.clone(), warnings));
        Some(object)
    }

    /// A fault in a header would otherwise be told again for each source that includes it.
    fn add_error(&mut self, error: Diagnostic) {
        let complaint = |error: &Diagnostic| {
            error.message.lines().find(|line| line.contains("error: ")).map(String::from)
        };
        if complaint(&error).is_none()
            || self.errors.iter().all(|earlier| complaint(earlier) != complaint(&error))
        {
            self.errors.push(error);
        }
    }

    pub(super) fn add_units(&mut self, plan: &Plan, outcomes: Vec<Outcome>) {
        for (unit, outcome) in plan.units.iter().zip(outcomes) {
            self.add_source(plan.original_of(&unit.source), false, outcome);
        }
    }

    pub(super) fn add_source(&mut self, source: &Path, is_runner: bool, outcome: Outcome) {
        let part = self.take(outcome).map(|object| Part { source: source.into(), object, is_runner });
        self.sources.extend(part);
    }
}
