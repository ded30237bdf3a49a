#include "orrery/server/detail/replication/cue_board.hpp"

#include "orrery/core/reflect.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::replication {
namespace {

template <class T>
std::optional<T> first_in(const Any& value) {
  std::optional<T> first;
  visit_each(*value.type(), const_cast<void*>(value.data()), type_of<T>(),
             [&first](void* found) { first = first.value_or(*static_cast<const T*>(found)); });
  return first;
}

std::optional<Vec2> position_in(const TypeInfo& type, const void* value) {
  if (type.kind != TypeKind::structure) return std::nullopt;
  for (const MemberInfo& field : type.members) {
    if (field.type == &type_of<Vec2>() && (field.name == "position" || field.name == "at"))
      return *static_cast<const Vec2*>(field_of(value, field));
    if (const std::optional<Vec2> inner = position_in(*field.type, field_of(value, field))) return inner;
  }
  return std::nullopt;
}

bool says_it_has_no_place(const Any& value) {
  const MemberInfo* field = value.type()->member("is_placed");
  return field && field->type == &type_of<bool>() && !*static_cast<const bool*>(field_of(value.data(), *field));
}

void locate(CueBoard::Notice& notice, Survey& survey) {
  notice.round = survey.round();
  const Spot* spot = survey.find_spot(notice.entity);
  // One that has just been destroyed was seen where it last was.
  const bool was_seen = spot && spot->generation == notice.entity.generation && spot->round + 1 >= survey.round();
  notice.needs_entity = notice.entity && (was_seen ? spot->round == survey.round() : !notice.position);
  if (was_seen) {
    notice.place = {spot->box, spot->level};
  } else if (notice.position) {
    notice.place = {{*notice.position, *notice.position}, notice.level.value_or(main_level).index};
  }
}

}  // namespace

void CueBoard::collect(const World& world, Delegate<void(Player, const Any&)> give) {
  for (const Cue& cue : world.cues()) {
    const Layout& for_owner = layout_of(*cue.value.type(), Audience::owner);
    if (!for_owner.is_seen) continue;
    const Layout& for_all = layout_of(*cue.value.type(), Audience::everyone);
    const Entity entity = first_in<Entity>(cue.value).value_or(Entity{});
    std::optional<Player> owner;
    if (!for_all.is_seen || for_owner.leaves.size() > for_all.leaves.size()) {
      owner = first_in<Player>(cue.value);
      if (const Player* found = owner ? nullptr : owning_player(world, entity)) owner = *found;
      if (owner) give(*owner, cue.value);
    }
    if (!for_all.is_seen) continue;
    Notice& notice = notices_.emplace_back(Notice{cue.value, &for_all, owner, entity});
    if (says_it_has_no_place(cue.value)) continue;
    notice.position = position_in(*cue.value.type(), cue.value.data());
    notice.level = world.alive(entity) ? world.level_of(entity) : first_in<Level>(cue.value);
  }
}

void CueBoard::sort(Survey& survey, Round rounds) {
  std::erase_if(notices_, [&](const Notice& each) { return each.round != 0 && each.round + rounds <= survey.round(); });
  grid_.clear(survey.cell_side());
  unplaced_.clear();
  for (std::uint32_t index = 0; index < notices_.size(); ++index) {
    Notice& notice = notices_[index];
    if (notice.round == 0) locate(notice, survey);
    notice.place ? grid_.add({notice.place->box, notice.place->level, index}) : unplaced_.push_back(index);
  }
  grid_.sort();
}

}  // namespace orrery::replication
