//! An executable links without help, or the error says what to add.

use super::*;

#[test]
fn a_definition_in_a_source_or_the_test_stands_and_cannot_be_set_up() {
    let statements = "start_ExpectAndReturn(1); TEST_ASSERT_EQUAL_INT(111, app());";
    let file = |statements| test_file("app.h Mockdev.h", statements) + "int on_error(void) { return 100; }\n";
    let declarations = "int start(void);\nint on_ready(void);\nint on_error(void);";
    let project = app(declarations, "int on_ready(void) { return 10; }", "start() + on_ready() + on_error()")
        .with("test/test_a.c", file(statements));
    let run = || test(&project, "--syntax=both --plugins=ignore,callback");
    run().succeeds();
    run().succeeds().says(NO_WORK);
    project.write("test/test_a.c", file("on_ready_IgnoreAndReturn(1);"));
    run().exits_with(1).says("`on_ready` is set up, but src/app.c defines it").says("test/test_a.c:4");
    project.write("test/test_a.c", file("MOCK_NEVER(on_error);"));
    run().exits_with(1).says("`on_error` is set up, but test/test_a.c defines it");

    // Once the source no longer has it, the mock does.
    project.write("src/app.c", "#include \"dev.h\"\nint app(void) { return on_ready(); }\n");
    project.write("test/test_a.c", file("on_ready_ExpectAndReturn(5); TEST_ASSERT_EQUAL_INT(5, app());"));
    run().succeeds();
}

#[test]
fn a_function_of_two_headers_has_one_mock_and_namesakes_have_two() {
    let project = app("#include \"a/status.h\"\n#include \"b/status.h\"", "", "delay() + first() + second()")
        .with("src/a/status.h", "int first(void);\nint delay(void);\n")
        .with("src/b/status.h", "int second(void);\nint delay(void);\n");
    let all = "delay_ExpectAndReturn(1); first_ExpectAndReturn(2); second_ExpectAndReturn(4); TEST_ASSERT_EQUAL_INT(7, app());";
    for mocks in ["a/Mockstatus.h b/Mockstatus.h", "MockAll.h"] {
        project.write("test/test_a.c", test_file(&format!("app.h {mocks}"), all));
        test(&project, "").succeeds();
        project.write("test/test_a.c", test_file(&format!("app.h {mocks}"), "second_ExpectAndReturn(4);"));
        test(&project, "").exits_with(1).says("Function second");
    }
}

const VARIABLES: &str = "extern volatile int ticks, kept;\nextern struct { char name[4]; } state[2];\n\
                         extern const int limit;\nextern char *optarg;\nextern int table[];\nvoid tick(void);";

#[test]
fn variables_that_nothing_defines_are_defined_and_zeroed() {
    let body =
        "TEST_ASSERT_EQUAL_INT(5, app()); ticks = 3; state[1].name[3] = 4; TEST_ASSERT_EQUAL_INT(12, app());";
    for mock in ["Mockdev.h", "MockAll.h"] {
        let file = test_file(&format!("app.h dev.h {mock}"), body)
            + &format!("void test_again(void) {{ {body} }}\n");
        let project =
            app(VARIABLES, "volatile int kept = 5;", "ticks + kept + limit + state[1].name[3] + !!optarg")
                .with("test/test_a.c", file);
        test_with(&project, &[("CFLAGS", "-O2 -Wall -Wextra -Werror")], "").succeeds().says("PASSED: 2");
        test_with(&project, &[("CFLAGS", "-O2 -Wall -Wextra -Werror")], "").succeeds().says(NO_WORK);
    }
}

#[test]
fn mock_all_defines_what_the_header_of_a_linked_module_declares_for_another() {
    let project = Project::new()
        .with("src/app.h", "extern int shared;\nint app(void);\nint helper(void);\n")
        .with("src/app.c", "#include \"app.h\"\nint app(void) { return shared + helper(); }\n")
        .with(
            "test/test_a.c",
            test_file(
                "app.h MockAll.h",
                "shared = 1; helper_ExpectAndReturn(2); TEST_ASSERT_EQUAL_INT(3, app());",
            ),
        );
    test(&project, "").succeeds();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only on ELF does another definition win")]
fn an_option_has_any_mock_define_its_variables() {
    let main = "#include \"Mockdev.h\"\nvolatile int kept = 5;\nvoid setUp(void) {}\nvoid tearDown(void) {}\n\
                int main(void) { ticks = 1; Mockdev_Init(); return ticks + limit + kept; }\n";
    let project = Project::new().with("dev.h", VARIABLES).with("main.c", main);
    project.host(["dev.h", "--define_variables"]).succeeds();
    project.build_and_run(["main.c", "mocks/Mockdev.c"]).exits_with(5);
}

#[test]
fn the_main_of_a_source_is_renamed() {
    let project = Project::new()
        .with("src/main.h", "extern int runs;\n")
        .with("src/main.c", "#include \"main.h\"\nint runs;\nint main(void) { runs++; }\n");
    for include in ["main.h", "main.c"] {
        let statements = "extern int product_main(void); product_main(); TEST_ASSERT_EQUAL_INT(1, runs);";
        project.write("test/test_a.c", test_file(include, statements));
        test_with(&project, &[("CFLAGS", "-Wall -Werror")], "").succeeds();
    }
}

#[test]
fn a_mock_gets_the_includes_before_it_if_it_needs_them() {
    let statements = "post_ExpectAndReturn(9, 1); TEST_ASSERT_EQUAL_INT(1, app());";
    // With a macro to tell of it, and without.
    for check in ["#ifndef KERNEL_H\n#error\n#endif\n", ""] {
        let project = app("#include \"kernel.h\"\n#include \"queue.h\"", "", "post(9)")
            .with("src/kernel.h", "#ifndef KERNEL_H\n#define KERNEL_H\ntypedef int word_t;\n#endif\n")
            .with("src/queue.h", format!("{check}word_t post(word_t word);\n"));
        for (includes, arguments) in
            [("kernel.h Mockqueue.h", ""), ("kernel.h Mockqueue.h", "--preprocess"), ("MockAll.h", "")]
        {
            project.write(
                "src/app.c",
                "#include \"kernel.h\"\n#include \"queue.h\"\nint app(void) { return post(9); }\n",
            );
            project.write("test/test_a.c", test_file(&format!("app.h {includes}"), statements));
            test(&project, arguments).succeeds();
            test(&project, arguments).succeeds().says(NO_WORK);
        }
    }
}

#[test]
fn the_includes_option_holds_while_a_test_with_partials_is_read() {
    let includes = "#include \"ceedling.h\"\n#include \"Mocktask.h\"\n#ifndef ABSENT\n\
                    #include TEST_PARTIAL_ALL_MODULE(app)\n#include MOCK_PARTIAL_ALL_MODULE(irq)\n#endif\n";
    let project = app("#include \"os.h\"\n#include \"task.h\"", "", "nap() + irq_off()")
        .with("src/os.h", "#ifndef OS_H\n#define OS_H\n#include \"irq.h\"\n#endif\n")
        .with(
            "src/irq.h",
            "#ifndef IRQ_H\n#define IRQ_H\nstatic inline int irq_off(void) { return 0; }\n#endif\n",
        )
        .with("src/task.h", "#ifndef OS_H\n#error\n#endif\nint nap(void);\n")
        .with(
            "test/test_a.c",
            includes.to_owned()
                + &test_file(
                    "",
                    "nap_ExpectAndReturn(1); irq_off_ExpectAndReturn(2); TEST_ASSERT_EQUAL_INT(3, app());",
                ),
        );
    test(&project, "--includes=os.h").succeeds();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it names the parameters of glibc; windows.rs has its like")]
fn a_system_header_is_wrapped_for_the_functions_that_the_test_sets_up() {
    let system = "#include <math.h>\n#include <stdio.h>\n#include <unistd.h>\n#include <sys/stat.h>";
    let expression = "getpid() > 0 && write(99, \"ping\", 4) == 4 && mkdir(\"made\", 0) == 0 && sqrt(4) == 3 && sscanf(\"\", \"x\") == 8";
    let statements = |size| {
        format!(
            "MOCK_EXPECT(write, MOCK_CHECK_ARG(n, {size}), MOCK_RETURNS(4)); MOCK_EXPECT(mkdir); \
         MOCK_EXPECT(sqrt, MOCK_RETURNS(3)); MOCK_EXPECT(sscanf, MOCK_RETURNS(8)); TEST_ASSERT_TRUE(app());"
        )
    };
    let includes = "app.h Mockunistd.h sys/Mockstat.h Mockmath.h Mockstdio.h";
    let project = app(system, "", expression).with("test/test_a.c", test_file(includes, &statements(4)));
    for flags in ["", "-O2 -D_FORTIFY_SOURCE=2"] {
        test_with(&project, &[("CFLAGS", flags)], "--syntax=fluent").succeeds();
    }
    assert!(!project.has("made"));
    project.write("test/test_a.c", test_file(includes, &statements(5)));
    test(&project, "--syntax=fluent").exits_with(1).says("Function write Argument n");
    project.write("test/test_a.c", test_file("Mockunistd.h", ""));
    test(&project, "").succeeds().says("unistd.h is mocked, as the test sets up none");
    project.write("test/test_a.c", test_file("Mockctype.h", "MOCK_NEVER(isdigit);"));
    test(&project, "--syntax=fluent").exits_with(1).says("`isdigit` is also a macro");
}

#[test]
fn a_header_in_a_system_folder_is_mocked_without_its_library() {
    let project = app("#include <radio.h>", "", "radio_send() + (0 > 1 ? radio_off() : 0) + radio_level")
        .with("sdk/radio.h", "int radio_send(void);\nint radio_off(void);\nextern int radio_level;\n")
        .with(
            "test/test_a.c",
            test_file("app.h Mockradio.h", "radio_send_ExpectAndReturn(3); TEST_ASSERT_EQUAL_INT(3, app());"),
        );
    test_with(&project, &[("CFLAGS", "-isystem sdk")], "").succeeds();
}

#[test]
fn advice_tells_a_copied_header_from_its_namesake() {
    let inline = "#pragma once\nstatic inline int level(void) { return 1; }\n";
    let project = Project::new()
        .with("src/dev.h", inline)
        .with("other/dev.h", "int other(void);\n")
        .with("src/app.h", "int app(void);\n")
        .with(
            "src/app.c",
            "#include \"dev.h\"\n#include \"other/dev.h\"\nint app(void) { return level() + other(); }\n",
        )
        .with("test/test_a.c", test_file("app.h Mockdev.h", "level_ExpectAndReturn(1); app();"));
    let outcome = test(&project, "--treat_inlines=include").exits_with(1);
    assert!(outcome.text().replace('\\', "/").contains("`other`: declared in other/dev.h; add"), "{outcome}");
}

#[test]
fn a_source_may_define_putchar_with_no_prototype_before_it() {
    let statements =
        "TEST_ASSERT_EQUAL_INT('>', app()); TEST_ASSERT_EQUAL_INT('>', sent); TEST_FAIL_MESSAGE(\"heard\");";
    let project = app("#include <stdio.h>", "", "putchar('>')")
        .with("src/uart.h", "extern int sent;\n")
        .with("src/uart.c", "int sent;\nint putchar(int letter) { return sent = letter; }\n")
        .with("test/test_a.c", test_file("app.h uart.h", statements));
    test(&project, "").exits_with(1).says("test_it:FAIL: heard");
    test(&project, "").exits_with(1).says("compiled 0, linked 0");
}

#[test]
fn the_frameworks_work_when_functions_of_the_library_are_replaced() {
    let declarations = "#include <stddef.h>\nvoid *malloc(size_t size);\nvoid *memcpy(void *to, const void *from, size_t size);\n\
                        void *memset(void *to, int byte, size_t size);\nint putchar(int letter);";
    let expression = "putchar('>') + !malloc(4) + !memcpy(to, to + 4, 2) + !memset(to, 0, 3)";
    let set_up = "MOCK_EXPECT(putchar, MOCK_RETURNS(1)); MOCK_EXPECT(malloc); MOCK_EXPECT(memcpy); MOCK_EXPECT(memset);";
    let own = "int putchar(int letter) { return !!letter; }\nvoid *malloc(size_t size) { return 0; }\n\
               void *memcpy(void *to, const void *from, size_t size) { return 0; }\nvoid *memset(void *to, int byte, size_t size) { return 0; }";
    for (mocks, definitions, set_up) in
        [("Mockdev.h", "", set_up), ("Mockstdio.h Mockstdlib.h Mockstring.h", "", set_up), ("", own, "")]
    {
        let file = test_file(
            &format!("app.h Mockother.h {mocks}"),
            &format!("{set_up} TEST_ASSERT_EQUAL_INT(4, app());"),
        ) + "void test_fails(void) { MOCK_EXPECT(other, MOCK_CHECK_ARGS(\"this\")); other(\"that\"); }\n";
        let project = app(declarations, &format!("static char to[8];\n{definitions}"), expression)
            .with("src/other.h", "void other(const char *text);\n")
            .with("test/test_a.c", file);
        test_with(&project, &[("CFLAGS", "-DCMOCK_MEM_DYNAMIC -w")], "--syntax=fluent")
            .exits_with(1)
            .says("Function other Argument text")
            .says("PASSED: 1  FAILED: 1");
    }
}

#[test]
fn vendors_keywords_may_be_macros() {
    let keywords = "code data bit idata xdata pdata bdata sbit sfr at far near huge interrupt using reentrant small large \
                    compact rom ram flash eeprom bank persistent critical naked";
    let flags = String::from_iter(keywords.split_whitespace().map(|word| format!("-D{word}=@ ")));
    let project = app("struct point { unsigned x : 2; float y; };\nint draw(struct point *place, char *text, int size, ...);", "", "draw(0, 0, 1)")
        .with("test/test_a.c", test_file("app.h Mockdev.h", "MOCK_EXPECT(draw, MOCK_RETURNS(2)); TEST_ASSERT_BIT_HIGH(1, app());"));
    let plugins =
        "array,callback,capture,cexception,expect_any_args,ignore,ignore_arg,return_thru_ptr,variadic";
    test_with(&project, &[("CFLAGS", &flags)], &format!("--syntax=both --plugins={plugins}")).succeeds();
}

#[test]
fn a_module_may_be_named_like_a_standard_header() {
    let project = app("#include \"limits.h\"", "", "limits_hit()")
        .with("src/limits.h", "int limits_hit(void);\n")
        .with("src/limits.c", "#error\n")
        .with(
            "test/test_a.c",
            test_file(
                "app.h Mocklimits.h",
                "limits_hit_ExpectAndReturn(2); TEST_ASSERT_EQUAL_INT(2, app());",
            ),
        );
    test(&project, "").succeeds();
}

#[test]
fn a_module_that_is_named_like_a_standard_header_is_included_with_its_folder() {
    let project = Project::new()
        .with("src/limits.h", "#define LIMITS_AXES 3\nint limits_hit(void);\n")
        .with("src/limits.c", "int limits_hit(void) { return 3; }\n")
        .with(
            "test/test_a.c",
            test_file("src/limits.h", "TEST_ASSERT_EQUAL_INT(LIMITS_AXES, limits_hit());"),
        );
    test(&project, "").succeeds();
}

#[test]
fn an_undefined_reference_names_the_line_to_add() {
    let project = app(
        "#include <math.h>\n#include <zip.h>\n#include \"adc.h\"\nint loose(void);",
        "volatile double x;",
        "adc_read() + loose() + zip() + cos(x)",
    )
    .with("project.yml", project_file(":cmock: {:mock_prefix: mock_}"))
    .with("src/adc.h", "int adc_read(void);\n")
    .with("src/adc.c", "int adc_read(void) { return 1; }\n")
    .with("src/misc.c", "int loose(void) { return 1; }\n")
    .with("sdk/zip.h", "int zip(void);\n")
    .with("test/test_a.c", test_file("app.h", "app();"));
    let flags = format!("-isystem '{}'", project.path("sdk").display());
    test_with(&project, &[("CFLAGS", &flags)], "")
        .exits_with(1)
        .says("`adc_read`: declared in src/adc.h; add `#include \"mock_adc.h\"` to mock it, or `#include \"adc.h\"` to link src/adc.c")
        .says("`TEST_SOURCE_FILE(\"src/misc.c\")`")
        .says("`:system: [zip]` under `:libraries:`")
        .does_not_say("`cos");
    project.write("test/test_a.c", test_file("Mockadc.h", ""));
    test(&project, "").exits_with(1).says("include mock_adc.h, or set `:mock_prefix: Mock`");
}

#[test]
fn a_headers_warnings_are_shown_once_and_summed_up() {
    let noisy = String::from_iter(
        (0..5).map(|at| format!("static inline char *cast{at}(char x) {{ return (char *)x; }}\n")),
    );
    let project = app(&noisy, "", "0").with("test/test_a.c", test_file("app.h dev.h", "app();"));
    let outcome = test(&project, "").succeeds().says("2 more warnings like these in the headers of src");
    assert_eq!(outcome.text().matches(": warning: ").count(), 3, "{outcome}");
}

#[test]
fn options_for_some_headers_apply_in_order_in_every_command() {
    let options = ":cmock:\n  :syntax: :fluent\n  :headers:\n    \"*.h\": {:skip: [gauge_read, adc_raed]}\n    \
                   \"src/gauge.h\": {:plugins: [:wrap], :skip: []}\n    \"other/**\": {:only: [none]}\n";
    let statements = "MOCK_EXPECT(gauge_read, MOCK_CALL_REAL()); MOCK_EXPECT(adc_read, MOCK_RETURNS(5)); \
                      TEST_ASSERT_EQUAL_INT(10, gauge_read());";
    let project = gauge_in("src")
        .with("cmock.yml", options)
        .with("test/test_a.c", test_file("Mockgauge.h Mockadc.h", statements));
    test(&project, "").succeeds().says("`adc_raed` in `:skip` matches no function").does_not_say("`none`");
    project.host(["check", "-ocmock.yml", "-Isrc", "test/test_a.c"]).succeeds();
    project.host(["-ocmock.yml", "src/gauge.h", "src/adc.h"]).succeeds();
    assert!(project.has("mocks/Mockgauge.ldflags") && !project.has("mocks/Mockadc.ldflags"));

    project.write("cmock.yml", ":cmock:\n  :headers:\n    a.h:\n      :plugin: []\n");
    test(&project, "").exits_with(1).says("cmock.yml:4").says("did you mean `plugins`?");
}

#[test]
fn a_pattern_draws_a_warning_only_if_it_matches_nothing_in_the_run() {
    let project = gauge_in("src")
        .with("test/test_a.c", test_file("Mockadc.h", ""))
        .with("test/test_b.c", test_file("Mockgauge.h", ""));
    let skip = "--skip=adc_read,absent";
    for outcome in
        [test(&project, skip), test(&project, skip), project.host([skip, "src/gauge.h", "src/adc.h"])]
    {
        let outcome = outcome.succeeds().does_not_say("`adc_read` in");
        assert_eq!(outcome.text().matches("`absent` in `:skip`").count(), 1, "{outcome}");
    }
}

#[test]
fn counting_the_calls_of_an_inline_function_has_it_mocked() {
    let header = "void start(void);\nstatic inline int peek(void) { return 1; }";
    let run = |statements| {
        let project =
            app(header, "", "peek()").with("test/test_a.c", test_file("app.h Mockdev.h", statements));
        test(&project, "--syntax=fluent --plugins=capture")
    };
    run("TEST_ASSERT_EQUAL_INT(0, MOCK_CALL_COUNT(peek));").succeeds();
    run("app(); TEST_ASSERT_EQUAL_INT(0, MOCK_CALL_COUNT(peek));").exits_with(1).says("Called more times");
}
