//! Says what a name is that a test sets up, although no mock has it: a macro, or a function of another header.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use crate::base::c_text::words_of_text;
use crate::base::paths::{is_same_file, resolved};
use crate::base::source::Source;
use crate::c::directive::Definition;
use crate::c::outline::{Outline, Scope};
use crate::c::role::{HasRole, Role};
use crate::c::{CFile, Include, IncludePath};
use crate::config::Options;

/// How many macros are followed to find the functions behind one.
const MOST_MACROS: usize = 12;

/// What the headers make of a name.
pub enum Meaning {
    /// A macro with no parameters. Its text is the name of something else, if it is one word.
    Alias(Option<String>),
    /// A macro with parameters: where it is defined, and the names that it calls.
    Macro(String, Vec<String>),
    /// With the header that declares it.
    Function(PathBuf),
}

/// The headers around one test file. They are read only when a name is asked for.
pub struct Headers<'a> {
    test: &'a CFile<'a>,
    options: &'a Options,
    include_path: &'a IncludePath,
    reached: OnceCell<Vec<PathBuf>>,
}

impl<'a> Headers<'a> {
    pub fn new(test: &'a CFile<'a>, options: &'a Options, include_path: &'a IncludePath) -> Self {
        Self { test, options, include_path, reached: OnceCell::new() }
    }

    /// The headers whose mocks the test includes.
    fn mocked(&self) -> impl Iterator<Item = PathBuf> {
        let names = self
            .test
            .includes()
            .filter_map(|(include, _)| self.options.mock_names().header_of(&include.name));
        names.filter_map(|name| name.find(self.include_path, &self.test.source.path))
    }

    fn is_mocked(&self, header: &Path) -> bool {
        self.mocked().any(|mocked| is_same_file(&mocked, header))
    }

    /// The test file and all that it includes, also through its mocks.
    fn reached(&self) -> &[PathBuf] {
        self.reached.get_or_init(|| {
            let test = &self.test.source.path;
            let mocked = self.mocked().map(|header| Include::of_path(&resolved(&header)));
            let includes = self.test.includes().map(|(include, _)| include).chain(mocked);
            let files = self.include_path.reach_from(test, includes, |_| true);
            [test].into_iter().chain(files.iter().map(|file| &file.source.path)).cloned().collect()
        })
    }

    /// Whether the test sees a macro that may put a function's name in place of this one.
    pub fn is_alias(&self, name: &str) -> bool {
        let files = self.reached().iter().filter_map(|path| self.include_path.read(path).ok());
        files.filter(|file| file.macros.iter().any(|known| known == name)).any(|file| {
            CFile::new(&file.source).macros().any(|known| known.name.is(name) && known.parameters.is_none())
        })
    }

    /// The source under test may use a header that the test does not, so all on the include path are searched.
    pub fn meaning_of(&self, name: &str) -> Option<Meaning> {
        let listed = self.include_path.folders.iter().flat_map(|folder| {
            let files = walkdir::WalkDir::new(folder).max_depth(1).sort_by_file_name().into_iter().flatten();
            files
                .map(walkdir::DirEntry::into_path)
                .filter(|path| path.extension().is_some_and(|end| end == "h"))
        });
        let sources =
            self.reached().iter().cloned().chain(listed).filter_map(|path| Source::read(&path).ok());
        let mut meanings = sources.filter_map(|source| meaning_in(&source, name));
        match meanings.next()? {
            // A declared function is renamed only under some condition, as FreeRTOS does for an MPU.
            alias @ Meaning::Alias(_) => {
                meanings.find(|other| matches!(other, Meaning::Function(_))).or(Some(alias))
            }
            first => Some(first),
        }
    }

    /// What to do about a set-up of `name`, if the headers tell.
    pub fn advice(&self, name: &str) -> Option<String> {
        let (place, called) = match self.meaning_of(name)? {
            Meaning::Function(header) => return Some(format!("`{name}` is {}", self.how_to_mock(&header))),
            Meaning::Alias(None) => return None,
            Meaning::Alias(Some(other)) => (String::new(), vec![other]),
            Meaning::Macro(place, called) => (format!(" ({place})"), called),
        };
        let functions = self.functions_behind(called);
        let names: Vec<_> = functions.iter().map(|(function, _)| format!("`{function}`")).collect();
        let mut advice = match names.len() {
            0 => format!("`{name}` is a macro{place} that calls no function, so there is nothing to mock"),
            1 => format!("`{name}` is a macro{place} for {}; set up that function", names[0]),
            _ => {
                format!("`{name}` is a macro{place} that calls {}; set up those functions", names.join(", "))
            }
        };
        for (function, header) in &functions {
            if let Some(header) = header.as_ref().filter(|header| !self.is_mocked(header)) {
                advice += &format!("\n`{function}` is {}", self.how_to_mock(header));
            }
        }
        Some(advice)
    }

    /// Follows macros that call macros. Each function comes with its header, if that is found.
    fn functions_behind(&self, called: Vec<String>) -> Vec<(String, Option<PathBuf>)> {
        let (mut names, mut functions) = (IndexSet::<String>::from_iter(called), Vec::new());
        for at in 0..MOST_MACROS {
            let Some(name) = names.get_index(at).cloned() else { break };
            match self.meaning_of(&name) {
                Some(Meaning::Macro(_, called)) => names.extend(called),
                Some(Meaning::Alias(other)) => names.extend(other),
                Some(Meaning::Function(header)) => functions.push((name, Some(header))),
                None => functions.push((name, None)),
            }
        }
        functions
    }

    fn how_to_mock(&self, header: &Path) -> String {
        let shown = self.include_path.shortest_name_of(header);
        if self.is_mocked(header) {
            return format!(
                "declared in {shown}, but left out of its mock; see `:only`, `:skip` and any `#if` around it"
            );
        }
        format!("declared in {shown}; add `#include \"{}\"`", self.options.mock_names().include_of(&shown))
    }
}

fn meaning_in(source: &Source, name: &str) -> Option<Meaning> {
    let text = String::from_utf8_lossy(&source.bytes);
    if !text.contains(name) || !words_of_text(&text).any(|word| word == name) {
        return None;
    }
    let file = CFile::new(source);
    let outline = Outline::of(&file);
    let is_declared =
        outline.calls.iter().any(|call| call.scope == Scope::File && outline.code[call.name].is(name));
    if is_declared {
        return Some(Meaning::Function(source.path.clone()));
    }
    let definition = file.macros().find(|known| known.name.is(name))?;
    Some(match (definition.parameters, definition.body) {
        (None, [word]) if word.is_word() => Meaning::Alias(Some(word.text.to_string())),
        (None, _) => Meaning::Alias(None),
        (Some(_), _) => {
            let file_name = source.path.file_name().unwrap_or_default().display();
            let place = format!("{file_name}:{}", source.line_of(definition.name.span.start));
            Meaning::Macro(place, called_by(&definition))
        }
    })
}

fn called_by(definition: &Definition<'_>) -> Vec<String> {
    const STATEMENTS: [&str; 6] = ["if", "while", "for", "switch", "return", "sizeof"];
    let calls = definition.body.array_windows().filter(|[word, next]| {
        word.role() == Role::Name
            && next.is("(")
            && !definition.has_parameter(word)
            && !STATEMENTS.contains(&&*word.text)
    });
    calls.map(|[word, _]| word.text.to_string()).collect()
}
