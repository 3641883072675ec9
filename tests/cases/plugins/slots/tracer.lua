--- Has each slot of a call, and of a test's life, leave a letter in the test's `trace`.
---@type cmock.Plugin
local plugin = { name = "tracer", api_version = 1 }

---@return cmock.Fragments
function plugin.generate_module()
  return {
    includes = { "<limits.h>", "<limits.h>" },
    source_includes = "trace.h",
    declarations = "void refuse_verification(void);",
    definitions = "void refuse_verification(void) { Mock.is_refused = 1; }",
    state = "int is_refused;",
    init = "trace('I');",
    verify = "TEST_ASSERT_FALSE_MESSAGE(Mock.is_refused, \"refused by the plugin\");",
    destroy = "trace(Mock.is_refused ? 'R' : 'D');",
    end_test = "trace('E');",
    engine_flags = "CMOCK_ORDERED",
  }
end

---@return cmock.Fragments
function plugin.generate()
  return {
    locals = "char last = 'r';",
    on_call = "trace('o');",
    before_match = "trace('b');",
    check = "trace('c');",
    fill = "trace('f');",
    act = "trace('a');",
    on_return = "trace(last);",
  }
end

return plugin
