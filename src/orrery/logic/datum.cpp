#include "orrery/logic/datum.hpp"

#include <charconv>

#include "orrery/core/read_value.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

std::string to_string(const Datum& datum) {
  switch (datum.kind) {
    case DatumKind::none: return "none";
    case DatumKind::boolean: return concat(datum.number != 0);
    case DatumKind::text: return std::string{datum.text.view()};
    case DatumKind::entity: return datum.entity ? to_string(datum.entity) : "none";
    case DatumKind::point: return concat(datum.point.x, ';', datum.point.y);
    case DatumKind::number: break;
  }
  if (math::abs(datum.number) >= 0x1p53) return concat(datum.number);
  const auto whole = static_cast<std::int64_t>(datum.number);
  if (static_cast<double>(whole) == datum.number) return concat(whole);
  return math::abs(datum.number) < 1e5 ? concat(static_cast<float>(datum.number)) : concat(datum.number);
}

std::string_view kind_name(DatumKind kind) {
  constexpr std::array names{"nothing", "a boolean", "a number", "text", "an entity", "a point"};
  return names.at(static_cast<std::size_t>(kind));
}

std::optional<double> parse_number(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  const std::string_view digits = text.substr(is_negative || text.starts_with('+') ? 1 : 0);
  if (digits.starts_with("0x") || digits.starts_with("0X")) {
    std::uint64_t bits = 0;
    const char* const end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data() + 2, end, bits, 16);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return is_negative ? -static_cast<double>(bits) : static_cast<double>(bits);
  }
  // Standard libraries differ in what else they take for a number.
  if (digits.empty() || digits.find_first_not_of("0123456789.eE+-") != digits.npos) return std::nullopt;
  const Result<double> number = read_value<double>(Value::of_text(std::string{text}));
  return number ? std::optional{*number} : std::nullopt;
}

Datum datum_of_word(std::string_view word) {
  if (word == "true" || word == "True" || word == "TRUE") return Datum::of(true);
  if (word == "false" || word == "False" || word == "FALSE") return Datum::of(false);
  const std::optional<double> number = parse_number(word);
  return number ? Datum::of(*number) : Datum::of(word);
}

bool equal(const Datum& a, const Datum& b) {
  const auto family = [](DatumKind kind) {
    return kind == DatumKind::boolean ? DatumKind::number : kind == DatumKind::none ? DatumKind::entity : kind;
  };
  return family(a.kind) == family(b.kind) && equal(a.number, b.number) && a.entity == b.entity && a.point == b.point &&
         a.text == b.text;
}

std::optional<Vec2> position_of(const World& world, const Place& place) {
  if (!place.entity) return place.point;
  const auto* transform = world.find<Transform>(place.entity);
  return transform ? std::optional{transform->position} : std::nullopt;
}

}  // namespace orrery
