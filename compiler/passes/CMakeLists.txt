smyle_compiler_library(compiler_passes
  active_items.cpp reductions.cpp atomics.cpp barrier_cuts.cpp carried_values.cpp chip_instructions.cpp group_function.cpp
  group_memory.cpp item_loops.cpp kernel_info.cpp liveness.cpp lower.cpp optimiser.cpp
  pin_results.cpp printf.cpp region_builder.cpp regions.cpp retarget.cpp shared_access.cpp
  loop_order.cpp uniformity.cpp work_item.cpp)

add_executable(run_pass tests/run_pass.cpp)
target_link_libraries(run_pass PRIVATE compiler_passes LLVM)
target_precompile_headers(run_pass REUSE_FROM compiler_base)
target_compile_options(run_pass PRIVATE -fPIC)  # As the precompiled header was built.
set_target_properties(run_pass PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
