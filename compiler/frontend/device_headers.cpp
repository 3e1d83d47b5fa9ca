#include "compiler/frontend/device_headers.hpp"

#include "support/embedded.hpp"

SMYLE_EMBEDDED(header_bundle)

namespace smyle::compiler {

// In the bundle, a form feed and a line with its name come before each file.
std::vector<MemoryFile> device_headers() {
  std::vector<MemoryFile> files;
  for (const llvm::StringRef entry : llvm::split(text_of(header_bundle()).substr(1), '\f')) {
    const auto [name, text] = entry.split('\n');
    files.push_back({fmt::format("{}/{}", device_headers_folder, name.str()), text});
  }
  return files;
}

}  // namespace smyle::compiler
