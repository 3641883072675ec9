//! What is believed of a type. A wrong belief would make a mock compare too little.

use cmock_host::config::{Define, Options};
use cmock_host::header::ctype::{CType, Kind};
use cmock_host::header::interface::{Meaning, TagDefinition};

use super::{read, read_with, warnings};
use crate::support::Project;

/// What the reader knows of the type `t` that a header defines.
fn belief(header: &str) -> String {
    let definitions = read(&format!("{header}\nvoid f(t *p);")).definitions;
    let mut kind = &Kind::Named("t".into());
    while let Kind::Named(name) = kind {
        match definitions.names.get(name) {
            Some(Meaning::Alias(next)) => kind = &next.kind,
            Some(Meaning::VaList) => return "va_list".into(),
            None => return "unseen".into(),
        }
    }
    match kind {
        Kind::Basic(_, arithmetic) => format!("{arithmetic:?}"),
        Kind::Tagged(_, tag) => match definitions.tags.get(tag) {
            Some(TagDefinition::Record(members)) => members
                .iter()
                .map(|member| member.name.as_deref().unwrap_or("_"))
                .collect::<Vec<_>>()
                .join(" "),
            Some(TagDefinition::Uncertain(_)) => "Uncertain".into(),
            Some(TagDefinition::Enum(names)) => format!("enum {}", names.join(" ")),
            Some(other) => format!("{other:?}"),
            None => "unseen".into(),
        },
        other => CType::from(other.clone()).spelling(),
    }
}

#[track_caller]
fn assert_beliefs(cases: &[(&str, &str)]) {
    let found: Vec<_> = cases.iter().map(|(header, expected)| (header, belief(header), expected)).collect();
    let wrong: Vec<_> = found.iter().filter(|(_, found, expected)| found != *expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn resolves_what_is_certain() {
    assert_beliefs(&[
        ("typedef uint64_t a; typedef a b, t, *c;", "Unsigned"),
        ("#define t long long", "Signed"),
        ("typedef va_list t;", "va_list"),
        ("typedef char t[4];", "char [4]"),
        ("typedef void (*t)(int);", "void (*)(int)"),
        ("typedef struct s t; struct s { int a, *b; unsigned c : 1, : 2; union { int d; }; };", "a b c _"),
        ("struct outer { struct inner { int a; } i; }; typedef struct inner t;", "a"),
        ("typedef struct __attribute__((packed)) { int a __attribute__((aligned(4))); } PACKED t;", "a"),
        (
            "#define MORE int b;\n#define ON 1\ntypedef struct { int a; MORE\n#if ON\nint c;\n#else\nint d;\n#endif\n} t;",
            "a b c",
        ),
        ("#ifndef N\n#define N 4\n#endif\ntypedef struct { char a[N]; int b : N; } t;", "a b"),
        (
            "typedef enum { A = (1, 2), B,\n#if X\nC,\n#endif\nD __attribute__((deprecated)), E } t;\n#define E 9",
            "enum A B",
        ),
        ("#if A\ntypedef uint16_t t;\n#else\ntypedef unsigned long t;\n#endif", "Unsigned"),
        ("#if A\ntypedef struct { int a; } t;\n#else\ntypedef struct { int a; } t;\n#endif", "a"),
    ]);
}

#[test]
fn doubts_members_that_the_compiler_may_see_otherwise() {
    assert_beliefs(&[
        ("typedef struct { int a;\n#ifdef X\nint b;\n#endif\n} t;", "Uncertain"),
        ("#ifndef X\n#define X 0\n#endif\ntypedef struct { int a;\n#if X\nint b;\n#endif\n} t;", "Uncertain"),
        ("#ifndef MORE\n#define MORE\n#endif\ntypedef struct { int a; MORE } t;", "Uncertain"),
        (
            "#if X\n#define MORE int b;\n#else\n#define MORE\n#endif\ntypedef struct { MORE int a; } t;",
            "Uncertain",
        ),
        (
            "#if X\n#define M(a) a;\n#else\n#define M(a)\n#endif\ntypedef struct { int a; M(int b) } t;",
            "Uncertain",
        ),
        ("#if X\n#define B b, c\n#else\n#define B b\n#endif\ntypedef struct { int B; } t;", "Uncertain"),
        (
            "#if X\n#define B int b; int\n#else\n#define B int\n#endif\ntypedef struct { B a; } t;",
            "Uncertain",
        ),
        ("typedef struct { HEAD int a; } t;", "Uncertain"),
        ("typedef struct { HEAD; int a; } t;", "Uncertain"),
        ("typedef struct { int a; TAIL(x) } t;", "Uncertain"),
        ("typedef struct { int a;\n#include \"more.inc\"\n} t;", "Uncertain"),
        ("struct base { int a; }; typedef struct { struct base; int b; } t;", "Uncertain"),
        ("typedef struct { int a; } t;\n#define a b.c", "Uncertain"),
        ("#if A\ntypedef struct { int a; } t;\n#else\ntypedef struct { int a, b; } t;\n#endif", "Uncertain"),
        (
            "#if A\nstruct s { int a; };\n#else\nstruct s { int b; };\n#endif\ntypedef struct s t;",
            "Uncertain",
        ),
        ("#if A\ntypedef struct { int a;\n#else\ntypedef struct { int b;\n#endif\n} t;", "unseen"),
        ("#ifdef TARGET\n#include \"chip.h\"\n#else\ntypedef struct { int a; } t;\n#endif", "unseen"),
        ("#include \"chip.h\"\n#ifndef HAVE_T\ntypedef struct { int a; } t;\n#endif", "unseen"),
    ]);
}

#[test]
fn doubts_a_macro_that_a_pragma_brings_back() {
    for pragma in [r#"#pragma VERB("X")"#, r#"_Pragma("VERB(\"X\")")"#, r#"__pragma(VERB("X"))"#] {
        let [push, pop] = ["push_macro", "pop_macro"].map(|verb| pragma.replace("VERB", verb));
        let item = "typedef struct { int a;\n#if X\nint b;\n#endif\n} t;";
        assert_eq!(belief(&format!("#define X 1\n{push}\n#undef X\n{pop}\n{item}")), "Uncertain", "{pragma}");
    }
}

#[test]
fn doubts_a_macro_that_a_missing_include_may_change() {
    let item = "typedef struct { int a;\n#if defined X && X\nint b;\n#endif\n} t;";
    for (start, expected) in [
        ("#define X 0\n#include \"board.h\"", "Uncertain"),
        ("#undef X\n#include <board.h>", "Uncertain"),
        ("#define X 0\n#ifdef USER_H\n#include USER_H\n#endif", "Uncertain"),
        ("#include \"board.h\"\n#define X 0", "a"),
        ("#define X 0\n#include <time.h>\n#ifdef _AIX\n#include <aix.h>\n#endif", "a"),
    ] {
        assert_eq!(belief(&format!("{start}\n{item}")), expected, "{start}");
    }
    for members in ["", "int b;"] {
        let header =
            format!("#define MORE {members}\n#include \"board.h\"\ntypedef struct {{ int a; MORE }} t;");
        assert_eq!(belief(&header), "Uncertain", "{members}");
    }
    let options = Options { defines: vec![Define::Set("X=0".into())], ..Options::default() };
    let tags = read_with(&format!("#include \"board.h\"\n{item} void f(t);"), &options).definitions.tags;
    assert!(tags.values().any(|tag| matches!(tag, TagDefinition::Record(_))), "`-D` settles tag");
}

#[test]
fn doubts_names_that_the_compiler_may_see_otherwise() {
    assert_beliefs(&[
        ("#if A\ntypedef float t;\n#else\ntypedef int t;\n#endif", "unseen"),
        ("#ifndef t\n#define t int\n#endif", "unseen"),
        ("typedef int t __attribute__((vector_size(16)));", "unseen"),
        ("typedef WIDE int t;", "unseen"),
        ("#if A\ntypedef t u;\n#else\ntypedef u t;\n#endif", "unseen"),
        ("typedef struct s t; struct s { t self; };", "unseen"),
    ]);
}

#[test]
fn tells_opaque_from_unseen() {
    assert_beliefs(&[
        ("#include <stdint.h>\n#include <sys/types.h>\ntypedef struct s t;", "Incomplete"),
        ("#include \"config.h\"\ntypedef struct s t;", "Incomplete"),
        ("typedef struct s t;\n#ifdef USER_H\n#include USER_H\n#endif", "Incomplete"),
        ("#if A\ntypedef struct s t;\n#else\ntypedef int t;\n#endif", "Incomplete"),
        ("typedef FILE t;", "Incomplete"),
        ("typedef struct s t;\n#include \"private.h\"", "unseen"),
        ("#include <time.h>\ntypedef struct tm t;", "unseen"),
        ("#include \"config.h\"\ntypedef struct s t; void by_value(t);", "unseen"),
    ]);
    let interface = read("#include \"config.h\"\nstruct s; void f(struct s *);");
    assert!(warnings(&interface).contains("if `config.h` defines it"));
}

#[test]
fn a_struct_compares_by_address_only_where_it_is_switched_off() {
    let header = "typedef struct s t;\n#ifdef EXPOSE\nstruct s { int a; };\n#endif\nvoid put(const t *item);";
    let test = |rest: &str| {
        format!(
            "#include \"unity.h\"\n#include \"Mockapi.h\"\nvoid setUp(void) {{}}\nvoid tearDown(void) {{}}\n{rest}"
        )
    };
    let exposed = "// cflags: -DEXPOSE\nstatic t one = { 1 }, same = { 1 }, other = { 2 };
void test_same(void) { put_Expect(&one); put(&same); }
// fails: item.a
void test_other(void) { put_Expect(&one); put(&other); }\n";
    let hidden = "static int ones[2] = { 1, 1 };
void test_same(void) { put_Expect((t *)ones); put((t *)ones); }
// fails: Argument item
void test_other(void) { put_Expect((t *)ones); put((t *)(ones + 1)); }\n";
    for rest in [exposed, hidden] {
        Project::new().with("api.h", header).with("test.c", test(rest)).holds();
    }
}

#[test]
fn a_member_that_only_the_compiler_sees_is_compared() {
    let header = "#include \"types.h\"\nvoid put(const item_t *item);";
    let types = "#ifndef EXTRA\n#define EXTRA 0\n#endif\ntypedef struct { int a;\n#if EXTRA\nint b;\n#endif\n} item_t;";
    let test = r#"// cflags: -DEXTRA=1
#include "unity.h"
#include "Mockapi.h"
void setUp(void) {}
void tearDown(void) {}
static const item_t one = { 1, 2 }, same = { 1, 2 }, other = { 1, 3 };
void test_same(void) { put_Expect(&one); put(&same); }
// fails: Argument item
void test_other(void) { put_Expect(&one); put(&other); }
"#;
    Project::new().with("api.h", header).with("types.h", types).with("test.c", test).holds();
}
