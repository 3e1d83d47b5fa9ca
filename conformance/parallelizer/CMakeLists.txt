find_package(nlohmann_json REQUIRED)
smyle_test(parallelizer_tests SOURCES parallelizer_test.cpp random_nests.cpp
  LIBRARIES support nlohmann_json::nlohmann_json)
target_compile_definitions(parallelizer_tests PRIVATE
  SMYLE_TEST_PATH="${PROJECT_BINARY_DIR}/bin:${PROJECT_BINARY_DIR}/samples/sequential"
  SMYLE_NATIVE_COMPILER="${CMAKE_C_COMPILER}" SMYLE_SOURCES="${PROJECT_SOURCE_DIR}")
add_dependencies(parallelizer_tests product sequential_samples)

# Never built: it tells clang-tidy how these are compiled.
file(GLOB programs programs/*.c)
add_library(parallelizer_programs_for_lint OBJECT EXCLUDE_FROM_ALL ${programs})
