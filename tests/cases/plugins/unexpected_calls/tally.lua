--- Comes after `spy`. It counts the calls that it is offered, and shows the last result.
---@type cmock.Plugin
local plugin = { name = "tally", api_version = 1 }

local take = "cmock_accept(cmock_call); {{result.variable}} = 7;"
local show = "cmock_show_value(cmock_call, CMOCK_RESULT, &{{result.variable}}, tally_result, sizeof tally_result);"

function plugin.generate(func)
  return {
    declarations = "extern int tally_offers; extern char tally_result[32];",
    shared = { "int tally_offers = 0;", 'char tally_result[32] = "";' },
    init = "tally_offers = 0;",
    unexpected = { "tally_offers++;", func.name == "right_read" and cmock.render(take, func) },
    on_return = func.returns_value and cmock.render(show, func),
  }
end

return plugin
