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
  local lines = {}
  if func.returns_value then
    lines[1] = cmock.define_verb(func, module, with_result)
  else
    lines[1] = cmock.define_plain_verb(func, module, "Ignore", "cmock_ignore")
    if module.config.create_error_stubs then
      lines[2] = cmock.render(
        '#define {{name}}_IgnoreAndReturn(cmock_retval) TEST_FAIL_MESSAGE("{{name}} requires _Ignore (not AndReturn)")', func)
    end
  end
  lines[#lines + 1] = cmock.define_plain_verb(func, module, "StopIgnore", "cmock_stop_ignoring")
  return { declarations = table.concat(lines, "\n") }
end

return plugin
