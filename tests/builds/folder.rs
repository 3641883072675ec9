//! `cmock-host runtime` in folders that already hold something.

use super::{isolated, tool};
use crate::support::{HOST, Project, run};

const REAL: &str = "/* The user's own stand-in. */\n";

#[test]
fn the_stand_in_never_replaces_a_real_library() {
    for (real, absent, written) in [
        ("unity.h", "unity.c", "CException.c"),
        ("unity_internals.h", "unity_assert.h", "CException.h"),
        ("CException.c", "CException.h", "unity.c"),
    ] {
        let project = Project::new().with(real, REAL);
        project.host(["runtime", "--harness", "."]).succeeds().says("is kept");
        assert_eq!(project.read(real), REAL);
        assert!(!project.has(absent) && project.has(written) && project.has("cmock.c"), "{real}");
    }
}

#[test]
fn files_of_an_earlier_version_are_just_replaced() {
    for flags in [&["--harness", "--cmake"][..], &["--drop-in"], &["--ceedling"]] {
        let project = Project::new();
        let write = || run(isolated(&project, HOST).args(["runtime", "."]).args(flags)).succeeds();
        write();
        let contents = || Vec::from_iter(project.files().into_iter().map(|name| (project.read(&name), name)));
        let current = contents();
        for (text, name) in &current {
            project.write(name, format!("{text}/* older */"));
        }
        assert_eq!(write().text(), "");
        assert!(contents() == current, "{flags:?}");
    }
}

#[test]
fn displaced_files_of_cmock_are_kept() {
    let project = Project::new().with("rt/cmock.c", REAL);
    project.host(["runtime", "rt"]).succeeds().says("cmock.c.orig");
    assert!(project.read("rt/cmock.c").contains("CMock_Guts_MemFreeFinal"));

    for patched in [REAL, "/* Patched. */\n"] {
        project.write("rt/cmock.c", patched);
        project.host(["runtime", "rt"]).succeeds();
    }
    assert_eq!(project.read("rt/cmock.c.orig"), REAL);
    assert_eq!(project.read("rt/cmock.c.orig.orig"), "/* Patched. */\n");
}

#[test]
fn a_checkout_keeps_its_libraries_and_scripts_when_it_becomes_a_drop_in() {
    let kept = [
        "vendor/unity/src/unity.h",
        "vendor/unity/auto/generate_test_runner.rb",
        "vendor/unity/extras/memory/src/unity_memory.c",
        "vendor/c_exception/lib/CException.h",
        "scripts/create_mock.rb",
    ];
    let project = kept.iter().fold(Project::new(), |project, name| project.with(name, REAL));
    project.write("lib/cmock.rb", REAL);
    tool(&project, HOST, &["runtime", "--drop-in", "."]).succeeds();

    for name in kept.iter().chain(&["lib/cmock.rb.orig"]) {
        assert_eq!(project.read(name), REAL, "{name}");
    }
    assert!(project.read("lib/cmock.rb").contains("CmockHostProgram"));
    assert!(!project.has("vendor/unity/src/unity.c"));
}

#[test]
fn a_named_unity_takes_the_place_of_the_stand_in() {
    let parts =
        ["src/unity.h", "src/unity.c", "auto/generate_test_runner.rb", "extras/memory/src/unity_memory.h"];
    let project = parts.iter().fold(Project::new(), |project, name| project.with(format!("U/{name}"), REAL));
    let write = |unity: &str| {
        run(isolated(&project, HOST).args(["runtime", "--drop-in", "D"]).env("UNITY_DIR", unity))
    };

    write("U/auto").fails().says("holds no unity.h");
    assert!(!project.has("D"));
    write("").succeeds();
    assert!(project.read("D/vendor/unity/src/unity.h").contains("UNITY_STAND_IN"));
    write("U").succeeds();
    write("").succeeds();
    for name in parts {
        assert_eq!(project.read(format!("D/vendor/unity/{name}")), REAL, "{name}");
    }
}
