//! The clauses that describe one call.

use serde_json::json;

use super::LetThrough;
use super::message::{Hex, SentArgument, Value, Zeroed};
use super::scope::Scope;
use super::show::{View, byte_literal, is_readable, number_literal};
use crate::base::c_text::c_bytes;

/// `MOCK_EXPECT` takes 32, of which a count and an action may need two.
const MAX_CLAUSES: usize = 30;

/// A statement that is longer has a line for each clause.
const MAX_WIDTH: usize = 100;

#[derive(PartialEq)]
pub struct Expectation {
    function: String,
    clauses: Vec<String>,
    /// Arguments, or parts of them, whose values cannot be written or would differ in the next run.
    unchecked: Vec<String>,
    stops_loop: bool,
}

/// The clauses for one call's arguments.
struct Checks<'a> {
    view: &'a View<'a>,
    scope: &'a Scope<'a>,
    /// The byte that fills variables which have been given no value.
    unset: u8,
    clauses: Vec<String>,
    /// Each with its argument's name. They are the first to go if there are too many.
    fields: Vec<(&'a str, String)>,
    unchecked: Vec<String>,
}

fn clause(name: &str, operands: &[&str]) -> String {
    format!("MOCK_{name}({})", operands.join(", "))
}

fn array(element: &str, count: &str, values: &str) -> String {
    format!("({element}[{count}]){{{values}}}")
}

impl Expectation {
    pub fn of(call: &LetThrough, stops_loop: bool, view: &View<'_>, scope: &Scope<'_>) -> Self {
        let unset = call.how.unset.size() as u8;
        let mut checks =
            Checks { view, scope, unset, clauses: Vec::new(), fields: Vec::new(), unchecked: Vec::new() };
        for (index, argument) in call.call.arguments.iter().enumerate().filter(|_| !stops_loop) {
            match call.zeroed.iter().find(|zeroed| zeroed.parameter.size() == index) {
                Some(zeroed) => checks.fill(argument, zeroed),
                None => checks.argument(argument),
            }
        }
        let action = match &call.how.result {
            _ if stops_loop || call.how.is_noreturn => {
                Some(clause(if call.how.can_leave { "LEAVE" } else { "END_TEST" }, &[]))
            }
            result => {
                result.as_ref().and_then(|zero| checks.literal(zero)).map(|zero| clause("RETURNS", &[&zero]))
            }
        };
        let Checks { mut clauses, fields, mut unchecked, .. } = checks;
        clauses.truncate(MAX_CLAUSES);
        for (name, field) in fields {
            let rest = format!("the rest of {name}");
            if clauses.len() < MAX_CLAUSES {
                clauses.push(field);
            } else if !unchecked.contains(&rest) {
                unchecked.push(rest);
            }
        }
        clauses.extend(action);
        Self { function: call.call.function.clone(), clauses, unchecked, stops_loop }
    }

    /// The values for `test/suggestion.c`.
    pub fn statement(&self, count: usize) -> serde_json::Value {
        let mut clauses = self.clauses.clone();
        if count > 1 {
            clauses.push(clause("CALLED", &[&count.to_string()]));
        }
        let width: usize = clauses.iter().chain([&self.function]).map(|part| part.len() + 2).sum();
        json!({
            "function": self.function,
            "clauses": clauses,
            "is_long": width > MAX_WIDTH,
            "unchecked": self.unchecked.join(", "),
            "stops_loop": self.stops_loop,
        })
    }
}

impl<'a> Checks<'a> {
    fn argument(&mut self, argument: &'a SentArgument) {
        let name = &*argument.name;
        let (Value::Pointer(address) | Value::String(address)) = &argument.value else {
            return match &argument.value {
                members @ Value::Members(_) => self.fields(name, "", members),
                value => match self.literal(value) {
                    Some(literal) => self.clauses.push(clause("CHECK_ARG", &[name, &literal])),
                    None => self.unchecked.push(name.into()),
                },
            };
        };
        let known = self.address(address);
        let before = self.clauses.len() + self.fields.len();
        match &argument.data {
            // A struct that the test can name is a context, which is known by its address.
            Some(Value::Elements(elements))
                if known.is_some() && matches!(elements[..], [Value::Members(_)]) => {}
            // What may be written and holds only zeros is an output.
            Some(data) if argument.is_writable && is_zero(data) => {}
            Some(data) => self.data(argument, data),
            None => {}
        }
        if self.clauses.len() + self.fields.len() == before {
            match known {
                Some(known) => self.clauses.push(clause("CHECK_PTR", &[name, &known])),
                None => self.unchecked.push(name.into()),
            }
        }
    }

    fn data(&mut self, argument: &'a SentArgument, data: &Value) {
        let name = &*argument.name;
        let (checked, length) = match data {
            Value::Text(text) if self.set_part(&text.0).len() == text.0.len() => {
                return self.clauses.push(clause("CHECK_ARG", &[name, &c_bytes(&text.0)]));
            }
            Value::Text(Hex(all)) | Value::Bytes(Hex(all)) => {
                let bytes = self.set_part(all);
                let literal = if is_readable(bytes) {
                    c_bytes(bytes)
                } else {
                    array(
                        "const unsigned char",
                        "",
                        &Vec::from_iter(bytes.iter().copied().map(byte_literal)).join(", "),
                    )
                };
                if !bytes.is_empty() {
                    self.clauses.push(clause("CHECK_MEM", &[name, &literal, &bytes.len().to_string()]));
                }
                (bytes.len(), all.len())
            }
            Value::Elements(elements) => (self.elements(argument, elements), elements.len()),
            _ => return,
        };
        if checked > 0 && (checked < length || argument.is_cut) {
            self.unchecked.push(format!("the rest of {name}"));
        }
    }

    /// Returns how many it has checked.
    fn elements(&mut self, argument: &'a SentArgument, elements: &[Value]) -> usize {
        let name = &*argument.name;
        if let [first @ Value::Members(_), ..] = elements {
            self.fields(name, "", first);
            return 1;
        }
        // Elements that are pointers compare by address, even those that lead to strings.
        let is_number = |element: &&Value| !matches!(element, Value::Pointer(_) | Value::String(_));
        let literals: Vec<_> =
            elements.iter().take_while(is_number).map_while(|element| self.literal(element)).collect();
        let Some(element) = argument.element.as_ref().filter(|_| !literals.is_empty()) else { return 0 };
        let literal = array(&format!("const {element}"), "", &literals.join(", "));
        self.clauses.push(clause("CHECK_ARRAY", &[name, &literal, &literals.len().to_string()]));
        literals.len()
    }

    /// Checks each number and pointer within a struct.
    fn fields(&mut self, name: &'a str, path: &str, value: &Value) {
        match value {
            Value::Members(members) => {
                let dot = if path.is_empty() { "" } else { "." };
                for (member, value) in members {
                    self.fields(name, &format!("{path}{dot}{member}"), value);
                }
            }
            Value::Elements(elements) => {
                for (index, value) in elements.iter().enumerate().take(MAX_CLAUSES + 1) {
                    self.fields(name, &format!("{path}[{index}]"), value);
                }
            }
            Value::Bytes(bytes) => {
                let byte = |&byte| Value::Unsigned(Hex(vec![byte]));
                self.fields(name, path, &Value::Elements(self.set_part(&bytes.0).iter().map(byte).collect()));
            }
            Value::Signed(number) | Value::Unsigned(number) if number.0 == [self.unset] => {
                self.unchecked.push(format!("{name}.{path}"));
            }
            value => match self.literal(value) {
                Some(literal) => self.fields.push((name, clause("CHECK_FIELD", &[name, path, &literal]))),
                None => self.unchecked.push(format!("{name}.{path}")),
            },
        }
    }

    fn fill(&mut self, argument: &SentArgument, zeroed: &Zeroed) {
        let (name, count, size) =
            (&argument.name, zeroed.count.size().to_string(), zeroed.size.size().to_string());
        self.clauses.push(match (&argument.element, self.literal(&zeroed.first)) {
            (Some(_), Some(zero)) if zeroed.count.size() == 1 => clause("FILL_VALUE", &[name, &zero]),
            (Some(element), _) => clause("FILL_ARRAY", &[name, &array(element, &count, "0"), &count]),
            (None, _) => clause("FILL_MEM", &[name, &array("unsigned char", &size, "0"), &size]),
        });
    }

    /// Of a number, an enumerator or a pointer that will be the same in the next run.
    fn literal(&self, value: &Value) -> Option<String> {
        match value {
            Value::Signed(bytes) | Value::Unsigned(bytes) | Value::Real(bytes)
                if self.set_part(&bytes.0).is_empty() =>
            {
                None
            }
            Value::Signed(number) | Value::Unsigned(number) if self.view.is_cast_address(number) => None,
            Value::String(address) if let Some(text) = self.view.literal_at(address) => Some(c_bytes(text)),
            Value::String(address) => self.address(address).filter(|_| address.unsigned() == 0),
            Value::Bool(truth) if !(self.scope.has_name)("true") => Some(u8::from(*truth).to_string()),
            Value::Pointer(address) => self.address(address),
            number => number_literal(number),
        }
    }

    fn address(&self, address: &Hex) -> Option<String> {
        match self.view.symbol_at(address) {
            _ if address.unsigned() == 0 => Some("NULL".into()),
            Some((symbol, 0)) if self.scope.holds(symbol) => Some(symbol.address_in_c()),
            None if self.view.is_fixed(address) => Some(format!("(void *){:#X}", address.unsigned())),
            _ => None,
        }
    }

    /// The bytes before the first two in a row that seem never to have been set.
    fn set_part<'b>(&self, bytes: &'b [u8]) -> &'b [u8] {
        &bytes[..bytes.windows(2).position(|pair| pair == [self.unset; 2]).unwrap_or(bytes.len())]
    }
}

fn is_zero(value: &Value) -> bool {
    match value {
        Value::Unknown | Value::Enumerator(_) => false,
        Value::Bool(truth) => !truth,
        Value::Elements(elements) => elements.iter().all(is_zero),
        Value::Members(members) => members.iter().all(|(_, member)| is_zero(member)),
        Value::Signed(bytes)
        | Value::Unsigned(bytes)
        | Value::Real(bytes)
        | Value::Pointer(bytes)
        | Value::String(bytes)
        | Value::Text(bytes)
        | Value::Bytes(bytes)
        | Value::Opaque(bytes) => bytes.0.iter().all(|&byte| byte == 0),
    }
}
