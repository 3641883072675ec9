//! Runs the stages for one header: parse, model, plugins, templates.

use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Result, Severity};
use crate::base::output::Files;
use crate::base::paths::lead_to_one_file;
use crate::base::source::Source;
use crate::config::{NoPrototypes, Options};
use crate::header::{Interface, read_header};
use crate::mock::model::{Lowered, Module, Outline, OutlinedClause, lower};
use crate::mock::plugin::PluginSet;
use crate::mock::plugin::contract::{Clause, Phase, Slot};
use crate::mock::stitch::{Gathered, Mock, mock_folder, write_skeleton};
use crate::templates::Templates;

/// Makes mocks. It may be shared between threads.
pub struct Generator {
    options: Options,
    plugins: PluginSet,
    templates: Templates,
}

/// What was made from one header. Nothing is on disk until [`Files::write`] is called.
#[derive(Debug, Default)]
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
}

impl Generator {
    /// Loads the plugins and templates that `options` name.
    pub fn new(options: Options) -> Result<Self> {
        Ok(Self { plugins: PluginSet::load(&options)?, templates: Templates::load(&options)?, options })
    }

    /// Makes the mock of a header, or under `:skeleton` its skeleton.
    pub fn generate(&self, header: &Path) -> Result<Generated> {
        self.generate_with(header, &self.options)
    }

    /// The same under other options, such as one test's folders and defines. The plugins and templates stay.
    pub fn generate_with(&self, header: &Path, options: &Options) -> Result<Generated> {
        let interface = read_header(header, &options.reading())?;
        let lowered = self.lower(&interface, header, options)?;
        let mut generated = Generated {
            notices: [
                &self.plugins.notices[..],
                &self.templates.notices,
                &interface.notices,
                &lowered.notices,
            ]
            .concat(),
            inputs: interface.inputs.clone(),
            known: lowered.module.outline(self.clauses()),
            ..Generated::default()
        };
        generated.inputs.extend(options.unity_helper_path.iter().cloned());
        generated.inputs.extend(self.plugins.paths().chain(self.templates.paths()).map(Path::to_owned));
        generated.notices.extend(report_emptiness(&interface, &lowered.module, options)?);

        if options.skeleton {
            let folder = options.skeleton_path.as_ref().unwrap_or(&options.mock_path);
            let path = folder
                .join(options.subdir.as_deref().unwrap_or_default())
                .join(format!("{}.c", lowered.module.name));
            generated.files.add(&path, write_skeleton(&self.templates, &lowered, &path, options)?)?;
        } else {
            self.add_mock(&mut generated, &lowered, options)?;
            if let Some(copy) = &interface.inline_copy {
                add_inline_copy(&mut generated.files, header, copy, options)?;
            }
        }
        if generated.notices.iter().any(Diagnostic::is_error) {
            generated.files = Files::default();
        }
        Ok(generated)
    }

    /// The model that plugins get for a header, and the warnings from reading it.
    pub fn model(&self, header: &Path) -> Result<(Module, Vec<Diagnostic>)> {
        let interface = read_header(header, &self.options.reading())?;
        let Lowered { module, notices, .. } = self.lower(&interface, header, &self.options)?;
        Ok((module, [interface.notices, notices].concat()))
    }

    /// The clauses that `MOCK_EXPECT` has under these plugins.
    pub fn clauses(&self) -> Vec<OutlinedClause> {
        let outline = |clause: &Clause| OutlinedClause {
            name: clause.name.clone(),
            on_parameter: clause.on_parameter,
            leaves: clause.phase == Some(Phase::Leave),
        };
        self.plugins.clauses().map(outline).collect()
    }

    fn lower<'a>(&self, interface: &'a Interface, header: &Path, options: &Options) -> Result<Lowered<'a>> {
        lower(interface, header, options, self.plugins.syntax, self.plugins.names())
    }

    fn add_mock(&self, generated: &mut Generated, lowered: &Lowered<'_>, options: &Options) -> Result<()> {
        let module = &lowered.module;
        let mut gathered = Gathered::new(module.functions.len());
        self.plugins.run(module, |plugin, output| gathered.add(plugin, output, lowered))?;
        generated.notices.append(&mut gathered.notices);
        generated.notices.extend(announce_automatic_endings(lowered));
        generated.link_flags = gathered.module.items(Slot::LinkFlags).map(str::to_owned).collect();
        generated.plugin_includes = gathered.module.items(Slot::Includes).map(str::to_owned).collect();
        generated.keeps_real = gathered.functions.iter().any(|slots| slots.has(Slot::Symbol));

        let header_name = module.mock_file.clone() + &module.header[module.name.len()..];
        let (templates, clauses) = (&self.templates, self.plugins.clauses().collect());
        let mock =
            Mock { templates, options, lowered, gathered: &mut gathered, clauses, header_name: &header_name };
        let (header, source) = mock.write()?;
        let folder = mock_folder(options);
        generated.files.add(folder.join(&header_name), header)?;
        generated.files.add(folder.join(format!("{}.c", module.mock_file)), source)?;
        if !generated.link_flags.is_empty() {
            generated.files.add(
                folder.join(format!("{}.ldflags", module.mock_file)),
                generated.link_flags.join("\n") + "\n",
            )?;
        }
        gathered.files.place_in(&folder, &mut generated.files)
    }
}

/// Where mocks go beside their headers, the copy would take the place of the user's own file.
fn add_inline_copy(files: &mut Files, header: &Path, copy: &[u8], options: &Options) -> Result<()> {
    let path = mock_folder(options).join(header.file_name().unwrap_or_default());
    if !lead_to_one_file(&path, header) {
        return files.add(path, copy);
    }
    if Source::read(header)?.bytes == Source::new(header, copy).bytes {
        return Ok(());
    }
    let message =
        format!("the header {} would be overwritten by its copy without inline functions", header.display());
    Err(Diagnostic::error(message).with_help("choose another `:mock_path`"))
}

fn report_emptiness(interface: &Interface, module: &Module, options: &Options) -> Result<Option<Diagnostic>> {
    let severity = match options.when_no_prototypes {
        _ if !interface.functions.is_empty() => return Ok(None),
        NoPrototypes::Ignore => return Ok(None),
        NoPrototypes::Warn => Severity::Warning,
        NoPrototypes::Error => Severity::Error,
    };
    let mut notice =
        Diagnostic::new(severity, format!("No function prototypes found by CMock in {}", module.name));
    if interface.externs_left_out > 0 {
        let count = interface.externs_left_out;
        notice = notice
            .with_help(format!("{count} are declared `extern`; mock them with `:treat_externs: :include`"));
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
