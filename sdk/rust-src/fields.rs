//! The fields of the model that the host gives on request.

use crate::bindings::cmock::plugin::fields;
use crate::{Function, Module, Parameter, Type, glue};

impl Module {
    /// The header's own, whether a function uses them or not.
    pub fn typedefs(&self) -> Vec<fields::Declaration> {
        fields::module_typedefs()
    }

    /// The structs and unions that the header defines.
    pub fn structs(&self) -> Vec<fields::Struct> {
        fields::module_structs()
    }

    /// Those that the header declares.
    pub fn variables(&self) -> Vec<fields::Declaration> {
        fields::module_variables()
    }
}

impl Function {
    /// What holds the result in the mock's body, if the function returns a value.
    pub fn result_variable(&self) -> Option<String> {
        fields::returned_variable(glue::place_of(self))
    }

    /// A plugin has asked for it, so there is no real function.
    pub fn is_added(&self) -> bool {
        fields::function_is_added(glue::place_of(self))
    }

    /// Its comment, without the marks that make it one.
    pub fn doc(&self) -> Option<String> {
        fields::function_doc(glue::place_of(self))
    }

    /// What its `__attribute__`, `__declspec` and `[[ ]]` hold, one by one.
    pub fn attributes(&self) -> Vec<String> {
        fields::function_attributes(glue::place_of(self))
    }

    /// Its words that are no part of C or of its type, such as `OUT`.
    pub fn markers(&self) -> Vec<String> {
        fields::function_markers(glue::place_of(self))
    }

    /// As [`Self::doc`], for a parameter.
    pub fn doc_of(&self, parameter: &Parameter) -> Option<String> {
        fields::parameter_doc(glue::place_of(self), parameter.index)
    }

    /// As [`Self::attributes`], for a parameter.
    pub fn attributes_of(&self, parameter: &Parameter) -> Vec<String> {
        fields::parameter_attributes(glue::place_of(self), parameter.index)
    }

    /// As [`Self::markers`], for a parameter.
    pub fn markers_of(&self, parameter: &Parameter) -> Vec<String> {
        fields::parameter_markers(glue::place_of(self), parameter.index)
    }

    /// The parameter after this one is an integer with a name like `size`, which tells how many bytes it points to.
    pub fn has_size_after(&self, parameter: &Parameter) -> bool {
        fields::parameter_has_size_after(glue::place_of(self), parameter.index)
    }

    /// The parameter after this one is an integer with a name like `count`, which tells how many elements.
    pub fn has_count_after(&self, parameter: &Parameter) -> bool {
        fields::parameter_has_count_after(glue::place_of(self), parameter.index)
    }
}

impl Type {
    /// Of a parameter that is declared as an array with a constant bound, a C expression for its size in bytes.
    pub fn array_size(&self) -> Option<String> {
        fields::type_array_size(self.id)
    }

    /// Of `T name[n][m]` and `T (*name)[m]`, a C expression for the size of one `T`.
    pub fn innermost_size(&self) -> Option<String> {
        fields::type_innermost_size(self.id)
    }

    /// It points to something that is `volatile`, or has such a member, as registers do.
    pub fn is_volatile(&self) -> bool {
        fields::type_is_volatile(self.id)
    }

    /// It points to a struct that ends in a flexible array.
    pub fn is_open_ended(&self) -> bool {
        fields::type_is_open_ended(self.id)
    }

    /// It holds a bit-field at any depth, or not all of it was seen.
    pub fn has_bit_fields(&self) -> bool {
        fields::type_has_bit_fields(self.id)
    }

    /// Of a function, or a pointer to one.
    pub fn signature(&self) -> Option<fields::Signature> {
        fields::type_signature(self.id)
    }

    /// All that a struct or union may have, as they are written.
    pub fn declared_members(&self) -> Vec<fields::DeclaredMember> {
        fields::type_declared_members(self.id)
    }

    /// Some could not be read, and are not among those.
    pub fn has_unread_members(&self) -> bool {
        fields::type_has_unread_members(self.id)
    }
}
