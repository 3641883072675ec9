--- Names the types in the signature of a function's first parameter.
local plugin = { name = "replay", api_version = 1 }

function plugin.generate(func, module)
  local signature = module.types[func.parameters[1].type].signature
  local event, done = module.types[signature.parameters[1].type], module.types[signature.parameters[2].type]
  return {
    declarations = cmock.render([[
typedef {{result.alias}} result_t;
typedef {{done.alias}} {{done_name}}_t;
#define EVENT_HAS_BIT_FIELDS {{has_bit_fields}}]], {
      result = module.types[signature.result],
      done = done,
      done_name = signature.parameters[2].name,
      has_bit_fields = event.has_bit_fields and 1 or 0,
    }),
  }
end

return plugin
