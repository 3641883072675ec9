//! How a test program ends on Windows, which has no signals.

/// Words for an exit status that stands for a fault.
pub fn describe(status: i32) -> Option<String> {
    let fault = match status.cast_unsigned() {
        3 => return Some("crashed (abort(), or an exit with status 3)".into()),
        0xC000_0005 => "access violation",
        0xC000_001D => "illegal instruction",
        0xC000_0094 => "division by zero",
        0xC000_00FD => "stack overflow",
        0xC000_0135 => "a DLL is not on the PATH",
        0xC000_0374 => "corrupt heap",
        0xC000_0409 => "abort(), or a buffer overrun",
        _ => return None,
    };
    Some(format!("crashed ({fault}, {status:#X})"))
}

/// A dialog would hold a crashed test until its timeout. Programs that we start inherit the setting.
pub fn show_no_dialogs() {
    use windows_sys::Win32::System::Diagnostics::Debug::{
        SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
    };

    // SAFETY: It only sets flags of this process.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}
