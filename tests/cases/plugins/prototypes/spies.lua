--- Gives each variable that points to a function a mock to point to.
local plugin = { name = "spies", api_version = 1 }

function plugin.prototypes(module)
  local prototypes = {}
  for _, variable in ipairs(module.variables) do
    if module.types[variable.type].signature then
      local name = variable.name .. "_spy"
      prototypes[#prototypes + 1] = { name = name, type = variable.type, condition = variable.condition }
    end
  end
  return prototypes
end

return plugin
