//! `#if` and its kin.

use super::{Cursor, Reader};
use crate::diagnostic::Result;
use crate::parse::lexeme::{Lexeme, Role, role_at, step_over};
use crate::parse::preprocess::branches::{BranchId, Test, Verdict};
use crate::parse::preprocess::evaluate::evaluate;
use crate::parse::preprocess::expand::Mode;
use crate::parse::preprocess::includes::{Request, is_guard};
use crate::parse::token::{TokenKind, Tokenizer};

/// An `#if` that has not ended.
pub struct Conditional {
    /// `None` for a guard, and within text that is skipped.
    branch: Option<BranchId>,
    was_skipping: bool,
    has_else: bool,
    /// An earlier test was a plain 1.
    is_decided: bool,
    open_parens: usize,
}

impl Reader<'_> {
    /// The test of a directive, with `ifdef` and `ifndef` written out. `form` is what its name has after `if`.
    fn test(&mut self, form: &str, line: &[Lexeme]) -> Test {
        let mut word = |text, kind| self.unit.symbols.respell(line[0], text, kind);
        let mut lexemes = Vec::new();
        if form.is_empty() {
            lexemes.extend(&line[1..]);
        } else {
            lexemes.extend((form == "ndef").then(|| word("!", TokenKind::Punctuator)));
            lexemes.push(word("defined", TokenKind::Word));
            lexemes.extend(line.get(1));
        }
        let words: Vec<_> = lexemes.iter().filter(|it| !it.opens() && !it.closes()).take(4).collect();
        let texts: Vec<_> = words.iter().map(|it| self.unit.text(it)).collect();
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
                let request = Request::read(&self.unit.symbols.spell(&test.lexemes[at + 1..end]));
                let found =
                    request.and_then(|it| it.find(&cursor.source.path, &self.header.path, self.options));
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
        Ok(evaluate(&self.expand(&lexemes, Mode::Test, cursor.source)?, &self.unit.symbols))
    }

    pub(super) fn start_conditional(
        &mut self,
        form: &str,
        line: &[Lexeme],
        end: usize,
        cursor: &mut Cursor<'_>,
    ) -> Result<()> {
        let was_skipping = cursor.is_skipping;
        let open_parens = cursor.open_parens;
        let mut conditional =
            Conditional { branch: None, was_skipping, has_else: false, is_decided: false, open_parens };
        if !was_skipping {
            let test = self.test(form, line);
            let verdict = self.verdict(&test, cursor)?;
            let rest = Tokenizer::starting_at(&cursor.source.bytes, end);
            let guard =
                test.unless_defined.filter(|_| cursor.conditionals.is_empty() && test.lexemes.len() <= 5);
            if let Some(name) = guard
                && is_guard(self.unit.symbols.text(name), cursor.is_at_start, rest)
            {
                self.note_once(cursor);
                // No missing include is taken to undefine a guard.
                let found = self.unit.macros.look_up(name, cursor.branch, &self.unit.branches);
                let is_defined = found.is_existence_sure() && found.definition().is_some();
                cursor.is_skipping = is_defined && !verdict.is_true && cursor.identity.is_some();
            } else {
                let branch = self.unit.branches.open(cursor.branch, test, verdict, cursor.is_own());
                cursor.run.push(line[0].mark(Role::If));
                self.enter(branch, &mut conditional, cursor);
            }
        }
        cursor.conditionals.push(conditional);
        Ok(())
    }

    fn enter(&self, id: BranchId, conditional: &mut Conditional, cursor: &mut Cursor<'_>) {
        let branch = &self.unit.branches[id];
        let is_plain = branch.verdict.is_sure && !branch.test.lexemes.iter().any(Lexeme::is_word);
        let is_ruled_out = conditional.is_decided || (is_plain && !branch.verdict.is_true);
        cursor.is_skipping = if branch.is_own { is_ruled_out } else { branch.is_dead };
        cursor.branch = id;
        cursor.open_parens = conditional.open_parens;
        conditional.branch = Some(id);
        conditional.is_decided |= is_plain && branch.verdict.is_true;
    }

    /// An `#elif` of some form, or without one an `#else`.
    pub(super) fn next_branch(
        &mut self,
        form: Option<&str>,
        line: &[Lexeme],
        cursor: &mut Cursor<'_>,
    ) -> Result<()> {
        let Some(mut conditional) = cursor.conditionals.pop() else { return Ok(()) };
        if let Some(previous) = conditional.branch {
            let mut test = form.map(|form| self.test(form, line)).unwrap_or_default();
            for lexeme in &mut test.lexemes {
                lexeme.branch = self.unit.branches[previous].parent;
            }
            let verdict = if form.is_some() { self.verdict(&test, cursor)? } else { Verdict::TRUE };
            let branch = self.unit.branches.open_next(previous, test, verdict);
            conditional.has_else |= form.is_none();
            cursor.run.push(line[0].mark(Role::Else));
            self.enter(branch, &mut conditional, cursor);
        } else {
            cursor.is_skipping = true;
        }
        cursor.conditionals.push(conditional);
        Ok(())
    }

    pub(super) fn end_conditional(&mut self, place: Lexeme, cursor: &mut Cursor<'_>) {
        let Some(conditional) = cursor.conditionals.pop() else { return };
        cursor.is_skipping = conditional.was_skipping;
        let Some(mut last) = conditional.branch else { return };
        if !conditional.has_else {
            last = self.unit.branches.open_next(last, Test::default(), Verdict::TRUE);
        }
        self.unit.branches.close(last);
        cursor.branch = self.unit.branches[last].parent;
        cursor.run.push(place.mark(Role::EndIf));
    }
}
