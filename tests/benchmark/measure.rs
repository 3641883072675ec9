//! Runs commands, and says what they cost.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    /// User and system seconds, children included.
    pub cpu: f64,
    pub wall: f64,
    pub megabytes: f64,
}

impl Cost {
    pub fn milliseconds(self) -> f64 {
        self.cpu * 1e3
    }
}

pub fn words(text: &str) -> Vec<String> {
    shell_words::split(text).expect("a command line")
}

fn command(folder: &Path, words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    // Cargo sets it, and the loader would search those folders in every run.
    command.current_dir(folder).args(&words[1..]).env_remove("LD_LIBRARY_PATH");
    command
}

pub fn run_once(folder: &Path, words: &[String]) -> Cost {
    let start = Instant::now();
    let spawned = command(folder, words).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let usage = spawned.and_then(|child| child.wait4()).unwrap_or_else(|cause| panic!("{words:?}: {cause}"));
    assert!(usage.status.success(), "{words:?} failed in {}", folder.display());
    Cost {
        cpu: (usage.rusage.utime + usage.rusage.stime).as_secs_f64(),
        wall: start.elapsed().as_secs_f64(),
        megabytes: usage.rusage.maxrss as f64 / 1e6,
    }
}

/// Each side's least result by `key`, as a busy machine only ever adds. They take turns, so that it slows both.
pub fn in_turn<S, T: Copy>(sides: &[S], take: impl Fn(&S) -> T, key: fn(&T) -> f64) -> Vec<T> {
    const BUDGET: Duration = Duration::from_secs(5);
    const FEWEST_RUNS: usize = 3;
    const MOST_RUNS: usize = 100;
    let start = Instant::now();
    let mut least: Vec<_> = sides.iter().map(&take).collect();
    for _ in (1..MOST_RUNS).take_while(|done| *done < FEWEST_RUNS || start.elapsed() < BUDGET) {
        for (least, side) in least.iter_mut().zip(sides) {
            *least = std::cmp::min_by(*least, take(side), |a, b| key(a).total_cmp(&key(b)));
        }
    }
    least
}

/// The run with the least CPU time.
pub fn fastest(run: impl Fn() -> Cost) -> Cost {
    in_turn(&[()], |()| run(), |cost| cost.cpu)[0]
}

pub fn output(folder: &Path, words: &[String]) -> String {
    let output = command(folder, words).output().unwrap_or_else(|cause| panic!("{words:?}: {cause}"));
    assert!(output.status.success(), "{words:?} failed");
    String::from_utf8_lossy(&output.stdout).into_owned()
}
