//! Answers a component that asks for the fields of the model that its records lack.

use wasmtime::Result;

use super::convert::Mirror;
use super::{Sandbox, wit};
use crate::base::diagnostic::Diagnostic;
use crate::mock::model::{Function, Module, Parameter, Type, TypeId};

impl Sandbox {
    fn of_module<T>(&mut self, field: impl Fn(&Module) -> T) -> Result<T> {
        match &self.module {
            Some(module) => Ok(field(module)),
            None => self.stop(Diagnostic::error("there is no module yet")),
        }
    }

    fn of_function<T>(&mut self, function: u32, field: impl Fn(&Function) -> T) -> Result<T> {
        match self.module.as_ref().and_then(|module| module.functions.get(function as usize)) {
            Some(own) => Ok(field(own)),
            None => self.stop(Diagnostic::error(format!("there is no function {function}"))),
        }
    }

    fn of_parameter<T>(&mut self, function: u32, index: u32, field: impl Fn(&Parameter) -> T) -> Result<T> {
        let found = self.module.as_ref().and_then(|module| module.functions.get(function as usize));
        match found.and_then(|function| function.parameters.get(index as usize)) {
            Some(parameter) => Ok(field(parameter)),
            None => self.stop(Diagnostic::error(format!("function {function} has no parameter {index}"))),
        }
    }

    fn of_type<T>(&mut self, id: TypeId, field: impl Fn(&Type) -> T) -> Result<T> {
        match self.module.as_ref().and_then(|module| module.types.get((id as usize).checked_sub(1)?)) {
            Some(own) => Ok(field(own)),
            None => self.stop(Diagnostic::error(format!("there is no type {id}"))),
        }
    }
}

impl wit::fields::Host for Sandbox {
    fn module_typedefs(&mut self) -> Result<Vec<wit::fields::Declaration>> {
        self.of_module(|module| module.typedefs.mirror())
    }

    fn module_structs(&mut self) -> Result<Vec<wit::fields::Struct>> {
        self.of_module(|module| module.structs.mirror())
    }

    fn module_variables(&mut self) -> Result<Vec<wit::fields::Declaration>> {
        self.of_module(|module| module.variables.mirror())
    }

    fn function_is_added(&mut self, function: u32) -> Result<bool> {
        self.of_function(function, |own| own.is_added)
    }

    fn function_doc(&mut self, function: u32) -> Result<Option<String>> {
        self.of_function(function, |own| own.doc.clone())
    }

    fn function_attributes(&mut self, function: u32) -> Result<Vec<String>> {
        self.of_function(function, |own| own.attributes.clone())
    }

    fn function_markers(&mut self, function: u32) -> Result<Vec<String>> {
        self.of_function(function, |own| own.markers.clone())
    }

    fn parameter_doc(&mut self, function: u32, index: u32) -> Result<Option<String>> {
        self.of_parameter(function, index, |parameter| parameter.doc.clone())
    }

    fn parameter_attributes(&mut self, function: u32, index: u32) -> Result<Vec<String>> {
        self.of_parameter(function, index, |parameter| parameter.attributes.clone())
    }

    fn parameter_markers(&mut self, function: u32, index: u32) -> Result<Vec<String>> {
        self.of_parameter(function, index, |parameter| parameter.markers.clone())
    }

    fn parameter_has_size_after(&mut self, function: u32, index: u32) -> Result<bool> {
        self.of_parameter(function, index, |parameter| parameter.has_size_after)
    }

    fn parameter_has_count_after(&mut self, function: u32, index: u32) -> Result<bool> {
        self.of_parameter(function, index, |parameter| parameter.has_count_after)
    }

    fn returned_variable(&mut self, function: u32) -> Result<Option<String>> {
        self.of_function(function, |own| own.result.variable.clone())
    }

    fn type_array_size(&mut self, id: TypeId) -> Result<Option<String>> {
        self.of_type(id, |own| own.array_size.clone())
    }

    fn type_innermost_size(&mut self, id: TypeId) -> Result<Option<String>> {
        self.of_type(id, |own| own.innermost_size.clone())
    }

    fn type_is_volatile(&mut self, id: TypeId) -> Result<bool> {
        self.of_type(id, |own| own.is_volatile)
    }

    fn type_is_open_ended(&mut self, id: TypeId) -> Result<bool> {
        self.of_type(id, |own| own.is_open_ended)
    }

    fn type_has_bit_fields(&mut self, id: TypeId) -> Result<bool> {
        self.of_type(id, |own| own.has_bit_fields)
    }

    fn type_signature(&mut self, id: TypeId) -> Result<Option<wit::fields::Signature>> {
        self.of_type(id, |own| own.signature.mirror())
    }

    fn type_declared_members(&mut self, id: TypeId) -> Result<Vec<wit::fields::DeclaredMember>> {
        self.of_type(id, |own| own.declared_members.mirror())
    }

    fn type_has_unread_members(&mut self, id: TypeId) -> Result<bool> {
        self.of_type(id, |own| own.has_unread_members)
    }
}
