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

local error_stub = [[
#define {{name}}_IgnoreAndReturn(cmock_retval) CMOCK_FAIL("{{name}} requires _Ignore (not AndReturn)")]]

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local macros = {}
  if func.returns_value then
    macros[1] = cmock.define_verb(func, module, with_result)
  else
    macros[1] = cmock.define_plain_verb(func, module, "Ignore", "cmock_ignore")
    if module.config.create_error_stubs then
      macros[2] = cmock.render(error_stub, func)
    end
  end
  macros[#macros + 1] = cmock.define_plain_verb(func, module, "StopIgnore", "cmock_stop_ignoring")
  return { declarations = macros }
end

return plugin
