//! The one printer of C declarators (C11 6.7.6).

use super::ctype::{CType, Kind, Qualifiers, Signature, Tag, TagKind};

impl CType {
    /// The type as it is written in a cast: `const char *`, `void (*)(int)`.
    pub fn spelling(&self) -> String {
        self.declare("")
    }

    /// A declaration of `declarator` with this type, without a semicolon.
    pub fn declare(&self, declarator: &str) -> String {
        let qualified = |words: &[&str]| spaced(self.qualifiers.words().chain(words.iter().copied()));
        match &self.kind {
            Kind::Void => qualified(&["void", declarator]),
            Kind::Basic(words, _) | Kind::Named(words) => qualified(&[words, declarator]),
            Kind::Tagged(kind, Tag::Name(tag)) => qualified(&[kind.keyword(), tag, declarator]),
            Kind::Tagged(kind, Tag::Unnamed(_)) => qualified(&[kind.keyword(), "{...}", declarator]),
            Kind::Pointer(target) => {
                let pointer = ["*", &qualified(&[declarator])].concat();
                match &target.kind {
                    Kind::Array(..) => target.declare(&format!("({pointer})")),
                    Kind::Function(signature) => {
                        signature.declare_bare(&format!("({})", signature.with_convention(&pointer)))
                    }
                    _ => target.declare(&pointer),
                }
            }
            Kind::Array(element, bound) => {
                element.declare(&format!("{declarator}[{}]", bound.words.join(" ")))
            }
            Kind::Function(signature) => signature.declare(declarator),
        }
    }
}

impl Signature {
    /// A prototype for `declarator`, without a semicolon.
    pub fn declare(&self, declarator: &str) -> String {
        self.declare_bare(&self.with_convention(declarator))
    }

    fn with_convention(&self, declarator: &str) -> String {
        spaced([self.calling_convention.as_deref().unwrap_or_default(), declarator])
    }

    fn declare_bare(&self, declarator: &str) -> String {
        let mut list: Vec<String> = self
            .parameters
            .iter()
            .map(|parameter| parameter.ctype.declare(parameter.name.as_deref().unwrap_or_default()))
            .collect();
        if self.is_variadic {
            list.push("...".into());
        } else if list.is_empty() && !self.is_unprototyped {
            list.push("void".into());
        }
        self.result.declare(&[declarator, "(", &list.join(", "), ")"].concat())
    }
}

impl Qualifiers {
    fn words(&self) -> impl Iterator<Item = &str> {
        let standard = [("const", self.is_const), ("volatile", self.is_volatile)];
        let present = standard.into_iter().filter_map(|(word, is_set)| is_set.then_some(word));
        present.chain(self.others.iter().map(String::as_str))
    }
}

impl TagKind {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Struct => "struct",
            Self::Union => "union",
            Self::Enum => "enum",
        }
    }
}

/// The words that are not empty, with a blank between each two.
fn spaced<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    words.into_iter().filter(|word| !word.is_empty()).fold(String::with_capacity(48), |text, word| {
        if text.is_empty() { text + word } else { text + " " + word }
    })
}
