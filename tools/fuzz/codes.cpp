#include "codes.hpp"

#include <cstdlib>

#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"
#include "orrery/edit/detail/code_text.hpp"
#include "orrery/edit/level_code.hpp"

namespace orrery::fuzz {
namespace {

enum class Floor : std::int8_t { pit = -4, stone, lava = 9 };
ORRERY_DESCRIBE(Floor, pit, stone, lava);

struct Cavern {
  Text title;
  Name music;
  bool is_dark = false;
  std::int16_t depth = 0;
  std::uint64_t seed = 0;
  std::array<double, 2> winds{};
  List<List<Floor>> rows;
  List<Cavern> inner;
};
ORRERY_DESCRIBE(Cavern, title, music, is_dark, (depth, range(-100, 100)), seed, winds, rows, inner);

struct Dig {
  Vec2 at;
  std::int8_t blows = 1;
};
ORRERY_DESCRIBE(Dig, at, blows);

const Game& caves() {
  static const Game game = [] {
    Game made{"caves"};
    made.on_command<Cavern>([](World& /*world*/, Player /*player*/, const Cavern& /*cavern*/) {});
    made.on_command<Dig>([](World& world, Player /*player*/, const Dig& /*dig*/) { world.spawn(); });
    return made;
  }();
  return game;
}

edit::LevelRules cave_rules() {
  return {.level = &type_of<Cavern>(),
          .commands = {&type_of<Dig>()},
          .has_controls = true,
          .is_solved = [](const World& world) { return world.entity_count() > 1; }};
}

void try_text(std::string_view text) {
  const Result<edit::SharedLevel> shared = edit::read_level_code(caves(), cave_rules(), text);
  if (!shared) return;
  const Result<std::string> code = edit::write_level_code(caves(), cave_rules(), *shared);
  const Result<edit::SharedLevel> again = code ? edit::read_level_code(caves(), cave_rules(), *code) : code.errors();
  if (!again || hash_value(again->level) != hash_value(shared->level) || again->ticks != shared->ticks) std::abort();
  edit::Proof{caves(), cave_rules(), *shared}.run(20);
}

}  // namespace

void try_code(ByteView bytes) {
  try_text({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  std::vector<bool> bits;
  for (const std::byte five : bytes) {
    for (int bit = 5; bit-- > 0;) bits.push_back((std::to_integer<int>(five) >> bit & 1) != 0);
  }
  if (const Result<std::string> code = edit::to_code_text(caves().name, bits)) try_text(*code);
}

std::vector<Bytes> code_seeds() {
  const Cavern cavern{"Deep é", "drip.ogg", true, -7, 99, {0.5, 2}, {{Floor::pit, Floor::lava}}, {{"nook"}}};
  const std::string code = *edit::write_level_code(
      caves(), cave_rules(),
      {Any{cavern}, {{2, {5, {100}, {3, 4}}, {Any{Dig{}}}}, {7, {}, {Any{Dig{{1, 2}, -3}}}}}, 12});
  const std::string chat = "try this: " + code;
  const std::vector<bool> bits = *edit::from_code_text(caves().name, code);
  Bytes fives(bits.size() / 5);
  for (std::size_t i = 0; i < bits.size(); ++i) fives[i / 5] = fives[i / 5] << 1 | std::byte{bits[i]};
  const ByteView text = std::as_bytes(std::span{chat});
  return {fives, {text.begin(), text.end()}};
}

}  // namespace orrery::fuzz
