//! Follows a process to its end, and tells whether that end agrees with its tests' results.

use std::io;
use std::process::ExitStatus;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::process::{Message, Process};
use super::transcript::Transcript;
use crate::suite::Verdict;

/// How often a program is checked for having ended, as a child of its own may keep the pipe open.
const POLL: Duration = Duration::from_millis(100);

/// How long the pipe may then be silent, if Unity's summary has not come. Its reader may be slow to get its turn.
const TIME_FOR_LAST_LINES: Duration = Duration::from_secs(2);

pub enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
}

impl Ending {
    pub fn describe(&self) -> String {
        match self {
            Self::TimedOut(limit) => format!("timed out after {} s", limit.as_secs_f64()),
            #[cfg(windows)]
            Self::Exited(status) if let Some(words) = status.code().and_then(super::windows::describe) => {
                words
            }
            Self::Exited(status) => match status.code() {
                // Windows reports a crash as a status with the high bit set.
                Some(code @ 0..) => format!("exited with status {code}"),
                _ => format!("crashed ({status})"),
            },
        }
    }

    /// Every test of `batch` has a result, but this ending tells of more: a leak, say, or a failed suite.
    pub fn disagreement(&self, batch: &[usize], transcript: &Transcript<'_>) -> Option<String> {
        let failures =
            batch.iter().filter(|index| transcript.results[index].verdict == Verdict::Failed).count();
        let is_explained = match self {
            Self::Exited(status) => status.success() || (failures > 0 && status.code() >= Some(0)),
            Self::TimedOut(_) => false,
        };
        match transcript.summary {
            _ if !is_explained => Some(format!("the program {} after its last test", self.describe())),
            Some(counted) if counted > failures => {
                Some(format!("Unity counted {counted} failures, but printed {failures}"))
            }
            None if !transcript.is_told => Some("the output ends without Unity's summary".into()),
            _ => None,
        }
    }
}

/// Gives the transcript all that a process says, until it exits or one of its tests runs out of time.
pub fn follow(
    process: &Process,
    messages: &Receiver<Message>,
    transcript: &mut Transcript<'_>,
    timeout: Option<Duration>,
) -> io::Result<Ending> {
    transcript.since = Instant::now();
    let overrun = |transcript: &Transcript<'_>| timeout.filter(|limit| transcript.since.elapsed() >= *limit);
    let mut pause = Duration::from_micros(50);
    let status = loop {
        let left = timeout.map_or(POLL, |limit| limit.saturating_sub(transcript.since.elapsed()));
        let output = listen(messages, transcript, left.min(POLL));
        if let Some(status) = process.status()? {
            break status;
        }
        if let Some(limit) = overrun(transcript) {
            return Ok(Ending::TimedOut(limit));
        }
        if output == Output::Closed {
            thread::sleep(pause);
            pause = POLL.min(pause * 2);
        }
    };
    // Its last lines may still be on their way.
    if listen(messages, transcript, POLL) != Output::Closed {
        // What it has left behind might never stop printing.
        process.kill();
        let patience = if transcript.summary.is_some() { POLL } else { TIME_FOR_LAST_LINES };
        while listen(messages, transcript, patience) == Output::Flowing && overrun(transcript).is_none() {}
    }
    Ok(Ending::Exited(status))
}

#[derive(PartialEq)]
enum Output {
    Silent,
    Flowing,
    Closed,
}

/// Takes what comes within some time.
fn listen(messages: &Receiver<Message>, transcript: &mut Transcript<'_>, time: Duration) -> Output {
    let (end, mut output) = (Instant::now() + time, Output::Silent);
    while let Some(left) = end.checked_duration_since(Instant::now()) {
        match messages.recv_timeout(left) {
            Ok(Message::Line(line)) => transcript.read(&line),
            Ok(Message::Progress(progress)) => transcript.follow(progress),
            Err(RecvTimeoutError::Timeout) => break,
            Err(RecvTimeoutError::Disconnected) => return Output::Closed,
        }
        output = Output::Flowing;
    }
    output
}
