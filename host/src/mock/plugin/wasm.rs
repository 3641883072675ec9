//! Plugins that are WebAssembly components of the world in `sdk/wit`.
//!
//! Each header gets a new instance, which can reach nothing but its model and the two functions of `host`.

mod cache;
mod clause_rules;
mod convert;
mod fields;
mod prototypes;
mod slots;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use wasmtime::component::{Component, HasSelf, Linker};
use wasmtime::{Config, Engine, ResourceLimiter, Store, Trap};

use super::contract::{Clause, Manifest, Output, PluginOptions, Slot};
use super::limits::{Allowance, Limits, Log, MAX_MESSAGE_BYTES, unfinished};
use super::validate::check_version;
use super::{Answer, Failure, Job, Plugin};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::MAX_FILE_BYTES;
use crate::mock::model::{AddedPrototype, Module};
use bindings::cmock::plugin as wit;
use bindings::exports::cmock::plugin::generator::Guest;
use convert::Mirror;

mod bindings {
    wasmtime::component::bindgen!({ path: "sdk/wit", imports: { default: trappable } });
}

const PACKAGE: &str = "cmock:plugin/";

const HOW_TO_BUILD: &str = "build it for wasm32-unknown-unknown with the linker wasm-component-ld, \
                            as a project from `cmock-host plugin new NAME --rust` does";

/// Started by the first component, so that a run without one pays nothing.
static ENGINE: LazyLock<wasmtime::Result<Engine>> = LazyLock::new(|| {
    let mut config = Config::new();
    config.consume_fuel(true).cranelift_nan_canonicalization(true).relaxed_simd_deterministic(true);
    // The default of 4 GiB for each instance fails under `ulimit -v`.
    config.memory_reservation(64 << 20).memory_reservation_for_growth(64 << 20).memory_guard_size(64 << 10);
    // Each of these costs more at the start than a plugin's short run gains from it.
    config.memory_init_cow(false).native_unwind_info(cfg!(windows)).generate_address_map(false);
    Engine::new(&config)
});

pub struct WasmPlugin {
    manifest: Manifest,
    path: PathBuf,
    adds_prototypes: bool,
    linked: bindings::PluginPre<Sandbox>,
}

/// The host's side of one instance.
struct Sandbox {
    limits: Limits,
    memory_left: usize,
    log: Log,
    /// `None` while it only describes itself.
    module: Option<Module>,
    /// What it has said of its clauses besides its manifest, by their names.
    clause_rules: BTreeMap<String, Clause>,
    /// Set in the instance that is asked for prototypes.
    added: Option<Vec<AddedPrototype>>,
    /// How much more it may return.
    output: Allowance,
    /// What the running call has written through `slots`.
    written: Vec<(Slot, String)>,
    /// Why the host has stopped it.
    stopped_by: Option<Diagnostic>,
}

impl Sandbox {
    fn stop<T>(&mut self, cause: Diagnostic) -> wasmtime::Result<T> {
        self.stopped_by = Some(cause);
        Err(wasmtime::Error::msg("stopped"))
    }

    /// All its memories and tables share one limit.
    fn grow(&mut self, bytes: usize) -> wasmtime::Result<bool> {
        let Some(left) = self.memory_left.checked_sub(bytes) else {
            return self.stop(self.limits.out_of_memory());
        };
        self.memory_left = left;
        Ok(true)
    }
}

impl ResourceLimiter for Sandbox {
    fn memory_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.grow(desired.saturating_sub(current))
    }

    fn table_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.grow(desired.saturating_sub(current).saturating_mul(size_of::<usize>()))
    }
}

impl wit::host::Host for Sandbox {
    fn log(&mut self, message: String) -> wasmtime::Result<()> {
        self.log.write(&message).or_else(|cause| self.stop(cause))
    }

    fn fail(&mut self, mut message: String) -> wasmtime::Result<()> {
        message.truncate(message.floor_char_boundary(MAX_MESSAGE_BYTES));
        self.stop(Diagnostic::error(message.replacen(":\n", ": ", 1)))
    }
}

impl wit::model::Host for Sandbox {}
impl wit::contract::Host for Sandbox {}

impl WasmPlugin {
    pub fn from_file(path: &Path) -> Result<Self> {
        let bytes = read_component(path)?;
        let engine = ENGINE.as_ref().map_err(|cause| refusal("WebAssembly cannot run here", cause))?;
        let component = cache::compile(engine, &bytes)
            .map_err(|cause| refusal("it is no valid WebAssembly component", &cause))?;
        check_world(engine, &component)?;

        let link = || {
            let mut linker = Linker::new(engine);
            bindings::Plugin::add_to_linker::<_, HasSelf<_>>(&mut linker, |sandbox| sandbox)?;
            bindings::PluginPre::new(linker.instantiate_pre(&component)?)
        };
        let mut plugin = Self {
            manifest: Manifest::default(),
            path: path.into(),
            adds_prototypes: component
                .component_type()
                .imports(engine)
                .any(|(name, _)| name.starts_with(prototypes::INTERFACE)),
            linked: link().map_err(|cause| misfit(&cause))?,
        };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let described = plugin.run(&name, None, |guest, store, _| {
            Ok((guest.call_describe(&mut *store)?, std::mem::take(&mut store.data_mut().clause_rules)))
        });
        let (manifest, mut rules) = described.map_err(|failure| failure.cause)?;
        plugin.manifest = convert::manifest(manifest)?;
        for clause in &mut plugin.manifest.clauses {
            let Clause { accepts, groups, count, .. } = rules.remove(&clause.name).unwrap_or_default();
            (clause.accepts, clause.groups, clause.count) = (accepts, groups, count);
        }
        Ok(plugin)
    }

    /// Runs a new instance, which has no module while it describes itself. `work` notes which function it has come to.
    fn run<T>(
        &self,
        name: &str,
        module: Option<&Module>,
        work: impl FnOnce(&Guest, &mut Store<Sandbox>, &mut Option<usize>) -> wasmtime::Result<T>,
    ) -> Answer<T> {
        let limits = module.map(Limits::for_module).unwrap_or_default();
        let sandbox = Sandbox {
            limits,
            memory_left: limits.memory_bytes(),
            log: Log::new(name, limits),
            module: module.cloned(),
            added: None,
            clause_rules: BTreeMap::new(),
            output: limits.output(),
            written: Vec::new(),
            stopped_by: None,
        };
        let mut store = Store::new(self.linked.engine(), sandbox);
        store.limiter(|sandbox| sandbox);
        // One result can name the same bytes many times, and so be far larger than the guest's memory.
        store.set_hostcall_fuel(limits.memory_bytes());
        let mut function = None;
        let outcome = store.set_fuel(limits.wasm_instructions()).and_then(|()| {
            let instance = self.linked.instantiate(&mut store)?;
            work(instance.cmock_plugin_generator(), &mut store, &mut function)
        });
        outcome.map_err(|error| {
            let trap = error.downcast_ref::<Trap>();
            let is_runaway = trap == Some(&Trap::OutOfFuel);
            let cause = store.data_mut().stopped_by.take().unwrap_or_else(|| match trap {
                _ if is_runaway => unfinished(&format!("{} instructions", limits.wasm_instructions()))
                    .with_help("look for an endless loop"),
                Some(trap) => Diagnostic::error(trap.to_string()),
                None => misfit(&error),
            });
            Failure { cause, function, is_runaway }
        })
    }
}

impl Plugin for WasmPlugin {
    fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    fn path(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn adds_prototypes(&self) -> bool {
        self.adds_prototypes
    }

    fn prototypes(&self, job: &Job<'_>, options: &PluginOptions) -> Answer<Vec<AddedPrototype>> {
        self.run(&self.manifest.name, Some(job.module), |guest, store, _| {
            store.data_mut().added = Some(Vec::new());
            guest.call_start(&mut *store, &job.module.mirror(), &convert::options(options))?;
            Ok(store.data_mut().added.take().unwrap_or_default())
        })
    }

    fn generate(&self, job: &Job<'_>, options: &PluginOptions) -> Answer<Output> {
        self.run(&self.manifest.name, Some(job.module), |guest, store, function| {
            let accept = |returned, store: &mut Store<Sandbox>| store.data_mut().accept(returned);
            let returned = guest.call_start(&mut *store, &job.module.mirror(), &convert::options(options))?;
            let mut output = Output { module: accept(returned, store)?, functions: Vec::new() };
            for index in 0..job.module.functions.len() {
                *function = Some(index);
                output.functions.push(accept(guest.call_generate(&mut *store, index as u32)?, store)?);
            }
            Ok(output)
        })
    }
}

fn refusal(problem: &str, cause: &wasmtime::Error) -> Diagnostic {
    Diagnostic::error(format!("{problem}: {cause:#}"))
}

fn misfit(cause: &wasmtime::Error) -> Diagnostic {
    refusal("it does not keep to the plugin interface", cause)
        .with_help("build it with the SDK of this cmock-host")
}

fn read_component(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Diagnostic::error(cause.to_string()))?;
    let problem = match bytes[..] {
        _ if bytes.len() as u64 > MAX_FILE_BYTES => {
            format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20)
        }
        // After the magic number come a version and a layer.
        [0, b'a', b's', b'm', _, _, 0, 0, ..] => {
            "it is a core WebAssembly module, and not a component".into()
        }
        [0, b'a', b's', b'm', ..] => return Ok(bytes),
        _ => "it is not a WebAssembly component".into(),
    };
    Err(Diagnostic::error(problem).with_help(HOW_TO_BUILD))
}

/// Explains the common reasons why linking would fail.
fn check_world(engine: &Engine, component: &Component) -> Result<()> {
    let world = component.component_type();
    let major_version = |name: &str| name.strip_prefix(PACKAGE)?.split(['@', '.']).nth(1)?.parse().ok();
    let Some(version) = world.exports(engine).find_map(|(name, _)| major_version(name)) else {
        let message = format!("it is a component, but no plugin: it does not export `{PACKAGE}generator`");
        return Err(Diagnostic::error(message).with_help("in Rust, add `cmock_plugin::export!(YourType);`"));
    };
    check_version(version)?;
    match world.imports(engine).find(|(name, _)| !name.starts_with(PACKAGE)) {
        Some((name, _)) => {
            let message =
                format!("it imports `{name}`, but a plugin is a pure function and gets no such thing");
            Err(Diagnostic::error(message).with_help(HOW_TO_BUILD))
        }
        None => Ok(()),
    }
}
