--- Adds `f_Stub`, `f_AddCallback`, `f_StubWithCallback` and `f_CallCount`.
---@type cmock.Plugin
local plugin = {
  name = "callback",
  summary = "f_Stub(function), f_AddCallback(function): runs the test's own code",
  api_version = 1,
  syntax = "legacy",
}

local declarations = [[
{{callback_type}}
{{relay}}
#define {{name}}_Stub(cmock_callback) {{stub}}
#define {{name}}_AddCallback(cmock_callback) {{add}}
#define {{name}}_StubWithCallback {{name}}_{{old_name_means}}
#define {{name}}_CallCount() {{count}}]]

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local has_count = module.config.callback_include_count ~= false
  local type_name, relay = "CMOCK_" .. func.name .. "_CALLBACK", func.descriptor .. "Stub"
  local install = "CMOCK_SET_CALLBACK(" .. func.descriptor .. ", " .. type_name .. ", (cmock_callback), "
  return {
    declarations = cmock.render(declarations, {
      name = func.name,
      callback_type = cmock.define_callback_type(func, type_name, has_count and "int cmock_num_calls" or nil),
      relay = cmock.define_relay(func, module, {
        name = relay,
        callback_type = type_name,
        last_argument = has_count and "(int)cmock_call->earlier_calls" or nil,
      }),
      stub = cmock.traced(func, module, "Stub", install .. "1)"),
      add = cmock.traced(func, module, "AddCallback", install .. "0)"),
      count = cmock.traced(func, module, "CallCount", "cmock_callback_runs(&" .. func.descriptor .. ")"),
      old_name_means = module.config.callback_after_arg_check and "AddCallback" or "Stub",
    }),
  }
end

return plugin
