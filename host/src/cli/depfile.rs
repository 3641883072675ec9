//! Writes dependencies in the syntax that Make, Ninja and CMake read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cmock_host::diagnostic::{Diagnostic, Result};

/// A rule for `targets`, then an empty one for each input, so that Make survives its removal.
pub fn rule(targets: &[&Path], inputs: &[PathBuf]) -> Result<Vec<u8>> {
    // A skeleton is read and then extended, but it must not depend on itself.
    let outputs: BTreeSet<_> = targets.iter().copied().collect();
    let inputs = inputs.iter().filter(|input| !outputs.contains(input.as_path()));
    let inputs = inputs.map(|input| escape(input)).collect::<Result<BTreeSet<_>>>()?;
    let mut text = targets.iter().map(|target| escape(target)).collect::<Result<Vec<_>>>()?.join(&b' ');
    text.push(b':');
    for input in &inputs {
        text.extend([b" \\\n  ", &input[..]].concat());
    }
    text.push(b'\n');
    for input in &inputs {
        text.extend([b"\n", &input[..], b":\n"].concat());
    }
    Ok(text)
}

fn escape(path: &Path) -> Result<Vec<u8>> {
    let mut escaped = Vec::new();
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b'\n' | b'\r' => return Err(Diagnostic::error(format!("a depfile cannot name {path:?}"))),
            b'\\' if cfg!(windows) => escaped.push(b'/'),
            b'$' => escaped.extend(b"$$"),
            b':' if cfg!(windows) => escaped.push(byte),
            b' ' | b'\t' | b'#' | b':' => escaped.extend([b'\\', byte]),
            _ => escaped.push(byte),
        }
    }
    Ok(escaped)
}
