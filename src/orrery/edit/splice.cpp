#include "orrery/edit/splice.hpp"

#include <algorithm>
#include <tuple>

#include "orrery/core/error.hpp"

namespace orrery::edit {

std::string spliced(std::string_view text, const Splices& splices, Splices* undo) {
  std::vector<const Splice*> order;
  std::size_t most = text.size();
  for (const Splice& splice : splices) most += order.emplace_back(&splice)->text.size();
  std::ranges::sort(order, {}, [](const Splice* splice) { return std::tuple{splice->at, splice->count > 0, splice}; });
  std::string result;
  result.reserve(most);
  Splices back;
  std::size_t done = 0;
  for (const Splice* each : order) {
    const Splice& splice = *each;
    require(splice.at >= done && splice.at <= text.size() && splice.count <= text.size() - splice.at,
            "splices must lie within the text, and must not overlap");
    result += text.substr(done, splice.at - done);
    const std::string_view old = text.substr(splice.at, splice.count);
    // Neighbours are undone as one, since their order could not be told from their places.
    if (undo && (back.empty() || splice.at > done)) back.push_back({result.size()});
    if (undo) {
      back.back().count += splice.text.size();
      back.back().text += old;
    }
    result += splice.text;
    done = splice.at + splice.count;
  }
  result += text.substr(done);
  if (undo) *undo = std::move(back);
  return result;
}

Splices difference(std::string_view before, std::string_view after) {
  if (before == after) return {};
  const auto start = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  before.remove_prefix(start);
  after.remove_prefix(start);
  const auto end = static_cast<std::size_t>(
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin());
  return {{start, before.size() - end, std::string{after.substr(0, after.size() - end)}}};
}

std::string_view line_end_of(std::string_view text) {
  const std::size_t end = text.find('\n');
  return end != text.npos && end > 0 && text[end - 1] == '\r' ? "\r\n" : "\n";
}

int line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::size_t line_start(std::string_view text, std::size_t offset) { return text.substr(0, offset).rfind('\n') + 1; }

std::string_view indent_at(std::string_view text, std::size_t offset) {
  const std::string_view line = text.substr(line_start(text, offset));
  return line.substr(0, line.find_first_not_of(" \t"));
}

}  // namespace orrery::edit
