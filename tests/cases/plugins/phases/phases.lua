--- A clause for each phase, which leaves a letter in the test's `trace`, and clauses of the other shapes.
---@type cmock.Clause[]
local clauses = {
  { name = "MOCK_TWICE", expansion = "cmock_called(2)" },
  { name = "MOCK_REFUSES", phase = "check", code = 'cmock_mismatch(cmock_call, cmock_parameter, "no call");' },
  {
    name = "MOCK_CLEARS",
    on_parameter = true,
    phase = "fill",
    code = "*CMOCK_ARGUMENT(cmock_call, cmock_parameter, int *) = 0;",
  },
}
for _, phase in ipairs({ "check", "observe", "fill", "callback", "act", "leave" }) do
  clauses[#clauses + 1] = {
    name = "MOCK_IN_" .. phase:upper(),
    parameters = { { name = "letter", type = "char" } },
    phase = phase,
    code = "trace(letter);",
  }
end

---@type cmock.Plugin
local plugin = { name = "phases", api_version = 1, needs = { "fluent" }, clauses = clauses }

---@return cmock.Fragments
function plugin.generate_module()
  return { declarations = "void trace(char letter);" }
end

return plugin
