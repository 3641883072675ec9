--- Adds `f_ReturnThruPtr_p` and its forms for arrays and bytes, which write through a pointer argument.
---@type cmock.Plugin
local plugin = {
  name = "return_thru_ptr",
  summary = "f_ReturnThruPtr_p(source): writes through a pointer argument",
  api_version = 1,
  syntax = "legacy",
}

local render = cmock.render

local verbs = [[
#define {{f.name}}_ReturnThruPtr_{{p.name}}(cmock_source) {{one}}
#define {{f.name}}_ReturnArrayThruPtr_{{p.name}}(cmock_source, cmock_count) {{some}}
#define {{f.name}}_ReturnMemThruPtr_{{p.name}}(cmock_source, cmock_size) {{bytes}}
#define {{f.name}}_CMockReturnMemThruPtr_{{p.name}}(cmock_line, cmock_source, cmock_size) \
    cmock_output(&{{f.descriptor}}, cmock_line, {{p.index}}, cmock_source, cmock_size)]]

local uses = {
  one = "{{f.name}}_CMockReturnMemThruPtr_{{p.name}}(__LINE__, {{source}}, {{size}})",
  some = "{{f.name}}_CMockReturnMemThruPtr_{{p.name}}(__LINE__, {{source}}, (size_t)(cmock_count) * {{unit}})",
  bytes = "{{f.name}}_CMockReturnMemThruPtr_{{p.name}}(__LINE__, (cmock_source), (size_t)(cmock_size))",
}

--- The source as it is passed on, the size of one element, and the size of what a count counts.
---@param pointer cmock.Type
---@return string source, string size, string unit
local function sizes_of(pointer)
  local by_source = "sizeof *(cmock_source)"
  if pointer.has_sized_target then
    return render("CMOCK_SOURCE({{expected}}, (cmock_source))", pointer), render("sizeof *({{alias}})0", pointer), by_source
  end
  -- Of `int m[2][2]` and `int (*p)[2]`, CMock counts the `int`s.
  local size = pointer.innermost_size or by_source
  return "(cmock_source)", size, size
end

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local declarations = {}
  for _, parameter in ipairs(func.parameters) do
    local pointer = module.types[parameter.type]
    if pointer.is_output then
      ---@type table<string, any>
      local values = { f = func, p = parameter }
      values.source, values.size, values.unit = sizes_of(pointer)
      for _, name in ipairs({ "one", "some", "bytes" }) do
        values[name] = cmock.traced(func, module, "ReturnThruPtr_" .. parameter.name, render(uses[name], values))
      end
      declarations[#declarations + 1] = render(verbs, values)
    end
  end
  return { declarations = declarations }
end

return plugin
