// Guards patrol, wander, see, chase, strike and flee by a behaviour tree, while the players walk among them.

#include "../scene.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/logic/detail/trees/document.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::scenes::brains {

/// This build reads no XML.
trees::Document guard_tree() {
  trees::Document document;
  const auto node = [&](const char* tag, std::vector<trees::Element::Attribute> ports,
                        std::vector<std::uint32_t> children = {}) {
    document.elements.push_back({tag, std::move(ports), std::move(children)});
    return static_cast<std::uint32_t>(document.elements.size() - 1);
  };
  const std::uint32_t fight =
      node("Sequence", {},
           {node("Timeout", {{"msec", "1500"}},
                 {node("go_to", {{"to", "{foe}"}, {"within", "10"}, {"speed", "{60 + dice(30)}"}})}),
            node("attack", {{"target", "{foe}"}, {"_onSuccess", "blows := blows ? blows + 1 : 1"}}),
            node("flee", {{"from", "{foe}"}, {"distance", "50"}, {"_skipIf", "blows % 2 == 0"}})});
  const std::uint32_t idle = node("Parallel", {{"success_count", "1"}},
                                  {node("Sleep", {{"msec", "{random_range(500, 2000)}"}}),
                                   node("IfThenElse", {},
                                        {node("ScriptCondition", {{"code", "chance(0.5)"}}),
                                         node("patrol", {{"route", "beat"}}), node("wander", {})})});
  const std::uint32_t top = node(
      "ReactiveFallback", {},
      {node("ReactiveSequence", {},
            {node("see", {{"range", "70"}, {"cone_degrees", "200"}, {"found", "{foe}"}}), fight}),
       node("Sequence", {}, {node("hear", {{"at", "{spot}"}}), node("go_to", {{"to", "{spot}"}, {"within", "20"}})}),
       idle});
  document.roots = {node("root", {}, {node("BehaviorTree", {{"ID", "Guard"}}, {top})})};
  return document;
}

void build(World& world) {
  world.edit<NavigationSettings>(main_level) = {.spacing = 8, .area = {{-160, -160}, {160, 160}}};
  world.spawn(Named{"beat"}, Transform{},
              Outline{Outline::Form::polygon, {{-70, -70}, {70, -70}, {70, 70}, {-70, 70}}});
  for (const Vec2 at : {Vec2{-36, 0}, Vec2{36, 20}, Vec2{0, -44}})
    world.spawn(Collider{.size = {24, 24}}, Transform{at});
  for (int i = 0; i < 8; ++i) {
    const Entity guard = world.spawn(parts::Brain{"guard"}, Navigator{}, parts::Facing{}, Collider{.radius = 4},
                                     Transform{{static_cast<float>(20 * i - 70), 60}});
    connect(world, guard, "on_attack", "make_noise(100)");
  }
}

void rules(Game& game) {
  game.add(stock_leaves);
  game.content.add("guard", *compile_tree(guard_tree(), {}, game, game.content));
  game.on_start(build);
  game.on_join([](World& world, Player player) { world.spawn(player, parts::Walker{}, Collider{.radius = 4}); });
  game.on<LogicError>([](World&, const LogicError& event) { fail(to_string(event.error)); });
}

const Added added{{.name = "brains", .rules = rules}};

}  // namespace orrery::scenes::brains
