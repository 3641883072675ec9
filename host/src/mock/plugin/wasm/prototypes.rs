//! Takes the prototypes that a component adds.

use wasmtime::Result;

use super::{Sandbox, wit};
use crate::base::diagnostic::Diagnostic;
use crate::mock::model::AddedPrototype;

/// A component that adds any imports this.
pub const INTERFACE: &str = "cmock:plugin/prototypes@";

impl wit::prototypes::Host for Sandbox {
    fn are_wanted(&mut self) -> Result<bool> {
        Ok(self.added.is_some())
    }

    fn add(&mut self, prototype: wit::prototypes::Prototype) -> Result<()> {
        let wit::prototypes::Prototype { name, type_: type_id, condition, doc, line } = prototype;
        let Some(added) = &mut self.added else {
            return self.stop(Diagnostic::error(format!("it is too late to add the prototype `{name}`")));
        };
        let bytes = [&name].into_iter().chain(&condition).chain(&doc).map(String::len).sum();
        added.push(AddedPrototype { name, type_id, condition, doc, line });
        self.output
            .spend(bytes)
            .and_then(|()| self.output.spend_on_records(1))
            .or_else(|cause| self.stop(cause))
    }
}
