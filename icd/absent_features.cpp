// Entry points of the optional features that no device has. Each checks its first handle, as it
// would with the feature, and then gives the code that the specification names for its absence.
#include <tuple>

#include "icd/platform.hpp"

namespace smyle::icd {
namespace {

using host::ObjectKind;

struct Absence {
  const char* reason;
  cl_int code = CL_INVALID_OPERATION;
};

constexpr Absence images{"images and samplers are not supported"};
constexpr Absence sampler_handles{"there are no samplers", CL_INVALID_SAMPLER};
constexpr Absence other_memory{"every memory object is a plain buffer", CL_INVALID_MEM_OBJECT};
constexpr Absence graphics{"sharing with graphics APIs is not supported"};
constexpr Absence fission{"cl_ext_device_fission is not supported: use clCreateSubDevices"};
constexpr Absence shared_memory{"shared virtual memory is not supported"};
constexpr Absence pipes{"pipes are not supported"};
constexpr Absence sub_groups{"sub-groups are not supported"};
constexpr Absence intermediate_languages{"SPIR-V is not supported"};
constexpr Absence timers{"device and host timers are not synchronised"};
constexpr Absence native_kernels{"native kernels are not supported"};
constexpr Absence device_queues{"queues on the device are not supported"};
constexpr Absence program_destructors{"programs have no destructors"};

constexpr const char* caller = "A call to an optional feature";

void check_subject(const void*) {}
void check_subject(cl_device_id handle) { checked(handle, ObjectKind::device); }
void check_subject(cl_context handle) { checked(handle, ObjectKind::context); }
void check_subject(cl_command_queue handle) { checked(handle, ObjectKind::queue); }
void check_subject(cl_program handle) { checked(handle, ObjectKind::program); }
void check_subject(cl_kernel handle) { checked(handle, ObjectKind::kernel); }

template <const Absence& absence, typename Result, typename Subject, typename... Others>
Result refuse_call(Subject subject, Others... others) {
  // Only a context can be told, and some of these calls start with a list of properties.
  const void* handle = std::is_class_v<std::remove_pointer_t<Subject>> ? subject : nullptr;
  const cl_int code = guard(caller, handle, [&] {
    check_subject(subject);
    throw Error(absence.code, "{}", absence.reason);
  });
  const auto last = std::get<sizeof...(Others)>(std::tuple(subject, others...));
  if constexpr (std::is_same_v<decltype(last), cl_int* const> && std::is_pointer_v<Result>) {
    if (last) *last = code;
  }
  if constexpr (std::is_same_v<Result, cl_int>) return code;
  return Result();
}

template <const Absence& absence>
void refuse(auto&... slots) {
  ((slots = refuse_call<absence>), ...);
}

// The headers give these slots no type on this system, and no loader here calls them.
void refuse_untyped(auto&... slots) {
  ((slots = reinterpret_cast<void*>(refuse_call<graphics, cl_int, const void*>)), ...);
}

}  // namespace

void add_absent_features(cl_icd_dispatch& table) {
  refuse<images>(table.clCreateImage2D, table.clCreateImage3D, table.clCreateSampler,
                 table.clEnqueueReadImage, table.clEnqueueWriteImage, table.clEnqueueCopyImage,
                 table.clEnqueueCopyImageToBuffer, table.clEnqueueCopyBufferToImage,
                 table.clEnqueueMapImage, table.clCreateImage, table.clEnqueueFillImage,
                 table.clCreateSamplerWithProperties, table.clCreateImageWithProperties);
  refuse<other_memory>(table.clGetImageInfo, table.clGetGLObjectInfo, table.clGetGLTextureInfo,
                       table.clGetPipeInfo);
  refuse<sampler_handles>(table.clRetainSampler, table.clReleaseSampler, table.clGetSamplerInfo);
  refuse<native_kernels>(table.clEnqueueNativeKernel);
  refuse<graphics>(table.clCreateFromGLBuffer, table.clCreateFromGLTexture2D,
                   table.clCreateFromGLTexture3D, table.clCreateFromGLRenderbuffer,
                   table.clEnqueueAcquireGLObjects, table.clEnqueueReleaseGLObjects,
                   table.clGetGLContextInfoKHR, table.clCreateEventFromGLsyncKHR,
                   table.clCreateFromGLTexture, table.clCreateFromEGLImageKHR,
                   table.clEnqueueAcquireEGLObjectsKHR, table.clEnqueueReleaseEGLObjectsKHR,
                   table.clCreateEventFromEGLSyncKHR);
  refuse<fission>(table.clCreateSubDevicesEXT, table.clRetainDeviceEXT, table.clReleaseDeviceEXT);
  refuse<pipes>(table.clCreatePipe);
  refuse<shared_memory>(table.clSVMAlloc, table.clSVMFree, table.clEnqueueSVMFree,
                        table.clEnqueueSVMMemcpy, table.clEnqueueSVMMemFill, table.clEnqueueSVMMap,
                        table.clEnqueueSVMUnmap, table.clSetKernelArgSVMPointer,
                        table.clSetKernelExecInfo, table.clEnqueueSVMMigrateMem);
  refuse<sub_groups>(table.clGetKernelSubGroupInfoKHR, table.clGetKernelSubGroupInfo);
  refuse<intermediate_languages>(table.clCreateProgramWithIL,
                                 table.clSetProgramSpecializationConstant);
  refuse<timers>(table.clGetDeviceAndHostTimer, table.clGetHostTimer);
  refuse<device_queues>(table.clSetDefaultDeviceCommandQueue);
  refuse<program_destructors>(table.clSetProgramReleaseCallback);
  refuse_untyped(table.clGetDeviceIDsFromD3D10KHR, table.clCreateFromD3D10BufferKHR,
                 table.clCreateFromD3D10Texture2DKHR, table.clCreateFromD3D10Texture3DKHR,
                 table.clEnqueueAcquireD3D10ObjectsKHR, table.clEnqueueReleaseD3D10ObjectsKHR,
                 table.clGetDeviceIDsFromD3D11KHR, table.clCreateFromD3D11BufferKHR,
                 table.clCreateFromD3D11Texture2DKHR, table.clCreateFromD3D11Texture3DKHR,
                 table.clCreateFromDX9MediaSurfaceKHR, table.clEnqueueAcquireD3D11ObjectsKHR,
                 table.clEnqueueReleaseD3D11ObjectsKHR, table.clGetDeviceIDsFromDX9MediaAdapterKHR,
                 table.clEnqueueAcquireDX9MediaSurfacesKHR,
                 table.clEnqueueReleaseDX9MediaSurfacesKHR);
}

extern "C" cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags, cl_mem_object_type,
                                             cl_uint room, cl_image_format* formats,
                                             cl_uint* count) {
  return guard(__func__, context, [&] {
    checked(context, ObjectKind::context);
    if (formats && room == 0) throw Error(CL_INVALID_VALUE, "the list has room for nothing");
    if (count) *count = 0;
  });
}

}  // namespace smyle::icd
