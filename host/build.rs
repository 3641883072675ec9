//! Has cargo build again when a file is added to a folder that the binary embeds.

fn main() {
    for folder in [
        "c_runtime",
        "plugins-builtin",
        "host/templates",
        "sdk/scaffold",
        "sdk/lua",
        "sdk/rust-src",
        "sdk/wit",
    ] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
