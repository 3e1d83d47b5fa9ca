#include "conformance/api/api_test.hpp"

namespace smyle::conformance {
namespace {

using Binary = std::vector<unsigned char>;

class Programs : public OpenCLTest {
 protected:
  static Binary binary_of(cl_program program) {
    Binary binary(info<size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES));
    unsigned char* start = binary.data();
    check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof start, static_cast<void*>(&start),
                           nullptr));
    return binary;
  }

  Program reloaded(cl_program program) {
    const Binary binary = binary_of(program);
    const size_t size = binary.size();
    const unsigned char* start = binary.data();
    return Program(create(clCreateProgramWithBinary, context, 1, &device, &size, &start, nullptr));
  }

  Program compile(const std::string& source) {
    const Program header = program_from("int triple(int);\n");
    const char* name = "maths/triple.h";
    Program program = program_from(source);
    check(clCompileProgram(program, 0, nullptr, "", 1, std::array{header.get()}.data(), &name,
                           nullptr, nullptr));
    return program;
  }

  Program link(const std::vector<cl_program>& inputs, const char* options = "") {
    return Program(create(clLinkProgram, context, 0, nullptr, options, inputs.size(), inputs.data(),
                          nullptr, nullptr));
  }

  static cl_int building(cl_program program, const char* options = "") {
    return clBuildProgram(program, 0, nullptr, options, nullptr, nullptr);
  }

  template <typename T>
  T about_build(cl_program program, cl_program_build_info query) {
    return info<T>(clGetProgramBuildInfo, program, device, query);
  }

  int result_of(const Program& program) {
    const auto result = zeros<int>(1);
    run(kernel(program, "answer"), {1}, result);
    return read(result).front();
  }

  const std::string answer_source = "kernel void answer(global int* out) { *out = VALUE; }";
  const std::string caller_source =
      "#include \"maths/triple.h\"\nkernel void answer(global int* out) { *out = triple(14); }";
};

TEST_F(Programs, JoinTheirStringsWithOrWithoutLengths) {
  std::array strings{"kernel void answer(global int* out) ", "{ *out = 7;ignored", " }"};
  const std::array<size_t, 3> lengths{37, 11, 0};  // The first counts its terminator.
  const Program program(
      create(clCreateProgramWithSource, context, 3, strings.data(), lengths.data()));
  check(building(program));
  EXPECT_EQ(result_of(program), 7);
  EXPECT_EQ(build_log(program), "");
}

TEST_F(Programs, TellOfAFailedBuildInTheLogTheStatusAndBothCallbacks) {
  const Program program = program_from("\n" + answer_source);
  int calls = 0;
  const auto count_call = [](cl_program, void* count) { ++*static_cast<int*>(count); };
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "", count_call, &calls), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(about_build<cl_build_status>(program, CL_PROGRAM_BUILD_STATUS), CL_BUILD_ERROR);
  EXPECT_THAT(build_log(program), HasSubstr(":2:46:"));
  EXPECT_THAT(reported_errors(), HasSubstr("VALUE"));
  EXPECT_EQ(refusal(clCreateKernel, program, "answer"), CL_INVALID_PROGRAM_EXECUTABLE);
  EXPECT_EQ(building(program, "-no-such-option"), CL_INVALID_BUILD_OPTIONS);
}

TEST_F(Programs, AreBuiltAgainOnlyWithNoKernelAttached) {
  const Program program = build(answer_source, "-DVALUE=1");
  Kernel attached = kernel(program, "answer");
  EXPECT_EQ(building(program, "-DVALUE=2"), CL_INVALID_OPERATION);

  const auto result = zeros<int>(1);
  set_arguments(attached, result);
  enqueue(attached, {1});
  attached = {};
  check(building(program, "-DVALUE=2"));
  EXPECT_THAT(read(result), ElementsAre(1));
  EXPECT_EQ(result_of(program), 2);
  EXPECT_EQ(about_build<std::string>(program, CL_PROGRAM_BUILD_OPTIONS), "-DVALUE=2");
}

TEST_F(Programs, ListTheirKernels) {
  const Program program = build("kernel void one() {} void helper() {} kernel void two() {}");
  EXPECT_EQ(info<std::string>(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES), "one;two");
  EXPECT_EQ(refusal(clCreateKernel, program, "helper"), CL_INVALID_KERNEL_NAME);
}

TEST_F(Programs, ComeBackFromTheirBinaries) {
  const Program original = build(answer_source, "-DVALUE=1");
  const Program copy = reloaded(original);
  EXPECT_EQ(result_of(copy), 1) << "before it is built";
  check(building(copy));
  EXPECT_EQ(result_of(copy), 1);
  EXPECT_EQ(binary_of(copy), binary_of(original));
}

TEST_F(Programs, RefuseATruncatedBinary) {
  const Binary binary = binary_of(build(answer_source, "-DVALUE=1"));
  const size_t size = binary.size() - 1;
  const unsigned char* start = binary.data();
  cl_int own_status = CL_SUCCESS;
  EXPECT_EQ(refusal(clCreateProgramWithBinary, context, 1, &device, &size, &start, &own_status),
            CL_INVALID_BINARY);
  EXPECT_EQ(own_status, CL_INVALID_BINARY);
}

TEST_F(Programs, LinkSavedObjectsAndLibraries) {
  const Program object = reloaded(compile(caller_source));
  const Program library =
      reloaded(link({compile("int triple(int x) { return 3 * x; }")}, "-create-library"));
  const Program whole = link({object, library});
  const auto type_of = [&](cl_program program) {
    return about_build<cl_program_binary_type>(program, CL_PROGRAM_BINARY_TYPE);
  };
  EXPECT_EQ(type_of(object), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  EXPECT_EQ(type_of(library), CL_PROGRAM_BINARY_TYPE_LIBRARY);
  EXPECT_EQ(type_of(whole), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  EXPECT_EQ(result_of(whole), 42);
}

TEST_F(Programs, KeepTheLogOfAFailedLink) {
  const Program object = compile(caller_source);
  cl_int status = CL_SUCCESS;
  const Program failed(clLinkProgram(context, 0, nullptr, "", 1, std::array{object.get()}.data(),
                                     nullptr, nullptr, &status));
  EXPECT_EQ(status, CL_LINK_PROGRAM_FAILURE);
  EXPECT_THAT(build_log(failed), HasSubstr("triple"));
}

TEST_F(Programs, MayBeReleasedByTheCallbackOfTheirFailedBuild) {
  const char* source = "kernel void broken() { nonsense; }";
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  const auto release = [](cl_program failed, void*) { clReleaseProgram(failed); };
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "", release, nullptr), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_THAT(reported_errors(), HasSubstr("clBuildProgram"));
}

}  // namespace
}  // namespace smyle::conformance
