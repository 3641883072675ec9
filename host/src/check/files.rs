//! Checks test files on their own, where no build has made their mocks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Context, check};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;
use crate::c::CFile;
use crate::config::{Config, Options, Syntax};
use crate::mock::generate::Generator;
use crate::mock::model::Outline;
use crate::mock::plugin::builtin_clauses;
use crate::runner::RunnerOptions;
use crate::test_file::Conventions;

pub struct FileChecker {
    options: Options,
    conventions: Conventions,
    generator: Generator,
    /// With no configuration to say which plugins are on, any of them may be.
    is_configured: bool,
    /// Every test is taken to mock these.
    given_headers: Vec<PathBuf>,
    outlines: BTreeMap<PathBuf, Outline>,
}

impl FileChecker {
    pub fn new(config: Config, given_headers: Vec<PathBuf>) -> Result<Self> {
        let conventions = RunnerOptions::from_config(&config)?.conventions;
        let mut options = config.options;
        let is_configured = !options.files_read.is_empty() || !options.plugins.is_empty();
        if !is_configured {
            options.syntax.get_or_insert(Syntax::Both);
        }
        let generator = Generator::new(options.clone())?;
        Ok(Self { options, conventions, generator, is_configured, given_headers, outlines: BTreeMap::new() })
    }

    pub fn check(&mut self, path: &Path) -> Result<Vec<Diagnostic>> {
        let source = Source::read(path)?;
        let (test, include_path) = (CFile::new(&source), &self.options.compiler().include_path());
        let (mut headers, mut has_other_mocks) = (self.given_headers.clone(), false);
        let names = self.options.mock_names();
        for header in test.includes().filter_map(|(include, _)| names.header_of(&include.name)) {
            if !self.given_headers.iter().any(|given| given.ends_with(&header.name)) {
                let found = header.find(include_path, path);
                has_other_mocks |= found.is_none();
                headers.extend(found);
            }
        }
        let mocks = &headers.iter().map(|header| self.outline(header)).collect::<Result<Vec<_>>>()?;
        let Self { options, conventions, .. } = self;
        Ok(check(&test, Context { mocks, has_other_mocks, include_path, options, conventions }))
    }

    fn outline(&mut self, header: &Path) -> Result<Outline> {
        if !self.outlines.contains_key(header) {
            let clauses = if self.is_configured {
                self.generator.clauses_for(header)?
            } else {
                builtin_clauses().to_vec()
            };
            self.outlines.insert(header.into(), self.generator.model(header)?.0.outline(clauses));
        }
        Ok(self.outlines[header].clone())
    }
}
