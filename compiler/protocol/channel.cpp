#include "compiler/protocol/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "support/hash.hpp"

namespace smyle::compiler {
namespace {

struct FrameHeader {
  uint64_t size = 0;
  Hash checksum;
};

bool send_all(const Descriptor& stream, ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(send(stream.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (count <= 0) return false;
    bytes = bytes.subspan(count);
  }
  return true;
}

// One byte of data, which a descriptor needs to travel with.
struct DescriptorMessage {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) char rights[CMSG_SPACE(sizeof(int))] = {};
  msghdr header{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = rights, .msg_controllen = sizeof rights};
};

}  // namespace

bool send_frame(const Descriptor& stream, ByteView message) {
  const FrameHeader header{message.size(), hash(message)};
  return send_all(stream, std::as_bytes(std::span(&header, 1))) && send_all(stream, message);
}

std::optional<Bytes> receive_frame(const Descriptor& stream) {
  FrameHeader header;
  if (!read_exactly(stream, std::as_writable_bytes(std::span(&header, 1)))) return std::nullopt;
  // The buffer grows with what arrives, so that a damaged length cannot exhaust memory.
  constexpr uint64_t step = 64 << 10;
  Bytes message;
  while (message.size() < header.size) {
    const size_t received = message.size();
    message.resize(received + std::min(step, header.size - received));
    if (!read_exactly(stream, std::span(message).subspan(received))) return std::nullopt;
  }
  if (hash(message) != header.checksum) return std::nullopt;
  return message;
}

bool send_descriptor(int control, const Descriptor& sent) {
  DescriptorMessage message;
  cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  *rights = {.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  const int number = sent.number();
  std::memcpy(CMSG_DATA(rights), &number, sizeof number);
  return TEMP_FAILURE_RETRY(sendmsg(control, &message.header, MSG_NOSIGNAL)) == 1;
}

Descriptor receive_descriptor(int control) {
  DescriptorMessage message;
  if (TEMP_FAILURE_RETRY(recvmsg(control, &message.header, 0)) != 1) return {};
  const cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  if (rights == nullptr) return {};
  int number = -1;
  std::memcpy(&number, CMSG_DATA(rights), sizeof number);
  return Descriptor(number);
}

}  // namespace smyle::compiler
