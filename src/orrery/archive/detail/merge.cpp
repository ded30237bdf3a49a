#include "orrery/archive/detail/merge.hpp"

#include <map>
#include <numeric>

#include "orrery/core/any.hpp"
#include "orrery/core/reflect.hpp"

namespace orrery::archive {
namespace {

constexpr std::size_t no_match = SIZE_MAX;

bool equal(const TypeInfo& type, const void* a, const void* b) {
  return hash_values(type, a, 1) == hash_values(type, b, 1);
}

/// For each item of `later`, the one of `earlier` that it was, or `no_match`.
std::vector<std::size_t> origins_of(const TypeInfo& list, const void* later, const void* earlier) {
  const auto hash_at = [&](const void* in, std::size_t i) { return hash_values(list.item(), item_of(list, in, i), 1); };
  std::multimap<std::uint64_t, std::size_t> unclaimed;
  std::vector<bool> claimed(item_count(list, earlier));
  for (std::size_t i = 0; i < claimed.size(); ++i) unclaimed.emplace(hash_at(earlier, i), i);

  std::vector<std::size_t> origins(item_count(list, later), no_match);
  for (std::size_t i = 0; i < origins.size(); ++i) {
    const std::uint64_t hash = hash_at(later, i);
    const auto found = unclaimed.lower_bound(hash);
    if (found == unclaimed.end() || found->first != hash) continue;
    claimed[origins[i] = found->second] = true;
    unclaimed.erase(found);
  }
  // An item with no equal is the edited form of the one that stood after its neighbour, if that is gone.
  for (std::size_t i = 0, next = 0; i < origins.size(); ++i) {
    if (origins[i] == no_match && next < claimed.size() && !claimed[next]) claimed[origins[i] = next] = true;
    if (origins[i] != no_match) next = origins[i] + 1;
  }
  return origins;
}

void merge_list(const TypeInfo& list, void* into, const void* before, const void* after, bool is_in_step) {
  const TypeInfo& item = list.item();
  // Where each of `before`'s items is in `into`, and what only `into` has.
  std::vector<std::size_t> places(item_count(list, before), no_match), extras;
  if (is_in_step) {
    std::iota(places.begin(), places.end(), std::size_t{0});
  } else {
    for (std::size_t place = 0; const std::size_t origin : origins_of(list, into, before)) {
      (origin == no_match ? extras.emplace_back() : places[origin]) = place++;
    }
  }

  std::vector<Any> merged;
  for (std::size_t i = 0; const std::size_t origin : origins_of(list, after, before)) {
    const void* const changed = item_of(list, after, i++);
    if (origin != no_match && places[origin] != no_match) {
      Any& kept = merged.emplace_back(item, item_of(list, into, places[origin]));
      merge_change(item, kept.data(), item_of(list, before, origin), changed);
    } else if (origin == no_match || !equal(item, item_of(list, before, origin), changed)) {
      merged.emplace_back(item, changed);
    }
  }
  for (const std::size_t place : extras) merged.emplace_back(item, item_of(list, into, place));
  reset_list(list, into, merged.size());
  for (std::size_t i = 0; i < merged.size(); ++i) assign(item, item_of(list, into, i), merged[i].data());
}

bool hold_one_type(const Any& a, const Any& b, const Any& c) {
  return !a.empty() && a.type() == b.type() && a.type() == c.type();
}

}  // namespace

void merge_change(const TypeInfo& type, void* into, const void* before, const void* after) {
  if (equal(type, before, after)) return;
  if (equal(type, before, into)) return assign(type, into, after);
  switch (type.kind) {
    case TypeKind::structure:
      for (const MemberInfo& field : type.members) {
        merge_change(*field.type, field_of(into, field), field_of(before, field), field_of(after, field));
      }
      return;
    case TypeKind::array:
      for (std::size_t i = 0; i < type.item_count; ++i) {
        merge_change(type.item(), item_of(type, into, i), item_of(type, before, i), item_of(type, after, i));
      }
      return;
    // A build that knows less of the items sees as many, in the same order.
    case TypeKind::list:
      return merge_list(type, into, before, after, item_count(type, into) == item_count(type, before));
    case TypeKind::any: {
      Any& held = *static_cast<Any*>(into);
      const Any &old = *static_cast<const Any*>(before), &changed = *static_cast<const Any*>(after);
      if (hold_one_type(held, old, changed)) return merge_change(*held.type(), held.data(), old.data(), changed.data());
      break;
    }
    default: break;
  }
  assign(type, into, after);
}

}  // namespace orrery::archive
