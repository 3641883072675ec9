--- Gives MOCK_EXPECT what it has to know of each function and type. The macros are in cmock_fluent.h.
---@type cmock.Plugin
local plugin = {
  name = "fluent",
  summary = "MOCK_EXPECT(function, clause, ...) and its standard clauses",
  api_version = 1,
  syntax = "fluent",
}

---@type cmock.Clause[]
local clauses = {}
for name in ("CALLED CALLED_MIN CALLED_MAX RETURNS END_TEST CALLBACK CHECK_ARGS ORDERED UNORDERED"):gmatch("%S+") do
  clauses[#clauses + 1] = { name = "MOCK_" .. name }
end
for name in ([[CHECK_ARG CHECK_ARG_NE CHECK_ARG_LT CHECK_ARG_LE CHECK_ARG_GT CHECK_ARG_GE CHECK_ARG_NEAR CHECK_ARG_THAT
               CHECK_PTR CHECK_DEREF CHECK_ARRAY FILL_ARG FILL_ARRAY FILL_MEM]]):gmatch("%S+") do
  clauses[#clauses + 1] = { name = "MOCK_" .. name, on_parameter = true }
end
plugin.clauses = clauses

local any_type = [[
#define {{T}}_CMockPut {{put}}
#define {{T}}_CMockEqual CMOCK_EQUAL_{{equal}}
#define {{T}}_CMockNumber CMOCK_{{number}}
#define {{T}}_CMockPointer CMOCK_{{pointer}}
#define {{T}}_CMockTarget CMOCK_{{target}}
#define {{T}}_CMockElements CMOCK_{{elements}}
#define {{T}}_CMockOutput CMOCK_{{output}}
typedef int (*{{T}}_CMockPredicate)({{T}});
CMOCK_STEP({{T}}_CMockThat) { CMOCK_ASK({{T}}_CMockPredicate, {{T}}); }]]

local with_subject = [[
typedef {{subject.alias}} {{T}}_CMockSubject;
#define {{T}}_CMockPutSubject {{subject.put}}]]

local with_elements = "CMOCK_DEFINE_CHECK_ARRAY({{T}}, {{expected}})"
local with_either_form = "CMOCK_DEFINE_EITHER({{T}}, {{expected}}, {{subject.expected}})"
local with_sized_output = "CMOCK_DEFINE_FILL({{T}}, {{expected}})"
local with_unsized_output = "#define {{T}}_CMockFill CMOCK_FILL_BY_SOURCE"

local unordered_kinds = { struct = true, union = true, array = true, pointer = true, function_pointer = true, va_list = true }

--- How MOCK_CHECK_ARG compares a parameter of this type.
---@param own cmock.Type
---@param target cmock.Type?
---@return "NEVER"|"ITSELF"|"STRINGS"|"ELEMENTS"|"EITHER"
local function equality_of(own, target)
  if own.kind == "va_list" then
    return "NEVER"
  elseif target and target.kind == "array" and not own.is_handle then
    return "ELEMENTS"
  elseif own.comparison == "text" or own.comparison == "const_text" then
    return "STRINGS"
  elseif target and target.kind == "character" and own.has_sized_target and not (own.is_handle and own.is_output) then
    return "STRINGS"
  elseif own.kind ~= "pointer" or own.is_handle or not target then
    return "ITSELF"
  end
  return own.has_sized_target and target.put and "EITHER" or "ELEMENTS"
end

---@param is_allowed any
---@param otherwise string
---@return string
local function allowed(is_allowed, otherwise)
  return is_allowed and "ALLOWED" or otherwise
end

---@param own cmock.Type
---@param module cmock.Module
---@return string
local function describe_type(own, module)
  local is_pointer = own.kind == "pointer"
  local target = is_pointer and module.types[own.target] or nil
  local subject = target or (own.comparison ~= "address" and not is_pointer and own) or nil
  local is_void = own.is_void_pointer
  local values = {
    T = own.alias,
    put = own.put,
    expected = own.expected,
    subject = subject,
    equal = equality_of(own, target),
    number = allowed(subject and subject.put and not unordered_kinds[subject.kind], "NOT_A_NUMBER"),
    pointer = allowed(is_pointer or own.kind == "function_pointer" or own.kind == "unknown", "NOT_A_POINTER"),
    target = allowed(target, "NO_TARGET"),
    elements = allowed(target or is_void, "NO_TARGET"),
    output = allowed(own.is_output, "NOT_AN_OUTPUT"),
  }
  local lines = { cmock.render(any_type, values) }
  ---@param is_wanted any
  ---@param template string
  local function add(is_wanted, template)
    lines[#lines + 1] = is_wanted and cmock.render(template, values) or nil
  end
  add(subject and subject.put, with_subject)
  add(target or is_void, with_elements)
  add(values.equal == "EITHER", with_either_form)
  add(own.is_output, own.has_sized_target and with_sized_output or with_unsized_output)
  return "\n" .. table.concat(lines, "\n")
end

---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate_module(module)
  return { declarations = cmock.for_parameter_types(module, describe_type) }
end

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local f, lines, declared, puts = func.descriptor, {}, {}, ""
  for at, parameter in ipairs(func.parameters) do
    local own = module.types[parameter.type]
    lines[at] = "#define " .. f .. "Parameter_" .. parameter.name
      .. " CMOCK_PARAMETER(" .. parameter.index .. ", " .. own.alias .. ")"
    declared[at] = own.expected .. " " .. parameter.variable
    puts = puts .. own.put .. "(" .. parameter.index .. ", " .. parameter.variable .. "); "
  end
  local has_count = module.config.callback_include_count
  lines[#lines + 1] = "#define " .. f .. "Result "
    .. (func.result.put or ("(" .. func.name .. "_returns_void_and_takes_no_MOCK_RETURNS)"))
  lines[#lines + 1] = "CMOCK_INLINE void " .. f .. "Arguments(" .. (#declared > 0 and table.concat(declared, ", ") or "void")
    .. ") { " .. puts .. "cmock_positional(); }"
  lines[#lines + 1] = cmock.define_callback_type(func, f .. "Callback", has_count and "int cmock_num_calls" or nil)
  lines[#lines + 1] = cmock.define_relay(func, module, {
    name = f .. "Relay",
    callback_type = f .. "Callback",
    last_argument = has_count and "(int)cmock_call->earlier_calls" or nil,
  })
  -- MOCK_EXPECT sees a name only after the header's macros have renamed it.
  if func.symbol ~= func.name and not func.symbol:find("::", 1, true) then
    lines[#lines + 1] = cmock.render("#ifndef {{symbol}}_CMock\n#define {{symbol}}_CMock {{descriptor}}\n#endif", func)
  end
  return { declarations = table.concat(lines, "\n") }
end

return plugin
