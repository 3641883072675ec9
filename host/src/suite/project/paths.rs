//! Expands the entries of `:paths` and `:files`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use indexmap::IndexSet;

use super::settings::literal;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::identity;
use crate::config::Node;
use crate::suite::disk::{children, tidy};

/// What a list adds, in order, and what it removes.
#[derive(Default)]
pub struct Changes {
    added: Vec<PathBuf>,
    removed: HashSet<PathBuf>,
}

impl Changes {
    /// A removal counts wherever it stands.
    pub fn applied_to(&self, base: Vec<PathBuf>) -> Vec<PathBuf> {
        let all: IndexSet<_> = base.into_iter().chain(self.added.iter().cloned()).collect();
        all.into_iter().filter(|path| !self.removed.contains(path)).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Folders,
    Files,
}

/// Globs never reach into the build root.
pub fn expand(
    list: &[Node],
    kind: Kind,
    build_root: &Path,
    notices: &mut Vec<Diagnostic>,
) -> Result<Changes> {
    let mut changes = Changes::default();
    for item in list {
        // With a blank after the sign, YAML reads `+: src` as a map.
        let (sign, node) = match item.entries() {
            Ok([entry]) if matches!(entry.name.as_str(), "+" | "-") => {
                (format!("{}:", entry.name), &entry.value)
            }
            _ => (String::new(), item),
        };
        let text = sign + &literal(node)?.replace('\\', "/");
        let removal = text.strip_prefix("-:");
        let pattern = removal.or(text.strip_prefix("+:")).unwrap_or(&text).trim();
        let found =
            matches(&tidy(Path::new(pattern)), kind, build_root).map_err(|error| node.blame(error))?;
        if removal.is_some() {
            changes.removed.extend(found);
        } else if found.is_empty() {
            let thing = if kind == Kind::Folders { "folder" } else { "file" };
            notices.push(node.blame(Diagnostic::warning(format!("`{pattern}` matches no {thing}"))));
        } else {
            changes.added.extend(found);
        }
    }
    Ok(changes)
}

pub fn matches(pattern: &Path, kind: Kind, build_root: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |path: &PathBuf| if kind == Kind::Folders { path.is_dir() } else { path.is_file() };
    let is_glob = |path: &Path| path.to_string_lossy().contains(['*', '?', '[', '{']) && !path.exists();
    let base = tidy(pattern.ancestors().find(|ancestor| !is_glob(ancestor)).unwrap_or(Path::new("")));
    if base == pattern {
        return Ok(Vec::from_iter(Some(base).filter(is_wanted)));
    }
    let rest = pattern.strip_prefix(&base).unwrap_or(pattern);
    let mut globs = vec![glob(rest)?];
    if kind == Kind::Folders && (rest.ends_with("*") || rest.ends_with("**")) {
        globs.push(glob(rest.parent().unwrap_or(rest))?);
    }
    let depth = if rest.to_string_lossy().contains("**") { usize::MAX } else { rest.iter().count() };
    let mut found = folders_below(&base, depth, build_root)?;
    if kind == Kind::Files {
        found = found.iter().map(|folder| children(folder)).collect::<Result<Vec<_>>>()?.concat();
    }
    let fits =
        |path: &PathBuf| globs.iter().any(|glob| glob.is_match(path.strip_prefix(&base).unwrap_or(path)));
    Ok(found.into_iter().filter(fits).filter(is_wanted).collect())
}

fn glob(pattern: &Path) -> Result<GlobMatcher> {
    let glob =
        GlobBuilder::new(&pattern.to_string_lossy().replace('\\', "/")).literal_separator(true).build();
    glob.map(|glob| glob.compile_matcher()).map_err(|cause| Diagnostic::error(cause.to_string()))
}

/// A folder and those below it, sorted, without hidden ones and the build root. Links are followed, but once only.
pub fn folders_below(base: &Path, depth: usize, build_root: &Path) -> Result<Vec<PathBuf>> {
    // A link that leads up would bring in all that lies beside `base`.
    let mut seen: HashSet<_> = identity(base).ancestors().map(PathBuf::from).collect();
    seen.insert(identity(build_root));
    seen.remove(&identity(base));
    let (mut found, mut pending) = (Vec::new(), vec![(base.to_owned(), depth)]);
    while let Some((folder, depth)) = pending.pop() {
        if !folder.is_dir() || !seen.insert(identity(&folder)) {
            continue;
        }
        if depth > 0 {
            pending.extend(children(&folder)?.into_iter().rev().map(|child| (child, depth - 1)));
        }
        found.push(folder);
    }
    Ok(found)
}
