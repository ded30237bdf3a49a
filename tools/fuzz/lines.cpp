#include "lines.hpp"

#include "orrery/logic/connection.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/parts.hpp"
#include "orrery/logic/variables.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::fuzz {
namespace {

Game game_with_parts() {
  Game game{"lines"};
  game.add(stock_parts);
  declare_variable(game, "n", Datum::of(1));
  declare_variable(game, "s", Datum::of("text"));
  return game;
}

/// The first is "a".
Entity add_things(World& world) {
  using namespace parts;
  const Entity b = world.spawn(Named{"b"}, Player{}, Door{}, Counter{}, Variable{"n"}, Light{});
  return world.spawn(Named{"a"}, Relay{}, Switch{}, Case{"x, 1"}, Mover{{9, 9}}, Ticker{}, Branch{}, Viewpoint{},
                     Links{{{"link", b}}});
}

std::string_view text_of(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

std::vector<Bytes> seeds_of(std::initializer_list<std::string_view> lines) {
  std::vector<Bytes> seeds;
  for (const std::string_view line : lines) {
    const ByteView bytes = std::as_bytes(std::span{line});
    seeds.emplace_back(bytes.begin(), bytes.end());
  }
  return seeds;
}

}  // namespace

void try_expression(ByteView bytes) {
  static const Game game = game_with_parts();
  for (const script::Dialect dialect : {script::Dialect::plain, script::Dialect::yarn}) {
    const Result<script::Syntax> syntax = script::parse(text_of(bytes), dialect);
    if (!syntax) continue;
    const Result<script::Expression> expression = script::Expression::compile(*syntax, {game, game.content});
    if (!expression) continue;
    World world = game.start();
    const Entity self = add_things(world);
    (void)to_string(expression->evaluate({world, self, self}));
  }
}

std::vector<Bytes> expression_seeds() {
  return seeds_of({"$n += 1.5e3 * (2 - 0x1f) / 7 % 3; $s = $s .. 'x' + \"y\\\"\"", "1 < $n <= 3 ? ~4 & 5 | 6 ^ 7 : -$n",
                   "not true and false xor $n gte 2 or $s is \"a\"", "b.Door.open = !self.Relay.once && link != none",
                   "Transform.position = point(1, 2) * dice(6) - position(b) / distance(a, b); self.x",
                   "b.Light.color = '#f80'; Mover.repeat = 'loop'; Transform.rotation += round_places(random(), 2)"});
}

void try_wiring(ByteView bytes) {
  // A game keeps every line that it has met.
  static std::optional<Game> game;
  static int uses = 0;
  if (uses++ % 1000 == 0) game.emplace(game_with_parts());

  World world = game->start();
  const Entity thing = add_things(world);
  world.add(thing, parts::Interactable{text_of(bytes)});
  for (const std::string_view line : script::split_lines(text_of(bytes))) {
    if (script::Connection::compile(line, {*game, game->content})) connect(world, thing, "on_trigger", line);
  }
  fire_output(world, thing, "on_trigger", thing, Datum::of(2));
  try {
    for (int tick = 0; tick < 3; ++tick) game->step(world);
  } catch (const Fault&) {  // NOLINT(bugprone-empty-catch): a line may set a field to what the engine refuses.
  }
}

std::vector<Bytes> wiring_seeds() {
  return seeds_of({"b.open after 20ms once if $n > 0; link.add(amount = value * 2), 3 times\n# a note\n$s = 'a;b'",
                   "\"b\".toggle\nb*?.Light.set_color('#fff')\nactivator.trigger after 0.01 s\ncaller.cancel",
                   "player.teleport(point(1, 2)); pan(b, 0.1, everyone = true); say('hi'); turn(left); wait(0.02)",
                   "pick_shuffled; start; look; fade_out; hide; b.destroy; a.Mover.speed *= 2",
                   "open if !$n, pick up; kick"});
}

}  // namespace orrery::fuzz
