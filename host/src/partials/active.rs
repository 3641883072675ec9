//! Asks the preprocessor which of a test file's directives are active.

use serde_json::json;

use super::Request;
use super::locate::ModuleFiles;
use super::templates::string_literal;
use crate::base::diagnostic::Result;
use crate::c::brackets::macro_arguments;
use crate::c::code_page::with_names_as_flags;
use crate::c::compiler::Input;
use crate::c::conditionals::Standing;
use crate::c::directive::Directive;
use crate::c::flags::Flag;
use crate::c::token::Token;
use crate::c::{CFile, Compiler, Include};
use crate::templates::render;
use crate::test_file::partials::{Base, Side, meaning, unquoted};

/// Stands for a directive in the text that the preprocessor is asked about.
const MARK: &str = "CEEDLING_IS_ACTIVE_";

/// Those of some tokens that are active. The compiler runs only if one of them stands under a condition.
///
/// The test cannot be preprocessed as it is, because it includes what is yet to be generated. So this takes its
/// directives alone, with each generated header replaced by what it will be made from.
pub fn keep_active(file: &CFile<'_>, marks: Vec<usize>, request: &Request<'_>) -> Result<Vec<usize>> {
    let (test, mut rows) = (file.source, Vec::new());
    let (mut is_conditional, mut last_condition, mut last_line) = (false, 0, 0);
    let mut later_marks = marks.iter().copied().peekable();
    for (number, line) in file.lines().enumerate() {
        if later_marks.peek().is_none() {
            break;
        }
        let end = line.start + line.tokens.len();
        let own_marks: Vec<_> = std::iter::from_fn(|| later_marks.next_if(|&at| at < end)).collect();
        is_conditional |= line.standing != Standing::default() && !own_marks.is_empty();
        let (text, include) = match line.directive {
            None if own_marks.is_empty() => continue,
            None | Some(Directive::Error | Directive::Pragma(_)) => (None, None),
            Some(Directive::Include { operand, .. }) => (None, stand_in(operand, request)),
            Some(_) => (Some(String::from_utf8_lossy(&test.bytes[line.span()])), None),
        };
        if matches!(line.directive, Some(Directive::If(_) | Directive::Elif(_))) {
            last_condition = rows.len();
        }
        last_line = number;
        let name =
            line.tokens.get(2).filter(|_| include.is_some()).and_then(|name| Include::read(&name.text));
        let is_mock =
            name.is_some_and(|include| request.options.mock_names().header_of(&include.name).is_some());
        let line = test.line_of(line.span().start);
        if is_mock {
            let before = request.options.includes_before_header().into_iter();
            rows.extend(
                before.map(|name| json!({ "line": line, "text": null, "include": name, "marks": [] })),
            );
        }
        rows.push(json!({ "line": line, "text": text, "include": include, "marks": own_marks }));
    }
    if !is_conditional {
        return Ok(marks);
    }
    let open = file.conditionals.iter().filter(|conditional| conditional.encloses(last_line)).count();
    // No condition depends on the later includes, and they may fail for want of a mock.
    rows[last_condition..].iter_mut().for_each(|row| row["include"] = json!(null));

    let path = string_literal(&test.path);
    let probe = render(
        "probe/directives.c",
        &json!({ "rows": rows, "mark": MARK, "path": path, "open": vec![(); open] }),
    )?;
    let mut compiler = Compiler::for_file(&request.options.compiler(), &test.path)?;
    let (probe, names) = with_names_as_flags(&probe);
    compiler.flags.extend(names.into_iter().map(Flag::other));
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
        header.find(&options.compiler().include_path(), request.test).unwrap_or(header.name.into())
    } else {
        return Some(operand.iter().map(|token| &*token.text).collect());
    };
    // The probe is in another folder than the one that paths start from.
    let file = if file.is_file() { std::path::absolute(&file).ok()? } else { file };
    Some(Include::of_path(&file).to_string())
}
