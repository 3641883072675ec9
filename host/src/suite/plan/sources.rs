//! Chooses the user's sources that a test's executable links.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::mocks::Mocks;
use super::subject::Subject;
use crate::base::diagnostic::{Diagnostic, Result, Severity};
use crate::base::paths::identity;
use crate::suite::disk::tidy;
use crate::test_file::Mention;

pub struct Sources<'a> {
    subject: &'a Subject<'a>,
    /// By their [`identity`].
    pub under_test: IndexMap<PathBuf, PathBuf>,
    /// Those that the test file includes.
    pub included: Vec<PathBuf>,
    /// Those that `TEST_SOURCE_FILE("-:x.c")` takes out.
    removed: Vec<PathBuf>,
}

impl<'a> Sources<'a> {
    pub fn new(subject: &'a Subject<'a>) -> Self {
        Self { subject, under_test: IndexMap::new(), included: Vec::new(), removed: Vec::new() }
    }

    pub fn add_of_header(&mut self, header: &Path) {
        let source = self.subject.project.source_of(header, &self.subject.places.test);
        self.under_test.extend(source.map(|source| (identity(&source), source)));
    }

    /// Adds those of `TEST_SOURCE_FILE`.
    pub fn add_named(&mut self, mentions: &[Mention]) -> Result<()> {
        let project = self.subject.project;
        let mut named = Vec::new();
        for mention in mentions {
            let removal = mention.of.strip_prefix("-:");
            let name = removal.or(mention.of.strip_prefix("+:")).unwrap_or(&mention.of);
            let Some(source) = project.source_named(name, &self.subject.places.test) else {
                let problem = Diagnostic::error(format!("cannot find the source {name}"))
                    .at(mention.location.clone())
                    .with_help(
                        "give its name if it is in a source folder, or else its path from the working folder",
                    );
                // Ceedling checks these names only when it preprocesses tests.
                if project.preprocesses_tests {
                    return Err(problem);
                }
                self.subject.notes.read([name]);
                let warning = Diagnostic { severity: Severity::Warning, ..problem };
                if !self.subject.notes.diagnostics.borrow().contains(&warning) {
                    self.subject.notes.tell([warning]);
                }
                continue;
            };
            if !project.sources.contains(&source) {
                self.subject.notes.read([&source]);
            }
            if removal.is_some() {
                self.removed.push(source);
            } else {
                named.push(source);
            }
        }
        // In a project, a named source takes the place of a namesake that an include has brought in.
        let is_replaced = |source: &Path| named.iter().any(|own| own.file_name() == source.file_name());
        self.under_test.retain(|_, source| project.is_plain || !is_replaced(source));
        self.under_test.extend(named.into_iter().map(|source| (identity(&source), source)));
        Ok(())
    }

    /// Adds the source of each header that a linked source reaches, and so on.
    pub fn add_of_sources(&mut self, mocks: &Mocks<'_>) -> Result<()> {
        let mut seen = HashSet::new();
        while let Some(source) = self.linked(mocks).into_iter().find(|source| seen.insert(source.clone())) {
            let mut reached = Vec::new();
            let includes = self.subject.include_path.read(&source)?.includes.clone();
            self.subject.include_path.walk(&source, includes, (), |_, header, ()| {
                reached.extend(header.map(tidy));
                Ok(Some(()))
            })?;
            let extensions = &self.subject.project.extensions;
            for header in reached.iter().filter(|file| !extensions.is_source(&file.to_string_lossy())) {
                self.add_of_header(header);
            }
            self.subject.notes.read(reached.into_iter().chain([source]));
        }
        Ok(())
    }

    /// The user's sources that are linked.
    pub fn linked(&self, mocks: &Mocks<'_>) -> Vec<PathBuf> {
        let (project, test) = (self.subject.project, &self.subject.places.test);
        let real_sources = |is_kept: bool| {
            let chosen = mocks.all().filter(move |mock| {
                mock.made.keeps_real == is_kept && !mock.fills_gaps && !mock.made.contents.has_only_added
            });
            chosen.filter_map(|mock| project.source_of(&mock.header, test))
        };
        let helpers = self.subject.options.unity_helper_path.iter().filter(|_| !mocks.by_name.is_empty());
        let helpers = helpers.filter_map(|header| project.source_of(header, test));
        let replaced = self.subject.partials.drop_sources.iter();
        let left_out = replaced
            .chain(&self.included)
            .chain(&self.removed)
            .chain([test])
            .cloned()
            .chain(real_sources(false));

        let mut taken: HashSet<_> = left_out.map(|source| identity(&source)).collect();
        let all = self
            .under_test
            .values()
            .chain(&project.support_sources)
            .cloned()
            .chain(real_sources(true))
            .chain(helpers);
        all.filter(|source| !self.subject.workspace.frameworks.owns(source) && taken.insert(identity(source)))
            .collect()
    }
}
