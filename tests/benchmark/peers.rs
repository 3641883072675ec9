//! Beside fff, and beside CMock in a small CMake project.

use std::path::Path;

use crate::measure::{run_once, words};
use crate::project::compare;
use crate::side::Side;
use crate::{HOST, inputs};

/// `side` has the 200 fluent tests, and their mock in `both`.
pub fn print_beside_fff(side: &Side, fff: &Path) {
    let functions = inputs::functions("big", 200);
    side.write("fff.h", &std::fs::read_to_string(fff.join("fff.h")).unwrap());
    let fakes = |verb: &str| functions.iter().map(|function| function.fake(verb)).collect::<String>();
    side.write("fakes.h", &format!("#include \"fff.h\"\n#include \"big.h\"\n{}", fakes("DECLARE")));
    side.write("fakes.c", &format!("#include \"fakes.h\"\nDEFINE_FFF_GLOBALS\n{}", fakes("DEFINE")));
    let tests: String = functions.iter().map(inputs::Function::test_with_fake).collect();
    side.write("faked.c", &format!("#include \"unity.h\"\n#include \"fakes.h\"\n{}{tests}", inputs::DATA));
    side.generate("--syntax=fluent big.h");

    println!("\n| Compile | cmock-host | fff | Ratio |\n|---|---|---|---|");
    compare("200 fluent tests", &|| side.compile("mocks", "fluent.c"), &|| side.compile(".", "faked.c"));
    compare("The same with their mocks", &|| side.compile("mocks", "fluent.c mocks/Mockbig.c"), &|| {
        side.compile(".", "faked.c fakes.c")
    });
}

const CMAKE_LISTS: &str = r"cmake_minimum_required(VERSION 3.16)
project(small C)
add_custom_command(OUTPUT mocks/Mocksmall.c
  COMMAND ruby ${CMOCK}/lib/cmock.rb -o${CMAKE_SOURCE_DIR}/cmock.yml ${CMAKE_SOURCE_DIR}/small.h)
add_executable(small test.c main.c mocks/Mocksmall.c ${CMOCK}/src/cmock.c ${UNITY}/unity.c)
target_include_directories(small PRIVATE . ${CMAKE_BINARY_DIR}/mocks ${CMOCK}/src ${UNITY})
";

/// Builds one mock of ten functions and its tests, with the drop-in folder and with a checkout of CMock.
pub fn print_beside_checkout(checkout: &Path, unity: &Path) {
    let project = Side::new(vec![HOST.into()], Vec::new());
    let functions = inputs::functions("small", 10);
    project.write("small.h", &inputs::header(&functions));
    project.write("test.c", &inputs::test_file("small", &functions, false));
    project.write("main.c", "void setUp(void) {}\nvoid tearDown(void) {}\nint main(void) { return 0; }\n");
    project.write("CMakeLists.txt", CMAKE_LISTS);
    project.run_generator("runtime --drop-in drop-in", "nothing");
    let drop_in = project.path().join("drop-in");
    let builds = [("ours", &*drop_in, ""), ("lean", &drop_in, "-DCMOCK_NO_CLAUSES"), ("other", checkout, "")];
    for (name, cmock, flags) in builds {
        let mut command = words(&format!("cmake -B {name} -DCMAKE_C_FLAGS={flags}"));
        command.extend([format!("-DCMOCK={}", cmock.display()), format!("-DUNITY={}", unity.display())]);
        run_once(project.path(), &command);
    }
    let build = |name: &str| {
        run_once(project.path(), &words(&format!("cmake --build {name} --clean-first"))).milliseconds()
    };
    println!("\n| CMake, one small mock | Drop-in folder | CMock | Ratio |\n|---|---|---|---|");
    compare("From nothing", &|| build("ours"), &|| build("other"));
    compare("With `CMOCK_NO_CLAUSES`", &|| build("lean"), &|| build("other"));
}
