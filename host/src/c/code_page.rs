//! Names of files on their way to and from a compiler, whose encoding we cannot know.
//!
//! On Windows, gcc before 13 uses the system's code page for them. Later ones and clang use UTF-8.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// What a compiler has written. Each line may have its own encoding, as messages quote both names and sources.
pub fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    let decode = |line: &[u8]| str::from_utf8(line).map_or_else(|_| from_code_page(line), String::from);
    let by_line = |_| bytes.split_inclusive(|&byte| byte == b'\n').map(decode).collect();
    str::from_utf8(bytes).map_or_else(by_line, Cow::Borrowed)
}

#[cfg(windows)]
fn from_code_page(bytes: &[u8]) -> String {
    use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};

    let length = i32::try_from(bytes.len()).unwrap_or(i32::MAX);
    let mut wide = vec![0; bytes.len()];
    // SAFETY: Both buffers have at least `length` elements.
    let count = unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), length, wide.as_mut_ptr(), length) };
    String::from_utf16_lossy(&wide[..count as usize])
}

#[cfg(not(windows))]
fn from_code_page(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// Moves each included name that is not ASCII out of a text and into a `-D` flag. Windows converts a command line to
/// the encoding that the program uses.
pub fn with_names_as_flags(text: &str) -> (String, Vec<String>) {
    let names = text.lines().filter_map(|line| line.strip_prefix("#include "));
    let (mut kept, mut flags) = (text.to_owned(), Vec::new());
    for (number, name) in names.filter(|name| cfg!(windows) && !name.is_ascii()).enumerate() {
        for before in ["#include ", "__has_include("] {
            kept = kept.replace(&format!("{before}{name}"), &format!("{before}CMOCK_INCLUDED_{number}"));
        }
        flags.push(format!("-DCMOCK_INCLUDED_{number}={name}"));
    }
    (kept, flags)
}

/// The same file by way of its folder's short name, which is ASCII, if it needs that and the drive keeps such names.
#[cfg(windows)]
pub fn with_ascii_folder(file: &Path) -> PathBuf {
    use std::ffi::OsString;
    use std::os::windows::ffi::{OsStrExt, OsStringExt};

    use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;

    // The build may not have made the last folders yet.
    let is_in_need = |folder: &&Path| folder.file_name().is_some_and(|name| !name.is_ascii());
    let Some(folder) = file.ancestors().skip(1).find(is_in_need) else { return file.into() };
    let long = Vec::from_iter(folder.as_os_str().encode_wide().chain([0]));
    let mut short = [0; 1024];
    // SAFETY: The first text ends in a null, and the second has the given room.
    let length = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    match (short.get(..length as usize), file.strip_prefix(folder)) {
        (Some(short @ [_, ..]), Ok(rest)) => Path::new(&OsString::from_wide(short)).join(rest),
        _ => file.into(),
    }
}

#[cfg(not(windows))]
pub fn with_ascii_folder(file: &Path) -> PathBuf {
    file.into()
}
