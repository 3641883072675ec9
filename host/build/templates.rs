//! Has handlebars parse the default templates, and writes the result as data for `stitch/templates/parsed.rs`.

use std::fs;
use std::path::Path;

use handlebars::Template;
use handlebars::template::{BlockParam, HelperTemplate, Parameter, TemplateElement};

use super::{Result, read_all};

pub fn write_parsed(out: &Path) -> Result<()> {
    let row = |(name, text): &(String, String)| {
        let parse = || pieces(&Template::compile(text)?);
        Ok(format!("({name:?}, {})", parse().map_err(|cause| format!("{name}.hbs: {cause}"))?))
    };
    Ok(fs::write(out.join("templates.rs"), slice(&read_all("host/templates/mock", "hbs")?, row)?)?)
}

fn slice<T>(items: &[T], write: impl Fn(&T) -> Result<String>) -> Result<String> {
    Ok(format!("&[{}]", items.iter().map(write).collect::<Result<Vec<_>>>()?.join(", ")))
}

fn pieces(template: &Template) -> Result<String> {
    slice(&template.elements, piece)
}

fn piece(element: &TemplateElement) -> Result<String> {
    Ok(match element {
        TemplateElement::RawString(text) => format!("Piece::Text({text:?})"),
        TemplateElement::Comment(text) => format!("Piece::Comment({text:?})"),
        TemplateElement::Expression(helper) | TemplateElement::HelperBlock(helper) => call(helper)?,
        TemplateElement::PartialExpression(partial)
            if partial.params.is_empty() && partial.hash.is_empty() && partial.indent.is_none() =>
        {
            format!("Piece::Partial({})", word(&partial.name)?)
        }
        other => return unsupported(other),
    })
}

fn call(helper: &HelperTemplate) -> Result<String> {
    let alias = match &helper.block_param {
        None if helper.hash.is_empty() => None,
        Some(BlockParam::Single(alias)) if helper.hash.is_empty() => alias.as_name(),
        _ => return unsupported(helper),
    };
    let branch = |it: &Option<Template>| -> Result<String> {
        it.as_ref().map_or(Ok("None".into()), |it| Ok(format!("Some({})", pieces(it)?)))
    };
    let (name, words) = (word(&helper.name)?, slice(&helper.params, word)?);
    let (body, otherwise) = (branch(&helper.template)?, branch(&helper.inverse)?);
    Ok(format!(
        "Piece::Call {{ name: {name}, words: {words}, alias: {alias:?}, body: {body}, otherwise: {otherwise} }}"
    ))
}

fn word(parameter: &Parameter) -> Result<String> {
    Ok(match (parameter, parameter.as_name()) {
        (Parameter::Name(name), _) => format!("Word::Name({name:?})"),
        (Parameter::Path(_), Some(path)) => format!("Word::Path({path:?})"),
        (Parameter::Literal(handlebars::JsonValue::String(text)), _) => format!("Word::Text({text:?})"),
        (Parameter::Subexpression(inner), _) => format!("Word::Inner(&{})", piece(inner.as_element())?),
        (other, _) => return unsupported(other),
    })
}

fn unsupported(part: &impl std::fmt::Debug) -> Result<String> {
    Err(format!("`Piece` has no form for {part:?}").into())
}
