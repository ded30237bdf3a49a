#include "orrery/editor/detail/tree/layout.hpp"

#include <algorithm>

#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor::tree {
namespace {

using edit::TreeFile;

constexpr std::size_t most_details = 3, most_letters = 80;

Card card_of(const edit::TreeStep& step) {
  const std::string* name = step.find("name");
  const bool is_named = name && !name->empty() && *name != step.type;
  Card card{is_named ? *name : step.type};
  if (is_named) card.details.push_back(step.type);
  for (const auto& [key, value] : step.attributes) {
    if (key == "name" || key == "_uid" || key == "_fullpath" || key == "_description" || value.empty()) continue;
    std::string line = key == "code" ? value : concat(key, ": ", value);
    std::ranges::replace(line, '\n', ' ');
    if (card.details.size() < most_details) {
      card.details.push_back(std::move(line));
    } else {
      card.details.back() += ", " + line;
    }
  }

  const auto width_of = [](const std::string& words) {
    return ImGui::CalcTextSize(words.data(), words.data() + math::min(words.size(), most_letters)).x;
  };
  float width = width_of(card.title);
  for (const std::string& line : card.details) width = math::max(width, width_of(line) * detail_scale);
  const float lines = static_cast<float>(card.details.size()) * detail_height + (card.details.empty() ? 0 : 0.2F);
  card.box.max = {math::clamp(width + 2, 2.5F * em(), 15 * em()) + (2 * card_margin + 0.2F) * em(),
                  (title_height + lines) * em()};
  return card;
}

}  // namespace

std::vector<Card> lay_out(std::span<const TreeFile::Node> nodes) {
  const float gap = 0.4F * em();
  std::vector<Card> cards(nodes.size());
  std::vector<float> children_heights(nodes.size());
  const auto height_of = [&](std::size_t i) { return math::max(cards[i].box.size().y + gap, children_heights[i]); };
  for (std::size_t i = nodes.size(); i-- > 0;) {
    cards[i] = card_of(nodes[i].step);
    if (nodes[i].slot.parent != TreeFile::none) children_heights[nodes[i].slot.parent] += height_of(i);
  }

  // Each node has a band of its own, which its children share out.
  std::vector<float> next_tops(nodes.size());
  float next_top = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const std::size_t parent = nodes[i].slot.parent;
    float& top = parent == TreeFile::none ? next_top : next_tops[parent];
    const float left = parent == TreeFile::none ? 0 : cards[parent].box.max.x + column_gap * em(),
                height = height_of(i);
    const Vec2 size = cards[i].box.size();
    cards[i].box = Box::at({left, top + (height - size.y) / 2}, size);
    cards[i].extent = Box::at({left, top}, {size.x, height});
    next_tops[i] = top + (height - children_heights[i]) / 2;
    top += height;
  }
  for (std::size_t i = nodes.size(); i-- > 0;) {
    if (const std::size_t parent = nodes[i].slot.parent; parent != TreeFile::none)
      cards[parent].extent.max.x = math::max(cards[parent].extent.max.x, cards[i].extent.max.x);
  }
  return cards;
}

}  // namespace orrery::editor::tree
