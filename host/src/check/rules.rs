//! The rules on combining clauses. The engine applies the same ones, in the same words, when a test runs.

use std::collections::BTreeMap;

use crate::base::diagnostic::Diagnostic;
use crate::mock::model::{OutlinedClause, OutlinedFunction};
use crate::test_file::expectations::{ClauseUse, Expectation, literal_integer};

const ENDS_AT_ONCE: &str = "MOCK_END_TEST ends the test on the first call;";

const COUNTS_AND_ORDERS: [&str; 3] = ["minimum", "maximum", "order"];

/// What the rules say of one expectation, default or prohibition.
pub struct Review {
    pub found: Vec<Diagnostic>,
    /// The test cannot pass unless a call meets it, and that call ends the test.
    pub must_end_test: bool,
}

/// A count clause: absent, or present with its value if that is a literal.
#[derive(Clone, Copy, PartialEq)]
enum Count {
    Absent,
    Unknown,
    Is(i128),
}

#[derive(Clone, Copy)]
struct Counts {
    exact: Count,
    minimum: Count,
    maximum: Count,
}

impl Counts {
    fn of(clauses: &[ClauseUse<'_>]) -> Self {
        let count = |name: &str| match clauses.iter().find(|clause| clause.name.is(name)) {
            Some(clause) => {
                let value = clause.arguments.first().and_then(|value| literal_integer(value));
                value.map_or(Count::Unknown, Count::Is)
            }
            None => Count::Absent,
        };
        Self {
            exact: count("MOCK_CALLED"),
            minimum: count("MOCK_CALLED_MIN"),
            maximum: count("MOCK_CALLED_MAX"),
        }
    }

    fn forbid_calls(self) -> bool {
        self.exact == Count::Is(0) || self.maximum == Count::Is(0)
    }

    fn want_a_call(self) -> bool {
        match (self.exact, self.minimum, self.maximum) {
            (Count::Absent, Count::Absent, Count::Absent) => true,
            (Count::Is(least), ..) | (_, Count::Is(least), _) => least > 0,
            _ => false,
        }
    }
}

/// `described` gives what a clause's plugin says of it.
pub fn review<'a>(
    expectation: &Expectation<'_>,
    function: Option<&OutlinedFunction>,
    described: impl Fn(&str) -> Option<&'a OutlinedClause>,
) -> Review {
    let clauses = &expectation.clauses;
    let known: Vec<_> =
        clauses.iter().filter_map(|clause| Some((clause, described(&clause.name.text)?))).collect();
    let uses = |name: &str| clauses.iter().filter(|clause| clause.name.is(name)).count();
    let gives = |group: &str| known.iter().any(|(_, clause)| clause.groups.iter().any(|own| own == group));
    let counts = Counts::of(clauses);
    let jumps = uses("MOCK_LEAVE") > 0 || known.iter().any(|(_, clause)| clause.leaves);
    let has_action = gives(OutlinedClause::ACTION);
    let has_no_action = !has_action && !expectation.is_partial;
    let is_default = expectation.keyword.is("MOCK_DEFAULT");
    let is_never = expectation.keyword.is("MOCK_NEVER");
    let takes_calls = !is_never && !counts.forbid_calls();
    let ends_by_itself = takes_calls && has_no_action && function.is_some_and(|function| function.ends_test);
    let ends_test = uses("MOCK_END_TEST") > 0 || ends_by_itself;
    let has_count_or_order = COUNTS_AND_ORDERS.into_iter().any(gives);
    let acts = known.iter().any(|(_, clause)| {
        clause.acts || clause.name.starts_with("MOCK_FILL_") || clause.name == "MOCK_CALLBACK"
    });

    let errors = [
        (
            is_default && has_count_or_order,
            "MOCK_DEFAULT takes no count and no order. Use MOCK_EXPECT for those.",
        ),
        (is_never && (has_count_or_order || has_action || acts), "MOCK_NEVER takes only checks."),
    ];
    let mut found = Vec::from_iter(review_groups(&known));
    found.extend(
        errors.into_iter().filter(|(is_wrong, _)| *is_wrong).map(|(_, message)| Diagnostic::error(message)),
    );
    if !is_default && !is_never {
        found.extend(review_counts(counts, ends_test));
    } else if is_default && ends_test {
        found.push(Diagnostic::warning(
            "This default ends the test, so any call of the function skips the rest of it. Verify this is intentional.",
        ));
    }
    if let Some(function) = function.filter(|function| function.is_noreturn)
        && takes_calls
        && !ends_test
        && !jumps
        && !expectation.is_partial
    {
        found.push(Diagnostic::warning(format!(
            "{} is declared noreturn but no MOCK_END_TEST clause was specified - the mock will fail the test if it is \
             called, as returning would violate the noreturn contract.",
            function.name
        )));
    }
    if uses("MOCK_CHECK_ARGS") > 0 && clauses.iter().any(is_named_check) {
        found.push(Diagnostic::warning("do not mix MOCK_CHECK_ARGS with named checks. Both apply."));
    }
    let must_end_test =
        ends_test && !is_default && !is_never && !expectation.is_partial && counts.want_a_call();
    Review { found, must_end_test }
}

fn review_groups(known: &[(&ClauseUse<'_>, &OutlinedClause)]) -> Option<Diagnostic> {
    let mut givers = BTreeMap::new();
    let mut given =
        known.iter().flat_map(|(used, clause)| clause.groups.iter().map(move |group| (group, used)));
    let (group, _) = given.find(|(group, used)| {
        // To say the same order twice is harmless.
        givers
            .insert(*group, &used.name.text)
            .is_some_and(|other| *group != "order" || *other != used.name.text)
    })?;
    Some(Diagnostic::error(format!("Two clauses give the {group}, and they are mutually exclusive.")))
}

fn is_named_check(clause: &ClauseUse<'_>) -> bool {
    match &*clause.name.text {
        "MOCK_CHECK_PTR" => clause.arguments.len() > 1,
        "MOCK_CHECK_ARRAY" | "MOCK_CHECK_MEM" => clause.arguments.len() > 2,
        name => name == "MOCK_CHECK_ARG" || name.starts_with("MOCK_CHECK_ARG_"),
    }
}

fn review_counts(Counts { exact, minimum, maximum }: Counts, ends_test: bool) -> Option<Diagnostic> {
    let error = |message: String| Some(Diagnostic::error(message));
    if let Some(Count::Is(count)) =
        [exact, minimum, maximum].into_iter().find(|count| matches!(count, Count::Is(..0)))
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
