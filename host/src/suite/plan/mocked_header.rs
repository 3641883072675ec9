//! Tells whether an include asks for a mock, and of which header.

use std::path::{Path, PathBuf};

use super::subject::Subject;
use super::system;
use crate::base::diagnostic::{Diagnostic, Result, nearest};
use crate::base::paths::stays_inside;
use crate::c::Include;
use crate::config::{MockNames, MockedHeader};
use crate::suite::disk::{children, tidy};
use crate::test_file::Mention;

/// A header to mock.
pub struct Header {
    pub path: PathBuf,
    /// What stands between its angle brackets, if it is the system's.
    pub system_name: Option<String>,
}

impl From<PathBuf> for Header {
    fn from(path: PathBuf) -> Self {
        Self { path, system_name: None }
    }
}

fn named_like_mock(subject: &Subject<'_>, include: &Mention<Include>) -> Option<MockedHeader> {
    let header = subject.options.mock_names().header_of(&include.of.name)?;
    // Without a prefix or a suffix, every name would be that of a mock.
    let is_renamed = !Path::new(&include.of.name).ends_with(&header.name);
    (is_renamed && !subject.project.extensions.is_source(&include.of.name)).then_some(header)
}

/// Whether this is `MockAll.h`, and the project has no header of either name.
pub fn is_mock_all(subject: &Subject<'_>, include: &Mention<Include>) -> Result<bool> {
    let Some(all) = named_like_mock(subject, include).filter(|header| header.name.starts_with("All.")) else {
        return Ok(false);
    };
    let is_ours = subject.resolve(&all.name).is_none() && subject.resolve(&include.of.name).is_none();
    if is_ours {
        check_mockable(subject, include)?;
    }
    Ok(is_ours)
}

/// The header that an include asks to have mocked.
pub fn mocked_header(subject: &Subject<'_>, include: &Mention<Include>) -> Result<Option<Header>> {
    let Some(mocked) = named_like_mock(subject, include) else { return Ok(None) };
    let header = mocked.find(&subject.include_path, &subject.places.test).map(|path| tidy(&path));
    if header.is_none() && (!include.of.is_quoted || subject.resolve(&include.of.name).is_some()) {
        // A header that only happens to be named like a mock.
        return Ok(None);
    }
    check_mockable(subject, include)?;
    let header = match header {
        Some(path) => Some(path.into()),
        None => {
            let name = mocked.with_folder();
            system::find_header(subject, &name)?.map(|path| Header { path, system_name: Some(name) })
        }
    };
    header.map(Some).ok_or_else(|| not_found(subject, &mocked.name).at(include.location.clone()))
}

fn not_found(subject: &Subject<'_>, name: &str) -> Diagnostic {
    let files = subject.include_path.folders.iter().flat_map(|folder| children(folder)).flatten();
    let headers = files.filter(|file| file.extension() == Path::new(name).extension());
    let stems: Vec<_> = headers.filter_map(|header| Some(header.file_stem()?.to_str()?.to_owned())).collect();
    let stem = name.rsplit_once('.').map_or("", |(stem, _)| stem);
    let guess = nearest(stem, stems.iter().map(String::as_str))
        .map(|stem| format!("did you mean to mock `{stem}`? If not, "));
    Diagnostic::error(format!("cannot find {name}, the header to mock")).with_help(
        guess.unwrap_or_default() + "add its folder with `-I`, or under `:paths: :include:` in a project",
    )
}

/// A warning for an include that is not found, and would be a mock under another prefix.
pub fn doubt_about_prefix(subject: &Subject<'_>, include: &Mention<Include>) -> Option<Diagnostic> {
    let (prefix, header) = ["mock_", "Mock", "mock"].into_iter().find_map(|prefix| {
        let header = MockNames { prefix, suffix: "" }.header_of(&include.of.name)?;
        Some((prefix, header.find(&subject.include_path, &subject.places.test)?))
    })?;
    let warning =
        Diagnostic::warning(format!("{} is no mock, as those have other names here", include.of.name));
    let help =
        format!("include {}, or set `:mock_prefix: {prefix}` under `:cmock:`", subject.mock_name(&header));
    Some(warning.at(include.location.clone()).with_help(help))
}

fn check_mockable(subject: &Subject<'_>, include: &Mention<Include>) -> Result<()> {
    let (problem, help) = match (subject.project.uses_mocks, stays_inside(&include.of.name)) {
        (false, _) => {
            ("is a mock, and this project has them switched off", "set `:use_mocks: true` under `:project:`")
        }
        (_, false) => {
            ("would be outside the folder of this test's mocks", "include the mock by its name alone")
        }
        _ => return Ok(()),
    };
    Err(Diagnostic::error(format!("{} {problem}", include.of.name))
        .at(include.location.clone())
        .with_help(help))
}
