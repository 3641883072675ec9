//! Describes what no mock needs: the header's typedefs, structs and variables, and every member of each struct.

use serde::Serialize;

use super::TypeId;
use super::members::Access;
use super::shape::{Shape, is_spellable};
use super::types::TypeList;
use crate::header::ctype::CType;
use crate::header::interface::{self, Item};

/// A typedef or a variable.
#[derive(Clone, Debug, Serialize)]
pub struct Declaration {
    pub name: String,
    /// Of a typedef, what it stands for.
    #[serde(rename = "type")]
    pub type_id: TypeId,
    pub condition: Option<String>,
    pub doc: Option<String>,
    pub line: u32,
}

/// A struct or union that the header defines.
#[derive(Clone, Debug, Serialize)]
pub struct Struct {
    /// Its first typedef, or else its tag.
    pub name: String,
    pub tag: Option<String>,
    pub typedefs: Vec<String>,
    #[serde(rename = "type")]
    pub type_id: TypeId,
    pub condition: Option<String>,
    pub doc: Option<String>,
    pub line: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct DeclaredMember {
    /// `None` for an anonymous struct or union.
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub type_id: TypeId,
    pub is_bit_field: bool,
    /// It is an array with no bound.
    pub is_flexible: bool,
    /// The whole `#if` expression under which it exists, if its struct may lack it.
    pub condition: Option<String>,
    pub doc: Option<String>,
}

impl TypeList<'_> {
    pub fn declaration(&mut self, item: &Item) -> Declaration {
        let Item { name, ctype, condition, doc, line } = item.clone();
        Declaration { name, type_id: self.described(&ctype, condition.as_ref()), condition, doc, line }
    }

    pub fn own_struct(&mut self, own: &interface::Struct) -> Struct {
        let Declaration { name, type_id, condition, doc, line } = self.declaration(&own.item);
        self.entries[type_id as usize - 1].model.spelling.clone_from(&own.spelling);
        Struct { name, tag: own.tag.clone(), typedefs: own.typedefs.clone(), type_id, condition, doc, line }
    }

    pub fn add_declared_members(&mut self, id: TypeId) {
        let entry = &self.entries[id as usize - 1];
        let (declared, outer) =
            (self.resolver.possible_members(&entry.origin), entry.model.condition.clone());
        let is_unseen =
            declared.is_empty() && matches!(self.resolver.shape(&entry.origin), Shape::Record(_, _, None));
        let describe = |member: &interface::Member| DeclaredMember {
            name: member.name.clone(),
            type_id: self.described(&member.ctype, member.condition.as_ref().or(outer.as_ref())),
            is_bit_field: member.is_bit_field,
            is_flexible: self.resolver.has_no_bound(&member.ctype),
            condition: member.condition.clone(),
            doc: member.doc.clone(),
        };
        let members = declared.iter().filter(|member| !member.is_garbled).map(describe).collect();
        let model = &mut self.entries[id as usize - 1].model;
        model.declared_members = members;
        model.has_unread_members = is_unseen || model.declared_members.len() < declared.len();
    }

    /// A type as it is declared: an array stays one. A pointer is followed as a parameter's is.
    fn described(&mut self, ctype: &CType, condition: Option<&String>) -> TypeId {
        self.condition = condition.cloned();
        match self.resolver.shape(ctype) {
            Shape::Pointer(_) if is_spellable(ctype) => self.parameter(ctype),
            _ => self.member(ctype, &Access::unneeded()),
        }
    }
}
