//! Random headers. The C compiler confirms that each mock matches its prototype.

use cmock_host::base::source::Source;
use cmock_host::config::{Options, Treatment};
use cmock_host::header::ctype::Tag;
use cmock_host::header::interface::TagDefinition;
use cmock_host::header::read_source;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{PLUGINS, read};
use crate::support::Project;

const PRELUDE: &str = "#include <stddef.h>\n#include <stdint.h>\n#include <stdbool.h>
    #define API\n#define RESULT(type) type\n#define OF(list) list\n#define RO const\n#define WORD unsigned long\n#define N 3
    #define COLD __attribute__((cold))
    struct pair { char a; const long b; };\nunion either { int a; float b; };\nenum mode { OFF, ON };
    typedef struct { struct pair pairs[2]; unsigned flag : 1; void (*hook)(void); } box_t, *box_ref;
    typedef struct secret secret_t;\ntypedef int row_t[4];\ntypedef int visit_fn(int);\n";

const VALUES: [&str; 20] = [
    "int",
    "char",
    "unsigned",
    "signed char",
    "long unsigned int",
    "short int",
    "long long",
    "float",
    "long double",
    "_Bool",
    "bool",
    "size_t",
    "uint8_t",
    "int64_t",
    "WORD",
    "struct pair",
    "union either",
    "enum mode",
    "box_t",
    "box_ref",
];

/// Types that only some places allow, and that anything may point to.
const TARGETS: [&str; 6] = ["void", "secret_t", "row_t", "visit_fn", "const void", "struct secret"];

/// A declaration with a hole for its declarator: the text before it, and the text after it.
#[derive(Clone, Debug)]
struct Around(String, String);

impl Around {
    fn fill(&self, declarator: &str) -> String {
        format!("{} {declarator}{}", self.0, self.1)
    }

    fn pointer(&self, qualifier: &str) -> Self {
        match self.1.as_bytes().first() {
            Some(b'[' | b'(') => Self(format!("{} (*{qualifier}", self.0), format!("){}", self.1)),
            _ => Self(format!("{} *{qualifier}", self.0), self.1.clone()),
        }
    }

    fn suffix(&self, suffix: &str) -> Self {
        Self(self.0.clone(), format!("{suffix}{}", self.1))
    }
}

/// The parameters as a list. Every other one has a name, and some names are in brackets.
fn list(parameters: &[Around], is_variadic: bool) -> String {
    let name =
        |at: usize| [format!("p{at}"), String::new(), format!("(p{at})"), String::new()][at % 4].clone();
    let mut parts: Vec<_> =
        parameters.iter().enumerate().map(|(at, parameter)| parameter.fill(&name(at))).collect();
    parts.extend((is_variadic && !parts.is_empty()).then(|| "...".into()));
    format!("({})", if parts.is_empty() { "void".into() } else { parts.join(", ") })
}

/// A type that a function can return.
fn value() -> impl Strategy<Value = Around> + Clone {
    let plain = |text: &str| Around(text.into(), String::new());
    let leaf = prop_oneof![4 => select(&VALUES[..]).prop_map(plain), 1 => select(&TARGETS[..]).prop_map(move |target| plain(target).pointer(""))];
    leaf.prop_recursive(4, 16, 3, |inner| {
        let qualifier = select(&["", "", " const", " volatile", " RO"][..]);
        prop_oneof![
            3 => (inner.clone(), qualifier).prop_map(|(target, word)| Around(target.0 + word, target.1).pointer("")),
            1 => (inner.clone(), select(&["[2]", "[N]", "[N + 1][2]"][..])).prop_map(|(element, bound)| element.suffix(bound).pointer("")),
            2 => (inner.clone(), prop::collection::vec(inner, 0..3), any::<bool>())
                .prop_map(|(result, parameters, is_variadic)| result.suffix(&list(&parameters, is_variadic)).pointer("")),
        ]
    })
}

fn parameter() -> impl Strategy<Value = Around> {
    prop_oneof![
        6 => value(),
        1 => value().prop_map(|base| Around(base.0 + " const", base.1)),
        1 => value().prop_map(|base| base.pointer("restrict")),
        1 => (value(), select(&["[]", "[N]", "[static 2]", "[const]", "[][2]"][..])).prop_map(|(element, bound)| element.suffix(bound)),
        1 => value().prop_map(|result| result.suffix("(int)")),
        1 => select(&["row_t", "const row_t", "visit_fn"][..]).prop_map(|name| Around(name.into(), String::new())),
    ]
}

/// The declaration of a function whose name is `@`.
fn declaration() -> impl Strategy<Value = String> {
    let result = prop_oneof![4 => value(), 1 => Just(Around("void".into(), String::new()))];
    let parts = (result, prop::collection::vec(parameter(), 0..6), prop::bool::weighted(0.1), 0..8);
    parts.prop_map(|(result, parameters, is_variadic, style)| {
        let list = list(&parameters, is_variadic);
        match style {
            0 => format!("API {} COLD;", result.fill(&format!("@{list}"))),
            1 => format!("{};", result.fill(&format!("(@){list}"))),
            2 => format!("{};", result.fill(&format!("@ OF({list})"))),
            3 => format!("typedef {}; @_type @;", result.fill(&format!("@_type{list}"))),
            4 if result.1.is_empty() => format!("RESULT({}) @{list};", result.0),
            5 => format!("#ifdef ANY\n{};\n#endif", result.fill(&format!("@{list}"))),
            _ => format!("{};", result.fill(&format!("/* ; */ @ \\\n{list}"))),
        }
    })
}

fn seeded(cases: u32) -> Config {
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

const SOUP: [&str; 48] = [
    "int",
    "void",
    "struct",
    "enum",
    "typedef",
    "static",
    "inline",
    "extern",
    "const",
    "class",
    "namespace",
    "public",
    "a",
    "b",
    "M",
    "F",
    "(",
    "(",
    ")",
    ")",
    "[",
    "]",
    "{",
    "}",
    "*",
    ",",
    ";",
    ";",
    ":",
    "::",
    "=",
    "...",
    "<",
    "1",
    "\"C\"",
    "__attribute__",
    "##",
    "#",
    "defined",
    "\n",
    "\n#if ",
    "\n#ifndef M\n",
    "\n#elif ",
    "\n#else\n",
    "\n#endif\n",
    "\n#define M ",
    "\n#define F(a, ...) ",
    "\n#undef M\n",
];

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn mocks_match_their_prototypes(declarations in prop::collection::vec(declaration(), 1..80), preprocess in any::<bool>()) {
        let numbered = declarations.iter().enumerate().map(|(at, text)| text.replace('@', &format!("f{at}")) + "\n");
        let header = PRELUDE.to_owned() + &numbered.collect::<String>();
        prop_assert_eq!(read(&header).functions.len(), declarations.len());

        // Taking the address of each function makes the linker ask for its mock.
        let addresses: String = (0..declarations.len()).map(|at| format!("(any)f{at}, ")).collect();
        let main = format!(
            "#include \"api.h\"\ntypedef void (*any)(void);\nany all[] = {{ {addresses} }};
            void setUp(void) {{}}\nvoid tearDown(void) {{}}\nint main(void) {{ return 0; }}\n"
        );
        let project = Project::new().with("api.h", header).with("main.c", main);
        project.host([PLUGINS, "-DANY", &format!("--preprocess={preprocess}"), "api.h"]).succeeds().does_not_say("WARNING");
        project.build(["-DANY", "main.c", "mocks/Mockapi.c"]).succeeds();
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_gives_a_result_or_a_located_error(words in prop::collection::vec(select(&SOUP[..]), 0..60)) {
        let options = Options { treat_inlines: Treatment::Include, ..Options::default() };
        let text = words.join(" ");
        match read_source(Source::new("soup.h", text.clone()), &options.reading()) {
            Ok(interface) => {
                let lines = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
                prop_assert_eq!(lines(&interface.inline_copy.unwrap()), lines(text.as_bytes()));
            }
            Err(error) => prop_assert!(error.location.is_some()),
        }
    }
}

/// Text that may stand anywhere at file scope. `@` makes a name unique.
const ITEMS: [&str; 20] = [
    "typedef int t;",
    "typedef struct s t;",
    "typedef struct { char a; } u;",
    "struct s;",
    "struct s { int a; };",
    "struct s { long b;\n#ifdef C\nint c;\n#endif\n};",
    "enum e { X, Y };",
    "#define C",
    "#undef C",
    "#undef N\n#define N 2",
    "int f(int);",
    "int f(char *);",
    "#undef g\n#define g(x) 0",
    "int g(int);",
    "static inline int g(int a) { return a; }",
    "void t@(t *);",
    "u u@(u);",
    "struct s *s@(struct s *);",
    "void e@(enum e);",
    "void n@(int a[N]\n#if B\n, int b\n#endif\n);",
];

/// Items within nested conditions.
fn conditional_text() -> impl Strategy<Value = String> {
    let lines = |inner| prop::collection::vec(inner, 0..3).prop_map(|lines: Vec<String>| lines.join("\n"));
    let test = || select(&["defined A", "!defined A", "B", "defined(C)", "A && !B", "N > 1"][..]);
    select(&ITEMS[..]).prop_map(String::from).prop_recursive(2, 8, 3, move |inner| {
        let branches = (test(), lines(inner.clone()), test(), lines(inner.clone()), lines(inner), 0..3);
        branches.prop_map(|(first, yes, second, maybe, no, form)| match form {
            0 => format!("#if {first}\n{yes}\n#endif"),
            1 => format!("#if {first}\n{yes}\n#else\n{no}\n#endif"),
            _ => format!("#if {first}\n{yes}\n#elif {second}\n{maybe}\n#else\n{no}\n#endif"),
        })
    })
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn a_mock_compiles_wherever_its_header_does(parts in prop::collection::vec(conditional_text(), 2..7)) {
        let text = parts.join("\n") + "\nint always@(void);\n";
        let header: String = text.split_inclusive('@').enumerate().map(|(at, part)| part.replace('@', &at.to_string())).collect();
        let project = Project::new().with("api.h", &header).with("alone.c", "#include \"api.h\"");
        project.host([PLUGINS, "api.h"]).succeeds();
        for flags in [&[][..], &["-DA"], &["-DB"], &["-DA", "-DB"]] {
            let compile = |file: &str| project.compile(flags.iter().chain(&["-fsyntax-only", file]));
            if compile("alone.c").status == Some(0) {
                let outcome = compile("mocks/Mockapi.c");
                prop_assert!(outcome.status == Some(0), "{flags:?}\n{header}\n{}", outcome.text());
            }
        }
    }
}

/// Of these macros only `A`, and so `DEFAULT` and `EITHER`, are for the compiler's command line to decide.
const SETTINGS: &str = "#define THREE 3\n#define SUM 1 + THREE\n#define TWICE(x) ((x) * 2)\n#define GONE 1\n#undef GONE
    #ifndef DEFAULT\n#define DEFAULT 1\n#endif\n#if A\n#define EITHER 0\n#else\n#define EITHER 1 - 2\n#endif\n";

/// An expression for `#if`. Divisors and shifts stay where the result is defined.
fn test_expression() -> impl Strategy<Value = String> {
    const OPERANDS: [&str; 16] = [
        "0",
        "1",
        "2u",
        "-1",
        "0x10L",
        "010",
        "'a'",
        "THREE",
        "SUM",
        "GONE",
        "defined GONE",
        "defined(THREE)",
        "A",
        "defined A",
        "DEFAULT",
        "EITHER",
    ];
    const OPERATORS: [&str; 14] =
        ["||", "&&", "|", "^", "&", "==", "!=", "<", ">", "<=", ">=", "+", "-", "*"];
    const FORMS: [&str; 9] =
        ["(@)", "! @", "~ @", "- @", "TWICE((@) + 0)", "(@ / 2)", "(@ % 3)", "((@) >> 1)", "((@ & 7) << 2)"];
    select(&OPERANDS[..]).prop_map(String::from).prop_recursive(3, 8, 3, |inner| {
        let form = |(form, operand): (&str, String)| {
            // What `defined` does within a macro's argument is up to the compiler.
            if form.starts_with("TWICE") && operand.contains("defined") { operand } else { form.replace('@', &operand) }
        };
        prop_oneof![
            3 => (inner.clone(), select(&OPERATORS[..]), inner.clone()).prop_map(|(a, sign, b)| format!("{a} {sign} {b}")),
            2 => (select(&FORMS[..]), inner.clone()).prop_map(form),
            1 => (inner.clone(), inner.clone(), inner).prop_map(|(a, b, c)| format!("({a} ? {b} : {c})")),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn members_that_are_believed_are_those_that_the_compiler_sees(tests in prop::collection::vec(test_expression(), 300)) {
        let declare = |(at, test)| format!("struct s{at} {{ char a;\n#if {test}\nchar b;\n#endif\n}};\nvoid f{at}(struct s{at});\n");
        let header = SETTINGS.to_owned() + &tests.iter().enumerate().map(declare).collect::<String>();
        let check = |(tag, definition): (&Tag, &TagDefinition)| match (tag, definition) {
            (Tag::Name(name), TagDefinition::Record(members)) => {
                Some(format!("extern char is_{name}[sizeof(struct {name}) == {} ? 1 : -1];\n", members.len()))
            }
            _ => None,
        };
        let checks: Vec<String> = read(&header).definitions.tags.iter().filter_map(check).collect();
        prop_assert!(checks.len() > tests.len() / 5);
        let project = Project::new().with("check.c", header + &checks.concat());
        for flags in [&[][..], &["-DA=0", "-DDEFAULT=0"], &["-DA=1u", "-DDEFAULT=-5"], &["-DA=-1"]] {
            project.compile(flags.iter().chain(&["-w", "-fsyntax-only", "check.c"])).succeeds();
        }
    }
}
