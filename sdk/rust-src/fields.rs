//! The fields of the model that the host gives on request.

use crate::bindings::cmock::plugin::fields;
use crate::{Function, Parameter, Type, glue};

impl Function {
    /// What holds the result in the mock's body, if the function returns a value.
    pub fn result_variable(&self) -> Option<String> {
        fields::returned_variable(glue::place_of(self))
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
}
