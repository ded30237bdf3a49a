#include "logic/talking.hpp"

#include "orrery/archive/save.hpp"

namespace orrery::test {
namespace {

struct Amount {
  int count = 1;
};
ORRERY_DESCRIBE(Amount, count);

struct Noted {
  Text text, more;
};
ORRERY_DESCRIBE(Noted, text, more);

Status pace(const ActionCall& call, Amount& left) {
  ++call.world.edit<Stage>().steps;
  return --left.count > 0 ? Status::running : Status::success;
}

}  // namespace

std::string start_node(std::string_view body) { return concat("title: Start\n---\n", body, "\n===\n"); }

Talk::Talk(const std::string& script) {
  add_dialogue(game, "test.yarn", script);
  game.actions.add("give", [](const ActionCall& call, Amount& given) { call.world.edit<Stage>().gold += given.count; });
  game.actions.add("note", [](const ActionCall& call, Noted& noted) {
    call.world.edit<Stage>().notes.push_back(concat(noted.text, '/', noted.more));
  });
  game.actions.add("pace", pace, [](const ActionCall& call, Amount&) { ++call.world.edit<Stage>().halts; });
}

std::string Talk::errors() const { return to_string(load_dialogue(game)); }

Entity Talk::begin(Name node) {
  if (!world) {
    world.emplace(game.start());
    world->edit<DialogueRules>().saliency = Saliency::best_least_recent;
    hero = world->spawn(Player{0});
    step(joining());
  }
  return latest = start_dialogue(*world, {.node = node, .activator = hero});
}

std::string Talk::hear(std::vector<std::uint32_t> choices) {
  std::string heard;
  TickInput answer;
  for (int tick = 0; tick < 1000; ++tick) {
    step(std::exchange(answer, {}));
    if (!world->alive(latest)) break;
    if (running().prompt == 0) continue;
    heard += heard.empty() ? "" : "|";
    if (running().options.empty()) {
      heard += said(running().line);
      answer = sending(ContinueDialogue{running().prompt});
      continue;
    }
    for (char before = '['; const auto& [line, is_available] : running().options)
      heard += concat(std::exchange(before, '/'), is_available ? said(line) : concat('(', said(line), ')'));
    heard += ']';
    if (choices.empty()) break;
    answer = sending(ChooseOption{running().prompt, choices.front() - 1});
    choices.erase(choices.begin());
  }
  return heard;
}

std::string Talk::load_from(const Talk& other) {
  LoadedWorld loaded = *load_world(game, *save_world(*other.world));
  world.emplace(std::move(loaded.world));
  hero = other.hero;
  latest = other.latest;
  return loaded.dropped.empty() ? "" : to_string(loaded.dropped.front());
}

}  // namespace orrery::test
