//! Writes a test's Partials and their mocks for another build system, and says how that build has to change.

use std::path::{Path, PathBuf};

use super::{Partials, Request, generate, mock_options};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::with_slashes;
use crate::base::source::Source;
use crate::c::{CFile, depfile};
use crate::config::Options;
use crate::mock::generate::Generator;

/// Each kind of change, as `docs/partials-command.md` names it, with its paths or flags.
pub type BuildChanges = [(&'static str, Vec<String>); 7];

/// What the mocks of the interfaces add to a build.
#[derive(Default)]
struct Mocks {
    sources: Vec<PathBuf>,
    link_flags: Vec<String>,
}

/// Warnings and notes go to `notices`, also if it then fails.
pub fn write_for_build(
    request: &Request<'_>,
    depfile: Option<&Path>,
    notices: &mut Vec<Diagnostic>,
) -> Result<BuildChanges> {
    let mut partials = generate(&CFile::new(&Source::read(request.test)?), request)?.unwrap_or_default();
    notices.append(&mut partials.notices);
    // The interfaces are read from disk.
    partials.files.write()?;
    let mocks = add_mocks(&mut partials, request, notices)?;
    if let Some(path) = depfile {
        let inputs = [&request.options.files_read[..], &partials.inputs].concat();
        depfile::add_to(&mut partials.files, path, None, &inputs)?;
    }
    partials.files.write()?;

    if !partials.include_folders.is_empty() {
        partials.include_folders.extend(request.options.include_paths.iter().cloned());
    }
    let spelled =
        |paths: &[PathBuf]| paths.iter().map(|path| with_slashes(path).display().to_string()).collect();
    Ok([
        ("add", spelled(&partials.add_sources)),
        ("add-mock", spelled(&mocks.sources)),
        ("drop", spelled(&partials.drop_sources)),
        ("include-path", spelled(&partials.include_folders)),
        ("force-include", spelled(&partials.forced_includes)),
        ("flag", partials.flags),
        ("link-flag", mocks.link_flags),
    ])
}

fn add_mocks(partials: &mut Partials, request: &Request<'_>, notices: &mut Vec<Diagnostic>) -> Result<Mocks> {
    let mut mocks = Mocks::default();
    if partials.interfaces.is_empty() {
        return Ok(mocks);
    }
    let options = Options { mock_path: request.folder.into(), ..mock_options(request.options, partials) };
    let generator = Generator::new(options)?;
    for interface in &partials.interfaces {
        let mock = generator.generate(interface)?;
        let (errors, others): (Vec<_>, Vec<_>) = mock.notices.into_iter().partition(Diagnostic::is_error);
        notices.extend(others);
        errors.into_iter().try_for_each(Err)?;
        let paths = mock.files.iter().map(|(path, _)| path.to_owned());
        mocks.sources.extend(paths.filter(|path| path.extension().is_some_and(|extension| extension == "c")));
        mocks.link_flags.extend(mock.link_flags);
        partials.inputs.extend(mock.inputs);
        partials.files.merge(mock.files)?;
    }
    Ok(mocks)
}
