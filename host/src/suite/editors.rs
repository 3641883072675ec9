//! Writes `compile_commands.json`, from which editors learn how each test file and source is compiled.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::workspace::Workspace;
use super::workspace::toolchain::TestFlags;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::memo::lock;
use crate::base::output::Files;

pub const FILE_NAME: &str = "compile_commands.json";

/// The folder that each of our entries gives its object, and by which they are told from another tool's.
const OBJECTS: &str = "cmock-host-objects";

#[derive(Serialize, Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    /// The rest, which differs between tools.
    #[serde(flatten)]
    fields: serde_json::Map<String, serde_json::Value>,
}

impl Entry {
    fn path(&self) -> PathBuf {
        self.directory.join(&self.file)
    }

    fn is_ours(&self) -> bool {
        self.fields
            .get("output")
            .and_then(|output| output.as_str())
            .is_some_and(|output| output.contains(OBJECTS))
    }
}

/// Which of the tests that link a source gives it its command. The least does: its own test, or else the first.
type Rank = (bool, PathBuf);

/// The commands of one run.
#[derive(Default)]
pub struct Commands(Mutex<BTreeMap<PathBuf, (Rank, Vec<String>)>>);

impl Commands {
    /// Adds those of a test file and the user's sources in its executable.
    pub fn add(&self, workspace: &Workspace<'_>, test: &Path, plan: &Plan, flags: &TestFlags) {
        let project = workspace.project;
        for unit in plan.units.iter().chain([&plan.test]) {
            let source = plan.original_of(&unit.source);
            let own_test =
                format!("{}{}", project.test_prefix, source.file_stem().unwrap_or_default().display());
            let rank = (test.file_stem().is_none_or(|stem| *stem != *own_test), test.to_owned());
            let is_settled =
                |known: &BTreeMap<_, (Rank, _)>| known.get(source).is_some_and(|(other, _)| *other < rank);
            if source.starts_with(&project.build_root) || is_settled(&lock(&self.0)) {
                continue;
            }
            let mut all_flags = [flags.of(&unit.source), unit.flags.clone()].concat();
            // An editor's clang warns of other things than the compiler does.
            all_flags.retain(|flag| flag.words() != ["-Werror"]);
            let folders = [&plan.generated_folders[..], &plan.folders].concat();
            let compiler =
                workspace.toolchain.compiler_with(source, &all_flags, &folders, &unit.forced_includes);
            let words = compiler.words_to_compile(source, &object_of(source));
            let mut known = lock(&self.0);
            if !is_settled(&known) {
                known.insert(source.clone(), (rank, words));
            }
        }
    }

    /// Files that this run has not built keep their entries.
    pub fn write(&self, workspace: &Workspace<'_>) -> Result<()> {
        let (known, project) = (lock(&self.0), workspace.project);
        let here = std::env::current_dir().map_err(|cause| Diagnostic::io("find", Path::new("."), &cause))?;
        let mut files = Files::default();
        let own_places = project.editor_databases.iter().map(|path| (path, false));
        for (path, is_shared) in own_places.chain(project.ceedling_database.iter().map(|path| (path, true))) {
            let earlier = std::fs::read(path)
                .map_or(Ok(Vec::new()), |json| serde_json::from_slice::<Vec<Entry>>(&json));
            let earlier = match earlier {
                Ok(entries) if is_shared || entries.iter().all(Entry::is_ours) => entries,
                Err(_) if is_shared => Vec::new(),
                // It may be CMake's, for the firmware.
                _ => continue,
            };
            let is_alive = |entry: &Entry| entry.path().exists() && (is_shared || entry.directory == here);
            let mut entries: BTreeMap<_, _> =
                earlier.into_iter().filter(is_alive).map(|entry| (entry.path(), entry)).collect();
            for (source, (_, words)) in known.iter() {
                let output = object_of(source).to_string_lossy().into_owned();
                let fields = [("arguments".into(), words.clone().into()), ("output".into(), output.into())];
                let entry = Entry {
                    directory: here.clone(),
                    file: source.clone(),
                    fields: fields.into_iter().collect(),
                };
                entries.insert(entry.path(), entry);
            }
            // JSON cannot hold a path that is not Unicode.
            let lines: Vec<_> =
                entries.values().filter_map(|entry| serde_json::to_string(entry).ok()).collect();
            if !lines.is_empty() {
                files.add(path, format!("[\n{}\n]\n", lines.join(",\n")))?;
            }
        }
        files.write()
    }
}

fn object_of(source: &Path) -> PathBuf {
    Path::new(OBJECTS).join(source.file_name().unwrap_or_default()).with_extension("o")
}
