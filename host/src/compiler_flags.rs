//! Takes out of users' compiler flags those that would spoil what we read back from the compiler.

use std::ffi::OsStr;

/// Without the flags that ask for a depfile or shape one. `-MMD` would keep system headers out of ours.
pub fn without_depfiles<W: AsRef<OsStr> + Clone>(words: &[W]) -> Vec<W> {
    without(words, depfile_words)
}

/// Also without those that make `-E` write other files or another format.
pub fn for_preprocessing<W: AsRef<OsStr> + Clone>(words: &[W]) -> Vec<W> {
    without(words, |flag| match flag {
        "-o" => 2,
        "-P" | "-Wp,-P" | "--no-line-commands" | "-dM" => 1,
        _ if flag.starts_with("-save-temps") => 1,
        _ => depfile_words(flag),
    })
}

/// Whether flags may still bear on the depfile, from inside a response file or a list for the preprocessor.
pub fn may_shape_depfile(words: &[String]) -> bool {
    let is_one = |word: &str| word.split(',').any(|piece| depfile_words(piece.trim_matches(['"', '\''])) > 0);
    words.iter().any(|word| match word.strip_prefix('@') {
        Some(file) => std::fs::read_to_string(file)
            .map_or(true, |text| text.split_whitespace().any(|word| word.starts_with('@') || is_one(word))),
        None => is_one(word),
    })
}

/// How many words a depfile's flag takes up. Any other flag gives 0.
fn depfile_words(flag: &str) -> usize {
    const WITH_VALUE: [&str; 4] = ["-MF", "-MT", "-MQ", "-MJ"];
    match flag.split(',').collect::<Vec<_>>()[..] {
        ["-M" | "-MM" | "-MD" | "-MMD" | "-MP" | "-MG" | "-MV"]
        | ["--write-dependencies" | "--write-user-dependencies"]
        | ["-Wp", "-MD" | "-MMD", _] => 1,
        _ if WITH_VALUE.contains(&flag) => 2,
        _ => usize::from(WITH_VALUE.iter().any(|start| flag.starts_with(start))),
    }
}

/// `length` says how many words to drop at a flag.
fn without<W: AsRef<OsStr> + Clone>(mut words: &[W], length: impl Fn(&str) -> usize) -> Vec<W> {
    let mut kept = Vec::new();
    while let Some(first) = words.first() {
        let flag = first.as_ref().to_string_lossy();
        let dropped = length(&flag);
        // The word after `-Xlinker` and its like belongs to it.
        let step = if flag.starts_with("-X") { 2 } else { dropped.max(1) };
        let (taken, rest) = words.split_at(step.min(words.len()));
        kept.extend_from_slice(if dropped == 0 { taken } else { &[] });
        words = rest;
    }
    kept
}
