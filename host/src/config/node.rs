//! A value from a file or a flag, and the ways to take it. Each way reports a wrong value at its place.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Location, Result};
use crate::base::source::Source;

/// A value of the configuration, which knows where it was written.
#[derive(Clone, Debug)]
pub struct Node {
    pub(super) value: Value,
    pub(super) origin: Origin,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Null,
    Bool(bool),
    Number(String),
    Text(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    /// With the keys that lead to the value, as in `:paths: :test:`.
    File(Arc<Source>, Range<usize>, Arc<str>),
    /// The argument, as in `--when_ptr=smart`.
    Flag(Arc<str>),
}

/// One key of a map.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key without its colon.
    pub name: String,
    pub key: Node,
    pub value: Node,
}

impl Entry {
    /// What `--name=value` stands for.
    pub(super) fn from_flag(name: &str, value: &str) -> Self {
        let origin = Origin::Flag(format!("--{name}={value}").into());
        let text = |text: &str| Node { value: Value::Text(text.into()), origin: origin.clone() };
        Self { name: without_colon(name).into(), key: text(name), value: text(value) }
    }
}

/// The name of a Ruby symbol such as `:ignore` or `:'a b'`. Other text stays as it is.
pub(super) fn without_colon(text: &str) -> &str {
    let Some(name) = text.strip_prefix(':').filter(|name| !name.is_empty() && !name.starts_with(':')) else {
        return text;
    };
    let unquoted = |quote| name.strip_prefix(quote)?.strip_suffix(quote);
    unquoted('\'').or_else(|| unquoted('"')).unwrap_or(name)
}

impl Node {
    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// `None` for a flag.
    pub fn location(&self) -> Option<Location> {
        match &self.origin {
            Origin::File(source, span, _) => Some(source.locate(span.clone())),
            Origin::Flag(_) => None,
        }
    }

    /// The keys that lead to this value, or its flag.
    pub fn key_path(&self) -> &str {
        let (Origin::File(_, _, path) | Origin::Flag(path)) = &self.origin;
        path.trim_start()
    }

    /// Points a diagnostic at this value.
    pub fn blame(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        if let Origin::Flag(flag) = &self.origin {
            diagnostic.message = format!("`{flag}`: {}", diagnostic.message);
        }
        diagnostic.at(self.location())
    }

    /// An error at this value.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.blame(Diagnostic::error(message))
    }

    /// An error that says what should stand here, and what does.
    pub fn mismatch(&self, wanted: &str) -> Diagnostic {
        let found = match &self.value {
            Value::Null => "nothing".into(),
            Value::Bool(truth) => format!("`{truth}`"),
            Value::Number(text) | Value::Text(text) => format!("`{text}`"),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "a map".into(),
        };
        self.error(format!("expected {wanted}, found {found}"))
    }

    /// A single value as text, less the colon of a symbol. No value is the empty text.
    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Null => Ok(""),
            Value::Bool(truth) => Ok(if *truth { "true" } else { "false" }),
            Value::Text(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                Err(self.error("this value is not UTF-8").with_help("save the file as UTF-8"))
            }
            Value::Number(text) | Value::Text(text) => Ok(without_colon(text)),
            Value::List(_) | Value::Map(_) => Err(self.mismatch("a single value")),
        }
    }

    /// The same, or `None` if it is empty or `false`.
    pub fn optional_text(&self) -> Result<Option<&str>> {
        Ok(Some(self.text()?).filter(|text| !text.is_empty() && !matches!(self.value, Value::Bool(false))))
    }

    /// `true`, `yes`, `on` or `1`, or their opposites, in any case.
    pub fn flag(&self) -> Result<bool> {
        match self.text().map(str::to_ascii_lowercase).as_deref() {
            Ok("true" | "yes" | "on" | "1") => Ok(true),
            Ok("false" | "no" | "off" | "0") => Ok(false),
            _ => Err(self.mismatch("`true` or `false`")),
        }
    }

    /// The meaning of one of some names.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let name = self.text().unwrap_or_default().replace('-', "_");
        let found = choices.iter().find(|(choice, _)| choice.eq_ignore_ascii_case(&name));
        found.map(|(_, meaning)| *meaning).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(choice, _)| format!("`:{choice}`")).collect();
            let error = self.mismatch(&format!("one of {}", names.join(", ")));
            error.suggesting(&name, choices.iter().map(|(choice, _)| *choice))
        })
    }

    /// The items of a list, without empty ones. A single value is a list of one, and a flag is split at `;`.
    pub fn items(&self) -> Vec<Node> {
        match (&self.value, &self.origin) {
            (Value::Null, _) => Vec::new(),
            // An alias of a list, used as an item, stands for that list's items.
            (Value::List(items), _) => items.iter().flat_map(Self::items).collect(),
            (Value::Text(_), Origin::Flag(_)) => self.split(&[';']),
            (Value::Text(text), _) if text.is_empty() => Vec::new(),
            _ => vec![self.clone()],
        }
    }

    /// The parts of a text between separators.
    pub(super) fn split(&self, separators: &[char]) -> Vec<Node> {
        let Value::Text(text) = &self.value else { return vec![self.clone()] };
        let parts = text.split(separators).map(str::trim).filter(|part| !part.is_empty());
        parts.map(|part| Self { value: Value::Text(part.into()), origin: self.origin.clone() }).collect()
    }

    /// Takes each of [`Self::items`] in some way.
    pub fn list<T>(&self, take: impl Fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        self.items().iter().map(take).collect()
    }

    pub fn texts(&self) -> Result<Vec<String>> {
        self.list(|item| item.text().map(String::from))
    }

    /// The entries of a map, in order. No value is the empty map.
    pub fn entries(&self) -> Result<&[Entry]> {
        match &self.value {
            Value::Map(entries) => Ok(entries),
            Value::Null => Ok(&[]),
            Value::List(items) if items.is_empty() => Ok(&[]),
            _ => Err(self.mismatch("a map of `key: value` lines")),
        }
    }

    /// The value of a key, if this is a map that gives it one.
    pub fn get(&self, name: &str) -> Option<&Node> {
        let Value::Map(entries) = &self.value else { return None };
        let entry = entries.iter().find(|entry| entry.name == name);
        entry.map(|entry| &entry.value).filter(|value| !value.is_null())
    }

    /// A map from a flag is written in YAML, as in `--treat_as='{level_t: INT}'`.
    pub(super) fn parsed_if_flag(&self) -> Result<Self> {
        match (&self.value, &self.origin) {
            (Value::Text(text), Origin::Flag(_)) => {
                super::yaml::parse(&Source::new("the flag's value", text.as_str()))
            }
            _ => Ok(self.clone()),
        }
    }

    /// That of the file that holds it. It is empty for the working folder.
    pub(super) fn folder(&self) -> &Path {
        let folder = match &self.origin {
            Origin::File(source, ..) => source.path.parent(),
            Origin::Flag(_) => None,
        };
        folder.unwrap_or(Path::new(""))
    }

    /// A path that is relative to the file that holds it, made usable from the working folder.
    pub fn path_from_file(&self) -> Result<PathBuf> {
        Ok(self.folder().join(self.text()?))
    }

    fn is_quoted(&self) -> bool {
        let Origin::File(source, span, _) = &self.origin else { return false };
        matches!(source.bytes.get(..span.start), Some([.., b'"' | b'\'']))
    }

    /// The value as plain data, for plugins and templates.
    pub fn to_json(&self) -> Result<serde_json::Value> {
        Ok(match &self.value {
            Value::Null => serde_json::Value::Null,
            Value::Bool(truth) => (*truth).into(),
            Value::Number(text) => {
                text.parse().map_or_else(|_| text.as_str().into(), serde_json::Value::Number)
            }
            // As text, `no` would count as true in Lua and in a template.
            Value::Text(text) if text.len() > 1 && !self.is_quoted() && self.flag().is_ok() => {
                self.flag()?.into()
            }
            Value::Text(_) => self.text()?.into(),
            Value::List(items) => items.iter().map(Self::to_json).collect::<Result<_>>()?,
            Value::Map(entries) => {
                let pairs = entries.iter().map(|entry| Ok((entry.name.clone(), entry.value.to_json()?)));
                serde_json::Value::Object(pairs.collect::<Result<_>>()?)
            }
        })
    }
}
