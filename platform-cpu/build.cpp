#include "platform-cpu/build.hpp"

#include "host/error.hpp"
#include "host/printf.hpp"

namespace smyle::cpu {
namespace {

thread_local const std::vector<std::string>* running_strings = nullptr;

int print(const std::byte* record, uint32_t size) {
  return host::print_record({record, size}, *running_strings);
}

}  // namespace

Build::Build(std::shared_ptr<const compiler::Executable> executable)
    : executable_(std::move(executable)), code_(executable_->image) {
  if (void* service = code_.find("__smyle_printf")) {
    *static_cast<decltype(&print)*>(service) = print;
  }
}

Entry Build::entry(uint32_t kernel) const {
  const compiler::KernelInfo& info = executable_->kernels.at(kernel);
  void* function = code_.find(info.symbol.c_str());
  if (function == nullptr) {
    throw host::Error(CL_INVALID_PROGRAM_EXECUTABLE, "kernel {} has no code", info.name);
  }
  const void* notes = code_.find(compiler::notes_symbol(info.symbol).c_str());
  return {reinterpret_cast<decltype(Entry::function)>(function), &info, &executable_->strings,
          notes ? *static_cast<const compiler::CpuNotes*>(notes) : compiler::CpuNotes()};
}

void print_with(const Entry& entry) { running_strings = entry.strings; }

}  // namespace smyle::cpu
