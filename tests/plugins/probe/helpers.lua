--- Uses every helper of the `cmock` library, as the guest beside it does in Rust.
---@type cmock.Plugin
local plugin = { name = "probe", api_version = 1 }

---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate_module(module)
  return { declarations = cmock.for_parameter_types(module, function(own) return "/* " .. own.spelling .. " */" end) }
end

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local parameters, steps = cmock.expected_arguments(func, module)
  return {
    shared = "int seen = 0;",
    unexpected = "(void)" .. (func.result.variable or "0") .. ";",
    declarations = {
      cmock.define_verb(func, module, { name = "Want", parameters = parameters, steps = steps, has_result = true }),
      cmock.define_verb(func, module, { name = "Quiet", inner_name = "Inner", open = "open", close = "close", is_quiet = true }),
      cmock.define_plain_verb(func, module, "Plain", "action"),
      cmock.define_callback_type(func, "type"),
      cmock.define_callback_type(func, "type", "int count"),
      cmock.define_relay(func, module, { name = "relay", callback_type = "type" }),
      cmock.define_relay(func, module, { name = "relay", callee = "real", last_argument = "1", before = "a;", after = "b;" }),
    },
  }
end

return plugin
