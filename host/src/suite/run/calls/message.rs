//! What the engine and the runner say of calls, as `engine/messages.c` and `runner/trace.c.hbs` write it.

use serde::Deserialize;

use crate::suite::Stage;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    /// The test with this index begins.
    Test(Hex),
    Stage(Stage),
    Call(SentCall),
    Return {
        id: Hex,
        result: Option<Value>,
    },
    Unexpected(Unexpected),
    Zeroed(Zeroed),
}

#[derive(Clone, Deserialize)]
pub struct SentCall {
    /// No other call has it while this one lasts.
    pub id: Hex,
    pub function: String,
    /// Where the variable [`ANCHOR`] was loaded.
    pub anchor: Hex,
    pub arguments: Vec<SentArgument>,
    /// Said only if they are not all sent.
    pub earlier_calls: Option<Hex>,
}

pub const ANCHOR: &str = "cmock_listener";

#[derive(Clone, Deserialize)]
pub struct SentArgument {
    pub name: String,
    pub value: Value,
    /// What it points to: text, bytes or elements.
    pub data: Option<Value>,
    /// There is more of that.
    #[serde(default)]
    pub is_cut: bool,
    #[serde(default)]
    pub is_writable: bool,
    /// The type that it points to.
    pub element: Option<String>,
}

/// A call has been let through.
#[derive(Deserialize)]
pub struct Unexpected {
    pub id: Hex,
    /// The zero that it returns.
    pub result: Option<Value>,
    /// The byte that fills variables which have been given no value.
    pub unset: Hex,
    /// Of the ordered expectation whose turn it was.
    pub due_line: Option<Hex>,
    /// So many have come that the test is stopped.
    #[serde(default)]
    pub is_endless: bool,
    #[serde(default)]
    pub is_noreturn: bool,
    /// It is within `MOCK_RUN`.
    #[serde(default)]
    pub can_leave: bool,
}

/// An output of such a call has been filled with zeros.
#[derive(Deserialize)]
pub struct Zeroed {
    pub id: Hex,
    pub parameter: Hex,
    /// In elements, and in bytes.
    pub count: Hex,
    pub size: Hex,
    pub first: Value,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    Unknown,
    Signed(Hex),
    Unsigned(Hex),
    Bool(bool),
    Real(Hex),
    Enumerator(String),
    Pointer(Hex),
    /// The address of one.
    String(Hex),
    /// A whole string.
    Text(Hex),
    /// Elements of one byte each.
    Bytes(Hex),
    /// A union, or a type whose definition was not seen.
    Opaque(Hex),
    Elements(Vec<Value>),
    Members(Vec<(String, Value)>),
}

/// Bytes, or a number with its highest byte first.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "&str")]
pub struct Hex(pub Vec<u8>);

impl TryFrom<&str> for Hex {
    type Error = &'static str;

    fn try_from(digits: &str) -> Result<Self, Self::Error> {
        let byte = |pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
        digits
            .as_bytes()
            .chunks(2)
            .map(byte)
            .collect::<Option<_>>()
            .map(Self)
            .ok_or("expected hexadecimal digits")
    }
}

impl Hex {
    pub fn unsigned(&self) -> u128 {
        self.0.iter().fold(0, |number, &byte| number << 8 | u128::from(byte))
    }

    pub fn signed(&self) -> i128 {
        let sign = if self.0.first() >= Some(&0x80) { -1 } else { 0 };
        self.0.iter().fold(sign, |number, &byte| number << 8 | i128::from(byte))
    }

    pub fn size(&self) -> usize {
        self.unsigned() as usize
    }
}
