//! Random modules: a Partial computes what its original does, and no text makes the generator panic.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const PRELUDE: &str = "
#define STATIC static
#define NOTHING
#define ID(x) x
#define ADD(a, b) ((a) + (b))
#define KEEP(name, value) static unsigned name = value
#define PLUS_A + a
#define LENGTH(x) (sizeof #x + (x))
typedef unsigned number;
static struct { unsigned a, b; } s = { 1, 2 };
static unsigned a = 3, b = 4;
";

/// What may stand between any two statements or declarations.
fn gap() -> impl Strategy<Value = &'static str> {
    select(vec![
        " ",
        "\n",
        "\r\n",
        " \\\n ",
        " /* static { \n */ ",
        " // }\n",
        " NOTHING ",
        "\n\n\n\n\n\n\n",
        "\n#if 0\nstatic int a; {\n#endif\n",
        "\n#undef STEP\n#define STEP 5\n",
        "\n#undef STEP\n#define STEP 7\n",
    ])
}

fn statements() -> impl Strategy<Value = String> {
    let value = || {
        select(vec![
            "a++",
            "++b",
            "s.a",
            "(&s)->b",
            "ADD(a,\nb)",
            "ID(b)",
            "1 PLUS_A",
            "LENGTH(a)",
            "__LINE__",
            "STEP",
            "sizeof \"a }\"",
            "'{'",
        ])
    };
    let declaration = select(vec![
        "static unsigned V = STEP;",
        "STATIC number V = __LINE__, *p = &V; r += *p;",
        "KEEP(V,\n 9);",
        "unsigned V = 11;",
        "number static ID(V);",
        "static unsigned t[] = { 1, 2 }, V = sizeof t;",
    ]);
    let simple = (value(), gap()).prop_map(|(value, gap)| format!("r = r * 31 + {value};{gap}"));
    simple.prop_recursive(4, 24, 4, move |inner| {
        let block = prop::collection::vec(inner, 1..4).prop_map(|statements| statements.concat());
        let name = || select(vec!["a", "b"]);
        prop_oneof![
            3 => (declaration.clone(), name(), gap(), block.clone())
                .prop_map(|(declaration, name, gap, block)| format!("{{ {}{gap}{block} }}", declaration.replace('V', name))),
            1 => (name(), block.clone()).prop_map(|(name, block)| format!("for (unsigned {name} = 0; {name} < 2; {name}++) {{ {block} }}")),
            1 => block.prop_map(|block| format!("\n#ifdef STEP\nif (r) {{\n#else\nif (!r) {{\n#endif\n{block} }}")),
        ]
    })
}

fn source() -> impl Strategy<Value = String> {
    let head = select(vec![
        "static unsigned",
        "STATIC\nnumber",
        "ID(static inline) unsigned",
        "NOTHING number",
        "unsigned static",
    ]);
    prop::collection::vec((head, gap(), statements(), statements()), 12).prop_map(|functions| {
        let calls: String = (0..functions.len()).map(|index| format!("r = f{index}(r);")).collect();
        let define = |(index, (head, gap, first, second))| format!("{gap}{head} f{index}(unsigned r){gap}{{ {first} {second} return r; }}");
        let functions: String = functions.into_iter().enumerate().map(define).collect();
        format!("{PRELUDE}#define STEP 2\n{functions}\nunsigned digest(unsigned r) {{ {calls} {calls} return r; }}\n")
    })
}

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config(8))]
    #[test]
    fn a_partial_computes_what_its_original_does(source in source()) {
        let original = "#define digest original\n#include \"m.c\"\n";
        let directives = format!("{ALL}\nunsigned original(unsigned);");
        let project = module(&source, &directives, "TEST_ASSERT_EQUAL_UINT(original(1), digest(1));");
        // The original's public functions get other names too.
        let renames: String = (0..12).map(|index| format!("#define f{index} original{index}\n")).collect();
        run(&project.with("original.c", renames + original), &["--", "-w"]).succeeds();
    }
}

fn soup() -> impl Strategy<Value = String> {
    let words = "static extern inline typedef const int struct enum a b f = , ; ; * : . ... && if for case do \
        ID ADD KEEP STATIC NOTHING __attribute__ sizeof _Pragma(\"x\") \"s\" 1";
    let word =
        prop_oneof![8 => select(words.split(' ').collect::<Vec<_>>()), 1 => gap()].prop_map(String::from);
    let group = word.prop_recursive(4, 40, 6, |inner| {
        let brackets = select(vec![
            ("(", ")"),
            ("((", "))"),
            ("[", "]"),
            ("[[", "]]"),
            ("{", "}"),
            ("int f(a) { static", "}"),
        ]);
        (brackets, prop::collection::vec(inner, 0..6))
            .prop_map(|((open, close), words)| format!("{open} {} {close}", words.join(" ")))
    });
    prop::collection::vec(group, 0..30).prop_map(|groups| groups.join(" "))
}

proptest! {
    #![proptest_config(config(100))]
    #[test]
    fn any_text_gives_a_partial_or_an_error(soup in soup(), is_header: bool) {
        let text = format!("{}\n{soup}\n", PRELUDE.replace("ADD(a, b) ((a) + (b))", "ADD(...) __VA_ARGS__ a"));
        let project = Project::new().with(if is_header { "m.h" } else { "m.c" }, text).with("test.c", test_file(ALL, ""));
        let outcome = generate(&project, &["--verbosity=3"]);
        prop_assert!(matches!(outcome.status, Some(0 | 1)), "{outcome}");
    }
}
