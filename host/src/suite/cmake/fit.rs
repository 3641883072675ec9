//! Sees to it that the calls of an executable reach its mocks.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::advice::refuse_shared_functions;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::base::paths::{folder_of, identity};
use crate::base::source::Source;
use crate::c::compiler::may_be_builtin;
use crate::c::flags::Flag;
use crate::c::outline::{Outline, defined_functions};
use crate::c::{CFile, Include, IncludePath};
use crate::mock::generate::{Generated, MockedFunction};
use crate::runner::Runner;
use crate::suite::build::References;
use crate::suite::plan::PRODUCT_MAIN;
use crate::suite::plan::library::{LibraryFlags, NEEDED};
use crate::templates::render;

/// What a library of mocks tells the tests that link it. It lies in the mocks' folder, from which its paths start.
#[derive(Default, Serialize, Deserialize)]
pub struct Manifest(Vec<Mock>);

#[derive(Serialize, Deserialize)]
struct Mock {
    files: Vec<PathBuf>,
    functions: Vec<MockedFunction>,
    keeps_real: bool,
    /// The identity of each file whose inline functions are mocked, and its copy.
    copies: Vec<(PathBuf, PathBuf)>,
}

impl Manifest {
    pub fn add(&mut self, generated: &Generated, folder: &Path) {
        let inside = |path: &Path| PathBuf::from(path.strip_prefix(folder).unwrap_or(path));
        let copies =
            generated.contents.copies.iter().map(|(original, copy)| (identity(original), inside(copy)));
        self.0.push(Mock {
            files: generated.files.iter().map(|(path, _)| inside(path)).collect(),
            functions: generated.contents.functions.clone(),
            keeps_real: generated.keeps_real,
            copies: copies.collect(),
        });
    }

    pub fn json(&self) -> Result<String> {
        super::json(self)
    }

    fn read(path: &Path) -> Result<Vec<Mock>> {
        let Self(mut mocks) = super::read_json(path)?;
        for mock in &mut mocks {
            for file in mock.files.iter_mut().chain(mock.copies.iter_mut().map(|(_, copy)| copy)) {
                *file = identity(&folder_of(path).join(&*file));
            }
        }
        Ok(mocks)
    }
}

/// What CMake puts into an executable.
pub struct Parts<'a> {
    pub test: &'a Path,
    /// Those of its own target.
    pub sources: &'a [PathBuf],
    /// These are compiled for other executables too, so nothing can be mended in them.
    pub library_sources: &'a [PathBuf],
    pub manifests: &'a [PathBuf],
}

/// A call that may miss a mock. That is an error if the test sets the function up.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Hazard {
    function: MockedFunction,
    /// All is well if a library does refer to the function.
    is_in_library: bool,
    pub error: Diagnostic,
}

impl Hazard {
    pub fn is_real(&self, all: &References, libraries: &References) -> bool {
        let is_reached = self.is_in_library && libraries.want(&self.function.symbol);
        all.want(&self.function.descriptor) && !is_reached
    }
}

/// What every source of a test's target is compiled with.
#[derive(Default)]
pub struct Fit {
    /// A copy that comes first defines the guard of its original.
    copies: Vec<PathBuf>,
    builtins: BTreeSet<String>,
    /// The functions of the C library that Unity needs and a source defines.
    replaced: BTreeSet<String>,
    renames_main: bool,
    pub(super) hazards: Vec<Hazard>,
    pub inputs: Vec<PathBuf>,
}

impl Fit {
    /// Without a runner, the sources bring `main` and the framework's output is not ours to protect.
    pub fn find(parts: &Parts<'_>, include_path: &IncludePath, runner: Option<&Runner<'_>>) -> Result<Self> {
        let manifests = parts.manifests.iter().map(|path| Manifest::read(path));
        let mut mocks: Vec<_> = manifests.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let originals: HashSet<_> =
            mocks.iter().flat_map(|mock| &mock.copies).map(|(file, _)| file.clone()).collect();
        let roots = parts.sources.iter().map(PathBuf::as_path).chain([parts.test]);
        let reached = reached_from(roots, include_path, &originals);
        let is_used = |mock: &Mock| {
            let is_copy = |file: &PathBuf| mock.copies.iter().any(|(_, copy)| copy == file);
            mock.files.iter().any(|file| reached.contains(file) && !is_copy(file))
        };
        mocks.retain(is_used);
        let sources = mocks.iter().filter_map(|mock| {
            let source = mock.files.iter().find(|file| file.extension() == Some("c".as_ref()))?;
            Some((source.as_path(), &mock.functions[..]))
        });
        refuse_shared_functions(sources, parts.test)?;

        let mut fit =
            Self { inputs: reached.iter().chain(parts.manifests).cloned().collect(), ..Self::default() };
        let mut passed: Vec<_> =
            mocks.iter().flat_map(|mock| &mock.copies).filter(|(file, _)| reached.contains(file)).collect();
        // A copy may include the original of another, which must then have come before it.
        passed.sort_by_cached_key(|(file, _)| reached_from([&**file], include_path, &HashSet::new()).len());
        for (original, copy) in passed {
            if !CFile::new(&Source::read(original)?).has_guard() {
                return Err(cannot_replace(original, parts.test));
            }
            fit.copies.push(copy.clone());
        }
        let functions = mocks.iter().flat_map(|mock| &mock.functions);
        fit.builtins =
            functions.map(|function| function.symbol.clone()).filter(|name| may_be_builtin(name)).collect();

        let inlines = mocks.iter().flat_map(|mock| &mock.copies).flat_map(|(file, _)| Source::read(file));
        let inlines: HashSet<_> = inlines.flat_map(|source| defined_functions(&source)).collect();
        for source in fit.read(parts.sources) {
            let file = CFile::new(&source);
            let outline = Outline::of(&file);
            for name in outline.defined_functions() {
                fit.renames_main |=
                    name == "main" && runner.is_some_and(|runner| runner.options.main_name == "main");
                // On bare metal, a source's `putchar` is how the results come out.
                if NEEDED.contains(&name) && runner.is_some_and(Runner::is_hosted) {
                    fit.replaced.insert(name.into());
                }
            }
            fit.hazards.extend(hazards(&source, &outline, false, &mocks, &inlines));
        }
        let may_be_missed = !(inlines.is_empty() && fit.builtins.is_empty() && fit.replaced.is_empty());
        if may_be_missed || mocks.iter().any(|mock| mock.keeps_real) {
            for source in fit.read(parts.library_sources) {
                let file = CFile::new(&source);
                // Under another name, the library would no longer reach it.
                fit.replaced.retain(|name| !file.tokens.iter().any(|word| word.is(name)));
                fit.hazards.extend(hazards(&source, &Outline::of(&file), true, &mocks, &inlines));
            }
        }
        Ok(fit)
    }

    /// One that the build generates may not exist yet.
    fn read(&mut self, sources: &[PathBuf]) -> Vec<Source> {
        let sources: Vec<_> = sources.iter().flat_map(|path| Source::read(path)).collect();
        self.inputs.extend(sources.iter().map(|source| source.path.clone()));
        sources
    }

    /// `first.h` and `flags.txt`. The first repeats the second, as only a header's change is seen by the build.
    pub fn add_files(&self, folder: &Path, files: &mut Files) -> Result<()> {
        let replaced: BTreeSet<_> = self.replaced.iter().map(String::as_str).collect();
        let (_, library) = LibraryFlags::for_functions(replaced.clone(), BTreeSet::new())?;
        // A library of mocks is compiled for every test alike, so its functions keep their names.
        let (flags, _) =
            LibraryFlags::for_functions(replaced, self.builtins.iter().map(String::as_str).collect())?;
        let words = flags.for_sources.iter().flat_map(Flag::words);
        let flags = Vec::from_iter(words.map(|word| word.to_string_lossy().into_owned())).join(" ");
        let values = json!({
            "copies": Vec::from_iter(self.copies.iter().map(|copy| Include::for_generated_file(copy).to_string())),
            "flags": flags,
            "library": library,
            "product_main": self.renames_main.then_some(PRODUCT_MAIN),
        });
        files.add(folder.join("first.h"), render("runner/first.h", &values)?)?;
        files.add(folder.join("flags.txt"), flags + "\n")
    }
}

/// The identities of some files and all that they include. What the `ends` include does not count.
fn reached_from<'r>(
    roots: impl IntoIterator<Item = &'r Path>,
    include_path: &IncludePath,
    ends: &HashSet<PathBuf>,
) -> BTreeSet<PathBuf> {
    let mut reached = BTreeSet::new();
    include_path.reach(roots, |file| {
        reached.insert(identity(file));
        !ends.contains(&identity(file))
    });
    reached
}

fn cannot_replace(header: &Path, test: &Path) -> Diagnostic {
    Diagnostic::error(format!(
        "the executable of {} includes {} past its copy, so its inline functions would not be mocked",
        test.display(),
        header.display()
    ))
    .with_help("give the header an `#ifndef` guard, which may stand beside its `#pragma once`")
}

fn hazards(
    source: &Source,
    outline: &Outline<'_>,
    is_in_library: bool,
    mocks: &[Mock],
    inlines: &HashSet<String>,
) -> Vec<Hazard> {
    let defined: HashSet<_> = outline.defined_functions().collect();
    let uses = outline.bodies().flat_map(|(name, body)| {
        body.array_windows().filter(move |[word, open]| open.is("(") && !word.is(&name.text))
    });
    let calls: HashMap<_, _> = uses.map(|[word, _]| (&*word.text, word)).collect();
    let mut found = Vec::new();
    for (mock, function) in
        mocks.iter().flat_map(|mock| mock.functions.iter().map(move |function| (mock, function)))
    {
        let name = function.name.as_str();
        let Some(call) = calls.get(name) else { continue };
        let is_own = defined.contains(name);
        let (cause, help) = if is_own && mock.keeps_real {
            (
                "its own file calls it, and the linker cannot wrap that call",
                "move it to another source, or mock it as a Partial",
            )
        } else if !is_own && is_in_library && (inlines.contains(name) || may_be_builtin(name)) {
            (
                "a library has been compiled with the real one",
                "list this source under `SOURCES` of `cmock_add_test`, in place of its library",
            )
        } else {
            continue;
        };
        let error = Diagnostic::error(format!("`{name}` is set up, but {cause}"))
            .at(source.locate(call.span.clone()));
        found.push(Hazard {
            function: function.clone(),
            is_in_library: !is_own,
            error: error.with_help(help),
        });
    }
    found
}
