//! The configuration is read as people write it, and a mistake in it is reported at its place.

use std::path::Path;

use cmock_host::base::source::Source;
use cmock_host::config::{Config, Define, KEYS, Options, Syntax, Treatment, WhenPtr};
use cmock_host::diagnostic::{Diagnostic, Result};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read(text: impl AsRef<[u8]>) -> Result<Config> {
    let mut config = Config::default();
    config.read(&Source::new("conf/cmock.yml", text.as_ref())).map(|()| config)
}

#[track_caller]
fn options(text: impl AsRef<[u8]>) -> Options {
    let config = read(text).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(config.notices, []);
    config.options
}

fn with_flags(flags: &[(&str, &str)]) -> Result<Options> {
    let mut config = Config::default();
    flags.iter().try_for_each(|(name, value)| config.set(name, value))?;
    Ok(config.options)
}

fn plugins(options: &Options) -> Vec<&str> {
    options.plugins.iter().map(|plugin| plugin.name.as_str()).collect()
}

fn place(diagnostic: &Diagnostic) -> (usize, usize) {
    diagnostic.location.as_ref().map(|at| (at.line, at.column)).expect("it should have a place")
}

#[test]
fn every_spelling_gives_the_same_options() {
    let spellings: [&[u8]; 7] = [
        b":cmock:\n  :plugins:\n    - :ignore\n    - :array\n  :when_ptr: :smart\n  :enforce_strict_ordering: true\n",
        b"cmock:\n  plugins: [ignore, array]\n  when-ptr: smart\n  strict_ordering: yes\n",
        b"---\n:cmock: {:plugins: [:ignore,:array], :when_ptr: :smart, :strict_ordering: TRUE}\n...\n",
        b"\xEF\xBB\xBF:cmock:\r\n  :plugins: 'ignore;array' # caf\xE9\r\n  :when_ptr: ':smart'\r\n  :strict_ordering: 1",
        b":cmock:\n  :plugins:\n  - # none\n  - !ruby/symbol ignore\n  - \"array\"\n  :when_ptr: Smart\n  :strict_ordering: On\n---\n",
        b":cmock:\n  :when_ptr: :compare_ptr\n  :plugins: [\n    :ignore, # a\n    :array ]\n  :when_ptr: :smart\n  :strict_ordering: true",
        br#"{"cmock":{"plugins":["ignore","array"],"when_ptr":"smart","strict_ordering":true}}"#,
    ];
    for spelling in spellings {
        let options = options(spelling);
        let found = (plugins(&options), options.when_ptr, options.enforce_strict_ordering);
        assert_eq!(found, (vec!["ignore", "array"], WhenPtr::Smart, true), "{}", spelling.escape_ascii());
    }
}

#[test]
fn merge_keys_chain_and_own_keys_win() {
    let options = options(
        ":base: &base {:mock_prefix: a_, :mock_suffix: _a, :subdir: a}\n\
         :more: &more {<<: *base, :mock_suffix: _b}\n\
         :other: &other {:mock_suffix: _c, :weak: WEAK}\n\
         :list: &list [a.h]\n\
         :cmock:\n  :subdir: own\n  <<: [*more, *other]\n  :includes: [*list, b.h]\n",
    );
    assert_eq!([options.mock_prefix, options.mock_suffix, options.weak], ["a_", "_b", "WEAK"]);
    assert_eq!(options.subdir.as_deref(), Some("own"));
    assert_eq!(options.includes, ["a.h", "b.h"]);
}

#[test]
fn colons_inside_values_stay() {
    let options =
        options(":cmock:\n  :strippables: ['(?:A, :b)', !ruby/regexp /c+/i]\n  :mock_path: C:\\out :x\n");
    let patterns: Vec<_> = options.strippables.iter().map(|pattern| pattern.as_str()).collect();
    assert_eq!(patterns, ["(?:A, :b)", "(?i)c+"]);
    assert_eq!(options.mock_path, Path::new("C:\\out :x"));
}

#[test]
fn a_single_value_is_a_list_and_no_value_is_the_default() {
    let options = options(
        ":cmock:\n  :includes: <stdint.h>\n  :unity_helper: false\n  :mock_prefix:\n  :treat_as:\n    :u8: HEX8\n    bool:\n    long: nil\n",
    );
    assert_eq!(options.includes, ["<stdint.h>"]);
    assert!(options.unity_helper_path.is_empty());
    assert_eq!(options.mock_prefix, "Mock");
    let types: Vec<_> = options.treat_as.iter().map(|(name, how)| (name.as_str(), how.as_deref())).collect();
    assert_eq!(types, [("bool", None), ("long", None), ("u8", Some("HEX8"))]);
}

#[test]
fn paths_that_cmock_lacks_start_from_the_file() {
    let options = options(
        ":cmock: {:plugins: [:ignore, my/a.lua], :plugin_paths: p, :templates: t, :include_paths: i, :mock_path: m}",
    );
    assert_eq!(options.plugins[0].path, None);
    assert_eq!(options.plugins[1].path.as_deref(), Some(Path::new("conf/my/a.lua")));
    let paths = [
        &options.plugin_paths[0],
        options.templates.as_ref().unwrap(),
        &options.include_paths[0],
        &options.mock_path,
    ];
    assert_eq!(paths, ["conf/p", "conf/t", "conf/i", "m"].map(Path::new));
}

#[test]
fn plugins_and_templates_get_plain_data() {
    let options = options(
        ":cmock:\n  :plugin_options:\n    :errno: {:size: 4, :mode: :fast, :loud: no, :version: 1.0, :list: [a, 'NO']}\n",
    );
    let wanted = serde_json::json!({"errno": {"size": 4, "mode": "fast", "loud": false, "version": 1.0, "list": ["a", "NO"]}});
    assert_eq!(serde_json::to_value(options.plugin_options).unwrap(), wanted);
}

#[test]
fn a_wrong_value_is_an_error_with_its_place_and_the_choices() {
    let mistakes = [
        ("  :when_ptr: :clever", (3, 14), "`:compare_data`, `:compare_ptr`, `:smart`"),
        ("  :skeleton: maybe", (3, 14), "`true` or `false`"),
        ("  :verbosity: 12", (3, 3), "0, 1, 2 or 3"),
        ("  :strippables: [ok, '(']", (3, 23), "not a regular expression"),
        ("  :treat_as: [a]", (3, 3), "expected a map"),
        ("  :mock_prefix: [a, b]", (3, 3), "a single value"),
        ("  :weak: true", (3, 3), "__attribute__((weak))"),
        ("\t:weak: x", (3, 1), "indent with spaces"),
        ("  :weak: *missing", (3, 10), "unknown anchor"),
    ];
    for (line, wanted_place, phrase) in mistakes {
        let error = read(format!(":cmock:\n  :plugins: [:a, :b]\n{line}\n")).expect_err(line);
        assert_eq!(place(&error), wanted_place, "{error}");
        assert!(error.to_string().contains(phrase), "{error}");
    }
    assert!(read(b":cmock:\n  :mock_path: caf\xE9\n").unwrap_err().message.contains("not UTF-8"));
}

#[test]
fn an_unknown_key_is_a_warning_with_the_nearest_name() {
    let config = read(
        ":cmock:\n  :vendor_path: v\n  :defines: [A=1]\n  :cmdline_args: true\n  :treat_extern: :include\n",
    )
    .unwrap();
    let [warning] = &config.notices[..] else { panic!("{:?}", config.notices) };
    assert_eq!((warning.is_error(), place(warning)), (false, (5, 3)));
    assert_eq!(warning.help.as_deref(), Some("did you mean `treat_externs`?"));
    assert_eq!(config.options.treat_externs, Treatment::Exclude);
    assert_eq!(config.options.defines, [Define::Set("A=1".into())]);
}

#[test]
fn options_outside_their_section_are_never_dropped_in_silence() {
    for text in ["", ":plugins: [:ignore]", ":cmok:\n  :weak: w"] {
        assert!(read(text).unwrap_err().message.contains("no `:cmock:` section"), "{text}");
    }
    assert!(read(":cmock:\n:plugins: [:ignore]").unwrap().notices[0].message.contains("no effect here"));
    assert!(read(":cmock: {}\n---\n:cmock: {}").unwrap_err().message.contains("more than one"));
    assert!(options(":project: {:build_root: b}\n:plugins: {:enabled: [gcov]}").plugins.is_empty());
}

#[test]
fn an_option_with_the_wrong_indent_or_section_gets_a_warning() {
    for (text, wanted_place) in [
        (":cmock:\n  :weak: w\n:when-ptr: :smart", (3, 1)),
        (":project: {}\n:cmock:\n  :weak: w\n:enforce_strict_ordering: true", (4, 1)),
        (":cmock:\n  :treat_as:\n    u8: HEX8\n    :enforce_strict_ordering: true", (4, 5)),
        (":project: {}\n:CMock:\n  :enforce_strict_ordering: true", (2, 1)),
        (":unity: {}\n:cmok:\n  :when_ptr: :smart", (2, 1)),
    ] {
        let config = read(text).unwrap();
        let [warning] = &config.notices[..] else { panic!("{text}: {:?}", config.notices) };
        assert!(warning.message.contains("no effect here"), "{warning}");
        assert_eq!(place(warning), wanted_place, "{text}");
    }
    let options =
        options(":project: {}\n:includes: &all [a.h]\n:cmock: {:includes: *all, :treat_as: {only: INT}}");
    assert_eq!(options.includes, ["a.h"]);
}

#[test]
fn a_no_break_space_in_place_of_a_plain_one_is_named() {
    for line in ["\u{a0}\u{a0}:plugins: [:ignore]", "  :when_ptr:\u{a0}:smart", "  -\u{a0}:ignore"] {
        let error = read(format!(":cmock:\n  :plugins:\n{line}\n")).unwrap_err();
        assert!(error.message.contains("no-break space"), "{error}");
        assert_eq!(place(&error).0, 3);
    }
    assert_eq!(options(":cmock:\n  :mock_prefix: a\u{a0}b\n").mock_prefix, "a\u{a0}b");
}

#[test]
fn false_is_no_folder() {
    let options = options(":cmock:\n  :subdir: false\n  :skeleton_path: false\n");
    assert_eq!((options.subdir, options.skeleton_path), (None, None));
}

#[test]
fn a_huge_or_deep_document_is_refused() {
    let wide = format!(":a: &a [{}]\n:cmock: [{}]", "x,".repeat(2000), "*a,".repeat(2000));
    assert!(read(wide).unwrap_err().message.contains("limit"));
    assert!(read(format!(":cmock: {}", "[".repeat(5000))).unwrap_err().message.contains("limit"));
}

#[test]
fn flags_take_the_type_of_their_key() {
    let options = with_flags(&[
        ("plugins", ":ignore,:fluent;array;"),
        ("mock_path", "c++/a;b"),
        ("mock-prefix", "007"),
        (":syntax", "both"),
        ("strippables", "A{1,2}"),
        ("only", "a_*,b;{c,d}"),
        ("treat_as", "{level_t: INT}"),
        ("cc", "ccache 'my gcc'"),
    ])
    .unwrap();
    assert_eq!(plugins(&options), ["ignore", "fluent", "array"]);
    assert_eq!((options.mock_path.to_str(), options.mock_prefix.as_str()), (Some("c++/a;b"), "007"));
    assert_eq!((options.syntax, options.strippables.len()), (Some(Syntax::Both), 1));
    assert_eq!(options.only, ["a_*", "b", "{c,d}"]);
    assert_eq!(options.treat_as["level_t"].as_deref(), Some("INT"));
    assert_eq!(options.cc, ["ccache", "my gcc"]);
    assert!(
        with_flags(&[("syntax", "new")]).unwrap_err().message.starts_with("`--syntax=new`: expected one of")
    );
}

#[test]
fn the_manual_describes_every_key() {
    let manual = include_str!("../docs/configuration.md");
    for key in KEYS {
        assert!(manual.contains(&format!("`:{}`", key.name)), "{}", key.name);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_style_of_writing_reads_back(
        names in prop::collection::vec("x[a-z_]{1,8}", 1..5),
        text in "[a-zA-Z][ -~é]{0,20}",
        colon in ":?",
        is_flow: bool,
        line_end in prop::sample::select(vec!["\n", "\r\n", " # :note, [:a\n"]),
    ) {
        let symbols: Vec<_> = names.iter().map(|name| format!("{colon}{name}")).collect();
        let list = if is_flow { format!(" [{}]", symbols.join(", ")) } else { format!("\n    - {}", symbols.join("\n    - ")) };
        let quoted = text.replace('\'', "''");
        let document = format!("{colon}cmock:\n  {colon}plugins:{list}\n  {colon}mock_prefix: '{quoted}'\n");
        let options = options(document.replace('\n', line_end));
        prop_assert_eq!(plugins(&options), names);
        prop_assert_eq!(&options.mock_prefix, &text);
        for (plugin, symbol) in options.plugins.iter().zip(&symbols) {
            let at = plugin.location.as_ref().unwrap();
            prop_assert_eq!(&at.excerpt[at.underline.clone()], symbol);
        }
    }

    #[test]
    fn any_text_gives_options_or_a_message_that_names_the_file(
        pieces in prop::collection::vec(r#":cmock:|:plugins:|:treat_as:|<<:|[:\[\]{},&*!'"\-#é\t\r\x00]|\n|\n  | |a|&a|\*a|---|\u{FEFF}|\u{2028}"#, 0..30),
    ) {
        match read(format!(":cmock:\n  {}", pieces.concat())) {
            Ok(config) => prop_assert!(config.notices.iter().all(|notice| notice.to_string().contains("cmock.yml"))),
            Err(error) => prop_assert!(error.to_string().contains("cmock.yml"), "{error}"),
        }
    }
}
