//! A first `cmock.yml`, with the folders that the project's includes lead to.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde_json::json;

use super::create;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::{identity, stays_inside};
use crate::c::token::Tokenizer;
use crate::c::{Include, IncludePath};
use crate::config::Config;
use crate::suite::disk::{children, folder_of, tidy};
use crate::suite::project::{Project, folders_below};
use crate::suite::{PROJECT_FILE, Request};
use crate::templates::render;
use crate::test_file::has_assertions;

/// A target's copy of one of these would take the place of the host's.
const SYSTEM_HEADERS: &str = "assert ctype errno fcntl float inttypes limits locale math pthread setjmp signal stdarg \
                              stdatomic stdbool stddef stdint stdio stdlib string strings time unistd wchar";

/// What a folder has if it holds a test framework, or what a build has generated.
const FOREIGN_MARKS: [&str; 5] =
    ["CMakeCache.txt", "src/cmock.h", "src/unity.h", "cmock.h", "lib/ceedling.rb"];

/// Writes the file, with the given folders and macros too. Returns warnings about what the user has yet to decide.
pub fn write_configuration(path: &Path, folders: &[PathBuf], defines: &[String]) -> Result<Vec<Diagnostic>> {
    let root = folder_of(path);
    let mut config = Config::default();
    config.options.include_paths = folders.into();
    let project = Project::survey(&Request { paths: vec![root.clone()], ..Request::new(config) })?;
    let mut search = Search::new(&root, &project, folders)?;
    let test_folders = search.follow_all(&project);

    let listed = |folder: &PathBuf| scalar(&Include::relative(&root, folder).name);
    let choices = search.choices.iter().map(
        |(name, folders)| json!({ "name": name, "folders": folders.iter().map(listed).collect::<Vec<_>>() }),
    );
    let mut tests = project.tests.iter().chain(&search.tests).flat_map(|test| search.path.read(test));
    let is_legacy =
        |text: &[u8]| Tokenizer::new(text).any(|word| word.is_word() && word.text.contains("_Expect"));
    let values = json!({
        "include_paths": search.added.iter().map(listed).collect::<Vec<_>>(),
        "choices": choices.collect::<Vec<_>>(),
        "test_paths": test_folders.iter().map(listed).collect::<Vec<_>>(),
        "defines": defines.iter().map(|define| scalar(define)).collect::<Vec<_>>(),
        "has_legacy_tests": tests.any(|test| is_legacy(&test.source.bytes)),
    });
    create(path, render("new/cmock.yml", &values)?)?;

    let mut notices = Vec::new();
    if !search.choices.is_empty() {
        let names = Vec::from_iter(search.choices.into_keys()).join(", ");
        let help = format!("choose among those that {} lists under `:include_paths`", path.display());
        notices.push(Diagnostic::warning(format!("several folders have {names}")).with_help(help));
    }
    if root.join(PROJECT_FILE).is_file() {
        let warning = format!("`cmock-host test` reads {PROJECT_FILE} here, and not {}", path.display());
        notices.push(Diagnostic::warning(warning));
    }
    Ok(notices)
}

/// A text as YAML, in quotes unless it is plain.
fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && text.chars().all(|letter| letter.is_alphanumeric() || "_-./=".contains(letter));
    if is_plain { text.into() } else { json!(text).to_string() }
}

/// Follows includes, and adds a folder for each that is not found.
struct Search {
    path: IncludePath,
    /// Every header and source of the project, by its name.
    files: HashMap<OsString, Vec<PathBuf>>,
    sources: Vec<PathBuf>,
    /// Those outside the usual folders.
    tests: Vec<PathBuf>,
    added: IndexSet<PathBuf>,
    /// The includes that more than one folder could serve.
    choices: BTreeMap<String, Vec<PathBuf>>,
}

impl Search {
    fn new(root: &Path, project: &Project, given: &[PathBuf]) -> Result<Self> {
        let mut search = Self {
            path: IncludePath::new(project.include_folders.clone()),
            files: HashMap::new(),
            sources: Vec::new(),
            tests: Vec::new(),
            added: given.iter().map(|folder| tidy(folder)).collect(),
            choices: BTreeMap::new(),
        };
        let mut foreign = root.join("build");
        for folder in folders_below(root, usize::MAX, &foreign.clone())? {
            if folder != root && FOREIGN_MARKS.iter().any(|mark| folder.join(mark).is_file()) {
                foreign.clone_from(&folder);
            }
            // A folder that cannot be read has nothing for the compiler either.
            for file in children(&folder).into_iter().flatten().filter(|_| !folder.starts_with(&foreign)) {
                let name = file.file_name().unwrap_or_default().to_owned();
                if project.extensions.is_source(&name.to_string_lossy()) {
                    search.sources.push(file.clone());
                } else if !project.extensions.is_header(&file) {
                    continue;
                }
                search.files.entry(name).or_default().push(file);
            }
        }
        Ok(search)
    }

    /// Starts from the sources in the usual folders, or from all if those have none. Returns the other tests' folders.
    fn follow_all(&mut self, project: &Project) -> IndexSet<PathBuf> {
        let known: HashSet<_> = project.tests.iter().map(|test| identity(test)).collect();
        let is_test = |file: &PathBuf| {
            super::stem_of(file).starts_with("test")
                && self.path.read(file).is_ok_and(|file| has_assertions(&file.source.bytes))
        };
        let (tests, others): (Vec<_>, Vec<_>) = self.sources.iter().cloned().partition(is_test);
        // Those further down are rather the tests of a library that the project has a copy of.
        let top = self.sources.iter().map(|file| file.iter().count()).min().unwrap_or(0);
        self.tests =
            tests.into_iter().filter(|test| known.is_empty() && test.iter().count() <= top + 1).collect();
        let usual = project.sources.all().iter().filter(|source| !self.added.contains(&folder_of(source)));
        let mut pending: VecDeque<_> = usual.cloned().collect();
        if pending.is_empty() {
            pending.extend(others);
        }
        pending.extend(project.tests.iter().chain(&self.tests).cloned());
        let mut seen: HashSet<_> = pending.iter().map(|file| identity(file)).collect();
        while let Some(file) = pending.pop_front() {
            for include in self.path.read(&file).iter().flat_map(|read| &read.includes) {
                let found = self.path.find(include, &file).or_else(|| self.add_folder_for(include));
                pending.extend(found.filter(|header| seen.insert(identity(header))));
            }
        }
        self.choices.retain(|name, _| self.path.search(name).is_none());
        self.tests.iter().map(|test| folder_of(test)).collect()
    }

    /// Returns the header, if just one folder leads to it.
    fn add_folder_for(&mut self, include: &Include) -> Option<PathBuf> {
        let name = Path::new(&include.name);
        let is_system = include.name.starts_with("sys/")
            || SYSTEM_HEADERS.split(' ').any(|known| include.name.strip_suffix(".h") == Some(known));
        let namesakes = self.files.get(name.file_name()?).filter(|_| !is_system && stays_inside(name))?;
        let headers: Vec<_> = namesakes.iter().filter(|header| header.ends_with(name)).cloned().collect();
        let folder = |header: &PathBuf| header.ancestors().nth(name.iter().count()).map(tidy);
        let [header] = &headers[..] else {
            if !headers.is_empty() {
                self.choices.insert(include.name.clone(), headers.iter().filter_map(folder).collect());
            }
            return None;
        };
        // `test` links a header's source only if it is beside it, or in a listed folder.
        let source = match self.files.get(name.with_extension("c").file_name()?).map(Vec::as_slice) {
            Some([source]) if folder_of(source) != folder_of(header) => Some(folder_of(source)),
            _ => None,
        };
        for folder in folder(header).into_iter().chain(source) {
            if !self.path.folders.contains(&folder) {
                self.path.folders.push(folder.clone());
                self.added.insert(folder);
            }
        }
        Some(header.clone())
    }
}
