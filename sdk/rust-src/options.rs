//! A plugin's own options.

use crate::Value;

/// The options that the manifest states, each with the user's value or else its default.
///
/// The host has checked that a value is of the same kind as its default. Asking for an option that the manifest
/// does not state, or for another kind, panics.
pub struct Options(pub(crate) Vec<(String, Value)>);

impl Options {
    #[track_caller]
    pub fn get(&self, name: &str) -> &Value {
        match self.0.iter().find(|(key, _)| key == name) {
            Some((_, value)) => value,
            None => panic!("the manifest has no option `{name}`"),
        }
    }

    #[track_caller]
    pub fn boolean(&self, name: &str) -> bool {
        let Value::Boolean(value) = self.get(name) else { panic!("option `{name}` is not true or false") };
        *value
    }

    #[track_caller]
    pub fn integer(&self, name: &str) -> i64 {
        let Value::Integer(value) = self.get(name) else { panic!("option `{name}` is not a whole number") };
        *value
    }

    #[track_caller]
    pub fn number(&self, name: &str) -> f64 {
        match self.get(name) {
            Value::Number(value) => *value,
            Value::Integer(value) => *value as f64,
            _ => panic!("option `{name}` is not a number"),
        }
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        let Value::Text(value) = self.get(name) else { panic!("option `{name}` is not a text") };
        value
    }

    #[track_caller]
    pub fn texts(&self, name: &str) -> &[String] {
        let Value::Texts(value) = self.get(name) else { panic!("option `{name}` is not a list of texts") };
        value
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Boolean(value)
    }
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Integer(value)
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

impl From<&str> for Value {
    fn from(value: &str) -> Self {
        Self::Text(value.into())
    }
}

impl<const N: usize> From<[&str; N]> for Value {
    fn from(values: [&str; N]) -> Self {
        Self::Texts(values.map(String::from).into())
    }
}
