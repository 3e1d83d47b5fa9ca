#include "icd/platform.hpp"

#include "icd/info_writer.hpp"

namespace smyle::icd {
namespace {

// Null means the only platform.
void check_platform(cl_platform_id handle) {
  const auto own = the_platform();
  checked<Platform>(handle ? handle : own);
}

void respond(cl_platform_info query, const InfoWriter& answer) {
  switch (query) {
    case CL_PLATFORM_PROFILE: return answer.text(profile);
    case CL_PLATFORM_VERSION: return answer.text(version_text);
    case CL_PLATFORM_NUMERIC_VERSION: return answer.write<cl_version>(opencl_version);
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR: return answer.text(vendor);
    case CL_PLATFORM_EXTENSIONS: return answer.words(platform_extensions);
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
      return answer.versions(platform_extensions, extension_version);
    case CL_PLATFORM_HOST_TIMER_RESOLUTION: return answer.write<cl_ulong>(0);
    case CL_PLATFORM_ICD_SUFFIX_KHR: return answer.text("SMYLE");
    default: refuse_query(query);
  }
}

template <typename Raw>
void check_outputs(cl_uint room, const Raw* handles, const cl_uint* count) {
  if (handles ? room == 0 : !count) throw Error(CL_INVALID_VALUE, "the result has nowhere to go");
}

}  // namespace

cl_platform_id the_platform() {
  static const Platform* const platform = [] {
    static const cl_icd_dispatch table = make_dispatch_table();
    host::dispatch_table = &table;
    return new Platform;
  }();
  return platform->handle();
}

extern "C" {

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  return guard(__func__, nullptr, [&] {
    check_outputs(room, platforms, count);
    if (platforms) *platforms = the_platform();
    if (count) *count = 1;
  });
}

[[gnu::visibility("default")]] cl_int clIcdGetPlatformIDsKHR(cl_uint room,
                                                             cl_platform_id* platforms,
                                                             cl_uint* count) {
  return clGetPlatformIDs(room, platforms, count);
}

[[gnu::visibility("default")]] cl_int clGetPlatformInfo(cl_platform_id platform,
                                                        cl_platform_info query, size_t room,
                                                        void* value, size_t* size) {
  return guard(__func__, nullptr, [&] {
    check_platform(platform);
    respond(query, {room, value, size});
  });
}

[[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* name) {
  if (!name) return nullptr;
  // Some loaders look for the second here too.
  const std::string_view wanted = name;
  if (wanted == "clIcdGetPlatformIDsKHR") return reinterpret_cast<void*>(clIcdGetPlatformIDsKHR);
  if (wanted == "clGetPlatformInfo") return reinterpret_cast<void*>(clGetPlatformInfo);
  return nullptr;
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
  return platform == the_platform() ? clGetExtensionFunctionAddress(name) : nullptr;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                      cl_device_id* handles, cl_uint* count) {
  return guard(__func__, nullptr, [&] {
    check_platform(platform);
    check_outputs(room, handles, count);
    if (count) *count = 0;  // Programs read this without looking at the status.
    const host::Devices devices = devices_of_type(type);
    for (size_t i = 0; handles && i < room && i < devices.size(); ++i) {
      handles[i] = devices[i]->handle();
    }
    if (count) *count = devices.size();
  });
}

// Both are hints, and the compiler is in another process.
cl_int clUnloadCompiler() { return CL_SUCCESS; }

cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
  return guard(__func__, nullptr, [&] { checked<Platform>(platform); });
}
}

}  // namespace smyle::icd
