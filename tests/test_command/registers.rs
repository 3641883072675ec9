//! `:memory_map:`

use super::{project_file, test, test_file};
use crate::support::Project;

const WORD: &str = "#include \"unity.h\"\n#define WORD(address) (*(volatile unsigned *)(size_t)address)\n";

fn mapping(regions: &str, tests: &str) -> Project {
    Project::new()
        .with("cmock.yml", format!(":cmock:\n  :memory_map: {regions}\n"))
        .with("test_chip.c", format!("{WORD}{tests}\n"))
}

#[test]
fn the_example_passes_only_with_its_map_and_the_right_bits() {
    let project = Project::copy_of("docs/examples/registers");
    test(&project, "").succeeds().says("PASSED: 2").does_not_say("warning");

    let source = project.read("src/timer.c");
    project.write("src/timer.c", source.replace("&= ~TIM_CR1_CEN", "= 0"));
    test(&project, "").exits_with(1).says("Expected 0x000000FE Was 0x00000000");

    project.write("src/timer.c", source);
    project.write("cmock.yml", ":cmock:\n");
    test(&project, "").exits_with(1).says("FAILED: 2");
}

#[test]
fn each_test_starts_from_zero_and_keeps_what_its_set_up_wrote() {
    let check = "TEST_ASSERT_EQUAL(0, WORD(0x40000000)); TEST_ASSERT_EQUAL(0, WORD(0x5FFFFFFC)); \
                 TEST_ASSERT_EQUAL(7, WORD(0x40000004)); WORD(0x40000000) = WORD(0x5FFFFFFC) = 1;";
    let tests = format!(
        "void suiteSetUp(void) {{ WORD(0x40000000) = 9; }}
         void setUp(void) {{ WORD(0x40000004) += 7; }}
         void tearDown(void) {{ TEST_ASSERT_EQUAL(1, WORD(0x40000000)); }}
         void resetTest(void);
         void test_first(void) {{ {check} }}
         void test_second(void) {{ {check} resetTest(); {check} }}"
    );
    test(&mapping("[{:address: 0x40000000, :size: 512M}]", &tests), "").succeeds().says("PASSED: 2");
}

#[test]
fn regions_may_overlap_and_be_written_as_in_a_data_sheet() {
    let regions = "[{address: 0x4002 3800, size: 1 KiB}, {address: 0x40020000UL, size: 0x400}, \
                   {address: 0x4002FFFC, size: 8}, {address: 0x1FFF_7A10, size: 12}]";
    let tests = "void test_in(void) { WORD(0x40023800) = WORD(0x40030000) = WORD(0x1FFF7A18) = 1; }
                 void test_out(void) { WORD(0x40040000) = 1; }";
    test(&mapping(regions, tests), "").exits_with(1).says("test_out:FAIL").says("PASSED: 1  FAILED: 1");
}

#[test]
fn a_wrong_region_is_refused_at_its_line() {
    for (regions, complaint) in [
        ("[{:address: 0x20, :size: 0xE0}]", "below 0x10000"),
        ("[{:address: 0x40000000}]", "this region has no `:size`"),
        ("[{:address: 0x40000000, :size: 0}]", "expected a size"),
        ("[{:address: 0x40000000, :size: 4 Mbit}]", "expected a size"),
        ("[{:address: 04000000, :size: 4}]", "expected an address"),
        ("[{:address: RCC_BASE, :size: 4}]", "expected an address"),
        ("[{:address: 0x40000000, :size: 0xFFFFFFFFFFFFFFFF}]", "ends beyond"),
        ("[{:address: 0x40000000, :size: 4, :value: 1}]", "only an `:address` and a `:size`"),
        ("[[0x40000000, 4]]", "write each region as"),
    ] {
        test(&mapping(regions, "void test_it(void) {}"), "")
            .exits_with(1)
            .says(complaint)
            .says("cmock.yml:2:");
    }
}

#[test]
fn a_region_that_is_taken_fails_each_test() {
    // The program itself lies somewhere in there.
    let project = mapping("[{:address: 0x10000, :size: 0x7FFF00000000}]", "void test_it(void) {}");
    test(&project, "")
        .exits_with(1)
        .says("test_it:FAIL: Cannot map 0x00010000 to 0x7FFF0000FFFF of :memory_map:.");
}

#[test]
fn a_project_has_it_under_cmock_and_is_told_if_it_does_not() {
    let map = ":memory_map: [{:address: 0x40000000, :size: 4}]";
    let project = Project::new()
        .with("src/chip.h", WORD)
        .with("test/test_chip.c", test_file("chip.h", "WORD(0x40000000) = 1;"))
        .with("project.yml", project_file(&format!(":cmock:\n  {map}")));
    test(&project, "").succeeds();
    project.write("project.yml", project_file(map));
    test(&project, "").exits_with(1).says("`:memory_map` has no effect here");
}

#[test]
fn a_runner_for_another_build_maps_it_too_and_is_strict_c89() {
    let fixtures = "void setUp(void) {}\nvoid tearDown(void) {}\n";
    let tests = format!("{fixtures}void test_it(void) {{ TEST_ASSERT_EQUAL(0, WORD(0xE000E100)++); }}");
    let project = mapping("[{:address: 0xE000E000, :size: 4K}]", &tests);
    project.host(["runner", "-o", "cmock.yml", "test_chip.c", "runner.c"]).succeeds();
    project.build_and_run(["-std=c89", "-Wconversion", "-Wundef", "test_chip.c", "runner.c"]).succeeds();
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_static_constructor_may_touch_a_register() {
    let tests = "static struct Pin { Pin() { WORD(0x40000000) = 1; } } pin;\nvoid test_it(void) {}";
    let project = mapping("[{:address: 0x40000000, :size: 4}]", "void test_it(void) {}");
    project.write("test_pin.cpp", format!("{WORD}{tests}\n"));
    test(&project, "test_pin.cpp").succeeds();
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))] // The addresses depend on the system.
#[ignore = "needs gcc, clang and their sanitizers"]
fn the_sanitizers_leave_room_for_a_cortex_m_and_still_find_faults() {
    let tests = "#include <stdlib.h>\n#include <string.h>
        void test_in(void) { WORD(0x40000000) = WORD(0x90000000) = 1; memset((void *)0xE000E100, 1, 4096); }
        void test_zero(void) { TEST_ASSERT_EQUAL(0, WORD(0xE000E100)); }
        void test_fault(void) { char *volatile block = malloc(1); block[1] = 0; free(block); }";
    let regions = ["0x40000000", "0x90000000", "0xE0000000"].map(|at| format!("{{address: {at}, size: 1M}}"));
    for compiler in ["gcc", "clang"] {
        let variables = [("CC", compiler), ("CFLAGS", "-fsanitize=address,undefined")];
        let project = mapping(&format!("[{}]", regions.join(", ")), tests);
        super::test_with(&project, &variables, "")
            .exits_with(1)
            .says("heap-buffer-overflow")
            .says("PASSED: 2  FAILED: 1");

        let project = mapping("[{address: 0x80000000, size: 4}]", "void test_it(void) {}");
        super::test_with(&project, &variables, "")
            .exits_with(1)
            .says("Cannot map 0x80000000")
            .says("AddressSanitizer");
    }
}
