//! The helpers of templates. Most keep a user's text from being read as C.

use handlebars::{
    Context, Handlebars, Helper, HelperDef, HelperResult, JsonRender, Output, PathAndJson, RenderContext,
    RenderError, RenderErrorReason, ScopedJson,
};
use serde_json::Value;

use crate::base::c_text::c_string;

/// The value that holds the model, and the helper that reads it.
pub const MODULE: &str = "module";
pub const TYPE_OF: &str = "type_of";

pub fn register(registry: &mut Handlebars<'_>) {
    let helpers = [
        ("comment", TextHelper(comment)),
        ("c_string", TextHelper(c_string)),
        ("identifier", TextHelper(identifier)),
        ("upper", TextHelper(str::to_uppercase)),
        ("lower", TextHelper(str::to_lowercase)),
    ];
    for (name, helper) in helpers {
        registry.register_helper(name, Box::new(helper));
    }
    registry.register_helper("list", Box::new(list));
    registry.register_helper(TYPE_OF, Box::new(TypeOf));
}

/// `{{list before items after}}` does what `each` would, at a fraction of the cost to parse and to render.
fn list(
    helper: &Helper<'_>,
    _: &Handlebars<'_>,
    _: &Context,
    _: &mut RenderContext<'_, '_>,
    out: &mut dyn Output,
) -> HelperResult {
    let value = |at| helper.param(at).map(PathAndJson::value);
    let (Some(Value::String(before)), Some(Value::Array(items)), Some(Value::String(after))) =
        (value(0), value(1), value(2))
    else {
        return Err(RenderErrorReason::Other("`list` takes a text, a list and a text".into()).into());
    };
    for item in items {
        out.write(before)?;
        out.write(&item.render())?;
        out.write(after)?;
    }
    Ok(())
}

/// Finished text, written straight out. As a value it would be copied several times, and again for each partial.
pub struct Verbatim<'a>(pub &'a str);

impl HelperDef for Verbatim<'_> {
    fn call<'reg: 'rc, 'rc>(
        &self,
        _: &Helper<'rc>,
        _: &'reg Handlebars<'reg>,
        _: &'rc Context,
        _: &mut RenderContext<'reg, 'rc>,
        out: &mut dyn Output,
    ) -> HelperResult {
        Ok(out.write(self.0)?)
    }
}

/// `(type_of id)` is that type of the model.
struct TypeOf;

impl HelperDef for TypeOf {
    fn call_inner<'reg: 'rc, 'rc>(
        &self,
        helper: &Helper<'rc>,
        _: &'reg Handlebars<'reg>,
        context: &'rc Context,
        _: &mut RenderContext<'reg, 'rc>,
    ) -> Result<ScopedJson<'rc>, RenderError> {
        let index = helper.param(0).and_then(|id| id.value().as_u64()?.checked_sub(1));
        let found = index.and_then(|index| context.data()[MODULE]["types"].get(index as usize));
        let mistake =
            || RenderErrorReason::Other(format!("`{TYPE_OF}` takes the id of one of the model's types"));
        Ok(ScopedJson::Derived(found.ok_or_else(mistake)?.clone()))
    }
}

/// Takes one value, which has to exist.
struct TextHelper(fn(&str) -> String);

impl HelperDef for TextHelper {
    fn call_inner<'reg: 'rc, 'rc>(
        &self,
        helper: &Helper<'rc>,
        _: &'reg Handlebars<'reg>,
        _: &'rc Context,
        _: &mut RenderContext<'reg, 'rc>,
    ) -> Result<ScopedJson<'rc>, RenderError> {
        let [given] = &helper.params()[..] else {
            return Err(RenderErrorReason::Other(format!("`{}` takes one value", helper.name())).into());
        };
        let text = match given.value() {
            _ if given.is_value_missing() => {
                return Err(RenderErrorReason::MissingVariable(given.relative_path().cloned()).into());
            }
            Value::String(text) => self.0(text),
            Value::Null => String::new(),
            other => self.0(&other.to_string()),
        };
        Ok(ScopedJson::Derived(text.into()))
    }
}

/// One line that cannot end or open a comment.
fn comment(text: &str) -> String {
    text.replace("*/", "* /").replace("/*", "/ *").replace(['\n', '\r'], " ")
}

fn identifier(text: &str) -> String {
    text.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_cannot_be_ended() {
        assert_eq!(comment("a */ b /*/\nc"), "a * / b / * / c");
    }
}
