use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::base::source::Source;

fn scan(text: impl Into<Vec<u8>>) -> Result<TestFile> {
    let conventions = Conventions { use_param_tests: true, ..Conventions::default() };
    TestFile::scan(&CFile::new(&Source::new("test.c", text)), &conventions)
}

fn names(text: impl Into<Vec<u8>>) -> String {
    scan(text).unwrap().tests.iter().map(|test| &*test.name).collect::<Vec<_>>().join(" ")
}

#[test]
fn finds_tests_however_they_are_written() {
    let text = "void test_a(void) {} void testing() {}\nvoid\nspec_c\n(\nvoid\n)\n{ }
        TEST_SOURCE_FILE(\"static.c\") DECLARE(static int x)\n/* static */ void should_d(void) {}
        __attribute__((used)) void test_e(void) {} void __attribute__((cold)) test_f(void) {}
        extern \"C\" { void CALL test_g(void) {} } void te\\\nst_h(void) {}
        struct s f(void) { return s; } void test_i(void) {} void (test_j)(void) {}";
    assert_eq!(names(text), "test_a testing spec_c should_d test_e test_f test_g test_h test_i test_j");
}

#[test]
fn passes_over_what_is_no_test() {
    let text = "static void test_a(void) {} STATIC void test_b(void) {} static void test_c(void);
        void test_c(void) {} int test_d(void) {} void *test_e(void) {} void (*test_f)(void);
        typedef void test_g(void); extern void test_h(void); void test_i(int);
        // void test_j(void) {}
        const char *s = \"void test_k(void) {}\"; class Fake { public: void test_l() {} };
        void helper(void) { void test_m(void); }";
    assert_eq!(names(text), EMPTY_WARNING);
}

#[test]
fn a_prototype_gives_the_order_and_the_definition_the_line() {
    let file = scan("void test_b(void);\nvoid test_far(void);\nvoid test_a(void) {}\rvoid test_b(void) {}");
    let tests: Vec<_> = file.unwrap().tests.into_iter().map(|test| (test.name, test.line)).collect();
    assert_eq!(tests, [("test_b".into(), 4), ("test_far".into(), 2), ("test_a".into(), 3)]);
}

#[test]
fn only_a_literal_condition_hides_a_test() {
    let text = "#if 0\n#if X\n#else\n#endif\nvoid test_a(void) {} it's off\n#elif Y\nvoid test_b(void) {}\n#else
        void test_b(void) {}\n#endif\n#if 1\nvoid test_c(void) {}\n#elif 1\n#else\nvoid test_d(void) {}\n#endif
        #if 0 || Z\nvoid test_e(void) {}\n#endif";
    assert_eq!(names(text), "test_b test_c test_e");
}

#[test]
fn unbalanced_braces_hide_no_test() {
    let text = "void test_a(void) {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n} }\nvoid test_b(void) {}
        #if A\nstruct s {\n#else\nstruct t {\n#endif\nint x; };\nvoid test_c(void) { BEGIN } } void test_d(void) {}";
    assert_eq!(names(text), "test_a test_b test_c test_d");
}

#[test]
fn neither_a_macro_nor_a_branch_around_its_head_hides_a_test() {
    let text = "ONLY_ON_HOST(void test_a(void) {})\nONLY_ON_HOST(void test_b(void) { f(); })
        void test_c(void) cold(1) {}\n#if A\nvoid test_d(void)\n#else\nvoid test_e(void)\n#endif\n{}
        void test_f(void) {\n#if A\nf(1,\n#else\nf(2,\n#endif\n3); }\nvoid test_g(void) BEGIN f(); END";
    assert_eq!(names(text), "test_a test_b test_c test_d test_e test_f test_g");
}

#[test]
fn a_conditional_static_hides_no_test() {
    assert_eq!(names("#ifdef ALONE\nstatic\n#endif\nvoid test_a(void) {}"), "test_a");
    assert_eq!(names("#if A\nstatic void test_a(void) {}\n#else\nvoid test_a(void) {}\n#endif"), "test_a");
}

#[test]
fn cases_keep_their_text() {
    let text = b"TEST_CASE(1,  \"a)\xE9\") /* c */ TEST_CASE(f(2, /* c */\n3), ')');\n// TEST_CASE(9, 9)
        TEST_MATRIX([4], [5, 6])\nvoid test_a(int a, char *b) {} void test_b(void) {}";
    assert_eq!(names(*text), r#"test_a(1,  "a)\351") test_a(f(2, 3), ')') test_a(4, 5) test_a(4, 6) test_b"#);
}

#[test]
fn cases_that_cannot_run_are_reported() {
    let file = scan("TEST_CASE(1)\nvoid xtest_a(int a) {}\nvoid test_b(int b) {}").unwrap();
    let lines: Vec<_> = file.notices.iter().map(|notice| notice.location.as_ref().unwrap().line).collect();
    assert_eq!(lines, [1, 3]);
    assert!(matches!(&file.tests[..], [Test { invocation: Invocation::Impossible(_), line: 3, .. }]));
}

#[test]
fn notices_macros_that_define_tests() {
    let needs = |text: &str| scan(text).unwrap().needs_preprocessing;
    assert!(needs("#define T(n) void test_##n(void)\nT(a) {}"));
    assert!(needs("#define T(n) void test_##n(void) {}\n#define U(n) T(n##1) T(n##2)\nU(a)"));
    assert!(needs("#define T(n) void n(void) {}\nT(test_a)"));
    assert!(needs("#include \"my.h\"\nMY_TEST(adds) {}"));
    assert!(!needs("#define T(n) void test_##n(void)\n#define STUB(n) void n(void) {}\nSTUB(led_on)"));
    assert!(!needs("ISR(TIMER0) {}\nTEST_CASE(1) void test_a(int a) { a++; FOR_TEST(x) {} }"));
}

#[test]
fn lists_includes_mocks_and_marks() {
    let text = "#include <mockery.h>\n#include \"a/mock_b.h\"\n# include \"cmock.h\"\n#include \"cmock.h\"
        #include NAMED\n#include \"Mocked.c\"\n/* #include \"no.h\" TEST_SOURCE_FILE(\"no.c\") */
        TEST_SOURCE_FILE(\"x\\\\y.c\") TEST_INCLUDE_PATH(\"inc\")";
    let file = scan(text).unwrap();
    let includes: Vec<_> = file.included().map(|include| &*include.name).collect();
    assert_eq!(includes, ["mockery.h", "a/mock_b.h", "cmock.h", "Mocked.c"]);
    assert_eq!(file.mocks(&Conventions::default()), ["a/mock_b.h"]);
    assert!(matches!(&file.source_files[..], [only] if only.of == "x/y.c"));
    assert!(matches!(&file.include_paths[..], [only] if only.of == "inc"));
}

/// Whole declarations and directives, none of them a test.
const NEIGHBOURS: &[&str] = &[
    "static int count = 0;",
    "static void helper(void) { if (1) { puts(\"}\"); } }",
    "/* void test_no(void) { */",
    "// static\n",
    "\n#define OPEN {\n",
    "\n#include \"a.h\"\n",
    "struct s { int (*f)(void); } v = { 0 };",
    "typedef union { char c; } u;",
    "TEST_SOURCE_FILE(\"a.c\")",
    "char brace = '{';",
    "int table[] = { 1, 2 };",
    "\n#ifdef A\nint f(void) {\n#else\nint f(int a) {\n#endif\n}",
    "\r\n",
];

const FRAGMENTS: &[&str] = &[
    "void ",
    "test_a",
    "(",
    ")",
    "{",
    "}",
    ";",
    "\n#if 0\n",
    "\n#else\n",
    "\n#endif\n",
    "\n#define ",
    "TEST_CASE",
    "TEST_RANGE",
    "[",
    "]",
    "<",
    ">",
    ",",
    "1",
    ".",
    "-",
    "\"",
    "\n#include ",
    "__attribute__",
    "\u{e9}",
    "class ",
    "\n",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_neighbour_hides_a_test(before in prop::collection::vec(prop::collection::vec(prop::sample::select(NEIGHBOURS), 0..4), 1..6)) {
        let with_test = |(index, before): (usize, &Vec<&str>)| format!("{} void test_{index}(void) {{}}", before.join(" "));
        let text: String = before.iter().enumerate().map(with_test).collect();
        let wanted: Vec<_> = (0..before.len()).map(|index| format!("test_{index}")).collect();
        prop_assert_eq!(names(text), wanted.join(" "));
    }

    #[test]
    fn any_text_gives_tests_or_a_placed_error(fragments in prop::collection::vec(prop::sample::select(FRAGMENTS), 0..40)) {
        match scan(fragments.concat()) {
            Ok(file) => prop_assert!(!file.tests.is_empty()),
            Err(error) => prop_assert!(error.location.is_some()),
        }
    }
}
