//! Partials among the other sources of an executable.

use super::*;

const DIRECTIVES: &str = "#include \"ceedling.h\"\n#include TEST_PARTIAL_PUBLIC_MODULE(m)\n#include MOCK_PARTIAL_PRIVATE_MODULE(m)\n";

#[test]
fn an_ordinary_module_keeps_the_real_c99_inline_function() {
    const HEADER: &str = "#ifndef M_H\n#define M_H
        int absent(void);
        inline int square(int x) { return x * x; }
        inline int cube(int x) { return x * square(x); }
        inline int unused(void) { return absent(); }
        #endif\n";
    let statements =
        "cube_ExpectAndReturn(2, 5); TEST_ASSERT_EQUAL(5, tested()); TEST_ASSERT_EQUAL(27, ordinary());";
    let project = Project::new()
        .with("m.h", HEADER)
        .with(
            "m.c",
            "#include \"m.h\"\nextern inline int cube(int x);\nint tested(void) { return cube(2); }\n",
        )
        .with("o.h", "int ordinary(void);\n")
        .with(
            "test_m.c",
            DIRECTIVES.to_owned() + &test_file("o.h", &format!("int tested(void); {statements}")),
        );
    for more in ["", "extern inline int square(int x);\n"] {
        project.write("o.c", format!("#include \"m.h\"\n{more}int ordinary(void) {{ return cube(3); }}\n"));
        for flags in ["-O0 -Wall -Werror", "-O2 -Wall -Werror"] {
            test_with(&project, &[("CFLAGS", flags)], "").succeeds().says("PASSED: 1");
        }
    }
}
