//! Reads a header into an [`Interface`].
//!
//! `preprocess` makes one stream of lexemes of the header and its includes. `split` cuts it into declarations, which
//! `catalog` indexes. `functions` has `declaration` parse those of the header, and `types` those that they need.

mod catalog;
pub mod ctype;
mod declaration;
mod functions;
pub mod interface;
mod lexeme;
mod options;
mod preprocess;
mod spell;
mod split;
mod standard;
mod types;
mod variants;

use std::path::Path;
use std::sync::Arc;

pub use interface::Interface;
pub use options::ReadOptions;
use rustc_hash::FxHashSet;

use crate::base::diagnostic::Result;
use crate::base::source::Source;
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
            Ok(read_alone(&header, Unit::new(options), options)?.0)
        }
    })
}

/// Also gives the names of the functions that the inline copy has made prototypes of.
fn read_alone(
    header: &Arc<Source>,
    mut unit: Unit,
    options: &ReadOptions,
) -> Result<(Interface, FxHashSet<String>)> {
    let catalog = reader::read(header, &mut unit, options)?;
    let functions::Selection { mut interface, inlines } =
        functions::select(header, &unit, &catalog, options, None)?;
    if options.mocks_inlines {
        interface.inline_copy =
            Some(functions::inline_copy::write(header, &inlines, &catalog, &unit, options)?);
    }
    Ok((interface, inlines.iter().map(|inline| inline.name().into()).collect()))
}

fn read_with_compiler(header: &Arc<Source>, options: &ReadOptions) -> Result<Interface> {
    let mut unit = Unit::new(options);
    let catalog = compiled::read(header, &mut unit, options)?;
    // The copy is made from the header's own text, with the macros that the compiler has told of.
    let (with_copy, inline_names) =
        if options.mocks_inlines { read_alone(header, unit.clone(), options)? } else { Default::default() };
    let selection = functions::select(header, &unit, &catalog, options, Some(&inline_names))?;
    Ok(Interface { inline_copy: with_copy.inline_copy, ..selection.interface })
}
