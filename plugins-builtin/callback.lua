--- Adds `f_Stub`, `f_AddCallback`, `f_StubWithCallback` and `f_CallCount`.
---@type cmock.Plugin
local plugin = {
  name = "callback",
  summary = "f_Stub(function), f_AddCallback(function): runs the test's own code",
  api_version = 1,
  syntax = "legacy",
}

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local has_count = module.config.callback_include_count ~= false
  local type_name = "CMOCK_" .. func.name .. "_CALLBACK"
  local relay = {
    name = func.descriptor .. "Stub",
    callback_type = type_name,
    last_argument = has_count and "(int)cmock_call->earlier_calls" or nil,
  }
  local define = "\n#define " .. func.name
  local install = "CMOCK_SET_CALLBACK(" .. func.descriptor .. ", " .. type_name .. ", (cmock_callback), "
  return {
    declarations = cmock.define_callback_type(func, type_name, has_count and "int cmock_num_calls" or nil)
      .. "\n" .. cmock.define_relay(func, module, relay)
      .. define .. "_Stub(cmock_callback) " .. cmock.traced(func, module, "Stub", install .. "1)")
      .. define .. "_AddCallback(cmock_callback) " .. cmock.traced(func, module, "AddCallback", install .. "0)")
      .. define .. "_StubWithCallback " .. func.name .. (module.config.callback_after_arg_check and "_AddCallback" or "_Stub")
      .. define .. "_CallCount() " .. cmock.traced(func, module, "CallCount", "cmock_callback_runs(&" .. func.descriptor .. ")"),
  }
end

return plugin
