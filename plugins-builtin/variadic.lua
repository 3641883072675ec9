--- Adds `MOCK_CHECK_FORMAT` and `MOCK_CALLBACK_VA`, which reach the variable arguments of a call.
---@type cmock.Plugin
local plugin = {
  name = "variadic",
  summary = 'MOCK_CHECK_FORMAT(name, "text"), MOCK_CALLBACK_VA(function)',
  api_version = 1,
  needs = { "fluent" },
  syntax = "fluent",
  clauses = {
    {
      name = "MOCK_CHECK_FORMAT",
      on_parameter = true,
      parameters = { { name = "text" } },
      expansion = "cmock_function##Formats(cmock_type##_CMockFormat(cmock_name, cmock_add_format(cmock_parameter, __VA_ARGS__)))",
    },
    {
      name = "MOCK_CALLBACK_VA",
      parameters = { { name = "callback" } },
      expansion = [[
cmock_function##Variadic(cmock_attach_code(CMOCK_PHASE_CALLBACK, CMOCK_NO_PARAMETER, cmock_function##RelayVa,
    (cmock_code_t)CMOCK_CONVERT(cmock_function##CallbackVa, (__VA_ARGS__))))]],
    },
  },
}

local gates = [[

#ifndef CMOCK_IS_VARIADIC
#define CMOCK_IS_VARIADIC(code) code
#define CMOCK_NOT_VARIADIC(code) (void)the_function_takes_no_variable_arguments
#define CMOCK_NOT_A_FORMAT(name, code) (void)name##_is_not_a_string_so_it_cannot_be_a_format
#endif]]

local formatter = [[
#ifndef CMOCK_FORMAT_ROOM
#ifndef CMOCK_VSNPRINTF
#define CMOCK_VSNPRINTF vsnprintf
#endif
/* Stack for the wanted text, and enough besides to show how another goes on. */
#ifdef __GNUC__
#define CMOCK_FORMAT_ROOM(length) size_t cmock_size = (length) + 40; char *cmock_text = (char *)__builtin_alloca(cmock_size)
#else
#define CMOCK_FORMAT_ROOM(length) char cmock_text[512]; size_t cmock_size = sizeof cmock_text
#endif
CMOCK_INLINE size_t cmock_text_length(const char *cmock_text)
{
    size_t cmock_length = 0;

    while (cmock_text[cmock_length]) {
        cmock_length++;
    }
    return cmock_length;
}
CMOCK_STEP(cmock_check_format)
{
    const char *cmock_wanted = *(const char **)cmock_data;
    const char *cmock_format = CMOCK_ARGUMENT(cmock_call, cmock_parameter, const char *);
    CMOCK_FORMAT_ROOM(cmock_wanted ? cmock_text_length(cmock_wanted) : 0);
    va_list cmock_values;
    int cmock_length;

    if (!cmock_format || !cmock_wanted) {
        cmock_match_text(cmock_call, cmock_parameter, cmock_wanted, cmock_format);
        return;
    }
    va_copy(cmock_values, *cmock_call->cmock_rest);
    cmock_length = CMOCK_VSNPRINTF(cmock_text, cmock_size, cmock_format, cmock_values);
    va_end(cmock_values);
    cmock_match_text(cmock_call, cmock_parameter, cmock_wanted, cmock_length < 0 ? NULL : cmock_text);
    /* They may agree only because the text was cut off, by the buffer or by a zero in it. */
    if ((size_t)cmock_length != cmock_text_length(cmock_wanted)) {
        cmock_mismatch(cmock_call, cmock_parameter, "'%s' but the text has %d characters. Its format",
                       cmock_wanted, cmock_length);
    }
}
CMOCK_INLINE void cmock_add_format(int cmock_index, const char *cmock_wanted)
{
    cmock_keep_text(cmock_attach(CMOCK_PHASE_CHECK, cmock_index, cmock_check_format, &cmock_wanted, sizeof cmock_wanted));
}
#endif]]

local type_gate = "#define {{T}}_CMockFormat CMOCK_{{gate}}"

local character_kinds = { character = true, signed = true, unsigned = true, unknown = true }

---@param own cmock.Type
---@param module cmock.Module
---@return string
local function describe_type(own, module)
  local target = own.kind == "pointer" and module.types[own.target] or nil
  local is_text = own.comparison == "text" or (target and character_kinds[target.kind])
  return cmock.render(type_gate, { T = own.alias, gate = is_text and "ALLOWED" or "NOT_A_FORMAT" })
end

--- The parameter that holds the variable arguments, in a function such as vprintf.
---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Parameter?
local function list_parameter(func, module)
  for _, parameter in ipairs(func.parameters) do
    if module.types[parameter.type].kind == "va_list" then
      return parameter
    end
  end
  return nil
end

---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate_module(module)
  local type_gates = cmock.for_parameter_types(module, describe_type)
  for _, func in ipairs(module.functions) do
    if func.is_variadic or list_parameter(func, module) then
      return { includes = "<stdio.h>", declarations = { gates, type_gates, formatter } }
    end
  end
  return { declarations = { gates, type_gates } }
end

local function_gates = [[
#define {{f}}Formats CMOCK_{{formats}}_VARIADIC
#define {{f}}Variadic CMOCK_{{variadic}}_VARIADIC]]

local use_list = "cmock_call->cmock_rest = (va_list *)cmock_call->cmock_arguments[{{index}}];"

local start_list = [[
va_start(cmock_rest{{last}});
cmock_call->cmock_rest = &cmock_rest;]]

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local f, list = func.descriptor, list_parameter(func, module)
  local gate = cmock.render(function_gates, {
    f = f,
    formats = (func.is_variadic or list) and "IS" or "NOT",
    variadic = func.is_variadic and "IS" or "NOT",
  })
  if not func.is_variadic then
    return {
      declarations = gate,
      before_match = list and cmock.render(use_list, list) or nil,
    }
  end
  local last = func.parameters[#func.parameters]
  return {
    declarations = {
      gate,
      cmock.define_callback_type(func, f .. "CallbackVa", "va_list cmock_values"),
      cmock.define_relay(func, module, {
        name = f .. "RelayVa",
        callback_type = f .. "CallbackVa",
        last_argument = "cmock_values",
        before = "va_list cmock_values; va_copy(cmock_values, *cmock_call->cmock_rest); ",
        after = " va_end(cmock_values);",
      }),
    },
    locals = "va_list cmock_rest;",
    before_match = cmock.render(start_list, { last = last and ", " .. last.variable or "" }),
    on_return = "va_end(cmock_rest);",
  }
end

return plugin
