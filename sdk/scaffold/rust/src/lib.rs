//! Adds `MOCK_CHECK_MULTIPLE(name, factor)`, which matches an integer argument that `factor` divides.

use cmock_plugin::{Clause, Manifest, Phase, Plugin};

const CHECK: &str = r#"cmock_integer_t actual = cmock_integer(cmock_call, cmock_parameter);

if (factor == 0 || actual % factor != 0) {
    cmock_mismatch(cmock_call, cmock_parameter, "a multiple of %ld", factor);
}"#;

struct CheckMultiple;

impl Plugin for CheckMultiple {
    fn manifest() -> Manifest {
        let summary = "MOCK_CHECK_MULTIPLE(name, factor): checks that an argument is a multiple";
        let clause = Clause::new("MOCK_CHECK_MULTIPLE", Phase::Check, CHECK);
        let clause = clause.on_parameter().takes("long", "factor");
        Manifest::new("my_plugin", summary).needs("fluent").clause(clause)
    }
}

cmock_plugin::export!(CheckMultiple);
