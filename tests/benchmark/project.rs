//! Whole projects: beside the least that any tool could take, and beside another test runner.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::HOST;
use crate::inputs::{self, Function};
use crate::measure::{in_turn, run_once, words};
use crate::side::Side;

/// Writes modules that each call two functions of a large SDK and of two neighbours, with ten tests for each.
///
/// `bare/` has the same tests with plain calls in place of the expectations.
pub fn write(project: &Side, modules: usize) {
    let declared = |name: &str, count| {
        let functions = inputs::functions(name, count);
        project.write(
            &format!("src/{name}.h"),
            &format!("{}int {name}_run(void);\n", inputs::header(&functions)),
        );
        functions
    };
    let sdk = declared("sdk", 300);
    let own: Vec<_> = (0..modules).map(|at| declared(&format!("m{at}"), 15)).collect();
    for at in 0..modules {
        let [near, far] = [1, 7].map(|step| (at + step) % modules);
        let needs = ["sdk".to_owned(), format!("m{near}"), format!("m{far}")];
        let called: Vec<&Function> = [&sdk, &own[near], &own[far]]
            .iter()
            .flat_map(|functions| [at * 7, at * 7 + 3].map(|nth| &functions[nth % functions.len()]))
            .collect();
        let includes = |prefix: &str| {
            needs.iter().map(|name| format!("#include \"{prefix}{name}.h\"\n")).collect::<String>()
        };
        let calls: String = called.iter().map(|function| format!("{}; ", function.call())).collect();
        let expectations: String =
            called.iter().map(|function| format!("{}; ", function.expectation())).collect();
        let (real, data) = (includes(""), inputs::DATA);
        project.write(
            &format!("src/m{at}.c"),
            &format!("{real}{data}int m{at}_run(void) {{ {calls}return 1; }}\n"),
        );

        let tests = |includes: String, body: &str| {
            let mut text =
                format!("#include \"unity.h\"\n#include \"m{at}.h\"\n{includes}{}", inputs::SHARED_DATA);
            for nth in 0..10 {
                writeln!(text, "void test_{nth}(void) {{ {body}TEST_ASSERT_EQUAL_INT(1, m{at}_run()); }}")
                    .unwrap();
            }
            text
        };
        project.write(&format!("test/test_m{at}.c"), &tests(includes("Mock"), &expectations));
        let runs: String = (0..10).map(|nth| format!("RUN_TEST(test_{nth}); ")).collect();
        let main = format!(
            "void setUp(void) {{}}\nvoid tearDown(void) {{}}\nint main(void) {{ {runs}return 0; }}\n"
        );
        project.write(&format!("bare/test_m{at}.c"), &(tests(real, &calls) + &main));
    }
}

/// Takes two figures in turn, and prints them as a row.
pub fn compare(name: &str, ours: &dyn Fn() -> f64, other: &dyn Fn() -> f64) {
    let taken = in_turn(&[ours, other], |take| take(), |value| *value);
    println!("| {name} | {:.0} ms | {:.0} ms | {:.2} |", taken[0], taken[1], taken[0] / taken[1]);
}

/// The floor is to compile the user's own code and Unity once, and to link.
pub fn print_beside_floor() {
    const MODULES: usize = 20;
    let project = Side::new(vec![HOST.into()], Vec::new());
    write(&project, MODULES);
    project.run_generator("runtime --harness bare", "nothing");
    let compile =
        |name: &str| project.run_compiler(&format!("-g -Isrc -Ibare -c {name}.c -o {name}.o")).milliseconds();
    let test_and_link = |at: usize| {
        let objects = format!("bare/test_m{at}.o src/m{at}.o bare/unity.o");
        let link = format!("{objects} -Wl,--unresolved-symbols=ignore-all -o bare/out");
        compile(&format!("bare/test_m{at}")) + project.run_compiler(&link).milliseconds()
    };
    let everything = || {
        compile("bare/unity")
            + (0..MODULES).map(|at| compile(&format!("src/m{at}")) + test_and_link(at)).sum::<f64>()
    };
    let test = |arguments: &str, removed: &str| project.run_generator(arguments, removed).milliseconds();

    println!("\n| 20 modules, 200 tests | cmock-host | Floor | Ratio |\n|---|---|---|---|");
    compare("From nothing", &|| test("test test", "build"), &everything);
    let edited = || {
        let text = project.read("test/test_m0.c");
        project.write("test/test_m0.c", &format!("{text}void test_more_{}(void) {{}}\n", text.len()));
        test("test test_m0.c", "nothing")
    };
    compare("After editing one test", &edited, &|| test_and_link(0));
}

/// A test that includes `MockAll.h`, over an SDK whose every header includes all the others, as a vendor's HAL does.
pub fn print_mock_all() {
    let project = Side::new(vec![HOST.into()], Vec::new());
    let names: Vec<_> = (0..40).map(|at| format!("part{at}")).collect();
    for name in &names {
        let header = inputs::header(&inputs::functions(name, 50));
        project.write(&format!("src/{name}.h"), &format!("#pragma once\n#include \"sdk.h\"\n{header}"));
    }
    let includes: String = names.iter().map(|name| format!("#include \"{name}.h\"\n")).collect();
    project.write("src/sdk.h", &format!("#pragma once\n{includes}"));
    let used = &inputs::functions("part0", 1)[0];
    project.write("src/app.h", "void app(void);\n");
    project.write(
        "src/app.c",
        &format!("#include \"sdk.h\"\n{}void app(void) {{ {}; }}\n", inputs::DATA, used.call()),
    );
    let includes = "#include \"unity.h\"\n#include \"app.h\"\n#include \"MockAll.h\"\n";
    let test = format!(
        "{includes}{}void test_app(void) {{ {}; app(); }}\n",
        inputs::SHARED_DATA,
        used.expectation()
    );
    project.write("test/test_app.c", &test);

    println!(
        "\n| MockAll.h over 2,000 functions | A comment edited | From nothing | Ratio |\n|---|---|---|---|"
    );
    let edited = || {
        project.write("test/test_app.c", &(project.read("test/test_app.c") + "/* More. */\n"));
        project.run_generator("test", "nothing").milliseconds()
    };
    project.run_generator("test", "build");
    compare("`test`", &edited, &|| project.run_generator("test", "build").milliseconds());
}

/// `other` builds and runs the same tests. Both work in a copy of the project, whose build root must be `build`.
pub fn print_beside_runner(folder: &Path, other: &str) {
    let copies = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        for copy in &copies {
            let path = copy.path().join(entry.path().strip_prefix(folder).unwrap());
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::copy(entry.path(), &path)).unwrap();
        }
    }
    let commands = [vec![HOST.into(), "test".into()], words(other)];
    let run = |side: usize| run_once(copies[side].path(), &commands[side]).milliseconds();
    let afresh = |side: usize| {
        let _ = fs::remove_dir_all(copies[side].path().join("build"));
        run(side)
    };
    println!("\n| {} | cmock-host | Other | Ratio |\n|---|---|---|---|", folder.display());
    compare("From nothing", &|| afresh(0), &|| afresh(1));
    compare("With nothing changed", &|| run(0), &|| run(1));
}
