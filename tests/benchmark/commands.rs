//! How each command's time and memory grow, from a usual input to one of ten times the size.

use crate::measure::{Cost, fastest};
use crate::side::Side;
use crate::{HOST, inputs};

/// A row's name, the arguments, and what is removed before each run. Under `test`, all has been built before.
const COMMANDS: [(&str, &str, &str); 9] = [
    ("`check`", "check --syntax=fluent -Isrc test/test_fluent.c", "nothing"),
    ("`migrate`", "migrate test/test_green.c", "nothing"),
    ("`new`", "new src/fresh.c", "test/test_fresh.c"),
    ("`test`", "test test_green.c", "nothing"),
    ("`test`, all failing", "test --graceful-fail test_red.c", "nothing"),
    ("`test --coverage`", "test --coverage test_green.c", "nothing"),
    ("`test --trace`", "test --trace test_green.c", "nothing"),
    ("`test --suggest`", "test --suggest --graceful-fail test_red.c", "nothing"),
    ("`test --html`, all failing", "test --html page.html --graceful-fail test_red.c", "nothing"),
];

/// One module with this many functions, each of which calls one mocked function and has one test.
fn project(count: usize) -> Side {
    let project = Side::new(vec![HOST.into()], Vec::new());
    let functions = inputs::functions("sdk", count);
    let each = |text: &dyn Fn(usize, &inputs::Function) -> String| {
        functions.iter().enumerate().map(|(at, function)| text(at, function)).collect::<String>()
    };
    project.write("src/sdk.h", &inputs::header(&functions));
    for module in ["app", "fresh"] {
        project.write(&format!("src/{module}.h"), &each(&|at, _| format!("void {module}_{at}(void);\n")));
        let bodies =
            each(&|at, function| format!("void {module}_{at}(void)\n{{\n    {};\n}}\n", function.call()));
        let source = format!("#include \"{module}.h\"\n#include \"sdk.h\"\n{}{bodies}", inputs::DATA);
        project.write(&format!("src/{module}.c"), &source);
    }
    let start =
        format!("#include \"unity.h\"\n#include \"app.h\"\n#include \"Mocksdk.h\"\n{}", inputs::SHARED_DATA);
    let green = each(&|at, function| {
        format!("void test_{at}(void)\n{{\n    {};\n    app_{at}();\n}}\n", function.expectation())
    });
    project.write("test/test_green.c", &format!("{start}{green}"));
    project.write(
        "test/test_red.c",
        &(start + &each(&|at, _| format!("void test_{at}(void) {{ app_{at}(); }}\n"))),
    );
    project.write("test/test_fluent.c", &inputs::test_file("sdk", &functions, true));
    project
}

pub fn print() {
    let projects = [200, 2000].map(project);
    println!("\n| Command | 200 functions and tests | 2,000 |\n|---|---|---|");
    for (name, arguments, removed) in COMMANDS {
        let [usual, large] = projects.each_ref().map(|project| {
            project.run_generator(arguments, removed);
            let Cost { cpu, megabytes, .. } = fastest(|| project.run_generator(arguments, removed));
            format!("{:.0} ms, {megabytes:.0} MB", cpu * 1e3)
        });
        println!("| {name} | {usual} | {large} |");
    }
}
