// run_kernels FILE [KERNEL]: runs a file's kernels twice each, as 4 groups of 16 work-items. One
// whose name ends in _2d has a range of 8 x 8. An argument's name says what it is given.
#include <algorithm>
#include <map>
#include <numeric>
#include <sstream>

#include "conformance/support/opencl_test.hpp"
#include "support/tests/scratch.hpp"

namespace smyle::conformance {
namespace {

class Runner : public OpenCLTest {
 public:
  // Oclgrind would call the fixture's error callback with no user data.
  Runner() {
    context = Context(create(clCreateContext, nullptr, 1, &device, nullptr, nullptr));
    queue = Queue(create(clCreateCommandQueue, context, device, 0));
  }

  void run_file(const std::string& path, const std::string& only) {
    const Program program = build(contents_of(path), "-cl-std=CL3.0 -cl-kernel-arg-info -w");
    std::istringstream names(info<std::string>(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES));
    for (std::string name; std::getline(names, name, ';');) {
      if (!only.empty() && name != only) continue;
      for (int turn = 0; turn < 2; ++turn) launch(kernel(program, name), name.ends_with("_2d"));
    }
  }

 private:
  void TestBody() override {}

  void launch(const Kernel& kernel, bool is_square) {
    std::vector<int> ids(64);
    std::iota(ids.begin(), ids.end(), 0);
    const auto holding_ids = [&](cl_mem_flags flags) {
      return Memory(create(clCreateBuffer, context, flags | CL_MEM_COPY_HOST_PTR, 256, ids.data()));
    };
    const Memory a = zeros<int>(64);
    const cl_buffer_region middle{128, 64};
    const std::map<std::string, Memory> buffers = {
        {"a", a},
        {"also_a", a},
        {"b", zeros<int>(64)},
        {"bytes", zeros<char>(63)},
        {"ids", holding_ids(CL_MEM_READ_ONLY)},
        {"out", holding_ids(CL_MEM_WRITE_ONLY)},
        {"null", {}},
        {"part_of_a",
         Memory(create(clCreateSubBuffer, a, 0, CL_BUFFER_CREATE_TYPE_REGION, &middle))}};
    const auto count = info<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
    for (cl_uint index = 0; index < count; ++index) {
      const auto name = info<std::string>(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_NAME);
      const std::map<std::string, size_t> local_bytes = {{"ten_bytes", 10}, {"tile", 64}};
      if (local_bytes.contains(name)) {
        check(clSetKernelArg(kernel, index, local_bytes.at(name), nullptr));
      } else if (name == "empty") {
        check(clSetKernelArg(kernel, index, 0, ids.data()));
      } else if (name == "four") {
        check(clSetKernelArg(kernel, index, 4 * sizeof(int), ids.data()));
      } else {
        cl_mem memory = buffers.at(name);
        check(clSetKernelArg(kernel, index, sizeof(cl_mem), static_cast<const void*>(&memory)));
      }
    }
    cl_event event = nullptr;
    const Range range = is_square ? Range::grid({8, 8}, {4, 4}) : Range(64, 16);
    check(clEnqueueNDRangeKernel(queue, kernel, range.global.size(), nullptr, range.global.data(),
                                 range.local.data(), 0, nullptr, &event));
    if (clWaitForEvents(1, &event) != CL_SUCCESS) std::puts("a launch failed");
    clReleaseEvent(event);
  }
};

}  // namespace
}  // namespace smyle::conformance

int main(int count, char** words) try {
  smyle::conformance::Runner().run_file(words[1], count > 2 ? words[2] : "");
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
