//! Makes the mocks that a test includes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::context::Context;
use super::prepare::Preparation;
use super::trimming;
use crate::base::diagnostic::{Diagnostic, Result, nearest};
use crate::base::output::Files;
use crate::base::paths::stays_inside;
use crate::base::source::Source;
use crate::c::Include;
use crate::c::flags::{Flag, PathUse};
use crate::config::{MockNames, MockedHeader, Names, Options};
use crate::mock::generate::Generated;
use crate::mock::model::{Outline, OutlinedFunction};
use crate::suite::disk::{children, tidy};
use crate::suite::project::Step;
use crate::test_file::{Mention, mock_name};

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

pub struct Mock {
    pub header: PathBuf,
    /// What its C names start with, if not its file's name.
    pub identifier: Option<String>,
    /// In this test's folder, unlike the files of `made`.
    pub files: Files,
    /// What its sources alone are compiled with.
    pub flags: Vec<Flag>,
    /// Each file whose inline functions are mocked, with its new text.
    pub rewritten: Vec<(PathBuf, Vec<u8>)>,
    pub has_more_context: bool,
    /// It has only what the executable lacks, and so says nothing on the source of its header.
    pub fills_gaps: bool,
    /// If it is trimmed, the names and symbols of the functions that it lacks.
    pub omitted: Option<Names>,
    pub made: Arc<Generated>,
}

impl Mock {
    /// The test names none of the omitted functions. They are there for "did you mean".
    pub fn outline(&self) -> Outline {
        let mut outline = self.made.known.clone();
        let omitted = self.omitted.iter().flatten().cloned();
        outline
            .functions
            .extend(omitted.map(|name| OutlinedFunction { name, ..OutlinedFunction::default() }));
        outline
    }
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
    pub fn mocked_header(&self, include: &Mention<Include>) -> Result<Option<Header>> {
        let Some(mocked) = self.mocked(include) else { return Ok(None) };
        let header = mocked.find(&self.include_path, &self.places.test).map(|path| tidy(&path));
        if header.is_none() && (!include.of.is_quoted || self.resolve(&include.of.name).is_some()) {
            // A header that only happens to be named like a mock.
            return Ok(None);
        }
        self.check_mockable(include)?;
        let header = match header {
            Some(path) => Some(path.into()),
            None => {
                let name = mocked.with_folder();
                self.system_header(&name)?.map(|path| Header { path, system_name: Some(name) })
            }
        };
        let name = mocked.name;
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

    /// A warning for an include that is not found, and would be a mock under another prefix.
    pub fn doubt_about_prefix(&self, include: &Mention<Include>) -> Option<Diagnostic> {
        let (prefix, header) = ["mock_", "Mock", "mock"].into_iter().find_map(|prefix| {
            let header = MockNames { prefix, suffix: "" }.header_of(&include.of.name)?;
            Some((prefix, header.find(&self.include_path, &self.places.test)?))
        })?;
        let warning =
            Diagnostic::warning(format!("{} is no mock, as those have other names here", include.of.name));
        let help =
            format!("include {}, or set `:mock_prefix: {prefix}` under `:cmock:`", self.mock_name(&header));
        Some(warning.at(include.location.clone()).with_help(help))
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

    /// The options of a mock whose header is not known yet. Other flags than its compiler's only choose functions.
    pub fn compiled_options(&self) -> Options {
        let mut options = Options { compiler_flags: self.flags.layout.clone(), ..self.options.clone() };
        options.fitting.choosing_flags =
            Some(self.flags.preprocess.clone()).filter(|flags| *flags != self.flags.layout);
        options
    }

    /// The functions that the executable must have a mock of, whatever the options say.
    pub fn wanted(&self) -> Names {
        self.set_ups.keys().chain(&self.findings.missing).cloned().collect()
    }

    /// Mocks `header`, so that the mock can be included as `name`.
    pub fn add_mock(
        &mut self,
        name: &str,
        header: &Header,
        options: &Options,
        context: &Context,
    ) -> Result<()> {
        if let Some((first, _)) = self.mocks.iter().find(|(_, mock)| mock.header == header.path) {
            let message = format!("{} is mocked twice, as {first} and as {name}", header.path.display());
            return Err(Diagnostic::error(message).with_help("remove one of the two includes"));
        }
        let hooks = &self.workspace.project.hooks;
        let mut make = || {
            hooks.around(Step::MockGenerate, &header.path, || self.make_mock(name, header, options, context))
        };
        let mock = if options.preprocess {
            hooks.around(Step::MockPreprocess, &header.path, make)?
        } else {
            make()?
        };
        self.keep_mock(name, mock)
    }

    /// The mock, without its being part of the executable yet.
    pub fn make_mock(
        &mut self,
        name: &str,
        header: &Header,
        options: &Options,
        context: &Context,
    ) -> Result<Mock> {
        let (options, own_flags) = self.options_for(name, header, options)?;
        let header = &header.path;
        let is_partial = header.starts_with(&self.places.partials);
        let can_trim = own_flags.is_empty() && !is_partial && trimming::can_be_joined(&options);
        let part = if self.findings.dependent_mocks.contains(name) {
            context.clone()
        } else {
            self.bearing_on(header, &options, context)
        };
        let with_context = |part: &Context| {
            let mut options = options.clone();
            let flags = [own_flags.clone(), part.apply(&mut options)].concat();
            options.compiler_flags.extend_from_slice(&flags);
            options.fitting.choosing_flags.iter_mut().for_each(|choosing| choosing.extend_from_slice(&flags));
            (options, flags)
        };
        // A source has read the header after these includes, so a type that it lacks alone is likely to be theirs.
        let lacks_types =
            || self.survey(header, &with_context(&part).0).is_ok_and(|survey| survey.has_unseen_types);
        let part = if context.is_for_header && part != *context && lacks_types() { context } else { &part };
        let attempt = |part: &Context| {
            let (mut options, flags) = with_context(part);
            let omitted = if can_trim { self.trim(header, &mut options, part != context)? } else { None };
            let (_, plain) = self.generate(header, &options)?;
            Ok((options, flags, omitted, plain, part != context))
        };
        let (mut options, flags, omitted, plain, has_more_context) = match attempt(part) {
            Err(_) if part != context => attempt(context),
            tried => tried,
        }?;
        self.fit(&plain, &mut options);
        let (made_for, made) = self.generate(header, &options)?;
        self.inputs.extend(made.inputs.iter().cloned().chain([header.clone()]));
        if options.fitting.is_system_header {
            self.refuse_macros(&made);
            self.warn_if_unused(header, &made);
        }

        let (mut files, mut rewritten) = (Files::default(), Vec::new());
        for (path, content) in made.files.iter() {
            match made.contents.copies.iter().find(|(_, copy)| copy == path) {
                Some((original, _)) if Source::read(original)?.bytes == content => {}
                Some((original, _)) => rewritten.push((original.clone(), content.to_owned())),
                None => {
                    let mut content = content.to_owned();
                    if omitted.is_some() && path.extension().is_some_and(|extension| extension != "c") {
                        content.extend(trimming::ending(name, &path.with_extension("c"))?.bytes());
                    }
                    files
                        .add(self.places.mocks.join(path.strip_prefix(&made_for).unwrap_or(path)), content)?;
                }
            }
        }
        let (identifier, fills_gaps) = (options.fitting.identifier, options.fitting.just.is_some());
        Ok(Mock {
            header: header.clone(),
            identifier,
            files,
            flags,
            rewritten,
            has_more_context,
            fills_gaps,
            omitted,
            made,
        })
    }

    pub fn keep_mock(&mut self, name: &str, mock: Mock) -> Result<()> {
        self.mock_files.merge(mock.files.clone())?;
        self.notices.extend(mock.made.own_notices());
        for function in &mock.made.contents.functions {
            self.mocked_functions.entry(function.name.clone()).or_default().push(function.condition.clone());
        }
        self.mocks.insert(name.into(), mock);
        Ok(())
    }

    /// The options for one header, and the flags that its own entries of `:headers` add.
    fn options_for(&self, name: &str, header: &Header, shared: &Options) -> Result<(Options, Vec<Flag>)> {
        let mut options = shared.for_header(&header.path)?.into_owned();
        let added = options.include_paths.iter().filter(|folder| !shared.include_paths.contains(folder));
        let mut flags: Vec<_> = added.map(|folder| Flag::Path(PathUse::Folder, folder.clone())).collect();
        flags.extend(options.defines.drain(..).map(Flag::Define));
        options.include_paths.clone_from(&shared.include_paths);
        // An entry of `:headers` may have replaced the list.
        for plugin in self.workspace.project.tracing_plugins() {
            if options.plugins.iter().all(|own| own.name != plugin.name) {
                options.plugins.push(plugin.clone());
            }
        }
        options.fitting.shows_results = true;
        options.subdir = None;
        options.skeleton = false;
        options.mock_path = tidy(&self.places.mocks.join(Path::new(name).parent().unwrap_or(Path::new(""))));
        let original = options.compiler().include_path().name_from(&options.mock_path, &header.path, None);
        if let Some(name) = &header.system_name {
            self.fit_to_system(name, &mut options);
        } else if header.path.file_name().unwrap_or_default() != &*original.name {
            // By its name alone, the compiler would find another header or none.
            options.orig_header_include_fmt = format!("#include {original}");
        }
        if !options.reading().preprocess {
            options.compiler_flags.splice(..0, self.workspace.toolchain.preprocessor.flags.iter().cloned());
        }
        if self.mocks.keys().any(|other| mock_name(other) == mock_name(name)) {
            options.fitting.identifier = Some(format!("{}_{}", mock_name(name), self.mocks.len()));
        }
        Ok((options, flags))
    }

    /// Asks for what this executable needs to be otherwise than in the `plain` mock, which other tests share.
    fn fit(&self, plain: &Generated, options: &mut Options) {
        if options.fitting.is_system_header {
            self.unwrap_if_missing(plain, options);
        }
        let (contents, findings, fitting) = (&plain.contents, self.findings, &mut options.fitting);
        let among = |names: &[String], is_wanted: &dyn Fn(&String) -> bool| -> Names {
            names.iter().filter(|name| is_wanted(name)).cloned().collect()
        };
        fitting.externs = among(&contents.externs_left_out, &|name| {
            self.set_ups.contains_key(name) || findings.missing.contains(name)
        });
        fitting.inlines = among(&contents.inlines_left_out, &|name| self.set_ups.contains_key(name));
        fitting.variables = among(&contents.variables, &|name| findings.missing.contains(name));

        let mocked = contents.functions.iter().map(|function| (&function.name, &function.condition));
        for (name, condition) in mocked.chain(fitting.externs.iter().map(|name| (name, &None))) {
            // Under two other conditions, each mock may be the only one.
            let covers =
                |earlier: &Option<String>| earlier.is_none() || condition.is_none() || earlier == condition;
            if name == "main"
                || self.mocked_functions.get(name).is_some_and(|earlier| earlier.iter().any(covers))
            {
                fitting.left_out.insert(name.clone());
            } else if findings.defined.contains(name) {
                fitting.defined_elsewhere.insert(name.clone());
            }
        }
    }
}
