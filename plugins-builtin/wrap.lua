--- Makes mocks for the linker's `--wrap`, so that the real functions stay linked, and adds `MOCK_CALL_REAL`.
---@type cmock.Plugin
local plugin = {
  name = "wrap",
  summary = "mocks for the linker's --wrap, and MOCK_CALL_REAL()",
  api_version = 1,
  clauses = {
    {
      name = "MOCK_CALL_REAL",
      expansion = "cmock_call_real(__VA_ARGS__), \z
        cmock_attach(CMOCK_PHASE_CALLBACK, CMOCK_NO_PARAMETER, cmock_function##Real, NULL, 0)",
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
  return cmock.render("{{result.before}}{{convention}}{{name}}({{parameters}}{{ellipsis}}){{result.after}};", {
    result = func.result,
    convention = func.calling_convention and func.calling_convention .. " " or "",
    name = name,
    parameters = func.parameter_list == "" and "void" or func.parameter_list,
    ellipsis = func.is_variadic and ", ..." or "",
  })
end

--- A MOCK_NEVER counts as set-up too.
local pass_on = [[
if (!cmock_is_set_up(&{{descriptor}})) {
    cmock_accept(cmock_call);
    {{descriptor}}Real(cmock_call, CMOCK_NO_PARAMETER, NULL);
}]]

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  if func.is_added then
    return {}
  end
  if func.symbol:find("::", 1, true) then
    local message = cmock.render("`{{symbol}}` cannot be wrapped, as the linker knows it by a mangled name", func)
    return { notices = { { severity = "error", message = message, help = "leave it out with `:skip`" } } }
  end
  local wrapper, real = cmock.render("__wrap_{{symbol}}", func), cmock.render("__real_{{symbol}}", func)
  ---@type cmock.Fragments
  local fragments = { symbol = wrapper, link_flags = cmock.render("-Wl,--wrap={{symbol}}", func) }
  if func.is_variadic then
    fragments.declarations = {
      prototype(func, wrapper),
      cmock.render("#define {{descriptor}}Real variable_arguments_cannot_be_passed_on", func),
    }
    fragments.notices = {
      {
        severity = "warning",
        message = cmock.render("C cannot pass on the variable arguments of `{{name}}`, so no call reaches the real one", func),
        help = "expect every call, or leave it out with `:skip`",
      },
    }
  else
    fragments.unexpected = cmock.render(pass_on, func)
    fragments.declarations = {
      prototype(func, wrapper),
      prototype(func, real),
      cmock.define_relay(func, module, { name = cmock.render("{{descriptor}}Real", func), callee = real }),
    }
  end
  return fragments
end

return plugin
