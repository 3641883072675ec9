--- Mocks the functions that a header's typedefs and structs point to, and adds `MOCK_TABLE(S)`.
---@type cmock.Plugin
local plugin = {
  name = "function_pointers",
  summary = "mocks for function pointers: T_mock, S_member_mock and MOCK_TABLE(S)",
  api_version = 1,
}

---@param struct cmock.Struct
---@param member cmock.DeclaredMember
---@return string
local function mock_of(struct, member)
  return cmock.render("{{struct}}_{{member}}_mock", { struct = struct.name, member = member.name })
end

--- Calls `visit` for each named member. Those of an anonymous struct or union count as the outer one's.
---@param module cmock.Module
---@param id cmock.TypeId
---@param visit fun(member: cmock.DeclaredMember, own: cmock.Type)
local function for_members(module, id, visit)
  for _, member in ipairs(module.types[id].declared_members) do
    if member.name then
      visit(member, module.types[member.type])
    else
      for_members(module, member.type, visit)
    end
  end
end

---@param module cmock.Module
---@return cmock.Prototype[]
function plugin.prototypes(module)
  ---@type cmock.Prototype[]
  local prototypes = {}
  local function add(name, declared, outer)
    prototypes[#prototypes + 1] = {
      name = name,
      type = declared.type,
      condition = declared.condition or outer.condition,
      doc = declared.doc,
      line = outer.line,
    }
  end
  for _, typedef in ipairs(module.typedefs) do
    if module.types[typedef.type].signature then
      add(typedef.name .. "_mock", typedef, typedef)
    end
  end
  for _, struct in ipairs(module.structs) do
    for_members(module, struct.type, function(member, own)
      if own.signature then
        add(mock_of(struct, member), member, struct)
      end
    end)
  end
  return prototypes
end

local helpers = [[
#ifndef MOCK_TABLE
#define MOCK_TABLE(name) CMOCK_TABLE_OF_##name
/* C names the members that it sets. C++11 cannot, and so gives a value to each in turn. */
#ifdef __cplusplus
#define CMOCK_TABLE_SET(member, mock) mock,
#define CMOCK_TABLE_ZERO(member) {},
#define CMOCK_TABLE_GROUP(...) { __VA_ARGS__ },
#else
#define CMOCK_TABLE_SET(member, mock) .member = mock,
#define CMOCK_TABLE_ZERO(member)
#define CMOCK_TABLE_GROUP(...) __VA_ARGS__
#endif
#endif]]

local optional_entry = [[
#if {{condition}}
#define {{name}} {{entry}}
#else
#define {{name}}
#endif]]

local definition = [[
#define CMOCK_TABLE_OF_{{name}} { \
    {{members}} }]]

local other_name = "#define CMOCK_TABLE_OF_{{other}} CMOCK_TABLE_OF_{{name}}"

local conditional = [[
#if {{condition}}
{{text}}
#endif]]

--- One table while it is written.
---@class cmock.function_pointers.Draft
---@field module cmock.Module
---@field struct cmock.Struct
---@field is_mocked table<string, boolean>
---@field lines string[] What has to be defined before it.
---@field sets_any? boolean
---@field doubt? string Why a function pointer may have been missed.

--- The initialisers for the members of a struct, or for the first of a union.
---@param draft cmock.function_pointers.Draft
---@param id cmock.TypeId
---@return string
local function entries(draft, id)
  local own, texts = draft.module.types[id], {}
  draft.doubt = own.has_unread_members and "some of its members cannot be read" or draft.doubt
  for at, member in ipairs(own.declared_members) do
    if member.is_flexible or (own.kind == "union" and at > 1) then
      break
    end
    local member_type = draft.module.types[member.type]
    local values = { member = member.name, mock = member.name and mock_of(draft.struct, member) }
    if not member.name then
      values.entry = cmock.render("CMOCK_TABLE_GROUP({{inner}})", { inner = entries(draft, member.type) })
    elseif member_type.signature and draft.is_mocked[values.mock] then
      values.entry, draft.sets_any = cmock.render("CMOCK_TABLE_SET({{member}}, {{mock}})", values), true
    else
      values.entry = cmock.render("CMOCK_TABLE_ZERO({{member}})", values)
    end
    if member_type.kind == "unknown" and not member_type.signature then
      draft.doubt = cmock.render("the type `{{spelling}}` is not known for certain", member_type)
    end
    if member.condition then
      values.condition = member.condition
      values.name = cmock.render("CMOCK_TABLE_ENTRY_{{number}}_{{name}}", {
        number = #draft.lines + 1, name = draft.struct.name,
      })
      draft.lines[#draft.lines + 1] = cmock.render(optional_entry, values)
    end
    texts[#texts + 1] = values.name or values.entry
  end
  return table.concat(texts, " \\\n    ")
end

--- Defines the table under the struct's tag, and under each of its typedefs.
---@param draft cmock.function_pointers.Draft
---@param members string
---@return string
local function define(draft, members)
  local struct, lines = draft.struct, draft.lines
  lines[#lines + 1] = cmock.render(definition, { name = struct.name, members = members })
  local is_defined = { [struct.name] = true }
  for _, other in ipairs({ struct.tag or struct.name, table.unpack(struct.typedefs) }) do
    if not is_defined[other] then
      is_defined[other] = true
      lines[#lines + 1] = cmock.render(other_name, { other = other, name = struct.name })
    end
  end
  local text = table.concat(lines, "\n")
  return struct.condition and cmock.render(conditional, { condition = struct.condition, text = text }) or text
end

---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate_module(module)
  local is_mocked, declarations, notices = {}, {}, {}
  for _, func in ipairs(module.functions) do
    is_mocked[func.name] = func.is_added
  end
  for _, struct in ipairs(module.structs) do
    ---@type cmock.function_pointers.Draft
    local draft = { module = module, struct = struct, is_mocked = is_mocked, lines = {} }
    local members = entries(draft, struct.type)
    if draft.sets_any then
      declarations[#declarations + 1] = define(draft, members)
    end
    if draft.sets_any and draft.doubt then
      notices[#notices + 1] = {
        severity = "note",
        message = cmock.render("MOCK_TABLE({{struct.name}}) may leave a function pointer NULL: {{doubt}}", draft),
        help = "if it does, add the folders of missing includes with `-I`, or use `--preprocess`; "
          .. "if the type is a macro under `#ifndef`, settle it with `-D`",
      }
    end
  end
  if declarations[1] then
    table.insert(declarations, 1, helpers)
  end
  return { declarations = declarations, notices = notices }
end

return plugin
