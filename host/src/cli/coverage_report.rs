//! Shows coverage as a table.

use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};
use cmock_host::base::paths::shown_below;
use cmock_host::suite::{Coverage, FileCoverage, Measure, Share};

const HEADING: Style = Style::new().bold();
const MISSED: Style = AnsiColor::Red.on_default();

const MEASURES: [Measure; 2] = [Measure::Lines, Measure::Branches];

/// How many runs of missed lines a row names.
const MAX_RUNS: usize = 6;

struct Row {
    name: String,
    shares: [Share; 2],
    remark: String,
}

/// `root` goes before each path.
pub fn table(coverage: &Coverage, root: &Path) -> String {
    let rows = if coverage.lists_files { rows(coverage, root) } else { Vec::new() };
    let name_width = rows.iter().map(|row| row.name.chars().count()).max().unwrap_or(0).max("Coverage".len());
    let totals = MEASURES.map(|measure| coverage.share(measure));
    let [line_width, branch_width] = totals.map(|share| 2 * share.total.to_string().len() + 1);
    let figures = |name: &str, [lines, branches]: [Share; 2]| {
        format!("{name:<name_width$}  {}  {}", cell(lines, line_width), cell(branches, branch_width))
    };

    let titles = format!("{:<name_width$}   Lines {:line_width$}  Branches", "Coverage", "");
    let mut text = format!("\n{HEADING}{titles}{:branch_width$} Not run{HEADING:#}\n", "");
    for Row { name, shares, remark } in &rows {
        text += &match remark.as_str() {
            "" => format!("{}\n", figures(name, *shares).trim_end()),
            _ => format!("{}  {MISSED}{remark}{MISSED:#}\n", figures(name, *shares)),
        };
    }
    text += &format!("{HEADING}{}{HEADING:#}\n", figures("Total", totals).trim_end());
    text.extend(coverage.written.iter().map(|path| format!("Wrote {}\n", shown_below(root, path).display())));
    text
}

/// In a run of some tests, the sources of the others share a row, as they would bury those of interest.
fn rows(coverage: &Coverage, root: &Path) -> Vec<Row> {
    let (own, others): (Vec<_>, Vec<_>) =
        coverage.files.iter().partition(|file| file.is_linked || !coverage.is_partial);
    let row_of = |file: &FileCoverage| {
        let remark = if file.is_linked { missed_lines(file) } else { coverage.unlinked_note().into() };
        Row {
            name: shown_below(root, &file.path).display().to_string(),
            shares: MEASURES.map(|measure| file.share(measure)),
            remark: if file.is_estimated { remark + " (estimated)" } else { remark },
        }
    };
    let mut rows: Vec<_> = own.into_iter().map(row_of).collect();
    rows.extend(match others[..] {
        [] => None,
        [only] => Some(row_of(only)),
        _ => Some(Row {
            name: format!("{} other sources", others.len()),
            shares: MEASURES.map(|measure| others.iter().map(|file| file.share(measure)).sum()),
            remark: coverage.unlinked_note().into(),
        }),
    });
    rows
}

fn cell(share: Share, width: usize) -> String {
    let counts = if share.total == 0 { String::new() } else { format!("{}/{}", share.covered, share.total) };
    format!("{share:>6} {counts:<width$}")
}

fn missed_lines(file: &FileCoverage) -> String {
    let missed = file.missed();
    let show = |&(first, last): &(usize, usize)| {
        if first == last { first.to_string() } else { format!("{first}-{last}") }
    };
    let more = if missed.len() > MAX_RUNS { ", ..." } else { "" };
    Vec::from_iter(missed.iter().take(MAX_RUNS).map(show)).join(", ") + more
}
