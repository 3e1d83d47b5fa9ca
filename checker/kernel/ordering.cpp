#include "checker/kernel/ordering.hpp"

namespace smyle::checker {
namespace {

void join(Knowledge& known, const Knowledge& more) {
  if (more.empty()) return;
  Knowledge both(known.size() + more.size());
  std::ranges::merge(known, more, both.begin());
  known = std::move(both);
  // The last entry for each chain is the furthest.
  const auto kept = std::unique(known.rbegin(), known.rend(),
                                [](auto left, auto right) { return left.first == right.first; });
  known.erase(known.begin(), kept.base());
}

bool reaches(const Knowledge& known, uint32_t chain, uint32_t position) {
  const auto found = std::ranges::lower_bound(known, std::pair(chain, position));
  return found != known.end() && found->first == chain;
}

Synchronisation& state_of(Item& item) {
  return item.synchronisation ? *item.synchronisation : item.synchronisation.emplace();
}

}  // namespace

Release Ordering::release_by(Item& item) {
  Group& group = *item.group;
  Release release{++group.time, group.global_barrier_time, group.known};
  join(release.known, state_of(item).known);
  return release;
}

void Ordering::publish(const Release& release, const Item& item, ChainKey key) {
  Chain& chain = chains_[key];
  if (chain.length == 0) chain.id = chains_.size();
  const uint32_t position = ++chain.length;
  join(chain.known, release.known);
  join(chain.known, {{chain.id, position}});

  const auto link = [&](Links& links, uint32_t thread, uint32_t time) {
    std::vector<Link>& list = links[thread];
    if (!list.empty() && list.back().time == time && list.back().chain == chain.id) return;
    // One that is passed on late goes before those made since its fence.
    list.insert(std::ranges::upper_bound(list, time, {}, &Link::time), {time, chain.id, position});
  };
  link(item_links_, item.thread, release.time);
  if (release.barrier_time != 0) link(group_links_, item.group->first_thread, release.barrier_time);
}

void Ordering::atomic(Item& item, const compiler::Site& site, const std::byte* word,
                      bool is_local) {
  const Scope scope = is_local || site.within_group ? group_scope : device_scope;
  const auto key = [&](int within) {
    return ChainKey(word, within == group_scope ? item.group->first_thread : 0);
  };
  for (int within = group_scope; site.reads && within <= scope; ++within) {
    const auto chain = chains_.find(key(within));
    if (chain == chains_.end()) continue;
    Synchronisation& state = state_of(item);
    join(site.acquires ? state.known : state.awaiting_fence[within], chain->second.known);
  }
  if (!site.writes) return;
  if (site.releases) return publish(release_by(item), item, key(scope));
  for (int within = group_scope; item.synchronisation && within <= scope; ++within) {
    if (const auto& release = item.synchronisation->fenced[within]) {
      publish(*release, item, key(within));
    }
  }
}

void Ordering::fence(Item& item, const compiler::Site& site) {
  Synchronisation& state = state_of(item);
  const Scope scope = site.within_group ? group_scope : device_scope;
  for (int within = group_scope; site.acquires && within <= scope; ++within) {
    join(state.known, std::exchange(state.awaiting_fence[within], {}));
  }
  if (site.releases) std::fill_n(state.fenced.begin(), scope + 1, release_by(item));
}

void Ordering::meet(Group& group) {
  for (Item* item : group.at_barrier) {
    if (item->synchronisation) join(group.known, std::exchange(item->synchronisation->known, {}));
  }
}

bool Ordering::is_covered(const Links& links, uint32_t thread, uint32_t time, const Item& item) {
  const auto list = links.find(thread);
  if (list == links.end()) return false;
  return std::any_of(std::ranges::upper_bound(list->second, time, {}, &Link::time),
                     list->second.end(), [&](const Link& link) {
                       return reaches(item.group->known, link.chain, link.position) ||
                              (item.synchronisation &&
                               reaches(item.synchronisation->known, link.chain, link.position));
                     });
}

bool Ordering::comes_before(const Stamp& access, const Item& item) const {
  if (chains_.empty()) return false;
  const uint32_t first_of_group = access.thread - (access.thread - 1) % group_stride_;
  return is_covered(item_links_, access.thread, access.time, item) ||
         is_covered(group_links_, first_of_group, access.time, item);
}

}  // namespace smyle::checker
