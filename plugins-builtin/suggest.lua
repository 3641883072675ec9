--- Lets unexpected calls through with zero results, and fails their test at its end.
--- `cmock-host test --suggest` switches it on, and makes expectations of what `trace` reports.
---@type cmock.Plugin
local plugin = {
  name = "suggest",
  summary = "lets unexpected calls through, and fails their test at its end",
  api_version = 1,
  needs = { "trace" },
}

---@return cmock.Fragments
function plugin.generate_module()
  return { engine_flags = "CMOCK_LETS_THROUGH" }
end

---@return cmock.Fragments
function plugin.generate()
  return { on_return = "cmock_zero_outputs(cmock_call, cmock_traced);" }
end

return plugin
