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
#define {{name}}_AddCallback(cmock_callback) {{add_callback}}
#define {{name}}_StubWithCallback {{name}}_{{stub_with_callback}}
#define {{name}}_CallCount() {{call_count}}]]

local stub = "CMOCK_SET_CALLBACK({{descriptor}}, CMOCK_{{name}}_CALLBACK, (cmock_callback), 1)"
local add_callback = "CMOCK_SET_CALLBACK({{descriptor}}, CMOCK_{{name}}_CALLBACK, (cmock_callback), 0)"
local call_count = "cmock_callback_runs(&{{descriptor}})"

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local has_count = module.config.callback_include_count ~= false
  local type_name = cmock.render("CMOCK_{{name}}_CALLBACK", func)
  return {
    declarations = cmock.render(declarations, {
      name = func.name,
      callback_type = cmock.define_callback_type(func, type_name, has_count and "int cmock_num_calls" or nil),
      relay = cmock.define_relay(func, module, {
        name = cmock.render("{{descriptor}}Stub", func),
        callback_type = type_name,
        last_argument = has_count and "(int)cmock_call->earlier_calls" or nil,
      }),
      stub = cmock.traced(func, module, "Stub", cmock.render(stub, func)),
      add_callback = cmock.traced(func, module, "AddCallback", cmock.render(add_callback, func)),
      stub_with_callback = module.config.callback_after_arg_check and "AddCallback" or "Stub",
      call_count = cmock.traced(func, module, "CallCount", cmock.render(call_count, func)),
    }),
  }
end

return plugin
