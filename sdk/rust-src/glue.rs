//! Fits a [`Plugin`] to the exports of the WIT world.

use std::marker::PhantomData;
use std::sync::OnceLock;

use crate::bindings::cmock::plugin::host;
use crate::bindings::exports::cmock::plugin::generator::Guest;
use crate::{Fragments, Manifest, Module, Options, Plugin, Value};

/// Each header gets a new instance, so this is set once.
static JOB: OnceLock<(Module, Options)> = OnceLock::new();

pub struct Adapter<P>(PhantomData<P>);

/// Without this, a panic would be a trap with no message.
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| host::fail(&panic.to_string())));
}

impl<P: Plugin> Guest for Adapter<P> {
    fn describe() -> Manifest {
        report_panics();
        P::manifest()
    }

    fn start(module: Module, options: Vec<(String, Value)>) -> Fragments {
        report_panics();
        let (module, options) = JOB.get_or_init(|| (module, Options(options)));
        P::generate_module(module, options)
    }

    fn generate(function: u32) -> Fragments {
        let (module, options) = JOB.get().expect("the host calls `start` first");
        P::generate(&module.functions[function as usize], module, options)
    }
}
