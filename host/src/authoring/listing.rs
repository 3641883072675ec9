//! Every plugin that a configuration could choose.

use std::collections::BTreeMap;

use crate::base::diagnostic::Diagnostic;
use crate::config::{Options, PluginChoice};
use crate::mock::plugin::{Plugin, catalogue};

#[derive(Default)]
pub struct Listing {
    /// By name.
    pub plugins: BTreeMap<String, Box<dyn Plugin>>,
    /// A plugin that cannot be loaded is an error here, and the others are still listed.
    pub notices: Vec<Diagnostic>,
}

/// Loads the builtins, the plugins in `:plugin_paths`, and those that `:plugins` names by their paths.
pub fn list(options: &Options) -> Listing {
    let folders = &options.plugin_paths;
    let mut listing = Listing::default();
    for folder in folders.iter().filter(|folder| !folder.is_dir()) {
        listing
            .notices
            .push(Diagnostic::warning(format!("the plugin path {} is no folder", folder.display())));
    }
    let by_name = catalogue::names(folders).into_iter().map(|name| PluginChoice::named(&name));
    let by_path = options.plugins.iter().filter(|choice| choice.path.is_some()).cloned();
    for choice in by_name.chain(by_path) {
        match catalogue::load(&choice, folders) {
            Ok(plugin) => {
                listing.plugins.insert(plugin.manifest().name.clone(), plugin);
            }
            Err(error) => listing.notices.push(error),
        }
    }
    listing
}
