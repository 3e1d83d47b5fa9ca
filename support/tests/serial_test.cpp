#include "support/serial.hpp"

#include <gtest/gtest.h>

#include <array>

namespace smyle {
namespace {

struct Message {
  std::vector<std::string> names;
  std::optional<std::array<uint16_t, 2>> pair;
  bool flag = false;

  auto fields() { return std::tie(names, pair, flag); }
  bool operator==(const Message&) const = default;
};

const Message message{{"one", "", "three"}, {{7, 9}}, true};

TEST(Serial, DecodesWhatItEncodes) { EXPECT_EQ(decode<Message>(encode(message)), message); }

TEST(Serial, RefusesEveryTruncation) {
  const Bytes bytes = encode(message);
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(decode<Message>(ByteView(bytes).first(size)), MalformedMessage) << size;
  }
}

TEST(Serial, RefusesASizeThatTheDataCannotHold) {
  EXPECT_THROW(decode<std::string>(encode(~uint64_t{0})), MalformedMessage);
}

}  // namespace
}  // namespace smyle
