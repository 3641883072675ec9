//! Tells a test file from a module or a runner that is only named like one. A file in doubt is a test.

use std::path::{Path, PathBuf};

use super::Project;
use crate::base::diagnostic::Result;
use crate::base::source::Source;
use crate::c::outline::defined_functions;
use crate::c::token::{TokenKind, Tokenizer};
use crate::c::{CFile, is_cpp};
use crate::runner::is_generated;
use crate::test_file::{TestFile, has_assertions};

/// `files` are all the sources and tests.
pub(super) fn is_test(file: &Path, files: &[PathBuf], project: &Project) -> Result<bool> {
    let name = stem(file);
    if !(name.starts_with("test") || name.ends_with("_test")) || (is_cpp(file) && !is_cpp_for_unity(file)) {
        return Ok(false);
    }
    let is_beside =
        |test: &str| files.iter().any(|other| other.parent() == file.parent() && stem(other) == test);
    let header = Some(file.with_extension("h")).filter(|header| header.is_file());
    if header.is_none() && !name.strip_suffix("_runner").is_some_and(is_beside) {
        return Ok(true);
    }
    let source = Source::read(file)?;
    if is_generated(&source.bytes) {
        return Ok(false);
    }
    let declarations = header
        .map(|header| Source::read(&header))
        .transpose()?
        .map(|header| header.bytes)
        .unwrap_or_default();
    // The header's macros may be the ones that make the tests.
    let both = Source::new(file, [&declarations[..], b"\n", &source.bytes].concat());
    let conventions = &project.runner.conventions;
    let Ok(scanned) = TestFile::scan(&CFile::new(&both), conventions) else { return Ok(true) };
    let defined = defined_functions(&source);
    let is_own =
        |name: &String| defined.contains(name) && !Tokenizer::new(&declarations).any(|word| word.is(name));
    if scanned.needs_preprocessing || scanned.tests.iter().any(|test| is_own(&test.function)) {
        return Ok(true);
    }
    if defined.contains("main") && declarations.is_empty() {
        return Ok(false);
    }
    let framework = conventions.framework_header();
    let uses_framework = scanned.included().any(|include| Path::new(&include.name).ends_with(&framework));
    Ok(defined.contains(&conventions.setup_name) || (uses_framework && !is_helper(file, files, project)))
}

/// Other C++ files among the tests may be for another framework.
pub(super) fn is_cpp_for_unity(file: &Path) -> bool {
    is_cpp(file)
        && Source::read(file).is_ok_and(|source| has_assertions(&source.bytes) || includes_unity(&source))
}

fn includes_unity(source: &Source) -> bool {
    CFile::new(source).includes().any(|(include, _)| Path::new(&include.name).ends_with("unity.h"))
}

/// Whether the options or another file name it or its header. Otherwise it would be in no executable.
fn is_helper(file: &Path, files: &[PathBuf], project: &Project) -> bool {
    let is_it = |path: &Path| path.file_stem() == file.file_stem();
    let names_it = |other: &PathBuf| {
        let bytes = std::fs::read(other).unwrap_or_default();
        Tokenizer::new(&bytes)
            .filter(|token| matches!(token.kind, TokenKind::String | TokenKind::HeaderName))
            .any(|token| is_it(Path::new(token.text.trim_matches(['"', '<', '>']))))
    };
    project.options.unity_helper_path.iter().any(|header| is_it(header))
        || files.iter().filter(|other| *other != file).any(names_it)
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
