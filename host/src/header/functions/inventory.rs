//! Lists the header's typedefs, structs and variables, whether a function uses them or not.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Selector, conditions};
use crate::header::comments::Written;
use crate::header::ctype::{CType, Kind, Tag, TagKind};
use crate::header::declaration::Parsed;
use crate::header::interface::{Definitions, Inventory, Item, Struct, TagDefinition};
use crate::header::lexeme::{Lexeme, Role};
use crate::header::variants::{Variant, variants};

/// A struct's definition, before its typedefs are known.
struct Defined {
    kind: TagKind,
    tag: Tag,
    /// Without a name.
    item: Item,
}

impl Selector<'_> {
    pub(super) fn take_inventory(&mut self, written: &Written<'_>) -> Inventory {
        let (typedefs, variables, structs, tags_to_declare, mut defined) = Default::default();
        let mut inventory =
            Inventory { header: self.header.clone(), typedefs, variables, structs, tags_to_declare };
        let branches = &self.unit.branches;
        for declaration in &self.catalog.own {
            if declaration.has_body
                || !declaration.namespaces.is_empty()
                || branches[declaration.branch].is_dead
            {
                continue;
            }
            for variant in variants(declaration, branches) {
                // What cannot be read, and may be a function, has been reported.
                let Ok(parsed) = self.resolver.parser.parse(variant.code(), &variant.places) else {
                    continue;
                };
                self.take_declaration(parsed, &variant, written, &mut inventory, &mut defined);
            }
        }
        for items in [&mut inventory.typedefs, &mut inventory.variables] {
            let mut seen = FxHashSet::default();
            items.retain(|item| seen.insert((item.name.clone(), item.condition.clone())));
        }
        inventory.structs = name_structs(defined, &inventory.typedefs);
        inventory
    }

    fn take_declaration(
        &mut self,
        parsed: Parsed,
        variant: &Variant,
        written: &Written<'_>,
        inventory: &mut Inventory,
        defined: &mut Vec<Defined>,
    ) {
        let code = variant.code();
        let is_start =
            |word: &&Lexeme| matches!(word.role, Role::Typedef | Role::Extern | Role::Static | Role::Tag);
        let Some(first) = code.iter().find(is_start).or(code.first()) else { return };
        let condition = conditions::all_of(&self.conditions.terms(&variant.places));
        let item = |name: &str, word: &Lexeme, ctype: CType| Item {
            name: name.into(),
            ctype,
            condition: Some(condition.clone()).filter(|text| !text.is_empty()),
            doc: doc(written, first, word),
            line: self.header.line_of(word.start as usize) as u32,
        };
        let outermost = parsed.tags.len().saturating_sub(1);
        for (at, (kind, tag, mut definition)) in parsed.tags.into_iter().enumerate() {
            for member in definition.members_mut() {
                member.doc = doc(written, &member.word, &member.word);
            }
            if kind != TagKind::Enum {
                let ctype = Kind::Tagged(kind, self.resolver.made_up_tag(definition.clone())).into();
                let mut item = item("", first, ctype);
                item.doc.take_if(|_| at != outermost);
                defined.push(Defined { kind, tag: tag.clone(), item });
            }
            self.resolver.adopt(tag, definition);
        }
        for declared in parsed.declared {
            let list = match *self.resolver.underlying(&declared.ctype) {
                _ if parsed.marks.is_typedef => &mut inventory.typedefs,
                Kind::Function(_) => continue,
                _ => &mut inventory.variables,
            };
            list.push(item(self.unit.text(&declared.name), &declared.name, declared.ctype));
        }
    }

    /// Says of each member that its struct may lack where it exists.
    pub(super) fn add_members_conditions(&mut self, definitions: &mut Definitions) {
        let members = definitions.tags.values_mut().flat_map(TagDefinition::members_mut);
        for member in members.filter(|member| member.is_conditional) {
            let condition = conditions::all_of(&self.conditions.terms_with_includes(&[member.word.branch]));
            member.condition = Some(condition).filter(|text| !text.is_empty());
        }
    }
}

fn doc(written: &Written<'_>, first: &Lexeme, name: &Lexeme) -> Option<String> {
    let (start, at) = (written.word_at(first.start as usize)?, written.word_at(name.start as usize)?);
    let call = (name.is_from_macro && start == at).then(|| written.macro_call(at)).flatten();
    written.doc(&call.unwrap_or_else(|| written.declaration(start.min(at), at)))
}

/// Leaves out those that have neither a typedef nor a tag.
fn name_structs(defined: Vec<Defined>, typedefs: &[Item]) -> Vec<Struct> {
    let mut names: FxHashMap<&Tag, IndexSet<&str>> = FxHashMap::default();
    for typedef in typedefs {
        if let Kind::Tagged(_, tag) = &typedef.ctype.kind {
            names.entry(tag).or_default().insert(&typedef.name);
        }
    }
    let named = defined.into_iter().filter_map(|Defined { kind, tag, item }| {
        let typedefs: Vec<_> = names.get(&tag).into_iter().flatten().map(|name| name.to_string()).collect();
        let (tag, spelling) = match tag {
            Tag::Name(name) => (Some(name.clone()), format!("{} {name}", kind.keyword())),
            Tag::Unnamed(_) => (None, typedefs.first()?.clone()),
        };
        let name = typedefs.first().or(tag.as_ref())?.clone();
        Some(Struct { item: Item { name, ..item }, spelling, tag, typedefs })
    });
    named.collect()
}
