//! Partials, built as another build system would: from what `cmock-host partials` prints.

mod command;
mod errors;
mod functions;
mod headers;
mod random;
mod variables;

use crate::support::{Outcome, Project};

/// A test file with these directives and one test.
fn test_file(directives: &str, body: &str) -> String {
    format!(
        "#include \"unity.h\"\n#include \"ceedling.h\"\n{directives}\nvoid test_it(void)\n{{\n{body}\n}}\n"
    )
}

/// Module `m` without a header, and a test of file.
fn module(source: impl AsRef<[u8]>, directives: &str, body: &str) -> Project {
    Project::new().with("m.c", source).with("test.c", test_file(directives, body))
}

const ALL: &str = "#include TEST_PARTIAL_ALL_MODULE(m)";
const PUBLIC_OVER_MOCKS: &str =
    "#include TEST_PARTIAL_PUBLIC_MODULE(m)\n#include MOCK_PARTIAL_PRIVATE_MODULE(m)";

fn generate(project: &Project, arguments: &[&str]) -> Outcome {
    project.host(["partials", "test.c"].iter().chain(arguments))
}

/// Generates and compiles under strict flags, and links with the other sources of the root folder.
fn build(project: &Project, arguments: &[&str]) -> Outcome {
    let changes = generate(project, arguments).succeeds().stdout;
    let listed = |kind: &str| -> Vec<String> {
        let paths = changes.lines().filter_map(|line| line.strip_prefix(kind)?.strip_prefix(' '));
        paths.map(|path| path.trim_start_matches("./").to_owned()).collect()
    };
    let flagged = |flag: &str, kind: &str| -> Vec<String> {
        listed(kind).into_iter().flat_map(|path| [flag.to_owned(), path]).collect()
    };
    let mocks = listed("add-mock");
    let names: Vec<_> =
        mocks.iter().map(|path| std::path::Path::new(path).file_stem().unwrap().display()).collect();
    let each = |verb: &str| {
        names.iter().map(|name| format!("{name}_{verb}();").replace('-', "_")).collect::<String>()
    };
    let includes: String = names.iter().map(|name| format!("#include \"{name}.h\"\n")).collect();
    let (init, verify) = (each("Init"), each("Verify"));
    let main = format!(
        "#include \"unity.h\"\n{includes}void test_it(void);\n\
         void setUp(void) {{ {init} }}\nvoid tearDown(void) {{ {verify} }}\n\
         int main(void) {{ UNITY_BEGIN(); RUN_TEST(test_it); return UNITY_END(); }}\n"
    );
    project.write("main.c", main);

    // The generated ceedling.h must come before the runtime's.
    let folders =
        [flagged("-iquote", "include-path"), flagged("-I", "include-path"), listed("flag")].concat();
    let flags: Vec<_> =
        arguments.iter().skip_while(|word| **word != "--").skip(1).map(ToString::to_string).collect();
    let test_side = [&["test.c".into(), "main.c".into()], &mocks[..]].concat();
    project
        .compile([&folders[..], &flags, &flagged("-include", "force-include"), &test_side].concat())
        .succeeds();
    let objects = ["test".into(), "main".into()].into_iter().chain(names.iter().map(ToString::to_string));
    let mut others = project.files();
    others.retain(|file| {
        file.ends_with(".c")
            && !file.contains('/')
            && !test_side.contains(file)
            && !listed("drop").contains(file)
    });
    project.build([folders, flags, listed("add"), others, objects.map(|stem| stem + ".o").collect()].concat())
}

fn run(project: &Project, arguments: &[&str]) -> Outcome {
    build(project, arguments).succeeds();
    project.run_program(&[])
}

#[track_caller]
fn passes(project: &Project) {
    run(project, &[]).succeeds().says("test_it:PASS");
}
