#include "icd/info_writer.hpp"

namespace smyle::icd {

std::byte* InfoWriter::reserve(size_t size) const {
  if (value_ && room_ < size) {
    throw Error(CL_INVALID_VALUE, "the answer takes {} bytes, and there is room for {}", size,
                room_);
  }
  if (size_) *size_ = size;
  return static_cast<std::byte*>(value_);
}

void InfoWriter::text(std::string_view text) const {
  if (std::byte* to = reserve(text.size() + 1)) *std::ranges::copy(bytes_of(text), to).out = {};
}

void InfoWriter::words(std::span<const std::string_view> words, char separator) const {
  std::string joined;
  for (const std::string_view word : words) {
    if (!joined.empty()) joined += separator;
    joined += word;
  }
  text(joined);
}

void InfoWriter::versions(std::span<const std::string_view> names, cl_version version) const {
  std::vector<cl_name_version> entries;
  for (const std::string_view name : names) {
    cl_name_version& entry = entries.emplace_back(cl_name_version{version});
    name.copy(entry.name, sizeof entry.name - 1);
  }
  list<cl_name_version>(entries);
}

void InfoWriter::devices(const host::Devices& devices) const {
  std::vector<cl_device_id> handles;
  for (const auto& device : devices) handles.push_back(device->handle());
  list<cl_device_id>(handles);
}

void refuse_query(cl_uint query) {
  throw Error(CL_INVALID_VALUE, "{:#x} is not a query that this call answers", query);
}

}  // namespace smyle::icd
