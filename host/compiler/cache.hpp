// Results on disk, by the hash of what made them. Any number of processes may share the folder.
// Nothing here fails: a cache that is missing, full, read-only or damaged only misses.
#pragma once

#include <optional>
#include <string>

#include "support/hash.hpp"

namespace smyle::host {

class DiskCache {
 public:
  static constexpr uint64_t default_capacity = 1 << 30;
  // A key picks one of this many subfolders. Each keeps to its share of the capacity alone, so a
  // store lists a few hundred files at most, and processes need no common index or lock.
  static constexpr uint32_t shelves = 64;

  explicit DiskCache(std::string folder, uint64_t capacity = default_capacity)
      : folder_(std::move(folder)), shelf_bytes_(capacity / shelves) {}

  std::optional<Bytes> load(const Hash& key) const;
  void store(const Hash& key, ByteView value) const;
  // Keeps `contents` as a plain file, for other programs to read. Returns its path, if it can.
  std::optional<std::string> publish(ByteView contents, std::string_view extension) const;

 private:
  std::string shelf_of(const Hash& key) const;
  bool write(const Hash& key, const std::string& path, ByteView contents) const;
  void make_room(const std::string& shelf, uint64_t needed) const;

  std::string folder_;  // Empty for no cache.
  uint64_t shelf_bytes_;
};

}  // namespace smyle::host
