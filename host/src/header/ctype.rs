//! C types as trees, in the user's spelling.

/// A type as it was written: names stay names, and [`super::interface::Definitions`] resolves them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CType {
    pub kind: Kind,
    pub qualifiers: Qualifiers,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Qualifiers {
    pub is_const: bool,
    pub is_volatile: bool,
    /// Other words that are part of the type, such as `_Atomic` or `__far`. `restrict` is among them.
    pub others: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Void,
    /// A type of the language itself, with its words as written: `long unsigned int`.
    Basic(String, Arithmetic),
    /// A typedef, a macro that stands for a type, or any other spelling that is kept whole, such as `a::b`.
    Named(String),
    Tagged(TagKind, Tag),
    Pointer(Box<CType>),
    /// The element, and the words between the brackets.
    Array(Box<CType>, Bound),
    Function(Box<Signature>),
}

/// What is known of an arithmetic type without knowing the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    /// Plain `char`.
    Char,
    Bool,
    Signed,
    Unsigned,
    /// An integer type whose sign only the compiler knows, such as `wchar_t`.
    Integer,
    /// `float`, `double` or `long double`.
    Floating,
    /// Complex numbers, and floating types that the language does not guarantee.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TagKind {
    Struct,
    Union,
    Enum,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tag {
    Name(String),
    /// A definition without a tag, which has no spelling.
    Unnamed(usize),
}

/// What stands between an array's brackets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bound {
    /// One token each, `static` and qualifiers included. Empty for `[]`.
    pub words: Vec<String>,
    /// It is `*` or uses a parameter or variable, so it cannot be written at file scope.
    pub is_variable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: CType,
    pub parameters: Vec<Parameter>,
    pub is_variadic: bool,
    /// The list is `()`, which in a function pointer's type is not the same as `(void)`.
    pub is_unprototyped: bool,
    /// Words that stand between the result and the name, such as `__stdcall`.
    pub calling_convention: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    pub name: Option<String>,
    /// As declared: an array or a function has not yet become a pointer.
    pub ctype: CType,
}

impl From<Kind> for CType {
    fn from(kind: Kind) -> Self {
        Self { kind, qualifiers: Qualifiers::default() }
    }
}

impl Qualifiers {
    pub fn add(&mut self, more: Self) {
        self.is_const |= more.is_const;
        self.is_volatile |= more.is_volatile;
        let new: Vec<_> = more.others.into_iter().filter(|word| !self.others.contains(word)).collect();
        self.others.extend(new);
    }
}

impl Signature {
    /// The types of the parameters, and then that of the result.
    pub(crate) fn types(&self) -> impl Iterator<Item = &CType> {
        self.parameters.iter().map(|parameter| &parameter.ctype).chain([&self.result])
    }
}

impl CType {
    pub fn pointer_to(target: Self) -> Self {
        Kind::Pointer(Box::new(target)).into()
    }

    /// Puts what a name stands for in its place, and keeps the qualifiers of both.
    pub fn skip_to(&mut self, meaning: Self) {
        self.kind = meaning.kind;
        self.qualifiers.add(meaning.qualifiers);
    }

    /// The same type without its outermost qualifiers.
    #[must_use]
    pub fn unqualified(&self) -> Self {
        self.kind.clone().into()
    }
}
