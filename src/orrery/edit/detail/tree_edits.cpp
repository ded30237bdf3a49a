// The edits of a tree's nodes.

#include <algorithm>

#include "orrery/edit/detail/layout.hpp"
#include "orrery/edit/detail/tree_state.hpp"
#include "orrery/logic/detail/trees/outline.hpp"

namespace orrery::edit {
namespace tree_text {
namespace {

constexpr std::size_t none = TreeFile::none;

/// A type that is no name of XML's goes in an `ID`.
std::string_view tag_of(const TreeStep& step) {
  if (step.is_subtree) return "SubTree";
  return is_xml_name(step.type) && !trees::is_category(step.type) ? std::string_view{step.type} : "Action";
}

std::string why_bad(const TreeStep& step) {
  if (step.type.empty()) return "a node needs a type";
  for (const auto& [name, value] : step.attributes) {
    if (!is_xml_name(name)) return concat("a port's name is one word, but this is \"", name, '"');
    if (step.find(name) != &value || (name == "ID" && trees::is_category(tag_of(step))))
      return concat(step.type, " has ", name, " twice");
  }
  return {};
}

/// Without its `>`.
std::string opening_of(const TreeStep& step) {
  std::string markup = concat('<', tag_of(step));
  if (trees::is_category(tag_of(step))) markup += " ID=" + xml::in_quotes(step.type);
  for (const auto& [name, value] : step.attributes) markup += concat(' ', name, '=', xml::in_quotes(value));
  return markup;
}

/// The index that a node would have there.
std::size_t index_at(const std::vector<TreeFile::Node>& nodes, TreeFile::Slot slot) {
  const std::size_t end = slot.parent == none ? nodes.size() : nodes.at(slot.parent).end;
  std::size_t at = slot.parent == none ? 0 : slot.parent + 1;
  while (at < end && nodes[at].slot.index < slot.index) at = nodes[at].end;
  return at;
}

/// Puts lines that start with no indent in an element's place.
Splice replaced(std::string_view text, const xml::Element& element, std::string_view lines) {
  const std::string start = concat(line_end_of(text), indent_at(text, element.begin));
  return {element.begin, element.end - element.begin, with_line_starts(lines, start)};
}

}  // namespace
}  // namespace tree_text

using namespace tree_text;

Result<TreeFile::Edit> TreeFile::add(std::size_t tree, TreeFile::Slot slot, const TreeStep& step) const {
  if (std::string why = why_bad(step); !why.empty()) return state_->error(std::move(why));
  const xml::Element& parent = state_->element_of(tree, slot.parent);
  return Edit{{xml::insert_child(state_->text, parent, slot.index, opening_of(step) + "/>")},
              index_at(trees()[tree].nodes, slot)};
}

Result<TreeFile::Edit> TreeFile::wrap(std::size_t tree, std::size_t node, const TreeStep& step) const {
  if (std::string why = why_bad(step); !why.empty()) return state_->error(std::move(why));
  const std::string_view text = state_->text;
  const xml::Element whole = state_->placed.at(tree).nodes.at(node).with_comments();
  const std::string start = concat('\n', indent_step(text));
  const std::string lines = concat(opening_of(step), '>', start, with_line_starts(xml::markup_of(text, whole), start),
                                   "\n</", tag_of(step), '>');
  return Edit{{replaced(text, whole, lines)}, node};
}

Splices TreeFile::unwrap(std::size_t tree, std::size_t node) const {
  const std::string_view text = state_->text;
  const xml::Element& element = state_->element_of(tree, node);
  if (element.children.empty()) return remove(tree, node);
  const xml::Element inner{.begin = text.find_first_not_of(" \t\r\n", element.inner_begin),
                           .end = text.find_last_not_of(" \t\r\n", element.inner_end - 1) + 1};
  return {replaced(text, element, xml::markup_of(text, inner))};
}

Splices TreeFile::remove(std::size_t tree, std::size_t node) const {
  return {xml::erase(state_->text, state_->element_of(tree, node))};
}

Result<TreeFile::Edit> TreeFile::move(std::size_t tree, std::size_t node, TreeFile::Slot slot) const {
  const std::vector<Node>& nodes = trees().at(tree).nodes;
  const Node& old = nodes.at(node);
  if (slot.parent >= node && slot.parent < old.end) return state_->error("a node cannot go under itself");
  const std::size_t at = index_at(nodes, slot);
  if (slot.parent == old.slot.parent && (at == node || at == old.end)) return Edit{{}, node};
  const std::string_view text = state_->text;
  const xml::Element whole = state_->placed[tree].nodes[node].with_comments();
  return Edit{{xml::erase(text, whole),
               xml::insert_child(text, state_->element_of(tree, slot.parent), slot.index, xml::markup_of(text, whole))},
              at > node ? at - (old.end - node) : at};
}

TreeFile::Edit TreeFile::copy(std::size_t tree, std::size_t node) const {
  const Node& old = trees().at(tree).nodes.at(node);
  const std::string markup = xml::markup_of(state_->text, state_->element_of(tree, node));
  return {{xml::insert_child(state_->text, state_->element_of(tree, old.slot.parent), old.slot.index + 1, markup)},
          old.end};
}

Result<Splices> TreeFile::change(std::size_t tree, std::size_t node, const TreeStep& step) const {
  const TreeStep& old = trees().at(tree).nodes.at(node).step;
  if (std::string why = why_bad(step); !why.empty()) return state_->error(std::move(why));
  const std::string_view text = state_->text;
  const xml::Element& element = state_->element_of(tree, node);
  Splices splices;
  const auto also = [&splices](const Splices& more) { splices.insert(splices.end(), more.begin(), more.end()); };
  if (step.type != old.type || step.is_subtree != old.is_subtree) {
    const std::string_view tag = tag_of(step);
    if (tag != element.name) also(xml::rename(element, tag));
    if (trees::is_category(tag)) {
      also({xml::set_attribute(text, element, "ID", step.type)});
    } else if (trees::is_category(element.name) && !step.find("ID")) {
      also(xml::erase_attribute(text, element, "ID"));
    }
  } else if (trees::is_category(element.name) && step.find("ID")) {
    return state_->error(concat(step.type, " has ID twice"));
  }
  for (const auto& [name, value] : old.attributes) {
    const bool is_now_the_type = name == "ID" && trees::is_category(tag_of(step));
    if (!step.find(name) && !is_now_the_type) also(xml::erase_attribute(text, element, name));
  }
  for (const auto& [name, value] : step.attributes) {
    if (!old.find(name) || *old.find(name) != value) also({xml::set_attribute(text, element, name, value)});
  }
  return splices;
}

}  // namespace orrery::edit
