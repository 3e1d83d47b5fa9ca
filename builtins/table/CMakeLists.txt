find_package(nlohmann_json REQUIRED)

# These take far longer to optimise than to run.
add_compile_options(-O0)

add_library(builtin_cost STATIC cost.cpp)
target_compile_definitions(builtin_cost PRIVATE
  SMYLE_COST_STATS="${CMAKE_CURRENT_BINARY_DIR}/stats.json")
target_link_libraries(builtin_cost PUBLIC support PRIVATE sample_session nlohmann_json::nlohmann_json)
add_dependencies(builtin_cost product)

add_executable(print-builtin-table main.cpp catalogue.cpp)
target_link_libraries(print-builtin-table PRIVATE builtin_cost)

add_custom_target(builtin-table
  COMMAND ${CMAKE_COMMAND} -E env ${SMYLE_TEST_ENVIRONMENT} SMYLE_CHIP=smyleref-128
    $<TARGET_FILE:print-builtin-table> ${PROJECT_SOURCE_DIR}/builtins/math/errors.tsv > table.md
  COMMAND ${CMAKE_COMMAND} -E copy table.md ${PROJECT_SOURCE_DIR}/docs/builtin-table.md
  DEPENDS print-builtin-table)

smyle_test(builtin_cost_test SOURCES tests/cost_test.cpp LIBRARIES builtin_cost)
