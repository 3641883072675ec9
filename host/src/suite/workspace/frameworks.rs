//! The engine, Unity and CException: which copy of each is used.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::base::source::Source;
use crate::c::CFile;
use crate::c::flags::{Define, Flag};
use crate::runtime;
use crate::suite::Request;
use crate::suite::disk::{find_in, folder_of, replace_contents};
use crate::suite::project::Project;

/// Unless a source includes this header, the engine is compiled under [`NO_CLAUSES`], without what that declares.
pub const CLAUSES_HEADER: &str = "cmock_clauses.h";
pub const NO_CLAUSES: &str = "CMOCK_NO_CLAUSES";

/// A library with one header and one source.
pub struct Framework {
    pub folder: PathBuf,
    name: &'static str,
}

impl Framework {
    pub fn header_name(&self) -> String {
        format!("{}.h", self.name)
    }

    pub fn source(&self) -> PathBuf {
        self.folder.join(format!("{}.c", self.name))
    }
}

pub struct Frameworks {
    pub unity: Framework,
    pub engine: Framework,
    pub cexception: Framework,
    missing_marks: OnceLock<Vec<Flag>>,
}

impl Frameworks {
    /// Takes Unity and CException from their variables, else from the project's include path, else the stand-in.
    pub fn provide(project: &Project, request: &Request, folder: &Path) -> Result<Self> {
        let embed = |name: &'static str, contents: Vec<(String, Vec<u8>)>| {
            let (folder, mut files) = (folder.join(name.to_lowercase()), Files::default());
            contents.into_iter().try_for_each(|(file, content)| files.add(folder.join(file), content))?;
            // Only this folder is ours to empty. The one above may be a checkout of cmock-host.
            replace_contents(&folder, &files)?;
            Ok(Framework { folder, name })
        };
        let (unity_files, cexception_files) =
            runtime::harness().into_iter().partition(|(file, _)| !file.starts_with("CException"));
        let engine = embed("cmock", runtime::engine())?;
        let choose = |name: &'static str, given: Option<&PathBuf>, variable: &str, stand_in| {
            let source = format!("{name}.c");
            let found = match given {
                Some(given) => Some(
                    find_in(&[given.join("src"), given.join("lib"), given.clone()], &source).ok_or_else(
                        || {
                            Diagnostic::error(format!(
                                "{variable} is {}, which holds no {source}",
                                given.display()
                            ))
                            .with_help("name a checkout, or unset the variable to use the built-in stand-in")
                        },
                    )?,
                ),
                None => find_in(&project.include_folders, format!("{name}.h"))
                    .map(|header| header.with_extension("c"))
                    .filter(|source| source.is_file()),
            };
            found.map_or_else(
                || embed(name, stand_in),
                |source| Ok(Framework { folder: folder_of(&source), name }),
            )
        };
        let unity = choose("unity", request.unity_dir.as_ref(), "UNITY_DIR", unity_files)?;
        let cexception =
            choose("CException", request.cexception_dir.as_ref(), "CEXCEPTION_DIR", cexception_files)?;
        Ok(Self { unity, engine, cexception, missing_marks: OnceLock::new() })
    }

    /// Flags that define, as nothing, the marks for the build that Unity 2.5 lacks.
    pub fn missing_marks(&self, project: &Project) -> &[Flag] {
        self.missing_marks.get_or_init(|| self.find_missing_marks(project))
    }

    fn find_missing_marks(&self, project: &Project) -> Vec<Flag> {
        let read = |header| std::fs::read(self.unity.folder.join(header)).unwrap_or_default();
        let headers = Source::new("", ["unity.h", "unity_internals.h"].map(read).concat());
        let headers = CFile::new(&headers);
        let mut marks = vec![("TEST_SOURCE_FILE", "path"), ("TEST_INCLUDE_PATH", "path")];
        marks.extend(project.source_mark.as_deref().map(|name| (name, "path")));
        if project.runner.conventions.use_param_tests {
            marks.extend(["TEST_CASE", "TEST_RANGE", "TEST_MATRIX"].map(|name| (name, "...")));
        }
        marks.retain(|(name, _)| !headers.macros().any(|known| known.name.is(name)));
        marks
            .iter()
            .map(|(name, parameters)| Flag::Define(Define::Set(format!("{name}({parameters})="))))
            .collect()
    }

    pub fn all(&self) -> [&Framework; 3] {
        [&self.unity, &self.engine, &self.cexception]
    }

    pub fn folders(&self) -> Vec<PathBuf> {
        self.all().map(|framework| framework.folder.clone()).into()
    }

    /// Whether a source or header is one of theirs, or a project's copy of one.
    pub fn owns(&self, file: &Path) -> bool {
        let stem = file.file_stem().unwrap_or_default();
        stem == "unity_internals" || self.all().iter().any(|framework| stem == framework.name)
    }
}

/// Whether a file is named like a part of one of them, in any copy.
pub fn is_framework_file(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_part = ["cmock_", "unity_"].iter().any(|start| name.starts_with(start)) && !name.ends_with(".c");
    is_part || ["cmock.c", "unity.c", "CException.c"].contains(&&*name)
}
