//! Compilers that do not take gcc's flags.

use super::{OWN_OUTPUT, explains_every_verdict, project};
use crate::support::{Outcome, Project, run};

/// In place of Microsoft's headers, which only Visual Studio has.
const C_LIBRARY: &str = "#pragma once
    #include <stddef.h>
    typedef long long jmp_buf[32];
    int setjmp(jmp_buf); __declspec(noreturn) void longjmp(jmp_buf, int); int putchar(int);
    void *memcpy(void *, const void *, size_t); void *memset(void *, int, size_t);";

fn clang_cl(project: &Project, arguments: &[&str]) -> Outcome {
    for header in ["math.h", "setjmp.h", "stdio.h", "stdlib.h", "string.h"] {
        project.write(format!("library/{header}"), "#include <all.h>");
    }
    project.write("library/all.h", C_LIBRARY);
    let mode = ["--driver-mode=cl", "--target=x86_64-pc-windows-msvc", "/imsvc", "library"];
    run(project.command("clang").args(mode).args(["/W4", "/WX", "/c", "/I."]).args(arguments))
}

#[test]
#[ignore = "needs clang"]
fn both_syntaxes_compile_with_clang_cl() {
    for syntax in ["legacy", "fluent"] {
        let sources = ["cmock.c", "unity.c", "CException.c", "Mocksensor.c", &format!("{syntax}.c")];
        clang_cl(&project(syntax), &sources).succeeds();
    }
}

#[test]
#[ignore = "needs clang"]
fn the_old_preprocessor_of_msvc_is_refused() {
    let project = project("fluent");
    let as_msvc = |flag| clang_cl(&project, &["/E", "/U__clang__", flag, "Mocksensor.c"]);
    as_msvc("/D_MSVC_TRADITIONAL=1").fails().says("Compile with /Zc:preprocessor");
    as_msvc("/U_MSVC_TRADITIONAL").fails().says("Compile with /Zc:preprocessor");
    as_msvc("/D_MSVC_TRADITIONAL=0").succeeds();
}

#[test]
#[ignore = "needs sdcc and its simulator"]
fn both_syntaxes_work_with_sdcc() {
    const CHIP: [&str; 2] = ["-mstm8", "--model-large"];
    let project = project("legacy");
    let compile = |source: &str| {
        // The first flag spares minutes of register allocation.
        let flags = ["--max-allocs-per-node10", "--std-c11", "--Werror", "-DCMOCK_MEM_SIZE=512", "-I.", "-c"];
        run(project.command("sdcc").args(CHIP).args(flags).args(OWN_OUTPUT).arg(source)).succeeds();
        source.replace(".c", ".rel")
    };
    let runtime = ["cmock.c", "unity.c", "board_stm8.c"].map(compile);
    for syntax in ["legacy", "fluent"] {
        project.host([&format!("--syntax={syntax}"), super::PLUGINS, "--mock_path=.", "sensor.h"]).succeeds();
        let own = [&format!("{syntax}.c"), "Mocksensor.c"].map(compile);
        run(project.command("sdcc").args(CHIP).args(own).args(&runtime).args(["-o", "test.ihx"])).succeeds();
        // The simulator takes a stack of over 768 bytes for an overflow, though the chip has room.
        let script = ["-I", "if=rom[0x57FF]", "-e", "set error stack off", "-e", "run", "-e", "quit"];
        explains_every_verdict(run(project.command("sstm8").args(script).arg("test.ihx")));
    }
}
