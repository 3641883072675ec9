//! `MockAll.h`: mocks everything around the sources under test.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::context::Context;
use super::mocks::Mocks;
use super::sources::Sources;
use super::subject::Subject;
use crate::base::diagnostic::Result;
use crate::base::paths::identity;
use crate::c::compiler::Input;
use crate::c::expansion::ROOT;
use crate::c::{Compiler, Include};
use crate::config::{NoPrototypes, Options, Treatment};
use crate::suite::disk::tidy;
use crate::templates::render;
use crate::test_file::Mention;

/// Mocks each project header that the sources under test reach, and writes the header that includes the mocks.
pub fn make(
    subject: &Subject<'_>,
    mocks: &mut Mocks<'_>,
    sources: &Sources<'_>,
    include: &Mention<Include>,
) -> Result<()> {
    let (project, linked) = (subject.project, sources.linked(mocks));
    let is_under_test = |source: &&PathBuf| sources.under_test.contains_key(&identity(source));
    let partials = subject.partials.add_sources.iter();
    let compiled: Vec<_> = partials.chain(&sources.included).cloned().collect();
    let under_test: Vec<_> = linked.iter().filter(is_under_test).chain(&compiled).cloned().collect();

    let present: HashSet<_> = linked.iter().chain(&compiled).map(|source| identity(source)).collect();
    let modules = subject.partials.module_headers.iter();
    let mocked = mocks.all().map(|mock| &mock.header);
    let mut seen: HashSet<_> = modules.chain(mocked).map(|header| identity(header)).collect();

    let mut names = Vec::new();
    for (header, context) in headers_of(subject, &mocks.preprocessor()?, &under_test)? {
        if !seen.insert(identity(&header)) {
            continue;
        }
        let mut options = Options { when_no_prototypes: NoPrototypes::Ignore, ..subject.mock_options() };
        let source = project.source_of(&header, &subject.places.test);
        if source.is_some_and(|source| present.contains(&identity(&source))) {
            // The module is real, but its header may also declare what belongs to another.
            if subject.findings.missing.is_empty() && !sets_up_any_of(subject, &header) {
                continue;
            }
            options.fitting.just = Some(subject.wanted_functions());
            options.treat_inlines = Treatment::Exclude;
        }
        let mut name = subject.mock_name(&header);
        if mocks.by_name.contains_key(&name) {
            name = format!("{}/{name}", mocks.by_name.len());
        }
        let mock = mocks.make(&name, &header.into(), &options, &context)?;
        let contents = &mock.made.contents;
        if !contents.functions.is_empty()
            || mock.omitted.as_ref().is_some_and(|omitted| !omitted.is_empty())
            || contents.variables.iter().any(|name| subject.findings.missing.contains(name))
            || mock.files.iter().next().is_none()
        {
            mocks.keep(&name, mock)?;
            names.push(name);
        }
    }
    let text = render("test/mock_all.h", &serde_json::json!({ "mocks": names }))?;
    mocks.files.add(tidy(&subject.places.mocks.join(&include.of.name)), text)
}

fn sets_up_any_of(subject: &Subject<'_>, header: &Path) -> bool {
    let words = subject.workspace.snapshot.words(header);
    subject.set_ups.keys().any(|name| words.contains(name))
}

/// The project's headers that the preprocessor reads for some sources, directly or not. Each has the includes of
/// its source as its context, up to the one that leads to it.
fn headers_of(
    subject: &Subject<'_>,
    compiler: &Compiler,
    sources: &[PathBuf],
) -> Result<IndexMap<PathBuf, Context>> {
    let mut files = IndexMap::new();
    for source in sources {
        let expansion = compiler.preprocess(Input::File(source), source, &[])?;
        let mut context = Context::for_header();
        let own_includes = subject.include_path.read(source)?;
        for visit in expansion.visits.iter().filter(|visit| visit.path.is_file()) {
            let path = tidy(&visit.path);
            if !visit.is_system {
                files.entry(path.clone()).or_insert_with(|| context.clone());
            }
            let written = own_includes.includes.iter().find(|include| path.ends_with(&include.name));
            if visit.parent == Some(ROOT) && (written.is_some() || !visit.is_system) {
                let written = written.cloned().unwrap_or_else(|| Include::of_path(&path));
                context.add(subject, &written, (!visit.is_system).then_some(path));
            }
        }
    }
    subject.notes.read(files.keys().chain(sources));
    let (project, frameworks) = (subject.project, &subject.workspace.frameworks);
    files.retain(|file, _| {
        let is_header = project.extensions.is_header(file);
        is_header && !file.starts_with(&project.build_root) && !frameworks.owns(file)
    });
    Ok(files)
}
