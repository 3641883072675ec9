//! The programs that a project names under `:tools`, and their arguments.

use std::path::Path;
use std::process::Command;

use super::files::Folders;
use super::settings::{Settings, literal};
use super::shell::Shell;
use crate::base::diagnostic::Result;
use crate::c::compiler::DEFAULT_COMPILER;
use crate::c::flags::takes_next_word;
use crate::c::placeholders::{self, DEFINES, FOLDERS, INPUT, fill, mentions};
use crate::config::{Entry, Node};

const PREPROCESSORS: [&str; 3] = [
    "test_file_full_preprocessor",
    "test_file_directives_only_preprocessor",
    "test_bare_includes_preprocessor",
];

#[derive(Clone, Default, Hash)]
pub struct Tool {
    /// Empty if the project names none.
    pub program: Vec<String>,
    /// The words of each. One with a placeholder for a list is repeated whole.
    pub arguments: Vec<Vec<String>>,
}

impl Tool {
    /// Whether the arguments place the files, and so are the whole command line.
    pub fn is_complete(&self) -> bool {
        mentions(&self.arguments, INPUT)
    }

    /// The arguments less those that place files.
    pub fn flags(&self) -> Vec<String> {
        let words = self.arguments.concat();
        let is_placeholder = |index: usize| words.get(index).is_some_and(|word| placeholders::is_in(word));
        let is_for_files = |index: usize| {
            let word = words[index].as_str();
            is_placeholder(index) || word == "-c" || (takes_next_word(word) && is_placeholder(index + 1))
        };
        (0..words.len()).filter(|&index| !is_for_files(index)).map(|index| words[index].clone()).collect()
    }
}

#[derive(Hash)]
pub struct Tools {
    pub compiler: Tool,
    pub linker: Tool,
    /// Its placeholders are numbered as the compiler's.
    pub assembler: Tool,
    pub preprocessor: Tool,
    /// A simulator, say.
    fixture: Vec<String>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            compiler: Tool { program: vec![DEFAULT_COMPILER.into()], arguments: vec![vec!["-g".into()]] },
            linker: Tool::default(),
            assembler: Tool::default(),
            preprocessor: Tool::default(),
            fixture: vec![INPUT.into()],
        }
    }
}

impl Tools {
    /// `libraries` are the linker's `${4}` and `${5}`. A tool of the `context`, such as `gcov_linker`, wins.
    pub(super) fn read(
        settings: &Settings<'_>,
        shell: &Shell,
        folders: &Folders,
        libraries: [&[String]; 2],
        context: &str,
    ) -> Result<Self> {
        let reader = Reader { settings, shell, folders };
        let name_of = |tool: &str| -> Result<String> {
            let own = format!("{context}_{tool}");
            let is_given =
                settings.get(&["tools", &own])?.or(settings.get(&[&format!("tools_{own}")])?).is_some();
            Ok(if is_given { own } else { format!("test_{tool}") })
        };
        let compiler = reader.tool(&name_of("compiler")?, "gcc", &["-DGNU_COMPILER", "-g"])?;

        let mut linker = reader.tool(&name_of("linker")?, "", &[])?;
        let libraries = [("${4}", libraries[0].to_vec()), ("${5}", libraries[1].to_vec())];
        linker.arguments = linker.arguments.iter().map(|argument| fill(argument, &libraries)).collect();

        let mut assembler = Tool::default();
        if settings.flag(&["test_build", "use_assembly"])? == Some(true) {
            assembler = reader.tool("test_assembler", "as", &["-I${3}", "${1}", "-o ${2}"])?;
            for word in assembler.arguments.iter_mut().flatten() {
                *word = word.replace("${3}", FOLDERS).replace("${4}", DEFINES);
            }
        }

        let mut preprocessor = Tool::default();
        if settings.text(&["project", "use_test_preprocessor"])?.is_some_and(|choice| choice != "none") {
            for name in PREPROCESSORS.into_iter().rev() {
                let tool = reader.tool(name, "", &[])?;
                preprocessor.program = tool.program;
                preprocessor.arguments.extend(tool.arguments);
            }
        }

        let Tool { program, arguments } = reader.tool(&name_of("fixture")?, INPUT, &[])?;
        let mut fixture = [program, arguments.concat()].concat();
        if !fixture.iter().any(|word| word.contains(INPUT)) {
            fixture.push(INPUT.into());
        }
        Ok(Self { compiler, linker, assembler, preprocessor, fixture })
    }

    /// The command that runs a test's executable, without a shell.
    pub fn fixture_command(&self, executable: &Path) -> Command {
        let executable = executable.to_string_lossy();
        let mut command = Command::new(self.fixture[0].replace(INPUT, &executable));
        command.args(self.fixture[1..].iter().map(|word| word.replace(INPUT, &executable)));
        command
    }

    /// Whether arguments after the command would reach the executable itself.
    pub fn runs_directly(&self) -> bool {
        self.fixture.len() == 1
    }
}

struct Reader<'a> {
    settings: &'a Settings<'a>,
    shell: &'a Shell,
    folders: &'a Folders,
}

impl Reader<'_> {
    /// Reads `:tools: :NAME:`, then the shorthand `:tools_NAME:`, which adds to it.
    fn tool(&self, name: &str, default_program: &str, default_arguments: &[&str]) -> Result<Tool> {
        let mut tool = Tool::default();
        let full = self.settings.get(&["tools", name])?;
        for node in [full, self.settings.get(&[&format!("tools_{name}")])?] {
            if let Some(program) = node.and_then(|node| node.get("executable")) {
                let is_file = Path::new(program.text()?).is_file();
                tool.program = if is_file { vec![program.text()?.into()] } else { self.words(program)? };
            }
            for item in node.and_then(|node| node.get("arguments")).map(Node::items).unwrap_or_default() {
                if item.is_map() {
                    for entry in item.entries()? {
                        tool.arguments.extend(self.repeated(entry)?);
                    }
                } else {
                    tool.arguments.push(self.words(&item)?);
                }
            }
        }
        if tool.program.is_empty() && !default_program.is_empty() {
            tool.program.push(default_program.into());
        }
        if !tool.is_complete() {
            let defaults =
                default_arguments.iter().map(|argument| argument.split(' ').map(String::from).collect());
            tool.arguments.splice(..0, defaults);
        }
        Ok(tool)
    }

    fn words(&self, item: &Node) -> Result<Vec<String>> {
        let mut words = self.shell.words(item)?;
        // Both streams are read anyway.
        words.retain(|word| word != "2>&1");
        let is_operator = |word: &String| {
            matches!(&**word, "|" | "||" | "&&" | ";")
                || word.trim_start_matches(['1', '2', '&']).starts_with(['<', '>'])
        };
        if !words.iter().any(is_operator) {
            return Ok(words);
        }
        let message = format!("`{}` has a pipe, a redirection or a second command", item.key_path());
        Err(item.error(message).with_help("put the command in a script, and name that as the `:executable`"))
    }

    /// An argument such as `-I"$": COLLECTION_PATHS_SOURCE`, once for each item.
    fn repeated(&self, entry: &Entry) -> Result<Vec<Vec<String>>> {
        let form = self.words(&entry.key.with_text(entry.name.replace('$', "${9}")))?;
        let items = entry.value.list(|name| self.collection(name))?.concat();
        Ok(items.iter().map(|item| form.iter().map(|word| word.replace("${9}", item)).collect()).collect())
    }

    /// The items of one of Ceedling's constants. Any other text stands for itself.
    fn collection(&self, node: &Node) -> Result<Vec<String>> {
        let name = literal(node)?;
        let lower = name.to_lowercase();
        if let Some(keys) = lower.strip_prefix("collection_paths_") {
            let folders =
                |key| self.folders.get(key).map(|list| list.iter().map(|path| path.to_string_lossy().into()));
            if keys.starts_with("test_support_source_include") || keys == "vendor" {
                // With the mocks and the frameworks, which differ from test to test.
                let sources = folders("source").into_iter().flatten().filter(|_| keys != "vendor");
                return Ok([FOLDERS.into()].into_iter().chain(sources).collect());
            }
            let parts = if folders(keys).is_some() { vec![keys] } else { keys.split('_').collect() };
            let parts = parts.into_iter().filter(|key| !matches!(*key, "and" | "vendor")).map(folders);
            if let Some(lists) = parts.collect::<Option<Vec<_>>>() {
                return Ok(lists.into_iter().flatten().collect());
            }
        }
        if matches!(name, "COLLECTION_DEFINES_TEST_AND_VENDOR" | "DEFINES_TEST" | "DEFINES_TEST_PREPROCESS") {
            return Ok(vec![DEFINES.into()]);
        }
        let is_constant =
            name.contains('_') && name == name.to_uppercase() && !name.contains(['=', '/', '.']);
        let Some((section, key)) =
            lower.trim_start_matches("collection_").split_once('_').filter(|_| is_constant)
        else {
            return Ok(vec![name.into()]);
        };
        match self.settings.get(&[section, key]) {
            Ok(Some(_)) => self.settings.texts(&[section, key], &[]),
            _ if lower == "collection_paths_release_toolchain_include" => Ok(Vec::new()),
            _ => Err(node.error(format!("the collection `{name}` is not known")).with_help("list its items")),
        }
    }
}
