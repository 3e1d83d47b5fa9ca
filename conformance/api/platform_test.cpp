#include "conformance/api/api_test.hpp"

// After the fixture, which asks for the deprecated calls.
#include <CL/cl_icd.h>

#include <bit>

namespace smyle::conformance {
namespace {

class Platform : public OpenCLTest {
 protected:
  template <typename T>
  T about(cl_device_info query) {
    return info<T>(clGetDeviceInfo, device, query);
  }
};

TEST_F(Platform, FillsEveryDispatchSlot) {
  using Slots = std::array<void*, sizeof(cl_icd_dispatch) / sizeof(void*)>;
  EXPECT_THAT(**reinterpret_cast<const Slots**>(platform), Each(testing::NotNull()));
}

TEST_F(Platform, IsWhatProgramsAssume) {
  EXPECT_TRUE(std::has_single_bit(about<cl_device_type>(CL_DEVICE_TYPE)));
  EXPECT_THAT(about<std::string>(CL_DEVICE_VERSION), testing::StartsWith("OpenCL 3.0 "));
  EXPECT_EQ(about<std::string>(CL_DEVICE_PROFILE), "FULL_PROFILE");
  EXPECT_EQ(about<cl_bool>(CL_DEVICE_ENDIAN_LITTLE), CL_TRUE);
  EXPECT_GE(about<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE), 1024);
  EXPECT_GE(about<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE), 32 << 10);
  EXPECT_GE(about<cl_ulong>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), 64 << 10);
  EXPECT_GT(about<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
            about<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE) / 2);
  for (const char* extension : {"fp64", "byte_addressable_store", "global_int32_base_atomics",
                                "local_int32_extended_atomics", "int64_base_atomics"}) {
    EXPECT_THAT(about<std::string>(CL_DEVICE_EXTENSIONS), HasSubstr(extension));
  }
}

TEST_F(Platform, IsNotMistakenForAnotherVendor) {
  std::string names = about<std::string>(CL_DEVICE_VENDOR) + " " +
                      info<std::string>(clGetPlatformInfo, platform, CL_PLATFORM_VENDOR);
  for (char& letter : names) letter = static_cast<char>(std::tolower(letter));
  EXPECT_THAT(names, Not(testing::ContainsRegex("ati|amd|intel|arm|nvidia")));
}

TEST_F(Platform, AnswersEveryDeviceQueryOfOpenCL3) {
  for (cl_device_info query = CL_DEVICE_TYPE; query <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED;
       ++query) {
    const bool is_unassigned = query == 0x105f || (query >= 0x106a && query <= 0x106e);
    size_t size = 0;
    EXPECT_EQ(clGetDeviceInfo(device, query, 0, nullptr, &size),
              is_unassigned ? CL_INVALID_VALUE : CL_SUCCESS)
        << "query " << std::hex << query;
  }
}

TEST_F(Platform, LeavesABufferThatIsTooShortAlone) {
  std::array<char, 4> name{'a', 'b', 'c', 'd'};
  EXPECT_EQ(clGetPlatformInfo(platform, CL_PLATFORM_VERSION, name.size(), name.data(), nullptr),
            CL_INVALID_VALUE);
  EXPECT_THAT(name, ElementsAre('a', 'b', 'c', 'd'));
}

TEST_F(Platform, SelectsDevicesByType) {
  cl_device_id found = nullptr;
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &found, nullptr));
  EXPECT_EQ(found, device);
  EXPECT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CUSTOM, 1, &found, nullptr),
            CL_DEVICE_NOT_FOUND);
  EXPECT_EQ(clGetDeviceIDs(platform, 1 << 20, 1, &found, nullptr), CL_INVALID_DEVICE_TYPE);
}

TEST_F(Platform, RefusesAHandleOfTheWrongKind) {
  EXPECT_EQ(clFinish(reinterpret_cast<cl_command_queue>(context.get())), CL_INVALID_COMMAND_QUEUE);
  EXPECT_EQ(clRetainMemObject(reinterpret_cast<cl_mem>(queue.get())), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(clReleaseKernel(reinterpret_cast<cl_kernel>(device)), CL_INVALID_KERNEL);
}

TEST_F(Platform, GivesAbsentFeaturesTheSpecifiedCodes) {
  EXPECT_EQ(refusal(clCreateSampler, context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST),
            CL_INVALID_OPERATION);
  EXPECT_THAT(reported_errors(), HasSubstr("samplers are not supported"));
  EXPECT_EQ(refusal(clCreatePipe, context, 0, 4, 4, nullptr), CL_INVALID_OPERATION);
  EXPECT_EQ(refusal(clCreateProgramWithIL, context, "spirv", 5), CL_INVALID_OPERATION);
  EXPECT_EQ(clSVMAlloc(context, CL_MEM_READ_WRITE, 16, 0), nullptr);
  EXPECT_EQ(clGetImageInfo(zeros<int>(1), CL_IMAGE_WIDTH, 0, nullptr, nullptr),
            CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(refusal(clCreateCommandQueue, context, device,
                    CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
            CL_INVALID_QUEUE_PROPERTIES);
}

TEST_F(Platform, KeepsAContextUntilItsLastObjectGoes) {
  bool destroyed = false;
  check(clSetContextDestructorCallback(
      context, [](cl_context, void* flag) { *static_cast<bool*>(flag) = true; }, &destroyed));
  cl_context handle = context;
  context = {};
  EXPECT_EQ(clReleaseContext(handle), CL_INVALID_CONTEXT) << "the queue's reference is not ours";
  EXPECT_FALSE(destroyed);
  queue = {};
  EXPECT_TRUE(destroyed);
}

TEST_F(Platform, TellsTheCallbackWhyAContextCouldNotBeMade) {
  std::string told;
  const auto tell = [](const char* reason, const void*, size_t, void* text) {
    *static_cast<std::string*>(text) = reason;
  };
  const cl_context_properties properties[] = {0x9999, 1, 0};
  cl_int status = CL_SUCCESS;
  EXPECT_EQ(clCreateContext(properties, 1, &device, tell, &told, &status), nullptr);
  EXPECT_EQ(status, CL_INVALID_PROPERTY);
  EXPECT_THAT(told, HasSubstr("0x9999"));
}

}  // namespace
}  // namespace smyle::conformance
