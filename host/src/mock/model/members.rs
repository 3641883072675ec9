//! Lists what is inside structs and arrays, so that padding is never compared.

use serde::Serialize;

use super::shape::{Shape, is_spellable, plain};
use super::types::{Entry, Key, TypeList};
use super::{Comparison, Member, TypeId};
use crate::header::ctype::{Arithmetic, CType, Kind, TagKind};
use crate::header::interface;

/// What lies deeper than this compares as bytes.
const MAX_DEPTH: usize = 64;

/// A way to name a type in `sizeof` and `offsetof`. Members' types often have no spelling of their own.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Access {
    /// A type that can be written.
    pub root: String,
    /// The way from there, such as `uart.pins[0]`. Empty for the root itself.
    pub path: String,
    #[serde(skip)]
    depth: usize,
}

impl Access {
    pub fn of(ctype: &CType) -> Self {
        Self { root: ctype.spelling(), path: String::new(), depth: 0 }
    }

    /// For a type that no mock measures.
    pub fn unneeded() -> Self {
        Self::default().then("unneeded")
    }

    /// What a pointer type points to.
    pub fn behind(pointer: &str) -> Self {
        Self { root: format!("*({pointer})0"), ..Self::default() }
    }

    fn then(&self, step: &str) -> Self {
        let path = format!("{}{step}", self.path);
        Self { root: self.root.clone(), path: path.trim_start_matches('.').to_owned(), depth: self.depth + 1 }
    }
}

/// The members of one struct.
pub struct MemberList {
    pub access: Access,
    pub members: Vec<Member>,
    pub condition: Option<String>,
}

impl TypeList<'_> {
    /// Has a struct, an array or a complex number compared part by part, if its parts are known.
    pub fn look_inside(&mut self, entry: &mut Entry, ctype: &CType, access: &Access) {
        let element = match self.resolver.shape(ctype) {
            _ if access.depth >= MAX_DEPTH => return,
            Shape::Record(TagKind::Struct, tag, Some(declared)) if self.are_all_known(declared) => {
                let number = self.once(Key::Members(tag.clone()), |list| {
                    let mut members = Vec::new();
                    list.list_members(declared, access, false, &mut members);
                    let condition = list.condition.clone();
                    list.member_lists.push(MemberList { access: access.clone(), members, condition });
                    list.member_lists.len() - 1
                });
                entry.model.comparison = Comparison::Struct;
                entry.model.members.clone_from(&self.member_lists[number].members);
                entry.members = Some(number);
                return;
            }
            Shape::Array(element) if !access.path.is_empty() => self.member(element, &access.then("[0]")),
            Shape::Array(element) if is_spellable(element) => {
                let access = Access { depth: access.depth + 1, ..Access::of(&plain(element)) };
                self.member(element, &access)
            }
            Shape::Arithmetic(Arithmetic::Other, words) if is_complex_long_double(words) => {
                let half = CType::from(Kind::Basic("long double".into(), Arithmetic::Floating));
                self.member(&half, &Access::of(&half))
            }
            _ => return,
        };
        entry.model.comparison = Comparison::Array;
        entry.model.target = Some(element);
    }

    pub fn member(&mut self, ctype: &CType, access: &Access) -> TypeId {
        // The macro in a bound may have been given another value since, so equal spellings prove nothing.
        if matches!(ctype.kind, Kind::Array(..)) {
            let entry = self.resolved(ctype, access);
            return self.add(entry);
        }
        self.add_once(Key::Member(plain(ctype)), |list| list.resolved(ctype, access))
    }

    /// An anonymous member has no name by which to compare it as bytes.
    fn are_all_known(&self, members: &[interface::Member]) -> bool {
        members.iter().filter(|member| member.name.is_none()).all(|member| {
            matches!(self.resolver.shape(&member.ctype), Shape::Record(_, _, Some(inner)) if self.are_all_known(inner))
        })
    }

    /// The members of an anonymous struct or union count as the outer one's. Those of a union are bytes.
    fn list_members(
        &mut self,
        declared: &[interface::Member],
        access: &Access,
        in_union: bool,
        out: &mut Vec<Member>,
    ) {
        for member in declared {
            let type_id = match (&member.name, self.resolver.shape(&member.ctype)) {
                (None, Shape::Record(kind, _, Some(inner))) => {
                    self.list_members(inner, access, in_union || kind == TagKind::Union, out);
                    continue;
                }
                (Some(_), _) if member.is_bit_field => None,
                (Some(name), shape) if self.resolver.has_size(&member.ctype) => {
                    let mut access = access.then(&format!(".{name}"));
                    // Another member's value may be a NaN in this one, and so unequal to itself.
                    let is_real = matches!(shape, Shape::Arithmetic(Arithmetic::Floating, words) if !words.contains("long"));
                    if in_union && (is_real || matches!(shape, Shape::Record(..) | Shape::Array(_))) {
                        access.depth = MAX_DEPTH;
                        let mut entry = self.resolved(&member.ctype, &access);
                        entry.model.comparison = Comparison::Bytes;
                        Some(self.add(entry))
                    } else {
                        Some(self.member(&member.ctype, &access))
                    }
                }
                // A flexible array lies outside the struct.
                _ => continue,
            };
            out.push(Member { name: member.name.clone().unwrap_or_default(), type_id });
        }
    }
}

/// The one complex type that may have padding.
fn is_complex_long_double(words: &str) -> bool {
    let has = |wanted: &str| words.split(' ').any(|word| word.trim_matches('_').eq_ignore_ascii_case(wanted));
    has("complex") && has("long") && has("double")
}
