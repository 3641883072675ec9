//! Decides by their position and spelling what the words of a declaration are, where no definition says so.

use std::ops::Range;

use super::annotations::marks_convention;
use super::{Context, Parse, Parser};
use crate::header::catalog::Key;
use crate::header::ctype::Kind;
use crate::header::lexeme::{
    Lexeme, MAX_NESTING, Role, Symbol, inside, looks_like_macro, outer_indices, role_at, split_outer,
    step_over,
};
use crate::header::standard;

/// Parts of the names that macros around a declaration tend to have.
const DECORATIONS: &str = "API EXPORT EXPORTED IMPORT EXTERN EXTERNAL PUBLIC DLL DECL DECLS DECLSPEC CALL INLINE \
    STATIC WEAK DEPRECATED NORETURN NODISCARD UNUSED ATTR ATTRIBUTE SECTION PACKED ALIGNED BEGIN END FAR NEAR CONST IN OUT";

/// One element of a run of words.
#[derive(Debug)]
pub enum Item {
    Keyword(Lexeme),
    /// A struct, union, enum or `typeof`, and where it starts.
    Type(Kind, Lexeme),
    Word(Word),
}

/// An identifier, with any C++ scope and template arguments.
#[derive(Clone, Debug)]
pub struct Word {
    pub lexeme: Lexeme,
    pub span: Range<usize>,
    /// The brackets that follow it, unless they hold a declarator.
    pub arguments: Option<Range<usize>>,
}

impl Item {
    pub fn word(&self) -> Option<&Word> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub fn is_built_in_type(&self) -> bool {
        match self {
            Self::Keyword(word) => word.is_type_keyword(),
            Self::Type(..) => true,
            Self::Word(_) => false,
        }
    }
}

impl Word {
    pub fn is_qualified(&self) -> bool {
        self.span.len() > 1
    }

    /// Whether the mock repeats this unseen macro. In a parameter that does no harm, and it may mean `const`.
    pub fn is_kept_as_qualifier(&self, text: &str, context: Context) -> bool {
        self.arguments.is_none()
            && (context == Context::Parameter || text.to_ascii_uppercase().ends_with("CONST"))
    }
}

/// The items that are words, with their indices.
fn words_of(items: &[Item]) -> impl Iterator<Item = (usize, &Word)> + Clone {
    items.iter().enumerate().filter_map(|(index, item)| Some((index, item.word()?)))
}

fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}

pub fn suggests_convention(word: &str) -> bool {
    word.to_ascii_uppercase().trim_end_matches('_').ends_with("CALL")
}

fn suggests_decoration(word: &str) -> bool {
    let is_listed = |part: &str| DECORATIONS.split(' ').any(|known| known == part);
    word.starts_with("__")
        || word.ends_with("API")
        || word.ends_with("CALL")
        || word.split('_').any(is_listed)
}

/// Whether the `(` at `open` holds a declarator, as in `(*name)` and `(name)(int)`, by its shape alone.
pub fn is_grouping(lexemes: &[Lexeme], open: usize) -> bool {
    let rest = lexemes.get(open + 1..).unwrap_or_default();
    let is_telling = |word: &&Lexeme| word.role != Role::Doubt && !marks_convention(word);
    let mut roles = rest.iter().take(MAX_NESTING).filter(is_telling).map(|word| word.role);
    match roles.find(|&role| role != Role::OpenParen) {
        Some(Role::Star | Role::Convention) => true,
        Some(Role::Name | Role::Annotation | Role::Noreturn | Role::Attribute) => {
            let nearby = &lexemes[open..lexemes.len().min(open + MAX_NESTING)];
            let inner = inside(nearby, 0);
            matches!(role_at(nearby, step_over(nearby, 0)), Some(Role::OpenParen | Role::OpenBracket))
                && outer_indices(inner).all(|at| inner[at].role != Role::Comma)
        }
        _ => false,
    }
}

impl Parser<'_> {
    /// Reads words from `at` for as long as there are any, and gives the index after them.
    pub(super) fn items(&mut self, lexemes: &[Lexeme], mut at: usize) -> Parse<(Vec<Item>, usize)> {
        let mut items = Vec::new();
        while let Some(&lexeme) = lexemes.get(at) {
            self.is_guessed |= lexeme.is_doubtful || lexeme.role == Role::Doubt;
            let has_arguments = role_at(lexemes, at + 1) == Some(Role::OpenParen);
            let is_atomic = || has_arguments && self.text(&lexeme) == "_Atomic";
            if lexeme.role == Role::Tag {
                let (kind, end) = self.tagged(lexemes, at)?;
                items.push(Item::Type(kind, lexeme));
                at = end;
            } else if lexeme.role == Role::TypeOperator || is_atomic() {
                let end = step_over(lexemes, at + 1);
                items.push(Item::Type(Kind::Named(self.unit.symbols.spell(&lexemes[at..end])), lexeme));
                at = end;
            } else if matches!(lexeme.role, Role::Name | Role::DoubleColon) {
                let end = self.qualified_end(lexemes, at);
                let is_call = role_at(lexemes, end) == Some(Role::OpenParen) && !is_grouping(lexemes, end);
                let arguments = is_call.then(|| end..step_over(lexemes, end));
                let word = Word { lexeme, span: at..end, arguments };
                at = word.arguments.as_ref().map_or(end, |brackets| brackets.end);
                items.push(Item::Word(word));
            } else if lexeme.is_word() || lexeme.role == Role::Doubt {
                items.extend(lexeme.is_word().then_some(Item::Keyword(lexeme)));
                at += 1;
            } else {
                break;
            }
        }
        Ok((items, at))
    }

    /// The end of a C++ name such as `class a::b<int>::c`.
    fn qualified_end(&self, lexemes: &[Lexeme], start: usize) -> usize {
        let is_introduced = matches!(self.text(&lexemes[start]), "class" | "typename" | "::")
            && role_at(lexemes, start + 1) == Some(Role::Name);
        let mut at = start + 1 + usize::from(is_introduced);
        let mut angles = 0_usize;
        while let Some(lexeme) = lexemes.get(at) {
            match self.text(lexeme) {
                "<" => angles += 1,
                ">" | ">>" if angles > 0 => angles = angles.saturating_sub(self.text(lexeme).len()),
                "::" if angles == 0 && role_at(lexemes, at + 1) == Some(Role::Name) => at += 1,
                _ if angles > 0 => {}
                _ => break,
            }
            at += 1;
        }
        at
    }

    /// Whether a word is known to be a type, as a typedef, a standard name or a macro for one.
    pub fn is_type(&self, word: Symbol) -> bool {
        let is_named = |word| {
            self.catalog.types.contains_key(&Key::Name(word))
                || standard::is_type(self.unit.symbols.text(word))
        };
        let is_keyword = |word| matches!(self.unit.symbols.role(word), Role::Void | Role::Basic | Role::Tag);
        is_named(word)
            || (!self.unit.macros.changes(word).is_empty()
                && self
                    .unit
                    .macros
                    .words_behind(word)
                    .into_iter()
                    .any(|inner| is_named(inner) || is_keyword(inner)))
    }

    /// Whether the `(` at `open` holds a declarator, and not the parameters of a function without a name.
    pub(super) fn encloses_declarator(&self, lexemes: &[Lexeme], open: usize, context: Context) -> bool {
        let is_name = |word: &Lexeme| word.role == Role::Name && !self.is_type(word.symbol);
        is_grouping(lexemes, open)
            || match inside(lexemes, open) {
                [first, ..] if first.opens() => true,
                [first, ..] if context != Context::Parameter => first.role == Role::Name,
                [first] => is_name(first) && !self.text(first).ends_with("_t"),
                [first, next, ..] => self.text(first) == "&" || (is_name(first) && next.opens()),
                [] => false,
            }
    }

    /// Whether the `(` at `open` holds nothing but a parameter list, as in `name PROTO((int a))`.
    pub(super) fn wraps_parameters(&self, lexemes: &[Lexeme], open: usize) -> bool {
        role_at(lexemes, open) == Some(Role::OpenParen)
            && role_at(lexemes, open + 1) == Some(Role::OpenParen)
            && step_over(lexemes, open + 1) + 1 == step_over(lexemes, open)
            && self.parameter_likeness(inside(lexemes, open + 1)).is_some()
    }

    /// `None` if the lexemes cannot be parameters. Else whether they could be little else.
    fn parameter_likeness(&self, list: &[Lexeme]) -> Option<bool> {
        let mut is_clear = list.is_empty();
        for part in split_outer(list, Role::Comma).filter(|_| !list.is_empty()) {
            let first = part.iter().find(|word| word.role != Role::Doubt)?;
            if !first.is_word() && !matches!(first.role, Role::Ellipsis | Role::DoubleColon) {
                return None;
            }
            let has_declarator =
                part.get(1).is_some_and(|second| second.is_word() || second.role == Role::Star);
            is_clear = is_clear || first.role != Role::Name || has_declarator || self.is_type(first.symbol);
        }
        Some(is_clear)
    }

    /// Whether the word at `at` and the bracket after it can hardly be a macro.
    pub(super) fn is_surely_function(&self, lexemes: &[Lexeme], at: usize) -> bool {
        let name = self.text(&lexemes[at]);
        !looks_like_macro(name)
            && !name.starts_with('_')
            && self.parameter_likeness(inside(lexemes, at + 1)) == Some(true)
    }

    /// Which of the items is the declared name, if the declarator has one and it is among them.
    pub(super) fn choose_name(
        &self,
        items: &[Item],
        lexemes: &[Lexeme],
        end: usize,
        mut has_type: bool,
        context: Context,
    ) -> Option<usize> {
        let declarator_follows = match role_at(lexemes, end) {
            Some(Role::Star) => true,
            Some(Role::OpenParen) => {
                items.last().and_then(Item::word).is_none_or(|last| last.arguments.is_none())
            }
            _ => lexemes.get(end).is_some_and(|next| matches!(self.text(next), "&" | "&&")),
        };
        if declarator_follows {
            return None;
        }
        let first = items.iter().rposition(Item::is_built_in_type).map_or(0, |at| at + 1);
        has_type |= first > 0;
        let first_word = items.iter().position(|item| item.word().is_some()).filter(|_| !has_type);
        let candidates = words_of(items).filter(|&(index, _)| index >= first && Some(index) != first_word);
        if let Some((index, word)) = only(candidates.clone())
            && (context != Context::Parameter || has_type || !self.is_decorated_type(items, word))
        {
            return Some(index);
        }
        let is_typedef =
            items.iter().any(|item| matches!(item, Item::Keyword(word) if word.role == Role::Typedef));
        has_type |=
            first_word.and_then(|at| items[at].word()).is_some_and(|first| self.is_type(first.lexeme.symbol));
        let mut best = None;
        for (index, word) in candidates {
            let is_type = self.is_type(word.lexeme.symbol) && !is_typedef;
            let is_unlikely_variable = context == Context::File && !has_type && !is_typedef;
            let score = self.name_score(word, lexemes, is_type, is_unlikely_variable);
            has_type |= is_type;
            // Of two words the later is the name, and of two calls the earlier.
            let margin = i32::from(word.arguments.is_some());
            if let Some(score) = score.filter(|score| best.is_none_or(|(_, best)| *score >= best + margin)) {
                best = Some((index, score));
            }
        }
        best.filter(|&(_, score)| context != Context::Parameter || score > -4).map(|(index, _)| index)
    }

    /// Whether a parameter of two words is a macro and a type, like `IN handle_t`, and so has no name.
    fn is_decorated_type(&self, items: &[Item], last: &Word) -> bool {
        let first = items.iter().find_map(Item::word).map(|word| &word.lexeme);
        first.is_some_and(|first| {
            looks_like_macro(self.text(first))
                && !self.is_type(first.symbol)
                && self.is_type(last.lexeme.symbol)
        })
    }

    fn name_score(
        &self,
        word: &Word,
        lexemes: &[Lexeme],
        is_type: bool,
        is_unlikely_variable: bool,
    ) -> Option<i32> {
        let text = self.text(&word.lexeme);
        if matches!(text, "noexcept" | "throw" | "override") {
            return None;
        }
        let spelling = if looks_like_macro(text) { -i32::from(suggests_decoration(text)) } else { 2 };
        let shape = match &word.arguments {
            Some(arguments) => 1 + 4 * i32::from(self.parameter_likeness(inside(lexemes, arguments.start))?),
            None if self.wraps_parameters(lexemes, word.span.end + 1) => 5,
            None if is_type => -6,
            None => -3 * i32::from(is_unlikely_variable),
        };
        Some(spelling + shape)
    }

    /// Which of the words before the name is the type, where no keyword is.
    pub(super) fn choose_type(&self, items: &[Item], lexemes: &[Lexeme]) -> Option<usize> {
        if let Some((index, _)) = only(words_of(items)) {
            return Some(index);
        }
        let score = |word: &Word| {
            let text = self.text(&word.lexeme);
            let wrapped =
                word.arguments.as_ref().and_then(|brackets| inside(lexemes, brackets.start).first());
            match wrapped {
                Some(first)
                    if first.is_type_keyword() || first.is_qualifier() || self.is_type(first.symbol) =>
                {
                    3
                }
                Some(first) if first.is_word() && !suggests_decoration(text) => 1,
                Some(_) => -2,
                None if word.is_qualified() || self.is_type(word.lexeme.symbol) => 5,
                None if text.ends_with("_t") => 4,
                None if self.is_noreturn(&word.lexeme) || suggests_decoration(text) => -1,
                None => 1 + i32::from(!looks_like_macro(text) && !text.starts_with('_')),
            }
        };
        // Among equals, the type is the second: `EXPORTED TYPE CONVENTION name`.
        let ranked =
            words_of(items).enumerate().max_by_key(|&(rank, (_, word))| (score(word), rank == 1, rank));
        ranked.map(|(_, (index, _))| index)
    }
}
