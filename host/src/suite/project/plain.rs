//! Finds tests and sources where there is no project file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::lookalikes::is_test;
use super::paths::folders_below;
use super::{Project, Sources};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::c::is_cpp;
use crate::config::Treatment;
use crate::suite::disk::{children, folder_of, tidy};

/// These are searched with all that is below them.
const USUAL_FOLDERS: [&str; 6] = ["test", "tests", "src", "source", "include", "inc"];

impl Project {
    /// Searches around `paths`, or else in the working folder.
    pub(super) fn find_by_convention(&mut self, paths: &[PathBuf]) -> Result<()> {
        let mut bases: IndexSet<_> = paths.iter().map(|path| base_of(&tidy(path))).collect();
        bases.extend(paths.iter().filter(|path| path.is_dir()).map(|path| tidy(path)));
        if paths.is_empty() {
            bases.insert(".".into());
        }
        let mut folders: IndexSet<_> = self.include_folders.iter().cloned().collect();
        let mut test_folders = IndexSet::new();
        for base in bases {
            let usual = USUAL_FOLDERS
                .iter()
                .map(|name| folders_below(&tidy(&base.join(name)), usize::MAX, &self.build_root));
            test_folders.insert(base.clone());
            test_folders.extend(usual.collect::<Result<Vec<_>>>()?.concat());
        }
        let mut named = Vec::new();
        for folder in &self.options.test_paths {
            if !folder.is_dir() {
                let message = format!("`:test_paths` has {}, which is no folder", folder.display());
                self.notices.push(Diagnostic::warning(message));
            }
            named.extend(folders_below(&tidy(folder), usize::MAX, &self.build_root)?);
        }
        test_folders.extend(named.iter().cloned());
        folders.extend(test_folders.iter().cloned());
        let is_found_by_us = |folder: &PathBuf| !self.include_folders.contains(folder);
        let (for_quotes, others): (Vec<_>, Vec<_>) = folders
            .iter()
            .cloned()
            .partition(|folder| is_found_by_us(folder) && hides_standard_header(folder));
        self.include_folders = others;
        for (flag, folder) in
            for_quotes.iter().flat_map(|folder| [("-iquote", folder), ("-idirafter", folder)])
        {
            for step in [&mut self.compile, &mut self.preprocess] {
                step.flags.add([flag.into(), folder.to_string_lossy().into()]);
            }
        }

        folders.extend(paths.iter().filter(|path| path.is_file()).map(|test| folder_of(test)));
        let mut files = Vec::new();
        for folder in &folders {
            let is_source = |file: &PathBuf| file.extension().is_some_and(|end| end == "c") || is_cpp(file);
            files.extend(children(folder)?.into_iter().filter(is_source));
        }
        let mut sources = Vec::new();
        for file in &files {
            if !is_test(file, &files, self)? {
                sources.push(file.clone());
            } else if test_folders.contains(&folder_of(file)) {
                self.tests.push(file.clone());
            }
        }
        let with_tests: HashSet<_> = self.tests.iter().map(|test| folder_of(test)).chain(named).collect();
        let is_named_for_tests = |folder: &&PathBuf| {
            let mut parts = folder.ancestors().take_while(|above| test_folders.contains(*above));
            parts.any(|part| part.ends_with("test") || part.ends_with("tests"))
        };
        let is_for_tests = |folder: &&PathBuf| with_tests.contains(*folder) || is_named_for_tests(folder);
        self.test_folders = test_folders.iter().filter(is_for_tests).cloned().collect();
        // Sources and tests may share a folder, unless its name says otherwise.
        self.folders_without_product = test_folders.iter().filter(is_named_for_tests).cloned().collect();
        self.sources = Sources::new(sources);
        if !self.options.has_chosen_externs {
            self.options.treat_externs = Treatment::Include;
        }
        self.where_tests_are =
            "without a project.yml, tests are `test*.c` and `*_test.c` in this folder and below \
                                `test`, `tests` and `src`; add any other folder to `:test_paths` in cmock.yml"
                .into();
        Ok(())
    }
}

/// Whether a folder has a module such as `limits.c`, whose header Unity and the engine would take for the standard one.
pub(super) fn hides_standard_header(folder: &Path) -> bool {
    let has_module =
        |name: &&str| ["h", "c"].iter().all(|end| folder.join(name).with_extension(end).is_file());
    ["float", "limits", "math", "setjmp", "stdio", "stdlib", "string", "time"].iter().any(has_module)
}

/// The folder that holds the sources for a named test or folder: `fw` for `fw/test/adc`, or for `fw` itself.
pub fn base_of(path: &Path) -> PathBuf {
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
