//! The steps from a test file to its plan: Partials, mocks, sources, checks and the runner.

use std::path::Path;

use super::context::Context;
use super::library::LibraryFlags;
use super::mocked_header::{doubt_about_prefix, is_mock_all, mocked_header};
use super::mocks::{Mock, Mocks};
use super::rewritten::Copies;
use super::sources::Sources;
use super::store::Store;
use super::subject::{Order, Subject};
use super::units::Units;
use super::{Plan, PlannedTest, mock_all, runner};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;
use crate::c::flags::{Flag, PathUse};
use crate::c::{CFile, Include, is_cpp};
use crate::check;
use crate::suite::project::Step;
use crate::suite::workspace::frameworks::CLAUSES_HEADER;
use crate::test_file::{Mention, TestFile};

/// The plan is of no use if the order's notes gain an error.
pub fn prepare(order: Order<'_>) -> Result<Plan> {
    let Order { places, notes, .. } = order;
    let (project, toolchain) = (order.planner.workspace.project, &order.planner.workspace.toolchain);
    let read = || Source::read(&places.test);
    let source = if project.preprocesses_tests {
        project.hooks.around(Step::TestPreprocess, &places.test, read)?
    } else {
        read()?
    };
    let (text, conventions) = (CFile::new(&source), &project.runner.conventions);
    let written = TestFile::scan(&text, conventions)?;
    refuse_fixture_tests(&text)?;
    let mut subject = Subject::new(order, &text, &written)?;
    let has_partials = subject.make_partials(&text)?;
    let (subject, store) = (&subject, Store::new(&subject, order.settings));
    let (mut mocks, mut sources) = (Mocks::new(subject, &store, &text)?, Sources::new(subject));

    let plainness = written.plainness;
    let may_preprocess = project.preprocesses_tests || written.needs_preprocessing || has_partials;
    let is_preprocessed = may_preprocess && plainness.may_hide_tests;
    // The includes tell which mocks to make, and the tests can be read only once those exist.
    let before_mocks = (is_preprocessed && plainness.hides_includes)
        .then(|| scan_active(subject, &mocks, &text))
        .transpose()?;
    let known_so_far = before_mocks.as_ref().unwrap_or(&written);
    let wants_all = follow_includes(subject, &mut mocks, &mut sources, &known_so_far.includes, &text)?;
    sources.add_named(&known_so_far.source_files)?;
    if let Some(mark) = &project.source_mark {
        sources.add_named(&TestFile::mentions(&text, mark))?;
    }
    if project.links_deeply {
        sources.add_of_sources(&mocks)?;
    }
    if let Some(include) = wants_all {
        mock_all::make(subject, &mut mocks, &sources, include)?;
    }
    store.keep_for_next_plan()?;
    // This comes before the preprocessor, which some mistakes in a set-up would stop with less to say.
    if !notes.has_errors() {
        notes.tell(check_set_ups(subject, &mocks, &text));
    }
    if notes.has_errors() {
        return Ok(Plan::default());
    }
    mocks.write()?;

    // Another program than the compiler might rule out a test that is compiled.
    let is_unsure = (!text.conditionals.is_empty() || written.is_doubtful)
        && toolchain.preprocessor.program == toolchain.compiler.program;
    let mut file = match (is_preprocessed, is_unsure) {
        (true, _) => scan_active(subject, &mocks, &text)?,
        // Nobody has asked for the preprocessor, so it need not work. Every test then counts.
        (false, true) => scan_active(subject, &mocks, &text).unwrap_or(written),
        (false, false) => written,
    };
    file.report_included_tests(&text, conventions, &subject.include_path)?;
    notes.read(file.inputs.drain(..));
    sources.add_named(&file.source_files)?;
    notes.tell(file.notices.iter().cloned());
    // Compiled with its runner by a gcc before 8, a test would see `./` in front of its path.
    let minds_its_path = text.tokens.iter().any(|token| token.is("__FILE__"));
    finish(subject, mocks, &sources, &file, plainness.only_includes && !minds_its_path)
}

/// They have no function that is named like a test, so none of them would run.
fn refuse_fixture_tests(file: &CFile<'_>) -> Result<()> {
    let is_own = file.macros().any(|definition| definition.name.is("TEST_GROUP"));
    let group = file.tokens.array_windows().find(|[name, open]| name.is("TEST_GROUP") && open.is("("));
    let Some([name, _]) = group.filter(|_| !is_own) else { return Ok(()) };
    Err(Diagnostic::error("`TEST_GROUP` belongs to Unity's fixture extension, which is not supported")
        .at(file.source.locate(name.span.clone()))
        .with_help("write each `TEST(group, name)` as `void test_name(void)`, with `setUp` and `tearDown`"))
}

fn check_set_ups(subject: &Subject<'_>, mocks: &Mocks<'_>, text: &CFile<'_>) -> Vec<Diagnostic> {
    let outlines: Vec<_> = mocks.all().map(Mock::outline).collect();
    let Subject { include_path, options, .. } = subject;
    let conventions = &subject.workspace.project.runner.conventions;
    check::check(
        text,
        check::Context { mocks: &outlines, has_other_mocks: false, include_path, options, conventions },
    )
}

/// Reads the test file as the preprocessor leaves it.
fn scan_active(subject: &Subject<'_>, mocks: &Mocks<'_>, text: &CFile<'_>) -> Result<TestFile> {
    let mut compiler = mocks.preprocessor()?;
    // The tests that run are those that are compiled, whatever the `:preprocess` flags define.
    let shapes_text = |flag: &Flag| match flag {
        Flag::Other(words) => words[0].starts_with("-std="),
        _ => matches!(flag, Flag::Define(_)),
    };
    if !subject.project.tools.compiler.is_complete() {
        compiler.flags.retain(|flag| !(shapes_text(flag) && subject.options.compiler_flags.contains(flag)));
        compiler.flags.extend(subject.flags.of(&subject.places.test).into_iter().filter(shapes_text));
    }
    compiler.add_paths(PathUse::ForcedInclude, &subject.partials.forced_includes);
    let mut conventions = subject.project.runner.conventions.clone();
    // A mock that does not exist yet is read as its header, which may have `:includes` of its own.
    for (include, _) in text.includes().filter(|_| !subject.options.headers.is_empty()) {
        let mocked = subject.options.mock_names().header_of(&include.name);
        if let Some(header) =
            mocked.and_then(|mocked| mocked.find(&subject.include_path, &subject.places.test))
        {
            conventions.mock_includes.extend(subject.options.for_header(&header)?.includes_before_header());
        }
    }
    let file = TestFile::scan_active(text, &conventions, compiler)?;
    subject.notes.read(&file.inputs);
    Ok(file)
}

/// Makes each included mock, and adds each included header's source. Returns the include of `MockAll.h`.
fn follow_includes<'i>(
    subject: &Subject<'_>,
    mocks: &mut Mocks<'_>,
    sources: &mut Sources<'_>,
    includes: &'i [Mention<Include>],
    text: &CFile<'_>,
) -> Result<Option<&'i Mention<Include>>> {
    let project = subject.project;
    let (mut wants_all, mut context) = (None, Context::default());
    for mention in includes {
        let include = &mention.of;
        let is_partial = mocks.by_name.contains_key(&include.name)
            || subject.places.partials.join(&include.name).is_file();
        if is_partial {
            continue;
        }
        if is_mock_all(subject, mention)? {
            wants_all = Some(mention);
        } else if let Some(header) = mocked_header(subject, mention)? {
            context.define_as(text, &mention.location);
            mocks.add(&include.name, &header, &subject.mock_options(), &context)?;
            match header.system_name {
                Some(name) => context.add(subject, &Include { name, is_quoted: false }, None),
                None => context.add(subject, &Include::of_path(&header.path), Some(header.path)),
            }
        } else if project.extensions.is_source(&include.name) {
            sources.included.extend(subject.resolve(&include.name));
            subject.notes.read(subject.resolve(&include.name));
        } else {
            let header = subject.resolve(&include.name);
            if header.is_none() || project.extensions.is_header(Path::new(&include.name)) {
                context.add(subject, include, header.clone());
            }
            if header.is_none() {
                subject.notes.tell(doubt_about_prefix(subject, mention));
            }
            let is_bare = include.is_quoted && !include.name.contains('/');
            let header = header.or(include.is_quoted.then(|| include.name.as_str().into()));
            if let Some(header) = header.filter(|_| is_bare || !project.links_only_bare_names) {
                sources.add_of_header(&header);
            }
        }
    }
    Ok(wants_all)
}

/// Writes the runner, and lists what to compile.
fn finish(
    subject: &Subject<'_>,
    mut mocks: Mocks<'_>,
    sources: &Sources<'_>,
    file: &TestFile,
    can_join: bool,
) -> Result<Plan> {
    let (project, linked) = (subject.project, sources.linked(&mocks));
    let library = LibraryFlags::for_mocks(subject, &mut mocks)?;
    let copies = Copies::make(subject, &mut mocks, &linked)?;
    let runner = runner::write(subject, file, &mocks, &[&linked[..], &sources.included].concat(), &copies)?;
    if copies.folder.is_some() || library.header.is_some() {
        mocks.write()?;
        copies.redirect_all(&subject.partials.files)?.write()?;
    }

    let units = Units { subject, copies: &copies, library: &library };
    let mut plan = Plan {
        tests: PlannedTest::all_of(file),
        uncalled: file.uncalled.clone(),
        test: units.test(&sources.included),
        runner: units.runner(),
        driver: runner.driver,
        can_join: can_join && library.header.is_none(),
        must_join: runner.must_join,
        units: units.sources(linked),
        mocks: mocks.by_name.iter().map(|(name, mock)| units.mock(name, mock)).collect(),
        framework_flags: library.for_frameworks.clone(),
        rewritten: mocks.all().flat_map(|mock| &mock.rewritten).map(|(header, _)| header.clone()).collect(),
        copies: copies.pairs(),
        patterns: mocks.all().flat_map(|mock| mock.made.patterns.clone()).collect(),
        spare_units: units.spares(),
        generated_folders: copies.folder.iter().cloned().chain(mocks.generated_folders()).collect(),
        folders: subject.folders.clone(),
        needed_headers: needed_headers(subject, &mocks, runner.has_mocks),
        link_flags: mocks.all().flat_map(|mock| &mock.made.link_flags).cloned().collect(),
        can_select: runner.can_select && project.tools.runs_directly(),
        is_shuffled: project.runner.shuffle_tests,
    };
    if plan.units.iter().chain([&plan.test]).any(|unit| is_cpp(&unit.source)) {
        plan.link_flags.push("-lstdc++".into());
    }
    Ok(plan)
}

/// Those of the frameworks that the executable is sure to need.
fn needed_headers(subject: &Subject<'_>, mocks: &Mocks<'_>, has_any_mock: bool) -> Vec<String> {
    let frameworks = &subject.workspace.frameworks;
    let mut headers: Vec<_> = mocks.all().flat_map(|mock| &mock.made.plugin_includes).cloned().collect();
    headers.push(frameworks.unity.header_name());
    if has_any_mock {
        headers.push(frameworks.engine.header_name());
    }
    if mocks.all().any(|mock| !mock.made.known.clauses.is_empty()) {
        headers.push(CLAUSES_HEADER.into());
    }
    if subject.project.uses_exceptions {
        headers.push(frameworks.cexception.header_name());
    }
    headers
}
