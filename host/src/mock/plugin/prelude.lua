--- The `cmock` library. `sdk/lua/cmock.d.lua` documents it.

local concat, format, load = table.concat, string.format, load

local cmock = {}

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
local function render(template, values)
  local fill = compiled[template]
  if not fill then
    fill = compile(template)
    compiled[template] = fill
  end
  return (fill(values))
end

cmock.render = render

---@param list string Items with commas between them, or none.
---@param item? string
---@return string
local function append(list, item)
  if not item then
    return list
  end
  return list == "" and item or list .. ", " .. item
end

---@param func cmock.Function
---@param module cmock.Module
---@param verb string
---@param expression string
---@return string
function cmock.traced(func, module, verb, expression)
  if not module.config.debug_output then
    return expression
  end
  return render('(CMOCK_NOTE("CMock: {{name}}_{{verb}} called"), {{expression}})', {
    name = func.name, verb = verb, expression = expression,
  })
end

---@param func cmock.Function
---@param module cmock.Module
---@return string[] names
---@return string steps
function cmock.expected_arguments(func, module)
  local names, steps = {}, {}
  for at, parameter in ipairs(func.parameters) do
    names[at] = parameter.name
    steps[at] = render("{{type.put}}({{parameter.index}}, {{parameter.name}}), ", {
      type = module.types[parameter.type], parameter = parameter,
    })
  end
  return names, concat(steps)
end

local verb_macros = [[
#define {{func.name}}_{{verb}}({{parameters}}) {{use}}
#define {{func.name}}_CMock{{inner}}({{inner_parameters}}) ({{open}}(&{{func.descriptor}}, cmock_line), {{steps}}{{close}}())]]

local stub_that_lacks_result = [[
{{macros}}
#define {{name}}_{{verb}}({{parameters}}) CMOCK_FAIL("{{name}} requires _{{verb}}AndReturn")]]

local stub_with_needless_result = [[
{{macros}}
#define {{name}}_{{verb}}AndReturn({{parameters}}) CMOCK_FAIL("{{name}} requires _{{verb}} (not AndReturn)")]]

---@param func cmock.Function
---@param module cmock.Module
---@param verb cmock.Verb
---@return string
function cmock.define_verb(func, module, verb)
  local names = verb.parameters or {}
  local own_parameters = concat(names, ", ")
  local parameters, steps, suffix = own_parameters, verb.steps or "", ""
  local arguments = names[1] and render("__LINE__, ({{each}})", { each = concat(names, "), (") }) or "__LINE__"
  if verb.has_result and func.returns_value then
    parameters, arguments, suffix = append(parameters, "cmock_retval"), append(arguments, "(cmock_retval)"), "AndReturn"
    steps = steps .. render("{{result.put}}(CMOCK_RESULT, cmock_retval), ", func)
  end

  local name, inner = verb.name .. suffix, (verb.inner_name or verb.name) .. suffix
  local use = render("{{name}}_CMock{{inner}}({{arguments}})", { name = func.name, inner = inner, arguments = arguments })
  local macros = render(verb_macros, {
    func = func,
    verb = name,
    parameters = parameters,
    use = verb.is_quiet and use or cmock.traced(func, module, name, use),
    inner = inner,
    inner_parameters = append("cmock_line", parameters ~= "" and parameters or nil),
    open = verb.open or "cmock_open",
    steps = steps,
    close = verb.close or "cmock_queue",
  })
  if not (verb.has_result and module.config.create_error_stubs) then
    return macros
  end
  return render(func.returns_value and stub_that_lacks_result or stub_with_needless_result, {
    macros = macros,
    name = func.name,
    verb = verb.name,
    parameters = func.returns_value and own_parameters or append(own_parameters, "cmock_retval"),
  })
end

local plain_verb_macros = [[
#define {{func.name}}_{{verb}}() {{use}}
#define {{inner}} {{action}}(&{{func.descriptor}})]]

---@param func cmock.Function
---@param module cmock.Module
---@param verb string
---@param action string
---@return string
function cmock.define_plain_verb(func, module, verb, action)
  local inner = render("{{name}}_CMock{{verb}}()", { name = func.name, verb = verb })
  return render(plain_verb_macros, {
    func = func, verb = verb, use = cmock.traced(func, module, verb, inner), inner = inner, action = action,
  })
end

---@param func cmock.Function
---@param name string
---@param last? string
---@return string
function cmock.define_callback_type(func, name, last)
  local parameters = append(func.parameter_list, last)
  return render("typedef {{result.before}}(*{{name}})({{parameters}}){{result.after}};", {
    result = func.result, name = name, parameters = parameters == "" and "void" or parameters,
  })
end

local relay_without_result = "CMOCK_STEP({{name}}) { {{before}}{{callee}}({{arguments}});{{after}} }"

local relay_with_result = "CMOCK_STEP({{name}}) { {{before}}{{result.alias}} cmock_result = {{callee}}({{arguments}}); \z
  cmock_return(cmock_call, &cmock_result);{{after}} }"

---@param func cmock.Function
---@param module cmock.Module
---@param relay cmock.Relay
---@return string
function cmock.define_relay(func, module, relay)
  local arguments = {}
  for at, parameter in ipairs(func.parameters) do
    arguments[at] = render("CMOCK_ARGUMENT(cmock_call, {{index}}, {{type.alias}})", {
      index = parameter.index, type = module.types[parameter.type],
    })
  end
  arguments[#arguments + 1] = relay.last_argument or nil
  return render(func.returns_value and relay_with_result or relay_without_result, {
    name = relay.name,
    before = relay.before or "",
    result = func.returns_value and module.types[func.result.type],
    callee = relay.callee or render("(*({{callback_type}} *)cmock_data)", relay),
    arguments = concat(arguments, ", "),
    after = relay.after or "",
  })
end

local conditional = [[
#if {{condition}}
{{text}}
#endif]]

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
        texts[#texts + 1] = own.condition and render(conditional, { condition = own.condition, text = text }) or text
      end
    end
  end
  return concat(texts, "\n")
end

return cmock
