//! Takes the fragments of a component: those that it returns, and those that it writes into a slot by name.

use wasmtime::Result;

use super::{Sandbox, convert, wit};
use crate::base::diagnostic::Diagnostic;
use crate::mock::plugin::contract::{Fragments, Slot};

impl Sandbox {
    /// All the fragments of the call that has just returned.
    pub(super) fn accept(&mut self, returned: wit::contract::Fragments) -> Result<Fragments> {
        let mut fragments =
            convert::fragments(returned, &mut self.output).or_else(|cause| self.stop(cause))?;
        fragments.code.append(&mut self.written);
        Ok(fragments)
    }
}

impl wit::slots::Host for Sandbox {
    fn write(&mut self, name: String, code: String) -> Result<()> {
        let Ok(slot) = name.parse::<Slot>() else {
            let error = Diagnostic::error(format!("there is no slot `{name:.64}`"));
            return self.stop(error.with_help("build it with the SDK of this cmock-host"));
        };
        self.output.spend(code.len()).or_else(|cause| self.stop(cause))?;
        self.written.push((slot, code));
        Ok(())
    }
}
