# Each device's own bitcode, compiled for this machine so that it can be measured quickly.
function(smyle_math_on_host device triple library)
  smyle_device_compile(entries SUFFIX .${triple}.bc SOURCES entries.cl
    FLAGS --target=${triple} ${SMYLE_BUILTINS_FLAGS} -w)
  add_custom_command(OUTPUT ${device}.o BYPRODUCTS ${device}.bc
    COMMAND ${SMYLE_LLVM_BIN}/llvm-link --only-needed --internalize ${entries} ${library}
      -o ${device}.bc
    COMMAND ${CMAKE_C_COMPILER} -O2 -march=native -fPIC -Wno-override-module
      -mllvm -inline-threshold=2000 -mllvm -force-vector-interleave=1 -fno-unroll-loops
      -c ${device}.bc -o ${device}.o
    DEPENDS ${entries} ${library} builtins COMMENT "Building the ${device}'s maths for the host" VERBATIM)
endfunction()
smyle_math_on_host(chip spir ${SMYLE_BUILTINS_SPIR})
smyle_math_on_host(cpu spir64 ${SMYLE_BUILTINS_SPIR64})

add_library(math_accuracy STATIC function.cpp inputs.cpp judge.cpp reference.cpp sweep.cpp
  chip.o cpu.o)
target_compile_options(math_accuracy PRIVATE -march=native -fno-math-errno -ffp-contract=off)
target_link_libraries(math_accuracy PRIVATE mpfr Threads::Threads)

add_executable(math-errors main.cpp)
target_compile_options(math-errors PRIVATE -O0)
target_link_libraries(math-errors PRIVATE math_accuracy support)

smyle_test(math_test SOURCES ../tests/accuracy_test.cpp LIBRARIES math_accuracy)
smyle_test(math_kernel_test SOURCES ../tests/kernel_test.cpp
  LIBRARIES math_accuracy opencl_test support)
