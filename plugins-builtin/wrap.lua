--- Makes mocks for the linker's `--wrap`, so that the real functions stay linked, and adds `MOCK_CALL_REAL`.
---@type cmock.Plugin
local plugin = {
  name = "wrap",
  summary = "mocks for the linker's --wrap, and MOCK_CALL_REAL()",
  api_version = 1,
  clauses = {
    {
      name = "MOCK_CALL_REAL",
      expansion = "cmock_call_real(__VA_ARGS__), "
        .. "cmock_attach(CMOCK_PHASE_CALLBACK, CMOCK_NO_PARAMETER, cmock_function##Real, NULL, 0)",
    },
  },
}

local helpers = [[
#ifndef CMOCK_WRAP_HELPERS
#define CMOCK_WRAP_HELPERS
/* Has the compiler refuse arguments to MOCK_CALL_REAL. */
CMOCK_INLINE void cmock_call_real(void) {}
#endif]]

---@return cmock.Fragments
function plugin.generate_module()
  return { declarations = helpers }
end

---@param func cmock.Function
---@param name string
---@return string
local function prototype(func, name)
  local list = func.parameter_list == "" and "void" or func.parameter_list
  local convention = func.calling_convention and func.calling_convention .. " " or ""
  return func.result.before .. convention .. name .. "(" .. list .. (func.is_variadic and ", ...)" or ")")
    .. func.result.after .. ";"
end

--- The code that hands a call on, unless the test has set something up for the function.
---@param func cmock.Function
---@param real string
---@return string
local function pass_on(func, real)
  local variables = {}
  for at, parameter in ipairs(func.parameters) do
    variables[at] = parameter.variable
  end
  local call = real .. "(" .. table.concat(variables, ", ") .. ");"
  if func.is_noreturn then
    call = call .. "\n    for (;;) {\n    }"
  else
    call = func.returns_value and "return " .. call or call .. "\n    return;"
  end
  return "if (!cmock_is_set_up(&" .. func.descriptor .. ")) {\n    " .. call .. "\n}"
end

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  if func.symbol:find("::", 1, true) then
    local message = "`" .. func.symbol .. "` cannot be wrapped, as the linker knows it by a mangled name"
    return { notices = { { severity = "error", message = message, help = "leave it out with `:skip`" } } }
  end
  local wrapper, real, relay = "__wrap_" .. func.symbol, "__real_" .. func.symbol, func.descriptor .. "Real"
  ---@type cmock.Fragments
  local fragments = { symbol = wrapper, link_flags = "-Wl,--wrap=" .. func.symbol }
  if func.is_variadic then
    fragments.declarations = { prototype(func, wrapper), "#define " .. relay .. " variable_arguments_cannot_be_passed_on" }
    fragments.notices = {
      {
        severity = "warning",
        message = "C cannot pass on the variable arguments of `" .. func.name .. "`, so no call reaches the real one",
        help = "expect every call, or leave it out with `:skip`",
      },
    }
  else
    fragments.on_call = pass_on(func, real)
    fragments.declarations = {
      prototype(func, wrapper),
      prototype(func, real),
      cmock.define_relay(func, module, { name = relay, callee = real }),
    }
  end
  return fragments
end

return plugin
