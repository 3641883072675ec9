//! Cases that are written in C hold as C++ too.

use crate::support::Project;

fn holds_as_cpp11(case: &str) {
    let project = Project::copy_of(format!("tests/cases/{case}"));
    project.write("test.c", project.read("test.c") + "// cflags: -x c++ -std=c++11 -pedantic -Wno-error\n");
    project.holds();
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_standard_clauses_work_from_cpp11() {
    for case in ["any_turn", "member_shapes", "members", "standard_clauses", "typed_values"] {
        holds_as_cpp11(&format!("clauses/{case}"));
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn numbers_compare_alike_from_cpp11() {
    holds_as_cpp11("verdicts/numbers");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn tables_of_function_pointers_work_from_cpp11() {
    holds_as_cpp11("builtins/function_pointer_groups");
}
