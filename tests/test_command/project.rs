//! Ceedling projects.

use super::*;

#[test]
fn paths_and_files_are_added_and_removed() {
    let paths = ":project: {:build_root: out, :test_file_prefix: check_}\n\
        :paths:\n  :test: [-:test/off, +:test/**, -:test/support]\n  :source: [\"{src,zoo}/*\"]\n  :include: [./src/a/]\n  :support: [test/support]\n\
        :files:\n  :test: [-:test/check_w*.c, +:extra/more.c]\n  :source: [-:src/adc.c]\n";
    let project = gauge_in("src/a")
        .with("project.yml", paths)
        .with("zoo/gauge.c", "#error a namesake in a later folder\n")
        .with("test/support/always.c", "int always = 7;\n")
        .with("test/off/check_off.c", "#error\n")
        .with("test/check_wip.c", "#error\n")
        .with("test/test_other.c", "#error\n")
        .with("test/off/on/check_gauge.c", test_file("gauge.h adc.h", WITH_REAL))
        .with("test/check_gauge.c", test_file("gauge.h sub/Mockadc.h", WITH_MOCK))
        .with("extra/more.c", test_file("", "extern int always; TEST_ASSERT_EQUAL_INT(7, always);"));
    test(&project, "").succeeds().says("TESTED: 3  PASSED: 3").does_not_say("WARNING");
    assert!(project.has("out/test/runners/more_runner.c"));
}

#[test]
fn matchers_choose_defines_and_flags_for_the_whole_executable() {
    let more = r#"
:defines:
  :use_test_definition: TRUE
  :test:
    '*': [EVERY]
    :one: ['TEXT=\"It''s here\n\"']
    /t.o\.c$/: [TEXT=\"two\"]
:flags:
  :test:
    :compile:
      'test_*o.c': [-DTWO=2 -D BOTH]
:libraries: {:system: [m]}
"#;
    let source = "#include <math.h>\nconst char *text(void) { return TEXT; }\ndouble root(double x) { return sqrt(x * EVERY); }\n";
    let project = Project::new()
        .with("project.yml", project_file(more))
        .with("src/text.h", "const char *text(void);\ndouble root(double x);\n")
        .with("src/text.c", source)
        .with(
            "test/test_one.c",
            test_file(
                "text.h",
                r#"TEST_ASSERT_EQUAL_STRING("It's here\n", text()); TEST_ASSERT(_TEST_ONE_);"#,
            ) + "#ifdef TWO\n#error\n#endif\n",
        )
        .with(
            "test/test_two.c",
            test_file(
                "text.h",
                r#"TEST_ASSERT_EQUAL_STRING("two", text()); TEST_ASSERT(root(4) == TWO * BOTH);"#,
            ),
        );
    test(&project, "").succeeds().says("PASSED: 2");
}

#[test]
fn directives_add_sources_and_include_paths() {
    let text = "#include \"unity.h\"\nTEST_INCLUDE_PATH(\"other\")\nTEST_SOURCE_FILE(\"adc.c\")\n// TEST_SOURCE_FILE(\"absent.c\")\n\
                #include \"only.h\"\n#include \"gauge.h\"\n#include \"gauge.c\"\nvoid test_it(void) { TEST_ASSERT_EQUAL_INT(ONLY, gauge_read()); }\n";
    let project = gauge_in("src")
        .with("project.yml", project_file(""))
        .with("other/only.h", "#define ONLY 2\n")
        .with("test/test_a.c", text);
    test(&project, "").succeeds();
    std::fs::remove_dir_all(project.path("other")).unwrap();
    test(&project, "").exits_with(1).says("there is no folder other").says("test_a.c:2:");
}

#[test]
fn a_unity_that_lacks_the_directives_takes_them_too() {
    let text = test_file("gauge.h", WITH_REAL) + "TEST_SOURCE_FILE(\"adc.c\")\nTEST_INCLUDE_PATH(\"src\")\n";
    let project = gauge_in("src").with("test/test_a.c", text);
    project.host(["runtime", "--harness", "old"]).succeeds();
    let header = project.read("old/unity.h");
    project.write(
        "old/unity.h",
        header.replace("TEST_SOURCE_FILE", "GONE").replace("TEST_INCLUDE_PATH", "GONE"),
    );
    test_with(&project, &[("UNITY_DIR", "old")], "").succeeds().says("PASSED: 1");
}

#[test]
fn what_ceedling_has_built_is_left_alone() {
    let mock = "build/test/mocks/test_a/Mockadc.h";
    let project = gauge_in("src")
        .with("project.yml", project_file(""))
        .with("test/test_a.c", test_file("gauge.h Mockadc.h", WITH_MOCK))
        .with("build/test/results/test_a.pass", "")
        .with(mock, "#error stale");
    test(&project, "").succeeds().says("PASSED: 1");
    assert_eq!(project.read(mock), "#error stale");
}

#[test]
fn a_folder_before_a_mock_chooses_among_namesakes() {
    let project = Project::new()
        .with("project.yml", project_file(""))
        .with("src/a/port.h", "void port_a(void);\n")
        .with("src/b/port.h", "typedef int b_t;\nvoid port_b(b_t value);\n")
        .with("test/test_b.c", test_file("b/Mockport.h", "port_b_Expect(1); port_b(1);"));
    test(&project, "").succeeds();
}

#[test]
fn ordering_is_strict_unless_switched_off() {
    let project = Project::new()
        .with("project.yml", project_file(""))
        .with("src/io.h", "void first(void);\nvoid second(void);\n")
        .with("test/test_io.c", test_file("Mockio.h", "first_Expect(); second_Expect(); second(); first();"));
    test(&project, "").exits_with(1).says("Called earlier than expected");
    test(&project, "--enforce_strict_ordering=false").succeeds();
    project.write("project.yml", project_file(":test_build: {:graceful_fail: true}"));
    test(&project, "").succeeds().says("FAILED: 1");
    project.write(
        "project.yml",
        project_file(":test_build: {:graceful_fail: true}\n:project: {:use_mocks: FALSE}"),
    );
    test(&project, "").exits_with(1).says(":use_mocks");
}

#[test]
fn mixins_helpers_and_parameterised_tests_work() {
    let helper = "#include \"unity.h\"\nvoid same_parity(int a, int b, int line);\n#define UNITY_TEST_ASSERT_EQUAL_odd_t(a, b, line, message) same_parity(a, b, line)\n";
    let project = Project::new()
        .with("project.yml", project_file(":mixins: {:enabled: [parity], :load_paths: [mixins]}\n:unity: {:use_param_tests: true}"))
        .with("mixins/parity.yml", ":paths: {:source: [helpers]}\n:cmock: {:unity_helper_path: [helpers/parity.h]}")
        .with("helpers/parity.h", helper)
        .with("helpers/parity.c", "#include \"parity.h\"\nvoid same_parity(int a, int b, int line) { UNITY_TEST_ASSERT(a % 2 == b % 2, line, \"parity\"); }\n")
        .with("src/io.h", "typedef int odd_t;\nvoid put(odd_t value);\n")
        .with("test/test_io.c", "#include \"Mockio.h\"\nTEST_RANGE([3, 5, 1])\nvoid test_put(int n) { put_Expect(1); put(n); }\n");
    test(&project, "").exits_with(1).says("test_put(4):FAIL").says("PASSED: 2  FAILED: 1");
}

#[test]
fn inline_ruby_is_an_error_only_where_it_matters() {
    let project = Project::new().with("src/a.h", "").with("test/test_a.c", test_file("", ""));
    project.write("project.yml", project_file(":defines: {:release: ['V=#{version}']}\n:gcov: {:x: '#{y}'}"));
    test(&project, "").succeeds();
    project.write("project.yml", project_file(":defines: {:test: ['V=#{version}']}"));
    test(&project, "").exits_with(1).says("`:defines: :test:` holds inline Ruby").says("project.yml:5:");
}

#[cfg(unix)] // It needs `env`.
#[test]
fn tools_and_the_environment_are_honoured() {
    let more = ":environment:\n  - :colour: red\n:tools:\n  :test_compiler:\n    :executable: cc\n    :arguments:\n      - -I\"$\": COLLECTION_PATHS_SOURCE\n      - -I\"${5}\"\n      - -DTOOL=4\n      - -MMD -MF mine.d\n      - -c \"${1}\"\n      - -o \"${2}\"\n  \
                :test_fixture: {:executable: env, :arguments: [SHADE=dark, '${1}']}";
    let statements = r#"extern char *getenv(const char *); TEST_ASSERT_EQUAL_INT(4, TOOL);
        TEST_ASSERT_EQUAL_STRING("red", getenv("COLOUR")); TEST_ASSERT_EQUAL_STRING("dark", getenv("SHADE"));"#;
    let project = Project::new()
        .with("project.yml", project_file(more))
        .with("src/a.h", "")
        .with("test/test_a.c", test_file("", statements));
    test(&project, "").succeeds();
}

#[test]
fn a_project_elsewhere_runs_in_its_own_folder() {
    let statements =
        r#"FILE *data = fopen("test/data.txt", "r"); TEST_ASSERT_NOT_NULL(data); fclose(data); TEST_FAIL();"#;
    let project = Project::new()
        .with("fw/project.yml", project_file(""))
        .with("fw/src/a.h", "#include <stdio.h>\n")
        .with("fw/test/data.txt", "")
        .with("fw/test/test_b.c", "#error\n")
        .with("fw/test/test_a.c", test_file("a.h", statements));
    test(&project, "--junit r.xml fw/test/test_a.c")
        .exits_with(1)
        .says("fw/test/test_a.c:3:test_it:FAIL\n")
        .does_not_say("test_b");
    assert!(project.has("r.xml") && project.has("fw/build"));
}

#[test]
fn executables_run_in_the_order_of_their_files() {
    let appends = |letter| format!(r#"FILE *log = fopen("log", "a"); fputs("{letter}", log); fclose(log);"#);
    // The first takes longest to build.
    let project = gauge_in("src")
        .with("project.yml", project_file(":project: {:compile_threads: 4}"))
        .with("test/test_a.c", test_file("stdio.h gauge.h Mockadc.h", &appends('a')))
        .with("test/test_b.c", test_file("stdio.h", &appends('b')))
        .with("test/test_c.c", test_file("stdio.h", &appends('c')));
    test(&project, "").succeeds();
    assert_eq!(project.read("log"), "abc");
}

#[test]
fn a_test_that_no_preprocess_matcher_picks_is_read_with_its_own_defines() {
    let more =
        ":project: {:use_test_preprocessor: :all}\n:defines: {:test: [CHECKS], :preprocess: {:other: []}}";
    let text = test_file("", "") + "#ifdef CHECKS\nvoid test_checks(void) { TEST_FAIL(); }\n#endif\n";
    let project = gauge_in("src").with("project.yml", project_file(more)).with("test/test_a.c", text);
    test(&project, "").exits_with(1).says("test_checks:FAIL");
}

#[test]
fn fixture_tests_are_refused_by_name() {
    let text = "#include \"unity_fixture.h\"\nTEST_GROUP(adc);\nTEST(adc, reads) { TEST_FAIL(); }\n";
    let project = gauge_in("src").with("project.yml", project_file("")).with("test/test_a.c", text);
    test(&project, "").exits_with(1).says("Unity's fixture extension").says("test_a.c:2:");
}
