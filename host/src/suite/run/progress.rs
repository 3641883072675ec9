//! What a runner says of its tests. It has a socket for that, so nothing that a test prints can pass for it.
//!
//! The runner sends a record and waits for an answer. In that pause we put the record into the output pipe, behind a
//! random mark that the test never sees, and so the output is cut exactly between the tests.
//!
//! A record with a small letter needs no answer. Its number is the size of the data that follows, for the [`Notes`].

use std::hash::{BuildHasher, RandomState};
use std::io::{self, PipeWriter};
use std::process::Command;
use std::sync::{Arc, Mutex};

use super::notes::Notes;
use crate::suite::Verdict;

/// A letter and a test's index in eight hexadecimal digits, as `runner/progress.c.hbs` writes them.
const RECORD_BYTES: usize = 9;

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// The runner's `main` has begun.
    Started,
    Began(usize),
    Ended(usize, Verdict),
}

fn letter_and_number(record: &[u8]) -> Option<(u8, usize)> {
    let (letter, digits) = record.split_first()?;
    Some((*letter, usize::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?))
}

impl Progress {
    fn read(record: &[u8]) -> Option<Self> {
        let (letter, index) = letter_and_number(record)?;
        Some(match letter {
            b'S' => Self::Started,
            b'B' => Self::Began(index),
            b'P' => Self::Ended(index, Verdict::Passed),
            b'I' => Self::Ended(index, Verdict::Ignored),
            b'F' => Self::Ended(index, Verdict::Failed),
            _ => return None,
        })
    }
}

/// Carries records through the output pipe of one process.
#[derive(Clone, Copy)]
pub struct Relay {
    mark: [u8; 16],
}

impl Relay {
    pub fn new() -> Self {
        let random = RandomState::new().hash_one(());
        Self { mark: std::array::from_fn(|digit| b'a' + (random >> (4 * digit) & 0xF) as u8) }
    }

    /// Removes the record with which a line ends, if it has one.
    pub fn take_from(self, line: &mut Vec<u8>) -> Option<Progress> {
        let start = line.len().checked_sub(self.mark.len() + RECORD_BYTES + 1)?;
        let progress = Progress::read(line[start..].strip_prefix(&self.mark)?.strip_suffix(b"\n")?)?;
        line.truncate(start);
        Some(progress)
    }
}

/// Gives a command the socket, and passes what comes from it on to `output`.
#[cfg(unix)]
pub fn connect(
    command: &mut Command,
    relay: Relay,
    mut output: PipeWriter,
    notes: Arc<Mutex<Notes>>,
) -> io::Result<()> {
    use std::io::{Read, Write};

    use command_fds::{CommandFdExt, FdMapping};

    let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
    let mapping = FdMapping { parent_fd: theirs.into(), child_fd: crate::runner::PROGRESS_DESCRIPTOR };
    command.fd_mappings(vec![mapping]).map_err(io::Error::other)?;
    std::thread::spawn(move || -> io::Result<()> {
        let (mut records, mut record) = (io::BufReader::new(&ours), [0; RECORD_BYTES]);
        loop {
            records.read_exact(&mut record)?;
            if let Some((letter @ b'a'..=b'z', size)) = letter_and_number(&record) {
                let mut data = Vec::new();
                records.by_ref().take(size as u64).read_to_end(&mut data)?;
                crate::base::memo::lock(&notes).add(letter, &data);
                continue;
            }
            crate::base::memo::lock(&notes).logs.running = match Progress::read(&record) {
                Some(Progress::Began(index)) => Some(index),
                _ => None,
            };
            output.write_all(&[&relay.mark[..], &record, b"\n"].concat())?;
            (&ours).write_all(b"\n")?;
        }
    });
    Ok(())
}

/// Here the runner writes the mark itself, to its own handle of the pipe. It removes the variable before any test runs.
#[cfg(not(unix))]
pub fn connect(command: &mut Command, relay: Relay, _: PipeWriter, _: Arc<Mutex<Notes>>) -> io::Result<()> {
    command.env("CMOCK_HOST_MARK", &*String::from_utf8_lossy(&relay.mark));
    Ok(())
}
