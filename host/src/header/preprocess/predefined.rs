//! The macros that exist before any file is read.

use std::env::consts::{ARCH, FAMILY, OS};

use super::Unit;
use super::branches::BranchId;
use crate::c::directive::Directive;
use crate::c::flags::Define;
use crate::c::token::tokenize;
use crate::header::ReadOptions;

/// What a current GCC or Clang says of itself. These only decide which branch is the likely one.
const USUAL: [&str; 15] = [
    "__STDC__ 1",
    "__STDC_HOSTED__ 1",
    "__STDC_VERSION__ 201710L",
    "__GNUC__ 12",
    "__GNUC_MINOR__ 2",
    "__GNUC_STDC_INLINE__ 1",
    "__CHAR_BIT__ 8",
    "__USER_LABEL_PREFIX__",
    "__SIZEOF_INT__ 4",
    "__ORDER_LITTLE_ENDIAN__ 1234",
    "__ORDER_BIG_ENDIAN__ 4321",
    "__BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__",
    "__has_include __has_include",
    "__LINE__ __LINE__",
    "__COUNTER__ __COUNTER__",
];

/// Tests are most often built for the machine that generates their mocks.
fn of_this_machine() -> impl Iterator<Item = String> {
    let is_64_bit = usize::BITS == 64;
    let names = [
        (format!("__{ARCH}__"), true),
        ("__linux__".into(), OS == "linux"),
        ("__unix__".into(), FAMILY == "unix" && OS != "macos"),
        ("__APPLE__".into(), OS == "macos"),
        ("__LP64__".into(), FAMILY == "unix" && is_64_bit),
        ("_WIN32".into(), OS == "windows"),
        ("_WIN64".into(), OS == "windows" && is_64_bit),
    ];
    names.into_iter().filter(|(_, applies)| *applies).map(|(name, _)| format!("{name} 1"))
}

pub fn predefine(unit: &mut Unit, options: &ReadOptions) {
    let mut change = |line: String, is_assumed| {
        if let Some(directive) = Directive::read(&tokenize(line.as_bytes())) {
            unit.change_macro(directive, BranchId::ROOT, is_assumed);
        }
    };
    for line in USUAL.into_iter().map(String::from).chain(of_this_machine()) {
        change(format!("#define {line}"), true);
    }
    for define in options.compiler.all_defines() {
        match define {
            Define::Set(text) => {
                let (name, body) = text.split_once('=').unwrap_or((text, "1"));
                change(format!("#define {name} {body}"), false);
            }
            Define::Unset(name) => change(format!("#undef {name}"), false),
        }
    }
    unit.macros.end_command_line();
}
