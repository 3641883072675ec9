//! Declarators, keywords and attributes.

use cmock_host::config::{Options, Pattern, Treatment};

use super::{assert_compiles, assert_read, assert_read_with, prototypes, read, read_with, warnings};
use crate::support::Project;

#[test]
fn reads_every_kind_of_declarator() {
    assert_read(&[
        ("int (f)(int (x)), *g(), v, (*p)(void);", "int f(int x); int *g(void)"),
        ("int ((f))(void); char *(*(g)(int))[3];", "int f(void); char *(*g(int))[3]"),
        ("typedef int t; t (f)(t (a), t (t), t (*)(t), t (b)[2]);", "t f(t a, t (t), t (*)(t), t b[2])"),
        ("void f(int (int), int (*(*)[2])(void), int ());", "void f(int (int), int (*(*)[2])(void), int ())"),
        (
            "void f(int a[static const 3], int [*], int m[][2 + 1]);",
            "void f(int a[static const 3], int [*], int m[][2 + 1])",
        ),
        (
            "long unsigned const f(signed, char const *volatile);",
            "const long unsigned f(signed, const char *volatile)",
        ),
        ("typedef void fn(int a); typedef fn alias; alias f, *p;", "void f(int a)"),
        ("int g(int); __typeof__(g) f; typeof(int) h(void);", "int g(int); int f(int); typeof(int) h(void)"),
        (
            "void f(unsigned __int128, double _Complex z, _Bool);",
            "void f(unsigned __int128, double _Complex z, _Bool)",
        ),
        (
            "void f(double complex z, _Atomic(int) a, _Atomic int *b);",
            "void f(double complex z, _Atomic(int) a, _Atomic int *b)",
        ),
        ("struct s { int a; } *f(void); enum e { A } g(void);", "struct s *f(void); enum e g(void)"),
        ("enum e : unsigned char { A }; void f(enum e);", "void f(enum e)"),
        ("void f(unseen_t); void g(unseen_t, other_t *);", "void f(unseen_t); void g(unseen_t, other_t *)"),
        ("int f(...); int g(int, ...);", "int f(...); int g(int, ...)"),
        ("int f(); int f(int a);", "int f(int a)"),
        (
            "void f(int class, int new, int template, int asm, char *namespace, int operator);",
            "void f(int class, int new, int template, int asm, char *namespace, int operator)",
        ),
        ("void größe(int $a); void F(T A);", "void größe(int $a); void F(T A)"),
    ]);
}

#[test]
fn passes_over_what_is_no_function() {
    assert_read(&[
        ("int a = f(1), t[] = { g(2) }, (*p)(int) = 0; int f(int);", "int f(int)"),
        ("struct s { int (*m)(void); }; typedef int t(void); ;; int f(void);", "int f(void)"),
        ("int g(void); int g(void) { return '}'; } int f(void);", "int f(void)"),
        ("struct s g(void) { return x; } struct s *h(void) { } int f(void);", "int f(void)"),
        ("_Static_assert(sizeof(int), \"\"); STATIC_ASSERT(a(b)); ct_assert(x); int f(void);", "int f(void)"),
        ("__asm__(\".text\"); _Pragma(\"once\") int f(void);", "int f(void)"),
        ("#pragma asm\n mov (a), b ; don't {\n#pragma endasm\nint f(void);", "int f(void)"),
        ("extern \"C\" { int f(void); } extern \"C\" int g(void);", "int f(void); int g(void)"),
        ("extern int x ALIGNED(WORD); int y SECTION(\"a\"); int z @ 0x20; int f(void);", "int f(void)"),
    ]);
}

#[test]
fn sees_through_attributes_and_vendors_words() {
    assert_read(&[
        (
            "__attribute__((a(1))) int __attribute__((b)) *f(int x __attribute__((c))) __attribute__((d));",
            "int *f(int x)",
        ),
        ("[[a::b(1)]] int f [[c]] ([[d]] int x [[e]]) [[g]];", "int f(int x)"),
        ("__declspec(dllimport) int __cdecl f(void) __asm__(\"other\");", "int __cdecl f(void)"),
        (
            "void f(int (__stdcall *cb)(int)); char *__fastcall g(void);",
            "void f(int (__stdcall *cb)(int)); char *__fastcall g(void)",
        ),
        ("__interrupt void f(void); __weak __root int g(void) @ \"RAM\";", "void f(void); int g(void)"),
        ("void f(void) interrupt 1 using 2; void g(void) reentrant;", "void f(void); void g(void)"),
        (
            "__swi(0x10) int f(void); int __svc(1) g(void); void __interrupt(high) h(void);",
            "int f(void); int g(void); void h(void)",
        ),
        ("char __far *f(char *_Nullable p);", "__far char *f(char *_Nullable p)"),
    ]);
}

#[test]
fn knows_noreturn_however_it_is_said() {
    let header = "#define DIES __attribute__((cold, __noreturn__))\n#define GONE DIES
        _Noreturn void a(void); noreturn void b(void); [[noreturn]] void c(void); __declspec(noreturn) void d(void);
        void e(void) DIES, returns(void); GONE void f(void); void g(void) __attribute__((noreturn)); LIB_NO_RETURN void h(void);
        void also_returns(void (*fatal)(void) DIES, int noreturn);";
    let strippables = ["GONE", r"__attribute__\s*\(\(.*?\)\)"].map(|text| Pattern::new(text).unwrap()).into();
    for options in [Options::default(), Options { strippables, ..Options::default() }] {
        let functions = read_with(header, &options).functions;
        let returning: Vec<_> = functions
            .iter()
            .filter(|function| !function.is_noreturn)
            .map(|function| &function.name)
            .collect();
        assert_eq!(functions.len(), 10);
        assert_eq!(returning, ["returns", "also_returns"]);
    }
}

#[test]
fn obeys_the_options_for_words() {
    let patterns = |texts: &[&str]| texts.iter().map(|text| Pattern::new(text).unwrap()).collect::<Vec<_>>();
    let options = Options {
        strippables: patterns(&["API|API_CALL", r"(?:hidden\s*\(.*?\))", "^local"]),
        attributes: vec!["in_ram".into()],
        c_calling_conventions: vec!["farcall".into()],
        ct_assert_patterns: Some(patterns(&["must_.*"])),
        treat_as_void: vec!["NOTHING".into()],
        ..Options::default()
    };
    assert_read_with(
        &options,
        &[
            ("API t API_CALL f(APIS a, MY_API b);", "t f(APIS a, MY_API b)"),
            ("int hidden(int a); char *hidden (void); int not_hidden(void);", "int not_hidden(void)"),
            ("local t f(local a);", "t f(local a)"),
            ("in_ram t farcall f(void);", "t farcall f(void)"),
            ("must_hold(a); NOTHING f(NOTHING); NOTHING *g(void);", "void f(void); NOTHING *g(void)"),
        ],
    );
    assert_eq!(
        read_with("#define in_ram\nin_ram int f(void);", &options).functions[0].attributes,
        ["in_ram"]
    );
}

#[test]
fn a_pattern_may_refer_to_its_own_groups() {
    let strippables = vec![Pattern::new(r"(?s)BEGIN_(\w+).*?END_\1").unwrap()];
    let header = "BEGIN_OLD int a(void); END_OTHER int b(void); END_OLD int f(void);";
    assert_read_with(&Options { strippables, ..Options::default() }, &[(header, "int f(void)")]);
}

#[test]
fn counts_only_a_written_extern() {
    let header = "#define API extern\nAPI int f(void); extern int g(void); extern int v;";
    assert_eq!(prototypes(&read(header)), ["int f(void)"]);
    assert_eq!(read(header).externs_left_out.len(), 1);
    let options = Options { treat_externs: Treatment::Include, ..Options::default() };
    assert_read_with(&options, &[(header, "int f(void); int g(void)")]);
}

#[test]
fn reports_what_it_cannot_mock_and_keeps_the_rest() {
    for (line, cause) in [
        ("int broken(int a,, int b);", "cannot read"),
        ("int broken(int a;", "cannot read"),
        ("int broken(void) int other(void);", "cannot read"),
        ("int broken(void)(void);", "cannot read"),
        ("int old_style(a) int a; { return a; }", "cannot read"),
        ("DECLARE_GETTER(volume);", "`DECLARE_GETTER` is an unknown macro"),
        ("DECLARE_GETTER(volume)\n", "`DECLARE_GETTER` is an unknown macro"),
        ("void on(TO_FUNCTION(void, CODE, handler)(int));", "`TO_FUNCTION` is an unknown macro"),
        ("handler_fn on_start;", "taken for a variable"),
        ("int old(void);\n#define old after", "a macro takes over"),
        ("static int local(void);", "because it is `static`"),
        ("struct { int a; } unnamed(void);", "has no name"),
    ] {
        let interface = read(&format!("int before(void);\n{line}\nint after(void);"));
        let said = warnings(&interface);
        assert_eq!(prototypes(&interface), ["int before(void)", "int after(void)"], "{line}");
        assert!(
            said.contains(cause) && said.contains("header.h:2:") && said.contains("help"),
            "{line}: {said}"
        );
    }
    assert!(warnings(&read("struct open { int a;\nint f(void);")).contains("never ends"));
}

#[test]
fn mocks_one_of_two_functions_that_share_a_symbol() {
    let interface = read("long seek(long) __asm__(\"\" \"seek64\"); long seek64(long long);");
    assert_eq!(prototypes(&interface), ["long seek64(long long)"]);
    assert!(warnings(&interface).contains("same function as `seek64`"));
    assert_read(&[(
        "#ifdef A\nint scan(void) __asm__(\"scan99\");\n#else\nint scan99(void);\n#endif",
        "int scan(void) #if defined(A); int scan99(void) #if !defined(A)",
    )]);
}

#[test]
fn mocks_of_unusual_types_compile() {
    let header = "#include <stdarg.h>\n#include <stdio.h>\n#include <stdbool.h>\n#include <setjmp.h>\n#include <time.h>
        typedef int vector __attribute__((vector_size(16)));
        struct packet { const int id; _Atomic int seen; union { int a; char b[3]; }; unsigned : 2, flag : 1; char tail[]; };
        extern int width;
        int a(unsigned __int128 big, double _Complex z, _Atomic(int) *count, bool on, vector v);
        int b(FILE *file, va_list values, va_list *more, jmp_buf where, struct tm *when, time_t now);
        int c(struct packet *packet, int n, int grid[n][n], int row[static 2], int open[][*], char (*line)[width]);
        void d(void (*fatal)(void) __attribute__((noreturn)), int (*const table[])(int));
        void each(int n, void (*visit)(int cells[n][n]));
        int e(int) __asm__(\"other_name\");
        int twice(int a);\n#define twice(a) ((a) * 2)
        void f(int later);\n#define later 5\n";
    assert_compiles(&Project::new().with("api.h", header), &[], &[&["-std=gnu11"]]);
}

#[test]
fn declares_a_tag_that_only_a_parameter_names() {
    let project = Project::new().with("api.h", "void f(struct first *p, void (*cb)(union second *));");
    assert_compiles(&project, &[], &[&[]]);
}

#[test]
fn keeps_attributes_that_are_part_of_a_functions_type() {
    assert_read(&[
        (
            "int f(int) __attribute__((cold, stdcall, regparm(2))), g(void);",
            "int __attribute__((stdcall)) __attribute__((regparm(2))) f(int); int g(void)",
        ),
        ("[[gnu::pcs(\"aapcs\")]] int f(void);", "int __attribute__((pcs(\"aapcs\"))) f(void)"),
    ]);
    if cfg!(target_arch = "x86_64") {
        let header = "#ifdef NATIVE\n#define ABI\n#else\n#define ABI __attribute__((ms_abi))\n#endif
            int ABI a(int x); ABI char *b(void); char *ABI c(void); int d(int x) ABI;
            void f(ABI int (*one)(int), int (ABI *two)(int), int (*three)(int) ABI);";
        assert_compiles(&Project::new().with("api.h", header), &[], &[&[], &["-DNATIVE"]]);
    }
}
