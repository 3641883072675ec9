//! `MockAll.h`: mocks everything around the sources under test.

use std::collections::HashSet;
use std::path::PathBuf;

use indexmap::IndexSet;

use super::prepare::Preparation;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::identity;
use crate::base::source::Source;
use crate::c::Include;
use crate::c::compiler::Input;
use crate::c::outline::defined_functions;
use crate::config::{NoPrototypes, Options};
use crate::header::read_header;
use crate::suite::disk::tidy;
use crate::templates::render;
use crate::test_file::Mention;

impl Preparation<'_> {
    /// Mocks each project header that the sources under test reach, and writes the header that includes the mocks.
    pub fn mock_all(&mut self, include: &Mention<Include>, test: &Source) -> Result<()> {
        let (project, linked) = (self.workspace.project, self.linked_sources());
        let is_under_test = |source: &&PathBuf| self.sources.contains_key(&identity(source));
        let partials = self.partials.iter().flat_map(|partials| &partials.add_sources);
        let compiled: Vec<_> = partials.chain(&self.included_sources).cloned().collect();
        let under_test: Vec<_> = linked.iter().filter(is_under_test).chain(&compiled).cloned().collect();

        // A function that the executable already has stays real, whichever header declares it.
        let mut defined = defined_functions(test);
        for source in linked.iter().chain(&compiled) {
            defined.extend(defined_functions(&Source::read(source)?));
            self.inputs.push(source.clone());
        }
        let present: HashSet<_> = linked.iter().chain(&compiled).map(|source| identity(source)).collect();
        let modules = self.partials.iter().flat_map(|partials| &partials.module_headers);
        let mocked = self.mocks.values().map(|mock| &mock.header);
        let mut seen: HashSet<_> = modules.chain(mocked).map(|header| identity(header)).collect();

        let mut names = Vec::new();
        for header in self.headers_of(&under_test)? {
            let has_source = project
                .source_of(&header, &test.path)
                .is_some_and(|source| present.contains(&identity(&source)));
            if has_source || !seen.insert(identity(&header)) {
                continue;
            }
            let mut options = Options { when_no_prototypes: NoPrototypes::Ignore, ..self.options.clone() };
            let functions = read_header(&header, &options.reading())?.functions;
            let (real, missing): (Vec<_>, Vec<_>) =
                functions.into_iter().map(|function| function.name).partition(|name| defined.contains(name));
            if missing.is_empty() {
                continue;
            }
            let name = self.mock_name(&header);
            if let Some(other) = self.mocks.get(&name) {
                let message = format!(
                    "{} and {} would both be mocked as {name}",
                    other.header.display(),
                    header.display()
                );
                return Err(Diagnostic::error(message)
                    .at(include.location.clone())
                    .with_help("rename one of the headers"));
            }
            options.skip.extend(real);
            self.add_mock(&name, &header, options)?;
            names.push(name);
        }
        let text = render("test/mock_all.h", &serde_json::json!({ "mocks": names }))?;
        self.mock_files.add(tidy(&self.places.mocks.join(&include.of.name)), text)
    }

    /// The project's headers that the preprocessor reads for some sources, directly or not.
    fn headers_of(&mut self, sources: &[PathBuf]) -> Result<IndexSet<PathBuf>> {
        let (compiler, mut files) = (self.compiler()?, IndexSet::new());
        for source in sources {
            let expansion = compiler.preprocess(Input::File(source), source, &[])?;
            let visits = expansion.visits.iter().filter(|visit| !visit.is_system && visit.path.is_file());
            files.extend(visits.map(|visit| tidy(&visit.path)));
        }
        self.inputs.extend(files.iter().cloned());
        let (project, frameworks) = (self.workspace.project, &self.workspace.frameworks);
        files.retain(|file| {
            let is_header = project.extensions.header.iter().any(|end| file.to_string_lossy().ends_with(end));
            is_header && !file.starts_with(&project.build_root) && !frameworks.owns(file)
        });
        Ok(files)
    }
}
