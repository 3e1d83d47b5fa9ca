#include "checker/backend.hpp"

#include "checker/kernel/checked_launch.hpp"
#include "platform-cpu/native_backend.hpp"

namespace smyle::checker {
namespace {

class CheckingBackend final : public cpu::NativeBackend<CheckingBackend> {
 public:
  explicit CheckingBackend(host::DeviceProperties properties)
      : NativeBackend(std::move(properties)) {}

  std::unique_ptr<host::LoadedProgram> load(std::shared_ptr<const compiler::Executable> executable,
                                            ByteView) override {
    return std::make_unique<Program>(std::move(executable));
  }

  void run(const host::Launch& launch) override {
    if (!resources_) resources_.emplace();
    const Kernel kernel = static_cast<Program&>(*launch.program).kernel(launch.kernel);
    CheckedLaunch(launch, kernel, *resources_, properties().compute_units).run();
  }

 private:
  std::optional<Resources> resources_;
};

}  // namespace

std::unique_ptr<host::Backend> make_backend(host::DeviceProperties original) {
  original.name += ", checked";  // Programs keep their binaries by the device's name.
  original.target = compiler::Target::checker;
  original.address_bits = 64;
  return std::make_unique<CheckingBackend>(std::move(original));
}

}  // namespace smyle::checker
