//! The default templates, as handlebars parsed them when this program was built.

use handlebars::template::{
    BlockParam, DecoratorTemplate, ExpressionSpec, ExpressionSpecBuilder, HelperTemplate, Parameter,
    Subexpression, TemplateElement,
};
use handlebars::{Path, PathSeg, Template};

type Pieces = &'static [Piece];

enum Piece {
    Text(&'static str),
    Comment(&'static str),
    Partial(Word),
    /// `{{name words}}`, which with a body is a block.
    Call {
        name: Word,
        words: &'static [Word],
        /// The name in `as |name|`.
        alias: Option<&'static str>,
        body: Option<Pieces>,
        otherwise: Option<Pieces>,
    },
}

enum Word {
    Name(&'static str),
    Path(&'static str),
    Text(&'static str),
    Inner(&'static Piece),
}

static PARSED: &[(&str, Pieces)] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));

pub fn default_template(name: &str) -> Template {
    let (_, pieces) = PARSED.iter().find(|(own, _)| *own == name).expect("the name of a default template");
    let mut template = template(pieces);
    template.name = Some(name.into());
    template
}

fn template(pieces: Pieces) -> Template {
    let mut template = Template::new();
    template.elements = pieces.iter().map(element).collect();
    template
}

fn element(piece: &Piece) -> TemplateElement {
    match *piece {
        Piece::Text(text) => TemplateElement::RawString(text.into()),
        Piece::Comment(text) => TemplateElement::Comment(text.into()),
        Piece::Partial(ref name) => {
            TemplateElement::PartialExpression(DecoratorTemplate::new(expression(name, &[]), false).into())
        }
        Piece::Call { ref name, words, alias, body, otherwise } => {
            let mut helper = Box::new(HelperTemplate::new(expression(name, words), body.is_some(), false));
            (helper.template, helper.inverse) = (body.map(template), otherwise.map(template));
            helper.block_param = alias.map(|name| BlockParam::Single(Parameter::Name(name.into())));
            if helper.block {
                TemplateElement::HelperBlock(helper)
            } else {
                TemplateElement::Expression(helper)
            }
        }
    }
}

fn expression(name: &Word, words: &[Word]) -> ExpressionSpec {
    let mut builder = ExpressionSpecBuilder::default();
    builder.name(parameter(name)).params(words.iter().map(parameter).collect()).hash(Default::default());
    builder.omit_pre_ws(false).omit_pro_ws(false).build().expect("every field is set")
}

fn parameter(word: &Word) -> Parameter {
    match *word {
        Word::Name(name) => Parameter::Name(name.into()),
        Word::Text(text) => Parameter::Literal(text.into()),
        Word::Path(text) => Parameter::Path(path(text)),
        Word::Inner(piece) => {
            let mut inner =
                Subexpression::new(Parameter::Name(String::new()), Vec::new(), Default::default());
            *inner.element = element(piece);
            Parameter::Subexpression(inner)
        }
    }
}

/// Only handlebars' parser can make a step up. It is slow to start, so the templates of a usual mock have none.
fn path(text: &str) -> Path {
    if text.contains("../") {
        return Path::parse(text).expect("it has been parsed before");
    }
    let steps = text.split('.').filter(|step| *step != "this").map(|step| PathSeg::Named(step.into()));
    match text.strip_prefix('@') {
        Some(name) => Path::Local((0, name.into(), text.into())),
        None => Path::Relative((steps.collect(), text.into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stitch::default_templates;

    #[test]
    fn each_is_what_handlebars_makes_of_its_text() {
        // These serve only the parser, messages, and indented partials.
        let unused =
            fancy_regex::Regex::new(r"mapping: \[[^\]]*\]|(chain|indent_before_write): \w+").unwrap();
        let shape = |template: Template| unused.replace_all(&format!("{template:?}"), "").into_owned();
        for (name, text) in default_templates() {
            let compiled = Template::compile_with_name(text, name.into()).unwrap();
            assert_eq!(shape(default_template(name)), shape(compiled));
        }
    }
}
