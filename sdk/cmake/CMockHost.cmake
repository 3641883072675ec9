# Mocks and tests with cmock-host.
#
#   cmock_add_mock(<target> HEADERS <header>... [CONFIG <file>...] [PLUGINS <plugin>...] [OPTIONS <flag>...]
#                  [FRAMEWORK unity|googletest|cmocka|cpputest|custom])
#
#   cmock_add_test(<target> TEST <file> [SOURCES <file>...] [MOCKS <target>...] [LIBRARIES <library>...]
#                  [PARTIALS <module's file>...] [CONFIG <file>...] [PLUGINS <plugin>...] [OPTIONS <flag>...]
#                  [PROPERTIES <name> <value>...] [FRAMEWORK <name>])
#
# Both make ordinary targets. The generator gets the very flags that they are compiled with, whenever those are added.

if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "CMockHost.cmake needs CMake 3.20 or later")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.25)

enable_testing()
include("${CMAKE_CURRENT_LIST_DIR}/CMockHostFrameworks.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/CMockHostLibraries.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/CMockHostMocks.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/CMockHostSteps.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/CMockHostTests.cmake")

# ---- The program ----

function(_cmock_find_program result)
  set(note "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cmock-host.path")
  set(noted "")
  if(EXISTS "${note}")
    file(READ "${note}" noted)
    string(STRIP "${noted}" noted)
  endif()
  if(CMOCK_HOST)
    set(name "${CMOCK_HOST}")
  elseif(NOT "$ENV{CMOCK_HOST}" STREQUAL "")
    set(name "$ENV{CMOCK_HOST}")
  elseif(EXISTS "${noted}")
    set(name "${noted}")
  else()
    set(name cmock-host)
  endif()
  file(TO_CMAKE_PATH "${name}" name)
  get_filename_component(program "${name}" PROGRAM)
  if(NOT program)
    message(FATAL_ERROR "Cannot find ${name}. Put cmock-host on the PATH, or set CMOCK_HOST to its path.")
  endif()
  set(${result} "${program}" PARENT_SCOPE)
endfunction()

function(_cmock_run_now)
  get_property(program GLOBAL PROPERTY _cmock_program)
  execute_process(
    COMMAND "${program}" ${ARGN}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    RESULT_VARIABLE status
    OUTPUT_QUIET
    ERROR_VARIABLE messages)
  if(NOT status EQUAL 0)
    # CMake would reflow the source excerpts in an error.
    message(NOTICE "${messages}")
    message(FATAL_ERROR "${program} failed (${status})")
  endif()
endfunction()

# ---- Steps of the build ----

# Checks the arguments of a public function, and makes its paths absolute.
macro(_cmock_accept_arguments required)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION}(${target}): unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT DEFINED arg_${required})
    message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION}(${target}) needs ${required}")
  endif()
  foreach(keyword ${ARGN})
    set(paths "")
    foreach(path IN LISTS arg_${keyword})
      cmake_path(ABSOLUTE_PATH path NORMALIZE)
      list(APPEND paths "${path}")
    endforeach()
    set(arg_${keyword} "${paths}")
  endforeach()
  if(NOT arg_FRAMEWORK)
    set(arg_FRAMEWORK "${CMOCK_FRAMEWORK}")
  endif()
  if(NOT "${arg_FRAMEWORK}" MATCHES "^(unity|googletest|cmocka|cpputest|custom)?$")
    message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION}(${target}): the framework `${arg_FRAMEWORK}` is none of "
      "unity, googletest, cmocka, cpputest and custom")
  endif()
  _cmock_prepare()
  set(home "${CMAKE_CURRENT_BINARY_DIR}/${target}.cmock")
  set(folder "${home}")
  get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_configurations)
    string(APPEND folder "/$<CONFIG>")
  endif()
endmacro()

# The flags for the caller's CONFIG, PLUGINS and OPTIONS.
function(_cmock_generator_flags result)
  list(TRANSFORM arg_CONFIG PREPEND "--options=" OUTPUT_VARIABLE flags)
  # To if(), the name `ignore` means false.
  if(NOT "${arg_PLUGINS}" STREQUAL "")
    list(JOIN arg_PLUGINS "," plugins)
    list(APPEND flags "--plugins=${plugins}")
  endif()
  if(arg_FRAMEWORK)
    list(APPEND flags "--framework=${arg_FRAMEWORK}")
  endif()
  list(APPEND flags ${arg_OPTIONS})
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# A path below `folder`, for each configuration.
function(_cmock_in_each_configuration path result)
  set(paths "")
  foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES ITEMS "")
    string(REPLACE "$<CONFIG>" "${configuration}" own "${path}")
    list(APPEND paths "${own}")
  endforeach()
  list(REMOVE_DUPLICATES paths)
  set(${result} "${paths}" PARENT_SCOPE)
endfunction()

# Has the build call a function of CMockHostSteps.cmake, which gets the caller's variables that SETTINGS names.
#
# The step takes its flags from the command that compiles COMPILED_AS, which CMake writes to compile_commands.json.
# The command's output is a stamp. The real files keep their times unless they change, and so cause no compiling.
function(_cmock_add_step target step)
  cmake_parse_arguments(PARSE_ARGV 2 step "" "COMMENT;COMPILED_AS" "SETTINGS;READS;WRITES")
  get_property(program GLOBAL PROPERTY _cmock_program)
  _cmock_generator_flags(generator_flags)
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON UNITY_BUILD OFF)
  set(database "${CMAKE_BINARY_DIR}/compile_commands.json")
  set(compiled_as "${step_COMPILED_AS}")
  set(working_folder "${CMAKE_CURRENT_SOURCE_DIR}")
  set(outputs "${step_WRITES}")
  set(make_folder "")
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(make_folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir")
  endif()

  set(text "")
  foreach(name step program generator_flags database compiled_as working_folder folder outputs make_folder
          ${step_SETTINGS})
    string(APPEND text "set(${name} [====[${${name}}]====])\n")
  endforeach()
  set(settings "${home}/settings-$<CONFIG>.cmake")
  file(GENERATE OUTPUT "${settings}" CONTENT "${text}" CONDITION "$<COMPILE_LANGUAGE:C>" TARGET ${target})

  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CMockHostSteps.cmake")
  add_custom_command(
    OUTPUT "${folder}/stamp"
    BYPRODUCTS ${step_WRITES}
    COMMAND "${CMAKE_COMMAND}" "-DSETTINGS=${settings}" -P "${script}"
    DEPENDS "${program}" "${script}" "${settings}" "${database}" ${arg_CONFIG} ${step_READS}
    DEPFILE "${folder}/stamp.d"
    COMMENT "${step_COMMENT}"
    VERBATIM)
  target_sources(${target} PRIVATE "${folder}/stamp")
endfunction()

cmake_policy(POP)
