//! Write a plugin for `cmock-host`: implement [`Plugin`], and name the type in [`export!`].
//!
//! ```no_run
//! use cmock_plugin::{Clause, Manifest, Phase, Plugin};
//!
//! struct Ticks;
//!
//! impl Plugin for Ticks {
//!     fn manifest() -> Manifest {
//!         let clause = Clause::new("MOCK_TAKES", Phase::Act, "*clock += ticks;");
//!         Manifest::new("ticks", "MOCK_TAKES(&clock, ticks): lets time pass")
//!             .needs("fluent")
//!             .clause(clause.takes("long *", "clock").takes("long", "ticks"))
//!     }
//! }
//!
//! cmock_plugin::export!(Ticks);
//! ```

mod builders;
mod fields;
mod options;
mod slots;
mod verbs;

#[doc(hidden)]
pub mod glue;

#[doc(hidden)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "../wit",
        pub_export_macro: true,
        export_macro_name: "export_bindings",
    });
}

pub use bindings::cmock::plugin::contract::{
    Clause, ClauseParameter, ExtraFile, Manifest, Notice, OptionSpec, Phase, Severity, Value,
};
pub use bindings::cmock::plugin::fields::{
    Declaration, DeclaredMember, Signature, SignatureParameter, Struct,
};
pub use bindings::cmock::plugin::model::{
    Comparison, Config, Function, Member, Module, Parameter, Returned, Syntax, Type, TypeId, TypeKind,
    WhenPtr,
};
pub use bindings::cmock::plugin::prototypes::Prototype;
pub use options::Options;
pub use slots::{Fragments, Slot};
pub use verbs::{Relay, Verb};

/// A pure function from a header's model to fragments of C. A panic ends the run, and its message is shown.
pub trait Plugin {
    /// Its name, options and clauses.
    fn manifest() -> Manifest;

    /// More functions for the host to declare and mock. They are among the module's when fragments are asked for.
    fn prototypes(_module: &Module, _options: &Options) -> Vec<Prototype> {
        Vec::new()
    }

    /// The fragments for the header as a whole.
    fn generate_module(_module: &Module, _options: &Options) -> Fragments {
        Fragments::default()
    }

    /// The fragments for one function.
    fn generate(_function: &Function, _module: &Module, _options: &Options) -> Fragments {
        Fragments::default()
    }
}

/// Makes a type that implements [`Plugin`] the plugin of this crate.
#[macro_export]
macro_rules! export {
    ($plugin:ty) => {
        const _: () = {
            type Exported = $crate::glue::Adapter<$plugin>;
    $crate::bindings::export_bindings!(Exported with_types_in $crate::bindings);
        };
    };
}

/// Prints a line for debugging. It takes the arguments of `format!`.
#[macro_export]
macro_rules! log {
    ($($arguments:tt)*) => {
        $crate::bindings::cmock::plugin::host::log(&::std::format!($($arguments)*))
    };
}

impl Module {
    /// The type that a parameter, a result or another type refers to.
    pub fn type_of(&self, id: TypeId) -> &Type {
        &self.types[id as usize - 1]
    }
}
