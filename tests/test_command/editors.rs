//! `compile_commands.json`

use std::path::Path;

use serde_json::Value;

use super::{WITH_MOCK, WITH_REAL, gauge_in, project_file, test, test_file};
use crate::support::{HOST, Outcome, Project, run};

const IN_BUILD_ROOT: &str = "build/cmock-host/compile_commands.json";
const IN_BUILD: &str = "build/compile_commands.json";

fn gauge() -> Project {
    gauge_in("src")
        .with("test/test_adc.c", test_file("gauge.h adc.h", WITH_REAL))
        .with("test/test_gauge.c", test_file("gauge.h Mockadc.h", WITH_MOCK))
}

fn entries(project: &Project, database: &str) -> Vec<Value> {
    serde_json::from_str(&project.read(database)).unwrap()
}

fn files(project: &Project, database: &str) -> String {
    let files = entries(project, database)
        .into_iter()
        .map(|entry| entry["file"].as_str().unwrap().replace('\\', "/"));
    Vec::from_iter(files).join(" ")
}

fn words(entry: &Value) -> Vec<&str> {
    entry["arguments"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect()
}

#[test]
fn each_test_and_source_has_one_command_that_compiles_it() {
    let project = gauge();
    test(&project, "-DGREETING=\"a\\\\b\"").succeeds();
    assert_eq!(files(&project, IN_BUILD_ROOT), "src/adc.c src/gauge.c test/test_adc.c test/test_gauge.c");
    assert_eq!(project.read(IN_BUILD), project.read(IN_BUILD_ROOT));
    for entry in entries(&project, IN_BUILD_ROOT) {
        let words = words(&entry);
        assert!(words.contains(&"-DGREETING=\"a\\\\b\""), "{words:?}");
        project.write(entry["output"].as_str().unwrap(), "");
        run(project.command(words[0]).current_dir(entry["directory"].as_str().unwrap()).args(&words[1..]))
            .succeeds();
    }
}

#[test]
fn a_source_gets_the_flags_of_its_own_test() {
    let defines = ":defines:\n  :test:\n    test_adc: [FOR_ADC]\n    test_gauge: [FOR_GAUGE]";
    let project = gauge().with("project.yml", project_file(defines));
    test(&project, "").succeeds();
    assert!(words(&entries(&project, IN_BUILD)[1]).contains(&"-DFOR_GAUGE"));
}

#[test]
fn entries_outlive_a_run_of_other_files_and_a_typo_but_not_their_file() {
    let project = gauge();
    test(&project, "test/test_adc.c").succeeds();
    project.write("test/test_gauge.c", test_file("Mockadc.h", "typo;"));
    test(&project, "test/test_gauge.c").exits_with(1);
    assert_eq!(files(&project, IN_BUILD), "src/adc.c src/gauge.c test/test_adc.c test/test_gauge.c");
    std::fs::remove_file(project.path("test/test_gauge.c")).unwrap();
    test(&project, "").succeeds();
    assert_eq!(files(&project, IN_BUILD), "src/adc.c src/gauge.c test/test_adc.c");
}

#[test]
fn another_tools_file_is_left_alone() {
    for theirs in [r#"[{"directory": "/fw", "file": "main.c", "command": "avr-gcc -c main.c"}]"#, "[{"] {
        let project = gauge().with(IN_BUILD, theirs);
        test(&project, "").succeeds();
        assert_eq!(project.read(IN_BUILD), theirs);
        assert!(project.has(IN_BUILD_ROOT));
    }
}

#[test]
fn a_chosen_build_root_holds_the_only_one() {
    let project = gauge();
    test(&project, "--build-root build/tests").succeeds();
    assert!(project.has("build/tests/compile_commands.json") && !project.has(IN_BUILD));
}

#[test]
fn ceedlings_plugin_gets_its_file_with_what_ceedling_put_there() {
    let (project, artifact) =
        (gauge().with("project.yml", project_file("")), "build/artifacts/compile_commands.json");
    test(&project, "").succeeds();
    assert!(!project.has(artifact));

    let release = serde_json::json!([{ "directory": project.root(), "file": "src/main.c", "command": "cc src/main.c" }]);
    let project = project.with(artifact, release.to_string()).with("src/main.c", "");
    project.write("project.yml", project_file(":plugins: {:enabled: [compile_commands_json_db]}"));
    test(&project, "").succeeds();
    assert!(
        files(&project, artifact).contains("test/test_gauge.c")
            && project.read(artifact).contains("cc src/main.c")
    );
}

/// It finds the database as an editor's clangd does. `--check-lines` spares it a trial of each refactoring.
fn clangd(project: &Project, file: &Path) -> Outcome {
    run(project
        .command("clangd")
        .arg(format!("--check={}", file.display()))
        .args(["--check-lines=1", "--enable-config=false"]))
}

#[test]
#[ignore = "needs clangd"]
fn clangd_finds_no_error_in_the_examples() {
    let (project, mut checked) = (Project::copy_of("docs/examples"), 0);
    for example in std::fs::read_dir(project.root()).unwrap().map(|entry| entry.unwrap().path()) {
        // CMake builds that one, with other frameworks than Unity.
        if example.ends_with("frameworks") {
            continue;
        }
        run(project.command(HOST).current_dir(&example).args(["test", "--build-only"]));
        let Ok(json) = std::fs::read(example.join(IN_BUILD)) else { continue };
        for entry in serde_json::from_slice::<Vec<Value>>(&json).unwrap() {
            let file = example.join(entry["file"].as_str().unwrap());
            clangd(&project, &file).succeeds().says("Compile command from CDB").says(" 0 errors");
            checked += 1;
        }
    }
    assert!(checked >= 8, "{checked}");
}

#[test]
#[ignore = "needs clangd"]
fn clangd_finds_a_wrong_set_up() {
    let project = gauge();
    test(&project, "").succeeds();
    project.write("test/test_gauge.c", test_file("Mockadc.h", "adc_read_ExpectAndReturn(1, 2);"));
    clangd(&project, &project.path("test/test_gauge.c")).fails().says("too many arguments");
}
