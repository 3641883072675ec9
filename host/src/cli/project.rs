//! The arguments that choose a project, for the commands that work in one.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use cmock_host::base::paths::canonical;
use cmock_host::config::{Config, is_project};
use cmock_host::diagnostic::{Diagnostic, Result};
use cmock_host::suite::{PROJECT_FILE, Request, read_config};

use super::Console;
use super::options::OptionArgs;

#[derive(Args)]
pub struct ProjectArgs {
    /// A Ceedling project's file [default: CEEDLING_PROJECT_FILE, else the nearest project.yml]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    project: Option<PathBuf>,
    /// Merge this into the project: a mixin's name, its path, or `=` and YAML
    #[arg(short, long, value_name = "MIXIN")]
    mixin: Vec<String>,
    #[command(flatten)]
    options: OptionArgs,
}

impl ProjectArgs {
    /// The configuration, and the project's folder if that is not the working folder.
    ///
    /// The named project, or else the nearest `project.yml`, is read before the flags, unless `-o` names a project.
    /// Without either a project or `-o`, the nearest `cmock.yml` is.
    pub fn configure(&self, paths: &[PathBuf]) -> Result<(Config, PathBuf)> {
        let (config, root) = self.read(paths)?;
        if !config.documents.iter().any(is_project) && (self.project.is_some() || !self.mixin.is_empty()) {
            return Err(Diagnostic::error(
                "`--project` and `--mixin` need a Ceedling project, which has `:paths:`",
            ));
        }
        Ok((config, root))
    }

    /// What `test` would be asked for these paths, once the project's folder has been entered, and that folder.
    pub fn request(&self, paths: Vec<PathBuf>) -> Result<(Request, Console, PathBuf)> {
        let (config, root) = self.configure(&paths)?;
        let console = Console::new(config.options.verbosity);
        console.report_all(&config.notices);
        let mut request = Request { paths, ..Request::new(config) };
        enter(&root, &mut request)?;
        Ok((request, console, root))
    }

    fn read(&self, paths: &[PathBuf]) -> Result<(Config, PathBuf)> {
        let read = |config: &mut Config, file: &Path| read_config(config, file, Path::new(""), &self.mixin);
        let given = self.options.apply(Config::default(), read)?;
        if given.documents.iter().any(is_project) && self.project.is_none() {
            return Ok((given, PathBuf::new()));
        }
        let variables = ["CEEDLING_PROJECT_FILE", "CEEDLING_MAIN_PROJECT_FILE"].map(std::env::var_os);
        let variable = variables.into_iter().flatten().find(|file| !file.is_empty());
        let mut found = Config::default();
        if let Some(file) = self.project.clone().or(variable.map(PathBuf::from)) {
            read(&mut found, &file)?;
            return Ok((self.options.apply(found, read)?, PathBuf::new()));
        }
        let options_file = || nearest("cmock.yml", paths).filter(|_| given.documents.is_empty());
        let Some(file) = nearest(PROJECT_FILE, paths).or_else(options_file) else {
            return Ok((given, PathBuf::new()));
        };
        let folder = file.parent().unwrap_or(Path::new(""));
        read_config(&mut found, &file, folder, &self.mixin)?;
        let root = if found.documents.iter().any(is_project) { folder.into() } else { PathBuf::new() };
        Ok((self.options.apply(found, read)?, root))
    }
}

/// The file of this name in the first path's folder or one above it, as far as that path goes, or else here.
fn nearest(name: &str, paths: &[PathBuf]) -> Option<PathBuf> {
    let folders = paths.first().into_iter().flat_map(|path| path.ancestors()).chain([Path::new("")]);
    let here = canonical(name).ok();
    let file = folders.map(|folder| folder.join(name)).find(|file| file.is_file())?;
    Some(if canonical(&file).ok() == here { name.into() } else { file })
}

pub fn absolute(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).map_err(|cause| Diagnostic::io("find", path, &cause))
}

/// Moves to a project's folder, from which its paths, its flags and its tests' data files start.
pub fn enter(root: &Path, request: &mut Request) -> Result<()> {
    if root == Path::new("") {
        return Ok(());
    }
    let inside = absolute(root)?;
    let options = &mut request.config.options;
    let plugins = options.plugins.iter_mut().filter_map(|plugin| plugin.path.as_mut());
    let lists = [
        &mut options.plugin_paths,
        &mut options.include_paths,
        &mut options.test_paths,
        &mut options.files_read,
    ]
    .into_iter()
    .flatten();
    let single = [&mut options.templates, &mut options.compile_commands, &mut request.build_root]
        .into_iter()
        .flatten();
    let tests = request.paths.iter_mut().filter(|path| path.exists());
    for path in plugins.chain(lists).chain(single).chain(tests) {
        let whole = absolute(path)?;
        // The same spelling as in a run from that folder, so that neither run makes the other build again.
        *path = whole.strip_prefix(&inside).map_or(whole.clone(), |rest| Path::new(".").join(rest));
    }
    if request.paths == [Path::new(".")] {
        // The project as a whole, which may have tests outside its folder.
        request.paths.clear();
    }
    std::env::set_current_dir(root).map_err(|cause| Diagnostic::io("enter", root, &cause))
}
