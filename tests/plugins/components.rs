//! A real component, which is in the repository, so that these need no WebAssembly toolchain.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use super::{fails_harmlessly, host, mock, mocks_of, pump, repository};
use crate::support::{HOST, Outcome, Project, run};

static CHECK_BITS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let component = fs::read(repository().join("plugins-examples/check_bits/check_bits.wasm")).unwrap();
    // Compiles it once, for all tests that use the shared cache.
    mock(&pump().with("check_bits.wasm", &component), "check_bits.wasm").succeeds();
    component
});

/// A component that holds nothing.
const EMPTY: &[u8] = b"\0asm\x0d\0\x01\0";

/// A component whose only export is an empty instance of this name, and whose only import is one too.
fn exporting(export: &str, import: Option<&str>) -> Vec<u8> {
    let section = |id: u8, item: Vec<u8>| [vec![id, item.len() as u8 + 1, 1], item].concat();
    let name = |name: &str| [&[0, name.len() as u8], name.as_bytes()].concat();
    let import = import
        .map(|import| [section(7, vec![0x42, 0]), section(10, [name(import), vec![5, 0]].concat())].concat());
    let own = [section(5, vec![1, 0]), section(11, [name(export), vec![5, 0, 0]].concat())].concat();
    [EMPTY, &own, &import.unwrap_or_default()].concat()
}

#[test]
fn the_check_bits_example_passes_without_rust() {
    LazyLock::force(&CHECK_BITS);
    let project = Project::copy_of("plugins-examples/check_bits");
    host(&project, &["plugin", "test", "--no-build", "."]).succeeds().says("TESTED: 6  PASSED: 6");
}

#[test]
fn a_component_is_found_by_its_name() {
    let project = pump().with("tools/check_bits.wasm", &*CHECK_BITS);
    host(&project, &["--plugin-path", "tools", "--plugins", ":check_bits", "pump.h"]).succeeds();
    assert!(project.read("mocks/Mockpump.h").contains("MOCK_CHECK_BITS"));
    host(&project, &["plugin", "list", "--plugin-path", "tools"]).succeeds().says("checks some bits");
}

#[test]
fn a_file_that_is_no_plugin_is_refused() {
    let generator = |version: &str| format!("cmock:plugin/generator@{version}");
    for (content, message) in [
        (b"int main(void);".to_vec(), "it is not a WebAssembly component"),
        (Vec::new(), "it is not a WebAssembly component"),
        (b"\0asm\x01\0\0\0".to_vec(), "a core WebAssembly module"),
        (CHECK_BITS[..CHECK_BITS.len() / 2].to_vec(), "no valid WebAssembly component"),
        (EMPTY.to_vec(), "but no plugin"),
        (exporting(&generator("1.0.0"), None), "does not keep to the plugin interface"),
        (exporting(&generator("2.0.0"), None), "upgrade cmock-host"),
        (exporting(&generator("0.9.0"), None), "upgrade the plugin"),
        (exporting(&generator("1.0.0"), Some("wasi:clocks/wall-clock@0.2.0")), "it imports `wasi:clocks"),
    ] {
        let project = pump().with("bad.wasm", content);
        fails_harmlessly(&project, &["--plugins", "bad.wasm", "pump.h"])
            .says("cannot load the plugin bad.wasm")
            .says(message);
    }
}

fn mock_with_own_cache(project: &Project, plugins: &str, folder: &str) -> Outcome {
    let arguments = ["--plugins", plugins, "--mock_path", folder, "pump.h"];
    run(project.command(HOST).env("CMOCK_HOST_CACHE", project.path("cache")).args(arguments))
}

fn entries(project: &Project) -> Vec<PathBuf> {
    project.files().iter().filter(|name| name.starts_with("cache/")).map(|name| project.path(name)).collect()
}

#[test]
fn a_run_without_a_component_leaves_the_cache_alone() {
    let project = pump();
    mock_with_own_cache(&project, "fluent", "mocks").succeeds();
    assert!(!project.has("cache"));
}

#[test]
fn the_cache_survives_concurrent_runs_and_damage() {
    let project = pump().with("check_bits.wasm", &*CHECK_BITS);
    let generate = |folder| drop(mock_with_own_cache(&project, "check_bits.wasm", folder).succeeds());
    std::thread::scope(|scope| {
        for folder in ["mocks", "other"] {
            scope.spawn(move || generate(folder));
        }
    });
    assert_eq!(project.read("mocks/Mockpump.h"), project.read("other/Mockpump.h"));
    let (mocks, [entry]) = (mocks_of(&project), <[_; 1]>::try_from(entries(&project)).unwrap());

    let written = || fs::metadata(&entry).unwrap().modified().unwrap();
    let (whole, first_written) = (fs::read(&entry).unwrap(), written());
    generate("mocks");
    assert_eq!(written(), first_written, "a whole entry should be used");

    let mut damaged = whole.clone();
    damaged[whole.len() / 3] ^= 1;
    fs::write(&entry, damaged).unwrap();
    generate("mocks");
    assert!(fs::read(&entry).unwrap() == whole, "a damaged entry should be replaced");
    assert_eq!(mocks_of(&project), mocks);
}

/// Compiles, and so caches, a component that is then refused. That is quick.
fn compile_small(project: &Project, name: &str) {
    project.write("small.wasm", exporting(name, None));
    mock_with_own_cache(project, "small.wasm", "mocks").fails().says("but no plugin");
}

#[test]
fn a_short_entry_or_an_unusable_folder_only_costs_time() {
    let project = pump();
    compile_small(&project, "a");
    let entry = entries(&project).remove(0);
    let whole = fs::read(&entry).unwrap();
    for length in [0, 10, whole.len() - 1] {
        fs::write(&entry, &whole[..length]).unwrap();
        compile_small(&project, "a");
        assert!(fs::read(&entry).unwrap() == whole);
    }
    compile_small(&pump().with("cache", "a file"), "a");
}

#[test]
fn the_cache_does_not_grow_without_end() {
    let project = pump();
    compile_small(&project, "a");
    (0..100).for_each(|at| project.write(format!("cache/components/{at}.cwasm"), ""));
    compile_small(&project, "b");
    assert_eq!(entries(&project).len(), 64);
}

#[cfg(unix)] // It sets Unix permissions.
#[test]
fn the_cache_is_private_or_not_used() {
    use std::os::unix::fs::PermissionsExt;

    let project = pump();
    compile_small(&project, "a");
    let folder = project.path("cache/components");
    assert_eq!(fs::metadata(&folder).unwrap().permissions().mode() & 0o077, 0);
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o777)).unwrap();
    compile_small(&project, "b");
    assert_eq!(entries(&project).len(), 1);
}

#[cfg(target_os = "linux")] // It needs `ulimit`.
#[test]
fn a_component_runs_in_a_small_address_space() {
    let project = pump().with("check_bits.wasm", &*CHECK_BITS);
    let script = r#"ulimit -v 1000000 && exec "$0" --plugins check_bits.wasm pump.h"#;
    run(project.command("sh").env("CMOCK_HOST_CACHE", super::shared_cache()).args(["-c", script, HOST]))
        .succeeds();
}
