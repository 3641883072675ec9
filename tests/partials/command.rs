//! What `cmock-host partials` prints and writes, and what coverage tools make of it.

use super::*;

const GAUGE: &str = "\
#include \"m.h\"
/* A comment of
   two lines. */
static int readings;
#ifdef ABSENT
static int clamp(int value) { return value; }
#endif

static
int clamp(int value)
{
    static const int limits[] = {
        0,
        100,
    };
    if (value > limits[1]) {
        return limits[1];
    }
    return value;
}

static int sample(void) { return 7; }

int gauge(void)
{
    readings++;
    return clamp(sample()) + offset();
}
";

/// A gcc before 10 cannot say which functions it knows, and so gets this flag for each.
const CAUTION: &str = "-fno-builtin-";

fn gauge() -> Project {
    let header = "#ifndef M_H\n#define M_H\nstatic inline int offset(void)\n{\n    return 0;\n}\n#endif\n";
    let directives = format!("{ALL}\n#include MOCK_PARTIAL_MODULE(m)\nMOCK_PARTIAL_CONFIG(m, sample)");
    let body =
        "sample_ExpectAndReturn(1); sample_ExpectAndReturn(2); TEST_ASSERT_EQUAL_INT(3, gauge() + gauge());";
    module(GAUGE, &directives, body).with("m.h", header)
}

#[test]
fn it_says_how_the_build_changes() {
    let project = gauge();
    let outcome = generate(&project, &["--json", "--out-dir", "out", "--depfile", "out/deps.d"]).succeeds();
    let mut changes: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    changes["flag"].as_array_mut().unwrap().retain(|flag| !flag.as_str().unwrap().contains(CAUTION));
    let expected = serde_json::json!({
        "add": ["out/ceedling_partial_m_impl.c"],
        "add-mock": ["out/Mockceedling_partial_m_interface.c"],
        "drop": ["./m.c"],
        "include-path": ["out", "."],
        "force-include": ["out/ceedling_partial_m_types.h"],
        "flag": [],
        "link-flag": [],
    });
    assert_eq!(changes, expected);
    let rule = project.read("out/deps.d");
    assert!(["\nm.c:", "\nm.h:", "\ntest.c:"].iter().all(|input| rule.contains(input)), "{rule}");
    assert_eq!(project.read("m.c"), GAUGE);
}

#[test]
fn a_test_without_partials_changes_nothing() {
    let project = Project::new().with("test.c", "// #include TEST_PARTIAL_ALL_MODULE(m)");
    assert_eq!(generate(&project, &["--cc", "no-such-compiler"]).succeeds().stdout, "");
    assert_eq!(project.files(), ["test.c"]);
}

#[test]
fn high_verbosity_lists_the_side_of_everything() {
    generate(&gauge(), &[]).succeeds().does_not_say(" clamp");
    generate(&gauge(), &["--verbosity=3"])
        .says("tested    clamp (private function)")
        .says("mocked    sample (private function)")
        .says("exposed   readings (variable)")
        .says("exposed   partial_clamp_limits (static `limits` of clamp)");
}

#[test]
fn mocks_take_the_configured_names_and_syntax() {
    let directives = "#include MOCK_PARTIAL_ALL_MODULE(fan-ctl)";
    let project = |wanted: u8| {
        let body = format!(
            "MOCK_EXPECT(speed, MOCK_CHECK_ARG(fan, {wanted}), MOCK_RETURNS(4)); TEST_ASSERT_EQUAL_INT(4, speed(1));"
        );
        Project::new()
            .with("fan-ctl.c", "static int speed(int fan) { return fan; }")
            .with("test.c", test_file(directives, &body))
    };
    let arguments = ["--mock_prefix=fake_", "--mock_suffix=_x", "--plugins=fluent"];
    run(&project(1), &arguments).succeeds();
    run(&project(2), &arguments).fails().says("Expected 2 Was 1");
}

#[test]
#[ignore = "needs gcc and gcov"]
fn gcov_counts_the_lines_of_the_users_own_files() {
    let project = gauge();
    let mut test = project.command(crate::support::HOST);
    test.args(["test", "--raw", "test.c"]).env("CC", "gcc").env("CFLAGS", "--coverage");
    crate::support::run(&mut test).succeeds();
    let data =
        project.files().into_iter().filter(|name| name.ends_with(".gcda") && name.contains("partial_m_impl"));
    crate::support::run(project.command("gcov").args(data)).succeeds();

    let counts = |file: &str| -> Vec<String> {
        let report = project.read(format!("{file}.gcov"));
        let rows = report.lines().map(|row| row.split(':').take(2).map(str::trim).collect::<Vec<_>>());
        rows.filter(|row| row[0] != "-").map(|row| format!("{}={}", row[1], row[0])).collect()
    };
    assert_eq!(counts("m.c"), ["10=2", "16=2", "17=#####", "19=2", "24=2", "26=2", "27=2"]);
    assert_eq!(counts("m.h"), ["3=2", "5=2"]);
    assert!(!project.has("ceedling_partial_m_impl.c.gcov"));
}

#[test]
fn a_partial_reads_as_in_its_snapshot() {
    let source = "#include \"m.h\"\n#define LIMIT 3\n\nstatic int level;\n\n\
                  /* Asks the sensor. */\nstatic int sense(void)\n{\n    return level;\n}\n\n\
                  int is_high(void)\n{\n    static int calls = 0;\n    calls++;\n    return sense() > LIMIT;\n}\n";
    let header = "#ifndef M_H\n#define M_H\nint is_high(void);\n#endif\n";
    let project = module(source, PUBLIC_OVER_MOCKS, "").with("m.h", header);
    let said = generate(&project, &[]).succeeds().stdout;
    let mut text: String = said.split_inclusive('\n').filter(|line| !line.contains(CAUTION)).collect();
    for name in project.files().iter().filter(|name| name.starts_with("partials/test/ceedling_partial")) {
        text += &format!("\n==> {name}\n{}", project.read(name));
    }
    insta::assert_snapshot!("partial", text);
}

#[test]
fn a_condition_sees_the_macros_of_a_module_and_of_a_mocked_header_in_other_folders() {
    let directives = "#include TEST_PARTIAL_ALL_MODULE(first)\n#include \"drv/Mockadc.h\"\n\
                      #if FIRST && ADC\n#include TEST_PARTIAL_ALL_MODULE(second)\n#endif";
    let project = Project::new()
        .with("src/first.c", "#define FIRST 1\nint one(void) { return 1; }\n")
        .with("src/second.c", "int two(void) { return 2; }\n")
        .with("src/drv/adc.h", "#define ADC 1\n")
        .with("test/test_a.c", test_file(directives, ""));
    project.host(["partials", "-Isrc", "test/test_a.c"]).succeeds().says("drop src/second.c");
}
