//! Placeholders in the arguments of a user's own command line, numbered as Ceedling's.

/// The source, a linker's objects, or the executable to run.
pub const INPUT: &str = "${1}";
pub const OUTPUT: &str = "${2}";
/// A compiler's listing, or a linker's map.
pub const LISTING: &str = "${3}";
pub const DEPFILE: &str = "${4}";
pub const FOLDERS: &str = "${5}";
pub const DEFINES: &str = "${6}";

pub fn is_in(word: &str) -> bool {
    [INPUT, OUTPUT, LISTING, DEPFILE, FOLDERS, DEFINES].iter().any(|placeholder| word.contains(placeholder))
}

pub fn mentions<'a>(arguments: impl IntoIterator<Item = &'a Vec<String>>, placeholder: &str) -> bool {
    arguments.into_iter().flatten().any(|word| word.contains(placeholder))
}

/// The words of one argument, which is repeated whole for each item of a list. Other placeholders stay.
pub fn fill(argument: &[String], values: &[(&str, Vec<String>)]) -> Vec<String> {
    let mut copies = vec![argument.to_vec()];
    for (placeholder, items) in
        values.iter().filter(|(name, _)| argument.iter().any(|word| word.contains(name)))
    {
        let with =
            |words: &[String], item| words.iter().map(|word| word.replace(placeholder, item)).collect();
        copies = copies.iter().flat_map(|words| items.iter().map(|item| with(words, item))).collect();
    }
    copies.concat()
}
