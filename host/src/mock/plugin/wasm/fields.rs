//! Answers a component that asks for the fields of the model that its records lack.

use wasmtime::Result;

use super::{Sandbox, wit};
use crate::base::diagnostic::Diagnostic;
use crate::mock::model::{
    Declaration, DeclaredMember, Function, Module, Parameter, Signature, SignatureParameter, Struct, Type,
    TypeId,
};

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
        self.of_module(|module| module.typedefs.iter().map(declaration).collect())
    }

    fn module_structs(&mut self) -> Result<Vec<wit::fields::Struct>> {
        self.of_module(|module| module.structs.iter().map(own_struct).collect())
    }

    fn module_variables(&mut self) -> Result<Vec<wit::fields::Declaration>> {
        self.of_module(|module| module.variables.iter().map(declaration).collect())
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

    fn type_declared_members(&mut self, id: TypeId) -> Result<Vec<wit::fields::DeclaredMember>> {
        self.of_type(id, |own| own.declared_members.iter().map(declared_member).collect())
    }

    fn type_has_unread_members(&mut self, id: TypeId) -> Result<bool> {
        self.of_type(id, |own| own.has_unread_members)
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

fn declaration(own: &Declaration) -> wit::fields::Declaration {
    let Declaration { name, type_id: type_, condition, doc, line } = own.clone();
    wit::fields::Declaration { name, type_, condition, doc, line }
}

fn own_struct(own: &Struct) -> wit::fields::Struct {
    let Struct { name, tag, typedefs, type_id: type_, condition, doc, line } = own.clone();
    wit::fields::Struct { name, tag, typedefs, type_, condition, doc, line }
}

fn declared_member(own: &DeclaredMember) -> wit::fields::DeclaredMember {
    let DeclaredMember { name, type_id: type_, is_bit_field, is_flexible, condition, doc } = own.clone();
    wit::fields::DeclaredMember { name, type_, is_bit_field, is_flexible, condition, doc }
}
