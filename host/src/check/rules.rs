//! The rules on combining clauses. The engine applies the same ones, in the same words, when a test runs.

use super::scan::{ClauseUse, Expectation, literal_count};
use crate::diagnostic::Diagnostic;
use crate::model::OutlinedFunction;

const ENDS_AT_ONCE: &str = "MOCK_END_TEST ends the test on the first call;";

/// A count clause: absent, or present with its value if that is a literal.
#[derive(Clone, Copy, PartialEq)]
enum Count {
    Absent,
    Unknown,
    Is(i128),
}

/// `leaves` says whether a clause jumps out of the mock.
pub fn review(
    expectation: &Expectation<'_>,
    function: Option<&OutlinedFunction>,
    leaves: impl Fn(&str) -> bool,
) -> Vec<Diagnostic> {
    let clauses = &expectation.clauses;
    let uses = |name: &str| clauses.iter().filter(|clause| clause.name.is(name)).count();
    let count = |name: &str| match clauses.iter().find(|clause| clause.name.is(name)) {
        Some(clause) => {
            clause.arguments.first().and_then(|value| literal_count(value)).map_or(Count::Unknown, Count::Is)
        }
        None => Count::Absent,
    };
    let (exact, minimum, maximum) =
        (count("MOCK_CALLED"), count("MOCK_CALLED_MIN"), count("MOCK_CALLED_MAX"));
    let jumps = clauses.iter().filter(|clause| leaves(&clause.name.text)).count();
    let actions = jumps + uses("MOCK_RETURNS") + uses("MOCK_END_TEST");
    let has_no_action = actions == 0 && !expectation.is_partial;
    let ends_test = uses("MOCK_END_TEST") > 0 || (has_no_action && function.is_some_and(|it| it.ends_test));

    let mut found = Vec::new();
    let mut refuse_if =
        |is_wrong: bool, message: &str| found.extend(is_wrong.then(|| Diagnostic::error(message)));
    refuse_if(
        actions > 1,
        "MOCK_RETURNS, MOCK_THROWS and MOCK_END_TEST are mutually exclusive, and each may be given once.",
    );
    refuse_if(
        uses("MOCK_CALLED") + uses("MOCK_CALLED_MIN").max(uses("MOCK_CALLED_MAX")) > 1,
        "MOCK_CALLED and MOCK_CALLED_MIN or _MAX are mutually exclusive, and each may be given once.",
    );
    refuse_if(
        uses("MOCK_ORDERED") > 0 && uses("MOCK_UNORDERED") > 0,
        "MOCK_ORDERED and MOCK_UNORDERED are mutually exclusive.",
    );
    refuse_if(uses("MOCK_CHECK_ARGS") > 1, "Two MOCK_CHECK_ARGS are mutually exclusive.");
    found.extend(review_counts(exact, minimum, maximum, ends_test));

    if let Some(function) =
        function.filter(|it| it.is_noreturn && !ends_test && jumps == 0 && !expectation.is_partial)
    {
        found.push(Diagnostic::warning(format!(
            "{} is declared noreturn but no MOCK_END_TEST clause was specified - the mock will fail the test if it is \
             called, as returning would violate the noreturn contract.",
            function.name
        )));
    }
    let is_named_check = |clause: &ClauseUse<'_>| match &*clause.name.text {
        "MOCK_CHECK_PTR" => clause.arguments.len() > 1,
        "MOCK_CHECK_ARRAY" => clause.arguments.len() > 2,
        name => name == "MOCK_CHECK_ARG" || name.starts_with("MOCK_CHECK_ARG_"),
    };
    if uses("MOCK_CHECK_ARGS") > 0 && clauses.iter().any(is_named_check) {
        found.push(Diagnostic::warning("do not mix MOCK_CHECK_ARGS with named checks. Both apply."));
    }
    found
}

fn review_counts(exact: Count, minimum: Count, maximum: Count, ends_test: bool) -> Option<Diagnostic> {
    let error = |message: String| Some(Diagnostic::error(message));
    if let Some(Count::Is(count)) =
        [exact, minimum, maximum].into_iter().find(|it| matches!(it, Count::Is(..0)))
    {
        return error(format!("An expectation cannot have the negative count {count}."));
    }
    match (exact, minimum, maximum) {
        (_, Count::Is(least), Count::Is(most)) if least > most => {
            error("The minimum is above the maximum.".into())
        }
        _ if !ends_test => None,
        (_, _, Count::Is(most)) => {
            error(format!("{ENDS_AT_ONCE} MOCK_CALLED_MAX({most}) will never be checked."))
        }
        (_, _, Count::Unknown) => {
            error(format!("{ENDS_AT_ONCE} MOCK_CALLED_MAX(...) will never be checked."))
        }
        (Count::Is(count @ 2..), ..) => error(format!(
            "{ENDS_AT_ONCE} MOCK_CALLED({count}) can never be satisfied - did you mean MOCK_CALLED(1)?"
        )),
        (_, Count::Is(least @ 2..), _) => {
            error(format!("{ENDS_AT_ONCE} MOCK_CALLED_MIN({least}) can never be satisfied."))
        }
        (_, Count::Is(0), _) => Some(Diagnostic::warning(
            "MOCK_END_TEST with MOCK_CALLED_MIN(0) means: if this function is called at all, the test will exit \
             immediately. Verify this is intentional.",
        )),
        _ => None,
    }
}
