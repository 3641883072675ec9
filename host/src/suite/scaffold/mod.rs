//! Writes the files that a user starts from: a configuration, a module, and a source's first test. None is replaced.

mod configuration;
mod destinations;
mod first_test;
mod needs;

use std::fs;
use std::path::{Path, PathBuf};

pub use configuration::write_configuration;
use serde_json::json;

use super::Request;
use super::disk::{folder_of, tidy};
use super::project::Project;
use crate::base::c_text::identifier;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::c::Include;
use crate::c::token::Token;
use crate::config::{NoPrototypes, Options, Treatment};
use crate::mock::generate::Generator;
use crate::templates::render;
use destinations::Destinations;

pub struct Written {
    pub test: PathBuf,
    /// The header and the source, if they are new too.
    pub module: Vec<PathBuf>,
    pub notices: Vec<Diagnostic>,
}

/// Writes the test of the source that `name` stands for. If there is no such source, it writes a module first.
pub fn write_test(name: &Path, mut request: Request) -> Result<Written> {
    let name = tidy(name);
    // A test is looked for around its source, and one that does not exist yet around its folder.
    request.paths = vec![name.clone()];
    let project = Project::survey(&request)?;
    let destinations = Destinations::new(&project, &request, &name)?;
    let (source, is_new) = destinations.source()?;
    let test = destinations.test_of(&source)?;

    let mut module = Vec::new();
    let mut write = || {
        if is_new {
            write_module(&source, &destinations.header_of(&source)?, &project, &mut module)?;
        }
        let grown = is_new.then(|| Project::survey(&request)).transpose()?;
        let (text, notices) = first_test::text(grown.as_ref().unwrap_or(&project), &source, &test)?;
        create(&test, text).map(|()| notices)
    };
    let notices = write().inspect_err(|_| module.iter().for_each(|file| drop(fs::remove_file(file))))?;
    Ok(Written { test, module, notices })
}

/// The source gets an empty function for each that the header declares. A header that exists is kept.
fn write_module(source: &Path, header: &Path, project: &Project, written: &mut Vec<PathBuf>) -> Result<()> {
    if !header.exists() {
        let name = c_name(&stem_of(source));
        create(header, render("new/header.h", &json!({ "name": name }))?)?;
        written.push(header.into());
    }
    let options = Options {
        skeleton: true,
        skeleton_path: Some(folder_of(source)),
        include_paths: project.include_folders.clone(),
        when_no_prototypes: NoPrototypes::Ignore,
        treat_externs: Treatment::Include,
        ..Options::default()
    };
    let include = options.compiler().include_path().name_from(&folder_of(source), header, None);
    let skeleton = Generator::new(options)?.generate(header)?;
    let text = skeleton.files.iter().map(|(_, text)| String::from_utf8_lossy(text)).collect::<String>();
    let bare = Include::quoted(header.file_name().unwrap_or_default().to_string_lossy());
    create(source, text.replacen(&bare.to_string(), &include.to_string(), 1))?;
    written.push(source.into());
    Ok(())
}

fn create(path: &Path, text: String) -> Result<()> {
    let mut files = Files::default();
    files.add(path, text)?;
    files.create()
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// For `7-segment`, `module_7_segment`.
fn c_name(stem: &str) -> String {
    let start = if stem.starts_with(char::is_alphabetic) { "" } else { "module_" };
    format!("{start}{}", identifier(stem))
}

fn spelling(tokens: &[Token<'_>]) -> String {
    let parts = tokens.iter().flat_map(|token| [if token.after_space { " " } else { "" }, &token.text]);
    parts.collect::<String>().trim().into()
}
