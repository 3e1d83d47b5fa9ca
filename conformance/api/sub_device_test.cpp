#include "conformance/api/api_test.hpp"

namespace smyle::conformance {
namespace {

using Device = Handle<cl_device_id, clReleaseDevice>;
using Request = std::vector<cl_device_partition_property>;

class SubDevices : public OpenCLTest {
 protected:
  void SetUp() override {
    if (most < 2) GTEST_SKIP() << "the device has one cluster or one thread";
  }

  std::vector<Device> partition(const Request& request) {
    cl_uint count = 0;
    std::vector<cl_device_id> parts(most);
    check(clCreateSubDevices(device, request.data(), most, parts.data(), &count));
    return {parts.begin(), parts.begin() + count};
  }

  static cl_uint units_of(cl_device_id device) {
    return info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS);
  }

  const cl_uint units = units_of(device);
  const cl_uint most = info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_PARTITION_MAX_SUB_DEVICES);
  const cl_uint smallest = units / std::max(most, 1u);
};

TEST_F(SubDevices, DescribeHowTheyWereMade) {
  const Request request{CL_DEVICE_PARTITION_BY_COUNTS, smallest, units - smallest, 0, 0};
  const auto parts = partition(request);
  ASSERT_EQ(parts.size(), 2);
  EXPECT_EQ(units_of(parts[0]), smallest);
  EXPECT_EQ(units_of(parts[1]), units - smallest);
  EXPECT_EQ(info<cl_device_id>(clGetDeviceInfo, parts[1], CL_DEVICE_PARENT_DEVICE), device);
  EXPECT_EQ(info<Request>(clGetDeviceInfo, parts[1], CL_DEVICE_PARTITION_TYPE), request);
  EXPECT_THAT(info<Request>(clGetDeviceInfo, parts[0], CL_DEVICE_PARTITION_PROPERTIES),
              ElementsAre(0));
}

TEST_F(SubDevices, ShareTheirParentsProgramsAndBuffers) {
  const auto data = zeros<int>(100);
  const Kernel add = kernel(add_source);
  for (const Device& part : partition({CL_DEVICE_PARTITION_EQUALLY, smallest, 0})) {
    queue = Queue(create(clCreateCommandQueue, context, part, 0));
    run(add, {100}, data, 1);
  }
  EXPECT_THAT(read(data), Each(most));
}

TEST_F(SubDevices, AreBuiltForWithTheirParent) {
  const Device part = partition({CL_DEVICE_PARTITION_EQUALLY, smallest, 0}).front();
  context = Context(
      create(clCreateContext, nullptr, 2, std::array{part.get(), device}.data(), nullptr, nullptr));
  const Program program = program_from(add_source);
  check(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  EXPECT_EQ(info<cl_build_status>(clGetProgramBuildInfo, program, part, CL_PROGRAM_BUILD_STATUS),
            CL_BUILD_SUCCESS);
}

TEST_F(SubDevices, CannotTakeMoreThanTheParentHas) {
  const Request request{CL_DEVICE_PARTITION_BY_COUNTS, units, smallest, 0, 0};
  cl_uint count = 0;
  EXPECT_EQ(clCreateSubDevices(device, request.data(), 0, nullptr, &count),
            CL_INVALID_DEVICE_PARTITION_COUNT);
}

}  // namespace
}  // namespace smyle::conformance
