//! Reads the directives of a test file.

use std::ops::Range;

use serde_json::json;

use super::Request;
use super::locate::ModuleFiles;
use super::templates::{render, string_literal};
use crate::c::brackets::macro_arguments;
use crate::c::compiler::Input;
use crate::c::directive::Directive as CDirective;
use crate::c::token::{Token, TokenKind, tokenize};
use crate::c::{CFile, Compiler, Include};
use crate::diagnostic::{Diagnostic, Result};
use crate::source::Source;

/// Stands for a directive in the text that the preprocessor is asked about.
const MARK: &str = "CEEDLING_IS_ACTIVE_";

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
pub struct Directive {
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

fn meaning(name: &str) -> Option<(Side, Option<Base>)> {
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

/// The active directives. `None` if the file neither has one nor includes `ceedling.h`.
pub fn read(test: &Source, request: &Request<'_>) -> Result<Option<Vec<Directive>>> {
    let file = CFile::new(test);
    let tokens = &file.tokens;
    let is_mark = |&at: &usize| {
        let is_included = at > 0 && tokens[at].in_directive && tokens[at - 1].is("include");
        meaning(&tokens[at].text).is_some() || (is_included && names_ceedling_h(&tokens[at]))
    };
    let mut marks: Vec<_> = (0..tokens.len()).filter(is_mark).collect();
    // `#ifdef TEST_PARTIAL_CONFIG` asks about a macro, and does not use it.
    marks.retain(|&at| names_ceedling_h(&tokens[at]) || tokens.get(at + 1).is_some_and(|next| next.is("(")));
    if marks.is_empty() {
        return Ok(None);
    }
    if marks.iter().any(|&at| !names_ceedling_h(&tokens[at])) {
        marks = keep_active(&file, marks, request)?;
    }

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
        if !request.is_enabled {
            return refuse("Partials are off", "set `:use_partials: true` under `:project:`");
        }
        if !has_header {
            return refuse("does not include ceedling.h first", "add `#include \"ceedling.h\"` above it");
        }
        directives.push(parse(test, tokens, at, side, base)?);
    }
    Ok(Some(directives))
}

/// Names need no quotes, but may have them.
fn unquoted(tokens: &[Token<'_>]) -> String {
    let spaced = tokens.iter().flat_map(|token| [if token.after_space { " " } else { "" }, &*token.text]);
    spaced.collect::<String>().trim().trim_matches('"').to_owned()
}

fn parse(
    test: &Source,
    tokens: &[Token<'_>],
    at: usize,
    side: Side,
    base: Option<Base>,
) -> Result<Directive> {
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
    Ok(Directive { macro_name: name.text.to_string(), side, module, base, changes, span })
}

/// Asks the preprocessor which of some tokens are active, if any stands under a condition.
///
/// The test cannot be preprocessed as it is, because it includes what is yet to be generated. So this takes its
/// directives alone, with each generated header replaced by what it will be made from.
fn keep_active(file: &CFile<'_>, marks: Vec<usize>, request: &Request<'_>) -> Result<Vec<usize>> {
    let (test, mut rows) = (file.source, Vec::new());
    let (mut is_conditional, mut last_condition, mut last_line) = (false, 0, 0);
    let mut later_marks = marks.iter().copied().peekable();
    for (number, line) in file.lines().enumerate() {
        if later_marks.peek().is_none() {
            break;
        }
        let end = line.start + line.tokens.len();
        let own_marks: Vec<_> = std::iter::from_fn(|| later_marks.next_if(|&at| at < end)).collect();
        is_conditional |= line.standing != Default::default() && !own_marks.is_empty();
        let (text, include) = match line.directive {
            None if own_marks.is_empty() => continue,
            None | Some(CDirective::Error | CDirective::Pragma(_)) => (None, None),
            Some(CDirective::Include { operand, .. }) => (None, stand_in(operand, request)),
            Some(_) => (Some(String::from_utf8_lossy(&test.bytes[line.span()])), None),
        };
        if matches!(line.directive, Some(CDirective::If(_) | CDirective::Elif(_))) {
            last_condition = rows.len();
        }
        last_line = number;
        let line = test.line_of(line.span().start);
        rows.push(json!({ "line": line, "text": text, "include": include, "marks": own_marks }));
    }
    if !is_conditional {
        return Ok(marks);
    }
    let open = file.conditionals.iter().filter(|conditional| conditional.encloses(last_line)).count();
    // No condition depends on the later includes, and they may fail for want of a mock.
    rows[last_condition..].iter_mut().for_each(|row| row["include"] = json!(null));

    let path = string_literal(&test.path);
    let probe =
        render("probe.c", &json!({ "rows": rows, "mark": MARK, "path": path, "open": vec![(); open] }))?;
    let mut compiler = Compiler::for_file(&request.options.compiler, &test.path)?;
    let probe = compiler.substitute(&test.path, probe.as_bytes())?;
    let expansion = compiler.preprocess(Input::File(&probe.path), &test.path, &[])?;
    Ok(expansion.code().filter_map(|token| token.text.strip_prefix(MARK)?.parse().ok()).collect())
}

/// What to include in place of the operand of an `#include`, to get its macros.
fn stand_in(operand: &[Token<'_>], request: &Request<'_>) -> Option<String> {
    let (options, first) = (request.options, operand.first()?);
    let file = if let Some((side, base)) = meaning(&first.text) {
        let files = ModuleFiles::find(&unquoted(macro_arguments(operand)?.0[0]), request);
        let is_header_enough = (side, base) == (Side::Mock, Some(Base::Public)) && files.header.is_some();
        files.source.filter(|_| !is_header_enough).or(files.header)?
    } else if let Some(mock) = Include::read(&first.text).filter(|include| include.is_quoted)
        && let Some(header) = options.mock_names().header_of(&mock.name)
    {
        header.find(&options.compiler.include_path(), request.test).unwrap_or(header.name.into())
    } else {
        return Some(operand.iter().map(|token| &*token.text).collect());
    };
    // The probe is in another folder than the one that paths start from.
    let file = if file.is_file() { std::path::absolute(&file).ok()? } else { file };
    Some(Include::of_path(&file).to_string())
}
