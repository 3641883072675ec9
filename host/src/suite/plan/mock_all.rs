//! `MockAll.h`: mocks everything around the sources under test.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::context::Context;
use super::prepare::Preparation;
use crate::base::diagnostic::Result;
use crate::base::paths::identity;
use crate::c::Include;
use crate::c::compiler::Input;
use crate::c::expansion::ROOT;
use crate::config::{NoPrototypes, Options, Treatment};
use crate::suite::disk::tidy;
use crate::templates::render;
use crate::test_file::Mention;

impl Preparation<'_> {
    /// Mocks each project header that the sources under test reach, and writes the header that includes the mocks.
    pub fn mock_all(&mut self, include: &Mention<Include>) -> Result<()> {
        let (project, linked) = (self.workspace.project, self.linked_sources());
        let is_under_test = |source: &&PathBuf| self.sources.contains_key(&identity(source));
        let partials = self.partials.iter().flat_map(|partials| &partials.add_sources);
        let compiled: Vec<_> = partials.chain(&self.included_sources).cloned().collect();
        let under_test: Vec<_> = linked.iter().filter(is_under_test).chain(&compiled).cloned().collect();

        let present: HashSet<_> = linked.iter().chain(&compiled).map(|source| identity(source)).collect();
        let modules = self.partials.iter().flat_map(|partials| &partials.module_headers);
        let mocked = self.mocks.values().map(|mock| &mock.header);
        let mut seen: HashSet<_> = modules.chain(mocked).map(|header| identity(header)).collect();

        let mut names = Vec::new();
        for (header, context) in self.headers_of(&under_test)? {
            if !seen.insert(identity(&header)) {
                continue;
            }
            let mut options = Options { when_no_prototypes: NoPrototypes::Ignore, ..self.compiled_options() };
            let source = project.source_of(&header, &self.places.test);
            if source.is_some_and(|source| present.contains(&identity(&source))) {
                // The module is real, but its header may also declare what belongs to another.
                if self.findings.missing.is_empty() && !self.sets_up_any_of(&header) {
                    continue;
                }
                options.fitting.just = Some(self.wanted());
                options.treat_inlines = Treatment::Exclude;
            }
            let mut name = self.mock_name(&header);
            if self.mocks.contains_key(&name) {
                name = format!("{}/{name}", self.mocks.len());
            }
            let mock = self.make_mock(&name, &header.into(), &options, &context)?;
            let contents = &mock.made.contents;
            if !contents.functions.is_empty()
                || mock.omitted.as_ref().is_some_and(|omitted| !omitted.is_empty())
                || contents.variables.iter().any(|name| self.findings.missing.contains(name))
                || mock.files.iter().next().is_none()
            {
                self.keep_mock(&name, mock)?;
                names.push(name);
            }
        }
        let text = render("test/mock_all.h", &serde_json::json!({ "mocks": names }))?;
        self.mock_files.add(tidy(&self.places.mocks.join(&include.of.name)), text)
    }

    fn sets_up_any_of(&self, header: &Path) -> bool {
        let words = self.workspace.snapshot.words(header);
        self.set_ups.keys().any(|name| words.contains(name))
    }

    /// The project's headers that the preprocessor reads for some sources, directly or not. Each has the includes of
    /// its source as its context, up to the one that leads to it.
    fn headers_of(&mut self, sources: &[PathBuf]) -> Result<IndexMap<PathBuf, Context>> {
        let (compiler, mut files) = (self.compiler()?, IndexMap::new());
        for source in sources {
            let expansion = compiler.preprocess(Input::File(source), source, &[])?;
            let mut context = Context::for_header();
            let own_includes = self.include_path.read(source)?;
            for visit in expansion.visits.iter().filter(|visit| visit.path.is_file()) {
                let path = tidy(&visit.path);
                if !visit.is_system {
                    files.entry(path.clone()).or_insert_with(|| context.clone());
                }
                let written = own_includes.includes.iter().find(|include| path.ends_with(&include.name));
                if visit.parent == Some(ROOT) && (written.is_some() || !visit.is_system) {
                    let written = written.cloned().unwrap_or_else(|| Include::of_path(&path));
                    self.add_to_context(&mut context, &written, (!visit.is_system).then_some(path));
                }
            }
        }
        self.inputs.extend(files.keys().chain(sources).cloned());
        let (project, frameworks) = (self.workspace.project, &self.workspace.frameworks);
        files.retain(|file, _| {
            let is_header = project.extensions.is_header(file);
            is_header && !file.starts_with(&project.build_root) && !frameworks.owns(file)
        });
        Ok(files)
    }
}
