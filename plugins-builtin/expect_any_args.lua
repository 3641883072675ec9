--- Adds `f_ExpectAnyArgs` and `f_ExpectAnyArgsAndReturn`.
---@type cmock.Plugin
local plugin = {
  name = "expect_any_args",
  summary = "f_ExpectAnyArgs(): one call, with any arguments",
  api_version = 1,
  syntax = "legacy",
}

--- An argument that is given no expected value is not checked.
---@type cmock.Verb
local verb = { name = "ExpectAnyArgs", has_result = true }

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments?
function plugin.generate(func, module)
  if #func.parameters == 0 then
    return nil
  end
  return { declarations = cmock.define_verb(func, module, verb) }
end

return plugin
