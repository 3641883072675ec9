//! Lays out the table that tells the engine how each of a mock's types compares.

mod names;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::members::Access;
use super::types::{Entry, TypeList};
use super::{Comparison, Function, TypeId, TypeKind};
use crate::header::ctype::{CType, Kind};
use names::{Alias, Putter};
pub use names::{Namer, SPARE_MARK};

/// What the templates write about types. Only what some parameter needs is in it, as `sizeof` may not apply to
/// the rest.
#[derive(Debug, Default, Serialize)]
pub struct Layout {
    pub aliases: Vec<Alias>,
    pub putters: Vec<Putter>,
    /// The names of those that no mocked function needs.
    spare: FxHashSet<String>,
    /// One for each type up to the last that a mocked function needs.
    pub rows: Vec<Row>,
    pub structs: Vec<StructRows>,
    pub has_floats: bool,
}

impl Layout {
    /// The typedefs and the functions that store values, less the spare ones that are not among `named`.
    pub fn needed(&self, named: &FxHashSet<&str>) -> (Vec<&Alias>, Vec<&Putter>) {
        let is_needed = |name: &str| !self.spare.contains(name) || named.contains(name);
        let putters: Vec<_> = self.putters.iter().filter(|putter| is_needed(&putter.name)).collect();
        let taken: FxHashSet<_> = putters.iter().flat_map(|putter| putter.parameter.split(' ')).collect();
        let aliases =
            self.aliases.iter().filter(|alias| is_needed(&alias.name) || taken.contains(&*alias.name));
        (aliases.collect(), putters)
    }

    pub fn has_spare_names(&self) -> bool {
        !self.spare.is_empty()
    }
}

#[derive(Debug, Serialize)]
pub struct Row {
    id: TypeId,
    spelling: String,
    pub is_used: bool,
    /// Its root is empty where there is no size.
    size: Access,
    /// What follows `CMOCK_`.
    kind: String,
    /// Set if only the compiler knows whether it is floating.
    is_doubtful: bool,
    target: TypeId,
    /// The name of the table of its members, its enumerators or its size as an array.
    parts: Option<String>,
    /// The names of that table, of the function that reads its bit-fields and of its assertion's, or else `NULL`.
    references: String,
    pub enumerators: Vec<String>,
    /// Set for a `const` array parameter, which `_Expect` compares whole.
    pub array_size: Option<String>,
    pub assertion: Option<Assertion>,
    pub condition: Option<String>,
}

impl Row {
    pub fn is_usual(&self) -> bool {
        !self.is_doubtful && !self.size.root.is_empty()
    }
}

#[derive(Debug, Serialize)]
pub struct Assertion {
    /// The C function that wraps the macro.
    function: String,
    name: String,
    takes_count: bool,
    /// The type of a pointer to the values.
    pointer: String,
}

#[derive(Debug, Serialize)]
pub struct StructRows {
    name: String,
    access: Access,
    /// What gives a member's offset, and its arguments before the member's name.
    offset_macro: &'static str,
    base: String,
    members: Vec<MemberRow>,
    pub has_bit_fields: bool,
    pub condition: Option<String>,
}

#[derive(Debug, Serialize)]
struct MemberRow {
    name: String,
    /// From the root of the struct's [`Access`].
    path: String,
    /// 0 for a bit-field.
    type_id: TypeId,
}

/// Whose results the engine must be able to show, and not just copy. Their tables take ROM and the compiler's time.
#[derive(Clone, Copy, PartialEq)]
pub enum ShownResults {
    None,
    Scalars,
    StructsToo,
}

/// Names the types of all functions, and lays out the engine's table. With `follows_any_pointer`, a test may
/// look behind pointers that `_Expect` compares by address. Names that are given out after this are spare.
pub fn lay_out<'a>(
    types: &mut TypeList<'_>,
    functions: &mut [Function],
    mock_name: &'a str,
    follows_any_pointer: bool,
    shown: ShownResults,
) -> Namer<'a> {
    let mut namer = Namer::new(mock_name);
    let mut pending = Vec::new();
    let mut is_sized = vec![false; types.entries.len()];
    for function in &mut *functions {
        for parameter in &function.parameters {
            namer.give_putter(types, parameter.type_id);
            pending.push(parameter.type_id);
            let own = &types.entry(parameter.type_id).model;
            let target = own.target.filter(|_| follows_any_pointer && own.kind == TypeKind::Pointer);
            pending.extend(target);
            if let Some(target) = target.filter(|id| {
                is_passable(types.entry(*id)) && !types.resolver.is_hidden(&types.entry(*id).origin)
            }) {
                namer.give_putter(types, target);
            }
        }
        if function.returns_value {
            let entry = &mut types.entries[function.result.type_id as usize - 1];
            function.result.put = namer.exact_putter(entry, entry.may_decay);
            if shown == ShownResults::StructsToo && entry.model.comparison == Comparison::Struct {
                pending.push(function.result.type_id);
            }
            is_sized[function.result.type_id as usize - 1] = true;
        }
    }
    let is_compared = reachable(types, pending);
    let layout = &mut namer.layout;
    let mut listed = FxHashSet::default();
    for ((entry, is_compared), is_sized) in types.entries.iter().zip(is_compared).zip(is_sized) {
        let members = entry.members.filter(|_| is_compared && entry.model.comparison == Comparison::Struct);
        if let Some(number) = members.filter(|number| listed.insert(*number)) {
            layout.structs.push(struct_rows(types, number, mock_name));
        }
        layout.has_floats |=
            is_compared && matches!(entry.model.comparison, Comparison::Floating | Comparison::Approximate);
        let comparison = match entry.model.comparison {
            own if is_compared => own,
            Comparison::Struct | Comparison::Array | Comparison::Nothing => Comparison::Bytes,
            own if is_sized && shown != ShownResults::None => own,
            _ => Comparison::Bytes,
        };
        let row = row(entry, comparison, is_compared, members, mock_name);
        layout.rows.push(Row { is_used: is_compared || is_sized, ..row });
    }
    for row in 0..layout.rows.len() {
        let target = layout.rows[row].target as usize;
        if target > 0 && !layout.rows[target - 1].is_used {
            layout.rows[row].target = 0;
        }
    }
    namer.names_spares = true;
    namer
}

/// Whether a value of the type can be an argument.
fn is_passable(entry: &Entry) -> bool {
    entry.access.is_some() && !matches!(entry.model.kind, TypeKind::Array | TypeKind::VaList)
}

/// Says for each type whether the engine can come to it from one of `pending`.
fn reachable(types: &TypeList<'_>, mut pending: Vec<TypeId>) -> Vec<bool> {
    let mut is_reached = vec![false; types.entries.len()];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_reached[id as usize - 1], true) {
            let model = &types.entry(id).model;
            pending.extend(
                model.target.filter(|_| matches!(model.comparison, Comparison::Pointer | Comparison::Array)),
            );
            pending.extend(model.members.iter().filter_map(|member| member.type_id));
        }
    }
    is_reached
}

fn row(
    entry: &Entry,
    comparison: Comparison,
    is_compared: bool,
    members: Option<usize>,
    mock_name: &str,
) -> Row {
    let model = &entry.model;
    let alias = model.alias.clone().filter(|_| entry.may_decay).map(|alias| CType::from(Kind::Named(alias)));
    let written = alias.as_ref().or(entry.ctype.as_ref());
    let assertion =
        entry.assertion.as_ref().filter(|_| is_compared).zip(written).map(|(assertion, ctype)| Assertion {
            function: format!("{mock_name}_assert_{}", model.id),
            name: assertion.name.clone(),
            takes_count: assertion.takes_count,
            pointer: CType::pointer_to(ctype.clone()).spelling(),
        });
    let enumerators = if comparison == Comparison::Enum { model.enumerators.clone() } else { Vec::new() };
    let array_size =
        model.array_size.clone().filter(|_| comparison == Comparison::Pointer && !model.is_output);
    let kind = match entry.variant.filter(|_| is_compared) {
        Some(variant) => variant.to_string(),
        None if (model.kind, comparison) == (TypeKind::Boolean, Comparison::Unsigned) => "BOOLEAN".into(),
        None => comparison.to_string(),
    };
    let parts = members
        .map(|number| members_name(mock_name, number))
        .or_else(|| (!enumerators.is_empty()).then(|| format!("{mock_name}_enumerators_{}", model.id)))
        .or_else(|| array_size.as_ref().map(|_| format!("{mock_name}_array_size_{}", model.id)));
    let has_bit_fields = members.is_some() && model.members.iter().any(|member| member.type_id.is_none());
    let reader = parts.as_ref().filter(|_| has_bit_fields).map(|parts| format!("{parts}_read"));
    let references =
        [parts.as_ref(), reader.as_ref(), assertion.as_ref().map(|assertion| &assertion.function)];
    Row {
        id: model.id,
        spelling: model.spelling.clone(),
        is_used: is_compared,
        size: alias
            .as_ref()
            .map(Access::of)
            .or_else(|| entry.access.clone())
            .filter(|_| comparison != Comparison::Nothing)
            .unwrap_or_default(),
        kind,
        is_doubtful: comparison == Comparison::Approximate && model.kind == TypeKind::Unknown,
        target: model.target.filter(|_| is_compared).unwrap_or(0),
        references: references.map(|name| name.map_or("NULL", String::as_str)).join(", "),
        parts,
        enumerators,
        array_size,
        assertion,
        condition: model.condition.clone(),
    }
}

fn members_name(mock_name: &str, number: usize) -> String {
    format!("{mock_name}_members_{number}")
}

fn struct_rows(types: &TypeList<'_>, number: usize, mock_name: &str) -> StructRows {
    let list = &types.member_lists[number];
    let Access { root, path, .. } = &list.access;
    let dot = if path.is_empty() { "" } else { "." };
    let row = |member: &super::Member| MemberRow {
        name: member.name.clone(),
        path: [path, dot, &member.name].concat(),
        type_id: member.type_id.unwrap_or(0),
    };
    StructRows {
        name: members_name(mock_name, number),
        access: list.access.clone(),
        offset_macro: if path.is_empty() { "offsetof" } else { "CMOCK_OFFSET_IN" },
        base: if path.is_empty() { root.clone() } else { format!("{root}, {path}") },
        members: list.members.iter().map(row).collect(),
        has_bit_fields: list.members.iter().any(|member| member.type_id.is_none()),
        condition: list.condition.clone(),
    }
}
