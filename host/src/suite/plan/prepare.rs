//! Reads a test file, and generates its Partials, mocks and runner.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};

use super::context::Context;
use super::mocks::Mock;
use super::store::OwnStore;
use super::trimming;
use super::{Findings, Plan, PlannedTest, Planner};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::base::source::Source;
use crate::c::flags::{Flag, PathUse};
use crate::c::{CFile, Compiler, Include, IncludePath, is_cpp};
use crate::check;
use crate::config::{Options, Syntax};
use crate::partials::{self, Partials};
use crate::suite::disk::{self, folder_of, tidy};
use crate::suite::project::Step;
use crate::suite::workspace::Workspace;
use crate::suite::workspace::frameworks::CLAUSES_HEADER;
use crate::suite::workspace::layout::Places;
use crate::suite::workspace::toolchain::{TestFlags, searched_folders};
use crate::test_file::expectations::uses_fluent_syntax;
use crate::test_file::set_ups::set_ups;
use crate::test_file::{Mention, TestFile};

/// One test file on its way to a [`Plan`].
pub struct Preparation<'a> {
    pub planner: &'a Planner<'a>,
    pub workspace: &'a Workspace<'a>,
    /// Of all that the plan depends on, but for the findings and the files that it reads.
    pub settings: &'a str,
    pub places: &'a Places,
    pub flags: &'a TestFlags,
    pub findings: &'a Findings,
    /// The test file.
    pub source: &'a Source,
    /// The functions that its text sets up.
    pub set_ups: HashMap<String, Range<usize>>,
    /// With the test's compiler, flags, defines and include path.
    pub options: Options,
    /// Where the user's headers are.
    pub include_path: IncludePath,
    /// The include path, less generated folders and those that flags add.
    folders: Vec<PathBuf>,
    /// The same with those that flags add.
    pub searched: Vec<PathBuf>,
    pub store: OwnStore,
    /// What the mocks are trimmed to, if they may be.
    pub needed_names: Option<HashSet<String>>,
    pub partials: Option<Partials>,
    /// By the name under which each is included.
    pub mocks: IndexMap<String, Mock>,
    /// The conditions under which they have each function.
    pub mocked_functions: HashMap<String, Vec<Option<String>>>,
    /// All that goes into the mock folder.
    pub mock_files: Files,
    /// The sources under test, by their [`identity`](crate::base::paths::identity).
    pub sources: IndexMap<PathBuf, PathBuf>,
    /// Sources that the test file includes.
    pub included_sources: Vec<PathBuf>,
    /// Those that `TEST_SOURCE_FILE("-:x.c")` takes out.
    pub removed_sources: Vec<PathBuf>,
    /// Those of the test file.
    compile_flags: Vec<Flag>,
    pub inputs: Vec<PathBuf>,
    pub notices: &'a mut Vec<Diagnostic>,
}

/// Returns the plan and the files that were read. The plan is of no use if `notices` gains an error.
pub fn prepare(
    planner: &Planner<'_>,
    settings: &str,
    places: &Places,
    flags: &TestFlags,
    findings: &Findings,
    notices: &mut Vec<Diagnostic>,
) -> Result<(Plan, Vec<PathBuf>)> {
    let project = planner.workspace.project;
    let read = || Source::read(&places.test);
    let source = if project.preprocesses_tests {
        project.hooks.around(Step::TestPreprocess, &places.test, read)?
    } else {
        read()?
    };
    let (text, conventions) = (CFile::new(&source), &project.runner.conventions);
    let written = TestFile::scan(&text, conventions)?;
    refuse_fixture_tests(&text)?;
    let mut preparation =
        Preparation::new(planner, settings, places, flags, findings, (&text, &written), notices)?;
    preparation.make_partials(&text)?;

    let plainness = written.plainness;
    let may_preprocess =
        project.preprocesses_tests || written.needs_preprocessing || preparation.partials.is_some();
    let is_preprocessed = may_preprocess && plainness.may_hide_tests;
    // The includes tell which mocks to make, and the tests can be read only once those exist.
    let before_mocks =
        (is_preprocessed && plainness.hides_includes).then(|| preparation.scan_active(&text)).transpose()?;
    let known_so_far = before_mocks.as_ref().unwrap_or(&written);
    let wants_all = preparation.follow_includes(&known_so_far.includes, &text)?;
    preparation.add_named_sources(&known_so_far.source_files)?;
    if let Some(mark) = &project.source_mark {
        preparation.add_named_sources(&TestFile::mentions(&text, mark))?;
    }
    if project.links_deeply {
        preparation.add_sources_of_sources()?;
    }
    if let Some(include) = wants_all {
        preparation.mock_all(include)?;
    }
    preparation.keep_for_next_plan()?;
    if !preparation.has_errors() {
        preparation.check(&text);
    }
    if preparation.has_errors() {
        return Ok((Plan::default(), Vec::new()));
    }
    disk::replace_contents(&places.mocks, &preparation.mock_files)?;
    let toolchain = &planner.workspace.toolchain;
    // Another program than the compiler might rule out a test that is compiled.
    let is_unsure = (!text.conditionals.is_empty() || written.is_doubtful)
        && toolchain.preprocessor.program == toolchain.compiler.program;
    let mut file = match (is_preprocessed, is_unsure) {
        (true, _) => preparation.scan_active(&text)?,
        // Nobody has asked for the preprocessor, so it need not work. Every test then counts.
        (false, true) => preparation.scan_active(&text).unwrap_or(written),
        (false, false) => written,
    };
    file.report_included_tests(&text, conventions, &preparation.include_path)?;
    preparation.inputs.append(&mut file.inputs);
    preparation.add_named_sources(&file.source_files)?;
    preparation.notices.extend(file.notices.iter().cloned());
    // Compiled with its runner by a gcc before 8, a test would see `./` in front of its path.
    let minds_its_path = text.tokens.iter().any(|token| token.is("__FILE__"));
    preparation.finish(&file, plainness.only_includes && !minds_its_path)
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

impl<'a> Preparation<'a> {
    fn new(
        planner: &'a Planner<'a>,
        settings: &'a str,
        places: &'a Places,
        flags: &'a TestFlags,
        findings: &'a Findings,
        (text, file): (&CFile<'a>, &TestFile),
        notices: &'a mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let (workspace, mut folders) = (planner.workspace, IndexSet::new());
        folders.extend(flags.first_folders.iter().cloned());
        for mention in &file.include_paths {
            if !Path::new(&mention.of).is_dir() {
                return Err(Diagnostic::error(format!("there is no folder {}", mention.of))
                    .at(mention.location.clone())
                    .with_help("the path starts from the working folder, not from the test file"));
            }
            folders.insert(tidy(Path::new(&mention.of)));
        }
        folders.extend(workspace.project.include_folders_for(&places.test));
        folders.extend(workspace.frameworks.folders());
        folders.extend(workspace.project.toolchain_folders.iter().cloned());
        let folders = Vec::from_iter(folders);

        let options = Options {
            cc: workspace.toolchain.command.clone(),
            include_paths: folders.clone(),
            // They are among the flags.
            defines: Vec::new(),
            compiler_flags: flags.preprocess.clone(),
            environment: workspace.project.environment.clone(),
            syntax: workspace.project.options.syntax.or(uses_fluent_syntax(text).then_some(Syntax::Both)),
            ..workspace.project.options.clone()
        };
        let mut inputs = vec![places.test.clone()];
        inputs.extend(options.unity_helper_path.iter().chain(&options.compile_commands).cloned());
        inputs.extend(planner.templates()?.paths().map(PathBuf::from));
        notices.extend_from_slice(planner.templates()?.notices());
        Ok(Self {
            planner,
            workspace,
            settings,
            places,
            flags,
            findings,
            source: text.source,
            set_ups: set_ups(text),
            mocked_functions: HashMap::new(),
            include_path: planner.headers.with_folders(options.compiler().include_path().folders),
            options,
            searched: searched_folders(
                workspace.project,
                &folders,
                &[&flags.compile[..], &flags.preprocess].concat(),
            ),
            folders,
            store: OwnStore::default(),
            needed_names: trimming::needed_names(text, workspace, flags, findings),
            partials: None,
            mocks: IndexMap::new(),
            mock_files: Files::default(),
            sources: IndexMap::new(),
            included_sources: Vec::new(),
            removed_sources: Vec::new(),
            compile_flags: flags.of(&places.test),
            inputs,
            notices,
        })
    }

    fn has_errors(&self) -> bool {
        self.notices.iter().any(Diagnostic::is_error)
    }

    /// This comes before the preprocessor, which some mistakes in a set-up would stop with less to say.
    fn check(&mut self, text: &CFile<'_>) {
        let mocks: Vec<_> = self.mocks.values().map(Mock::outline).collect();
        let (include_path, options) = (&self.include_path, &self.options);
        let context = check::Context { mocks: &mocks, has_other_mocks: false, include_path, options };
        self.notices.extend(check::check(text, context));
    }

    fn make_partials(&mut self, text: &CFile<'_>) -> Result<()> {
        let project = self.workspace.project;
        let options = self.options.clone();
        let request = partials::Request {
            test: &self.places.test,
            options: &options,
            templates: self.planner.templates()?,
            sources: &project.module_places(&self.places.test),
            source_extension: &project.extensions.source[0],
            header_extension: &project.extensions.header[0],
            folder: &self.places.partials,
            is_enabled: project.uses_partials,
        };
        let Some(mut partials) = partials::generate(text, &request)? else {
            return disk::replace_contents(&self.places.partials, &Files::default());
        };
        disk::replace_contents(&self.places.partials, &partials.files)?;
        self.notices.append(&mut partials.notices);
        self.inputs.append(&mut partials.inputs);

        let mut options = partials::mock_options(&self.compiled_options(), &partials);
        options.include_paths.splice(..0, partials.include_folders.iter().cloned());
        for interface in &partials.interfaces {
            let name = self.mock_name(interface);
            self.add_mock(&name, &interface.clone().into(), &options, &Context::default())?;
        }
        self.partials = Some(partials);
        Ok(())
    }

    /// The folders of mocks, then those of Partials.
    fn generated_folders(&self) -> Vec<PathBuf> {
        let mocks = self.mocks.values().flat_map(|mock| mock.files.iter()).map(|(path, _)| folder_of(path));
        let partials = self.partials.iter().flat_map(|partials| partials.include_folders.iter().cloned());
        let root = self.mock_files.iter().next().map(|_| self.places.mocks.clone());
        Vec::from_iter(root.into_iter().chain(mocks).chain(partials).collect::<IndexSet<_>>())
    }

    /// The compiler of the test, with the mocks that have been made so far.
    pub fn compiler(&self) -> Result<Compiler> {
        disk::replace_contents(&self.places.mocks, &self.mock_files)?;
        let mut compiler = self.workspace.toolchain.preprocessor.clone();
        compiler.add_paths(PathUse::Folder, &[self.generated_folders(), self.folders.clone()].concat());
        compiler.flags.extend_from_slice(&self.options.compiler_flags);
        Ok(compiler)
    }

    fn scan_active(&mut self, text: &CFile<'_>) -> Result<TestFile> {
        let mut compiler = self.compiler()?;
        // The tests that run are those that are compiled, whatever the `:preprocess` flags define.
        let shapes_text = |flag: &Flag| match flag {
            Flag::Other(words) => words[0].starts_with("-std="),
            _ => matches!(flag, Flag::Define(_)),
        };
        if !self.workspace.project.tools.compiler.is_complete() {
            compiler.flags.retain(|flag| !(shapes_text(flag) && self.options.compiler_flags.contains(flag)));
            compiler.flags.extend(self.compile_flags.iter().filter(|flag| shapes_text(flag)).cloned());
        }
        if let Some(partials) = &self.partials {
            compiler.add_paths(PathUse::ForcedInclude, &partials.forced_includes);
        }
        let mut conventions = self.workspace.project.runner.conventions.clone();
        // A mock that does not exist yet is read as its header, which may have `:includes` of its own.
        for (include, _) in text.includes().filter(|_| !self.options.headers.is_empty()) {
            let mocked = self.options.mock_names().header_of(&include.name);
            if let Some(header) = mocked.and_then(|mocked| mocked.find(&self.include_path, &self.places.test))
            {
                conventions.mock_includes.extend(self.options.for_header(&header)?.includes_before_header());
            }
        }
        let file = TestFile::scan_active(text, &conventions, compiler)?;
        self.inputs.extend(file.inputs.iter().cloned());
        Ok(file)
    }

    /// The file that an include of the test file would find among the user's.
    pub fn resolve(&self, name: &str) -> Option<PathBuf> {
        self.include_path.find(&Include::quoted(name), &self.places.test).map(|path| tidy(&path))
    }

    /// Makes each included mock, and adds each included header's source. Returns the include of `MockAll.h`.
    fn follow_includes<'i>(
        &mut self,
        includes: &'i [Mention<Include>],
        text: &CFile<'_>,
    ) -> Result<Option<&'i Mention<Include>>> {
        let project = self.workspace.project;
        let (mut wants_all, mut context) = (None, Context::default());
        for mention in includes {
            let include = &mention.of;
            let is_partial =
                self.mocks.contains_key(&include.name) || self.places.partials.join(&include.name).is_file();
            if is_partial {
                continue;
            }
            if self.is_mock_all(mention)? {
                wants_all = Some(mention);
            } else if let Some(header) = self.mocked_header(mention)? {
                context.define_as(text, &mention.location);
                self.add_mock(&include.name, &header, &self.compiled_options(), &context)?;
                match header.system_name {
                    Some(name) => {
                        self.add_to_context(&mut context, &Include { name, is_quoted: false }, None)
                    }
                    None => {
                        self.add_to_context(&mut context, &Include::of_path(&header.path), Some(header.path))
                    }
                }
            } else if project.extensions.is_source(&include.name) {
                self.included_sources.extend(self.resolve(&include.name));
                self.inputs.extend(self.resolve(&include.name));
            } else {
                let header = self.resolve(&include.name);
                if header.is_none() || project.extensions.is_header(Path::new(&include.name)) {
                    self.add_to_context(&mut context, include, header.clone());
                }
                if header.is_none() {
                    self.notices.extend(self.doubt_about_prefix(mention));
                }
                let is_bare = include.is_quoted && !include.name.contains('/');
                let header = header.or(include.is_quoted.then(|| include.name.as_str().into()));
                if let Some(header) = header.filter(|_| is_bare || !project.links_only_bare_names) {
                    self.add_source_of(&header);
                }
            }
        }
        Ok(wants_all)
    }

    /// Writes the runner, and lists what to compile.
    fn finish(mut self, file: &TestFile, can_join: bool) -> Result<(Plan, Vec<PathBuf>)> {
        let (project, frameworks, places) = (self.workspace.project, &self.workspace.frameworks, self.places);
        let mut needed_headers: Vec<_> =
            self.mocks.values().flat_map(|mock| &mock.made.plugin_includes).cloned().collect();
        let library = self.library_flags()?;
        let copies = self.make_copies()?;
        let runner = self.write_runner(file, &copies)?;
        if copies.folder.is_some() || library.header.is_some() {
            disk::replace_contents(&places.mocks, &self.mock_files)?;
            self.partials.iter().try_for_each(|partials| copies.redirect_all(&partials.files)?.write())?;
        }

        needed_headers.push(frameworks.unity.header_name());
        if runner.has_mocks {
            needed_headers.push(frameworks.engine.header_name());
        }
        if self.mocks.values().any(|mock| !mock.made.known.clauses.is_empty()) {
            needed_headers.push(CLAUSES_HEADER.into());
        }
        if project.uses_exceptions {
            needed_headers.push(frameworks.cexception.header_name());
        }
        let link_flags = self.mocks.values().flat_map(|mock| &mock.made.link_flags);
        let rewritten = self.mocks.values().flat_map(|mock| &mock.rewritten);
        let mut plan = Plan {
            tests: PlannedTest::all_of(file),
            uncalled: file.uncalled.clone(),
            can_join,
            must_join: runner.must_join,
            progress: runner.progress,
            rewritten: rewritten.map(|(header, _)| header.clone()).collect(),
            copies: copies.pairs(),
            patterns: self.mocks.values().flat_map(|mock| mock.made.patterns.clone()).collect(),
            spare_units: self.spare_units(),
            generated_folders: copies.folder.iter().cloned().chain(self.generated_folders()).collect(),
            folders: self.folders.clone(),
            needed_headers,
            link_flags: link_flags.cloned().collect(),
            can_select: runner.can_select && project.tools.runs_directly(),
            is_shuffled: project.runner.shuffle_tests,
            ..Plan::default()
        };
        self.list_units(&copies, library, &mut plan);
        if plan.units.iter().chain([&plan.test]).any(|unit| is_cpp(&unit.source)) {
            plan.link_flags.push("-lstdc++".into());
        }
        Ok((plan, self.inputs))
    }
}
