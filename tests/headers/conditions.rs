//! Which functions under `#if` get their condition, and how it is written.

use super::{assert_compiles, assert_read, read, warnings};
use crate::support::Project;

#[test]
fn mocks_every_branch_that_is_sure_to_compile() {
    assert_read(&[
        (
            "#if A\nint f(void);\n#elif B\nint g(size_t);\n#else\nint h(uint8_t);\n#endif",
            "int f(void); int g(size_t); int h(uint8_t)",
        ),
        ("#define ON 0\n#if ON\nint f(void);\n#endif", "int f(void)"),
        ("#if 0\nint f(void) don't\n#elif (1)\nint g(void);\n#else\nint h(void);\n#endif", "int g(void)"),
        ("#if A\nint f(int a);\n#else\nint f(int b);\n#endif", "int f(int a)"),
        ("typedef int t;\n#if A\nt f(void);\n#endif", "t f(void)"),
        ("#if A\nt f(struct s *);\n#endif\nstruct s *g(t);", "t f(struct s *); struct s *g(t)"),
        ("#if A\ntypedef int t;\n#else\ntypedef char t;\n#endif\n#if B\nt f(void);\n#endif", "t f(void)"),
        ("#if A\ntypedef int t;\n#else\n#error no\n#endif\n#if B\nt f(void);\n#endif", "t f(void)"),
        ("#ifndef N\n#define N 2\n#endif\n#if A\nAPI int f(int a[N]);\n#endif", "int f(int a[N])"),
        ("#include <stdbool.h>\n#if A\nbool f(void);\n#endif", "bool f(void)"),
        ("#if A\nint f(int);\n#define f(x) f(x + 1)\n#endif", "int f(int)"),
    ]);
}

#[test]
fn keeps_the_condition_of_what_may_not_exist() {
    assert_read(&[
        ("#ifdef A\nt f(void);\n#endif\nint g(int t);", "t f(void) #if defined(A); int g(int t)"),
        ("#if A\nint f(int a[N]);\n#endif", "int f(int a[N]) #if A"),
        ("#if A\n#include <stdbool.h>\nbool f(void);\n#endif", "bool f(void) #if A"),
        ("#if A\n#elif B || C\n#else\nt f(void);\n#endif", "t f(void) #if (!(A)) && (!(B || C))"),
        ("#if A\ntypedef int t;\n#if B\nt f(void);\n#endif\n#endif", "t f(void) #if A"),
        ("#if A\nt f(void);\n#endif\n#if B\nt f(void);\n#endif", "t f(void) #if (A) || (B)"),
        ("struct s;\n#if A\nstruct s { int a; };\nint f(struct s *);\n#endif", "int f(struct s *) #if A"),
        ("#define T unseen_t\n#if A\nT f(void);\n#endif", "T f(void) #if A"),
        ("#ifdef _WIN32\nint __stdcall f(void);\n#endif", "int __stdcall f(void) #if defined(_WIN32)"),
        ("#if C23\nvoid f(typeof(1) x);\n#endif", "void f(typeof(1) x) #if C23"),
        ("#ifdef __cplusplus\nint f(void);\n#endif", "int f(void) #if defined(__cplusplus)"),
    ]);
}

#[test]
fn keeps_the_condition_of_what_has_a_rival() {
    assert_read(&[
        (
            "#ifdef A\nint f(int);\n#else\nint f(long);\n#endif",
            "int f(int) #if defined(A); int f(long) #if !defined(A)",
        ),
        (
            "#ifdef A\nint f(int);\n#endif\n#ifdef B\nint f(long);\n#endif",
            "int f(int) #if defined(A); int f(long) #if defined(B) && !defined(A)",
        ),
        ("#if A\nint f(void);\n#else\nextern int f;\n#endif", "int f(void) #if A"),
        ("#if A\nint f(void);\n#else\ntypedef int f;\n#endif", "int f(void) #if A"),
        ("#define L 1\n#if L > 1\nvoid f(int);\n#else\n#define f(x)\n#endif", "void f(int) #if L > 1"),
        ("#if L < 2\n#define f(x)\n#endif\n#if L >= 2\nvoid f(int);\n#endif", "void f(int) #if L >= 2"),
        ("#ifndef A\n#define f other\n#endif\n#ifdef A\nvoid f(int);\n#endif", "void f(int) #if defined(A)"),
        (
            "#ifdef A\nint f(void);\n#else\nstatic inline int f(void) { return 0; }\n#endif",
            "int f(void) #if defined(A)",
        ),
        (
            "int f(void);\n#ifdef BODIES\nint f(void) { return 0; }\n#endif",
            "int f(void) #if !defined(BODIES)",
        ),
        ("int f(void);\n#ifdef STUBS\n#define f (table->f)\n#endif", "int f(void) #if !defined(STUBS)"),
        ("int f(void);\n#ifdef A\n#define f() 0\n#endif", "int f(void)"),
    ]);
}

#[test]
fn follows_conditions_within_a_declaration() {
    assert_read(&[
        (
            "int f(int a\n#ifdef A\n, int b\n#endif\n);",
            "int f(int a) #if !defined(A); int f(int a, int b) #if defined(A)",
        ),
        (
            "#ifdef A\nint f(long a,\n#else\nint f(int a,\n#endif\nint b); int g(void);",
            "int f(int a, int b) #if !defined(A); int f(long a, int b) #if defined(A); int g(void)",
        ),
        (
            "int f(void)\n#ifdef A\n__attribute__((pure));\n#else\n;\n#endif\nint g(void);",
            "int f(void); int g(void)",
        ),
        ("#ifdef A\nEXPORT\n#endif\nint f(void);", "int f(void)"),
        (
            "#ifdef A\nstatic int g(int a) {\n#else\nstatic int g(void) {\n#endif\n}\nint f(void);",
            "int f(void)",
        ),
        (
            "#ifdef __cplusplus\nextern \"C\"\n{\n#endif\nint f(void);\n#ifdef __cplusplus\n}\n#endif\nint g(void);",
            "int f(void); int g(void)",
        ),
    ]);
}

#[test]
fn never_copies_a_test_of_a_macro_that_changes() {
    assert_read(&[
        ("#ifndef API_H\n#define API_H\nt f(void);\n#endif", "t f(void)"),
        ("#if !defined(once)\n#if A\nt f(void);\n#endif\n#define once 2\n#endif", "t f(void) #if A"),
        ("#if !defined(DONE) && A\n#define DONE\nt f(void);\n#endif", "t f(void) #if !0 && A"),
        ("#define L (B + 1)\n#if L > 2\nt f(void);\n#endif\n#undef L", "t f(void) #if ((B + 1)) > 2"),
        (
            "#ifdef A\n#define TMP\n#endif\n#ifdef TMP\nt f(void);\n#endif\n#undef TMP",
            "t f(void) #if (defined(A) ? (1) : 0)",
        ),
        (
            "#ifdef HAS\n#if HAS(x)\nt f(void);\n#endif\n#endif\n#define HAS(x) 1\nt g(void);",
            "t f(void); t g(void)",
        ),
    ]);
    let interface = read("#ifdef ONCE\nt f(void);\n#endif\n#undef ONCE");
    assert!(warnings(&interface).contains("depends on `ONCE`"));
}

#[test]
fn one_mock_compiles_under_every_setting() {
    let header = "#ifndef API_H\n#define API_H
        #ifdef A\n#define WIDE\n#endif
        #ifdef WIDE\ntypedef struct { long a, b; } wide_t;\nint put(wide_t value);\n#else\nint put(int value);\n#endif
        #undef WIDE
        struct settings { int rate;\n#ifdef B\nint depth;\n#endif\n};
        enum mode { OFF,\n#ifdef B\nDEEP,\n#endif\nON };
        struct hidden\n#ifdef A\n{ int a; }\n#endif\n;
        int open(struct settings *settings, enum mode mode, struct hidden *hidden\n#ifdef B\n, int depth\n#endif\n);
        #ifdef B\n#define trace(x) ((void)0)\n#else\nvoid trace(int x);\n#endif
        #ifdef __has_feature\n#if __has_feature(none)\nnone_t none(void);\n#endif\n#endif
        #endif";
    let project = Project::new().with("api.h", header);
    project.host([super::PLUGINS, "api.h"]).succeeds();
    for flags in [&[][..], &["-DA"], &["-DB"], &["-DA", "-DB"]] {
        project.compile(flags.iter().chain(&["-fsyntax-only", "mocks/Mockapi.c"])).succeeds();
    }
}

#[test]
fn leaves_room_for_a_body_in_an_include() {
    let project = Project::new()
        .with("api.h", "#ifdef FAST\n#include \"fast.h\"\n#else\nint f(void);\n#endif")
        .with("fast.h", "static inline int f(void) { return 1; }");
    assert_compiles(&project, &[], &[&[], &["-DFAST"]]);
}

#[test]
fn follows_each_definition_of_a_macro_that_changes_a_function() {
    assert_read(&[
        (
            "#ifdef A\n#define P char *\n#else\n#define P short *\n#endif\nunseen_t f(P a);\n#define f(a) 0",
            "unseen_t f(P a)",
        ),
        (
            "#ifdef A\n#define LEAF , leaf\n#else\n#define LEAF\n#endif\n#if B\nt f(void) __attribute__((cold LEAF));\n#else\nint f(void);\n#endif",
            "t f(void) #if B; int f(void) #if !(B)",
        ),
        ("#ifdef A\n#define CALL _stdcall\n#else\n#define CALL\n#endif\nint CALL f(void);", "int f(void)"),
        (
            "#ifdef A\n#define MORE , int b\n#else\n#define MORE\n#endif\nint f(int a MORE);",
            "int f(int a, int b) #if defined(A); int f(int a) #if !defined(A)",
        ),
        (
            "#ifdef A\n#define D(n) static int n(void) { return 1; }\n#else\n#define D(n) int n(void);\n#endif\nD(f) int g(void);",
            "int f(void) #if !defined(A); int g(void)",
        ),
        (
            "#ifdef A\n#define T long\n#define API\n#else\n#define T int\n#define API EXPORT\n#endif\nAPI T f(T);",
            "T f(T)",
        ),
    ]);
}

#[test]
fn one_mock_compiles_under_every_definition_of_its_macros() {
    let settings = "#ifdef A\n#define RESULT int\ntypedef int result_t;
        #if B\n#define PLACE , const char *file, int line\n#else\n#define PLACE , int line\n#endif
        #define DECLARE(n) static inline int n(int x) { return x; }
        #else\n#define RESULT void\ntypedef void result_t;\n#define PLACE\n#define DECLARE(n) int n(int);\n#endif
        #define BUFFER char *buffer\n#if B\n#undef BUFFER\n#define BUFFER long *buffer, int size\n#endif
        #define ALL BUFFER PLACE\n";
    let functions = "RESULT a(int x PLACE); result_t b(ALL);\nDECLARE(c)\ntypedef int t;
        #ifdef A\nt d(t x PLACE);\n#endif\n#ifndef B\nvoid e(BUFFER), f(void);\n#endif";
    for start in [settings, "#include \"settings.h\"\n"] {
        let project = Project::new().with("api.h", [start, functions].concat()).with("settings.h", settings);
        assert_compiles(&project, &[], &[&[], &["-DA"], &["-DB"], &["-DA", "-DB"]]);
    }
}
