#include "samples/session.hpp"

#include <cstdio>
#include <cstdlib>

namespace smyle::samples {

void check(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  std::fprintf(stderr, "%s failed with OpenCL error %d\n", call, status);
  std::exit(EXIT_FAILURE);
}

int report(const char* sample, size_t wrong, size_t total) {
  std::printf("%s: %zu of %zu results are right\n", sample, total - wrong, total);
  return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

Session::Session() {
  cl_uint count = 0;
  check(clGetPlatformIDs(0, nullptr, &count), "Finding a platform");
  std::vector<cl_platform_id> platforms(count);
  check(clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");

  cl_int status = CL_DEVICE_NOT_FOUND;
  for (size_t i = 0; i < count && status != CL_SUCCESS; ++i) {
    platform_ = platforms[i];
    status = clGetDeviceIDs(platform_, CL_DEVICE_TYPE_DEFAULT, 1, &device_, nullptr);
  }
  check(status, "Finding a device");

  context_.reset(clCreateContext(nullptr, 1, &device_, nullptr, nullptr, &status));
  check(status, "clCreateContext");
  queue_.reset(clCreateCommandQueue(context_.get(), device_, 0, &status));
  check(status, "clCreateCommandQueue");
}

Program Session::build(std::string_view source) const {
  const char* text = source.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
  const size_t length = source.size();
  cl_int status = CL_SUCCESS;
  Program program(clCreateProgramWithSource(context_.get(), 1, &text, &length, &status),
                  clReleaseProgram);
  check(status, "clCreateProgramWithSource");

  status = clBuildProgram(program.get(), 1, &device_, "", nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    size_t size = 0;
    clGetProgramBuildInfo(program.get(), device_, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    std::string log(size, '\0');
    clGetProgramBuildInfo(program.get(), device_, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
    std::fprintf(stderr, "%s\n", log.c_str());
  }
  check(status, "clBuildProgram");
  return program;
}

Kernel Session::build_kernel(std::string_view source, const char* name) const {
  cl_int status = CL_SUCCESS;
  Kernel kernel(clCreateKernel(build(source).get(), name, &status), clReleaseKernel);
  check(status, "clCreateKernel");
  return kernel;
}

Buffer Session::allocate(size_t bytes) const {
  cl_int status = CL_SUCCESS;
  Buffer buffer(clCreateBuffer(context_.get(), CL_MEM_READ_WRITE, bytes, nullptr, &status),
                clReleaseMemObject);
  check(status, "clCreateBuffer");
  return buffer;
}

void Session::write(const Buffer& buffer, const void* data, size_t bytes) const {
  check(clEnqueueWriteBuffer(queue(), buffer.get(), CL_TRUE, 0, bytes, data, 0, nullptr, nullptr),
        "clEnqueueWriteBuffer");
}

void Session::read(const Buffer& buffer, void* data, size_t bytes) const {
  check(clEnqueueReadBuffer(queue(), buffer.get(), CL_TRUE, 0, bytes, data, 0, nullptr, nullptr),
        "clEnqueueReadBuffer");
}

void Session::enqueue(const Kernel& kernel, const Range& global, const Range& local) const {
  check(clEnqueueNDRangeKernel(queue(), kernel.get(), global.size(), nullptr, global.data(),
                               local.empty() ? nullptr : local.data(), 0, nullptr, nullptr),
        "clEnqueueNDRangeKernel");
}

void Session::finish() const { check(clFinish(queue()), "clFinish"); }

void set_argument(const Kernel& kernel, cl_uint index, const void* value, size_t bytes) {
  check(clSetKernelArg(kernel.get(), index, bytes, value), "clSetKernelArg");
}

void set_argument(const Kernel& kernel, cl_uint index, const Buffer& buffer) {
  cl_mem handle = buffer.get();
  set_argument(kernel, index, static_cast<const void*>(&handle), sizeof(cl_mem));
}

}  // namespace smyle::samples
