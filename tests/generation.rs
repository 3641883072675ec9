//! What the generator writes and refuses, apart from how its mocks behave.

use crate::support::Project;

const ORCHARD: &str = "typedef struct { int x; } tree_t;
typedef enum { SPRING, AUTUMN } season_t;
tree_t orchard_find(int (*matches)(const tree_t *), void *);
season_t orchard_season(void);
int (*orchard_picker(int row))(int);
int orchard_count (int row);
";

#[test]
fn a_skeleton_compiles_and_returns_zero_of_any_type() {
    let main = "#include \"orchard.h\"\nint main(void) { return orchard_find(0, 0).x || orchard_season() || orchard_picker(1); }";
    let project = Project::new().with("orchard.h", ORCHARD).with("main.c", main);
    project.host(["--skeleton", "orchard.h"]).succeeds();
    assert!(!project.has("mocks/Mockorchard.c"));
    crate::support::run(project.compiler().args(["main.c", "mocks/orchard.c", "-o", "test.out"])).succeeds();
    project.run_program(&[]).succeeds();
}

#[test]
fn a_skeleton_keeps_every_byte_of_an_existing_file_and_adds_only_what_it_lacks() {
    let own = b"\xEF\xBB\xBF#include \"orchard.h\"\r\n/* caf\xE9: season_t orchard_season(void) { } */\r\nint\r\norchard_count( int row ) { return row; } // no line end";
    let project = Project::new().with("orchard.h", ORCHARD).with("orchard.c", own);
    let complete = || {
        project.host(["--skeleton", "--skeleton_path=.", "orchard.h"]).succeeds();
        std::fs::read(project.path("orchard.c")).unwrap()
    };
    let completed = complete();
    let added = String::from_utf8(completed.strip_prefix(own).unwrap().to_vec()).unwrap();
    assert!(added.contains("orchard_season(") && !added.contains("orchard_count"), "{added}");
    assert_eq!(added.matches('\n').count(), added.matches("\r\n").count());
    assert_eq!(complete(), completed);
    project.compile(["orchard.c"]).succeeds();
}

#[test]
fn a_skeleton_knows_a_definition_in_any_style() {
    let header = "int old(int a, char *b);\nint plain(void);\nint absent(int);\nint off(void);";
    let own = "#include \"api.h\"\n#define PURE\nint absent(int) PURE;\n\
               int old(a, b)\nint a;\nchar *b;\n{ return a + *b; }\n\
               int plain(void) PURE { return absent(1); }\n#if 0\nint off(void) { return 1; }\n#endif\n";
    let project = Project::new().with("api.h", header).with("api.c", own);
    project.host(["--skeleton", "--skeleton_path=.", "api.h"]).succeeds();
    let added = project.read("api.c").strip_prefix(own).unwrap().to_owned();
    let has = |name: &str| added.contains(&format!(" {name}("));
    assert_eq!(["old", "plain", "absent", "off"].map(has), [false, false, true, true], "{added}");
    project.compile(["-w", "api.c"]).succeeds();
}

#[test]
fn a_skeleton_adds_a_function_that_a_macro_renames_only_once() {
    let project = Project::new().with("api.h", "#define start start_v2\nint start(void);\n");
    for _ in 0..2 {
        project.host(["--skeleton", "--skeleton_path=.", "api.h"]).succeeds();
    }
    assert_eq!(project.read("api.c").matches("start_v2(").count(), 1);
}

#[test]
fn output_does_not_depend_on_the_folder_or_the_order_of_plugins() {
    let generate = |plugins: &str| {
        let project = Project::new().with("orchard.h", ORCHARD).with("checks/own.h", "");
        let header = project.path("orchard.h").display().to_string();
        let helper = format!("--unity_helper_path={}", project.path("checks/own.h").display());
        project.host(["--plugins", plugins, &helper, &header]).succeeds();
        project.read("mocks/Mockorchard.h") + &project.read("mocks/Mockorchard.c")
    };
    let mock = generate("ignore,capture,array,callback");
    assert!(mock.contains("#include \"../checks/own.h\""), "{mock}");
    assert_eq!(mock, generate("callback,array,fluent,capture,ignore,ignore"));
}

#[test]
fn options_that_rule_each_other_out_are_refused_and_nothing_is_written() {
    let project = Project::new().with("orchard.h", ORCHARD);
    for (options, words) in [
        (&["--plugins=ignore,ignore_stateless"][..], "cannot be used together"),
        (&["--plugins=cexception", "--exclude_setjmp_h=true"], "exclude_setjmp_h"),
        (&["--plugins=ignore_stateless", "--fail_on_unexpected_calls=false"], "needs the `:ignore` plugin"),
        (&["--plugins=ignor"], "did you mean `ignore`"),
        (&["--only=[a"], "bad pattern"),
        (&["--unity_helper_path=gone.h"], "gone.h"),
    ] {
        project.host(options.iter().chain(&["orchard.h"])).exits_with(1).says(words);
        assert_eq!(project.files(), ["orchard.h"]);
    }
}

#[test]
fn without_memcmp_only_structs_unions_and_unseen_types_need_an_assertion() {
    let header = "typedef enum { A } e_t; typedef long long wide_t; typedef struct { int x; } s_t; struct opaque;
                  s_t fine(e_t e, wide_t *wide, struct opaque *handle);\nvoid bad(int first,\n  const s_t *s);\n";
    let project = Project::new().with("a.h", header);
    project
        .host(["--memcmp_if_unknown=false", "a.h"])
        .exits_with(1)
        .says("no assertion for `s_t`")
        .says("a.h:4:");
    project.host(["--memcmp_if_unknown=false", "--skip=bad", "a.h"]).succeeds();
}

#[test]
fn an_inline_copy_never_takes_the_place_of_its_header() {
    let inline = "static inline int twice(int x) { return 2 * x; }\n";
    let project = Project::new().with("inline.h", inline).with("plain.h", "int once(int x);\n");
    let options = ["--treat_inlines=include", "--mock_path=."];
    project.host(options.iter().chain(&["plain.h"])).succeeds();
    project.host(options.iter().chain(&["inline.h"])).exits_with(1).says("would be overwritten");
    assert_eq!(project.read("inline.h"), inline);
}

#[test]
fn a_header_whose_functions_are_all_inline_says_how_to_mock_them() {
    let project = Project::new().with("a.h", "static inline int a(void) { return 1; }\n");
    project.host(["a.h"]).succeeds().says("such as `a`, set `:treat_inlines: :include`");
}

#[test]
fn a_header_whose_functions_are_all_extern_says_how_to_mock_them() {
    let project = Project::new().with("a.h", "extern int a(void);\n");
    project
        .host(["a.h"])
        .succeeds()
        .says("No function prototypes found by CMock in a")
        .says(":treat_externs");
    project.host(["--when_no_prototypes=error", "a.h"]).exits_with(1);
}

#[test]
fn too_many_parameters_are_refused_at_the_function() {
    let declare = |count| format!("\nvoid wide({});\n", vec!["int"; count].join(", "));
    let project = Project::new().with("most.h", declare(254)).with("more.h", declare(255));
    project.host(["most.h"]).succeeds();
    project.compile(["mocks/Mockmost.c"]).succeeds();
    project.host(["more.h"]).exits_with(1).says("limit of 254 parameters").says("more.h:2:");
}

#[test]
fn the_model_has_resolved_types_and_sizes() {
    let header = "typedef struct { unsigned ready : 1; float gain; } state_t;\nint read_state(state_t *states, int len, ...);\n";
    let printed = Project::new().with("a.h", header).host(["model", "a.h"]).succeeds().stdout;
    let model: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let type_of = |id: &serde_json::Value| &model["types"][id.as_u64().unwrap() as usize - 1];
    let function = &model["functions"][0];
    assert_eq!((&function["line"], &function["is_variadic"]), (&2.into(), &true.into()));
    assert_eq!(function["parameters"][0]["sized_by"], 1);
    let state = type_of(&type_of(&function["parameters"][0]["type"])["target"]);
    assert_eq!((&state["spelling"], &state["members"][0]["name"]), (&"state_t".into(), &"ready".into()));
    assert_eq!(type_of(&state["members"][1]["type"])["kind"], "floating");
}

#[test]
fn a_mock_reads_as_in_its_snapshot() {
    let header = "#include <stddef.h>\ntypedef struct { int rpm; } curve_t;\n\
                  int pump_run(const curve_t *curve, char *log, size_t size);\nvoid pump_stop(void);\n";
    let project = Project::new().with("pump.h", header);
    project.host(["--syntax=both", "--plugins=ignore,return_thru_ptr", "pump.h"]).succeeds();
    insta::assert_snapshot!("mock", project.read("mocks/Mockpump.h") + &project.read("mocks/Mockpump.c"));
}

#[test]
#[cfg(unix)]
fn a_pipe_is_written_to_and_not_replaced() {
    use std::os::unix::fs::FileTypeExt;

    let project = Project::new().with("api.h", "int f(void);");
    let pipe = project.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(|| std::fs::read_to_string(pipe).unwrap());
    project.host(["--depfile=pipe", "api.h"]).succeeds();
    assert!(project.path("pipe").metadata().unwrap().file_type().is_fifo());
    assert!(reader.join().unwrap().contains("api.h"));
}

#[test]
fn a_mock_without_a_prefix_replaces_only_a_mock() {
    let real = "void pump_stop(void) {}\n";
    let project = Project::new().with("include/pump.h", "void pump_stop(void);\n").with("src/pump.c", real);
    let mock_into =
        |folder: &str| project.host(["--mock_prefix=", &format!("--mock_path={folder}"), "include/pump.h"]);
    mock_into("src").exits_with(1).says("pump.c is no mock, and would be overwritten");
    assert_eq!(project.read("src/pump.c"), real);
    assert!(!project.path("src/pump.h").exists());

    mock_into("mocks").succeeds();
    project.write("include/pump.h", "void pump_start(void);\n");
    mock_into("mocks").succeeds();
    assert!(project.read("mocks/pump.c").contains("pump_start"));
}
