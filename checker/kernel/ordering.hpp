// What releases and acquires put in order.
//
// A vector clock would have an entry for each of a million work-items. Here the entries are for the
// words that they synchronise through, and each release is a position on its word's chain. An
// access comes before a work-item that knows of a release which covers it.
#pragma once

#include <unordered_map>

#include "checker/kernel/threads.hpp"
#include "compiler/checker/tables.hpp"

namespace smyle::checker {

class Ordering {
 public:
  explicit Ordering(uint32_t group_stride) : group_stride_(group_stride) {}

  // An atomic operation that neither orders anything nor follows a release costs only this test.
  bool concerns(const Item& item, const compiler::Site& site) const {
    return site.releases || item.synchronisation || !chains_.empty();
  }
  void atomic(Item& item, const compiler::Site& site, const std::byte* word, bool is_local);
  void fence(Item& item, const compiler::Site& site);
  // Those that wait at a barrier share what they know.
  static void meet(Group& group);

  bool comes_before(const Stamp& access, const Item& item) const;

 private:
  struct Chain {
    uint32_t id = 0;
    uint32_t length = 0;
    Knowledge known;
  };
  // A word's chain within a group, by its first thread; or with zero, across the device.
  using ChainKey = std::pair<const std::byte*, uint32_t>;
  struct HashKey {
    size_t operator()(const ChainKey& key) const {
      return reinterpret_cast<uintptr_t>(key.first) + key.second * 0x9e37'79b9ULL;
    }
  };
  struct Link {
    uint32_t time;  // It covers the accesses before this.
    uint32_t chain;
    uint32_t position;
  };
  using Links = std::unordered_map<uint32_t, std::vector<Link>>;  // By thread, in order of time.

  static Release release_by(Item& item);
  void publish(const Release& release, const Item& item, ChainKey key);
  static bool is_covered(const Links& links, uint32_t thread, uint32_t time, const Item& item);

  uint32_t group_stride_;
  std::unordered_map<ChainKey, Chain, HashKey> chains_;
  Links item_links_;
  Links group_links_;
};

}  // namespace smyle::checker
