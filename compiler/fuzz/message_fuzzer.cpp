// Any bytes are refused as a frame or a message, or give one that survives being sent again.
#include <unistd.h>

#include "compiler/protocol/channel.hpp"
#include "compiler/protocol/messages.hpp"
#include "support/serial.hpp"

namespace {

using namespace smyle;
using namespace smyle::compiler;

template <typename Message>
void check(ByteView bytes) {
  Bytes again;
  try {
    again = encode(decode<Message>(bytes));
  } catch (const MalformedMessage&) {
    return;
  }
  if (again.size() != bytes.size() || encode(decode<Message>(again)) != again) __builtin_trap();
}

template <typename... Requests>
void check_jobs(ByteView bytes) {
  (check<Requests>(bytes), ...);
  (check<typename Requests::Result>(bytes), ...);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::byte* data, size_t size) {
  const ByteView bytes(data, size);
  check<JobOrder>(bytes);
  check<JobOutcome>(bytes);
  check_jobs<BuildRequest, CompileRequest, LinkRequest, LocateRequest>(bytes);

  const Descriptor stream = memory_file(bytes);
  lseek(stream.number(), 0, SEEK_SET);
  const auto message = receive_frame(stream);
  if (message && message->size() >= size) __builtin_trap();
  return 0;
}
