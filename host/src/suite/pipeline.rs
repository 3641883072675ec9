//! The stages that each test file goes through.

use std::path::Path;

use super::build::{Linker, Objects, compile_all, named_inputs};
use super::plan::{Plan, Planner};
use super::project::Step;
use super::run::Program;
use super::workspace::Workspace;
use super::workspace::layout::Places;
use super::{FileReport, Request, Work, uncalled};
use crate::base::diagnostic::{Diagnostic, Result};

/// What the main thread has, for which the parser's limits on nesting are set.
const STACK_BYTES: usize = 8 << 20;

pub struct Pipeline<'a> {
    workspace: &'a Workspace<'a>,
    request: &'a Request,
    planner: Planner<'a>,
    objects: Objects<'a>,
    linker: Linker<'a>,
    pool: rayon::ThreadPool,
}

impl<'a> Pipeline<'a> {
    pub fn new(workspace: &'a Workspace<'a>, request: &'a Request) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(workspace.project.compile_threads)
            .stack_size(STACK_BYTES)
            .build()
            .map_err(|cause| Diagnostic::error(format!("cannot start threads: {cause}")))?;
        let (planner, objects) = (Planner::new(workspace), Objects::new(workspace));
        Ok(Self { workspace, request, planner, objects, linker: Linker::new(workspace), pool })
    }

    /// Builds one test file, then runs it while holding what `wait_for_turn` gives.
    pub fn test_file<T>(&self, test: &Path, wait_for_turn: impl FnOnce() -> T) -> FileReport {
        let places = self.workspace.layout.places(test);
        let mut report = FileReport { path: test.into(), ..FileReport::default() };
        let hooks = &self.workspace.project.hooks;
        match self.pool.install(|| self.build(&places, &mut report)) {
            Ok(Some((plan, selected))) if !self.request.only_builds => {
                let start = || self.workspace.project.test_command(&places.executable);
                let _turn = wait_for_turn();
                let program = Program {
                    start: &start,
                    tests: &plan.tests,
                    can_select: plan.can_select,
                    is_shuffled: plan.is_shuffled,
                    runs_directly: self.workspace.project.tools.runs_directly(),
                    timeout: self.request.timeout,
                };
                let hooked = hooks.around(Step::Run, &places.executable, || {
                    program.run(&selected, &mut report);
                    Ok(())
                });
                report.diagnostics.extend(hooked.err());
            }
            Ok(_) => {}
            Err(error) => report.diagnostics.push(error),
        }
        report.diagnostics.extend(hooks.after(Step::Test, test).err());
        report
    }

    /// The plan and the indices of the tests to run, or `None` if there is nothing to run.
    fn build(&self, places: &Places, report: &mut FileReport) -> Result<Option<(Plan, Vec<usize>)>> {
        let flags = self.workspace.toolchain.flags_for(&places.test)?;
        let Some(plan) = self.planner.plan(places, &flags, &mut report.diagnostics)? else { return Ok(None) };
        let selected: Vec<_> = (0..plan.tests.len())
            .filter(|&index| self.request.filter.selects(&plan.tests[index].name))
            .collect();
        if selected.is_empty() {
            report.diagnostics.clear();
            return Ok(None);
        }
        report.has_tests = selected.iter().any(|&index| !plan.tests[index].is_excused);
        let objects = compile_all(&self.objects, places, &plan, &flags, report);
        let is_compiled = report.counts().broken == 0;
        if is_compiled {
            let paths = objects.iter().map(|object| object.path.clone());
            let linked = || {
                paths.clone().chain(named_inputs(&[&flags.link[..], &flags.libraries].concat()).0).collect()
            };
            let mut lost = uncalled::unreferenced(&plan.uncalled, linked);
            lost.retain(|function| self.request.filter.selects(&function.name));
            uncalled::list(lost, self.workspace.project.is_plain, report);
        }
        let mut link = || self.linker.make_executable(&objects, places, &plan, &flags, report);
        if is_compiled {
            self.workspace.project.hooks.around(Step::Link, &places.executable, link)?
        } else {
            link()?
        }
        Ok((report.counts().broken == 0).then_some((plan, selected)))
    }

    pub fn finish(self) -> Work {
        let (compiled, linked) = (self.objects.runs.into_inner(), self.linker.runs.into_inner());
        if compiled + linked > 0 {
            super::build::sweep(&self.workspace.layout);
        }
        Work { generated: self.planner.runs.into_inner(), compiled, linked }
    }
}
