#include "scripts.hpp"

#include <cstdio>
#include <cstdlib>

#include "orrery/archive/save.hpp"
#include "orrery/content/dialogue_files.hpp"
#include "orrery/logic/detail/yarn/program.hpp"
#include "orrery/logic/wording.hpp"
#include "orrery/world/game.hpp"

namespace orrery::fuzz {
namespace {

struct Nod {
  int ticks = 2;
  Text how;
};
ORRERY_DESCRIBE(Nod, ticks, how);

void read_aloud(const World& world, const SpokenLine& line) {
  const Wording wording = wording_of(world.content(), line, "ru");
  (void)wording.speech();
  for (const Markup& each : wording.markup) {
    if (each.begin > each.end || each.end > wording.text.size()) std::abort();
  }
}

void play(const Game& game, Name node) {
  World world = game.start();
  const Entity running = start_dialogue(world, {node, world.spawn()});
  TickInput input;
  input.of(Player{}).join = true;
  // A loop costs a whole budget a tick for each dialogue that is in it.
  for (std::uint32_t tick = 0; tick < 12 && world.alive(running) && world.entity_count() < 8; ++tick) {
    input.of(Player{}).commands = {Any{ContinueDialogue{}}, Any{ChooseOption{0, tick % 3}}};
    game.step(world, input);
    if (tick % 4 != 1) continue;
    const Result<LoadedWorld> again = load_world(game, *save_world(world, {.compress = false}));
    if (again && again->world.checksum() == world.checksum()) continue;
    std::fprintf(stderr, "a dialogue does not survive being saved: %s\n", to_string(again.errors()).c_str());
    std::abort();
  }
}

}  // namespace

void try_yarn(ByteView bytes) {
  const std::string_view text{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  const std::string_view script = text.substr(0, text.find('\f'));
  Game game{"yarn"};
  add_dialogue(game, "fuzz.yarn", std::string{script});
  if (script.size() < text.size()) add_translation(game, "ru", std::string{text.substr(script.size() + 1)});
  if (script.starts_with('#')) host_dialogue(game);
  game.actions.add("nod",
                   [](const ActionCall&, Nod& nod) { return nod.ticks-- % 3 > 0 ? Status::running : Status::success; });
  game.on<LineShown>([](World& world, const LineShown& shown) { read_aloud(world, shown.line); });
  if (!load_dialogue(game).empty()) return;
  const std::vector<yarn::Node>& nodes = game.content.get<yarn::Program>(yarn::piece_name()).nodes;
  for (std::size_t i = 0; i < nodes.size() && i < 4; ++i) play(game, nodes[i].name);
}

std::vector<Bytes> yarn_seeds() {
  const std::string script = R"(title: A
auto: 0.02
cutscene: true
---
<<enum E>>
<<case X = "x">>
<<case Y = "y">>
<<endenum>>
<<declare $e = E.X as E>>
<<declare $n = -1.5>>
<<declare $big = $n * 2 >= 3 xor not visited("B")>>
Ann: [wave=2 a="b"]{$n}[/wave] [plural value={$n} one="% a" other=b/] \[ \# [nomarkup][[/nomarkup] #line:a #auto:0
-> {format("{0:N1}", $n)} <<once if $e == .X>>
  <<set $n += dice(3)>>
  => a <<if $big>>
  => [select value={$e} x=1/] // why
    <<nod 2 how="a {$e}">>
-> b #line:b
  <<detour {"B"}>>
<<if has_any_content("B")>>
  <<talk B>>
<<elseif self.Transform.position.x > 0>>
  <<call random()>>
<<else>>
  <<stop>>
<<endif>>
<<once>>
b #shadow:b
<<endonce>>
<<set_saliency best>>
<<jump B>>
===
title: B
subtitle: C
when: once if $n lt 9
tracking: always
---
<<start_dialogue A>>
<<return>>
===
)";
  std::vector<Bytes> seeds;
  for (const std::string& text : {script, "#tag\n" + script + "title: C\n---\n<<go {far($n) + 1}>>\n===",
                                  script + "\fid;text\nline:a;\"Аня: {0} [ordinal value={1} few=\"\"%\"\"/]\"\n"}) {
    const ByteView view = std::as_bytes(std::span{text});
    seeds.emplace_back(view.begin(), view.end());
  }
  return seeds;
}

}  // namespace orrery::fuzz
