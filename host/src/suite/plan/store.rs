//! Spares making a mock twice. The tests of a run share what they make, and each keeps its own for its next plan.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::subject::Subject;
use super::trimming::Survey;
use crate::base::diagnostic::Result;
use crate::base::memo::Memo;
use crate::config::{Fitting, Options};
use crate::header::Interface;
use crate::mock::generate::Generated;
use crate::suite::cache::trace::{Trace, View};
use crate::suite::cache::{Digest, digest_of, read_record, write_record};

/// A mock, and the mock folder that it was made for.
pub type Made = (PathBuf, Arc<Generated>);

/// What the tests of one run have in common, if they agree on the options.
#[derive(Default)]
pub struct SharedStore {
    readings: Memo<Digest, Result<Option<Arc<Interface>>>>,
    surveys: Memo<Digest, Result<Arc<Survey>>>,
    mocks: Memo<Digest, Result<Made>>,
}

/// What one test's last plan has used, and what this one has so far.
pub struct Store<'a> {
    subject: &'a Subject<'a>,
    /// Its record counts only under the same.
    settings: &'a str,
    /// The folders in which a new header would make a difference.
    searched: Vec<PathBuf>,
    /// Read when it is first needed.
    earlier: OnceCell<Entries>,
    used: RefCell<Entries>,
}

#[derive(Default, Serialize, Deserialize)]
struct Entries {
    surveys: BTreeMap<Digest, Arc<Survey>>,
    mocks: BTreeMap<Digest, Made>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    key: Digest,
    trace: Trace,
    entries: Entries,
}

impl Entries {
    fn keys(&self) -> impl Iterator<Item = &Digest> {
        self.surveys.keys().chain(self.mocks.keys())
    }
}

impl<'a> Store<'a> {
    /// The test's Partials must be written, as their mocks depend on them.
    pub fn new(subject: &'a Subject<'a>, settings: &'a str) -> Self {
        let searched = subject.planner.searched(&subject.folders, subject.flags);
        Self { subject, settings, searched, earlier: OnceCell::new(), used: RefCell::default() }
    }

    pub fn generate(&self, header: &Path, options: &Options) -> Result<Made> {
        let key = self.key(header, options);
        let make = || {
            let generator = self.subject.planner.generator()?;
            let made = match self.reading(header, options)? {
                Some(interface) => generator.generate_from(&interface, header, options)?,
                None => generator.generate_with(header, options)?,
            };
            Ok((self.subject.places.mocks.clone(), Arc::new(made)))
        };
        let kept = self.earlier().mocks.get(&key).cloned();
        let made = kept.map_or_else(|| self.subject.planner.store.mocks.get(key.clone(), make), Ok)?;
        self.used.borrow_mut().mocks.insert(key, made.clone());
        Ok(made)
    }

    pub fn survey(&self, header: &Path, options: &Options) -> Result<Arc<Survey>> {
        let key = self.key(header, options);
        let make = || match self.reading(header, options)? {
            Some(interface) => {
                Survey::of(&interface, header, options, self.subject.planner.generator()?).map(Arc::new)
            }
            None => Ok(Arc::default()),
        };
        let kept = self.earlier().surveys.get(&key).cloned();
        let survey = kept.map_or_else(|| self.subject.planner.store.surveys.get(key.clone(), make), Ok)?;
        self.used.borrow_mut().surveys.insert(key, survey.clone());
        Ok(survey)
    }

    /// Writes down what this plan has used.
    pub fn keep_for_next_plan(&self) -> Result<()> {
        let entries = self.used.take();
        if entries.keys().next().is_none() || entries.keys().eq(self.earlier().keys()) {
            return Ok(());
        }
        let of_surveys = entries.surveys.values().flat_map(|survey| &survey.inputs);
        let of_mocks = entries.mocks.values().flat_map(|(_, made)| &made.inputs);
        let inputs: Vec<_> =
            of_surveys.chain(of_mocks).chain(&self.subject.options.compile_commands).cloned().collect();
        let trace = self.view().trace(&inputs, self.subject.planner.started);
        write_record(&self.subject.places.mocks_record, &Record { key: self.settings.into(), trace, entries })
    }

    fn view(&self) -> View<'_> {
        self.subject.workspace.view(self.subject.places, &self.searched)
    }

    fn earlier(&self) -> &Entries {
        self.earlier.get_or_init(|| {
            let is_current = |record: &Record| {
                record.key == self.settings
                    && !self.subject.planner.is_hooked()
                    && self.view().is_current(&record.trace)
            };
            let record = read_record(&self.subject.places.mocks_record).filter(is_current);
            record.map(|record| record.entries).unwrap_or_default()
        })
    }

    /// The mocks of a header that differ only in which functions they have are made from one reading.
    fn reading(&self, header: &Path, options: &Options) -> Result<Option<Arc<Interface>>> {
        let Fitting { externs, inlines, is_system_header, choosing_flags, .. } = options.fitting.clone();
        let fitting = Fitting { externs, inlines, is_system_header, choosing_flags, ..Fitting::default() };
        let options = Options { fitting, ..options.clone() };
        let read = || Ok(self.subject.planner.generator()?.read(header, &options)?.map(Arc::new));
        self.subject.planner.store.readings.get(self.key(header, &options), read)
    }

    /// The same for every test that would make the same mock.
    fn key(&self, header: &Path, options: &Options) -> Digest {
        let subfolder =
            options.mock_path.strip_prefix(&self.subject.places.mocks).unwrap_or(&options.mock_path);
        let reading = options.reading();
        // No file names these, so no trace would tell that one has turned up.
        let given = reading.includes_before.iter().chain(&reading.includes_after);
        let found: Vec<_> = given.map(|include| self.subject.include_path.search(&include.name)).collect();
        digest_of(&(header, Options { mock_path: subfolder.into(), ..options.clone() }, found))
    }
}
