//! What becomes of a module's header, wherever it is included from.

use super::*;

const PORT: &str = "
    typedef struct { int pins; } port_t;
    static const int masks[] = { 1, 2 };
    static inline int port_read(port_t port) { return 1000 + port.pins; }";

fn guarded(name: &str, text: &str) -> String {
    format!("#if !defined({name}_H)\n#define {name}_H\n{text}\n#endif\n")
}

fn once(_: &str, text: &str) -> String {
    format!("#pragma once\n{text}\n")
}

type Guard = fn(&str, &str) -> String;

#[test]
fn a_mocked_inline_function_is_replaced_in_the_test_and_in_partials_only() {
    let guards: [[Guard; 2]; 4] = [[guarded, guarded], [once, once], [guarded, once], [once, guarded]];
    for [port, board] in guards {
        let wrapper = "static inline int board_read(void) { port_t port = { 1 }; return port_read(port); }";
        let directives = format!(
            "#include \"board.h\"\n#include \"port.h\"\n{ALL}\n#include MOCK_PARTIAL_ALL_MODULE(port)\nint plain(void);"
        );
        let body = "
            port_t one = { 1 };
            port_read_ExpectAndReturn(one, 5);
            port_read_ExpectAndReturn(one, 6);
            port_read_ExpectAndReturn(one, 7);
            TEST_ASSERT_EQUAL_INT(5, port_read(one));
            TEST_ASSERT_EQUAL_INT(6, board_read());
            TEST_ASSERT_EQUAL_INT(9, tested());
            TEST_ASSERT_EQUAL_INT(1001, plain());";
        let source = "#include \"board.h\"\n#include \"extra.h\"\nint tested(void) { return board_read() + masks[1]; }";
        let project = module(source, &directives, body)
            .with("port.h", port("PORT", PORT))
            .with("board.h", board("BOARD", &format!("#include \"port.h\"\n{wrapper}")))
            .with("extra.h", board("EXTRA", "#include \"port.h\"\n#include \"board.h\""))
            .with("plain.c", "#include \"board.h\"\nint plain(void) { return board_read() * masks[0]; }");
        passes(&project);
    }
}

#[test]
fn the_header_may_reach_the_test_before_or_after_its_partials() {
    let header = "
        struct state { int level; };
        enum mode { SLOW, FAST };
        static int shared = 2;
        static inline int next(void) { static int id; return id += shared; }
        static inline int limit(void) { return 9; }
        int run(void);";
    let source = "#include \"m.h\"\nint run(void) { return next() + limit(); }";
    let partials = format!("#include MOCK_PARTIAL_MODULE(m)\nMOCK_PARTIAL_CONFIG(m, limit)\n{ALL}");
    let includes = "#include \"uses_m.h\"\n#include \"m.h\"";
    let body = "
        shared = 3;
        PARTIAL_LOCAL_VAR(next, id) = 10;
        limit_ExpectAndReturn(100);
        TEST_ASSERT_EQUAL_INT(113, run());
        TEST_ASSERT_EQUAL_INT(16, next());";
    for guard in [guarded, once] {
        for directives in [format!("{includes}\n{partials}"), format!("{partials}\n{includes}")] {
            passes(
                &module(source, &directives, body)
                    .with("m.h", guard("M", header))
                    .with("uses_m.h", "#include \"m.h\""),
            );
        }
    }
}

#[test]
fn a_header_without_a_guard_serves_two_modules() {
    let source = "#include \"port.h\"\nint tested(port_t port) { return port_read(port) + masks[0]; }";
    let body =
        "port_t one = { 1 }; port_read_ExpectAndReturn(one, 5); TEST_ASSERT_EQUAL_INT(6, tested(one));";
    passes(
        &module(source, &format!("{ALL}\n#include MOCK_PARTIAL_ALL_MODULE(port)"), body).with("port.h", PORT),
    );
}

#[test]
fn a_c99_inline_function_has_one_definition() {
    let header = guarded("M", "inline int twice(int value) { return 2 * value; }");
    let source = "#include \"m.h\"\nextern inline int twice(int value);\nint four(void) { return twice(2); }";
    passes(&module(source, ALL, "TEST_ASSERT_EQUAL_INT(10, four() + twice(3));").with("m.h", &header));
    let body = "twice_ExpectAndReturn(2, 5); TEST_ASSERT_EQUAL_INT(5, four());";
    passes(&module(source, PUBLIC_OVER_MOCKS, body).with("m.h", header));
}

#[test]
fn a_private_header_may_declare_the_statics_and_define_the_globals() {
    let private = "#ifdef OWNER\n#define GLOBAL\nstatic int helper(void);\n#else\n#define GLOBAL extern\n#endif\nGLOBAL int level;";
    let source = "#define OWNER\n#include \"private.h\"\nint run(void) { return helper() + level; }\nint helper(void) { return 1; }";
    let body = "level = 2; helper_ExpectAndReturn(5); TEST_ASSERT_EQUAL_INT(7, run());";
    passes(&module(source, PUBLIC_OVER_MOCKS, body).with("private.h", guarded("PRIVATE", private)));
}

#[test]
fn macros_that_the_source_sets_for_its_headers_take_effect_in_the_test() {
    let header = guarded("M", "#ifdef M_INTERNAL\ntypedef struct { int n; } inner_t;\n#endif");
    let source = "#define M_INTERNAL\n#include \"m.h\"\nstatic inner_t inner = { 4 };";
    passes(
        &module(source, &format!("#include \"m.h\"\n{ALL}"), "TEST_ASSERT_EQUAL_INT(4, inner.n);")
            .with("m.h", header),
    );

    let source =
        "#define _POSIX_C_SOURCE 200809L\n#include <time.h>\nstatic struct timespec when = { 4, 0 };";
    passes(&module(source, ALL, "TEST_ASSERT_EQUAL_INT(4, when.tv_sec);"));
}

#[test]
fn public_mocks_need_only_the_header() {
    let body = "send_Expect(1); send(1);";
    let project = module("#include <vendor/absent.h>", "#include MOCK_PARTIAL_PUBLIC_MODULE(m)", body);
    passes(&project.with("m.h", "void send(int byte);"));
}

#[test]
fn public_mocks_read_the_source_if_the_header_is_absent_or_lacks_a_name() {
    let source =
        "static int parity(int byte) { return byte & 1; }\nint send(int byte) { return parity(byte); }";
    let directives = "#include MOCK_PARTIAL_PUBLIC_MODULE(m)";
    passes(&module(source, directives, "send_ExpectAndReturn(1, 7); TEST_ASSERT_EQUAL_INT(7, send(1));"));

    let body = "parity_ExpectAndReturn(1, 7); TEST_ASSERT_EQUAL_INT(7, parity(1));";
    let project = module(source, &format!("{directives}\nMOCK_PARTIAL_CONFIG(m, parity)"), body);
    passes(&project.with("m.h", "int send(int byte);"));
}

#[test]
fn a_mocked_source_may_be_written_for_another_compiler() {
    let source = "
        __no_init static volatile int port @ 0x4000;
        #pragma vector = 3
        static int sample(int channel) { __asm { mov a, b } return port; }";
    let body = "sample_ExpectAndReturn(1, 7); TEST_ASSERT_EQUAL_INT(7, sample(1));";
    passes(&module(source, "#include MOCK_PARTIAL_PRIVATE_MODULE(m)", body));
}

#[test]
fn a_source_finds_the_files_beside_it() {
    let project = Project::new()
        .with(
            "my src/m.c",
            "#include \"m.h\"\n#include \"../config/gain.h\"\nstatic int gain(void) { return GAIN + BASE; }",
        )
        .with("my src/m.h", "#define BASE 1")
        .with("m.h", "#error a namesake")
        .with("config/gain.h", "#define GAIN 4")
        .with("test.c", test_file(ALL, "TEST_ASSERT_EQUAL_INT(5, gain());"));
    run(&project, &["--source", "my src", "--out-dir", "build/deep/er"]).succeeds();
    let root = project.root().to_string_lossy();
    assert!(!project.read("build/deep/er/ceedling_partial_m_impl.c").contains(&*root));
}
