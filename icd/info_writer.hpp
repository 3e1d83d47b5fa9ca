#pragma once

#include "icd/entry.hpp"

namespace smyle::icd {

// Gives the answer to a clGet*Info query. It owns null pointers, short buffers and terminators.
class InfoWriter {
 public:
  InfoWriter(size_t room, void* value, size_t* size) : room_(room), value_(value), size_(size) {}

  // The type is always spelled out, so a getter that changes type cannot change the size we report.
  template <typename T>
  void write(const std::type_identity_t<T>& value) const {
    list<T>(std::span(&value, 1));
  }

  template <typename T>
  void list(std::span<const std::type_identity_t<T>> values) const {
    const ByteView bytes = std::as_bytes(values);
    if (std::byte* to = reserve(bytes.size())) std::ranges::copy(bytes, to);
  }

  void text(std::string_view text) const;
  void words(std::span<const std::string_view> words, char separator = ' ') const;
  void versions(std::span<const std::string_view> names, cl_version version) const;
  void devices(const host::Devices& devices) const;

  // Reports the size, and returns where the answer goes: null if only its size was asked for.
  std::byte* reserve(size_t size) const;

 private:
  size_t room_;
  void* value_;
  size_t* size_;
};

[[noreturn]] void refuse_query(cl_uint query);

// The whole of an entry point that queries one object.
template <typename T>
cl_int answer_query(const char* entry_point, const void* handle, cl_uint query,
                    const InfoWriter& answer,
                    void (*respond)(const T&, cl_uint, const InfoWriter&)) noexcept {
  return guard(entry_point, handle, [&] { respond(checked<T>(handle), query, answer); });
}

}  // namespace smyle::icd
