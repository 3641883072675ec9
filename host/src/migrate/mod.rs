//! Rewrites the legacy calls of test files as fluent ones, wherever that keeps their meaning.
//!
//! `calls` finds them, and joins those of one expectation. `flow` tells which set-ups of the same function may run
//! before and after each, and `effects` whether that matters. `clauses` makes the statement, and `layout` its text.

mod calls;
mod checks;
mod clauses;
mod diff;
mod effects;
mod fills;
mod flow;
mod judge;
mod layout;
mod names;
mod rewrite;
mod routines;
mod unplaced;
mod unused;
mod values;
mod verbs;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::memo::Memo;
use crate::base::output::Files;
use crate::base::source::Source;
use crate::c::outline::Outline;
use crate::c::token::Tokenizer;
use crate::c::{CFile, Include, is_cpp, is_header};
use crate::config::Syntax;
use crate::mock::plugin::PluginSet;
use crate::suite::Request;
use crate::suite::inspection::{Inspected, Inspector, inspect};
use diff::Edit;
use names::{FileNames, Names};
use routines::Executable;
use verbs::{Mocks, subject_of};

/// The flags under which `MOCK_EXPECT` does not compile.
const OLD_STANDARDS: [&str; 7] =
    ["-ansi", "-std=c89", "-std=c90", "-std=gnu89", "-std=gnu90", "-std=c++98", "-std=c++03"];

/// What becomes of one file.
pub struct Migrated {
    pub path: PathBuf,
    /// As they are on disk.
    bytes: Vec<u8>,
    edits: Vec<Edit>,
    /// How many legacy calls are rewritten.
    pub rewritten: usize,
    /// A note for each that is not.
    pub left: Vec<Diagnostic>,
}

impl Migrated {
    /// `name` is what it calls the file.
    pub fn diff(&self, name: &Path) -> Vec<u8> {
        diff::unified(&Include::of_path(name).name, &self.bytes, &self.edits)
    }
}

#[derive(Default)]
pub struct Migration {
    /// Those that have legacy calls.
    pub files: Vec<Migrated>,
    /// Why a file stays as it is. The others can be written even so.
    pub errors: Vec<Diagnostic>,
    /// What the user has to change for the rewritten tests to build, or should know.
    pub warnings: IndexSet<String>,
}

/// Works out the new text of the request's files, and writes nothing.
pub fn migrate(mut request: Request) -> Result<Migration> {
    let syntax = PluginSet::load(&request.config.options)?.syntax;
    request.config.options.syntax = Some(Syntax::Both);
    let mut migration = inspect(&request, |inspector| {
        let (migrator, mut migration) =
            (Migrator { inspector, names: Memo::default() }, Migration::default());
        for path in inspector.files_in(&request.paths)? {
            if let Err(error) = migrator.add(&path, &mut migration) {
                migration.errors.push(error);
            }
        }
        Ok(migration)
    })?;
    let (rewritten, left) = migration.counts();
    let place = request.config.options.files_read.last().map(|file| file.display().to_string());
    if (rewritten > 0 && syntax == Syntax::Legacy) || (left > 0 && syntax == Syntax::Fluent) {
        migration.warnings.insert(match &place {
            Some(file) => format!("the tests need `:syntax: :both` under `:cmock:` in {file}"),
            None => {
                "the tests need `--syntax=both`, or a cmock.yml with `:syntax: :both` under `:cmock:`".into()
            }
        });
    }
    if rewritten > 0 && place.is_none() {
        let advice = "no configuration was read; if the tests are built with one, name it with `-o`, as it decides how \
                      pointers compare";
        migration.warnings.insert(advice.into());
    }
    Ok(migration)
}

impl Migration {
    /// Replaces the files. If one of them is read-only, none is changed.
    pub fn write(&self) -> Result<()> {
        let mut files = Files::default();
        for Migrated { path, bytes, edits, .. } in self.files.iter().filter(|file| file.rewritten > 0) {
            if path.metadata().is_ok_and(|about| about.permissions().readonly()) {
                return Err(
                    Diagnostic::io("write", path, &"it is read-only").with_help("no file was changed")
                );
            }
            files.add(path, diff::apply(bytes, 0..bytes.len(), edits))?;
        }
        files.write()
    }

    /// How many legacy calls are rewritten, and how many are left.
    pub fn counts(&self) -> (usize, usize) {
        self.files
            .iter()
            .fold((0, 0), |(rewritten, left), file| (rewritten + file.rewritten, left + file.left.len()))
    }
}

struct Migrator<'a> {
    inspector: &'a Inspector<'a>,
    names: Memo<PathBuf, Result<Arc<FileNames>>>,
}

impl Migrator<'_> {
    fn add(&self, path: &Path, migration: &mut Migration) -> Result<()> {
        let source = Source::read(path)?;
        let has_verb = |word: &str| {
            subject_of(word).is_some_and(|function| !function.is_empty() && !word.contains("_CMock"))
        };
        if !Tokenizer::new(&source.bytes).any(|word| word.is_word() && has_verb(&word.text)) {
            return Ok(());
        }
        let inspected = self.inspector.inspect(path)?;
        if inspected.tests.is_empty() {
            let reason = "it has no active test, so what else sets its mocks up is not known";
            migration.warnings.insert(format!("{} stays: {reason}", path.display()));
            return Ok(());
        }
        let names = self.names_around(path, &inspected)?;
        let texts: Vec<_> =
            names.leading_to_set_ups().into_iter().map(|known| CFile::new(&known.file.source)).collect();
        let files: Vec<_> = texts.iter().map(|file| (file, Outline::of(file))).collect();
        let mocks = Mocks::new(&inspected.mocks);
        let conventions = self.inspector.conventions();
        let executable =
            Executable { files: &files, names: &names, mocks: &mocks, tests: &inspected.tests, conventions };
        let mut rewritten = rewrite::rewrite(&executable)?;

        // A source has lost its byte order mark.
        let bytes = fs::read(path).map_err(|cause| Diagnostic::io("read", path, &cause))?;
        let Some(mark) = bytes.strip_suffix(&texts[0].source.bytes[..]).map(<[u8]>::len) else {
            return Err(Diagnostic::io("read", path, &"it has changed meanwhile"));
        };
        rewritten.edits.iter_mut().for_each(|edit| edit.span = edit.span.start + mark..edit.span.end + mark);
        let words: Vec<_> = inspected.compile_flags.iter().flat_map(|flag| flag.words()).collect();
        let standard = words
            .iter()
            .filter_map(|word| word.to_str())
            .rfind(|word| word.starts_with("-std=") || *word == "-ansi");
        if let Some(flag) = standard.filter(|flag| OLD_STANDARDS.contains(flag) && rewritten.calls > 0) {
            let newer = if is_cpp(path) { "-std=c++11" } else { "-std=c99" };
            migration.warnings.insert(format!("the tests need `{newer}` or later in place of `{flag}`"));
        }
        let rewrite::Rewritten { edits, calls, left } = rewritten;
        migration.files.push(Migrated { path: path.into(), bytes, edits, rewritten: calls, left });
        Ok(())
    }

    /// The names of the test, the sources that it links, the headers that it mocks, and all that any of them include.
    fn names_around(&self, test: &Path, inspected: &Inspected) -> Result<Names> {
        let path = &inspected.include_path;
        let mocked = inspected.mocks.iter().flat_map(|mock| &mock.inputs);
        let starts = [&test.to_owned()]
            .into_iter()
            .chain(&inspected.sources)
            .chain(mocked.filter(|file| is_header(file)))
            .map(|file| Include::of_path(file))
            .collect::<Vec<_>>();
        let mut files = Vec::new();
        path.walk(Path::new("_"), starts, (), |_, found, ()| {
            let is_framework = |file: &&Path| is_framework(file) && !files.is_empty();
            let Some(found) = found.filter(|file| !is_framework(file)) else { return Ok(None) };
            files.push(self.names.get(found.into(), || Ok(Arc::new(FileNames::read(path.read(found)?))))?);
            Ok(Some(()))
        })?;
        Ok(Names(files))
    }
}

/// Whether a file is a copy of Unity's or of the engine's, whose macros set nothing up by themselves.
fn is_framework(file: &Path) -> bool {
    file.file_name()
        .is_some_and(|name| ["unity.h", "cmock.h", "cmock_fluent.h"].iter().any(|known| name == *known))
}
