//! Shortens the compiler's warnings. A vendor's headers draw hundreds on a PC, and again for each source.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use crate::base::diagnostic::plural;
use crate::base::paths::folder_of;
use crate::c::messages::is_lead;

/// How many warnings of one kind are shown of those in headers.
const MOST_OF_A_KIND: usize = 3;

/// What has been said for one test file.
#[derive(Default)]
pub struct Warnings {
    shown: String,
    seen: HashSet<String>,
    kinds: HashMap<String, usize>,
    left_out: usize,
    folders: IndexSet<PathBuf>,
}

impl Warnings {
    /// Takes in the output of one run. Each warning comes with the lines that lead to it and those that follow.
    pub fn add(&mut self, said: &str, is_header: impl Fn(&Path) -> bool) {
        let (mut lead, mut is_shown) = (String::new(), true);
        for line in said.split_inclusive('\n') {
            if is_lead(line) {
                lead += line;
                continue;
            }
            if let Some((place, _)) = line.split_once(": warning: ") {
                let file = Path::new(
                    place.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ':'),
                );
                is_shown = self.seen.insert(line.into()) && (!is_header(file) || self.has_room(line, file));
            } else if line.trim_end().ends_with(" generated.") {
                // clang's count is of those that are left out too.
                continue;
            }
            let lead = std::mem::take(&mut lead);
            if is_shown {
                self.shown.extend([&lead, line]);
            }
        }
    }

    fn has_room(&mut self, line: &str, header: &Path) -> bool {
        let kind = line.rsplit_once(" [-W").map_or(line, |(_, flag)| flag);
        let count = self.kinds.entry(kind.into()).or_default();
        *count += 1;
        if *count > MOST_OF_A_KIND {
            self.left_out += 1;
            self.folders.insert(folder_of(header).into());
        }
        *count <= MOST_OF_A_KIND
    }

    pub fn text(self) -> String {
        if self.left_out == 0 {
            return self.shown;
        }
        let folders: Vec<_> = self.folders.iter().map(|folder| folder.to_string_lossy()).collect();
        format!(
            "{}Not shown: {} like these in the headers of {}. `-isystem FOLDER` in CFLAGS silences them.\n",
            self.shown,
            plural(self.left_out, "more warning"),
            folders.join(", ")
        )
    }
}
