//! Tells what the function behind a function pointer takes and returns.

use super::shape::{Resolver, Shape};
use super::types::TypeList;
use super::{Signature, SignatureParameter, TypeId};
use crate::header::ctype::{self, CType, Kind};

impl Resolver<'_> {
    /// That of a function, or of a pointer to one. Another name for `void` has become `void`.
    pub fn signature(&self, ctype: &CType) -> Option<ctype::Signature> {
        let called = if let Shape::Pointer(target) = self.shape(ctype) { target } else { ctype };
        let Kind::Function(declared) = &self.chain(called).last()?.kind else { return None };
        let is_void = |ctype: &CType| matches!(self.shape(ctype), Shape::Void);
        let mut signature = ctype::Signature { is_unprototyped: false, ..*declared.clone() };
        signature.parameters.retain(|parameter| !is_void(&parameter.ctype));
        if is_void(&signature.result) {
            signature.result.kind = Kind::Void;
        }
        Some(signature)
    }
}

impl TypeList<'_> {
    /// Gives a type its signature, if it has one. Returns the types in that.
    pub fn add_signature(&mut self, id: TypeId) -> Vec<TypeId> {
        let entry = &self.entries[id as usize - 1];
        let (None, Some(declared)) = (&entry.model.signature, self.resolver.signature(&entry.origin)) else {
            return Vec::new();
        };
        self.condition.clone_from(&entry.model.condition);
        let lower = |parameter: &ctype::Parameter| SignatureParameter {
            name: parameter.name.clone(),
            type_id: self.parameter(&parameter.ctype),
        };
        let parameters: Vec<_> = declared.parameters.iter().map(lower).collect();
        let result = (declared.result.kind != Kind::Void).then(|| self.parameter(&declared.result));
        let ids = parameters.iter().map(|parameter| parameter.type_id).chain(result).collect();
        self.entries[id as usize - 1].model.signature =
            Some(Signature { result, parameters, is_variadic: declared.is_variadic });
        ids
    }
}
