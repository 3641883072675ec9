//! `--coverage` and `--fail-under`. The figures here are the same for gcc and clang.

use std::collections::BTreeMap;

use super::*;

const LCOV: &str = "build/cmock-host/coverage/lcov.info";

/// Each function is one line, so its line's count is the number of its calls.
const THREE: &str = "#include \"m.h\"\nint one(void) { return 1; }\nint two(void) { return 2; }\n\
                     int three(void) { return 3; }\n";

fn three_functions(statements: &str) -> Project {
    Project::new()
        .with("src/m.h", "int one(void);\nint two(void);\nint three(void);\n")
        .with("src/m.c", THREE)
        .with("test/test_m.c", test_file("m.h", statements))
}

/// For each file in an `lcov.info`, its lines and their counts, as in `2=1 3=0`.
fn counts_in(project: &Project, lcov: &str) -> BTreeMap<String, String> {
    let root = cmock_host::base::paths::canonical(project.root()).unwrap();
    let text = project.read(lcov);
    let records = text.split_terminator("end_of_record\n").map(|record| {
        let path = record.lines().find_map(|row| row.strip_prefix("SF:")).unwrap();
        let path =
            std::path::Path::new(path).strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        let lines = record.lines().filter_map(|row| Some(row.strip_prefix("DA:")?.replace(',', "=")));
        (path, Vec::from_iter(lines).join(" "))
    });
    records.collect()
}

#[track_caller]
fn assert_counts(project: &Project, expected: &[(&str, &str)]) {
    let counts = counts_in(project, LCOV);
    assert_eq!(Vec::from_iter(counts.iter().map(|(path, lines)| (path.as_str(), lines.as_str()))), expected);
}

#[test]
#[ignore = "needs gcc, gcov and genhtml"]
fn the_manual_shows_what_is_printed_and_genhtml_takes_the_file() {
    let project = Project::copy_of("docs/examples/charger");
    let outcome = test_with(&project, &[("CC", "gcc")], "--fail-under 80").exits_with(1);
    assert_shown("docs/coverage.md", "$ cmock-host test --fail-under 80", &outcome);
    let genhtml = run(project.command("genhtml").args(["--branch-coverage", "-o", "html", LCOV])).succeeds();
    genhtml.says("(5 of 9 lines)").says("(2 of 4 branches)").does_not_say("WARNING");
}

#[test]
#[ignore = "needs gcov"]
fn counts_are_merged_across_tests_and_start_afresh() {
    let project = three_functions("one();").with("test/test_other.c", test_file("m.h", "one(); two();"));
    test(&project, "--coverage").succeeds().says("66.6% 2/3");
    test(&project, "--coverage").succeeds().says("compiled 0, linked 0");
    assert_counts(&project, &[("src/m.c", "2=2 3=1 4=0")]);
    std::fs::remove_file(project.path("test/test_other.c")).unwrap();
    test_with(&project, &[("GCOV_PREFIX", "elsewhere")], "--coverage").succeeds();
    assert_counts(&project, &[("src/m.c", "2=1 3=0 4=0")]);
}

#[test]
#[ignore = "needs gcov"]
fn switching_it_on_and_off_builds_nothing_again() {
    let project = three_functions("one();").with("src/spare.c", "int spare(void) { return 0; }\n");
    test(&project, "").succeeds().does_not_say("Coverage");
    test(&project, "--coverage").succeeds();
    test(&project, "").succeeds().says(NO_WORK);
    test(&project, "--coverage").succeeds().says(NO_WORK);
}

#[test]
#[ignore = "needs gcov"]
fn the_limit_is_exact_and_no_flag_excuses_it() {
    let project = three_functions("one(); two();").with("test/test_rest.c", test_file("m.h", "three();"));
    test(&project, "--fail-under 100").succeeds();
    for some in ["test_m", "--shard 1/2", "test_m --graceful-fail"] {
        test(&project, &format!("{some} --fail-under 66.6")).succeeds();
        let outcome = test(&project, &format!("{some} --fail-under 66.7")).exits_with(1);
        outcome.says("66.6% of the lines (2 of 3)").says("only some tests were chosen");
    }
}

#[test]
fn a_limit_that_cannot_be_judged_is_refused() {
    let project = three_functions("");
    for arguments in
        ["--fail-under 101", "--fail-under NaN", "--fail-under=-1", "--fail-under 5 --build-only"]
    {
        test(&project, arguments).exits_with(2);
    }
    project.write("cmock.yml", ":gcov: {:gcovr: {:fail_under_line: high}}");
    test(&project, "--coverage").fails().says("cmock.yml:1").says("a percentage");
    project.write("cmock.yml", ":gcov: {:gcovr: {:fail_under_decision: 50}}");
    test(&project, "--coverage").fails().says("cannot be checked");
}

#[test]
#[ignore = "needs gcov"]
fn nothing_measured_is_no_pass() {
    let project = Project::new().with("test/test_a.c", test_file("", ""));
    test(&project, "--coverage").succeeds().says("no source whose coverage");
    test(&project, "--fail-under 1").exits_with(1).says("no source whose coverage");

    let project = three_functions("one();");
    test(&project, "--coverage").succeeds();
    test_with(&project, &[("GCOV", "no-such-gcov")], "--coverage")
        .exits_with(1)
        .says("cannot run `no-such-gcov`");
    assert!(!project.has(LCOV));
    let elsewhere = [("CFLAGS", "-fprofile-dir=elsewhere"), ("CC", "gcc")];
    test_with(&project, &elsewhere, "--coverage").exits_with(1).says("has written no coverage counters");
}

#[test]
#[ignore = "needs gcov"]
fn sources_that_no_test_links_count_as_not_run() {
    let project = three_functions("one(); two(); three();")
        .with("src/spare.c", "int spare(void) { return 0; }\n#if 0\nint never(void) { return 0; }\n#endif\n")
        .with("src/table.c", "const int table[] = { 1 };\n")
        .with(
            "src/chip.c",
            "#include <no_such_chip.h>\n\nvoid start(void)\n{\n    /* Go. */\n    CHIP->ON = 1;\n}\n",
        )
        .with("test/support/helper.c", "int helper(void) { return 0; }\n");
    let outcome = test(&project, "--fail-under 51").exits_with(1).says("(3 of 6)");
    outcome.says("no test links it (estimated)").says("estimated: src/chip.c\n").says("no_such_chip.h");
    assert_counts(&project, &[("src/chip.c", "3=0 6=0"), ("src/m.c", "2=1 3=1 4=1"), ("src/spare.c", "1=0")]);
}

#[test]
#[ignore = "needs gcov"]
fn a_test_that_ends_the_program_costs_no_other_its_counts() {
    for ending in ["*(volatile int *)8 = 0;", "_Exit(0);", "for (;;) {}"] {
        let tests = format!(
            "#include <stdlib.h>\n#include \"unity.h\"\n#include \"m.h\"\nvoid test_before(void) {{ one(); }}\n\
             void test_ends(void) {{ two(); {ending} }}\nvoid test_after(void) {{ three(); }}\n"
        );
        let project = three_functions("").with("test/test_m.c", tests);
        test_until_it_hangs(&project, "--coverage", &["PASSED: 2  FAILED: 1"]);
        assert_counts(&project, &[("src/m.c", "2=1 3=0 4=1")]);
    }
}

#[test]
#[ignore = "needs gcov"]
fn in_a_long_file_each_test_before_a_crash_is_counted_once() {
    let test_of = |index| match index {
        100 | 200 => format!("void test_{index}(void) {{ two(); *(volatile int *)8 = 0; }}\n"),
        _ => format!("void test_{index}(void) {{ one(); }}\n"),
    };
    let project = three_functions("three();");
    project.write("test/test_m.c", project.read("test/test_m.c") + &String::from_iter((0..450).map(test_of)));
    test(&project, "--coverage").exits_with(1).says("PASSED: 449  FAILED: 2");
    assert_counts(&project, &[("src/m.c", "2=448 3=0 4=1")]);
}

#[test]
#[ignore = "needs gcov"]
fn an_included_source_is_measured_but_not_its_test() {
    let project = three_functions("one();")
        .with("test/test_inside.c", test_file("../src/m.c", "two();"))
        .with("test/test_by_name.c", test_file("m.c", "two();"));
    test(&project, "--coverage").succeeds();
    assert_counts(&project, &[("src/m.c", "2=1 3=2 4=0")]);
}

#[test]
#[ignore = "needs gcov"]
fn partials_are_merged_and_what_they_leave_out_counts() {
    let source = "#include \"m.h\"\nstatic int sense(void) { return 1; }\nstatic int spare(void) { return 2; }\n\
                  int one(void) { static int calls; return sense() + spare() + calls++; }\n";
    let over_mocks = "#include \"unity.h\"\n#include \"ceedling.h\"\n#include TEST_PARTIAL_PUBLIC_MODULE(m)\n\
                      #include MOCK_PARTIAL_PRIVATE_MODULE(m)\n\
                      void test_it(void) { sense_ExpectAndReturn(1); spare_ExpectAndReturn(1); one(); }\n";
    let private = "#include \"unity.h\"\n#include \"ceedling.h\"\n#include TEST_PARTIAL_PRIVATE_MODULE(m)\n\
                   void test_it(void) { sense(); }\n";
    let project = Project::new()
        .with("src/m.h", "int one(void);\n")
        .with("src/m.c", source)
        .with("test/test_a.c", over_mocks);
    test(&project, "--fail-under 50").exits_with(1);
    assert_counts(&project, &[("src/m.c", "2=0 3=0 4=1")]);
    project.write("test/test_b.c", private);
    project.write("test/test_c.c", test_file("m.h", "one();"));
    test(&project, "--fail-under 100").succeeds();
    assert_counts(&project, &[("src/m.c", "2=2 3=1 4=2")]);
}

#[test]
#[ignore = "needs gcov"]
fn inline_functions_count_in_their_header_whether_called_mocked_or_unused() {
    let inlines = "static inline int pin(void) { return 1; }\nstatic inline int unused(void) { return 2; }";
    let project = app(inlines, "", "pin()")
        .with("cmock.yml", ":cmock: {:treat_inlines: :include}")
        .with("test/test_mocked.c", test_file("app.h Mockdev.h", "pin_ExpectAndReturn(4); app();"))
        .with("test/test_real.c", test_file("app.h", "app();"));
    test(&project, "--coverage").succeeds();
    assert_counts(&project, &[("src/app.c", "3=2"), ("src/dev.h", "2=1 3=0")]);
    test(&project, "--coverage test_mocked").succeeds();
    assert_counts(&project, &[("src/app.c", "3=1"), ("src/dev.h", "2=0 3=0")]);
}

#[test]
#[ignore = "needs gcov"]
fn mocks_of_the_c_library_leave_the_counters_alone() {
    let source = "#include <stdio.h>\nint app(void) { return fopen(\"x\", \"r\") != 0; }\n";
    let project = app("", "", "0").with("src/app.c", source).with(
        "test/test_app.c",
        test_file("app.h Mockstdio.h", "fopen_ExpectAndReturn(\"x\", \"r\", NULL); app();"),
    );
    test(&project, "--fail-under 100").succeeds();
}

#[test]
#[ignore = "needs gcov"]
fn comments_exclude_lines_but_never_to_the_end_of_the_file() {
    let source =
        THREE.replace("2; }", "2; } /* LCOV_EXCL_LINE */").replace("3; }", "3; } /* GCOVR_EXCL_START */");
    let project =
        three_functions("one();").with("src/m.c", format!("\u{FEFF}{}", source.replace('\n', "\r\n")));
    test(&project, "--coverage").succeeds().says("this excludes nothing").says("src/m.c:4");
    assert_counts(&project, &[("src/m.c", "2=1 4=0")]);
    project.write("src/m.c", source + "/* GCOVR_EXCL_STOP */\n");
    test(&project, "--fail-under 100").succeeds().does_not_say("WARNING");
}

fn with_gcov_keys(keys: &str) -> Project {
    three_functions("one(); two();")
        .with("src/vendor/lib.c", "int lib(int a) { return a > 2 && lib(a - 1); }\n")
        .with("project.yml", project_file(&format!(":plugins: {{:enabled: [gcov]}}\n:gcov: {keys}")))
}

#[test]
#[ignore = "needs gcov"]
fn a_projects_limits_and_filters_apply() {
    let outcome = |keys: &str, arguments| test(&with_gcov_keys(keys), arguments);
    let limit = "{:gcovr: {:fail_under_line: 60}}";
    outcome(limit, "").succeeds();
    outcome(limit, "--coverage").exits_with(1).says("`:fail_under_line` asks for 60%");
    outcome(limit, "--fail-under 50").succeeds();
    outcome("{:gcovr: {:fail_under_branch: 1}}", "--coverage").exits_with(1).says("of the branches (0 of");
    outcome("{:gcovr: {:fail_under_function: 51}}", "--coverage")
        .exits_with(1)
        .says("of the functions (2 of 4)");
    outcome("{:gcovr: {:fail_under_line: 60, :exception_on_fail: false}}", "--coverage")
        .succeeds()
        .says("asks for");
    outcome("{:gcovr: {:report_exclude: '^src/vendor'}}", "--fail-under 60").succeeds().does_not_say("lib.c");
    outcome("{:gcovr: {:report_exclude: vendor}}", "--fail-under 60").exits_with(1);
    outcome("{:gcovr: {:report_include: src/v}}", "--coverage").succeeds().does_not_say("src/m.c");
    outcome("{:untested_sources: :list}", "--fail-under 60").succeeds().says("not counted: src/vendor/lib.c");
    outcome("{:untested_sources: :ignore, :summaries: false}", "--fail-under 60")
        .succeeds()
        .does_not_say("src/");
}

#[test]
#[ignore = "needs gcov"]
fn a_few_tests_meet_no_limit_by_leaving_out_the_sources_of_the_others() {
    let project = with_gcov_keys("{:untested_sources: :ignore}")
        .with("src/vendor/lib.h", "int lib(int a);\n")
        .with("test/test_lib.c", test_file("lib.h", "lib(0);"));
    test(&project, "--fail-under 80").exits_with(1).says("(3 of 4)");
    test(&project, "--fail-under 80 test_lib").exits_with(1).says("(1 of 4)").says("in no test that ran");
    let outcome = test(&project, "--coverage --raw test_lib").succeeds();
    assert!(outcome.stderr.contains("100.0% 1/1") && !outcome.stdout.contains('%'), "{outcome}");
}

#[test]
#[ignore = "needs tcc"]
fn a_compiler_that_would_ignore_the_flags_is_refused() {
    for flag in ["--coverage", "--sanitize"] {
        test(&three_functions(""), &format!("{flag} --cc tcc")).exits_with(1).says("name gcc or clang");
    }
}

#[test]
#[ignore = "needs gcov"]
fn a_projects_coverage_build_has_its_own_defines_flags_and_tools() {
    let statements = "\n#if defined GCOV_COMPILER && defined CODE_COVERAGE\n\
                      TEST_ASSERT_EQUAL_INT(222, DEFINE + FLAG + TOOL);\n#else\n\
                      TEST_ASSERT_EQUAL_INT(111, DEFINE + FLAG + TOOL);\n#endif\n";
    let sections = ":defines: {:test: [DEFINE=1], :gcov: [DEFINE=2]}\n\
                    :flags: {:test: {:compile: [-DFLAG=10]}, :gcov: {:compile: [-DFLAG=20]}}\n\
                    :tools_test_compiler: {:arguments: [-DTOOL=100]}\n:tools_gcov_compiler: {:arguments: [-DTOOL=200]}";
    let project = three_functions(statements).with("project.yml", project_file(sections));
    test(&project, "").succeeds();
    test(&project, "--coverage").succeeds();
    assert_eq!(counts_in(&project, "build/coverage/lcov.info").len(), 1);
}

#[test]
#[ignore = "needs gcov and gcovr"]
fn gcovr_makes_a_projects_reports_from_the_same_figures() {
    let keys = "{:reports: [HtmlDetailed, Cobertura, Badges], :gcovr: {:html_title: Our firmware}}";
    let project = with_gcov_keys(keys);
    test(&project, "--coverage").succeeds().says("the report `Badges` is not written");
    let xml = project.read("build/artifacts/gcov/gcovr/GcovCoverageCobertura.xml");
    assert!(xml.contains("lines-covered=\"2\"") && xml.contains("lines-valid=\"4\""), "{xml}");
    assert!(project.read("build/artifacts/gcov/gcovr/GcovCoverageResults.html").contains("Our firmware"));
}

#[test]
#[cfg(unix)] // The gcc under Wine is too old for coverage.
#[ignore = "needs gcc and gcov"]
fn without_gcovr_there_is_a_plain_warning() {
    let project = with_gcov_keys("{:reports: [HtmlBasic]}");
    std::fs::create_dir(project.path("bin")).unwrap();
    for tool in ["gcc", "as", "ld"] {
        std::os::unix::fs::symlink(which::which(tool).unwrap(), project.path("bin").join(tool)).unwrap();
    }
    let variables = [("PATH", &*project.path("bin").to_string_lossy().into_owned()), ("CC", "gcc")];
    test_with(&project, &variables, "--coverage").succeeds().says("gcovr is not installed").says("50.0% 2/4");
}
