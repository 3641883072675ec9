//! What the files that a test file includes hold for its runner. They are read as they are written.

use std::cell::LazyCell;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::uncalled::is_check;
use super::{Conventions, Flaw, TestFile, Uncalled, mock_name};
use crate::base::diagnostic::Result;
use crate::c::outline::defined_functions;
use crate::c::token::Tokenizer;
use crate::c::{CFile, IncludePath};
use crate::config::Pattern;

/// Whether a file is neither a header nor a source, and so only continues the one that includes it.
pub(super) fn is_fragment(name: &str, headers: &Pattern) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    !["", "h", "c", "cc", "cpp", "cxx"].contains(&&*extension) && headers.is_found_in(name) == Ok(false)
}

/// Product code may well have a `test_mode`, but it has none of these.
pub fn has_assertions(bytes: &[u8]) -> bool {
    Tokenizer::new(bytes).any(|word| is_check(&word))
}

/// Whether a mock's header or source has the functions that a runner calls. A fake may only be named like one.
fn has_life_cycle(file: &Path) -> bool {
    let (bytes, name) = (std::fs::read(file).unwrap_or_default(), mock_name(&file.to_string_lossy()));
    let has = |function: String| Tokenizer::new(&bytes).any(|word| word.is(&function));
    ["Init", "Verify", "Destroy"].iter().all(|step| has(format!("{name}_{step}")))
}

/// If a source is a mock, the name of its header.
pub fn header_if_mock(source: &Path, conventions: &Conventions) -> Option<String> {
    let header = format!("{}.h", source.file_stem()?.to_str()?);
    (conventions.mocked_header(&header).is_some() && has_life_cycle(source)).then_some(header)
}

#[derive(Clone, Copy)]
struct Includer {
    /// It has been read as part of the test file.
    is_own_text: bool,
    is_test_code: bool,
}

impl TestFile {
    /// Adds the mocks that any included file reaches to [`TestFile::possible_mocks`]. They need not exist yet.
    pub fn find_indirect_mocks(
        &mut self,
        conventions: &Conventions,
        include_path: &IncludePath,
    ) -> Result<()> {
        let includes = Vec::from_iter(self.included().cloned());
        include_path.walk(&self.path.clone(), includes, (), |include, found, ()| {
            if conventions.mocked_header(&include.name).is_some()
                && found.map_or(include.is_quoted, has_life_cycle)
            {
                self.possible_mocks.push(include.name.clone());
                return Ok(None);
            }
            self.inputs.extend(found.map(Path::to_owned));
            Ok(Some(()))
        })
    }

    /// Whether the header of a mock that was read with the file names one of some functions.
    pub fn mocks_any(&self, functions: &[&str], conventions: &Conventions) -> bool {
        let mocks =
            self.inputs.iter().filter(|input| conventions.mocked_header(&input.to_string_lossy()).is_some());
        let names_one = |bytes: Vec<u8>| {
            Tokenizer::new(&bytes)
                .any(|word| word.text.strip_suffix("_CMock").is_some_and(|name| functions.contains(&name)))
        };
        mocks.flat_map(std::fs::read).any(names_one)
    }

    /// Adds to [`TestFile::uncalled`] each test that is defined in an included file and does not run.
    pub fn report_included_tests(
        &mut self,
        written: &CFile<'_>,
        conventions: &Conventions,
        include_path: &IncludePath,
    ) -> Result<()> {
        let (headers, source) = (conventions.headers()?, written.source);
        let words = LazyCell::new(|| FxHashSet::from_iter(written.tokens.iter().map(|token| &*token.text)));
        let includes = Vec::from_iter(self.included().cloned());
        let start = Includer { is_own_text: self.is_preprocessed, is_test_code: true };
        include_path.walk(&source.path, includes, start, |include, found, includer| {
            let is_header = headers.is_found_in(&include.name)?;
            // The product's tree of headers is large, and holds no tests.
            let is_followed = (includer.is_test_code || !is_header)
                && include.name != conventions.framework_header()
                && conventions.mocked_header(&include.name).is_none();
            let Some(path) = found.filter(|_| is_followed) else { return Ok(None) };
            let included = &include_path.read(path)?.source;
            let is_fragment = is_fragment(&include.name, &headers);
            let is_test_code = is_fragment || has_assertions(&included.bytes);
            if is_test_code || !is_header {
                self.inputs.push(path.into());
            }
            let is_own_text = includer.is_own_text && is_fragment;
            let state = Ok(Some(Includer { is_own_text, is_test_code }));
            if is_own_text || !is_test_code {
                return state;
            }
            let conventions =
                Conventions { use_param_tests: true, runs_static_tests: false, ..conventions.clone() };
            let Ok(file) = Self::scan(&CFile::new(included), &conventions) else { return state };
            let defined = defined_functions(included);
            // The test file may call it, or have the prototype that makes it run.
            let is_lost = |name: &String| defined.contains(name) && !words.contains(name.as_str());
            let mut lost: Vec<_> = file.tests.iter().filter(|test| is_lost(&test.function)).collect();
            lost.dedup_by_key(|test| &test.function);
            self.uncalled.extend(lost.into_iter().map(|test| Uncalled {
                name: test.function.clone(),
                location: included.locate_line(test.line),
                flaw: Flaw::InIncludedFile,
                is_static: false,
            }));
            state
        })
    }
}
