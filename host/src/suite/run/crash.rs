//! Turns the addresses of a crash into the user's own functions and lines, and guesses at its cause.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::image::{Image, Lines};
use super::notes::{ANCHOR, Fault, Notes, Start};
use crate::base::paths::{identity, resolved};
use crate::suite::report::rounds;
use crate::suite::workspace::frameworks::is_framework_file;
use crate::suite::{Crash, Frame};

/// Linux's numbers, as only there does a runner send them.
const SIGNALS: [(i32, &str); 6] =
    [(4, "SIGILL"), (5, "SIGTRAP"), (6, "SIGABRT"), (7, "SIGBUS"), (8, "SIGFPE"), (11, "SIGSEGV")];

/// The `si_code`s of a fault of the processor's that comes with its address.
const FAULT_CODES: std::ops::Range<i32> = 1..128;

/// No system maps anything below this, and a member of a struct at `NULL` is there.
const FIRST_PAGE: u64 = 0x1000;

/// How far below the stack pointer a function may write, and how large its variables may be.
const BELOW_STACK: u64 = 64 << 10;
const LARGEST_FRAME: u64 = 1 << 30;

/// Of a longer stack, the middle is left out.
const MAX_FRAMES: usize = 40;

/// `None` if the runner has sent nothing of it.
pub fn describe<'a, 'b: 'a>(
    notes: &Notes,
    locator: impl FnOnce() -> Option<&'a Locator<'b>>,
) -> Option<Crash> {
    let (start, fault) = (notes.start?, notes.fault.as_ref()?);
    let signal = SIGNALS.iter().find(|(number, _)| *number == fault.signal).map(|(_, name)| *name);
    let has_address = matches!(signal, Some("SIGSEGV" | "SIGBUS")) && FAULT_CODES.contains(&fault.code);
    let frames = locator().map(|locator| locator.users_frames(fault, start)).unwrap_or_default();
    let hint = match signal {
        _ if has_address => hint_for_address(fault, start),
        Some("SIGSEGV") if fault.code > 0 => {
            Some("A pointer held no possible address. Was it never set, or was the stack overwritten?".into())
        }
        Some("SIGFPE") if fault.code == 1 => {
            Some("An integer was divided by zero, or its quotient overflowed.".into())
        }
        _ => None,
    };
    let no_lines =
        || frames.is_empty().then(|| "No line of yours is known. Is it compiled with `-g`?".into());
    Some(Crash {
        signal: signal.map(String::from),
        address: has_address.then_some(fault.address),
        hint: hint.or_else(no_lines),
        frames,
    })
}

/// What stands in for the frames where no runner can send them.
pub fn on_other_systems() -> Option<Crash> {
    let hint = "Only Linux shows where. To find out here, add `--debug` to the command below.";
    cfg!(not(target_os = "linux")).then(|| Crash { hint: Some(hint.into()), ..Crash::default() })
}

fn hint_for_address(fault: &Fault, start: Start) -> Option<String> {
    let Fault { address, stack_pointer, .. } = *fault;
    let stack = stack_pointer.saturating_sub(BELOW_STACK)
        ..start.stack_top.min(stack_pointer.saturating_add(LARGEST_FRAME));
    let is_call = address == fault.program_counter;
    let is_unmapped = fault.code == 1;
    Some(match address {
        0 if is_call => "A null function pointer was called.".into(),
        _ if is_call => {
            "The program jumped to where no code is, through a function pointer or a damaged stack.".into()
        }
        ..FIRST_PAGE => "A null pointer was used.".into(),
        _ if stack.contains(&address) => {
            "The stack overflowed. Look for endless recursion, or a very large local array.".into()
        }
        0x1_0000..=0xFFFF_FFFF if is_unmapped => format!(
            "If a chip has a register there, make it RAM with `:memory_map: [{{:address: {:#X}, :size: 64K}}]` under \
             `:cmock:`.",
            address & !0xFFFF
        ),
        _ if is_unmapped => return None,
        _ => "That memory may not be used so. Is it a string literal, or `const`?".into(),
    })
}

/// Finds the user's frames in the crashes of one executable.
pub struct Locator<'a> {
    /// Where the file has the variable [`ANCHOR`].
    anchor: u64,
    lines: Lines<'a>,
    code: UsersCode,
}

impl<'a> Locator<'a> {
    /// `generated` are files and folders that are not the user's.
    pub fn new(image: &Image<'a>, generated: &[PathBuf]) -> Option<Self> {
        Some(Self {
            anchor: image.address_of(ANCHOR)?,
            lines: image.lines()?,
            code: UsersCode::new(generated),
        })
    }

    fn users_frames(&self, fault: &Fault, start: Start) -> Vec<Frame> {
        let shift = start.anchor.wrapping_sub(self.anchor);
        let mut known: HashMap<u64, Vec<Frame>> = HashMap::new();
        for &address in &fault.frames {
            known.entry(address).or_insert_with(|| {
                let frames = self.lines.frames_at(address.wrapping_sub(shift));
                frames.into_iter().filter_map(|frame| self.code.if_users(frame)).collect()
            });
        }
        folded(&Vec::from_iter(fault.frames.iter().flat_map(|address| &known[address])))
    }
}

/// Tells the user's frames from those in frameworks and generated files.
pub struct UsersCode {
    generated: Vec<PathBuf>,
    here: PathBuf,
}

impl UsersCode {
    pub fn new(generated: &[PathBuf]) -> Self {
        Self {
            generated: generated.iter().map(|place| resolved(place)).collect(),
            here: identity(Path::new(".")),
        }
    }

    /// The frame with its path from the working folder, if it is the user's.
    pub fn if_users(&self, frame: Frame) -> Option<Frame> {
        let file = resolved(&frame.file);
        let is_users =
            !is_framework_file(&file) && !self.generated.iter().any(|place| file.starts_with(place));
        is_users.then(|| Frame { file: file.strip_prefix(&self.here).unwrap_or(&file).into(), ..frame })
    }
}

/// A stack with each recursion counted, and no longer than can be read.
pub fn folded(stack: &[&Frame]) -> Vec<Frame> {
    let mut frames = Vec::new();
    for (round, times) in rounds(stack) {
        frames.extend(round.iter().map(|&frame| Frame { times, ..frame.clone() }));
    }
    if frames.len() > MAX_FRAMES {
        frames.drain(MAX_FRAMES / 2..frames.len() - MAX_FRAMES / 2);
    }
    frames
}
