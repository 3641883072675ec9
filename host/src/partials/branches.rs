//! Which lines of a file the compiler took, judged by where its output came from.

use std::ops::Range;

use super::expanded::Event;
use crate::c::{CFile, Line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Active,
    /// The first branch of a conditional of which none gave output. It matters only among a macro's arguments.
    Silent,
    /// Inactive code, and the conditional directives themselves.
    Dropped,
}

/// A conditional that the compiler evaluated.
#[derive(Debug)]
pub struct Evaluated {
    /// The rows from its `#if` to its `#endif`.
    pub extent: Range<usize>,
    /// One of its branches gave output.
    pub is_taken: bool,
    /// It was taken, and will not be again, as with an include guard.
    pub ran_once: bool,
}

/// The activity of each of a file's rows, and its conditionals.
pub fn resolve(file: &CFile<'_>, rows: &[Line<'_>], events: &[Event]) -> (Vec<Activity>, Vec<Evaluated>) {
    let mut lines: Vec<_> = events.iter().map(|event| event.line).collect();
    lines.sort_unstable();
    let line_of = |row: usize| file.source.line_of(rows[row].span().start);
    let gave_output = |branch: &[usize]| {
        let first = lines.partition_point(|&line| line <= line_of(branch[0]));
        lines.get(first).is_some_and(|&line| line < line_of(branch[1]))
    };

    let mut activities = vec![Activity::Active; rows.len()];
    let mut evaluated = Vec::new();
    for conditional in &file.conditionals {
        let bounds = &conditional.lines;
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
            let (extent, ran_once) =
                (bounds[0]..bounds[bounds.len() - 1] + 1, conditional.runs_once && taken == Some(0));
            evaluated.push(Evaluated { extent, is_taken: taken.is_some(), ran_once });
        }
    }
    (activities, evaluated)
}
