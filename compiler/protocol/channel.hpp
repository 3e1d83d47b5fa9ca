// The sockets between the library and the helper. The helper's standard input is a control socket
// that carries nothing but other sockets, one for each job. On that one the library sends a
// JobOrder and gets back a JobOutcome, so jobs share nothing and need no lock or numbering.
#pragma once

#include "support/descriptor.hpp"

namespace smyle::compiler {

// A frame is a length, a checksum and the message. Its writer may be killed at any byte.
bool send_frame(const Descriptor& stream, ByteView message);
std::optional<Bytes> receive_frame(const Descriptor& stream);  // Nothing unless it came whole.

bool send_descriptor(int control, const Descriptor& sent);
Descriptor receive_descriptor(int control);  // None once the other side has gone.

}  // namespace smyle::compiler
