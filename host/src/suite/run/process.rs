//! A test executable with all that it starts, and what comes back from it.

use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::notes::Notes;
use super::progress::{self, Progress, Relay};
use super::transcript::MAX_OUTPUT_BYTES;
use crate::base::diagnostic::Result;
use crate::base::memo::lock;
use crate::runner::TRACE_MARK;

type Group = Mutex<Box<dyn ChildWrapper>>;

/// How long a test that is stopped may take to say where it is. It may have blocked the signal.
const TIME_FOR_LAST_WORDS: Duration = Duration::from_secs(2);

static RUNNING: Mutex<Vec<Weak<Group>>> = Mutex::new(Vec::new());

/// In the order in which the program gave them.
pub enum Message {
    /// Of either stream, with its end if it has one.
    Line(Vec<u8>),
    Progress(Progress),
}

/// A process group, which is killed when this is dropped.
pub struct Process {
    group: Arc<Group>,
    notes: Arc<Mutex<Notes>>,
}

impl Process {
    /// With `hears_progress`, the runner is given its own way to send results.
    pub fn start(mut command: Command, hears_progress: bool) -> io::Result<(Self, Receiver<Message>)> {
        let (reader, writer) = io::pipe()?;
        let (relay, notes) = (Relay::new(), Arc::default());
        if hears_progress {
            progress::connect(&mut command, relay, writer.try_clone()?, Arc::clone(&notes))?;
        }
        command.stderr(writer.try_clone()?).stdout(writer);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::std::PropagateThreadDeath::default());
        #[cfg(windows)]
        {
            super::windows::show_no_dialogs();
            command.wrap(process_wrap::std::JobObject);
        }

        let mut running = lock(&RUNNING);
        let group = Arc::new(Mutex::new(command.spawn()?));
        running.retain(|other| other.strong_count() > 0);
        running.push(Arc::downgrade(&group));
        let (sender, messages) = mpsc::sync_channel(64);
        let shared_notes = Arc::clone(&notes);
        thread::spawn(move || read_messages(reader, relay, &sender, &shared_notes));
        Ok((Self { group, notes }, messages))
    }

    /// The status of the program itself, if it has ended.
    pub fn status(&self) -> io::Result<Option<ExitStatus>> {
        lock(&self.group).try_wait()
    }

    /// Has a runner that has hung send its stack, if it can. Whatever else it says by then comes too late.
    pub fn ask_where_it_is(&self, messages: &Receiver<Message>) {
        if lock(&self.notes).start.is_none() {
            return;
        }
        #[cfg(unix)]
        let _ = lock(&self.group).signal(libc::SIGXCPU);
        let end = Instant::now() + TIME_FOR_LAST_WORDS;
        let time_left = || end.checked_duration_since(Instant::now());
        while time_left().is_some_and(|left| messages.recv_timeout(left).is_ok()) {}
    }

    pub fn kill(&self) {
        let _ = lock(&self.group).start_kill();
    }

    pub fn take_notes(&self) -> Notes {
        std::mem::take(&mut lock(&self.notes))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut group = lock(&self.group);
        // It fails if nothing of the group is left.
        if group.start_kill().is_ok() {
            let _ = group.wait();
        }
    }
}

/// Has Ctrl-C and SIGTERM end the running tests first. The terminal does not reach their process groups.
pub fn end_tests_on_signal() -> Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};

        use crate::base::diagnostic::Diagnostic;

        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])
            .map_err(|cause| Diagnostic::error(format!("cannot catch signals: {cause}")))?;
        thread::spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            // The locks stay held, so that no test starts, and none is reported as crashed.
            let running = lock(&RUNNING);
            let groups: Vec<_> = running.iter().filter_map(Weak::upgrade).collect();
            let mut groups: Vec<_> = groups.iter().map(|group| lock(group)).collect();
            for group in &mut groups {
                let _ = group.start_kill();
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        });
    }
    Ok(())
}

/// Ends with the output, or when nobody listens any more.
fn read_messages(
    reader: PipeReader,
    relay: Relay,
    sender: &SyncSender<Message>,
    notes: &Mutex<Notes>,
) -> Option<()> {
    let (mut reader, mut line) = (BufReader::new(reader), Vec::new());
    loop {
        let room = (MAX_OUTPUT_BYTES - line.len()) as u64;
        let is_over = !matches!(reader.by_ref().take(room).read_until(b'\n', &mut line), Ok(1..));
        // An endless line goes in parts. Its latter half waits, as a result may have begun there.
        let is_cut = line.len() == MAX_OUTPUT_BYTES && !line.ends_with(b"\n");
        let rest = if is_cut { line.split_off(MAX_OUTPUT_BYTES / 2) } else { Vec::new() };
        let mut text = std::mem::replace(&mut line, rest);
        let progress = relay.take_from(&mut text);
        let mark = TRACE_MARK.as_bytes();
        if let Some(start) = memchr::memmem::find(&text, mark) {
            lock(notes).logs.add(&text.split_off(start)[mark.len()..]);
        }
        if !text.is_empty() {
            sender.send(Message::Line(text)).ok()?;
        }
        if let Some(progress) = progress {
            sender.send(Message::Progress(progress)).ok()?;
        }
        if is_over {
            return None;
        }
    }
}
