//! The words before a declarator: its base type, and what else they say of it.

use super::words::{Item, Word, suggests_convention};
use super::{Context, Fault, Marks, Parse, Parser};
use crate::header::ctype::{Arithmetic, CType, Kind, Qualifiers};
use crate::header::lexeme::{Lexeme, Role, inside, looks_like_macro, role_at, split_outer};

pub struct Specifiers {
    pub base: CType,
    pub marks: Marks,
    pub convention: Option<String>,
    /// The index at which the first declarator starts.
    pub end: usize,
}

impl Parser<'_> {
    /// `None` if there is nothing but words that declare nothing.
    pub(super) fn specifiers(&mut self, lexemes: &[Lexeme], context: Context) -> Parse<Option<Specifiers>> {
        let (mut items, mut end) = self.items(lexemes, 0)?;
        if let Some(index) = self.choose_name(&items, lexemes, end, false, context) {
            end = items[index].word().map_or(end, |name| name.span.start);
            items.truncate(index);
        } else if let Some(Item::Word(last)) = items.last_mut()
            && last.arguments.is_some()
            && self.is_type(last.lexeme.symbol)
            && self.unit.macros.changes(last.lexeme.symbol).is_empty()
        {
            // The brackets of `type_t (name)` belong to the declarator.
            (end, last.arguments) = (last.span.end, None);
        }
        let is_alone = end == lexemes.len() && context != Context::Parameter;
        let has_built_in = items.iter().any(Item::is_built_in_type);
        let type_word = if has_built_in || is_alone { None } else { self.choose_type(&items, lexemes) };

        let mut marks = Marks::default();
        let (mut qualifiers, mut convention) = (Qualifiers::default(), None);
        let mut basic: Vec<&str> = Vec::new();
        let mut base: Option<CType> = None;
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::Type(_, place) if base.is_some() => return Err(Fault::Unreadable(*place)),
                Item::Type(kind, _) => base = Some(kind.clone().into()),
                Item::Keyword(word) if word.is_type_keyword() => basic.push(self.text(word)),
                Item::Keyword(word) if word.is_qualifier() => self.qualify(&mut qualifiers, word),
                Item::Keyword(word) if word.role == Role::Convention => {
                    self.add_convention(&mut convention, word)
                }
                Item::Keyword(word) => self.mark(&mut marks, word),
                Item::Word(word) if Some(index) == type_word => {
                    base = Some(self.named(word, lexemes, context, end)?)
                }
                Item::Word(word) if self.continues_basic(&basic, word, &items[index + 1..], context) => {
                    basic.push(self.text(&word.lexeme));
                }
                Item::Word(word) => {
                    let text = self.text(&word.lexeme);
                    if word.arguments.is_some() && is_alone && !has_built_in {
                        return Err(Fault::UnseenMacro(word.lexeme));
                    } else if word.arguments.is_some()
                        && index > 0
                        && self.is_surely_function(lexemes, word.span.start)
                    {
                        return Err(Fault::Unreadable(word.lexeme));
                    }
                    self.is_guessed = true;
                    marks.is_noreturn |= self.is_noreturn(&word.lexeme);
                    if word.arguments.is_none()
                        && (base.is_some() || !basic.is_empty())
                        && suggests_convention(text)
                    {
                        convention = Some(text.into());
                    } else if word.is_kept_as_qualifier(text, context) {
                        qualifiers.others.push(text.into());
                    } else {
                        let last = word.arguments.as_ref().unwrap_or(&word.span).end - 1;
                        marks.dropped.push(Lexeme { end: lexemes[last].end, ..word.lexeme });
                    }
                }
            }
        }
        let mut base = match (base, basic.is_empty()) {
            (Some(base), true) => base,
            (None, false) => basic_kind(&basic).ok_or(Fault::Unreadable(lexemes[0]))?.into(),
            (None, true) if is_alone => return Ok(None),
            _ => return Err(Fault::Unreadable(lexemes[end.min(lexemes.len() - 1)])),
        };
        base.qualifiers.add(qualifiers);
        Ok(Some(Specifiers { base, marks, convention, end }))
    }

    fn mark(&self, marks: &mut Marks, word: &Lexeme) {
        marks.has_inline_match |= word.is_inline_match;
        match word.role {
            Role::Typedef => marks.is_typedef = true,
            Role::Extern => {
                (marks.has_extern, marks.is_extern) = (true, marks.is_extern || !word.is_from_macro)
            }
            Role::Static => marks.is_static = true,
            Role::Inline => marks.is_inline = true,
            Role::Noreturn => marks.is_noreturn = true,
            Role::Attribute => {
                marks.is_noreturn |= self.is_noreturn(word);
                marks.attributes.push(self.text(word).into());
            }
            _ => {}
        }
    }

    /// Whether an unseen word is part of an arithmetic type, as in `double complex` and `unsigned WORD`.
    fn continues_basic(&self, basic: &[&str], word: &Word, later: &[Item], context: Context) -> bool {
        let text = self.text(&word.lexeme);
        let is_last_type = || !later.iter().any(Item::is_built_in_type);
        let may_be_width =
            context != Context::File || !looks_like_macro(text) || self.is_type(word.lexeme.symbol);
        word.arguments.is_none()
            && (matches!(text, "complex" | "imaginary")
                || (matches!(basic, ["signed" | "unsigned"]) && is_last_type() && may_be_width))
    }

    /// The type that a word stands for. `end` is where the declarator starts.
    fn named(&mut self, word: &Word, lexemes: &[Lexeme], context: Context, end: usize) -> Parse<CType> {
        let Some(arguments) = &word.arguments else {
            return Ok(Kind::Named(self.unit.symbols.spell(&lexemes[word.span.clone()])).into());
        };
        self.is_guessed = true;
        // Around a function's result, an unseen macro adds words such as `extern` that only a declaration may have.
        if context == Context::File && role_at(lexemes, end) != Some(Role::Star) {
            let is_type = |part: &&[Lexeme]| {
                part.len() > 1
                    || part.first().is_some_and(|only| only.is_type_keyword() || self.is_type(only.symbol))
            };
            let parts = || split_outer(inside(lexemes, arguments.start), Role::Comma);
            let wrapped = parts().find(is_type).or(parts().next()).unwrap_or_default();
            let built = self.parameter(wrapped).ok().flatten();
            return built.map(|built| built.ctype).ok_or(Fault::UnseenMacro(word.lexeme));
        }
        Ok(Kind::Named(self.unit.symbols.spell(&lexemes[word.span.start..arguments.end])).into())
    }
}

/// The type that some keywords make, if they go together.
fn basic_kind(words: &[&str]) -> Option<Kind> {
    const INTEGERS: [&str; 9] =
        ["short", "int", "long", "__int8", "__int16", "__int24", "__int32", "__int64", "__int128"];
    let has = |wanted: &str| words.iter().any(|word| word.trim_matches('_').eq_ignore_ascii_case(wanted));
    let are_all = |wanted: &[&str]| words.iter().all(|word| wanted.contains(word));
    let cores =
        words.iter().filter(|word| matches!(**word, "void" | "char" | "int" | "float" | "double")).count();
    let arithmetic = match words {
        ["void"] => return Some(Kind::Void),
        _ if cores > 1 || words.contains(&"void") => return None,
        _ if has("complex") || has("imaginary") => Arithmetic::Other,
        ["char"] => Arithmetic::Char,
        ["_Bool"] => Arithmetic::Bool,
        _ if has("unsigned") || has("uint24") => Arithmetic::Unsigned,
        _ if has("signed") || are_all(&INTEGERS) => Arithmetic::Signed,
        _ if are_all(&["long", "float", "double"]) => Arithmetic::Floating,
        _ => Arithmetic::Other,
    };
    Some(Kind::Basic(words.join(" "), arithmetic))
}
