//! Makes the mocks that a test includes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::prepare::Preparation;
use crate::base::diagnostic::{Diagnostic, Result, nearest};
use crate::base::memo::Memo;
use crate::base::paths::stays_inside;
use crate::base::source::Source;
use crate::c::{CFile, Include};
use crate::config::{MockedHeader, Options, Treatment};
use crate::mock::generate::Generated;
use crate::suite::cache::{Digest, digest_of};
use crate::suite::disk::{children, folder_of, tidy};
use crate::suite::project::Step;
use crate::test_file::Mention;

/// The mocks of this run, each with the mock folder that it was made for. Tests that agree on the options share one.
pub type Mocks = Memo<Digest, Result<(PathBuf, Arc<Generated>)>>;

pub struct Mock {
    pub header: PathBuf,
    /// In this test's folder, unlike the files of `made`.
    pub sources: Vec<PathBuf>,
    /// Under `:treat_inlines`, the header's replacement.
    copy: Option<PathBuf>,
    pub made: Arc<Generated>,
}

impl Preparation<'_> {
    /// For `dir/Rate.h`, `MockRate.h`.
    pub fn mock_name(&self, header: &Path) -> String {
        let [stem, extension] =
            [header.file_stem(), header.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
        format!("{}.{extension}", self.options.mock_stem(&stem))
    }

    fn mocked(&self, include: &Mention<Include>) -> Option<MockedHeader> {
        let header = self.options.mock_names().header_of(&include.of.name)?;
        // Without a prefix or a suffix, every name would be that of a mock.
        let is_renamed = !Path::new(&include.of.name).ends_with(&header.name);
        (is_renamed && !self.workspace.project.extensions.is_source(&include.of.name)).then_some(header)
    }

    /// Whether this is `MockAll.h`, and the project has no header of either name.
    pub fn is_mock_all(&self, include: &Mention<Include>) -> Result<bool> {
        let Some(all) = self.mocked(include).filter(|header| header.name.starts_with("All.")) else {
            return Ok(false);
        };
        let is_ours = self.resolve(&all.name).is_none() && self.resolve(&include.of.name).is_none();
        if is_ours {
            self.check_mockable(include)?;
        }
        Ok(is_ours)
    }

    /// The header that an include asks to have mocked.
    pub fn mocked_header(&self, include: &Mention<Include>) -> Result<Option<PathBuf>> {
        let Some(mocked) = self.mocked(include) else { return Ok(None) };
        let header = mocked.find(&self.include_path, &self.places.test).map(|path| tidy(&path));
        let name = mocked.name;
        if header.is_none() && (!include.of.is_quoted || self.resolve(&include.of.name).is_some()) {
            // A header that only happens to be named like a mock.
            return Ok(None);
        }
        self.check_mockable(include)?;
        header.map(Some).ok_or_else(|| {
            let files = self.include_path.folders.iter().flat_map(|folder| children(folder)).flatten();
            let headers = files.filter(|file| file.extension() == Path::new(&name).extension());
            let stems: Vec<_> =
                headers.filter_map(|header| Some(header.file_stem()?.to_str()?.to_owned())).collect();
            let stem = name.rsplit_once('.').map_or("", |(stem, _)| stem);
            let guess = nearest(stem, stems.iter().map(String::as_str))
                .map(|stem| format!("did you mean to mock `{stem}`? If not, "));
            Diagnostic::error(format!("cannot find {name}, the header to mock"))
                .at(include.location.clone())
                .with_help(
                    guess.unwrap_or_default()
                        + "add its folder with `-I`, or under `:paths: :include:` in a project",
                )
        })
    }

    fn check_mockable(&self, include: &Mention<Include>) -> Result<()> {
        let (problem, help) = match (self.workspace.project.uses_mocks, stays_inside(&include.of.name)) {
            (false, _) => (
                "is a mock, and this project has them switched off",
                "set `:use_mocks: true` under `:project:`",
            ),
            (_, false) => {
                ("would be outside the folder of this test's mocks", "include the mock by its name alone")
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::error(format!("{} {problem}", include.of.name))
            .at(include.location.clone())
            .with_help(help))
    }

    /// Mocks `header`, so that the mock can be included as `name`.
    pub fn add_mock(&mut self, name: &str, header: &Path, mut options: Options) -> Result<()> {
        if let Some((first, _)) = self.mocks.iter().find(|(_, mock)| mock.header == header) {
            let message = format!("{} is mocked twice, as {first} and as {name}", header.display());
            return Err(Diagnostic::error(message).with_help("remove one of the two includes"));
        }
        let subfolder = Path::new(name).parent().unwrap_or(Path::new(""));
        let file_name = header.file_name().unwrap_or_default();
        options.subdir = None;
        options.skeleton = false;
        options.mock_path = tidy(&self.places.mocks.join(subfolder));
        let is_copied = options.treat_inlines == Treatment::Include;
        let original = options.compiler().include_path().name_from(&options.mock_path, header, None);
        // By its name alone, the compiler would find another header or none.
        if !is_copied && file_name != &*original.name {
            options.orig_header_include_fmt = format!("#include {original}");
        }

        let copy = is_copied.then(|| options.mock_path.join(file_name));
        let key = digest_of(&(header, subfolder, &options.compiler(), &options.skip));
        let make = || {
            let made = self.planner.generator()?.generate_with(header, &options)?;
            Ok((self.places.mocks.clone(), Arc::new(made)))
        };
        let hooks = &self.workspace.project.hooks;
        let generate = || hooks.around(Step::MockGenerate, header, || self.planner.mocks.get(key, make));
        let (made_for, made) = if options.preprocess {
            hooks.around(Step::MockPreprocess, header, generate)?
        } else {
            generate()?
        };
        let mut sources = Vec::new();
        for (path, content) in made.files.iter() {
            let path = self.places.mocks.join(path.strip_prefix(&made_for).unwrap_or(path));
            if path.extension().is_some_and(|extension| extension == "c") {
                sources.push(path.clone());
            }
            self.mock_files.add(path, content)?;
        }
        self.notices.extend(made.notices.iter().cloned());
        self.inputs.extend(made.inputs.iter().cloned().chain([header.into()]));
        self.mocks.insert(name.into(), Mock { header: header.into(), sources, copy, made });
        Ok(())
    }

    /// The copies for `:treat_inlines` that a source would miss, as a header beside it is found before any other.
    /// Included first, they keep the original out through its guard.
    pub fn hidden_copies(&self, source: &Path) -> Vec<PathBuf> {
        let has_guard =
            |header: &Path| Source::read(header).is_ok_and(|source| CFile::new(&source).has_guard());
        let beside = self
            .mocks
            .values()
            .filter(|mock| mock.copy.is_some() && folder_of(&mock.header) == folder_of(source));
        beside.filter(|mock| has_guard(&mock.header)).filter_map(|mock| mock.copy.clone()).collect()
    }
}
