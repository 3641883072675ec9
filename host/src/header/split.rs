//! Cuts the stream of lexemes into declarations, with the branches of an `#if` side by side in it.

use std::rc::Rc;

use smart_default::SmartDefault;

use super::catalog::Catalog;
use super::lexeme::{Lexeme, MAX_NESTING, Role, looks_like_macro};
use super::preprocess::Unit;
use super::preprocess::branches::BranchId;
use crate::c::Include;
use crate::c::braces::{Brace, classify, scope_names};
use crate::header::ReadOptions;

/// One declaration or function definition at file or namespace scope.
#[derive(Debug)]
pub struct Declaration {
    /// Up to its `;` or `}`. Of a function's body or an initializer, little but the braces is kept.
    pub lexemes: Vec<Lexeme>,
    /// Where it ends.
    pub branch: BranchId,
    pub namespaces: Rc<[String]>,
    /// It stands in a namespace that only C++ compilers see, and is read as the others see it.
    pub is_only_for_c: bool,
    pub has_body: bool,
    /// Every bracket in it is closed.
    pub is_closed: bool,
    /// The offset after its last lexeme, kept or not.
    pub end: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Depth {
    parens: usize,
    braces: usize,
    /// Open brackets of all kinds.
    brackets: usize,
    /// How many stars have just come in a row.
    stars: usize,
    outermost: Brace,
    /// The outermost parenthesis may be that of an unseen macro, whose arguments may hold a `;`.
    is_in_macro: bool,
    /// Where in the pending lexemes the last outermost brace closed.
    head_start: usize,
}

/// How things stood at an `#if`, for each of its branches to start from.
struct Fork {
    depth: Depth,
    length: usize,
    /// The lexemes before the `#if`, once a branch has used them up.
    used_prefix: Option<Vec<Lexeme>>,
    /// What earlier branches left unfinished.
    leftovers: Vec<Lexeme>,
    scopes: Option<Rc<Scope>>,
}

/// An open `namespace` or `extern "C"`.
struct Scope {
    namespaces: Rc<[String]>,
    /// Without `__cplusplus`, none of those is open.
    is_only_for_cpp: bool,
    outer: Option<Rc<Scope>>,
    depth: usize,
}

#[derive(SmartDefault)]
pub struct Splitter {
    pub catalog: Catalog,
    pending: Vec<Lexeme>,
    #[default(Lexeme::NOWHERE)]
    latest: Lexeme,
    is_own: bool,
    depth: Depth,
    forks: Vec<Fork>,
    scopes: Option<Rc<Scope>>,
    /// The inline copy writes out a macro that defines a function, so it needs all that the macro made.
    keeps_macro_bodies: bool,
}

impl Splitter {
    pub fn new(options: &ReadOptions) -> Self {
        Self { keeps_macro_bodies: options.mocks_inlines, ..Self::default() }
    }

    pub fn is_in_body(&self) -> bool {
        self.depth.braces > 0 && self.depth.outermost != Brace::Members
    }

    /// Whether what comes next is within braces, or goes on with a typedef or a struct.
    pub fn is_in_type(&self) -> bool {
        self.depth.braces + self.depth.head_start > 0
            || self.pending.iter().take(MAX_NESTING).any(|word| word.role == Role::Typedef)
    }

    pub fn note_include(&mut self, include: &Include, is_found: bool, branch: BranchId, unit: &mut Unit) {
        self.catalog.note_include(include, is_found, branch, unit);
        if let Some(&last) = self.pending.last().filter(|_| !is_found) {
            self.push(Lexeme { branch, ..last.mark(Role::Doubt) }, self.is_own, unit);
        }
    }

    /// `is_own` tells that the lexeme stands in the mocked header.
    pub fn push(&mut self, mut lexeme: Lexeme, is_own: bool, unit: &Unit) {
        if is_own != self.is_own && !lexeme.is_mark() {
            // What a file leaves dangling, such as an unseen macro, is no part of the next declaration.
            if self.depth.braces + self.depth.parens == 0
                && self.pending.iter().all(|word| !word.is_type_keyword())
            {
                self.end_declaration(false, unit);
            }
            self.is_own = is_own;
        }
        if !is_own {
            (lexeme.start, lexeme.end) = (0, 0);
        }
        self.latest = lexeme;
        if self.is_too_deep(&lexeme) {
            self.catalog.too_deep = self.catalog.too_deep.or(Some(lexeme).filter(|_| is_own));
        }
        match lexeme.role {
            Role::If => self.fork(),
            Role::Else => self.next_branch(),
            Role::EndIf => self.join(),
            Role::Doubt if self.depth.braces == 0 => {}
            Role::Semicolon if self.pending.is_empty() => {}
            _ if self.depth.braces > 0 => self.push_in_braces(lexeme, unit),
            Role::OpenBrace => self.open_brace(lexeme, unit),
            Role::CloseBrace => {
                self.end_declaration(false, unit);
                self.scopes = self.scopes.take().and_then(|scope| scope.outer.clone());
            }
            Role::Semicolon if self.depth.parens == 0 || !self.depth.is_in_macro => {
                self.pending.push(lexeme);
                self.end_declaration(false, unit);
            }
            role => {
                if role == Role::OpenParen && self.depth.parens == 0 {
                    let has_type = self.pending.iter().rev().take(3).any(Lexeme::is_type_keyword);
                    self.depth.is_in_macro = !has_type
                        && self.pending.last().is_some_and(|name| looks_like_macro(unit.text(name)));
                }
                self.depth.parens = role.depth_within(Role::OpenParen, self.depth.parens);
                self.pending.push(lexeme);
            }
        }
    }

    /// Whether a lexeme passes the limit of nesting. It is known at once, so that no time goes on the rest of the file.
    fn is_too_deep(&mut self, lexeme: &Lexeme) -> bool {
        let depth = &mut self.depth;
        depth.stars = if lexeme.role == Role::Star { depth.stars + 1 } else { 0 };
        depth.brackets = lexeme.role.depth_after(depth.brackets);
        depth.brackets.max(depth.stars) > MAX_NESTING && !self.is_in_body()
    }

    pub fn finish(mut self, unit: &Unit) -> Catalog {
        self.end_declaration(false, unit);
        self.catalog
    }

    fn push_in_braces(&mut self, lexeme: Lexeme, unit: &Unit) {
        self.depth.braces = lexeme.role.depth_within(Role::OpenBrace, self.depth.braces);
        let is_for_copy = self.keeps_macro_bodies && self.is_own && lexeme.is_from_macro;
        let follows_same_macro = || self.pending.last().is_some_and(|last| last.start == lexeme.start);
        if !self.is_in_body() || (is_for_copy && follows_same_macro()) {
            self.pending.push(lexeme);
        }
        if self.depth.braces == 0 && self.depth.parens == 0 {
            self.depth.head_start = self.pending.len();
            if self.depth.outermost == Brace::Body {
                self.end_declaration(true, unit);
            }
        }
    }

    fn open_brace(&mut self, brace: Lexeme, unit: &Unit) {
        if self.depth.parens == 0 {
            if let Some(names) = scope_names(&self.pending, |word| unit.text(word)) {
                self.open_scope(names, unit.cpp_branch(brace.branch) != BranchId::ROOT);
                return;
            }
            let head = self.pending.get(self.depth.head_start..).unwrap_or_default();
            self.depth.outermost = classify(head, |word| unit.text(word));
        } else {
            self.depth.outermost = Brace::Members;
        }
        self.depth.braces = 1;
        self.pending.push(brace);
    }

    fn open_scope(&mut self, names: Vec<String>, is_for_cpp: bool) {
        self.take_pending();
        let depth = self.scopes.as_ref().map_or(0, |outer| outer.depth + 1);
        if depth < MAX_NESTING {
            let is_only_for_cpp = (is_for_cpp || names.is_empty())
                && self.scopes.as_ref().is_none_or(|outer| outer.is_only_for_cpp);
            let namespaces = self.namespaces().iter().cloned().chain(names).collect();
            self.scopes =
                Some(Rc::new(Scope { namespaces, is_only_for_cpp, outer: self.scopes.take(), depth }));
        } else {
            self.catalog.too_deep = self.catalog.too_deep.or(Some(self.latest).filter(|_| self.is_own));
        }
    }

    fn namespaces(&self) -> Rc<[String]> {
        self.scopes.as_ref().map_or_else(Rc::default, |scope| Rc::clone(&scope.namespaces))
    }

    fn take_pending(&mut self) -> Vec<Lexeme> {
        for fork in
            self.forks.iter_mut().rev().take_while(|fork| fork.length > 0 && fork.used_prefix.is_none())
        {
            // Copying a long one for each branch would take quadratic time, and real ones are short.
            let is_short = fork.length <= MAX_NESTING;
            fork.used_prefix =
                Some(self.pending.get(..fork.length).filter(|_| is_short).unwrap_or_default().to_vec());
        }
        self.depth = Depth::default();
        std::mem::replace(&mut self.pending, Vec::with_capacity(32))
    }

    fn end_declaration(&mut self, has_body: bool, unit: &Unit) {
        let Some(last) = self.pending.last() else { return };
        let last = if has_body { self.latest } else { *last };
        let is_closed = self.depth.braces == 0 && (self.depth.parens == 0 || last.role == Role::Semicolon);
        let is_only_for_c = self.is_outside_namespace_in_c(last.branch, has_body, unit);
        let namespaces = if is_only_for_c { Rc::default() } else { self.namespaces() };
        let lexemes = self.take_pending();
        let declaration = Declaration {
            lexemes,
            branch: last.branch,
            namespaces,
            is_only_for_c,
            has_body,
            is_closed,
            end: last.end,
        };
        self.catalog.add(declaration, self.is_own, unit);
    }

    /// Whether the pending declaration is C that a header puts in a namespace for the sake of C++.
    fn is_outside_namespace_in_c(&self, branch: BranchId, has_body: bool, unit: &Unit) -> bool {
        let is_cpp = |word: &Lexeme| unit.text(word) == "class" || (word.role == Role::Static && !has_body);
        self.scopes.as_ref().is_some_and(|scope| scope.is_only_for_cpp && !scope.namespaces.is_empty())
            && unit.cpp_branch(branch) == BranchId::ROOT
            && !self.pending.iter().any(is_cpp)
    }

    fn fork(&mut self) {
        let (depth, length, scopes) = (self.depth, self.pending.len(), self.scopes.clone());
        self.forks.push(Fork { depth, length, used_prefix: None, leftovers: Vec::new(), scopes });
    }

    fn next_branch(&mut self) {
        let Some(fork) = self.forks.last_mut() else { return };
        match fork.used_prefix.take() {
            Some(prefix) => fork.leftovers.extend(std::mem::replace(&mut self.pending, prefix)),
            None => fork.leftovers.extend(self.pending.drain(fork.length.min(self.pending.len())..)),
        }
        fork.length = self.pending.len();
        self.depth = fork.depth;
        self.scopes.clone_from(&fork.scopes);
    }

    fn join(&mut self) {
        let Some(fork) = self.forks.pop() else { return };
        let at = if fork.used_prefix.is_some() { 0 } else { fork.length.min(self.pending.len()) };
        self.pending.splice(at..at, fork.leftovers);
    }
}
