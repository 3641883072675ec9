//! Fills a folder that may already hold CMock, Unity or CException, and loses none of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{RuntimeFile, adapter_files, engine, glue, harness};
use crate::base::diagnostic::{Diagnostic, Result, Severity};
use crate::base::output::Files;
use crate::config::Adapter;

/// Each of our files that has a namesake in another product starts with a comment that holds this.
const MARK: &str = "cmock-host";

/// How far into a file its mark may be. The namesakes have their licence there.
const MARK_REACH: usize = 200;

/// A library that the stand-in imitates.
struct Library {
    title: &'static str,
    /// How the names of its files start.
    stem: &'static str,
    /// Where a CMock checkout keeps it.
    checkout: &'static str,
    /// Where its own checkout keeps the sources.
    sources: &'static str,
}

const UNITY: Library = Library { title: "Unity", stem: "unity", checkout: "vendor/unity", sources: "src" };
const CEXCEPTION: Library =
    Library { title: "CException", stem: "CException", checkout: "vendor/c_exception", sources: "lib" };

impl Library {
    fn stand_in(&self) -> impl Iterator<Item = RuntimeFile> {
        harness().into_iter().filter(|(name, _)| name.starts_with(self.stem))
    }
}

/// What `cmock-host runtime` writes. Nothing is on disk until [`Folder::write`] is called.
#[derive(Debug)]
pub struct Folder {
    root: PathBuf,
    /// By their paths from the root.
    files: BTreeMap<PathBuf, Vec<u8>>,
    notices: Vec<Diagnostic>,
}

impl Folder {
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), files: BTreeMap::new(), notices: Vec::new() }
    }

    /// Adds `cmock.c` and its headers.
    pub fn add_engine(&mut self) -> Result<()> {
        engine().into_iter().try_for_each(|(name, content)| self.displace(name.into(), content))
    }

    /// Adds the engine for another framework than Unity, and that framework's adapter.
    pub fn add_engine_for(&mut self, adapter: Adapter) -> Result<()> {
        self.add_engine()?;
        adapter_files(adapter).into_iter().try_for_each(|(name, content)| self.displace(name.into(), content))
    }

    /// Adds the stand-in for whichever of Unity and CException the folder lacks.
    pub fn add_harness(&mut self) -> Result<()> {
        for library in [UNITY, CEXCEPTION] {
            if !self.keeps_real(&library, Path::new(""))? {
                self.files.extend(library.stand_in().map(|(name, content)| (name.into(), content)));
            }
        }
        Ok(())
    }

    /// Adds `CMockHost.cmake`, which runs `program`.
    pub fn add_cmake(&mut self, program: &Path) -> Result<()> {
        self.add_glue(Path::new(""), glue::CMAKE, program)
    }

    /// Adds the Ceedling plugin, which runs `program`.
    pub fn add_ceedling(&mut self, program: &Path) -> Result<()> {
        self.add_glue(Path::new("cmock_host/lib"), glue::CEEDLING, program)
    }

    /// Shapes the folder like a CMock checkout, whose scripts run `program`.
    ///
    /// Its `vendor` folder keeps any real library. Otherwise it gets the one that is given, or the stand-in.
    pub fn add_drop_in(
        &mut self,
        program: &Path,
        unity: Option<&Path>,
        cexception: Option<&Path>,
    ) -> Result<()> {
        self.add_glue(Path::new("lib"), glue::DROP_IN, program)?;
        for (name, content) in engine() {
            self.displace(Path::new("src").join(name), content)?;
        }
        self.add_vendored(&UNITY, unity)?;
        self.add_vendored(&CEXCEPTION, cexception)?;
        for (name, content) in glue::DROP_IN_GAP_FILLERS {
            if self.foreign_content(Path::new(name))?.is_none() {
                self.files.entry(name.into()).or_insert_with(|| content.as_bytes().into());
            }
        }
        Ok(())
    }

    /// Writes the files, and returns notes on what was kept.
    pub fn write(self) -> Result<Vec<Diagnostic>> {
        let outdated = self.other_adapters()?;
        let mut files = Files::default();
        for (name, content) in self.files {
            files.add(self.root.join(name), content)?;
        }
        files.write()?;
        for path in outdated {
            fs::remove_file(&path).map_err(|cause| Diagnostic::io("remove", &path, &cause))?;
        }
        #[cfg(unix)]
        for (path, _) in files.iter().filter(|(_, content)| content.starts_with(b"#!")) {
            make_executable(path).map_err(|cause| Diagnostic::io("set the mode of", path, &cause))?;
        }
        Ok(self.notices)
    }

    /// What we wrote here for another framework. A build compiles every source in the folder, so that has to go.
    fn other_adapters(&self) -> Result<BTreeSet<PathBuf>> {
        let mut paths = BTreeSet::new();
        if self.files.contains_key(Path::new("cmock.c")) {
            for (name, _) in Adapter::ALL.into_iter().flat_map(adapter_files) {
                let path = self.root.join(&name);
                if !self.files.contains_key(Path::new(&name)) && path.is_file() && is_ours(&read(&path)?) {
                    paths.insert(path);
                }
            }
        }
        Ok(paths)
    }

    fn add_glue(&mut self, place: &Path, files: glue::Table, program: &Path) -> Result<()> {
        let line = [program.as_os_str().as_encoded_bytes(), b"\n"].concat();
        self.files.insert(place.join(glue::PROGRAM_NOTE), line);
        files
            .iter()
            .try_for_each(|(name, content)| self.displace(place.join(name), content.as_bytes().into()))
    }

    fn add_vendored(&mut self, library: &Library, given: Option<&Path>) -> Result<()> {
        let checkout = Path::new(library.checkout);
        let sources = checkout.join(library.sources);
        if self.keeps_real(library, &sources)? {
            return Ok(());
        }
        let Some(given) = given else {
            self.files.extend(library.stand_in().map(|(name, content)| (sources.join(name), content)));
            return Ok(());
        };
        let header = format!("{}.h", library.stem);
        if given.join(library.sources).join(&header).is_file() {
            let mut parts =
                [library.sources, "auto", "extras"].into_iter().filter(|part| given.join(part).is_dir());
            parts.try_for_each(|part| self.copy(&given.join(part), &checkout.join(part), ""))
        } else if given.join(&header).is_file() {
            self.copy(given, &sources, library.stem)
        } else {
            Err(Diagnostic::error(format!("{} holds no {header}", given.display()))
                .with_help(format!("name a checkout of {}, or none to get the stand-in", library.title)))
        }
    }

    /// Copies the entries of a folder whose names start with `prefix`.
    fn copy(&mut self, from: &Path, to: &Path, prefix: &str) -> Result<()> {
        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.depth() != 1 || entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes())
        };
        for entry in WalkDir::new(from).follow_links(true).into_iter().filter_entry(is_wanted) {
            let entry = entry.map_err(|cause| Diagnostic::io("read", from, &cause))?;
            if let (true, Ok(name)) = (entry.file_type().is_file(), entry.path().strip_prefix(from)) {
                let content = read(entry.path())?;
                self.displace(to.join(name), content)?;
            }
        }
        Ok(())
    }

    /// Whether the user's own copy of a library is at `place`. If so, the user is told that it stays.
    fn keeps_real(&mut self, library: &Library, place: &Path) -> Result<bool> {
        for (name, _) in library.stand_in().filter(|(_, content)| is_ours(content)) {
            if self.foreign_content(&place.join(name))?.is_some() {
                self.note(format!("the {} in {} is kept", library.title, self.root.join(place).display()));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds a file. Another product's file of that name is kept beside it, as it may hold the user's changes.
    fn displace(&mut self, name: PathBuf, content: Vec<u8>) -> Result<()> {
        let is_earlier_version = || !is_ours(&content) && name.file_name().is_some_and(is_only_ours);
        if let Some(old) = self.foreign_content(&name)?.filter(|old| *old != content && !is_earlier_version())
        {
            let mut copy = name.with_added_extension("orig");
            while self.foreign_content(&copy)?.is_some_and(|earlier| earlier != old) {
                copy.add_extension("orig");
            }
            let [from, to] = [&name, &copy].map(|name| self.root.join(name));
            self.note(format!("the earlier {} is kept as {}", from.display(), to.display()));
            self.files.insert(copy, old);
        }
        self.files.insert(name, content);
        Ok(())
    }

    /// What is on disk under a name, unless we wrote it.
    fn foreign_content(&self, name: &Path) -> Result<Option<Vec<u8>>> {
        let path = self.root.join(name);
        let content = path.is_file().then(|| read(&path)).transpose()?;
        Ok(content.filter(|content| !is_ours(content)))
    }

    fn note(&mut self, message: String) {
        self.notices.push(Diagnostic::new(Severity::Note, message));
    }
}

fn is_ours(content: &[u8]) -> bool {
    String::from_utf8_lossy(&content[..content.len().min(MARK_REACH)]).contains(MARK)
}

/// Our files that are named so have no namesakes, and need no mark.
fn is_only_ours(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b"cmock_")
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|cause| Diagnostic::io("read", path, &cause))
}

/// Lets whoever may read a script run it.
#[cfg(unix)]
fn make_executable(path: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    let mode = fs::metadata(path)?.permissions().mode();
    let wanted = mode | (mode & 0o444) >> 2;
    if wanted == mode { Ok(()) } else { fs::set_permissions(path, fs::Permissions::from_mode(wanted)) }
}
