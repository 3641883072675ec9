//! The value of an `#if` expression whose macros have been expanded (C11 6.10.1).

use super::MAX_NESTING;
use super::brackets::{role_at, step_over};
use super::role::{HasRole, Role};

/// Binary operators, from the loosest to the tightest.
const PRECEDENCE: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// A token of an expression.
pub struct Term<'a> {
    pub role: Role,
    pub text: &'a str,
    /// It comes from a macro that the compiler may know by another definition.
    pub is_doubtful: bool,
}

impl HasRole for Term<'_> {
    fn role(&self) -> Role {
        self.role
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    pub is_true: bool,
    pub is_sure: bool,
}

impl Verdict {
    pub const TRUE: Self = Self { is_true: true, is_sure: true };
    pub const FALSE: Self = Self { is_true: false, is_sure: true };
}

#[derive(Clone, Copy)]
struct Value {
    number: i64,
    is_unsigned: bool,
    is_sure: bool,
}

impl Value {
    const UNKNOWN: Self = Self::truth(false, false);

    const fn truth(is_true: bool, is_sure: bool) -> Self {
        Self { number: is_true as i64, is_unsigned: false, is_sure }
    }

    fn wide(self, is_unsigned: bool) -> i128 {
        if is_unsigned { self.number.cast_unsigned().into() } else { self.number.into() }
    }
}

/// An expression that cannot be read is false, and not sure.
pub fn evaluate(terms: &[Term<'_>]) -> Verdict {
    let mut parser = Parser { terms, at: 0, depth: 0 };
    let value = parser.conditional().filter(|_| parser.at == terms.len()).unwrap_or(Value::UNKNOWN);
    Verdict { is_true: value.number != 0, is_sure: value.is_sure }
}

struct Parser<'a> {
    terms: &'a [Term<'a>],
    at: usize,
    depth: usize,
}

impl Parser<'_> {
    fn take(&mut self, text: &str) -> bool {
        let is_next = self.terms.get(self.at).is_some_and(|term| term.text == text);
        if is_next {
            self.at += 1;
        }
        is_next
    }

    fn nested(&mut self, rule: fn(&mut Self) -> Option<Value>) -> Option<Value> {
        self.depth += 1;
        let value = if self.depth > MAX_NESTING { None } else { rule(self) };
        self.depth -= 1;
        value
    }

    fn conditional(&mut self) -> Option<Value> {
        let test = self.binary(0)?;
        if !self.take("?") {
            return Some(test);
        }
        let yes = self.nested(Self::conditional)?;
        self.take(":").then_some(())?;
        let no = self.nested(Self::conditional)?;
        let chosen = if test.number == 0 { no } else { yes };
        let is_unsigned = yes.is_unsigned || no.is_unsigned;
        // The side that is not chosen still has a say in the sign.
        Some(Value { is_unsigned, is_sure: test.is_sure && yes.is_sure && no.is_sure, ..chosen })
    }

    fn binary(&mut self, loosest: usize) -> Option<Value> {
        let mut left = self.unary()?;
        while let Some(operator) = self.terms.get(self.at) {
            let text = operator.text;
            let level = PRECEDENCE.iter().position(|operators| operators.contains(&text));
            let Some(level) = level.filter(|&level| level >= loosest) else { break };
            self.at += 1;
            left = apply(text, left, self.binary(level + 1)?);
            left.is_sure &= !operator.is_doubtful;
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Value> {
        let first = self.terms.get(self.at)?;
        let text = first.text;
        self.at += 1;
        let value = match (first.role, text) {
            (Role::OpenParen, _) => self.nested(Self::conditional).filter(|_| self.take(")"))?,
            (Role::Number, _) => number(text).unwrap_or(Value::UNKNOWN),
            (Role::Literal, _) => match *text.as_bytes() {
                [b'\'', letter, b'\''] => Value { number: letter.into(), is_unsigned: false, is_sure: true },
                _ => Value::UNKNOWN,
            },
            (_, "+") => self.nested(Self::unary)?,
            (_, "-") => self
                .nested(Self::unary)
                .map(|value| Value { number: value.number.wrapping_neg(), ..value })?,
            (_, "~") => self.nested(Self::unary).map(|value| Value { number: !value.number, ..value })?,
            (_, "!") => {
                self.nested(Self::unary).map(|value| Value::truth(value.number == 0, value.is_sure))?
            }
            _ if first.role.is_word() => {
                if role_at(self.terms, self.at) == Some(Role::OpenParen) {
                    self.at = step_over(self.terms, self.at);
                }
                Value::truth(text == "true", false)
            }
            _ => return None,
        };
        Some(Value { is_sure: value.is_sure && !first.is_doubtful, ..value })
    }
}

/// The value of an integer constant, such as `017` or `0x10u`.
pub fn integer(text: &str) -> Option<u64> {
    let text = text.to_ascii_lowercase().replace('\'', "");
    let digits = text.trim_end_matches(['u', 'l']);
    let value = match digits.as_bytes() {
        [b'0', b'x', ..] => u64::from_str_radix(&digits[2..], 16),
        [b'0', b'b', ..] => u64::from_str_radix(&digits[2..], 2),
        [b'0', ..] => u64::from_str_radix(digits, 8),
        _ => digits.parse(),
    };
    value.ok()
}

fn number(text: &str) -> Option<Value> {
    let number = integer(text)?.cast_signed();
    Some(Value { number, is_unsigned: text.contains(['u', 'U']) || number < 0, is_sure: true })
}

fn apply(operator: &str, left: Value, right: Value) -> Value {
    let is_shift = matches!(operator, "<<" | ">>");
    let is_unsigned = left.is_unsigned || (right.is_unsigned && !is_shift);
    let is_sure = left.is_sure && right.is_sure;
    let (a, b) = (left.wide(is_unsigned), right.wide(is_unsigned));
    let either_is_surely =
        |truth: bool| [left, right].iter().any(|side| side.is_sure && (side.number != 0) == truth);
    let number = match operator {
        "||" => return Value::truth(a != 0 || b != 0, is_sure || either_is_surely(true)),
        "&&" => return Value::truth(a != 0 && b != 0, is_sure || either_is_surely(false)),
        "==" => return Value::truth(a == b, is_sure),
        "!=" => return Value::truth(a != b, is_sure),
        "<" => return Value::truth(a < b, is_sure),
        ">" => return Value::truth(a > b, is_sure),
        "<=" => return Value::truth(a <= b, is_sure),
        ">=" => return Value::truth(a >= b, is_sure),
        "|" => Some(a | b),
        "^" => Some(a ^ b),
        "&" => Some(a & b),
        "<<" => (0..64).contains(&b).then(|| a << b),
        ">>" => (0..64).contains(&b).then(|| a >> b),
        "+" => Some(a + b),
        "-" => Some(a - b),
        "*" => Some(a.wrapping_mul(b)),
        "/" => a.checked_div(b),
        _ => a.checked_rem(b),
    };
    number.map_or(Value::UNKNOWN, |number| Value { number: number as i64, is_unsigned, is_sure })
}
