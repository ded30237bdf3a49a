#include "orrery/logic/interaction.hpp"

#include <algorithm>

#include "orrery/logic/actor.hpp"
#include "orrery/logic/detail/compiled.hpp"
#include "orrery/logic/detail/parts/common.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery {
namespace verbs {
namespace {

using parts::Interactable;
using parts::VerbOffer;
using script::Slip;

struct WrittenVerb {
  std::string words;
  std::optional<script::Syntax> condition;
};

std::vector<WrittenVerb> read_verbs(std::string_view text) {
  script::limit_source(text);
  std::vector<WrittenVerb> all;
  for (script::Reader in{text}; !in.done();) {
    WrittenVerb& verb = all.emplace_back(WrittenVerb{in.name("a verb")});
    while (!in.done() && !in.sees("if") && !in.sees(",") && !in.sees(";")) verb.words += ' ' + in.name("a comma or if");
    if (in.take("if")) verb.condition = script::read_expression(in);
    if (!in.done() && !in.take(";")) in.expect(",");
    if (all.size() > verb_buttons.size()) throw Slip{concat("there may be at most ", verb_buttons.size(), " verbs")};
  }
  return all;
}

struct Verbs {
  struct Verb {
    Name name, output;
    script::Expression condition;
  };

  static Result<Verbs> compile(std::string_view text, const script::Compiling& compiling) {
    const auto written = script::without_slips([text] { return read_verbs(text); }, compiling.where);
    if (!written) return written.errors();
    Verbs verbs;
    for (const auto& [words, syntax] : *written) {
      const auto condition = syntax ? script::Expression::compile_condition(*syntax, compiling) : script::Expression{};
      if (!condition) return condition.errors();
      verbs.all.push_back({words, parts::output_for(words), *condition});
    }
    return verbs;
  }

  std::vector<Verb> all;
};

List<Name> outputs_of_verbs(const Interactable& interactable) {
  List<Name> outputs;
  const auto written = script::without_slips([&] { return read_verbs(interactable.verbs.view()); });
  for (const WrittenVerb& verb : written ? *written : std::vector<WrittenVerb>{}) {
    outputs.push_back(parts::output_for(verb.words));
  }
  return outputs;
}

List<Name> verbs_for(const World& world, Entity target, Entity user) {
  List<Name> names;
  const Scope scope{world, target, user};
  if (const auto* verbs = script::compiled<Verbs>(scope, world.get<Interactable>(target).verbs)) {
    for (const Verbs::Verb& verb : verbs->all) {
      if (verb.condition.empty() || verb.condition.test(scope)) names.push_back(verb.name);
    }
  }
  return names;
}

bool is_behind_wall(const World& world, Entity user, Vec2 from, Entity target, Vec2 to) {
  return std::ranges::any_of(cast_ray_all(world, {.from = from, .to = to, .owner = user}, world.level_of(user)),
                             [&](const CastHit& hit) {
                               // A lever may hang a little way into its wall.
                               constexpr float thinnest_wall = 10;
                               return hit.entity != target && !world.has<Displacement>(hit.entity) &&
                                      !world.has<Body>(hit.entity) && distance(hit.point, to) > thinnest_wall;
                             });
}

/// The nearest with a verb to offer. What it faces counts as nearer.
VerbOffer best_offer(const World& world, Entity user) {
  const Vec2 from = world.get<Transform>(user).position;
  const auto* facing = world.find<parts::Facing>(user);
  VerbOffer best;
  float least = math::infinity;
  for (const auto [target, interactable, at, collider, object] :
       world.query<Entity, const Interactable, const Transform, const Collider*, const MapObject*>().in(
           world.level_of(user))) {
    if (!interactable.enabled || target == user) continue;
    const Box extent = parts::extent_of(at, collider, object);
    const Vec2 nearest = extent.nearest_to(from);
    if (length_squared(nearest - from) > interactable.reach * interactable.reach) continue;
    const float score = distance(from, nearest) * (facing && dot(facing->direction, nearest - from) < 0 ? 3.0F : 1.0F);
    if (std::pair{score, target} > std::pair{least, best.target}) continue;
    if (is_behind_wall(world, user, from, target, nearest)) continue;
    if (List<Name> verbs = verbs_for(world, target, user); !verbs.empty()) {
      best = {target, std::move(verbs), {extent.center().x, math::min(extent.min.y, extent.center().y - 16)}};
      least = score;
    }
  }
  return best;
}

void make_offers(World& world, Query<Entity, const VerbOffer*, const parts::Held*, With<Player>, With<Transform>> users,
                 Query<const Interactable> all) {
  const bool is_any = !all.empty();
  for (const auto [user, old, held] : users) {
    if (!is_any && !old) continue;
    // A player's shots and units have their Player too.
    const bool is_free = !held && !world.has<parts::Helpless>(user) && body_of(world, world.get<Player>(user)) == user;
    VerbOffer offer = is_free ? best_offer(world, user) : VerbOffer{};
    if (old ? offer != *old : bool{offer.target}) world.add(user, std::move(offer));
  }
}

/// A second copy of a dialogue would pass the same conditions as the first, and give its rewards again.
bool is_talking(const World& world, Entity user, Entity target) {
  for (const auto [running] : world.query<const RunningDialogue>()) {
    if (running.activator == user && running.self == target && !running.is_paused) return true;
  }
  return is_in_dialogue(world, world.get<Player>(user));
}

/// The condition is asked again, since another player may have got there first within this tick.
void use(World& world, Entity user, Entity target, Name verb) {
  const auto* interactable = world.find<Interactable>(target);
  if (!interactable || !interactable->enabled || !verbs_for(world, target, user).contains(verb)) return;
  if (is_talking(world, user, target)) return;
  world.edit<VerbOffer>(user).verbs.clear();  // Until the end of the tick.
  if (world.has<parts::Facing>(user)) face(world, user, extent_of(world, target).center());
  fire_output(world, target, parts::output_for(verb.view()), user);
}

void obey_buttons(World& world, Query<Entity, const Player, const VerbOffer> users, const Inputs& inputs) {
  for (const auto [user, player, offer] : users) {
    for (std::size_t i = 0; i < std::min(offer.verbs.size(), verb_buttons.size()); ++i) {
      if (!inputs.of(player).pressed(verb_buttons[i])) continue;
      use(world, user, offer.target, offer.verbs[i]);
      break;
    }
  }
}

void obey_command(World& world, Player player, const UseVerb& command) {
  const Entity user = body_of(world, player);
  const auto* offer = world.find<VerbOffer>(user);
  if (offer && offer->target == command.target && offer->verbs.contains(command.verb)) {
    use(world, user, command.target, command.verb);
  }
}

}  // namespace
}  // namespace verbs

Box extent_of(const World& world, Entity entity) {
  return parts::extent_of(world.get<Transform>(entity), world.find<Collider>(entity), world.find<MapObject>(entity));
}

void interaction(Game& game) {
  using namespace verbs;
  game.add(wiring);
  game.add(physics);
  game.content.add({}, script::Compiled<Verbs>{});
  const auto add_button = [&game](const char* name, Binding binding) {
    if (std::ranges::count(game.controls.buttons(), name, &Control::name) > 0) return;
    game.controls.button(name, std::move(binding));
  };
  add_button(verb_buttons[1], {.keys = {"e", "."}, .pad = "x"});
  add_button(verb_buttons[2], {.keys = {"q", ","}, .pad = "y"});

  auto interactable = part<Interactable>(game, "Offers a player who is near up to three verbs, in an action menu.");
  parts::add_enabling(interactable)
      .outputs("on_VERB", "A player has chosen that verb. They are the activator.", outputs_of_verbs);
  add_check<Interactable>(game, [](const Interactable& own, const script::Compiling& compiling) {
    return Verbs::compile(own.verbs.view(), compiling).errors();
  });
  game.on_command<UseVerb>(obey_command);
  game.system(Phase::control, obey_buttons).named("interaction.use").early();
  game.system(Phase::late, make_offers).named("interaction.offer");
}

}  // namespace orrery
