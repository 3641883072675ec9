//! Adds `MOCK_CHECK_BITS(name, mask, value)`, which checks some bits of an integer argument.

use cmock_plugin::{Clause, Manifest, Phase, Plugin};

const CHECK: &str = r#"unsigned long long actual = (unsigned long long)cmock_integer(cmock_call, cmock_parameter);

if (value & ~mask) {
    cmock_fail(cmock_call, cmock_parameter, "The value 0x%llX has bits outside the mask 0x%llX.", value, mask);
} else if ((actual & mask) != value) {
    cmock_mismatch(cmock_call, cmock_parameter, "0x%llX under the mask 0x%llX", value, mask);
}"#;

struct CheckBits;

impl Plugin for CheckBits {
    fn manifest() -> Manifest {
        let clause = Clause::new("MOCK_CHECK_BITS", Phase::Check, CHECK)
            .on_parameter()
            .takes("unsigned long long", "mask")
            .takes("unsigned long long", "value");
        Manifest::new("check_bits", "MOCK_CHECK_BITS(name, mask, value): checks some bits of an argument")
            .needs("fluent")
            .clause(clause)
    }
}

cmock_plugin::export!(CheckBits);
