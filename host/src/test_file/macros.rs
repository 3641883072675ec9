//! Whether a test file's macros define tests, as far as can be told without the preprocessor.

use std::collections::HashMap;

use crate::base::diagnostic::Result;
use crate::c::directive::Definition;
use crate::c::outline::{Outline, Scope};
use crate::c::{CFile, MAX_NESTING};
use crate::config::Pattern;

/// How a macro names the function that it starts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    AsTest,
    ByArgument,
}

/// Whether the file uses a macro that may define a test.
///
/// That is one whose text starts a test function, or one from elsewhere that heads a body, as in `TEST(adds) {`.
pub(super) fn macros_define_tests(file: &CFile<'_>, outline: &Outline<'_>, names: &Pattern) -> Result<bool> {
    let mut namings = HashMap::new();
    for definition in file.macros() {
        let inherited = definition.body.iter().find_map(|word| namings.get(&word.text).copied());
        namings
            .extend(naming(&definition, names)?.or(inherited).map(|naming| (&definition.name.text, naming)));
    }
    let code = &outline.code;
    if code.iter().any(|token| namings.get(&token.text) == Some(&Naming::AsTest)) {
        return Ok(true);
    }
    for statement in &outline.statements {
        for call in &outline.calls[statement.calls.clone()] {
            let has_naming = namings.contains_key(&code[call.name].text);
            let heads_body = (call.name, call.scope) == (statement.tokens.start, Scope::File)
                && call.close.and_then(|close| code.get(close + 1)).is_some_and(|open| open.is("{"));
            let words = code[call.name..statement.tokens.end]
                .iter()
                .take(MAX_NESTING)
                .take_while(|token| !token.is(")"));
            for word in words.take_while(|_| has_naming || heads_body).filter(|word| word.is_word()) {
                let is_hint = !has_naming && word.text.to_lowercase().contains("test");
                if is_hint || names.is_found_in(&word.text)? {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}

fn naming(definition: &Definition<'_>, names: &Pattern) -> Result<Option<Naming>> {
    let text = definition.body;
    let mut found = None;
    for (at, [void, name, after]) in text.array_windows().enumerate() {
        if !void.is("void") || !(after.is("(") || after.is("##")) || (at > 0 && text[at - 1].is("static")) {
            continue;
        }
        if definition.has_parameter(name) {
            found = Some(Naming::ByArgument);
        } else if names.is_found_in(&name.text)? {
            return Ok(Some(Naming::AsTest));
        }
    }
    Ok(found)
}
