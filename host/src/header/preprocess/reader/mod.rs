//! Walks a header and its includes without a compiler.
//!
//! In the header itself every branch is read but those that a constant such as `#if 0` rules out. In an include, a branch is
//! read unless it is sure to be dead.

mod conditionals;
mod files;
mod readings;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Unit;
use super::branches::BranchId;
use super::expand::{Budget, Excess, Expander, Mode};
use super::lists::OwnMacros;
use super::patterns::{Matches, is_assertion};
use super::predefined::predefine;
use super::rivals::Rivalry;
use crate::base::c_text::words_of_text;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;
use crate::c::IncludePath;
use crate::c::conditionals::Conditionals;
use crate::c::directive::Directive;
use crate::c::token::{Token, TokenKind, Tokenizer};
use crate::header::ReadOptions;
use crate::header::catalog::Catalog;
use crate::header::lexeme::{Lexeme, MAX_NESTING, Role};
use crate::header::split::Splitter;
use conditionals::Fork;
use files::File;

/// Reads a header between the files that the options include around it.
pub fn read(header: &Arc<Source>, unit: &mut Unit, options: &ReadOptions) -> Result<Catalog> {
    predefine(unit, options);
    let mut reader = Reader {
        header,
        options,
        include_path: options.compiler.whole_include_path(),
        splitter: Splitter::new(options),
        unit,
        budget: Budget::default(),
        files: FxHashMap::default(),
        identities: FxHashMap::default(),
        depth: 0,
        own_macros: OwnMacros::default(),
    };
    reader.include_options(&options.compiler.forced_includes())?;
    reader.include_options(&options.includes_before)?;
    reader.read_file(header, None, None, BranchId::ROOT)?;
    reader.include_options(&options.includes_after)?;
    Ok(reader.splitter.finish(reader.unit))
}

/// The state of reading one file.
struct Cursor<'s> {
    source: &'s Source,
    /// `None` for the mocked header.
    identity: Option<&'s Path>,
    /// For a list, the place in the header that includes it.
    listed_at: Option<Lexeme>,
    branch: BranchId,
    conditionals: Conditionals,
    forks: Vec<Fork>,
    is_skipping: bool,
    /// Between `#pragma asm` and `#pragma endasm`.
    is_in_assembly: bool,
    is_at_start: bool,
    /// Lexemes that wait to be expanded together.
    run: Vec<Lexeme>,
    open_parens: usize,
}

impl Cursor<'_> {
    fn is_own(&self) -> bool {
        self.identity.is_none() || self.listed_at.is_some()
    }
}

struct Reader<'a> {
    header: &'a Arc<Source>,
    options: &'a ReadOptions,
    include_path: IncludePath,
    unit: &'a mut Unit,
    splitter: Splitter,
    budget: Budget,
    files: FxHashMap<Rc<Path>, File>,
    /// For each path as it was found, the file's one true path.
    identities: FxHashMap<PathBuf, Rc<Path>>,
    depth: usize,
    own_macros: OwnMacros,
}

impl Reader<'_> {
    fn read_file(
        &mut self,
        source: &Source,
        identity: Option<&Path>,
        listed_at: Option<Lexeme>,
        branch: BranchId,
    ) -> Result<()> {
        let is_new = identity.is_none_or(|path| self.files[path].is_new());
        let mut matches = if identity.is_none() || listed_at.is_some() {
            Matches::find(&source.bytes, self.options)?
        } else {
            Matches::default()
        };
        let mut cursor = Cursor {
            source,
            identity,
            listed_at,
            branch,
            conditionals: Conditionals::default(),
            forks: Vec::new(),
            is_skipping: false,
            is_in_assembly: false,
            is_at_start: true,
            run: Vec::new(),
            open_parens: 0,
        };
        let mut tokens = Tokenizer::new(&source.bytes).peekable();
        let mut words = Vec::new();
        while let Some(token) = tokens.next() {
            if token.in_directive {
                words.push(token);
                words.extend(std::iter::from_fn(|| tokens.next_if(|next| !next.starts_line)));
                self.budget.earn(if is_new { words.len() - 1 } else { 0 });
                self.directive(&words, &mut cursor)?;
                words.clear();
            } else if !cursor.is_skipping && !cursor.is_in_assembly {
                self.budget.earn(usize::from(is_new));
                let lexeme = self.unit.symbols.lexeme(&token, cursor.branch);
                if let Some(lexeme) = matches.apply(lexeme, self.unit) {
                    self.push(lexeme, &mut cursor)?;
                }
                if self.splitter.catalog.too_deep.is_some() {
                    break;
                }
            }
        }
        while !cursor.forks.is_empty() {
            self.end_conditional(Lexeme::NOWHERE, &mut cursor);
        }
        self.flush(&mut cursor)
    }

    fn push(&mut self, lexeme: Lexeme, cursor: &mut Cursor<'_>) -> Result<()> {
        cursor.is_at_start = false;
        let opens_own_bracket = lexeme.role == Role::OpenParen && cursor.is_own();
        if let Some(name) = cursor.run.last_mut().filter(|_| opens_own_bracket)
            && name.role == Role::Name
            && cursor.open_parens == 0
            && is_assertion(self.unit.text(name), self.options)?
        {
            *name = Lexeme { role: Role::Assertion, is_painted: true, ..*name };
        }
        cursor.run.push(lexeme);
        cursor.open_parens = lexeme.role.depth_within(Role::OpenParen, cursor.open_parens);
        match lexeme.role {
            Role::Semicolon | Role::Comma | Role::OpenBrace | Role::CloseBrace if cursor.open_parens == 0 => {
                self.flush(cursor)?;
            }
            Role::Star | Role::OpenBracket if cursor.open_parens == 0 && cursor.run.len() > MAX_NESTING => {
                self.flush(cursor)?
            }
            _ => {}
        }
        // Macros that nest too deeply have their own message, which needs them whole.
        if cursor.open_parens > MAX_NESTING * MAX_NESTING {
            self.flush(cursor)?;
        }
        Ok(())
    }

    fn flush(&mut self, cursor: &mut Cursor<'_>) -> Result<()> {
        // In a body, only a macro that opens or closes it matters.
        let is_wanted = |lexeme: &Lexeme| {
            let last = self.unit.macros.changes(lexeme.symbol).last();
            let shifts_braces = || last?.definition.as_ref().map(|definition| definition.shifts_braces);
            last.is_some() && (!self.splitter.is_in_body() || shifts_braces() == Some(true))
        };
        if cursor.run.iter().any(|word| word.is_word() && is_wanted(word)) {
            cursor.run = self.expand_run(cursor)?;
        }
        for (at, word) in cursor.run.iter().enumerate().filter(|(_, word)| word.role == Role::Annotation) {
            if matches!(self.unit.text(word), "_Pragma" | "__pragma") {
                self.save_or_restore(&cursor.run[at + 1..cursor.run.len().min(at + 5)]);
            }
        }
        if let Some(Lexeme { start, end, .. }) = cursor.listed_at {
            cursor.run.iter_mut().for_each(|lexeme| (lexeme.start, lexeme.end) = (start, end));
        }
        let is_own = cursor.is_own();
        for lexeme in cursor.run.drain(..) {
            self.splitter.push(lexeme, is_own, self.unit);
        }
        Ok(())
    }

    /// The expansion by the likely definitions, and a macro in it that has others.
    fn expand(
        &mut self,
        lexemes: &[Lexeme],
        mode: Mode,
        source: &Source,
    ) -> Result<(Vec<Lexeme>, Option<Rivalry>)> {
        let mut expander = Expander::new(self.unit, &mut self.budget, source, mode);
        let expanded = expander.expand(lexemes).map_err(|excess| refusal(excess, source))?;
        Ok((expanded, expander.rivalry))
    }

    fn directive(&mut self, tokens: &[Token<'_>], cursor: &mut Cursor<'_>) -> Result<()> {
        let (Some(directive), [_, _, ..]) = (Directive::read(tokens), tokens) else { return Ok(()) };
        // The arguments of a macro may have conditions among them.
        if cursor.open_parens == 0 || matches!(directive, Directive::Undef(_) | Directive::Include { .. }) {
            self.flush(cursor)?;
        }
        cursor.conditionals.follow(&directive, tokens[0].span.start);
        match directive {
            Directive::If(_) | Directive::Elif(_) | Directive::Else | Directive::Endif => {
                self.conditional(directive, tokens, cursor)?;
            }
            _ if cursor.is_skipping => {}
            Directive::Define(_) | Directive::Undef(_) => {
                if cursor.is_own() {
                    self.own_macros.note(directive);
                }
                self.unit.change_macro(directive, cursor.branch, false);
            }
            Directive::Include { is_next, .. } => {
                let line = self.lexemes(&tokens[1..], cursor);
                self.include_directive(is_next, &line, cursor)?;
            }
            Directive::Error if cursor.branch != BranchId::ROOT => {
                self.unit.branches.note_error(cursor.branch)
            }
            _ if directive.is_pragma(&["once"]) => self.note_once(cursor),
            Directive::Pragma(words) => self.pragma(words, cursor),
            // Some compilers have `#asm` for `#pragma asm`.
            _ => self.pragma(&tokens[1..], cursor),
        }
        cursor.is_at_start &= matches!(directive, Directive::Pragma(_));
        Ok(())
    }

    fn lexemes(&mut self, tokens: &[Token<'_>], cursor: &Cursor<'_>) -> Vec<Lexeme> {
        tokens.iter().map(|token| self.unit.symbols.lexeme(token, cursor.branch)).collect()
    }

    fn pragma(&mut self, words: &[Token<'_>], cursor: &mut Cursor<'_>) {
        let lexemes = self.lexemes(words, cursor);
        self.save_or_restore(&lexemes);
        let is = |text| matches!(words, [only] if only.text.eq_ignore_ascii_case(text));
        cursor.is_in_assembly = is("asm") || (cursor.is_in_assembly && !is("endasm"));
    }

    /// Follows `push_macro("NAME")` and `pop_macro("NAME")`, which may stand in a string as `_Pragma` has them.
    fn save_or_restore(&mut self, pragma: &[Lexeme]) {
        let text = self.unit.symbols.spell(pragma);
        let mut words = words_of_text(&text).filter(|word| !word.is_empty());
        let (Some(verb @ ("push_macro" | "pop_macro")), Some(name)) = (words.next(), words.next()) else {
            return;
        };
        let name = self.unit.symbols.respell(pragma[0], name, TokenKind::Word);
        match verb {
            "push_macro" => self.unit.macros.save(name, &self.unit.branches),
            _ => self.unit.macros.restore(name, &self.unit.branches),
        }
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
