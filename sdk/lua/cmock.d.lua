---@meta
--- The types of a cmock-host plugin, of the model that it gets, and of the `cmock` library. API version 1.

-- The model. Every piece of C in it is ready to be pasted.

--- The place of a type in `module.types`, counted from 1.
---@alias cmock.TypeId integer

---@alias cmock.Syntax "legacy"|"fluent"|"both"

---@alias cmock.WhenPtr "compare_data"|"compare_ptr"|"smart"

--- What a type is, once its typedefs are seen through.
---@alias cmock.TypeKind
---| "void"|"character"|"boolean"|"signed"|"unsigned"|"floating"|"enum"|"struct"|"union"|"array"|"pointer"
---| "function_pointer"|"va_list"|"unknown"

--- How `_Expect` compares a value.
---@alias cmock.Comparison
---| "nothing"|"bytes"|"signed"|"unsigned"|"hex"|"enum"|"floating"|"approximate"|"struct"|"array"|"address"
---| "pointer"|"buffer"|"text"|"const_text"

--- One header.
---@class (exact) cmock.Module
---@field model_version integer
---@field name string The header's name without folder or extension.
---@field header string The header's file name.
---@field mock_file string The mock's file name without extension.
---@field mock_name string The same as a C identifier.
---@field config cmock.Config
---@field functions cmock.Function[]
---@field types cmock.Type[]
---@field typedefs cmock.Declaration[] These three are the header's own, whether a function uses them or not.
---@field structs cmock.Struct[]
---@field variables cmock.Declaration[]

--- A typedef or a variable.
---@class (exact) cmock.Declaration
---@field name string
---@field type cmock.TypeId Of a typedef, what it stands for.
---@field condition? string
---@field doc? string
---@field line integer

--- A struct or union that the header defines.
---@class (exact) cmock.Struct
---@field name string Its first typedef, or else its tag.
---@field tag? string
---@field typedefs string[]
---@field type cmock.TypeId
---@field condition? string
---@field doc? string
---@field line integer

--- The generator's options that plugins act on.
---@class (exact) cmock.Config
---@field syntax cmock.Syntax
---@field plugins string[] The names of all plugins that are on.
---@field when_ptr cmock.WhenPtr
---@field callback_include_count? boolean
---@field callback_after_arg_check boolean
---@field create_error_stubs boolean
---@field debug_output boolean
---@field enforce_strict_ordering boolean
---@field fail_on_unexpected_calls boolean
---@field auto_end_test_on_noreturn boolean
---@field exclude_setjmp_h boolean

---@class (exact) cmock.Function
---@field name string What generated names start with. C++ scopes are joined to it with `_`.
---@field symbol string What the compiler calls it, after any macro has renamed it, and with any C++ scope.
---@field descriptor string The name of its `cmock_function_t`.
---@field parameters cmock.Parameter[]
---@field parameter_list string The declarations of the parameters' variables, with commas between.
---@field result cmock.Returned
---@field returns_value boolean
---@field is_variadic boolean
---@field is_noreturn boolean
---@field calling_convention? string
---@field condition? string The `#if` expression that the host puts around all of its fragments.
---@field line integer
---@field is_added boolean A plugin has asked for it, so there is no real function.
---@field doc? string Its comment, without the marks that make it one.
---@field attributes string[] What `__attribute__`, `__declspec` and `[[ ]]` hold, one by one.
---@field markers string[] Words that are no part of C or of its type, such as `OUT`.

---@class (exact) cmock.Parameter
---@field name string
---@field index integer Counted from 0, as the engine does.
---@field variable string Its name in the mock's body.
---@field type cmock.TypeId
---@field has_depth boolean It is written as a pointer, an array or a string, and so can be given a depth.
---@field sized_by? integer The index of the parameter that gives its length.
---@field has_size_after boolean The next parameter is an integer named like `size`: how many bytes this one points to.
---@field has_count_after boolean The next parameter is an integer named like `count`: how many elements.
---@field doc? string These three are as those of a function.
---@field attributes string[]
---@field markers string[]

--- A function's result.
---@class (exact) cmock.Returned
---@field type cmock.TypeId
---@field before string What stands before a declarator that has this type.
---@field after string What stands after it.
---@field put? string The C function that stores a result in the open expectation.
---@field variable? string What holds it in the mock's body, if the function returns a value.

---@class (exact) cmock.Type
---@field id cmock.TypeId
---@field spelling string As in a cast. Of a parameter, the type that is passed: an array is a pointer.
---@field kind cmock.TypeKind
---@field comparison cmock.Comparison
---@field assertion? string The user's own macro that compares it.
---@field target? cmock.TypeId What it points to, or its element, where that has a size.
---@field is_output boolean It points to something that is not `const`.
---@field is_handle boolean It is a pointer that stands for an object, so that even named checks go by its address.
---@field is_void_pointer boolean It points to `void`, whose elements count as bytes.
---@field has_sized_target boolean The size of its target can be taken in any test.
---@field array_size? string Of an array parameter with a constant bound, a C expression for its size in bytes.
---@field innermost_size? string Of `T name[n][m]` and `T (*name)[m]`, a C expression for the size of one `T`.
---@field is_volatile boolean It points to something that is `volatile`, or has such a member.
---@field is_open_ended boolean It points to a struct that ends in a flexible array.
---@field has_bit_fields boolean It holds a bit-field at any depth, or not all of it was seen.
---@field signature? cmock.Signature Of a function, or a pointer to one.
---@field members cmock.Member[] Those that are compared.
---@field declared_members cmock.DeclaredMember[] All that a struct or union may have, as they are written.
---@field has_unread_members boolean Some could not be read, and are not among those.
---@field enumerators string[]
---@field alias? string A typedef for it in the mock's header. Parameters and results have one.
---@field expected? string A typedef for an expected value, which may point to `const` where the parameter does not.
---@field put? string The C function that stores an expected value in the open expectation.
---@field condition? string The `#if` expression under which its names exist.

--- What a function takes and returns.
---@class (exact) cmock.Signature
---@field result? cmock.TypeId Absent for `void`.
---@field parameters cmock.SignatureParameter[]
---@field is_variadic boolean

---@class (exact) cmock.SignatureParameter
---@field name? string
---@field type cmock.TypeId

---@class (exact) cmock.Member
---@field name string
---@field type? cmock.TypeId Absent for a bit-field.

---@class (exact) cmock.DeclaredMember
---@field name? string Absent for an anonymous struct or union.
---@field type cmock.TypeId
---@field is_bit_field boolean
---@field is_flexible boolean It is an array with no bound.
---@field condition? string The whole `#if` expression under which it exists, if its struct may lack it.
---@field doc? string

-- What a plugin states and returns.

--- The options that the plugin states, each with the user's value or else its default.
---@alias cmock.Options table<string, any>

--- The table that a plugin's file returns.
---@class cmock.Plugin
---@field name string
---@field summary? string
---@field api_version integer
---@field options? table<string, cmock.OptionSpec>
---@field needs? string[] Plugins that are switched on with it, and whose fragments come first.
---@field excludes? string[]
---@field syntax? cmock.Syntax If set, it is run only when that syntax is on.
---@field clauses? cmock.Clause[]
---@field prototypes? fun(module: cmock.Module, options: cmock.Options): cmock.Prototype[]?
---@field generate_module? fun(module: cmock.Module, options: cmock.Options): cmock.Fragments?
---@field generate? fun(func: cmock.Function, module: cmock.Module, options: cmock.Options): cmock.Fragments?

--- A function that the host declares in the mock's header, and mocks.
---@class (exact) cmock.Prototype
---@field name string
---@field type cmock.TypeId A type that has a signature.
---@field condition? string The `#if` expression under which it exists.
---@field doc? string
---@field line? integer The line of the header that messages about it show.

---@class (exact) cmock.OptionSpec
---@field summary? string
---@field default boolean|number|string|table A user's value has to be of the same kind.

---@alias cmock.Phase "check"|"observe"|"fill"|"callback"|"act"|"leave"

---@alias cmock.ParameterKind "value"|"integer"|"number"|"text"|"pointer"|"output"|"function_pointer"|"struct"
---| "struct_output"

--- A clause of `MOCK_EXPECT`. With neither `code` nor `expansion`, it is defined elsewhere and only announced.
---@class (exact) cmock.Clause
---@field name string
---@field on_parameter? boolean Its first argument is the name of one of the function's parameters.
---@field parameters? cmock.ClauseParameter[] The values that it takes after that.
---@field accepts? cmock.ParameterKind[] That parameter must be of one of these kinds.
---@field groups? string[] No two clauses of an expectation may be in the same group, such as "action".
---@field count? string A C expression for the number of calls that an expectation with no count of its own wants.
---@field phase? cmock.Phase When `code` runs.
---@field code? string C statements that run in each call. They see `cmock_call`, `cmock_parameter` and the values.
---@field expansion? string A C expression that stands for the clause where the test sets it up.

---@class (exact) cmock.ClauseParameter
---@field name string
---@field type? string A C type that can stand before a name. `code` needs it.

--- One fragment or several. `false` and `nil` stand for none.
---@alias cmock.Code string|false|(string|false)[]

--- What a plugin returns for the module, or for one function. From `expectation_state` on, only for a function.
---@class (exact) cmock.Fragments
---@field files? cmock.ExtraFile[]
---@field notices? cmock.Notice[]
---@field includes? cmock.Code Headers for the mock's header, as `x.h` or `<x.h>`.
---@field source_includes? cmock.Code Headers for the mock's source.
---@field declarations? cmock.Code In the mock's header.
---@field definitions? cmock.Code In the mock's source.
---@field shared? cmock.Code Each the definition of one variable, which an executable has once.
---@field state? cmock.Code Members of the struct `Mock`, which is zeroed for each test.
---@field init? cmock.Code Statements that run before each test.
---@field verify? cmock.Code Statements that run after each test, and may fail it.
---@field destroy? cmock.Code Statements that run before `Mock` is zeroed.
---@field end_test? cmock.Code Statements that run before a mock ends the test early.
---@field engine_flags? cmock.Code Flags of cmock.h for the module, such as `CMOCK_DEPTHS`.
---@field link_flags? cmock.Code Arguments for the linker.
---@field expectation_state? cmock.Code Members of a struct that each expectation has.
---@field symbol? cmock.Code The name under which the mock is defined.
---@field locals? cmock.Code Declarations at the top of the mock's body.
---@field on_call? cmock.Code Statements that run first in every call.
---@field before_match? cmock.Code Statements that run once `cmock_call` is ready.
---@field unexpected? cmock.Code Statements for a call that nothing is set up for. `cmock_accept(cmock_call)` takes it.
---@field check? cmock.Code Statements that run for each expectation that fits so far.
---@field fill? cmock.Code Statements that run once an expectation has taken the call.
---@field act? cmock.Code Statements that run after its callbacks.
---@field on_return? cmock.Code Statements that run last in every call that returns.

---@class (exact) cmock.ExtraFile
---@field path string From the folder of the mock, with `/` between folders.
---@field content string

---@alias cmock.Severity "error"|"warning"|"note"

---@class (exact) cmock.Notice
---@field severity cmock.Severity
---@field message string
---@field help? string
---@field parameter? string The name of the parameter that it is about.

-- The library.

--- A pair of macros such as `f_Expect` and `f_CMockExpect`.
---@class (exact) cmock.Verb
---@field name string
---@field inner_name? string What follows `f_CMock`, if not `name`.
---@field parameters? string[] The names of the macro's parameters.
---@field steps? string C expressions that fill the open expectation, each followed by a comma.
---@field has_result? boolean On a function with a result, the name ends in `AndReturn` and the result comes last.
---@field open? string In place of `cmock_open`.
---@field close? string In place of `cmock_queue`.
---@field is_quiet? boolean It prints nothing under `:debug_output`.

--- A step that calls a function with the mock's arguments, and returns its result.
---@class (exact) cmock.Relay
---@field name string
---@field callback_type? string The type of the function pointer that is the step's data.
---@field callee? string What to call in place of that pointer.
---@field last_argument? string One more argument.
---@field before? string C statements before the call.
---@field after? string C statements after it.

---@class cmock
cmock = {}

--- Replaces each `{{name}}` or `{{a.b}}` with that value, which has to exist. C's own braces stay as they are.
---@param template string
---@param values table
---@return string
function cmock.render(template, values) end

--- Prints a line for debugging. `print` is the same.
---@param ... any
function cmock.log(...) end

--- An expression that under `:debug_output` also says that the verb was called.
---@param func cmock.Function
---@param module cmock.Module
---@param verb string
---@param expression string
---@return string
function cmock.traced(func, module, verb, expression) end

--- The parameters and steps of a verb that takes every argument.
---@param func cmock.Function
---@param module cmock.Module
---@return string[] names
---@return string steps
function cmock.expected_arguments(func, module) end

--- Defines a verb that queues an expectation.
---@param func cmock.Function
---@param module cmock.Module
---@param verb cmock.Verb
---@return string
function cmock.define_verb(func, module, verb) end

--- Defines a verb without arguments, which hands the function's descriptor to the C function `action`.
---@param func cmock.Function
---@param module cmock.Module
---@param verb string
---@param action string
---@return string
function cmock.define_plain_verb(func, module, verb, action) end

--- A typedef for a pointer to a function like this one, with `last` as one more parameter.
---@param func cmock.Function
---@param name string
---@param last? string
---@return string
function cmock.define_callback_type(func, name, last) end

---@param func cmock.Function
---@param module cmock.Module
---@param relay cmock.Relay
---@return string
function cmock.define_relay(func, module, relay) end

--- What `describe` gives for each distinct type of a parameter, under that type's condition.
---@param module cmock.Module
---@param describe fun(own: cmock.Type, module: cmock.Module): string
---@return string
function cmock.for_parameter_types(module, describe) end
