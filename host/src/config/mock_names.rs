//! How a mock is named after its header, and the way back.

use std::path::{Path, PathBuf};

use crate::c::{Include, IncludePath};

#[derive(Clone, Copy)]
pub struct MockNames<'a> {
    pub prefix: &'a str,
    pub suffix: &'a str,
}

/// The header that the name of a mock stands for.
pub struct MockedHeader {
    /// For `dir/MockRate.h`, `Rate.h`.
    pub name: String,
    /// For the same, `dir/`.
    folder: String,
}

impl MockNames<'_> {
    /// For `Rate`, `MockRate`.
    pub fn mock_stem(self, stem: &str) -> String {
        [self.prefix, stem, self.suffix].concat()
    }

    /// For `dir/Rate.h`, `dir/MockRate.h`.
    pub fn include_of(self, header: &str) -> String {
        let (folder, file) = header.split_at(header.rfind('/').map_or(0, |slash| slash + 1));
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        format!("{folder}{}.{extension}", self.mock_stem(stem))
    }

    pub fn header_of(self, include: &str) -> Option<MockedHeader> {
        self.header_if(include, str::eq)
    }

    /// To Unity's runners, the case of the prefix and the suffix does not matter.
    pub fn header_of_any_case(self, include: &str) -> Option<MockedHeader> {
        self.header_if(include, str::eq_ignore_ascii_case)
    }

    fn header_if(self, include: &str, are_alike: fn(&str, &str) -> bool) -> Option<MockedHeader> {
        let (folder, file) = include.split_at(include.rfind('/').map_or(0, |slash| slash + 1));
        let (stem, extension) = file.rsplit_once('.')?;
        let (prefix, rest) = stem.split_at_checked(self.prefix.len())?;
        let (name, suffix) = rest.split_at_checked(rest.len().checked_sub(self.suffix.len())?)?;
        let is_mock = are_alike(prefix, self.prefix) && are_alike(suffix, self.suffix) && !name.is_empty();
        is_mock.then(|| MockedHeader { name: format!("{name}.{extension}"), folder: folder.into() })
    }
}

impl MockedHeader {
    /// For `dir/MockRate.h`, `dir/Rate.h`.
    pub fn with_folder(&self) -> String {
        [&*self.folder, &self.name].concat()
    }

    /// The file that `test` would find with the mock's folder before the name, or else without.
    pub fn find(&self, include_path: &IncludePath, test: &Path) -> Option<PathBuf> {
        let find = |folder: &str| include_path.find(&Include::quoted([folder, &self.name].concat()), test);
        find(&self.folder).or_else(|| find(""))
    }
}
