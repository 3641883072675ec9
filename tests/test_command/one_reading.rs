//! Every stage of a run sees a file and the compiler alike.

use super::*;

const MOCKS_X: &str = "x_ExpectAndReturn(7); TEST_ASSERT_EQUAL_INT(7, x());";

#[cfg(unix)] // Wine makes no symbolic links.
#[test]
fn a_mock_finds_its_header_from_a_build_root_that_is_a_link() {
    let project = Project::new()
        .with("fw/project.yml", ":paths:\n  :test: [test]\n  :include: [src]\n")
        .with("fw/src/drv/x.h", "int x(void);\n")
        .with("fw/test/test_a.c", test_file("drv/Mockx.h", MOCKS_X))
        .with("far/a/b/keep", "");
    std::os::unix::fs::symlink("../far/a/b", project.path("fw/build")).unwrap();
    test(&project, "fw").succeeds().says("PASSED: 1");
}

#[test]
fn the_projects_environment_reaches_every_run_of_the_preprocessor() {
    let settings = ":project:\n  :use_test_preprocessor: :all\n  :use_partials: true\n\
                    :environment:\n  - :cpath: vendor";
    let partial = "#include \"unity.h\"\n#include \"ceedling.h\"\n#include <v.h>\n\
                   #if V\n#include TEST_PARTIAL_ALL_MODULE(m)\n#endif\n\
                   void test_it(void) { TEST_ASSERT_EQUAL_INT(1, one()); }\n";
    let project = Project::new()
        .with("project.yml", project_file(settings))
        .with("vendor/v.h", "#define V 1\n#ifndef V_T\n#define V_T\ntypedef int v_t;\n#endif\n")
        .with("src/x.h", "#include <v.h>\nv_t x(void);\n")
        .with("src/m.c", "#include <v.h>\nstatic v_t one(void) { return V; }\n")
        .with("test/test_mock.c", test_file("Mockx.h", MOCKS_X))
        .with("test/test_partial.c", partial);
    test(&project, "").succeeds().says("PASSED: 2");
}

#[test]
fn an_inline_function_is_mocked_however_its_headers_guard_is_written() {
    for start in ["#ifndef HAL_H", "#if !defined(HAL_H)", "#include <stddef.h>\n#if !(defined HAL_H)"] {
        let body = "hal_read_ExpectAndReturn(7); TEST_ASSERT_EQUAL_INT(7, app());";
        let inline = "static inline int hal_read(void) { return 1; }";
        let project = Project::new()
            .with("src/hal.h", format!("{start}\n#define HAL_H\n{inline}\n#endif\n"))
            .with("src/app.h", "int app(void);\n")
            .with("src/app.c", "#include \"hal.h\"\nint app(void) { return hal_read(); }\n")
            .with("test/test_a.c", test_file("app.h Mockhal.h", body));
        test(&project, "--treat_inlines=include").succeeds().says("PASSED: 1");
    }
}

#[test]
fn a_define_reaches_the_header_reader_however_the_compiler_gets_it() {
    let header = "typedef struct {\nint a;\n#if WIDE\nint b;\n#endif\n} pair_t;\nvoid put(pair_t pair);\n";
    let body = "pair_t one = { 1, 2 }, other = { 1, 3 }; put_Expect(one); put(other);";
    let project = Project::new()
        .with("pair.h", header)
        .with("flags.txt", "-DWIDE")
        .with("test_a.c", test_file("Mockpair.h", body));
    for flags in ["-DWIDE", "@flags.txt", "-Wp,-DWIDE"] {
        test_with(&project, &[("CFLAGS", flags)], "").exits_with(1).says("Expected 2 Was 3");
    }
}
