#include "support/files.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include "support/descriptor.hpp"
#include "support/tests/scratch.hpp"

namespace smyle {
namespace {

TEST(Files, AFailedWriteThroughALinkKeepsTheOldFile) {
  const Scratch folder;
  const std::string real = folder.write("real", "old"), link = folder.path("link");
  std::filesystem::create_symlink(real, link);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit none{0, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &none);
  EXPECT_THROW(replace_file(link, "lost"), std::system_error);
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_EQ(contents_of(real), "old");

  replace_file(link, "new");
  EXPECT_EQ(contents_of(real), "new");
  EXPECT_TRUE(std::filesystem::is_symlink(link));
}

TEST(Files, APipeCanBeRead) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const Descriptor reader(ends[0]);
  ASSERT_TRUE(write_file(Descriptor(ends[1]), bytes_of("text")));
  EXPECT_EQ(read_file(reader.path()), "text");
}

}  // namespace
}  // namespace smyle
