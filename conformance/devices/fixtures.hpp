#pragma once

#include <array>

#include "conformance/support/opencl_test.hpp"

namespace smyle::conformance {

// A context with the CPU device alone.
class CpuDevice : public OpenCLTest {
 protected:
  CpuDevice() {
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr));
    open(device);
  }

  void open(cl_device_id chosen) {
    device = chosen;
    context = Context(create(clCreateContext, nullptr, 1, &device, nullptr, nullptr));
    queue = Queue(create(clCreateCommandQueue, context, device, 0));
  }

  cl_uint compute_units() {
    return info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS);
  }
};

// One context that holds the chip and the CPU. The fixture's calls go to the device last chosen.
class BothDevices : public OpenCLTest {
 protected:
  BothDevices() {
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 1, &chip, nullptr));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &cpu, nullptr));
    const std::array devices{chip, cpu};
    context = Context(create(clCreateContext, nullptr, 2, devices.data(), nullptr, nullptr));
    choose(chip);
  }

  void choose(cl_device_id chosen) {
    device = chosen;
    queue = Queue(create(clCreateCommandQueue, context, device, 0));
  }

  cl_device_id chip = nullptr;
  cl_device_id cpu = nullptr;
};

}  // namespace smyle::conformance
