//! Runs commands, and says what they cost.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    /// User and system seconds, children included.
    pub cpu: f64,
    pub wall: f64,
    pub megabytes: f64,
}

fn command(folder: &Path, words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    command.current_dir(folder).args(&words[1..]);
    command
}

pub fn run_once(folder: &Path, words: &[String]) -> Cost {
    let start = Instant::now();
    let spawned = command(folder, words).stdout(Stdio::null()).spawn();
    let usage = spawned.and_then(|child| child.wait4()).unwrap_or_else(|cause| panic!("{words:?}: {cause}"));
    assert!(usage.status.success(), "{words:?} failed in {}", folder.display());
    Cost {
        cpu: (usage.rusage.utime + usage.rusage.stime).as_secs_f64(),
        wall: start.elapsed().as_secs_f64(),
        megabytes: usage.rusage.maxrss as f64 / 1e6,
    }
}

/// The run with the median CPU time, of as many as fit in a few seconds.
pub fn median(mut run: impl FnMut() -> Cost) -> Cost {
    const BUDGET_SECONDS: f64 = 5.0;
    const MOST_RUNS: usize = 31;
    let mut costs = vec![run()];
    while costs.len() < MOST_RUNS && (costs.len() + 1) as f64 * costs[0].cpu < BUDGET_SECONDS {
        costs.push(run());
    }
    costs.sort_by(|a, b| a.cpu.total_cmp(&b.cpu));
    costs[costs.len() / 2]
}

pub fn output(folder: &Path, words: &[String]) -> String {
    let output = command(folder, words).output().unwrap_or_else(|cause| panic!("{words:?}: {cause}"));
    assert!(output.status.success(), "{words:?} failed");
    String::from_utf8_lossy(&output.stdout).into_owned()
}
