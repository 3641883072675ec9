//! The tree of `#if` branches, and what is known about which of them the compiler takes.
//!
//! The compiler may be given macros that we were not. So a test has a *likely* value, which takes every unseen
//! macro for undefined, and is *sure* only if no such macro could change it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::c::expression::Verdict;
use crate::header::lexeme::{Lexeme, Role, Symbol};

/// How many steps a search through branches or definitions takes before it settles for "not sure".
pub const REACH: usize = 64;

/// Branches are numbered in the order in which they open. The default is the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BranchId(u32);

impl BranchId {
    /// What stands under no condition.
    pub const ROOT: Self = Self(0);
    const NOT_CLOSED: Self = Self(u32::MAX);
}

/// The expression of an `#if` or `#elif`. That of an `#else` is empty.
#[derive(Clone, Debug, Default)]
pub struct Test {
    pub lexemes: Vec<Lexeme>,
    /// How many macro changes came before it.
    pub time: usize,
    /// It reads `!defined NAME`, so its branch supplies what may come from elsewhere.
    pub unless_defined: Option<Symbol>,
    /// It reads `defined NAME`.
    pub if_defined: Option<Symbol>,
}

#[derive(Clone, Debug, Default)]
pub struct Branch {
    pub parent: BranchId,
    pub test: Test,
    pub verdict: Verdict,
    /// It is written in the header that is being mocked.
    pub is_own: bool,
    /// The compiler is sure not to come here.
    pub is_dead: bool,
    /// It holds an `#error`, so no build that matters comes here.
    pub has_error: bool,
    /// It, or a branch within it, has an include that was not found.
    is_blind: bool,
    /// The nearest branch, from this one outwards, that is not sure to be taken with its parent.
    pub anchor: BranchId,
    /// The same for "not likely".
    likely_anchor: BranchId,
    /// The earlier branch whose test it repeats, if it was made for a macro that is defined there.
    repeats: Option<BranchId>,
    /// It, or a branch around it, repeats another.
    is_in_repeat: bool,
    group: usize,
    /// The first branch after those within it.
    end: BranchId,
    /// Equal for branches whose tests, and those before them in their groups, read alike.
    key: u64,
}

/// The branches from an `#if` to its `#endif`. The last is always an `#else`, written or not.
#[derive(Clone, Debug, Default)]
struct Group {
    branches: Vec<BranchId>,
    has_likely: bool,
    has_sure: bool,
    has_possible: bool,
    /// How many of its branches have an include that was not found.
    blind_branches: usize,
}

#[derive(Clone, Debug)]
pub struct Branches {
    branches: Vec<Branch>,
    groups: Vec<Group>,
}

impl Default for Branches {
    fn default() -> Self {
        let root =
            Branch { verdict: Verdict::TRUE, is_own: true, end: BranchId::NOT_CLOSED, ..Branch::default() };
        Self { branches: vec![root], groups: vec![Group::default()] }
    }
}

impl std::ops::Index<BranchId> for Branches {
    type Output = Branch;

    fn index(&self, id: BranchId) -> &Branch {
        &self.branches[id.0 as usize]
    }
}

impl Branches {
    /// Opens the first branch of a group.
    pub fn open(&mut self, parent: BranchId, test: Test, verdict: Verdict, is_own: bool) -> BranchId {
        self.groups.push(Group::default());
        self.add(parent, self.groups.len() - 1, test, verdict, is_own)
    }

    /// Closes a branch and opens the next of its group.
    pub fn open_next(&mut self, previous: BranchId, mut test: Test, verdict: Verdict) -> BranchId {
        self.close(previous);
        let Branch { parent, group, is_own, .. } = self[previous];
        test.unless_defined = test.unless_defined.or(self[previous].test.if_defined);
        self.add(parent, group, test, verdict, is_own)
    }

    fn add(
        &mut self,
        parent: BranchId,
        group: usize,
        test: Test,
        verdict: Verdict,
        is_own: bool,
    ) -> BranchId {
        let id = BranchId(self.branches.len() as u32);
        let earlier = &self.groups[group];
        let is_dead = earlier.has_sure || verdict == Verdict::FALSE;
        let is_sure = verdict == Verdict::TRUE && !earlier.has_possible;
        let is_likely = verdict.is_true && !earlier.has_likely;
        let words =
            test.lexemes.iter().filter(|word| !matches!(word.role, Role::OpenParen | Role::CloseParen));
        let earlier_key = earlier.branches.last().map_or(1, |&last| self[last].key);
        self.branches.push(Branch {
            parent,
            key: words.fold(!earlier_key, |key, word| FxBuildHasher.hash_one((key, word.symbol))),
            test,
            verdict,
            is_own,
            is_dead: is_dead || self[parent].is_dead,
            has_error: false,
            is_blind: false,
            anchor: if is_sure { self[parent].anchor } else { id },
            likely_anchor: if is_likely { self[parent].likely_anchor } else { id },
            repeats: None,
            is_in_repeat: self[parent].is_in_repeat,
            group,
            end: BranchId::NOT_CLOSED,
        });
        let group = &mut self.groups[group];
        group.branches.push(id);
        group.has_likely |= verdict.is_true;
        group.has_sure |= verdict == Verdict::TRUE;
        group.has_possible |= !is_dead;
        id
    }

    /// Opens a branch in the header with the test of an earlier one. `previous` is the last of its group so far.
    pub fn repeat(&mut self, original: BranchId, parent: BranchId, previous: Option<BranchId>) -> BranchId {
        let Branch { test, verdict, has_error, .. } = self[original].clone();
        let id = match previous {
            Some(previous) => self.open_next(previous, test, verdict),
            None => self.open(parent, test, verdict, true),
        };
        let branch = &mut self.branches[id.0 as usize];
        (branch.repeats, branch.is_in_repeat, branch.has_error) = (Some(original), true, has_error);
        id
    }

    /// The branches that those around `place` repeat.
    fn repeated_at(&self, place: BranchId) -> impl Iterator<Item = BranchId> {
        self.outwards(place)
            .take_while(|&outer| self[outer].is_in_repeat)
            .filter_map(|outer| self[outer].repeats)
    }

    /// The nearest branch, from this one outwards, that repeats no other.
    pub fn written_part(&self, id: BranchId) -> BranchId {
        self.outwards(id).find(|&outer| !self[outer].is_in_repeat).unwrap_or(BranchId::ROOT)
    }

    /// Whether `place` repeats a branch that excludes `id`.
    pub fn is_ruled_out_by_repeat(&self, id: BranchId, place: BranchId) -> bool {
        self.repeated_at(place).any(|repeated| self.excludes(repeated, id))
    }

    /// The outermost branch around `id` that the compiler may or may not have taken when it is at `place`.
    pub fn first_open(&self, id: BranchId, place: BranchId) -> Option<BranchId> {
        let is_open = |outer: &BranchId| {
            self[*outer].anchor == *outer
                && !self.holds_in(*outer, place)
                && !self.repeated_at(place).any(|repeated| repeated == *outer)
        };
        let has_ended = |outer: &BranchId| {
            self.alternatives(*outer).iter().all(|&other| self[other].end != BranchId::NOT_CLOSED)
        };
        self.outwards(id).take(REACH).filter(is_open).last().filter(has_ended)
    }

    pub fn close(&mut self, id: BranchId) {
        self.branches[id.0 as usize].end = BranchId(self.branches.len() as u32);
    }

    pub fn note_error(&mut self, id: BranchId) {
        self.branches[id.0 as usize].has_error = true;
    }

    pub fn note_missing_include(&mut self, id: BranchId) {
        self.branches[0].is_blind |= self.is_likely(id);
        for id in self.outwards(id).take_while(|&outer| !self[outer].is_blind).collect::<Vec<_>>() {
            let branch = &mut self.branches[id.0 as usize];
            branch.is_blind = true;
            self.groups[branch.group].blind_branches += 1;
        }
    }

    /// Whether the compiler likely reads an include that was not found.
    pub fn has_gaps(&self) -> bool {
        self[BranchId::ROOT].is_blind
    }

    /// Whether an include that was not found stands in a branch around this one.
    pub fn is_near_missing_include(&self, id: BranchId) -> bool {
        self.outwards(id).take(REACH).any(|outer| self[outer].is_blind)
    }

    /// Whether the compiler may take, instead of this branch, one with an include that was not found.
    pub fn has_blind_alternative(&self, id: BranchId) -> bool {
        self.outwards(id)
            .take(REACH)
            .any(|outer| self.groups[self[outer].group].blind_branches > usize::from(self[outer].is_blind))
    }

    /// All branches of a branch's group.
    pub fn alternatives(&self, id: BranchId) -> &[BranchId] {
        &self.groups[self[id].group].branches
    }

    /// A branch and those around it, without the root.
    pub fn outwards(&self, id: BranchId) -> impl Iterator<Item = BranchId> {
        std::iter::successors(Some(id), |&inner| Some(self[inner].parent))
            .take_while(|&outer| outer != BranchId::ROOT)
    }

    /// The nearest branch, from this one outwards, that is written in the mocked header.
    pub fn own_part(&self, id: BranchId) -> BranchId {
        self.outwards(id).find(|&outer| self[outer].is_own).unwrap_or(BranchId::ROOT)
    }

    pub fn encloses(&self, outer: BranchId, inner: BranchId) -> bool {
        outer <= inner && inner < self[outer].end
    }

    /// Whether the compiler is sure to take `id` whenever it takes `place`.
    pub fn holds_in(&self, id: BranchId, place: BranchId) -> bool {
        let mut wanted = self[id].anchor;
        for _ in 0..REACH {
            if self.encloses(wanted, place) {
                return true;
            }
            let has_twin = self.outwards(place).take(REACH).any(|outer| self[outer].key == self[wanted].key);
            if !has_twin || (self[wanted].is_dead && !self[place].is_dead) {
                return false;
            }
            wanted = self[self[wanted].parent].anchor;
        }
        false
    }

    /// Whether the compiler is likely to take `id`, given that it takes `place`.
    pub fn is_likely_in(&self, id: BranchId, place: BranchId) -> bool {
        let unlikely = self[id].likely_anchor;
        self.encloses(unlikely, place) || (!self[id].is_dead && self.holds_in(unlikely, place))
    }

    pub fn is_likely(&self, id: BranchId) -> bool {
        self[id].likely_anchor == BranchId::ROOT
    }

    /// Whether the two stand in different branches of one group.
    pub fn excludes(&self, one: BranchId, other: BranchId) -> bool {
        let apart = self.outwards(one).take(REACH).take_while(|&outer| !self.encloses(outer, other)).last();
        apart.is_some_and(|apart| {
            let group = self.alternatives(apart);
            group[0] <= other && other < self[group[group.len() - 1]].end
        })
    }

    /// The anchors in which one of `places` is sure to be taken: theirs, and those around groups that they fill.
    pub fn covered_by(&self, places: impl IntoIterator<Item = BranchId>) -> FxHashSet<BranchId> {
        let mut covered = FxHashSet::default();
        let mut gaps: FxHashMap<usize, usize> = FxHashMap::default();
        let matters = |id: BranchId| !self[id].is_dead && !self[id].has_error;
        for place in places {
            let mut id = self[place].anchor;
            while covered.insert(id) && id != BranchId::ROOT && matters(id) {
                let count = || self.alternatives(id).iter().filter(|&&other| matters(other)).count();
                let gap = gaps.entry(self[id].group).or_insert_with(count);
                *gap -= 1;
                if *gap > 0 {
                    break;
                }
                id = self[self[id].parent].anchor;
            }
        }
        covered
    }

    /// The outermost branch, from `place` outwards, that lies in `covered`.
    pub fn outermost_in(&self, covered: &FxHashSet<BranchId>, place: BranchId) -> Option<BranchId> {
        if covered.contains(&BranchId::ROOT) {
            return Some(BranchId::ROOT);
        }
        self.outwards(place).filter(|outer| covered.contains(outer)).last()
    }
}
