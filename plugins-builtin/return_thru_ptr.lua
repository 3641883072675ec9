--- Adds `f_ReturnThruPtr_p` and its forms for arrays and bytes, which write through a pointer argument.
---@type cmock.Plugin
local plugin = {
  name = "return_thru_ptr",
  summary = "f_ReturnThruPtr_p(source): writes through a pointer argument",
  api_version = 1,
  syntax = "legacy",
}

---@param func cmock.Function
---@param module cmock.Module
---@param parameter cmock.Parameter
---@param pointer cmock.Type
---@return string
local function define(func, module, parameter, pointer)
  local verb = "ReturnThruPtr_" .. parameter.name
  local inner = func.name .. "_CMockReturnMemThruPtr_" .. parameter.name
  -- Where the target has no size, as behind `void *`, the source gives it.
  local source, size = "(cmock_source)", "sizeof *(cmock_source)"
  if pointer.has_sized_target then
    source, size = "CMOCK_SOURCE(" .. pointer.expected .. ", (cmock_source))", "sizeof *(" .. pointer.alias .. ")0"
  end
  local start, macro = inner .. "(__LINE__, ", "#define " .. func.name .. "_Return"
  local one = cmock.traced(func, module, verb, start .. source .. ", " .. size .. ")")
  local some = cmock.traced(func, module, verb, start .. source .. ", (size_t)(cmock_count) * sizeof *(cmock_source))")
  local bytes = cmock.traced(func, module, verb, start .. "(cmock_source), (size_t)(cmock_size))")
  return macro .. "ThruPtr_" .. parameter.name .. "(cmock_source) " .. one .. "\n"
    .. macro .. "ArrayThruPtr_" .. parameter.name .. "(cmock_source, cmock_count) " .. some .. "\n"
    .. macro .. "MemThruPtr_" .. parameter.name .. "(cmock_source, cmock_size) " .. bytes .. "\n"
    .. "#define " .. inner .. "(cmock_line, cmock_source, cmock_size) "
    .. "cmock_output(&" .. func.descriptor .. ", cmock_line, " .. parameter.index .. ", cmock_source, cmock_size)\n"
end

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments?
function plugin.generate(func, module)
  local text = ""
  for _, parameter in ipairs(func.parameters) do
    local pointer = module.types[parameter.type]
    if pointer.is_output then
      text = text .. define(func, module, parameter, pointer)
    end
  end
  return text ~= "" and { declarations = text } or nil
end

return plugin
