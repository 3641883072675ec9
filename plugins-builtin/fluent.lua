--- Gives MOCK_EXPECT what it has to know of each function and type. The macros are in cmock_fluent.h.
---@type cmock.Plugin
local plugin = {
  name = "fluent",
  summary = "MOCK_EXPECT(function, clause, ...), MOCK_DEFAULT, MOCK_NEVER and their basic clauses",
  api_version = 1,
  syntax = "fluent",
  needs = { "standard_clauses" },
}

local groups = {
  CALLED = { "minimum", "maximum" }, CALLED_MIN = { "minimum" }, CALLED_MAX = { "maximum" },
  RETURNS = { "action" }, END_TEST = { "action" }, LEAVE = { "action" },
  ORDERED = { "order" }, UNORDERED = { "order" }, CHECK_ARGS = { "arguments" },
}

---@type cmock.Clause[]
local clauses = {}
for name in ([[CALLED CALLED_MIN CALLED_MAX RETURNS END_TEST LEAVE CALLBACK CHECK_ARGS ORDERED UNORDERED
               READ_LATE]]):gmatch("%S+") do
  clauses[#clauses + 1] = { name = "MOCK_" .. name, groups = groups[name] }
end
for name in ([[CHECK_ARG CHECK_ARG_NE CHECK_ARG_LT CHECK_ARG_LE CHECK_ARG_GT CHECK_ARG_GE CHECK_ARG_NEAR CHECK_ARG_THAT
               CHECK_PTR CHECK_DEREF CHECK_ARRAY CHECK_MEM FILL_ARG FILL_VALUE FILL_ARRAY FILL_MEM]]):gmatch("%S+") do
  clauses[#clauses + 1] = { name = "MOCK_" .. name, on_parameter = true }
end
plugin.clauses = clauses

local render = cmock.render

local number_kinds = {
  character = "INTEGER", signed = "INTEGER", unsigned = "INTEGER", enum = "INTEGER",
  boolean = "BOOL", floating = "REAL", unknown = "UNSEEN",
}
local integer_kinds = { character = true, signed = true, unsigned = true }
local text_comparisons = { text = true, const_text = true }

--- What the clauses make of a parameter's type.
---@class fluent.View
---@field own cmock.Type
---@field target? cmock.Type What it points to.
---@field subject? cmock.Type What a plain value is compared with.
---@field is_text boolean
---@field has_data boolean A check can compare what it points to.
---@field untyped? string For a `void *`, the end of the names that start with CMOCK_EQUAL_ and CMOCK_DESCRIBE_.

---@param own cmock.Type
---@param module cmock.Module
---@return fluent.View
local function view_of(own, module)
  local is_pointer = own.kind == "pointer"
  local target = is_pointer and module.types[own.target] or nil
  local subject = target or (own.comparison ~= "address" and not is_pointer and own) or nil
  local points_to_characters = target and target.kind == "character" and own.has_sized_target
  local is_text = not (target and target.kind == "array")
    and (text_comparisons[own.comparison] or (points_to_characters and not (own.is_handle and own.is_output)))
  return {
    own = own,
    target = target,
    subject = subject and subject.put and subject or nil,
    is_text = is_text or false,
    has_data = target ~= nil or own.is_void_pointer or is_text or false,
    untyped = own.is_void_pointer and (own.is_output and "BUFFER" or "INPUT") or nil,
  }
end

--- How MOCK_CHECK_ARG compares it, as the end of a name that starts with CMOCK_EQUAL_.
---@param view fluent.View
---@return string
local function equality_of(view)
  local own, target, subject = view.own, view.target, view.subject
  local number = subject and not subject.assertion and not text_comparisons[subject.comparison] and number_kinds[subject.kind]
  if own.kind == "va_list" then
    return "NEVER"
  elseif own.assertion then
    return "ITSELF"
  elseif view.is_text then
    return target and number and own.has_sized_target and "TEXT_OR_CHARACTER" or "DATA"
  elseif own.kind ~= "pointer" then
    return number == "UNSEEN" and "UNSEEN" or number and "NUMBER" or "ITSELF"
  elseif own.comparison == "buffer" then
    return view.untyped or "DATA"
  elseif own.is_handle or not target then
    return "ITSELF"
  elseif not (subject and own.has_sized_target) then
    return "DATA"
  end
  return number == "UNSEEN" and "DATA_OR_UNSEEN" or number and "DATA_OR_NUMBER" or "DATA_OR_VALUE"
end

--- What MOCK_CHECK_ARG_NE adds to that, as the end of a name that starts with CMOCK_.
---@param view fluent.View
---@param equality string
---@return string
local function difference_of(view, equality)
  if view.own.assertion then
    return "CANNOT_DIFFER"
  elseif not view.has_data or equality == "ITSELF" then
    return "MAY_DIFFER"
  end
  return view.target and view.target.assertion and "MAY_DIFFER_FROM_NULL" or "DATA_MAY_DIFFER"
end

--- How MOCK_FILL_ARG fills it, as the end of a name that starts with CMOCK_FILL_.
---@param view fluent.View
---@return string
local function filling_of(view)
  if not (view.own.has_sized_target and view.target) then
    return "UNTYPED"
  elseif view.target.kind == "character" then
    return "TEXT"
  end
  return view.target.kind == "pointer" and view.subject and "POINTERS" or "TYPED"
end

local record_kinds = { struct = true, union = true, unknown = true }

--- The kinds that a clause may accept it as, as a C expression.
---@param view fluent.View
---@return string
local function kinds_of(view)
  local own, target, subject = view.own, view.target, view.subject
  local number = number_kinds[own.kind]
  local is_record = subject and record_kinds[subject.kind]
  -- Data that only its contents tell apart is no value, as a list would compare its address.
  local is_data = target and not view.is_text and not own.is_handle and not (own.is_output and is_record)
  local kinds = { "0" }
  local function add(kind, is_one)
    kinds[#kinds + 1] = is_one and "CMOCK_KIND_" .. kind or nil
  end
  add("value", own.kind ~= "va_list" and not own.assertion and not is_data)
  add("integer", number == "INTEGER" or number == "BOOL")
  add("number", number and number ~= "UNSEEN")
  add("text", view.is_text)
  add("pointer", own.kind == "pointer")
  add("output", own.is_output)
  add("function_pointer", own.signature)
  add("struct", is_record)
  add("struct_output", is_record and own.is_output)
  add("open_ended", own.is_open_ended)
  kinds[#kinds + 1] = number == "UNSEEN" and render("CMOCK_KINDS_OF_UNSEEN({{alias}})", own) or nil
  return table.concat(kinds, " | ", #kinds > 1 and 2 or 1)
end

local data_words = { "buf", "byte", "data", "max", "message", "msg", "payload", "src", "str", "text" }

--- Whether the size after a string may be about something else, as `font_size` and `int count` often are.
---@param text cmock.Parameter
---@param size cmock.Parameter
---@param module cmock.Module
---@return boolean
local function is_size_in_doubt(text, size, module)
  local name, own_name = size.name:lower():gsub("_", ""), text.name:lower():gsub("_", "")
  if name == "count" then
    return not module.types[size.type].spelling:find("size_t", 1, true)
  end
  local stem = name:match("^(..+)size$")
  if not stem or stem:find(own_name, 1, true) and #own_name > 1 or own_name:find(stem, 1, true) then
    return false
  end
  for _, word in ipairs(data_words) do
    if stem:find(word, 1, true) then
      return false
    end
  end
  return true
end

--- What the engine has to know of a pointer parameter, as a C expression.
---@param parameter cmock.Parameter
---@param view fluent.View
---@param following? cmock.Parameter
---@param module cmock.Module
---@return string
local function traits_of(parameter, view, following, module)
  local own, subject = view.own, view.subject
  local traits = { "0u" }
  if parameter.has_count_after or (parameter.has_size_after and (own.is_void_pointer or view.is_text)) then
    traits[#traits + 1] = "CMOCK_COUNTED"
    if view.is_text and following and is_size_in_doubt(parameter, following, module) then
      traits[#traits + 1] = "CMOCK_SIZE_IN_DOUBT"
    end
  elseif parameter.has_size_after and subject and (integer_kinds[subject.kind] or subject.kind == "unknown") then
    traits[#traits + 1] = render("(sizeof({{alias}}) == 1 ? CMOCK_COUNTED : 0)", subject)
  end
  traits[#traits + 1] = own.is_output and "CMOCK_WRITABLE" or nil
  traits[#traits + 1] = own.is_volatile and "CMOCK_VOLATILE" or nil
  traits[#traits + 1] = own.is_open_ended and "CMOCK_OPEN_ENDED" or nil
  traits[#traits + 1] = view.is_text and "CMOCK_CHARACTERS" or nil
  return "(" .. table.concat(traits, " | ") .. ")"
end

local any_type = [[

#define {{T}}_CMockPut {{own.put}}
#define {{T}}_CMockKinds ({{kinds}})
#define {{T}}_CMockGiven {{given}}
#define {{T}}_CMockEqual CMOCK_EQUAL_{{equal}}
#define {{T}}_CMockDiffers CMOCK_{{differs}}
#define {{T}}_CMockNumber CMOCK_{{number}}
#define {{T}}_CMockPointer CMOCK_{{pointer}}
#define {{T}}_CMockMemory CMOCK_{{memory}}
#define {{T}}_CMockTarget CMOCK_{{target}}
#define {{T}}_CMockElements CMOCK_{{elements}}
#define {{T}}_CMockOutput CMOCK_{{output}}
#define {{T}}_CMockValueOutput CMOCK_{{value_output}}
typedef int (*{{T}}_CMockPredicate)({{T}});
CMOCK_STEP({{T}}_CMockThat) { CMOCK_ASK({{T}}_CMockPredicate, {{T}}); }]]

local with_subject = [[
typedef {{subject.alias}} {{T}}_CMockSubject;
#define {{T}}_CMockPutSubject {{subject.put}}]]

local with_members = "#define {{T}}_CMockMembers CMOCK_{{members}}"
local with_number = "#define {{T}}_CMockKind CMOCK_{{kind}}_KIND({{T}}_CMockSubject)"
local with_integer = [[
typedef CMOCK_WIDE({{T}}) {{T}}_CMockWide;
CMOCK_INLINE void {{T}}_CMockGive(int cmock_index, {{T}}_CMockWide cmock_value)
{ CMOCK_PUT_WIDE(cmock_index, {{T}}, cmock_value); }]]

local with_extent = [[
#define {{T}}_CMockBound {{bound}}
#define {{T}}_CMockRoom CMOCK_{{room}}_ROOM]]

local with_data = [[
#define {{T}}_CMockUnit CMOCK_{{unit}}_UNIT
CMOCK_DEFINE_CHECKS({{T}}, {{own.expected}}, {{own.put}}, cmock_check_{{data}})]]

local with_pointer_form = "CMOCK_DEFINE_BY_POINTER({{T}}, {{own.expected}})"
local with_value_form = "CMOCK_DEFINE_BY_VALUE({{T}}, {{subject.expected}}, {{value_subject}})"

local with_typed_output = [[
#define {{T}}_CMockFillArg CMOCK_FILL_{{filling}}
#define {{T}}_CMockSourceUnit CMOCK_NO_UNIT
CMOCK_DEFINE_FILL({{T}}, {{own.expected}}, sizeof *cmock_source)]]

local with_untyped_output = [[
#define {{T}}_CMockFillArg CMOCK_FILL_UNTYPED
#define {{T}}_CMockSourceUnit CMOCK_FIRST_UNIT
CMOCK_DEFINE_FILL({{T}}, const volatile void *, cmock_unit)]]

local with_invocation = [[
typedef struct { {{members}} } {{T}}_CMockPassed;
CMOCK_DEFINE_INVOCATION({{T}}, ({{declared}}), ({{given}}), ({{passed}}), {{keeps}})]]

--- What takes and passes on the arguments of a callback. Strings are copied.
---@param own cmock.Type
---@param signature cmock.Signature
---@param module cmock.Module
---@return string
local function describe_invocation(own, signature, module)
  local declared, given, passed, keeps = {}, {}, {}, { "(void)0" }
  for at, parameter in ipairs(signature.parameters) do
    local taken = module.types[parameter.type]
    if taken.kind == "va_list" then
      return ""
    end
    given[at] = "cmock_" .. at
    declared[at] = taken.alias .. " " .. given[at]
    passed[at] = "cmock_held->" .. given[at]
    keeps[#keeps + 1] = taken.comparison == "const_text" and "cmock_keep_text_for_test(&" .. passed[at] .. ")" or nil
  end
  return render(with_invocation, {
    T = own.alias,
    members = #declared > 0 and table.concat(declared, "; ") .. ";" or "char cmock_unused;",
    declared = #declared > 0 and table.concat(declared, ", ") or "void",
    given = #given > 0 and table.concat(given, ", ") or "0",
    passed = table.concat(passed, ", "),
    keeps = "(" .. table.concat(keeps, ", ") .. ")",
  })
end

---@param is_allowed any
---@param otherwise string
---@return string
local function allowed(is_allowed, otherwise)
  return is_allowed and "ALLOWED" or otherwise
end

---@param own cmock.Type
---@param module cmock.Module
---@param is_sized? boolean Some parameter of this type has a size parameter.
---@return string
local function describe_type(own, module, is_sized)
  local view = view_of(own, module)
  local target, subject = view.target, view.subject
  local equal, filling = equality_of(view), filling_of(view)
  local kind = subject and number_kinds[subject.kind]
  local values = {
    T = own.alias,
    own = own,
    subject = subject,
    kind = kind,
    kinds = kinds_of(view),
    given = integer_kinds[own.kind] and own.alias .. "_CMockWide"
      or own.kind == "unknown" and "CMOCK_GIVEN_FOR_UNSEEN(" .. own.expected .. ")" or own.expected,
    members = subject and subject.has_bit_fields == false and "ADDRESSABLE" or "MAYBE_BITS",
    equal = equal,
    filling = filling,
    differs = difference_of(view, equal),
    number = allowed(kind, "NOT_A_NUMBER"),
    pointer = allowed(own.kind == "pointer" or own.kind == "function_pointer" or own.kind == "unknown", "NOT_A_POINTER"),
    memory = allowed(own.kind == "pointer", "NOT_A_POINTER"),
    target = allowed(target, "NO_TARGET"),
    elements = allowed(target or own.is_void_pointer, "NO_TARGET"),
    output = allowed(own.is_output, "NOT_AN_OUTPUT"),
    value_output = own.is_output and allowed(subject and own.has_sized_target, "NO_TARGET") or "NOT_AN_OUTPUT",
    bound = own.array_size or "0",
    room = own.array_size and not view.is_text and filling ~= "TEXT" and "WHOLE" or "ANY",
    data = (is_sized or view.is_text or (target and text_comparisons[target.comparison])) and "data" or "plain_data",
    unit = own.is_void_pointer and "FIRST" or "NO",
    value_subject = target and "CMOCK_OF_TARGET" or "0",
  }
  local parts = {
    { any_type, true },
    { with_subject, subject },
    { with_members, subject and record_kinds[subject.kind] },
    { with_number, kind },
    { with_integer, integer_kinds[own.kind] },
    { with_extent, view.has_data or own.is_output },
    { with_data, view.has_data },
    { with_pointer_form, equal:find("_OR_") },
    { with_value_form, equal:find("UNSEEN") or equal:find("VALUE") },
    { filling == "UNTYPED" and with_untyped_output or with_typed_output, own.is_output },
  }
  local lines = {}
  for _, part in ipairs(parts) do
    if part[2] then
      lines[#lines + 1] = render(part[1], values)
    end
  end
  lines[#lines + 1] = own.signature and describe_invocation(own, own.signature, module) or nil
  return table.concat(lines, "\n")
end

--- The aliases of the types that some parameter with a size parameter has.
---@param module cmock.Module
---@return table<string, boolean>
local function sized_types(module)
  local sized = {}
  for _, func in ipairs(module.functions) do
    for _, parameter in ipairs(func.parameters) do
      if parameter.has_size_after or parameter.has_count_after or parameter.sized_by then
        sized[module.types[parameter.type].alias] = true
      end
    end
  end
  return sized
end

---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate_module(module)
  local sized = sized_types(module)
  local types = cmock.for_parameter_types(module, function(own)
    return describe_type(own, module, sized[own.alias])
  end)
  local lines, is_named = { types }, {}
  for _, func in ipairs(module.functions) do
    local put = func.result.put
    if put and not is_named[put] then
      is_named[put] = true
      lines[#lines + 1] = render("#define {{put}}_CMockType {{T}}", { put = put, T = module.types[func.result.type].alias })
    end
  end
  return { declarations = table.concat(lines, "\n") }
end

local name_parameter = "#define {{f}}Parameter_{{p.name}} CMOCK_PARAMETER({{p.index}}, {{own.alias}})"
local name_traits = "#define {{f}}Traits_{{p.name}} {{traits}}"

local give_value = "{{own.put}}({{p.index}}, {{value}})"
local give_integer = "{{own.alias}}_CMockGive({{p.index}}, {{value}})"
local give_data = "{{own.alias}}_CMockGive({{p.index}}, {{f}}Traits_{{p.name}}, {{room}}, {{value}})"
-- Only a macro can tell an array from a pointer.
local room = "{{own.alias}}_CMockRoom({{own.alias}}, {{p.name}}, ({{value}}))"
local describe_data = ", cmock_positional_unit({{p.index}}, CMOCK_SURE_UNIT(({{value}}))), \z
  CMOCK_DESCRIBE_{{untyped}}({{p.index}}, ({{value}}))"

local none = "#define {{f}}Arguments CMOCK_NO_ARGUMENTS"
local one = "#define {{f}}Arguments(...) {{in_macro}}"

-- Calls of each type's function compile sooner than one function for each signature. That takes what the macro cannot
-- part: a compound literal with a comma in it, or a wrong number of arguments.
local several = [[
CMOCK_INLINE void {{f}}Values({{declared}}) { {{in_function}}; }
#define {{f}}Arguments(...) {{f}}Each((__VA_ARGS__), #__VA_ARGS__, __VA_ARGS__, CMOCK_LAST{{padding}})
#define {{f}}Each(cmock_all, cmock_spelling, {{variables}}, cmock_next, ...) \
    CMOCK_IF_LAST(cmock_next)(({{f}}Values cmock_all, cmock_spelling), {{in_macro}})]]

local renamed = [[
#ifndef {{symbol}}_CMock
#define {{symbol}}_CMock {{descriptor}}
#endif]]

--- The macros that name the parameters, and what MOCK_CHECK_ARGS calls.
---@param func cmock.Function
---@param module cmock.Module
---@return string[]
local function describe_parameters(func, module)
  local f, count = func.descriptor, #func.parameters
  local lines, declared, variables, in_function, in_macro = {}, {}, {}, {}, {}
  for at, parameter in ipairs(func.parameters) do
    local own = module.types[parameter.type]
    local is_integer = integer_kinds[own.kind]
    local values = { f = f, p = parameter, own = own, room = "0", value = count == 1 and "__VA_ARGS__" or parameter.variable }
    lines[#lines + 1] = render(name_parameter, values)
    variables[at] = parameter.variable
    declared[at] = (is_integer and own.alias .. "_CMockWide" or own.expected) .. " " .. parameter.variable

    local view = not is_integer and view_of(own, module)
    if view and (view.has_data or own.is_output) then
      values.traits = traits_of(parameter, view, func.parameters[at + 1], module)
      lines[#lines + 1] = render(name_traits, values)
    end
    local has_data = view and view.has_data
    in_function[at] = render(is_integer and give_integer or has_data and give_data or give_value, values)
    in_macro[at] = in_function[at]
    if view and has_data then
      values.room, values.untyped = render(room, values), view.untyped
      in_macro[at] = render(give_data, values) .. (view.untyped and render(describe_data, values) or "")
    end
  end
  lines[#lines + 1] = render(count == 0 and none or count == 1 and one or several, {
    f = f,
    declared = table.concat(declared, ", "),
    variables = table.concat(variables, ", "),
    padding = (", ~"):rep(count),
    in_function = table.concat(in_function, "; "),
    in_macro = table.concat(in_macro, ", "),
  })
  return lines
end

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local f, has_count = func.descriptor, module.config.callback_include_count
  local lines = describe_parameters(func, module)
  local put = func.result.put or render("({{name}}_returns_void_and_takes_no_MOCK_RETURNS)", func)
  lines[#lines + 1] = render("#define {{f}}Result {{put}}", { f = f, put = put })
  lines[#lines + 1] = cmock.define_callback_type(func, f .. "Callback", has_count and "int cmock_num_calls" or nil)
  lines[#lines + 1] = cmock.define_relay(func, module, {
    name = f .. "Relay",
    callback_type = f .. "Callback",
    last_argument = has_count and "(int)cmock_call->earlier_calls" or nil,
  })
  -- MOCK_EXPECT sees a name only after the header's macros have renamed it.
  if func.symbol ~= func.name and not func.symbol:find("::", 1, true) then
    lines[#lines + 1] = render(renamed, func)
  end
  return { declarations = table.concat(lines, "\n") }
end

return plugin
