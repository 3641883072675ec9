--- Adds `MOCK_CHECK_MULTIPLE(name, factor)`, which matches an integer argument that `factor` divides.
---@type cmock.Plugin
local plugin = {
  name = "my_plugin",
  summary = "MOCK_CHECK_MULTIPLE(name, factor): checks that an argument is a multiple",
  api_version = 1,
  needs = { "fluent" },
  clauses = {
    {
      name = "MOCK_CHECK_MULTIPLE",
      on_parameter = true,
      parameters = { { name = "factor", type = "long" } },
      phase = "check",
      code = [[
cmock_integer_t actual = cmock_integer(cmock_call, cmock_parameter);

if (factor == 0 || actual % factor != 0) {
    cmock_mismatch(cmock_call, cmock_parameter, "a multiple of %ld", factor);
}]],
    },
  },
}

return plugin
