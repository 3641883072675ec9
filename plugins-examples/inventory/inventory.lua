--- Writes a list of the mocked functions beside each mock, as an X macro, so that a test can treat them all alike.
---@type cmock.Plugin
local plugin = {
  name = "inventory",
  summary = "writes <header>_functions.def, which lists the mocked functions",
  api_version = 1,
  options = {
    macro = { default = "MOCKED", summary = "the macro that each line calls" },
  },
}

local line = "{{macro}}({{func.name}})\n"

local conditional_line = [[
#if {{func.condition}}
{{macro}}({{func.name}})
#endif
]]

---@param module cmock.Module
---@param options cmock.Options
---@return cmock.Fragments
function plugin.generate_module(module, options)
  local lines = {}
  for at, func in ipairs(module.functions) do
    -- The host puts a function's condition around its fragments, but does not look into files.
    lines[at] = cmock.render(func.condition and conditional_line or line, { macro = options.macro, func = func })
  end
  return { files = { { path = module.name .. "_functions.def", content = table.concat(lines) } } }
end

return plugin
