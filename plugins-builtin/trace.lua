--- Reports each call with its arguments and its result. `cmock-host test --trace` switches it on.
---@type cmock.Plugin
local plugin = {
  name = "trace",
  summary = "reports each call with its arguments and its result",
  api_version = 1,
}

---@return cmock.Fragments
function plugin.generate_module()
  return { source_includes = "cmock_trace.h" }
end

local directions = {}
for word in ("write send transmit tx put print in src"):gmatch("%S+") do
  directions[word] = "CMOCK_TRACE_INPUT"
end
for word in ("read recv receive rx get out dst dest result"):gmatch("%S+") do
  directions[word] = "CMOCK_TRACE_OUTPUT"
end

--- Which way the words of a name such as `HAL_UART_Transmit` or `pRxData` say that data goes, if they agree.
---@param name string
---@return string?
local function direction_in(name)
  local found
  for word in name:gsub("(%l)(%u)", "%1_%2"):lower():gmatch("%a+") do
    if found and directions[word] and directions[word] ~= found then
      return nil
    end
    found = directions[word] or found
  end
  return found
end

local text_comparisons = { text = true, const_text = true }

--- A parameter's row of `cmock_traced_t`.
---@param parameter cmock.Parameter
---@param func cmock.Function
---@param module cmock.Module
---@return string
local function describe(parameter, func, module)
  local own = module.types[parameter.type]
  local target = module.types[own.target]
  local is_handle = own.is_handle and own.comparison ~= "buffer"
  if own.kind ~= "pointer" or is_handle or own.is_volatile or own.is_open_ended then
    return "{ 0, 0, NULL }"
  end
  local how = { "CMOCK_TRACE_DATA" }
  local is_text = text_comparisons[own.comparison] or (target and target.kind == "character")
  how[#how + 1] = is_text and not (target and target.kind == "array") and "CMOCK_TRACE_TEXT" or nil
  how[#how + 1] = parameter.has_count_after and "CMOCK_TRACE_COUNTED" or nil
  how[#how + 1] = parameter.has_size_after and "CMOCK_TRACE_SIZED" or nil
  if own.is_output then
    how[#how + 1] = "CMOCK_TRACE_WRITABLE"
    how[#how + 1] = direction_in(parameter.name) or direction_in(func.name)
  end
  local can_be_named = target and own.has_sized_target and target.spelling:match("^[%w_ *]+$")
  return cmock.render("{ {{how}}, {{bound}}, {{element}} }", {
    how = table.concat(how, " | "),
    bound = own.array_size or "0",
    element = can_be_named and '"' .. target.spelling .. '"' or "NULL",
  })
end

local rows_of_function = [[
static const cmock_traced_t cmock_traced[] = {
    {{rows}}
};]]

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  -- C has no empty arrays.
  local rows = { "{ 0, 0, NULL }" }
  for at, parameter in ipairs(func.parameters) do
    rows[at] = describe(parameter, func, module)
  end
  return {
    locals = cmock.render(rows_of_function, { rows = table.concat(rows, ",\n    ") }),
    before_match = "cmock_trace_call(cmock_call, cmock_traced);",
    on_return = "cmock_trace_return(cmock_call);",
  }
end

return plugin
