--- Adds `f_ExpectWithArray`, and has a size parameter say how much of its pointer is compared.
---@type cmock.Plugin
local plugin = {
  name = "array",
  summary = "f_ExpectWithArray(pointer, depth, ...): compares several elements",
  api_version = 1,
}

--- Defines a verb that takes a depth after each pointer, or after each that has no size parameter.
---@param func cmock.Function
---@param module cmock.Module
---@param name string
---@param inner_name string
---@param covers_paired boolean
---@return string
local function define(func, module, name, inner_name, covers_paired)
  local _, steps = cmock.expected_arguments(func, module)
  local names = {}
  for _, parameter in ipairs(func.parameters) do
    names[#names + 1] = parameter.name
    if parameter.has_depth and (covers_paired or not parameter.sized_by) then
      names[#names + 1] = cmock.render("cmock_depth_{{name}}", parameter)
      steps = steps .. cmock.render("cmock_depth({{index}}, cmock_depth_{{name}}), ", parameter)
    end
  end
  return cmock.define_verb(func, module, {
    name = name, inner_name = inner_name, parameters = names, steps = steps, has_result = true, is_quiet = true,
  })
end

---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate_module(module)
  for _, func in ipairs(module.config.when_ptr == "compare_ptr" and module.functions or {}) do
    if #func.parameters > 0 then
      return {
        notices = {
          {
            severity = "error",
            message = "the `:array` plugin compares data, which `:when_ptr: :compare_ptr` rules out",
            help = "use `:when_ptr: :smart`, under which a depth of 0 compares addresses",
          },
        },
      }
    end
  end
  return { engine_flags = "CMOCK_DEPTHS" }
end

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments?
function plugin.generate(func, module)
  local has_pointer, has_pair = false, false
  for _, parameter in ipairs(func.parameters) do
    has_pointer = has_pointer or parameter.has_depth
    has_pair = has_pair or parameter.sized_by ~= nil
  end
  if not has_pointer or module.config.syntax == "fluent" then
    return nil
  end
  -- As in CMock, f_CMockExpectWithArray is the form that has every depth.
  if not has_pair then
    return { declarations = define(func, module, "ExpectWithArray", "ExpectWithArray", true) }
  end
  return {
    declarations = {
      define(func, module, "ExpectWithArray", "ExpectWithPairs", false),
      define(func, module, "ExpectWithArrayExtended", "ExpectWithArray", true),
    },
  }
end

return plugin
