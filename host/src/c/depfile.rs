//! Reads the Make rule in which a compiler lists the files that it read.

use std::path::PathBuf;

use super::code_page::decoded;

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undoes_the_escapes_of_make() {
        let rule = b"C:\\out\\a.o: ./my\\ src/a.c \\\r\n  C:\\inc\\b.h n\\#1$$.h\n\nb.h:\n";
        assert_eq!(prerequisites(rule), ["./my src/a.c", "C:\\inc\\b.h", "n#1$.h"].map(PathBuf::from));
    }
}
