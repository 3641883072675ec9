//! The copy of a header in which inline functions are prototypes.

use cmock_host::config::{Options, Pattern, Treatment};

use super::{assert_compiles, read_with};
use crate::support::Project;

fn including() -> Options {
    Options { treat_inlines: Treatment::Include, ..Options::default() }
}

/// Checks the copy of each header, and the names that are mocked.
#[track_caller]
fn assert_copies(options: &Options, cases: &[(&str, &str, &str)]) {
    for (header, copy, names) in cases {
        let interface = read_with(header, options);
        assert_eq!(String::from_utf8(interface.inline_copy.unwrap()).unwrap(), *copy);
        assert_eq!(
            interface.functions.iter().map(|function| &*function.name).collect::<Vec<_>>().join(" "),
            *names
        );
    }
}

#[test]
fn turns_bodies_into_semicolons_and_keeps_line_numbers() {
    assert_copies(
        &including(),
        &[
            (
                "static inline int f(void)\r\n{\r\n  return '}';\r\n}\r\nint g(void);",
                "int f(void);\r\n\r\n\r\n\r\nint g(void);",
                "f g",
            ),
            (
                "static inline struct p { int a; } f(void) { struct p r = { 0 }; return r; }",
                "struct p { int a; } f(void);",
                "f",
            ),
            ("static int f(void); int inline static f(void) { }", "int f(void); int f(void);", "f"),
            ("static __inline__ __attribute__((always_inline)) int f(void) { }", "int f(void);", "f"),
            ("static __attribute__((always_inline)) int f(void) { }", "int f(void);", "f"),
            (
                "inline int f(void) // why\n{\n#if A\n  a();\n#endif\n}",
                "int f(void) // why\n;\n#if A\n\n#endif\n",
                "f",
            ),
            (
                "static int f(void) { } static const int v = 1;",
                "static int f(void) { } static const int v = 1;",
                "",
            ),
            (
                "#if A\ninline int f(int a) {\n#else\ninline int f(void) {\n#endif\n}",
                "#if A\nint f(int a);\n#else\nint f(void);\n#endif\n",
                "f f",
            ),
        ],
    );
}

#[test]
fn sees_inline_behind_macros() {
    assert_copies(
        &including(),
        &[
            (
                "#define I static inline\nint g(void);\nI int f(void) { }",
                "#define I static inline\nint g(void);\nint f(void);",
                "g f",
            ),
            (
                "#define I(t) static inline t\nI(char *) f(void) { }",
                "#define I(t) static inline t\nchar * f(void);",
                "f",
            ),
            (
                "#define G(n) static inline int n(void) { return 1; } static int n##s[] = { 2 };\nG(f)",
                "#define G(n) static inline int n(void) { return 1; } static int n##s[] = { 2 };\nint f(void); static int fs[] = { 2 };",
                "f",
            ),
            (
                "UNSEEN_INLINE int f(void) { } static UNSEEN int g(void) { }",
                "int f(void); int g(void);",
                "f g",
            ),
            (
                "#ifdef A\n#define I static\n#else\n#define I static inline\n#endif\nI int f(void) { }",
                "#ifdef A\n#define I static\n#else\n#define I static inline\n#endif\nint f(void);",
                "f",
            ),
        ],
    );
}

#[test]
fn obeys_the_users_patterns_and_choice_of_functions() {
    let patterns = Some(vec![Pattern::new("QUICK").unwrap(), Pattern::new(r"static\s+fast").unwrap()]);
    assert_copies(
        &Options { inline_function_patterns: patterns, ..including() },
        &[(
            "#define QUICK\nQUICK int f(void) { } static  fast int g(void) { } inline int h(void) { }",
            "             \nint f(void); int g(void); inline int h(void) { }",
            "f g",
        )],
    );
    assert_copies(
        &Options { skip: vec!["keep_*".into()], ..including() },
        &[(
            "inline int keep_me(void) { } inline int f(void) { }",
            "inline int keep_me(void) { } int f(void);",
            "f",
        )],
    );
}

#[test]
fn mocks_a_header_that_includes_a_copy_of_itself() {
    let header = "#ifndef API_H\n#define API_H\n#include \"missing.h\"\n#include \"installed/api.h\"
        static inline int f(void) { return 1; }\n#endif";
    let project = Project::new().with("api.h", header).with("installed/api.h", header);
    project.host(["--treat_inlines=include", "api.h"]).succeeds();
    assert!(project.read("mocks/Mockapi.h").contains("f_ExpectAndReturn"));
}

#[test]
fn leaves_nothing_unused_that_the_bodies_used() {
    let header = "#define STEP steps[0]\nstatic int counter, (*hook)(int);\nstatic int steps[] = { 1, 2 };
        #ifdef A\nstatic int bias;\n#else\n#define bias 0\n#endif
        static int twice(int a) { return 2 * a; }
        static inline int next(void) { return hook(twice(counter += STEP + bias)); }";
    let project = Project::new().with("api.h", header);
    assert_compiles(&project, &["--treat_inlines=include"], &[]);
    for setting in ["-DA", "-DB"] {
        project.compile([setting, "-c", "mocks/Mockapi.c"]).succeeds();
    }
    assert_eq!(project.read("mocks/api.h").lines().count(), header.lines().count());
}
