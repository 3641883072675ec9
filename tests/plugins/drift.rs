//! The WIT world, the Lua type definitions, the JSON model and the reference pages describe one model.
//!
//! The host's own types are tied to the WIT world by the compiler, in `host/src/mock/plugin/wasm/convert.rs`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;

use super::{VARIED, host, lua, mock, pump, repository};
use crate::support::Project;

/// Names are spelt as in JSON, and types as in WIT.
#[derive(Default)]
struct Schema {
    records: BTreeMap<String, BTreeMap<String, String>>,
    enums: BTreeMap<String, BTreeSet<String>>,
}

fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

fn wit() -> Schema {
    let text = read("sdk/wit/plugin.wit").replace('%', "").replace('-', "_").replace("type_id", "u32");
    let text: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut schema = Schema::default();
    for block in text.split('}') {
        let Some((head, body)) = block.rsplit_once('{') else { continue };
        let items = body.split(',').map(str::trim).filter(|item| !item.is_empty());
        match head.split_whitespace().collect::<Vec<_>>()[..] {
            [.., "enum", name] => drop(schema.enums.insert(name.into(), items.map(String::from).collect())),
            [.., "record", name] => {
                let fields = items
                    .filter_map(|item| item.split_once(": "))
                    .map(|(name, kind)| (name.into(), kind.into()));
                schema.records.insert(name.into(), fields.collect());
            }
            _ => {}
        }
    }
    let (_, later) = text.split_once("interface fields").unwrap();
    for function in later.split("interface").next().unwrap().split(';') {
        if let Some((name, signature)) = function.split_once(": func") {
            let (record, field) = name.split_whitespace().last().unwrap().split_once('_').unwrap();
            let (_, kind) = signature.split_once("_> ").unwrap();
            schema.records.get_mut(record).unwrap().insert(field.into(), kind.into());
        }
    }
    let (_, rules) = text.split_once("interface clause_rules {").unwrap();
    for (name, _) in rules.split('}').next().unwrap().split(';').filter_map(|rule| rule.split_once(": func"))
    {
        let field = name.trim().strip_prefix("clause_").unwrap();
        schema.records.get_mut("clause").unwrap().insert(field.into(), String::new());
    }
    schema
}

fn as_wit(lua_type: &str) -> String {
    if let Some(item) = lua_type.strip_suffix("[]") {
        return format!("list<{}>", as_wit(item));
    }
    match lua_type.trim_start_matches("cmock.") {
        "integer" | "TypeId" => "u32".into(),
        "boolean" => "bool".into(),
        name => {
            let part = |letter: char| {
                if letter.is_uppercase() { format!("_{}", letter.to_lowercase()) } else { letter.into() }
            };
            name.chars().map(part).collect::<String>().trim_start_matches('_').into()
        }
    }
}

fn lua_definitions() -> Schema {
    let (mut schema, mut class) = (Schema::default(), String::new());
    for line in read("sdk/lua/cmock.d.lua").replace("\r\n", "\n").replace("\n---|", " ").lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["---@class", .., name] => class = as_wit(name),
            ["---@alias", name, ..] => drop(
                schema
                    .enums
                    .insert(as_wit(name), line.split('"').skip(1).step_by(2).map(String::from).collect()),
            ),
            ["---@field", name, kind, ..] => {
                let kind =
                    if name.ends_with('?') { format!("option<{}>", as_wit(kind)) } else { as_wit(kind) };
                schema
                    .records
                    .entry(class.clone())
                    .or_default()
                    .insert(name.trim_end_matches('?').into(), kind);
            }
            _ => {}
        }
    }
    schema
}

/// Requires that a value is of a type, and notes the records that it holds.
fn conform(value: &Value, kind: &str, schema: &Schema, seen: &mut BTreeSet<String>) {
    let inside = |outer: &str| kind.strip_prefix(outer)?.strip_suffix('>');
    if let Some(inner) = inside("option<") {
        if !value.is_null() {
            conform(value, inner, schema, seen);
        }
    } else if let Some(inner) = inside("list<") {
        value.as_array().unwrap().iter().for_each(|item| conform(item, inner, schema, seen));
    } else if let Some(fields) = schema.records.get(kind) {
        assert_eq!(BTreeSet::from_iter(value.as_object().unwrap().keys()), fields.keys().collect(), "{kind}");
        fields.iter().for_each(|(name, kind)| conform(&value[name], kind, schema, seen));
        seen.insert(kind.into());
    } else {
        let fits = match kind {
            "string" => value.is_string(),
            "bool" => value.is_boolean(),
            "u32" => value.is_u64(),
            _ => schema.enums[kind].contains(value.as_str().unwrap()),
        };
        assert!(fits, "{value} is no {kind}");
    }
}

#[test]
fn the_model_is_the_same_in_json_wit_lua_and_the_manual() {
    let (wit, lua, manual) = (wit(), lua_definitions(), read("docs/model.md"));
    let model = host(&Project::new().with("varied.h", VARIED), &["model", "varied.h"]).succeeds();
    let mut records = BTreeSet::new();
    conform(&serde_json::from_str(&model.stdout).unwrap(), "module", &wit, &mut records);
    for record in ["member", "declared_member", "declaration", "struct", "signature_parameter"] {
        assert!(records.contains(record), "the header should reach every record, and misses `{record}`");
    }
    for record in &records {
        assert_eq!(wit.records[record], lua.records[record], "{record}");
        for (field, kind) in &wit.records[record] {
            for name in wit.enums.get(kind).into_iter().flatten().chain([field]) {
                assert!(manual.contains(&format!("`{name}`")), "docs/model.md lacks `{name}`");
            }
        }
    }
}

#[test]
fn the_contract_is_the_same_in_the_host_wit_lua_and_the_manual() {
    let (wit, definitions, manual) =
        (wit(), lua_definitions(), read("docs/plugin-reference.md") + &read("docs/plugin-clauses.md"));
    let fields = |schema: &Schema, record: &str, but: &[&str]| -> BTreeSet<String> {
        schema.records[record].keys().filter(|name| !but.contains(&name.as_str())).cloned().collect()
    };
    // The host lists what it would take in place of a word that it does not know.
    let offered = |fields: &str, result: &str| -> BTreeSet<String> {
        let source = lua("mine", fields, &format!("function plugin.generate() return {{ {result} }} end"));
        let said = mock(&pump().with("mine.lua", source), "mine.lua").fails().stderr;
        let (_, list) = said.split_once("the slots are").or(said.split_once("expected")).unwrap();
        list.lines().next().unwrap().split('`').skip(1).step_by(2).map(String::from).collect()
    };

    let slots = fields(&definitions, "fragments", &["files", "notices"]);
    let world = read("sdk/wit/plugin.wit");
    let later_slots = world.split_once("or one of these:").unwrap().1.lines().next().unwrap();
    let quoted = |text: &str, quote| text.split(quote).skip(1).step_by(2).map(String::from).collect();
    assert_eq!(&wit.enums["slot"] | &quoted(later_slots, '`'), slots);
    assert_eq!((&quoted(&read("sdk/rust-src/slots.rs"), '"'), &offered("", "zzz = ''")), (&slots, &slots));
    let manifest =
        fields(&definitions, "plugin", &["api_version", "generate", "generate_module", "prototypes"]);
    assert_eq!((&fields(&wit, "manifest", &[]), &offered("zzz = 1", "")), (&manifest, &manifest));
    assert_eq!(offered("clauses = { { phase = 'zzz' } }", ""), wit.enums["phase"]);
    let kinds = offered("clauses = { { accepts = { 'zzz' } } }", "");
    assert_eq!(kinds, definitions.enums["parameter_kind"]);
    for (name, cases) in wit.enums.iter().filter(|(name, _)| *name != "slot") {
        assert_eq!(*cases, definitions.enums[name], "{name}");
    }
    for (record, offered) in [
        ("clause", offered("clauses = { { zzz = 1 } }", "")),
        ("clause_parameter", offered("clauses = { { parameters = { { zzz = 1 } } } }", "")),
        ("prototype", offered("prototypes = function() return { { zzz = 1 } } end", "")),
        ("extra_file", offered("", "files = { { zzz = 1 } }")),
        ("notice", offered("", "notices = { { zzz = 1 } }")),
    ] {
        assert_eq!((&fields(&wit, record, &[]), &fields(&definitions, record, &[])), (&offered, &offered));
    }
    for name in slots
        .iter()
        .chain(&manifest)
        .chain(&wit.enums["phase"])
        .chain(&kinds)
        .chain(wit.records["clause"].keys())
    {
        assert!(manual.contains(&format!("`{name}`")), "the reference pages lack `{name}`");
    }
}

#[test]
fn the_lua_library_is_the_one_that_is_defined() {
    let definitions = read("sdk/lua/cmock.d.lua");
    let names =
        definitions.lines().filter_map(|line| line.strip_prefix("function cmock.")?.split('(').next());
    let wanted: String = BTreeSet::from_iter(names).iter().map(|name| format!("[mine] {name}\n")).collect();
    let list = "function plugin.generate_module() for name in pairs(cmock) do print(name) end end";
    assert_eq!(mock(&pump().with("mine.lua", lua("mine", "", list)), "mine.lua").succeeds().stderr, wanted);
}
