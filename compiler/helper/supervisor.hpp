#pragma once

namespace smyle::compiler {

// Forks a worker for each socket that arrives on `control`, and answers for any worker that dies.
// Exits, taking its workers with it, when the host closes `control` or ends.
[[noreturn]] void supervise(int control);

}  // namespace smyle::compiler
