#include "orrery/core/message.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <vector>

#include "orrery/core/ascii.hpp"

namespace orrery {
namespace {

template <class T>
void append_digits(std::string& text, T number) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

/// Edits that turn `a` into `b`, ignoring case. Swapping two neighbours counts as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const bool is_alike = ascii::lower(a[i - 1]) == ascii::lower(b[j - 1]);
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (is_alike ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

void detail::append_number(std::string& text, std::int64_t number) { append_digits(text, number); }
void detail::append_number(std::string& text, std::uint64_t number) { append_digits(text, number); }
void detail::append_number(std::string& text, float number) { append_digits(text, number); }
void detail::append_number(std::string& text, double number) { append_digits(text, number); }

std::string did_you_mean(std::string_view given, std::span<const std::string_view> choices) {
  constexpr std::size_t longest_compared = 256;
  if (given.size() > longest_compared) return {};
  std::string_view best;
  std::size_t best_distance = std::clamp<std::size_t>(given.size() / 3, 1, 3) + 1;
  for (const std::string_view choice : choices) {
    if (choice.size() >= given.size() + best_distance || given.size() >= choice.size() + best_distance) continue;
    if (const std::size_t distance = edit_distance(given, choice); distance < best_distance) {
      best = choice;
      best_distance = distance;
    }
  }
  return best.empty() ? std::string{} : concat("; did you mean ", best, "?");
}

}  // namespace orrery
