#include "checker/log.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <system_error>

#include "support/serial.hpp"
#include "support/tell_user.hpp"

namespace smyle::checker {
namespace {

// The program may change its environment later.
const std::string& log_path() {
  static const std::string& path = *[] {
    const char* value = std::getenv(log_variable);
    return new std::string(value ? value : "");
  }();
  return path;
}

}  // namespace

bool is_asked_for() { return !log_path().empty(); }

void add_to_log(const Entry& entry) {
  // Opened each time, since the program may close descriptors. One write keeps an entry whole.
  const Descriptor file(open(log_path().c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (file && write_file(file, encode(entry))) return;
  if (!entry.text.empty()) tell_user(entry.text);
}

LogReader::LogReader(const std::string& path)
    : file_(Descriptor::above_standard_streams(
          open(path.c_str(), O_RDONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600))) {
  if (!file_) throw std::system_error(errno, std::generic_category(), path);
}

std::vector<Entry> LogReader::new_entries() {
  std::array<std::byte, 4096> block{};
  for (ssize_t size = 0; (size = read(file_.number(), block.data(), block.size())) > 0;) {
    unread_.insert(unread_.end(), block.begin(), block.begin() + size);
  }
  std::vector<Entry> entries;
  ByteView rest = unread_;
  for (ByteView next = rest; !next.empty(); rest = next) {
    try {
      entries.push_back(serial::read<Entry>(next));
    } catch (const MalformedMessage&) {
      break;  // It is still being written.
    }
  }
  unread_ = copy_of(rest);
  return entries;
}

}  // namespace smyle::checker
