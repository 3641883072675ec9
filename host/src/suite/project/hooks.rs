//! The commands that Ceedling's `command_hooks` plugin runs before and after the steps of a build.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Stdio;
use std::sync::Mutex;

use super::ruby::Environment;
use super::settings::literal;
use super::shell::script_command;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::memo::lock;
use crate::config::Node;

/// Each has a `pre_` and a `post_` hook, but `Error` only the latter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Build,
    TestBuild,
    Test,
    TestPreprocess,
    RunnerGenerate,
    MockPreprocess,
    MockGenerate,
    Compile,
    Link,
    Run,
    Error,
    Release,
}

const STEPS: [(&str, Step); 12] = [
    ("build", Step::Build),
    ("test_build", Step::TestBuild),
    ("test", Step::Test),
    ("test_preprocess", Step::TestPreprocess),
    ("runner_generate", Step::RunnerGenerate),
    ("mock_preprocess", Step::MockPreprocess),
    ("mock_generate", Step::MockGenerate),
    ("compile_execute", Step::Compile),
    ("link_execute", Step::Link),
    ("test_fixture_execute", Step::Run),
    ("error", Step::Error),
    ("release", Step::Release),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum When {
    Before,
    After,
}

fn parse(name: &str) -> Option<(When, Step)> {
    let (when, step) = match name.split_once('_')? {
        ("pre", step) => (When::Before, step),
        ("post", step) => (When::After, step),
        _ => return None,
    };
    STEPS.iter().find(|(known, _)| *known == step).map(|(_, step)| (when, *step))
}

pub fn is_hook(name: &str) -> bool {
    parse(name).is_some()
}

#[derive(Default)]
pub struct Hooks {
    /// Each script with its key.
    scripts: BTreeMap<(When, Step), Vec<(Node, String)>>,
    environment: Environment,
    /// Hooks are written to run one at a time.
    turn: Mutex<()>,
}

impl Hooks {
    pub(super) fn read(section: &Node, environment: &Environment) -> Result<Self> {
        let mut hooks = Self { environment: environment.clone(), ..Self::default() };
        for entry in section.entries()? {
            let moment = parse(&entry.name)
                .ok_or_else(|| entry.key.error(format!("there is no hook `:{}`", entry.name)))?;
            for tool in entry.value.items().iter().filter(|_| moment.1 != Step::Release) {
                let program =
                    tool.get("executable").ok_or_else(|| tool.mismatch("a tool with an `:executable`"))?;
                let arguments = tool.get("arguments").map(Node::items).unwrap_or_default();
                // To `cmd`, a slash in a program's path starts an option.
                let mut script = literal(program)?.to_owned();
                if let Some(path) = script.split(' ').next().filter(|_| cfg!(windows)) {
                    script = script.replacen(path, &path.replace('/', r"\"), 1);
                }
                for argument in &arguments {
                    script.extend([" ", literal(argument)?]);
                }
                hooks.scripts.entry(moment).or_default().push((entry.key.clone(), script));
            }
        }
        Ok(hooks)
    }

    pub fn is_empty(&self) -> bool {
        self.scripts.is_empty()
    }

    pub fn has_any(&self, steps: &[Step]) -> bool {
        self.scripts.keys().any(|(_, step)| steps.contains(step))
    }

    /// `file` is the hook's `${1}`.
    pub fn before(&self, step: Step, file: &Path) -> Result<()> {
        self.run((When::Before, step), file)
    }

    pub fn after(&self, step: Step, file: &Path) -> Result<()> {
        self.run((When::After, step), file)
    }

    /// The second hook runs even if `work` fails, as it may undo what the first one did.
    pub fn around<T>(&self, step: Step, file: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.before(step, file)?;
        let outcome = work();
        let undone = self.after(step, file);
        outcome.and_then(|value| undone.map(|()| value))
    }

    fn run(&self, moment: (When, Step), file: &Path) -> Result<()> {
        for (key, script) in self.scripts.get(&moment).into_iter().flatten() {
            let _turn = lock(&self.turn);
            let mut shell = script_command(script, file);
            shell.envs(self.environment.iter().cloned());
            // Standard output is for the results.
            let cause = match shell.stdin(Stdio::null()).stdout(std::io::stderr()).status() {
                Ok(status) if status.success() => continue,
                Ok(status) => status.to_string(),
                Err(cause) => format!("cannot run `{}`: {cause}", shell.get_program().display()),
            };
            let error = Diagnostic::error(format!("the hook `:{}` failed ({cause})", key.text()?));
            return Err(key.blame(error).with_help(format!("the command was: {script}")));
        }
        Ok(())
    }
}
