//! The other files that a C file bears on, which a depfile lists only if the preprocessor opened them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use serde::{Deserialize, Serialize};

use super::{Digest, digest_of, own_version, read_record, write_record};
use crate::base::memo::lock;
use crate::base::source::Source;
use crate::c::directive::Directive;
use crate::c::token::{Token, TokenKind};
use crate::c::{CFile, Include};

/// For each file, its digest and its references.
type ByFile = HashMap<PathBuf, (Digest, Arc<References>)>;

/// Keeps them between runs, as an edited test would otherwise have all its headers tokenized again.
#[derive(Default)]
pub struct KeptReferences {
    record: PathBuf,
    earlier: OnceLock<ByFile>,
    fresh: Mutex<ByFile>,
}

impl KeptReferences {
    pub fn new(record: PathBuf) -> Self {
        Self { record, ..Self::default() }
    }

    /// `digest` is that of the file now.
    pub fn of(&self, file: &Path, digest: Option<Digest>) -> Arc<References> {
        let load = || {
            let record = read_record::<(Digest, ByFile)>(&self.record);
            record.filter(|(version, _)| *version == own_version()).unwrap_or_default().1
        };
        let kept = self.earlier.get_or_init(load).get(file);
        if let Some((_, references)) = kept.filter(|(kept, _)| digest.as_ref() == Some(kept)) {
            return references.clone();
        }
        let bytes = fs::read(file).unwrap_or_default();
        let entry = (digest_of(&bytes), Arc::new(References::in_text(file, bytes)));
        lock(&self.fresh).insert(file.into(), entry.clone());
        entry.1
    }

    /// If that fails, the next run only takes longer.
    pub fn write(&self) {
        let fresh = std::mem::take(&mut *lock(&self.fresh));
        if !fresh.is_empty() {
            let mut all = self.earlier.get().cloned().unwrap_or_default();
            all.extend(fresh);
            let _ = write_record(&self.record, &(own_version(), all));
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct References {
    /// What `#include` and `__has_include` name, whatever the condition.
    pub includes: Vec<Include>,
    /// It asks for a file that a macro names, or has the assembler read one.
    pub has_unknown: bool,
}

impl References {
    pub fn in_text(path: &Path, bytes: Vec<u8>) -> Self {
        let source = Source::new(path, bytes);
        let file = &CFile::new(&source);
        let includes = file.includes().map(|(include, _)| include).collect();
        let mut found = Self { includes, has_unknown: has_assembler_input(file) };
        for line in file.lines().filter(|line| line.directive.is_some()) {
            for (at, token) in line.tokens.iter().enumerate() {
                let asks = matches!(&*token.text, "__has_include" | "__has_include_next" | "__has_embed");
                if !asks || is_only_named(&line.tokens[..at]) {
                    continue;
                }
                let operand = line.tokens.iter().skip(at + 2).take_while(|token| !token.is(")"));
                // In a macro, a word between angle brackets may be a parameter.
                let is_in_macro = matches!(line.directive, Some(Directive::Define(_)));
                match Include::read(&operand.map(|token| &*token.text).collect::<String>()) {
                    Some(include) if include.is_quoted || !is_in_macro => found.includes.push(include),
                    _ => found.has_unknown = true,
                }
            }
        }
        found
    }
}

/// Whether the word after these tokens is tested for or defined, rather than used.
fn is_only_named(before: &[Token<'_>]) -> bool {
    let mut words = before.iter().rev().filter(|token| !token.is("("));
    words
        .next()
        .is_some_and(|word| matches!(&*word.text, "defined" | "ifdef" | "ifndef" | "define" | "undef"))
}

/// Whether a file has `.incbin` or `.include` in a string, or a macro that is named after the first.
fn has_assembler_input(file: &CFile<'_>) -> bool {
    let names_one = |text: &str, is_string: bool| {
        let text = text.to_ascii_lowercase();
        text.contains("incbin") || (is_string && text.contains(".include"))
    };
    // Few files have either anywhere, and one search of the text is much quicker than one of each token.
    names_one(&String::from_utf8_lossy(&file.source.bytes), true)
        && file.tokens.iter().any(|token| names_one(&token.text, token.kind == TokenKind::String))
}
