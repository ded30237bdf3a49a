#include "orrery/editor/detail/field_history.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/editor/detail/singletons.hpp"

namespace orrery::editor {
namespace {

std::vector<float> numbers_of(const TypeInfo& type, const void* value) {
  if (&type == &type_of<Rotation>()) return {edit::degrees_of(*static_cast<const Rotation*>(value))};
  switch (type.kind) {
    case TypeKind::boolean: return {*static_cast<const bool*>(value) ? 1.0F : 0.0F};
    case TypeKind::real: return {static_cast<float>(get_real(type, value))};
    case TypeKind::list: return {static_cast<float>(item_count(type, value))};
    case TypeKind::enumeration:
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer: return {static_cast<float>(get_integer(type, value))};
    default: break;
  }
  std::vector<float> numbers;
  for (const MemberInfo& member : type.members) {
    const std::vector<float> own = numbers_of(*member.type, field_of(value, member));
    numbers.insert(numbers.end(), own.begin(), own.end());
  }
  return numbers.size() <= 2 ? numbers : std::vector<float>{};
}

}  // namespace

edit::Field find_field(const World& world, const TracedField& field) {
  const void* component = field.entity ? world.find_any(field.entity, *field.component)
                                       : find_singleton(world, *field.component, field.level);
  return component ? edit::field_at(*field.component, component, field.path) : edit::Field{};
}

void FieldHistory::note(std::uint64_t tick, std::string_view by) {
  const edit::Field found = copy_ ? find_field(*copy_, field_) : edit::Field{};
  const std::uint64_t hash = found.type ? hash_values(*found.type, found.value, 1) | 1 : 0;
  if (std::exchange(hash_, hash) == hash && !changes_.empty()) return;
  // Of a tick's changes, the last is the one that stands.
  if (changes_.empty() || changes_.back().tick != tick) changes_.emplace_back();
  Change& change = changes_.back() = {tick, by, found.type != nullptr};
  if (!found.type) return;
  const std::vector<float> numbers = numbers_of(*found.type, found.value);
  std::ranges::copy(numbers, change.numbers.begin());
  number_count_ = numbers.size();
}

bool FieldHistory::follow(Tape& tape, const TracedField& field, Tape::Clock::time_point deadline) {
  const std::uint64_t span = tape.world().ticks(60);
  const std::uint64_t from = math::max(tape.first_tick(), tape.tick() - math::min(tape.tick(), span));
  if (!copy_ || field_ != field || version_ != tape.version() || tape.tick() < changes_[0].tick ||
      copy_->tick() < from) {
    field_ = field;
    version_ = tape.version();
    copy_.reset();
    copy_.emplace(tape.world_at(from));
    changes_.clear();
    note(from, {});
  }
  const std::uint64_t end = math::min(tape.last_tick(), tape.tick() + span);
  // It must gain on a game that goes on.
  for (int done = 0; copy_->tick() < end && (done < 3 || Tape::Clock::now() < deadline); ++done) {
    const std::uint64_t next = copy_->tick() + 1;
    tape.step_copy(*copy_, [this, next](std::string_view part) { note(next, part); });
    note(next, "the editor");
  }
  return copy_->tick() >= end;
}

}  // namespace orrery::editor
