// The files that Clang sees: some held in memory, laid over the disk.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <span>

#include "compiler/protocol/dependency.hpp"

namespace smyle::compiler {

struct MemoryFile {
  std::string path;  // If relative, it seems to be in the working directory.
  std::string_view text;
};

// Of two files with one path, the first counts.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> source_files(std::span<const MemoryFile> files);

// Every path on disk that this job has looked at through such a file system.
std::vector<Dependency> observed_paths();

}  // namespace smyle::compiler
