//! Walks a header and its includes without a compiler.
//!
//! In the header itself every branch is read but those that `#if 0` and `#if 1` rule out. In an include, a branch is
//! read unless it is sure to be dead.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Unit;
use super::branches::{BranchId, Test, Verdict};
use super::evaluate::evaluate;
use super::expand::{Budget, Excess, Expander, Mode};
use super::includes::{Request, is_guard};
use super::patterns::{Matches, is_assertion};
use super::predefined::predefine;
use crate::config::Options;
use crate::diagnostic::{Diagnostic, Result};
use crate::parse::catalog::Catalog;
use crate::parse::lexeme::{Lexeme, MAX_NESTING, Role, role_at, step_over};
use crate::parse::split::Splitter;
use crate::parse::token::{TokenKind, Tokenizer};
use crate::source::Source;

const MAX_INCLUDE_DEPTH: usize = 200;

/// Reads a header between the files that the options include around it.
pub fn read(header: &Arc<Source>, unit: &mut Unit, options: &Options) -> Result<Catalog> {
    predefine(unit, options);
    let mut reader = Reader {
        header,
        options,
        splitter: Splitter::new(options),
        unit,
        budget: Budget::default(),
        files: FxHashMap::default(),
        identities: FxHashMap::default(),
        depth: 0,
    };
    let [before, after] = Request::of_options(options);
    reader.include_options(&before)?;
    reader.read_file(header, None, BranchId::ROOT)?;
    reader.include_options(&after)?;
    Ok(reader.splitter.finish(reader.unit))
}

/// How firmly the compiler comes to some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Firmness {
    Possible,
    Likely,
    Sure,
}

/// An included file.
struct File {
    source: Arc<Source>,
    /// It has a guard or `#pragma once`, so it is read again only from a firmer place.
    is_once: bool,
    read_as: Option<Firmness>,
    is_open: bool,
}

/// An `#if` that has not ended.
struct Conditional {
    /// `None` for a guard, and within text that is skipped.
    branch: Option<BranchId>,
    was_skipping: bool,
    has_else: bool,
    /// An earlier test was a plain 1.
    is_decided: bool,
    open_parens: usize,
}

/// The state of reading one file.
struct Cursor<'s> {
    source: &'s Source,
    /// `None` for the mocked header.
    identity: Option<&'s Path>,
    branch: BranchId,
    conditionals: Vec<Conditional>,
    is_skipping: bool,
    is_at_start: bool,
    /// Lexemes that wait to be expanded together.
    run: Vec<Lexeme>,
    open_parens: usize,
}

struct Reader<'a> {
    header: &'a Arc<Source>,
    options: &'a Options,
    unit: &'a mut Unit,
    splitter: Splitter,
    budget: Budget,
    files: FxHashMap<Rc<Path>, File>,
    /// For each path as it was found, the file's one true path.
    identities: FxHashMap<PathBuf, Rc<Path>>,
    depth: usize,
}

impl Reader<'_> {
    fn include_options(&mut self, requests: &[Request]) -> Result<()> {
        for request in requests {
            let header = &self.header.path;
            let found = request.find(header, header, self.options);
            let beside_mock =
                || request.find(&self.options.mock_path.join("_"), Path::new("_"), self.options);
            self.include(request, found.or_else(beside_mock), BranchId::ROOT)?;
        }
        Ok(())
    }

    fn read_file(&mut self, source: &Source, identity: Option<&Path>, branch: BranchId) -> Result<()> {
        let is_own = identity.is_none();
        let is_new = identity.is_none_or(|it| self.files[it].read_as.is_none());
        let mut matches =
            if is_own { Matches::find(&source.bytes, self.options)? } else { Matches::default() };
        let mut cursor = Cursor {
            source,
            identity,
            branch,
            conditionals: Vec::new(),
            is_skipping: false,
            is_at_start: true,
            run: Vec::new(),
            open_parens: 0,
        };
        let mut tokens = Tokenizer::new(&source.bytes).peekable();
        let mut line = Vec::new();
        while let Some(token) = tokens.next() {
            line.clear();
            if token.in_directive {
                let mut end = token.span.end;
                while let Some(next) = tokens.next_if(|next| !next.starts_line) {
                    end = next.span.end;
                    line.push(self.unit.symbols.lexeme(&next, cursor.branch));
                }
                self.budget.earn(if is_new { line.len() } else { 0 });
                self.directive(&line, end, &mut cursor)?;
            } else if !cursor.is_skipping {
                self.budget.earn(usize::from(is_new));
                let lexeme = self.unit.symbols.lexeme(&token, cursor.branch);
                if let Some(lexeme) = matches.apply(lexeme, self.unit) {
                    self.push(lexeme, &mut cursor)?;
                }
            }
        }
        while !cursor.conditionals.is_empty() {
            self.end_conditional(Lexeme::NOWHERE, &mut cursor);
        }
        self.flush(&mut cursor)
    }

    fn push(&mut self, lexeme: Lexeme, cursor: &mut Cursor<'_>) -> Result<()> {
        cursor.is_at_start = false;
        if let Some(name) =
            cursor.run.last_mut().filter(|_| lexeme.role == Role::OpenParen && cursor.identity.is_none())
            && name.role == Role::Name
            && cursor.open_parens == 0
            && is_assertion(self.unit.text(name), self.options)?
        {
            *name = Lexeme { role: Role::Assertion, is_painted: true, ..*name };
        }
        cursor.run.push(lexeme);
        match lexeme.role {
            Role::OpenParen => cursor.open_parens += 1,
            Role::CloseParen => cursor.open_parens = cursor.open_parens.saturating_sub(1),
            Role::Semicolon | Role::Comma | Role::OpenBrace | Role::CloseBrace if cursor.open_parens == 0 => {
                self.flush(cursor)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn flush(&mut self, cursor: &mut Cursor<'_>) -> Result<()> {
        // In a body, only a macro that opens or closes it matters.
        let is_wanted = |lexeme: &Lexeme| {
            let last = self.unit.macros.changes(lexeme.symbol).last();
            let shifts_braces = || last?.definition.as_ref().map(|it| it.shifts_braces);
            last.is_some() && (!self.splitter.is_in_body() || shifts_braces() == Some(true))
        };
        if cursor.run.iter().any(|it| it.is_word() && is_wanted(it)) {
            cursor.run = self.expand(&cursor.run, Mode::Code, cursor.source)?;
        }
        for lexeme in cursor.run.drain(..) {
            self.splitter.push(lexeme, cursor.identity.is_none(), self.unit);
        }
        Ok(())
    }

    fn expand(&mut self, lexemes: &[Lexeme], mode: Mode, source: &Source) -> Result<Vec<Lexeme>> {
        Expander::new(self.unit, &mut self.budget, mode).expand(lexemes).map_err(|it| refusal(it, source))
    }

    /// `line` is what follows the `#`, and ends at the offset `end`.
    fn directive(&mut self, line: &[Lexeme], end: usize, cursor: &mut Cursor<'_>) -> Result<()> {
        let Some((&word, rest)) = line.split_first() else { return Ok(()) };
        let name = self.unit.text(&word).to_owned();
        // The arguments of a macro may have conditions among them.
        if cursor.open_parens == 0 || matches!(&*name, "undef" | "include") {
            self.flush(cursor)?;
        }
        match &*name {
            "if" | "ifdef" | "ifndef" => self.start_conditional(&name[2..], line, end, cursor)?,
            "elif" | "elifdef" | "elifndef" => self.next_branch(Some(&name[4..]), line, cursor)?,
            "else" => self.next_branch(None, line, cursor)?,
            "endif" => self.end_conditional(word, cursor),
            _ if cursor.is_skipping => {}
            "define" | "undef" => self.unit.change_macro(rest, name == "define", false),
            "include" | "import" | "include_next" => {
                self.include_directive(name == "include_next", line, cursor)?
            }
            "error" if cursor.branch != BranchId::ROOT => self.unit.branches.note_error(cursor.branch),
            "pragma" if self.unit.symbols.is_at(rest, 0, "once") => self.note_once(cursor),
            _ => {}
        }
        cursor.is_at_start &= name == "pragma";
        Ok(())
    }

    fn note_once(&mut self, cursor: &Cursor<'_>) {
        if let Some(file) = cursor.identity.and_then(|it| self.files.get_mut(it)) {
            file.is_once = true;
        }
    }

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

    fn start_conditional(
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
            if guard.is_some_and(|name| is_guard(self.unit.symbols.text(name), cursor.is_at_start, rest)) {
                self.note_once(cursor);
                cursor.is_skipping = verdict == Verdict::FALSE && cursor.identity.is_some();
            } else {
                let branch = self.unit.branches.open(cursor.branch, test, verdict, cursor.identity.is_none());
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
    fn next_branch(&mut self, form: Option<&str>, line: &[Lexeme], cursor: &mut Cursor<'_>) -> Result<()> {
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

    fn end_conditional(&mut self, place: Lexeme, cursor: &mut Cursor<'_>) {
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

    fn include_directive(&mut self, is_next: bool, line: &[Lexeme], cursor: &mut Cursor<'_>) -> Result<()> {
        let target = self.expand(&line[1..], Mode::Code, cursor.source)?;
        let request = Request::read(&self.unit.symbols.spell(&target));
        // A macro that may name another file leaves us as blind as a file that is missing.
        if request.is_none() || target.iter().any(|it| it.is_doubtful) {
            let unknown = Request { name: self.unit.symbols.spell(&line[1..]), is_quoted: true };
            self.include(&unknown, None, cursor.branch)?;
        }
        let Some(request) = request else { return Ok(()) };
        let includer = &cursor.source.path;
        let found = match is_next {
            true => request.find_next(includer, self.options),
            false => request.find(includer, &self.header.path, self.options),
        };
        let place = || cursor.source.locate(line[0].span().start..line[line.len() - 1].span().end);
        if found.is_some() && self.depth == MAX_INCLUDE_DEPTH {
            let message = format!("includes are nested deeper than the limit of {MAX_INCLUDE_DEPTH} levels");
            return Err(Diagnostic::error(message)
                .at(place())
                .with_help("does a file lack its include guard?"));
        }
        self.include(&request, found, cursor.branch)
            .map_err(|it| if it.location.is_none() { it.at(place()) } else { it })
    }

    fn include(&mut self, request: &Request, found: Option<PathBuf>, branch: BranchId) -> Result<()> {
        self.splitter.note_include(request, found.is_some(), branch, self.unit);
        let branches = &self.unit.branches;
        let Some(path) = found.filter(|_| !branches[branch].is_dead) else { return Ok(()) };
        let firmness = match branches[branch].anchor {
            BranchId::ROOT => Firmness::Sure,
            _ if branches.is_likely(branch) => Firmness::Likely,
            _ => Firmness::Possible,
        };
        let identity = self.identify(&path);
        if identity == self.identify(&self.header.path) {
            return Ok(());
        }
        if !self.files.contains_key(&identity) {
            let source = Arc::new(Source::read(&path)?);
            self.splitter.catalog.inputs.push(path);
            self.files
                .insert(Rc::clone(&identity), File { source, is_once: false, read_as: None, is_open: false });
        }
        let Some(file) = self.files.get_mut(&identity) else { return Ok(()) };
        let is_repeat = file.is_open || file.read_as >= Some(firmness);
        if (file.is_once && is_repeat) || (file.is_open && firmness != Firmness::Sure) {
            return Ok(());
        }
        let source = Arc::clone(&file.source);
        let was_open = std::mem::replace(&mut file.is_open, true);
        if is_repeat {
            let cost = MAX_NESTING + source.bytes.len() / 8;
            self.budget.spend(cost, Lexeme::NOWHERE).map_err(|_| {
                Diagnostic::error("files are included more often than the limit on expansion allows")
                    .with_help("give them include guards")
            })?;
        }
        self.depth += 1;
        self.read_file(&source, Some(&identity), branch)?;
        self.depth -= 1;
        if let Some(file) = self.files.get_mut(&identity) {
            file.is_open = was_open;
            file.read_as = file.read_as.max(Some(firmness));
        }
        Ok(())
    }

    fn identify(&mut self, path: &Path) -> Rc<Path> {
        let true_path = || path.canonicalize().unwrap_or_else(|_| path.into()).into();
        Rc::clone(self.identities.entry(path.into()).or_insert_with(true_path))
    }
}

fn refusal(excess: Excess, source: &Source) -> Diagnostic {
    let (message, place) = match excess {
        Excess::Budget(place) => ("this macro takes the expansion of macros over its limit".into(), place),
        Excess::Nesting(place) => {
            (format!("macros are nested deeper than the limit of {MAX_NESTING} levels"), place)
        }
    };
    Diagnostic::error(message)
        .at(source.locate(place.span()))
        .with_help("leave it out with `:strippables`, or let the compiler expand it with `--preprocess`")
}
