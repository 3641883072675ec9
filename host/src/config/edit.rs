//! Changes to a tree of [`Node`]s. A new value takes the place in its file of the one that it comes from.

use super::node::{Entry, Node, Value};

/// What a merge does where either side has a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListMerge {
    /// The new items, or a single value, go last.
    Append,
    /// They go first.
    Prepend,
    /// The same, but a list that meets a map stands for the key `*` of a map.
    Matchers,
}

impl Node {
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self { value: Value::Text(text.into()), origin: self.origin.clone() }
    }

    pub fn with_items(&self, items: impl IntoIterator<Item = Self>) -> Self {
        Self { value: Value::List(items.into_iter().collect()), origin: self.origin.clone() }
    }

    /// The value at a path of keys.
    pub fn at(&self, keys: &[&str]) -> Option<&Self> {
        keys.iter().try_fold(self, |node, key| node.get(key))
    }

    /// Sets the value at a path of keys, and makes a map of whatever is on the way.
    pub fn put(&mut self, keys: &[&str], value: Self) {
        let [name, rest @ ..] = keys else { return *self = value };
        if !self.is_map() {
            self.value = Value::Map(Vec::new());
        }
        let Value::Map(entries) = &mut self.value else { return };
        let at = entries.iter().position(|entry| entry.name == *name).unwrap_or_else(|| {
            entries.push(Entry {
                name: (*name).into(),
                key: value.with_text(*name),
                value: value.with_text(""),
            });
            entries.len() - 1
        });
        entries[at].value.put(rest, value);
    }

    /// Adds items to the list at a path of keys.
    pub fn append(&mut self, keys: &[&str], more: Vec<Self>) {
        let Some(first) = more.first().cloned() else { return };
        let items = self.at(keys).map(Self::items).unwrap_or_default();
        self.put(keys, first.with_items(items.into_iter().chain(more)));
    }

    /// Removes the value at a path of keys.
    pub fn take(&mut self, keys: &[&str]) -> Option<Self> {
        let (Value::Map(entries), [name, rest @ ..]) = (&mut self.value, keys) else { return None };
        let at = entries.iter().position(|entry| entry.name == *name)?;
        if rest.is_empty() {
            return Some(entries.remove(at).value).filter(|value| !value.is_null());
        }
        entries[at].value.take(rest)
    }

    /// Rewrites every text but the keys.
    pub fn rewrite(&mut self, change: &dyn Fn(&str) -> String) {
        match &mut self.value {
            Value::Text(text) => *text = change(text),
            Value::List(items) => items.iter_mut().for_each(|item| item.rewrite(change)),
            Value::Map(entries) => entries.iter_mut().for_each(|entry| entry.value.rewrite(change)),
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    /// Lays another tree over this one: maps are merged, lists are joined as `rule` says for their keys, and other
    /// values are replaced.
    pub fn merge(&mut self, other: Self, rule: fn(&[&str]) -> ListMerge) {
        self.merge_at(&[], other, rule);
    }

    fn merge_at(&mut self, keys: &[&str], mut other: Self, rule: fn(&[&str]) -> ListMerge) {
        let how = rule(keys);
        if how == ListMerge::Matchers && (self.is_map() || other.is_map()) {
            for side in [&mut *self, &mut other].into_iter().filter(|side| !side.is_map() && !side.is_null())
            {
                side.put(&["*"], side.clone());
            }
        }
        match (&mut self.value, other.value) {
            (_, Value::Null) => {}
            (Value::List(items), Value::List(more)) if how == ListMerge::Append => items.extend(more),
            (Value::List(items), Value::List(more)) => drop(items.splice(..0, more)),
            (Value::Map(entries), Value::Map(more)) => {
                for entry in more {
                    match entries.iter_mut().find(|earlier| earlier.name == entry.name) {
                        Some(earlier) => {
                            earlier.value.merge_at(&[keys, &[&entry.name]].concat(), entry.value, rule);
                        }
                        None => entries.push(entry),
                    }
                }
            }
            (Value::List(items), value) if !matches!(value, Value::Map(_)) => {
                let at = if how == ListMerge::Append { items.len() } else { 0 };
                items.insert(at, Self { value, origin: other.origin });
            }
            (_, value) => *self = Self { value, origin: other.origin },
        }
    }
}
