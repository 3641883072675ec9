//! The parts of a Ceedling project file that matter to a test build.

use std::path::{Path, PathBuf};

use super::flags::{self, FlagList};
use super::paths::{self, Changes, Kind};
use super::{Project, Sources, Tools};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::config::{Node, Treatment};
use crate::suite::Request;
use crate::suite::disk::{children, tidy};

/// The values of `:use_test_preprocessor`: whether it applies to tests, and to mocked headers.
const PREPROCESSING: [(&str, (bool, bool)); 4] =
    [("none", (false, false)), ("tests", (true, false)), ("mocks", (false, true)), ("all", (true, true))];

/// More threads than this would only use up memory.
const MAX_THREADS: usize = 256;

/// The configuration files, of which the last to give a key wins.
pub struct Settings<'a>(&'a [Node]);

impl<'a> Settings<'a> {
    /// The value at a path of keys. Something other than a map on the way is an error.
    pub fn get(&self, keys: &[&str]) -> Result<Option<&'a Node>> {
        let find = |document: &'a Node| {
            keys.iter().try_fold(Some(document), |node, key| match node {
                Some(node) => node.entries().map(|_| node.get(key)),
                None => Ok(None),
            })
        };
        self.0.iter().rev().map(find).find_map(Result::transpose).transpose()
    }

    fn flag(&self, keys: &[&str]) -> Result<Option<bool>> {
        self.get(keys)?.map(Node::flag).transpose()
    }

    fn text(&self, keys: &[&str]) -> Result<Option<&'a str>> {
        self.get(keys)?.map(literal).transpose()
    }

    fn items(&self, keys: &[&str]) -> Result<Vec<Node>> {
        Ok(self.get(keys)?.map(Node::items).unwrap_or_default())
    }
}

/// The text of a value that the build needs, which therefore cannot be left to Ruby.
pub fn literal(node: &Node) -> Result<&str> {
    let text = node.text()?;
    if text.contains("#{") {
        let message = format!("`{}` holds inline Ruby, which cannot be evaluated", node.key_path());
        return Err(node
            .error(message)
            .with_help("write the value out, or pass it with `-I`, `-D` or CFLAGS"));
    }
    Ok(text)
}

impl Project {
    pub(super) fn read_ceedling(&mut self, request: &Request) -> Result<()> {
        let settings = Settings(&request.config.documents);
        if request.build_root.is_none() {
            self.build_root = tidy(Path::new(settings.text(&["project", "build_root"])?.unwrap_or("build")));
        }
        self.read_switches(&settings)?;
        self.read_files(&settings)?;
        // Ceedling's next run would trip over our mocks in place of its own.
        if request.build_root.is_none() && self.build_root.join("test/results").is_dir() {
            self.build_root.push("cmock-host");
        }
        self.read_flags(&settings)?;
        self.read_environment(&settings)?;
        let helpers = self.options.unity_helper_path.iter().filter_map(|header| header.file_name());
        self.options.includes.extend(helpers.map(|name| name.to_string_lossy().into_owned()));
        Ok(())
    }

    fn read_switches(&mut self, settings: &Settings<'_>) -> Result<()> {
        self.uses_partials = settings.flag(&["project", "use_partials"])?.unwrap_or(false);
        self.uses_mocks = settings.flag(&["project", "use_mocks"])?.unwrap_or(true) || self.uses_partials;
        self.uses_exceptions = settings.flag(&["project", "use_exceptions"])?.unwrap_or(false);
        self.is_graceful = settings.flag(&["test_build", "graceful_fail"])?.unwrap_or(false);

        // Before Ceedling 1.0 this was a switch.
        let choose =
            |node: &Node| node.flag().map(|is_on| (is_on, is_on)).or_else(|_| node.choice(&PREPROCESSING));
        let (tests, mocks) =
            settings.get(&["project", "use_test_preprocessor"])?.map(choose).transpose()?.unwrap_or_default();
        self.preprocesses_tests = tests || self.uses_partials || self.options.preprocess;
        self.options.preprocess |= mocks || self.uses_partials;
        if self.uses_partials {
            self.options.treat_inlines = Treatment::Exclude;
        }

        for (key, threads) in
            [("compile_threads", &mut self.compile_threads), ("test_threads", &mut self.test_threads)]
        {
            let Some(node) = settings.get(&["project", key])? else { continue };
            match (literal(node)?, literal(node)?.parse::<usize>()) {
                ("auto", _) => {}
                (_, Ok(count @ 1..)) => *threads = count.min(MAX_THREADS),
                _ => return Err(node.mismatch("a number of threads or `:auto`")),
            }
        }
        Ok(())
    }

    fn read_files(&mut self, settings: &Settings<'_>) -> Result<()> {
        let extensions = &mut self.extensions;
        let fields = [
            ("source", &mut extensions.source),
            ("header", &mut extensions.header),
            ("executable", &mut extensions.executable),
        ];
        for (key, extension) in fields {
            settings.text(&["extension", key])?.inspect(|text| *extension = (*text).into());
        }
        let prefix = settings.text(&["project", "test_file_prefix"])?.unwrap_or("test_");
        let (source, header) = (self.extensions.source.as_str(), self.extensions.header.as_str());
        self.where_tests_are =
            format!("the project's tests are `{prefix}*{source}` in the folders of `:paths: :test:`");

        let mut expand = |section, key, kind| -> Result<Changes> {
            paths::expand(&settings.items(&[section, key])?, kind, &self.build_root, &mut self.notices)
        };
        let mut folders =
            |key| expand("paths", key, Kind::Folders).map(|changes| changes.applied_to(Vec::new()));
        let [tests, sources, support, include, libraries] =
            ["test", "source", "support", "include", "libraries"].map(&mut folders);
        let (test_folders, source_folders, support_folders, library_folders) =
            (tests?, sources?, support?, libraries?);
        let mut files = |key| expand("files", key, Kind::Files);
        let (test_changes, source_changes) = (files("test")?, files("source")?);

        let in_test_folders = files_in(&test_folders, "", source)?;
        let named_like_tests = files_in(&test_folders, prefix, source)?;
        self.tests = test_changes.applied_to(named_like_tests.clone());
        let tests: std::collections::HashSet<_> = self.tests.iter().chain(&named_like_tests).collect();
        self.support_sources = files("support")?.applied_to(files_in(&support_folders, "", source)?);
        self.support_sources.retain(|file| !tests.contains(file));
        let sources =
            source_changes.applied_to([files_in(&source_folders, "", source)?, in_test_folders].concat());
        let sources = sources.into_iter().filter(|file| !tests.contains(file));
        self.sources = Sources::new(sources.chain(self.support_sources.iter().cloned()));

        let single_headers = files("include")?.applied_to(Vec::new());
        let with_headers = files_in(&test_folders, "", header)?;
        let folders_of =
            |files: &[PathBuf]| Vec::from_iter(files.iter().map(|file| crate::suite::disk::folder_of(file)));
        let folders = [
            folders_of(&with_headers),
            support_folders.clone(),
            include?,
            folders_of(&single_headers),
            library_folders.clone(),
        ];
        let folders = std::mem::take(&mut self.include_folders).into_iter().chain(folders.concat());
        self.include_folders = Vec::from_iter(folders.collect::<indexmap::IndexSet<_>>());
        self.support_folders = support_folders;
        self.read_libraries(settings, &library_folders)
    }

    fn read_libraries(&mut self, settings: &Settings<'_>, folders: &[PathBuf]) -> Result<()> {
        let fill = |key: &str, default: &str, value: &str| -> Result<Vec<String>> {
            let words = settings
                .get(&["libraries", key])?
                .map_or_else(|| Ok(vec![default.to_owned()]), flags::words)?;
            Ok(words.iter().map(|word| word.replace("${1}", value)).collect())
        };
        for folder in folders {
            self.libraries.extend(fill("path_flag", "-L${1}", &folder.to_string_lossy())?);
        }
        for name in
            [settings.items(&["libraries", "test"])?, settings.items(&["libraries", "system"])?].concat()
        {
            self.libraries.extend(fill("flag", "-l${1}", literal(&name)?)?);
        }
        Ok(())
    }

    fn read_flags(&mut self, settings: &Settings<'_>) -> Result<()> {
        let (tools, compile_flags, link_flags) = Tools::read(settings)?;
        self.tools = tools;
        self.link_flags.add(link_flags);
        if let Some(node) = settings.get(&["flags", "test", "link"])? {
            self.link_flags.read(node, flags::words)?;
        }
        // `:defines` may be one list for every kind of build.
        let common = settings.get(&["defines"])?.filter(|defines| !defines.is_map());
        let read = |list: &mut FlagList, defines: &str, flags: &str| -> Result<()> {
            list.add(["-DGNU_COMPILER".to_owned()].into_iter().chain(compile_flags.iter().cloned()));
            if common.is_none() && settings.flag(&["defines", "use_test_definition"])? == Some(true) {
                list.add_test_name();
            }
            let defines = match common {
                None => settings.get(&["defines", defines])?.or(settings.get(&["defines", "test"])?),
                common => common,
            };
            defines.map_or(Ok(()), |node| list.read(node, flags::define))?;
            let flags =
                settings.get(&["flags", "test", flags])?.or(settings.get(&["flags", "test", "compile"])?);
            flags.map_or(Ok(()), |node| list.read(node, flags::words))
        };
        read(&mut self.compile_flags, "test", "compile")?;
        read(&mut self.preprocess_flags, "preprocess", "preprocess")
    }

    fn read_environment(&mut self, settings: &Settings<'_>) -> Result<()> {
        for item in settings.items(&["environment"])? {
            for entry in item.entries()? {
                let name = entry.name.to_uppercase();
                let separator = match name.as_str() {
                    "PATH" if cfg!(windows) => ";",
                    "PATH" => ":",
                    _ => " ",
                };
                match entry.value.list(|part| literal(part).map(String::from)) {
                    Ok(parts) => self.environment.push((name, parts.join(separator))),
                    // Most such variables serve the release build, and the user's own environment still applies.
                    Err(error) => {
                        let warning = Diagnostic::warning(format!("{name} is not set: {}", error.message));
                        self.notices.push(entry.key.blame(warning));
                    }
                }
            }
        }
        Ok(())
    }
}

/// The files in some folders whose names have a start and an end.
fn files_in(folders: &[PathBuf], start: &str, end: &str) -> Result<Vec<PathBuf>> {
    let fits = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(start) && name.ends_with(end) && !file.is_dir()
    };
    let all = folders.iter().map(|folder| children(folder)).collect::<Result<Vec<_>>>()?;
    Ok(all.into_iter().flatten().filter(fits).collect())
}
