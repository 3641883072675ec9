//! The fields of a clause that the record in the WIT world has no room for.

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::Error;

use super::{Sandbox, wit};
use crate::base::diagnostic::Diagnostic;
use crate::mock::plugin::clause::{Clause, ParameterKind};

impl Sandbox {
    /// A clause with only its name and its rules. Their texts count towards the plugin's memory.
    fn rules_of(&mut self, name: String, bytes: usize) -> wasmtime::Result<&mut Clause> {
        self.grow(size_of::<Clause>() + name.len() + bytes)?;
        Ok(self.clause_rules.entry(name).or_default())
    }
}

impl wit::clause_rules::Host for Sandbox {
    fn clause_accepts(&mut self, clause: String, kinds: Vec<String>) -> wasmtime::Result<()> {
        let kinds = Vec::<ParameterKind>::deserialize(IntoDeserializer::<Error>::into_deserializer(kinds))
            .or_else(|cause| {
                self.stop(Diagnostic::error(format!("the clause `{clause}` accepts an {cause}")))
            })?;
        let bytes = kinds.len();
        self.rules_of(clause, bytes)?.accepts = kinds;
        Ok(())
    }

    fn clause_groups(&mut self, clause: String, groups: Vec<String>) -> wasmtime::Result<()> {
        let bytes = groups.iter().map(|group| size_of::<String>() + group.len()).sum();
        self.rules_of(clause, bytes)?.groups = groups;
        Ok(())
    }

    fn clause_count(&mut self, clause: String, count: String) -> wasmtime::Result<()> {
        let bytes = count.len();
        self.rules_of(clause, bytes)?.count = Some(count);
        Ok(())
    }
}
