//! Links the binary so that it starts quickly.

use std::env;

pub fn set_flags() {
    let setting = |name: &str| env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    if setting("OS") == "linux" && setting("ENV") == "gnu" && !setting("FEATURE").contains("crt-static") {
        // At a fixed address, as gcc's own programs are, it has no 700 KB of tables to relocate in every run.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder built in, as `-static-libgcc` has it, there is one library less to load.
        println!("cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-lgcc_eh,--pop-state");
    }
}
