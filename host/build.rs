//! Has cargo build again when a file is added to an embedded folder, which it would not notice by itself.

const EMBEDDED: [&str; 7] =
    ["c_runtime", "plugins-builtin", "host/templates", "sdk/scaffold", "sdk/lua", "sdk/rust-src", "sdk/wit"];

fn main() {
    for folder in EMBEDDED {
        println!("cargo::rerun-if-changed={folder}");
    }
}
