//! The functions and macro calls of a file as it is written.
//!
//! Macros and conditionals can make brackets seem unbalanced, and must not hide what follows. So every statement is
//! listed, however deep it seems to stand.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::CFile;
use super::braces::{Brace, classify, scope_names};
use super::brackets::outer_indices;
use super::role::{HasRole, Role};
use super::token::Token;
use crate::base::source::Source;

/// All indices point into `code`.
#[derive(Default)]
pub struct Outline<'a> {
    /// The tokens outside directives, less those that are ruled out, as by `#if 0`.
    pub code: Vec<Token<'a>>,
    pub statements: Vec<Statement>,
    pub calls: Vec<Call>,
    /// Every brace has its partner.
    pub is_balanced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Also within `extern "C"` or a namespace.
    File,
    Members,
    Block,
}

/// The tokens up to a `;`, `{` or `}`, and that one.
pub struct Statement {
    pub tokens: Range<usize>,
    pub scope: Scope,
    /// Indices into [`Outline::calls`].
    pub calls: Range<usize>,
}

/// A name before parentheses. Without the macros, a function's declaration and a macro's call look alike.
pub struct Call {
    pub name: usize,
    pub open: usize,
    /// `None` if a `;` comes first.
    pub close: Option<usize>,
    /// The words and attributes that stand right before the name.
    pub result: Range<usize>,
    /// Where its statement starts, or goes on after a directive. What stands before that may be conditional.
    pub lead: usize,
    pub scope: Scope,
    /// Its statement opens the body of a function.
    pub has_body: bool,
}

impl<'a> Outline<'a> {
    pub fn of(file: &'a CFile<'a>) -> Self {
        let lines = file.lines().filter(|line| line.directive.is_none() && !line.standing.is_ruled_out);
        let code: Vec<_> = lines.flat_map(|line| line.tokens).cloned().collect();
        let mut reader = Reader {
            closers: closers(&code),
            outline: Self { code, is_balanced: true, ..Self::default() },
            scopes: vec![(Scope::File, 0)],
            ..Reader::default()
        };
        reader.read(file);
        reader.outline
    }

    /// The words that stand right before a name, such as `static void`.
    pub fn result_words(&self, call: &Call) -> impl Iterator<Item = &Token<'a>> {
        let words = &self.code[call.result.clone()];
        outer_indices(words).map(|at| &words[at])
    }

    /// The name of each function that is defined at file scope, and what stands between its braces.
    pub fn bodies(&self) -> impl Iterator<Item = (&Token<'a>, &[Token<'a>])> {
        self.statements.chunk_by(|_, next| next.scope != Scope::File).filter_map(|statements| {
            let [head, .., last] = statements else { return None };
            let call = self.calls[head.calls.clone()].last().filter(|call| call.has_body)?;
            Some((&self.code[call.name], &self.code[head.tokens.end..last.tokens.end - 1]))
        })
    }

    /// The names of the functions that have a body, without any C++ scope. Macros in their heads are among them.
    pub fn defined_functions(&self) -> impl Iterator<Item = &str> {
        let is_function = |call: &&Call| match call.scope {
            Scope::File => true,
            Scope::Members => false,
            Scope::Block => self.result_words(call).any(|word| word.role().is_type_keyword()),
        };
        self.calls
            .iter()
            .filter(|call| call.has_body)
            .filter(is_function)
            .map(|call| &*self.code[call.name].text)
    }
}

/// The names of the functions that a source defines.
pub fn defined_functions(source: &Source) -> FxHashSet<String> {
    Outline::of(&CFile::new(source)).defined_functions().map(String::from).collect()
}

/// For each `(`, the index of its `)`.
fn closers(code: &[Token<'_>]) -> FxHashMap<usize, usize> {
    let (mut closers, mut unclosed) = (FxHashMap::default(), Vec::new());
    for (at, token) in code.iter().enumerate() {
        match &*token.text {
            "(" => unclosed.push(at),
            ")" => closers.extend(unclosed.pop().map(|open| (open, at))),
            // Each branch of a conditional may have opened the same one.
            ";" => unclosed.clear(),
            _ => {}
        }
    }
    closers
}

#[derive(Default)]
struct Reader<'a> {
    outline: Outline<'a>,
    closers: FxHashMap<usize, usize>,
    /// Every scope that was opened, with the index of the one around it.
    scopes: Vec<(Scope, usize)>,
    scope: usize,
    at: usize,
    lead: usize,
    /// Where the latest run of words starts.
    words: usize,
    /// Braces before this index stand among a macro's arguments.
    arguments_end: usize,
    /// The latest call that may head a K&R definition.
    old_style: Option<usize>,
}

impl Reader<'_> {
    fn read(&mut self, file: &CFile<'_>) {
        // Each branch of a conditional starts from the scope at its `#if`, as each may open the same body.
        let mut forks = FxHashMap::default();
        for conditional in &file.conditionals {
            forks
                .extend(conditional.lines.windows(2).skip(1).map(|branch| (branch[0], conditional.lines[0])));
        }
        let (mut scope_at_line, mut fork, mut end) = (Vec::new(), None, 0);
        let mut is_after_directive = false;
        for (number, line) in file.lines().enumerate() {
            if let Some(&start) = fork.filter(|_| !line.standing.is_ruled_out) {
                self.scope = scope_at_line[start];
            }
            scope_at_line.push(self.scope);
            fork = forks.get(&number);
            if line.directive.is_some() || line.standing.is_ruled_out {
                is_after_directive = true;
                continue;
            }
            let start = end;
            end += line.tokens.len();
            while self.at < end {
                self.step();
                if std::mem::take(&mut is_after_directive) {
                    self.lead = self.lead.max(start);
                }
            }
        }
        self.end_statement();
        self.outline.is_balanced &= self.scope == 0;
    }

    fn step(&mut self) {
        let role = self.outline.code[self.at].role();
        if let Some((name, open)) = self.call_here() {
            return self.add_call(name, open);
        }
        let operand_end = self.closers.get(&(self.at + 1)).filter(|_| role == Role::Annotation);
        self.at = operand_end.unwrap_or(&self.at) + 1;
        if !role.is_word() {
            self.words = self.at;
        }
        let is_brace = matches!(role, Role::OpenBrace | Role::CloseBrace) && self.at > self.arguments_end;
        if role == Role::Semicolon || is_brace {
            self.end_statement();
            match role {
                Role::OpenBrace => self.open_brace(),
                Role::CloseBrace => {
                    self.outline.is_balanced &= self.scope != 0;
                    self.scope = self.scopes[self.scope].1;
                }
                _ => {}
            }
        }
    }

    /// The indices of the name and the `(` of `name(` or `(name)(`.
    fn call_here(&self) -> Option<(usize, usize)> {
        let (code, at) = (&self.outline.code, self.at);
        let is = |at: usize, text| code.get(at).is_some_and(|token| token.is(text));
        let is_name = |at: usize| code.get(at).is_some_and(|token| token.role() == Role::Name);
        let is_wrapped_name =
            |at: usize| is(at, "(") && is(at + 2, ")") && is(at + 3, "(") && is_name(at + 1);
        if is_wrapped_name(at) {
            return Some((at + 1, at + 3));
        }
        // In `size_t (*find(int key))(void)`, the first name is that of a type.
        let wraps_pointer = || {
            let close = self.closers.get(&(at + 1));
            is(at + 2, "*") && close.is_some_and(|close| is(close + 1, "(") || is(close + 1, "["))
        };
        (is(at + 1, "(") && is_name(at) && !is_wrapped_name(at + 1) && !wraps_pointer())
            .then_some((at, at + 1))
    }

    fn add_call(&mut self, name: usize, open: usize) {
        let Outline { code, calls, .. } = &mut self.outline;
        let (close, result, scope) =
            (self.closers.get(&open).copied(), self.words..self.at, self.scopes[self.scope].0);
        self.at = open + 1;
        if let Some(close) = close {
            let has_only_names =
                || code[open + 1..close].iter().all(|token| matches!(token.role(), Role::Name | Role::Comma));
            if close > open + 1 && code.get(close + 1).is_some_and(Token::is_word) && has_only_names() {
                self.old_style = Some(calls.len());
            }
            self.arguments_end = self.arguments_end.max(close);
            // A function's parameters are passed over, but a macro's arguments may hold whole functions.
            if !result.is_empty() {
                self.at = close + 1;
            }
        }
        self.words = self.at;
        calls.push(Call { name, open, close, result, lead: self.lead, scope, has_body: false });
    }

    fn end_statement(&mut self) {
        let Outline { statements, calls, .. } = &mut self.outline;
        let (start, first_call) = statements.last().map_or((0, 0), |last| (last.tokens.end, last.calls.end));
        if start < self.at {
            let scope = self.scopes[self.scope].0;
            statements.push(Statement { tokens: start..self.at, scope, calls: first_call..calls.len() });
        }
        self.lead = self.at;
    }

    /// Enters the `{` that has ended the last statement.
    fn open_brace(&mut self) {
        let Outline { code, statements, calls, .. } = &mut self.outline;
        let statement = &statements[statements.len() - 1];
        let head = &code[statement.tokens.start..statement.tokens.end - 1];
        let scope = match classify(head, |token| &token.text) {
            _ if scope_names(head, |token| &token.text).is_some() => statement.scope,
            Brace::Members => Scope::Members,
            Brace::Initializer => Scope::Block,
            Brace::Body => {
                let heading = match self.old_style.take() {
                    Some(call) if head.is_empty() && statement.scope == Scope::File => call..call + 1,
                    _ => statement.calls.clone(),
                };
                calls[heading].iter_mut().for_each(|call| call.has_body = true);
                Scope::Block
            }
        };
        self.scopes.push((scope, self.scope));
        self.scope = self.scopes.len() - 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_only_functions_with_a_body() {
        let text = "int a(void); int t[] = { 1 }; struct s { int x; };\n/* int b(void) {} */
            FUNC(void, CODE) c (int x) { if (x) { d(); } }
            size_t (*e(int n))(int) { return 0; }  int (g)(void) { return '}'; }
            #if A\nint h(int a) {\n#else\nT h(void) {\n#endif\n}\nextern \"C\" { T K::i() {} }
            j(a, b) struct s a; int (*b)(); { } struct k { int l() {} };";
        let source = Source::new("a.c", text);
        let file = CFile::new(&source);
        let names = Outline::of(&file).defined_functions().collect::<Vec<_>>().join(" ");
        assert_eq!(names, "FUNC c e g h h i j");
    }
}
