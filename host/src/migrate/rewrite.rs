//! The edits for one test file, and a note for each legacy call that stays.

use rustc_hash::FxHashMap;

use super::calls::{Group, groups};
use super::diff::Edit;
use super::judge::Judge;
use super::layout::Layout;
use super::routines::Executable;
use super::unused::Unused;
use super::verbs::{Verb, subject_of};
use crate::base::diagnostic::{Diagnostic, Result, Severity};

#[derive(Default)]
pub struct Rewritten {
    /// In order.
    pub edits: Vec<Edit>,
    pub calls: usize,
    pub left: Vec<Diagnostic>,
}

pub fn rewrite(executable: &Executable<'_>) -> Result<Rewritten> {
    let Executable { mocks, names, .. } = executable;
    let (file, outline) = &executable.files[0];
    let mut groups = groups(file, outline, mocks, names);
    groups.retain(|group| !is_users(executable, &group.head.name().text));
    if let Some(call) = groups.iter().flat_map(Group::calls).find(|call| !mocks.defines(&call.name().text)) {
        let help = "what a call means depends on the options, so give those that the test is built with, as with `-o`";
        return Err(Diagnostic::error(format!(
            "with this configuration, no mock has `{}`",
            call.name().text
        ))
        .at(file.source.locate(call.name().span.clone()))
        .with_help(help));
    }

    let routines = executable.routines();
    let decisions = Judge { executable, routines: &routines, groups: &groups }.decisions();
    let layout = Layout::new(&file.source.bytes, &groups);
    let unused = Unused::new(executable, &groups, &decisions);
    let (mut rewritten, mut reasons) = (Rewritten::default(), FxHashMap::default());
    for (group, decision) in groups.iter().zip(&decisions) {
        match decision {
            Ok(Some(statement)) => {
                rewritten.edits.extend(layout.edits(group, statement, &unused.after(group, statement)))
            }
            Ok(None) => rewritten.edits.push(layout.removal(&group.head)),
            Err(_) => {}
        }
        for (index, call) in group.calls().enumerate() {
            let reason = match (decision, call.verb) {
                (Ok(_), _) => None,
                (Err(_), Verb::IgnoreArg(_) | Verb::Output(..)) if index > 0 => Some("its expectation stays"),
                (Err(reason), _) => Some(reason.as_str()),
            };
            reasons.insert(call.span().start, reason);
        }
    }
    rewritten.edits.sort_by_key(|edit| edit.span.start);
    rewritten.calls = reasons.values().filter(|reason| reason.is_none()).count();
    rewritten.left = notes(executable, &reasons);
    Ok(rewritten)
}

/// Whether it is a function or a macro of the user's, which is only named like a verb.
fn is_users(executable: &Executable<'_>, word: &str) -> bool {
    let Executable { mocks, names, .. } = executable;
    !mocks.defines(word) && (names.is_function(word) || names.macros(word).next().is_some())
}

/// `reasons` has the offset of each call that is in a group.
fn notes(executable: &Executable<'_>, reasons: &FxHashMap<usize, Option<&str>>) -> Vec<Diagnostic> {
    let (file, mut notes) = (executable.files[0].0, Vec::new());
    let lines = file.lines().filter(|line| !line.standing.is_ruled_out);
    for (at, word) in lines.flat_map(|line| (line.start..).zip(line.tokens)) {
        if !word.is_word() || !file.tokens.get(at + 1).is_some_and(|next| next.is("(")) {
            continue;
        }
        let reason = match (reasons.get(&word.span.start), executable.mocks.read(&word.text)) {
            (Some(reason), _) => *reason,
            (None, Some(_)) if word.in_directive => Some("it is in a macro"),
            (None, Some(_)) => {
                Some("it is among a set-up's arguments, has a directive among its own, or is in no function")
            }
            (None, None) => subject_of(&word.text).map(|function| match function {
                "" => "a macro makes its name",
                _ => "no mock that this file includes has its function",
            }),
        };
        if let Some(reason) = reason.filter(|_| !is_users(executable, &word.text)) {
            let note = Diagnostic::new(Severity::Note, format!("`{}` stays: {reason}", word.text));
            notes.push(note.at(file.source.locate(word.span.clone())));
        }
    }
    notes
}
