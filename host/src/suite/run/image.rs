//! What an executable tells of addresses: its symbols, and the lines of its debugging information.

use std::ffi::CStr;
use std::path::PathBuf;

use addr2line::Context;
use addr2line::gimli::{Dwarf, EndianSlice, RunTimeEndian, SectionId};
use object::{File, Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind};

use crate::suite::Frame;
use crate::suite::build::c_name;

pub struct Image<'a> {
    file: File<'a>,
}

pub struct Lines<'a>(Context<EndianSlice<'a, RunTimeEndian>>);

/// A variable or a function.
pub struct Symbol<'a> {
    pub name: &'a str,
    /// The name of its source, if it is `static`.
    pub private_to: Option<&'a str>,
    is_function: bool,
    address: u64,
    size: u64,
}

/// Sorted by their addresses.
#[derive(Default)]
pub struct Symbols<'a>(Vec<Symbol<'a>>);

impl Symbol<'_> {
    pub fn address_in_c(&self) -> String {
        // A function's own static variables have a number after their names.
        let name = self.name.split('.').find(|part| !part.is_empty()).unwrap_or(self.name);
        if self.is_function { name.into() } else { format!("&{name}") }
    }
}

impl<'a> Symbols<'a> {
    /// The one that holds an address, and how far into it that is. Not every format tells sizes.
    pub fn at(&self, address: u64) -> Option<(&Symbol<'a>, u64)> {
        let symbol = self.0[..self.0.partition_point(|symbol| symbol.address <= address)].last()?;
        Some((symbol, address - symbol.address)).filter(|(_, offset)| *offset < symbol.size.max(1))
    }
}

impl<'a> Image<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        Some(Self { file: File::parse(bytes).ok()? })
    }

    /// Where the file has a global variable. A running program has everything shifted by one amount.
    pub fn address_of(&self, name: &str) -> Option<u64> {
        let is_it = |symbol: &object::Symbol<'a, '_>| {
            symbol.is_global() && symbol.is_definition() && c_name(&self.file, symbol) == Some(name)
        };
        self.file.symbols().find(is_it).map(|symbol| symbol.address())
    }

    pub fn symbols(&self) -> Symbols<'a> {
        let (mut source, mut symbols) = ("", Vec::new());
        for symbol in self.file.symbols() {
            match (symbol.kind(), c_name(&self.file, &symbol)) {
                (SymbolKind::File, name) => source = name.unwrap_or_default(),
                (kind @ (SymbolKind::Data | SymbolKind::Text), Some(name)) if symbol.is_definition() => {
                    symbols.push(Symbol {
                        name,
                        private_to: symbol.is_local().then_some(source),
                        is_function: kind == SymbolKind::Text,
                        address: symbol.address(),
                        size: symbol.size(),
                    });
                }
                _ => {}
            }
        }
        symbols.sort_by_key(|symbol| (symbol.address, symbol.size));
        Symbols(symbols)
    }

    /// The string at an address whose memory no program can change.
    pub fn constant_string_at(&self, address: u64) -> Option<&'a [u8]> {
        let is_constant = |kind| matches!(kind, SectionKind::ReadOnlyData | SectionKind::ReadOnlyString);
        let rest =
            self.file.sections().filter(|section| is_constant(section.kind())).find_map(|section| {
                let offset = usize::try_from(address.checked_sub(section.address())?).ok()?;
                section.data().ok()?.get(offset..).filter(|rest| !rest.is_empty())
            })?;
        CStr::from_bytes_until_nul(rest).ok().map(CStr::to_bytes)
    }

    pub fn lines(&self) -> Option<Lines<'a>> {
        let endian = if self.file.is_little_endian() { RunTimeEndian::Little } else { RunTimeEndian::Big };
        let section = |id: SectionId| {
            let data = self.file.section_by_name(id.name()).map(|section| section.data()).transpose();
            data.map(|data| EndianSlice::new(data.unwrap_or_default(), endian))
        };
        Context::from_dwarf(Dwarf::load(section).ok()?).ok().map(Lines)
    }
}

impl Lines<'_> {
    /// The function at an address of the file, after any that were inlined there.
    pub fn frames_at(&self, address: u64) -> Vec<Frame> {
        let Ok(mut found) = self.0.find_frames(address).skip_all_loads() else { return Vec::new() };
        let frames = std::iter::from_fn(|| found.next().ok()?).filter_map(|frame| {
            let location = frame.location?;
            Some(Frame {
                function: frame.function?.demangle().ok()?.into_owned(),
                file: PathBuf::from(location.file?),
                line: location.line? as usize,
                times: 1,
            })
        });
        frames.collect()
    }
}
