//! The user's code on the page: the lines around a failure, and whole files with their counts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::path_text;
use crate::base::c_text::words_of_text;
use crate::base::memo::Memo;
use crate::base::source::Source;
use crate::suite::{Coverage, FileCoverage, Measure, Percent, Share};

/// How far an excerpt reaches back for the start of its function, and on for the end.
const REACH: (usize, usize) = (14, 5);

/// The least coverage that is shown as good, and as middling.
const GRADES: [(Percent, &str); 2] = [(Percent::whole(90), "passed"), (Percent::whole(75), "ignored")];

/// The lines of each file, read once. One that cannot be read has none.
#[derive(Default)]
pub struct Sources(Memo<PathBuf, Arc<[String]>>);

impl Sources {
    fn lines(&self, path: &Path) -> Arc<[String]> {
        self.0.get(path.into(), || {
            let bytes = Source::read(path).map(|source| source.bytes).unwrap_or_default();
            String::from_utf8_lossy(&bytes).lines().map(String::from).collect()
        })
    }

    /// A line, with as much of its function as is near. `None` if the file has no such line.
    pub fn excerpt(&self, path: &Path, line: usize, function: &str) -> Option<Value> {
        let lines = self.lines(path);
        let at = line.checked_sub(1).filter(|at| *at < lines.len())?;
        let is_head = |index: &usize| words_of_text(&lines[*index]).any(|word| word == function);
        let first =
            (at.saturating_sub(REACH.0)..=at).rfind(is_head).unwrap_or(at.saturating_sub(REACH.0 / 2));
        // Where the whole test is to blame, its body follows the line.
        let limit = (at + if first == at { REACH.0 } else { REACH.1 }).min(lines.len() - 1);
        let is_end = |index: &usize| {
            lines[*index].starts_with('}') || (*index == first && lines[*index].trim_end().ends_with('}'))
        };
        let last = (at..=limit).find(is_end).unwrap_or(limit);
        let rows = (first..=last)
            .map(|index| json!({ "number": index + 1, "text": lines[index], "is_marked": index == at }));
        Some(json!({ "path": path_text(path), "lines": Vec::from_iter(rows) }))
    }
}

pub fn coverage(coverage: &Coverage, sources: &Sources) -> Value {
    let mut values = shares(|measure| coverage.share(measure));
    values["unlinked_note"] = coverage.unlinked_note().into();
    let mut files = Vec::from_iter(&coverage.files);
    // Those that need work come first.
    files.sort_by_cached_key(|file| {
        let Share { covered, total } = file.share(Measure::Lines);
        covered * 1000 / total.max(1)
    });
    values["files"] = files.iter().map(|file| covered_file(file, &sources.lines(&file.path))).collect();
    values
}

fn covered_file(file: &FileCoverage, text: &[String]) -> Value {
    let rows = (1..).zip(text).map(|(number, text)| {
        let Some(line) = file.lines.get(&number) else {
            return json!({ "number": number, "text": text, "state": "", "count": "", "branches": "" });
        };
        let Share { covered, total } = line.taken();
        let state = match line.count {
            0 => "missed",
            _ if covered < total => "partly",
            _ => "run",
        };
        let branches = if total > 0 { format!("{covered}/{total}") } else { String::new() };
        json!({ "number": number, "text": text, "state": state, "count": line.count, "branches": branches })
    });
    let mut values = shares(|measure| file.share(measure));
    values["path"] = path_text(&file.path).into();
    (values["is_linked"], values["is_estimated"]) = (file.is_linked.into(), file.is_estimated.into());
    values["rows"] = rows.collect();
    values
}

fn shares(share_of: impl Fn(Measure) -> Share) -> Value {
    let values = |measure: Measure| {
        let share = share_of(measure);
        let grade =
            GRADES.iter().find(|(least, _)| !share.is_below(*least)).map_or("failed", |(_, grade)| grade);
        let values = json!({ "percent": share.to_string(), "covered": share.covered, "total": share.total, "grade": grade });
        (measure.to_string(), values)
    };
    Value::Object([Measure::Lines, Measure::Branches].into_iter().map(values).collect())
}
