//! Every `#define` and `#undef` that was read, and which of them holds at some place.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::branches::{BranchId, Branches, REACH};
use crate::c::directive;
use crate::c::token::TokenKind;
use crate::header::lexeme::{Lexeme, Role, Symbol, Symbols};

#[derive(Debug)]
pub struct Definition {
    /// `None` for an object-like macro. The last parameter of a variadic one takes the rest.
    pub parameters: Option<Box<IndexSet<Symbol, FxBuildHasher>>>,
    pub is_variadic: bool,
    pub body: Vec<Lexeme>,
    /// It opens more braces than it closes, or fewer.
    pub shifts_braces: bool,
}

impl Definition {
    pub fn new(written: directive::Definition<'_>, branch: BranchId, symbols: &mut Symbols) -> Self {
        let parameters = written.parameters.map(|list| {
            let names = list.split(|token| token.is(",")).filter_map(<[_]>::first);
            let texts = names.map(|name| if name.is("...") { "__VA_ARGS__" } else { &name.text });
            Box::new(texts.map(|text| symbols.make(text, TokenKind::Word).symbol).collect())
        });
        let body = Vec::from_iter(written.body.iter().map(|token| symbols.lexeme(token, branch)));
        let count = |role| body.iter().filter(|word| word.role == role).count();
        Self {
            parameters,
            is_variadic: written.parameters.and_then(<[_]>::last).is_some_and(|last| last.is("...")),
            shifts_braces: count(Role::OpenBrace) != count(Role::CloseBrace),
            body,
        }
    }

    /// The one word that an object-like macro turns its name into.
    pub fn renames_to(&self) -> Option<Symbol> {
        match self.body[..] {
            [word] if word.role == Role::Name && self.parameters.is_none() => Some(word.symbol),
            _ => None,
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        let symbol = |lexeme: &Lexeme| lexeme.symbol;
        self.parameters.as_ref().map(|names| names.as_slice())
            == other.parameters.as_ref().map(|names| names.as_slice())
            && self.body.iter().map(symbol).eq(other.body.iter().map(symbol))
    }
}

/// A `#define`, or without a definition an `#undef`.
#[derive(Clone, Debug)]
pub struct Change {
    pub name: Symbol,
    pub definition: Option<Rc<Definition>>,
    pub branch: BranchId,
    /// It is only likely: compilers usually predefine it, or `#pragma pop_macro` brings it back.
    pub is_assumed: bool,
    /// How many changes came before it.
    pub time: usize,
}

/// What a name is at some place.
#[derive(Debug, Default)]
pub struct Lookup<'m> {
    /// The changes that may be the last that the compiler saw, latest first.
    pub candidates: Vec<&'m Change>,
    /// The one of them that it most likely saw.
    pub likely: Option<&'m Change>,
    /// It is sure to have seen one of them.
    pub is_settled: bool,
}

impl<'m> Lookup<'m> {
    pub fn definition(&self) -> Option<&'m Rc<Definition>> {
        self.likely?.definition.as_ref()
    }

    /// Those of all the candidates.
    pub fn definitions(&self) -> impl Iterator<Item = &'m Rc<Definition>> + Clone {
        self.candidates.iter().filter_map(|change| change.definition.as_ref())
    }

    /// Whether it is sure if the macro is defined, whatever as.
    pub fn is_existence_sure(&self) -> bool {
        let is_defined = self.definition().is_some();
        self.is_settled && self.candidates.iter().all(|change| change.definition.is_some() == is_defined)
    }

    pub fn is_sure(&self) -> bool {
        self.is_settled && self.is_unanimous()
    }

    /// Whether it is sure what the macro stands for, given that it is defined.
    pub fn is_meaning_sure(&self, branches: &Branches) -> bool {
        self.is_unanimous() && (self.is_settled || !self.may_come_from_outside(branches))
    }

    /// Whether a definition is a mere default, or has a rival in an include that was not found.
    pub fn may_come_from_outside(&self, branches: &Branches) -> bool {
        let is_covered = || {
            branches.covered_by(self.candidates.iter().map(|change| change.branch)).contains(&BranchId::ROOT)
        };
        self.candidates.len() >= REACH
            || (branches.has_gaps() && !is_covered())
            || self.candidates.iter().any(|change| {
                change.is_assumed
                    || change.is_default(branches)
                    || branches.has_blind_alternative(change.branch)
            })
    }

    pub fn is_unanimous(&self) -> bool {
        self.candidates.windows(2).all(|pair| match (&pair[0].definition, &pair[1].definition) {
            (Some(one), Some(other)) => one.is_like(other),
            (one, other) => one.is_none() && other.is_none(),
        })
    }
}

impl Change {
    /// Whether it stands under `#ifndef` of its own name.
    pub fn is_default(&self, branches: &Branches) -> bool {
        branches
            .outwards(self.branch)
            .take(REACH)
            .any(|outer| branches[outer].test.unless_defined == Some(self.name))
    }
}

#[derive(Clone, Debug, Default)]
struct History {
    changes: Vec<Change>,
    last_likely: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Macros {
    histories: FxHashMap<Symbol, History>,
    time: usize,
    /// For each [`Lexeme::origin`], the macro and the time of its use, unless no other use would give the same.
    uses: Vec<Option<(Symbol, usize)>>,
    /// The definitions that `#pragma push_macro` has saved.
    saved: FxHashMap<Symbol, Vec<Option<Rc<Definition>>>>,
    /// The times of the changes that files made before the last include that was not found.
    before_gap: Range<usize>,
    /// The next value of `__COUNTER__`.
    pub counter: usize,
}

impl Macros {
    pub fn time(&self) -> usize {
        self.time
    }

    pub fn change(
        &mut self,
        name: Lexeme,
        definition: Option<Rc<Definition>>,
        is_assumed: bool,
        branches: &Branches,
    ) {
        let history = self.histories.entry(name.symbol).or_default();
        if branches.is_likely(name.branch) {
            history.last_likely = Some(history.changes.len());
        }
        // Most macros are defined once, and vendors' headers have them by the hundred thousand.
        history.changes.reserve_exact(usize::from(history.changes.is_empty()));
        history.changes.push(Change {
            name: name.symbol,
            definition,
            branch: name.branch,
            is_assumed,
            time: self.time,
        });
        self.time += 1;
    }

    /// Notes that the changes so far are the user's word, which no unseen file is taken to overrule.
    pub fn end_command_line(&mut self) {
        self.before_gap = self.time..self.time;
    }

    pub fn note_missing_include(&mut self) {
        self.before_gap.end = self.time;
    }

    /// Whether an include that was not found may have changed a macro since, as a board's overrides do.
    pub fn may_be_overruled(&self, found: &Lookup<'_>) -> bool {
        found.candidates.iter().any(|change| self.before_gap.contains(&change.time))
    }

    /// `#pragma push_macro`.
    pub fn save(&mut self, name: Lexeme, branches: &Branches) {
        let likely = self.look_up(name.symbol, name.branch, branches).definition().cloned();
        self.saved.entry(name.symbol).or_default().push(likely);
    }

    /// `#pragma pop_macro`.
    pub fn restore(&mut self, name: Lexeme, branches: &Branches) {
        if let Some(likely) = self.saved.get_mut(&name.symbol).and_then(Vec::pop) {
            self.change(name, likely, true, branches);
        }
    }

    /// The changes of a name in all branches, earliest first.
    pub fn changes(&self, name: Symbol) -> &[Change] {
        self.histories.get(&name).map_or(&[], |history| &history.changes)
    }

    /// What a name is at `place`, after all that has been read.
    pub fn look_up(&self, name: Symbol, place: BranchId, branches: &Branches) -> Lookup<'_> {
        self.look_up_at(name, place, self.time, branches)
    }

    pub fn look_up_at(&self, name: Symbol, place: BranchId, time: usize, branches: &Branches) -> Lookup<'_> {
        let mut found = Lookup::default();
        let Some(history) = self.histories.get(&name) else { return found };
        let earlier = &history.changes[..history.changes.partition_point(|change| change.time < time)];
        let is_left = |change: &&Change| !branches.is_ruled_out_by_repeat(change.branch, place);
        for change in earlier.iter().rev().take(REACH).filter(is_left) {
            let holds = branches.holds_in(change.branch, place);
            let is_possible = !branches[change.branch].is_dead && !branches.excludes(change.branch, place);
            let is_likely = holds || branches.is_likely_in(change.branch, place);
            if holds || is_possible || (is_likely && !branches.is_likely(change.branch)) {
                found.candidates.push(change);
                found.likely = found.likely.or(is_likely.then_some(change));
            }
            if holds {
                found.is_settled = !change.is_assumed;
                return found;
            }
        }
        if earlier.len() > REACH {
            found.likely = found.likely.or(history.last_likely.and_then(|at| earlier.get(at)));
        }
        found
    }

    /// Whether a name may stand for something else after the header than it did at `time` and `place`.
    pub fn changes_after(&self, name: Symbol, place: BranchId, time: usize, branches: &Branches) -> bool {
        let mut later = self.changes(name).iter().rev().take_while(|change| change.time >= time).enumerate();
        later.any(|(count, change)| {
            count >= REACH || !(branches[change.branch].is_dead || branches.excludes(change.branch, place))
        })
    }

    /// A word, and those that its definitions lead to.
    pub fn words_behind(&self, word: Symbol) -> Vec<Symbol> {
        let mut words = vec![word];
        let mut seen = FxHashSet::default();
        let mut next = 0;
        while next < words.len().min(REACH) {
            let latest = self.changes(words[next]).iter().rev().take(REACH);
            for definition in latest.filter_map(|change| change.definition.as_ref()) {
                let is_parameter = |inner: &Symbol| {
                    definition.parameters.as_ref().is_some_and(|names| names.contains(inner))
                };
                let body = definition
                    .body
                    .iter()
                    .take(REACH * 4)
                    .filter(|inner| inner.is_word())
                    .map(|inner| inner.symbol);
                words.extend(
                    body.filter(|inner| *inner != word && !is_parameter(inner) && seen.insert(*inner)),
                );
            }
            next += 1;
        }
        words
    }

    /// Numbers a use of an object-like macro.
    pub fn note_use(&mut self, name: Symbol) -> u32 {
        self.uses.push(Some((name, self.time)));
        self.uses.len() as u32
    }

    /// Notes that the macro that made a lexeme gives something else each time.
    pub fn forget_origin(&mut self, lexeme: &Lexeme) {
        if let Some(index) = lexeme.origin.checked_sub(1) {
            self.uses[index as usize] = None;
        }
    }

    /// The object-like macro that made a lexeme, if its name can stand for it after the header.
    pub fn lasting_origin(&self, lexeme: &Lexeme, branches: &Branches) -> Option<Symbol> {
        let (name, time) = (*self.uses.get((lexeme.origin as usize).checked_sub(1)?)?)?;
        let is_changed = |word| self.changes_after(word, lexeme.branch, time, branches);
        (time == self.time || !self.words_behind(name).into_iter().any(is_changed)).then_some(name)
    }
}
