--- Gives each function a fake with the interface of fff, the Fake Function Framework.
---@type cmock.Plugin
local plugin = {
  name = "fff",
  summary = "f_fake.call_count, .arg0_val, .return_val, .custom_fake: fakes with the interface of fff",
  api_version = 1,
}

-- The macros that set up are blocks, as lists of fakes use them with no semicolon between.
local interface = [[

#ifndef CMOCK_FFF
#if defined(FFF_ARG_HISTORY_LEN) || defined(FFF_CALL_HISTORY_LEN)
#define CMOCK_FFF_OWN_LENGTHS
#endif
#define CMOCK_FFF
#ifndef FFF_ARG_HISTORY_LEN
#define FFF_ARG_HISTORY_LEN 50u
#endif
#ifndef FFF_CALL_HISTORY_LEN
#define FFF_CALL_HISTORY_LEN 50u
#endif
typedef void (*fff_function_t)(void);
typedef struct {
    unsigned call_history_idx;
    fff_function_t call_history[FFF_CALL_HISTORY_LEN];
    const char *cmock_names[FFF_CALL_HISTORY_LEN];
} fff_globals_t;
extern fff_globals_t fff;

#define FFF_RESET_HISTORY() { CMOCK_MEMSET(&fff, 0, sizeof fff); }
#define RESET_FAKE(f) { CMOCK_MEMSET((void *)&f##_fake, 0, sizeof f##_fake); f##_fake.arg_history_len = FFF_ARG_HISTORY_LEN; }
#define SET_RETURN_SEQ(f, values, count) \
    { f##_fake.return_val_seq = (values); f##_fake.return_val_seq_len = (int)(count); f##_fake.return_val_seq_idx = 0; }
#define SET_CUSTOM_FAKE_SEQ(f, fakes, count) \
    { f##_fake.custom_fake_seq = (fakes); f##_fake.custom_fake_seq_len = (int)(count); f##_fake.custom_fake_seq_idx = 0; }

#if CMOCK_FOR_UNITY
#define CMOCK_FFF_ASSERT_CALLS(count, fake, name) \
    UNITY_TEST_ASSERT_EQUAL_INT((count), (fake).call_count, __LINE__, "Function " name ":Wrong number of calls.")
#define TEST_ASSERT_CALLED_TIMES(count, f) CMOCK_FFF_ASSERT_CALLS(count, f##_fake, #f)
#define TEST_ASSERT_CALLED(f) CMOCK_FFF_ASSERT_CALLS(1, f##_fake, #f)
#define TEST_ASSERT_NOT_CALLED(f) CMOCK_FFF_ASSERT_CALLS(0, f##_fake, #f)
#define TEST_ASSERT_CALLED_IN_ORDER(place, f) \
    UNITY_TEST_ASSERT_EQUAL_STRING(#f, cmock_fff_called_at((size_t)(place), (fff_function_t)(f), #f), __LINE__, \
                                   "Function " #f ":It is not call " #place " of the history.")
#endif

/* The name of the function at a place in the history, which is `cmock_name` just if that is the one wanted. */
CMOCK_INLINE const char *cmock_fff_called_at(size_t cmock_place, fff_function_t cmock_wanted, const char *cmock_name)
{
    if (cmock_place >= fff.call_history_idx) {
        return fff.call_history_idx < FFF_CALL_HISTORY_LEN ? "no call" : "beyond FFF_CALL_HISTORY_LEN";
    }
    return fff.call_history[cmock_place] == cmock_wanted ? cmock_name : fff.cmock_names[cmock_place];
}
CMOCK_INLINE void cmock_fff_remember(fff_function_t cmock_function, const char *cmock_name)
{
    if (fff.call_history_idx < FFF_CALL_HISTORY_LEN) {
        fff.cmock_names[fff.call_history_idx] = cmock_name;
        fff.call_history[fff.call_history_idx++] = cmock_function;
    }
}
/* Steps through a sequence, whose last item stays. */
CMOCK_INLINE int cmock_fff_next(int *cmock_index, int cmock_length)
{
    return *cmock_index < cmock_length ? (*cmock_index)++ : cmock_length - 1;
}
/* A struct with a const member cannot be assigned. */
#define CMOCK_FFF_COPY(to, from) CMOCK_MEMCPY((void *)&(to), (const void *)(from), sizeof(to))
/* C++ needs a function's scope. In C, its symbol may be one that only the linker knows. */
#ifdef __cplusplus
#define CMOCK_FFF_ADDRESS(name, symbol) (fff_function_t)&symbol
#else
#define CMOCK_FFF_ADDRESS(name, symbol) (fff_function_t)&name
#endif
#endif]]

---@return cmock.Fragments
function plugin.generate_module()
  return { declarations = interface, shared = "fff_globals_t fff = { 0, { 0 }, { 0 } };", init = "FFF_RESET_HISTORY()" }
end

-- A test that sets a length for itself alone would misread the fake, so the name keeps it from linking.
local fake = [[
{{custom_fake_type}}
typedef struct {
    unsigned call_count, arg_history_len, arg_histories_dropped;
    {{f.descriptor}}CustomFake custom_fake;
    const {{f.descriptor}}CustomFake *custom_fake_seq;
    int custom_fake_seq_len, custom_fake_seq_idx;
{{result_members}}{{argument_members}}} {{f.name}}_Fake;
#ifdef CMOCK_FFF_OWN_LENGTHS
#define {{f.name}}_fake {{f.name}}_fake_needs_the_same_FFF_HISTORY_LEN_in_every_file
#endif
extern {{f.name}}_Fake {{f.name}}_fake;]]

local result_members = [[
    {{alias}} return_val, return_val_history[FFF_ARG_HISTORY_LEN];
    const {{alias}} *return_val_seq;
    int return_val_seq_len, return_val_seq_idx;
]]

local argument_members = "    {{type.alias}} arg{{index}}_val, arg{{index}}_history[FFF_ARG_HISTORY_LEN];\n"

local record_call = [[
cmock_fff_remember(CMOCK_FFF_ADDRESS({{name}}, {{symbol}}), "{{name}}");
cmock_fff_turn = {{name}}_fake.call_count++;
if (cmock_fff_turn >= FFF_ARG_HISTORY_LEN) {
    {{name}}_fake.arg_histories_dropped++;
}]]

local record_argument = [[
CMOCK_FFF_COPY({{fake}}.arg{{index}}_val, cmock_call->cmock_arguments[{{index}}]);
if (cmock_fff_turn < FFF_ARG_HISTORY_LEN) {
    CMOCK_FFF_COPY({{fake}}.arg{{index}}_history[cmock_fff_turn], cmock_call->cmock_arguments[{{index}}]);
}]]

local record_result = [[
if (cmock_fff_turn < FFF_ARG_HISTORY_LEN) {
    CMOCK_FFF_COPY({{name}}_fake.return_val_history[cmock_fff_turn], &{{result.variable}});
}]]

local serve = [[
{{f.descriptor}}CustomFake cmock_custom;

cmock_accept(cmock_call);
cmock_lock();
cmock_custom = {{fake}}.custom_fake;
if ({{fake}}.custom_fake_seq_len > 0) {
    cmock_custom = {{fake}}.custom_fake_seq[cmock_fff_next(&{{fake}}.custom_fake_seq_idx, {{fake}}.custom_fake_seq_len)];
}
{{return_value}}cmock_unlock();
if (cmock_custom) {
    {{run_custom_fake}}
}]]

local run_fixed = "{{f.descriptor}}RunFake(cmock_call, CMOCK_NO_PARAMETER, &cmock_custom);"

local run_variadic = [[
va_list cmock_values, *cmock_other = cmock_call->cmock_rest;

    va_start(cmock_values{{last}});
    cmock_call->cmock_rest = &cmock_values;
    {{f.descriptor}}RunFake(cmock_call, CMOCK_NO_PARAMETER, &cmock_custom);
    cmock_call->cmock_rest = cmock_other;
    va_end(cmock_values);]]

local return_value = [[
if (!cmock_custom && {{fake}}.return_val_seq_len > 0) {
    cmock_return(cmock_call, &{{fake}}.return_val_seq[cmock_fff_next(&{{fake}}.return_val_seq_idx, {{fake}}.return_val_seq_len)]);
} else if (!cmock_custom) {
    cmock_return(cmock_call, &{{fake}}.return_val);
}
]]

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local custom_type = cmock.render("{{descriptor}}CustomFake", func)
  local last = func.parameters[#func.parameters]
  local values = { f = func, fake = cmock.render("{{name}}_fake", func), last = last and ", " .. last.variable or "" }

  local members, recording = {}, { "cmock_lock();", cmock.render(record_call, func) }
  for _, parameter in ipairs(func.parameters) do
    local argument = { fake = values.fake, index = parameter.index, type = module.types[parameter.type] }
    -- A va_list means nothing once the call is over.
    if argument.type.kind ~= "va_list" then
      members[#members + 1] = cmock.render(argument_members, argument)
      recording[#recording + 1] = cmock.render(record_argument, argument)
    end
  end
  recording[#recording + 1] = "cmock_unlock();"
  values.argument_members = table.concat(members)
  values.result_members = func.returns_value and cmock.render(result_members, module.types[func.result.type]) or ""
  values.custom_fake_type = cmock.define_callback_type(func, custom_type, func.is_variadic and "va_list cmock_values" or nil)
  values.run_custom_fake = cmock.render(func.is_variadic and run_variadic or run_fixed, values)
  values.return_value = func.returns_value and cmock.render(return_value, values) or ""

  return {
    declarations = cmock.render(fake, values),
    definitions = {
      cmock.render("{{name}}_Fake {{name}}_fake;", func),
      cmock.define_relay(func, module, {
        name = cmock.render("{{descriptor}}RunFake", func),
        callback_type = custom_type,
        last_argument = func.is_variadic and "*cmock_call->cmock_rest" or nil,
      }),
    },
    init = cmock.render("RESET_FAKE({{name}})", func),
    locals = "unsigned cmock_fff_turn;",
    before_match = recording,
    unexpected = cmock.render(serve, values),
    on_return = func.returns_value and cmock.render(record_result, func) or nil,
  }
end

return plugin
