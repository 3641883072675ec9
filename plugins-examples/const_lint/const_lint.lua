--- Reports a pointer parameter that is named like an input, but through which the function may write.
---@type cmock.Plugin
local plugin = {
  name = "const_lint",
  summary = "warns about inputs that do not point to const",
  api_version = 1,
  options = {
    inputs = { default = { "source", "src", "input", "name" }, summary = "the names of parameters that are only read" },
    strict = { default = false, summary = "makes it an error" },
  },
}

---@param func cmock.Function
---@param module cmock.Module
---@param options cmock.Options
---@return cmock.Fragments
function plugin.generate(func, module, options)
  ---@type cmock.Notice[]
  local notices = {}
  for _, parameter in ipairs(func.parameters) do
    for _, input in ipairs(options.inputs) do
      if parameter.name == input and module.types[parameter.type].is_output then
        notices[#notices + 1] = {
          severity = options.strict and "error" or "warning",
          message = cmock.render("`{{f.name}}` may write through its input `{{p.name}}`", { f = func, p = parameter }),
          help = "make it point to `const`",
          parameter = parameter.name,
        }
      end
    end
  end
  return { notices = notices }
end

return plugin
