# Part of the lowering, which calls it and whose analyses it uses.
target_sources(compiler_passes PRIVATE
  addresses.cpp control_plan.cpp guesses.cpp interchange.cpp lane_by_lane.cpp lanes.cpp
  lead_axis.cpp linearise.cpp markers.cpp masks.cpp motion.cpp optimism.cpp prefetch.cpp
  prepare.cpp private_arrays.cpp records.cpp shape.cpp steady_turns.cpp tiling.cpp transpose.cpp
  vectorise.cpp whole_vectors.cpp widen.cpp widen_arithmetic.cpp widen_memory.cpp widen_with_length.cpp)

smyle_pass_tests()
