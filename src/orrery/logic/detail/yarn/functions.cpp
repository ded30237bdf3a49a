// Yarn's functions that the `expressions` feature lacks.

#include <algorithm>

#include "orrery/core/ascii.hpp"
#include "orrery/logic/detail/yarn/runner.hpp"
#include "orrery/logic/detail/yarn/text.hpp"
#include "orrery/logic/vocabulary.hpp"

namespace orrery::yarn {
namespace {

double visits_of(const World& world, Name title) {
  const Node* node = program_of(world).find_node(title);
  return node ? count_of(world, node->visits) : 0;
}

/// A cache that is empty between calls: the groups that are being asked, since their conditions may ask in turn.
struct Asking {
  List<Name> groups;
  int asked = 0;
};

bool has_any_content(const Scope& scope, Name title) {
  constexpr std::size_t deepest = 8;
  constexpr int most_asked = 1000;
  const Node* node = program_of(scope.world).find_node(title);
  if (!node || node->steps[1].kind != Step::Kind::members) return node != nullptr;

  auto& asking = scope.world.cache<Asking>();
  if (asking.groups.empty()) asking.asked = 0;
  if (asking.groups.contains(title) || asking.groups.size() == deepest || ++asking.asked > most_asked) {
    report(scope, {std::string{node->file.view()},
                   node->steps[1].line,
                   {},
                   concat("has_any_content goes round in a circle, or too deep, at ", title)});
    return false;
  }
  struct Question {
    List<Name>& groups;
    ~Question() { groups.pop_back(); }
  };
  asking.groups.push_back(title);
  const Question question{asking.groups};
  return std::ranges::any_of(node->steps[1].items, [&](const Item& item) { return is_open(item.gate, scope); });
}

struct NumberForm {
  std::size_t least_whole = 1, least_places = 0, most_places = 0;
  bool has_commas = false, is_percent = false;
};

/// As .NET has them: F2, N0, D3 and P1, or a pattern such as 0.0# or #,##0.
std::optional<NumberForm> number_form(std::string_view text) {
  constexpr std::size_t most_digits = 15;
  if (text.empty() || text.size() > most_digits) return std::nullopt;
  if (text.find_first_not_of("0#.,") == text.npos) {
    const std::string_view whole = text.substr(0, text.find('.')), places = text.substr(whole.size());
    const auto zeros = [](std::string_view part) { return static_cast<std::size_t>(std::ranges::count(part, '0')); };
    return NumberForm{zeros(whole), zeros(places), places.empty() ? 0 : places.size() - 1,
                      whole.find(',') != whole.npos};
  }
  const char letter = ascii::lower_case(text)[0];
  const std::optional<double> given = text.size() == 1 ? (letter == 'd' ? 1 : 2) : parse_number(text.substr(1));
  if (!given || *given < 0 || *given > most_digits) return std::nullopt;
  const auto digits = static_cast<std::size_t>(*given);
  if (letter == 'd') return NumberForm{digits};
  if (letter != 'f' && letter != 'n' && letter != 'p') return std::nullopt;
  return NumberForm{1, digits, digits, letter != 'f', letter == 'p'};
}

std::string formatted(const Datum& value, std::string_view specifier) {
  const std::optional<NumberForm> form = number_form(specifier);
  if (!form || value.kind != DatumKind::number) return to_string(value);
  double scaled = math::abs(value.number) * (form->is_percent ? 100 : 1);
  for (std::size_t i = 0; i < form->most_places; ++i) scaled *= 10;
  if (scaled >= 0x1p63) return to_string(value);

  const auto rounded = static_cast<std::uint64_t>(__builtin_round(scaled));
  std::string whole = concat(rounded);
  whole.insert(0, std::max(form->least_whole + form->most_places, whole.size()) - whole.size(), '0');
  std::string places = whole.substr(whole.size() - form->most_places);
  whole.resize(whole.size() - places.size());
  while (places.size() > form->least_places && places.ends_with('0')) places.pop_back();
  for (std::size_t end = whole.size(); form->has_commas && end > 3; end -= 3) whole.insert(end - 3, ",");
  return concat(value.number < 0 && rounded != 0 ? "-" : "", whole, places.empty() ? "" : ".", places,
                form->is_percent ? "%" : "");
}

std::string format(std::string_view pattern, const Datum& value) {
  std::string text;
  while (!pattern.empty() && text.size() <= script::most_text_bytes) {
    if (take(pattern, "{0}")) {
      text += to_string(value);
    } else if (take(pattern, "{0:")) {
      text += formatted(value, take_while(pattern, [](char c) { return c != '}'; }));
      take(pattern, "}");
    } else {
      text += pattern.front();
      pattern.remove_prefix(pattern.starts_with("{{") || pattern.starts_with("}}") ? 2 : 1);
    }
  }
  return text;
}

}  // namespace

void add_functions(Game& game) {
  add_function(game, "visited", "Whether a dialogue has run that node and left it.",
               [](const World& world, Name title) { return visits_of(world, title) > 0; });
  add_function(game, "visited_count", "How often that has happened.", visits_of);
  add_function(game, "has_any_content", "Whether that node, or any node of that group, could run now.",
               has_any_content);
  add_function(game, "format", "The text, with the value in place of `{0}`, `{0:F2}`, `{0:N0}` or `{0:00}`.", format);
}

}  // namespace orrery::yarn
