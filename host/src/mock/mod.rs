//! From what a header declares to the files of its mock: model, plugins, stitch.

pub mod generate;
pub mod model;
pub mod plugin;
pub mod stitch;
