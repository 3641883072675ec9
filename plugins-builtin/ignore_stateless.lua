--- Adds `f_Ignore`, `f_IgnoreAndReturn` and `f_StopIgnore`. A result replaces all that is queued.
---@type cmock.Plugin
local plugin = {
  name = "ignore_stateless",
  summary = "f_Ignore(): any number of calls, all with the newest result",
  api_version = 1,
  syntax = "legacy",
  excludes = { "ignore" },
}

---@type cmock.Verb
local with_result = { name = "Ignore", has_result = true, open = "cmock_open_ignored", close = "cmock_replace_with_ignored" }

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
