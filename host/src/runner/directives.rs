//! What can be told about a test file's conditionals and macros without the preprocessor.

use std::collections::HashMap;

use crate::c::token::{Token, lines};
use crate::config::Pattern;
use crate::diagnostic::Result;

/// The tokens outside directives, less those that `#if 0` or the `#else` of `#if 1` rules out.
pub(super) fn compiled_tokens<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    #[derive(Clone, Copy, PartialEq, Eq)]
    enum Branch {
        Possible,
        Never,
        Certain,
        AfterCertain,
    }
    let mut code = Vec::new();
    let mut branches = Vec::new();
    // How many of `branches` are `Never` or `AfterCertain`.
    let mut ruled_out = 0_usize;
    let is_out = |branch| usize::from(matches!(branch, Branch::Never | Branch::AfterCertain));
    for line in lines(tokens) {
        if !line[0].in_directive {
            code.extend_from_slice(if ruled_out == 0 { line } else { &[] });
            continue;
        }
        let by_condition = match line {
            [_, _, number] if number.is("0") => Branch::Never,
            [_, _, number] if number.is("1") => Branch::Certain,
            _ => Branch::Possible,
        };
        let (left, entered) = match line.get(1).map_or("", |name| &*name.text) {
            "if" | "ifdef" | "ifndef" => (None, Some(by_condition)),
            "else" | "elif" | "elifdef" | "elifndef" => match branches.pop() {
                left @ Some(Branch::Certain | Branch::AfterCertain) => (left, Some(Branch::AfterCertain)),
                left => (left, Some(by_condition)),
            },
            "endif" => (branches.pop(), None),
            _ => continue,
        };
        ruled_out = ruled_out + entered.map_or(0, is_out) - left.map_or(0, is_out);
        branches.extend(entered);
    }
    code
}

/// How a macro names the function that it starts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    AsTest,
    ByArgument,
}

/// Whether the file uses a macro that may define a test.
///
/// That is one whose text starts a test function, or one from elsewhere that heads a body, as in `TEST(adds) {`.
pub(super) fn macros_define_tests(tokens: &[Token<'_>], names: &Pattern) -> Result<bool> {
    let mut namings = HashMap::new();
    for line in lines(tokens) {
        if let [hash, define, name, text @ ..] = line
            && hash.in_directive
            && define.is("define")
        {
            let inherited = text.iter().find_map(|word| namings.get(&word.text).copied());
            namings.extend(naming(text, names)?.or(inherited).map(|naming| (&name.text, naming)));
        }
    }
    let code = compiled_tokens(tokens);
    let mut depth = 0_isize;
    for (at, token) in code.iter().enumerate() {
        depth += isize::from(token.is("{")) - isize::from(token.is("}"));
        let naming = namings.get(&token.text);
        let starts_declaration = depth <= 0 && (at == 0 || matches!(&*code[at - 1].text, ";" | "}"));
        if naming == Some(&Naming::AsTest) {
            return Ok(true);
        }
        if !(naming.is_some() || starts_declaration) || !code.get(at + 1).is_some_and(|open| open.is("(")) {
            continue;
        }
        let length = code[at..].iter().position(|end| matches!(&*end.text, ")" | ";" | "}")).unwrap_or(0);
        let heads_body = code.get(at + length + 1).is_some_and(|open| open.is("{"));
        for word in code[at..at + length].iter().filter(|word| word.is_word()) {
            let is_hint = heads_body && naming.is_none() && word.text.to_lowercase().contains("test");
            if is_hint || ((heads_body || naming.is_some()) && names.is_found_in(&word.text)?) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// `text` is all that follows a macro's name in its definition.
fn naming(text: &[Token<'_>], names: &Pattern) -> Result<Option<Naming>> {
    let has_parameters = text.first().is_some_and(|open| open.is("(") && !open.after_space);
    let parameters = text.iter().take_while(|token| has_parameters && !token.is(")"));
    let mut found = None;
    for (at, words) in text.windows(3).enumerate() {
        let [void, name, after] = words else { continue };
        if !void.is("void") || !(after.is("(") || after.is("##")) || (at > 0 && text[at - 1].is("static")) {
            continue;
        }
        if parameters.clone().any(|parameter| parameter.text == name.text) {
            found = Some(Naming::ByArgument);
        } else if names.is_found_in(&name.text)? {
            return Ok(Some(Naming::AsTest));
        }
    }
    Ok(found)
}
