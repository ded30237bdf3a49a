#include "spoilt_world.hpp"

#include "orrery/core/reflect.hpp"
#include "orrery/physics/contacts.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/timeline/timeline.hpp"
#include "sample_game.hpp"

namespace orrery::fuzz {
namespace {

class NoOldSave final : public OldSave {
  void drop(std::string /*what*/, std::string /*why*/) override {}
  std::vector<Entity> holders(std::string_view /*name*/) override { return {}; }
  void read_components(std::string_view /*name*/, const TypeInfo& /*type*/, void* /*first*/,
                       std::size_t /*stride*/) override {}
  bool read_singleton(std::string_view /*name*/, Level /*level*/, const TypeInfo& /*type*/, void* /*into*/) override {
    return false;
  }
};

const World& sound_world() {
  static const World world = sample_world(20);
  return world;
}

}  // namespace

bool play_on(World world) {
  Timeline timeline{std::move(world), {.rewind_ticks = 2}};
  try {
    for (std::uint64_t tick = 48; tick < 51; ++tick) timeline.advance(sample_input(tick));
  } catch (const Fault&) {
    return false;
  }
  timeline.rewind();
  timeline.world().checksum();
  return true;
}

SpoiltWorld::SpoiltWorld() : world_(sound_world()) {
  for (const auto [entity] : sound_world().query<Entity>().everywhere()) {
    for (const TypeInfo* type : sound_world().components_of(entity)) {
      // Families are checked by the reader of saves.
      if (type != &type_of<Family>()) list_numbers(*type, world_.try_edit_any(entity, *type));
    }
  }
  list_numbers(type_of<Wrap>(), &world_.edit<Wrap>(main_level));
  list_numbers(type_of<Contacts>(), &world_.edit<Contacts>(main_level));
}

void SpoiltWorld::list_numbers(const TypeInfo& type, void* value) {
  switch (type.kind) {
    case TypeKind::structure:
      for (const MemberInfo& field : type.members) list_numbers(*field.type, field_of(value, field));
      break;
    case TypeKind::list:
    case TypeKind::array:
      for (std::size_t i = 0; i < item_count(type, value) && i < 2; ++i)
        list_numbers(type.item(), item_of(type, value, i));
      break;
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
    case TypeKind::real:
    case TypeKind::enumeration: numbers_.emplace_back(static_cast<std::byte*>(value), type.size); break;
    default: break;
  }
}

void SpoiltWorld::set(std::size_t number, std::uint32_t bits) {
  for (int shift = 0; std::byte & part : numbers_[number])
    part = static_cast<std::byte>(bits >> std::exchange(shift, (shift + 8) % 32));
}

bool SpoiltWorld::check_and_play() {
  try {
    NoOldSave none;
    for (const SaveRules::Check& check : sample_game().saves.checks()) check.run(world_, none);
  } catch (const Fault&) {
    return false;
  }
  return play_on(std::move(world_));
}

}  // namespace orrery::fuzz
