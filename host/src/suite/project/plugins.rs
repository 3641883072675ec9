//! Ceedling's plugins: those that are honoured, those that change no verdict, and the rest.

use std::path::{Path, PathBuf};

use super::Project;
use super::hooks::Hooks;
use super::paths::{self, Kind};
use super::settings::{DERIVED, Settings, literal};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::config::Node;
use crate::mock::plugin::roles::plugin_for_fakes;
use crate::suite::disk::{folder_of, tidy};
use crate::suite::editors;
use crate::suite::report::{Format, ReportFile};

/// They shape the console's output, write a log, or add a task other than testing. The last is our own.
const IDLE: &str = "beep bullseye colour_report cppcheck gcov \
    module_generator raw_output_report report_build_warnings_log report_tests_gtestlike_stdout \
    report_tests_ide_stdout report_tests_pretty_stdout report_tests_raw_output_log report_tests_teamcity_stdout \
    stdout_gtestlike_tests_report stdout_ide_tests_report stdout_pretty_tests_report teamcity_tests_report valgrind \
    warnings_report cmock_host";

const FAKES: [&str; 2] = ["fff", "fake_function_framework"];
const REPORTS: &str = "report_tests_log_factory";

const FORMATS: [(&str, Format, &str); 4] = [
    ("junit", Format::Junit, "junit_tests_report.xml"),
    ("json", Format::Json, "tests_report.json"),
    ("cppunit", Format::CppUnit, "cppunit_tests_report.xml"),
    ("html", Format::Html, "tests_report.html"),
];

/// Applies the plugins that decide what a mock is.
pub fn configure_mocks(project: &mut Node) {
    let enabled = project.at(&["plugins", "enabled"]).map(Node::items).unwrap_or_default();
    if let Some(plugin) = enabled.iter().find(|plugin| plugin.text().is_ok_and(|name| FAKES.contains(&name)))
    {
        project.append(&["cmock", "plugins"], vec![plugin.with_text(plugin_for_fakes())]);
    }
}

impl Project {
    /// `root` is Ceedling's build root.
    pub(super) fn read_plugins(&mut self, settings: &Settings<'_>, root: &Path) -> Result<()> {
        let mut seen = Vec::new();
        for plugin in settings.items(&["plugins", "enabled"])? {
            let name = literal(&plugin)?;
            if seen.iter().any(|earlier| earlier == name) {
                continue;
            }
            seen.push(name.to_owned());
            match name {
                "command_hooks" => {
                    let missing =
                        || plugin.error("this plugin is enabled, but there is no section `:command_hooks:`");
                    self.hooks = Hooks::read(settings.get(&[name])?.ok_or_else(missing)?, &self.environment)?;
                }
                REPORTS => self.read_reports(settings, root)?,
                "compile_commands_json" | "compile_commands_json_db" => {
                    self.ceedling_database = Some(root.join("artifacts").join(editors::FILE_NAME));
                }
                // It is read with the paths.
                "dependencies" => {}
                _ if IDLE.split_whitespace().chain(FAKES).any(|idle| idle == name) => {}
                _ => {
                    let warning =
                        Diagnostic::warning(format!("Ceedling's plugin `{name}` is Ruby, and is not run"));
                    self.notices
                        .push(plugin.blame(warning).with_help("Ceedling's results may differ from these"));
                    self.skipped_plugins.push(name.into());
                }
            }
        }
        Ok(())
    }

    fn read_reports(&mut self, settings: &Settings<'_>, root: &Path) -> Result<()> {
        for report in settings.items(&[REPORTS, "reports"])? {
            let name = literal(&report)?.to_lowercase();
            let Some((_, format, file)) = FORMATS.into_iter().find(|(known, ..)| *known == name) else {
                let warning = Diagnostic::warning(format!("the report `{name}` is Ruby, and is not written"));
                self.notices.push(report.blame(warning));
                continue;
            };
            let file = settings.text(&[REPORTS, &name, "filename"])?.unwrap_or(file);
            let path = settings.text(&[DERIVED, "report_paths", &name])?.map(PathBuf::from);
            self.reports.push(ReportFile {
                format,
                path: path.unwrap_or_else(|| root.join("artifacts/test").join(file)),
            });
        }
        Ok(())
    }

    /// Adds the libraries of the `dependencies` plugin, and returns their include folders.
    pub(super) fn read_dependencies(&mut self, settings: &Settings<'_>) -> Result<Vec<PathBuf>> {
        let mut folders = Vec::new();
        if !settings.texts(&["plugins", "enabled"], &[])?.iter().any(|name| name == "dependencies") {
            return Ok(folders);
        }
        for dependency in settings.items(&["dependencies", "deps"])? {
            let own = Settings(std::slice::from_ref(&dependency));
            let name = own.text(&["name"])?.unwrap_or_default();
            let given = ["artifact", "build", "source", "fetch"]
                .iter()
                .find_map(|key| dependency.at(&["paths", key]));
            let fallback = Path::new("dependencies")
                .join(name.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', ""));
            let base = given.map(literal).transpose()?.map_or(fallback, PathBuf::from);
            for key in ["includes", "static_libraries", "dynamic_libraries"] {
                for item in own.items(&["artifacts", key])? {
                    let path = tidy(&base.join(literal(&item)?));
                    let kind = if path.is_file() { Kind::Files } else { Kind::Folders };
                    let found = paths::matches(&path, kind, &self.build_root)?;
                    if found.is_empty() {
                        let message =
                            format!("the dependency `{name}` is not built: there is no {}", path.display());
                        return Err(item
                            .error(message)
                            .with_help("build it with `ceedling dependencies:make`"));
                    }
                    match (key, kind) {
                        ("includes", Kind::Folders) => folders.extend(found),
                        ("includes", Kind::Files) => folders.push(folder_of(&path)),
                        _ => self.libraries.push(path.to_string_lossy().into()),
                    }
                }
            }
        }
        Ok(folders)
    }
}
