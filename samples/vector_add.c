// Adds two vectors. A whole OpenCL host program in one file of C: start here.
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { count = 65536 };

// A kernel runs once for each work-item, and each work-item here adds one pair of numbers.
static const char* source =
    "kernel void vector_add(global const float* a, global const float* b, global float* sum) {\n"
    "  const size_t i = get_global_id(0);\n"
    "  sum[i] = a[i] + b[i];\n"
    "}\n";

static void check(cl_int status, const char* step) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "vector_add: could not %s (OpenCL error %d)\n", step, status);
  exit(EXIT_FAILURE);
}

int main(void) {
  static float a[count], b[count], sum[count];
  for (int i = 0; i < count; ++i) {
    a[i] = (float)i / 3;
    b[i] = 1000 - (float)i / 7;
  }

  // 1. Find a device. A context owns objects for it, and a queue carries commands to it.
  cl_platform_id platform;
  check(clGetPlatformIDs(1, &platform, NULL), "find a platform");
  cl_device_id device;
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL), "find a device");
  cl_int status;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "create a context");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "create a queue");

  // 2. Compile the kernel for that device.
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check(status, "create the program");
  check(clBuildProgram(program, 1, &device, "", NULL, NULL), "build the program");
  cl_kernel kernel = clCreateKernel(program, "vector_add", &status);
  check(status, "create the kernel");

  // 3. Copy each array into a buffer on the device, and pass the buffers as arguments.
  float* arrays[3] = {a, b, sum};
  cl_mem buffers[3];
  for (cl_uint i = 0; i < 3; ++i) {
    buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof sum, arrays[i], &status);
    check(status, "create a buffer");
    check(clSetKernelArg(kernel, i, sizeof(cl_mem), (const void*)&buffers[i]), "set an argument");
  }

  // 4. Launch it. Commands run in order, so the blocking read also waits for the kernel.
  const size_t work_items = count;
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, NULL, 0, NULL, NULL),
        "launch the kernel");
  check(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, sizeof sum, sum, 0, NULL, NULL),
        "read the result");

  // 5. OpenCL rounds an addition just as the host does, so the sums must be equal.
  int right = 0;
  for (int i = 0; i < count; ++i) right += sum[i] == a[i] + b[i];
  printf("vector_add: %d of %d results are right\n", right, count);

  for (int i = 0; i < 3; ++i) clReleaseMemObject(buffers[i]);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return right == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
