# The OpenCL C library, as one bitcode module for each pointer width.

set(sources
  common.cl)
add_subdirectory(math)
list(APPEND sources ${SMYLE_MATH_SOURCES})

# The library is compiled with the features that kernels get.
set(feature_list ${PROJECT_SOURCE_DIR}/compiler/features.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${feature_list})
file(STRINGS ${feature_list} features REGEX "^ *\"(cl_|__opencl_c_)")
list(TRANSFORM features REPLACE "^ *\"([a-z0-9_]+)\".*" "+\\1")
list(JOIN features "," features)
set(SMYLE_BUILTINS_FEATURES -cl-ext=-all,${features})

# The whole header, because defining one overload hides the others that Clang declares by itself.
# That header only parses with images on.
set(SMYLE_BUILTINS_FLAGS -cl-std=CL3.0 -Xclang ${SMYLE_BUILTINS_FEATURES},+__opencl_c_images
  -cl-no-stdinc -Xclang -finclude-default-header -ffp-contract=off -Wmissing-prototypes
  -O2 -emit-llvm -Xclang -disable-llvm-passes -fno-strict-aliasing -fno-ident
  -fomit-frame-pointer -cl-fp32-correctly-rounded-divide-sqrt)

# Nothing is inlined until a kernel asks for it, which keeps the library small and quick to build.
set(passes sroa,lower-expect,early-cse,instcombine<no-verify-fixpoint>,simplifycfg)
function(smyle_builtins_library triple library)
  smyle_device_compile(modules SUFFIX .${triple}.bc SOURCES ${sources}
    FLAGS --target=${triple} ${SMYLE_BUILTINS_FLAGS})
  add_custom_command(OUTPUT ${library}
    COMMAND ${SMYLE_LLVM_BIN}/llvm-link ${modules} -o ${library}.linked
    COMMAND ${SMYLE_LLVM_BIN}/opt "-passes=function(${passes})" ${library}.linked -o ${library}
    BYPRODUCTS ${library}.linked
    DEPENDS ${modules} COMMENT "Linking the ${triple} built-ins" VERBATIM)
endfunction()

smyle_builtins_library(spir ${SMYLE_BUILTINS_SPIR})
smyle_builtins_library(spir64 ${SMYLE_BUILTINS_SPIR64})
add_custom_target(builtins ALL DEPENDS ${SMYLE_BUILTINS_SPIR} ${SMYLE_BUILTINS_SPIR64})
