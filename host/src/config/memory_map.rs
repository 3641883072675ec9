//! `:memory_map`: the chip's addresses that are zeroed RAM in each test.

use serde::{Serialize, Serializer};

use super::Node;
use crate::base::diagnostic::Result;
use crate::c::expression::integer;

/// Windows maps memory in blocks of this size, and every system's pages divide it. So tests see the same everywhere.
const BLOCK: u64 = 64 << 10;

/// Where the addresses of a program end on a 64-bit PC.
const END_OF_MEMORY: u64 = 1 << 47;

const EXAMPLE: &str = "write each region as `- {:address: 0x40000000, :size: 512K}`";

/// Whole blocks of addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct MemoryRegion {
    #[serde(serialize_with = "hexadecimal")]
    pub first: u64,
    #[serde(serialize_with = "hexadecimal")]
    pub last: u64,
}

fn hexadecimal<S: Serializer>(address: &u64, out: S) -> std::result::Result<S::Ok, S::Error> {
    out.collect_str(&format_args!("0x{address:08X}"))
}

impl MemoryRegion {
    /// In rising order, and joined where they touch, as no block can be mapped twice.
    pub(crate) fn read_all(node: &Node) -> Result<Vec<Self>> {
        let mut regions = node.parsed_if_flag()?.list(Self::read)?;
        regions.sort();
        regions.dedup_by(|later, earlier| {
            let touches = later.first <= earlier.last + 1;
            if touches {
                earlier.last = earlier.last.max(later.last);
            }
            touches
        });
        Ok(regions)
    }

    fn read(node: &Node) -> Result<Self> {
        let entries = node.entries().map_err(|error| error.with_help(EXAMPLE))?;
        if let Some(other) = entries.iter().find(|entry| !["address", "size"].contains(&entry.name.as_str()))
        {
            return Err(other.key.error("a region has only an `:address` and a `:size`").with_help(EXAMPLE));
        }
        let field = |name: &str| {
            let place = entries.first().map_or(node, |entry| &entry.key);
            node.get(name)
                .ok_or_else(|| place.error(format!("this region has no `:{name}`")).with_help(EXAMPLE))
        };
        let (address, size) = (field("address")?, field("size")?);
        let first =
            number(address.text()?).ok_or_else(|| address.mismatch("an address such as `0x40000000`"))?;
        let bytes = byte_count(size.text()?).filter(|&bytes| bytes > 0);
        let bytes = bytes.ok_or_else(|| size.mismatch("a size such as `0x400`, `64K` or `1M`"))?;
        if first < BLOCK {
            return Err(address.error("addresses below 0x10000 cannot be mapped on a PC").with_help(
                "they are kept free to catch null pointers; give tests a header in which these registers are variables",
            ));
        }
        let end = first.checked_add(bytes).filter(|&end| end <= END_OF_MEMORY);
        let end = end.ok_or_else(|| size.error("this region ends beyond the addresses of a PC"))?;
        Ok(Self { first: first - first % BLOCK, last: end.next_multiple_of(BLOCK) - 1 })
    }
}

/// As C writes it, or as a data sheet does: `0x4002 3800`. A leading zero means that `0x` was forgotten.
fn number(text: &str) -> Option<u64> {
    let digits = text.replace([' ', '_'], "");
    integer(&digits).filter(|_| !matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]))
}

fn byte_count(text: &str) -> Option<u64> {
    let Some((count, unit)) = text.find(['K', 'k', 'M', 'G']).map(|at| text.split_at(at)) else {
        return number(text);
    };
    let shift = match unit.trim_end_matches("iB").trim_end_matches('B') {
        "K" | "k" => 10,
        "M" => 20,
        "G" => 30,
        _ => return None,
    };
    number(count)?.checked_mul(1 << shift)
}
