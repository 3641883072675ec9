--- Adds `f_IgnoreArg_p`, which waives one argument of the newest expectation.
---@type cmock.Plugin
local plugin = {
  name = "ignore_arg",
  summary = "f_IgnoreArg_p(): waives one argument of the newest expectation",
  api_version = 1,
  syntax = "legacy",
}

local macros = [[
#define {{func.name}}_{{verb}}() {{use}}
#define {{func.name}}_CMock{{verb}}(cmock_line) cmock_waive(&{{func.descriptor}}, cmock_line, {{index}})]]

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local declarations = {}
  for at, parameter in ipairs(func.parameters) do
    local values = { func = func, verb = cmock.render("IgnoreArg_{{name}}", parameter), index = parameter.index }
    values.use = cmock.traced(func, module, values.verb, cmock.render("{{func.name}}_CMock{{verb}}(__LINE__)", values))
    declarations[at] = cmock.render(macros, values)
  end
  return { declarations = declarations }
end

return plugin
