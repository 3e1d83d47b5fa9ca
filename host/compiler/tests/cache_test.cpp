#include "host/compiler/cache.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "host/compiler/tests/child.hpp"
#include "support/tests/scratch.hpp"

namespace smyle::host {
namespace {

namespace fs = std::filesystem;

// All on one shelf, where they compete for room.
Hash key(uint64_t number) { return {number, 0}; }

Bytes value(uint64_t number, size_t size = 100) { return Bytes(size, std::byte(number)); }

std::vector<fs::path> files_in(const Scratch& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    if (entry.is_regular_file()) files.push_back(entry);
  }
  return files;
}

TEST(DiskCache, MakesItsFolderAndKeepsItPrivate) {
  const Scratch folder;
  const DiskCache cache(folder.path("new/cache"));
  EXPECT_EQ(cache.load(key(1)), std::nullopt);
  cache.store(key(1), value(1));
  EXPECT_EQ(cache.load(key(1)), value(1));
  EXPECT_EQ(cache.load(key(2)), std::nullopt);
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry;
  }
}

TEST(DiskCache, MissesOnAnyChangedByteOrLostTail) {
  const Scratch folder;
  const DiskCache cache(folder.path());
  cache.store(key(1), value(1));
  const fs::path file = files_in(folder).at(0);
  const std::string good = contents_of(file);
  for (size_t index = 0; index < good.size(); ++index) {
    std::string changed = good;
    changed[index] ^= 1;
    for (const std::string& damaged : {changed, good.substr(0, index)}) {
      std::ofstream(file, std::ios::binary) << damaged;
      ASSERT_EQ(cache.load(key(1)), std::nullopt) << index;
    }
  }
  cache.store(key(1), value(1));
  EXPECT_EQ(cache.load(key(1)), value(1));
}

TEST(DiskCache, MissesOnAnEntryUnderAnotherName) {
  const Scratch folder;
  const DiskCache cache(folder.path());
  cache.store(key(1), value(1));
  const fs::path file = files_in(folder).at(0);
  fs::rename(file, file.parent_path() / key(2).hex());
  EXPECT_EQ(cache.load(key(2)), std::nullopt);
}

TEST(DiskCache, OnlyMissesWhereItCannotWrite) {
  const Scratch folder;
  // Not even root can make a folder in /proc.
  for (const std::string& path : {std::string(), folder.write("file", ""), {"/proc/self/smyle"}}) {
    const DiskCache cache(path);
    cache.store(key(1), value(1));
    EXPECT_EQ(cache.load(key(1)), std::nullopt);
  }
}

TEST(DiskCache, LeavesNothingBehindWhenAWriteFails) {
  const Scratch folder;
  EXPECT_TRUE(Child([&] {
                const rlimit small{50, 50};
                setrlimit(RLIMIT_FSIZE, &small);
                DiskCache(folder.path()).store(key(1), value(1));
                return files_in(folder).empty();
              }).passed());
}

TEST(DiskCache, DropsWhatWasUsedLongestAgoAndNothingElse) {
  const Scratch folder;
  const size_t size = 100'000;
  const DiskCache cache(folder.path(), DiskCache::shelves * 350'000);
  const std::string notes = folder.write("00/notes.txt", "the user's own");
  for (uint64_t number = 1; number <= 3; ++number) {
    cache.store(key(number), value(number, size));
    fs::last_write_time(folder.path("00/" + key(number).hex()),
                        fs::file_time_type::clock::now() - std::chrono::days(10 - number));
  }
  EXPECT_TRUE(cache.load(key(1)));
  cache.store(key(4), value(4, size));
  EXPECT_FALSE(cache.load(key(2)));
  for (const uint64_t kept : {1, 3, 4}) EXPECT_TRUE(cache.load(key(kept))) << kept;
  cache.store(key(5), value(5, 4 * size));
  EXPECT_FALSE(cache.load(key(5)));
  EXPECT_TRUE(fs::exists(notes));
}

TEST(DiskCache, NeverGivesSixteenProcessesAWrongValue) {
  const Scratch folder;
  const DiskCache cache(folder.path("shared"), DiskCache::shelves * 300'000);
  std::vector<Child> children;
  children.reserve(16);
  for (uint64_t process = 0; process < 16; ++process) {
    children.emplace_back([&] {
      for (uint64_t round = 0; round < 100; ++round) {
        const uint64_t number = (round * 5 + process) % 6;
        const auto found = cache.load(key(number));
        if (found && *found != value(number, 20'000)) return false;
        cache.store(key(number), value(number, 20'000));
      }
      return true;
    });
  }
  for (const Child& child : children) EXPECT_TRUE(child.passed());
  EXPECT_THAT(files_in(folder), testing::Not(testing::IsEmpty()));
}

}  // namespace
}  // namespace smyle::host
