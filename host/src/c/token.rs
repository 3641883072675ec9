//! The one tokenizer of C and C++: bytes in, preprocessing tokens out (C11 6.4). It never fails.
//!
//! ```
//! use cmock_host::c::token::{TokenKind, tokenize};
//!
//! let tokens = tokenize(b"#define N 2 /* two */\nint f(void);");
//! assert!(tokens[0].starts_directive() && tokens[3].in_directive);
//! assert!(tokens[5].is("f") && tokens[5].kind == TokenKind::Word);
//! ```

use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// An identifier or a keyword.
    Word,
    Number,
    /// A string literal, with its quotes and any prefix.
    String,
    /// A character constant, with its quotes and any prefix.
    Character,
    /// The `<name>` of an `#include`.
    HeaderName,
    Punctuator,
    /// A stray byte, or a quote that its line does not close, with the rest of that line.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// The spelling, without line splices or digraphs. For a literal that is not UTF-8, use `span` instead.
    pub text: Cow<'a, str>,
    /// Its bytes in the input.
    pub span: Range<usize>,
    /// It is the first token of a line, once spliced lines are joined.
    pub starts_line: bool,
    /// A blank, a line end or a comment stands before it.
    pub after_space: bool,
    /// Its line starts with `#`, as a directive or a line marker does.
    pub in_directive: bool,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }

    /// Whether it is the `#` of a directive.
    pub fn starts_directive(&self) -> bool {
        self.starts_line && self.in_directive
    }
}

/// All tokens of some text. Comments and blanks are left out.
///
/// A name with escapes such as `\U000000f6`, as gcc's preprocessor writes them, is one word of plain letters.
pub fn tokenize(bytes: &[u8]) -> Vec<Token<'_>> {
    tokenize_from(bytes, 0)
}

pub(super) fn tokenize_from(bytes: &[u8], offset: usize) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    for mut token in Tokenizer::starting_at(bytes, offset) {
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

/// Splits tokens into lines, so that a directive is one slice.
pub fn lines<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.chunk_by(|_, next| !next.starts_line)
}

/// Yields one token at a time.
#[derive(Clone, Debug)]
pub struct Tokenizer<'a> {
    bytes: &'a [u8],
    at: usize,
    /// The token being read is broken over lines.
    is_spliced: bool,
    line: Line,
}

/// How far the current line has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Line {
    Empty,
    Code,
    Hash,
    Include,
    Directive,
}

impl<'a> Tokenizer<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::starting_at(bytes, 0)
    }

    /// Starts at `offset`, which counts as the start of a line.
    pub fn starting_at(bytes: &'a [u8], offset: usize) -> Self {
        Self { bytes, at: offset, is_spliced: false, line: Line::Empty }
    }

    /// The tokens of one line at a time.
    pub fn lines(self) -> impl Iterator<Item = Vec<Token<'a>>> {
        let mut tokens = self.peekable();
        std::iter::from_fn(move || {
            let mut line = vec![tokens.next()?];
            line.extend(std::iter::from_fn(|| tokens.next_if(|next| !next.starts_line)));
            Some(line)
        })
    }

    /// The first offset from `at` that is no part of a line splice.
    #[inline]
    fn past_splices(&self, at: usize) -> usize {
        if self.bytes.get(at) == Some(&b'\\') { self.past_backslash(at) } else { at }
    }

    #[cold]
    fn past_backslash(&self, mut at: usize) -> usize {
        while self.bytes.get(at) == Some(&b'\\') {
            let blanks = self.bytes[at + 1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            let line_end = match self.bytes[at + 1 + blanks..] {
                [b'\r', b'\n', ..] => 2,
                [b'\r' | b'\n', ..] => 1,
                _ => break,
            };
            if ends_shift_jis_character(&self.bytes[..at]) {
                break;
            }
            at += 1 + blanks + line_end;
        }
        at
    }

    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.past_splices(self.at)).copied()
    }

    fn peek_second(&self) -> Option<u8> {
        self.bytes.get(self.past_splices(self.past_splices(self.at) + 1)).copied()
    }

    fn advance(&mut self) {
        let next = self.past_splices(self.at);
        self.is_spliced |= next != self.at;
        self.at = (next + 1).min(self.bytes.len());
    }

    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        if is_next {
            self.advance();
        }
        is_next
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) {
        loop {
            self.at +=
                self.bytes[self.at..].iter().take_while(|&&byte| byte != b'\\' && wanted(byte)).count();
            if !self.peek().is_some_and(&wanted) {
                return;
            }
            self.advance();
        }
    }

    /// Skips blanks and comments, and tells whether there were any.
    fn skip_space(&mut self) -> bool {
        let mut is_skipped = false;
        loop {
            match self.peek() {
                Some(b'\n' | b'\r') => {
                    self.line = Line::Empty;
                    self.advance();
                }
                Some(b' ') => self.take_while(|byte| byte == b' '),
                // Old editors end a file with Ctrl-Z.
                Some(b'\t' | 0x0B | 0x0C | 0 | 0x1A) => self.advance(),
                Some(b'/') if self.peek_second() == Some(b'/') => self.take_while(is_within_line),
                Some(b'/') if self.peek_second() == Some(b'*') => self.skip_block_comment(),
                Some(0x80..) if let Some(end) = self.end_of_unicode_space() => self.at = end,
                _ => return is_skipped,
            }
            is_skipped = true;
        }
    }

    /// Text from a web page or a data sheet has no-break spaces and their like, which clang takes for blanks.
    fn end_of_unicode_space(&self) -> Option<usize> {
        let start = self.past_splices(self.at);
        let ahead = &self.bytes[start..self.bytes.len().min(start + char::MAX_LEN_UTF8)];
        let next = ahead.utf8_chunks().next()?.valid().chars().next()?;
        next.is_whitespace().then_some(start + next.len_utf8())
    }

    fn continues_word(&self, next: u8) -> bool {
        is_word_byte(next) && (next.is_ascii() || self.end_of_unicode_space().is_none())
    }

    fn skip_block_comment(&mut self) {
        self.advance();
        self.advance();
        while let Some(star) = self.bytes[self.at..].iter().position(|&byte| byte == b'*') {
            self.at += star + 1;
            if self.take(b'/') {
                return;
            }
        }
        self.at = self.bytes.len();
    }

    fn read(&mut self, first: u8) -> TokenKind {
        match first {
            b'0'..=b'9' => self.number(),
            b'.' if self.peek_second().is_some_and(|byte| byte.is_ascii_digit()) => self.number(),
            b'"' | b'\'' => self.literal(first),
            b'<' if self.line == Line::Include => {
                self.take_while(|byte| byte != b'>' && is_within_line(byte));
                if self.take(b'>') { TokenKind::HeaderName } else { TokenKind::Other }
            }
            _ if is_word_byte(first) => self.word(),
            _ => self.punctuator(first),
        }
    }

    fn word(&mut self) -> TokenKind {
        let start = self.at;
        self.take_while(|byte| byte.is_ascii() && is_word_byte(byte));
        while self.peek().is_some_and(|byte| self.continues_word(byte)) {
            self.advance();
        }
        match (self.peek(), &self.bytes[start..self.at]) {
            (Some(quote @ (b'"' | b'\'')), b"L" | b"u" | b"U" | b"u8") => self.literal(quote),
            (Some(b'"'), b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => self.raw_string(),
            _ => TokenKind::Word,
        }
    }

    fn number(&mut self) -> TokenKind {
        let mut last = 0_u8;
        while let Some(byte) = self.peek() {
            let continues = match byte {
                b'+' | b'-' => b"eEpP".contains(&last),
                b'\'' => self.peek_second().is_some_and(|digit| digit.is_ascii_hexdigit()),
                _ => byte == b'.' || self.continues_word(byte),
            };
            if !continues {
                break;
            }
            last = byte;
            self.advance();
        }
        TokenKind::Number
    }

    fn literal(&mut self, quote: u8) -> TokenKind {
        self.advance();
        loop {
            self.take_while(|byte| byte != quote && byte != b'\\' && is_within_line(byte));
            if self.take(quote) {
                return if quote == b'"' { TokenKind::String } else { TokenKind::Character };
            }
            if !self.take(b'\\') {
                return TokenKind::Other;
            }
            if !ends_shift_jis_character(&self.bytes[..self.at - 1])
                && self.peek().is_some_and(is_within_line)
            {
                self.advance();
            }
        }
    }

    /// `R"mark(text)mark"`, from its first quote.
    fn raw_string(&mut self) -> TokenKind {
        const LONGEST_MARK: usize = 16;
        let rest = &self.bytes[self.at + 1..];
        let mark_end = rest.iter().take(LONGEST_MARK + 1).position(|byte| b"(\") \\\r\n".contains(byte));
        let Some(mark_end) = mark_end.filter(|&end| rest[end] == b'(') else { return TokenKind::Word };
        let closer = [b")", &rest[..mark_end], b"\""].concat();
        let found = rest.windows(closer.len()).position(|window| window == closer);
        self.at += 1 + found.map_or(rest.len(), |start| start + closer.len());
        if found.is_some() { TokenKind::String } else { TokenKind::Other }
    }

    fn punctuator(&mut self, first: u8) -> TokenKind {
        self.advance();
        let followers: &[u8] = match first {
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b';' | b'?' | b'~' => b"",
            b'<' | b'>' if self.take(first) => b"=",
            // `<::` opens a C++ template argument.
            b'<' if self.peek_second() == Some(b':') => b"=",
            b'<' => b"=:%",
            b'>' | b'*' | b'/' | b'^' | b'!' | b'=' => b"=",
            b'.' if self.peek_second() == Some(b'.') && self.take(b'.') => b".",
            b'.' => b"",
            b'%' => b"=>:",
            b':' => b":>",
            b'#' => b"#",
            b'-' => b"-=>",
            b'+' => b"+=",
            b'&' => b"&=",
            b'|' => b"|=",
            _ => return TokenKind::Other,
        };
        if self.peek().is_some_and(|byte| followers.contains(&byte)) {
            self.advance();
        }
        TokenKind::Punctuator
    }

    fn spelling(&self, kind: TokenKind, span: Range<usize>) -> Cow<'a, str> {
        let text = if self.is_spliced {
            let offsets = std::iter::successors(Some(span.start), |at| Some(self.past_splices(at + 1)));
            let joined: Vec<u8> = offsets.take_while(|&at| at < span.end).map(|at| self.bytes[at]).collect();
            Cow::Owned(String::from_utf8_lossy(&joined).into_owned())
        } else {
            // The strict check is several times quicker than the lossy one.
            let bytes = &self.bytes[span];
            str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
        };
        match (kind, &*text) {
            (TokenKind::Punctuator, "<:") => "[".into(),
            (TokenKind::Punctuator, ":>") => "]".into(),
            (TokenKind::Punctuator, "<%") => "{".into(),
            (TokenKind::Punctuator, "%>") => "}".into(),
            (TokenKind::Punctuator, "%:") => "#".into(),
            _ => text,
        }
    }
}

impl<'a> Iterator for Tokenizer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let after_space = self.skip_space();
        self.at = self.past_splices(self.at);
        self.is_spliced = false;
        let start = self.at;
        let kind = self.read(self.peek()?);
        let text = self.spelling(kind, start..self.at);
        let starts_line = self.line == Line::Empty;
        self.line = match (self.line, &*text) {
            (Line::Empty, "#") => Line::Hash,
            (Line::Empty | Line::Code, _) => Line::Code,
            (Line::Hash, "include" | "include_next" | "import") => Line::Include,
            _ => Line::Directive,
        };
        let in_directive = self.line != Line::Code;
        Some(Token { kind, text, span: start..self.at, starts_line, after_space, in_directive })
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

fn is_within_line(byte: u8) -> bool {
    !matches!(byte, b'\n' | b'\r')
}

/// Whether a backslash after `before` is the second byte of a Shift-JIS character, and so escapes nothing.
fn ends_shift_jis_character(before: &[u8]) -> bool {
    let trailing = |wanted: fn(&&u8) -> bool| before.iter().rev().take_while(wanted).count();
    let not_ascii = &before[before.len() - trailing(|byte| !byte.is_ascii())..];
    // A lone byte from 0xE0 up is more likely a Latin-1 letter.
    trailing(|byte| matches!(byte, 0x81..=0x9F | 0xE0..=0xFC)) % 2 == 1
        && not_ascii.iter().any(|byte| matches!(byte, 0x81..=0x9F))
        && std::str::from_utf8(not_ascii).is_err()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(bytes: &[u8]) -> String {
        let tokens = tokenize(bytes);
        let line = |line: &[Token<'_>]| line.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ");
        lines(&tokens).map(line).collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn takes_the_longest_token() {
        assert_eq!(spelled(b"a+++b<<=1e+5...x->y::z 1'000"), "a ++ + b <<= 1e+5...x -> y :: z 1'000");
        assert_eq!(spelled(b"f(int,...) a<:1:><%%> v<::t>"), "f ( int , ... ) a [ 1 ] { } v < :: t >");
    }

    #[test]
    fn joins_spliced_lines_of_any_ending() {
        assert_eq!(spelled(b"#define A \\\r\n 1\rin\\ \nt // x \\\n y\nz"), "# define A 1\nint\nz");
    }

    #[test]
    fn a_unicode_space_is_a_blank_outside_literals() {
        let text = "\u{A0}#define\u{A0}N 1\u{202F}x\ngröße\u{3000}à \"\u{A0}\"";
        assert_eq!(spelled(text.as_bytes()), "# define N 1 x\ngröße à \"\u{A0}\"");
    }

    #[test]
    fn keeps_literals_whole() {
        assert_eq!(spelled(br#"L"a\"/*" '}' R"x(")")x" /* " */ b"#), r#"L"a\"/*" '}' R"x(")")x" b"#);
        assert_eq!(spelled(b"#error don't\n#include <a//b.h>"), "# error don 't\n# include <a//b.h>");
    }

    #[test]
    fn reads_comments_and_strings_in_other_encodings() {
        assert_eq!(spelled(b"// \x95\x5C\nint"), "int");
        assert_eq!(tokenize(b"\"\x95\x5C\" ; \"\xE9\\\"\" ;").len(), 4);
        assert_eq!(tokenize("\"\u{56DE}\\\"\" ;".as_bytes()).len(), 2);
    }
}
