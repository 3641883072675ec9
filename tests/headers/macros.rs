//! Macros in and around declarations, seen and unseen, and where they are learnt.

use cmock_host::base::source::Source;
use cmock_host::config::{Define, Options};
use cmock_host::header::{ReadOptions, read_source};

use super::{assert_compiles, assert_read, assert_read_with, read};
use crate::support::Project;

#[test]
fn expands_as_the_standard_says() {
    assert_read(&[
        (
            "#define C(a, b) a##b\n#define X(a, b) C(a, b)\n#define N 1\nint C(f, N)(void), X(g, N)(void), C(, h)(void), C(i, )(void);",
            "int fN(void); int g1(void); int h(void); int i(void)",
        ),
        (
            "#define D(n, ...) int n(int a, ##__VA_ARGS__);\nD(f) D(g, char b, long c)",
            "int f(int a); int g(int a, char b, long c)",
        ),
        (
            "#define D(n, r...) int n(int a __VA_OPT__(,) r);\nD(f) D(g, char b)",
            "int f(int a); int g(int a, char b)",
        ),
        (
            "#define LIST(X) X(a, int) X(b, char *)\n#define GET(n, t) t get_##n(void);\nLIST(GET)\n#undef GET",
            "int get_a(void); char *get_b(void)",
        ),
        (
            "#define C(a, b) a##b\n#define X(a, b) C(a, b)\n#define NEXT X(g, __COUNTER__)\nint X(f, __LINE__)(void), NEXT(void), NEXT(void);",
            "int f4(void); int g0(void); int g1(void)",
        ),
        (
            "#define D(n) int n(void);\n#pragma push_macro(\"D\")\n#undef D\n#define D(n) char n(void);\nD(f)\n#pragma pop_macro(\"D\")\nD(g)",
            "char f(void); int g(void)",
        ),
        ("#define f(x) f(x)\n#define t t\nt f(t a);", "t f(t a)"),
        ("#define A B\n#define B(x) int x(void)\nA(f);", "int f(void)"),
        ("#define S(x) #x\nint f(void) __attribute__((section(S(a \"b\" c))));", "int f(void)"),
        ("#define OF(a) a\nint f OF((int a,\n#ifdef X\n#endif\n int b));", "int f(int a, int b)"),
        (
            "#define OPEN {\n#define CLOSE }\nstatic int g(void) OPEN return 1; CLOSE\nint f(void);",
            "int f(void)",
        ),
        (
            "#define E(x)\n#define V void\n#define K const\nE(1) V f(V); K char *g(K V *p);",
            "void f(void); const char *g(const void *p)",
        ),
    ]);
}

#[test]
fn keeps_the_spelling_of_types_and_lengths() {
    assert_read(&[
        (
            "#define BYTE unsigned char\n#define N (2 + 2)\nBYTE f(const BYTE a[N]);",
            "BYTE f(const BYTE a[N])",
        ),
        ("#define WORD long\nunsigned WORD f(WORD WORD a);", "unsigned WORD f(long long a)"),
        (
            "#define STR char *\nSTR f(STR a, STR const b), g(void);",
            "char *f(STR a, char *const b); char g(void)",
        ),
        ("#define STR char *\nSTR f(void); void g(const STR a);", "STR f(void); void g(const char *a)"),
        ("#define T int\n#define N 2\nT f(T a[N]);\n#undef T\n#undef N", "int f(int a[2])"),
        ("#define T int\nT f(void);\n#undef T\n#define T char\nT g(void);", "int f(void); T g(void)"),
        (
            "#ifdef STRICT\n#define RO const\n#else\n#define RO\n#endif\nvoid f(RO char *a);",
            "void f(RO char *a)",
        ),
    ]);
}

#[test]
fn knows_a_renamed_function_by_both_names() {
    let function = &read("#define open open_v2\nint open(void); int open_v2(void);").functions[..];
    assert!(
        matches!(function, [only] if only.name == "open" && only.renamed_to.as_deref() == Some("open_v2"))
    );
    let pasted = read("#define OWN(n) lib_##n\n#define add OWN(add)\nint add(void);").functions;
    assert_eq!((&*pasted[0].name, pasted[0].renamed_to.as_deref()), ("add", Some("lib_add")));
    assert_eq!(
        read("#ifdef PREFIX\n#define open z_open\n#endif\nint open(void);").functions[0].renamed_to,
        None
    );
}

#[test]
fn places_unseen_macros_by_their_position() {
    assert_read(&[
        ("BEGIN_DECLS\nAPI int f(void);\nEND_DECLS", "int f(void)"),
        (
            "API status_t EXPORT f(void); API STATUS G(T); LIB_API BOOL WINAPI h(void);",
            "status_t f(void); STATUS G(T); BOOL h(void)",
        ),
        ("int LIB_CALL f(void); char *EXPORT g(void);", "int LIB_CALL f(void); char *g(void)"),
        ("int f(void) CHECKED NONNULL(1) FORMAT(printf, 1, 2) GUARDED_BY(lock);", "int f(void)"),
        ("DEPRECATED(\"x\") SINCE(1, 2) USE_INSTEAD(g) result f(int a);", "result f(int a)"),
        (
            "API(int) f(void); API(const char *) g(void); LIB RET(status, CODE) h(void);",
            "int f(void); const char *g(void); status h(void)",
        ),
        ("API int f OF((int a, char b)); status_t g __P((void));", "int f(int a, char b); status_t g(void)"),
        ("API int NAME(f)(int a);", "int f(int a)"),
        (
            "void f(PTR(word, AUTO) a, LIST(x) *b, struct TAG(x) *c);",
            "void f(PTR(word, AUTO) a, LIST(x) *b, struct TAG(x) *c)",
        ),
        (
            "void f(IN int a, OUT HANDLE *b, int c UNUSED, IN size_t);",
            "void f(IN int a, OUT HANDLE *b, int c, IN size_t)",
        ),
        ("void f(_In_reads_(n) char *a, _Out_ int *b);", "void f(char *a, _Out_ int *b)"),
        ("API CONST char *f(void (CALLBACK *cb)(int));", "CONST char *f(void (CALLBACK *cb)(int))"),
        ("PACKED(typedef struct { int a; } t;) int f(t *p);", "int f(t *p)"),
        ("struct ALIGNED(4) s { int a; } PACKED; int f(void);", "int f(void)"),
        ("VOID f(VOID);", "void f(void)"),
    ]);
}

#[test]
fn takes_definitions_from_the_command_line() {
    let defines = ["GET(n)=int get_##n(void);", "GONE=1", "ON"].map(|text| Define::Set(text.into()));
    let options =
        Options { defines: [&defines[..], &[Define::Unset("GONE".into())]].concat(), ..Options::default() };
    let header =
        "GET(a)\n#if ON && !defined GONE\n#define R int\n#else\n#define R long *\n#endif\nR const f(void);";
    assert_read_with(&options, &[(header, "int get_a(void); const R f(void)")]);
}

#[test]
fn learns_from_includes_and_mocks_only_the_header() {
    let project = Project::new()
        .with("api.h", "#pragma once\n#include \"sub/near.h\"\n#define FAR_ONE <far.h>\n#include FAR_ONE\nNEAR(a) FAR(b) TOLD(c)")
        .with("sub/near.h", "#include \"sibling.h\"\n#include \"../api.h\"\nint not_mocked(void);")
        .with("sub/sibling.h", "#define NEAR(n) int n(void);")
        .with("first/far.h", "#include_next <far.h>")
        .with("second/far.h", "#define FAR(n) int n(void);")
        .with("told.h", "#define TOLD(n) int n(void);");
    let paths = ["-Ifirst", "-Isecond"];
    assert_compiles(&project, &[paths[0], paths[1], "--includes=told.h"], &[&paths]);
    let mock = project.read("mocks/Mockapi.h");
    assert!(["a", "b", "c"].iter().all(|name| mock.contains(&format!("{name}_ExpectAndReturn"))));
    assert!(!mock.contains("not_mocked"));
}

#[test]
fn compares_the_same_behind_unseen_macros() {
    let test = r#"// cflags: -DIN= -DOUT= -DCONST=const
#include "unity.h"
#include "Mockapi.h"
void setUp(void) {}
void tearDown(void) {}
// fails: Argument name
void test_whole_string(void) { put_Expect("ab", "cd", 1); put("ax", "cd", 1); }
// fails: Argument text
void test_whole_constant_string(void) { put_Expect("ab", "cd", 1); put("ab", "cx", 1); }
// fails: Expected 1 Was 2
void test_number(void) { put_Expect("ab", "cd", 1); put("ab", "cd", 2); }
"#;
    let header = "void put(IN const char *name, CONST char *OUT text, IN int count);";
    Project::new().with("api.h", header).with("test.c", test).holds();
}

#[test]
fn mocks_what_the_headers_macro_makes_of_an_included_list() {
    let header = "#define X(n, t) void motor_##n(t);\n#include \"list.def\"\n#include \"other.h\"\n#undef X
        #define X(n, t) ID_##n,\nenum id {\n#include \"list.def\"\nID_COUNT };\nvoid motor_init(enum id id);";
    let project = Project::new()
        .with("api.h", header)
        .with("list.def", "#ifndef X\n#define X(n, t)\n#endif\nX(start, int)\n#ifdef A\nX(hum, tone_t)\n#endif\nX(stop, void)")
        .with("other.h", "#ifndef OTHER_H\n#define OTHER_H\nX(other, int)\n#endif");
    for flags in [&[][..], &["--preprocess"]] {
        assert_compiles(&project, flags, &[&[]]);
        let mock = project.read("mocks/Mockapi.h");
        assert!(["start", "stop", "init"].iter().all(|name| mock.contains(&format!("motor_{name}_Expect"))));
        assert!(!mock.contains("motor_other"));
    }
    project.write("api.h", "#define X(n, t) static inline void n(t) {}\n#include \"list.def\"\n");
    project
        .host(["--treat_inlines=include", "api.h"])
        .succeeds()
        .says("`stop` is not mocked")
        .says("api.h:2:");
    assert_eq!(project.read("mocks/api.h"), project.read("api.h"));
}

#[test]
fn writes_the_skeleton_of_a_function_that_is_also_a_macro() {
    let project = Project::new().with("api.h", "int f(int x);\n#define f(x) f((x) + 1)\n");
    // The second run has to find the definition that the first wrote.
    for _ in 0..2 {
        project.host(["--skeleton", "api.h"]).succeeds();
        project.compile(["-fsyntax-only", "mocks/api.c"]).succeeds();
    }
}

#[test]
fn each_call_of_a_declaring_macro_has_its_own_comment() {
    let header =
        "#define X(n) int get_##n(void); extern int n;\n// One.\nX(a)\n// Two.\nX(b)\nX(c)\nX(d) // Four.
        int last(void); // Five.";
    let options = ReadOptions { reads_everything: true, ..Options::default().reading() };
    let interface = read_source(Source::new("api.h", header), &options).unwrap();
    let wanted = [Some("One."), Some("Two."), None, Some("Four.")];
    let of_functions =
        Vec::from_iter(interface.functions.iter().map(|function| function.remarks[0].doc.as_deref()));
    assert_eq!(of_functions[..4], wanted);
    let variables = interface.inventory.unwrap().variables;
    assert_eq!(Vec::from_iter(variables.iter().map(|variable| variable.doc.as_deref())), wanted);
}
