//! Reads names with escapes such as `\U000000f6`, which is how gcc's preprocessor writes all that is not ASCII.

use super::token::{self, Token, TokenKind};

/// The tokens of some text, each such name being one word of plain letters.
pub fn tokenize(bytes: &[u8]) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    for mut token in token::Tokenizer::new(bytes) {
        let follows_backslash = !token.after_space && tokens.last().is_some_and(|last| last.is("\\"));
        if follows_backslash
            && let Some(mut text) = unescaped(&token.text)
            && let Some(backslash) = tokens.pop()
        {
            let start = tokens.pop_if(|last| last.is_word() && !backslash.after_space);
            text.insert_str(0, start.as_ref().map_or("", |start| &start.text));
            let first = start.unwrap_or(backslash);
            token = Token {
                kind: TokenKind::Word,
                text: text.into(),
                span: first.span.start..token.span.end,
                ..first
            };
        }
        tokens.push(token);
    }
    tokens
}

/// For `u00dfe`, `ße`.
fn unescaped(word: &str) -> Option<String> {
    let (digits, rest) = match word.split_at_checked(1)? {
        ("u", rest) => rest.split_at_checked(4)?,
        ("U", rest) => rest.split_at_checked(8)?,
        _ => return None,
    };
    Some(format!("{}{rest}", char::from_u32(u32::from_str_radix(digits, 16).ok()?)?))
}
