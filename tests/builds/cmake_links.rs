//! Under CMake, a call reaches its mock or the build stops.

use super::cmake::Tree;
use super::ctest::{configured, with_test};
use super::edit;
use crate::support::Project;

const RINGS: &str = "#include \"Mockpins.h\"\nint ring(void);
    void test_mocked(void) { pin_read_ExpectAndReturn(7); TEST_ASSERT_EQUAL(7, ring()); }";
const PINS: &str = "#include \"regs.h\"\nstatic inline int pin_read(void) { return REAL; }\n";
const PINS_MOCK: &str = "cmock_add_mock(m HEADERS sdk/pins.h OPTIONS --treat_inlines=include)\n";

fn bell(include: &str) -> Project {
    with_test(RINGS)
        .with("sdk/pins.h", format!("#ifndef PINS_H\n#define PINS_H\n{PINS}#endif\n"))
        .with("sdk/regs.h", "#define REAL 1\n")
        .with("sdk/chip.h", "#include \"pins.h\"\n")
        .with("app/bell.c", format!("#include {include}\nint ring(void) {{ return pin_read(); }}\n"))
}

#[test]
#[ignore = "needs cmake, ninja and make"]
fn an_inline_function_is_mocked_however_its_header_is_reached() {
    let lists = [PINS_MOCK, "cmock_add_test(a TEST test_a.c SOURCES app/bell.c MOCKS m)"].concat();
    for generator in ["Ninja", "Unix Makefiles"] {
        let tree = Tree::new(bell("<pins.h>"), generator, &lists);
        tree.configure().succeeds();
        tree.test().succeeds();
        for (old, new) in [("<pins.h>", "\"chip.h\""), ("\"chip.h\"", "\"../sdk/pins.h\"")] {
            edit(&tree.project, "app/bell.c", old, new);
            tree.test().succeeds();
        }
        tree.project.write("sdk/pins.h", format!("#pragma once\n{PINS}"));
        tree.build().fails().says("give the header an `#ifndef` guard");
    }
}

#[test]
#[ignore = "needs cmake and ninja"]
fn a_library_with_the_real_inline_function_is_refused_if_that_is_set_up() {
    let lists = "add_library(bell app/bell.c)\ntarget_compile_options(bell PRIVATE -O2)
                 cmock_add_test(a TEST test_a.c MOCKS m LIBRARIES bell)";
    let tree = configured(bell("\"../sdk/pins.h\""), &[PINS_MOCK, lists].concat());
    tree.build().fails().says("`pin_read` is set up, but a library").says("bell.c:2");
    edit(
        &tree.project,
        "test_a.c",
        "pin_read_ExpectAndReturn(7); TEST_ASSERT_EQUAL(7",
        "TEST_ASSERT_EQUAL(1",
    );
    tree.test().succeeds();
}

#[test]
#[ignore = "needs cmake and ninja"]
fn builtins_weak_defaults_variables_and_a_main_give_way() {
    let project = with_test(
        "#include \"Mockdev.h\"\nint product_main(void);
        void test_mocked(void) { abs_ExpectAndReturn(-2, 30); on_idle_ExpectAndReturn(4); volts = 1;
                                 TEST_ASSERT_EQUAL(35, product_main()); }",
    );
    let main = "#include \"dev.h\"\n__attribute__((weak)) int on_idle(void) { return 0; }
                int main(void) { int first = abs(-2); return first + on_idle() + volts; }\n";
    let project = project
        .with("dev.h", "int abs(int x);\nint on_idle(void);\nextern int volts;\n")
        .with("main.c", main);
    let lists = "add_compile_options(-O2)\ncmock_add_mock(m HEADERS dev.h OPTIONS --define_variables=true)
                 cmock_add_test(a TEST test_a.c SOURCES main.c MOCKS m)";
    let tree = configured(project, lists);
    tree.test().succeeds();
    edit(&tree.project, "main.c", "__attribute__((weak))", "");
    tree.build().fails().says("on_idle").says("main.c");
}

#[test]
#[ignore = "needs cmake and ninja"]
fn a_wrapped_function_that_its_own_file_calls_cannot_be_set_up() {
    let project = with_test(
        "#include \"Mockflash.h\"\nvoid test_a(void) { flash_busy_IgnoreAndReturn(1); flash_wait(); }",
    )
    .with("flash.h", "int flash_busy(void);\nint flash_wait(void);\n")
    .with("flash.c", "int flash_busy(void) { return 0; }\nint flash_wait(void) { return flash_busy(); }\n");
    let lists = "cmock_add_mock(m HEADERS flash.h PLUGINS wrap ignore)\ncmock_add_test(a TEST test_a.c SOURCES flash.c MOCKS m)";
    let tree = configured(project, lists);
    tree.build().fails().says("the linker cannot wrap that call");
    edit(&tree.project, "test_a.c", "flash_busy_", "flash_wait_");
    tree.test().succeeds();
}

#[test]
#[ignore = "needs cmake and ninja"]
fn a_source_may_have_its_own_putchar() {
    let project =
        with_test("#include \"Mockuart.h\"\nvoid test_a(void) { uart_send_Expect('>'); putchar('>'); }")
            .with("uart.h", "void uart_send(int letter);\n")
            .with(
                "console.c",
                "#include <stdio.h>\n#include \"uart.h\"\nint putchar(int letter) { uart_send(letter); return letter; }\n",
            );
    let lists = "cmock_add_mock(m HEADERS uart.h)\ncmock_add_test(a TEST test_a.c SOURCES console.c MOCKS m)";
    configured(project, lists).test().succeeds().says("1 Tests 0 Failures");
}

#[test]
#[ignore = "needs cmake and ninja"]
fn a_function_in_two_mocks_is_refused_with_its_cure() {
    let project = with_test(
        "#include \"Mockone.h\"\n#include \"Mocktwo.h\"\nvoid test_a(void) { both_Expect(); both(); }",
    )
    .with("one.h", "void one(void); void both(void);\n")
    .with("two.h", "void two(void); void both(void);\n");
    let lists = "cmock_add_mock(one HEADERS one.h)\ncmock_add_mock(two HEADERS two.h)
                 cmock_add_test(a TEST test_a.c MOCKS one two)";
    let tree = configured(project, lists);
    tree.build().fails().says("Mockone and Mocktwo, which both mock `both`").says("OPTIONS --skip=both");
    edit(&tree.project, "CMakeLists.txt", "two.h", "two.h OPTIONS --skip=both");
    tree.test().succeeds();
}

#[test]
#[ignore = "needs cmake and ninja"]
fn a_header_that_needs_another_is_named_with_its_cure() {
    for header in ["tick_t ticks(void);\n", "#ifndef OS_H\n#error\n#endif\nint ticks(void);\n"] {
        let project = with_test("#include \"os.h\"\n#include \"Mocktask.h\"\nvoid test_a(void) { ticks_ExpectAndReturn(1); ticks(); }")
            .with("os.h", "#ifndef OS_H\n#define OS_H\ntypedef int tick_t;\n#endif\n")
            .with("task.h", header);
        let tree =
            configured(project, "cmock_add_mock(m HEADERS task.h)\ncmock_add_test(a TEST test_a.c MOCKS m)");
        tree.build().fails().says("task.h does not compile by itself").says("OPTIONS --includes=");
        edit(&tree.project, "CMakeLists.txt", "task.h", "task.h OPTIONS --includes=os.h");
        tree.build().succeeds().does_not_say("by itself");
        tree.ctest().succeeds();
    }
}

#[test]
#[ignore = "needs cmake and ninja"]
fn a_mock_of_a_system_header_is_refused_with_its_cure() {
    let project = with_test(
        "#include \"Mocksignal.h\"\nvoid test_a(void) { raise_ExpectAndReturn(9, 5); TEST_ASSERT_EQUAL(5, raise(9)); }",
    );
    let tree = configured(project, "cmock_add_test(a TEST test_a.c)");
    tree.build().fails().says("cannot mock the system's header <signal.h>").says("test_a.c:4");
    tree.project.write("os.h", "int raise(int number);\n");
    edit(&tree.project, "test_a.c", "Mocksignal", "Mockos");
    let lists = "cmock_add_mock(m HEADERS os.h PLUGINS wrap)\ncmock_add_test(a TEST test_a.c MOCKS m)";
    edit(&tree.project, "CMakeLists.txt", "cmock_add_test(a TEST test_a.c)", lists);
    tree.test().succeeds();
}
