//! Tells what the function behind a function pointer takes and returns.

use super::shape::{Resolver, Shape};
use super::types::TypeList;
use super::{Signature, SignatureParameter, TypeId};
use crate::header::ctype::{self, CType, Kind};

impl Resolver<'_> {
    /// That of a function, or of a pointer to one.
    pub fn signature(&self, ctype: &CType) -> Option<ctype::Signature> {
        let called = if let Shape::Pointer(target) = self.shape(ctype) { target } else { ctype };
        match &self.chain(called).last()?.kind {
            Kind::Function(signature) => Some(*signature.clone()),
            _ => None,
        }
    }
}

impl TypeList<'_> {
    /// Gives a type its signature, if it has one. Returns the types in that.
    pub fn add_signature(&mut self, id: TypeId) -> Vec<TypeId> {
        let entry = &mut self.entries[id as usize - 1];
        let Some(declared) = entry.called.take() else { return Vec::new() };
        self.condition.clone_from(&entry.model.condition);
        let is_void = |ctype: &CType| matches!(self.resolver.shape(ctype), Shape::Void);
        let returns_value = !is_void(&declared.result);
        let named: Vec<_> =
            declared.parameters.iter().filter(|parameter| !is_void(&parameter.ctype)).collect();
        let lower = |parameter: &ctype::Parameter| SignatureParameter {
            name: parameter.name.clone(),
            type_id: self.parameter(&parameter.ctype),
        };
        let parameters: Vec<_> = named.into_iter().map(lower).collect();
        let result = returns_value.then(|| self.parameter(&declared.result));
        let ids = parameters.iter().map(|parameter| parameter.type_id).chain(result).collect();
        self.entries[id as usize - 1].model.signature =
            Some(Signature { result, parameters, is_variadic: declared.is_variadic });
        ids
    }
}
