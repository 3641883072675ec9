//! Gives one function several mocks, where conditions elsewhere decide what its declaration means.

use super::choice::without_names;
use super::{Candidate, Selector, conditions};
use crate::parse::ctype::{Kind, Signature};
use crate::parse::interface::Prototype;
use crate::parse::preprocess::branches::{BranchId, REACH};
use crate::parse::types::Need;
use crate::parse::variants::variants;

/// Has `change` apply to each form where `term` holds. `None` holds everywhere.
fn change_where(forms: &mut Vec<Prototype>, term: Option<String>, change: impl Fn(&mut Prototype)) {
    let Some(term) = term else { return forms.iter_mut().for_each(change) };
    let within = |form: &Prototype, term: String| Prototype {
        condition: Some(conditions::all_of(&[form.condition.as_slice(), &[term]].concat())),
        ..form.clone()
    };
    for form in std::mem::take(forms) {
        let mut changed = within(&form, term.clone());
        change(&mut changed);
        forms.extend([changed, within(&form, conditions::none_of(std::slice::from_ref(&term)))]);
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
        let mut forms = vec![Prototype { condition, ..candidate.prototype.clone() }];
        self.add_opaque_form(candidate, &mut forms);
        self.add_void_form(candidate, &mut forms);
        self.add_noreturn_form(group, candidate, &mut forms);
        forms
    }

    /// For a pointer to a struct that only some branches define.
    fn add_opaque_form(&mut self, candidate: &Candidate, forms: &mut Vec<Prototype>) {
        let signature = &candidate.prototype.signature;
        let mut terms = Vec::new();
        let mut opaque_types = Vec::new();
        for (at, ctype) in
            signature.parameters.iter().map(|it| &it.ctype).chain([&signature.result]).enumerate()
        {
            if let Need::OneOf(branches) = self.resolver.need_of(ctype, candidate.home()) {
                let each = branches.iter().map(|&it| conditions::all_of(&self.conditions.terms(&[it])));
                terms.extend(conditions::any_of(each.collect()).filter(|it| !terms.contains(it)));
                opaque_types.push((at, self.resolver.without_definition(ctype)));
            }
        }
        if terms.is_empty() {
            return;
        }
        change_where(forms, Some(conditions::all_of(&terms)), |_| {});
        let Signature { parameters, result, .. } = &mut forms[1].signature;
        for (at, ctype) in opaque_types {
            *parameters.get_mut(at).map_or(&mut *result, |it| &mut it.ctype) = ctype;
        }
    }

    /// For a result that is `void` in only some branches.
    fn add_void_form(&mut self, candidate: &Candidate, forms: &mut Vec<Prototype>) {
        let Kind::Named(name) = &candidate.prototype.signature.result.kind else { return };
        if !self.catalog.has_rival_types {
            return;
        }
        let places: Vec<_> = self.resolver.branches_of_void(name).into_iter().map(|it| vec![it]).collect();
        if !places.is_empty() {
            change_where(forms, self.at_any(&places), |it| it.signature.result.kind = Kind::Void);
        }
    }

    /// A function is noreturn wherever the compiler sees one declaration that says so.
    fn add_noreturn_form(&mut self, group: &[Candidate], candidate: &Candidate, forms: &mut Vec<Prototype>) {
        let mut places = self.noreturn_in_includes(candidate);
        if places.is_empty()
            && group.iter().all(|it| it.prototype.is_noreturn == candidate.prototype.is_noreturn)
        {
            return;
        }
        let shape = without_names(&candidate.prototype.signature);
        let is_same_function = |it: &&Candidate| {
            !self.excludes(&it.places, &candidate.places) || without_names(&it.prototype.signature) == shape
        };
        let peers: Vec<_> = group.iter().take(REACH).filter(is_same_function).collect();
        places.extend(peers.iter().filter(|it| it.prototype.is_noreturn).map(|it| it.places.clone()));
        let is_always = peers.iter().all(|peer| places.iter().any(|it| self.covers(it, &peer.places)));
        forms.iter_mut().for_each(|it| it.is_noreturn = is_always);
        if !is_always && !places.is_empty() {
            change_where(forms, self.at_any(&places), |it| it.is_noreturn = true);
        }
    }

    /// Where an include declares the same function as noreturn.
    fn noreturn_in_includes(&mut self, candidate: &Candidate) -> Vec<Vec<BranchId>> {
        let Prototype { namespaces, classes, .. } = &candidate.prototype;
        let declarations = self.catalog.included_noreturns.get(&candidate.symbol);
        let declarations = declarations.filter(|_| namespaces.is_empty() && classes.is_empty());
        let mut places = Vec::new();
        for declaration in declarations.into_iter().flatten().take(REACH) {
            for variant in variants(declaration, &self.unit.branches) {
                let parsed = self.resolver.parser.parse(variant.code(), &variant.places).unwrap_or_default();
                if parsed.declared.iter().any(|it| it.real_name == candidate.symbol && it.is_noreturn) {
                    places.push(variant.places);
                }
            }
        }
        places
    }

    /// The condition for the compiler to come to one of some places, which may be in includes.
    fn at_any(&mut self, places: &[Vec<BranchId>]) -> Option<String> {
        let each = places.iter().map(|it| conditions::all_of(&self.conditions.terms_with_includes(it)));
        conditions::any_of(each.collect())
    }
}
