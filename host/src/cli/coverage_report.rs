//! Shows coverage as a table.

use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};
use cmock_host::suite::{Coverage, FileCoverage, Measure, Share};

const HEADING: Style = Style::new().bold();
const MISSED: Style = AnsiColor::Red.on_default();

/// How many runs of missed lines a row names.
const MAX_RUNS: usize = 6;

/// `root` goes before each path.
pub fn table(coverage: &Coverage, root: &Path) -> String {
    let files = if coverage.lists_files { &coverage.files[..] } else { &[] };
    let names: Vec<_> = files.iter().map(|file| root.join(&file.path).display().to_string()).collect();
    let name_width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).max("Coverage".len());
    let totals = [Measure::Lines, Measure::Branches].map(|measure| coverage.share(measure));
    let [line_width, branch_width] = totals.map(|share| 2 * share.total.to_string().len() + 1);
    let row = |name: &str, [lines, branches]: [Share; 2]| {
        format!("{name:<name_width$}  {}  {}", cell(lines, line_width), cell(branches, branch_width))
    };

    let mut text = format!(
        "\n{HEADING}{:<name_width$}  {:>6} {:line_width$}  {:<wide$}  Not run{HEADING:#}\n",
        "Coverage",
        "Lines",
        "",
        "Branches",
        wide = branch_width + 7
    );
    for (file, name) in files.iter().zip(&names) {
        let shares = [Measure::Lines, Measure::Branches].map(|measure| file.share(measure));
        text += &match remark(file) {
            remark if remark.is_empty() => format!("{}\n", row(name, shares).trim_end()),
            remark => format!("{}  {MISSED}{remark}{MISSED:#}\n", row(name, shares)),
        };
    }
    text += &format!("{HEADING}{}{HEADING:#}\n", row("Total", totals).trim_end());
    text.extend(coverage.written.iter().map(|path| format!("Wrote {}\n", root.join(path).display())));
    text
}

fn cell(share: Share, width: usize) -> String {
    let counts = if share.total == 0 { String::new() } else { format!("{}/{}", share.covered, share.total) };
    format!("{share:>6} {counts:<width$}")
}

fn remark(file: &FileCoverage) -> String {
    let missed = file.missed();
    let show = |&(first, last): &(usize, usize)| {
        if first == last { first.to_string() } else { format!("{first}-{last}") }
    };
    let mut remark = match file.is_linked {
        true => Vec::from_iter(missed.iter().take(MAX_RUNS).map(show)).join(", "),
        false => "no test links it".into(),
    };
    if missed.len() > MAX_RUNS {
        remark += ", ...";
    }
    if file.is_estimated {
        remark += " (estimated)";
    }
    remark
}
