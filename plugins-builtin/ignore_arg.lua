--- Adds `f_IgnoreArg_p`, which waives one argument of the newest expectation.
---@type cmock.Plugin
local plugin = {
  name = "ignore_arg",
  summary = "f_IgnoreArg_p(): waives one argument of the newest expectation",
  api_version = 1,
  syntax = "legacy",
}

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local text = ""
  for _, parameter in ipairs(func.parameters) do
    local verb = "IgnoreArg_" .. parameter.name
    local inner = func.name .. "_CMock" .. verb
    text = text
      .. "#define " .. func.name .. "_" .. verb .. "() " .. cmock.traced(func, module, verb, inner .. "(__LINE__)") .. "\n"
      .. "#define " .. inner .. "(cmock_line) cmock_waive(&" .. func.descriptor .. ", cmock_line, " .. parameter.index .. ")\n"
  end
  return { declarations = text }
end

return plugin
