// Files and sockets by descriptor.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "support/bytes.hpp"

namespace smyle {

// Owns a file descriptor, or none if the call that should have made one failed.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  explicit operator bool() const { return number_ >= 0; }
  int number() const { return number_; }
  int release() { return std::exchange(number_, -1); }
  std::string path() const;  // Names it to code that takes only paths.

  // Moves it above the standard streams, whose numbers are free if the program has closed them.
  static Descriptor above_standard_streams(int number);

 private:
  int number_ = -1;
};

// These return false, or nothing, on an error or an early end. Writing raises no signal.
bool read_exactly(const Descriptor& from, std::span<std::byte> bytes);
std::optional<Bytes> read_whole_file(const Descriptor& file);
bool write_file(const Descriptor& file, ByteView bytes);

// A file with no name, held in memory. Throws std::system_error.
Descriptor memory_file(ByteView contents);

}  // namespace smyle
