//! Gets the objects of one executable, with as few runs of the compiler as will do.

use std::path::PathBuf;

use rayon::prelude::*;

use super::objects::{Job, Objects, Outcome};
use super::{Compiled, trimmed};
use crate::base::paths::is_same_file;
use crate::c::flags::{Define, Flag, PathUse};
use crate::c::messages::is_lead;
use crate::suite::cache::trace::View;
use crate::suite::plan::{Compilation, Plan, trimming};
use crate::suite::workspace::frameworks::{CLAUSES_HEADER, Framework, NO_CLAUSES};
use crate::suite::workspace::layout::Places;
use crate::suite::workspace::toolchain::{TestFlags, searched_folders};

/// What the sources of one group have in common.
struct Group<'a> {
    flags: &'a TestFlags,
    copies: &'a [(PathBuf, PathBuf)],
    generated_folders: &'a [PathBuf],
    folders: &'a [PathBuf],
    view: View<'a>,
}

impl Group<'_> {
    fn job<'j>(&'j self, unit: &'j Compilation) -> Job<'j> {
        Job {
            source: &unit.source,
            flags: self
                .flags
                .of(&unit.source)
                .iter()
                .chain(&unit.flags)
                .map(|flag| with_copy(flag, self.copies))
                .collect(),
            generated_folders: self.generated_folders,
            folders: self.folders,
            forced_includes: unit.forced_includes.clone(),
            view: &self.view,
        }
    }
}

pub fn compile_all(objects: &Objects<'_>, places: &Places, plan: &Plan, flags: &TestFlags) -> Compiled {
    let workspace = objects.workspace;
    let searched = searched_folders(workspace.project, &plan.folders, &flags.compile);
    let view = workspace.view(places, &searched).with_generated(&plan.generated_folders);
    let own = Group {
        flags,
        copies: &plan.copies,
        generated_folders: &plan.generated_folders,
        folders: &plan.folders,
        view,
    };
    let compile = |units: &[Compilation]| {
        units.par_iter().map(|unit| objects.compile(&own.job(unit))).collect::<Vec<_>>()
    };
    let mut compiled = Compiled::default();
    if plan.has_trimmed_mocks() {
        // What the sources call may change the mocks, and so the test's object.
        compiled.add_units(plan, compile(&plan.units));
        if !trimmed::called(&compiled, plan).is_empty() {
            return compiled;
        }
    }
    let (test, (sources, mocks)) = rayon::join(
        || compile_test(objects, plan, &own, plan.can_hold_mocks()),
        || {
            rayon::join(
                || compile(if plan.has_trimmed_mocks() { &[] } else { &plan.units }),
                || plan.mocks.par_iter().map(|mock| compile(&mock.units)).collect::<Vec<_>>(),
            )
        },
    );
    compiled.add_units(plan, sources);
    let test = match &test[0] {
        _ if !plan.has_trimmed_mocks() => test,
        Ok((object, _)) if plan.can_hold_mocks() => {
            compiled.mock_holder = Some(object.clone());
            test
        }
        // An error that comes without the mocks too is the user's.
        _ => {
            let alone = compile_test(objects, plan, &own, false);
            compiled.rejects_mocks = alone[0].is_ok();
            alone
        }
    };
    // The first weak definition wins, so the runner's empty fixtures come after any source's.
    for (at, outcome) in test.into_iter().enumerate() {
        compiled.add_source(&places.test, at > 0, outcome);
    }
    for (mock, outcomes) in plan.mocks.iter().zip(mocks) {
        if mock.has_more_context && outcomes.iter().any(Result::is_err) {
            compiled.dependent_mocks.push(mock.name.clone());
        }
        let made: Vec<_> = outcomes.into_iter().filter_map(|outcome| compiled.take(outcome)).collect();
        compiled.mocks.extend(made);
    }
    let mut spares: Vec<_> = plan.spare_units.iter().collect();
    let is_missing = |compiled: &Compiled, symbol: &str| {
        compiled.all().any(|object| object.symbols().needed.contains(symbol))
            && !compiled.all().any(|object| object.symbols().defines(symbol))
    };
    while let Some(at) = spares.iter().position(|(symbol, _)| is_missing(&compiled, symbol)) {
        let (_, unit) = spares.remove(at);
        compiled.add_source(&unit.source, false, objects.compile(&own.job(unit)));
    }
    let frameworks = compile_frameworks(objects, places, plan, flags, &compiled);
    compiled.frameworks = frameworks.into_iter().filter_map(|outcome| compiled.take(outcome)).collect();
    compiled
}

/// Compiles those that the plan or any of the objects needs.
fn compile_frameworks(
    objects: &Objects<'_>,
    places: &Places,
    plan: &Plan,
    flags: &TestFlags,
    compiled: &Compiled,
) -> Vec<Outcome> {
    let workspace = objects.workspace;
    let is_needed = |header: String| {
        plan.needed_headers.contains(&header) || compiled.all().any(|object| object.trace.mentions(&header))
    };
    let needed =
        workspace.frameworks.all().into_iter().filter(|framework| is_needed(framework.header_name()));
    // Only a compiler that says what it has read can show that no source has a clause.
    let has_clauses = workspace.project.tools.compiler.is_complete() || is_needed(CLAUSES_HEADER.into());
    let unit = |framework: &Framework| {
        let mut flags = plan.framework_flags.clone();
        if framework.source() == workspace.frameworks.engine.source() {
            if workspace.toolchain.takes_gcc_flags {
                flags.push(workspace.project.flag_for_calls());
            }
            if !has_clauses {
                flags.push(Flag::Define(Define::Set(NO_CLAUSES.into())));
            }
        }
        Compilation { flags, ..Compilation::new(framework.source()) }
    };
    let units: Vec<_> = needed.map(unit).chain(plan.driver.clone().map(Compilation::new)).collect();
    let folders =
        [workspace.project.framework_folders(&places.test), workspace.frameworks.folders()].concat();
    let searched = searched_folders(workspace.project, &folders, &flags.compile);
    let frameworks = Group {
        flags,
        copies: &[],
        generated_folders: &[],
        folders: &folders,
        view: workspace.view(places, &searched),
    };
    units.par_iter().map(|unit| objects.compile(&frameworks.job(unit))).collect()
}

/// Has an `-include` name the copy of its file, if there is one.
fn with_copy(flag: &Flag, copies: &[(PathBuf, PathBuf)]) -> Flag {
    let Flag::Path(PathUse::ForcedInclude, file) = flag else { return flag.clone() };
    let copy = copies.iter().find(|(original, _)| is_same_file(original, file));
    Flag::Path(PathUse::ForcedInclude, copy.map_or(file, |(_, copy)| copy).clone())
}

/// Compiles the test file and its runner.
///
/// Most of that time goes to the headers that they share, so one run of the compiler takes both if it can. Any
/// complaint about either, such as of a clash of names, sends them through separately, and is heard only if it comes
/// again. A runner that needs the test's names has no such choice.
fn compile_test(objects: &Objects<'_>, plan: &Plan, group: &Group<'_>, holds_mocks: bool) -> Vec<Outcome> {
    let (mut test, runner) = (group.job(&plan.test), group.job(&plan.runner));
    if holds_mocks {
        test.flags.push(trimming::with_definitions());
    }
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
            Ok(outcome) if plan.must_join || are_about_headers(&outcome.1, plan) => return vec![Ok(outcome)],
            Err(error) if plan.must_join => return vec![Err(error)],
            _ => {}
        }
    }
    match objects.compile(&test) {
        Err(error) => vec![Err(error)],
        done => vec![done, objects.compile(&runner)],
    }
}

/// Whether warnings, if there are any, would read the same had the test been compiled alone.
fn are_about_headers(warnings: &str, plan: &Plan) -> bool {
    let [test, runner] =
        [&plan.test, &plan.runner].map(|unit| unit.source.file_name().unwrap_or_default().to_string_lossy());
    !warnings.contains(&*runner) && warnings.lines().all(|line| is_lead(line) || !line.contains(&*test))
}
