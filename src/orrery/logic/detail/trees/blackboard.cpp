#include "orrery/logic/detail/trees/blackboard.hpp"

#include <algorithm>

namespace orrery::trees {
namespace {

// Each kind is kept as a type of its own, which takes far less room than a Datum.

struct KeptNumber {
  double number = 0;
};
ORRERY_DESCRIBE(KeptNumber, number);

struct KeptFlag {
  bool is_set = false;
};
ORRERY_DESCRIBE(KeptFlag, is_set);

struct KeptText {
  Text text;
};
ORRERY_DESCRIBE(KeptText, text);

Datum datum_in(const Any& kept) {
  if (const auto* number = kept.as<KeptNumber>()) return Datum::of(number->number);
  if (const auto* entity = kept.as<Entity>()) return Datum::of(*entity);
  if (const auto* flag = kept.as<KeptFlag>()) return Datum::of(flag->is_set);
  if (const auto* point = kept.as<Vec2>()) return Datum::of(*point);
  if (const auto* text = kept.as<KeptText>()) return Datum::of(text->text);
  return {};
}

Any any_of(const Datum& value) {
  switch (value.kind) {
    case DatumKind::boolean: return Any{KeptFlag{value.is_true()}};
    case DatumKind::number: return Any{KeptNumber{value.number}};
    case DatumKind::text: return Any{KeptText{value.text}};
    case DatumKind::entity: return Any{value.entity};
    case DatumKind::point: return Any{value.point};
    case DatumKind::none: break;
  }
  return {};
}

}  // namespace

Datum read_memory(const TreeCursor& cursor, const Tree* tree, std::uint32_t key) {
  if (const Any* kept = find_memory(cursor, key)) return datum_in(*kept);
  if (!tree) return {};
  const auto found = tree->defaults.find(key);
  return found != tree->defaults.end() ? found->second : Datum{};
}

TreeCursor& Blackboard::edit() {
  auto* own = world_->try_edit<parts::Brain>(entity_);
  // The row of one that is gone lasts until the loop over brains ends, and is never read again.
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
  return (own == brain_ ? *own : const_cast<parts::Brain&>(*brain_)).progress;
}

void Blackboard::store(std::uint32_t key, const Datum& value) {
  const Any* kept = find_memory(cursor(), key);
  if (kept && datum_in(*kept) == value) return;
  List<TreeMemory>& memories = edit().memories;
  auto* own = std::ranges::find(memories, key, &TreeMemory::key);
  (own != memories.end() ? *own : memories.push_back({key})).value = any_of(value);
}

void Blackboard::set(std::uint32_t key, Datum value) {
  store(key, value);
  if (!tree_ || tree_->watchers.empty()) return;
  const auto [first, end] = tree_->watchers.equal_range(key);
  for (auto watcher = first; watcher != end; ++watcher) store(watcher->second, Datum::of(true));
}

bool Blackboard::forget(std::uint32_t key) {
  return find_memory(cursor(), key) &&
         edit().memories.erase_if([key](const TreeMemory& memory) { return memory.key == key; }) > 0;
}

}  // namespace orrery::trees
