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
      expansion = "cmock_type##_CMockElements(cmock_name, cmock_type##_CMockCaptureArray(cmock_parameter, __VA_ARGS__))",
    },
  },
}

local helpers = [[

#ifndef MOCK_CALL_COUNT
#define MOCK_CALL_COUNT(function) CMOCK_JOIN(CMOCK_JOIN(function, _CMock), Calls)()
typedef struct { void *cmock_to; size_t cmock_size; int cmock_is_indirect; } cmock_capture_t;
CMOCK_STEP(cmock_run_capture)
{
    const cmock_capture_t *cmock_capture = (const cmock_capture_t *)cmock_data;
    void *cmock_from = cmock_call->cmock_arguments[cmock_parameter];

    if (cmock_capture->cmock_is_indirect) {
        CMOCK_MEMCPY(&cmock_from, cmock_call->cmock_arguments[cmock_parameter], sizeof cmock_from);
    }
    if (cmock_capture->cmock_size > (size_t)-1 / 2) {
        cmock_fail(cmock_call, cmock_parameter, "The count to capture is negative.");
    } else if (cmock_capture->cmock_size && (!cmock_from || !cmock_capture->cmock_to)) {
        cmock_fail(cmock_call, cmock_parameter, cmock_from ? "The place to capture it in is NULL." : "Pointer is NULL.");
    } else if (cmock_capture->cmock_size && cmock_from != cmock_capture->cmock_to) {
        cmock_lock();
        CMOCK_MEMCPY(cmock_capture->cmock_to, cmock_from, cmock_capture->cmock_size);
        cmock_unlock();
    }
}
CMOCK_INLINE void cmock_add_capture(int cmock_index, void *cmock_to, size_t cmock_size, int cmock_is_indirect)
{
    cmock_capture_t cmock_capture = { cmock_to, cmock_size, cmock_is_indirect };

    cmock_attach(CMOCK_PHASE_OBSERVE, cmock_index, cmock_run_capture, &cmock_capture, sizeof cmock_capture);
}
#endif]]

local capture_value = [[
CMOCK_INLINE void {{T}}_CMockCapture(int cmock_index, {{T}} *cmock_variable)
{ cmock_add_capture(cmock_index, (void *)cmock_variable, sizeof *cmock_variable, 0); }]]

local count_calls = [[
int {{f.descriptor}}Calls(void) { int cmock_calls; cmock_lock(); cmock_calls = {{calls}}; cmock_unlock(); return cmock_calls; }]]

local refuse_value = "#define {{T}}_CMockCapture(...) (void)a_va_list_cannot_be_captured"

local capture_array = [[
CMOCK_INLINE void {{T}}_CMockCaptureArray(int cmock_index, {{element}} *cmock_buffer, size_t cmock_count)
{ cmock_add_capture(cmock_index, (void *)cmock_buffer, cmock_count * {{size}}, 1); }]]

---@param own cmock.Type
---@param module cmock.Module
---@return string
local function describe_type(own, module)
  local target = own.kind == "pointer" and module.types[own.target] or nil
  local values = { T = own.alias, element = "void", size = "1" }
  if target and target.alias then
    values.element, values.size = target.alias, "sizeof *cmock_buffer"
  elseif target then
    values.size = "sizeof *(" .. own.alias .. ")0"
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
  local values = { f = func, calls = module.mock_name .. "_state." .. func.name .. "_calls" }
  return {
    state = cmock.render("int {{name}}_calls;", func),
    on_call = cmock.render("cmock_lock(), {{calls}}++, cmock_unlock();", values),
    declarations = cmock.render("int {{descriptor}}Calls(void);", func),
    definitions = cmock.render(count_calls, values),
  }
end

return plugin
