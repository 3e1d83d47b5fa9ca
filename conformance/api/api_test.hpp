#pragma once

#include "conformance/support/opencl_test.hpp"

namespace smyle::conformance {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

inline constexpr const char* add_source =
    "kernel void add(global int* data, int amount) { data[get_global_id(0)] += amount; }";

// The status of a call that should make nothing.
template <typename... Parameters>
cl_int refusal(auto (*function)(Parameters...), const auto&... arguments) {
  cl_int status = CL_SUCCESS;
  EXPECT_EQ(function(arguments..., &status), nullptr);
  return status;
}

// Sets every element to the value, once the events have ended.
inline Event fill(cl_command_queue queue, const Buffer<int>& buffer, int value,
                  const std::vector<cl_event>& after = {}) {
  cl_event event = nullptr;
  check(clEnqueueFillBuffer(queue, buffer, &value, sizeof value, 0, buffer.count * sizeof value,
                            after.size(), after.data(), &event));
  return Event(event);
}

}  // namespace smyle::conformance
