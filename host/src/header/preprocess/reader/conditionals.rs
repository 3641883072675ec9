//! Makes branches of `#if` and its kin, and judges their tests by the macros that have been read.

use super::{Cursor, Reader};
use crate::base::diagnostic::Result;
use crate::c::Include;
use crate::c::conditionals::is_include_guard;
use crate::c::directive::{Condition, Directive};
use crate::c::expression::{Term, Verdict, evaluate};
use crate::c::token::{Token, TokenKind};
use crate::header::lexeme::{Lexeme, Role, role_at, step_over};
use crate::header::preprocess::branches::{BranchId, Test};
use crate::header::preprocess::expand::Mode;

/// Where the reading stood at an `#if` that has not ended.
pub struct Fork {
    /// `None` for a guard, and within text that is skipped.
    branch: Option<BranchId>,
    was_skipping: bool,
    has_else: bool,
    open_parens: usize,
}

impl Reader<'_> {
    /// Follows an `#if`, `#elif`, `#else` or `#endif`. `tokens` are its line.
    pub(super) fn conditional(
        &mut self,
        directive: Directive<'_>,
        tokens: &[Token<'_>],
        cursor: &mut Cursor<'_>,
    ) -> Result<()> {
        let line = &self.lexemes(&tokens[1..], cursor);
        match directive {
            Directive::If(condition) => {
                self.start_conditional(condition, line, tokens[0].span.start, cursor)?
            }
            Directive::Elif(condition) => self.next_branch(Some(condition), line, cursor)?,
            Directive::Else => self.next_branch(None, line, cursor)?,
            _ => self.end_conditional(line[0], cursor),
        }
        Ok(())
    }

    /// The test of a directive, with `ifdef` and `ifndef` written out.
    fn test(&mut self, condition: Condition<'_>, line: &[Lexeme]) -> Test {
        let mut word = |text, kind| self.unit.symbols.respell(line[0], text, kind);
        let (mut lexemes, length) = match condition {
            Condition::Expression(tokens) => (Vec::new(), tokens.len()),
            Condition::Defined(_) => (vec![word("defined", TokenKind::Word)], 1),
            Condition::NotDefined(_) => {
                (vec![word("!", TokenKind::Punctuator), word("defined", TokenKind::Word)], 1)
            }
        };
        lexemes.extend(line[1..].iter().take(length));
        let words: Vec<_> = lexemes.iter().filter(|word| !word.opens() && !word.closes()).take(4).collect();
        let texts: Vec<_> = words.iter().map(|word| self.unit.text(word)).collect();
        let (unless_defined, if_defined) = match texts[..] {
            ["!", "defined", _] | ["!", "defined", _, "||" | "&&"] => (Some(words[2].symbol), None),
            ["defined", _] => (None, Some(words[1].symbol)),
            _ => (None, None),
        };
        Test { lexemes, time: self.unit.macros.time(), unless_defined, if_defined }
    }

    fn verdict(&mut self, test: &Test, cursor: &Cursor<'_>) -> Result<Verdict> {
        let mut lexemes = Vec::new();
        let mut at = 0;
        while let Some(&lexeme) = test.lexemes.get(at) {
            at += 1;
            if self.unit.text(&lexeme) == "__has_include"
                && role_at(&test.lexemes, at) == Some(Role::OpenParen)
            {
                let end = step_over(&test.lexemes, at);
                let include = Include::read(&self.unit.symbols.spell(&test.lexemes[at + 1..end]));
                let found = include.and_then(|include| self.find(&include, &cursor.source.path));
                let place = Lexeme { is_doubtful: true, ..lexeme };
                lexemes.push(self.unit.symbols.respell(
                    place,
                    if found.is_some() { "1" } else { "0" },
                    TokenKind::Number,
                ));
                at = end;
            } else {
                lexemes.push(lexeme);
            }
        }
        let (expanded, _) = self.expand(&lexemes, Mode::Test, cursor.source)?;
        let written = expanded.iter().filter(|lexeme| !lexeme.is_mark());
        let terms = Vec::from_iter(written.map(|lexeme| Term {
            role: lexeme.role,
            text: self.unit.text(lexeme),
            is_doubtful: lexeme.is_doubtful,
        }));
        let verdict = evaluate(&terms);
        Ok(Verdict { is_sure: verdict.is_sure && terms.len() == expanded.len(), ..verdict })
    }

    /// `start` is the offset of the directive.
    fn start_conditional(
        &mut self,
        condition: Condition<'_>,
        line: &[Lexeme],
        start: usize,
        cursor: &mut Cursor<'_>,
    ) -> Result<()> {
        let (was_skipping, open_parens) = (cursor.is_skipping, cursor.open_parens);
        let mut fork = Fork { branch: None, was_skipping, has_else: false, open_parens };
        if !was_skipping {
            let test = self.test(condition, line);
            let verdict = self.verdict(&test, cursor)?;
            if let Some(name) = test.unless_defined
                && cursor.forks.is_empty()
                && is_include_guard(&cursor.source.bytes, start, cursor.is_at_start)
            {
                self.note_once(cursor);
                // No missing include is taken to undefine a guard.
                let found = self.unit.macros.look_up(name, cursor.branch, &self.unit.branches);
                let is_defined = found.is_existence_sure() && found.definition().is_some();
                cursor.is_skipping = is_defined && !verdict.is_true && cursor.identity.is_some();
            } else {
                let branch = self.unit.branches.open(cursor.branch, test, verdict, cursor.is_own());
                cursor.run.push(line[0].mark(Role::If));
                self.enter(branch, &mut fork, cursor);
            }
        }
        cursor.forks.push(fork);
        Ok(())
    }

    fn enter(&self, id: BranchId, fork: &mut Fork, cursor: &mut Cursor<'_>) {
        let branch = &self.unit.branches[id];
        let is_ruled_out = cursor.conditionals.standing.is_ruled_out;
        cursor.is_skipping = if branch.is_own { is_ruled_out } else { branch.is_dead };
        cursor.branch = id;
        cursor.open_parens = fork.open_parens;
        fork.branch = Some(id);
    }

    /// An `#elif`, or without a condition an `#else`.
    fn next_branch(
        &mut self,
        condition: Option<Condition<'_>>,
        line: &[Lexeme],
        cursor: &mut Cursor<'_>,
    ) -> Result<()> {
        let Some(mut fork) = cursor.forks.pop() else { return Ok(()) };
        if let Some(previous) = fork.branch {
            let mut test = condition.map(|condition| self.test(condition, line)).unwrap_or_default();
            for lexeme in &mut test.lexemes {
                lexeme.branch = self.unit.branches[previous].parent;
            }
            let verdict = if condition.is_some() { self.verdict(&test, cursor)? } else { Verdict::TRUE };
            let branch = self.unit.branches.open_next(previous, test, verdict);
            fork.has_else |= condition.is_none();
            cursor.run.push(line[0].mark(Role::Else));
            self.enter(branch, &mut fork, cursor);
        } else {
            cursor.is_skipping = true;
        }
        cursor.forks.push(fork);
        Ok(())
    }

    pub(super) fn end_conditional(&mut self, place: Lexeme, cursor: &mut Cursor<'_>) {
        let Some(fork) = cursor.forks.pop() else { return };
        cursor.is_skipping = fork.was_skipping;
        let Some(mut last) = fork.branch else { return };
        if !fork.has_else {
            last = self.unit.branches.open_next(last, Test::default(), Verdict::TRUE);
        }
        self.unit.branches.close(last);
        cursor.branch = self.unit.branches[last].parent;
        cursor.run.push(place.mark(Role::EndIf));
    }
}
