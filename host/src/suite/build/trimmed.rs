//! Checks from the objects that trimmed mocks do all that whole ones would.

use rustc_hash::FxHashSet;

use super::Compiled;
use super::symbols::Symbols;
use crate::base::c_text::words_of_text;
use crate::config::Names;
use crate::suite::plan::trimming::names_in;
use crate::suite::plan::{Findings, Plan};

/// With these, a program can call a function that no object names.
const LOOKUPS: [&str; 3] = ["dlopen", "dlsym", "GetProcAddress"];

/// The symbols for which a mock's function would be taken. It replaces a weak definition too.
fn open_symbols(symbols: &Symbols) -> impl Iterator<Item = &str> {
    symbols.needed.iter().chain(&symbols.weak).chain(&symbols.optional).map(String::as_str)
}

/// The omitted functions that the objects or the compiler's errors name.
pub fn called(compiled: &Compiled, plan: &Plan) -> Names {
    let omitted: FxHashSet<_> =
        plan.mocks.iter().flat_map(|mock| mock.omitted.iter().flatten()).map(String::as_str).collect();
    if omitted.is_empty() {
        return Names::new();
    }
    let of_objects = compiled.all().flat_map(|object| open_symbols(object.symbols()));
    let of_errors = compiled.errors.iter().flat_map(|error| words_of_text(&error.message));
    let names = of_objects.chain(of_errors).flat_map(names_in);
    names.filter(|name| omitted.contains(name)).map(String::from).collect()
}

/// Adds what the next plan must do otherwise.
pub fn review(compiled: &Compiled, plan: &Plan, findings: &mut Findings) {
    if !plan.has_trimmed_mocks() {
        return;
    }
    let called = called(compiled, plan);
    findings.needs_whole_mocks |= called.is_empty() && !can_serve(compiled, plan);
    findings.called.extend(called);
}

fn can_serve(compiled: &Compiled, plan: &Plan) -> bool {
    let Some(holder) = &compiled.mock_holder else {
        return !compiled.rejects_mocks && !may_lack_context(compiled, plan);
    };
    let others: Vec<_> =
        compiled.all().filter(|object| object.path != holder.path).map(|object| object.symbols()).collect();
    let is_served = |symbol: &String| {
        // A whole mock gives way to a source's definition, and refuses a set-up of it.
        let is_real = others.iter().any(|symbols| symbols.strong.contains(symbol));
        let is_open = || {
            others.iter().any(|symbols| {
                [&symbols.needed, &symbols.weak, &symbols.optional].iter().any(|set| set.contains(symbol))
            })
        };
        // A macro of the test's may have renamed the mock's function.
        !is_real && (holder.symbols().strong.contains(symbol) || !is_open())
    };
    let looks_up =
        compiled.all().any(|object| LOOKUPS.iter().any(|name| object.symbols().needed.contains(*name)));
    let is_readable = !holder.symbols().strong.is_empty();
    is_readable && !looks_up && plan.trimmed_functions().all(|function| is_served(&function.symbol))
}

/// Whether an error is in the header of a mock that has not been given all the includes before it.
fn may_lack_context(compiled: &Compiled, plan: &Plan) -> bool {
    let lines = || compiled.errors.iter().flat_map(|error| error.message.lines());
    let mut doubtful = plan.mocks.iter().filter(|mock| mock.omitted.is_some() && mock.has_more_context);
    doubtful.any(|mock| {
        let place = format!("{}:", mock.name);
        lines().any(|line| line.contains(&place) && !line.contains(": note: "))
    })
}
