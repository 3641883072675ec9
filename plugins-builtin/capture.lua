--- Adds `MOCK_CAPTURE_ARG`, `MOCK_CAPTURE_ARRAY` and `MOCK_CALL_COUNT`, which let a test look at calls afterwards.
---@type cmock.Plugin
local plugin = {
  name = "capture",
  summary = "MOCK_CAPTURE_ARG(name, &variable), MOCK_CAPTURE_ARRAY(name, buffer, count), MOCK_CALL_COUNT(function)",
  api_version = 1,
  needs = { "fluent" },
  syntax = "fluent",
  clauses = {
    {
      name = "MOCK_CAPTURE_ARG",
      on_parameter = true,
      parameters = { { name = "variable" } },
      expansion = "cmock_type##_CMockCapture(cmock_parameter, __VA_ARGS__)",
    },
    {
      name = "MOCK_CAPTURE_ARRAY",
      on_parameter = true,
      parameters = { { name = "buffer" }, { name = "count" } },
      expansion = [[
cmock_type##_CMockElements(cmock_name, cmock_type##_CMockCaptureArray(
    cmock_parameter, cmock_function##Traits_##cmock_name, CMOCK_FIRST_ROOM(__VA_ARGS__), __VA_ARGS__))]],
    },
  },
}

local helpers = [[

#ifndef MOCK_CALL_COUNT
#define MOCK_CALL_COUNT(function) CMOCK_JOIN(CMOCK_JOIN(function, _CMock), Calls)()
typedef struct {
    void *cmock_to;
    size_t cmock_count, cmock_unit; /* how many elements, and the size of each */
    size_t cmock_room;              /* the size of the test's buffer, or 0 if it is not known */
    unsigned cmock_traits;
    int cmock_is_array;
} cmock_capture_t;
CMOCK_STEP(cmock_run_capture)
{
    const cmock_capture_t *cmock_capture = (const cmock_capture_t *)cmock_data;
    void *cmock_from = cmock_call->cmock_arguments[cmock_parameter];
    size_t cmock_count = cmock_capture->cmock_count;
    size_t cmock_passed = cmock_passed_count(cmock_call, cmock_parameter, cmock_capture->cmock_traits);

    if (cmock_capture->cmock_is_array) {
        CMOCK_MEMCPY(&cmock_from, cmock_call->cmock_arguments[cmock_parameter], sizeof cmock_from);
    }
    if (cmock_count > (size_t)-1 / 2) {
        cmock_fail(cmock_call, cmock_parameter, "The count to capture is negative.");
    } else if (cmock_capture->cmock_room && cmock_count * cmock_capture->cmock_unit > cmock_capture->cmock_room) {
        cmock_fail(cmock_call, cmock_parameter, "The count to capture is more than the buffer holds.");
    } else if (cmock_count && (!cmock_from || !cmock_capture->cmock_to)) {
        cmock_fail(cmock_call, cmock_parameter, cmock_from ? "The place to capture it in is NULL." : "Pointer is NULL.");
    } else if (cmock_count && cmock_from != cmock_capture->cmock_to) {
        cmock_count = cmock_count < cmock_passed ? cmock_count : cmock_passed;
        cmock_lock();
        CMOCK_MEMCPY(cmock_capture->cmock_to, cmock_from, cmock_count * cmock_capture->cmock_unit);
        cmock_unlock();
    }
}
CMOCK_INLINE void cmock_add_capture(int cmock_index, void *cmock_to, size_t cmock_count, size_t cmock_unit,
                                    size_t cmock_room, unsigned cmock_traits, int cmock_is_array)
{
    cmock_capture_t cmock_capture = { cmock_to, cmock_count, cmock_unit, cmock_room, cmock_traits, cmock_is_array };

    cmock_attach(CMOCK_PHASE_OBSERVE, cmock_index, cmock_run_capture, &cmock_capture, sizeof cmock_capture);
}
#endif]]

local capture_value = [[
CMOCK_INLINE void {{T}}_CMockCapture(int cmock_index, {{T}} *cmock_variable)
{ cmock_add_capture(cmock_index, (void *)cmock_variable, 1, sizeof *cmock_variable, 0, 0, 0); }]]

local count_calls = [[
int {{f.descriptor}}Calls(void)
{
    int cmock_calls;

    cmock_lock();
    cmock_calls = {{mock}}_state.{{f.name}}_calls;
    cmock_unlock();
    return cmock_calls;
}]]

local refuse_value = "#define {{T}}_CMockCapture(...) (void)a_va_list_cannot_be_captured"

local capture_array = [[
CMOCK_INLINE void {{T}}_CMockCaptureArray(int cmock_index, unsigned cmock_traits, size_t cmock_room,
                                          {{element}} *cmock_buffer, size_t cmock_count)
{ cmock_add_capture(cmock_index, (void *)cmock_buffer, cmock_count, {{unit}}, cmock_room, cmock_traits, 1); }]]

---@param own cmock.Type
---@param module cmock.Module
---@return string
local function describe_type(own, module)
  local target = own.kind == "pointer" and module.types[own.target] or nil
  local values = { T = own.alias, element = "void", unit = "1" }
  if target and target.alias then
    values.element, values.unit = target.alias, "sizeof *cmock_buffer"
  elseif target then
    values.unit = cmock.render("sizeof *({{alias}})0", own)
  end
  local text = cmock.render(own.kind == "va_list" and refuse_value or capture_value, values)
  if own.is_void_pointer or (target and (target.alias or target.kind == "array")) then
    text = text .. "\n" .. cmock.render(capture_array, values)
  end
  return text
end

---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate_module(module)
  return { declarations = { helpers, cmock.for_parameter_types(module, describe_type) } }
end

---@param func cmock.Function
---@param module cmock.Module
---@return cmock.Fragments
function plugin.generate(func, module)
  local values = { f = func, mock = module.mock_name }
  return {
    state = cmock.render("int {{name}}_calls;", func),
    on_call = cmock.render("cmock_lock(), {{mock}}_state.{{f.name}}_calls++, cmock_unlock();", values),
    declarations = cmock.render("int {{descriptor}}Calls(void);", func),
    definitions = cmock.render(count_calls, values),
  }
end

return plugin
