//! The plugins that the host switches on by itself. Their names are data, in `plugins-builtin/roles.json`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::config::PluginChoice;

#[derive(Deserialize)]
pub(super) struct Roles {
    /// Those of the two values of `:syntax`.
    pub legacy: String,
    pub fluent: String,
    /// The one that keeps the real functions of a system header linked.
    system_headers: String,
    /// The one that stands in for Ceedling's plugin of fakes.
    fakes: String,
    /// Those of `--trace` and `--suggest`.
    traces: String,
    suggestions: String,
}

pub(super) static ROLES: LazyLock<Roles> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/plugins-builtin/roles.json")))
        .expect("a test reads this file")
});

pub fn plugin_for_system_headers() -> PluginChoice {
    PluginChoice::named(&ROLES.system_headers)
}

pub fn plugin_for_fakes() -> &'static str {
    &ROLES.fakes
}

pub fn plugin_for_traces() -> PluginChoice {
    PluginChoice::named(&ROLES.traces)
}

pub fn plugin_for_suggestions() -> PluginChoice {
    PluginChoice::named(&ROLES.suggestions)
}

/// Whether a plugin has mocks report every call.
pub fn is_tracing(plugin: &PluginChoice) -> bool {
    [&ROLES.traces, &ROLES.suggestions].contains(&&plugin.name)
}
