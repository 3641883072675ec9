//! The text of a source's first test file.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde_json::json;

use super::needs::Needs;
use super::{c_name, spelling, stem_of};
use crate::base::c_text::words_of_text;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::{identity, is_same_file};
use crate::base::source::Source;
use crate::c::compiler::Input;
use crate::c::expansion::{Expansion, ROOT, VisitId};
use crate::c::flags::PathUse;
use crate::c::outline::{Outline, Scope};
use crate::c::{CFile, Include, IncludePath};
use crate::config::{Syntax, Treatment};
use crate::mock::plugin::PluginSet;
use crate::suite::disk::{folder_of, tidy};
use crate::suite::plan::PRODUCT_MAIN;
use crate::suite::project::Project;
use crate::suite::workspace::toolchain::{Toolchain, searched_folders};
use crate::templates::render;

/// The test file's text, and warnings about what it still lacks.
pub fn text(project: &Project, source: &Path, test: &Path) -> Result<(String, Vec<Diagnostic>)> {
    let written = Source::read(source)?;
    let file = CFile::new(&written);
    let toolchain = Toolchain::find(project)?;
    let flags = toolchain.flags_for(test)?;
    let folders = [&flags.first_folders[..], &project.include_folders_for(test), &project.toolchain_folders];
    let mut compiler = toolchain.preprocessor.clone();
    compiler.add_paths(PathUse::Folder, &folders.concat());
    compiler.flags.extend_from_slice(&flags.layout);
    let expansion = compiler.preprocess(Input::File(source), source, &[]).map_err(|error| {
        error.with_help(if project.is_plain {
            "list folders under `:include_paths` and macros under `:defines` in cmock.yml, which `cmock-host init` writes"
        } else {
            "list folders under `:paths: :include:` and macros under `:defines: :test:` in the project"
        })
    })?;

    let is_header = |visit: VisitId| {
        let visit = &expansion.visits[visit];
        visit.is_system || project.extensions.is_header(&visit.path)
    };
    let mut needs = Needs::of(&expansion, is_header);
    let path = IncludePath::new(searched_folders(project, &folders.concat(), &flags.layout));
    let mut includes = Includes {
        project,
        source,
        test,
        path,
        lines: IndexSet::new(),
        added_folder: None,
        links_source: false,
    };
    includes.follow(&file, &expansion, &needs);

    let mut notices = Vec::new();
    if project.options.treat_inlines == Treatment::Include {
        needs.hardware.clear();
    } else if !needs.hardware.is_empty() && PluginSet::load(&project.options)?.syntax == Syntax::Legacy {
        let names = std::mem::take(&mut needs.hardware).join("`, `");
        let warning = format!("these inline functions need the hardware, and are not mocked yet: `{names}`");
        let help = "set each up in a test, or put `:treat_inlines: :include` under `:cmock:`";
        notices.push(Diagnostic::warning(warning).with_help(help));
    }
    if !needs.homeless.is_empty() {
        let warning = format!("no header declares `{}`", needs.homeless.join("`, `"));
        notices.push(
            Diagnostic::warning(warning).with_help("a mock needs a header, so define each in the test"),
        );
    }
    if !project.uses_mocks && !needs.headers.is_empty() {
        let warning = Diagnostic::warning("the test needs mocks, and this project has them switched off");
        notices.push(warning.with_help("set `:use_mocks: true` under `:project:`"));
    }

    let conventions = &project.runner.conventions;
    let prefix = words_of_text(&conventions.test_prefix).find(|word| !word.is_empty()).unwrap_or("test");
    let test_name = |subject: &str| format!("{}_{subject}", prefix.trim_end_matches('_'));
    let prototypes = prototypes(&file);
    let test_of = |name: &String| {
        // The runner has the `main`.
        let as_linked = |prototype: &String| match name.as_str() {
            "main" => prototype.replacen("main", PRODUCT_MAIN, 1),
            _ => prototype.clone(),
        };
        json!({
            "name": test_name(name),
            "prototype": prototypes.get(name).map(as_linked),
            "declaration": needs.declarations.get(name).map(as_linked),
        })
    };
    let mut tests: Vec<_> = needs.public.iter().map(test_of).collect();
    if tests.is_empty() {
        tests.push(
            json!({ "name": test_name(&c_name(&stem_of(source))), "prototype": null, "declaration": null }),
        );
    }
    let features = file
        .macros()
        .filter(|known| known.name.text.starts_with('_') && known.name.text.ends_with("_SOURCE"));
    let features =
        features.map(|known| format!("{} {}", known.name.text, spelling(known.body)).trim().to_owned());
    let values = json!({
        "features": features.collect::<IndexSet<_>>(),
        "framework": conventions.framework_header(),
        "includes": includes.lines.iter().map(Include::to_string).collect::<Vec<_>>(),
        "folder": includes.added_folder.map(|folder| Include::of_path(&folder).to_string()),
        "source": (!includes.links_source).then(|| Include::of_path(source).to_string()),
        "homeless": needs.homeless.iter().map(|name| prototypes.get(name).unwrap_or(name)).collect::<Vec<_>>(),
        "hardware": needs.hardware,
        "setup": conventions.setup_name,
        "teardown": conventions.teardown_name,
        "tests": tests,
    });
    Ok((render("new/test.c", &values)?, notices))
}

/// The includes of the test. They keep the source's order, as a header may need those before it.
struct Includes<'a> {
    project: &'a Project,
    source: &'a Path,
    test: &'a Path,
    path: IncludePath,
    lines: IndexSet<Include>,
    /// The source's folder, if it has headers that the include path does not lead to.
    added_folder: Option<PathBuf>,
    links_source: bool,
}

impl Includes<'_> {
    fn follow(&mut self, file: &CFile<'_>, expansion: &Expansion, needs: &Needs) {
        let written: HashMap<_, _> =
            file.includes().map(|(include, name)| (file.source.line_of(name.span.start), include)).collect();
        let (mut seen, mut has_gaps) = (HashSet::new(), false);
        for (id, visit) in expansion.visits.iter().enumerate().filter(|(_, visit)| visit.path.is_file()) {
            let header = tidy(&visit.path);
            // What the compiler includes by itself seems to come from the first line.
            let is_it = |include: &&Include| Path::new(&include.name).file_name() == header.file_name();
            let as_written =
                written.get(&visit.included_at).filter(is_it).filter(|_| visit.parent == Some(ROOT));
            if visit.is_system {
                self.lines.extend(as_written.cloned());
                continue;
            }
            let is_needed = needs.headers.contains(&id);
            if !self.project.extensions.is_header(&header) || (!seen.insert(identity(&header)) && !is_needed)
            {
                continue;
            }
            let its_source = self.project.source_of(&header, self.test);
            let is_own = its_source.as_ref().is_some_and(|found| is_same_file(found, self.source));
            if is_own || stem_of(&header) == stem_of(self.source) && its_source.is_none() {
                let include = self.name_of(&header, as_written);
                self.links_source |=
                    is_own && !(self.project.links_only_bare_names && include.name.contains('/'));
                self.lines.insert(Include::quoted(include.name));
                // Its mock would take the place of the source.
                has_gaps |= is_needed;
            } else if is_needed || (as_written.is_some() && its_source.is_some()) {
                // To include a header would link its source, and with that all that it needs in turn.
                let name = self.name_of(&header, as_written).name;
                self.lines.insert(self.mock_of(&name));
            } else if as_written.is_some() {
                let include = self.name_of(&header, as_written);
                self.lines.insert(include);
            }
        }
        if has_gaps {
            self.lines.insert(self.mock_of("All.h"));
        }
    }

    /// The name by which the test finds a header.
    fn name_of(&mut self, header: &Path, as_written: Option<&Include>) -> Include {
        let own = folder_of(self.source);
        if self.path.names_of(header).is_empty() && identity(header).starts_with(identity(&own)) {
            self.path.folders.insert(0, own.clone());
            self.added_folder = Some(own);
        }
        let mut names = self.path.names_of(header);
        match as_written.filter(|include| names.contains(&include.name)) {
            Some(include) => include.clone(),
            None => {
                names.pop().map_or_else(|| Include::relative(&folder_of(self.test), header), Include::quoted)
            }
        }
    }

    fn mock_of(&self, name: &str) -> Include {
        let file = Path::new(name);
        let stem = self.project.options.mock_stem(&stem_of(file));
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        Include::of_path(&file.with_file_name(format!("{stem}.{extension}")))
    }
}

/// How the source spells each function that it declares or defines.
fn prototypes(file: &CFile<'_>) -> HashMap<String, String> {
    let outline = Outline::of(file);
    let heads = outline.calls.iter().filter(|call| call.scope == Scope::File);
    let spelt = heads.filter_map(|call| {
        Some((outline.code[call.name].text.to_string(), spelling(outline.code.get(call.lead..=call.close?)?)))
    });
    spelt.collect()
}
