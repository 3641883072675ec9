--- The clauses of the fluent syntax that need nothing but the public contract. Copy one to start your own.
---@type cmock.Plugin
local plugin = {
  name = "standard_clauses",
  summary = "MOCK_CHECK_FIELD, MOCK_RETURNS_EACH, MOCK_INVOKE_ARG and more; on with the fluent syntax",
  api_version = 1,
  syntax = "fluent",
}

plugin.clauses = {
  {
    name = "MOCK_CHECK_FIELD",
    on_parameter = true,
    accepts = { "struct" },
    parameters = { { name = "cmock_member", type = "cmock_member_t" } },
    phase = "check",
    code = "cmock_match_member(cmock_call, cmock_parameter, cmock_member);",
  },
  {
    name = "MOCK_FILL_FIELD",
    on_parameter = true,
    accepts = { "struct_output" },
    parameters = { { name = "cmock_member", type = "cmock_member_t" } },
    phase = "fill",
    code = "cmock_write_member(cmock_call, cmock_parameter, cmock_member);",
  },
  {
    name = "MOCK_CHECK_ARG_IN",
    on_parameter = true,
    accepts = { "value" },
    parameters = { { name = "cmock_allowed", type = "cmock_arguments_t" } },
    phase = "check",
    code = [[
char cmock_shown[120];
size_t cmock_at;

for (cmock_at = 0; cmock_at < cmock_allowed.count; cmock_at++) {
    if (cmock_equals(cmock_call, cmock_parameter, CMOCK_VALUE(cmock_allowed, cmock_at))) return;
}
cmock_mismatch(cmock_call, cmock_parameter, "one of %s",
               cmock_show_values(cmock_call, cmock_parameter, cmock_allowed, cmock_shown, sizeof cmock_shown));]],
  },
  {
    name = "MOCK_CHECK_ARG_CONTAINS",
    on_parameter = true,
    accepts = { "text" },
    parameters = { { name = "part" } },
    phase = "check",
    expansion = "cmock_check_contains(cmock_parameter, cmock_function##Traits_##cmock_name, __VA_ARGS__)",
  },
  {
    name = "MOCK_RETURNS_EACH",
    parameters = { { name = "cmock_each", type = "cmock_results_t" } },
    groups = { "action" },
    count = "cmock_each.count",
    phase = "act",
    code = [[
size_t cmock_turn = (size_t)cmock_call->earlier_calls;

cmock_return(cmock_call, CMOCK_VALUE(cmock_each, cmock_turn < cmock_each.count ? cmock_turn : cmock_each.count - 1));]],
  },
  {
    name = "MOCK_RETURNS_ARG",
    on_parameter = true,
    parameters = { { name = "cmock_way", type = "cmock_conversion_t" } },
    groups = { "action" },
    phase = "act",
    code = "cmock_return_argument(cmock_call, cmock_parameter, cmock_way);",
  },
  {
    name = "MOCK_SETS",
    parameters = { { name = "cmock_change", type = "cmock_assignment_t" } },
    phase = "fill",
    code = "cmock_assign(cmock_change);",
  },
  {
    name = "MOCK_INVOKE_ARG",
    on_parameter = true,
    accepts = { "function_pointer" },
    parameters = { { name = "cmock_passed", type = "cmock_invocation_t" } },
    phase = "callback",
    code = "cmock_invoke(cmock_call, cmock_parameter, cmock_passed);",
  },
  { name = "MOCK_ANY_TURN", expansion = "cmock_any_turn(__VA_ARGS__)" },
}

return plugin
