//! The files of `sdk/` that `cmock-host runtime` writes, under the names that they get.

/// Names and contents.
pub type Table = &'static [(&'static str, &'static str)];

macro_rules! table {
    ($($name:literal <- $source:literal,)*) => {
        &[$(($name, include_str!(concat!("../../../sdk/", $source))),)*]
    };
}

/// Tells the glue beside it where the program is, so that it need not be on the `PATH`.
pub const PROGRAM_NOTE: &str = "cmock-host.path";

pub const CMAKE: Table = table! {
    "CMockHost.cmake" <- "cmake/CMockHost.cmake",
    "CMockHostEntries.cmake" <- "cmake/CMockHostEntries.cmake",
    "CMockHostFrameworks.cmake" <- "cmake/CMockHostFrameworks.cmake",
    "CMockHostLibraries.cmake" <- "cmake/CMockHostLibraries.cmake",
    "CMockHostMocks.cmake" <- "cmake/CMockHostMocks.cmake",
    "CMockHostSteps.cmake" <- "cmake/CMockHostSteps.cmake",
    "CMockHostTests.cmake" <- "cmake/CMockHostTests.cmake",
};

pub const CEEDLING: Table = table! {
    "cmock_host.rb" <- "ceedling/cmock_host/lib/cmock_host.rb",
    "cmock_host_program.rb" <- "ceedling/cmock_host/lib/cmock_host_program.rb",
};

pub const DROP_IN: Table = table! {
    "cmock.rb" <- "drop-in/lib/cmock.rb",
    "cmock_host_program.rb" <- "ceedling/cmock_host/lib/cmock_host_program.rb",
};

/// Files that builds name. Where a checkout has its own, those work as they are.
pub const DROP_IN_GAP_FILLERS: Table = table! {
    "scripts/create_mock.rb" <- "drop-in/scripts/create_mock.rb",
    "scripts/create_runner.rb" <- "drop-in/scripts/create_runner.rb",
    "src/cmock_internals.h" <- "drop-in/src/cmock_internals.h",
    "vendor/unity/auto/generate_test_runner.rb" <- "drop-in/unity/generate_test_runner.rb",
    "vendor/unity/extras/fixture/src/unity_fixture.c" <- "drop-in/unity/absent_extra.c",
    "vendor/unity/extras/fixture/src/unity_fixture.h" <- "drop-in/unity/absent_extra.h",
    "vendor/unity/extras/memory/src/unity_memory.c" <- "drop-in/unity/absent_extra.c",
    "vendor/unity/extras/memory/src/unity_memory.h" <- "drop-in/unity/absent_extra.h",
};
