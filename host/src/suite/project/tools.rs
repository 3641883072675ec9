//! The programs that a project names under `:tools`.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::ceedling::Settings;
use super::flags::words;
use crate::base::diagnostic::Result;
use crate::c::flags::takes_next_word;

/// Stands for the executable among the arguments of `:test_fixture`.
const EXECUTABLE: &str = "${1}";

pub struct Tools {
    /// Never empty.
    pub compiler: Vec<String>,
    /// `None` for the compiler.
    pub linker: Option<Vec<String>>,
    /// A simulator, say, with [`EXECUTABLE`] among its arguments.
    fixture: Vec<String>,
}

impl Default for Tools {
    fn default() -> Self {
        Self { compiler: vec!["cc".into()], linker: None, fixture: vec![EXECUTABLE.into()] }
    }
}

/// A tool's program, if it names one, and its arguments.
struct Tool {
    program: Option<Vec<String>>,
    arguments: Vec<Vec<String>>,
}

impl Tool {
    /// Reads `:tools: :NAME:`, then the shorthand `:tools_NAME:`, which adds to it.
    fn read(settings: &Settings<'_>, name: &str) -> Result<Self> {
        let mut tool = Self { program: None, arguments: Vec::new() };
        for node in [settings.get(&["tools", name])?, settings.get(&[&format!("tools_{name}")])?]
            .into_iter()
            .flatten()
        {
            if let Some(program) = node.get("executable") {
                let is_file = Path::new(program.text()?).is_file();
                tool.program = Some(if is_file { vec![program.text()?.into()] } else { words(program)? });
            }
            // A map such as `-I"$": COLLECTION_PATHS_INCLUDE` repeats a flag over a list that we apply ourselves.
            let items = node.get("arguments").map(|list| list.items()).unwrap_or_default();
            tool.arguments
                .extend(items.iter().filter(|item| !item.is_map()).map(words).collect::<Result<Vec<_>>>()?);
        }
        tool.program.take_if(|program| program.is_empty());
        Ok(tool)
    }

    /// The arguments without those that place files, as we pass our own.
    fn flags(&self) -> Vec<String> {
        let words = self.arguments.concat();
        let is_placeholder = |index: usize| words.get(index).is_some_and(|word: &String| word.contains("${"));
        let is_ours = |index: usize| {
            let word = words[index].as_str();
            is_placeholder(index) || word == "-c" || (takes_next_word(word) && is_placeholder(index + 1))
        };
        (0..words.len()).filter(|&index| !is_ours(index)).map(|index| words[index].clone()).collect()
    }
}

impl Tools {
    /// Returns the tools, the compiler's flags and the linker's.
    pub(super) fn read(settings: &Settings<'_>) -> Result<(Self, Vec<String>, Vec<String>)> {
        let [compiler, linker, fixture] =
            ["test_compiler", "test_linker", "test_fixture"].map(|name| Tool::read(settings, name));
        let (compiler, linker, fixture) = (compiler?, linker?, fixture?);
        let (compile_flags, link_flags) = (compiler.flags(), linker.flags());
        let mut command =
            [fixture.program.unwrap_or_else(|| vec![EXECUTABLE.into()]), fixture.arguments.concat()].concat();
        if !command.iter().any(|word| word.contains(EXECUTABLE)) {
            command.push(EXECUTABLE.into());
        }
        let compiler = compiler.program.unwrap_or_else(|| vec!["gcc".into()]);
        Ok((Self { compiler, linker: linker.program, fixture: command }, compile_flags, link_flags))
    }

    /// The command that runs a test's executable, without a shell.
    pub fn fixture_command(&self, executable: &Path) -> Command {
        let fill = |word: &String| {
            word.split(EXECUTABLE).map(OsString::from).collect::<Vec<_>>().join(executable.as_os_str())
        };
        let mut command = Command::new(fill(&self.fixture[0]));
        command.args(self.fixture[1..].iter().map(fill));
        command
    }

    /// Whether arguments after the command would reach the executable itself.
    pub fn runs_directly(&self) -> bool {
        self.fixture.len() == 1
    }
}
