//! Statements (C11 6.8) and expressions (6.5), as far as they open scopes and mention names.

use super::declarations::Keyword;
use super::{Context, Fault, MAX_NESTING, Parser, Space};
use crate::c::token::TokenKind;

/// Stands for the declaration of any label.
const LABEL: usize = usize::MAX;

impl Parser<'_> {
    pub(super) fn statements(&mut self) {
        while !self.is_done() {
            self.statement();
        }
    }

    fn statement(&mut self) {
        if self.statement_depth == MAX_NESTING {
            self.fault.get_or_insert(Fault::TooDeep(self.at.min(self.tokens.len() - 1)));
            self.at = self.end;
            return;
        }
        self.statement_depth += 1;
        self.labels();
        match self.peek(0) {
            "{" => self.inside(|parser| parser.scoped(Self::statements)),
            "if" => self.if_chain(),
            "while" | "switch" => {
                self.condition();
                self.statement();
            }
            "for" if self.peek(1) == "(" => self.scoped(|parser| {
                parser.at += 1;
                parser.inside(|parser| {
                    parser.simple_statement();
                    parser.expressions();
                });
                parser.statement();
            }),
            "do" => {
                self.at += 1;
                self.statement();
                self.condition();
                self.take(";");
            }
            _ => self.simple_statement(),
        }
        self.statement_depth -= 1;
    }

    fn labels(&mut self) {
        loop {
            if self.take("case") {
                let mut colons = 1_usize;
                while colons > 0 && !self.is_done() {
                    colons = colons + usize::from(self.peek(0) == "?") - usize::from(self.peek(0) == ":");
                    self.operand();
                }
            } else if self.is_word(0) && self.peek(1) == ":" {
                self.at += 2;
            } else {
                return;
            }
        }
    }

    /// A loop, as `else if` may repeat without limit.
    fn if_chain(&mut self) {
        while self.peek(0) == "if" {
            self.condition();
            self.statement();
            if !self.take("else") {
                return;
            }
        }
        self.statement();
    }

    /// A keyword and its parentheses.
    fn condition(&mut self) {
        self.skip();
        if self.peek(0) == "(" {
            self.operand();
        }
    }

    fn simple_statement(&mut self) {
        if self.starts_declaration() {
            let declaration = self.declaration(Context::Block);
            if declaration.is_static && declaration.defines_variable() {
                self.body.statics.push((declaration, self.scopes.len()));
            }
            return;
        }
        if self.peek(0) == "__label__" {
            while !matches!(self.peek(0), "" | ";") {
                self.skip();
            }
        }
        while !self.is_done() && !self.take(";") {
            self.operand();
        }
    }

    fn starts_declaration(&self) -> bool {
        let mut ahead = 0;
        loop {
            match self.keyword(ahead) {
                Some(Keyword::Attribute) => {
                    ahead = self.closers[self.at + ahead + usize::from(self.is_word(ahead))] + 1 - self.at;
                }
                _ if self.peek(ahead) == "__extension__" => ahead += 1,
                keyword => return keyword.is_some() || self.is_type_name(self.peek(ahead)),
            }
        }
    }

    /// Reads up to a `,` or `;`.
    pub(super) fn expression(&mut self) {
        while !matches!(self.peek(0), "" | "," | ";") {
            self.operand();
        }
    }

    /// Reads the rest of a group.
    pub(super) fn expressions(&mut self) {
        while !self.is_done() {
            self.operand();
        }
    }

    /// Reads a token or group of an expression, with any name that it takes out of the ordinary name space.
    pub(super) fn operand(&mut self) {
        match (self.peek(0), self.keyword(0)) {
            (_, Some(Keyword::Attribute)) => self.attributes(),
            (_, Some(Keyword::Tag)) => drop(self.tagged_type()),
            ("(", _) if self.peek(1) == "{" => self.resolve_inside(Self::statements),
            ("[", _) if self.names_asm_operand() => self.skip(),
            ("(" | "[" | "{", _) => self.resolve_inside(Self::expressions),
            ("." | "->" | "goto", _) if self.is_word(1) => self.at += 2,
            ("&&", _) if self.is_word(1) && self.takes_label_address() => {
                self.body.mentions.push((self.at + 1, LABEL));
                self.at += 2;
            }
            ("__builtin_offsetof", _) if self.peek(1) == "(" => {
                self.at += 1;
                self.resolve_inside(|parser| {
                    parser.expression();
                    parser.skip();
                    parser.skip();
                    parser.expressions();
                });
            }
            _ if self.is_word(0) && !self.is_old_designator() => self.mention(Space::Ordinary),
            _ => self.skip(),
        }
    }

    /// `[name] "=r"`.
    fn names_asm_operand(&self) -> bool {
        self.peek(2) == "]" && self.tokens.get(self.at + 3).is_some_and(|next| next.kind == TokenKind::String)
    }

    /// `{ member: 1 }`.
    fn is_old_designator(&self) -> bool {
        self.peek(1) == ":" && self.at > 0 && matches!(&*self.tokens[self.at - 1].text, "{" | ",")
    }

    fn takes_label_address(&self) -> bool {
        let before = &self.tokens[self.at.saturating_sub(1)];
        match &*before.text {
            // Either a cast, or a left operand.
            ")" => self.symbol(Space::Ordinary, self.peek(1)).is_none(),
            "]" | "}" | "++" | "--" => false,
            _ => before.kind == TokenKind::Punctuator || before.is("return") || before.is("__extension__"),
        }
    }
}
