#include "host/compiler/cache.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <memory>

#include "support/descriptor.hpp"
#include "support/files.hpp"
#include "support/serial.hpp"

namespace smyle::host {
namespace {

constexpr uint32_t format_version = 1;
constexpr size_t name_length = 32;  // A key in hexadecimal.
// Counting a small file as this large also bounds how many there are.
constexpr uint64_t least_charge = 64 << 10;
// A hit marks its file as used, but not so often that warm starts keep writing to the disk.
constexpr time_t use_mark_seconds = 3600;

// A file is this, then the value.
Bytes header_for(const Hash& key, ByteView value) {
  struct Header {
    uint32_t version;
    Hash key;
    Hash checksum;

    auto fields() { return std::tie(version, key, checksum); }
  };
  return encode(Header{format_version, key, hash(value)});
}

// Entries hold native code and the user's source, so every folder made here is private.
void make_folders(const std::string& path) {
  if (mkdir(path.c_str(), S_IRWXU) == 0 || errno != ENOENT) return;
  const size_t slash = path.rfind('/');
  if (slash == 0 || slash == std::string::npos) return;
  make_folders(path.substr(0, slash));
  mkdir(path.c_str(), S_IRWXU);
}

bool is_private_path(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && is_private(status);
}

// An entry, or what a killed writer left. Nothing else in the folder is ours to delete.
bool is_ours(std::string_view name) {
  return name.size() >= name_length && name.find_first_not_of("0123456789abcdef") >= name_length;
}

}  // namespace

std::string DiskCache::shelf_of(const Hash& key) const {
  return fmt::format("{}/{:02x}", folder_, key.low % shelves);
}

std::optional<Bytes> DiskCache::load(const Hash& key) const {
  if (folder_.empty()) return std::nullopt;
  const std::string path = shelf_of(key) + "/" + key.hex();
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status{};
  // Another user's entry could hold any code at all.
  if (!file || fstat(file.number(), &status) != 0 || status.st_uid != geteuid() ||
      static_cast<uint64_t>(status.st_size) > shelf_bytes_) {
    return std::nullopt;
  }
  auto bytes = read_whole_file(file);
  const size_t header_bytes = header_for(key, {}).size();
  if (!bytes || bytes->size() < header_bytes) return std::nullopt;
  const ByteView contents = *bytes;
  if (!std::ranges::equal(contents.first(header_bytes),
                          header_for(key, contents.subspan(header_bytes)))) {
    return std::nullopt;
  }
  if (std::time(nullptr) - status.st_mtime > use_mark_seconds) futimens(file.number(), nullptr);
  bytes->erase(bytes->begin(), bytes->begin() + header_bytes);
  return bytes;
}

void DiskCache::store(const Hash& key, ByteView value) const {
  Bytes contents = header_for(key, value);
  if (folder_.empty() || contents.size() + value.size() > shelf_bytes_) return;
  contents.insert(contents.end(), value.begin(), value.end());
  write(key, shelf_of(key) + "/" + key.hex(), contents);
}

std::optional<std::string> DiskCache::publish(ByteView contents, std::string_view extension) const {
  if (folder_.empty() || contents.size() > shelf_bytes_) return std::nullopt;
  const Hash key = hash(contents);
  const std::string path = fmt::format("{}/{}{}", shelf_of(key), key.hex(), extension);
  // A file that is right stays, since a profiler may be watching a process that has it mapped.
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  const bool is_there = file && is_private_path(path) && read_whole_file(file) == copy_of(contents);
  if (!is_there && !write(key, path, contents)) return std::nullopt;
  // Its reader opens it again by name, so no other user may be able to swap it.
  return is_private_path(folder_) && is_private_path(shelf_of(key)) ? std::optional(path)
                                                                    : std::nullopt;
}

bool DiskCache::write(const Hash& key, const std::string& path, ByteView contents) const {
  const std::string shelf = shelf_of(key);
  make_folders(shelf);
  make_room(shelf, std::max<uint64_t>(contents.size(), least_charge));

  std::string draft = path + ".XXXXXX";
  const auto file = Descriptor::above_standard_streams(mkostemp(draft.data(), O_CLOEXEC));
  if (!file) return false;
  if (write_file(file, contents) && rename(draft.c_str(), path.c_str()) == 0) return true;
  unlink(draft.c_str());
  return false;
}

void DiskCache::make_room(const std::string& shelf, uint64_t needed) const {
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(shelf.c_str()), closedir);
  if (!listing) return;
  struct File {
    std::pair<time_t, long> last_use;
    uint64_t charge;
    std::string name;
  };
  std::vector<File> files;
  uint64_t total = needed;
  while (const dirent* entry = readdir(listing.get())) {
    struct stat status{};
    if (!is_ours(entry->d_name) ||
        fstatat(dirfd(listing.get()), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
      continue;
    }
    files.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
                     std::max<uint64_t>(status.st_size, least_charge),
                     entry->d_name});
    total += files.back().charge;
  }
  std::ranges::sort(files, {}, &File::last_use);
  for (auto oldest = files.begin(); total > shelf_bytes_ && oldest != files.end(); ++oldest) {
    unlinkat(dirfd(listing.get()), oldest->name.c_str(), 0);
    total -= oldest->charge;
  }
}

}  // namespace smyle::host
