//! What a source defines and what it needs from others, read from the preprocessor's output.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::spelling;
use crate::c::CFile;
use crate::c::brackets::outer_indices;
use crate::c::expansion::{Expansion, VisitId};
use crate::c::expression::integer;
use crate::c::outline::{Outline, Scope, Statement};
use crate::c::role::{HasRole, Role};
use crate::c::token::Token;

/// The keywords that may stand before parentheses.
const OPERATORS: [&str; 13] = [
    "if",
    "else",
    "for",
    "while",
    "do",
    "switch",
    "case",
    "return",
    "sizeof",
    "_Generic",
    "_Alignof",
    "alignof",
    "__alignof__",
];

/// How the names of the compiler's own functions start.
const BUILT_IN: [&str; 4] = ["__builtin_", "__sync_", "__atomic_", "__c11_"];

#[derive(Default)]
pub struct Needs {
    /// The functions that other files can call.
    pub public: Vec<String>,
    /// For those that no header declares, the prototype, if a test can repeat it.
    pub declarations: HashMap<String, String>,
    /// The headers that declare what it uses and does not define, less the system's.
    pub headers: HashSet<VisitId>,
    /// What it uses, and no header declares.
    pub homeless: Vec<String>,
    /// The inline functions that it calls, and that cannot run on a PC. Their headers are among the others.
    pub hardware: Vec<String>,
}

/// The names at file scope, and where each comes from.
#[derive(Default)]
struct Names<'t> {
    declared: HashMap<&'t str, Vec<(VisitId, &'t [Token<'t>])>>,
    bodies: IndexMap<&'t str, (VisitId, &'t [Token<'t>])>,
    statics: HashSet<&'t str>,
    /// The variables that the source defines.
    variables: HashSet<&'t str>,
}

impl Needs {
    /// `is_header` tells a header from the source and the parts that it includes.
    pub fn of(expansion: &Expansion, is_header: impl Fn(VisitId) -> bool) -> Self {
        let file = CFile::new(&expansion.output);
        let outline = Outline::of(&file);
        let visit_of = |token: &Token<'_>| expansion.origin(token.span.start).0;
        let mut names = Names::default();
        names.bodies.extend(outline.bodies().map(|(name, body)| (&*name.text, (visit_of(name), body))));
        for statement in outline.statements.iter().filter(|statement| statement.scope != Scope::Members) {
            names.add(&outline, statement, visit_of(&outline.code[statement.tokens.start]));
        }

        let mut needs = Self::default();
        for (name, (visit, _)) in &names.bodies {
            if !is_header(*visit) && !names.statics.contains(name) {
                needs.public.push((*name).into());
            }
        }
        needs.declarations = names.missing_declarations(&outline, |token| is_header(visit_of(token)));
        let own = outline.statements.iter().map(|statement| &outline.code[statement.tokens.clone()]);
        let own = own.filter(|tokens| !is_header(visit_of(&tokens[0])));
        let mut used: IndexSet<_> = IndexSet::new();
        for tokens in own {
            // A declaration is no use.
            let declares = |name: &&str| {
                let mut places = names.declared.get(name).into_iter().flatten();
                places.any(|(_, declaration)| std::ptr::eq(*declaration, tokens))
            };
            used.extend(words_used(tokens).filter(|name| !declares(name)));
        }
        let mut next = 0;
        while let Some(&name) = used.get_index(next) {
            next += 1;
            let declarations = names.declared.get(name).map_or(&[][..], Vec::as_slice);
            let in_header = declarations.iter().map(|(visit, _)| *visit).find(|visit| is_header(*visit));
            match (names.bodies.get(name), in_header) {
                (Some((visit, _)), _) if !is_header(*visit) || expansion.visits[*visit].is_system => {}
                (Some((visit, _)), _) if names.needs_hardware(name) => {
                    needs.headers.insert(*visit);
                    needs.hardware.push(name.into());
                }
                (Some((_, body)), _) => used.extend(words_used(body)),
                _ if names.variables.contains(name) => {}
                (None, Some(visit)) if expansion.visits[visit].is_system => {}
                (None, Some(visit)) => drop(needs.headers.insert(visit)),
                (None, None) if declarations.is_empty() => {}
                (None, None) => needs.homeless.push(name.into()),
            }
        }
        let calls = outline.calls.iter().filter(|call| call.scope == Scope::Block);
        let called = calls.map(|call| &outline.code[call.name]).filter(|name| !is_header(visit_of(name)));
        needs.homeless.extend(names.undeclared(&outline.code, called));
        needs
    }
}

impl<'t> Names<'t> {
    fn add(&mut self, outline: &'t Outline<'t>, statement: &Statement, visit: VisitId) {
        let tokens = &outline.code[statement.tokens.clone()];
        let has = |role| outer_indices(tokens).any(|at| tokens[at].role() == role);
        if has(Role::Typedef) || (statement.scope != Scope::File && !has(Role::Extern)) {
            return;
        }
        let calls = outline.calls[statement.calls.clone()].iter().filter(|_| !has(Role::Equals));
        let functions: Vec<_> = calls.map(|call| &*outline.code[call.name].text).collect();
        if has(Role::Static) {
            self.statics.extend(&functions);
        }
        let variables: Vec<_> = variables_in(tokens).collect();
        let declared = if has(Role::Extern) && !has(Role::Equals) {
            [functions, variables].concat()
        } else {
            self.variables.extend(variables);
            functions
        };
        for name in declared {
            self.declared.entry(name).or_default().push((visit, tokens));
        }
    }

    /// The prototypes of the source's functions that no header has, unless they need a type of the source's own.
    fn missing_declarations(
        &self,
        outline: &Outline<'_>,
        is_in_header: impl Fn(&Token<'_>) -> bool,
    ) -> HashMap<String, String> {
        let known = outline.code.iter().filter(|token| token.is_word() && is_in_header(token));
        let known: HashSet<_> = known.map(|word| &*word.text).collect();
        let mut declarations = HashMap::new();
        for statement in outline.statements.iter().filter(|statement| statement.scope == Scope::File) {
            let Some(call) = outline.calls[statement.calls.clone()].last().filter(|call| call.has_body)
            else {
                continue;
            };
            let (name, head) = (&*outline.code[call.name].text, &outline.code[statement.tokens.clone()]);
            let mut places = self.declared.get(name).into_iter().flatten();
            let is_declared = places.any(|(_, declaration)| is_in_header(&declaration[0]));
            if let [prototype @ .., _brace] = head
                && !is_declared
                && call.close == Some(statement.tokens.end - 2)
                && (0..prototype.len()).all(|at| can_be_repeated(prototype, at, name, &known))
            {
                declarations.insert(name.into(), spelling(prototype));
            }
        }
        declarations
    }

    /// Those of some called names that nothing declares, as a chip's intrinsics are for another processor.
    fn undeclared(
        &self,
        code: &[Token<'_>],
        called: impl Iterator<Item = &'t Token<'t>>,
    ) -> IndexSet<String> {
        // A pointer to a function, or a type, also stands somewhere without parentheses.
        let others: HashSet<_> =
            code.array_windows().filter(|[_, next]| !next.is("(")).map(|[word, _]| &*word.text).collect();
        let is_known = |name: &str| {
            self.declared.contains_key(name)
                || others.contains(name)
                || OPERATORS.contains(&name)
                || BUILT_IN.iter().any(|start| name.starts_with(start))
        };
        called.filter(|name| !is_known(&name.text)).map(|name| name.text.to_string()).collect()
    }

    /// Whether an inline function, or one that it calls, has assembly or makes a pointer of a number.
    fn needs_hardware(&self, name: &'t str) -> bool {
        let (mut reached, mut next) = (IndexSet::from([name]), 0);
        while let Some(name) = reached.get_index(next) {
            let body = self.bodies[name].1;
            if (0..body.len()).any(|at| starts_hardware_access(&body[at..])) {
                return true;
            }
            reached.extend(words_used(body).filter(|callee| self.bodies.contains_key(callee)));
            next += 1;
        }
        false
    }
}

/// Whether a token in the prototype of `function` means the same in a file that has only the `known` words.
fn can_be_repeated(prototype: &[Token<'_>], at: usize, function: &str, known: &HashSet<&str>) -> bool {
    let is_parameter = || {
        let follows_type =
            at > 0 && !matches!(prototype[at - 1].role(), Role::OpenParen | Role::Comma | Role::Tag);
        follows_type && prototype.get(at + 1).is_some_and(|next| [",", ")", "["].contains(&&*next.text))
    };
    match prototype[at].role() {
        Role::Name => prototype[at].is(function) || known.contains(&*prototype[at].text) || is_parameter(),
        Role::Static | Role::Inline | Role::Annotation => false,
        _ => true,
    }
}

fn starts_hardware_access(tokens: &[Token<'_>]) -> bool {
    match tokens {
        [word, ..] if ["asm", "__asm", "__asm__"].contains(&&*word.text) => true,
        [star, close, rest @ ..] if star.is("*") && close.is(")") => {
            let operand = rest.iter().find(|token| !token.is("("));
            operand.and_then(|number| integer(&number.text)).is_some_and(|address| address != 0)
        }
        _ => false,
    }
}

/// The names that a declaration gives to anything but functions.
fn variables_in<'t>(tokens: &'t [Token<'t>]) -> impl Iterator<Item = &'t str> {
    outer_indices(tokens).filter_map(|at| {
        let ends_name = |next: &Token<'_>| {
            matches!(
                next.role(),
                Role::Semicolon | Role::Comma | Role::OpenBracket | Role::Equals | Role::Annotation
            )
        };
        let name = match &tokens[at..] {
            _ if at > 0 && (tokens[at - 1].is("=") || tokens[at - 1].is("&")) => return None,
            [open, star, rest @ ..] if open.is("(") && star.is("*") => {
                rest.iter().find(|token| token.role() == Role::Name)?
            }
            [name, next, ..] if ends_name(next) && (at == 0 || tokens[at - 1].role() != Role::Tag) => name,
            _ => return None,
        };
        (name.role() == Role::Name).then_some(&*name.text)
    })
}

/// The names in some code, less those of members.
fn words_used<'t>(tokens: &'t [Token<'t>]) -> impl Iterator<Item = &'t str> {
    let is_member = |at: usize| at > 0 && (tokens[at - 1].is(".") || tokens[at - 1].is("->"));
    (0..tokens.len()).filter(move |&at| tokens[at].is_word() && !is_member(at)).map(|at| &*tokens[at].text)
}
