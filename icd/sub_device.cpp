#include "icd/entry.hpp"

namespace smyle::icd {
namespace {

struct PartitionRequest {
  host::Device::Partitioning properties;
  std::vector<uint64_t> sizes;
};

PartitionRequest parse_request(const host::Device& device,
                               const cl_device_partition_property* properties) {
  const auto scheme = *required(properties, "properties");
  if (std::ranges::count(device.partition_schemes(), scheme) == 0) {
    throw Error(CL_INVALID_VALUE, "the device cannot be partitioned by scheme {:#x}", scheme);
  }
  PartitionRequest request;
  const auto* next = properties + 1;
  if (scheme == CL_DEVICE_PARTITION_EQUALLY) {
    const uint64_t size = *next++;
    if (size == 0) throw Error(CL_INVALID_VALUE, "a sub-device cannot be empty");
    request.sizes.assign(std::max<uint64_t>(device.properties().compute_units / size, 1), size);
  } else {
    while (*next != CL_DEVICE_PARTITION_BY_COUNTS_LIST_END) request.sizes.push_back(*next++);
    ++next;
    if (request.sizes.empty() || request.sizes.size() > device.max_sub_devices()) {
      throw Error(CL_INVALID_DEVICE_PARTITION_COUNT, "there can be 1 to {} sub-devices, not {}",
                  device.max_sub_devices(), request.sizes.size());
    }
  }
  // Programs often leave out the zero that should come next, so it is not read.
  request.properties.assign(properties, next);
  request.properties.push_back(0);
  return request;
}

bool is_root_device(cl_device_id handle) {
  const auto* device = dynamic_cast<const host::Device*>(host::Object::find(handle));
  return device && !device->parent();
}

}  // namespace

extern "C" {

cl_int clCreateSubDevices(cl_device_id handle, const cl_device_partition_property* properties,
                          cl_uint room, cl_device_id* parts, cl_uint* count) {
  return guard(__func__, handle, [&] {
    auto& device = checked<host::Device>(handle);
    const PartitionRequest request = parse_request(device, properties);
    if (parts && room < request.sizes.size()) {
      throw Error(CL_INVALID_VALUE, "there will be {} sub-devices, and there is room for {}",
                  request.sizes.size(), room);
    }
    device.check_partition(request.sizes);
    if (parts) {
      std::ranges::transform(device.partition(request.sizes, request.properties), parts,
                             [](const auto& part) { return part->publish(); });
    }
    if (count) *count = request.sizes.size();
  });
}

cl_int clRetainDevice(cl_device_id device) {
  return is_root_device(device) ? CL_SUCCESS : retain(__func__, device, host::Device::own_kind);
}

cl_int clReleaseDevice(cl_device_id device) {
  return is_root_device(device) ? CL_SUCCESS : release(__func__, device, host::Device::own_kind);
}
}

}  // namespace smyle::icd
