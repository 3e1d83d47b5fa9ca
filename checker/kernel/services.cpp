#include "checker/kernel/services.hpp"

#include "checker/kernel/checked_launch.hpp"
#include "compiler/checker/routines.hpp"
#include "device/control.hpp"
#include "host/error.hpp"
#include "host/printf.hpp"

namespace smyle::checker {
namespace {

using compiler::Routine;

thread_local std::span<const std::string> running_strings;

const Site& site_of(const Item& item, uint32_t site) { return item.launch->memory().site(site); }

std::byte* stand_in(Item& item, uint32_t site, uint64_t size) {
  // A search that has left its array would read zeros for ever.
  constexpr uint32_t most_strays = 1 << 20;
  if (item.strays > most_strays) {
    throw host::Error(CL_OUT_OF_RESOURCES, "kernel {} was stopped, as {} kept going out of bounds",
                      item.launch->kernel().info.name, item.launch->grid().name(item.thread));
  }
  if (site_of(item, site).is_bulk) return nullptr;
  thread_local Bytes zeros;
  zeros.assign(size, {});
  return zeros.data();
}

std::byte* access(Item& item, uint32_t site, uint64_t object, uint64_t offset, uint64_t size,
                  const std::byte* written) {
  std::byte* address = item.launch->memory().access(item, site, object, offset, size, written);
  return address ? address : stand_in(item, site, size);
}

void barrier(Item& item, uint32_t site, uint32_t flags) {
  item.launch->wait_at_barrier(item, site, flags);
}

void fence(Item& item, uint32_t site) {
  item.launch->memory().ordering().fence(item, site_of(item, site));
}

void spin(Item& item, uint32_t site) {
  constexpr uint32_t turns_at_once = 64;
  const bool is_idle = site_of(item, site).idles;
  if (is_idle || ++item.turns % turns_at_once == 0) item.launch->give_way(item, site, is_idle);
}

// The mutexes and condition variables of cl_smyle_sync, in the firmware's layout.
class SyncCall {
 public:
  SyncCall(Item& item, uint32_t site) : item_(item), site_(site), launch_(*item.launch) {}

  int run(Routine routine, uint64_t first, uint64_t second) {
    if (routine == Routine::core_id) return item_.group->core;
    launch_.note_progress();
    if (routine < Routine::cond_init) {
      auto* mutex = find<device::Mutex>(first);
      return mutex ? use_mutex(routine, *mutex) : 0;
    }
    auto* turns = find<device::Turns>(first);
    if (!turns) return 0;
    if (routine == Routine::cond_init) *turns = {};
    if (routine == Routine::cond_signal && turns->admitted != turns->next) ++turns->admitted;
    if (routine == Routine::cond_broadcast) turns->admitted = turns->next;
    if (auto* mutex = routine == Routine::cond_wait ? find<device::Mutex>(second) : nullptr) {
      const uint32_t turn = turns->next++;
      use_mutex(Routine::mutex_unlock, *mutex);
      while (int32_t(turns->admitted - turn) <= 0) launch_.give_way(item_, site_, true);
      use_mutex(Routine::mutex_lock, *mutex);
    }
    return 0;
  }

 private:
  template <typename T>
  T* find(uint64_t pointer) {
    const uint64_t object = compiler::object_of(pointer);
    return reinterpret_cast<T*>(launch_.memory().locate(
        item_, site_, object, pointer - compiler::pointer_to(object), sizeof(T)));
  }

  int use_mutex(Routine routine, device::Mutex& mutex) {
    const auto order = [&](const Site& how) {
      launch_.memory().ordering().atomic(item_, how, reinterpret_cast<std::byte*>(&mutex), false);
    };
    if (routine == Routine::mutex_init) {
      mutex = {};
    } else if (routine == Routine::mutex_unlock) {
      if (mutex.owner != item_.thread) return misuse("it is unlocked without being held");
      order({.writes = true, .releases = true});
      mutex.owner = 0;
    } else {
      if (routine == Routine::mutex_trylock && mutex.owner != 0) {
        launch_.give_way(item_, site_, /*is_idle=*/false);
        return 1;
      }
      if (mutex.owner == item_.thread) return misuse("it is locked twice");
      while (mutex.owner != 0) launch_.give_way(item_, site_, /*is_idle=*/true);
      mutex.owner = item_.thread;
      order({.reads = true, .acquires = true});
    }
    return 0;
  }

  int misuse(const char* detail) {
    Findings& findings = launch_.kernel().findings;
    if (findings.is_new(Fault::misuse, site_)) {
      findings.report(Fault::misuse, detail, {{"by " + launch_.grid().name(item_.thread), site_}});
    }
    return 0;
  }

  Item& item_;
  uint32_t site_;
  CheckedLaunch& launch_;
};

int sync(Item& item, uint32_t site, Routine routine, uint64_t first, uint64_t second) {
  return SyncCall(item, site).run(routine, first, second);
}

int print(const std::byte* record, uint32_t size) {
  return host::print_record({record, size}, running_strings);
}

// No exception can unwind through a kernel, so one ends the launch from where it is.
template <auto service, typename Result, typename... Arguments>
[[gnu::noinline]] Result guarded(compiler::ItemContext* context, Arguments... arguments) noexcept {
  Item& item = *static_cast<Item*>(context);
  try {
    return service(item, arguments...);
  } catch (...) {
    item.launch->set_failure(std::current_exception());
  }
  for (;;) item.fiber.yield();
}

std::byte* quick_access(compiler::ItemContext* context, uint32_t site, uint64_t object,
                        uint64_t offset, uint64_t size, const std::byte* written) noexcept {
  Item& item = *static_cast<Item*>(context);
  if (const Site& what = site_of(item, site); what.writes && !what.idles) {
    item.launch->note_progress();
  }
  std::byte* address = item.launch->memory().try_access(item, site, object, offset, size);
  return address ? address
                 : guarded<access, std::byte*>(context, site, object, offset, size, written);
}

template <auto service, typename Result, typename... Arguments>
void* entry_of(Result (*)(Item&, Arguments...)) {
  return reinterpret_cast<void*>(guarded<service, Result, Arguments...>);
}

}  // namespace

void provide_services(const host::SharedObject& code) {
  namespace names = compiler::service;
  const std::initializer_list<std::pair<const char*, void*>> services = {
      {names::access, reinterpret_cast<void*>(quick_access)},
      {names::barrier, entry_of<barrier>(barrier)},
      {names::fence, entry_of<fence>(fence)},
      {names::spin, entry_of<spin>(spin)},
      {names::sync, entry_of<sync>(sync)},
      {"__smyle_printf", reinterpret_cast<void*>(print)}};
  for (const auto& [name, entry] : services) {
    if (void* pointer = code.find(name)) *static_cast<void**>(pointer) = entry;
  }
}

void print_with(std::span<const std::string> strings) { running_strings = strings; }

}  // namespace smyle::checker
