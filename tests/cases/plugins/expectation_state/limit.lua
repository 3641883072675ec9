--- Adds `pump_start_Limit(most)`, which checks, fills and acts from state that each expectation has.
---@type cmock.Plugin
local plugin = { name = "limit", api_version = 1 }

---@param func cmock.Function
---@return cmock.Fragments?
function plugin.generate(func)
  if func.name ~= "pump_start" then
    return nil
  end
  local values = { f = func, speed = func.parameters[1].variable, level = func.parameters[2].variable }
  return {
    expectation_state = "int limit;",
    declarations = cmock.render("#define {{f.name}}_Limit(most) ({{f.descriptor}}Newest(__LINE__)->limit = (most))", values),
    check = cmock.render([[
if (cmock_expectation->limit && {{speed}} > cmock_expectation->limit) {
    cmock_mismatch(cmock_call, 0, "at most %d", cmock_expectation->limit);
}]], values),
    fill = cmock.render("if ({{level}}) *{{level}} = cmock_expectation->limit;", values),
    act = "if (cmock_expectation->limit) cmock_return(cmock_call, &cmock_expectation->limit);",
  }
end

return plugin
