#pragma once

#include <string>

#include "support/hash.hpp"

namespace smyle::compiler {

// Of a program's source, and of each file that it includes.
inline constexpr uint64_t max_source_bytes = 64 << 20;

// A path that a job looked at, and what it found. Paths that led nowhere count too, since a header
// that appears there would hide the one that was used.
struct Dependency {
  enum class Kind : uint8_t { missing, folder, file, too_large, other };

  std::string path;  // As the job spelled it, so a relative one follows the working directory.
  Kind kind = Kind::missing;
  Hash contents;

  static Dependency observe(const std::string& path);
  bool holds() const { return *this == observe(path); }

  bool operator==(const Dependency&) const = default;
  auto fields() { return std::tie(path, kind, contents); }
};

}  // namespace smyle::compiler
