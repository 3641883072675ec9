--- The globals of a plugin. Nothing here reaches outside, or gives a result that differs between runs.

---@type table, fun(line: string): string?
local cmock, write_log = ...

local concat, format, pack, unpack = table.concat, string.format, table.pack, table.unpack

---@param value any
---@return boolean
local function has_address(value)
  return type(value) == "table" or type(value) == "function"
end

--- Leaves out the addresses of tables and functions.
---@param value any
---@return string
local function to_text(value)
  local metatable = getmetatable(value)
  if has_address(value) and not (type(metatable) == "table" and rawget(metatable, "__tostring")) then
    return type(value)
  end
  return tostring(value)
end

---@param template string
---@param ... any
---@return string
local function format_without_addresses(template, ...)
  if type(template) == "string" and template:gsub("%%%%", ""):find("%%[-%d]*p") then
    error("`%p` would differ between runs", 2)
  end
  local values = pack(...)
  for at = 1, values.n do
    if has_address(values[at]) then
      values[at] = to_text(values[at])
    end
  end
  local text = format(template, unpack(values, 1, values.n))
  return text
end

---@param a any
---@param b any
---@return boolean
local function is_less(a, b)
  return a < b
end

--- A stable merge sort. Lua's own picks pivots by the clock, and so shuffles equal items.
---@param list any[]
---@param comes_first? fun(a: any, b: any): boolean
local function sort(list, comes_first)
  comes_first = comes_first or is_less
  local count, width = #list, 1
  while width < count do
    local from = table.move(list, 1, count, 1, {})
    for start = 1, count - width, 2 * width do
      local left, right, last = start, start + width, math.min(start + 2 * width - 1, count)
      for at = start, last do
        if left == start + width or (right <= last and comes_first(from[right], from[left])) then
          list[at], right = from[right], right + 1
        else
          list[at], left = from[left], left + 1
        end
      end
    end
    width = 2 * width
  end
end

---@param a any
---@param b any
---@return boolean
local function is_earlier_key(a, b)
  if type(a) ~= type(b) then
    return type(a) < type(b)
  elseif has_address(a) and not rawequal(a, b) then
    error("keys that are tables or functions have no order, so they cannot be visited", 0)
  elseif type(a) == "boolean" then
    return b and not a
  end
  return not has_address(a) and a < b
end

--- Visits keys in sorted order, as Lua's own order differs between runs.
---@param map table
---@return fun(): any, any
local function sorted_pairs(map)
  if type(map) ~= "table" then
    error("bad argument #1 to 'pairs' (table expected, got " .. type(map) .. ")", 2)
  end
  local keys, at = {}, 0
  for key in next, map do
    keys[#keys + 1] = key
  end
  sort(keys, is_earlier_key)
  return function()
    repeat
      at = at + 1
    until keys[at] == nil or rawget(map, keys[at]) ~= nil
    return keys[at], rawget(map, keys[at])
  end
end

---@param map table
---@param previous any
---@return any key
---@return any value
local function sorted_next(map, previous)
  local found = nil
  for key in next, map do
    if (previous == nil or is_earlier_key(previous, key)) and (found == nil or is_earlier_key(key, found)) then
      found = key
    end
  end
  return found, rawget(map, found)
end

--- Running out of memory cannot be caught. Nor can running out of time, which is raised again on every line.
---@param is_ok boolean
---@param ... any
local function unless_out_of_memory(is_ok, ...)
  if not is_ok and ... == "not enough memory" then
    error(..., 0)
  end
  return is_ok, ...
end

---@param action function
---@param ... any
local function protected_call(action, ...)
  return unless_out_of_memory(pcall(action, ...))
end

--- The handler runs afterwards, as during an error it would be beyond the limits.
---@param action function
---@param handler fun(problem: any): any
---@param ... any
local function handled_call(action, handler, ...)
  local results = pack(protected_call(action, ...))
  if results[1] then
    return unpack(results, 1, results.n)
  end
  return false, handler(results[2])
end

---@param value table
---@param metatable table?
---@return table
local function set_metatable(value, metatable)
  if type(metatable) == "table" and (rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil) then
    error("`__gc` and `__mode` depend on the garbage collector, and cannot be used", 2)
  end
  return setmetatable(value, metatable)
end

---@param ... any
function cmock.log(...)
  local words = pack(...)
  for at = 1, words.n do
    words[at] = to_text(words[at])
  end
  local refusal = write_log(concat(words, " "))
  if refusal then
    error(refusal, 2)
  end
end

-- The libraries themselves change, as the methods of strings lead to them too.
rawset(string, "dump", nil)
rawset(string, "format", format_without_addresses)
rawset(table, "sort", sort)
rawset(math, "random", nil)
rawset(math, "randomseed", nil)

return {
  cmock = cmock, math = math, string = string, table = table, utf8 = utf8,
  assert = assert, error = error, getmetatable = getmetatable, ipairs = ipairs, rawequal = rawequal, rawget = rawget,
  rawlen = rawlen, rawset = rawset, select = select, tonumber = tonumber, type = type,
  next = sorted_next, pairs = sorted_pairs, pcall = protected_call, print = cmock.log, setmetatable = set_metatable,
  tostring = to_text, xpcall = handled_call,
}
