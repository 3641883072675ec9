//! What a source's text says of its coverage: where its functions are, and which lines it wants left out.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::c::CFile;
use crate::c::outline::Outline;
use crate::suite::{FileCoverage, LineCoverage};

/// A function as it is written.
pub struct Function {
    name: String,
    /// From that of its name to that of its closing brace.
    lines: RangeInclusive<usize>,
    /// Those that seem to hold code.
    statements: BTreeSet<usize>,
}

/// The functions of which `known` has no line.
pub fn missing_functions(source: &Source, known: &FileCoverage) -> Vec<Function> {
    let file = CFile::new(source);
    let outline = Outline::of(&file);
    let functions = outline.bodies().map(|(name, body)| {
        // The body ends before its closing brace, on whose line the compiler may count the return.
        let end = body.last().unwrap_or(name).span.end;
        let mut rest = outline.code[outline.code.partition_point(|token| token.span.start < end)..].iter();
        let brace = rest.find(|token| token.is("}")).unwrap_or(name);
        let first = source.line_of(name.span.start);
        let marks =
            body.iter().filter(|token| matches!(&*token.text, ";" | "if" | "for" | "while" | "switch"));
        Function {
            name: name.text.to_string(),
            lines: first..=source.line_of(brace.span.start),
            statements: marks.map(|token| source.line_of(token.span.start)).chain([first]).collect(),
        }
    });
    functions.filter(|function| known.lines.range(function.lines.clone()).next().is_none()).collect()
}

/// Drops all that is outside some functions, which are in the order of the file.
pub fn keep_only(functions: &[Function], file: &mut FileCoverage) {
    let is_inside = |number: &usize| {
        let later = functions.partition_point(|function| function.lines.end() < number);
        functions.get(later).is_some_and(|function| function.lines.contains(number))
    };
    file.lines.retain(|number, _| is_inside(number));
    file.functions.retain(|(number, _), _| is_inside(number));
}

/// The lines of functions that no compiler has counted, as never run.
pub fn estimate(functions: &[Function]) -> FileCoverage {
    let lines = functions.iter().flat_map(|function| &function.statements);
    FileCoverage {
        lines: lines.map(|&number| (number, LineCoverage::default())).collect(),
        functions: functions
            .iter()
            .map(|function| ((*function.lines.start(), function.name.clone()), 0))
            .collect(),
        ..FileCoverage::default()
    }
}

/// Takes out what the comments of lcov and gcovr exclude, such as `LCOV_EXCL_LINE`. Returns warnings.
pub fn apply_exclusions(source: &Source, file: &mut FileCoverage) -> Vec<Diagnostic> {
    let text = String::from_utf8_lossy(&source.bytes);
    let mut warnings = Vec::new();
    for kind in ["", "BR_"] {
        let [single, start, stop] = ["LINE", "START", "STOP"]
            .map(|word| ["LCOV", "GCOV", "GCOVR"].map(|tool| format!("{tool}_EXCL_{kind}{word}")));
        let (mut excluded, mut open) = (BTreeSet::new(), None);
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| line.contains("_EXCL_")) {
            let has = |marks: &[String]| marks.iter().any(|mark| line.contains(mark));
            if has(&single) {
                excluded.insert(number);
            }
            if has(&start) {
                open.get_or_insert(number);
            }
            if let Some(first) = open.take_if(|_| has(&stop)) {
                excluded.extend(first..=number);
            }
        }
        if let Some(first) = open {
            let warning = Diagnostic::warning(format!("this excludes nothing, as no `{}` follows", stop[0]));
            warnings.push(warning.at(source.locate_line(first)));
        }
        if kind.is_empty() {
            file.lines.retain(|number, _| !excluded.contains(number));
            file.functions.retain(|(number, _), _| !excluded.contains(number));
        } else {
            let lines = file.lines.iter_mut().filter(|(number, _)| excluded.contains(number));
            lines.for_each(|(_, line)| line.branches.clear());
        }
    }
    warnings
}
