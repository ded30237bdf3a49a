#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "orrery/core/geometry.hpp"
#include "orrery/core/name.hpp"
#include "orrery/core/text.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

enum class DatumKind : std::uint8_t { none, boolean, number, text, entity, point };
ORRERY_DESCRIBE(DatumKind, none, boolean, number, text, entity, point);

/// What an expression gives, a variable holds and a signal carries. The fields that its kind does not use are zero.
struct Datum {
  DatumKind kind = DatumKind::none;
  double number = 0;  ///< Always finite. Also a boolean, as 0 or 1.
  Entity entity;
  Vec2 point;
  Text text;

  static Datum of(bool value) { return {.kind = DatumKind::boolean, .number = value ? 1.0 : 0.0}; }
  template <class Number>
    requires std::is_arithmetic_v<Number>
  static Datum of(Number value) {
    return {.kind = DatumKind::number, .number = static_cast<double>(value)};
  }
  static Datum of(std::string_view value) { return {.kind = DatumKind::text, .text = value}; }
  static Datum of(const char* value) { return of(std::string_view{value}); }
  static Datum of(const std::string& value) { return of(std::string_view{value}); }
  static Datum of(const Text& value) { return of(value.view()); }
  static Datum of(Name value) { return of(value.view()); }
  static Datum of(Entity value) { return {.kind = DatumKind::entity, .entity = value}; }
  static Datum of(Vec2 value) { return {.kind = DatumKind::point, .point = value}; }
  static Datum of(Datum value) { return value; }

  /// All is true but nothing, false, 0, empty text and no entity.
  bool is_true() const { return number != 0 || entity || !text.empty() || kind == DatumKind::point; }

  /// Whether they are the very same. An expression's `==` is `equal`.
  bool operator==(const Datum&) const = default;
};
ORRERY_DESCRIBE(Datum, kind, number, entity, point, text);

/// As a player would read it: 3, 0.25, true, or the text itself. A fraction has a float's digits.
std::string to_string(const Datum& datum);
/// "a number", "text" and so on, for messages.
std::string_view kind_name(DatumKind kind);

/// The finite number that the whole text spells, as 12, -0.5, +1e3 or 0x1f do.
std::optional<double> parse_number(std::string_view text);
/// A number or a boolean if the word spells one, and otherwise its text.
Datum datum_of_word(std::string_view word);

/// Numbers below 2^24 are equal if they are the same float, so that 0.1 + 0.2 is 0.3, and so is a field that holds it.
inline bool equal(double a, double b) {
  return a == b || (math::abs(a) < 0x1p24 && math::abs(b) < 0x1p24 && static_cast<float>(a) == static_cast<float>(b));
}
/// A boolean equals 0 or 1, and nothing equals no entity. Other kinds never equal each other.
bool equal(const Datum& a, const Datum& b);

/// The source of an expression, as a field: `condition = "$keys > 0"`. It is checked when its file loads.
struct Formula {
  Name source;

  bool empty() const { return source.empty(); }
};
ORRERY_DESCRIBE(Formula, source);

/// An action's argument that is an entity, wherever it goes, or else a fixed point. Data gives a name, an entity or a
/// point for it.
struct Place {
  Entity entity;
  Vec2 point;

  /// What data gives when its entity is not there, and the default for an argument that may be left out.
  static constexpr Place nowhere() { return {{UINT32_MAX, UINT32_MAX}}; }
  bool operator==(const Place&) const = default;
};
ORRERY_DESCRIBE(Place, entity, point);

class World;
/// None once its entity is gone, or if that has no Transform.
std::optional<Vec2> position_of(const World& world, const Place& place);

}  // namespace orrery
