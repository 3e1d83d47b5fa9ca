#include "checker/backend.hpp"

#include "checker/kernel/checked_launch.hpp"
#include "platform-cpu/clock.hpp"
#include "platform-cpu/host_memory.hpp"

namespace smyle::checker {
namespace {

class CheckingBackend final : public host::Backend {
 public:
  explicit CheckingBackend(host::DeviceProperties properties)
      : properties_(std::move(properties)) {}

  const host::DeviceProperties& properties() const override { return properties_; }

  std::unique_ptr<host::Allocation> allocate(uint64_t size) override {
    return cpu::allocate_buffer(size);
  }

  std::unique_ptr<host::LoadedProgram> load(std::shared_ptr<const compiler::Executable> executable,
                                            ByteView) override {
    return std::make_unique<Program>(std::move(executable));
  }

  void run(const host::Launch& launch) override {
    if (!resources_) resources_.emplace();
    const Kernel kernel = static_cast<Program&>(*launch.program).kernel(launch.kernel);
    CheckedLaunch(launch, kernel, *resources_, properties_.compute_units).run();
  }

  void charge(const host::Transfer&) override {}

  uint64_t now() const override { return cpu::now(); }

  std::unique_ptr<host::Backend> partition(uint32_t, uint32_t units) override {
    host::DeviceProperties part = properties_;
    part.compute_units = units;
    return std::make_unique<CheckingBackend>(std::move(part));
  }

 private:
  host::DeviceProperties properties_;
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
