//! Chooses among the declarations of one function, and gives those that need one their condition.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::labels::Sharing;
use super::{Candidate, Selector, conditions};
use crate::header::catalog::Key;
use crate::header::ctype::{CType, Kind, Parameter, Signature};
use crate::header::preprocess::branches::{BranchId, REACH};
use crate::header::preprocess::macros::Change;
use crate::header::types::Need;

/// One signature of a function, and the conditions under which it is mocked. An empty one always holds.
struct Choice {
    index: usize,
    conditions: Vec<String>,
    /// All its declarations.
    members: Vec<usize>,
}

impl Selector<'_> {
    /// Whether the compiler sees `one` whenever it sees `other`.
    pub(super) fn covers(&self, one: &[BranchId], other: &[BranchId]) -> bool {
        one.iter().all(|&branch| other.iter().any(|&place| self.unit.branches.holds_in(branch, place)))
            && !self.excludes(one, other)
    }

    pub(super) fn excludes(&self, one: &[BranchId], other: &[BranchId]) -> bool {
        one.iter().any(|&branch| other.iter().any(|&place| self.unit.branches.excludes(branch, place)))
    }

    /// Where a function has a body, or a declaration that calls for one in the same file.
    fn bodies(&self, group: &[Candidate], is_inlined: bool) -> Vec<Vec<BranchId>> {
        let branches = &self.unit.branches;
        // GNU's `extern inline` leaves room for a definition elsewhere.
        let is_final = |candidate: &&Candidate| !(candidate.marks.has_extern && candidate.marks.is_inline);
        let own = group.iter().filter(|candidate| !is_inlined && candidate.is_defined()).filter(is_final);
        let included =
            self.catalog.included_bodies.get(&group[0].symbol).filter(|_| !is_inlined).into_iter().flatten();
        let likely = included.filter(|&&branch| branches.is_likely_in(branch, branches.own_part(branch)));
        let own = own.map(|body| body.places.clone());
        own.chain(likely.map(|&branch| vec![branches.own_part(branch)])).take(REACH).collect()
    }

    /// Where the header makes a function's name a macro for an expression, or for another of its functions.
    fn takeovers(&mut self, first: &Candidate, bodies: &[Vec<BranchId>]) -> Vec<Vec<BranchId>> {
        let (unit, name) = (self.unit, first.name.symbol);
        let found = unit.macros.look_up(name, first.home(), &unit.branches);
        let takes_over = |change: &&&Change| {
            let definition = change.definition.as_ref().filter(|found| found.parameters.is_none());
            let is_other_function = |target| target != name && self.symbols.contains(&target);
            definition.is_some_and(|alias| alias.renames_to().is_none_or(is_other_function))
                && unit.branches[change.branch].is_own
                && !unit.macros.changes_after(name, change.branch, change.time + 1, &unit.branches)
        };
        let changes = found.candidates.iter().filter(|_| first.symbol == name).filter(takes_over);
        let places: Vec<_> = changes.map(|change| vec![change.branch]).collect();
        let is_gone = |all: &[Vec<BranchId>]| all.iter().any(|places| self.covers(places, &first.places));
        if is_gone(&places) && !is_gone(bodies) && unit.branches.is_likely(first.home()) {
            let message = format!("`{}` is not mocked: a macro takes over its name", first.name());
            self.warn(&first.name, message, "expect the calls that the macro makes instead");
        }
        places
    }

    /// Makes one declaration again of its readings, if all definitions of its macros give the same function.
    pub(super) fn merge_readings(&self, group: &mut Vec<Candidate>) {
        let [first, _, ..] = &group[..] else { return };
        let branches = &self.unit.branches;
        let home = branches.written_part(first.home());
        let facts =
            |reading: &Candidate| (reading.prototype.is_noreturn, reading.is_defined(), reading.places.len());
        let is_alike = |reading: &Candidate| {
            branches.written_part(reading.home()) == home
                && facts(reading) == facts(first)
                && reading.prototype.signature == first.prototype.signature
        };
        if home != first.home()
            && first.places.len() == 1
            && group.iter().all(is_alike)
            && branches.covered_by(group.iter().map(Candidate::home)).contains(&branches[home].anchor)
        {
            group.truncate(1);
            group[0].places = vec![home];
        }
    }

    /// Which declarations of one function are mocked, each with its condition.
    pub(super) fn choose(&mut self, group: &[Candidate], is_inlined: bool) -> Vec<(usize, Option<String>)> {
        let mut bodies = self.bodies(group, is_inlined);
        bodies.extend(self.takeovers(&group[0], &bodies));
        let wanted = self.wanted(group, &bodies, is_inlined);
        if let ([0], [only]) = (&wanted[..], group) {
            return vec![(0, Some(self.condition(only, false, &bodies)).filter(|text| !text.is_empty()))];
        }
        let shapes: Vec<Signature> =
            group.iter().map(|candidate| without_names(&candidate.prototype.signature)).collect();
        let mut choices: IndexMap<&Signature, Choice, FxBuildHasher> = IndexMap::default();
        for index in wanted {
            let candidate = &group[index];
            let others = || choices.iter().filter(|(shape, _)| **shape != &shapes[index]).take(REACH);
            let earlier = || {
                others()
                    .flat_map(|(_, choice)| choice.members.iter().take(REACH))
                    .map(|&member| &group[member])
            };
            if let Some(first) = earlier().find(|other| self.covers(&other.places, &candidate.places)) {
                self.report_overload(candidate, first);
                continue;
            }
            let mut rivals = bodies.clone();
            rivals.extend(earlier().map(|other| other.places.clone()));
            let differs = |&other: &usize| {
                shapes[other] != shapes[index] && !self.covers(&candidate.places, &group[other].places)
            };
            let has_rival = choices.len() > 1
                || (0..group.len()).rev().take(REACH).chain([0]).any(|index| differs(&index));
            let condition = self.condition(candidate, has_rival, &rivals);
            let choice = choices.entry(&shapes[index]).or_insert(Choice {
                index,
                conditions: Vec::new(),
                members: Vec::new(),
            });
            choice.members.push(index);
            if choice.conditions.last() != Some(&condition) {
                choice.conditions.push(condition);
            }
        }
        choices.into_values().map(|choice| (choice.index, conditions::any_of(choice.conditions))).collect()
    }

    /// The declarations that options and bodies leave to be mocked.
    fn wanted(&mut self, group: &[Candidate], bodies: &[Vec<BranchId>], is_inlined: bool) -> Vec<usize> {
        let is_outdone = |candidate: &Candidate| {
            let tells_more = |other: &Candidate| {
                !other.prototype.signature.parameters.is_empty()
                    && self.covers(&other.places, &candidate.places)
            };
            candidate.prototype.signature.parameters.is_empty()
                && candidate.marks.is_unprototyped
                && group.iter().take(REACH).any(tells_more)
        };
        let is_free = |candidate: &Candidate| {
            (is_inlined || !candidate.is_defined())
                && !bodies.iter().any(|body| self.covers(body, &candidate.places))
        };
        let mut wanted: Vec<usize> =
            (0..group.len()).filter(|&index| is_free(&group[index]) && !is_outdone(&group[index])).collect();
        let takes_extern =
            self.options.mocks_externs || self.options.wanted_externs.contains(group[0].name());
        if !takes_extern && !is_inlined && !wanted.is_empty() {
            wanted.retain(|&index| !group[index].marks.is_extern);
            if wanted.is_empty() {
                self.externs_left_out.push(group[0].name().into());
            }
        }
        let first = &group[0];
        let has_body =
            group.iter().any(|candidate| candidate.declaration.has_body || candidate.marks.is_inline)
                || self.catalog.included_bodies.contains_key(&first.symbol);
        if wanted.is_empty() && first.marks.is_static && !has_body {
            let message = format!("`{}` is not mocked, because it is `static`", first.name());
            self.warn(
                &first.name,
                message,
                "add `static` to `:strippables` and define it as nothing for tests, or mock it as a Partial",
            );
        }
        wanted
    }

    fn report_overload(&mut self, candidate: &Candidate, first: &Candidate) {
        let [this, that] = [candidate, first].map(|function| {
            let types = function.prototype.signature.parameters.iter().map(|parameter| &parameter.ctype);
            types.map(|ctype| self.resolver.underlying(ctype).into_owned()).collect::<Vec<_>>()
        });
        let may_be_same = |(one, other): (&Kind, &Kind)| match (one, other) {
            (Kind::Basic(_, one), Kind::Basic(_, other)) => one == other,
            (Kind::Basic(..), Kind::Pointer(_)) | (Kind::Pointer(_), Kind::Basic(..)) => false,
            _ => true,
        };
        let differs =
            candidate.is_scoped() || this.len() != that.len() || !this.iter().zip(&that).all(may_be_same);
        if differs && !self.unit.branches[candidate.home()].is_dead {
            let message = format!("this overload of `{}` is not mocked: only the first is", candidate.name());
            self.warn(&candidate.name, message, "define it in the test, or hide it with `:strippables`");
        }
    }

    /// What must hold for the mock of a declaration to compile. `rivals` are the places of other definitions.
    fn condition(&mut self, candidate: &Candidate, has_rival: bool, rivals: &[Vec<BranchId>]) -> String {
        let (branches, home) = (&self.unit.branches, candidate.home());
        let mut needed = BranchId::ROOT;
        for ctype in candidate.prototype.signature.types() {
            if let Need::Branch(branch) = self.resolver.need_of(ctype, home) {
                needed = needed.max(branch);
            }
        }
        let is_only_for_c = candidate.declaration.is_only_for_c;
        if candidate.places == [BranchId::ROOT] && rivals.is_empty() && !is_only_for_c {
            return String::new();
        }
        let is_elsewhere =
            |id: BranchId| !branches.encloses(branches.own_part(id), home) && !branches.encloses(home, id);
        let mut changes = self.unit.macros.changes(candidate.name.symbol).iter().take(REACH);
        let is_macro_elsewhere = changes.any(|change| {
            change.definition.is_some()
                && (is_elsewhere(change.branch)
                    || (branches.is_likely(change.branch) && !branches.is_likely(home)))
        });
        let is_other_thing_elsewhere = self.resolver.parser.variables.contains(&candidate.name.symbol)
            || self.catalog.types.contains_key(&Key::Name(candidate.symbol));
        let places = if has_rival
            || is_other_thing_elsewhere
            || is_macro_elsewhere
            || candidate.is_scoped()
            || !rivals.is_empty()
            || candidate.sharing == Sharing::Apart
        {
            candidate.places.clone()
        } else {
            let for_names = self.existence.branch_for(&candidate.prototype, home);
            vec![needed.max(for_names).max(self.unit.cpp_branch(home))]
        };
        let mut terms = self.conditions.terms(&places);
        if is_only_for_c {
            terms.push("!defined(__cplusplus)".into());
        }
        for rival in
            rivals.iter().filter(|rival| !self.excludes(rival, &candidate.places)).collect::<Vec<_>>()
        {
            terms.push(conditions::none_of(&self.conditions.terms(rival)));
        }
        if let Some(word) = self.conditions.guess_against(&places) {
            let message = format!(
                "`{}` is not mocked: its condition depends on `{}`, which cannot be tested after the header",
                candidate.name(),
                self.unit.symbols.text(word)
            );
            self.warn(&candidate.name, message, "give that macro with `-D`, or use `--preprocess`");
        }
        conditions::all_of(&terms)
    }
}

/// A signature with only what makes it another function's.
pub(super) fn without_names(signature: &Signature) -> Signature {
    fn bare(ctype: &CType) -> CType {
        let kind = match &ctype.kind {
            Kind::Pointer(target) => Kind::Pointer(Box::new(bare(target))),
            Kind::Array(element, bound) => Kind::Array(Box::new(bare(element)), bound.clone()),
            Kind::Function(signature) => Kind::Function(Box::new(without_names(signature))),
            kind => kind.clone(),
        };
        CType { kind, qualifiers: ctype.qualifiers.clone() }
    }
    let parameter = |written: &Parameter| Parameter { name: None, ctype: bare(&written.ctype).unqualified() };
    Signature {
        result: bare(&signature.result),
        parameters: signature.parameters.iter().map(parameter).collect(),
        calling_convention: signature.calling_convention.clone(),
        ..*signature
    }
}
