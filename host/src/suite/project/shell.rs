//! Makes words of a project's flags, defines and tools, as the shell does that Ceedling hands them to.

use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Stdio};

use super::ruby::{Environment, variable};
use super::settings::literal;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::memo::Memo;
use crate::config::{Node, split_words};

/// Characters that must come through as they are, each with a stand-in that Unicode reserves for internal use.
const HIDDEN: [(char, char); 5] =
    [('$', '\u{FDD1}'), ('`', '\u{FDD2}'), ('"', '\u{FDD3}'), ('\'', '\u{FDD4}'), ('\\', '\u{FDD5}')];

pub struct Shell {
    environment: Environment,
    /// So that a command runs once, however often its text is read.
    substituted: Memo<String, Result<Vec<String>>>,
}

impl Shell {
    pub fn new(environment: Environment) -> Self {
        Self { environment, substituted: Memo::default() }
    }

    /// The words of an item such as `-include board.h`. Placeholders such as `${1}` stay.
    pub fn words(&self, item: &Node) -> Result<Vec<String>> {
        self.split(literal(item)?).map_err(|error| item.blame(error))
    }

    /// An item of `:defines` as a flag.
    pub fn define(&self, item: &Node) -> Result<Vec<String>> {
        let quoted = format!("-D\"{}\"", literal(item)?);
        match self.split(&quoted) {
            Ok(words) if words.len() == 1 => Ok(words),
            Err(error) if has_command(&quoted) => Err(item.blame(error)),
            _ => Ok(vec![unquoted_define(item)?]),
        }
    }

    fn split(&self, text: &str) -> Result<Vec<String>> {
        let words = if has_command(text) {
            self.substituted.get(text.into(), || self.ask_the_shell(text))?
        } else {
            let value = |name: &str| {
                let value = variable(&self.environment, name);
                // Where there is a default, as in `${X:-y}`, the library needs to hear that nothing is set.
                let value = value.or_else(|| (!text.contains(&format!("${{{name}:-"))).then(String::new));
                value.map(|value| String::from_iter(value.chars().map(hide)))
            };
            split_words(&shellexpand::env_with_context_no_errors(&with_literals_hidden(text), value))
                .map_err(|cause| Diagnostic::error(format!("cannot read this flag: {cause}")))?
        };
        Ok(words.iter().map(|word| word.chars().map(reveal).collect()).collect())
    }

    fn ask_the_shell(&self, text: &str) -> Result<Vec<String>> {
        let script = replace_placeholders(text, |placeholder, _| placeholder.chars().map(hide).collect());
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!(r"printf '%s\0' - {script}")]).envs(self.environment.iter().cloned());
        match shell.stdin(Stdio::null()).stderr(Stdio::inherit()).output() {
            Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout)
                .split_terminator('\0')
                .skip(1)
                .map(String::from)
                .collect()),
            Ok(output) => Err(Diagnostic::error(format!("`sh` cannot expand `{text}`: {}", output.status))),
            Err(cause) => Err(Diagnostic::error(format!("cannot run `sh` to expand `{text}`: {cause}"))),
        }
    }
}

/// A define as a flag, with nothing expanded. What would not survive Ceedling's `-D"TEXT"` is taken as it stands.
pub fn unquoted_define(item: &Node) -> Result<String> {
    let text = literal(item)?;
    Ok(match shell_words::split(&format!("\"{text}\"")).as_deref() {
        Ok([word]) => format!("-D{word}"),
        _ => format!("-D{text}"),
    })
}

/// The system's shell with a script, in which `${1}` stands for `file` as one word, whatever quotes are around it.
#[cfg(not(windows))]
pub fn script_command(script: &str, file: &Path) -> Command {
    let script = replace_placeholders(script, |placeholder, quote| match quote {
        Some('"') => placeholder.into(),
        Some(_) => format!("'\"{placeholder}\"'"),
        None => format!("\"{placeholder}\""),
    });
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, "sh"]).arg(file);
    shell
}

/// The file comes in a variable, as `cmd` would expand any `%` in its name.
#[cfg(windows)]
pub fn script_command(script: &str, file: &Path) -> Command {
    use std::os::windows::process::CommandExt;

    let file = file.to_string_lossy().replace('/', r"\");
    let needs_quotes = file.contains(|letter: char| !letter.is_alphanumeric() && !r"\:._-".contains(letter));
    let mut pieces = script.split("${1}");
    let mut line = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_quoted = line.matches('"').count() % 2 == 1;
        line += match file.as_str() {
            "" => "",
            _ if needs_quotes && !is_quoted => r#""%CMOCK_HOOK_FILE%""#,
            _ => "%CMOCK_HOOK_FILE%",
        };
        line += piece;
    }
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!(r#"/D /S /C "{line}""#)).env("CMOCK_HOOK_FILE", file);
    shell
}

/// The offset of each character that no backslash escapes, the character, and the quote that is open there.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char, Option<char>)> {
    let (mut quote, mut is_escaped) = (None, false);
    text.char_indices().filter_map(move |(at, letter)| {
        if std::mem::take(&mut is_escaped) {
            return None;
        }
        match (letter, quote) {
            ('\\', None | Some('"')) => is_escaped = true,
            ('"' | '\'', None) => quote = Some(letter),
            _ if quote == Some(letter) => quote = None,
            _ => {}
        }
        Some((at, letter, quote))
    })
}

fn is_placeholder(text: &str) -> bool {
    matches!(text.as_bytes(), [b'$', b'{', b'1'..=b'9', b'}', ..])
}

fn replace_placeholders(text: &str, replace: impl Fn(&str, Option<char>) -> String) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (at, _, quote) in unescaped(text).filter(|(at, ..)| is_placeholder(&text[*at..])) {
        result += &text[copied..at];
        copied = at + "${1}".len();
        result += &replace(&text[at..copied], quote);
    }
    result + &text[copied..]
}

fn has_command(text: &str) -> bool {
    unescaped(text)
        .any(|(at, letter, quote)| quote != Some('\'') && (letter == '`' || text[at..].starts_with("$(")))
}

/// Hides each `$` that is escaped, in single quotes, or part of a placeholder.
fn with_literals_hidden(text: &str) -> String {
    let quotes: HashMap<_, _> = unescaped(text).map(|(at, _, quote)| (at, quote)).collect();
    let mut result = String::new();
    for (at, letter) in text.char_indices() {
        let is_literal = match quotes.get(&at) {
            _ if letter != '$' => false,
            Some(quote) => *quote == Some('\'') || is_placeholder(&text[at..]),
            // Its backslash has done its job.
            None => result.pop().is_some(),
        };
        result.push(if is_literal { hide(letter) } else { letter });
    }
    result
}

fn hide(letter: char) -> char {
    HIDDEN.iter().find(|(plain, _)| *plain == letter).map_or(letter, |(_, hidden)| *hidden)
}

fn reveal(letter: char) -> char {
    HIDDEN.iter().find(|(_, hidden)| *hidden == letter).map_or(letter, |(plain, _)| *plain)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn words_are_those_of_sh() {
        let shell = Shell::new(vec![("TWO".into(), r#"it's "a\ b"#.into())]);
        for text in
            [r#"$TWO "${TWO}"x '$TWO' \$TWO "\$TWO" "'$TWO'""#, "a$UNSET_HERE ${UNSET_TOO:-b} '${1}' ${2} $"]
        {
            let by_sh = shell.split(&format!("{text} $(true)")).unwrap();
            assert_eq!(shell.split(text).unwrap(), by_sh);
        }
    }
}
