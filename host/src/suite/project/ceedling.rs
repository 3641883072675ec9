//! The parts of a Ceedling project file that matter to a test build.

use std::path::Path;

use super::flags::FlagList;
use super::settings::{DERIVED, Settings, literal};
use super::shell::Shell;
use super::{Project, Tools, files, gcov, ruby};
use crate::base::diagnostic::Result;
use crate::config::{Node, Pattern};
use crate::suite::Request;
use crate::suite::disk::tidy;

/// The values of `:use_test_preprocessor`: whether it applies to tests, and to mocked headers.
const PREPROCESSING: [(&str, (bool, bool)); 4] =
    [("none", (false, false)), ("tests", (true, false)), ("mocks", (false, true)), ("all", (true, true))];

/// More threads than this would only use up memory.
const MAX_THREADS: usize = 256;

impl Project {
    /// What is needed before any file is looked for: the build root, the environment, hooks and reports.
    pub(super) fn read_ceedling_basics(&mut self, request: &Request) -> Result<()> {
        let settings = Settings(&request.config.documents);
        if request.build_root.is_none() {
            self.build_root = tidy(Path::new(settings.text(&["project", "build_root"])?.unwrap_or("build")));
        }
        self.environment = ruby::environment_of(settings.get(&["environment"])?, Path::new(""))?;
        self.read_plugins(&settings, &self.build_root.clone())
    }

    pub(super) fn read_ceedling(&mut self, request: &Request) -> Result<()> {
        let settings = Settings(&request.config.documents);
        self.read_switches(&settings)?;
        let folders = self.read_files(&settings)?;
        // Ceedling's next run would trip over our mocks in place of its own.
        if request.build_root.is_none() && self.build_root.join("test/results").is_dir() {
            self.build_root.push("cmock-host");
        }
        let shell = Shell::new(self.environment.clone());
        let [library_folders, mut libraries] = files::libraries(&settings, &shell, &folders["libraries"])?;
        libraries.splice(..0, std::mem::take(&mut self.libraries));
        self.tools =
            Tools::read(&settings, &shell, &folders, [&libraries, &library_folders], self.context())?;
        if !self.tools.linker.is_complete() {
            self.libraries = [library_folders, libraries].concat();
        }
        self.read_flags(&settings, &shell)?;
        let helpers = self.options.unity_helper_path.iter().filter_map(|header| header.file_name());
        self.options.includes.extend(helpers.map(|name| name.to_string_lossy().into_owned()));
        Ok(())
    }

    /// The name under which flags, defines and tools take the place of those for `test`.
    fn context(&self) -> &'static str {
        if self.coverage.is_some() { "gcov" } else { "test" }
    }

    fn read_switches(&mut self, settings: &Settings<'_>) -> Result<()> {
        self.uses_partials = settings.flag(&["project", "use_partials"])?.unwrap_or(false);
        self.uses_mocks = settings.flag(&["project", "use_mocks"])?.unwrap_or(true) || self.uses_partials;
        self.uses_exceptions = settings.flag(&["project", "use_exceptions"])?.unwrap_or(false);
        self.is_graceful |= settings.flag(&["test_build", "graceful_fail"])?.unwrap_or(false);
        self.source_mark = settings.text(&[DERIVED, "source_mark"])?.map(String::from);
        self.links_first_namesake = settings.flag(&[DERIVED, "links_first_namesake"])?.unwrap_or(false);
        self.links_deeply = settings.flag(&[DERIVED, "links_deeply"])?.unwrap_or(false);

        let choice = settings.get(&["project", "use_test_preprocessor"])?;
        let (tests, mocks) = choice.map(|node| node.choice(&PREPROCESSING)).transpose()?.unwrap_or_default();
        self.preprocesses_tests = tests || self.uses_partials || self.options.preprocess;
        // The preprocessor shows Ceedling 1.0 the includes that it would otherwise overlook.
        self.links_only_bare_names =
            !tests && settings.flag(&[DERIVED, "links_only_bare_names"])? == Some(true);
        self.options.preprocess |= mocks || self.uses_partials;

        // Tests that were written to run one at a time may share files.
        let cores = std::mem::replace(&mut self.test_threads, 1);
        for (key, threads) in
            [("compile_threads", &mut self.compile_threads), ("test_threads", &mut self.test_threads)]
        {
            let Some(node) = settings.get(&["project", key])? else { continue };
            match (literal(node)?, literal(node)?.parse::<usize>()) {
                ("auto", _) => *threads = cores,
                (_, Ok(count @ 1..)) => *threads = count.min(MAX_THREADS),
                _ => return Err(node.mismatch("a number of threads or `:auto`")),
            }
        }
        Ok(())
    }

    fn read_flags(&mut self, settings: &Settings<'_>, shell: &Shell) -> Result<()> {
        let flags_of = |node: Option<&Node>| FlagList::of(node, |item| shell.words(item));
        let context = self.context();
        let step = |name| -> Result<_> {
            Ok(settings.get(&["flags", context, name])?.or(settings.get(&["flags", "test", name])?))
        };
        self.compile.flags = flags_of(step("compile")?)?;
        self.preprocess.flags = flags_of(step("preprocess")?)?.or(self.compile.flags.clone());
        self.link_flags = flags_of(step("link")?)?;
        self.assemble_flags = flags_of(step("assemble")?.filter(|_| !self.extensions.assembly.is_empty()))?;
        for entry in settings.get(&[DERIVED, "flags_by_file"])?.map_or(Ok(&[][..]), Node::entries)? {
            let files = Pattern::new(&entry.name).map_err(|error| entry.key.blame(error))?;
            self.flags_by_file.push((files, entry.value.list(|item| shell.words(item))?.concat()));
        }
        self.compile.defines = self.read_defines(settings, shell, context)?;
        self.preprocess.defines = self.read_defines(settings, shell, "preprocess")?;
        Ok(())
    }

    fn read_defines(&self, settings: &Settings<'_>, shell: &Shell, context: &str) -> Result<FlagList> {
        let defines_at = |keys: &[&str]| FlagList::of(settings.get(keys)?, |item| shell.define(item));
        let mut list = FlagList::default();
        if settings.get(&["defines"])?.is_some_and(Node::is_map) {
            if settings.flag(&["defines", "use_test_definition"])? == Some(true) {
                list.add_test_name(settings.text(&[DERIVED, "test_definition_edge"])?.unwrap_or("_"));
            }
            list.append(
                defines_at(&["defines", context])?
                    .or(defines_at(&["defines", self.context()])?.or(defines_at(&["defines", "test"])?)),
            );
        } else {
            // One list for every kind of build.
            list.append(defines_at(&["defines"])?);
        }
        for keys in [["unity", "defines"], [DERIVED, "cmock_defines"], ["cexception", "defines"]] {
            list.append(defines_at(&keys)?);
        }
        let mock_prefix = format!("CMOCK_MOCK_PREFIX={}", self.options.mock_prefix);
        let mut implicit = Vec::new();
        if self.uses_mocks {
            implicit.push(mock_prefix.as_str());
        }
        if settings.text(&["project", "use_backtrace"])?.is_none_or(|way| !matches!(way, "none" | "false")) {
            implicit.push("UNITY_USE_COMMAND_LINE_ARGS");
        }
        let implicit = settings.texts(&[DERIVED, "implicit_defines"], &implicit)?;
        let names = implicit.iter().map(String::as_str).chain(self.runner.required_defines());
        let names = names.chain(gcov::DEFINES.into_iter().filter(|_| self.coverage.is_some()));
        list.add(names.map(|name| format!("-D{name}")));
        Ok(list)
    }
}
