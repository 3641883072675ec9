//! Fits a [`Plugin`] to the exports of the WIT world.

use std::marker::PhantomData;
use std::sync::OnceLock;

use crate::bindings::cmock::plugin::contract::Fragments;
use crate::bindings::cmock::plugin::{host, prototypes};
use crate::bindings::exports::cmock::plugin::generator::Guest;
use crate::{Function, Manifest, Module, Options, Plugin, Value};

/// Each header gets a new instance, so this is set once.
static JOB: OnceLock<(Module, Options)> = OnceLock::new();

/// A function's place in the module, counted from 0.
pub(crate) fn place_of(function: &Function) -> u32 {
    let functions = &JOB.get().expect("the host calls `start` first").0.functions;
    // A clone is found by what tells it from the others.
    let is_same = |other: &Function| other.name == function.name && other.condition == function.condition;
    let place = functions.element_offset(function).or_else(|| functions.iter().position(is_same));
    place.expect("the function is one of the module's") as u32
}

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
        if prototypes::are_wanted() {
            P::prototypes(module, options).iter().for_each(prototypes::add);
            return crate::Fragments::default().hand_over();
        }
        P::generate_module(module, options).hand_over()
    }

    fn generate(function: u32) -> Fragments {
        let (module, options) = JOB.get().expect("the host calls `start` first");
        P::generate(&module.functions[function as usize], module, options).hand_over()
    }
}
