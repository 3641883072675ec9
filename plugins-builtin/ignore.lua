--- Adds `f_Ignore`, `f_IgnoreAndReturn` and `f_StopIgnore`. Results are given in turn, and the last one stays.
---@type cmock.Plugin
local plugin = {
  name = "ignore",
  summary = "f_Ignore(): any number of calls, with results given in turn",
  api_version = 1,
  syntax = "legacy",
}

---@type cmock.Verb
local with_result = { name = "Ignore", has_result = true, open = "cmock_open_ignored", close = "cmock_queue_ignored" }

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local ignore = func.returns_value and cmock.define_verb(func, module, with_result)
    or cmock.define_plain_verb(func, module, "Ignore", "cmock_ignore")
  if module.config.create_error_stubs and not func.returns_value then
    ignore = ignore .. "\n#define " .. func.name .. '_IgnoreAndReturn(cmock_retval) TEST_FAIL_MESSAGE("'
      .. func.name .. ' requires _Ignore (not AndReturn)")'
  end
  return { declarations = ignore .. "\n" .. cmock.define_plain_verb(func, module, "StopIgnore", "cmock_stop_ignoring") }
end

return plugin
