# Read by CTest. Adds an entry for each test of one executable, which has cmock-host run and judge just that test.

function(_cmock_add_entry index name)
  set(entry "${_cmock_target}.${name}")
  add_test("${entry}" "${_cmock_program}" ctest run "${_cmock_entries}.json" ${index} -- ${_cmock_command})
  # The tests of one file may share files of their own, so they take turns.
  set_tests_properties("${entry}" PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK "${_cmock_target}" ${_cmock_properties})
endfunction()

if(EXISTS "${_cmock_entries}.cmake")
  include("${_cmock_entries}.cmake")
else()
  add_test("${_cmock_target}_NOT_BUILT" "${_cmock_target}_NOT_BUILT")
endif()
