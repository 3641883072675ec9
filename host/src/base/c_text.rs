//! Users' text as C's names and literals, and back.

/// The runs of letters, digits and `_` in a text, with an empty one between any two other characters.
pub fn words_of_text(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

/// A C string literal. `?` is escaped because of trigraphs.
pub fn c_string(text: &str) -> String {
    c_bytes(text.as_bytes())
}

/// The same for any bytes.
pub fn c_bytes(bytes: &[u8]) -> String {
    let escape = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", byte as char),
        b'\n' => "\\n".into(),
        b'\r' => "\\r".into(),
        b'\t' => "\\t".into(),
        b' '..=b'~' => (byte as char).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", bytes.iter().copied().map(escape).collect::<String>())
}

/// The bytes of a string literal that the preprocessor has written, with its quotes and escapes.
pub fn unescaped(literal: &[u8]) -> Vec<u8> {
    let mut rest = literal.get(1..literal.len().saturating_sub(1)).unwrap_or_default();
    let mut bytes = Vec::new();
    loop {
        let (byte, length) = match *rest {
            [] => return bytes,
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', ..] => {
                ((high - b'0') << 6 | (middle - b'0') << 3 | (low - b'0'), 4)
            }
            [b'\\', escaped, ..] => (escaped, 2),
            [plain, ..] => (plain, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

/// Whether C allows the text as a name.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// The text with `_` for all but letters and digits.
pub fn identifier(text: &str) -> String {
    text.replace(|letter: char| !letter.is_alphanumeric(), "_")
}

/// What stands before `_Init` in the mock whose files have this stem.
///
/// All that is not ASCII stays, as Unity's script keeps it in the runners that it writes.
pub fn mock_identifier(stem: &str) -> String {
    stem.replace(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric(), "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_c_string_holds_any_text() {
        assert_eq!(c_string("a\"\\\n??/é"), r#""a\"\\\n\?\?/\303\251""#);
    }
}
