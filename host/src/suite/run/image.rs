//! What an executable tells of addresses: its symbols, and the lines of its debugging information.

use std::path::PathBuf;

use addr2line::Context;
use addr2line::gimli::{Dwarf, EndianSlice, RunTimeEndian, SectionId};
use object::{File, Object, ObjectSection, ObjectSymbol};

use crate::suite::Frame;
use crate::suite::build::c_name;

pub struct Image<'a> {
    file: File<'a>,
}

pub struct Lines<'a>(Context<EndianSlice<'a, RunTimeEndian>>);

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
