//! Answers a component that asks for the fields of the model that its records lack.

use wasmtime::Result;

use super::{Sandbox, wit};
use crate::base::diagnostic::Diagnostic;
use crate::mock::model::{Parameter, Signature, SignatureParameter, Type, TypeId};

impl Sandbox {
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
    fn parameter_has_size_after(&mut self, function: u32, index: u32) -> Result<bool> {
        self.of_parameter(function, index, |parameter| parameter.has_size_after)
    }

    fn parameter_has_count_after(&mut self, function: u32, index: u32) -> Result<bool> {
        self.of_parameter(function, index, |parameter| parameter.has_count_after)
    }

    fn returned_variable(&mut self, function: u32) -> Result<Option<String>> {
        match self.module.as_ref().and_then(|module| module.functions.get(function as usize)) {
            Some(found) => Ok(found.result.variable.clone()),
            None => self.stop(Diagnostic::error(format!("there is no function {function}"))),
        }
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
        self.of_type(id, |own| own.signature.as_ref().map(signature))
    }
}

fn signature(own: &Signature) -> wit::fields::Signature {
    let parameter = |own: &SignatureParameter| wit::fields::SignatureParameter {
        name: own.name.clone(),
        type_: own.type_id,
    };
    wit::fields::Signature {
        result: own.result,
        parameters: own.parameters.iter().map(parameter).collect(),
        is_variadic: own.is_variadic,
    }
}
