//! Writes the conditions of a header as `#if` expressions that mean the same after it has been included.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::header::interface::Milestone;
use crate::header::lexeme::{Lexeme, Role, Symbol, role_at, step_over};
use crate::header::preprocess::Unit;
use crate::header::preprocess::branches::{BranchId, REACH};

/// How long the stand-in for one macro may get, in bytes.
const LONGEST: usize = 4000;

/// In a chain of more than [`REACH`] branches, a [`Milestone`] stands for the tests before every so many.
const STRIDE: usize = 4;

/// The test of one branch.
#[derive(Clone, Debug)]
struct TestText {
    text: String,
    /// A macro that the compiler may have been given, and that had to be taken for undefined.
    guess: Option<Symbol>,
}

pub struct Conditions<'a> {
    unit: &'a Unit,
    tests: FxHashMap<BranchId, TestText>,
    /// By the branch before which each stands.
    pub milestones: IndexMap<BranchId, Milestone>,
    guess: Option<Symbol>,
    depth: usize,
}

/// The expression for "every term holds". It is empty if there are none.
pub fn all_of(terms: &[String]) -> String {
    match terms {
        [only] => only.clone(),
        _ => terms.iter().map(|term| operand(term)).collect::<Vec<_>>().join(" && "),
    }
}

pub fn none_of(terms: &[String]) -> String {
    if terms.is_empty() { "0".into() } else { format!("!{}", operand(&all_of(terms))) }
}

/// `None` if one of the conditions always holds.
pub fn any_of(mut conditions: Vec<String>) -> Option<String> {
    match conditions.len() {
        _ if conditions.iter().any(String::is_empty) => None,
        1 => conditions.pop(),
        _ => Some(conditions.iter().map(|condition| operand(condition)).collect::<Vec<_>>().join(" || ")),
    }
}

/// An expression, in brackets unless it is sure to need none. A macro may stand for any expression.
fn operand(text: &str) -> String {
    let tested =
        text.trim_start_matches('!').strip_prefix("defined").filter(|rest| rest.starts_with([' ', '(']));
    let is_simple = tested
        .is_some_and(|name| name.chars().all(|letter| letter.is_alphanumeric() || " ()_".contains(letter)));
    if is_simple { text.into() } else { format!("({text})") }
}

impl<'a> Conditions<'a> {
    pub fn new(unit: &'a Unit) -> Self {
        Self { unit, tests: FxHashMap::default(), milestones: IndexMap::new(), guess: None, depth: 0 }
    }

    /// The header's branches that lead to some places, outermost first.
    fn path(&self, places: &[BranchId]) -> Vec<BranchId> {
        let branches = &self.unit.branches;
        let mut path: Vec<_> = places
            .iter()
            .flat_map(|&place| branches.outwards(place))
            .filter(|&id| branches[id].is_own)
            .collect();
        path.sort();
        path.dedup();
        path
    }

    /// What must all hold for the compiler to come to some places.
    pub fn terms(&mut self, places: &[BranchId]) -> Vec<String> {
        self.terms_along(self.path(places))
    }

    /// The same with the open conditions of includes.
    pub fn terms_with_includes(&mut self, places: &[BranchId]) -> Vec<String> {
        let branches = &self.unit.branches;
        let path = places.iter().flat_map(|&place| branches.outwards(place));
        let open: BTreeSet<_> = path.filter(|&id| branches[id].is_own || branches[id].anchor == id).collect();
        self.terms_along(open)
    }

    fn terms_along(&mut self, path: impl IntoIterator<Item = BranchId>) -> Vec<String> {
        let branches = &self.unit.branches;
        let mut terms = Vec::new();
        for id in path {
            let chain = branches.alternatives(id);
            let place = chain.partition_point(|&other| other < id);
            let skipped = if chain.len() > REACH { place - place % STRIDE } else { 0 };
            terms.extend(self.past(chain, skipped));
            terms.extend(self.none_taken(&chain[skipped..place]));
            terms.extend(Some(self.test(id).text).filter(|text| text != "1"));
        }
        terms
    }

    fn none_taken(&mut self, branches: &[BranchId]) -> Vec<String> {
        let tests = branches.iter().map(|&id| self.test(id).text);
        tests.filter(|text| text != "0").map(|text| none_of(&[text])).collect()
    }

    /// The one term that says that none of the first `count` branches of a chain is taken.
    fn past(&mut self, chain: &[BranchId], count: usize) -> Option<String> {
        let places = (STRIDE..=count).rev().step_by(STRIDE);
        let missing: Vec<_> =
            places.take_while(|&place| !self.milestones.contains_key(&chain[place])).collect();
        for place in missing.into_iter().rev() {
            let mut terms = match self.past(chain, place - STRIDE) {
                Some(earlier) => vec![earlier],
                None => self.terms(&[self.unit.branches[chain[0]].parent]),
            };
            terms.extend(self.none_taken(&chain[place - STRIDE..place]));
            let condition = if terms.is_empty() { "1".into() } else { all_of(&terms) };
            let name = format!("CMOCK_PAST_{}", &blake3::hash(condition.as_bytes()).to_hex()[..12]);
            self.milestones.insert(chain[place], Milestone { name, condition });
        }
        self.milestones.get(&chain[count]).map(|milestone| format!("defined({})", milestone.name))
    }

    /// The macro, if there is one, that had to be guessed at, with the result that these places are ruled out.
    pub fn guess_against(&mut self, places: &[BranchId]) -> Option<Symbol> {
        let branches = &self.unit.branches;
        let unlikely = self
            .path(places)
            .into_iter()
            .filter(|&id| !branches[id].is_dead && !branches[id].verdict.is_true);
        unlikely.into_iter().find_map(|id| self.test(id).guess)
    }

    fn test(&mut self, id: BranchId) -> TestText {
        if let Some(known) = self.tests.get(&id) {
            return known.clone();
        }
        let branch = &self.unit.branches[id];
        let outer_guess = self.guess.take();
        let is_plain = !branch.test.lexemes.iter().any(Lexeme::is_word);
        let text = if is_plain { None } else { self.rewrite(&branch.test.lexemes, id) };
        let text = text.unwrap_or_else(|| u8::from(branch.verdict.is_true).to_string());
        // Where some macro is left, the compiler still has its say.
        let is_constant = !text.contains(|letter: char| letter.is_alphabetic() || letter == '_');
        let written =
            TestText { text, guess: std::mem::replace(&mut self.guess, outer_guess).filter(|_| is_constant) };
        self.tests.insert(id, written.clone());
        written
    }

    fn is_changed(&self, word: Symbol, id: BranchId) -> bool {
        let (macros, branches) = (&self.unit.macros, &self.unit.branches);
        macros.changes_after(word, branches[id].parent, branches[id].test.time, branches)
    }

    /// Part of the test of a branch, with stand-ins for the macros that change later. `None` if there are none to be had.
    fn rewrite(&mut self, lexemes: &[Lexeme], id: BranchId) -> Option<String> {
        let unit = self.unit;
        let mut text = String::new();
        let mut at = 0;
        while let Some(word) = lexemes.get(at) {
            let is_call = role_at(lexemes, at + 1) == Some(Role::OpenParen);
            let is_changed =
                || unit.macros.words_behind(word.symbol).into_iter().any(|inner| self.is_changed(inner, id));
            let mut end = at + 1;
            let part = if unit.text(word) == "defined" {
                let name = lexemes.get(end + usize::from(is_call))?;
                end = step_over(lexemes, end);
                match self.is_changed(name.symbol, id) {
                    true => self.stand_in(name.symbol, id, true)?,
                    false => format!("defined({})", unit.text(name)),
                }
            } else if word.is_word() && is_call {
                end = step_over(lexemes, end);
                let has_changed_word = lexemes[at..end].iter().any(|inner| self.is_changed(inner.symbol, id));
                if has_changed_word || is_changed() || !self.is_callable(word, id) {
                    self.guess =
                        self.guess.or(Some(word.symbol).filter(|_| !unit.branches[id].verdict.is_sure));
                    return None;
                }
                unit.symbols.spell(&lexemes[at..end])
            } else if word.is_word() && is_changed() {
                self.stand_in(word.symbol, id, false)?
            } else {
                unit.text(word).into()
            };
            text.push_str(if word.after_space && at > 0 { " " } else { "" });
            text.push_str(&part);
            at = end;
        }
        Some(text)
    }

    /// Whether a function-like macro can be used without the tests that come before this one.
    fn is_callable(&self, name: &Lexeme, id: BranchId) -> bool {
        let branches = &self.unit.branches;
        let is_first_test = branches[id].parent == BranchId::ROOT && branches.alternatives(id)[0] == id;
        let found = self.unit.macros.look_up(name.symbol, BranchId::ROOT, branches);
        let is_asked_about = || {
            let mut tests = branches
                .outwards(id)
                .take(REACH)
                .flat_map(|outer| branches.alternatives(outer).iter().take(REACH));
            tests.any(|&other| {
                other < id && branches[other].test.lexemes.iter().any(|word| word.symbol == name.symbol)
            })
        };
        // An unseen one exists, unless the header has its doubts or includes something under a condition.
        let is_unseen = self.unit.macros.changes(name.symbol).is_empty();
        is_first_test
            || found.definition().is_some()
            || (is_unseen && !is_asked_about() && !branches.is_near_missing_include(id))
    }

    /// An expression for what a macro was at the test of a branch or, with `is_existence`, for whether it was defined.
    fn stand_in(&mut self, name: Symbol, id: BranchId, is_existence: bool) -> Option<String> {
        let (unit, branches) = (self.unit, &self.unit.branches);
        let found = unit.macros.look_up_at(name, branches[id].parent, branches[id].test.time, branches);
        if self.depth == REACH / 8 {
            return None;
        }
        self.guess = self.guess.or(Some(name).filter(|_| found.candidates.is_empty()));
        let mut text = "0".to_owned();
        for change in found.candidates.iter().rev() {
            self.depth += 1;
            let value = match &change.definition {
                Some(_) if is_existence => Some("1".into()),
                Some(definition) if !definition.body.is_empty() => self.rewrite(&definition.body, id),
                _ => Some("0".into()),
            };
            let own_part = branches.own_part(change.branch);
            let terms = if branches.encloses(own_part, id) { Vec::new() } else { self.terms(&[own_part]) };
            self.depth -= 1;
            // What an include does under conditions of its own is taken to go the likely way.
            if branches.is_likely_in(change.branch, own_part) {
                let value = value?;
                text = if terms.is_empty() {
                    value
                } else {
                    format!("{} ? {} : {text}", operand(&all_of(&terms)), operand(&value))
                };
            }
            if text.len() > LONGEST {
                return None;
            }
        }
        Some(if text.bytes().all(|byte| byte.is_ascii_digit()) { text } else { format!("({text})") })
    }
}
