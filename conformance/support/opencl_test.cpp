#include "conformance/support/opencl_test.hpp"

#include <stdexcept>

namespace smyle::conformance {

void check(cl_int status, std::source_location where) {
  if (status == CL_SUCCESS) return;
  throw std::runtime_error(std::string(where.file_name()) + ":" + std::to_string(where.line()) +
                           ": OpenCL error " + std::to_string(status));
}

Range Range::grid(std::vector<size_t> global, std::vector<size_t> local,
                  std::vector<size_t> offset) {
  Range range(0);
  range.global = std::move(global);
  range.local = std::move(local);
  range.offset = std::move(offset);
  return range;
}

OpenCLTest::OpenCLTest() {
  check(clGetPlatformIDs(1, &platform, nullptr));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  const auto note_error = [](const char* reason, const void*, size_t, void* test) {
    auto& self = *static_cast<OpenCLTest*>(test);
    const std::lock_guard lock(self.errors_mutex_);
    self.errors_ += reason + std::string("\n");
  };
  context = Context(create(clCreateContext, nullptr, 1, &device, +note_error, this));
  queue = Queue(create(clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE));
}

Program OpenCLTest::program_from(const std::string& source) {
  const char* text = source.c_str();
  return Program(create(clCreateProgramWithSource, context, 1, &text, nullptr));
}

std::string OpenCLTest::build_log(cl_program program) {
  return info<std::string>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
}

Program OpenCLTest::build(const std::string& source, const std::string& options) {
  Program program = program_from(source);
  if (clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr) != CL_SUCCESS) {
    throw std::runtime_error("the build failed:\n" + build_log(program));
  }
  return program;
}

Kernel OpenCLTest::kernel(const Program& program, const std::string& name) {
  return Kernel(create(clCreateKernel, program, name.c_str()));
}

Kernel OpenCLTest::kernel(const std::string& source, const std::string& options) {
  cl_kernel only = nullptr;
  check(clCreateKernelsInProgram(build(source, options), 1, &only, nullptr));
  return Kernel(only);
}

Event OpenCLTest::enqueue(cl_kernel kernel, const Range& range) {
  const auto or_null = [](const auto& sizes) { return sizes.empty() ? nullptr : sizes.data(); };
  cl_event event = nullptr;
  if (clEnqueueNDRangeKernel(queue, kernel, range.global.size(), or_null(range.offset),
                             range.global.data(), or_null(range.local), 0, nullptr,
                             &event) != CL_SUCCESS) {
    throw std::runtime_error("the launch was refused: " + reported_errors());
  }
  return Event(event);
}

void OpenCLTest::wait(cl_event event) {
  if (clWaitForEvents(1, &event) != CL_SUCCESS) {
    throw std::runtime_error("the command failed: " + reported_errors());
  }
}

std::string OpenCLTest::reported_errors() {
  const std::lock_guard lock(errors_mutex_);
  return errors_;
}

Memory OpenCLTest::memory_from(const void* data, size_t size) {
  return Memory(
      create(clCreateBuffer, context, CL_MEM_COPY_HOST_PTR, size, const_cast<void*>(data)));
}

}  // namespace smyle::conformance
