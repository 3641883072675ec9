--- Adds `<function>_WasCalled()`, which tells whether the mock has run in this test.
---@type cmock.Plugin
local plugin = { name = "was_called", api_version = 1 }

---@param func cmock.Function
---@return cmock.Fragments
function plugin.generate(func)
  return {
    state = cmock.render("int {{name}}_was_called;", func),
    on_call = cmock.render("Mock.{{name}}_was_called = 1;", func),
    declarations = cmock.render("int {{name}}_WasCalled(void);", func),
    definitions = cmock.render("int {{name}}_WasCalled(void) { return Mock.{{name}}_was_called; }", func),
  }
end

return plugin
