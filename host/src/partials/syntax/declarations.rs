//! Declarations (C11 6.7) and function definitions (6.9.1).

use std::ops::Range;

use super::{Body, Context, Declaration, Declarator, Derivation, Facts, Parser, Space};
use crate::c::brackets::role_at;
use crate::c::role::Role;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keyword {
    Static,
    Extern,
    Inline,
    Typedef,
    Thread,
    Const,
    /// Any other word that leaves the type open.
    Qualifier,
    Type,
    Tag,
    /// A type with an operand in parentheses.
    TypeOf,
    /// Followed by parentheses, and no part of the type.
    Attribute,
}

impl Parser<'_> {
    pub(super) fn keyword(&self, ahead: usize) -> Option<Keyword> {
        let has_operand = self.peek(ahead + 1) == "(";
        Some(match (role_at(&self.tokens[..self.end], self.at + ahead)?, self.peek(ahead)) {
            (Role::Static, _) => Keyword::Static,
            (Role::Extern, _) => Keyword::Extern,
            (Role::Inline, _) => Keyword::Inline,
            (Role::Typedef, _) => Keyword::Typedef,
            (_, "constexpr") if self.is_word(ahead + 1) => Keyword::Typedef,
            (_, "_Thread_local" | "__thread") => Keyword::Thread,
            (_, "thread_local") if self.is_word(ahead + 1) => Keyword::Thread,
            (Role::Const, _) => Keyword::Const,
            (Role::TypeOperator, word) if has_operand && word != "decltype" => Keyword::TypeOf,
            (_, "_Atomic") if has_operand => Keyword::TypeOf,
            (Role::Volatile | Role::Qualifier | Role::Noreturn | Role::Filler, _)
            | (_, "auto" | "__cdecl" | "__stdcall" | "__fastcall") => Keyword::Qualifier,
            (Role::Void | Role::Basic, _) => Keyword::Type,
            (Role::Tag, _) => Keyword::Tag,
            (Role::Annotation, _) if has_operand && !self.is_asm(ahead) => Keyword::Attribute,
            (_, "[") if self.peek(ahead + 1) == "[" => Keyword::Attribute,
            _ => return None,
        })
    }

    fn is_asm(&self, ahead: usize) -> bool {
        matches!(self.peek(ahead), "asm" | "__asm" | "__asm__") && self.peek(ahead + 1) == "("
    }

    /// Whether the word here cannot be the declared name, as more of the type follows: `__far int *p`.
    fn precedes_declarator(&self) -> bool {
        let is_trailer = self.keyword(1) == Some(Keyword::Attribute) || self.is_asm(1);
        self.peek(1) == "*" || (self.is_word(1) && !is_trailer)
    }

    /// Reads one declaration, and at least one token.
    pub(super) fn declaration(&mut self, context: Context) -> Declaration {
        let start = self.at;
        while self.take("__extension__") {}
        let mut declaration = Declaration::default();
        let base = self.specifiers(&mut declaration);
        loop {
            let declarator = self.init_declarator(&declaration, base, context);
            let parameters = declarator.as_ref().and_then(|found| found.parameters.clone());
            declaration.declarators.extend(declarator);
            if let Some(parameters) = parameters.filter(|_| matches!(context, Context::File | Context::Block))
            {
                declaration.body = self.function_body(parameters);
            }
            if declaration.body.is_some() || context == Context::Parameter || !self.take(",") {
                break;
            }
        }
        if declaration.body.is_none() {
            // Either the `;`, or a stray body.
            if self.at == start || matches!(self.peek(0), ";" | "{") {
                self.skip();
            }
            // Without a type, this is `_Static_assert(...)` or the like.
            if declaration.specifiers.is_empty() {
                declaration.declarators.retain(|declarator| !declarator.is_function());
            }
        }
        Declaration { tokens: start..self.at, ..declaration }
    }

    fn specifiers(&mut self, declaration: &mut Declaration) -> Facts {
        let (start, mut facts, mut has_type) = (self.at, Facts::default(), false);
        loop {
            let keyword = self.keyword(0);
            match keyword {
                Some(Keyword::Static) => declaration.is_static = true,
                Some(Keyword::Extern) => declaration.is_extern = true,
                Some(Keyword::Inline) => declaration.is_inline = true,
                Some(Keyword::Typedef) => declaration.is_type = true,
                Some(Keyword::Thread) => declaration.thread_keyword = Some(self.at),
                Some(Keyword::Const) => facts.is_const = true,
                Some(Keyword::Qualifier) => {}
                Some(Keyword::Type) => has_type = true,
                Some(Keyword::Attribute) => {
                    self.attributes();
                    continue;
                }
                Some(Keyword::Tag) => {
                    declaration.type_body = self.tagged_type();
                    has_type = true;
                    continue;
                }
                Some(Keyword::TypeOf) => {
                    if self.peek(3) == ")" {
                        self.inherit(self.at + 2, &mut facts);
                    }
                    self.at += 1;
                    self.resolve_inside(Self::expressions);
                    has_type = true;
                    continue;
                }
                None if !self.is_word(0) => break,
                None if !has_type && self.is_type_name(self.peek(0)) => {
                    self.inherit(self.at, &mut facts);
                    self.mention(Space::Ordinary);
                    has_type = true;
                    continue;
                }
                // A vendor's keyword, or a type from a header that we were not shown.
                None if self.precedes_declarator() => {}
                None if !has_type && (self.peek(1), self.peek(2)) == ("(", "*") => has_type = true,
                None => break,
            }
            if matches!(keyword, Some(Keyword::Static | Keyword::Extern | Keyword::Inline)) {
                declaration.decorators.push(self.at);
            }
            self.at += 1;
        }
        declaration.specifiers = start..self.at;
        facts
    }

    fn inherit(&self, name: usize, facts: &mut Facts) {
        if let Some(symbol) = self.symbol(Space::Ordinary, &self.tokens[name].text) {
            *facts = Facts { is_const: facts.is_const || symbol.facts.is_const, ..symbol.facts };
        }
    }

    /// Passes any attributes. Their own names, such as `unused`, are not variables.
    pub(super) fn attributes(&mut self) {
        while self.keyword(0) == Some(Keyword::Attribute) {
            self.at += usize::from(self.is_word(0));
            if !matches!(self.peek(1), "(" | "[") {
                self.resolve_inside(Self::expressions);
                continue;
            }
            self.resolve_inside(|parser| {
                parser.inside(|parser| {
                    while !parser.is_done() {
                        if parser.peek(0) == "(" { parser.inside(Self::expressions) } else { parser.skip() }
                    }
                });
            });
        }
    }

    /// A struct, union or enum type. Returns its braces, if it has them.
    pub(super) fn tagged_type(&mut self) -> Option<Range<usize>> {
        let is_enum = self.peek(0) == "enum";
        self.at += 1;
        self.attributes();
        if self.is_word(0) {
            let is_known =
                self.symbol(Space::Tag, self.peek(0)).is_some_and(|tag| tag.depth == self.scopes.len());
            if matches!(self.peek(1), "{" | ";") && !is_known {
                self.declare_type_name(Space::Tag);
            } else {
                self.mention(Space::Tag);
            }
        }
        if is_enum && self.peek(0) == ":" {
            let words = (1..).take_while(|&ahead| self.is_word(ahead)).count();
            self.at += if self.peek(words + 1) == "{" { words + 1 } else { 0 };
        }
        let start = self.at;
        (self.peek(0) == "{").then(|| {
            self.resolve_inside(if is_enum { Self::enumerators } else { Self::members });
            start..self.at
        })
    }

    fn declare_type_name(&mut self, space: Space) {
        self.declare(space, self.at, false, Facts::default());
        if !self.scopes.is_empty() {
            self.body.type_names.push(self.at);
        }
        self.at += 1;
    }

    fn enumerators(&mut self) {
        while !self.is_done() {
            self.declare_type_name(Space::Ordinary);
            self.expression();
            self.skip();
        }
    }

    fn members(&mut self) {
        while !self.is_done() {
            self.declaration(Context::Member);
        }
    }

    fn parameters(&mut self) {
        while !self.is_done() {
            self.declaration(Context::Parameter);
            self.take(",");
        }
    }

    fn init_declarator(
        &mut self,
        declaration: &Declaration,
        base: Facts,
        context: Context,
    ) -> Option<Declarator> {
        let start = self.at;
        let parts = self.declarator();
        let facts = Facts {
            derivation: parts.derivation.unwrap_or(base.derivation),
            is_const: parts.is_const.unwrap_or(base.is_const),
        };
        let is_old_style =
            context == Context::File && parts.parameters.as_ref().is_some_and(|list| self.is_old_style(list));
        // Attributes, an assembler name, the width of a bit-field, or a vendor's extension.
        while !is_old_style && !matches!(self.peek(0), "" | "," | ";" | "=" | "{") {
            self.operand();
        }
        if let Some(name) = parts.name.filter(|_| context != Context::Member) {
            let is_typedef = declaration.is_type && self.peek(0) != "=";
            self.declare(Space::Ordinary, name, is_typedef, facts);
        }
        let end = self.at;
        if self.take("=") {
            self.expression();
        }
        let parameters = parts.parameters;
        Some(Declarator {
            name: parts.name?,
            tokens: start..end,
            initializer: end..self.at,
            facts,
            parameters,
        })
    }

    fn declarator(&mut self) -> Parts {
        let mut pointer = None;
        loop {
            match self.keyword(0) {
                Some(Keyword::Attribute) => {
                    self.attributes();
                    continue;
                }
                Some(Keyword::Const) => pointer = pointer.map(|_| true),
                Some(Keyword::Qualifier) => {}
                _ if matches!(self.peek(0), "*" | "^") => pointer = Some(false),
                None if self.is_word(0) && self.precedes_declarator() => {}
                _ => break,
            }
            self.at += 1;
        }

        let mut parts = Parts::default();
        if self.is_word(0) {
            parts.name = Some(self.at);
            self.at += 1;
        } else if self.peek(0) == "(" && self.starts_inner_declarator() {
            parts = self.inside(Self::declarator);
        }
        loop {
            self.attributes();
            let start = self.at;
            let derivation = match (self.peek(0), self.peek(1)) {
                ("(", _) => Derivation::Function,
                ("[", "]") => Derivation::OpenArray,
                ("[", _) => Derivation::Other,
                _ => break,
            };
            if derivation == Derivation::Function {
                self.resolve_inside(|parser| parser.scoped(Self::parameters));
            } else {
                self.resolve_inside(Self::expressions);
            }
            if parts.derivation.is_none() {
                (parts.derivation, parts.parameters) =
                    (Some(derivation), (derivation == Derivation::Function).then_some(start..self.at));
            }
        }
        Parts {
            derivation: parts.derivation.or(pointer.map(|_| Derivation::Other)),
            is_const: parts.is_const.or(pointer),
            ..parts
        }
    }

    /// Tells `(*name)` from the parameters of an unnamed function type.
    fn starts_inner_declarator(&self) -> bool {
        match self.keyword(1) {
            Some(Keyword::Attribute) => true,
            Some(_) => self.peek(1).ends_with("call") || self.peek(1) == "__cdecl",
            None => {
                matches!(self.peek(1), "*" | "^" | "(")
                    || (self.is_word(1) && !self.is_type_name(self.peek(1)))
            }
        }
    }

    /// Whether a list of bare names is followed by declarations and a body, as in `f(a) char *a; {`.
    fn is_old_style(&self, list: &Range<usize>) -> bool {
        let names = &self.tokens[list.start + 1..list.end - 1];
        let is_name = |index: usize| names[index].is_word() && !self.is_type_name(&names[index].text);
        if !self.is_word(0)
            || !(0..names.len()).all(|at| if at % 2 == 0 { is_name(at) } else { names[at].is(",") })
        {
            return false;
        }
        // Each name has at most one declaration.
        let after_semicolons =
            (self.at..self.end).filter(|&at| self.tokens[at].is(";")).map(|at| at + 1 - self.at);
        after_semicolons.take(names.len().div_ceil(2)).any(|ahead| self.peek(ahead) == "{")
            && names.first().is_some_and(|name| !name.is("void"))
    }

    fn function_body(&mut self, parameters: Range<usize>) -> Option<Body> {
        let start = self.at;
        let mut old_style_parameters = None;
        if self.is_word(0) {
            let mut declarations = Vec::new();
            self.scoped(|parser| {
                while parser.is_word(0) {
                    declarations.push(parser.declaration(Context::Block));
                }
            });
            old_style_parameters = Some(declarations);
        }
        if self.peek(0) != "{" {
            return None;
        }

        let (open, is_nested) = (self.at, !self.scopes.is_empty());
        if !is_nested {
            self.body = Body::default();
        }
        if is_nested || self.tokens[open..self.closers[open]].iter().any(|token| token.is("static")) {
            self.scoped(|parser| {
                parser.at = parameters.start;
                parser.inside(Self::parameters);
                parser.at = open;
                parser.inside(Self::statements);
            });
        } else {
            self.skip();
        }
        let mut body = if is_nested { Body::default() } else { std::mem::take(&mut self.body) };
        body.mentions.sort_unstable();
        Some(Body { tokens: start..self.at, old_style_parameters, ..body })
    }
}

/// What a declarator says about its name. `None` leaves a fact to what stands further out.
#[derive(Default)]
struct Parts {
    name: Option<usize>,
    derivation: Option<Derivation>,
    is_const: Option<bool>,
    parameters: Option<Range<usize>>,
}
