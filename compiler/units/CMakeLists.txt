# Part of the lowering, as the vectoriser is.
target_sources(compiler_passes PRIVATE
  accesses.cpp emission.cpp fpu.cpp interlocks.cpp long_vectors.cpp operations.cpp order.cpp
  registers.cpp selection.cpp selection_intrinsics.cpp staging.cpp stream_search.cpp
  streams.cpp strides.cpp words.cpp)

smyle_pass_tests()
