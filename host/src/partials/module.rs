//! Makes the files of one module's Partials.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::attributes::says_noreturn;
use super::expanded::ROOT;
use super::functions::{Function, Functions};
use super::locate::ModuleFiles;
use super::pieces::Kind;
use super::rewrite::{Form, LEFT_OUT, Rewriter};
use super::selection::{Report, Selection, Wish};
use super::templates::render;
use super::unit::{FileRole, Unit};
use super::{Partials, Request, inlines, writer};
use crate::base::c_text::identifier;
use crate::base::diagnostic::{Diagnostic, Result, Severity};
use crate::c::token::Tokenizer;
use crate::test_file::partials::{Base, Side};

/// The verbosity from which the functions and variables are listed.
const LISTING_VERBOSITY: u8 = 3;

/// A module that has been read, with its functions sorted into sides.
pub struct Module {
    pub wish: Wish,
    pub source: Option<PathBuf>,
    pub unit: Unit,
    functions: Functions,
    selection: Selection,
}

/// A view that must be read before the test's own includes. Those that depend least on others sort first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct ForcedView {
    /// A header alone may rely on what its users include before it.
    lacks_source: bool,
    altered_headers: usize,
    pub path: PathBuf,
}

fn generated_name(module: &str, suffix: &str) -> String {
    format!("ceedling_partial_{module}_{suffix}")
}

/// Whether a generated source holds the tested functions of one of the user's.
pub fn is_partial_of(generated: &Path, source: &Path) -> bool {
    generated.ends_with(generated_name(&source.file_stem().unwrap_or_default().to_string_lossy(), "impl.c"))
}

impl Module {
    /// `None` if `report` says why not.
    pub fn read(wish: Wish, request: &Request<'_>, report: &mut Report<'_>) -> Result<Option<Self>> {
        let files = ModuleFiles::find(&wish.module, request);
        if files.header.is_none() && files.source.is_none() {
            let names = [request.header_extension, request.source_extension]
                .map(|end| format!("{}{end}", wish.module));
            wish.report_missing_files(names, report);
            return Ok(None);
        }
        let read = |files: &ModuleFiles| -> Result<(Unit, Functions)> {
            let unit = Unit::read(&wish.module, files, request)?;
            let functions = Functions::of(&unit)?;
            Ok((unit, functions))
        };
        // If the header will do, the source need not suit this compiler.
        let is_like_plain_mock = (wish.base(Side::Test), wish.base(Side::Mock)) == (None, Some(Base::Public));
        let header_alone = (is_like_plain_mock && files.header.is_some())
            .then(|| read(&ModuleFiles { source: None, ..files.clone() }));
        let is_enough = |(_, functions): &(Unit, Functions)| {
            wish.named_functions().all(|name| functions.find(name).is_some())
        };
        let (unit, functions) =
            header_alone.transpose()?.filter(is_enough).map_or_else(|| read(&files), Ok)?;
        let selection = wish.select(&functions, report);
        Ok(Some(Self { wish, source: files.source, unit, functions, selection }))
    }

    pub fn symbols(&self) -> impl Iterator<Item = &str> {
        self.functions.iter().map(|function| function.symbol.as_str())
    }

    pub fn is_tested(&self) -> bool {
        self.wish.base(Side::Test).is_some()
    }

    /// Adds the module's files to `partials`. Returns its view, if that must be read before the test.
    pub fn write(&self, request: &Request<'_>, partials: &mut Partials) -> Result<Option<ForcedView>> {
        let module = &self.wish.module;
        let rewriter =
            Rewriter::new(&self.unit, &self.functions, &self.selection, self.is_tested(), request.templates);
        let view = writer::write(&rewriter, Form::View, request)?;
        let packs = self.unit.expanded.pragmas.iter().any(|(_, span)| {
            Tokenizer::new(&self.unit.expanded.output[span.clone()]).any(|word| word.is("pack"))
        });
        let mut data = json!({ "module": module, "guard": identifier(module), "packs": packs });
        let mut add = |suffix: &str, parts: &[&[u8]]| {
            let path = request.folder.join(generated_name(module, suffix));
            partials.files.add(&path, parts.concat()).map(|()| path)
        };

        let (start, end) = (
            render(request.templates, "types_start.h", &data)?,
            render(request.templates, "types_end.h", &data)?,
        );
        let path = add("types.h", &[start.as_bytes(), &view.bytes, end.as_bytes()])?;
        if self.is_tested() {
            data["functions"] = self.prototypes(&self.selection.tested)?;
            add("impl.h", &[render(request.templates, "impl.h", &data)?.as_bytes()])?;
            let code = writer::write(&rewriter, Form::Code, request)?;
            let mut start = render(request.templates, "impl_start.c", &data)?;
            if self.functions.iter().any(|function| self.selection.leaves_out(&function.symbol)) {
                start += &render(request.templates, "left_out", &json!({ "mark": LEFT_OUT }))?;
            }
            partials.add_sources.push(add("impl.c", &[start.as_bytes(), &code.bytes])?);
        }
        if self.wish.base(Side::Mock).is_some() {
            data["functions"] = self.prototypes(&self.selection.mocked)?;
            partials
                .interfaces
                .push(add("interface.h", &[render(request.templates, "interface.h", &data)?.as_bytes()])?);
        }
        inlines::keep_real(&self.unit, &self.selection, request, partials)?;
        partials.drop_sources.extend(self.source.clone());
        partials.module_headers.extend(self.unit.header.clone());
        partials.inputs.extend(self.unit.inputs().map(PathBuf::from));
        if request.options.verbosity >= LISTING_VERBOSITY {
            partials.notices.push(Diagnostic::new(Severity::Note, self.listing(&rewriter)));
        }
        let is_forced = view.altered_headers > 0 || self.configures_headers()?;
        let lacks_source = !self.unit.roles.contains(&FileRole::Source);
        Ok(is_forced.then_some(ForcedView { lacks_source, altered_headers: view.altered_headers, path }))
    }

    fn prototypes(&self, symbols: &IndexSet<String>) -> Result<Value> {
        let functions = symbols.iter().filter_map(|symbol| self.functions.find(symbol));
        let describe = |function: &Function| {
            let declaration = &self.unit.declarations[function.declaration];
            let says_so = declaration.functions().any(|found| says_noreturn(&self.unit, declaration, found));
            Ok(
                json!({ "prototype": function.prototype(&self.unit)?, "adds_noreturn": function.is_noreturn && !says_so }),
            )
        };
        functions.map(describe).collect()
    }

    /// Whether the source defines a macro that changes what a later header declares, as `_GNU_SOURCE` does.
    fn configures_headers(&self) -> Result<bool> {
        let unit = &self.unit;
        let visit_as = |role| (ROOT..unit.roles.len()).find(|&visit| unit.roles[visit] == role);
        let Some(source) = visit_as(FileRole::Source) else { return Ok(false) };
        let pieces = &unit.text(source)?.pieces;
        let last_include =
            pieces.iter().rposition(|piece| matches!(piece.kind, Kind::Include { .. })).unwrap_or(0);
        let defined: FxHashSet<_> = pieces[..last_include]
            .iter()
            .filter_map(
                |piece| if let Kind::Define { name, .. } = &piece.kind { Some(name.as_str()) } else { None },
            )
            .collect();
        if defined
            .iter()
            .any(|name| name.starts_with('_') && (name.ends_with("_SOURCE") || name.ends_with("_BITS")))
        {
            return Ok(true);
        }
        let Some(header) = visit_as(FileRole::Header).filter(|_| !defined.is_empty()) else {
            return Ok(false);
        };
        Ok(Tokenizer::new(&unit.text(header)?.source.bytes).any(|token| defined.contains(&*token.text)))
    }

    /// The functions and variables, and what became of each.
    fn listing(&self, rewriter: &Rewriter<'_>) -> String {
        let (unit, mut rows) = (&self.unit, vec![format!("Partials of module `{}`", self.wish.module)]);
        let mut list = |fate: &str, name: &str, kind: String| rows.push(format!("{fate:<9} {name} ({kind})"));
        for function in self.functions.iter() {
            let fate = match &function.symbol {
                symbol if self.selection.tested.contains(symbol) => "tested",
                symbol if self.selection.mocked.contains(symbol) => "mocked",
                _ => "left out",
            };
            let kind = if function.is_defined { "function" } else { "prototype" };
            list(fate, &function.name, format!("{} {kind}", function.visibility()));
        }
        for (index, declaration) in unit.declarations.iter().enumerate() {
            if !matches!(unit.role_of(declaration), FileRole::Source | FileRole::Header) {
                continue;
            }
            for variable in declaration.variables().filter(|_| declaration.defines_variable()) {
                list(
                    if self.is_tested() { "exposed" } else { "left out" },
                    unit.word(variable.name),
                    "variable".into(),
                );
            }
            let Some(locals) = rewriter.locals.get(&index) else { continue };
            let kind = |name: usize| {
                format!("static `{}` of {}", unit.word(name), unit.word(declaration.declarators[0].name))
            };
            for variable in locals.moved.iter().flat_map(|declaration| declaration.variables()) {
                list("exposed", locals.name_of(variable.name), kind(variable.name));
            }
            for variable in locals.unmoved.iter().flat_map(|declaration| declaration.variables()) {
                list("hidden", unit.word(variable.name), kind(variable.name));
            }
        }
        rows.join("\n")
    }
}
