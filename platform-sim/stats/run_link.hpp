// Carries records from every process under `smyle run` to that command, over a local socket. So the
// command merges them as they come, and it outlives a process that is killed.
#pragma once

#include <poll.h>

#include <functional>

#include "platform-sim/stats/kept_descriptor.hpp"
#include "platform-sim/stats/record.hpp"

namespace smyle::sim {

inline constexpr const char* run_variable = "SMYLE_RUN";  // Holds RunReceiver::address().

class RunSender {
 public:
  explicit RunSender(std::string address) : address_(std::move(address)) {}

  // Connects when it has to. Throws host::Error.
  void send(const Record& record);

 private:
  std::string address_;
  KeptDescriptor socket_;
};

class RunReceiver {
 public:
  // Processes are numbered from 0, as they connect.
  using Handler = std::function<void(const Record& record, uint32_t process)>;

  RunReceiver();  // Throws host::Error.

  const std::string& address() const { return address_; }

  // What to wait on before the next call of receive().
  std::vector<pollfd> descriptors() const;

  // Takes all that had been sent when it was called, without waiting. False if that was nothing.
  bool receive(const Handler& handle);

 private:
  struct Connection {
    Descriptor socket;
    uint32_t process = 0;
    Bytes unread;
  };

  void accept_waiting();
  static bool read_from(Connection& connection, const Handler& handle);

  Descriptor listener_;
  std::string address_;
  std::vector<Connection> connections_;
  uint32_t processes_ = 0;
};

}  // namespace smyle::sim
