# The cmock_add_mock of cmock-host. CMockHost.cmake includes this.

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
