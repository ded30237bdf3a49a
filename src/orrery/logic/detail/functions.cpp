// The `expressions` feature.

#include "orrery/core/reflect.hpp"
#include "orrery/logic/detail/compiled.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/scene.hpp"
#include "orrery/scene/transform.hpp"

namespace orrery {
namespace {

// IEEE 754 fixes the results of these.
double round_down(double number) { return __builtin_floor(number); }
double round_up(double number) { return __builtin_ceil(number); }
double whole_part(double number) { return __builtin_trunc(number); }
double round_nearest(double number) { return __builtin_round(number); }

double round_places(double number, int places) {
  double scale = 1;
  for (int i = 0; i < math::min(places, 15); ++i) scale *= 10;
  return round_nearest(number * scale) / scale;
}

void add_arithmetic(Game& game) {
  add_function(game, "min", "The lesser.", [](double a, double b) { return math::min(a, b); });
  add_function(game, "max", "The greater.", [](double a, double b) { return math::max(a, b); });
  add_function(game, "clamp", "The first, kept from the second to the third.",
               [](double number, double low, double high) { return math::clamp(number, low, high); });
  add_function(game, "abs", "Without its sign.", [](double number) { return math::abs(number); });
  add_function(game, "sqrt", "The square root.", [](double number) { return __builtin_sqrt(number); });
  add_function(game, "pow", "The first to the power of the second, as a float.",
               [](float base, float power) { return math::pow(base, power); });
  add_function(game, "round", "The nearest whole number; a half goes away from zero.", round_nearest);
  add_function(game, "round_places", "Rounded to so many decimal places.", round_places);
  add_function(game, "floor", "Rounded down.", round_down);
  add_function(game, "ceil", "Rounded up.", round_up);
  add_function(game, "int", "Rounded towards zero.", whole_part);
  add_function(game, "inc", "The next whole number above.", [](double number) { return round_down(number) + 1; });
  add_function(game, "dec", "The next whole number below.", [](double number) { return round_up(number) - 1; });
  add_function(game, "decimal", "What follows the decimal point.",
               [](double number) { return number - whole_part(number); });
}

void add_conversions(Game& game) {
  const auto as_text = [](const Datum& datum) { return to_string(datum); };
  add_function(game, "string", "As text.", as_text);
  add_function(game, "format_invariant", "As text, with a dot for the decimal point.", as_text);
  add_function(game, "number", "The number that it spells, or 0; true is 1.", [](const Datum& datum) {
    return datum.kind == DatumKind::text ? datum_of_word(datum.text).number : datum.number;
  });
  add_function(game, "bool", "Whether it is true. Text that spells false or 0 is not.", [](const Datum& datum) {
    return datum.kind == DatumKind::text ? datum_of_word(datum.text).is_true() : datum.is_true();
  });
}

void add_chance(Game& game) {
  add_function(game, "random", "From 0 up to 1.", [](World& world) { return world.random().unit(); });
  add_function(game, "random_range", "A whole number from one to the other, both included.",
               [](World& world, int a, int b) { return world.random().between(math::min(a, b), math::max(a, b)); });
  add_function(game, "random_range_float", "From one up to the other.", [](World& world, double a, double b) {
    return a + (b - a) * static_cast<double>(world.random().unit());
  });
  add_function(game, "dice", "A whole number from 1 to so many.",
               [](World& world, int sides) { return world.random().between(1, math::max(sides, 1)); });
  add_function(game, "chance", "True with this probability, from 0 to 1.",
               [](World& world, float probability) { return world.random().chance(probability); });
}

void add_worldly(Game& game) {
  add_function(game, "find", "The entity of that name, or none.",
               [](const Scope& scope, Name name) { return entity_called(scope, name); });
  add_function(game, "count", "How many entities of the level have that name, which may end in `*`.",
               [](const Scope& scope, std::string_view name) {
                 const bool is_prefix = name.ends_with('*');
                 if (is_prefix) name.remove_suffix(1);
                 return all_named(scope.world, scope.level(), name, is_prefix).size();
               });
  add_function(game, "alive", "Whether it still exists.",
               [](const World& world, Entity entity) { return world.alive(entity); });
  add_function(game, "name", "Its name, or empty text.", [](const World& world, Entity entity) {
    const auto* named = world.find<Named>(entity);
    return named ? named->name : Name{};
  });
  add_function(game, "parent", "Its parent, or none.", [](const World& world, Entity entity) {
    return world.alive(entity) ? world.parent_of(entity) : Entity{};
  });
  add_function(game, "point", "The point with this x and y.", [](float x, float y) { return Vec2{x, y}; });
  add_function(game, "position", "Where an entity is.", [](Vec2 point) { return point; });
  add_function(game, "distance", "In pixels, between two points or entities.",
               [](Vec2 a, Vec2 b) { return length(a - b); });
  add_function(game, "seconds", "The time since the game began.",
               [](const World& world) { return static_cast<double>(world.tick()) / world.tick_rate(); });
}

std::uint64_t hash_of_globals(const script::Globals& globals) {
  std::uint64_t hash = 1;
  for (const auto& [name, global] : globals.entries) {
    hash = mix(mix(hash, hash_text(name)), mix(hash_value(global.initial), global.formula.hash()));
  }
  return hash;
}

}  // namespace

void expressions(Game& game) {
  using namespace script;
  game.add(scene);
  game.content.add({}, Compiled<Expression>{});
  game.content.set_loader<Globals>(
      [](const Content& content, Name /*name*/) { return Vocabulary::of(content).all_variables(content); });
  game.content.set_fingerprint<Globals>("variables", hash_of_globals);
  add_check<Formula>(game, [](const Formula& formula, const Compiling& compiling) {
    const Result<Syntax> syntax = formula.empty() ? Syntax{} : parse(formula.source.view());
    return syntax ? Expression::compile_condition(*syntax, compiling).errors() : syntax.errors();
  });
  add_arithmetic(game);
  add_conversions(game);
  add_chance(game);
  add_worldly(game);
}

}  // namespace orrery
