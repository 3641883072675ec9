--- Adds two checks that keep a copy of what they are given.
---@type cmock.Plugin
return {
  name = "frames",
  api_version = 1,
  needs = { "fluent" },
  clauses = {
    {
      name = "MOCK_CHECK_NAME",
      on_parameter = true,
      phase = "check",
      parameters = { { name = "wanted", type = "cmock_text_t" } },
      code = "cmock_match_text(cmock_call, cmock_parameter, wanted, CMOCK_ARGUMENT(cmock_call, cmock_parameter, char *));",
    },
    {
      name = "MOCK_CHECK_START",
      on_parameter = true,
      phase = "check",
      parameters = { { name = "start", type = "cmock_bytes_t" }, { name = "length", type = "size_t" } },
      code = [[
if (memcmp(start, CMOCK_ARGUMENT(cmock_call, cmock_parameter, char *), length)) {
    cmock_mismatch(cmock_call, cmock_parameter, "another start");
}]],
    },
  },
}
