//! What becomes of functions, macros and conditions.

use super::*;

#[test]
fn a_macro_may_supply_the_keywords_and_nothing_else_is_lost() {
    let source = r#"
        #include <stdbool.h>
        #define LOCAL_TEXT static const char *
        #define FUNC(type, linkage) linkage type
        #define HOT static inline __attribute__((always_inline, warn_unused_result))
        LOCAL_TEXT name(void) { return "real"; }
        FUNC(bool, static) is_ready(bool twice) { return twice; }
        HOT int level(void) { return 1; }
        int first_letter(void) { return is_ready(true) ? name()[0] + level() : 0; }"#;
    let body = r#"
        const char *(*keeps_const)(void) = name;
        (void)keeps_const;
        is_ready_ExpectAndReturn(true, true);
        name_ExpectAndReturn("a");
        level_ExpectAndReturn(2);
        TEST_ASSERT_EQUAL_INT('c', first_letter());"#;
    let project = module(source, PUBLIC_OVER_MOCKS, body);
    passes(&project);
    assert!(project.read("partials/test/ceedling_partial_m_interface.h").contains("is_ready(bool twice);"));
}

#[test]
fn a_macro_may_define_whole_functions() {
    let source = "
        #define COUNTER(name) static int name##_step(void) { return 1; } \\
            int name##_next(void) { static int count; return count += name##_step(); }
        COUNTER(red) COUNTER(
            blue)";
    let directives = format!("{ALL}\n#include MOCK_PARTIAL_MODULE(m)\nMOCK_PARTIAL_CONFIG(m, blue_step)");
    let body = "
        PARTIAL_LOCAL_VAR(red_next, count) = 4;
        TEST_ASSERT_EQUAL_INT(5, red_next());
        blue_step_ExpectAndReturn(7);
        TEST_ASSERT_EQUAL_INT(7, blue_next());";
    passes(&module(source, &directives, body));
}

#[test]
fn tested_code_sees_prototypes_of_mocked_and_left_out_functions() {
    let source = "
        static double half(double value) { return value / 2; }
        double absent(void);
        static float left_out(float value) { return value + absent(); }
        double both(void) { return half(1) + left_out(2); }";
    let directives = "#include TEST_PARTIAL_PUBLIC_MODULE(m)\n#include MOCK_PARTIAL_MODULE(m)
        MOCK_PARTIAL_CONFIG(m, half)\nfloat left_out(float value) { return value * 10; }";
    passes(&module(source, directives, "half_ExpectAndReturn(1.0, 0.5); TEST_ASSERT_TRUE(both() == 20.5);"));
}

#[test]
fn using_a_left_out_function_fails_to_link() {
    let source = "__attribute__((weak)) int hook(void) { return 1; }\nint run(void) { return hook(); }";
    let project = module(source, &format!("{ALL}\nTEST_PARTIAL_CONFIG(m, -hook)"), "run();");
    build(&project, &[]).fails().says("hook");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only ELF keeps a hidden name from a shared library")]
fn a_left_out_private_function_is_not_taken_from_the_c_library() {
    let source = "static int getuid(void) { return -5; }\nint user(void) { return getuid(); }";
    let public = "#include TEST_PARTIAL_PUBLIC_MODULE(m)";
    let left_out = module(source, public, "user();");
    left_out.host(["test", "test.c"]).exits_with(1).says("`getuid`: left out of the Partial of m.c");
    let defined = format!("{public}\nint getuid(void) {{ return -7; }}");
    passes(&module(source, &defined, "TEST_ASSERT_EQUAL_INT(-7, user());"));
}

#[test]
fn each_function_sees_the_macros_of_its_place() {
    let source = "
        #define STEP 1
        #define UNIT char
        static UNIT first(UNIT value) { return value + STEP; }
        int dropped(void) {
        #undef STEP
        #define STEP 20
            return 0;
        }
        #undef UNIT
        #define UNIT long
        UNIT second(void) { return STEP; }
        #undef STEP";
    let body = "
        TEST_ASSERT_EQUAL_INT(3, first(2));
        TEST_ASSERT_EQUAL_INT(20, second());
        TEST_ASSERT_EQUAL_UINT(1, sizeof first(0));";
    passes(&module(source, &format!("{ALL}\nTEST_PARTIAL_CONFIG(m, -dropped)"), body));
}

#[test]
fn conditions_may_cut_through_declarations_and_macro_arguments() {
    let source = "
        #define SUM(a, b) ((a) + (b))
        #ifdef WIDE
        static long scale(long value) {
        #elif defined(NARROW)
        static short scale(short value) {
        #else
        static int scale(int value) { /* } */
        #endif
            static int calls;
            return SUM(value,
        #if WIDE
                1000
        #else
                ++calls
        #endif
            );
        }";
    let body = "PARTIAL_LOCAL_VAR(scale, calls) = 4; TEST_ASSERT_EQUAL_INT(6, scale(1));
        TEST_ASSERT_EQUAL_UINT(sizeof(short), sizeof scale(1));";
    run(&module(source, ALL, body), &["--", "-DNARROW"]).succeeds();
}

#[test]
fn inactive_directives_are_ignored() {
    let directives = r#"
        #include "settings.h"
        #if 0
        #include MOCK_PARTIAL_ALL_MODULE(m)
        TEST_PARTIAL_CONFIG(nowhere, nothing)
        #endif
        #if defined(FROM_FLAG) && FROM_HEADER
        #include TEST_PARTIAL_ALL_MODULE(m)
        #else
        #include TEST_PARTIAL_PUBLIC_MODULE(m)
        #endif
        #ifdef FROM_MODULE
        TEST_PARTIAL_CONFIG(m, -two)
        int two(void) { return 22; }
        #endif"#;
    let source = "#define FROM_MODULE\nstatic int one(void) { return 1; }\nint two(void) { return 2; }";
    let project = module(source, directives, "TEST_ASSERT_EQUAL_INT(23, one() + two());");
    run(&project.with("settings.h", "#define FROM_HEADER 1"), &["--", "-DFROM_FLAG"]).succeeds();
}

#[test]
fn a_bare_prototype_can_be_named_for_mocking() {
    let source = "int sensor(int channel);\nint sensor(int);\nint twice(void) { return 2 * sensor(3); }";
    let directives = format!("{ALL}\n#include MOCK_PARTIAL_MODULE(m)\nMOCK_PARTIAL_CONFIG(m, sensor)");
    passes(&module(source, &directives, "sensor_ExpectAndReturn(3, 4); TEST_ASSERT_EQUAL_INT(8, twice());"));
    let wrong = module(source, &directives, "sensor_ExpectAndReturn(2, 4); twice();");
    run(&wrong, &[]).fails().says("Expected 2 Was 3");
}

#[test]
fn a_mock_of_a_pure_function_or_constructor_is_called_as_written() {
    let source = "
        __attribute__((const)) static int seed(void) { return 1; }
        __attribute__((constructor)) static void start(void) {}
        int sum(void) { return seed() + seed(); }";
    let body = "seed_ExpectAndReturn(1); seed_ExpectAndReturn(2); TEST_ASSERT_EQUAL_INT(3, sum());";
    run(&module(source, PUBLIC_OVER_MOCKS, body), &["--", "-O2"]).succeeds();
}

#[test]
fn a_private_function_named_like_a_builtin_is_really_called() {
    let source = "static int abs(int value) { return value; }\nint distance(int from, int to) { return abs(to - from); }";
    passes(&module(
        source,
        ALL,
        "TEST_ASSERT_EQUAL_INT(-2, abs(-2)); TEST_ASSERT_EQUAL_INT(-3, distance(4, 1));",
    ));
}

#[test]
fn an_unused_result_of_a_mocked_allocator_is_still_a_call() {
    let source = "#include <stddef.h>
        static void *aligned_alloc(size_t alignment, size_t size) { return (void *)(alignment + size); }
        void reserve(void) { aligned_alloc(4, 8); }";
    let project = module(source, PUBLIC_OVER_MOCKS, "reserve();");
    let mut test = project.command(crate::support::HOST);
    test.args(["test", "test.c"]).env("CFLAGS", "-std=gnu99 -O2");
    crate::support::run(&mut test).exits_with(1).says("Called more times");
}

#[test]
fn any_declarator_of_a_function_works() {
    let source = "
        typedef int handler_t(int event);
        static handler_t on_event, on_error;
        static int (*choose(int is_error))(int) { return is_error ? on_error : on_event; }
        static int (on_event)(int event) { return event + 1; }
        static int on_error(int event) { return -event; }
        static int old_style(text, scale) float scale; const char *text; { return text[0] * scale; }
        static struct pair { int a, b; } make(void) { struct pair made = { 1, 2 }; return made; }
        static enum { NO, YES } answer(void) { return YES; }
        static int sum(int values[static 2]) { return values[0] + values[1]; }
        #define renamed m_renamed
        static int renamed(void) { static int calls; return ++calls; }
        static int wrapped(int value) { return value; }
        #define wrapped(value) wrapped((value) + 1)";
    let body = r#"
        int values[] = { 3, 4 };
        TEST_ASSERT_EQUAL_INT(-5, choose(1)(5));
        TEST_ASSERT_EQUAL_INT(6, choose(0)(5));
        TEST_ASSERT_EQUAL_INT(2 * 'a', old_style("a", 2));
        TEST_ASSERT_EQUAL_INT(2, make().b);
        TEST_ASSERT_EQUAL_INT(7, sum(values));
        TEST_ASSERT_EQUAL_INT(YES, answer());
        PARTIAL_LOCAL_VAR(renamed, calls) = 1;
        TEST_ASSERT_EQUAL_INT(2, renamed());
        TEST_ASSERT_EQUAL_INT(2, wrapped(1));"#;
    passes(&module(source, "#include TEST_PARTIAL_PRIVATE_MODULE(m)\nTEST_PARTIAL_CONFIG(m, renamed)", body));
}

#[test]
fn comments_that_the_compiler_reads_survive() {
    let source = "
        static int weight(int kind) {
            static int sum;
            switch (kind) {
            case 1: sum++;
                /* fall through */
            default: sum++;
            }
            return sum;
        }";
    run(&module(source, ALL, "TEST_ASSERT_EQUAL_INT(2, weight(1));"), &[]).succeeds();
}

#[test]
fn an_included_fragment_is_part_of_the_module() {
    let source = r#"
        #define X(name) KIND_##name,
        enum kind {
        #include "kinds.def"
        };
        #define X(name) #name,
        static const char *names[] = {
        #include "kinds.def"
        };
        #include "helpers.inc"
        int length(enum kind kind) { return count(names[kind]); }"#;
    let helpers = "static int count(const char *text) { return *text ? 1 + count(text + 1) : 0; }";
    let body = r#"count_ExpectAndReturn("OFF", 9); TEST_ASSERT_EQUAL_INT(9, length(KIND_OFF));
        TEST_ASSERT_EQUAL_UINT(2, sizeof names / sizeof names[0]);"#;
    passes(
        &module(source, PUBLIC_OVER_MOCKS, body)
            .with("kinds.def", "X(ON)\nX(OFF)\n#undef X\n")
            .with("helpers.inc", helpers),
    );
}

#[test]
fn a_function_added_to_both_sides_is_in_neither() {
    let directives = "#include TEST_PARTIAL_MODULE(m)\nTEST_PARTIAL_CONFIG(m, one, two)
        #include MOCK_PARTIAL_MODULE(m)\nMOCK_PARTIAL_CONFIG(m, +one)\nint one(void) { return 10; }";
    let project = module(
        "int one(void) { return 1; }\nint two(void) { return 2 * one(); }",
        directives,
        "TEST_ASSERT_EQUAL_INT(20, two());",
    );
    generate(&project, &[]).succeeds().says("WARNING").says("`one` of module `m`");
    passes(&project);
}

#[test]
fn a_config_without_its_module_macro_only_takes_from_the_other_side() {
    let directives = format!("{ALL}\nMOCK_PARTIAL_CONFIG(m, one)\nint one(void) {{ return 10; }}");
    let project = module(
        "int one(void) { return 1; }\nint two(void) { return 2 * one(); }",
        &directives,
        "TEST_ASSERT_EQUAL_INT(20, two());",
    );
    passes(&project);
    assert!(!project.has("partials/test/ceedling_partial_m_interface.h"));
}

#[test]
fn a_side_may_be_empty() {
    passes(&module("int one(void) { return 1; }", PUBLIC_OVER_MOCKS, "TEST_ASSERT_EQUAL_INT(1, one());"));
}

#[test]
#[cfg_attr(windows, ignore = "the gcc under Wine takes no UTF-8 in names")]
fn files_as_editors_save_them_give_the_same_result() {
    let source: &[u8] =
        b"\xEF\xBB\xBF// \xE9\r\n#define TWO \\\r\n 2\r\nsta\\\r\ntic int line(void)\r\n{\r\n\
        static const char text[] = \"\xE9\";\r\n\treturn TWO * __LINE__ + (unsigned char)text[0]; }\r\n\
        int caf\xC3\xA9(void) { static int \xC3\xA9t\xC3\xA9 = 3; return \xC3\xA9t\xC3\xA9; } // end";
    let body = "TEST_ASSERT_EQUAL_INT(16 + 0xE9, line()); PARTIAL_LOCAL_VAR(café, été)++; TEST_ASSERT_EQUAL_INT(4, café());";
    run(&module(source, ALL, body), &["--", "-w"]).succeeds();
}

#[test]
fn a_generated_source_with_line_directives_is_read_by_its_own_lines() {
    let source = "#line 100 \"grammar.y\"\n#if 1\nstatic int state = 2;\n#endif\n#line 7\nstatic int line(void) { return __LINE__; }";
    passes(&module(source, ALL, "TEST_ASSERT_EQUAL_INT(8, state + line());"));
}

#[test]
fn the_compiler_reports_a_fault_at_the_users_line() {
    let source = "/* One,\n   two. */\n#if 0\n{\n#endif\nstatic\nint broken(void)\n{\n    static int calls;\n    return calls + missing;\n}";
    build(&module(source, ALL, ""), &[]).fails().says("m.c:10:");
}

#[test]
#[cfg_attr(windows, ignore = "the gcc under Wine takes no UTF-8 in names")]
fn a_mocked_function_may_have_a_name_outside_ascii() {
    let source = "static int größe(int tür) { return tür; }\nint twice(void) { return 2 * größe(1); }";
    let body = |argument| format!("größe_ExpectAndReturn({argument}, 4); TEST_ASSERT_EQUAL_INT(8, twice());");
    passes(&module(source, PUBLIC_OVER_MOCKS, &body(1)));
    run(&module(source, PUBLIC_OVER_MOCKS, &body(2)), &[]).fails().says("Expected 2 Was 1");
}
