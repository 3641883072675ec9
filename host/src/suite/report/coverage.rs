//! How much of the user's sources the tests have run.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::iter::Sum;
use std::path::PathBuf;
use std::str::FromStr;

/// Merged across all tests of a run.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// Sorted by path.
    pub files: Vec<FileCoverage>,
    /// The project wants a figure for each file shown, and not only the total.
    pub lists_files: bool,
    /// Only some of the tests were chosen, or could be built.
    pub is_partial: bool,
    /// `lcov.info`, and the reports that gcovr has made.
    pub written: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileCoverage {
    /// From the working folder.
    pub path: PathBuf,
    /// Those that hold code, by their numbers.
    pub lines: BTreeMap<usize, LineCoverage>,
    /// How often each was called, by its first line and its name.
    pub functions: BTreeMap<(usize, String), u64>,
    /// A test's executable holds some of it.
    pub is_linked: bool,
    /// Some of it could not be compiled, so those lines were counted from the text.
    pub is_estimated: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineCoverage {
    pub count: u64,
    /// How often each branch was taken. There are several lists where the tests' defines give the line other code.
    pub branches: Vec<Vec<u64>>,
}

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Lines,
    Branches,
    Functions,
}

impl Display for Measure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Lines => "lines",
            Self::Branches => "branches",
            Self::Functions => "functions",
        })
    }
}

/// So many of so many. It is displayed as a percentage that is rounded down, so that only all is 100%.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub covered: usize,
    pub total: usize,
}

impl Share {
    fn of(counts: impl Iterator<Item = u64>) -> Self {
        counts.map(|count| Self { covered: (count > 0).into(), total: 1 }).sum()
    }

    pub fn is_below(self, least: Percent) -> bool {
        (self.covered as u64) * 100 * Percent::PARTS < least.0 * self.total as u64
    }
}

impl Sum for Share {
    fn sum<I: Iterator<Item = Self>>(shares: I) -> Self {
        shares.fold(Self::default(), |sum, share| Self {
            covered: sum.covered + share.covered,
            total: sum.total + share.total,
        })
    }
}

impl Display for Share {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.covered * 1000).checked_div(self.total) {
            Some(tenths) => out.pad(&format!("{}.{}%", tenths / 10, tenths % 10)),
            None => out.pad("-"),
        }
    }
}

/// From 0 to 100. It is a whole number of small parts, so that comparisons are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Percent(u64);

impl Percent {
    const PARTS: u64 = 1_000_000;

    pub const fn whole(percent: u64) -> Self {
        Self(percent * Self::PARTS)
    }
}

impl FromStr for Percent {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
        let number = number.filter(|number| (0.0..=100.0).contains(number));
        number
            .map(|number| Self((number * Self::PARTS as f64).round() as u64))
            .ok_or("expected a number from 0 to 100")
    }
}

impl Display for Percent {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}%", self.0 as f64 / Self::PARTS as f64)
    }
}

impl Coverage {
    /// What to say of a file that is in no executable.
    pub fn unlinked_note(&self) -> &'static str {
        if self.is_partial { "in no test that ran" } else { "no test links it" }
    }

    pub fn share(&self, measure: Measure) -> Share {
        self.files.iter().map(|file| file.share(measure)).sum()
    }
}

impl LineCoverage {
    pub fn taken(&self) -> Share {
        Share::of(self.branches.iter().flatten().copied())
    }
}

impl FileCoverage {
    pub fn share(&self, measure: Measure) -> Share {
        match measure {
            Measure::Lines => Share::of(self.lines.values().map(|line| line.count)),
            Measure::Branches => self.lines.values().map(LineCoverage::taken).sum(),
            Measure::Functions => Share::of(self.functions.values().copied()),
        }
    }

    /// The first and last of each run of lines that never ran. A line without code does not end a run.
    pub fn missed(&self) -> Vec<(usize, usize)> {
        let lines: Vec<_> = self.lines.iter().map(|(number, line)| (*number, line.count == 0)).collect();
        let runs = lines.chunk_by(|earlier, later| earlier.1 == later.1).filter(|run| run[0].1);
        runs.map(|run| (run[0].0, run[run.len() - 1].0)).collect()
    }

    /// Adds the counts of another compilation of the same file.
    pub fn merge(&mut self, other: Self) {
        for (number, line) in other.lines {
            let own = self.lines.entry(number).or_default();
            own.count = own.count.saturating_add(line.count);
            for list in line.branches {
                match own.branches.iter_mut().find(|own| own.len() == list.len()) {
                    Some(own) => {
                        own.iter_mut().zip(list).for_each(|(own, more)| *own = own.saturating_add(more))
                    }
                    None => own.branches.push(list),
                }
            }
        }
        for (function, calls) in other.functions {
            let own = self.functions.entry(function).or_default();
            *own = own.saturating_add(calls);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_never_rounded_up() {
        let nearly_all = Share { covered: 9999, total: 10000 };
        assert_eq!(nearly_all.to_string(), "99.9%");
        assert!(
            nearly_all.is_below("100".parse().unwrap()) && !nearly_all.is_below("99.99%".parse().unwrap())
        );
        assert!(!Share { covered: 29, total: 100 }.is_below("29".parse().unwrap()));
    }
}
