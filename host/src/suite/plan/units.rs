//! Says what each source of a test's executable is compiled with.

use std::path::{Path, PathBuf};

use super::library::LibraryFlags;
use super::mocks::Mock;
use super::rewritten::Copies;
use super::subject::Subject;
use super::{Compilation, PRODUCT_MAIN, PlannedMock};
use crate::c::flags::{Define, Flag, PathUse};
use crate::c::outline::defined_functions;
use crate::suite::disk::folder_of;

pub struct Units<'a> {
    pub subject: &'a Subject<'a>,
    pub copies: &'a Copies,
    pub library: &'a LibraryFlags,
}

impl Units<'_> {
    /// The test file, which includes the sources `included`.
    pub fn test(&self, included: &[PathBuf]) -> Compilation {
        let mut unit = self.fitted(self.with_partials(&self.subject.places.test));
        // Its object could not tell the `main` of an included source from one of its own.
        let mut included = included.iter().flat_map(|source| self.subject.include_path.read(source));
        if included.any(|file| defined_functions(&file.source).contains("main")) {
            unit.flags.extend(self.renaming_main());
        }
        self.with_marks(unit)
    }

    pub fn runner(&self) -> Compilation {
        let mut unit = self.with_partials(&self.subject.places.runner);
        // It repeats the test's includes, which may start from the test's folder.
        unit.flags.push(Flag::Path(PathUse::Folder, folder_of(&self.subject.places.test)));
        self.with_marks(unit)
    }

    /// The user's `linked` sources, and those of the Partials.
    pub fn sources(&self, linked: Vec<PathBuf>) -> Vec<Compilation> {
        let ordinary = linked.into_iter().map(|source| self.ordinary(source));
        let partials = self.subject.partials.add_sources.iter().map(|source| self.of_partials(source));
        ordinary.chain(partials).map(|unit| self.fitted(unit)).collect()
    }

    /// The real bodies of the inline functions that Partials replace, each with its symbol.
    pub fn spares(&self) -> Vec<(String, Compilation)> {
        let inlines = self.subject.partials.real_inlines.iter();
        inlines
            .map(|real| (real.symbol.clone(), self.for_variant(self.ordinary(real.source.clone()))))
            .collect()
    }

    pub fn mock(&self, name: &str, mock: &Mock) -> PlannedMock {
        let is_partial = self.subject.partials.interfaces.contains(&mock.header);
        let unit = |source: &Path| {
            let mut unit =
                if is_partial { self.with_partials(source) } else { Compilation::new(source.into()) };
            unit.forced_includes.splice(..0, self.library.header.clone());
            unit.flags.extend(mock.flags.iter().chain(&self.library.for_mocks).cloned());
            // A header that needs other includes first can draw thousands of errors, for which gcc takes seconds.
            if self.subject.workspace.toolchain.takes_gcc_flags {
                unit.flags.push(Flag::other("-Wfatal-errors"));
            }
            unit
        };
        let sources =
            mock.files.iter().map(|(path, _)| path).filter(|path| path.extension() == Some("c".as_ref()));
        PlannedMock {
            name: name.into(),
            header: mock.header.clone(),
            units: if mock.omitted.is_some() { Vec::new() } else { sources.map(unit).collect() },
            functions: mock.made.contents.functions.clone(),
            omitted: mock.omitted.clone(),
            keeps_real: mock.made.keeps_real,
            has_more_context: mock.has_more_context,
            made: mock.made.clone(),
        }
    }

    /// A source that is no part of the Partials.
    fn ordinary(&self, source: PathBuf) -> Compilation {
        let inlines = self.subject.partials.real_inlines.iter();
        let flags = inlines.map(|inline| Flag::Define(inline.rename.clone())).collect();
        Compilation { flags, ..Compilation::new(source) }
    }

    fn of_partials(&self, source: &Path) -> Compilation {
        let flags = self.subject.partials.flags.iter().map(Flag::other).collect();
        Compilation { flags, ..Compilation::new(source.into()) }
    }

    /// A source that must see the Partials' headers first.
    fn with_partials(&self, source: &Path) -> Compilation {
        Compilation {
            forced_includes: self.subject.partials.forced_includes.clone(),
            ..self.of_partials(source)
        }
    }

    fn with_marks(&self, mut unit: Compilation) -> Compilation {
        unit.flags.extend_from_slice(self.subject.workspace.frameworks.missing_marks(self.subject.project));
        unit
    }

    /// A source of the user's, as it must be compiled beside these mocks.
    fn fitted(&self, mut unit: Compilation) -> Compilation {
        unit.flags.extend_from_slice(&self.library.for_sources);
        unit.forced_includes.splice(..0, self.library.header.clone());
        for (_, name) in self.subject.findings.undeclared.iter().filter(|(source, _)| *source == unit.source)
        {
            unit.flags.push(Flag::Define(Define::Set(format!("CMOCK_DEFINES_UNDECLARED_{name}"))));
        }
        if self.subject.findings.mains.contains(&unit.source) {
            unit.flags.extend(self.renaming_main());
        }
        if self.subject.findings.unoptimised.contains(&unit.source) {
            unit.flags.extend(["-O0", "-ffunction-sections"].map(Flag::other));
            unit.flags.push(Flag::Define(Define::Unset("_FORTIFY_SOURCE".into())));
        }
        self.for_variant(Compilation { source: self.copies.in_place_of(&unit.source), ..unit })
    }

    fn for_variant(&self, mut unit: Compilation) -> Compilation {
        if !self.subject.project.extensions.is_assembly(&unit.source) {
            unit.flags.extend_from_slice(&self.subject.workspace.variant.users_flags);
        }
        unit
    }

    fn renaming_main(&self) -> Vec<Flag> {
        let mut flags = vec![Flag::Define(Define::Set(format!("main={PRODUCT_MAIN}")))];
        if self.subject.workspace.toolchain.takes_gcc_flags {
            // Only `main` may do without a prototype and a `return`.
            flags.extend(
                ["-Wno-return-type", "-Wno-missing-prototypes", "-Wno-missing-declarations"].map(Flag::other),
            );
        }
        flags
    }
}
