//! The words of this command line that a run of one test needs too.

use clap::{Arg, CommandFactory};

use super::{Cli, options};

/// The arguments of `test` that select tests, or are about the run as a whole.
const NOT_REPEATED: [&str; 12] = [
    "filter",
    "exclude",
    "exact",
    "shard",
    "jobs",
    "raw",
    "junit",
    "html",
    "coverage",
    "fail_under",
    "watch",
    "graceful_fail",
];

pub fn words() -> Vec<String> {
    let mut root = Cli::command();
    let normal = options::normalize(&root, std::env::args_os());
    let mut words =
        normal.iter().map(|word| word.to_string_lossy().into_owned()).take_while(|word| word != "--");
    let mut kept: Vec<_> = words.by_ref().take(2).collect();
    root.build();
    let Some(command) = kept.last().and_then(|name| root.find_subcommand(name)) else { return kept };
    while let Some(word) = words.next() {
        let Some((argument, has_value)) =
            command.get_arguments().find_map(|argument| reading(argument, &word))
        else {
            continue;
        };
        let takes_next =
            !has_value && argument.get_action().takes_values() && !argument.is_require_equals_set();
        let value = if takes_next { words.next() } else { None };
        if !NOT_REPEATED.contains(&argument.get_id().as_str()) {
            kept.push(options::as_written(&word));
            kept.extend(value);
        }
    }
    kept
}

/// The argument if the word is its flag, and whether the word holds its value too.
fn reading<'a>(argument: &'a Arg, word: &str) -> Option<(&'a Arg, bool)> {
    let rest = match word.strip_prefix("--") {
        Some(long) => {
            long.strip_prefix(argument.get_long()?).filter(|rest| rest.is_empty() || rest.starts_with('='))?
        }
        None => word.strip_prefix('-')?.strip_prefix(argument.get_short()?)?,
    };
    Some((argument, !rest.is_empty()))
}
