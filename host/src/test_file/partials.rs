//! Reads the directives by which a test file asks for Partials.

use std::ops::Range;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;
use crate::c::CFile;
use crate::c::brackets::macro_arguments;
use crate::c::token::{Token, TokenKind, tokenize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Test,
    Mock,
}

/// The functions that a side starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    All,
    Public,
    Private,
    Empty,
}

#[derive(Clone, Debug)]
pub struct PartialDirective {
    pub macro_name: String,
    pub side: Side,
    pub module: String,
    /// `None` for a `_CONFIG`.
    pub base: Option<Base>,
    pub changes: Vec<Change>,
    pub span: Range<usize>,
}

/// One function that a `_CONFIG` names.
#[derive(Clone, Debug)]
pub struct Change {
    pub function: String,
    pub is_addition: bool,
    pub span: Range<usize>,
}

/// The side of a directive with this name, and its base.
pub fn meaning(name: &str) -> Option<(Side, Option<Base>)> {
    let (side, rest) = name.split_once("_PARTIAL_")?;
    let side = match side {
        "TEST" => Side::Test,
        "MOCK" => Side::Mock,
        _ => return None,
    };
    let base = match rest {
        "ALL_MODULE" => Some(Base::All),
        "PUBLIC_MODULE" => Some(Base::Public),
        "PRIVATE_MODULE" => Some(Base::Private),
        "MODULE" => Some(Base::Empty),
        "CONFIG" => None,
        _ => return None,
    };
    Some((side, base))
}

fn names_ceedling_h(token: &Token<'_>) -> bool {
    matches!(&*token.text, "\"ceedling.h\"" | "<ceedling.h>")
}

/// The indices of the tokens that start a directive or name an included `ceedling.h`, whatever their condition.
pub fn marks(file: &CFile<'_>) -> Vec<usize> {
    let tokens = &file.tokens;
    let is_mark = |&at: &usize| match meaning(&tokens[at].text) {
        // `#ifdef TEST_PARTIAL_CONFIG` asks about a macro, and does not use it.
        Some(_) => tokens.get(at + 1).is_some_and(|next| next.is("(")),
        None => names_ceedling_h(&tokens[at]) && tokens[at].in_directive && tokens[at - 1].is("include"),
    };
    (0..tokens.len()).filter(is_mark).collect()
}

/// The directives among some of the [`marks`]. Each is an error unless Partials are enabled.
pub fn read(file: &CFile<'_>, marks: Vec<usize>, is_enabled: bool) -> Result<Vec<PartialDirective>> {
    let (test, tokens) = (file.source, &file.tokens);
    let (mut directives, mut has_header) = (Vec::new(), false);
    for at in marks {
        let Some((side, base)) = meaning(&tokens[at].text) else {
            has_header = true;
            continue;
        };
        let refuse = |problem: &str, help: &str| {
            let message = format!("{} uses `{}`, but {problem}", test.path.display(), tokens[at].text);
            Err(Diagnostic::error(message).at(test.locate(tokens[at].span.clone())).with_help(help))
        };
        if !is_enabled {
            return refuse("Partials are off", "set `:use_partials: true` under `:project:`");
        }
        if !has_header {
            return refuse("does not include ceedling.h first", "add `#include \"ceedling.h\"` above it");
        }
        directives.push(parse(test, tokens, at, side, base)?);
    }
    Ok(directives)
}

/// Names need no quotes, but may have them.
pub fn unquoted(tokens: &[Token<'_>]) -> String {
    let spaced = tokens.iter().flat_map(|token| [if token.after_space { " " } else { "" }, &*token.text]);
    spaced.collect::<String>().trim().trim_matches('"').to_owned()
}

fn parse(
    test: &Source,
    tokens: &[Token<'_>],
    at: usize,
    side: Side,
    base: Option<Base>,
) -> Result<PartialDirective> {
    let name = &tokens[at];
    let refuse = |span: Range<usize>, problem: String, help: &str| {
        Diagnostic::error(format!("`{}` {problem}", name.text)).at(test.locate(span)).with_help(help)
    };
    let (arguments, close) = macro_arguments(&tokens[at..])
        .ok_or_else(|| refuse(name.span.clone(), "has no closing parenthesis".into(), "add one"))?;
    let span = name.span.start..tokens[at + close].span.end;
    let module = unquoted(arguments[0]);

    let is_included = name.in_directive && tokens[at - 1].is("include");
    let is_quoted = arguments[0].iter().any(|token| token.kind == TokenKind::String);
    let problem = if base.is_some() && !is_included {
        Some((format!("for module `{module}` must follow `#include`"), "it expands to the name of a header"))
    } else if base.is_none() && name.in_directive {
        Some((format!("for module `{module}` cannot be read inside a directive"), "write it on its own"))
    } else if module.is_empty()
        || !module.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
        || (base.is_some() && (is_quoted || arguments.len() > 1))
    {
        Some((
            "needs the name of one module".into(),
            "write `sensor` for sensor.c: no quotes, folder or extension",
        ))
    } else if arguments.iter().copied().flatten().any(Token::starts_directive) {
        Some((
            format!("for module `{module}` has a directive among its names"),
            "put the condition around all of it",
        ))
    } else {
        None
    };
    if let Some((problem, help)) = problem {
        return Err(refuse(span, problem, help));
    }

    let mut changes = Vec::new();
    for argument in arguments[1..].iter().filter(|argument| !argument.is_empty()) {
        let (text, span) =
            (unquoted(argument), argument[0].span.start..argument[argument.len() - 1].span.end);
        let function = text.strip_prefix(['+', '-']).unwrap_or(&text).trim_start().trim_matches('"');
        if !matches!(&tokenize(function.as_bytes())[..], [word] if word.is_word()) {
            let problem =
                format!("for module `{module}` lists `{text}`, which is not the name of a function");
            return Err(refuse(span, problem, "write `name`, `+name` or `-name`, with commas between them"));
        }
        changes.push(Change { function: function.into(), is_addition: !text.starts_with('-'), span });
    }
    Ok(PartialDirective { macro_name: name.text.to_string(), side, module, base, changes, span })
}
