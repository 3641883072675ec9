//! Sees through typedefs, and adjusts types as C does for parameters.

use rustc_hash::FxHashSet;

use crate::config::Options;
use crate::header::ctype::{Arithmetic, CType, Kind, Qualifiers, Tag, TagKind};
use crate::header::interface::{Definitions, Meaning, Member, TagDefinition};

/// What a type is at its top.
#[derive(Clone, Copy)]
pub enum Shape<'a> {
    Void,
    /// With its words.
    Arithmetic(Arithmetic, &'a str),
    Enum(&'a [String]),
    /// A struct or union, with its members if all are certain.
    Record(TagKind, &'a Tag, Option<&'a [Member]>),
    Incomplete,
    Pointer(&'a CType),
    Array(&'a CType),
    Function,
    VaList,
    Unseen,
}

pub struct Resolver<'a> {
    pub definitions: &'a Definitions,
    pub options: &'a Options,
}

impl<'a> Resolver<'a> {
    /// The type itself, and then what each of its names stands for.
    pub fn chain<'t>(&self, ctype: &'t CType) -> impl Iterator<Item = &'t CType>
    where
        'a: 't,
    {
        let names = &self.definitions.names;
        std::iter::successors(Some(ctype), move |ctype| match &ctype.kind {
            Kind::Named(name) => match names.get(name) {
                Some(Meaning::Alias(meaning)) => Some(meaning),
                _ => None,
            },
            _ => None,
        })
    }

    pub fn shape<'t>(&self, ctype: &'t CType) -> Shape<'t>
    where
        'a: 't,
    {
        let last = self.chain(ctype).last().unwrap_or(ctype);
        match &last.kind {
            Kind::Void => Shape::Void,
            Kind::Basic(words, arithmetic) => Shape::Arithmetic(*arithmetic, words),
            Kind::Pointer(target) => Shape::Pointer(target),
            Kind::Array(element, _) => Shape::Array(element),
            Kind::Function(_) => Shape::Function,
            Kind::Named(name) if self.definitions.names.contains_key(name) => Shape::VaList,
            Kind::Named(_) => Shape::Unseen,
            Kind::Tagged(kind, tag) => match (kind, self.definitions.tags.get(tag)) {
                (_, Some(TagDefinition::Incomplete)) => Shape::Incomplete,
                (_, Some(TagDefinition::Enum(enumerators))) => Shape::Enum(enumerators),
                (TagKind::Enum, _) => Shape::Enum(&[]),
                (_, Some(TagDefinition::Record(members))) if !self.is_atomic(ctype) => {
                    Shape::Record(*kind, tag, Some(members))
                }
                _ => Shape::Record(*kind, tag, None),
            },
        }
    }

    /// The members of an atomic struct cannot be named.
    fn is_atomic(&self, ctype: &CType) -> bool {
        self.chain(ctype).any(|link| link.qualifiers.others.iter().any(|word| word == "_Atomic"))
    }

    /// Whether a value of this type cannot be written. An array is as its elements are.
    pub fn is_const(&self, ctype: &CType) -> bool {
        self.chain(ctype).any(|link| link.qualifiers.is_const)
            || matches!(self.shape(ctype), Shape::Array(element) if self.is_const(element))
    }

    /// The members that a struct or union has under any `#if`.
    pub fn possible_members(&self, ctype: &CType) -> &'a [Member] {
        let Shape::Record(_, tag, _) = self.shape(ctype) else { return &[] };
        self.definitions.tags.get(tag).map_or(&[], TagDefinition::possible_members)
    }

    /// Whether the type passes a test, or any element or member that it may have at any depth does.
    pub fn has_part(&self, ctype: &CType, passes: impl Fn(&CType) -> bool) -> bool {
        let (mut pending, mut seen) = (vec![ctype], FxHashSet::default());
        while let Some(part) = pending.pop() {
            if passes(part) {
                return true;
            }
            match self.shape(part) {
                Shape::Array(element) => pending.push(element),
                Shape::Record(_, tag, _) if seen.insert(tag) => {
                    pending.extend(self.possible_members(part).iter().map(|member| &member.ctype));
                }
                _ => {}
            }
        }
        false
    }

    /// Whether a variable of this type needs an initialiser, as it is `const` or has such a member.
    pub fn needs_initialiser(&self, ctype: &CType) -> bool {
        self.has_part(ctype, |part| self.is_const(part))
    }

    /// Whether a value holds a bit-field at any depth, or anything that was not seen.
    pub fn may_have_bit_fields(&self, ctype: &CType) -> bool {
        self.has_part(ctype, |part| match self.shape(part) {
            Shape::Unseen | Shape::Record(_, _, None) => true,
            Shape::Record(_, _, Some(members)) => members.iter().any(|member| member.is_bit_field),
            _ => false,
        })
    }

    /// Whether it is an array that is written as `name[]`.
    pub fn has_no_bound(&self, ctype: &CType) -> bool {
        self.chain(ctype).any(|link| matches!(&link.kind, Kind::Array(_, bound) if bound.words.is_empty()))
    }

    /// Whether `sizeof` can be taken. What was never seen is assumed to have a size, as CMock does.
    pub fn has_size(&self, ctype: &CType) -> bool {
        match self.shape(ctype) {
            Shape::Void | Shape::Incomplete | Shape::Function => false,
            Shape::Array(element) => !self.has_no_bound(ctype) && self.has_size(element),
            _ => true,
        }
    }

    /// Whether it is a struct or union that a test sees as incomplete, although the mock's source does not.
    pub fn is_hidden(&self, ctype: &CType) -> bool {
        matches!(self.shape(ctype), Shape::Record(_, tag, _) if self.definitions.hidden_tags.contains(tag))
    }

    /// The element of an array, with the qualifiers that were put on the array's names.
    pub fn element(&self, array: &CType) -> Option<CType> {
        let mut element = match (&array.kind, self.shape(array)) {
            (_, Shape::Array(element)) => element.clone(),
            (Kind::Named(name), Shape::Pointer(target)) if self.options.treat_as_array.contains_key(name) => {
                return Some(target.clone());
            }
            (Kind::Named(name), Shape::Unseen) => {
                Kind::Named(self.options.treat_as_array.get(name)?.clone()).into()
            }
            _ => return None,
        };
        for link in self.chain(array) {
            qualify(&mut element, &link.qualifiers);
        }
        Some(element)
    }

    /// The type that a parameter has inside its function (C11 6.7.6.3).
    pub fn passed(&self, declared: &CType) -> CType {
        match (self.element(declared), self.shape(declared)) {
            (Some(element), _) => CType::pointer_to(element),
            (None, Shape::Function) => CType::pointer_to(declared.clone()),
            _ => plain(declared),
        }
    }

    /// The type of an expected value: a pointer may point to `const`, whatever the parameter does.
    pub fn expected(&self, passed: &CType) -> CType {
        match self.shape(passed) {
            Shape::Pointer(target)
                if is_spellable(target)
                    && !self.is_const(target)
                    && !matches!(self.shape(target), Shape::Function | Shape::Array(_) | Shape::VaList) =>
            {
                let mut target = target.clone();
                target.qualifiers.is_const = true;
                let pointer = self.chain(passed).last().map(plain);
                CType {
                    kind: Kind::Pointer(Box::new(target)),
                    qualifiers: pointer.map(|pointer| pointer.qualifiers).unwrap_or_default(),
                }
            }
            _ => passed.clone(),
        }
    }
}

/// What qualifies an array qualifies its elements (C11 6.7.3).
fn qualify(ctype: &mut CType, added: &Qualifiers) {
    if let Kind::Array(element, _) = &mut ctype.kind {
        return qualify(element, added);
    }
    ctype.qualifiers.is_const |= added.is_const;
    ctype.qualifiers.is_volatile |= added.is_volatile;
}

/// Without the outermost qualifiers that are no part of a function's type.
pub fn plain(ctype: &CType) -> CType {
    let others =
        ctype.qualifiers.others.iter().filter(|word| word.trim_matches('_') != "restrict").cloned().collect();
    CType { kind: ctype.kind.clone(), qualifiers: Qualifiers { others, ..Qualifiers::default() } }
}

/// Whether the type can be written at file scope.
pub fn is_spellable(ctype: &CType) -> bool {
    match &ctype.kind {
        Kind::Tagged(_, Tag::Unnamed(_)) => false,
        Kind::Pointer(target) => is_spellable(target),
        Kind::Array(element, bound) => !bound.is_variable && is_spellable(element),
        _ => true,
    }
}

/// The type without any `[n]` that is written on it.
pub fn innermost(ctype: &CType) -> &CType {
    match &ctype.kind {
        Kind::Array(element, _) => innermost(element),
        _ => ctype,
    }
}
