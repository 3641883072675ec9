//! Has cargo build again when a file is added to a folder that the binary embeds.

fn main() {
    for folder in ["c_runtime", "plugins-builtin", "host/templates"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
