--- Takes each call that nothing is set up for, unless its first argument is negative, and notes the last one.
---@type cmock.Plugin
local plugin = { name = "spy", api_version = 1 }

local take = [[
if (cmock_integer(cmock_call, 0) >= 0) {
    cmock_accept(cmock_call);
    cmock_show_call(cmock_call, spy_last, sizeof spy_last);
}]]

function plugin.generate_module()
  return { declarations = "extern char spy_last[64];", shared = 'char spy_last[64] = "";', init = "spy_last[0] = 0;" }
end

function plugin.generate(func)
  return { unexpected = func.parameters[1] and take }
end

return plugin
