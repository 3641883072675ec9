# The part of cmock-host's module for GoogleTest, cmocka, CppUTest and custom adapters. CMockHost.cmake includes this.

# Adds cmock_host_engine_<framework>: the engine, its adapter and the framework itself.
function(_cmock_add_adapter framework)
  set(engine cmock_host_engine_${framework})
  if(TARGET ${engine})
    return()
  endif()
  if(framework MATCHES "^(googletest|cpputest)$" AND NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "The adapter for ${framework} is C++. Add CXX to the LANGUAGES of project().")
  endif()
  set(folder "${CMAKE_BINARY_DIR}/cmock-host/engine-${framework}")
  _cmock_run_now(runtime --framework ${framework} "${folder}")
  _cmock_files_below("${folder}" sources GLOB)
  list(FILTER sources INCLUDE REGEX "\\.(c|cpp)$")
  list(TRANSFORM sources PREPEND "${folder}/")
  add_library(${engine} STATIC EXCLUDE_FROM_ALL ${sources})
  set_property(TARGET ${engine} PROPERTY UNITY_BUILD OFF)
  target_include_directories(${engine} PUBLIC "${folder}")
  if(NOT framework STREQUAL "custom")
    # The project may yet define the framework's target.
    _cmock_defer(_cmock_link_framework ${engine} ${framework})
  endif()
endfunction()

# Links the project's own target for a framework, or else the installed library.
function(_cmock_link_framework engine framework)
  add_library(cmock_host_${framework} INTERFACE)
  target_link_libraries(${engine} PUBLIC cmock_host_${framework})
  string(TOUPPER "CMOCK_${framework}_TARGET" variable)
  if(${variable})
    target_link_libraries(cmock_host_${framework} INTERFACE ${${variable}})
    return()
  elseif(framework STREQUAL "googletest")
    # The linker takes its main only if the test has none.
    if(NOT TARGET GTest::gtest_main AND NOT TARGET gtest_main)
      find_package(GTest QUIET)
    endif()
    _cmock_link_first(cmock_host_googletest GTest::gtest_main gtest_main)
    _cmock_link_first(cmock_host_googletest GTest::gtest gtest)
  elseif(framework STREQUAL "cmocka")
    _cmock_link_first(cmock_host_cmocka cmocka::cmocka cmocka)
    _cmock_link_installed(cmock_host_cmocka cmocka cmocka.h)
  else()
    _cmock_link_first(cmock_host_cpputest CppUTest::CppUTest CppUTest)
    _cmock_link_installed(cmock_host_cpputest CppUTest CppUTest/TestHarness.h)
  endif()
  get_target_property(linked cmock_host_${framework} INTERFACE_LINK_LIBRARIES)
  if(NOT linked)
    message(FATAL_ERROR "Cannot find ${framework}. Install it, add its target to the project, or set ${variable}.")
  endif()
endfunction()

function(_cmock_link_installed interface library header)
  get_target_property(linked ${interface} INTERFACE_LINK_LIBRARIES)
  if(NOT linked)
    find_library(CMOCK_${library}_LIBRARY ${library})
    find_path(CMOCK_${library}_INCLUDE_DIR ${header})
    if(CMOCK_${library}_LIBRARY AND CMOCK_${library}_INCLUDE_DIR)
      target_link_libraries(${interface} INTERFACE "${CMOCK_${library}_LIBRARY}")
      target_include_directories(${interface} SYSTEM INTERFACE "${CMOCK_${library}_INCLUDE_DIR}")
    endif()
  endif()
endfunction()

# The rest of cmock_add_test. The framework runs the tests, so there is no runner, but calls must still reach the mocks.
function(_cmock_add_adapted_test target)
  if(arg_PARTIALS)
    message(FATAL_ERROR "cmock_add_test(${target}): PARTIALS work only with Unity")
  endif()
  set(test "${arg_TEST}")
  cmake_path(GET test PARENT_PATH test_folder)
  target_sources(${target} PRIVATE "${test}" ${arg_SOURCES})
  target_include_directories(${target} PRIVATE "${test_folder}")
  # Mocks come first, so that a library's real function is not linked in their place.
  target_link_libraries(${target} PRIVATE ${arg_MOCKS} ${arg_LIBRARIES} cmock_host_engine_${framework})
  _cmock_fit_sources(${target})

  set(fit_flags "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},_cmock_parts>>")
  _cmock_add_step(${target} fit
    COMPILED_AS "${test}"
    SETTINGS test fit_flags
    READS "${test}"
    WRITES "${folder}/listing.json" "${folder}/first.h" "${folder}/flags.txt"
    COMMENT "Fitting the mocks to ${target}")
  _cmock_review_link(${target})
  _cmock_defer(_cmock_describe_parts ${target})

  if(framework STREQUAL "googletest")
    include(GoogleTest)
    gtest_discover_tests(${target} TEST_PREFIX "${target}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
      PROPERTIES RESOURCE_LOCK ${target} ${arg_PROPERTIES})
  else()
    add_test(NAME ${target} COMMAND ${target})
    if(arg_PROPERTIES)
      set_tests_properties(${target} PROPERTIES ${arg_PROPERTIES})
    endif()
  endif()
endfunction()
