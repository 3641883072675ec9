//! Turns `TEST_CASE`, `TEST_RANGE` and `TEST_MATRIX` into lists of arguments.

use crate::base::diagnostic::{Diagnostic, Result};
use crate::c::brackets::{closing_bracket, split_outer};
use crate::c::expression::integer;
use crate::c::role::Role;
use crate::c::token::{Token, tokenize};

/// The most tests that one file may have, each call of a parameterised test counted.
pub(super) const MAX_TESTS: usize = 100_000;

pub(super) const MACROS: [&str; 3] = ["TEST_CASE", "TEST_RANGE", "TEST_MATRIX"];

/// The most digits that a number of a range may have on each side of its point.
const MAX_DIGITS: usize = 18;

/// The argument lists that one of [`MACROS`] stands for. `text` is what its parentheses hold.
pub(super) fn expand(name: &str, text: &str) -> Result<Vec<String>> {
    if name == "TEST_CASE" {
        return Ok(vec![text.into()]);
    }
    let tokens = tokenize(text.as_bytes());
    let mut columns = Vec::new();
    let mut rest = &tokens[..];
    while let [open, ..] = rest {
        let close = match &*open.text {
            "[" => closing_bracket(rest, 0),
            "<" if name == "TEST_RANGE" => rest.iter().position(|token| token.is(">")),
            _ => None,
        };
        let close = close.ok_or_else(|| malformed(name))?;
        let written =
            |value: &[Token<'_>]| Some(text[value.first()?.span.start..value.last()?.span.end].to_owned());
        let values: Vec<_> = split_outer(&rest[1..close], Role::Comma).filter_map(written).collect();
        columns.push(if name == "TEST_RANGE" { range(&values, open.is("["))? } else { values });
        rest = match &rest[close + 1..] {
            [comma, later @ ..] if comma.is(",") => later,
            later => later,
        };
    }
    if columns.is_empty() || columns.iter().any(Vec::is_empty) {
        return Err(malformed(name));
    }
    combine(columns)
}

pub(super) fn too_many() -> Diagnostic {
    Diagnostic::error(format!("this makes more tests than the limit of {MAX_TESTS} for one file"))
        .with_help("loop over the values inside one test")
}

fn malformed(name: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot read this `{name}`")).with_help(match name {
        "TEST_RANGE" => {
            "give `[start, end, step]` or `<start, end, step>` for each parameter, in plain numbers"
        }
        _ => "give `[value, value, ...]` for each parameter",
    })
}

/// Every choice of one value from each column. The last column changes fastest.
fn combine(columns: Vec<Vec<String>>) -> Result<Vec<String>> {
    if columns.iter().map(Vec::len).fold(1, usize::saturating_mul) > MAX_TESTS {
        return Err(too_many());
    }
    let extend = |rows: Vec<String>, column: Vec<String>| {
        rows.iter().flat_map(|row| column.iter().map(move |value| format!("{row}, {value}"))).collect()
    };
    Ok(columns.into_iter().reduce(extend).unwrap_or_default())
}

/// Counts in units of the last decimal place, so that no rounding adds or drops the end.
fn range(values: &[String], includes_end: bool) -> Result<Vec<String>> {
    let decimals = values.iter().filter_map(|value| Some(value.split_once('.')?.1.len().max(1))).max();
    let places = decimals.unwrap_or(0);
    let numbers: Option<Vec<_>> = values.iter().map(|value| in_units(value, places)).collect();
    let Some(&[start, end, step]) = numbers.as_deref() else { return Err(malformed("TEST_RANGE")) };
    let reach = (end - start) * step.signum() - i128::from(!includes_end);
    if step == 0 || reach < 0 {
        return Err(Diagnostic::error(
            "a range of this `TEST_RANGE` has no values, so the test would not run",
        )
        .with_help("the step must lead from the start towards the end"));
    }
    let steps = reach / step.abs();
    if steps >= MAX_TESTS as i128 {
        return Err(too_many());
    }
    Ok((0..=steps).map(|taken| spell(start + taken * step, places)).collect())
}

fn in_units(number: &str, places: usize) -> Option<i128> {
    let sign = if number.starts_with('-') { -1 } else { 1 };
    let number = number.strip_prefix(['-', '+']).unwrap_or(number).trim_start();
    let unit = 10_i128.pow(u32::try_from(places).ok().filter(|_| places <= MAX_DIGITS)?);
    // To Unity's script, `010` is ten.
    if number.contains(|letter: char| letter.is_ascii_alphabetic()) {
        return Some(sign * i128::from(integer(number)?) * unit);
    }
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let [whole, fraction] =
        [format!("0{whole}"), format!("0{fraction:0<places$}")].map(|digits| digits.parse::<u64>().ok());
    Some(sign * (i128::from(whole?) * unit + i128::from(fraction?)))
}

fn spell(units: i128, places: usize) -> String {
    if places == 0 {
        return units.to_string();
    }
    let digits = format!("{:0>width$}", units.abs(), width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{}{whole}.{:0<1}", if units < 0 { "-" } else { "" }, fraction.trim_end_matches('0'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn calls(name: &str, text: &str) -> String {
        expand(name, text).map_or_else(|error| error.message, |calls| calls.join("; "))
    }

    #[test]
    fn ranges_count_up_down_and_in_decimals() {
        assert_eq!(calls("TEST_RANGE", "[1, 3, 2], <0, 2, 1>"), "1, 0; 1, 1; 3, 0; 3, 1");
        assert_eq!(calls("TEST_RANGE", "<2,-2,-2>"), "2; 0");
        assert_eq!(calls("TEST_RANGE", "[-0.1, 0.3, 0.1]"), "-0.1; 0.0; 0.1; 0.2; 0.3");
        assert_eq!(calls("TEST_RANGE", "[1, 1.5, 0.25]"), "1.0; 1.25; 1.5");
        assert_eq!(calls("TEST_RANGE", "[0x10, 0x20, 16]"), "16; 32");
    }

    #[test]
    fn matrix_values_are_any_expression() {
        assert_eq!(calls("TEST_MATRIX", r#"[f(1, 2), t[0]], ["],", ',',]"#).split("; ").count(), 4);
        assert_eq!(calls("TEST_MATRIX", r#"[f(1, 2)], ["],"]"#), r#"f(1, 2), "],""#);
    }

    #[test]
    fn a_macro_that_gives_no_call_is_refused() {
        for range in ["[3, 1, 1]", "<1, 1, 1>", "[1, 2, 0]"] {
            assert!(calls("TEST_RANGE", range).contains("has no values"), "{range}");
        }
        for range in ["", "[1, 2]", "[1, N, 1]", "[1, 2, 1", "1, 2, 1"] {
            assert!(calls("TEST_RANGE", range).contains("cannot read"), "{range}");
        }
        assert!(calls("TEST_MATRIX", "[1], []").contains("cannot read"));
    }

    #[test]
    fn too_many_calls_are_refused_before_they_are_made() {
        assert!(calls("TEST_RANGE", "[0, 18446744073709551615, 0.000000000000000001]").contains("limit"));
        assert!(calls("TEST_RANGE", "[0, 9999, 1], [0, 9999, 1], [0, 9999, 1]").contains("limit"));
    }
}
