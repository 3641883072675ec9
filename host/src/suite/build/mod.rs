//! Gets the objects of one executable, with as few runs of the compiler as will do.

mod link;
mod objects;

use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::FileReport;
use super::cache::trace::View;
use super::plan::{Compilation, Plan};
use super::workspace::layout::Places;
use super::workspace::toolchain::{TestFlags, searched_folders};
use crate::base::diagnostic::Result;
use crate::c::flags::Flag;
pub use link::{Linker, named_inputs, sweep};
pub use objects::Objects;
use objects::{Job, Object};

/// An object, and the compiler's warnings if it had to run.
type Outcome = Result<(Arc<Object>, String)>;

/// What the sources of one group have in common.
struct Group<'a> {
    flags: &'a TestFlags,
    generated_folders: &'a [PathBuf],
    folders: &'a [PathBuf],
    view: View<'a>,
}

impl Group<'_> {
    fn job<'j>(&'j self, unit: &'j Compilation) -> Job<'j> {
        Job {
            source: &unit.source,
            flags: [self.flags.of(&unit.source), unit.flags.clone()].concat(),
            generated_folders: self.generated_folders,
            folders: self.folders,
            forced_includes: unit.forced_includes.clone(),
            view: &self.view,
        }
    }
}

/// Returns the objects that could be made, and adds warnings and errors to the report.
pub fn compile_all(
    objects: &Objects<'_>,
    places: &Places,
    plan: &Plan,
    flags: &TestFlags,
    report: &mut FileReport,
) -> Vec<Arc<Object>> {
    let workspace = objects.workspace;
    let searched = searched_folders(workspace.project, &plan.folders, &flags.compile);
    let view = workspace.view(places, &searched).with_generated(&plan.generated_folders);
    let own = Group { flags, generated_folders: &plan.generated_folders, folders: &plan.folders, view };
    let (test, mut outcomes) = rayon::join(
        || compile_test(objects, plan, &own),
        || plan.units.par_iter().map(|unit| objects.compile(&own.job(unit))).collect::<Vec<_>>(),
    );
    // The first weak definition wins, so the runner's empty fixtures come after any source's.
    outcomes.extend(test);
    let mut spares: Vec<_> = plan.spare_units.iter().collect();
    while let Some(at) = spares.iter().position(|(symbol, _)| is_named_in(&outcomes, symbol)) {
        outcomes.push(objects.compile(&own.job(&spares.remove(at).1)));
    }

    let is_needed = |header: String| {
        plan.needed_headers.contains(&header)
            || outcomes.iter().flatten().any(|(object, _)| object.trace.mentions(&header))
    };
    let needed =
        workspace.frameworks.all().into_iter().filter(|framework| is_needed(framework.header_name()));
    let units: Vec<_> = needed.map(|framework| Compilation::new(framework.source())).collect();
    let folders =
        [workspace.project.framework_folders(&places.test), workspace.frameworks.folders()].concat();
    let searched = searched_folders(workspace.project, &folders, &flags.compile);
    let frameworks =
        Group { flags, generated_folders: &[], folders: &folders, view: workspace.view(places, &searched) };
    outcomes.par_extend(units.par_iter().map(|unit| objects.compile(&frameworks.job(unit))));

    let mut made = Vec::new();
    for outcome in outcomes {
        match outcome {
            Ok((object, warnings)) => {
                report.tool_output += &warnings;
                made.push(object);
            }
            Err(error) => report.diagnostics.push(error),
        }
    }
    made
}

/// Compiles the test file and its runner.
///
/// Most of that time goes to the headers that they share, so one run of the compiler takes both if it can. Any
/// complaint, such as of a clash of names, sends them through separately, and is heard only if it comes again.
fn compile_test(objects: &Objects<'_>, plan: &Plan, group: &Group<'_>) -> Vec<Outcome> {
    let (test, runner) = (group.job(&plan.test), group.job(&plan.runner));
    let can_force = objects.workspace.project.can_join_sources();
    if plan.must_join || (plan.can_join && can_force && objects.find(&test).is_none()) {
        let mut both = Job { flags: test.flags.clone(), ..group.job(&plan.runner) };
        // Otherwise the runner includes the test itself.
        if can_force {
            both.forced_includes = [&test.forced_includes[..], &[test.source.into()]].concat();
            // `__FILE__` must not gain the `./` that `-include` puts in front.
            both.flags.push(Flag::other(format!("-fmacro-prefix-map=./{0}={0}", test.source.display())));
        }
        match objects.compile(&both) {
            Ok(outcome) if plan.must_join || outcome.1.is_empty() => return vec![Ok(outcome)],
            // The test's own errors read better without the runner.
            Err(error) if plan.must_join => return vec![objects.compile(&test).and(Err(error))],
            _ => {}
        }
    }
    match objects.compile(&test) {
        Err(error) => vec![Err(error)],
        done => vec![done, objects.compile(&runner)],
    }
}

/// Every format of object holds its symbols as text that a zero ends.
fn is_named_in(outcomes: &[Outcome], symbol: &str) -> bool {
    let wanted = [symbol.as_bytes(), &[0]].concat();
    let mut objects = outcomes.iter().flatten().flat_map(|(object, _)| std::fs::read(&object.path));
    objects.any(|bytes| bytes.windows(wanted.len()).any(|text| text == wanted))
}
