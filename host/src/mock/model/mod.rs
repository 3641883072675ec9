//! The model: what plugins and templates are told about a header.
//!
//! It is plain, versioned data. Every piece of C in it is ready to be pasted, so that no plugin parses or
//! prints a declarator. `docs/model.md` is the reference.

mod added;
mod assertions;
mod extent;
mod functions;
mod inventory;
mod layout;
mod members;
mod pairing;
mod select;
mod shape;
mod signatures;
mod types;

use serde::{Deserialize, Serialize};

pub use added::{AddedPrototype, Additions};
pub use functions::{Body, Lowered, lower};
pub use inventory::{Declaration, DeclaredMember, Struct};
pub use layout::{Layout, SPARE_MARK};
pub use select::PatternUse;

use crate::config::{Syntax, WhenPtr};

/// Changes when a field goes or changes its meaning.
pub const MODEL_VERSION: u32 = 1;

/// The place of a type in [`Module::types`], counted from 1.
pub type TypeId = u32;

/// One header.
#[derive(Clone, Debug, Serialize)]
pub struct Module {
    pub model_version: u32,
    /// The header's name without folder or extension.
    pub name: String,
    /// The header's file name.
    pub header: String,
    /// The mock's file name without extension.
    pub mock_file: String,
    /// The same as a C identifier, as in `<mock_name>_Init`.
    pub mock_name: String,
    pub config: Config,
    pub functions: Vec<Function>,
    pub types: Vec<Type>,
    /// These three are the header's own, whether a function uses them or not.
    pub typedefs: Vec<Declaration>,
    pub structs: Vec<Struct>,
    pub variables: Vec<Declaration>,
}

/// The options that plugins act on.
#[derive(Clone, Debug, Serialize)]
pub struct Config {
    pub syntax: Syntax,
    /// The names of all plugins that are on.
    pub plugins: Vec<String>,
    pub when_ptr: WhenPtr,
    pub callback_include_count: Option<bool>,
    pub callback_after_arg_check: bool,
    pub create_error_stubs: bool,
    pub debug_output: bool,
    pub enforce_strict_ordering: bool,
    pub fail_on_unexpected_calls: bool,
    pub auto_end_test_on_noreturn: bool,
    pub exclude_setjmp_h: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Function {
    /// What generated names start with. C++ scopes are joined to it with `_`.
    pub name: String,
    /// What the compiler calls it, after any macro has renamed it, and with any C++ scope.
    pub symbol: String,
    /// The name of its `cmock_function_t`.
    pub descriptor: String,
    pub parameters: Vec<Parameter>,
    /// The declarations of the parameters' variables, with commas between. Empty if there are none.
    pub parameter_list: String,
    pub result: Returned,
    pub returns_value: bool,
    pub is_variadic: bool,
    pub is_noreturn: bool,
    pub calling_convention: Option<String>,
    /// The `#if` expression that the host puts around all of its fragments.
    pub condition: Option<String>,
    pub line: u32,
    /// A plugin has asked for it, so there is no real function.
    pub is_added: bool,
    pub doc: Option<String>,
    /// What `__attribute__`, `__declspec` and `[[ ]]` hold, one by one.
    pub attributes: Vec<String>,
    /// Words that are no part of C or of its type, such as `OUT`.
    pub markers: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Parameter {
    pub name: String,
    /// Counted from 0, as the engine does.
    pub index: u32,
    /// Its name in the mock's body.
    pub variable: String,
    #[serde(rename = "type")]
    pub type_id: TypeId,
    /// It is written as a pointer, an array or a string, and so can be given a depth.
    pub has_depth: bool,
    /// The index of the parameter that gives its length.
    pub sized_by: Option<u32>,
    /// The next parameter is an integer with a name like `size`, which tells how many bytes this one points to.
    pub has_size_after: bool,
    /// The next parameter is an integer with a name like `count`, which tells how many elements.
    pub has_count_after: bool,
    /// These three are as those of a [`Function`].
    pub doc: Option<String>,
    pub attributes: Vec<String>,
    pub markers: Vec<String>,
}

/// A function's result.
#[derive(Clone, Debug, Serialize)]
pub struct Returned {
    #[serde(rename = "type")]
    pub type_id: TypeId,
    /// What stands before and after a declarator that has this type.
    pub before: String,
    pub after: String,
    /// The function that stores a result in the open expectation.
    pub put: Option<String>,
    /// What holds it in the mock's body, if the function returns a value.
    pub variable: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Type {
    pub id: TypeId,
    /// As in a cast, and as the user wrote it. Of a parameter, the type that is passed: an array is a pointer.
    pub spelling: String,
    pub kind: TypeKind,
    pub comparison: Comparison,
    /// The user's own macro that compares it.
    pub assertion: Option<String>,
    /// What it points to, or its element, where that has a size.
    pub target: Option<TypeId>,
    /// It points to something that is not `const`.
    pub is_output: bool,
    /// It is a pointer that stands for an object, so that even named checks go by its address.
    pub is_handle: bool,
    /// It points to `void`, whose elements count as bytes.
    pub is_void_pointer: bool,
    /// The size of its target can be taken in any test.
    pub has_sized_target: bool,
    /// Of a parameter that is declared as an array with a constant bound, a C expression for its size in bytes.
    pub array_size: Option<String>,
    /// Of `T name[n][m]` and `T (*name)[m]`, a C expression for the size of one `T`.
    pub innermost_size: Option<String>,
    /// It points to something that is `volatile`, or has such a member, as registers do.
    pub is_volatile: bool,
    /// It points to a struct that ends in a flexible array.
    pub is_open_ended: bool,
    /// It is a struct, a union or an array that has a bit-field at any depth, or not all of it was seen.
    pub has_bit_fields: bool,
    /// Of a function, or a pointer to one.
    pub signature: Option<Signature>,
    /// The members that are compared.
    pub members: Vec<Member>,
    /// All that a struct or union may have, as they are written.
    pub declared_members: Vec<DeclaredMember>,
    /// Some could not be read, and are not among those.
    pub has_unread_members: bool,
    pub enumerators: Vec<String>,
    /// A typedef for it in the mock's header. Parameters and results have one.
    pub alias: Option<String>,
    /// A typedef for an expected value, which may point to `const` where the parameter does not.
    pub expected: Option<String>,
    /// The function that stores an expected value in the open expectation.
    pub put: Option<String>,
    /// The `#if` expression under which its names exist.
    pub condition: Option<String>,
}

/// What a function takes and returns.
#[derive(Clone, Debug, Serialize)]
pub struct Signature {
    /// `None` for `void`.
    pub result: Option<TypeId>,
    pub parameters: Vec<SignatureParameter>,
    pub is_variadic: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct SignatureParameter {
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub type_id: TypeId,
}

#[derive(Clone, Debug, Serialize)]
pub struct Member {
    pub name: String,
    /// `None` for a bit-field.
    #[serde(rename = "type")]
    pub type_id: Option<TypeId>,
}

/// What a type is, once its typedefs are seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TypeKind {
    Void,
    /// Plain `char`.
    Character,
    Boolean,
    Signed,
    Unsigned,
    Floating,
    Enum,
    Struct,
    Union,
    Array,
    Pointer,
    FunctionPointer,
    VaList,
    /// Its definition was not seen, or is of no other kind.
    Unknown,
}

/// How `_Expect` compares a value. Each has a `CMOCK_` constant in `cmock.h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Comparison {
    Nothing,
    Bytes,
    Signed,
    Unsigned,
    Hex,
    Enum,
    Floating,
    Approximate,
    Struct,
    Array,
    Address,
    Pointer,
    Buffer,
    Text,
    ConstText,
}

/// The names that a test may use with one mock. It is small enough to keep between runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    pub functions: Vec<OutlinedFunction>,
    pub clauses: Vec<OutlinedClause>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OutlinedFunction {
    pub name: String,
    pub parameters: Vec<String>,
    pub returns_value: bool,
    pub is_noreturn: bool,
    /// A call with no action ends the test.
    pub ends_test: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OutlinedClause {
    pub name: String,
    /// Its first argument is a parameter's name.
    pub on_parameter: bool,
    /// It leaves the mock by a jump.
    pub leaves: bool,
    /// It does something with a call besides looking at it.
    pub acts: bool,
    /// It takes or makes a value of the result's type.
    pub needs_result: bool,
    /// No two clauses of an expectation may be in the same group.
    pub groups: Vec<String>,
}

impl OutlinedClause {
    /// The group of the clauses that say how a call ends.
    pub const ACTION: &str = "action";
}

impl Module {
    pub fn type_of(&self, id: TypeId) -> &Type {
        &self.types[id as usize - 1]
    }

    /// The file name of the mock's header, which has the extension of the real one.
    pub(crate) fn mock_header(&self) -> String {
        self.mock_file.clone() + &self.header[self.name.len()..]
    }

    pub fn outline(&self, clauses: Vec<OutlinedClause>) -> Outline {
        let outline = |function: &Function| OutlinedFunction {
            name: function.name.clone(),
            parameters: function.parameters.iter().map(|parameter| parameter.name.clone()).collect(),
            returns_value: function.returns_value,
            is_noreturn: function.is_noreturn,
            ends_test: function.is_noreturn && self.config.auto_end_test_on_noreturn,
        };
        Outline { functions: self.functions.iter().map(outline).collect(), clauses }
    }
}
