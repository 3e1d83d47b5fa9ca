find_package(CLI11 REQUIRED)

add_library(conformance_runner STATIC journal.cpp processes.cpp run.cpp suites.cpp)
target_link_libraries(conformance_runner PUBLIC support)
target_compile_definitions(conformance_runner PRIVATE SMYLE_ICD_FOLDER="${PROJECT_BINARY_DIR}/icd")

add_executable(smyle-conformance main.cpp)
target_link_libraries(smyle-conformance PRIVATE conformance_runner CLI11::CLI11)
set_target_properties(smyle-conformance PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# It only waits for other programs, so optimising it would buy nothing.
target_compile_options(conformance_runner PUBLIC -O0)

smyle_test(conformance_runner_tests SOURCES tests/run_test.cpp LIBRARIES conformance_runner)
