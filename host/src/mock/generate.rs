//! Runs the stages for one header: parse, model, plugins, templates.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Diagnostic, Result, Severity};
use crate::base::memo::Memo;
use crate::base::output::Files;
use crate::base::paths::{lead_to_one_file, stays_inside};
use crate::base::source::Source;
use crate::c::token::tokenize;
use crate::config::{NoPrototypes, Options, Syntax};
use crate::header::interface::TagDefinition;
use crate::header::{Interface, ReadOptions, read_header};
use crate::mock::model::{Additions, Lowered, Module, Outline, OutlinedClause, PatternUse, TypeKind, lower};
use crate::mock::plugin::PluginSet;
use crate::mock::plugin::contract::{Clause, Slot};
use crate::mock::stitch::{Gathered, Mock, mock_folder, write_skeleton};
use crate::templates::{MODULE, Templates};

/// Makes mocks. It may be shared between threads.
pub struct Generator {
    options: Options,
    tools: Arc<Tools>,
    /// For headers whose options name other plugins or templates.
    other_tools: Memo<u64, Result<Arc<Tools>>>,
}

struct Tools {
    plugins: PluginSet,
    templates: Templates,
}

/// What was made from one header. Nothing is on disk until [`Files::write`] is called.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Generated {
    pub files: Files,
    /// Warnings and notes. If there is an error among them, there are no files.
    pub notices: Vec<Diagnostic>,
    /// Every header, plugin and template file that was read.
    pub inputs: Vec<PathBuf>,
    /// What the plugins need on the command that links the mock.
    pub link_flags: Vec<String>,
    /// The mock defines its functions under other names, so the real ones stay linked.
    pub keeps_real: bool,
    /// Headers that the mock includes for its plugins, such as `CException.h`.
    pub plugin_includes: Vec<String>,
    /// The names that a test may use with it.
    pub known: Outline,
    /// How `:only` and `:skip` fared. Their warnings are among the notices.
    #[doc(hidden)]
    pub patterns: Vec<PatternUse>,
    #[doc(hidden)]
    pub contents: Contents,
}

/// What a mock has and lacks of its header, for fitting it into an executable.
#[doc(hidden)]
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Contents {
    pub functions: Vec<MockedFunction>,
    /// Plugins have added all of those, so the mock takes the place of no source.
    pub has_only_added: bool,
    /// No header that was read defines them.
    pub has_unknown_types: bool,
    pub externs_left_out: Vec<String>,
    pub inlines_left_out: Vec<String>,
    pub variables: Vec<String>,
    /// Each file whose inline functions are mocked, and its copy among the files.
    pub copies: Vec<(PathBuf, PathBuf)>,
    /// Only if the options' fitting asks for it.
    #[serde(skip)]
    pub model: Option<Module>,
}

#[doc(hidden)]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MockedFunction {
    pub name: String,
    /// That of the real function.
    pub symbol: String,
    /// Every way to set it up refers to this symbol.
    pub descriptor: String,
    pub condition: Option<String>,
    pub is_also_macro: bool,
}

impl Generated {
    /// The notices but for those on patterns, which may yet match in another header.
    #[doc(hidden)]
    pub fn own_notices(&self) -> Vec<Diagnostic> {
        let is_on_pattern =
            |notice: &Diagnostic| self.patterns.iter().any(|used| used.warning.as_ref() == Some(notice));
        self.notices.iter().filter(|notice| !is_on_pattern(notice)).cloned().collect()
    }
}

impl Generator {
    /// Loads the plugins and templates that `options` name.
    pub fn new(options: Options) -> Result<Self> {
        Ok(Self { tools: Tools::load(&options)?, other_tools: Memo::default(), options })
    }

    /// Makes the mock of a header, or under `:skeleton` its skeleton.
    pub fn generate(&self, header: &Path) -> Result<Generated> {
        self.generate_with(header, &self.options)
    }

    /// The same under other options, such as one test's folders and defines.
    pub fn generate_with(&self, header: &Path, options: &Options) -> Result<Generated> {
        let options = options.for_header(header)?;
        let tools = self.tools_for(&options)?;
        // The usual builtins and templates look only at what a mock needs, and the rest takes time to find.
        tools.generate(&tools.read(header, &options, !tools.are_usual(&options))?, header, &options)
    }

    /// Reads a header for [`Self::generate_from`], which can then mock any few of its functions.
    ///
    /// `None` under plugins or templates that may need to see all functions.
    pub(crate) fn read(&self, header: &Path, options: &Options) -> Result<Option<Interface>> {
        let options = options.for_header(header)?;
        let tools = self.tools_for(&options)?;
        tools.are_usual(&options).then(|| tools.read(header, &options, false)).transpose()
    }

    pub(crate) fn generate_from(
        &self,
        interface: &Interface,
        header: &Path,
        options: &Options,
    ) -> Result<Generated> {
        let options = options.for_header(header)?;
        self.tools_for(&options)?.generate(interface, header, &options)
    }

    /// The model that plugins get for a header, and the warnings from reading it.
    pub fn model(&self, header: &Path) -> Result<(Module, Vec<Diagnostic>)> {
        let options = self.options.for_header(header)?;
        let tools = self.tools_for(&options)?;
        let interface = tools.read(header, &options, true)?;
        let Lowered { module, patterns, .. } = tools.lower(&interface, header, &options)?;
        Ok((module, [interface.notices, PatternUse::warnings(&patterns)].concat()))
    }

    /// The clauses that `MOCK_EXPECT` has under these plugins.
    pub fn clauses(&self) -> Vec<OutlinedClause> {
        self.tools.clauses()
    }

    /// The same under the entries of `:headers` for one header.
    pub fn clauses_for(&self, header: &Path) -> Result<Vec<OutlinedClause>> {
        Ok(self.tools_for(&*self.options.for_header(header)?)?.clauses())
    }

    fn tools_for(&self, options: &Options) -> Result<Arc<Tools>> {
        let key = Tools::key(options);
        if key == Tools::key(&self.options) {
            return Ok(Arc::clone(&self.tools));
        }
        self.other_tools.get(key, || Tools::load(options))
    }
}

impl Tools {
    fn load(options: &Options) -> Result<Arc<Self>> {
        Ok(Arc::new(Self { plugins: PluginSet::load(options)?, templates: Templates::load(options)? }))
    }

    /// Of the options that [`Tools::load`] reads.
    fn key(options: &Options) -> u64 {
        let Options { plugins, plugin_paths, plugin_options, syntax, templates, template_vars, .. } = options;
        BuildHasherDefault::<DefaultHasher>::default().hash_one((
            plugins,
            plugin_paths,
            plugin_options,
            syntax,
            templates,
            template_vars,
        ))
    }

    /// Whether only builtins and default templates are on, none of which needs the whole model.
    fn are_usual(&self, options: &Options) -> bool {
        self.plugins.paths().next().is_none()
            && options.templates.is_none()
            && !self.plugins.adds_prototypes()
    }

    fn generate(&self, interface: &Interface, header: &Path, options: &Options) -> Result<Generated> {
        let lowered = self.lower(interface, header, options)?;
        let mut generated = Generated {
            notices: [
                &self.plugins.notices[..],
                self.templates.notices(),
                &interface.notices,
                &PatternUse::warnings(&lowered.patterns),
            ]
            .concat(),
            inputs: interface.inputs.clone(),
            known: lowered.module.outline(self.clauses()),
            patterns: lowered.patterns.clone(),
            contents: contents_of(interface, &lowered),
            ..Generated::default()
        };
        generated.contents.model = options.fitting.keeps_model.then(|| lowered.module.clone());
        generated.inputs.extend(options.unity_helper_path.iter().cloned());
        generated.inputs.extend(self.plugins.paths().chain(self.templates.paths()).map(Path::to_owned));
        generated.notices.extend(report_emptiness(interface, &lowered, options)?);

        if options.skeleton {
            let folder = options.skeleton_path.as_ref().unwrap_or(&options.mock_path);
            let path = folder
                .join(options.subdir.as_deref().unwrap_or_default())
                .join(format!("{}.c", lowered.module.name));
            let templates = self.templates.with(MODULE, &lowered.module);
            generated.files.add(&path, write_skeleton(&templates, &lowered, &path, options)?)?;
        } else {
            self.add_mock(&mut generated, &lowered, header, options)?;
            let own = interface.inline_copy.iter().map(|copy| (header, copy));
            let included = interface.included_copies.iter().map(|(path, copy)| (&**path, copy));
            for (original, copy) in own.chain(included) {
                let path = mock_folder(options).join(name_of_copy(original, header, options));
                add_inline_copy(&mut generated.files, original, &path, copy)?;
                generated.contents.copies.push((original.into(), path));
            }
        }
        if generated.notices.iter().any(Diagnostic::is_error) {
            generated.files = Files::default();
        }
        Ok(generated)
    }

    /// What the header has, and the functions that plugins add to it.
    fn read(&self, header: &Path, options: &Options, reads_everything: bool) -> Result<Interface> {
        let mut interface = read_as_fitted(header, options, reads_everything)?;
        // The fluent syntax has code in the mock's header, which comes before those includes.
        if self.plugins.syntax.includes(Syntax::Fluent) && !options.includes_c_post_header.is_empty() {
            let as_in_test = Options { includes_c_post_header: Vec::new(), ..options.clone() };
            let tags = read_as_fitted(header, &as_in_test, false)?.definitions.tags;
            let incomplete = tags.into_iter().filter(|(_, known)| matches!(known, TagDefinition::Incomplete));
            interface.definitions.hidden_tags.extend(incomplete.map(|(tag, _)| tag));
        }
        if self.plugins.adds_prototypes() && !options.skeleton {
            let (lowered, mut additions) = (self.lower(&interface, header, options)?, Additions::default());
            self.plugins.prototypes(&lowered.module, |asked| additions.add(asked, &interface, &lowered))?;
            if !additions.is_empty() {
                additions.move_to(&mut interface);
            }
        }
        Ok(interface)
    }

    fn clauses(&self) -> Vec<OutlinedClause> {
        self.plugins.clauses().map(Clause::outline).collect()
    }

    fn lower<'a>(&self, interface: &'a Interface, header: &Path, options: &Options) -> Result<Lowered<'a>> {
        lower(interface, header, options, self.plugins.syntax, self.plugins.names())
    }

    fn add_mock(
        &self,
        generated: &mut Generated,
        lowered: &Lowered<'_>,
        original: &Path,
        options: &Options,
    ) -> Result<()> {
        let module = &lowered.module;
        let mut gathered = Gathered::new(module.functions.len());
        self.plugins.run(module, |plugin, output| gathered.add(plugin, output, lowered))?;
        generated.notices.append(&mut gathered.notices);
        generated.notices.extend(announce_automatic_endings(lowered));
        generated.link_flags = gathered.module.items(Slot::LinkFlags).map(str::to_owned).collect();
        generated.plugin_includes = gathered.module.items(Slot::Includes).map(str::to_owned).collect();
        generated.keeps_real = gathered.functions.iter().any(|slots| slots.has(Slot::Symbol));

        let (templates, clauses) = (&self.templates.with(MODULE, module), self.plugins.clauses().collect());
        let needs_c_linkage = options.adapter().is_some() && is_only_c(original);
        let mock = Mock { templates, options, lowered, gathered: &mut gathered, clauses, needs_c_linkage };
        let folder = mock_folder(options);
        for (name, text) in mock.extra_files()? {
            generated.files.add(folder.join(name), text)?;
        }
        let (header, source) = mock.write()?;
        for (name, text) in [(module.mock_header(), header), (format!("{}.c", module.mock_file), source)] {
            if module.mock_file == module.name {
                refuse_to_replace(&folder.join(&name))?;
            }
            generated.files.add(folder.join(name), text)?;
        }
        if !generated.link_flags.is_empty() {
            generated.files.add(
                folder.join(format!("{}.ldflags", module.mock_file)),
                generated.link_flags.join("\n") + "\n",
            )?;
        }
        gathered.files.place_in(&folder, &mut generated.files)
    }
}

/// The types are those that the mock is compiled with, even if other flags choose its functions.
fn read_as_fitted(header: &Path, options: &Options, reads_everything: bool) -> Result<Interface> {
    let mut reading = ReadOptions { reads_everything, ..options.reading() };
    let mut interface = read_header(header, &reading)?;
    if let Some(flags) = options.fitting.choosing_flags.as_ref().filter(|_| reading.preprocess) {
        reading.compiler.flags.clone_from(flags);
        interface.choose_as(read_header(header, &reading)?);
    }
    if options.fitting.is_system_header {
        // They are of functions that nobody has asked for, in a file that nobody can mend.
        interface.notices.clear();
    }
    Ok(interface)
}

fn contents_of(interface: &Interface, lowered: &Lowered<'_>) -> Contents {
    let mocked = &lowered.module.functions;
    let functions = mocked.iter().zip(&lowered.bodies).map(|(function, body)| MockedFunction {
        name: function.name.clone(),
        symbol: function.symbol.clone(),
        descriptor: function.descriptor.clone(),
        condition: function.condition.clone(),
        is_also_macro: body.prototype.is_also_macro,
    });
    Contents {
        model: None,
        functions: functions.collect(),
        has_only_added: !mocked.is_empty() && mocked.iter().all(|function| function.is_added),
        has_unknown_types: lowered.module.types.iter().any(|known| known.kind == TypeKind::Unknown),
        externs_left_out: interface.externs_left_out.clone(),
        inlines_left_out: interface.inlines_left_out.clone(),
        variables: interface.variables.iter().map(|variable| variable.name.clone()).collect(),
        copies: Vec::new(),
    }
}

/// How the copy of `header` would name `original`, which is itself or one of its includes.
fn name_of_copy(original: &Path, header: &Path, options: &Options) -> PathBuf {
    let folders = options.compiler().whole_include_path().folders;
    let names = header.parent().into_iter().chain(folders.iter().map(PathBuf::as_path));
    let name = names.filter_map(|folder| original.strip_prefix(folder).ok()).find(|name| stays_inside(name));
    name.map_or_else(|| original.file_name().unwrap_or_default().into(), PathBuf::from)
}

/// Without a prefix or a suffix, a mock's files have the names of the real module's.
fn refuse_to_replace(path: &Path) -> Result<()> {
    let old = std::fs::read(path).unwrap_or_default();
    // Any mock, ours or CMock's, has one of these, whatever its templates.
    let marks = ["\"cmock.h\"", "generated by cmock-host", "AUTOGENERATED FILE"];
    if old.is_empty() || marks.iter().any(|mark| memchr::memmem::find(&old, mark.as_bytes()).is_some()) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("{} is no mock, and would be overwritten", path.display()))
        .with_help("choose another `:mock_path`, or set a `:mock_prefix`"))
}

/// Where mocks go beside their headers, the copy would take the place of the user's own file.
fn add_inline_copy(files: &mut Files, header: &Path, path: &Path, copy: &[u8]) -> Result<()> {
    if !lead_to_one_file(path, header) {
        return files.add(path, copy);
    }
    if Source::read(header)?.bytes == Source::new(header, copy).bytes {
        return Ok(());
    }
    let message =
        format!("the header {} would be overwritten by its copy without inline functions", header.display());
    Err(Diagnostic::error(message).with_help("choose another `:mock_path`"))
}

fn report_emptiness(
    interface: &Interface,
    lowered: &Lowered<'_>,
    options: &Options,
) -> Result<Option<Diagnostic>> {
    let module = &lowered.module;
    let severity = match options.when_no_prototypes {
        _ if !interface.functions.is_empty() || !lowered.variables.is_empty() => return Ok(None),
        NoPrototypes::Ignore => return Ok(None),
        NoPrototypes::Warn => Severity::Warning,
        NoPrototypes::Error => Severity::Error,
    };
    let mut notice =
        Diagnostic::new(severity, format!("No function prototypes found by CMock in {}", module.name));
    if !interface.externs_left_out.is_empty() {
        let count = interface.externs_left_out.len();
        notice = notice
            .with_help(format!("{count} are declared `extern`; mock them with `:treat_externs: :include`"));
    } else if let Some(name) = interface.inlines_left_out.first() {
        notice = notice
            .with_help(format!("to mock inline functions such as `{name}`, set `:treat_inlines: :include`"));
    }
    if notice.is_error() { Err(notice) } else { Ok(Some(notice)) }
}

fn announce_automatic_endings<'a>(lowered: &'a Lowered<'_>) -> impl Iterator<Item = Diagnostic> + 'a {
    let is_automatic = lowered.module.config.auto_end_test_on_noreturn;
    let ending = lowered.module.functions.iter().filter(move |function| is_automatic && function.is_noreturn);
    ending.map(|function| {
        Diagnostic::new(
            Severity::Note,
            format!("{} is noreturn, so its mock gets MOCK_END_TEST automatically", function.name),
        )
    })
}

/// Whether a header knows nothing of C++, so that a test in C++ has to give it C's linkage.
fn is_only_c(header: &Path) -> bool {
    const SIGNS_OF_CPP: [&str; 5] = ["__cplusplus", "\"C\"", "namespace", "template", "::"];
    let has_no_sign = |source: Source| {
        !tokenize(&source.bytes).iter().any(|token| SIGNS_OF_CPP.iter().any(|sign| token.is(sign)))
    };
    header.extension().is_some_and(|extension| extension == "h")
        && Source::read(header).is_ok_and(has_no_sign)
}
