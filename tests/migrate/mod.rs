//! `cmock-host migrate`

mod files;
mod meaning;
#[cfg(not(windows))] // Under Wine, their long output takes many minutes.
mod random;

use crate::support::{Outcome, Project};

const CONFIGURATION: &str = ":cmock:\n  :syntax: :both\n  :callback_include_count: true\n  \
                             :plugins: [ignore, ignore_arg, return_thru_ptr, callback, expect_any_args]\n";

const HEADER: &str = "#include <stdint.h>\nint dev_get(void);\nvoid dev_set(int level, uint8_t mask);\n\
                      int dev_read(int channel, int *sample);\nvoid dev_say(const char *text);\n";

const INCLUDES: &str = "#include \"unity.h\"\n#include \"Mockdev.h\"\n";

/// `test_dev.c` has these bytes, and may mock `dev.h`.
fn project(test: impl AsRef<[u8]>) -> Project {
    Project::new().with("cmock.yml", CONFIGURATION).with("dev.h", HEADER).with("test_dev.c", test)
}

/// How many calls a run says that it rewrites, and how many there are.
fn counts(outcome: &Outcome) -> (usize, usize) {
    let summary = outcome.stderr.lines().find_map(|line| line.strip_suffix(" legacy calls")).unwrap();
    let mut numbers = summary.split(' ').filter_map(|word| word.parse().ok());
    (numbers.next().unwrap(), numbers.next().unwrap())
}
