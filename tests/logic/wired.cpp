#include "wired.hpp"

namespace orrery::test {
namespace {

struct Noted {
  Datum value, more;
};
ORRERY_DESCRIBE(Noted, value, more);

}  // namespace

void with_notes(Game& game) {
  game.add(stock_parts);
  game.actions.add("note", [](const ActionCall& call, const Noted& noted) {
    const std::string more = noted.more.kind == DatumKind::none ? "" : ' ' + to_string(noted.more);
    call.world.edit<Notes>().lines.push_back(to_string(noted.value) + more);
  });
  game.on<LogicError>([](World& world, const LogicError& event) {
    world.edit<Notes>().lines.push_back("error: " + event.error.message);
  });
}

std::vector<std::string> take_notes(World& world) {
  std::vector<std::string> lines;
  for (const Text& line : std::exchange(world.edit<Notes>().lines, {})) lines.emplace_back(line.view());
  return lines;
}

void Wired::send(std::string_view line, Entity activator) {
  const Entity sender = world.spawn(parts::Relay{});
  connect(world, sender, "on_trigger", line);
  fire_output(world, sender, "on_trigger", activator);
  run(1);
}

void Wired::watch(Entity entity, std::initializer_list<const char*> outputs) {
  for (const char* output : outputs) connect(world, entity, output, concat("note('", output, "', value)"));
}

}  // namespace orrery::test
