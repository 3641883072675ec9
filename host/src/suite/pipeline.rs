//! The stages that each test file goes through.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;

use super::build::{
    Attempt, Compiled, Linker, Objects, Warnings, compile_all, explain_set_ups, help_for_missing,
    missing_symbols, named_inputs, shortened,
};
use super::coverage::Meter;
use super::disk::folder_of;
use super::editors::Commands;
use super::plan::{Findings, Plan, PlannedTest, Planner};
use super::project::Step;
use super::run::{Program, leak_notice};
use super::workspace::Workspace;
use super::workspace::layout::Places;
use super::{FileReport, Report, Request, Work, uncalled};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::memo::lock;
use crate::mock::model::PatternUse;
use crate::test_file::set_ups::split_legacy;

/// What the main thread has, for which the parser's limits on nesting are set.
const STACK_BYTES: usize = 8 << 20;

/// Enough for every kind of finding to follow another, and for a linker that names only its first few complaints.
const MAX_ROUNDS: usize = 16;

/// Why there is no executable, and the findings under which there may be one.
struct Setback {
    errors: Vec<Diagnostic>,
    next: Findings,
}

pub struct Pipeline<'a> {
    workspace: &'a Workspace<'a>,
    request: &'a Request,
    planner: Planner<'a>,
    objects: Objects<'a>,
    linker: Linker<'a>,
    meter: Option<Meter<'a>>,
    pub commands: Commands,
    pool: rayon::ThreadPool,
    /// For each test file.
    patterns: Mutex<BTreeMap<PathBuf, Vec<PatternUse>>>,
}

impl<'a> Pipeline<'a> {
    pub fn new(workspace: &'a Workspace<'a>, request: &'a Request) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(workspace.project.compile_threads)
            .stack_size(STACK_BYTES)
            .build()
            .map_err(|cause| Diagnostic::error(format!("cannot start threads: {cause}")))?;
        let (planner, objects) = (Planner::new(workspace), Objects::new(workspace));
        Ok(Self {
            workspace,
            request,
            planner,
            objects,
            linker: Linker::new(workspace),
            meter: Meter::new(workspace).filter(|_| !request.only_builds),
            commands: Commands::default(),
            pool,
            patterns: Mutex::default(),
        })
    }

    /// Builds one test file, then runs it while holding what `wait_for_turn` gives.
    pub fn test_file<T>(&self, test: &Path, wait_for_turn: impl FnOnce() -> T) -> FileReport {
        let places = self.workspace.layout.places(test);
        let hooks = &self.workspace.project.hooks;
        let (mut report, built) = self.build_in_pool(&places);
        if let Some((plan, selected)) = built.filter(|_| !self.request.only_builds) {
            let start = || {
                let mut command = self.workspace.project.test_command(&places.executable);
                if self.request.suggests {
                    super::run::keep_variables_on_stack(&mut command);
                }
                command
            };
            let _turn = wait_for_turn();
            let program = Program {
                start: &start,
                executable: &places.executable,
                generated: &[places.mocks.clone(), places.partials.clone(), folder_of(&places.runner)],
                folders: &[&plan.generated_folders[..], &plan.folders].concat(),
                tests: &plan.tests,
                can_select: plan.can_select,
                is_shuffled: plan.is_shuffled,
                runs_directly: self.workspace.project.tools.runs_directly(),
                is_sanitized: self.workspace.toolchain.links_sanitizer(test),
                saves_coverage: self.meter.is_some(),
                timeout: self.request.timeout,
            };
            let hooked = hooks.around(Step::Run, &places.executable, || {
                program.run(&selected, &mut report);
                Ok(())
            });
            report.diagnostics.extend(hooked.err());
            report.mocked_headers = plan.headers_of_calls(&report.results);
            self.request.rerun.add_to(&mut report, &plan.tests);
        }
        for diagnostic in &mut report.diagnostics {
            diagnostic.message = shortened(self.workspace, &diagnostic.message);
        }
        report.diagnostics.extend(hooks.after(Step::Test, test).err());
        report
    }

    /// Builds one test file. Gives its executable, and whether that can run single tests.
    pub fn build_file(&self, test: &Path) -> (FileReport, Option<(PathBuf, bool)>) {
        let places = self.workspace.layout.places(test);
        let (report, built) = self.build_in_pool(&places);
        (report, built.map(|(plan, _)| (places.executable, plan.can_select)))
    }

    /// The tests of each file, and its diagnostics. Nothing is compiled.
    pub fn tests_of(&self, files: &[PathBuf]) -> Vec<(Vec<PlannedTest>, Vec<Diagnostic>)> {
        let tests = |test: &PathBuf| {
            let (places, mut diagnostics) = (self.workspace.layout.places(test), Vec::new());
            let plan = self.workspace.toolchain.flags_for(test).and_then(|flags| {
                let findings = self.linker.earlier_findings(&places, &flags);
                self.planner.plan(&places, &flags, &findings, &mut diagnostics)
            });
            let plan = plan.map_err(|error| diagnostics.push(error)).ok().flatten();
            (plan.unwrap_or_default().tests, diagnostics)
        };
        self.pool.install(|| files.par_iter().map(tests).collect())
    }

    fn build_in_pool(&self, places: &Places) -> (FileReport, Option<(Plan, Vec<usize>)>) {
        let mut report = FileReport { path: places.test.clone(), ..FileReport::default() };
        let (mut said, mut warnings) = (Vec::new(), Warnings::default());
        let built = self.pool.install(|| self.build(places, &mut report, &mut said));
        for (_, text) in &said {
            warnings.add(&shortened(self.workspace, text), |file| {
                self.workspace.project.extensions.is_header(file)
            });
        }
        report.tool_output.insert_str(0, &warnings.text());
        let built = built.map_err(|error| report.diagnostics.push(error)).ok().flatten();
        (report, built)
    }

    /// The plan and the indices of the tests to run, or `None` if there is nothing to run.
    fn build(
        &self,
        places: &Places,
        report: &mut FileReport,
        warnings: &mut Vec<(PathBuf, String)>,
    ) -> Result<Option<(Plan, Vec<usize>)>> {
        let flags = self.workspace.toolchain.flags_for(&places.test)?;
        let mut findings = self.linker.earlier_findings(places, &flags);
        // Most tests take one round. In each other, the plan acts on what the objects or the linker have shown.
        for rounds_left in (0..MAX_ROUNDS).rev() {
            report.diagnostics.clear();
            let Some(plan) = self.planner.plan(places, &flags, &findings, &mut report.diagnostics)? else {
                break;
            };
            lock(&self.patterns).insert(places.test.clone(), plan.patterns.clone());
            self.commands.add(self.workspace, &places.test, &plan, &flags);
            let selected: Vec<_> = (0..plan.tests.len())
                .filter(|&index| self.request.filter.selects(&plan.tests[index].name))
                .collect();
            if selected.is_empty() {
                report.diagnostics.clear();
                break;
            }
            report.has_tests = selected.iter().any(|&index| !plan.tests[index].is_excused);
            let compiled = compile_all(&self.objects, places, &plan, &flags);
            // What was said of an object that this round has replaced holds no more.
            let objects = compiled.paths();
            warnings.retain(|(object, _)| objects.contains(object));
            warnings.extend(compiled.warnings.iter().cloned());
            let attempt = Attempt {
                workspace: self.workspace,
                places,
                flags: &flags,
                plan: &plan,
                compiled: &compiled,
            };
            match self.link(&attempt, &findings) {
                Ok(said) => {
                    report.tool_output += &said;
                    self.list_uncalled(&attempt, report);
                    if report.counts().broken > 0 {
                        break;
                    }
                    if let Some(meter) = &self.meter {
                        meter.enrol(&places.test, &plan, &compiled)?;
                    }
                    if let Some(kept) = self.kept_report(places, &compiled) {
                        *report = kept;
                        break;
                    }
                    return Ok(Some((plan, selected)));
                }
                Err(setback) if setback.next != findings && rounds_left > 0 => findings = setback.next,
                Err(mut setback) => {
                    setback.errors.iter_mut().for_each(|error| explain_set_ups(&attempt, error));
                    report.diagnostics.extend(setback.errors);
                    self.linker.give_up(&compiled, places)?;
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Coverage is measured afresh in each run, and so needs every test.
    fn kept_report(&self, places: &Places, compiled: &Compiled) -> Option<FileReport> {
        let read = compiled.users_objects().flat_map(|(_, _, read)| read);
        let kept = self.request.history.as_ref()?.recall(self.workspace.project, places, read);
        kept.filter(|_| self.meter.is_none() && !self.request.only_builds)
    }

    fn list_uncalled(&self, attempt: &Attempt<'_>, report: &mut FileReport) {
        let Attempt { flags, plan, compiled, .. } = attempt;
        let linked =
            || [compiled.paths(), named_inputs(&[&flags.link[..], &flags.libraries].concat()).0].concat();
        let mut lost = uncalled::unreferenced(&plan.uncalled, linked);
        lost.retain(|function| self.request.filter.selects(&function.name));
        uncalled::list(lost, self.workspace.project.is_plain, report);
    }

    /// Returns the linker's warnings.
    fn link(&self, attempt: &Attempt<'_>, findings: &Findings) -> std::result::Result<String, Box<Setback>> {
        let Attempt { workspace, places, plan, compiled, .. } = attempt;
        let mut next = attempt.findings(findings);
        let mut errors = if compiled.errors.is_empty() { attempt.errors() } else { compiled.errors.clone() };
        if next != *findings && errors.is_empty() {
            errors.push(Diagnostic::error("the sources keep changing what their mocks must define"));
        }
        if !errors.is_empty() {
            return Err(Box::new(Setback { errors, next }));
        }
        let link = || self.linker.make_executable(attempt, findings);
        workspace.project.hooks.around(Step::Link, &places.executable, link).map_err(|mut error| {
            let missing = missing_symbols(compiled, &error.message);
            let is_undefined = ["undefined reference", "ndefined symbol"]
                .iter()
                .any(|phrase| error.message.contains(phrase));
            if (is_undefined || !missing.is_empty()) && missing.is_subset(&findings.missing) {
                error.help = Some(help_for_missing(attempt, &missing));
            }
            // Whole mocks may have a symbol that a macro or a label has given another name.
            let is_slip = missing.iter().any(|name| split_legacy(name).is_some());
            next.needs_whole_mocks |=
                plan.has_trimmed_mocks() && !is_slip && missing.is_subset(&findings.missing);
            next.missing.extend(missing);
            Box::new(Setback { errors: vec![error], next })
        })
    }

    /// A warning for each pattern of `:only` and `:skip` that has matched nothing in any mock, and for unchecked leaks.
    pub fn notices(&self) -> Vec<Diagnostic> {
        let mut notices =
            PatternUse::warnings(&Vec::from_iter(lock(&self.patterns).values().flatten().cloned()));
        if self.request.finds_leaks() {
            notices.extend(leak_notice(&self.workspace.project.test_command(Path::new(""))));
        }
        notices
    }

    pub fn add_coverage(&self, report: &mut Report) {
        if let Some(meter) = &self.meter {
            self.pool.install(|| meter.conclude(&self.objects, self.request, report));
        }
    }

    pub fn finish(self) -> Work {
        // A run of a few files must not pay for the size of the project.
        let places = (!self.request.paths.is_empty()).then(|| self.objects.folders());
        let (compiled, linked) = (self.objects.runs.into_inner(), self.linker.runs.into_inner());
        if compiled + linked > 0 {
            super::build::sweep(&self.workspace.layout, places);
        }
        self.workspace.snapshot.write_record();
        Work { generated: lock(&self.planner.renewed).len(), compiled, linked }
    }
}
