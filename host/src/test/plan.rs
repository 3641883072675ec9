//! What a test's executable is made of. It is kept between runs, with the trace of its making.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};

use super::build::Build;
use super::disk::{self, files_below};
use super::flag_values::{include_folders, named_files};
use super::layout::Places;
use super::prepare::prepare;
use super::toolchain::Flags;
use super::trace::{Digest, Trace, digest_of, digest_of_file};
use crate::diagnostic::{Diagnostic, Result};

#[derive(Default, Serialize, Deserialize)]
pub struct Plan {
    /// As the runner numbers them.
    pub tests: Vec<PlannedTest>,
    pub test: Unit,
    pub runner: Unit,
    /// The two may be compiled as one.
    pub can_join: bool,
    /// The other sources, but for the frameworks.
    pub units: Vec<Unit>,
    /// Each is linked only if another object names its symbol.
    pub spare_units: Vec<(String, Unit)>,
    /// The first part of the include path.
    pub generated_folders: Vec<PathBuf>,
    /// The rest of it.
    pub folders: Vec<PathBuf>,
    /// Each framework with one of these is linked, as is any whose header a source includes.
    pub needed_headers: Vec<String>,
    pub link_flags: Vec<String>,
    /// The executable can be told to run only some tests.
    pub can_select: bool,
    pub is_shuffled: bool,
}

#[derive(Serialize, Deserialize)]
pub struct PlannedTest {
    pub name: String,
    pub line: usize,
}

/// A source, with what it alone needs.
#[derive(Default, Serialize, Deserialize)]
pub struct Unit {
    pub source: PathBuf,
    pub flags: Vec<String>,
    pub forced_includes: Vec<PathBuf>,
}

impl Unit {
    pub fn new(source: PathBuf) -> Self {
        Self { source, flags: Vec::new(), forced_includes: Vec::new() }
    }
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

impl Build<'_> {
    /// Generates the test's mocks, Partials and runner, unless they are up to date.
    ///
    /// `None` if there is an error among the diagnostics, to which it adds.
    pub fn plan(
        &self,
        places: &Places,
        flags: &Flags,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Option<Plan>> {
        let key = digest_of(&(
            &self.settings,
            &places.test,
            &places.mocks,
            flags,
            named_files(&flags.preprocess, &self.snapshot),
        ));
        let searched = |plan: &Plan| [&plan.folders[..], &include_folders(&flags.preprocess)].concat();
        let is_current = |record: &Record| {
            record.key == key
                && record.outputs == outputs(places)
                && record.plan.folders.iter().all(|folder| folder.is_dir())
                && self.view(places, &searched(&record.plan)).is_current(&record.trace)
        };
        if let Some(record) = disk::read_record(&places.plan_record).filter(is_current) {
            diagnostics.extend(record.notices);
            return Ok(Some(record.plan));
        }

        self.work.generated.fetch_add(1, Ordering::Relaxed);

        let (plan, inputs) = prepare(self, places, flags, diagnostics)?;
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(None);
        }
        let trace = self.view(places, &searched(&plan)).trace(&inputs, self.started);
        let record = Record { key, trace, outputs: outputs(places), plan, notices: diagnostics.clone() };
        disk::write_record(&places.plan_record, &record)?;
        Ok(Some(record.plan))
    }
}

/// Of the generated files, so that one that is edited, removed or left by another tool is noticed.
fn outputs(places: &Places) -> Digest {
    let files =
        [&places.mocks, &places.partials, &places.runner].into_iter().flat_map(|place| files_below(place));
    digest_of(&files.map(|file| (digest_of_file(&file), file)).collect::<Vec<_>>())
}
