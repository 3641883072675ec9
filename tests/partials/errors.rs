//! Each mistake is refused with the module and the functions at fault, and nothing is written.

use cmock_host::base::source::Source;
use cmock_host::c::CFile;
use cmock_host::config::Options;
use cmock_host::partials::{self, Request};

use super::*;

const VALVE: &str = "
    int sense(void);
    static int pressure(void) { return sense(); }
    static int flow(void) { return 1; }
    int open_it(void) { return pressure() + flow(); }
    int close_it(void) { return 0; }
    #if 0
    int purge(void) { return 0; }
    #endif";

#[track_caller]
fn is_refused(project: &Project, texts: &[&str]) {
    texts.iter().fold(generate(project, &[]).exits_with(1), |outcome, text| outcome.says(text));
    assert!(!project.has("partials"));
}

/// Each line of `directives` that names a `_MODULE` macro is included.
#[track_caller]
fn refuses(directives: &[&str], texts: &[&str]) {
    let line = |text: &&str| format!("{}{text}\n", if text.contains("MODULE(") { "#include " } else { "" });
    let test = test_file(&directives.iter().map(line).collect::<String>(), "");
    is_refused(
        &Project::new().with("valve.c", VALVE).with("test.c", test),
        &[texts, &["test.c:", "valve"]].concat(),
    );
}

#[test]
fn a_second_module_macro_on_one_side() {
    refuses(
        &["MOCK_PARTIAL_ALL_MODULE(valve)", "MOCK_PARTIAL_ALL_MODULE(valve)"],
        &["test.c:4", "keep one `MOCK_`"],
    );
}

#[test]
fn a_config_without_a_module_macro_or_without_a_function() {
    refuses(&["TEST_PARTIAL_CONFIG(valve, flow, -sense)"], &["no `_MODULE` macro", "`flow`, `sense`"]);
    refuses(&["TEST_PARTIAL_ALL_MODULE(valve)", "MOCK_PARTIAL_CONFIG(valve)"], &["names no function"]);
}

#[test]
fn an_empty_set_without_an_addition_or_with_a_subtraction() {
    refuses(&["MOCK_PARTIAL_MODULE(valve)"], &["starts empty"]);
    let directives = ["TEST_PARTIAL_MODULE(valve)", "TEST_PARTIAL_CONFIG(valve, flow, -open_it, -close_it)"];
    refuses(&directives, &["`open_it`, `close_it` of module `valve` cannot be subtracted"]);
}

#[test]
fn an_addition_to_all() {
    let directives = ["MOCK_PARTIAL_ALL_MODULE(valve)", "MOCK_PARTIAL_CONFIG(valve, flow, +open_it)"];
    refuses(&directives, &["`flow`, `open_it` of module `valve` cannot be added"]);
}

#[test]
fn a_subtraction_of_the_wrong_visibility() {
    let directives = ["TEST_PARTIAL_PUBLIC_MODULE(valve)", "TEST_PARTIAL_CONFIG(valve, -flow, -pressure)"];
    refuses(&directives, &["`flow` of module `valve` is private", "`pressure` of module `valve` is private"]);
    refuses(
        &["MOCK_PARTIAL_PRIVATE_MODULE(valve)", "MOCK_PARTIAL_CONFIG(valve, -open_it)"],
        &["`open_it` of module `valve` is public"],
    );
}

#[test]
fn a_function_that_the_module_lacks() {
    let directives = ["TEST_PARTIAL_MODULE(valve)", "TEST_PARTIAL_CONFIG(valve, Open_It, purge, sense)"];
    refuses(
        &directives,
        &["`open_it` differs only in letter case", "no function `purge`", "`sense` cannot be tested"],
    );
}

#[test]
fn a_function_both_added_and_subtracted() {
    let directives = [
        "TEST_PARTIAL_PRIVATE_MODULE(valve)",
        "TEST_PARTIAL_CONFIG(valve, flow)",
        "TEST_PARTIAL_CONFIG(valve, -flow)",
    ];
    refuses(&directives, &["`flow` of module `valve` cannot be both added and subtracted"]);
}

#[test]
fn functions_both_tested_and_mocked() {
    let directives = ["TEST_PARTIAL_ALL_MODULE(valve)", "MOCK_PARTIAL_PRIVATE_MODULE(valve)"];
    refuses(&directives, &["`pressure`, `flow` of module `valve` would be both tested and mocked"]);
}

#[test]
fn a_module_with_neither_file() {
    refuses(&["TEST_PARTIAL_ALL_MODULE(valves)"], &["neither valves.h", "nor valves.c"]);
}

#[test]
fn a_directive_that_is_not_well_formed() {
    refuses(&["TEST_PARTIAL_ALL_MODULE(src/valve.c)"], &["no quotes, folder or extension"]);
    refuses(&["TEST_PARTIAL_ALL_MODULE (valve)"], &["must follow `#include`"]);
    refuses(&["TEST_PARTIAL_MODULE(valve)", "TEST_PARTIAL_CONFIG(valve, flow -sense)"], &["`flow -sense`"]);
    refuses(&["TEST_PARTIAL_MODULE(valve)", "TEST_PARTIAL_CONFIG(valve, flow"], &["no closing parenthesis"]);
    refuses(
        &["TEST_PARTIAL_ALL_MODULE(valve)", "#define LESS TEST_PARTIAL_CONFIG(valve, -flow)"],
        &["inside a directive"],
    );
}

#[test]
fn directives_without_ceedling_h() {
    for test in [
        ALL.into(),
        format!("{ALL}\n#include \"ceedling.h\""),
        format!("#if 0\n#include \"ceedling.h\"\n#endif\n{ALL}"),
    ] {
        is_refused(
            &Project::new().with("m.c", "").with("test.c", test),
            &["test.c uses", "does not include ceedling.h"],
        );
    }
}

#[test]
fn directives_in_a_project_without_partials() {
    let project = module("", ALL, "");
    let request = Request {
        test: &project.path("test.c"),
        options: &Options::default(),
        templates: &Default::default(),
        sources: &[project.path("m.c")],
        source_extension: ".c",
        header_extension: ".h",
        folder: &project.path("partials"),
        is_enabled: false,
    };
    let error = partials::generate(&CFile::new(&Source::read(request.test).unwrap()), &request)
        .unwrap_err()
        .to_string();
    assert!(error.contains("test.c uses") && error.contains(":use_partials"), "{error}");
}

#[test]
fn a_module_that_cannot_be_read() {
    is_refused(&module("#include \"absent.h\"", ALL, ""), &["module `m`", "absent.h"]);
    is_refused(&module("int f(void)\n{\n    return (1;\n}", ALL, ""), &["module `m`", "m.c:4", "no partner"]);
    is_refused(&module(b"\xFF\xFEi\0n\0t\0", ALL, ""), &["m.c", "UTF-16"]);
    let deep = format!("int x = {}1{};", "(".repeat(5000), ")".repeat(5000));
    is_refused(&module(deep, ALL, ""), &["m.c:1", "256 levels"]);
    let deep = format!("void f(void) {{ static int x; {} x++; }}", "if (x) ".repeat(5000));
    is_refused(&module(deep, ALL, ""), &["m.c:1", "256 levels"]);
}

#[test]
fn a_header_that_a_flag_includes_before_it_can_be_altered() {
    let header = "#ifndef M_H\n#define M_H\nstatic inline int one(void) { return 1; }\n#endif";
    let project = module("#include \"m.h\"", ALL, "").with("m.h", header);
    generate(&project, &["--", "-include", "m.h"]).exits_with(1).says("m.h").says("-include");
}
