//! Gives one function several mocks, where conditions elsewhere decide what its declaration means.

use super::choice::without_names;
use super::{Candidate, Selector, conditions};
use crate::header::ctype::{Kind, Signature};
use crate::header::interface::Prototype;
use crate::header::preprocess::branches::{BranchId, REACH};
use crate::header::types::Need;
use crate::header::variants::variants;

/// The form where `term` holds, and the form where it does not.
fn split_on(term: &str, form: Prototype) -> [Prototype; 2] {
    [term.into(), conditions::none_of(&[term.into()])].map(|term| Prototype {
        condition: Some(conditions::all_of(&[form.condition.as_slice(), &[term]].concat())),
        ..form.clone()
    })
}

/// Has `change` apply to each form where `term` holds. `None` holds everywhere.
fn change_where(forms: &mut Vec<Prototype>, term: Option<String>, change: impl Fn(&mut Prototype)) {
    let Some(term) = term else { return forms.iter_mut().for_each(change) };
    for form in std::mem::take(forms) {
        let [mut changed, unchanged] = split_on(&term, form);
        change(&mut changed);
        forms.extend([changed, unchanged]);
    }
}

impl Selector<'_> {
    /// The prototypes to mock for one of a function's declarations. Their conditions exclude each other.
    pub(super) fn forms(
        &mut self,
        group: &[Candidate],
        candidate: &Candidate,
        condition: Option<String>,
    ) -> Vec<Prototype> {
        let mut forms =
            self.opaque_forms(Prototype { condition, ..candidate.prototype.clone() }, candidate.home());
        self.add_void_form(candidate, &mut forms);
        self.add_noreturn_form(group, candidate, &mut forms);
        forms
    }

    /// The form itself or, if it points to a struct that only some branches define, one with and one without that.
    fn opaque_forms(&mut self, form: Prototype, home: BranchId) -> Vec<Prototype> {
        let mut terms = Vec::new();
        let mut opaque_types = Vec::new();
        for (at, ctype) in form.signature.types().enumerate() {
            if let Need::OneOf(branches) = self.resolver.need_of(ctype, home) {
                let each =
                    branches.iter().map(|&branch| conditions::all_of(&self.conditions.terms(&[branch])));
                terms.extend(conditions::any_of(each.collect()).filter(|term| !terms.contains(term)));
                opaque_types.push((at, self.resolver.without_definition(ctype)));
            }
        }
        if terms.is_empty() {
            return vec![form];
        }
        let [defined, mut opaque] = split_on(&conditions::all_of(&terms), form);
        let Signature { parameters, result, .. } = &mut opaque.signature;
        for (at, ctype) in opaque_types {
            *parameters.get_mut(at).map_or(&mut *result, |parameter| &mut parameter.ctype) = ctype;
        }
        vec![defined, opaque]
    }

    /// For a result that is `void` in only some branches.
    fn add_void_form(&mut self, candidate: &Candidate, forms: &mut Vec<Prototype>) {
        let Kind::Named(name) = &candidate.prototype.signature.result.kind else { return };
        if !self.catalog.has_rival_types {
            return;
        }
        let places: Vec<_> =
            self.resolver.branches_of_void(name).into_iter().map(|branch| vec![branch]).collect();
        if !places.is_empty() {
            change_where(forms, self.at_any(&places), |form| form.signature.result.kind = Kind::Void);
        }
    }

    /// A function is noreturn wherever the compiler sees one declaration that says so.
    fn add_noreturn_form(&mut self, group: &[Candidate], candidate: &Candidate, forms: &mut Vec<Prototype>) {
        let mut places = self.noreturn_in_includes(candidate);
        if places.is_empty()
            && group.iter().all(|other| other.prototype.is_noreturn == candidate.prototype.is_noreturn)
        {
            return;
        }
        let shape = without_names(&candidate.prototype.signature);
        let is_same_function = |other: &&Candidate| {
            !self.excludes(&other.places, &candidate.places)
                || without_names(&other.prototype.signature) == shape
        };
        let peers: Vec<_> = group.iter().take(REACH).filter(is_same_function).collect();
        places.extend(peers.iter().filter(|peer| peer.prototype.is_noreturn).map(|peer| peer.places.clone()));
        let is_always = peers.iter().all(|peer| places.iter().any(|said| self.covers(said, &peer.places)));
        forms.iter_mut().for_each(|form| form.is_noreturn = is_always);
        if !is_always && !places.is_empty() {
            change_where(forms, self.at_any(&places), |form| form.is_noreturn = true);
        }
    }

    /// Where an include declares the same function as noreturn.
    fn noreturn_in_includes(&mut self, candidate: &Candidate) -> Vec<Vec<BranchId>> {
        let declarations = self.catalog.included_noreturns.get(&candidate.symbol);
        let declarations = declarations.filter(|_| !candidate.is_scoped());
        let mut places = Vec::new();
        for declaration in declarations.into_iter().flatten().take(REACH) {
            for variant in variants(declaration, &self.unit.branches) {
                let parsed = self.resolver.parser.parse(variant.code(), &variant.places).unwrap_or_default();
                if parsed.declared.iter().any(|one| one.real_name == candidate.symbol && one.is_noreturn) {
                    places.push(variant.places);
                }
            }
        }
        places
    }

    /// The condition for the compiler to come to one of some places, which may be in includes.
    fn at_any(&mut self, places: &[Vec<BranchId>]) -> Option<String> {
        let each = places.iter().map(|place| conditions::all_of(&self.conditions.terms_with_includes(place)));
        conditions::any_of(each.collect())
    }
}
