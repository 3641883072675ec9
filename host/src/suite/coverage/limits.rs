//! Judges the figures by `--fail-under` and a project's limits.

use crate::base::diagnostic::{Diagnostic, Severity};
use crate::suite::Coverage;
use crate::suite::project::Limit;

/// `is_selection` means that only some of the tests were chosen.
pub fn shortfalls(coverage: &Coverage, limits: &[Limit], is_selection: bool) -> Vec<Diagnostic> {
    let severity = |is_binding| if is_binding { Severity::Error } else { Severity::Warning };
    if coverage.files.is_empty() {
        let is_demanded = limits.iter().any(|limit| limit.is_binding);
        let help = "tests and their folders do not count; check any `:report_include` and `:report_exclude`";
        let message = "there is no source whose coverage could be measured";
        return vec![Diagnostic::new(severity(is_demanded), message).with_help(help)];
    }
    let mut shortfalls = Vec::new();
    for Limit { measure, least, origin, is_binding } in limits {
        let share = coverage.share(*measure);
        if share.is_below(*least) {
            let counts = format!("{} of {}", share.covered, share.total);
            let message = format!(
                "the tests cover {share} of the {measure} ({counts}), and `{origin}` asks for {least}"
            );
            let mut shortfall = Diagnostic::new(severity(*is_binding), message);
            if is_selection {
                shortfall.help = Some("only some tests were chosen, but every source counts".into());
            }
            shortfalls.push(shortfall);
        }
    }
    shortfalls
}
