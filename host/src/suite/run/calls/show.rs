//! Values as a trace shows them. Numbers and strings are C's literals, so suggestions use them too.

use super::message::{ANCHOR, Hex, SentArgument, SentCall, Value};
use crate::base::c_text::c_bytes;
use crate::suite::run::image::{Image, Symbol, Symbols};

const SHOWN_CHARACTERS: usize = 60;
const SHOWN_ELEMENTS: usize = 16;

/// Below this an unsigned number is rather a quantity than a mask or an address.
const LEAST_IN_HEX: u128 = 0x1_0000;

/// How far above a mock its callers' variables are looked for, and how large a variable may be but for the pool.
const NEARBY: u64 = 256 << 10;

/// What the executable tells of the addresses in calls.
pub struct Memory<'a> {
    image: Option<&'a Image<'a>>,
    anchor: Option<u64>,
    symbols: Symbols<'a>,
}

/// The same for where the program was loaded during one call.
pub struct View<'a> {
    memory: &'a Memory<'a>,
    shift: Option<u64>,
    /// An address in the mock's frame.
    stack: u64,
}

impl<'a> Memory<'a> {
    pub fn new(image: Option<&'a Image<'a>>) -> Self {
        let symbols = image.map(Image::symbols).unwrap_or_default();
        Self { image, anchor: image.and_then(|image| image.address_of(ANCHOR)), symbols }
    }

    pub fn during(&self, call: &SentCall) -> View<'_> {
        View {
            memory: self,
            stack: call.id.unsigned() as u64,
            shift: self.anchor.map(|anchor| (call.anchor.unsigned() as u64).wrapping_sub(anchor)),
        }
    }
}

impl<'a> View<'a> {
    fn in_file(&self, address: &Hex) -> Option<u64> {
        Some((address.unsigned() as u64).wrapping_sub(self.shift?))
    }

    /// The variable or function that holds an address, and how far into it that is.
    pub fn symbol_at(&self, address: &Hex) -> Option<(&'a Symbol<'a>, u64)> {
        self.memory.symbols.at(self.in_file(address)?)
    }

    pub fn literal_at(&self, address: &Hex) -> Option<&'a [u8]> {
        self.memory.image?.constant_string_at(self.in_file(address)?)
    }

    /// Whether the test or the code has chosen an address, so that it is the same in every run.
    pub fn is_fixed(&self, address: &Hex) -> bool {
        let is_loaded_high = self.shift.is_some_and(|shift| shift.min(self.stack) > u32::MAX.into());
        address.signed().unsigned_abs() < 0x1_0000
            || (is_loaded_high && address.unsigned() <= u32::MAX.into())
    }

    /// Whether an integer is the address of a variable, or its lower half, as drivers pass one for DMA.
    pub fn is_cast_address(&self, number: &Hex) -> bool {
        let (value, mask) =
            (number.unsigned() as u64, if number.0.len() > 4 { u64::MAX } else { u32::MAX.into() });
        let in_file = self.shift.map(|shift| value.wrapping_sub(shift) & mask);
        let is_static = |address| {
            self.memory.symbols.at(address).is_some_and(|(_, offset)| offset < NEARBY)
                || self.memory.image.is_some_and(|image| image.constant_string_at(address).is_some())
        };
        number.signed().unsigned_abs() >= LEAST_IN_HEX
            && (value.wrapping_sub(self.stack) & mask < NEARBY || in_file.is_some_and(is_static))
    }

    pub fn argument(&self, argument: &SentArgument) -> String {
        let (Some(data), Value::Pointer(address) | Value::String(address)) =
            (&argument.data, &argument.value)
        else {
            return self.value(&argument.value);
        };
        match data {
            Value::Elements(elements) if elements.len() == 1 => match self.symbol_at(address) {
                Some(_) => format!("{} {}", self.value(&argument.value), self.value(&elements[0])),
                None => format!("&{}", self.value(&elements[0])),
            },
            data => self.value(data),
        }
    }

    pub fn value(&self, value: &Value) -> String {
        match value {
            Value::Text(text) => shown_text(&text.0),
            Value::Bytes(bytes) if is_readable(&bytes.0) => shown_text(&bytes.0),
            Value::Bytes(bytes) | Value::Opaque(bytes) => {
                shown_list(bytes.0.iter().map(|&byte| byte_literal(byte)))
            }
            Value::Elements(elements) => shown_list(elements.iter().map(|element| self.value(element))),
            Value::Members(members) => {
                shown_list(members.iter().map(|(name, member)| format!("{name}={}", self.value(member))))
            }
            Value::String(address) if let Some(text) = self.literal_at(address) => shown_text(text),
            Value::Pointer(address) | Value::String(address) => match self.symbol_at(address) {
                _ if address.unsigned() == 0 => "NULL".into(),
                Some((symbol, 0)) => symbol.address_in_c(),
                Some((symbol, offset)) => format!("{}+{offset}", symbol.address_in_c()),
                None => format!("{:#X}", address.unsigned()),
            },
            Value::Real(bits) => real(bits).map_or("...".into(), |(text, _)| text),
            other => number_literal(other).unwrap_or("...".into()),
        }
    }
}

/// Of a number or an enumerator that C can write.
pub fn number_literal(value: &Value) -> Option<String> {
    match value {
        Value::Enumerator(name) => Some(name.clone()),
        Value::Bool(truth) => Some(truth.to_string()),
        // Its digits alone are too large for any signed type.
        Value::Signed(number) if number.signed() == i64::MIN.into() => Some(format!("{} - 1", i64::MIN + 1)),
        Value::Signed(number) => Some(number.signed())
            .filter(|&number| i64::try_from(number).is_ok())
            .map(|number| number.to_string()),
        Value::Unsigned(number) => match number.unsigned() {
            small @ ..LEAST_IN_HEX => Some(small.to_string()),
            round if round % 100 == 0 && round <= i32::MAX as u128 => Some(round.to_string()),
            large => u64::try_from(large).ok().map(|large| format!("{large:#X}")),
        },
        Value::Real(bits) => real(bits).filter(|(_, is_finite)| *is_finite).map(|(text, _)| text),
        _ => None,
    }
}

/// The shortest digits that give just this number, and whether it is finite.
fn real(bits: &Hex) -> Option<(String, bool)> {
    if let Ok(narrow) = bits.0[..].try_into().map(f32::from_be_bytes) {
        return Some((
            format!("{narrow:?}{}", if narrow.is_finite() { "f" } else { "" }),
            narrow.is_finite(),
        ));
    }
    bits.0[..].try_into().ok().map(f64::from_be_bytes).map(|wide| (format!("{wide:?}"), wide.is_finite()))
}

pub fn byte_literal(byte: u8) -> String {
    format!("0x{byte:02X}")
}

/// Whether bytes are better written as a string. A single one is more likely a number.
pub fn is_readable(bytes: &[u8]) -> bool {
    let text = bytes.strip_suffix(&[0]).unwrap_or(bytes);
    text.len() > 1
        && text.iter().any(u8::is_ascii_graphic)
        && text.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\r' | b'\n' | b'\t'))
}

fn shown_text(text: &[u8]) -> String {
    let dots = if text.len() > SHOWN_CHARACTERS { "..." } else { "" };
    c_bytes(&text[..text.len().min(SHOWN_CHARACTERS)]) + dots
}

fn shown_list(items: impl ExactSizeIterator<Item = String>) -> String {
    let dots = if items.len() > SHOWN_ELEMENTS { ", ..." } else { "" };
    format!("{{{}{dots}}}", items.take(SHOWN_ELEMENTS).collect::<Vec<_>>().join(", "))
}
