//! What `cmock-host test` mends by itself, and under CMake the user must. The compiler's error would not say how.

use std::collections::HashMap;
use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;
use crate::c::compiler::Input;
use crate::c::directive::Directive;
use crate::c::{CFile, Compiler, Include};
use crate::config::Options;
use crate::mock::generate::{Generated, MockedFunction};
use crate::test_file::TestFile;

/// Takes each mock of an executable, with its functions.
pub(super) fn refuse_shared_functions<'m>(
    mocks: impl IntoIterator<Item = (&'m Path, &'m [MockedFunction])>,
    test: &Path,
) -> Result<()> {
    let mut owners = HashMap::new();
    for (mock, functions) in mocks {
        for function in functions.iter().filter(|function| function.condition.is_none()) {
            let Some(other) = owners.insert(&function.descriptor, mock).filter(|other| *other != mock) else {
                continue;
            };
            let [one, other] = [other, mock].map(|file| file.file_stem().unwrap_or_default().display());
            let name = &function.name;
            return Err(Diagnostic::error(format!(
                "{} uses {one} and {other}, which both mock `{name}`",
                test.display()
            ))
            .with_help(format!(
                "give one of the headers its own `cmock_add_mock`, with `OPTIONS --skip={name}`"
            )));
        }
    }
    Ok(())
}

/// The compiler is asked only about a mock that is nowhere, and whose header is not the user's either.
pub fn refuse_system_mocks(file: &TestFile, options: &Options) -> Result<()> {
    let include_path = options.compiler().whole_include_path();
    for mention in file.includes.iter().filter(|mention| include_path.find(&mention.of, &file.path).is_none())
    {
        let header = options.mock_names().header_of(&mention.of.name);
        let Some(header) = header.filter(|header| header.find(&include_path, &file.path).is_none()) else {
            continue;
        };
        let header = Include { name: header.with_folder(), is_quoted: false };
        let compiler = Compiler::for_file(&options.compiler(), &file.path)?;
        if compiler.preprocess(Input::Text(&format!("#include {header}\n")), &file.path, &[]).is_ok() {
            let help = "declare the functions in a header of your own, and mock that with `PLUGINS wrap`; or run this test \
                        with `cmock-host test`";
            return Err(Diagnostic::error(format!(
                "the CMake module cannot mock the system's header {header}"
            ))
            .at(mention.location.clone())
            .with_help(help));
        }
    }
    Ok(())
}

/// The source of a mock whose header may need another before it: it has an `#error`, or a type from nowhere.
pub fn doubtful_source<'g>(header: &Path, generated: &'g Generated) -> Option<&'g Path> {
    let has_error =
        |source: Source| CFile::new(&source).directives().any(|line| matches!(line, Directive::Error));
    let mut sources =
        generated.files.iter().map(|(path, _)| path).filter(|path| path.extension() == Some("c".as_ref()));
    sources
        .next()
        .filter(|_| generated.contents.has_unknown_types || Source::read(header).is_ok_and(has_error))
}

/// A warning if such a source does not compile. It is no error, as the build may yet write a header that it needs.
pub fn doubt_about_order(header: &Path, source: &Path, options: &Options) -> Option<Diagnostic> {
    let compiler = Compiler::for_file(&options.compiler(), header).ok().filter(Compiler::is_like_gcc)?;
    compiler.compile(source, &tempfile::tempdir().ok()?.path().join("mock.o")).err()?;
    let help =
        "if the header needs another before it, give the mock `OPTIONS --includes=FreeRTOS.h`, for example";
    Some(
        Diagnostic::warning(format!("the mock of {} does not compile by itself", header.display()))
            .with_help(help),
    )
}
