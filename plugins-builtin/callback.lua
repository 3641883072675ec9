--- Adds `f_Stub`, `f_AddCallback`, `f_StubWithCallback` and `f_CallCount`.
---@type cmock.Plugin
local plugin = {
  name = "callback",
  summary = "f_Stub(function), f_AddCallback(function): runs the test's own code",
  api_version = 1,
  syntax = "legacy",
}

local macros = [[
#define {{f.name}}_Stub(cmock_callback) {{stub}}
#define {{f.name}}_AddCallback(cmock_callback) {{add}}
#define {{f.name}}_StubWithCallback {{f.name}}_{{old_name_means}}
#define {{f.name}}_CallCount() {{count}}]]

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local has_count = module.config.callback_include_count ~= false
  local callback_type, relay = "CMOCK_" .. func.name .. "_CALLBACK", func.descriptor .. "Stub"
  local install = "cmock_set_callback(&" .. func.descriptor .. ", " .. relay
    .. ", (cmock_code_t)CMOCK_CONVERT(" .. callback_type .. ", (cmock_callback)), "
  return {
    declarations = {
      cmock.define_callback_type(func, callback_type, has_count and "int cmock_num_calls" or nil),
      cmock.define_relay(func, module, {
        name = relay,
        callback_type = callback_type,
        last_argument = has_count and "(int)cmock_call->earlier_calls" or nil,
      }),
      cmock.render(macros, {
        f = func,
        stub = cmock.traced(func, module, "Stub", install .. "1)"),
        add = cmock.traced(func, module, "AddCallback", install .. "0)"),
        count = cmock.traced(func, module, "CallCount", "cmock_callback_runs(&" .. func.descriptor .. ")"),
        old_name_means = module.config.callback_after_arg_check and "AddCallback" or "Stub",
      }),
    },
  }
end

return plugin
