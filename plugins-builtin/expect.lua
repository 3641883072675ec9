--- Adds `f_Expect` and `f_ExpectAndReturn`.
---@type cmock.Plugin
local plugin = {
  name = "expect",
  summary = "f_Expect(arguments): one call, with these arguments",
  api_version = 1,
  syntax = "legacy",
}

---@param config cmock.Config
---@return boolean
local function can_start_ignored(config)
  for _, name in ipairs(config.plugins) do
    if name == "ignore" then
      return true
    end
  end
  return config.syntax == "both"
end

---@param module cmock.Module
---@return cmock.Fragments?
function plugin.generate_module(module)
  if module.config.fail_on_unexpected_calls or can_start_ignored(module.config) then
    return nil
  end
  return {
    notices = {
      {
        severity = "error",
        message = "`:fail_on_unexpected_calls: false` needs the `:ignore` plugin",
        help = "add `:ignore` to `:plugins:`; `:ignore_stateless` will not do",
      },
    },
  }
end

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local names, steps = cmock.expected_arguments(func, module)
  return {
    declarations = cmock.define_verb(func, module, { name = "Expect", parameters = names, steps = steps, has_result = true }),
  }
end

return plugin
