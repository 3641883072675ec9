//! What the parser found in a header: facts about C, with nothing yet decided about mocks.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ctype::{CType, Signature, Tag};
use super::lexeme::Lexeme;
use crate::base::diagnostic::{Diagnostic, Location};
use crate::base::source::Source;

#[derive(Debug, Default)]
pub struct Interface {
    /// The functions to mock, in header order. A name recurs only under conditions that exclude each other.
    pub functions: Vec<Prototype>,
    pub definitions: Definitions,
    /// Such as `struct x`, for tags that a parameter list is the first to name. Unless they are declared before the
    /// header is included, no definition of that function can match its prototype.
    pub tags_to_declare: Vec<String>,
    /// To be defined, in this order, before any condition is used.
    pub milestones: Vec<Milestone>,
    /// Under `:treat_inlines: :include`, the header with its inline functions turned into prototypes.
    pub inline_copy: Option<Vec<u8>>,
    /// The same for each included file that has the body of one of them.
    pub included_copies: Vec<(PathBuf, Vec<u8>)>,
    /// The functions that those copies have made prototypes of.
    pub inlines_mocked: FxHashSet<String>,
    /// The functions that keep the body which the header gives them.
    pub inlines_left_out: Vec<String>,
    /// The functions that `:treat_externs: :exclude` left out.
    pub externs_left_out: Vec<String>,
    /// The `extern` variables that a mock could define.
    pub variables: Vec<Variable>,
    /// `None` without [`super::ReadOptions::reads_everything`].
    pub inventory: Option<Inventory>,
    /// Warnings, such as a declaration that could not be read.
    pub notices: Vec<Diagnostic>,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
}

impl Interface {
    /// Takes on the functions of another reading of the header, and keeps its own types. Any others are unseen.
    pub fn choose_as(&mut self, other: Self) {
        let names =
            |reading: &Self| FxHashSet::from_iter(reading.functions.iter().map(|known| known.name.clone()));
        let (own, chosen) = (names(self), names(&other));
        self.functions.retain(|function| {
            chosen.contains(&function.name) || self.inlines_mocked.contains(&function.name)
        });
        self.functions.extend(other.functions.into_iter().filter(|function| !own.contains(&function.name)));
        self.milestones.extend(other.milestones);
        self.inputs.extend(other.inputs);
    }
}

/// A macro that is defined if the compiler comes so far in a long chain of `#elif`. It keeps the conditions short.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Milestone {
    pub name: String,
    pub condition: String,
}

/// What the header declares besides functions, in its order.
#[derive(Debug)]
pub struct Inventory {
    pub header: Arc<Source>,
    pub typedefs: Vec<Item>,
    pub variables: Vec<Item>,
    pub structs: Vec<Struct>,
    /// As those of the [`Interface`], for the functions that any type may point to.
    pub tags_to_declare: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    pub ctype: CType,
    /// As that of a [`Prototype`].
    pub condition: Option<String>,
    pub doc: Option<String>,
    pub line: u32,
}

/// A struct or union that the header defines.
#[derive(Debug)]
pub struct Struct {
    /// It is named after its first typedef, or else its tag. Its type has a made-up tag, which leads to just this
    /// definition even if other branches have others.
    pub item: Item,
    pub spelling: String,
    pub tag: Option<String>,
    pub typedefs: Vec<String>,
}

/// What is written about a function or a parameter, besides its type.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    pub doc: Option<String>,
    /// What `__attribute__`, `__declspec` and `[[ ]]` hold, one by one.
    pub attributes: Vec<String>,
    /// Words that are no part of C, such as `OUT`.
    pub markers: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ctype: CType,
    pub is_const: bool,
    /// As that of a [`Prototype`].
    pub condition: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Prototype {
    /// As the user calls it, without any C++ scope.
    pub name: String,
    /// What an object-like macro turns the name into, if one does.
    pub renamed_to: Option<String>,
    /// What an asm label has the linker call it.
    pub label: Option<String>,
    /// A function-like macro may have the same name.
    pub is_also_macro: bool,
    /// The C++ namespaces around it, outermost first.
    pub namespaces: Vec<String>,
    /// The C++ classes around it, outermost first.
    pub classes: Vec<String>,
    /// A result or parameter list that is another name for `void` has become `void`.
    pub signature: Signature,
    /// Words of `:attributes` that the definition repeats. `extern` and `register` are never among them.
    pub attributes: Vec<String>,
    /// What a C++ definition must repeat after its parameters, such as `noexcept`.
    pub suffix: Option<String>,
    pub is_noreturn: bool,
    /// An `#if` expression that the mock must stand under, valid after the header has been included.
    pub condition: Option<String>,
    /// The place of the name.
    pub place: Place,
    /// One place for each parameter.
    pub parameter_places: Vec<Place>,
    /// Those on the function, and then on each parameter. Empty without [`super::ReadOptions::reads_everything`].
    pub remarks: Vec<Remarks>,
    /// A plugin has asked for it, and the header does not declare it.
    pub is_added: bool,
}

impl Prototype {
    /// One with nothing unusual about it.
    pub fn new(name: &str, signature: Signature, place: Place) -> Self {
        Self {
            name: name.into(),
            renamed_to: None,
            label: None,
            is_also_macro: false,
            namespaces: Vec::new(),
            classes: Vec::new(),
            signature,
            attributes: Vec::new(),
            suffix: None,
            is_noreturn: false,
            condition: None,
            place,
            parameter_places: Vec::new(),
            remarks: Vec::new(),
            is_added: false,
        }
    }
}

/// Some bytes of a file. It is cheap, and becomes a [`Location`] only for a diagnostic.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: std::ops::Range<usize>,
}

impl Place {
    pub fn locate(&self) -> Location {
        self.source.locate(self.span.clone())
    }
}

/// The types that the compiler is sure to see as we did. Whatever is missing is *unseen*.
///
/// No chain of names, and no struct through its members' values, leads back to itself.
#[derive(Debug, Default)]
pub struct Definitions {
    pub names: FxHashMap<String, Meaning>,
    pub tags: FxHashMap<Tag, TagDefinition>,
    /// The functions lead to a type that is missing here.
    pub lacks_any: bool,
    /// Those of them that only the mock's source completes, and so have no size in a test.
    pub hidden_tags: FxHashSet<Tag>,
}

/// What a [`super::ctype::Kind::Named`] stands for. Standard names such as `size_t` are known without their headers.
#[derive(Clone, Debug)]
pub enum Meaning {
    Alias(CType),
    VaList,
}

#[derive(Clone, Debug)]
pub enum TagDefinition {
    /// Declared and never defined, so it has no size.
    Incomplete,
    /// A struct or union that has a size, but whose members are not all certain. It may have these.
    Uncertain(Vec<Member>),
    /// A struct or union.
    Record(Vec<Member>),
    /// The enumerators that are sure to exist.
    Enum(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Member {
    /// `None` for an anonymous struct or union. Unnamed bit-fields are not listed.
    pub name: Option<String>,
    pub ctype: CType,
    pub is_bit_field: bool,
    /// It could not be read, or has an `#if` in its middle, so its name and type may be wrong.
    pub is_garbled: bool,
    /// The `#if` expression under which it exists, if its struct may lack it. It is part of the [`Inventory`].
    pub condition: Option<String>,
    /// Part of the [`Inventory`], for the header's own structs.
    pub doc: Option<String>,
    /// Its name, or else its first word.
    pub(super) word: Lexeme,
    pub(super) is_conditional: bool,
}

impl TagDefinition {
    /// All that a struct or union may have.
    pub fn possible_members(&self) -> &[Member] {
        match self {
            Self::Record(members) | Self::Uncertain(members) => members,
            Self::Incomplete | Self::Enum(_) => &[],
        }
    }

    pub(super) fn members_mut(&mut self) -> &mut [Member] {
        match self {
            Self::Record(members) | Self::Uncertain(members) => members,
            Self::Incomplete | Self::Enum(_) => &mut [],
        }
    }
}
