find_package(LLVM 22.1 REQUIRED CONFIG)

# What every part of the helper builds on. Parsing these headers takes most of a file's compile
# time, so all the parts share one precompiled copy.
add_library(compiler_base STATIC failure.cpp)
target_include_directories(compiler_base SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(compiler_base PUBLIC support)
target_precompile_headers(compiler_base PRIVATE
  <llvm/ADT/MapVector.h> <llvm/ADT/PostOrderIterator.h> <llvm/ADT/SetVector.h>
  <llvm/ADT/StringExtras.h> <llvm/Analysis/LoopInfo.h> <llvm/IR/Dominators.h>
  <llvm/IR/IRBuilder.h> <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>
  <llvm/IR/PassManager.h> <llvm/Target/TargetMachine.h> <llvm/Transforms/Utils/BasicBlockUtils.h>
  <fmt/core.h>)

# smyle_compiler_library(NAME source...): a part of the helper. It names no LLVM library: the
# helper links static ones, to start quickly, and tests link the shared LLVM, to build quickly.
function(smyle_compiler_library name)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC compiler_base)
  target_precompile_headers(${name} REUSE_FROM compiler_base)
  set_property(GLOBAL APPEND PROPERTY SMYLE_COMPILER_LIBRARIES ${name})
endfunction()

add_subdirectory(passes)
add_subdirectory(translator)
