//! Commands and flags that users write as one text.

use std::path::Path;

use crate::base::diagnostic::Diagnostic;

/// Splits a text as a shell would. On Windows a backslash is part of a path, unless a double quote follows it.
pub fn split_words(text: &str) -> Result<Vec<String>, shell_words::ParseError> {
    if cfg!(windows) { split_keeping_backslashes(text) } else { shell_words::split(text) }
}

/// A command as it would be typed.
pub fn join_words<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-+=.,:/@".contains(letter);
    let quoted = |word: &str| match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        _ if !cfg!(windows) => shell_words::quote(word).into_owned(),
        _ if !word.is_empty() && word.chars().all(|letter| is_plain(letter) || letter == '\\') => {
            word.to_owned()
        }
        _ => format!("\"{}\"", word.replace('"', "\\\"")),
    };
    words.map(quoted).collect::<Vec<_>>().join(" ")
}

/// As [`split_words`], but the path of a file is one word, even with a space in it.
pub fn split_command(text: &str) -> Result<Vec<String>, shell_words::ParseError> {
    if Path::new(text).is_file() { Ok(vec![text.into()]) } else { split_words(text) }
}

/// The words of an environment variable such as `CC`.
pub fn words_of_variable(variable: &str) -> Result<Vec<String>, Diagnostic> {
    split_command(&std::env::var(variable).unwrap_or_default())
        .map_err(|cause| Diagnostic::error(format!("cannot read the {variable} variable: {cause}")))
}

fn split_keeping_backslashes(text: &str) -> Result<Vec<String>, shell_words::ParseError> {
    // No argument can hold a null character, so it can stand in for the backslash.
    let words = shell_words::split(&text.replace('\\', "\0").replace("\0\"", "\\\""))?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = super::split_keeping_backslashes(r#"C:\gcc\cc.exe "-IC:\my inc" '\\host\a' -DA=\"b\""#);
        assert_eq!(words.unwrap(), [r"C:\gcc\cc.exe", r"-IC:\my inc", r"\\host\a", r#"-DA="b""#]);
    }
}
