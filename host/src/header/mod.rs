//! Reads a header into an [`Interface`].
//!
//! `preprocess` makes one stream of lexemes of the header and its includes. `split` cuts it into declarations, which
//! `catalog` indexes. `functions` has `declaration` parse those of the header, and `types` those that they need.

mod catalog;
mod comments;
pub mod ctype;
mod declaration;
mod functions;
pub mod interface;
mod lexeme;
mod options;
mod preprocess;
mod remarks;
mod spell;
mod split;
mod standard;
mod types;
mod variants;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use interface::Interface;
pub use options::ReadOptions;
pub(crate) use types::base_of;

use crate::base::diagnostic::Result;
use crate::base::paths::identity;
use crate::base::source::Source;
use crate::c::Include;
use crate::c::outline::defined_functions;
use catalog::Catalog;
use preprocess::{Unit, compiled, reader};

/// Room for the deepest nesting that the limits allow, which is more than a worker thread has.
const STACK_BYTES: usize = 32 << 20;

/// Finds the functions of a header that are to be mocked, and what is known of their types.
pub fn read_header(path: &Path, options: &ReadOptions) -> Result<Interface> {
    read_source(Source::read(path)?, options)
}

/// The same for a header that is in memory. With `--preprocess` it must also be in its file.
pub fn read_source(header: Source, options: &ReadOptions) -> Result<Interface> {
    let header = Arc::new(header);
    stacker::grow(STACK_BYTES, || {
        if options.preprocess {
            read_with_compiler(&header, options)
        } else {
            read_alone(&header, Unit::new(options), options)
        }
    })
}

fn read_alone(header: &Arc<Source>, mut unit: Unit, options: &ReadOptions) -> Result<Interface> {
    let catalog = reader::read(header, &mut unit, options)?;
    let functions::Selection { mut interface, inlines } =
        functions::select(header, &unit, &catalog, options, None)?;
    if options.mocks_inlines {
        interface.inline_copy =
            Some(functions::inline_copy::write(header, &inlines, &catalog, &unit, options)?);
        interface.included_copies = copies_without_bodies(&interface, header, &unit, &catalog, options)?;
    }
    Ok(interface)
}

/// Copies each of a header's includes that has the body of one of its inline functions, as Zephyr's do.
fn copies_without_bodies(
    interface: &Interface,
    header: &Source,
    unit: &Unit,
    catalog: &Catalog,
    options: &ReadOptions,
) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let has_included_body = |name: &&String| {
        unit.symbols.find(name).is_some_and(|name| catalog.included_bodies.contains_key(&name))
    };
    let names: BTreeSet<_> = interface.inlines_mocked.iter().filter(has_included_body).cloned().collect();
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let mut options = ReadOptions { wanted_inlines: names, ..options.clone() };
    options.includes_before.push(Include::of_path(&identity(&header.path)));
    let mut copies = Vec::new();
    for path in &catalog.inputs {
        let (source, mut unit) = (Arc::new(Source::read(path)?), Unit::new(&options));
        if defined_functions(&source).iter().any(|name| options.wanted_inlines.contains(name)) {
            let catalog = reader::read(&source, &mut unit, &options)?;
            let inlines = functions::select(&source, &unit, &catalog, &options, None)?.inlines;
            copies.push((
                path.clone(),
                functions::inline_copy::write(&source, &inlines, &catalog, &unit, &options)?,
            ));
        }
    }
    Ok(copies)
}

fn read_with_compiler(header: &Arc<Source>, options: &ReadOptions) -> Result<Interface> {
    let mut unit = Unit::new(options);
    let catalog = compiled::read(header, &mut unit, options)?;
    // The copy is made from the header's own text, with the macros that the compiler has told of.
    let Interface { inline_copy, inlines_mocked, .. } =
        if options.mocks_inlines { read_alone(header, unit.clone(), options)? } else { Interface::default() };
    let selection = functions::select(header, &unit, &catalog, options, Some(&inlines_mocked))?;
    let included_copies = copies_without_bodies(&selection.interface, header, &unit, &catalog, options)?;
    Ok(Interface { inline_copy, included_copies, ..selection.interface })
}
