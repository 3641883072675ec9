//! Where things go below the build root.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::variant::Variant;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::c::is_cpp;
use crate::suite::cache::digest_of;
use crate::suite::disk::tidy;
use crate::suite::project::Project;

/// The folders that all tests share.
pub struct Layout {
    pub frameworks: PathBuf,
    pub objects: PathBuf,
    pub records: PathBuf,
    tests: PathBuf,
    executable_extension: String,
    /// How many test files have each stem, in lower case as some file systems ignore it.
    namesakes: HashMap<String, usize>,
    _lock: File,
}

/// The places of one test file.
pub struct Places {
    pub test: PathBuf,
    pub mocks: PathBuf,
    pub partials: PathBuf,
    pub runner: PathBuf,
    pub executable: PathBuf,
    pub plan_record: PathBuf,
    pub mocks_record: PathBuf,
    pub link_record: PathBuf,
}

impl Layout {
    /// Waits until no other run uses the build root.
    pub fn claim(project: &Project, variant: &Variant, selected: &[PathBuf]) -> Result<Self> {
        let tests = tidy(&project.build_root.join("test"));
        let lock = fs::create_dir_all(&tests)
            .and_then(|()| File::create(tests.join("cmock-host.lock")))
            .and_then(|file| file.lock().map(|()| file))
            .map_err(|cause| {
                Diagnostic::io("write to", &tests, &cause).with_help("choose another `--build-root`")
            })?;
        let tests = variant.folder().map_or(tests.clone(), |folder| tests.join(folder));
        let mut namesakes = HashMap::new();
        for test in project.tests.iter().chain(selected).collect::<HashSet<_>>() {
            *namesakes.entry(stem(test).to_lowercase()).or_default() += 1;
        }
        Ok(Self {
            frameworks: tidy(&project.build_root.join("vendor").join("cmock-host")),
            objects: tests.join("objects"),
            records: tests.join("records"),
            tests,
            executable_extension: project.extensions.executable.clone(),
            namesakes,
            _lock: lock,
        })
    }

    pub fn places(&self, test: &Path) -> Places {
        let mut name = stem(test);
        if self.namesakes.get(&name.to_lowercase()) != Some(&1) || name.starts_with('.') {
            name = format!("{name}-{}", &digest_of(&test)[..8]);
        }
        let language = if is_cpp(test) { "cpp" } else { "c" };
        Places {
            test: test.into(),
            mocks: self.tests.join("mocks").join(&name),
            partials: self.tests.join("partials").join(&name),
            runner: self.tests.join("runners").join(format!("{name}_runner.{language}")),
            executable: self
                .tests
                .join("out")
                .join(&name)
                .join(format!("{name}{}", self.executable_extension)),
            plan_record: self.records.join(format!("{name}.plan")),
            mocks_record: self.records.join(format!("{name}.mocks")),
            link_record: self.records.join(format!("{name}.link")),
        }
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
