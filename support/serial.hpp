// Turns messages into bytes and back, in the host's byte order. A message is a number, an enum, a
// string, an array, vector or optional of messages, or a struct whose fields() ties its members.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>

#include "support/bytes.hpp"

namespace smyle {

struct MalformedMessage : std::runtime_error {
  MalformedMessage() : std::runtime_error("the data is truncated or damaged") {}
};

namespace serial {

template <typename T>
concept Scalar = (std::is_arithmetic_v<T> || std::is_enum_v<T>) && !std::is_same_v<T, bool>;
template <typename T>
concept Record = requires(T value) { value.fields(); };
template <typename T>
concept Optional = requires(T value) { value.has_value(); };
template <typename T>
concept Resizable = requires(T value) { value.resize(0); };

template <typename T>
void write(Bytes& out, const T& value) {
  const auto append = [&](ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); };
  if constexpr (std::is_same_v<T, bool>) {
    write<uint8_t>(out, value);
  } else if constexpr (Scalar<T>) {
    append(std::as_bytes(std::span(&value, 1)));
  } else if constexpr (Record<T>) {
    std::apply([&](const auto&... field) { (write(out, field), ...); },
               const_cast<T&>(value).fields());
  } else if constexpr (Optional<T>) {
    write(out, value.has_value());
    if (value) write(out, *value);
  } else {
    if constexpr (Resizable<T>) write<uint64_t>(out, value.size());
    if constexpr (Scalar<typename T::value_type>) {
      append(std::as_bytes(std::span(value)));
    } else {
      for (const auto& element : value) write(out, element);
    }
  }
}

template <typename T>
T read(ByteView& in);

template <typename T>
void read_into(ByteView& in, T& value) {
  const auto fill = [&](std::span<std::byte> bytes) {
    if (bytes.size() > in.size()) throw MalformedMessage();
    std::copy_n(in.begin(), bytes.size(), bytes.begin());
    in = in.subspan(bytes.size());
  };
  if constexpr (std::is_same_v<T, bool>) {
    value = read<uint8_t>(in) != 0;
  } else if constexpr (Scalar<T>) {
    fill(std::as_writable_bytes(std::span(&value, 1)));
  } else if constexpr (Record<T>) {
    std::apply([&](auto&... field) { (read_into(in, field), ...); }, value.fields());
  } else if constexpr (Optional<T>) {
    if (read<bool>(in)) value = read<typename T::value_type>(in);
  } else {
    if constexpr (Resizable<T>) {
      const auto size = read<uint64_t>(in);
      // Every element takes a byte or more, so a damaged size cannot ask for unbounded memory.
      if (size > in.size()) throw MalformedMessage();
      value.resize(size);
    }
    if constexpr (Scalar<typename T::value_type>) {
      fill(std::as_writable_bytes(std::span(value)));
    } else {
      for (auto& element : value) read_into(in, element);
    }
  }
}

template <typename T>
T read(ByteView& in) {
  T value{};
  read_into(in, value);
  return value;
}

}  // namespace serial

template <typename T>
Bytes encode(const T& message) {
  Bytes bytes;
  serial::write(bytes, message);
  return bytes;
}

// Throws MalformedMessage unless the bytes are exactly one message.
template <typename T>
T decode(ByteView bytes) {
  T message = serial::read<T>(bytes);
  if (!bytes.empty()) throw MalformedMessage();
  return message;
}

}  // namespace smyle
