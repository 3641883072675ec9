--- The `cmock` library. `sdk/lua/cmock.d.lua` documents it.

local concat, format, load = table.concat, string.format, load

local cmock = {}

--- Lua would ask the C library for an index's digits each time.
---@type table<integer, string>
local digits = setmetatable({}, {
  __index = function(known, index)
    known[index] = tostring(index)
    return known[index]
  end,
})

---@type table<string, fun(values: table): string>
local compiled = {}

--- Turns `a{{x.y}}b` into a function that concatenates, which is several times as fast as gsub.
---@param template string
local function compile(template)
  local pieces, position = {}, 1
  for start, path, stop in template:gmatch("(){{%s*([%a_][%w_.]*)%s*}}()") do
    pieces[#pieces + 1] = format("%q", template:sub(position, start - 1))
    pieces[#pieces + 1] = format("(v%s or missing(%q))", path:gsub("%.?([%w_]+)", '["%1"]'), path)
    position = stop
  end
  pieces[#pieces + 1] = format("%q", template:sub(position))
  -- Lua limits how many operands one expression may chain.
  local lines = {}
  for first = 1, #pieces, 64 do
    local operands = concat(pieces, "..", first, math.min(first + 63, #pieces))
    lines[#lines + 1] = (first == 1 and "local text = " or "text = text..") .. operands
  end
  local source = "local missing = ... return function(v) " .. concat(lines, " ") .. " return text end"
  return assert(load(source, "=template", "t", {}))(function(path)
    error("the template has no value for {{" .. path .. "}}", 4)
  end)
end

---@param template string
---@param values table
---@return string
function cmock.render(template, values)
  local render = compiled[template]
  if not render then
    render = compile(template)
    compiled[template] = render
  end
  return (render(values))
end

---@param func cmock.Function
---@param module cmock.Module
---@param verb string
---@param expression string
---@return string
function cmock.traced(func, module, verb, expression)
  if module.config.debug_output then
    return '(UnityMessage("CMock: ' .. func.name .. "_" .. verb .. ' called", __LINE__), ' .. expression .. ")"
  end
  return expression
end

---@param func cmock.Function
---@param module cmock.Module
---@return string[] names
---@return string steps
function cmock.expected_arguments(func, module)
  local names, steps, parameters = {}, "", func.parameters
  for at = 1, #parameters do
    local parameter = parameters[at]
    names[at] = parameter.name
    steps = steps .. module.types[parameter.type].put .. "(" .. digits[parameter.index] .. ", " .. parameter.name .. "), "
  end
  return names, steps
end

---@param func cmock.Function
---@param module cmock.Module
---@param verb cmock.Verb
---@return string
function cmock.define_verb(func, module, verb)
  local name, names, steps = func.name, verb.parameters or {}, verb.steps or ""
  local plain, quoted, with_result = "", "", "cmock_retval"
  if names[1] then
    plain, quoted = concat(names, ", "), ", (" .. concat(names, "), (") .. ")"
    with_result = plain .. ", cmock_retval"
  end
  local suffix, stub = "", ""

  if verb.has_result and func.returns_value then
    if module.config.create_error_stubs then
      stub = "\n#define " .. name .. "_" .. verb.name .. "(" .. plain .. ') TEST_FAIL_MESSAGE("'
        .. name .. " requires _" .. verb.name .. 'AndReturn")'
    end
    suffix, plain, quoted = "AndReturn", with_result, quoted .. ", (cmock_retval)"
    steps = steps .. func.result.put .. "(CMOCK_RESULT, cmock_retval), "
  elseif verb.has_result and module.config.create_error_stubs then
    stub = "\n#define " .. name .. "_" .. verb.name .. "AndReturn(" .. with_result .. ') TEST_FAIL_MESSAGE("'
      .. name .. " requires _" .. verb.name .. ' (not AndReturn)")'
  end

  local inner = name .. "_CMock" .. (verb.inner_name or verb.name) .. suffix
  local use = inner .. "(__LINE__" .. quoted .. ")"
  return "#define " .. name .. "_" .. verb.name .. suffix .. "(" .. plain .. ") "
    .. (verb.is_quiet and use or cmock.traced(func, module, verb.name .. suffix, use))
    .. "\n#define " .. inner .. (plain == "" and "(cmock_line" or "(cmock_line, ") .. plain .. ") ("
    .. (verb.open or "cmock_open") .. "(&" .. func.descriptor .. ", cmock_line), " .. steps
    .. (verb.close or "cmock_queue") .. "())" .. stub
end

---@param func cmock.Function
---@param module cmock.Module
---@param verb string
---@param action string
---@return string
function cmock.define_plain_verb(func, module, verb, action)
  local inner = func.name .. "_CMock" .. verb .. "()"
  return "#define " .. func.name .. "_" .. verb .. "() " .. cmock.traced(func, module, verb, inner)
    .. "\n#define " .. inner .. " " .. action .. "(&" .. func.descriptor .. ")"
end

---@param func cmock.Function
---@param name string
---@param last? string
---@return string
function cmock.define_callback_type(func, name, last)
  local list = func.parameter_list
  list = last and (list == "" and last or list .. ", " .. last) or (list == "" and "void" or list)
  return "typedef " .. func.result.before .. "(*" .. name .. ")(" .. list .. ")" .. func.result.after .. ";"
end

---@param func cmock.Function
---@param module cmock.Module
---@param relay cmock.Relay
---@return string
function cmock.define_relay(func, module, relay)
  local arguments, comma, parameters = "", "", func.parameters
  for at = 1, #parameters do
    local parameter = parameters[at]
    local alias = module.types[parameter.type].alias
    arguments = arguments .. comma .. "CMOCK_ARGUMENT(cmock_call, " .. digits[parameter.index] .. ", " .. alias .. ")"
    comma = ", "
  end
  if relay.last_argument then
    arguments = arguments .. comma .. relay.last_argument
  end
  local call = (relay.callee or ("(*(" .. relay.callback_type .. " *)cmock_data)")) .. "(" .. arguments .. ")"
  if func.returns_value then
    call = module.types[func.result.type].alias .. " cmock_result = " .. call .. "; cmock_return(cmock_call, &cmock_result)"
  end
  return "CMOCK_STEP(" .. relay.name .. ") { " .. (relay.before or "") .. call .. ";" .. (relay.after or "") .. " }"
end

---@param module cmock.Module
---@param describe fun(own: cmock.Type, module: cmock.Module): string
---@return string
function cmock.for_parameter_types(module, describe)
  local texts, is_described = {}, {}
  for _, func in ipairs(module.functions) do
    for _, parameter in ipairs(func.parameters) do
      if not is_described[parameter.type] then
        is_described[parameter.type] = true
        local own = module.types[parameter.type]
        local text = describe(own, module)
        texts[#texts + 1] = own.condition and "#if " .. own.condition .. "\n" .. text .. "\n#endif" or text
      end
    end
  end
  return concat(texts, "\n")
end

return cmock
