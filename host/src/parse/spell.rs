//! The one printer of C declarators (C11 6.7.6).

use super::ctype::{CType, Kind, Qualifiers, Signature, Tag, TagKind};

impl CType {
    /// The type as it is written in a cast: `const char *`, `void (*)(int)`.
    pub fn spelling(&self) -> String {
        self.declare("")
    }

    /// A declaration of `declarator` with this type, without a semicolon.
    pub fn declare(&self, declarator: &str) -> String {
        let qualifiers = self.qualifiers.spelling();
        let base = |name: &str| spaced(&spaced(&qualifiers, name), declarator);
        match &self.kind {
            Kind::Void => base("void"),
            Kind::Basic(words, _) | Kind::Named(words) => base(words),
            Kind::Tagged(kind, Tag::Name(tag)) => base(&spaced(kind.keyword(), tag)),
            Kind::Tagged(kind, Tag::Unnamed(_)) => base(&spaced(kind.keyword(), "{...}")),
            Kind::Pointer(target) => {
                let pointer = format!("*{}", spaced(&qualifiers, declarator));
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
        spaced(self.calling_convention.as_deref().unwrap_or_default(), declarator)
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
        self.result.declare(&format!("{declarator}({})", list.join(", ")))
    }
}

impl Qualifiers {
    fn spelling(&self) -> String {
        let standard = [("const", self.is_const), ("volatile", self.is_volatile)];
        let present = standard.into_iter().filter_map(|(word, is_set)| is_set.then_some(word));
        present.chain(self.others.iter().map(String::as_str)).collect::<Vec<_>>().join(" ")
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

fn spaced(left: &str, right: &str) -> String {
    let gap = if left.is_empty() || right.is_empty() { "" } else { " " };
    [left, gap, right].concat()
}
