//! Depfiles: the Make rules that list which files were read. We read the compiler's, and write our own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::code_page::decoded;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;

/// The prerequisites of the first rule.
pub fn prerequisites(rule: &[u8]) -> Vec<PathBuf> {
    let text = decoded(rule).replace("\r\n", "\n").replace("\\\n", " ");
    let line = text.lines().next().unwrap_or_default();
    let mut characters = line.split_once(": ").map_or("", |(_, after)| after).chars().peekable();
    let mut words = vec![String::new()];
    while let Some(character) = characters.next() {
        let literal = match character {
            ' ' | '\t' => None,
            // Any other backslash is one of a Windows path.
            '\\' => characters.next_if(|next| " \t#:".contains(*next)).or(Some('\\')),
            '$' => characters.next_if_eq(&'$').or(Some('$')),
            _ => Some(character),
        };
        match (literal, words.last_mut()) {
            (Some(literal), Some(word)) => word.push(literal),
            _ => words.push(String::new()),
        }
    }
    words.iter().filter(|word| !word.is_empty()).map(PathBuf::from).collect()
}

/// Adds a depfile at `path`, by which `target`, or else each of the files, depends on the inputs.
pub fn add_to(files: &mut Files, path: &Path, target: Option<&Path>, inputs: &[PathBuf]) -> Result<()> {
    let outputs = || files.iter().map(|(output, _)| output).collect();
    let targets: Vec<_> = target.map_or_else(outputs, |target| vec![target]);
    files.add(path, rule(&targets, inputs)?)
}

/// A rule for `targets`, then an empty one for each input, so that Make survives its removal.
fn rule(targets: &[&Path], inputs: &[PathBuf]) -> Result<Vec<u8>> {
    // A skeleton is read and then extended, but it must not depend on itself.
    let outputs: BTreeSet<_> = targets.iter().copied().collect();
    let inputs = inputs.iter().filter(|input| !outputs.contains(input.as_path()));
    let inputs = inputs.map(|input| escape(input)).collect::<Result<BTreeSet<_>>>()?;
    let mut text = targets.iter().map(|target| escape(target)).collect::<Result<Vec<_>>>()?.join(&b' ');
    text.push(b':');
    for input in &inputs {
        text.extend([b" \\\n  ", &input[..]].concat());
    }
    text.push(b'\n');
    for input in &inputs {
        text.extend([b"\n", &input[..], b":\n"].concat());
    }
    Ok(text)
}

fn escape(path: &Path) -> Result<Vec<u8>> {
    let mut escaped = Vec::new();
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b'\n' | b'\r' => return Err(Diagnostic::error(format!("a depfile cannot name {path:?}"))),
            b'\\' if cfg!(windows) => escaped.push(b'/'),
            b'$' => escaped.extend(b"$$"),
            b':' if cfg!(windows) => escaped.push(byte),
            b' ' | b'\t' | b'#' | b':' => escaped.extend([b'\\', byte]),
            _ => escaped.push(byte),
        }
    }
    Ok(escaped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undoes_the_escapes_of_make() {
        let rule = b"C:\\out\\a.o: ./my\\ src/a.c \\\r\n  C:\\inc\\b.h n\\#1$$.h\n\nb.h:\n";
        assert_eq!(prerequisites(rule), ["./my src/a.c", "C:\\inc\\b.h", "n#1$.h"].map(PathBuf::from));
    }
}
