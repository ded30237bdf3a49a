#include "orrery/server/detail/replication/scenery.hpp"

#include "orrery/core/reflect.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::replication {
namespace {

constexpr double at_once = -1;
/// A cue for everyone that is later than this is dropped.
constexpr float stale_seconds = 0.5F;
constexpr std::size_t most_bytes_queued = std::size_t{64} << 20, most_cues = 100'000;

const TypeInfo& stored_type(const TypeInfo& type) {
  return *(&type == &type_of<ShownGameStates>() ? &type_of<detail::GameStates>() : &type);
}

std::size_t weight_of(const Any& value) {
  return 128 + (value.empty() ? 0 : value.type()->size + owned_bytes(*value.type(), value.data()));
}

}  // namespace

Scenery::Scenery(const Game& game)
    : world_(game),
      round_seconds_(static_cast<float>(ticks_a_round(world_.tick_rate())) * world_.dt()),
      tracks_(first_entity_slot) {
  world_.edit<Served>();
}

bool Scenery::is_teleport(Vec2 way, float seconds) const {
  const Vec2 sight = world_.game().settings.sight;
  return !(length(way) <= math::max(sight.x, sight.y) * math::max(0.25F, 2 * seconds));
}

void Scenery::note_packet(std::int64_t round, Round wait) {
  if (round != packet_round_) earlier_packet_round_ = std::exchange(packet_round_, round);
  wait_ = std::max(wait, wait_ - std::min(wait_, 1U));
}

void Scenery::begin_scene(Name level) {
  for (Change& change : changes_) change.round = at_once;
  for (Track& track : tracks_) track.arrival = track.latest = at_once;
  world_.rename(main_level, level.empty() ? Name{"main"} : level);
  is_setting_up_ = true;
  ++scene_;
}

double Scenery::due(Slot slot, std::int64_t round) {
  Track& track = tracks_[slot];
  if (is_setting_up_ || track.standing.is_private) return at_once;
  return track.latest = std::max(track.latest, static_cast<double>(round));
}

void Scenery::queue(Change change) {
  bytes_queued_ += weight_of(change.value);
  changes_.push_back(std::move(change));
  if (bytes_queued_ <= most_bytes_queued) return;
  for (Change& each : changes_) each.round = at_once;
  advance(round_);
}

Entity Scenery::add(Slot slot) {
  if (slot >= tracks_.size()) tracks_.resize(slot + 1);
  return (tracks_[slot] = {.entity = world_.spawn_any(main_level, {})}).entity;
}

void Scenery::reshape(Slot slot, std::int64_t round, const Shape& shape, Standing standing, Entity parent) {
  Track& track = tracks_[slot];
  // What is waiting must not be laid over what will now skip the queue.
  if (std::exchange(track.standing, standing) != standing && standing.is_private && track.shape) {
    for (Change& change : changes_) {
      if (change.entity == track.entity && (standing.is_predicted || change.kind != Change::Kind::move))
        change.round = at_once;
    }
  }
  if (!shape.has(type_of<Transform>())) track.position.reset();
  queue({.kind = Change::Kind::reshape,
         .round = due(slot, round),
         .slot = slot,
         .entity = track.entity,
         .shape = &shape,
         .old_shape = std::exchange(track.shape, &shape),
         .parent = parent,
         .is_here = standing.is_here});
}

void Scenery::move(Slot slot, std::int64_t round, Any transform) {
  Track& track = tracks_[slot];
  const Vec2 way = world_.get<Wrap>(main_level).shortest(*track.position, transform.as<Transform>()->position);
  // When the server is short of room, a move stands for several rounds, and is spread over as many.
  const std::int64_t rounds = std::clamp<std::int64_t>(round - track.moved, 1, 1 + wait_);
  const std::int64_t start = std::max(track.moved, std::min(earlier_packet_round_, round - 1));
  Change change{Change::Kind::move, static_cast<double>(round + rounds - 1), slot, track.entity, std::move(transform)};
  if (is_teleport(way, static_cast<float>(std::max(rounds, round - start)) * round_seconds_)) {
    change.kind = Change::Kind::teleport;
    change.round = static_cast<double>(round);
  }
  change.start = std::max(track.arrival, static_cast<double>(start));
  change.round = track.arrival = std::max(track.arrival, change.round);
  queue(std::move(change));
}

void Scenery::put(Slot slot, std::int64_t round, Any component) {
  Track& track = tracks_[slot];
  const Transform* at = track.entity ? component.as<Transform>() : nullptr;
  const Vec2 position = at ? at->position : Vec2{};
  const bool is_transform = at != nullptr;
  if (at && track.position && !track.standing.is_predicted && !is_setting_up_) {
    move(slot, round, std::move(component));
  } else {
    queue({Change::Kind::put, due(slot, round), slot, track.entity, std::move(component)});
  }
  if (!is_transform) return;
  track.position = position;
  track.moved = round;
}

void Scenery::remove(Slot slot, std::int64_t round) {
  queue({Change::Kind::remove, due(slot, round), slot, tracks_[slot].entity});
}

void Scenery::cue(std::int64_t round, Cue cue, bool is_certain) {
  if (!is_certain && (round_ - static_cast<double>(round)) * round_seconds_ > stale_seconds) return;
  queue({.kind = Change::Kind::cue,
         .round = static_cast<double>(round),
         .value = std::move(cue.value),
         .tick = cue.tick});
}

void Scenery::adopt(Entity child, Entity parent) {
  if (!world_.alive(parent) || parent == child) parent = {};
  if (world_.parent_of(child) == parent) return;
  // The two have changed places, and word of the other is yet to come.
  for (Entity above = parent; above; above = world_.parent_of(above)) {
    if (world_.parent_of(above) == child) world_.set_parent(above, {});
  }
  world_.set_parent(child, parent);
}

void Scenery::apply_shape(const Change& change) {
  const Entity entity = change.entity;
  const Level level = change.slot == level_slot ? main_level : Level{};
  if (change.old_shape && change.old_shape != change.shape) {
    for (const Layout* old : change.old_shape->parts) {
      const TypeInfo& type = stored_type(*old->type);
      if (entity) {
        if (!change.shape->has(type)) world_.remove_any(entity, type);
      } else if (!change.shape->has(*old->type)) {
        detail::storage_of(world_).remove_single(type, level.index);
      }
    }
    if (!world_.find<Served>()) world_.edit<Served>();
  }
  if (!entity) return;
  if (change.old_shape && change.old_shape != change.shape) settle_needs(entity, *change.shape);
  if (!change.parent) adopt(entity, {});
  if (!world_.alive(change.parent)) world_.move_to(entity, change.is_here ? main_level : Level{});
  adopt(entity, change.parent);
}

/// A component that is not sent is there, with its default, just as long as another needs it.
void Scenery::settle_needs(Entity entity, const Shape& shape) {
  List<const TypeInfo*> wanted;
  wanted.push_back(&type_of<Family>());
  for (const Layout* part : shape.parts) {
    if (world_.find_any(entity, *part->type)) wanted.push_back(part->type);
  }
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    for (const TypeInfo* needed : wanted[i]->needs) {
      if (!wanted.contains(needed)) wanted.push_back(needed);
      if (!world_.find_any(entity, *needed)) world_.add_any(entity, Any{*needed});
    }
  }
  for (const TypeInfo* type : world_.components_of(entity)) {
    if (!wanted.contains(type)) world_.remove_any(entity, *type);
  }
}

void Scenery::put_singleton(Level level, const Any& value) {
  if (const auto* states = value.as<ShownGameStates>()) {
    const auto is_sound = [](const detail::StateMachine& machine) {
      return !machine.current.empty() && machine.current.type()->kind == TypeKind::enumeration;
    };
    if (level || !std::ranges::all_of(states->machines, is_sound)) refuse("a game state that cannot be");
    world_.edit<detail::GameStates>().machines = states->machines;
    return;
  }
  detail::Storage& storage = detail::storage_of(world_);
  void* own = storage.find_single<true>(value.type()->index, level.index);
  assign(*value.type(), own ? own : storage.add_single(*value.type(), level.index), value.data());
}

void Scenery::apply(Change& change) {
  const Entity entity = change.entity;
  if (entity && !world_.alive(entity)) return;
  switch (change.kind) {
    case Change::Kind::reshape: return apply_shape(change);
    case Change::Kind::put:
      if (!entity) return put_singleton(change.slot == level_slot ? main_level : Level{}, change.value);
      return world_.add_any(entity, change.value);
    case Change::Kind::teleport: teleported_.push_back(entity); [[fallthrough]];
    case Change::Kind::move:
      if (auto* at = world_.try_edit<Transform>(entity)) *at = *change.value.as<Transform>();
      return;
    case Change::Kind::remove:
      for (const Entity child : world_.children_of(entity)) world_.set_parent(child, {});
      world_.destroy(entity);
      return;
    case Change::Kind::cue:
      if (cues.size() < most_cues) cues.push_back({std::move(change.value), 0, change.tick});
      return;
  }
}

void Scenery::glide(const Change& change, double round) {
  const double from = std::max(change.start, round_);
  Transform* at = from < round ? world_.try_edit<Transform>(change.entity) : nullptr;
  if (!at) return;
  const Transform& goal = *change.value.as<Transform>();
  const auto share = static_cast<float>((round - from) / (change.round - from));
  const Wrap& wrap = world_.get<Wrap>(main_level);
  at->position = wrap.inside(at->position + wrap.shortest(at->position, goal.position) * share);
  if (at->rotation != goal.rotation) at->rotation = lerp(at->rotation, goal.rotation, share);
}

void Scenery::advance(double round) {
  teleported_.clear();
  std::vector<Change> changes = std::exchange(changes_, {});
  bytes_queued_ = 0;
  std::erase_if(changes, [&](Change& change) {
    if (change.round <= round) return apply(change), true;
    if (change.kind == Change::Kind::move) glide(change, round);
    bytes_queued_ += weight_of(change.value);
    return false;
  });
  changes_ = std::move(changes);
  round_ = round;
}

}  // namespace orrery::replication
