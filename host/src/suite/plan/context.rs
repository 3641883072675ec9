//! What stands before a mock's include, and how much of that the mock needs.
//!
//! A mock that is given none of it serves every test, so it gets only what bears on its header.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::subject::Subject;
use crate::base::diagnostic::Location;
use crate::base::paths::{identity, is_same_file};
use crate::c::directive::Directive;
use crate::c::flags::{Define, Flag};
use crate::c::{CFile, Include, Line};
use crate::config::Options;

#[derive(Clone, Default, PartialEq)]
pub struct Context {
    /// Each with its file, unless that is the system's.
    includes: Vec<(Include, Option<PathBuf>)>,
    /// Each macro's name, and its text.
    defines: Vec<(String, String)>,
    /// Whoever includes the mock may not have them, so they go into its header.
    pub is_for_header: bool,
}

impl Context {
    pub fn for_header() -> Self {
        Self { is_for_header: true, ..Self::default() }
    }

    /// Takes the settings that a test defines above one of its includes, under no further condition.
    pub fn define_as(&mut self, test: &CFile<'_>, include: &Location) {
        let is_above = |line: &Line<'_>| test.source.line_of(line.span().start) < include.line;
        let depth = test.lines().find(|line| !is_above(line)).map_or(0, |line| line.standing.open_conditions);
        self.defines.clear();
        for line in test.lines().take_while(is_above).filter(|line| line.standing.open_conditions <= depth) {
            match line.directive {
                _ if line.standing.is_ruled_out => {}
                Some(Directive::Undef(name)) => self.defines.retain(|(known, _)| !name.is(known)),
                // One in lower case is rather a trick, such as `#define static`.
                Some(Directive::Define(setting))
                    if setting.parameters.is_none() && !setting.name.text.contains(char::is_lowercase) =>
                {
                    let words: Vec<_> = setting.body.iter().map(|word| &*word.text).collect();
                    self.defines.push((setting.name.text.to_string(), words.join(" ")));
                }
                _ => {}
            }
        }
    }

    /// Returns the flags that the mock is to be compiled with.
    pub fn apply(&self, options: &mut Options) -> Vec<Flag> {
        let list = if self.is_for_header {
            &mut options.includes_h_pre_orig_header
        } else {
            &mut options.includes_c_pre_header
        };
        list.extend(self.includes.iter().map(|(include, _)| include.to_string()));
        let flags = self
            .defines
            .iter()
            .flat_map(|(name, text)| [Define::Unset(name.clone()), Define::Set(format!("{name}={text}"))]);
        flags.map(Flag::Define).collect()
    }

    /// Adds a header that was included by the name `written`.
    pub fn add(&mut self, subject: &Subject<'_>, written: &Include, file: Option<PathBuf>) {
        let Some(file) = file else { return self.includes.push((written.clone(), None)) };
        if !subject.workspace.frameworks.owns(&file) && !file.starts_with(&subject.places.partials) {
            let leads_there =
                subject.include_path.search(&written.name).is_some_and(|found| is_same_file(&found, &file));
            let include =
                if leads_there { written.clone() } else { Include::for_generated_file(&identity(&file)) };
            self.includes.push((include, Some(file)));
        }
    }

    /// The part whose macros the header may use. It could change a struct without any error.
    pub fn bearing_on(&self, subject: &Subject<'_>, header: &Path, options: &Options) -> Self {
        let mut part = Self { is_for_header: self.is_for_header, ..Self::default() };
        if options.fitting.is_system_header {
            part.defines.extend(self.defines.iter().filter(|(name, _)| name.starts_with('_')).cloned());
        }
        if options.fitting.is_system_header || *self == part {
            return part;
        }
        let mut seen = HashSet::new();
        let own = newly_reached(subject, header, &mut seen);
        let reading = options.reading();
        for given in reading.includes_before.iter().filter_map(|include| subject.resolve(&include.name)) {
            newly_reached(subject, &given, &mut seen);
        }
        let words: Vec<_> = own.iter().map(|file| subject.workspace.snapshot.words(file)).collect();
        let is_used = |name: &String| words.iter().any(|words| words.contains(name));
        for (at, (_, file)) in self.includes.iter().enumerate() {
            let files = file.as_ref().map(|file| newly_reached(subject, file, &mut seen)).unwrap_or_default();
            if files
                .iter()
                .flat_map(|file| subject.include_path.read(file))
                .any(|file| file.macros.iter().any(is_used))
            {
                part.includes = self.includes[..=at].into();
            }
        }
        // Those includes may depend on any of the defines.
        part.defines.extend(
            self.defines.iter().filter(|(name, _)| !part.includes.is_empty() || is_used(name)).cloned(),
        );
        part
    }
}

/// A file and all that it includes, less those that have been seen.
fn newly_reached(subject: &Subject<'_>, file: &Path, seen: &mut HashSet<PathBuf>) -> Vec<PathBuf> {
    let files = subject.include_path.reach([file], |path| seen.insert(identity(path)));
    let files: Vec<_> = files.iter().map(|file| file.source.path.clone()).collect();
    subject.notes.read(&files);
    files
}
