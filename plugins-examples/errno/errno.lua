--- Adds `MOCK_SETS_ERRNO(value)`, which sets `errno` in each call that the expectation takes.
---@type cmock.Plugin
local plugin = {
  name = "errno",
  summary = "MOCK_SETS_ERRNO(value): sets errno, as a failing system call does",
  api_version = 1,
  needs = { "fluent" },
  clauses = {
    {
      name = "MOCK_SETS_ERRNO",
      parameters = { { name = "value", type = "int" } },
      phase = "act",
      code = "errno = value;",
    },
  },
}

---@return cmock.Fragments
function plugin.generate_module()
  return { includes = "<errno.h>" }
end

return plugin
