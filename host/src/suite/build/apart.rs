//! Compiles a file that goes into no executable.

use std::path::{Path, PathBuf};

use super::objects::{Job, Objects};
use crate::base::diagnostic::Result;
use crate::c::flags::Flag;
use crate::suite::workspace::toolchain::searched_folders;

/// Returns the object. The flags and the include path are those of a test that uses the file, if `user` names one.
///
/// Otherwise the project's matchers choose flags by the file's own path.
pub fn compile_apart(
    objects: &Objects<'_>,
    file: &Path,
    user: Option<(&Path, &[PathBuf])>,
    more_flags: &[Flag],
) -> Result<PathBuf> {
    let workspace = objects.workspace;
    let project = workspace.project;
    let own_folders = [
        project.include_folders_for(file),
        workspace.frameworks.folders(),
        project.toolchain_folders.clone(),
    ]
    .concat();
    let (test, folders) = user.unwrap_or((file, &own_folders));
    let flags = workspace.toolchain.flags_for(test)?;
    let (places, searched) =
        (workspace.layout.places(file), searched_folders(project, folders, &flags.compile));
    let job = Job {
        source: file,
        flags: [&flags.of(file), more_flags].concat(),
        generated_folders: &[],
        folders,
        forced_includes: Vec::new(),
        view: &workspace.view(&places, &searched),
    };
    objects.compile(&job).map(|(object, _)| object.path.clone())
}
