//! Makes plans, and keeps each between runs with the trace of its making.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::prepare::prepare;
use super::store::SharedStore;
use super::subject::{Notes, Order};
use super::{Findings, Plan};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::memo::{Memo, lock};
use crate::c::IncludePath;
use crate::c::flags::Flag;
use crate::mock::generate::Generator;
use crate::suite::cache::trace::Trace;
use crate::suite::cache::{Digest, digest_of, digest_of_file, own_version, read_record, write_record};
use crate::suite::disk::files_below;
use crate::suite::project::Step;
use crate::suite::workspace::Workspace;
use crate::suite::workspace::layout::Places;
use crate::suite::workspace::toolchain::{TestFlags, searched_folders};
use crate::templates::Templates;

/// A hook of one of these steps is called in every run, so the step is done in every run.
const PLANNING: [Step; 4] =
    [Step::TestPreprocess, Step::RunnerGenerate, Step::MockPreprocess, Step::MockGenerate];

pub struct Planner<'a> {
    pub workspace: &'a Workspace<'a>,
    pub store: SharedStore,
    /// The runners' shared sources that this run has written or found to be current.
    pub drivers: Memo<PathBuf, Result<()>>,
    /// Remembers the headers that any test file has reached.
    pub headers: IncludePath,
    /// The test files whose plans were not up to date.
    pub renewed: Mutex<HashSet<PathBuf>>,
    /// A run with no new mock loads no plugin.
    generator: OnceLock<Result<Generator>>,
    /// For runners and Partials.
    templates: OnceLock<Result<Templates>>,
    /// Of all that every plan depends on.
    settings: Digest,
    /// A plan may use a mock that was made at any time since.
    pub started: SystemTime,
}

#[derive(Serialize, Deserialize)]
struct Record {
    key: Digest,
    trace: Trace,
    outputs: Digest,
    plan: Plan,
    /// A warning stays until its cause is mended.
    notices: Vec<Diagnostic>,
}

impl<'a> Planner<'a> {
    pub fn new(workspace: &'a Workspace<'a>) -> Self {
        let Workspace { project, toolchain, frameworks, .. } = workspace;
        // A new file in one of these folders overrides a builtin.
        let folders = project.options.plugin_paths.iter().chain(&project.options.templates);
        let overrides: Vec<_> = folders.map(|folder| files_below(folder)).collect();
        Self {
            workspace,
            store: SharedStore::default(),
            drivers: Memo::default(),
            headers: IncludePath::default(),
            renewed: Mutex::default(),
            generator: OnceLock::new(),
            templates: OnceLock::new(),
            settings: digest_of(&(
                own_version(),
                &toolchain.identity,
                project.digest(),
                overrides,
                frameworks.folders(),
            )),
            started: SystemTime::now(),
        }
    }

    pub fn generator(&self) -> Result<&Generator> {
        let load = || Generator::new(self.workspace.project.options.clone());
        self.generator.get_or_init(load).as_ref().map_err(Clone::clone)
    }

    pub fn templates(&self) -> Result<&Templates> {
        let load = || Templates::load(&self.workspace.project.options);
        self.templates.get_or_init(load).as_ref().map_err(Clone::clone)
    }

    /// Whether nothing of an earlier run may be taken.
    pub fn is_hooked(&self) -> bool {
        // A record holds no model.
        self.workspace.project.hooks.has_any(&PLANNING) || self.workspace.project.options.fitting.keeps_model
    }

    /// Every folder in which planning may have looked for a header.
    pub fn searched(&self, folders: &[PathBuf], flags: &TestFlags) -> Vec<PathBuf> {
        searched_folders(self.workspace.project, folders, &flags_that_read(flags))
    }

    /// Generates the test's mocks, Partials and runner, unless they are up to date.
    ///
    /// `None` if there is an error among the diagnostics, to which it adds.
    pub fn plan(
        &self,
        places: &Places,
        flags: &TestFlags,
        findings: &Findings,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Option<Plan>> {
        let named_files = self.workspace.snapshot.digests_of_named(&flags_that_read(flags));
        let settings = digest_of(&(&self.settings, &places.test, &places.mocks, flags, named_files));
        let key = digest_of(&(&settings, findings));
        let searched = |plan: &Plan| self.searched(&plan.folders, flags);
        let is_current = |record: &Record| {
            record.key == key
                && !self.is_hooked()
                && record.outputs == outputs(places)
                && record.plan.folders.iter().all(|folder| folder.is_dir())
                && self.workspace.view(places, &searched(&record.plan)).is_current(&record.trace)
        };
        if let Some(record) = read_record(&places.plan_record).filter(is_current) {
            diagnostics.extend(record.notices);
            return Ok(Some(record.plan));
        }

        lock(&self.renewed).insert(places.test.clone());
        let notes = Notes::default();
        let plan =
            prepare(Order { planner: self, settings: &settings, places, flags, findings, notes: &notes });
        diagnostics.extend(notes.diagnostics.take());
        let plan = plan?;
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(None);
        }
        let trace = self.workspace.view(places, &searched(&plan)).trace(&notes.inputs.take(), self.started);
        let record = Record { key, trace, outputs: outputs(places), plan, notices: diagnostics.clone() };
        write_record(&places.plan_record, &record)?;
        Ok(Some(record.plan))
    }
}

/// Those of the compiler and of the preprocessor.
fn flags_that_read(flags: &TestFlags) -> Vec<Flag> {
    [&flags.compile[..], &flags.preprocess].concat()
}

/// Of the generated files, so that one that is edited, removed or left by another tool is noticed.
fn outputs(places: &Places) -> Digest {
    let files =
        [&places.mocks, &places.partials, &places.runner].into_iter().flat_map(|place| files_below(place));
    digest_of(&files.map(|file| (digest_of_file(&file), file)).collect::<Vec<_>>())
}
