//! Mocks of system headers, such as `Mockunistd.h`.

use std::path::{Path, PathBuf};

use super::subject::Subject;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::c::Include;
use crate::c::compiler::Input;
use crate::c::expansion::ROOT;
use crate::config::{NoPrototypes, Options, Treatment};
use crate::mock::generate::Generated;
use crate::mock::plugin::roles::plugin_for_system_headers;

/// The file that the compiler finds for a name between angle brackets.
pub fn find_header(subject: &Subject<'_>, name: &str) -> Result<Option<PathBuf>> {
    let line = format!("#include {}\n", Include { name: name.into(), is_quoted: false });
    if let Some(found) = subject.options.compiler().whole_include_path().search(name) {
        return Ok(Some(found));
    }
    let Ok(expansion) = subject.preprocessor(&[]).preprocess(Input::Text(&line), &subject.places.test, &[])
    else {
        return Ok(None);
    };
    let visit =
        expansion.visits.iter().rfind(|visit| visit.parent == Some(ROOT) && visit.path.ends_with(name));
    Ok(visit.map(|visit| visit.path.clone()))
}

/// Has just those functions mocked that the test sets up or that no library has.
pub fn fit_options(subject: &Subject<'_>, name: &str, options: &mut Options) {
    options.fitting.is_system_header = true;
    options.fitting.just = Some(subject.wanted_functions());
    options.orig_header_include_fmt = format!("#include {}", Include { name: name.into(), is_quoted: false });
    options.preprocess = true;
    options.treat_externs = Treatment::Include;
    options.treat_inlines = Treatment::Exclude;
    options.when_no_prototypes = NoPrototypes::Ignore;
    options.plugins.push(plugin_for_system_headers());
}

/// Without its library, there are no real functions to keep.
pub fn unwrap_if_missing(subject: &Subject<'_>, made: &Generated, options: &mut Options) {
    if made.contents.functions.iter().any(|function| subject.findings.missing.contains(&function.symbol)) {
        options.plugins.retain(|plugin| plugin.name != plugin_for_system_headers().name);
    }
}

/// The name may be that of a header of the user's, whose folder is not on the include path.
pub fn warn_if_unused(subject: &Subject<'_>, header: &Path, made: &Generated) {
    if made.contents.functions.is_empty() {
        let message =
            format!("nothing of {} is mocked, as the test sets up none of its functions", header.display());
        let help = "set one up in the test file; if you meant a header of your own, add its folder with `-I`";
        subject.notes.tell([Diagnostic::warning(message).with_help(help)]);
    }
}

/// A call of `isdigit` may be no call at all, and a test that forbids it would pass.
pub fn refuse_macros(subject: &Subject<'_>, made: &Generated) {
    let hidden = made.contents.functions.iter().filter(|function| function.is_also_macro);
    for function in hidden {
        let Some(span) = subject.set_ups.get(&function.name) else { continue };
        let name = &function.name;
        let error = Diagnostic::error(format!(
            "`{name}` is also a macro of the system's, so its calls would not reach the mock"
        ))
        .at(subject.source.locate(span.clone()))
        .with_help("call it through a function of your own, and mock that function's header");
        subject.notes.tell([error]);
    }
}
