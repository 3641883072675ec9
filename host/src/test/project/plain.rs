//! Finds tests and sources where there is no project file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::paths::folders_below;
use super::{Project, Sources};
use crate::diagnostic::Result;
use crate::parse::outline::defined_functions;
use crate::parse::token::tokenize;
use crate::source::Source;
use crate::test::disk::{children, folder_of, tidy};

/// These are searched with all that is below them.
const USUAL_FOLDERS: [&str; 6] = ["test", "tests", "src", "source", "include", "inc"];

impl Project {
    /// Searches around `paths`, or else in the working folder.
    pub(super) fn find_by_convention(&mut self, paths: &[PathBuf]) -> Result<()> {
        let mut bases: IndexSet<_> = paths.iter().map(|path| base_of(&tidy(path))).collect();
        bases.extend(paths.iter().filter(|path| path.is_dir()).map(|path| tidy(path)));
        bases.extend(paths.is_empty().then(|| PathBuf::from(".")));
        let mut folders: IndexSet<_> = self.include_folders.iter().cloned().collect();
        let mut test_folders = IndexSet::new();
        for base in bases {
            let usual = USUAL_FOLDERS
                .iter()
                .map(|name| folders_below(&tidy(&base.join(name)), usize::MAX, &self.build_root));
            test_folders.insert(base.clone());
            test_folders.extend(usual.collect::<Result<Vec<_>>>()?.concat());
        }
        folders.extend(test_folders.iter().cloned());
        self.include_folders = Vec::from_iter(folders.iter().cloned());

        folders.extend(paths.iter().filter(|path| path.is_file()).map(|test| folder_of(test)));
        let mut sources = Vec::new();
        for folder in &folders {
            let files: Vec<_> = children(folder)?
                .into_iter()
                .filter(|file| file.extension().is_some_and(|it| it == "c"))
                .collect();
            let stems: HashSet<_> = files.iter().map(|file| stem(file)).collect();
            for file in files {
                if !is_test(&file, &stems)? {
                    sources.push(file);
                } else if test_folders.contains(folder) {
                    self.tests.push(file);
                }
            }
        }
        self.sources = Sources::new(sources);
        self.libraries = vec!["-lm".into()];
        self.where_tests_are =
            "without a project.yml, tests are `test*.c` and `*_test.c` in this folder and below \
                                `test`, `tests` and `src`; name any other file on the command line"
                .into();
        Ok(())
    }
}

/// The folder that holds the sources for a named test or folder: `fw` for `fw/test/adc`, or for `fw` itself.
fn base_of(path: &Path) -> PathBuf {
    let is_usual =
        |folder: &&Path| folder.is_dir() && USUAL_FOLDERS.iter().any(|usual| folder.ends_with(usual));
    // An absolute path may lead through a `src` that holds all of somebody's work.
    let reach = if path.is_absolute() { 2 } else { usize::MAX };
    match path.ancestors().take(reach).find(is_usual) {
        Some(usual) => folder_of(usual),
        None if path.is_dir() => path.into(),
        None => ".".into(),
    }
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// `stems` are those of the sources beside it.
fn is_test(file: &Path, stems: &HashSet<String>) -> Result<bool> {
    let stem = stem(file);
    let is_runner = stem.strip_suffix("_runner").is_some_and(|test| stems.contains(test));
    if is_runner || !(stem.starts_with("test") || stem.ends_with("_test")) {
        return Ok(false);
    }
    // A module such as `test_helpers.c` or `self_test.c` has a header, and no tests.
    if !file.with_extension("h").is_file() {
        return Ok(true);
    }
    let bytes = Source::read(file)?.bytes;
    let declared: HashSet<_> = tokenize(&Source::read(&file.with_extension("h"))?.bytes)
        .iter()
        .map(|token| token.text.to_string())
        .collect();
    let is_test_function =
        |name: &String| ["test", "spec", "should"].iter().any(|start| name.starts_with(start));
    Ok(defined_functions(&bytes)
        .iter()
        .any(|name| name == "setUp" || (is_test_function(name) && !declared.contains(name))))
}
