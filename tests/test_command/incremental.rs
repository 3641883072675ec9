//! A run does no work twice, and is never stale.

use std::fs::{self, File};

use super::*;

/// A project whose test fails with the value of `LEVEL` in `level.h`.
fn level_project() -> Project {
    Project::new()
        .with("project.yml", ":paths: {:test: [test], :source: [src], :include: [first, second]}")
        .with("first/other.h", "")
        .with("second/level.h", "#define LEVEL 1\n")
        .with("second/tank.h", "int tank_level(void);\n")
        .with("src/tank.c", "#include \"level.h\"\nint tank_level(void) { return LEVEL; }\n")
        .with("test/test_tank.c", test_file("tank.h", "TEST_ASSERT_EQUAL_INT(0, tank_level());"))
}

#[test]
fn identical_objects_are_built_once_and_only_changes_are_rebuilt() {
    let project = gauge_in(".").with("test_a.c", test_file("gauge.h Mockadc.h", WITH_MOCK));
    test(&project, "").succeeds();
    test(&project, "").succeeds().says(NO_WORK);
    project.write("test_b.c", test_file("gauge.h Mockadc.h", WITH_MOCK));
    test(&project, "").succeeds().says("Generated for 1 test file, compiled 1, linked 1.");
    project.write("gauge.c", project.read("gauge.c"));
    test(&project, "").succeeds().says(NO_WORK);
    project.write("gauge.c", project.read("gauge.c").replace("2 *", "3 *"));
    test(&project, "")
        .exits_with(1)
        .says("FAILED: 2")
        .says("Generated for 0 test files, compiled 1, linked 2.");
    assert_eq!(project.files().iter().filter(|name| name.ends_with("/gauge.o")).count(), 1);
}

#[test]
fn sources_are_compiled_again_only_for_defines_that_they_use() {
    let statements = "TEST_ASSERT_EQUAL_DOUBLE(1, 1);";
    let project = Project::new().with("test_a.c", test_file("", statements));
    test(&project, "").exits_with(1).says("Double Precision Disabled");
    test(&project, "-DUNRELATED").exits_with(1).says("compiled 0,");
    test(&project, "-DUNITY_INCLUDE_DOUBLE").succeeds().says("compiled 3,");
    test(&project, "-DUNITY_INCLUDE_DOUBLE").succeeds().says(NO_WORK);
}

#[test]
fn a_define_whose_name_is_pasted_counts() {
    let project = level_project()
        .with("second/level.h", "#define SETTING(name) CONFIG_##name\n#define LEVEL SETTING(DEPTH)\n");
    test(&project, "-DCONFIG_DEPTH=1").says("Was 1");
    test(&project, "-DCONFIG_DEPTH=2").says("Was 2").says("compiled 1,");
}

#[test]
fn a_test_may_use_the_runners_names_and_sees_its_own_path() {
    let statements = "TEST_ASSERT_EQUAL_STRING(\"test/test_a.c\", __FILE__);";
    let project = Project::new().with("test/test_a.c", test_file("", statements));
    test(&project, "").succeeds();
    project.write("test/test_a.c", test_file("", statements) + "int run_test;\n");
    test(&project, "").succeeds().does_not_say("run_test");
    test(&project, "").succeeds().says(NO_WORK);
}

#[test]
fn content_counts_even_if_size_and_time_stay() {
    let project = level_project();
    test(&project, "").says("Was 1");
    let header = project.path("second/level.h");
    let time = fs::metadata(&header).unwrap().modified().unwrap();
    project.write("second/level.h", "#define LEVEL 2\n");
    File::options().write(true).open(&header).unwrap().set_modified(time).unwrap();
    test(&project, "").says("Was 2");
}

#[test]
fn a_new_file_that_hides_an_old_one_is_noticed() {
    let project = level_project();
    test(&project, "").says("Was 1");
    project.write("first/unrelated.h", "");
    test(&project, "").says(NO_WORK);
    project.write("first/level.h", "#define LEVEL 2\n");
    test(&project, "").says("Was 2");
    project.write(
        "src/level.h",
        "#if __has_include(<more/extra.h>)\n#define LEVEL 4\n#else\n#define LEVEL 3\n#endif\n",
    );
    test(&project, "").says("Was 3");
    project.write("second/more/extra.h", "");
    test(&project, "").says("Was 4");
    fs::remove_file(project.path("src/level.h")).unwrap();
    test(&project, "").says("Was 2");
}

#[test]
fn flags_and_the_files_that_they_name_count() {
    let project = level_project().with("second/level.h", "").with("flags.txt", "-DLEVEL=3");
    test(&project, "-DLEVEL=1").says("Was 1");
    test_with(&project, &[("CFLAGS", "@flags.txt")], "").says("Was 3");
    project.write("flags.txt", "-DLEVEL=4");
    test_with(&project, &[("CFLAGS", "@flags.txt")], "").says("Was 4");
}

#[test]
fn mocks_follow_their_headers_and_options() {
    let project = gauge_in(".").with("test_a.c", test_file("gauge.h Mockadc.h", WITH_MOCK));
    test(&project, "").succeeds();
    project.write("adc.h", "int adc_read(void);\nvoid adc_stop(void);\n");
    project.write(
        "gauge.c",
        "#include \"adc.h\"\nint gauge_read(void) { adc_stop(); return 2 * adc_read(); }\n",
    );
    test(&project, "").exits_with(1).says("Function adc_stop");
    test(&project, "--skip=adc_read").exits_with(1);
}

#[test]
fn a_header_copy_reaches_only_the_tests_that_mock_it() {
    let project = Project::new()
        .with("project.yml", project_file(":cmock: {:treat_inlines: :include}"))
        .with("src/hal/adc.h", "static inline int adc_read(void) { return 1; }\n")
        .with("src/gauge.h", "int gauge_read(void);\n")
        .with("src/gauge.c", "#include \"adc.h\"\nint gauge_read(void) { return 2 * adc_read(); }\n")
        .with("test/test_a.c", test_file("gauge.h", WITH_REAL))
        .with("test/test_b.c", test_file("gauge.h Mockadc.h", WITH_MOCK));
    test(&project, "").succeeds();
    project.write("test/test_b.c", test_file("gauge.h", WITH_REAL));
    test(&project, "").succeeds();
}

#[test]
fn damaged_products_are_made_again() {
    let project = gauge_in(".").with("test_a.c", test_file("gauge.h Mockadc.h", WITH_MOCK));
    test(&project, "").succeeds();
    for ending in ["gauge.o", ".out", "Mockadc.c", "_runner.c", ".plan", ".link", "cmock.h"] {
        for name in project.files().iter().filter(|name| name.ends_with(ending)) {
            project.write(name, "");
        }
        test(&project, "").succeeds().says("PASSED: 1");
    }
}

#[test]
fn a_failed_build_never_runs_the_old_executable() {
    let project = level_project().with("second/level.h", "#define LEVEL 0\n");
    test(&project, "").succeeds();
    fs::remove_file(project.path("src/tank.c")).unwrap();
    for _ in 0..2 {
        test(&project, "").exits_with(1).says("cannot link").says("PASSED: 0");
    }
}

#[test]
fn a_changed_library_is_linked_again() {
    let project = level_project().with(
        "project.yml",
        ":paths: {:test: [test], :include: [second], :libraries: [first]}\n:libraries: {:test: [tank]}",
    );
    for level in ["5", "6"] {
        project.write("tank.c", format!("int tank_level(void) {{ return {level}; }}\n"));
        run(crate::support::compiler().current_dir(project.root()).args(["-c", "tank.c"])).succeeds();
        run(project.command("ar").args(["rcs", "first/libtank.a", "tank.o"])).succeeds();
        test(&project, "").says(&format!("Was {level}"));
    }
}

/// Runs under a compiler wrapper, which does `action` once, just after it has compiled `tank.c`.
#[cfg(unix)] // It needs `sh`.
fn run_with_mishap(project: &Project, action: &str) -> impl Fn() -> Outcome {
    let script = format!(
        "cc \"$@\" || exit\ncase \"$*\" in *src/tank.c*) if mkdir happened 2>&-; then {action}; fi;; esac\n"
    );
    project.write("wrapper.sh", script);
    || test_with(project, &[("CC", "sh wrapper.sh")], "-j1")
}

#[cfg(unix)] // It needs `sh`.
#[test]
fn an_edit_during_the_build_is_not_missed() {
    let project = level_project();
    let run = run_with_mishap(&project, "echo '#define LEVEL 2' >second/level.h");
    run().says("Was 1");
    run().says("Was 2");
}

#[cfg(unix)] // It needs `sh`.
#[test]
fn an_interrupted_run_fools_no_later_one() {
    let project = level_project();
    let run = run_with_mishap(&project, "for last; do :; done; echo half >\"$last\"; kill -9 $PPID");
    assert_eq!(run().status, None);
    run().says("Was 1");
    run().says(NO_WORK);
}

#[test]
fn the_users_depfile_flags_hide_no_header() {
    let project = Project::new()
        .with("flags.txt", "-MMD")
        .with("test_a.c", test_file("level.h", "TEST_ASSERT_EQUAL_INT(0, LEVEL);"));
    for flags in ["-MMD -MP -MF mine.d", "-Wp,-MMD,mine.d", "@flags.txt"] {
        let variables = [("CFLAGS", &*format!("{flags} -isystem sdk"))];
        for level in [1, 2] {
            project.write("sdk/level.h", format!("#define LEVEL {level}\n"));
            test_with(&project, &variables, "").says(&format!("Was {level}"));
        }
        let work = if flags.starts_with('@') { "compiled 0, linked 1" } else { NO_WORK };
        test_with(&project, &variables, "").says(work);
    }
}

#[test]
#[ignore = "needs tcc"]
fn a_define_that_only_a_system_header_uses_counts_with_tcc() {
    let project =
        Project::new().with("test_a.c", "#include <assert.h>\n".to_owned() + &test_file("", "assert(0);"));
    test_with(&project, &[("CC", "tcc")], "-DNDEBUG").succeeds();
    test_with(&project, &[("CC", "tcc")], "").exits_with(1).says("Test crashed");
}

#[test]
fn a_header_that_a_macro_asks_for_is_noticed() {
    let choice = "#define LEVEL 2\n#else\n#define LEVEL 1\n#endif\n";
    for question in [
        "#define LOCAL \"local.h\"\n#if __has_include(LOCAL)",
        "#define HAS(name) __has_include(<name.h>)\n#if HAS(local)",
    ] {
        let project = level_project().with("second/level.h", format!("{question}\n{choice}"));
        test(&project, "").says("Was 1");
        project.write("second/local.h", "");
        test(&project, "").says("Was 2");
        project.write("second/level.h", format!("#if defined(__has_include)\n{choice}"));
        test(&project, "");
        test(&project, "").says(NO_WORK);
    }
}

#[cfg(target_os = "linux")] // Its assembly is for ELF.
#[test]
fn data_that_the_assembler_reads_counts() {
    let source = r#"__asm__(".pushsection .rodata\nblob: .incbin \"level.bin\"\n.popsection");
        extern const char blob[];
        int tank_level(void) { return blob[0]; }"#;
    let project = level_project().with("src/tank.c", source);
    for level in [1, 2] {
        project.write("level.bin", [level]);
        test(&project, "").says(&format!("Was {level}"));
    }
}

#[cfg(target_os = "linux")] // It uses linker scripts and thin archives as ELF has them.
#[test]
fn an_object_that_the_linker_reaches_through_another_file_counts() {
    let project = Project::new()
        .with("test_a.c", test_file("", "int level(void); TEST_ASSERT_EQUAL_INT(0, level());"))
        .with("libscript.a", "INPUT(level.o)\n")
        .with("objects.txt", "level.o\n");
    for libraries in ["-L. -lthin", "libthin.a", "-L. -lscript", "-Wl,@objects.txt", "-L. -Wl,-lthin"] {
        for level in [1, 2] {
            project.write("level.c", format!("int level(void) {{ return {level}; }}\n"));
            run(crate::support::compiler().current_dir(project.root()).args(["-c", "level.c"])).succeeds();
            if !project.has("libthin.a") {
                run(project.command("ar").args(["rcsT", "libthin.a", "level.o"])).succeeds();
            }
            test_with(&project, &[("LDLIBS", libraries)], "").says(&format!("Was {level}"));
        }
    }
}
