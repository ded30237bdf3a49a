#include "orrery/logic/surface.hpp"

#include <algorithm>

#include "orrery/core/ascii.hpp"
#include "orrery/core/math.hpp"

namespace orrery {

bool is_same_word(std::string_view a, std::string_view b) {
  return !a.empty() && std::ranges::equal(a, b, {}, ascii::lower, ascii::lower);
}

float number_in(const Value& value) {
  if (value.kind == Value::Kind::integer) return static_cast<float>(value.integer);
  if (value.kind == Value::Kind::real) return static_cast<float>(math::clamp(value.real, -1e6, 1e6));
  float digits = 0, divisor = 0;
  for (const char letter : value.text) {
    if (letter >= '0' && letter <= '9') {
      digits = digits * 10 + static_cast<float>(letter - '0');
      divisor *= 10;
    } else if (letter == '.' || letter == ',') {
      divisor = 1;
    } else if (letter != '-' && letter != ' ') {
      return 0;
    }
  }
  return (value.text.find('-') == std::string::npos ? digits : -digits) / math::max(divisor, 1.0F);
}

bool Surface::is_called(std::string_view word) const {
  return is_same_word(name.view(), word) || std::ranges::any_of(properties.items, [word](const Value& property) {
           if (property.key == "group") return is_same_word(property.text, word);
           return property.kind == Value::Kind::boolean && property.integer != 0 && is_same_word(property.key, word);
         });
}

const Value* Surface::find(std::string_view key) const {
  const auto found =
      std::ranges::find_if(properties.items, [key](const Value& each) { return is_same_word(each.key, key); });
  return found != properties.items.end() ? &*found : nullptr;
}

float Surface::number(std::string_view key) const { return find(key) ? number_in(*find(key)) : 0; }

}  // namespace orrery
