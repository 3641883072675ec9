//! Reads what gcc and clang say, and leaves out their way through macros that the user did not write.
//!
//! An error or a warning is dropped only if it repeats another, or follows from it. Lines of unknown form stay as they are.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fancy_regex::Regex;

use crate::base::c_text::words_of_text;

/// How the notes start that trace a macro.
const TRACING: [&str; 4] = ["in expansion of macro", "in definition of macro", "expanded from", "(skipping "];

/// Notes that add nothing to a message about one of our macros.
const IDLE: [&str; 2] = ["each undeclared identifier", "(near initialization for"];

/// The same for those that point into one of our files.
const IDLE_IN_OURS: [&str; 3] = ["declared here", "defined here", "passing argument to parameter"];

/// What gcc says of the compile-time checks in our macros, once an argument of theirs has had an error.
const NOT_CONSTANT: [&str; 2] = ["width not an integer constant", "not a constant"];

/// What the compilers say of a name that nothing declares.
const UNDECLARED: [&str; 4] =
    ["undeclared", "implicit declaration of", "was not declared", "no member named"];

static HEADLINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:(\S.*?):(\d+(?::\d+)?): )?(fatal error|error|warning|note): (.*)")
        .expect("a test uses it")
});

/// An argument of a function behind a set-up, which the user knows only as the value at the caret.
static INNER_ARGUMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"argument \d+ of ['‘](?:cmock_\w+|\w+_put_\w+|\w+_CMock\w+)['’]").expect("a test uses it")
});

/// One error, warning or note.
#[derive(Clone, Default)]
struct Remark<'a> {
    /// The lines before it that name its function and the includes that lead to it.
    leads: Vec<&'a str>,
    file: &'a str,
    /// `LINE:COLUMN`
    position: &'a str,
    /// Empty for a line of unknown form.
    severity: &'a str,
    text: &'a str,
    /// The source line and its caret.
    excerpt: Vec<&'a str>,
}

impl<'a> Remark<'a> {
    fn is_note(&self) -> bool {
        self.severity == "note"
    }

    fn traces_macro(&self) -> bool {
        self.is_note() && TRACING.iter().any(|start| self.text.starts_with(start))
    }

    fn line(&self) -> (&'a str, &'a str) {
        (self.file, self.position.split(':').next().unwrap_or_default())
    }

    fn undeclared_names(&self) -> impl Iterator<Item = &str> {
        let is_about_one =
            self.severity == "error" && UNDECLARED.iter().any(|phrase| self.text.contains(phrase));
        let statement = self.text.split(';').next().filter(|_| is_about_one).unwrap_or_default();
        statement.split(['\'', '‘', '’']).skip(1).step_by(2)
    }

    fn headline(&self) -> String {
        let text = INNER_ARGUMENT.replace(self.text, "this value");
        match (self.severity, self.file) {
            ("", _) => self.text.into(),
            (severity, "") => format!("{severity}: {text}"),
            (severity, file) => format!("{file}:{}: {severity}: {text}", self.position),
        }
    }
}

fn is_include_lead(line: &str) -> bool {
    line.starts_with("In file included from ")
        || (line.starts_with(' ') && line.trim_start().starts_with("from "))
}

/// Whether a line says in which function or through which includes the next message arises.
pub fn is_lead(line: &str) -> bool {
    is_include_lead(line) || [": In function ", ": At top level"].iter().any(|phrase| line.contains(phrase))
}

/// How many of these lines show source text.
fn excerpt_length(lines: &[&str]) -> usize {
    let has_margin = |line: &&&str| {
        line.starts_with(' ')
            && line
                .trim_start_matches([' ', '+'])
                .trim_start_matches(char::is_numeric)
                .trim_start()
                .starts_with('|')
    };
    let is_caret = |line: &str| line.contains('^') && line.trim_matches([' ', '\t', '^', '~']).is_empty();
    match (lines.iter().take_while(has_margin).count(), lines) {
        // Older compilers have no margin. A third line may suggest other text.
        (0, [_, caret, next, ..]) if is_caret(caret) && next.starts_with(' ') && !is_lead(next) => 3,
        (0, [_, caret, ..]) if is_caret(caret) => 2,
        (count, _) => count,
    }
}

fn remarks(said: &str) -> Vec<Remark<'_>> {
    let lines: Vec<_> = said.lines().collect();
    let (mut remarks, mut leads, mut rest) = (Vec::new(), Vec::new(), &lines[..]);
    while let Some((&line, following)) = rest.split_first() {
        rest = following;
        if let Ok(Some(parts)) = HEADLINE.captures(line) {
            let [file, position, severity, text] =
                [1, 2, 3, 4].map(|at| parts.get(at).map_or("", |part| part.as_str()));
            let excerpt;
            (excerpt, rest) = rest.split_at(excerpt_length(rest));
            remarks.push(Remark {
                leads: std::mem::take(&mut leads),
                file,
                position,
                severity,
                text,
                excerpt: excerpt.into(),
            });
        } else if is_lead(line) && !rest.is_empty() {
            leads.push(line);
        } else {
            remarks.push(Remark { leads: std::mem::take(&mut leads), text: line, ..Remark::default() });
        }
    }
    remarks
}

/// `is_ours` tells the generated files and the frameworks from the user's.
pub fn shorten(said: &str, is_ours: impl Fn(&Path) -> bool) -> String {
    let is_ours = |remark: &Remark<'_>| remark.file == "<scratch space>" || is_ours(Path::new(remark.file));
    let has_our_macro =
        |group: &[Remark<'_>]| group.iter().any(Remark::traces_macro) && group.iter().any(is_ours);
    let remarks = remarks(said);
    let groups: Vec<_> = remarks.chunk_by(|_, next| next.is_note()).collect();
    // A macro that got the wrong number of arguments is then called undeclared too.
    let is_misuse =
        |group: &&&[Remark<'_>]| group.iter().any(|note| is_ours(note) && note.text.starts_with("macro "));
    let misused: Vec<_> =
        groups.iter().filter(is_misuse).map(|group| (group[0].line(), group[group.len() - 1].text)).collect();
    let is_echo = |error: &Remark<'_>| {
        let is_named =
            |note: &str| error.undeclared_names().any(|name| words_of_text(note).any(|word| word == name));
        misused.iter().any(|(line, note)| *line == error.line() && is_named(note))
    };
    if misused.is_empty() && !groups.iter().any(|group| has_our_macro(group)) {
        return said.into();
    }
    let (mut lines, mut seen, mut faulty_lines) = (Vec::new(), HashSet::new(), HashSet::new());
    for group in groups {
        let kept = if has_our_macro(group) { without_our_macros(group, is_ours) } else { group.into() };
        let is_further_error = kept[0].severity == "error" && !faulty_lines.insert(kept[0].line());
        let is_consequence = is_further_error
            && has_our_macro(group)
            && NOT_CONSTANT.iter().any(|phrase| kept[0].text.ends_with(phrase));
        let is_wanted = match kept[0].severity {
            // clang's count is of the repeats too.
            "" => !kept[0].text.ends_with(" generated."),
            _ if is_consequence => false,
            _ => !is_echo(&kept[0]) && seen.insert(Vec::from_iter(kept.iter().map(Remark::headline))),
        };
        for remark in kept.iter().filter(|_| is_wanted) {
            lines.extend(remark.leads.iter().map(|&line| line.to_owned()));
            lines.push(remark.headline());
            lines.extend(remark.excerpt.iter().map(|&line| line.to_owned()));
        }
    }
    lines.join("\n") + if said.ends_with('\n') { "\n" } else { "" }
}

/// An error or a warning with its notes, placed where the user's own text has the macro.
fn without_our_macros<'a>(group: &[Remark<'a>], is_ours: impl Fn(&Remark<'_>) -> bool) -> Vec<Remark<'a>> {
    let (mut first, mut notes) = (group[0].clone(), group[1..].to_vec());
    let is_use = |note: &Remark<'_>| !note.file.is_empty() && !is_ours(note);
    let first_use = notes.iter().take_while(|note| note.traces_macro()).position(is_use);
    if let Some(at) = first_use.filter(|_| is_ours(&first)) {
        let Remark { file, position, excerpt, .. } = notes.remove(at);
        first = Remark { file, position, excerpt, ..first };
    }
    if !is_ours(&first) {
        // They lead to the macro's header.
        first.leads.retain(|line| !is_include_lead(line));
    }
    let mut kept = vec![first];
    for note in notes.into_iter().filter(|note| !IDLE.iter().any(|start| note.text.starts_with(start))) {
        if note.traces_macro() {
            if is_use(&note) && !kept.iter().any(|earlier| earlier.line() == note.line()) {
                kept.push(note);
            }
        } else if !is_ours(&note) {
            kept.push(note);
        } else if !IDLE_IN_OURS.iter().any(|phrase| note.text.contains(phrase)) {
            kept.push(Remark { leads: Vec::new(), excerpt: Vec::new(), ..note });
        }
    }
    kept
}

/// The files at which the messages point.
pub fn files_named(said: &str) -> Vec<PathBuf> {
    remarks(said).iter().filter(|remark| !remark.file.is_empty()).map(|remark| remark.file.into()).collect()
}

/// The quoted names in each error that is about something undeclared.
pub fn undeclared_names(said: &str) -> Vec<String> {
    remarks(said).iter().flat_map(Remark::undeclared_names).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn short(said: &str) -> String {
        shorten(said, |file| file.starts_with("ours") || file.starts_with("C:/ours"))
    }

    #[test]
    fn what_is_not_about_our_macros_stays_as_it_is() {
        let said = "a.c:1:2: error: one\r\n  1 | x\r\nb.h:3:1: note: in expansion of macro 'M'\r\n1 error generated.";
        assert_eq!(short(said), said);
    }

    #[test]
    fn a_line_of_unknown_form_outlives_the_note_before_it() {
        let said = "C:/ours/m.h:9:1: error: bad\n#define M\n^\nC:/a.c:7:5: note: in expansion of macro 'M'\n  M(1);\n  ^\n\
                    ours/m.h:2:1: note: in definition of macro 'N'\ncc1: out of memory\n";
        assert_eq!(short(said), "C:/a.c:7:5: error: bad\n  M(1);\n  ^\ncc1: out of memory\n");
    }

    #[test]
    fn an_error_that_is_in_our_file_alone_keeps_its_place() {
        let said = "In file included from a.c:1:\nours/m.h:9:1: error: bad\n  9 | M\nours/m.h:2:1: note: in expansion of macro 'M'";
        assert_eq!(short(said), "In file included from a.c:1:\nours/m.h:9:1: error: bad\n  9 | M");
    }
}
