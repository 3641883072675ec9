//! What the names in a test stand for, as far as its text and that of the files around it tell.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::verbs::subject_of;
use crate::c::CFile;
use crate::c::brackets::outer_indices;
use crate::c::includes::Included;
use crate::c::role::{HasRole, Role};
use crate::c::token::Token;
use crate::test_file::expectations::KEYWORDS;

/// The words after which a name is no declaration.
const STATEMENT_WORDS: [&str; 6] = ["return", "else", "do", "case", "goto", "sizeof"];

/// How a variable, a member, a parameter or a typedef is declared.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Declared {
    /// The word of its type that tells most of its size, such as `short` or `uint8_t`.
    pub type_word: String,
    pub is_pointer: bool,
    pub is_array: bool,
}

#[derive(Default)]
struct Declarations {
    /// With their offsets, in order.
    all: Vec<(usize, Declared)>,
    distinct: FxHashSet<Declared>,
}

pub struct Macro {
    pub has_parameters: bool,
    pub body: Vec<Token<'static>>,
}

/// The names of one file.
pub struct FileNames {
    pub file: Arc<Included>,
    pub words: FxHashSet<String>,
    /// It may set a mock up, in either syntax.
    has_set_ups: bool,
    macros: FxHashMap<String, Vec<Macro>>,
    declared: FxHashMap<String, Declarations>,
    enumerators: FxHashSet<String>,
    functions: FxHashSet<String>,
}

impl FileNames {
    pub fn read(included: Arc<Included>) -> Self {
        let file = CFile::new(&included.source);
        let words: FxHashSet<_> =
            file.tokens.iter().filter(|token| token.is_word()).map(|word| word.text.to_string()).collect();
        let mut names = Self {
            file: Arc::clone(&included),
            has_set_ups: words.iter().any(|word| subject_of(word).is_some() || KEYWORDS.contains(&&**word)),
            words,
            macros: FxHashMap::default(),
            declared: FxHashMap::default(),
            enumerators: FxHashSet::default(),
            functions: FxHashSet::default(),
        };
        for definition in file.macros() {
            let owned =
                |token: &Token<'_>| Token { text: Cow::Owned(token.text.to_string()), span: 0..0, ..*token };
            let body = definition.body.iter().map(owned).collect();
            let known = names.macros.entry(definition.name.text.to_string()).or_default();
            known.push(Macro { has_parameters: definition.parameters.is_some(), body });
        }
        let code: Vec<_> = file.tokens.iter().filter(|token| !token.in_directive).cloned().collect();
        names.find_declarations(&code);
        names
    }

    fn find_declarations(&mut self, code: &[Token<'_>]) {
        // The type of the declaration that a comma would go on with, and its depth in brackets.
        let (mut depth, mut open, mut enum_end): (_, Option<(&str, usize)>, _) = (0, None, 0);
        for (at, token) in code.iter().enumerate() {
            depth = token.role().depth_after(depth);
            open = open.filter(|(_, own)| *own <= depth && !token.is(";"));
            if token.is("enum") && at >= enum_end {
                enum_end = at + self.add_enumerators(&code[at..]);
            }
            let Some(next) = code.get(at + 1).filter(|_| token.role() == Role::Name && at >= enum_end) else {
                continue;
            };
            let is_between =
                |word: &&Token<'_>| matches!(word.role(), Role::Star | Role::Const | Role::Volatile);
            let start = at - code[..at].iter().rev().take_while(is_between).count();
            let type_word = match &code[..start] {
                [.., last] if last.is(",") => open.filter(|(_, own)| *own == depth).map(|(word, _)| word),
                [.., last] if last.is("}") && next.is(";") => Some("struct"),
                [.., last] if !last.is_word() || STATEMENT_WORDS.contains(&&*last.text) => None,
                [.., last] if last.role() == Role::Tag => None,
                [.., first, _]
                    if matches!(first.role(), Role::Operator | Role::Equals | Role::OpenBracket) =>
                {
                    None
                }
                [.., first, last] if first.is("long") && last.is("long") => Some("int64_t"),
                [.., first, last] if first.role() == Role::Basic && last.is("int") => Some(&*first.text),
                [.., last] => Some(&*last.text),
                [] => None,
            };
            let Some(type_word) = type_word else { continue };
            if next.is("(") && open.is_none() {
                self.functions.insert(token.text.to_string());
            } else if [";", ",", "=", "[", ")", ":"].contains(&&*next.text) {
                let is_pointer = code[start..at].iter().any(|word| word.is("*"));
                let declared = Declared { type_word: type_word.into(), is_pointer, is_array: next.is("[") };
                let known = self.declared.entry(token.text.to_string()).or_default();
                known.distinct.insert(declared.clone());
                known.all.push((token.span.start, declared));
                open = open.or(Some((type_word, depth))).map(|(_, own)| (type_word, own));
            }
        }
    }

    /// Reads the tokens from `enum` on, and returns how many of them make its list.
    fn add_enumerators(&mut self, tokens: &[Token<'_>]) -> usize {
        let Some(open) = tokens.iter().take(3).position(|token| token.is("{")) else { return 0 };
        let length = tokens[open..].iter().position(|token| token.is("}")).unwrap_or(tokens.len() - open);
        let list = &tokens[open + 1..open + length];
        let names = outer_indices(list).filter(|&at| at == 0 || list[at - 1].is(","));
        self.enumerators.extend(names.map(|at| list[at].text.to_string()));
        open + length
    }
}

/// The names of a test file, which is the first, and of all that it includes or is linked with.
pub struct Names(pub Vec<Arc<FileNames>>);

impl Names {
    /// The files that have set-ups, and those that use a function or a macro of one. The test file is the first.
    pub fn leading_to_set_ups(&self) -> Vec<&FileNames> {
        let (mut found, mut others): (Vec<_>, Vec<_>) =
            self.0.iter().map(|file| &**file).partition(|file| file.has_set_ups);
        let mut next = 1;
        while let Some(&file) = found.get(next) {
            let uses_it = |other: &mut &FileNames| {
                file.macros.keys().chain(&file.functions).any(|name| other.words.contains(name))
            };
            found.extend(others.extract_if(.., uses_it));
            next += 1;
        }
        found
    }

    pub fn macros(&self, name: &str) -> impl Iterator<Item = &Macro> {
        self.0.iter().filter_map(move |file| file.macros.get(name)).flatten()
    }

    pub fn is_enumerator(&self, name: &str) -> bool {
        self.0.iter().any(|file| file.enumerators.contains(name))
    }

    pub fn is_function(&self, name: &str) -> bool {
        self.0.iter().any(|file| file.functions.contains(name))
    }

    /// The last declaration of a name in some bytes of the test file.
    pub fn declared_within(&self, name: &str, within: &Range<usize>) -> Option<&(usize, Declared)> {
        let all = &self.0[0].declared.get(name)?.all;
        all[..all.partition_point(|(offset, _)| *offset < within.end)]
            .last()
            .filter(|last| last.0 >= within.start)
    }

    /// The last declaration in those bytes, or else all that the name has anywhere.
    pub fn declarations(&self, name: &str, within: &Range<usize>) -> Vec<&Declared> {
        if let Some((_, local)) = self.declared_within(name, within) {
            return vec![local];
        }
        self.0.iter().filter_map(|file| file.declared.get(name)).flat_map(|known| &known.distinct).collect()
    }

    /// Whether the test file itself declares a variable or a function.
    pub fn is_tests_own(&self, name: &str) -> bool {
        self.0[0].declared.contains_key(name) || self.0[0].functions.contains(name)
    }
}
