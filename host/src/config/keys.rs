//! The keys under `:cmock:`, and how each sets its field of [`Options`].

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{
    Define, HeaderOptions, MemoryRegion, NoPrototypes, Node, Options, Pattern, PluginChoice, Syntax,
    Treatment, WhenPtr,
};
use crate::base::diagnostic::Result;
use crate::c::words::split_command;

/// One option.
pub struct Key {
    pub name: &'static str,
    /// Whether it is true or false, so that its flag needs no value.
    pub is_switch: bool,
    set: fn(&mut Options, &Node) -> Result<()>,
}

impl Key {
    pub(super) fn apply(&self, options: &mut Options, value: &Node) -> Result<()> {
        if self.name == "treat_externs" {
            options.has_chosen_externs = !value.is_null();
        }
        (self.set)(options, value)
    }
}

/// Declares `field: reader` rows. A key with no value goes back to its default.
macro_rules! keys {
    (switches: $($switch:ident),*; $($field:ident: $read:expr,)*) => {
        &[$(keys!(@row $switch, true, switch),)* $(keys!(@row $field, false, $read),)*]
    };
    (@row $field:ident, $is_switch:expr, $read:expr) => {
        Key {
            name: stringify!($field),
            is_switch: $is_switch,
            set: |options, node| {
                let read: fn(&Node) -> Result<_> = $read;
                options.$field = if node.is_null() { Options::default().$field } else { read(node)? };
                Ok(())
            },
        }
    };
}

/// Every option of the generator.
pub const KEYS: &[Key] = keys! {
    switches: skeleton, exclude_setjmp_h, enforce_strict_ordering, fail_on_unexpected_calls, auto_end_test_on_noreturn,
        callback_include_count, callback_after_arg_check, create_error_stubs, debug_output, memcmp_if_unknown, preprocess,
        compare_void_byte,
        define_variables;
    headers: HeaderOptions::read_all,
    plugins: plugins,
    plugin_paths: |node| node.list(Node::path_from_file),
    plugin_options: |node| map(node, |options| map(options, Node::to_json)),
    templates: optional_path_from_file,
    template_vars: |node| map(node, Node::to_json),
    syntax: |node| node.choice(SYNTAXES).map(Some),
    mock_path: |node| Ok(node.optional_text()?.unwrap_or(".").into()),
    mock_prefix: text,
    mock_suffix: text,
    subdir: |node| Ok(node.optional_text()?.map(String::from)),
    skeleton_path: |node| Ok(node.optional_text()?.map(PathBuf::from)),
    framework: text,
    includes: Node::texts,
    includes_h_pre_orig_header: Node::texts,
    includes_h_post_orig_header: Node::texts,
    includes_c_pre_header: Node::texts,
    includes_c_post_header: Node::texts,
    orig_header_include_fmt: text,
    weak: weak,
    memory_map: MemoryRegion::read_all,
    when_ptr: |node| node.choice(POINTER_RULES),
    treat_as: |node| map(node, assertion),
    treat_as_array: |node| map(node, text),
    treat_as_void: Node::texts,
    unity_helper_path: unity_helpers,
    array_size_name: |node| pattern(node).map(Some),
    array_size_type: Node::texts,
    only: names,
    skip: names,
    treat_externs: |node| node.choice(TREATMENTS),
    treat_inlines: |node| node.choice(TREATMENTS),
    inline_function_patterns: |node| node.list(pattern).map(Some),
    strippables: |node| node.list(pattern),
    attributes: Node::texts,
    c_calling_conventions: Node::texts,
    ct_assert_patterns: |node| node.list(pattern).map(Some),
    when_no_prototypes: |node| node.choice(NO_PROTOTYPES),
    include_paths: |node| node.list(Node::path_from_file),
    test_paths: |node| node.list(Node::path_from_file),
    defines: |node| node.list(|item| text(item).map(Define::Set)),
    cc: command,
    compile_commands: optional_path_from_file,
    verbosity: verbosity,
};

/// Other names of keys.
const ALIASES: &[(&str, &str)] =
    &[("strict_ordering", "enforce_strict_ordering"), ("unity_helper", "unity_helper_path")];

/// Keys that Ceedling or CMock's manual put here, and that mean nothing to a generator.
pub(super) const IDLE_KEYS: &[&str] = &["vendor_path", "cexception_include"];

/// Keys that only the runner generator reads.
pub const RUNNER_KEYS: &[&str] = &[
    "setup_name",
    "teardown_name",
    "test_reset_name",
    "test_verify_name",
    "main_name",
    "main_export_decl",
    "suite_setup",
    "suite_teardown",
    "cmdline_args",
    "test_prefix",
    "use_param_tests",
    "cexception",
    "externc",
    "externcincludes",
    "use_system_files",
    "omit_begin_end",
    "shuffle_tests",
    "rng_seed",
    "header_file",
    "include_extensions",
    "source_extensions",
];

const SYNTAXES: &[(&str, Syntax)] =
    &[("legacy", Syntax::Legacy), ("fluent", Syntax::Fluent), ("both", Syntax::Both)];
const POINTER_RULES: &[(&str, WhenPtr)] = &[
    ("compare_data", WhenPtr::CompareData),
    ("compare_ptr", WhenPtr::ComparePtr),
    ("smart", WhenPtr::Smart),
];
const TREATMENTS: &[(&str, Treatment)] = &[("exclude", Treatment::Exclude), ("include", Treatment::Include)];
const NO_PROTOTYPES: &[(&str, NoPrototypes)] =
    &[("warn", NoPrototypes::Warn), ("ignore", NoPrototypes::Ignore), ("error", NoPrototypes::Error)];

/// Finds an option by any of its names, with `-` or `_` in it.
pub fn find_key(name: &str) -> Option<&'static Key> {
    let name = &*name.replace('-', "_");
    let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, real)| real);
    KEYS.iter().find(|key| key.name == name)
}

fn switch<T: From<bool>>(node: &Node) -> Result<T> {
    node.flag().map(T::from)
}

fn text(node: &Node) -> Result<String> {
    node.text().map(String::from)
}

/// Text that is often mistaken for a switch.
fn weak(node: &Node) -> Result<String> {
    match node.flag() {
        Ok(true) => {
            Err(node.mismatch("your compiler's word for a weak function, such as `__attribute__((weak))`"))
        }
        Ok(false) => Ok(String::new()),
        Err(_) => text(node),
    }
}

fn optional_path_from_file(node: &Node) -> Result<Option<PathBuf>> {
    node.optional_text()?.map(|_| node.path_from_file()).transpose()
}

/// CMock's own default for this list is `false`.
fn unity_helpers(node: &Node) -> Result<Vec<PathBuf>> {
    if node.flag() == Ok(false) { Ok(Vec::new()) } else { node.list(|item| item.text().map(PathBuf::from)) }
}

fn assertion(node: &Node) -> Result<Option<String>> {
    Ok(node.optional_text()?.filter(|name| *name != "nil").map(String::from))
}

fn pattern(node: &Node) -> Result<Pattern> {
    Pattern::new(node.text()?).map_err(|error| node.blame(error))
}

fn map<T>(node: &Node, take: impl Fn(&Node) -> Result<T>) -> Result<BTreeMap<String, T>> {
    let node = node.parsed_if_flag()?;
    node.entries()?.iter().map(|entry| Ok((entry.name.clone(), take(&entry.value)?))).collect()
}

/// Names or globs, which commas separate too, unless they belong to a `{a,b}`.
fn names(node: &Node) -> Result<Vec<String>> {
    let parts = |item: &Node| {
        if item.text()?.contains('{') { Ok(vec![item.clone()]) } else { Ok(item.split(&[','])) }
    };
    node.list(parts)?.iter().flatten().map(text).collect()
}

fn plugins(node: &Node) -> Result<Vec<PluginChoice>> {
    let choice = |node: Node| {
        let name = text(&node)?;
        let is_path = name.contains(['/', '\\']) || Path::new(&name).extension().is_some();
        let path = is_path.then(|| node.path_from_file()).transpose()?;
        Ok(PluginChoice { name, path, location: node.location() })
    };
    node.items().iter().flat_map(|item| item.split(&[',', ';'])).map(choice).collect()
}

/// A list of words, or one text to split as a shell would.
fn command(node: &Node) -> Result<Vec<String>> {
    match node.text() {
        Ok(line) => {
            split_command(line).map_err(|cause| node.error(format!("cannot read this command: {cause}")))
        }
        Err(_) => node.texts(),
    }
}

/// Ceedling's scale goes up to 5, and its projects pass that on.
fn verbosity(node: &Node) -> Result<u8> {
    match node.text()?.parse::<u8>() {
        Ok(level @ 0..=5) => Ok(level.min(3)),
        _ => Err(node.mismatch("0, 1, 2 or 3")),
    }
}
