//! Chooses the sources of a test's executable, and what each is compiled with.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::library::LibraryFlags;
use super::prepare::Preparation;
use super::rewritten::Copies;
use super::{Compilation, PRODUCT_MAIN, Plan, PlannedMock};
use crate::base::diagnostic::{Diagnostic, Result, Severity};
use crate::base::paths::identity;
use crate::c::flags::{Define, Flag, PathUse};
use crate::c::outline::defined_functions;
use crate::partials::{Partials, RealInline};
use crate::suite::disk::{folder_of, tidy};
use crate::test_file::Mention;

impl Preparation<'_> {
    pub fn add_source_of(&mut self, header: &Path) {
        let source = self.workspace.project.source_of(header, &self.places.test);
        self.sources.extend(source.map(|source| (identity(&source), source)));
    }

    /// Adds those of `TEST_SOURCE_FILE`.
    pub fn add_named_sources(&mut self, mentions: &[Mention]) -> Result<()> {
        let project = self.workspace.project;
        let mut named = Vec::new();
        for mention in mentions {
            let removal = mention.of.strip_prefix("-:");
            let name = removal.or(mention.of.strip_prefix("+:")).unwrap_or(&mention.of);
            let Some(source) = project.source_named(name, &self.places.test) else {
                let problem = Diagnostic::error(format!("cannot find the source {name}"))
                    .at(mention.location.clone())
                    .with_help(
                        "give its name if it is in a source folder, or else its path from the working folder",
                    );
                // Ceedling checks these names only when it preprocesses tests.
                if project.preprocesses_tests {
                    return Err(problem);
                }
                self.inputs.push(name.into());
                let warning = Diagnostic { severity: Severity::Warning, ..problem };
                if !self.notices.contains(&warning) {
                    self.notices.push(warning);
                }
                continue;
            };
            if !project.sources.contains(&source) {
                self.inputs.push(source.clone());
            }
            if removal.is_some() {
                self.removed_sources.push(source);
            } else {
                named.push(source);
            }
        }
        // In a project, a named source takes the place of a namesake that an include has brought in.
        let is_replaced = |source: &Path| named.iter().any(|own| own.file_name() == source.file_name());
        self.sources.retain(|_, source| project.is_plain || !is_replaced(source));
        self.sources.extend(named.into_iter().map(|source| (identity(&source), source)));
        Ok(())
    }

    /// Adds the source of each header that a linked source reaches, and so on.
    pub fn add_sources_of_sources(&mut self) -> Result<()> {
        let mut seen = HashSet::new();
        while let Some(source) = self.linked_sources().into_iter().find(|source| seen.insert(source.clone()))
        {
            let mut reached = Vec::new();
            let includes = self.include_path.read(&source)?.includes.clone();
            self.include_path.walk(&source, includes, (), |_, header, ()| {
                reached.extend(header.map(tidy));
                Ok(Some(()))
            })?;
            let extensions = &self.workspace.project.extensions;
            for header in reached.iter().filter(|file| !extensions.is_source(&file.to_string_lossy())) {
                self.add_source_of(header);
            }
            self.inputs.extend(reached.into_iter().chain([source]));
        }
        Ok(())
    }

    /// The user's sources that are linked.
    pub fn linked_sources(&self) -> Vec<PathBuf> {
        let (project, test) = (self.workspace.project, &self.places.test);
        let real_sources = |is_kept: bool| {
            let mocks = self.mocks.values().filter(move |mock| {
                mock.made.keeps_real == is_kept && !mock.fills_gaps && !mock.made.contents.has_only_added
            });
            mocks.filter_map(|mock| project.source_of(&mock.header, test))
        };
        let helpers = self.options.unity_helper_path.iter().filter(|_| !self.mocks.is_empty());
        let helpers = helpers.filter_map(|header| project.source_of(header, test));
        let replaced = self.partials.iter().flat_map(|partials| &partials.drop_sources);
        let left_out = replaced
            .chain(&self.included_sources)
            .chain(&self.removed_sources)
            .chain([test])
            .cloned()
            .chain(real_sources(false));

        let mut taken: HashSet<_> = left_out.map(|source| identity(&source)).collect();
        let all = self
            .sources
            .values()
            .chain(&project.support_sources)
            .cloned()
            .chain(real_sources(true))
            .chain(helpers);
        all.filter(|source| !self.workspace.frameworks.owns(source) && taken.insert(identity(source)))
            .collect()
    }

    /// The real bodies of the inline functions that Partials replace, each with its symbol.
    pub fn spare_units(&self) -> Vec<(String, Compilation)> {
        self.real_inlines()
            .map(|real| (real.symbol.clone(), self.for_variant(self.ordinary_unit(real.source.clone()))))
            .collect()
    }

    fn real_inlines(&self) -> impl Iterator<Item = &RealInline> {
        self.partials.iter().flat_map(|partials| &partials.real_inlines)
    }

    /// A source that is no part of the Partials.
    fn ordinary_unit(&self, source: PathBuf) -> Compilation {
        Compilation {
            flags: self.real_inlines().map(|inline| Flag::Define(inline.rename.clone())).collect(),
            ..Compilation::new(source)
        }
    }

    /// Fills in the test file, its runner, the other sources and the mocks.
    pub fn list_units(&self, copies: &Copies, library: LibraryFlags, plan: &mut Plan) {
        let none = Partials::default();
        let partials = self.partials.as_ref().unwrap_or(&none);
        let of_partials = |source: &Path| Compilation {
            flags: partials.flags.iter().map(Flag::other).collect(),
            ..Compilation::new(source.into())
        };
        let with_partials = |source: &Path| Compilation {
            forced_includes: partials.forced_includes.clone(),
            ..of_partials(source)
        };
        plan.test = self.fitted(with_partials(&self.places.test), copies, &library);
        if self.includes_main() {
            plan.test.flags.extend(self.renaming_main());
        }
        // The runner repeats the test's includes, which may start from the test's folder.
        plan.runner = with_partials(&self.places.runner);
        plan.runner.flags.push(Flag::Path(PathUse::Folder, folder_of(&self.places.test)));
        let marks = self.workspace.frameworks.missing_marks(self.workspace.project);
        plan.test.flags.extend_from_slice(marks);
        plan.runner.flags.extend_from_slice(marks);
        plan.can_join &= library.header.is_none();

        let ordinary = self.linked_sources().into_iter().map(|source| self.ordinary_unit(source));
        plan.units = ordinary
            .chain(partials.add_sources.iter().map(|source| of_partials(source)))
            .map(|unit| self.fitted(unit, copies, &library))
            .collect();
        for (name, mock) in &self.mocks {
            let unit = |source: &Path| {
                let is_partial = partials.interfaces.contains(&mock.header);
                let mut unit =
                    if is_partial { with_partials(source) } else { Compilation::new(source.into()) };
                unit.forced_includes.splice(..0, library.header.clone());
                unit.flags.extend(mock.flags.iter().chain(&library.for_mocks).cloned());
                // A header that needs other includes first can draw thousands of errors, for which gcc takes seconds.
                if self.workspace.toolchain.takes_gcc_flags {
                    unit.flags.push(Flag::other("-Wfatal-errors"));
                }
                unit
            };
            let files = mock.files.iter().map(|(path, _)| path);
            plan.mocks.push(PlannedMock {
                name: name.clone(),
                header: mock.header.clone(),
                units: files
                    .filter(|path| path.extension().is_some_and(|extension| extension == "c"))
                    .filter(|_| mock.omitted.is_none())
                    .map(unit)
                    .collect(),
                functions: mock.made.contents.functions.clone(),
                omitted: mock.omitted.clone(),
                keeps_real: mock.made.keeps_real,
                has_more_context: mock.has_more_context,
                made: mock.made.clone(),
            });
        }
        plan.framework_flags = library.for_frameworks;
    }

    /// A source of the user's, as it must be compiled beside these mocks.
    fn fitted(&self, mut unit: Compilation, copies: &Copies, library: &LibraryFlags) -> Compilation {
        unit.flags.extend_from_slice(&library.for_sources);
        unit.forced_includes.splice(..0, library.header.clone());
        for (_, name) in self.findings.undeclared.iter().filter(|(source, _)| *source == unit.source) {
            unit.flags.push(Flag::Define(Define::Set(format!("CMOCK_DEFINES_UNDECLARED_{name}"))));
        }
        if self.findings.mains.contains(&unit.source) {
            unit.flags.extend(self.renaming_main());
        }
        if self.findings.unoptimised.contains(&unit.source) {
            unit.flags.extend(["-O0", "-ffunction-sections"].map(Flag::other));
            unit.flags.push(Flag::Define(Define::Unset("_FORTIFY_SOURCE".into())));
        }
        self.for_variant(Compilation { source: copies.in_place_of(&unit.source), ..unit })
    }

    fn for_variant(&self, mut unit: Compilation) -> Compilation {
        if !self.workspace.project.extensions.is_assembly(&unit.source) {
            unit.flags.extend_from_slice(&self.workspace.variant.users_flags);
        }
        unit
    }

    /// Whether the test includes a source that has a `main`. Its object could not tell that from a `main` of its own.
    fn includes_main(&self) -> bool {
        let mut sources = self.included_sources.iter().flat_map(|source| self.include_path.read(source));
        sources.any(|file| defined_functions(&file.source).contains("main"))
    }

    fn renaming_main(&self) -> Vec<Flag> {
        let mut flags = vec![Flag::Define(Define::Set(format!("main={PRODUCT_MAIN}")))];
        if self.workspace.toolchain.takes_gcc_flags {
            // Only `main` may do without a prototype and a `return`.
            flags.extend(
                ["-Wno-return-type", "-Wno-missing-prototypes", "-Wno-missing-declarations"].map(Flag::other),
            );
        }
        flags
    }
}
