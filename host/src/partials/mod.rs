//! Partials: some functions of a module are tested and others mocked, `static` ones too.
//!
//! `active` finds which directives of a test count, and `selection` sorts a module's `functions` into sides. A module is
//! read as a `unit`: the user's preprocessor gives it `expanded`, in which `syntax` finds the declarations.
//! `rewrite` decides on edits to those tokens. `pieces` matches them with the user's text, so that `writer` can
//! copy whatever has no edit, each part under its own file and line.

mod active;
mod attributes;
mod branches;
mod edits;
mod expanded;
mod functions;
mod inlines;
mod locals;
mod locate;
mod macros;
mod module;
mod pieces;
mod printer;
mod rewrite;
mod selection;
mod splices;
mod standalone;
mod syntax;
mod templates;
mod unit;
mod writer;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use inlines::RealInline;
use module::Module;
pub use module::is_partial_of;
use selection::{Report, Wish};
pub use standalone::{BuildChanges, write_for_build};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::c::compiler::{Input, may_be_builtin};
use crate::c::flags::{Flag, PathUse};
use crate::c::{CFile, Compiler};
use crate::config::{NoPrototypes, Options, Treatment};
use crate::templates::Templates;
use crate::test_file::partials as directives;

/// One test file, and how it is compiled.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub test: &'a Path,
    /// Gives the compiler, the test's flags, and the names of mocks.
    pub options: &'a Options,
    pub templates: &'a Templates,
    /// Where a module's source is looked for, in order. Each is a folder or a single file.
    pub sources: &'a [PathBuf],
    /// With its dot, as in `.c`.
    pub source_extension: &'a str,
    pub header_extension: &'a str,
    /// Where the files go. Each test needs its own.
    pub folder: &'a Path,
    /// False in a project without `:use_partials`, where a directive is an error.
    pub is_enabled: bool,
}

/// The Partials of one test. Nothing is on disk until [`Files::write`] is called.
#[derive(Debug, Default)]
pub struct Partials {
    /// Write these before mocking the interfaces or preprocessing the test.
    pub files: Files,
    /// Headers among `files` to mock under [`mock_options`]. The runner treats these mocks like any other.
    pub interfaces: Vec<PathBuf>,
    /// Sources among `files` to compile and link.
    pub add_sources: Vec<PathBuf>,
    /// The modules' own sources, which must not be linked.
    pub drop_sources: Vec<PathBuf>,
    /// The modules' own headers, which must not be mocked as well.
    pub module_headers: Vec<PathBuf>,
    /// To be searched before the project's and the frameworks' folders.
    pub include_folders: Vec<PathBuf>,
    /// Each needs an `-include` when the test file, its runner or a mock of `interfaces` is compiled, and only then.
    pub forced_includes: Vec<PathBuf>,
    /// For compiling the test file, its runner, `add_sources` and the mocks of `interfaces`.
    pub flags: Vec<String>,
    /// What ordinary sources need to keep the real bodies of C99 `inline` functions.
    pub real_inlines: Vec<RealInline>,
    /// Warnings, and from `:verbosity: 3` a note on each module's functions and variables.
    pub notices: Vec<Diagnostic>,
    /// Every file that was read, system headers too.
    pub inputs: Vec<PathBuf>,
}

/// Makes the Partials that a test file asks for. `None`, found without running the compiler, if it neither has a
/// directive nor includes `ceedling.h`.
pub fn generate(file: &CFile<'_>, request: &Request<'_>) -> Result<Option<Partials>> {
    let mut marks = directives::marks(file);
    if marks.is_empty() {
        return Ok(None);
    }
    if marks.iter().any(|&at| file.tokens[at].is_word()) {
        marks = active::keep_active(file, marks, request)?;
    }
    let directives = directives::read(file, marks, request.is_enabled)?;
    let mut report = Report { test: file.source, errors: Vec::new(), notices: Vec::new() };
    let wishes = Wish::gather(directives);
    wishes.iter().for_each(|wish| wish.check(&mut report));
    report.take_errors()?;
    let mut modules = Vec::new();
    for wish in wishes {
        modules.extend(Module::read(wish, request, &mut report)?);
    }
    report.take_errors()?;

    let mut partials = Partials {
        include_folders: vec![request.folder.to_owned()],
        notices: report.notices,
        inputs: request.templates.paths().chain([request.test]).map(PathBuf::from).collect(),
        ..Partials::default()
    };
    partials.files.add(request.folder.join("ceedling.h"), ceedling_h(request)?)?;
    let neighbours: Vec<_> =
        modules.iter().filter_map(|module| Some((module.unit.header.clone()?, module.is_tested()))).collect();
    let mut forced = Vec::new();
    for module in &mut modules {
        module.unit.mark_neighbours(&neighbours);
        forced.extend(module.write(request, &mut partials)?);
    }
    partials.flags = flags_against_builtins(&modules, request)?;
    forced.sort();
    partials.forced_includes = forced.into_iter().map(|view| view.path).collect();
    partials.inputs.sort();
    partials.inputs.dedup();
    Ok(Some(partials))
}

/// Once a module's own `abs` is not `static`, the compiler would work out calls to it without making them.
fn flags_against_builtins(modules: &[Module], request: &Request<'_>) -> Result<Vec<String>> {
    // Asking costs a run of the compiler.
    let names: BTreeSet<_> = modules
        .iter()
        .flat_map(Module::symbols)
        .filter(|name| may_be_builtin(name))
        .filter(|name| *name != "defined")
        .collect();
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let probe = crate::templates::render("probe/builtins.c", &serde_json::json!({ "names": names }))?;
    let compiler = Compiler::for_file(&request.options.compiler(), request.test)?;
    let expansion = compiler.preprocess(Input::Text(&probe), request.test, &[])?;
    let found: BTreeSet<_> = expansion.code().map(|token| token.text).collect();
    let builtins = names.into_iter().filter(|name| found.contains(&*format!("\"{name}\"")));
    Ok(builtins.map(|name| format!("-fno-builtin-{name}")).collect())
}

/// The product's `ceedling.h`, after a macro that names mocks as the options do.
fn ceedling_h(request: &Request<'_>) -> Result<String> {
    let (prefix, suffix) = (&request.options.mock_prefix, &request.options.mock_suffix);
    let joins = |letter: char| letter.is_alphanumeric() || letter == '_';
    let data = serde_json::json!({
        "prefix": prefix,
        "suffix": suffix,
        "joins_prefix": prefix.ends_with(joins),
        "joins_suffix": suffix.starts_with(joins),
    });
    Ok(templates::render(request.templates, "mock_names.h", &data)?
        + include_str!("../../../c_runtime/ceedling.h"))
}

/// The options under which [`Partials::interfaces`] are mocked. The caller chooses `mock_path`.
pub fn mock_options(options: &Options, partials: &Partials) -> Options {
    let mut options = options.clone();
    // They come before `:includes`, which may reach the header that they stand in for.
    let forced = partials.forced_includes.iter().map(|path| Flag::Path(PathUse::ForcedInclude, path.clone()));
    options.compiler_flags.extend(forced.clone());
    options.fitting.choosing_flags.iter_mut().for_each(|flags| flags.extend(forced.clone()));
    Options {
        preprocess: true,
        treat_externs: Treatment::Include,
        treat_inlines: Treatment::Exclude,
        when_no_prototypes: NoPrototypes::Ignore,
        subdir: None,
        ..options
    }
}
