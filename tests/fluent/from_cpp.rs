//! Cases that are written in C hold as C++ too.

use crate::support::Project;

#[test]
#[ignore = "needs a C++ compiler"]
fn the_standard_clauses_work_from_cpp11() {
    for case in ["any_turn", "member_shapes", "members", "standard_clauses", "typed_values"] {
        let project = Project::copy_of(format!("tests/cases/clauses/{case}"));
        project
            .write("test.c", project.read("test.c") + "// cflags: -x c++ -std=c++11 -pedantic -Wno-error\n");
        project.holds();
    }
}
