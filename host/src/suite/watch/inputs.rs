//! The files and folders that a build depends on.

use std::collections::BTreeSet;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::base::paths::resolved;
use crate::c::is_cpp;
use crate::suite::cache::trace::Snapshot;
use crate::suite::disk::folder_of;
use crate::suite::project::Project;

/// A new file of one of these kinds may be a test, a source, or take the place of another file.
const EXTENSIONS: [&str; 10] = [".c", ".h", ".hpp", ".gch", ".pch", ".yml", ".yaml", ".lua", ".wasm", ".hbs"];

/// Its paths are absolute, and have no links in them. Nothing is ever taken out, as a failed run reads only a part.
#[derive(Debug, Default)]
pub struct Inputs {
    /// Those that were read, and those that were looked for in vain.
    pub(super) files: BTreeSet<PathBuf>,
    /// Those that were searched.
    pub(super) folders: BTreeSet<PathBuf>,
    build_roots: BTreeSet<PathBuf>,
    /// Those that a run writes for editors.
    databases: BTreeSet<PathBuf>,
    /// Those of the project's sources and headers.
    extensions: Vec<String>,
    /// Then any file may be what a hook makes a source from.
    pub(super) has_hooks: bool,
    /// When the first hooks of the latest run were done, if it has some.
    pub(super) hooks_ended: Option<SystemTime>,
}

impl Inputs {
    /// The project may be read only in part.
    pub fn add_project(&mut self, project: &Project, hooks_ended: SystemTime) {
        let options = &project.options;
        let plugins = options.plugins.iter().filter_map(|plugin| plugin.path.as_ref());
        let (plugin_folders, plugin_files): (Vec<_>, Vec<_>) = plugins.partition(|path| path.is_dir());
        let files = options.files_read.iter().chain(&options.unity_helper_path).chain(plugin_files);
        self.files.extend(files.map(|file| resolved(file)));
        let of_sources = BTreeSet::from_iter(
            project.sources.all().iter().chain(&project.tests).map(|file| folder_of(file)),
        );
        let lists = [&project.test_folders, &project.include_folders, &options.plugin_paths];
        let folders =
            lists.into_iter().flatten().chain(&of_sources).chain(&options.templates).chain(plugin_folders);
        self.folders.extend(folders.map(|folder| resolved(folder)));
        self.build_roots.insert(resolved(&project.build_root));
        self.databases.extend(project.editor_databases.iter().map(|file| resolved(file)));
        let kinds = &project.extensions;
        self.extensions = [&kinds.source[..], &kinds.header, &kinds.assembly].concat();
        self.has_hooks = !project.hooks.is_empty();
        self.hooks_ended = self.has_hooks.then_some(hooks_ended);
    }

    pub(super) fn add_consulted(&mut self, snapshot: &Snapshot) {
        let (files, folders) = snapshot.consulted();
        self.files.extend(files.iter().map(|file| resolved(file)));
        self.folders.extend(folders.iter().map(|folder| resolved(folder)));
    }

    /// Whether it is one of the inputs, or a folder that holds one.
    pub(super) fn leads_to_one(&self, path: &Path) -> bool {
        let leads_into = |paths: &BTreeSet<PathBuf>| {
            let mut from_here = paths.range::<Path, _>((Bound::Included(path), Bound::Unbounded));
            from_here.next().is_some_and(|next| next.starts_with(path))
        };
        leads_into(&self.files) || leads_into(&self.folders)
    }

    /// Whether a run writes it. Of the other files in a build root, only inputs count.
    pub(super) fn is_product(&self, path: &Path) -> bool {
        let is_searched = path.parent().is_some_and(|folder| self.folders.contains(folder));
        let is_spare = |root: &PathBuf| path.starts_with(root) && !is_searched && !self.leads_to_one(path);
        let is_made_for = |root: &PathBuf| root.starts_with(path) && path.is_dir();
        self.is_in_ours(path)
            || self.databases.contains(path)
            || self.build_roots.iter().any(|root| is_spare(root) || is_made_for(root))
    }

    /// Whether it is in one of the folders that a run fills.
    pub(super) fn is_in_ours(&self, path: &Path) -> bool {
        let mut inside = self.build_roots.iter().filter_map(|root| path.strip_prefix(root).ok());
        inside.any(|rest| rest.starts_with("test") || rest.starts_with("vendor"))
    }

    pub(super) fn is_code(&self, path: &Path) -> bool {
        let name = path.to_string_lossy();
        is_cpp(path) || self.extensions.iter().any(|extension| name.ends_with(extension))
    }

    /// Whether a build may come to read it.
    pub(super) fn may_have(&self, path: &Path) -> bool {
        let name = path.to_string_lossy();
        self.leads_to_one(path)
            || self.is_code(path)
            || EXTENSIONS.iter().any(|extension| name.ends_with(extension))
            || path.is_dir()
            || self.files.iter().any(|file| file.file_name() == path.file_name())
    }
}
