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
include("${CMAKE_CURRENT_LIST_DIR}/CMockHostSteps.cmake")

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

# ---- Mocks ----

# Mocks an empty header, as CMake must know before the build what the configuration calls the files.
# Sets `patterns` to their paths, `naming` to the mock's base name, both with * for the header's,
# `throws` and `framework`.
function(_cmock_probe_names)
  set(probe "${home}/probe")
  file(REMOVE_RECURSE "${probe}")
  file(WRITE "${probe}/cmock_probe.h" "")
  _cmock_generator_flags(flags)
  _cmock_run_now(${flags} --preprocess=false --compile_commands= --when_no_prototypes=ignore
    "--mock_path=${probe}/mocks" "${probe}/cmock_probe.h")
  _cmock_files_below("${probe}/mocks" names GLOB_RECURSE)
  list(FILTER names INCLUDE REGEX "cmock_probe.*\\.[ch]$")
  set(throws 0)
  set(framework unity)
  foreach(name IN LISTS names)
    string(REGEX REPLACE "\\.c$" ".h" header "${name}")
    if(NOT header STREQUAL name AND header IN_LIST names)
      cmake_path(GET name STEM LAST_ONLY naming)
      file(STRINGS "${probe}/mocks/${header}" includes REGEX "include.*CException\\.h")
      if(includes)
        set(throws 1)
      endif()
      file(STRINGS "${probe}/mocks/${header}" demand REGEX "ifndef CMOCK_FOR_")
      if(demand MATCHES "CMOCK_FOR_([A-Z]+)")
        string(TOLOWER "${CMAKE_MATCH_1}" framework)
      endif()
    endif()
  endforeach()
  file(REMOVE_RECURSE "${probe}")
  string(REPLACE cmock_probe * names "${names}")
  string(REPLACE cmock_probe * naming "${naming}")
  set(patterns "${names}" PARENT_SCOPE)
  set(naming "${naming}" PARENT_SCOPE)
  set(throws ${throws} PARENT_SCOPE)
  set(framework ${framework} PARENT_SCOPE)
endfunction()

function(cmock_add_mock target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FRAMEWORK" "HEADERS;CONFIG;PLUGINS;OPTIONS")
  _cmock_accept_arguments(HEADERS HEADERS CONFIG)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${arg_CONFIG})
  _cmock_probe_names()
  _cmock_add_runtime(${framework})

  set(files "")
  set(header_folders "")
  foreach(header IN LISTS arg_HEADERS)
    cmake_path(GET header PARENT_PATH parent)
    cmake_path(GET header STEM LAST_ONLY stem)
    cmake_path(GET header EXTENSION LAST_ONLY extension)
    list(APPEND header_folders "${parent}")
    string(REPLACE * "${stem}" name "${naming}")
    set_property(TARGET ${engine} APPEND PROPERTY _cmock_headers "${name}${extension}")
    foreach(pattern IN LISTS patterns)
      string(REGEX REPLACE "\\.h$" "${extension}" name "${pattern}")
      string(REPLACE * "${stem}" name "${name}")
      list(APPEND files "${folder}/mocks/${name}")
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES files)

  add_library(${target} STATIC ${files})
  target_include_directories(${target} BEFORE PUBLIC "${folder}/mocks")
  target_include_directories(${target} PUBLIC ${header_folders})
  target_link_libraries(${target} PUBLIC ${engine} "$<${throws}:cmock_host_cexception>")
  set(link_flags "${folder}/link-flags.txt")
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_link_options(${target} INTERFACE "@${link_flags}")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_DEPENDS "${link_flags}")
    set(can_link_flags TRUE)
  else()
    set(can_link_flags FALSE)
  endif()

  # A runner verifies only the mocks that it recognises. These reach it however the target is linked.
  set_target_properties(${target} PROPERTIES
    COMPATIBLE_INTERFACE_STRING CMOCK_PREFIX_AND_SUFFIX
    INTERFACE_CMOCK_PREFIX_AND_SUFFIX "${naming}"
    COMPATIBLE_INTERFACE_NUMBER_MAX CMOCK_THROWS
    INTERFACE_CMOCK_THROWS ${throws}
    _cmock_folder "${folder}/mocks"
    _cmock_framework ${framework}
    _cmock_CONFIG "${arg_CONFIG}"
    _cmock_PLUGINS "${arg_PLUGINS}")

  set(headers "${arg_HEADERS}")
  set(sources "${files}")
  list(FILTER sources INCLUDE REGEX "\\.c$")
  list(GET sources 0 first_source)
  _cmock_add_step(${target} mocks
    COMPILED_AS "${first_source}"
    SETTINGS headers link_flags can_link_flags
    READS ${headers}
    WRITES ${files} "${link_flags}" "${folder}/mocks/manifest.json"
    COMMENT "Generating the mocks of ${target}")
endfunction()

# ---- Tests ----

# The build decides which files Partials have. CMake gets a fixed set of sources, which include them.
function(_cmock_add_partials target)
  set(sources "${runner}")
  set(index 0)
  foreach(module IN LISTS arg_PARTIALS)
    cmake_path(GET module PARENT_PATH parent)
    target_include_directories(${target} PRIVATE "${parent}")
    list(APPEND sources "${folder}/tested-${index}.c" "${folder}/mocked-${index}.c")
    math(EXPR index "${index} + 1")
  endforeach()
  target_include_directories(${target} BEFORE PRIVATE "${folder}/partials")
  target_sources(${target} PRIVATE ${sources})
  foreach(source IN LISTS sources)
    _cmock_in_each_configuration("${source}" paths)
    set_property(SOURCE ${paths} APPEND PROPERTY COMPILE_OPTIONS "@${folder}/compile-flags.txt")
  endforeach()
  set(files "${sources}" PARENT_SCOPE)
endfunction()

# The libraries of this project that a target links, however indirectly.
function(_cmock_linked_targets target result)
  get_property(pending TARGET ${target} PROPERTY LINK_LIBRARIES)
  set(found "")
  while(NOT "${pending}" STREQUAL "")
    list(POP_FRONT pending library)
    string(REGEX REPLACE "^\\$<(LINK_ONLY|BUILD_INTERFACE):(.*)>$" "\\2" library "${library}")
    if(TARGET "${library}" AND NOT library IN_LIST found)
      list(APPEND found "${library}")
      get_property(more TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND pending ${more})
    endif()
  endwhile()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# `flag=PATH` for each C or C++ source of a target, but for ours.
function(_cmock_source_flags target flag result)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  get_property(base TARGET ${target} PROPERTY SOURCE_DIR)
  list(FILTER sources INCLUDE REGEX "\\.(c|cc|cpp|cxx)$")
  list(FILTER sources EXCLUDE REGEX "\\.cmock/|/cmock-host/engine/")
  set(flags "")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${base}" NORMALIZE)
    list(APPEND flags "${flag}=${source}")
  endforeach()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# Notes what is linked into a test, for the step that fits the mocks to it.
function(_cmock_describe_parts target)
  _cmock_linked_targets(${target} libraries)
  set(files "")
  _cmock_source_flags(${target} --target-source parts)
  foreach(library IN LISTS libraries)
    get_target_property(type ${library} TYPE)
    get_target_property(mock_folder ${library} _cmock_folder)
    if(mock_folder)
      list(APPEND parts "--manifest=${mock_folder}/manifest.json")
    elseif(type MATCHES "^(STATIC|SHARED|UNKNOWN|OBJECT)_LIBRARY$")
      _cmock_source_flags(${library} --library-source more)
      list(APPEND parts ${more})
      if(type STREQUAL "OBJECT_LIBRARY")
        list(APPEND files "$<TARGET_OBJECTS:${library}>")
      else()
        list(APPEND files "$<TARGET_FILE:${library}>")
      endif()
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES _cmock_linked_files "${files}" _cmock_parts "${parts}")
endfunction()

# What can be done only when the project has said all that it will of a test.
function(_cmock_finish_test target test)
  # The runner includes the test file, and so is compiled as that would be.
  foreach(property COMPILE_DEFINITIONS COMPILE_FLAGS COMPILE_OPTIONS INCLUDE_DIRECTORIES LANGUAGE OBJECT_DEPENDS
                   SKIP_PRECOMPILE_HEADERS)
    get_property(value SOURCE "${test}" TARGET_DIRECTORY ${target} PROPERTY ${property})
    if(property STREQUAL "LANGUAGE" AND NOT "${value}" STREQUAL "")
      set_property(SOURCE ${ARGN} TARGET_DIRECTORY ${target} PROPERTY LANGUAGE "${value}")
    elseif(NOT "${value}" STREQUAL "")
      set_property(SOURCE ${ARGN} TARGET_DIRECTORY ${target} APPEND PROPERTY ${property} "${value}")
    endif()
  endforeach()
  _cmock_describe_parts(${target})

  # CMake puts what a library needs after what the test names. So the empty fixtures stand behind a chain of empty
  # libraries, one for each of the test's.
  set(last cmock_host_fixtures)
  _cmock_linked_targets(${target} libraries)
  list(LENGTH libraries count)
  foreach(depth RANGE ${count})
    if(NOT TARGET cmock_host_fixtures_${depth})
      add_library(cmock_host_fixtures_${depth} INTERFACE)
      target_link_libraries(cmock_host_fixtures_${depth} INTERFACE ${last})
    endif()
    set(last cmock_host_fixtures_${depth})
  endforeach()
  target_link_libraries(${target} PRIVATE ${last})
endfunction()

# Gives the test's own sources what the mocks need of them.
function(_cmock_fit_sources target)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:C,CXX>:-include${folder}/first.h;@${folder}/flags.txt>")
  endif()
endfunction()

# After each link, stops the build if a call misses its mock, and lists the entries.
function(_cmock_review_link target)
  get_property(program GLOBAL PROPERTY _cmock_program)
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND "${program}" ctest register "${folder}/listing.json" "${folder}/entries.cmake"
      --objects "$<TARGET_OBJECTS:${target}>"
      --libraries "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},_cmock_linked_files>>"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# Has CTest read an entry for each test.
function(_cmock_add_entries target)
  get_property(program GLOBAL PROPERTY _cmock_program)
  _cmock_review_link(${target})
  set(entries "${folder}/entries")
  set(command "$<TARGET_PROPERTY:${target},TEST_LAUNCHER>;$<TARGET_PROPERTY:${target},CROSSCOMPILING_EMULATOR>")
  list(APPEND command "$<TARGET_FILE:${target}>")
  set(properties "${arg_PROPERTIES}")
  set(text "")
  foreach(name target program entries command properties)
    string(APPEND text "set(_cmock_${name} [====[${${name}}]====])\n")
  endforeach()
  string(APPEND text "include([====[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CMockHostEntries.cmake]====])\n")
  if(has_configurations)
    file(GENERATE OUTPUT "${home}/ctest-$<LOWER_CASE:$<CONFIG>>.cmake" CONTENT "${text}")
    file(WRITE "${home}/ctest.cmake" [[
string(TOLOWER "${CTEST_CONFIGURATION_TYPE}" configuration)
include("${CMAKE_CURRENT_LIST_DIR}/ctest-${configuration}.cmake" OPTIONAL RESULT_VARIABLE found)
if(NOT found)
  message(FATAL_ERROR "Name one of the build's configurations with ctest -C")
endif()
]])
  else()
    file(GENERATE OUTPUT "${home}/ctest.cmake" CONTENT "${text}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${home}/ctest.cmake")
endfunction()

function(cmock_add_test target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TEST;FRAMEWORK" "SOURCES;MOCKS;LIBRARIES;PARTIALS;CONFIG;PLUGINS;OPTIONS;PROPERTIES")
  _cmock_accept_arguments(TEST TEST SOURCES PARTIALS CONFIG)
  add_executable(${target})

  set(inherited_from "")
  set(framework "${arg_FRAMEWORK}")
  foreach(mock IN LISTS arg_MOCKS)
    set(mock_folder "")
    if(TARGET ${mock})
      get_target_property(mock_folder ${mock} _cmock_folder)
    endif()
    if(NOT mock_folder)
      message(FATAL_ERROR "cmock_add_test(${target}): no earlier cmock_add_mock has made `${mock}`")
    endif()
    get_target_property(own_framework ${mock} _cmock_framework)
    if(framework AND NOT framework STREQUAL own_framework)
      message(FATAL_ERROR "cmock_add_test(${target}) is for ${framework}, but `${mock}` is for ${own_framework}. "
        "Give both the same FRAMEWORK.")
    endif()
    set(framework ${own_framework})
    # Copies of headers without their inline functions must be found before the originals.
    target_include_directories(${target} BEFORE PRIVATE "${mock_folder}")
    foreach(keyword CONFIG PLUGINS)
      if("${arg_${keyword}}" STREQUAL "" AND inherited_from STREQUAL "")
        get_target_property(arg_${keyword} ${mock} _cmock_${keyword})
      endif()
    endforeach()
    set(inherited_from ${mock})
  endforeach()
  if(NOT framework)
    set(framework unity)
  endif()
  _cmock_add_runtime(${framework})
  if(NOT framework STREQUAL "unity")
    set(arg_FRAMEWORK ${framework})
    _cmock_add_adapted_test(${target})
    return()
  endif()

  set(test "${arg_TEST}")
  set(modules "${arg_PARTIALS}")
  cmake_path(GET test PARENT_PATH test_folder)
  cmake_path(GET test EXTENSION LAST_ONLY extension)
  set(runner "${folder}/runner${extension}")
  if(modules)
    list(REMOVE_ITEM arg_SOURCES ${modules})
    _cmock_add_partials(${target})
  else()
    set(files "${runner}")
    target_sources(${target} PRIVATE ${files})
  endif()
  list(REMOVE_ITEM arg_SOURCES "${test}")
  target_sources(${target} PRIVATE ${arg_SOURCES})
  target_include_directories(${target} PRIVATE "${test_folder}")
  # Mocks come first, so that a library's real function is not linked in their place.
  target_link_libraries(${target} PRIVATE ${arg_MOCKS} ${arg_LIBRARIES} cmock_host_engine)

  set(naming "$<TARGET_PROPERTY:${target},CMOCK_PREFIX_AND_SUFFIX>")
  set(throws "$<TARGET_PROPERTY:${target},CMOCK_THROWS>")
  # Only the linker knows which mocks a test gets. Where the runner can ask it, the runner is told of them all.
  set(possible_mocks "")
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    set(possible_mocks "$<TARGET_PROPERTY:cmock_host_engine,_cmock_headers>")
  endif()
  set(runner_flags "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},_cmock_parts>>")
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    list(APPEND runner_flags --preprocess)
  endif()
  _cmock_fit_sources(${target})
  if(NOT (UNIX OR WIN32))
    list(APPEND runner_flags --bare-metal)
  endif()
  _cmock_add_step(${target} test
    COMPILED_AS "${runner}"
    SETTINGS test extension modules naming throws possible_mocks runner_flags
    READS "${test}" ${modules}
    WRITES ${files} "${folder}/listing.json" "${folder}/first.h" "${folder}/flags.txt"
    COMMENT "Generating the runner of ${target}")
  _cmock_add_entries(${target})
  _cmock_in_each_configuration("${runner}" runners)
  _cmock_defer(_cmock_finish_test ${target} "${test}" ${runners})
endfunction()

cmake_policy(POP)
