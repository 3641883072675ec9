//! An index of the declarations that were read. It is made by a glance at each: none is parsed until it is needed.

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::declaration::{is_grouping, spells_noreturn};
use super::lexeme::{Lexeme, Role, Symbol, has_outer, looks_like_macro, outer_indices, role_at, step_over};
use super::preprocess::Unit;
use super::preprocess::branches::BranchId;
use super::split::Declaration;
use super::standard;
use crate::c::Include;

/// Tags have a namespace of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Name(Symbol),
    Tag(Symbol),
}

/// A declaration that defines a type, and the branch in which it names it.
#[derive(Clone, Debug)]
pub struct TypeEntry {
    pub declaration: Rc<Declaration>,
    pub branch: BranchId,
}

#[derive(Debug, Default)]
pub struct Catalog {
    /// The declarations of the mocked header.
    pub own: Vec<Rc<Declaration>>,
    /// Where the header includes a list. All that comes of one has that place.
    pub lists: FxHashSet<u32>,
    /// Typedefs, and tags with a body. It may hold some that turn out not to define the name.
    pub types: FxHashMap<Key, Vec<TypeEntry>>,
    /// Some type has more than one definition.
    pub has_rival_types: bool,
    /// The branches in which a type is declared or used, and so exists.
    pub mentions: FxHashMap<Key, Vec<BranchId>>,
    /// For `struct tag;` and `typedef struct tag name;`, how many declarations came before the first.
    pub announced_tags: FxHashMap<Symbol, usize>,
    /// Tags that are first named within parentheses, where a declaration of them ends with the parameter list.
    pub tags_met_in_lists: FxHashSet<Symbol>,
    /// The branches in which an include gives a function a body.
    pub included_bodies: FxHashMap<Symbol, Vec<BranchId>>,
    /// The declarations in includes that may make a function noreturn, by each name in them.
    pub included_noreturns: FxHashMap<Symbol, Vec<Rc<Declaration>>>,
    /// The branches that include each header of the standard library or the system.
    pub standard_includes: FxHashMap<String, Vec<BranchId>>,
    /// The last missing include that may hold the user's own types.
    pub last_gap: Option<String>,
    /// How many declarations came before the last of these that is in quotes.
    pub last_quoted_gap: usize,
    /// Where the header passes the limit of nesting.
    pub too_deep: Option<Lexeme>,
    /// The included files that were read.
    pub inputs: Vec<PathBuf>,
    /// How many declarations have been added.
    time: usize,
}

impl Catalog {
    pub fn note_include(&mut self, include: &Include, is_found: bool, branch: BranchId, unit: &mut Unit) {
        let (is_plain, is_system) =
            (standard::is_plain_header(&include.name), standard::is_system_header(&include.name));
        if is_plain || is_system {
            self.standard_includes.entry(include.name.clone()).or_default().push(branch);
        }
        if is_found || is_plain || unit.branches[branch].is_dead {
            return;
        }
        unit.branches.note_missing_include(branch);
        let is_gap = (include.is_quoted || !is_system) && unit.branches.is_likely(branch);
        if is_gap || include.is_quoted {
            unit.macros.note_missing_include();
        }
        if is_gap {
            self.last_gap = Some(include.name.clone());
            self.last_quoted_gap = if include.is_quoted { self.time } else { self.last_quoted_gap };
        }
    }

    pub fn add(&mut self, mut declaration: Declaration, is_own: bool, unit: &Unit) {
        self.time += 1;
        self.note_mentions(&declaration.lexemes, unit);
        let lexemes = &declaration.lexemes;
        let is_typedef = has_outer(lexemes, Role::Typedef);
        let mut defined = Vec::new();
        if declaration.namespaces.is_empty() {
            defined.extend(self.tags_with_body(lexemes, is_typedef, unit));
            if is_typedef {
                defined.extend(
                    typedef_names(lexemes, unit).iter().map(|name| (Key::Name(name.symbol), name.branch)),
                );
            } else if declaration.has_body && !is_own {
                self.note_body(&declaration, unit);
            }
        }
        if !is_own && defined.is_empty() {
            self.note_noreturn(declaration, unit);
            return;
        }
        declaration.lexemes.shrink_to_fit();
        let declaration = Rc::new(declaration);
        for (key, branch) in defined {
            self.mention(key, branch, unit);
            let entries = self.types.entry(key).or_default();
            if entries
                .last()
                .is_none_or(|last| !Rc::ptr_eq(&last.declaration, &declaration) || last.branch != branch)
            {
                self.has_rival_types |= !entries.is_empty();
                entries.push(TypeEntry { declaration: Rc::clone(&declaration), branch });
            }
        }
        if is_own {
            self.own.push(declaration);
        }
    }

    fn mention(&mut self, key: Key, branch: BranchId, unit: &Unit) {
        let anchor = unit.branches[branch].anchor;
        let known = self.mentions.entry(key).or_default();
        if known.last().is_none_or(|&last| !unit.branches.encloses(last, anchor)) {
            known.push(anchor);
        }
    }

    /// Notes the words that stand where only a type, a qualifier or a constant can.
    fn note_mentions(&mut self, lexemes: &[Lexeme], unit: &Unit) {
        let (mut brackets, mut parens) = (0_usize, 0_usize);
        for (at, word) in lexemes.iter().enumerate() {
            parens = word.role.depth_within(Role::OpenParen, parens);
            brackets = word.role.depth_within(Role::OpenBracket, brackets);
            let (before, after) = (role_at(lexemes, at.wrapping_sub(1)), role_at(lexemes, at + 1));
            let is_mention = match word.role {
                Role::Name if before == Some(Role::Tag) => {
                    if parens > 0 && !self.mentions.contains_key(&Key::Tag(word.symbol)) {
                        self.tags_met_in_lists.insert(word.symbol);
                    }
                    self.mention(Key::Tag(word.symbol), word.branch, unit);
                    false
                }
                Role::Name => match after {
                    _ if brackets > 0 => true,
                    Some(Role::Comma | Role::CloseParen | Role::CloseBrace | Role::Equals) => {
                        matches!(before, Some(Role::OpenParen | Role::OpenBrace | Role::Comma | Role::Const))
                    }
                    Some(Role::OpenParen) => {
                        is_grouping(lexemes, at + 1) || looks_like_macro(unit.text(word))
                    }
                    Some(role) => role == Role::Star || role <= Role::Assertion,
                    None => false,
                },
                Role::Basic => unit.text(word).starts_with('_'),
                Role::TypeOperator | Role::Qualifier | Role::Convention | Role::Attribute => true,
                _ => false,
            };
            if is_mention {
                self.mention(Key::Name(word.symbol), word.branch, unit);
            }
        }
    }

    /// The tags that get a body. It also notes those that are announced without one.
    fn tags_with_body(&mut self, lexemes: &[Lexeme], is_typedef: bool, unit: &Unit) -> Vec<(Key, BranchId)> {
        let mut tags = Vec::new();
        let is_keyword =
            |at: &usize| lexemes[*at].role == Role::Tag || (*at == 0 && unit.text(&lexemes[0]) == "class");
        for keyword in (0..lexemes.len()).filter(is_keyword) {
            let head = TagHead::read(lexemes, keyword, unit);
            let Some(name) = head.name else { continue };
            // The name or the body may stand under a condition of its own.
            let branch = head.body.map(|open| lexemes[open].branch.max(name.branch));
            tags.extend(branch.map(|branch| (Key::Tag(name.symbol), branch)));
            if (is_typedef && keyword <= 2) || role_at(lexemes, head.end) == Some(Role::Semicolon) {
                self.announced_tags.entry(name.symbol).or_insert(self.time);
            }
        }
        tags
    }

    fn note_noreturn(&mut self, declaration: Declaration, unit: &Unit) {
        let says_so = |word: &Lexeme| word.is_word() && spells_noreturn(unit.text(word));
        if declaration.namespaces.is_empty() && declaration.lexemes.iter().any(says_so) {
            let declaration = Rc::new(declaration);
            for name in declaration.lexemes.iter().filter(|word| word.role == Role::Name) {
                let known = self.included_noreturns.entry(name.symbol).or_default();
                if known.last().is_none_or(|last| !Rc::ptr_eq(last, &declaration)) {
                    known.push(Rc::clone(&declaration));
                }
            }
        }
    }

    fn note_body(&mut self, declaration: &Declaration, unit: &Unit) {
        let lexemes = &declaration.lexemes;
        // GNU's `extern inline` leaves room for a definition elsewhere.
        if has_outer(lexemes, Role::Extern) {
            return;
        }
        let is_name =
            |at: &usize| lexemes[*at].role == Role::Name && role_at(lexemes, at + 1) == Some(Role::OpenParen);
        let names = outer_indices(lexemes).filter(is_name).map(|at| lexemes[at]);
        if let Some(name) = names.min_by_key(|name| looks_like_macro(unit.text(name))) {
            self.included_bodies.entry(name.symbol).or_default().push(declaration.branch);
        }
    }
}

/// What stands between `struct`, `union` or `enum` and the rest of a declaration.
pub struct TagHead {
    pub name: Option<Lexeme>,
    /// The index of its `{`.
    pub body: Option<usize>,
    /// It names a base class or an underlying type.
    pub has_base: bool,
    /// The index after it, and after any body.
    pub end: usize,
}

impl TagHead {
    pub fn read(lexemes: &[Lexeme], keyword: usize, unit: &Unit) -> Self {
        const LONGEST: usize = 32;
        let mut names: Vec<(Lexeme, usize)> = Vec::new();
        let mut at = keyword + 1;
        let mut has_base = false;
        for _ in 0..LONGEST {
            let is_call = role_at(lexemes, at + 1) == Some(Role::OpenParen);
            match role_at(lexemes, at) {
                Some(Role::OpenBrace) => {
                    let written = names.iter().filter(|(name, end)| {
                        !matches!(unit.text(name), "class" | "final")
                            && role_at(lexemes, *end) != Some(Role::OpenParen)
                    });
                    let name = written.map(|(name, _)| *name).next_back();
                    return Self { name, body: Some(at), has_base, end: step_over(lexemes, at) };
                }
                Some(Role::Name) if !has_base => {
                    names.push((lexemes[at], at + 1));
                    let is_macro = is_call && names.len() == 1 && looks_like_macro(unit.text(&lexemes[at]));
                    at = if is_macro { step_over(lexemes, at + 1) } else { at + 1 };
                }
                Some(Role::Annotation) if is_call => at = step_over(lexemes, at + 1),
                Some(Role::OpenBracket) if names.is_empty() => at = step_over(lexemes, at),
                Some(Role::Colon) => (has_base, at) = (true, at + 1),
                Some(Role::Tag | Role::Attribute | Role::Doubt | Role::Filler) if names.is_empty() => at += 1,
                Some(role) if has_base && role != Role::Semicolon => at += 1,
                _ => break,
            }
        }
        let first = names.first();
        Self {
            name: first.map(|tag| tag.0),
            body: None,
            has_base: false,
            end: first.map_or(keyword + 1, |tag| tag.1),
        }
    }
}

/// The names that a typedef seems to declare.
pub fn typedef_names(lexemes: &[Lexeme], unit: &Unit) -> Vec<Lexeme> {
    let mut names = Vec::new();
    let mut at = 0;
    let mut has_type = false;
    while let Some(lexeme) = lexemes.get(at) {
        let next = lexemes.get(at + 1);
        if lexeme.role == Role::Tag {
            has_type = true;
            at = TagHead::read(lexemes, at, unit).end;
            continue;
        }
        let ends_declarator = next.is_none_or(|next| match next.role {
            Role::Name => has_type && looks_like_macro(unit.text(next)),
            Role::OpenParen => !is_grouping(lexemes, at + 1),
            Role::Annotation => has_type,
            role => role > Role::Assertion && role != Role::Star,
        });
        if lexeme.role == Role::Name && ends_declarator {
            names.push(*lexeme);
        }
        has_type |= lexeme.is_type_keyword() || lexeme.role == Role::Name;
        let is_entered = lexeme.role == Role::OpenParen && is_grouping(lexemes, at);
        at = if is_entered { at + 1 } else { step_over(lexemes, at) };
    }
    names
}
