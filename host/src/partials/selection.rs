//! Decides which functions of a module are tested and which are mocked.

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};

use super::functions::{Function, Functions};
use crate::base::diagnostic::{Diagnostic, nearest};
use crate::base::source::Source;
use crate::test_file::partials::{Base, Change, PartialDirective, Side};

/// What a test asks for one module.
#[derive(Debug, Default)]
pub struct Wish {
    pub module: String,
    directives: Vec<PartialDirective>,
}

/// Functions by the names that the linker sees, in the module's order.
#[derive(Debug, Default)]
pub struct Selection {
    pub tested: IndexSet<String>,
    pub mocked: IndexSet<String>,
}

impl Selection {
    pub fn leaves_out(&self, symbol: &str) -> bool {
        !self.tested.contains(symbol) && !self.mocked.contains(symbol)
    }
}

/// Collects what is wrong, so that one run tells all of it.
pub struct Report<'a> {
    pub test: &'a Source,
    pub errors: Vec<Diagnostic>,
    pub notices: Vec<Diagnostic>,
}

impl Report<'_> {
    fn error(&mut self, span: &Range<usize>, message: String, help: impl Into<String>) {
        self.errors.push(Diagnostic::error(message).at(self.test.locate(span.clone())).with_help(help));
    }

    /// The errors so far as one: the first in full, and a line for each other.
    pub fn take_errors(&mut self) -> Result<(), Diagnostic> {
        let mut errors = std::mem::take(&mut self.errors).into_iter();
        let Some(mut first) = errors.next() else { return Ok(()) };
        for other in errors {
            let line = other.location.map_or(0, |location| location.line);
            first.message += &format!("\nand on line {line}: {}", other.message);
        }
        Err(first)
    }
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

impl Side {
    fn prefix(self) -> &'static str {
        if self == Self::Test { "TEST" } else { "MOCK" }
    }

    fn other(self) -> Self {
        if self == Self::Test { Self::Mock } else { Self::Test }
    }
}

impl Wish {
    /// One for each module, in the order of their first mention.
    pub fn gather(directives: Vec<PartialDirective>) -> Vec<Self> {
        let mut modules: IndexMap<String, Vec<PartialDirective>> = IndexMap::new();
        directives.into_iter().for_each(|next| modules.entry(next.module.clone()).or_default().push(next));
        modules.into_iter().map(|(module, directives)| Self { module, directives }).collect()
    }

    fn module_macros(&self, side: Side) -> impl Iterator<Item = &PartialDirective> {
        self.directives.iter().filter(move |directive| directive.side == side && directive.base.is_some())
    }

    pub fn base(&self, side: Side) -> Option<Base> {
        self.module_macros(side).next()?.base
    }

    fn changes(&self, side: Side) -> impl Iterator<Item = &Change> + Clone {
        self.directives.iter().filter(move |directive| directive.side == side).flat_map(|own| &own.changes)
    }

    /// Every function that a `_CONFIG` names.
    pub fn named_functions(&self) -> impl Iterator<Item = &str> {
        self.directives.iter().flat_map(|directive| &directive.changes).map(|change| &*change.function)
    }

    pub fn report_missing_files(&self, files: [String; 2], report: &mut Report<'_>) {
        let (module, [header, source]) = (&self.module, files);
        let message = format!(
            "module `{module}` has neither {header} in the include paths nor {source} in the source paths"
        );
        report.error(
            &self.directives[0].span,
            message,
            "a module is named as its files are, without the extension",
        );
    }

    /// Reports the mistakes that show without reading the module.
    pub fn check(&self, report: &mut Report<'_>) {
        let module = &self.module;
        for config in self.directives.iter().filter(|directive| directive.base.is_none()) {
            let name = &config.macro_name;
            if config.changes.is_empty() {
                let message = format!("`{name}` for module `{module}` names no function");
                report.error(&config.span, message, "list functions after the module, or remove it");
            } else if self.directives.iter().all(|directive| directive.base.is_none()) {
                let functions = listed(config.changes.iter().map(|change| &*change.function));
                let message =
                    format!("`{name}` names {functions} of module `{module}`, which has no `_MODULE` macro");
                let help =
                    format!("add one, such as `#include {}_PARTIAL_MODULE({module})`", config.side.prefix());
                report.error(&config.span, message, help);
            }
        }
        [Side::Test, Side::Mock].into_iter().for_each(|side| self.check_side(side, report));
    }

    fn check_side(&self, side: Side, report: &mut Report<'_>) {
        let (module, prefix) = (&self.module, side.prefix());
        let (additions, subtractions): (Vec<_>, Vec<_>) =
            self.changes(side).partition(|change| change.is_addition);
        let mut refuse = |changes: &[&Change], problem: &str, help: &str| {
            if let Some(first) = changes.first() {
                let functions =
                    listed(changes.iter().map(|change| &*change.function).collect::<IndexSet<_>>());
                report.error(&first.span, format!("{functions} of module `{module}` {problem}"), help);
            }
        };
        let added: IndexSet<_> = additions.iter().map(|change| &change.function).collect();
        let both: Vec<_> =
            subtractions.iter().copied().filter(|change| added.contains(&change.function)).collect();
        refuse(
            &both,
            &format!("cannot be both added and subtracted by `{prefix}_PARTIAL_CONFIG`"),
            "keep one of the two",
        );

        let Some(first) = self.module_macros(side).next() else { return };
        let name = &first.macro_name;
        if first.base == Some(Base::All) {
            let help = "it holds every function already; to keep one from the other side, subtract it there";
            refuse(&additions, &format!("cannot be added to `{name}`"), help);
        } else if first.base == Some(Base::Empty) {
            refuse(
                &subtractions,
                &format!("cannot be subtracted from `{name}`"),
                "it holds only what is added",
            );
            if additions.is_empty() {
                let message =
                    format!("`{name}` starts empty, and no function of module `{module}` is added to it");
                report.error(
                    &first.span,
                    message,
                    format!("add `{prefix}_PARTIAL_CONFIG({module}, function)`"),
                );
            }
        }
        for second in self.module_macros(side).skip(1) {
            let message = format!("module `{module}` has `{}` after `{name}`", second.macro_name);
            let help = format!("keep one `{prefix}_` macro, and adjust it with `{prefix}_PARTIAL_CONFIG`");
            report.error(&second.span, message, help);
        }
    }

    pub fn select(&self, functions: &Functions, report: &mut Report<'_>) -> Selection {
        let sides = [Side::Test, Side::Mock];
        for side in sides {
            self.changes(side).for_each(|change| self.check_change(side, change, functions, report));
        }
        let named = |side, is_addition| -> IndexSet<&str> {
            let changes = self.changes(side).filter(|change| change.is_addition == is_addition);
            changes
                .filter_map(|change| functions.find(&change.function))
                .map(|function| &*function.symbol)
                .collect()
        };
        let [tested, mocked] = sides.map(|side| -> IndexSet<String> {
            let Some(base) = self.base(side) else { return IndexSet::new() };
            let (added, subtracted, taken) =
                (named(side, true), named(side, false), named(side.other(), true));
            let is_chosen = |function: &&Function| {
                let symbol = &*function.symbol;
                (base.holds(function) || added.contains(symbol))
                    && (side == Side::Mock || function.is_defined)
                    && !subtracted.contains(symbol)
                    && !taken.contains(symbol)
            };
            functions.iter().filter(is_chosen).map(|function| function.symbol.clone()).collect()
        });

        let module = &self.module;
        let names = |symbols: Vec<&str>| {
            listed(
                symbols.into_iter().flat_map(|symbol| functions.find(symbol)).map(|function| &*function.name),
            )
        };
        let span = &self.module_macros(Side::Mock).next().unwrap_or(&self.directives[0]).span;
        let added_twice: Vec<_> =
            named(Side::Test, true).intersection(&named(Side::Mock, true)).copied().collect();
        if !added_twice.is_empty() {
            let message = format!(
                "neither tested nor mocked, as both sides add them: {} of module `{module}`",
                names(added_twice)
            );
            report.notices.push(Diagnostic::warning(message).at(report.test.locate(span.clone())));
        }
        let overlap: Vec<_> = tested.intersection(&mocked).map(String::as_str).collect();
        if !overlap.is_empty() {
            let message = format!("{} of module `{module}` would be both tested and mocked", names(overlap));
            let help =
                format!("subtract each from one side, as in `MOCK_PARTIAL_CONFIG({module}, -function)`");
            report.error(span, message, help);
        }
        Selection { tested, mocked }
    }

    fn check_change(&self, side: Side, change: &Change, functions: &Functions, report: &mut Report<'_>) {
        let (module, name) = (&self.module, &change.function);
        let Some(function) = functions.find(name) else {
            let mut message = format!("module `{module}` has no function `{name}`");
            let close = nearest(name, functions.iter().map(|function| &*function.name));
            if let Some(other) = close.filter(|other| other.to_lowercase() == name.to_lowercase()) {
                message += &format!(", though `{other}` differs only in letter case");
            }
            let help = close.map_or("only code that is active in this test counts".into(), |other| {
                format!("did you mean `{other}`?")
            });
            return report.error(&change.span, message, help);
        };
        let Some(directive) = self.module_macros(side).next() else { return };
        if change.is_addition && side == Side::Test && !function.is_defined {
            let message =
                format!("`{name}` cannot be tested, as module `{module}` declares it but does not define it");
            report.error(&change.span, message, "it can be mocked");
        } else if !change.is_addition && directive.base.is_some_and(|base| !base.holds(function)) {
            let (visibility, set) = (function.visibility(), &directive.macro_name);
            let message = format!(
                "`{name}` of module `{module}` is {visibility}, so it cannot be subtracted from `{set}`"
            );
            report.error(&change.span, message, "that set does not hold it; remove the subtraction");
        }
    }
}

impl Base {
    fn holds(self, function: &Function) -> bool {
        match self {
            Self::All => true,
            Self::Public => !function.is_private,
            Self::Private => function.is_private,
            Self::Empty => false,
        }
    }
}
