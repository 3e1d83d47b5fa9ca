#include "compiler/frontend/source_files.hpp"

#include <llvm/Support/MemoryBuffer.h>

#include <map>

namespace smyle::compiler {
namespace {

std::map<std::string, Dependency> observed;

// Notes each path for the cache, and refuses what is no source file: a pipe could block for ever.
class ObservedDisk : public llvm::vfs::ProxyFileSystem {
 public:
  ObservedDisk() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    if (const std::error_code refusal = observe(path)) return refusal;
    return ProxyFileSystem::status(path);
  }

  bool exists(const llvm::Twine& path) override { return static_cast<bool>(status(path)); }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(
      const llvm::Twine& path) override {
    if (const std::error_code refusal = observe(path)) return refusal;
    return ProxyFileSystem::openFileForRead(path);
  }

 private:
  static std::error_code observe(const llvm::Twine& path) {
    const auto [entry, is_new] = observed.try_emplace(path.str());
    if (is_new) entry->second = Dependency::observe(entry->first);
    switch (entry->second.kind) {
      case Dependency::Kind::too_large:
        return make_error_code(std::errc::file_too_large);
      case Dependency::Kind::other:
        return make_error_code(std::errc::permission_denied);
      default:
        return {};
    }
  }
};

}  // namespace

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> source_files(std::span<const MemoryFile> files) {
  auto overlay = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::makeIntrusiveRefCnt<ObservedDisk>());
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  overlay->pushOverlay(memory);  // First, since this gives it the working directory.
  for (const MemoryFile& file : files) {
    memory->addFile(file.path, 0, llvm::MemoryBuffer::getMemBufferCopy(file.text, file.path));
  }
  return overlay;
}

std::vector<Dependency> observed_paths() {
  const auto dependencies = llvm::make_second_range(observed);
  return {dependencies.begin(), dependencies.end()};
}

}  // namespace smyle::compiler
