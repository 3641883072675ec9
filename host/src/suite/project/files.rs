//! Finds a Ceedling project's tests, sources, include folders and libraries.

use std::collections::HashSet;
use std::path::PathBuf;

use indexmap::{IndexMap, IndexSet};

use super::lookalikes::is_cpp_for_unity;
use super::paths::{self, Kind};
use super::settings::{DERIVED, Settings, literal};
use super::shell::Shell;
use super::{Project, Sources};
use crate::base::diagnostic::Result;
use crate::suite::disk::{children, folder_of};

/// The keys under `:paths` that a test build uses.
const PATH_KEYS: [&str; 6] = ["test", "support", "source", "include", "libraries", "test_toolchain_include"];

/// The folders of each of those keys.
pub type Folders = IndexMap<&'static str, Vec<PathBuf>>;

impl Project {
    pub(super) fn read_files(&mut self, settings: &Settings<'_>) -> Result<Folders> {
        self.read_extensions(settings)?;
        let mut expand = |section, key, kind| {
            paths::expand(&settings.items(&[section, key])?, kind, &self.build_root, &mut self.notices)
        };
        let mut folders = Folders::new();
        for key in PATH_KEYS {
            folders.insert(key, expand("paths", key, Kind::Folders)?.applied_to(Vec::new()));
        }
        let [tests, support, sources, assembly, headers] =
            ["test", "support", "source", "assembly", "include"].map(|key| expand("files", key, Kind::Files));
        let folders_for = |purpose, default: &[&str]| -> Result<Vec<PathBuf>> {
            let keys = settings.texts(&[DERIVED, purpose], default)?;
            Ok(keys.iter().filter_map(|key| folders.get(key.as_str())).flatten().cloned().collect())
        };

        let extensions = &self.extensions;
        let compiled = [&extensions.source[..], &extensions.assembly].concat();
        let mut named_like_tests = files_in(&folders["test"], &self.test_prefix, &[String::new()])?;
        named_like_tests
            .retain(|file| extensions.is_source(&file.to_string_lossy()) || is_cpp_for_unity(file));
        self.test_folders.clone_from(&folders["test"]);
        self.tests = tests?.applied_to(named_like_tests.clone());
        let for_tests = folders["test"].iter().chain(&folders["support"]);
        self.folders_without_product =
            for_tests.filter(|folder| !folders["source"].contains(folder)).cloned().collect();
        let tests: HashSet<_> = self.tests.iter().chain(&named_like_tests).collect();
        let always_linked = files_in(&folders_for("always_linked_from", &["support"])?, "", &compiled)?;
        self.support_sources = support?.applied_to(always_linked);
        self.support_sources.retain(|file| !tests.contains(file));
        let found = files_in(&folders_for("sources_from", &["test", "source"])?, "", &compiled)?;
        let others =
            assembly?.applied_to(sources?.applied_to(found)).into_iter().filter(|file| !tests.contains(file));
        self.sources = Sources::new(self.support_sources.iter().cloned().chain(others));

        let folders_of = |files: Vec<PathBuf>| Vec::from_iter(files.iter().map(|file| folder_of(file)));
        let searched = [
            std::mem::take(&mut self.include_folders),
            folders_of(files_in(&folders["test"], "", &self.extensions.header)?),
            folders_for("headers_from", &["support", "include"])?,
            folders_of(headers?.applied_to(Vec::new())),
            self.read_dependencies(settings)?,
            folders["libraries"].clone(),
        ];
        self.include_folders = Vec::from_iter(searched.concat().into_iter().collect::<IndexSet<_>>());
        self.support_folders = folders_for("framework_headers_from", &["support"])?;
        self.toolchain_folders.clone_from(&folders["test_toolchain_include"]);
        Ok(folders)
    }

    fn read_extensions(&mut self, settings: &Settings<'_>) -> Result<()> {
        let extensions = &mut self.extensions;
        for (key, list) in [("source", &mut extensions.source), ("header", &mut extensions.header)] {
            let given = settings.texts(&["extension", key], &[])?;
            if !given.is_empty() {
                *list = given;
            }
        }
        if settings.flag(&["test_build", "use_assembly"])? == Some(true) {
            extensions.assembly = settings.texts(&["extension", "assembly"], &[".s"])?;
        }
        if let Some(text) = settings.text(&["extension", "executable"])? {
            extensions.executable = text.into();
        }
        self.test_prefix = settings.text(&["project", "test_file_prefix"])?.unwrap_or("test_").into();
        self.where_tests_are = format!(
            "the project's tests are `{}*{}` in the folders of `:paths: :test:`",
            self.test_prefix, extensions.source[0]
        );
        Ok(())
    }
}

/// The linker's words for each library folder, and those for each library.
pub fn libraries(settings: &Settings<'_>, shell: &Shell, folders: &[PathBuf]) -> Result<[Vec<String>; 2]> {
    let form = |key, default: &str| {
        settings
            .get(&["libraries", key])?
            .map_or_else(|| Ok(vec![default.to_owned()]), |node| shell.words(node))
    };
    let (path_flag, mut paths, mut names) = (form("path_flag", "-L${1}")?, Vec::new(), Vec::new());
    for folder in folders {
        paths.extend(path_flag.iter().map(|word| word.replace("${1}", &folder.to_string_lossy())));
    }
    let flag = settings.text(&["libraries", "flag"])?.unwrap_or("-l${1}");
    for name in [settings.items(&["libraries", "test"])?, settings.items(&["libraries", "system"])?].concat()
    {
        // An item may be several words, as in `-L lib -lx`.
        names.extend(shell.words(&name.with_text(flag.replace("${1}", literal(&name)?)))?);
    }
    Ok([paths, names])
}

/// The files in some folders whose names have a start and one of some ends.
fn files_in(folders: &[PathBuf], start: &str, ends: &[String]) -> Result<Vec<PathBuf>> {
    let fits = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(start) && ends.iter().any(|end| name.ends_with(end)) && !file.is_dir()
    };
    let all = folders.iter().map(|folder| children(folder)).collect::<Result<Vec<_>>>()?;
    Ok(all.into_iter().flatten().filter(fits).collect())
}
