//! Links a test's objects, unless its executable was made from just these.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};

use super::symbols::weak_link_flags;
use super::{Attempt, Compiled, gold, objects};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::c::flags::{self, Flag, PathUse, read_flags};
use crate::suite::cache::{Digest, digest_of, digest_of_file, read_record, write_record};
use crate::suite::disk::{self, folder_of};
use crate::suite::plan::Findings;
use crate::suite::workspace::Workspace;
use crate::suite::workspace::layout::{Layout, Places};
use crate::suite::workspace::toolchain::TestFlags;

/// Libraries that come with the compiler. Any other that is in no `-L` folder may have changed unseen.
const STANDARD_LIBRARIES: [&str; 9] = ["c", "m", "pthread", "dl", "rt", "gcc", "gcov", "atomic", "stdc++"];

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Record {
    test: PathBuf,
    /// To be kept.
    objects: Vec<PathBuf>,
    /// Of all that went into the executable, and of the executable itself.
    digests: Option<(Digest, Digest)>,
    /// Of the last link that worked.
    findings: Findings,
    libraries: Digest,
}

pub struct Linker<'a> {
    workspace: &'a Workspace<'a>,
    /// How often the linker has run.
    pub runs: AtomicUsize,
}

impl<'a> Linker<'a> {
    pub fn new(workspace: &'a Workspace<'a>) -> Self {
        Self { workspace, runs: AtomicUsize::new(0) }
    }

    /// Those under which the test was last linked, as a first guess. They spare a run that changes nothing any step.
    pub fn earlier_findings(&self, places: &Places, flags: &TestFlags) -> Findings {
        let mut record: Record = read_record(&places.link_record).unwrap_or_default();
        if !record.findings.missing.is_empty() && record.libraries != self.libraries(flags) {
            record.findings.missing.clear();
        }
        record.findings
    }

    /// Keeps the objects of an executable that cannot be made.
    pub fn give_up(&self, compiled: &Compiled, places: &Places) -> Result<()> {
        let earlier: Record = read_record(&places.link_record).unwrap_or_default();
        let objects = compiled.paths();
        write_record(
            &places.link_record,
            &Record { test: places.test.clone(), objects, digests: None, ..earlier },
        )
    }

    /// Brings the executable up to date, and returns the linker's warnings.
    pub fn make_executable(&self, attempt: &Attempt<'_>, findings: &Findings) -> Result<String> {
        let Attempt { places, flags, plan, compiled, .. } = attempt;
        let earlier: Record = read_record(&places.link_record).unwrap_or_default();
        let objects = compiled.paths();
        let words = [&plan.link_flags[..], &self.workspace.toolchain.users_link_words(flags)].concat();
        let contents: Vec<_> = compiled.all().map(|object| &object.digest).collect();
        let files = self.other_inputs(&words);
        let key = digest_of(&(&self.workspace.toolchain.identity, &words, &files, contents));
        let digests_now = || Some((key.clone(), digest_of_file(&places.executable)?));
        let mut digests =
            digests_now().filter(|now| files.is_some() && earlier.digests.as_ref() == Some(now));
        let mut warnings = String::new();
        if digests.is_none() {
            warnings = self.link(attempt)?;
            digests = digests_now();
        }
        let (findings, libraries) = (findings.clone(), self.libraries(flags));
        let record = Record { test: places.test.clone(), objects, digests, findings, libraries };
        if record != earlier {
            write_record(&places.link_record, &record)?;
        }
        Ok(warnings)
    }

    /// Of all that decides which symbols the libraries have, as far as that can be known.
    fn libraries(&self, flags: &TestFlags) -> Digest {
        let words = self.workspace.toolchain.users_link_words(flags);
        digest_of(&(&self.workspace.toolchain.identity, self.other_inputs(&words), words))
    }

    /// The contents of the libraries and other files that flags name, or `None` if the linker may read more.
    fn other_inputs(&self, words: &[String]) -> Option<Vec<Digest>> {
        let (inputs, true) = named_inputs(words) else { return None };
        inputs
            .iter()
            .map(|path| self.workspace.snapshot.digest(path).filter(|_| stands_alone(path)))
            .collect()
    }

    fn link(&self, attempt: &Attempt<'_>) -> Result<String> {
        let Attempt { places, flags, plan, compiled, .. } = attempt;
        let folder = folder_of(&places.executable);
        fs::create_dir_all(&folder).map_err(|cause| Diagnostic::io("write to", &folder, &cause))?;
        // An old executable must not outlive a linker that makes none.
        let _ = fs::remove_file(&places.executable);
        let weak = weak_link_flags(&Vec::from_iter(compiled.all().map(|object| object.symbols())));
        let words = [&flags.link[..], &plan.link_flags, &weak].concat();
        self.runs.fetch_add(1, Ordering::Relaxed);
        if gold::links(attempt, &words) {
            return Ok(String::new());
        }
        let linker = &self.workspace.toolchain.linker;
        let own = &self.workspace.project.tools.linker.arguments;
        let said =
            linker.link(&compiled.paths(), [&words, &flags.libraries], own, &places.executable, &places.test);
        said.map_err(|error| Diagnostic {
            help: help_for(&error.message).map(String::from).or(error.help),
            ..error
        })
    }
}

fn help_for(said: &str) -> Option<&'static str> {
    if ["cannot find -lasan", "cannot find -lubsan"].iter().any(|phrase| said.contains(phrase)) {
        return Some(
            "this compiler lacks the sanitizers' libraries; gcc for Windows has none, so use clang there",
        );
    }
    said.lines().any(says_main_is_repeated).then_some(
        "the generated runner has the `main`, and calls each `void test...(void)` that is not `static`, with no \
         need for `RUN_TEST`; remove your own `main`, or put it under `#ifndef TEST` and pass `-DTEST`",
    )
}

/// The libraries and other files that a linker's flags name, and whether those are all.
pub fn named_inputs(words: &[String]) -> (Vec<PathBuf>, bool) {
    // What `-Wl,` and `-Xlinker` hand on names libraries as the compiler's own flags do.
    let pieces = words.iter().flat_map(|word| word.split(',')).filter(|piece| !piece.starts_with("-X"));
    let pieces: Vec<_> = pieces.map(String::from).collect();
    let Ok(flags) = read_flags(&pieces) else { return (Vec::new(), false) };
    let mut are_all = !pieces.iter().any(|piece| piece.starts_with('@'));
    let folders: Vec<_> = flags::paths(&flags, PathUse::LibraryFolder).collect();
    let mut inputs: Vec<_> = flags.iter().flat_map(Flag::named_files).map(PathBuf::from).collect();
    for flag in &flags {
        let Flag::Library(name) = flag else { continue };
        let files = ["a", "so", "dylib", "dll.a"].map(|extension| format!("lib{name}.{extension}"));
        let paths = folders.iter().flat_map(|folder| files.iter().map(move |file| folder.join(file)));
        let found: Vec<_> = paths.filter(|path| path.is_file()).collect();
        are_all &= !found.is_empty() || STANDARD_LIBRARIES.contains(&name.as_str());
        inputs.extend(found);
    }
    (inputs, are_all)
}

/// Spares some objects that are in no executable from the sweep, in place of those last given under this name.
pub fn keep_objects(layout: &Layout, name: &str, objects: Vec<PathBuf>) -> Result<()> {
    let record = Record { test: ".".into(), objects, ..Record::default() };
    write_record(&layout.records.join(format!("{name}.link")), &record)
}

/// Removes the objects that are in no executable of a test that still exists, from some folders or from all.
pub fn sweep(layout: &Layout, folders: Option<Vec<PathBuf>>) {
    let paths = disk::children(&layout.records).unwrap_or_default();
    let links = paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "link"));
    let records = links.filter_map(|path| read_record::<Record>(path)).filter(|record| record.test.exists());
    let folders = folders.unwrap_or_else(|| disk::children(&layout.objects).unwrap_or_default());
    objects::sweep(&folders, &records.flat_map(|record| record.objects).collect::<Vec<_>>());
}

/// False for what may lead the linker to other files: a thin archive, or text such as a script.
fn stands_alone(file: &Path) -> bool {
    let mut start = Vec::new();
    let is_read = fs::File::open(file).and_then(|file| file.take(512).read_to_end(&mut start)).is_ok();
    is_read && start.contains(&0) && !start.starts_with(b"!<thin>")
}

fn says_main_is_repeated(line: &str) -> bool {
    let after =
        ["multiple definition of", "duplicate symbol"].iter().find_map(|phrase| line.split_once(phrase));
    let symbol = after.and_then(|(_, rest)| rest.split([' ', ':', '`', '\'']).find(|word| !word.is_empty()));
    matches!(symbol, Some("main" | "_main"))
}
