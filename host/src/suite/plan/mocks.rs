//! Makes the mocks of one test.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::context::Context;
use super::mocked_header::Header;
use super::store::Store;
use super::subject::Subject;
use super::{system, trimming};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::base::source::Source;
use crate::c::flags::{Flag, PathUse};
use crate::c::{CFile, Compiler};
use crate::config::{Names, Options};
use crate::mock::generate::Generated;
use crate::mock::model::{Outline, OutlinedFunction};
use crate::partials;
use crate::suite::disk::{self, folder_of, tidy};
use crate::suite::project::Step;
use crate::test_file::mock_name;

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

    /// Fills in `files` and `rewritten`. The mock may have been made for the folder of another test.
    fn take_files(&mut self, name: &str, made_for: &Path, folder: &Path) -> Result<()> {
        for (path, content) in self.made.files.iter() {
            match self.made.contents.copies.iter().find(|(_, copy)| copy == path) {
                Some((original, _)) if Source::read(original)?.bytes == content => {}
                Some((original, _)) => self.rewritten.push((original.clone(), content.to_owned())),
                None => {
                    let mut content = content.to_owned();
                    if self.omitted.is_some() && path.extension().is_some_and(|extension| extension != "c") {
                        content.extend(trimming::ending(name, &path.with_extension("c"))?.bytes());
                    }
                    self.files.add(folder.join(path.strip_prefix(made_for).unwrap_or(path)), content)?;
                }
            }
        }
        Ok(())
    }
}

/// Those that have been made so far.
pub struct Mocks<'a> {
    subject: &'a Subject<'a>,
    store: &'a Store<'a>,
    /// What they are trimmed to, if they may be.
    needed_names: Option<HashSet<String>>,
    /// By the name under which each is included.
    pub by_name: IndexMap<String, Mock>,
    /// The conditions under which they have each function.
    conditions: HashMap<String, Vec<Option<String>>>,
    /// All that goes into the mock folder.
    pub files: Files,
}

impl<'a> Mocks<'a> {
    /// Starts with those of the test's Partials.
    pub fn new(subject: &'a Subject<'a>, store: &'a Store<'a>, text: &CFile<'_>) -> Result<Self> {
        let mut mocks = Self {
            subject,
            store,
            needed_names: trimming::needed_names(text, subject),
            by_name: IndexMap::new(),
            conditions: HashMap::new(),
            files: Files::default(),
        };
        for interface in &subject.partials.interfaces {
            let mut options = partials::mock_options(&subject.mock_options(), &subject.partials);
            options.include_paths.splice(..0, subject.partials.include_folders.iter().cloned());
            let name = subject.mock_name(interface);
            mocks.add(&name, &interface.clone().into(), &options, &Context::default())?;
        }
        Ok(mocks)
    }

    pub fn all(&self) -> impl Iterator<Item = &Mock> {
        self.by_name.values()
    }

    pub fn write(&self) -> Result<()> {
        disk::replace_contents(&self.subject.places.mocks, &self.files)
    }

    /// The folders of mocks, then those of Partials.
    pub fn generated_folders(&self) -> Vec<PathBuf> {
        let root = self.files.iter().next().map(|_| self.subject.places.mocks.clone());
        let mocks = self.all().flat_map(|mock| mock.files.iter()).map(|(path, _)| folder_of(path));
        let partials = self.subject.partials.include_folders.iter().cloned();
        Vec::from_iter(root.into_iter().chain(mocks).chain(partials).collect::<IndexSet<_>>())
    }

    /// Writes them, and gives the preprocessor that finds them.
    pub fn preprocessor(&self) -> Result<Compiler> {
        self.write()?;
        Ok(self.subject.preprocessor(&self.generated_folders()))
    }

    /// Mocks `header`, so that the mock can be included as `name`.
    pub fn add(&mut self, name: &str, header: &Header, options: &Options, context: &Context) -> Result<()> {
        if let Some((first, _)) = self.by_name.iter().find(|(_, mock)| mock.header == header.path) {
            let message = format!("{} is mocked twice, as {first} and as {name}", header.path.display());
            return Err(Diagnostic::error(message).with_help("remove one of the two includes"));
        }
        let hooks = &self.subject.project.hooks;
        let make =
            || hooks.around(Step::MockGenerate, &header.path, || self.make(name, header, options, context));
        let mock = if options.preprocess {
            hooks.around(Step::MockPreprocess, &header.path, make)?
        } else {
            make()?
        };
        self.keep(name, mock)
    }

    /// The mock, without its being part of the executable yet.
    pub fn make(&self, name: &str, header: &Header, options: &Options, context: &Context) -> Result<Mock> {
        let (options, own_flags) = self.options_for(name, header, options)?;
        let header = &header.path;
        let is_partial = header.starts_with(&self.subject.places.partials);
        let can_trim = own_flags.is_empty() && !is_partial && trimming::can_be_joined(&options);
        let part = if self.subject.findings.dependent_mocks.contains(name) {
            context.clone()
        } else {
            context.bearing_on(self.subject, header, &options)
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
            || self.store.survey(header, &with_context(&part).0).is_ok_and(|survey| survey.has_unseen_types);
        let part = if context.is_for_header && part != *context && lacks_types() { context } else { &part };
        let attempt = |part: &Context| {
            let (mut options, flags) = with_context(part);
            let omitted = if can_trim { self.trim(header, &mut options, part != context)? } else { None };
            let (_, plain) = self.store.generate(header, &options)?;
            Ok((options, flags, omitted, plain, part != context))
        };
        let (mut options, flags, omitted, plain, has_more_context) = match attempt(part) {
            Err(_) if part != context => attempt(context),
            tried => tried,
        }?;
        self.fit(&plain, &mut options);
        let (made_for, made) = self.store.generate(header, &options)?;
        self.subject.notes.read(made.inputs.iter().chain([header]));
        if options.fitting.is_system_header {
            system::refuse_macros(self.subject, &made);
            system::warn_if_unused(self.subject, header, &made);
        }

        let mut mock = Mock {
            header: header.clone(),
            identifier: options.fitting.identifier,
            files: Files::default(),
            flags,
            rewritten: Vec::new(),
            has_more_context,
            fills_gaps: options.fitting.just.is_some(),
            omitted,
            made,
        };
        mock.take_files(name, &made_for, &self.subject.places.mocks)?;
        Ok(mock)
    }

    /// Asks in `options` for a trimmed mock if that can be had, and returns the names and symbols that it lacks.
    fn trim(&self, header: &Path, options: &mut Options, has_more_context: bool) -> Result<Option<Names>> {
        let Some(needed) = &self.needed_names else { return Ok(None) };
        let survey = self.store.survey(header, options)?;
        Ok(survey.trim(needed, self.subject.findings, has_more_context).map(|(kept, omitted)| {
            options.fitting.trimmed_to = Some(kept);
            omitted
        }))
    }

    /// Makes a mock part of the executable.
    pub fn keep(&mut self, name: &str, mock: Mock) -> Result<()> {
        self.files.merge(mock.files.clone())?;
        self.subject.notes.tell(mock.made.own_notices());
        for function in &mock.made.contents.functions {
            self.conditions.entry(function.name.clone()).or_default().push(function.condition.clone());
        }
        self.by_name.insert(name.into(), mock);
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
        for plugin in self.subject.project.tracing_plugins() {
            if options.plugins.iter().all(|own| own.name != plugin.name) {
                options.plugins.push(plugin.clone());
            }
        }
        options.fitting.shows_results = true;
        options.subdir = None;
        options.skeleton = false;
        options.mock_path =
            tidy(&self.subject.places.mocks.join(Path::new(name).parent().unwrap_or(Path::new(""))));
        let original = options.compiler().include_path().name_from(&options.mock_path, &header.path, None);
        if let Some(name) = &header.system_name {
            system::fit_options(self.subject, name, &mut options);
        } else if header.path.file_name().unwrap_or_default() != &*original.name {
            // By its name alone, the compiler would find another header or none.
            options.orig_header_include_fmt = format!("#include {original}");
        }
        if !options.reading().preprocess {
            options
                .compiler_flags
                .splice(..0, self.subject.workspace.toolchain.preprocessor.flags.iter().cloned());
        }
        if self.by_name.keys().any(|other| mock_name(other) == mock_name(name)) {
            options.fitting.identifier = Some(format!("{}_{}", mock_name(name), self.by_name.len()));
        }
        Ok((options, flags))
    }

    /// Asks for what this executable needs to be otherwise than in the `plain` mock, which other tests share.
    fn fit(&self, plain: &Generated, options: &mut Options) {
        if options.fitting.is_system_header {
            system::unwrap_if_missing(self.subject, plain, options);
        }
        let (contents, findings, fitting) = (&plain.contents, self.subject.findings, &mut options.fitting);
        let among = |names: &[String], is_wanted: &dyn Fn(&String) -> bool| -> Names {
            names.iter().filter(|name| is_wanted(name)).cloned().collect()
        };
        fitting.externs = among(&contents.externs_left_out, &|name| {
            self.subject.set_ups.contains_key(name) || findings.missing.contains(name)
        });
        fitting.inlines = among(&contents.inlines_left_out, &|name| self.subject.set_ups.contains_key(name));
        fitting.variables = among(&contents.variables, &|name| findings.missing.contains(name));

        let mocked = contents.functions.iter().map(|function| (&function.name, &function.condition));
        for (name, condition) in mocked.chain(fitting.externs.iter().map(|name| (name, &None))) {
            // Under two other conditions, each mock may be the only one.
            let covers =
                |earlier: &Option<String>| earlier.is_none() || condition.is_none() || earlier == condition;
            if name == "main" || self.conditions.get(name).is_some_and(|earlier| earlier.iter().any(covers)) {
                fitting.left_out.insert(name.clone());
            } else if findings.defined.contains(name) {
                fitting.defined_elsewhere.insert(name.clone());
            }
        }
    }
}
