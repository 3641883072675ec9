//! Reads what a Lua plugin returns. Nothing in it is dropped silently, and no metamethod runs.

use mlua::{LuaString, Table, Value};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use strum::VariantNames;

use super::fault::Result;
use crate::base::diagnostic::Diagnostic;
use crate::mock::model::AddedPrototype;
use crate::mock::plugin::contract::{API_VERSION, Fragments, Manifest, Slot};
use crate::mock::plugin::limits::{Allowance, Limits};
use crate::mock::plugin::validate::check_version;

const ENTRY_POINTS: [&str; 3] = ["generate", "generate_module", "prototypes"];

/// It also ends a table that holds itself.
const MAX_DEPTH: usize = 32;

/// Of one table. mlua panics if about a million values are held at once.
const MAX_ENTRIES: usize = 500_000;

fn refuse<T>(message: String) -> Result<T> {
    Err(Diagnostic::error(message).into())
}

pub fn read_manifest(plugin: &Table) -> Result<Manifest> {
    let Value::Integer(version) = plugin.raw_get("api_version")? else {
        let help = format!("add `api_version = {API_VERSION}`");
        return Err(Diagnostic::error("it states no `api_version`, as a whole number")
            .with_help(help)
            .into());
    };
    check_version(version)?;

    let mut allowance = Limits::default().output();
    let mut stated = serde_json::Map::new();
    for (key, value) in fields(plugin, "the plugin")? {
        match (ENTRY_POINTS.contains(&key.as_str()), value.is_function()) {
            (true, true) => {}
            (true, false) => return refuse(format!("`{key}` should be a function")),
            (false, true) => {
                let error = Diagnostic::error(format!("the host would never call its function `{key}`"));
                return Err(error
                    .with_help("make it a local function")
                    .suggesting(&key, ENTRY_POINTS)
                    .into());
            }
            (false, false) => {
                let value = to_json(&value, &key, 0, &mut allowance)?;
                // An empty table is as good a map as a list.
                if key != "api_version" && value != Json::Array(Vec::new()) {
                    stated.insert(key, value);
                }
            }
        }
    }
    from_json(stated.into(), "")
}

/// Each slot holds a string or a list of strings. `nil` and `false` stand for nothing, in a list too.
pub fn read_fragments(returned: Value, allowance: &mut Allowance) -> Result<Fragments> {
    let mut fragments = Fragments::default();
    let table = match returned {
        Value::Nil | Value::Boolean(false) => return Ok(fragments),
        Value::Table(table) => table,
        other => return refuse(format!("it returned {}, and not a table of slots", kind(&other))),
    };
    for (key, value) in fields(&table, "its result")? {
        match (key.as_str(), &value) {
            ("files" | "notices", Value::Boolean(false)) => {}
            ("files", _) => fragments.files = from_json(to_json(&value, &key, 0, allowance)?, &key)?,
            ("notices", _) => fragments.notices = from_json(to_json(&value, &key, 0, allowance)?, &key)?,
            _ => read_slot(&key, value, &mut fragments, allowance)?,
        }
    }
    allowance.spend_on_records(fragments.files.len() + fragments.notices.len())?;
    Ok(fragments)
}

pub fn read_prototypes(returned: &Value, allowance: &mut Allowance) -> Result<Vec<AddedPrototype>> {
    if matches!(returned, Value::Nil | Value::Boolean(false)) {
        return Ok(Vec::new());
    }
    let prototypes: Vec<_> = from_json(to_json(returned, "prototypes", 0, allowance)?, "prototypes")?;
    allowance.spend_on_records(prototypes.len())?;
    Ok(prototypes)
}

fn read_slot(name: &str, value: Value, fragments: &mut Fragments, allowance: &mut Allowance) -> Result<()> {
    let slot: Slot = name.parse().map_err(|_| {
        Diagnostic::error(format!("there is no slot `{name}`"))
            .with_help(format!("the slots are `{}`", Slot::VARIANTS.join("`, `")))
            .suggesting(name, Slot::VARIANTS.iter().copied().chain(["files", "notices"]))
    })?;
    let mut add = |value: &Value| match value {
        Value::Boolean(false) => Ok(()),
        Value::String(code) => {
            fragments.code.push((slot, text(code, name, allowance)?));
            Ok(())
        }
        other => refuse(format!("the slot `{name}` holds {}, where a string should be", kind(other))),
    };
    match &value {
        Value::Table(list) => match items(list)? {
            Some(items) => items.iter().try_for_each(|(_, item)| add(item)),
            None => refuse(format!("the slot `{name}` holds a table that is not a list")),
        },
        single => add(single),
    }
}

fn kind(value: &Value) -> String {
    format!("a {}", if value.is_integer() { "number" } else { value.type_name() })
}

fn text(string: &LuaString, place: &str, allowance: &mut Allowance) -> Result<String> {
    let bytes = string.as_bytes();
    allowance.spend(bytes.len())?;
    String::from_utf8(bytes.to_vec()).or_else(|_| refuse(format!("`{place}` holds text that is not UTF-8")))
}

/// The entries of a table, sorted by key. `None` if `read_key` refuses one.
fn entries<Key: Ord>(table: &Table, read_key: fn(Value) -> Option<Key>) -> Result<Option<Vec<(Key, Value)>>> {
    let (mut entries, mut are_all_read) = (Vec::new(), true);
    table.for_each(|key, value| {
        match read_key(key) {
            Some(_) if entries.len() == MAX_ENTRIES => {
                return Err(mlua::Error::runtime(format!("it returned a table of over {MAX_ENTRIES} items")));
            }
            Some(key) => entries.push((key, value)),
            None => are_all_read = false,
        }
        Ok(())
    })?;
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Ok(are_all_read.then_some(entries))
}

fn fields(table: &Table, place: &str) -> Result<Vec<(String, Value)>> {
    let fields = entries(table, |key| key.as_string().map(LuaString::to_string_lossy))?;
    fields.map_or_else(|| refuse(format!("{place} has a value without a name")), Ok)
}

/// `None` if it is no list. Unlike `ipairs`, it goes on after a `nil`.
fn items(table: &Table) -> Result<Option<Vec<(mlua::Integer, Value)>>> {
    entries(table, |key| key.as_integer())
}

fn to_json(value: &Value, place: &str, depth: usize, allowance: &mut Allowance) -> Result<Json> {
    allowance.spend(size_of::<Json>())?;
    Ok(match value {
        Value::Boolean(truth) => (*truth).into(),
        Value::Integer(number) => (*number).into(),
        Value::Number(number) if number.is_finite() => (*number).into(),
        Value::String(string) => text(string, place, allowance)?.into(),
        Value::Table(_) if depth == MAX_DEPTH => {
            return refuse(format!("`{place}` holds itself, or is nested more than {MAX_DEPTH} deep"));
        }
        Value::Table(table) => match items(table)? {
            Some(items) => {
                let items = items.iter().map(|(_, item)| to_json(item, place, depth + 1, allowance));
                Json::Array(items.collect::<Result<_>>()?)
            }
            None => {
                let field = |(key, value): (String, Value)| {
                    allowance.spend(key.len())?;
                    Ok((key, to_json(&value, place, depth + 1, allowance)?))
                };
                Json::Object(
                    fields(table, &format!("a table in `{place}`"))?
                        .into_iter()
                        .map(field)
                        .collect::<Result<_>>()?,
                )
            }
        },
        other => return refuse(format!("`{place}` holds {}, which is not plain data", kind(other))),
    })
}

/// A message says where the mistake is as Lua would, with lists counted from 1.
fn from_json<T: DeserializeOwned>(value: Json, place: &str) -> Result<T> {
    use serde_path_to_error::Segment;

    serde_path_to_error::deserialize(value).or_else(|error| {
        let step = |segment: &Segment| match segment {
            Segment::Seq { index } => format!("[{}]", index + 1),
            other => format!(".{other}"),
        };
        let path = place.to_owned() + &error.path().iter().map(step).collect::<String>();
        let cause = error
            .inner()
            .to_string()
            .replace("a sequence", "a list")
            .replace("unknown variant", "unknown value");
        refuse(format!("in `{}`: {cause}", path.trim_start_matches('.')))
    })
}
