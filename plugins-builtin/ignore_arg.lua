--- Adds `f_IgnoreArg_p`, which waives one argument of the newest expectation.
---@type cmock.Plugin
local plugin = {
  name = "ignore_arg",
  summary = "f_IgnoreArg_p(): waives one argument of the newest expectation",
  api_version = 1,
  syntax = "legacy",
}

local macros = [[
#define {{f.name}}_IgnoreArg_{{p.name}}() {{use}}
#define {{f.name}}_CMockIgnoreArg_{{p.name}}(cmock_line) cmock_waive(&{{f.descriptor}}, cmock_line, {{p.index}})
]]

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local text = ""
  for _, parameter in ipairs(func.parameters) do
    local verb = "IgnoreArg_" .. parameter.name
    local use = cmock.traced(func, module, verb, func.name .. "_CMock" .. verb .. "(__LINE__)")
    text = text .. cmock.render(macros, { f = func, p = parameter, use = use })
  end
  return { declarations = text }
end

return plugin
