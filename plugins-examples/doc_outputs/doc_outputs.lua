--- Fails a call that passes NULL for a parameter that is documented as `@param[out]`, or marked `OUT`.
---@type cmock.Plugin
local plugin = {
  name = "doc_outputs",
  summary = "refuses NULL for each @param[out]",
  api_version = 1,
}

local guard = [[
if ({{variable}} == NULL) {
    cmock_fail(cmock_call, {{index}}, "It is an output, and so must not be NULL.");
}]]

--- The names after `@param[out]` and `@param[in,out]`, or the same with a backslash.
---@param doc string
---@return table<string, boolean>
local function documented_outputs(doc)
  local names = {}
  for direction, name in doc:gmatch("[@\\]param%s*(%b[])%s*([%w_]+)") do
    names[name] = direction:find("out", 1, true) ~= nil
  end
  return names
end

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local is_output, guards = documented_outputs(func.doc or ""), {}
  for _, parameter in ipairs(func.parameters) do
    for _, marker in ipairs(parameter.markers) do
      is_output[parameter.name] = is_output[parameter.name] or marker == "OUT"
    end
    if is_output[parameter.name] and module.types[parameter.type].kind == "pointer" then
      guards[#guards + 1] = cmock.render(guard, parameter)
    end
  end
  return { before_match = guards }
end

return plugin
