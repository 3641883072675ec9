//! The `cmock-host` command.

mod cli;

/// A run is mostly small allocations and first touches of memory, and this is much quicker at both.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
