//! Reads the objects of an executable for what its plan could not know, and refuses a mock that calls would miss.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use object::BinaryFormat;

use super::symbols::uses_own_function;
use super::{Attempt, Part, trimmed};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::is_same_file;
use crate::base::source::Source;
use crate::c::CFile;
use crate::mock::generate::MockedFunction;
use crate::suite::plan::{Findings, PRODUCT_MAIN, library};
use crate::test_file::set_ups::set_ups;

impl Attempt<'_> {
    /// What the next plan should act on. If those are the `earlier` findings, the plan is right.
    pub fn findings(&self, earlier: &Findings) -> Findings {
        let (mut findings, project) = (earlier.clone(), self.workspace.project);
        findings.dependent_mocks.extend(self.compiled.dependent_mocks.iter().cloned());
        trimmed::review(self.compiled, self.plan, &mut findings);
        // The objects are then not all there, or will be made again.
        if !self.compiled.errors.is_empty() || findings != *earlier {
            return findings;
        }
        let sources = || self.compiled.sources.iter();
        let is_defined = |name: &str| {
            sources().any(|part| part.object.symbols().defines(name) && !self.is_mocks(part, name))
        };
        findings.missing.retain(|name| !is_defined(name));
        let real = self.functions(false).filter(|function| self.definer(function).is_some());
        findings.defined = real.map(|function| function.name.clone()).collect();
        // On a target, a source's `putchar` is how the results come out.
        if project.tools.runs_directly() {
            findings.replaced =
                library::NEEDED.into_iter().filter(|name| is_defined(name)).map(String::from).collect();
        }
        for part in sources() {
            let symbols = part.object.symbols();
            let kept = earlier
                .replaced
                .iter()
                .filter(|name| symbols.defines(name) && !symbols.renamed.contains(*name));
            findings.undeclared.extend(kept.map(|name| (part.source.clone(), name.clone())));
        }
        // Under another `:main_name`, a source's `main` is there to call the runner.
        let has_main = |part: &&Part| {
            let symbols = part.object.symbols();
            let was_renamed = earlier.mains.contains(&part.source) && symbols.defines(PRODUCT_MAIN);
            project.runner.main_name == "main"
                && part.source != self.places.test
                && (symbols.defines("main") || was_renamed)
        };
        findings.mains = sources()
            .filter(|part| !part.is_runner)
            .filter(has_main)
            .map(|part| part.source.clone())
            .collect();
        let all_flags = self.workspace.toolchain.compiler.flags.iter().chain(&self.flags.layout);
        let level = all_flags
            .filter_map(|flag| flag.words().first()?.to_str()?.strip_prefix("-O").map(String::from))
            .next_back();
        if level.is_some_and(|level| level != "0") || self.has_format(BinaryFormat::Coff) {
            findings.unoptimised = self.wrapped_set_ups().map(|(_, part)| part.source.clone()).collect();
        }
        for (_, part) in self.originals_read() {
            let is_users =
                |file: &&PathBuf| !file.starts_with(&project.build_root) && self.plan.is_in_project(file);
            findings.includers.extend(part.object.trace.read().iter().filter(is_users).cloned());
        }
        findings
    }

    /// An error for each way in which a real function would run where the test expects its mock.
    pub fn errors(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        let set_up = self.set_up_descriptors();
        for function in self.functions(false).filter(|function| set_up.contains(&function.descriptor)) {
            let Some(Part { source, .. }) = self.definer(function) else { continue };
            let message = format!(
                "`{}` is set up, but {} defines it, so no call reaches its mock",
                function.name,
                source.display()
            );
            let help = "remove the set-up and check what the real function does, or define it with `__attribute__((weak))`";
            errors.push(self.at_set_up(function, message).with_help(help));
        }
        for function in self.functions(false).chain(self.functions(true)) {
            let imports = |part: &&Part| part.object.symbols().imported.contains(&function.symbol);
            let Some(part) = self.compiled.sources.iter().find(imports) else { continue };
            let (name, source) = (&function.name, part.source.display());
            let message =
                format!("`{name}` is declared `dllimport`, so the calls in {source} cannot reach its mock");
            let help = "define the macro that holds `dllimport` as nothing for the tests, or call it through a function of your own, and mock that";
            errors.push(self.at_set_up(function, message).with_help(help));
        }
        if let Some(function) = self.functions(true).next().filter(|_| self.has_format(BinaryFormat::MachO)) {
            let message = format!(
                "the mock of `{}` needs the linker's `--wrap`, which Apple's linker does not have",
                function.name
            );
            let help = "the `wrap` plugin and mocks of system headers use it; declare the function in a header of your own, and mock that without the plugin";
            return vec![self.at_set_up(function, message).with_help(help)];
        }
        for (function, part) in self.wrapped_set_ups() {
            if uses_own_function(&part.object.path, &function.symbol) {
                let (name, source) = (&function.name, part.source.display());
                let message = format!(
                    "`{name}` is set up, but {source} both defines and calls it, and the linker cannot wrap those calls"
                );
                let stem = part.source.file_stem().unwrap_or_default().display();
                let help = format!(
                    "move it to another source, or mock it as a Partial: `#include MOCK_PARTIAL_MODULE({stem})`"
                );
                errors.push(self.at_set_up(function, message).with_help(help));
            }
        }
        errors.extend(self.originals_read().map(|(header, part)| {
            let message = format!(
                "{} reads {} rather than its copy, so its inline functions would not be mocked",
                part.source.display(),
                header.display()
            );
            Diagnostic::error(message)
                .with_help("include it, and each header that leads to it, by a name that is written out")
        }));
        errors
    }

    fn has_format(&self, format: BinaryFormat) -> bool {
        self.compiled.sources.iter().any(|part| part.object.symbols().format == Some(format))
    }

    fn functions(&self, keeps_real: bool) -> impl Iterator<Item = &MockedFunction> {
        self.plan
            .mocks
            .iter()
            .filter(move |mock| mock.keeps_real == keeps_real)
            .flat_map(|mock| &mock.functions)
    }

    /// The source whose definition stands. A weak one gives way to the mock.
    fn definer(&self, function: &MockedFunction) -> Option<&Part> {
        let symbol = &function.symbol;
        let defines =
            |part: &&Part| part.object.symbols().strong.contains(symbol) && !self.is_mocks(part, symbol);
        self.compiled.sources.iter().find(defines)
    }

    /// Whether an object has a symbol from a trimmed mock, rather than from the user's code.
    fn is_mocks(&self, part: &Part, symbol: &str) -> bool {
        self.compiled.mock_holder.as_ref().is_some_and(|holder| holder.path == part.object.path)
            && self.plan.trimmed_functions().any(|function| function.symbol == symbol)
    }

    fn set_up_descriptors(&self) -> HashSet<&String> {
        self.compiled.sources.iter().flat_map(|part| &part.object.symbols().needed).collect()
    }

    /// Each wrapped function that is set up, with the source that defines it.
    fn wrapped_set_ups(&self) -> impl Iterator<Item = (&MockedFunction, &Part)> {
        let set_up = self.set_up_descriptors();
        self.functions(true).filter(move |function| set_up.contains(&function.descriptor)).filter_map(
            |function| {
                let mut sources = self.compiled.sources.iter();
                Some((function, sources.find(|part| part.object.symbols().defines(&function.symbol))?))
            },
        )
    }

    /// Each rewritten header that the compiler has read as it is written, with a source for which it did.
    fn originals_read(&self) -> impl Iterator<Item = (&Path, &Part)> {
        self.plan.rewritten.iter().flat_map(|header| {
            let has_read =
                |part: &&Part| part.object.trace.read().iter().any(|file| is_same_file(file, header));
            self.compiled
                .sources
                .iter()
                .filter(|part| !part.is_runner)
                .filter(has_read)
                .map(|part| (header.as_path(), part))
        })
    }

    fn at_set_up(&self, function: &MockedFunction, message: String) -> Diagnostic {
        let place = Source::read(&self.places.test)
            .ok()
            .and_then(|test| Some(test.locate(set_ups(&CFile::new(&test)).remove(&function.name)?)));
        Diagnostic::error(message).at(place)
    }
}
