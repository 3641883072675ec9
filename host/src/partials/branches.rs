//! Which lines of a file the compiler took, judged by where its output came from.

use std::ops::Range;

use super::expansion::Event;
use crate::parse::token::Token;
use crate::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Active,
    /// The first branch of a conditional of which none gave output. It matters only among a macro's arguments.
    Silent,
    /// Inactive code, and the conditional directives themselves.
    Dropped,
}

/// An `#if` with its `#endif`, as indices of rows.
#[derive(Debug)]
pub struct Conditional {
    /// The `#if`, each `#elif` and `#else`, and the `#endif`.
    pub rows: Vec<usize>,
    /// The branch that gave output, counted from 0.
    pub taken: Option<usize>,
}

impl Conditional {
    /// From its `#if` to its `#endif`.
    pub fn extent(&self) -> Range<usize> {
        self.rows[0]..self.rows[self.rows.len() - 1] + 1
    }
}

/// The name of the directive that a row is, or nothing for code.
pub fn directive_name<'t>(row: &'t [Token<'_>]) -> &'t str {
    row.get(1).filter(|_| row[0].in_directive).map_or("", |name| &name.text)
}

/// The activity of each row, and the conditionals that the compiler evaluated.
pub fn resolve(
    source: &Source,
    rows: &[&[Token<'_>]],
    events: &[Event],
) -> (Vec<Activity>, Vec<Conditional>) {
    let mut lines: Vec<_> = events.iter().map(|event| event.line).collect();
    lines.sort_unstable();
    let line_of = |row: usize| source.line_of(rows[row][0].span.start);
    let gave_output = |branch: &[usize]| {
        let first = lines.partition_point(|&line| line <= line_of(branch[0]));
        lines.get(first).is_some_and(|&line| line < line_of(branch[1]))
    };

    let mut activities = vec![Activity::Active; rows.len()];
    let mut evaluated = Vec::new();
    for bounds in conditionals(rows) {
        let outer = activities[bounds[0]];
        if outer == Activity::Dropped {
            continue;
        }
        let taken = bounds.windows(2).position(gave_output);
        for (index, branch) in bounds.windows(2).enumerate() {
            match taken {
                Some(taken) if taken == index => {}
                None if index == 0 => activities[branch[0]..branch[1]].fill(Activity::Silent),
                _ => activities[branch[0]..branch[1]].fill(Activity::Dropped),
            }
        }
        bounds.iter().for_each(|&row| activities[row] = Activity::Dropped);
        if outer == Activity::Active {
            evaluated.push(Conditional { rows: bounds, taken });
        }
    }
    (activities, evaluated)
}

/// The directives of each conditional, outer ones first.
fn conditionals(rows: &[&[Token<'_>]]) -> Vec<Vec<usize>> {
    let (mut all, mut open) = (Vec::<Vec<usize>>::new(), Vec::new());
    for (index, row) in rows.iter().enumerate() {
        match directive_name(row) {
            "if" | "ifdef" | "ifndef" => {
                open.push(all.len());
                all.push(vec![index]);
            }
            "else" | "elif" | "elifdef" | "elifndef" => {
                open.last().into_iter().for_each(|&it| all[it].push(index))
            }
            "endif" => open.pop().into_iter().for_each(|it| all[it].push(index)),
            _ => {}
        }
    }
    all
}

/// Whether a conditional is `#ifndef X` around a `#define X`, as an include guard is.
pub fn runs_once(conditional: &Conditional, rows: &[&[Token<'_>]]) -> bool {
    let words: Vec<_> = rows[conditional.rows[0]].iter().map(|token| &*token.text).collect();
    let (["#", "ifndef", name]
    | ["#", "if", "!", "defined", name]
    | ["#", "if", "!", "defined", "(", name, ")"]) = words[..]
    else {
        return false;
    };
    let defines_it =
        |row: &&[Token<'_>]| directive_name(row) == "define" && row.get(2).is_some_and(|it| it.is(name));
    conditional.taken == Some(0) && rows[conditional.rows[0]..conditional.rows[1]].iter().any(defines_it)
}
