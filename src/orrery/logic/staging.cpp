#include "orrery/logic/staging.hpp"

#include <algorithm>

#include "orrery/logic/actor.hpp"
#include "orrery/logic/detail/parts/common.hpp"
#include "orrery/logic/detail/takeovers.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/scene/daylight.hpp"
#include "orrery/scene/scores.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery {
namespace parts {
namespace {

struct Waiting {
  float seconds = 1;
  Timer progress;
};
ORRERY_DESCRIBE(Waiting, (seconds, range(0, 1e6)), progress);

Status wait(const ActionCall& call, Waiting& own) {
  if (call.first) {
    own.progress = call.world.timer(own.seconds);
  } else {
    own.progress.advance(call.self ? call.world.time_scale(call.self) : call.world.time_scale(Level{}));
  }
  return own.progress.running() ? Status::running : Status::success;
}

struct Saying {
  Text text;
  float seconds = 0;  ///< 0 for as long as it takes to read.
};
ORRERY_DESCRIBE(Saying, text, (seconds, range(0, 1e6)));

enum class Heading : std::uint8_t { left, right, up, down };
ORRERY_DESCRIBE(Heading, left, right, up, down);

struct Turning {
  Heading way = Heading::down;
};
ORRERY_DESCRIBE(Turning, way);

struct Looking {
  Place toward = Place::nowhere();
};
ORRERY_DESCRIBE(Looking, toward);

struct Panning {
  Place to = Place::nowhere();
  float seconds = 1;
  float zoom = 1;
  bool everyone = false;
};
ORRERY_DESCRIBE(Panning, to, (seconds, range(0, 600)), (zoom, range(0.05, 20)), everyone);

struct PanningBack {
  float seconds = 1;
  bool everyone = false;
};
ORRERY_DESCRIBE(PanningBack, (seconds, range(0, 600)), everyone);

struct Fading {
  float seconds = 0.5F;
  Color color = Color::rgb(0);
  bool everyone = false;
};
ORRERY_DESCRIBE(Fading, (seconds, range(0, 600)), color, everyone);

struct Holding {
  bool everyone = false;
};
ORRERY_DESCRIBE(Holding, everyone);

struct Achieving {
  Name achievement;
  std::uint32_t steps = 1;
  bool everyone = false;
};
ORRERY_DESCRIBE(Achieving, achievement, steps, everyone);

struct Scoring {
  Name board;
  double value = 0;
  bool everyone = false;
};
ORRERY_DESCRIBE(Scoring, board, value, everyone);

Status say(const ActionCall& call, const Saying& words) {
  World& world = call.world;
  if (!world.has<Transform>(call.self)) return Status::failure;
  if (call.first) {
    const auto letters = std::ranges::count_if(words.text.view(), [](char byte) { return (byte & 0xC0) != 0x80; });
    const float seconds = words.seconds > 0 ? words.seconds : 1 + static_cast<float>(letters) / 16;
    world.add(call.self, SpeechBubble{words.text, world.timer(seconds)});
  }
  const auto* speech = world.find<SpeechBubble>(call.self);
  return speech && speech->text == words.text ? Status::running : Status::success;
}

constexpr auto stop_saying = [](const ActionCall& call, const Saying& words) {
  const auto* speech = call.world.find<SpeechBubble>(call.self);
  if (speech && speech->text == words.text) call.world.remove<SpeechBubble>(call.self);
};

bool turn_toward(const ActionCall& call, const Looking& given) {
  World& world = call.world;
  const Entity other = given.toward.entity;
  if (!world.has<Transform>(call.self) || (other && !world.has<Transform>(other))) return false;
  face(world, call.self, other ? extent_of(world, other).center() : given.toward.point);
  return true;
}

bool turn_to(const ActionCall& call, const Turning& given) {
  constexpr std::array ways{Vec2{-64, 0}, Vec2{64, 0}, Vec2{0, -64}, Vec2{0, 64}};
  const auto* at = call.world.find<Transform>(call.self);
  return at && turn_toward(call, {{{}, at->position + ways.at(static_cast<std::size_t>(given.way))}});
}

Transition transition_of(const World& world, float seconds) { return {static_cast<float>(world.ticks(seconds))}; }

template <class T>
Status while_changing(const World& world, const List<Entity>& audience) {
  const auto is_changing = [&](Entity entity) {
    return world.has<T>(entity) && !world.get<T>(entity).transition.done();
  };
  return std::ranges::any_of(audience, is_changing) ? Status::running : Status::success;
}

void aim(World& world, Entity viewer, const Place& to, float zoom, float seconds) {
  const Vec2 own = world.get<Transform>(viewer).position;
  const auto* old = world.find<CameraShot>(viewer);
  if (!old && to.entity == viewer && zoom == 1) return;
  world.add(viewer, CameraShot{old ? old->center() : own, to.entity ? extent_of(world, to.entity).center() : to.point,
                               to.entity, old ? old->zoom() : 1, zoom, transition_of(world, seconds),
                               to.entity == viewer && zoom == 1});
}

Status pan(const ActionCall& call, const Panning& given) {
  if (given.to.entity && !call.world.has<Transform>(given.to.entity)) return Status::failure;
  const List<Entity> audience = audience_of(call, given.everyone);
  for (const Entity viewer : audience) {
    if (call.first) aim(call.world, viewer, given.to, given.zoom, given.seconds);
  }
  return while_changing<CameraShot>(call.world, audience);
}

Status pan_back(const ActionCall& call, const PanningBack& given) {
  const List<Entity> audience = audience_of(call, given.everyone);
  for (const Entity viewer : audience) {
    if (call.first) aim(call.world, viewer, {viewer}, 1, given.seconds);
  }
  return while_changing<CameraShot>(call.world, audience);
}

void cover(World& world, Entity viewer, const Fading& given, float opacity) {
  const auto* old = world.find<ScreenFade>(viewer);
  world.add(viewer, ScreenFade{old && opacity == 0 ? old->color : given.color, old ? old->opacity() : 1 - opacity,
                               opacity, transition_of(world, given.seconds)});
}

Status fade_to(const ActionCall& call, const Fading& given, float opacity) {
  const List<Entity> audience = audience_of(call, given.everyone);
  for (const Entity viewer : audience) {
    if (call.first) cover(call.world, viewer, given, opacity);
  }
  return while_changing<ScreenFade>(call.world, audience);
}

void run_staging(World& world, Query<Entity, CameraShot> shots, Query<Entity, ScreenFade> fades,
                 Query<Entity, SpeechBubble> speeches) {
  const auto advance = [](Transition& transition) {
    transition.elapsed = math::min(transition.elapsed + 1, transition.ticks);
    return transition.done();
  };
  for (auto [entity, shot] : shots) {
    if (world.has<Transform>(shot.follows)) shot.to = extent_of(world, shot.follows).center();
    if (advance(shot.transition) && shot.ends) world.remove<CameraShot>(entity);
  }
  for (auto [entity, fade] : fades) {
    if (advance(fade.transition) && fade.to == 0) world.remove<ScreenFade>(entity);
  }
  for (auto [entity, speech] : speeches) {
    speech.left.advance(world.time_scale(entity));
    if (!speech.left.running()) world.remove<SpeechBubble>(entity);
  }
}

void add_camera_work(Game& game) {
  add_action(game, "pan", "Takes the camera to an entity, which it then follows, or to a point.", pan);
  add_action(game, "pan_back", "Brings the camera back to its player.", pan_back);
  add_action(game, "fade_out", "Covers the screen with a colour.",
             [](const ActionCall& call, const Fading& given) { return fade_to(call, given, 1); });
  add_action(game, "fade_in", "Uncovers the screen.",
             [](const ActionCall& call, const Fading& given) { return fade_to(call, given, 0); });
  part<Viewpoint>(game, "A camera: somewhere for the activator to look.")
      .input("look", "Pans to it.",
             [](const ActionCall& call) {
               const auto own = call.world.get<Viewpoint>(call.self);
               return pan(call, {{call.self}, own.seconds, own.zoom, own.for_everyone});
             })
      .input("look_back", "Pans back.", [](const ActionCall& call) {
        const auto own = call.world.get<Viewpoint>(call.self);
        return pan_back(call, {own.seconds, own.for_everyone});
      });
}

struct TimeOfDay {
  double hour = 0;
};
ORRERY_DESCRIBE(TimeOfDay, (hour, range(0, 24)));

void add_time_of_day(Game& game) {
  add_function(game, "hour", "The [time of day](lights.md#day-and-night), from 0 up to 24.", [](const World& world) {
    const auto* clock = world.find<DayClock>();
    return clock ? clock->hour : DayClock{}.hour;
  });
  add_action(game, "set_hour", "Sets the time of day.", [](const ActionCall& call, const TimeOfDay& given) {
    call.world.edit<DayClock>().hour = given.hour < 24 ? given.hour : 0;
  });
  require_argument(game, "set_hour", "hour");
}

void add_rewards(Game& game) {
  add_action(game, "achieve", "Grants an [achievement](scores.md), or steps towards one.",
             [](const ActionCall& call, const Achieving& given) {
               for (const Entity body : audience_of(call, given.everyone)) {
                 achieve(call.world, call.world.get<Player>(body), given.achievement, given.steps);
               }
             });
  add_action(game, "post_score", "Enters a [score](scores.md).", [](const ActionCall& call, const Scoring& given) {
    for (const Entity body : audience_of(call, given.everyone)) {
      post_score(call.world, call.world.get<Player>(body), given.board, given.value);
    }
  });
}

List<Takeover> takeovers_in_force(const World& world) {
  List<Takeover> all;
  const auto bodies = world.query<Entity, With<Player>, With<Transform>>().everywhere();
  List<Entity> found = bodies.pending();
  for (const auto [body] : bodies) found.push_back(body);
  for (const Entity body : found) {
    if (world.has<Held>(body)) all.push_back({body, Taken::controls});
    if (const auto* fade = world.find<ScreenFade>(body); fade && fade->to > 0) all.push_back({body, Taken::screen});
    if (const auto* shot = world.find<CameraShot>(body); shot && !shot->ends) all.push_back({body, Taken::camera});
  }
  return all;
}

void give_back(World& world, const Takeover& takeover) {
  constexpr float seconds = 0.25F;
  switch (takeover.what) {
    case Taken::controls: world.remove<Held>(takeover.body); break;
    case Taken::screen: cover(world, takeover.body, {seconds}, 0); break;
    case Taken::camera: aim(world, takeover.body, {takeover.body}, 1, seconds); break;
  }
}

}  // namespace
}  // namespace parts

void staging(Game& game) {
  using namespace parts;
  game.add(actors);
  game.content.add({}, Takeovers{takeovers_in_force, give_back});
  add_action(game, "wait", "Lasts so long.", wait);
  add_entity_action(game, "say", "Shows words over its head, and lasts while they show.", say, stop_saying);
  add_entity_action(game, "face", "Turns it towards an entity or a point.", turn_toward);
  add_entity_action(game, "turn", "Turns it one of four ways.", turn_to);
  add_action(game, "hold", "Stops the player from walking and from using things.",
             [](const ActionCall& call, const Holding& given) {
               for (const Entity body : audience_of(call, given.everyone)) call.world.add<Held>(body);
             });
  add_action(game, "release", "Ends `hold`.", [](const ActionCall& call, const Holding& given) {
    for (const Entity body : audience_of(call, given.everyone)) call.world.remove<Held>(body);
  });
  add_camera_work(game);
  add_rewards(game);
  add_time_of_day(game);
  for (const auto& [action, argument] : {std::pair{"say", "text"},
                                         {"face", "toward"},
                                         {"pan", "to"},
                                         {"achieve", "achievement"},
                                         {"post_score", "board"}}) {
    require_argument(game, action, argument);
  }
  // A character may have been saved in the middle of a cutscene, which is not there to end.
  game.on<CharacterArrived>([](World& world, const CharacterArrived& arrived) {
    world.remove<Held>(arrived.body);
    world.remove<CameraShot>(arrived.body);
    world.remove<ScreenFade>(arrived.body);
  });
  game.system(Phase::late, run_staging).named("staging.advance").early();
}

}  // namespace orrery
