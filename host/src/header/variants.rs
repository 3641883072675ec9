//! The readings of a declaration that has an `#if` in its middle.

use rustc_hash::FxHashSet;

use super::lexeme::{Lexeme, Role, outer_indices, step_over};
use super::preprocess::branches::{BranchId, Branches};
use super::split::Declaration;

/// How many readings of one declaration are followed.
pub const MAX_VARIANTS: usize = 64;

#[derive(Debug)]
pub struct Variant {
    lexemes: Vec<Lexeme>,
    has_body: bool,
    /// The branch of the declaration, and then those that this reading takes within it.
    pub places: Vec<BranchId>,
}

impl Variant {
    /// Its lexemes up to the `;` or the function's body.
    pub fn code(&self) -> &[Lexeme] {
        let is_end = |&at: &usize| match self.lexemes[at].role {
            Role::OpenBrace => self.has_body && step_over(&self.lexemes, at) == self.lexemes.len(),
            role => role == Role::Semicolon,
        };
        &self.lexemes[..outer_indices(&self.lexemes).find(is_end).unwrap_or(self.lexemes.len())]
    }
}

/// The readings, likeliest first. A condition among the members of a struct or enum does not make another one.
pub fn variants(declaration: &Declaration, branches: &Branches) -> Vec<Variant> {
    let Declaration { branch: home, has_body, .. } = *declaration;
    let mut lexemes = declaration.lexemes.clone();
    if lexemes.iter().all(|lexeme| lexeme.branch == home) {
        return vec![Variant { lexemes, has_body, places: vec![home] }];
    }
    let is_ruled_out =
        |id: BranchId| (branches[id].is_dead && !branches[home].is_dead) || branches.excludes(id, home);
    lexemes.retain(|lexeme| !is_ruled_out(lexeme.branch));
    let mut done = Vec::new();
    let mut open = vec![(Variant { lexemes, has_body, places: vec![home] }, FxHashSet::default())];
    while let Some((variant, taken)) = open.pop().filter(|_| done.len() < MAX_VARIANTS) {
        let is_open = |id: &BranchId| !taken.contains(id) && !branches.holds_in(*id, home);
        let mut depth = 0_usize;
        let fork = variant.lexemes.iter().find_map(|lexeme| {
            depth = depth.saturating_sub(usize::from(lexeme.role == Role::CloseBrace));
            let is_outer = depth == 0;
            depth += usize::from(lexeme.role == Role::OpenBrace);
            is_outer.then(|| branches.outwards(lexeme.branch).take_while(is_open).last()).flatten()
        });
        let Some(fork) = fork else {
            done.push(variant);
            continue;
        };
        if variant.places.len() == MAX_VARIANTS {
            let mut likeliest = variant;
            likeliest.lexemes.retain(|lexeme| branches.is_likely_in(lexeme.branch, home));
            return vec![likeliest];
        }
        let group = branches.alternatives(fork);
        let mut choices: Vec<_> = group.iter().copied().filter(|&id| !is_ruled_out(id)).collect();
        // A test that was met before has the same outcome.
        if let Some(&twin) =
            choices.iter().find(|&&id| variant.places.iter().any(|&place| branches.holds_in(id, place)))
        {
            choices = vec![twin];
        }
        choices.sort_by_key(|&id| !branches.is_likely_in(id, branches[id].parent));
        for &choice in choices.iter().take(MAX_VARIANTS).rev() {
            let lexemes = variant
                .lexemes
                .iter()
                .filter(|lexeme| !branches.excludes(choice, lexeme.branch))
                .copied()
                .collect();
            let places = variant.places.iter().copied().chain([choice]).collect();
            open.push((
                Variant { lexemes, has_body, places },
                taken.iter().copied().chain([choice]).collect(),
            ));
        }
    }
    done
}
