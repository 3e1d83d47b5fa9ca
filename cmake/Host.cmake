# Settings and helpers for code that runs on the host.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

find_program(SMYLE_CCACHE ccache)
if(SMYLE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${SMYLE_CCACHE})
endif()

set(SMYLE_WARNINGS -Wall -Wextra -Werror -Wno-missing-field-initializers)
add_compile_options(${SMYLE_WARNINGS} -ffunction-sections -fdata-sections
  "SHELL:-Xclang -fno-pch-timestamp")
add_link_options(-fuse-ld=lld -Wl,--gc-sections)
add_compile_definitions(CL_TARGET_OPENCL_VERSION=300)
include_directories(${PROJECT_SOURCE_DIR})

set(SMYLE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(SMYLE_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
  add_compile_options(-fsanitize=${SMYLE_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${SMYLE_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(OpenCL REQUIRED)
find_package(GTest REQUIRED)
include(GoogleTest)
enable_testing()

# Every test reaches this build's platform alone, and keeps out of the user's cache.
set(SMYLE_TEST_ENVIRONMENT
  OCL_ICD_VENDORS=${PROJECT_BINARY_DIR}/icd SMYLE_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache)

# smyle_test(NAME SOURCES file... LIBRARIES target...): one GoogleTest program.
function(smyle_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} GTest::gmock GTest::gtest_main)
  # conda's compiler finds its static C++ library first, but the test libraries use the shared one
  # beside them, and two copies cannot share a stream.
  target_link_options(${name} PRIVATE -L$<TARGET_FILE_DIR:GTest::gtest>)
  target_compile_options(${name} PRIVATE -O0)  # Tests take longer to optimise than to run.
  list(LENGTH ARG_SOURCES source_count)
  if(source_count GREATER 2)
    target_precompile_headers(${name} PRIVATE <gmock/gmock.h> <gtest/gtest.h>)
  endif()
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${SMYLE_TEST_ENVIRONMENT}" TIMEOUT 900)
endfunction()

# smyle_embed(TARGET SYMBOL FILE): links FILE's bytes into TARGET. See support/embedded.hpp.
function(smyle_embed target symbol file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}_${symbol}.S)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embed.S.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
  target_sources(${target} PRIVATE ${source})
endfunction()

# smyle_fuzzer(NAME SOURCES file... LIBRARIES target...): a libFuzzer program, built by the target
# `fuzzers` alone. List the parser's own files among the sources, so that they are instrumented.
add_custom_target(fuzzers)
function(smyle_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_executable(${name} EXCLUDE_FROM_ALL ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
  target_compile_options(${name} PRIVATE -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -g1)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer,address,undefined)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzers)
  add_dependencies(fuzzers ${name})
endfunction()
