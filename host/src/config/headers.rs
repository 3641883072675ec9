//! `:headers:`, the options for some headers only.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};

use super::{Entry, KEYS, Node, Options, find_key};
use crate::base::diagnostic::Result;
use crate::base::paths::{endings, resolved};

/// These must be known before a header is.
const FOR_ALL_HEADERS: [&str; 5] = ["headers", "memory_map", "mock_prefix", "mock_suffix", "verbosity"];

/// One entry of `:headers`.
#[derive(Clone, Debug)]
pub struct HeaderOptions {
    glob: GlobMatcher,
    /// The folder of the file that holds it. What lies above that is no part of a header's path.
    base: PathBuf,
    entries: Vec<Entry>,
}

impl HeaderOptions {
    pub(super) fn read_all(node: &Node) -> Result<Vec<Self>> {
        node.parsed_if_flag()?.entries()?.iter().map(Self::read).collect()
    }

    fn read(entry: &Entry) -> Result<Self> {
        let glob = GlobBuilder::new(entry.name.trim_start_matches("./")).literal_separator(true).build();
        let glob = glob.map_err(|cause| entry.key.error(format!("bad pattern: {cause}")))?;
        let entries = entry.value.entries()?.to_vec();
        for option in &entries {
            let name = &option.name;
            let Some(key) = find_key(name) else {
                let error = option.key.error(format!("`:{name}` is no option of a mock"));
                return Err(error.suggesting(name, KEYS.iter().map(|key| key.name)));
            };
            if FOR_ALL_HEADERS.contains(&key.name) {
                let error = option.key.error(format!("`:{name}` cannot differ between headers"));
                return Err(error.with_help("set it directly under `:cmock:`"));
            }
            key.apply(&mut Options::default(), &option.value)?;
        }
        let base = resolved(&entry.key.folder().join("."));
        Ok(Self { glob: glob.compile_matcher(), base, entries })
    }

    /// Whether the glob matches the header's whole path, or an ending of it such as its name.
    fn applies_to(&self, header: &Path) -> bool {
        let whole = resolved(header);
        let endings = endings(whole.strip_prefix(&self.base).unwrap_or(&whole));
        let from_base = pathdiff::diff_paths(&whole, &self.base);
        endings.chain(from_base).chain([whole.clone(), header.into()]).any(|path| self.glob.is_match(path))
    }
}

impl Hash for HeaderOptions {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.glob.glob(), &self.base).hash(state);
        for entry in &self.entries {
            (&entry.name, entry.value.to_json().ok()).hash(state);
        }
    }
}

impl Options {
    /// These options with the entries of `:headers` for one header applied, in order.
    pub fn for_header(&self, header: &Path) -> Result<Cow<'_, Self>> {
        if self.headers.is_empty() {
            return Ok(Cow::Borrowed(self));
        }
        let mut options = Self { headers: Vec::new(), ..self.clone() };
        for entry in self.headers.iter().filter(|own| own.applies_to(header)).flat_map(|own| &own.entries) {
            if let Some(key) = find_key(&entry.name) {
                key.apply(&mut options, &entry.value)?;
            }
        }
        Ok(Cow::Owned(options))
    }
}
