//! Where a project keeps a source, its header and its test.

use std::path::{Path, PathBuf};

use super::stem_of;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::{first_in, is_same_file};
use crate::suite::Request;
use crate::suite::disk::{find_in, folder_of, tidy};
use crate::suite::project::{Project, base_of};

const HELP: &str = "name the source to test, as in `cmock-host new src/pump.c`";

pub struct Destinations<'a> {
    project: &'a Project,
    request: &'a Request,
    /// What the user has asked for: a path or a name, with or without an extension.
    name: &'a Path,
}

impl<'a> Destinations<'a> {
    pub fn new(project: &'a Project, request: &'a Request, name: &'a Path) -> Result<Self> {
        let text = name.to_string_lossy();
        let extensions = &project.extensions;
        let problem = if name.is_dir() && !Self::is_bare(name) || name.file_name().is_none() {
            "is a folder"
        } else if name.extension().is_some() && !extensions.is_source(&text) && !extensions.is_header(name) {
            "is no C source"
        } else if text.contains(['"', '\n', '\r']) {
            "cannot stand in an `#include`"
        } else if project.tests.iter().any(|test| is_same_file(test, name)) {
            "is a test file"
        } else {
            return Ok(Self { project, request, name });
        };
        Err(Diagnostic::error(format!("{text} {problem}")).with_help(HELP))
    }

    fn is_bare(name: &Path) -> bool {
        name.components().count() == 1
    }

    /// The source, and whether it has yet to be written.
    pub fn source(&self) -> Result<(PathBuf, bool)> {
        let extensions = &self.project.extensions;
        let spellings: Vec<_> = if extensions.is_source(&self.name.to_string_lossy()) {
            vec![self.name.into()]
        } else {
            extensions
                .source
                .iter()
                .map(|end| self.name.with_extension(end.trim_start_matches('.')))
                .collect()
        };
        if let Some(source) = spellings.iter().find(|source| source.is_file()) {
            return Ok((source.clone(), false));
        }
        let is_header = extensions.is_header(self.name) && self.name.is_file();
        let mut found: Vec<_> = self.project.sources.all().iter().cloned().collect();
        found.retain(|source| spellings.iter().any(|name| source.ends_with(name)));
        found.extend(is_header.then(|| self.project.source_of(self.name, self.name)).flatten());
        match &found[..] {
            [] => {}
            [source] => return Ok((source.clone(), false)),
            [one, other, ..] => {
                let (name, one, other) = (self.name.display(), one.display(), other.display());
                return Err(Diagnostic::error(format!("{name} could be {one} or {other}"))
                    .with_help("give the path of one"));
            }
        }
        if self.is_meant_as_test()? {
            return Err(Diagnostic::error(format!("{} is named like a test file", self.name.display()))
                .with_help(HELP));
        }
        let (folder, wanted) = (self.first_folder("source", &["src", "source"])?, &spellings[0]);
        let starts_here = !Self::is_bare(wanted)
            && (wanted.starts_with(&folder)
                || wanted.iter().next().is_some_and(|top| Path::new(top).is_dir()));
        if is_header && self.project.sources.all().iter().all(|other| folder_of(other) != folder_of(wanted)) {
            return Ok((tidy(&folder.join(wanted.file_name().unwrap_or_default())), true));
        }
        Ok((if starts_here || is_header { wanted.clone() } else { tidy(&folder.join(wanted)) }, true))
    }

    /// A module may have the prefix of tests too, but then its folder must say so.
    fn is_meant_as_test(&self) -> Result<bool> {
        let is_among_tests = self.name.starts_with(self.first_folder("test", &["test", "tests"])?);
        Ok(stem_of(self.name).starts_with(&self.project.test_prefix)
            && (Self::is_bare(self.name) || is_among_tests))
    }

    /// The header of a new source. It may exist.
    pub fn header_of(&self, source: &Path) -> Result<PathBuf> {
        let beside = source.with_extension(self.project.extensions.header[0].trim_start_matches('.'));
        let name = beside.file_name().unwrap_or_default();
        // One that has a source already belongs to a namesake.
        let is_free = |header: &PathBuf| self.project.source_of(header, source).is_none();
        let existing = find_in(&[folder_of(source)], name)
            .or_else(|| find_in(&self.project.include_folders, name).filter(is_free));
        if let Some(header) = existing {
            return Ok(header);
        }
        let sources = self.first_folder("source", &["src", "source"])?;
        let headers = self.first_folder("include", &["include", "inc"])?;
        let is_kept_apart = if self.project.is_plain {
            headers.is_dir()
        } else {
            !self.project.include_folders.contains(&folder_of(source)) && !source.starts_with(&headers)
        };
        Ok(if is_kept_apart && source.starts_with(sources) { tidy(&headers.join(name)) } else { beside })
    }

    /// Where the test of a source belongs. It is an error if there is one.
    pub fn test_of(&self, source: &Path) -> Result<PathBuf> {
        let project = self.project;
        let name = format!("{}{}{}", project.test_prefix, stem_of(source), project.extensions.source[0]);
        let own = folder_of(source);
        let likeness = |folder: &&PathBuf| {
            folder.iter().rev().zip(own.iter().rev()).take_while(|(one, other)| one == other).count()
        };
        let mirror = project.test_folders.iter().rev().max_by_key(likeness).filter(|best| likeness(best) > 0);
        let usual = match (project.options.test_paths.first(), project.is_plain) {
            (Some(named), true) => tidy(named),
            _ => self.first_folder("test", &["test", "tests"])?,
        };
        let is_usual = usual.is_dir() && (project.is_plain || project.test_folders.contains(&usual));
        let other = project.test_folders.first().filter(|_| !is_usual);
        // In a flat project, the working folder holds everything.
        let folder =
            mirror.filter(|folder| **folder != Path::new(".") || !is_usual).or(other).unwrap_or(&usual);

        let is_alone = project
            .sources
            .all()
            .iter()
            .all(|other| other.file_name() != source.file_name() || is_same_file(other, source));
        let elsewhere = project.tests.iter().find(|test| is_alone && test.ends_with(&name)).cloned();
        match elsewhere.or_else(|| first_in([folder], &name)) {
            Some(test) => Err(Diagnostic::error(format!("{} already exists", tidy(&test).display()))
                .with_help("it was left as it is")),
            None => Ok(tidy(&folder.join(name))),
        }
    }

    /// The first folder under a key of `:paths`, up to any glob. Without a project, the first `usual` that exists.
    fn first_folder(&self, key: &str, usual: &[&str]) -> Result<PathBuf> {
        let documents = self.request.config.documents.iter().rev();
        let entries =
            documents.filter_map(|document| document.at(&["paths", key])).flat_map(|list| list.items());
        for entry in entries.filter(|entry| !entry.is_map()) {
            let text = entry.text()?.replace('\\', "/");
            if !text.starts_with("-:") {
                let parts = Path::new(text.trim_start_matches("+:").trim()).iter();
                let fixed = parts.take_while(|part| !part.to_string_lossy().contains(['*', '?', '[', '{']));
                let folder = tidy(&fixed.collect::<PathBuf>());
                return Ok(if folder.is_file() { folder_of(&folder) } else { folder });
            }
        }
        let base = if self.project.is_plain { base_of(&folder_of(self.name)) } else { ".".into() };
        // Only a usual folder, as in `fw/src/pump.c`, says that the project starts somewhere else.
        let base = if base == folder_of(self.name) { Path::new(".") } else { &base };
        let mut folders = usual.iter().map(|name| tidy(&base.join(name)));
        Ok(folders.find(|folder| folder.is_dir()).unwrap_or_else(|| tidy(&base.join(usual[0]))))
    }
}
