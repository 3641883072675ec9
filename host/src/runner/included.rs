//! What the files that a test file includes hold for its runner. They are read as they are written.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::render::mock_name;
use super::scan::includes_of;
use super::{Include, RunnerOptions, TestFile};
use crate::c::outline::defined_functions;
use crate::c::token::{Tokenizer, tokenize};
use crate::config::Pattern;
use crate::diagnostic::{Diagnostic, Result};
use crate::paths::{find_include, identity};
use crate::source::Source;

/// Whether a file is neither a header nor a source, and so only continues the one that includes it.
pub(super) fn is_fragment(name: &str, headers: &Pattern) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    !["", "h", "c", "cc", "cpp", "cxx"].contains(&&*extension) && headers.is_found_in(name) == Ok(false)
}

/// Product code may well have a `test_mode`, but it has none of these.
fn has_assertions(bytes: &[u8]) -> bool {
    let mut words = Tokenizer::new(bytes).filter(|token| token.is_word());
    words.any(|word| {
        ["TEST_ASSERT", "TEST_FAIL", "MOCK_EXPECT", "_Expect"].iter().any(|it| word.text.contains(it))
    })
}

/// Whether a mock's header or source has the functions that a runner calls. A fake may only be named like one.
fn has_life_cycle(file: &Path) -> bool {
    let (bytes, name) = (std::fs::read(file).unwrap_or_default(), mock_name(&file.to_string_lossy()));
    let has = |function: String| Tokenizer::new(&bytes).any(|word| word.is(&function));
    ["Init", "Verify", "Destroy"].iter().all(|step| has(format!("{name}_{step}")))
}

/// If a source is a mock, the name of its header.
pub fn header_if_mock(source: &Path, options: &RunnerOptions) -> Option<String> {
    let header = format!("{}.h", source.file_stem()?.to_str()?);
    (options.mocked_header(&header).is_some() && has_life_cycle(source)).then_some(header)
}

impl TestFile {
    /// Adds the mocks that any included file reaches to [`TestFile::possible_mocks`]. They need not exist yet.
    pub fn find_indirect_mocks(&mut self, options: &RunnerOptions, folders: &[PathBuf]) -> Result<()> {
        let mut seen = HashSet::from([identity(&self.path)]);
        let mut pending: Vec<_> =
            self.includes.iter().rev().map(|it| (it.clone(), self.path.clone())).collect();
        while let Some((include, includer)) = pending.pop() {
            let found = find_include(&include.name, &includer, folders);
            if options.mocked_header(&include.name).is_some()
                && found.as_deref().map_or(!include.is_system, has_life_cycle)
            {
                self.possible_mocks.push(include.name);
            } else if let Some(path) = found.filter(|path| seen.insert(identity(path))) {
                let includes = includes_of(&Source::read(&path)?);
                pending.extend(includes.into_iter().rev().map(|include| (include, path.clone())));
                self.inputs.push(path);
            }
        }
        Ok(())
    }

    /// Warns of each test that is defined in an included file and does not run. `folders` is the include path.
    pub fn report_included_tests(
        &mut self,
        source: &Source,
        options: &RunnerOptions,
        folders: &[PathBuf],
    ) -> Result<()> {
        let (headers, words) = (options.headers()?, tokenize(&source.bytes));
        let mut seen = HashSet::from([identity(&source.path)]);
        // Each with its includer, and whether that has been read as part of the test file.
        let start = |include: &Include| (include.clone(), source.path.clone(), self.is_preprocessed);
        let mut pending: Vec<_> = self.includes.iter().rev().map(start).collect();
        while let Some((include, includer, is_in_own_text)) = pending.pop() {
            let is_fragment = is_fragment(&include.name, &headers);
            let is_header = headers.is_found_in(&include.name)?;
            let is_framework = include.name == format!("{}.h", options.framework);
            let found =
                find_include(&include.name, &includer, folders).filter(|path| seen.insert(identity(path)));
            let Some(path) =
                found.filter(|_| !is_framework && options.mocked_header(&include.name).is_none())
            else {
                continue;
            };
            let included = Source::read(&path)?;
            let is_test_code = is_fragment || has_assertions(&included.bytes);
            self.inputs.extend((is_test_code || !is_header).then(|| path.clone()));
            let is_own_text = is_in_own_text && is_fragment;
            // The product's tree of headers is large, and holds no tests.
            let is_followed = |it: &Include| is_test_code || headers.is_found_in(&it.name) == Ok(false);
            let includes = includes_of(&included).into_iter().filter(is_followed);
            pending.extend(includes.rev().map(|include| (include, path.clone(), is_own_text)));
            if is_own_text || !is_test_code {
                continue;
            }
            let options = RunnerOptions { use_param_tests: true, ..options.clone() };
            let Ok(file) = Self::scan(&included, &options) else { continue };
            let defined = defined_functions(&included);
            // The test file may call it, or have the prototype that makes it run.
            let is_lost = |name: &String| defined.contains(name) && !words.iter().any(|word| word.is(name));
            let mut lost: Vec<_> = file.tests.iter().filter(|test| is_lost(&test.function)).collect();
            lost.dedup_by_key(|test| &test.function);
            self.notices.extend(lost.into_iter().map(|test| {
                Diagnostic::warning(format!("`{}` is in an included file, and does not run", test.function))
                    .at(included.locate_line(test.line))
                    .with_help(format!(
                        "declare it in {}, or make it `static` if it is no test",
                        source.path.display()
                    ))
            }));
        }
        Ok(())
    }
}
