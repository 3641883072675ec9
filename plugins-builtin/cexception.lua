--- Adds `f_ExpectAndThrow` and `MOCK_THROWS`, which throw with CException.
---@type cmock.Plugin
local plugin = {
  name = "cexception",
  summary = "f_ExpectAndThrow(arguments, exception), MOCK_THROWS(exception)",
  api_version = 1,
  clauses = {
    {
      name = "MOCK_THROWS",
      phase = "leave",
      parameters = { { name = "cmock_exception", type = "CEXCEPTION_T" } },
      code = "Throw(cmock_exception);",
    },
  },
}

local helpers = [[
#ifndef CMOCK_THROW_HELPERS
#define CMOCK_THROW_HELPERS
CMOCK_STEP(cmock_throw) { Throw(*(CEXCEPTION_T *)cmock_data); }
CMOCK_INLINE void cmock_throws(CEXCEPTION_T cmock_exception)
{
    if (cmock_exception != CEXCEPTION_NONE) {
        cmock_attach(CMOCK_PHASE_LEAVE, CMOCK_NO_PARAMETER, cmock_throw, &cmock_exception, sizeof cmock_exception);
    }
}
#endif]]

---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate_module(module)
  local config = module.config
  if config.exclude_setjmp_h then
    return {
      notices = {
        { severity = "error", message = "the `:cexception` plugin needs setjmp.h, which `:exclude_setjmp_h` rules out" },
      },
    }
  end
  local can_end_test = config.syntax ~= "legacy" or config.auto_end_test_on_noreturn
  return {
    includes = "CException.h",
    declarations = config.syntax ~= "fluent" and helpers or nil,
    -- Ending a test jumps out of any Try, whose frame the next Throw must not find.
    end_test = can_end_test and "CExceptionFrames[CEXCEPTION_GET_ID].pFrame = NULL;" or nil,
  }
end

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments?
function plugin.generate(func, module)
  if module.config.syntax == "fluent" then
    return nil
  end
  local names, steps = cmock.expected_arguments(func, module)
  names[#names + 1] = "cmock_exception"
  steps = steps .. "cmock_throws(cmock_exception), "
  return {
    declarations = cmock.define_verb(func, module, {
      name = "ExpectAndThrow", parameters = names, steps = steps, is_quiet = true,
    }),
  }
end

return plugin
