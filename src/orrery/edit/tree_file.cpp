// A file's trees and their ports. The edits of nodes are in detail/tree_edits.cpp.

#include "orrery/edit/tree_file.hpp"

#include <algorithm>
#include <set>

#include "orrery/core/ascii.hpp"
#include "orrery/edit/detail/layout.hpp"
#include "orrery/edit/detail/tree_state.hpp"
#include "orrery/logic/detail/trees/outline.hpp"

namespace orrery::edit {
namespace tree_text {
namespace {

constexpr std::string_view main_attribute = "main_tree_to_execute", opening = "<!--", closing = "-->";
constexpr std::string_view blanks = " \t\r\n";

TreeStep step_of(const xml::Element& element) {
  const bool has_id = trees::is_category(element.name);
  TreeStep step{
      has_id ? element.attribute("ID").value_or("") : std::string{element.name}, {}, element.name == "SubTree"};
  for (const xml::Element::Attribute& attribute : element.attributes) {
    if (!has_id || attribute.name != "ID")
      step.attributes.push_back({std::string{attribute.name}, *element.attribute(attribute.name)});
  }
  return step;
}

/// Where the comments start that have lines of their own just above `at`, and lie after `from`.
std::size_t comments_above(std::string_view text, std::size_t from, std::size_t at) {
  for (;;) {
    std::string_view gap = text.substr(from, at - from);
    gap = gap.substr(0, gap.find_last_not_of(blanks) + 1);
    const std::size_t start = gap.ends_with(closing) ? gap.rfind(opening) : gap.npos;
    if (start == gap.npos || !lone_indent(text, from + start)) return at;
    at = from + start;
  }
}

std::size_t comment_after(std::string_view text, std::size_t at) {
  const std::size_t start = std::min(text.find_first_not_of(" \t", at), text.size());
  return text.substr(start).starts_with(opening) ? text.find(closing, start + opening.size()) + closing.size() : at;
}

/// The words of the comments that a text consists of.
std::string words_in(std::string_view comments) {
  std::string words;
  for (std::size_t at = 0; (at = comments.find_first_not_of(blanks, at)) != comments.npos;) {
    const std::string_view rest = comments.substr(at);
    const bool is_sign = rest.starts_with(opening) || rest.starts_with(closing);
    const std::string_view word = is_sign ? (rest.starts_with(opening) ? opening : closing)
                                          : rest.substr(0, std::min(rest.find_first_of(blanks), rest.find(closing)));
    if (!is_sign) words += concat(words.empty() ? "" : " ", word);
    at += word.size();
  }
  return words;
}

std::string tree_markup(std::string_view id, std::string_view step) {
  return concat("<BehaviorTree ID=", xml::in_quotes(id), ">\n", step, "<Sequence/>\n</BehaviorTree>");
}

}  // namespace

bool is_xml_name(std::string_view name) {
  const auto starts = [](char c) { return c == '_' || ascii::is_letter(c) || (c & 0x80); };
  const auto follows = [&](char c) { return starts(c) || ascii::is_digit(c) || c == '.' || c == '-' || c == ':'; };
  return !name.empty() && starts(name[0]) && std::ranges::all_of(name, follows);
}

}  // namespace tree_text

using namespace tree_text;

const std::string* TreeStep::find(std::string_view name) const {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found != attributes.end() ? &found->value : nullptr;
}

std::optional<std::size_t> TreeFile::Tree::node_on_line(int number) const {
  const auto found = std::ranges::lower_bound(nodes, number, {}, &Node::line);
  const auto index = static_cast<std::size_t>(found - nodes.begin());
  if (found != nodes.end() && found->line == number) return index;
  return index > 0 ? std::optional{index - 1} : std::nullopt;
}

/// Reads trees in the order of the file, so that each line is counted once.
class TreeFile::State::Reader {
 public:
  explicit Reader(State& state) : state_(state) {}

  void add_tree(const xml::Element& element) {
    state_.trees.push_back({element.attribute("ID").value_or(""), line_of(element.begin)});
    state_.placed.push_back({&element});
    add_children(element, none, 0);
    state_.trees.back().last_line = line_of(element.end);
  }

 private:
  int line_of(std::size_t at) {
    line_ += line_at(state_.text.substr(counted_), at - counted_) - 1;
    counted_ = at;
    return line_;
  }

  void add_children(const xml::Element& parent, std::size_t parent_node, int depth) {
    const std::string_view all = state_.text;
    std::vector<Node>& nodes = state_.trees.back().nodes;
    std::size_t from = parent.inner_begin, index = 0;
    for (const xml::Element& element : parent.children) {
      const Placed own{&element, comments_above(all, from, element.begin), comment_after(all, element.end)};
      const std::string comment = words_in(
          concat(all.substr(own.begin, element.begin - own.begin), all.substr(element.end, own.end - element.end)));
      const std::size_t node = nodes.size();
      nodes.push_back({step_of(element),
                       {parent_node, index++},
                       0,
                       element.children.size(),
                       depth,
                       line_of(element.begin),
                       comment});
      state_.placed.back().nodes.push_back(own);
      add_children(element, node, depth + 1);
      nodes[node].end = nodes.size();
      from = own.end;
    }
  }

  State& state_;
  std::size_t counted_ = 0;
  int line_ = 1;
};

Result<TreeFile> TreeFile::parse(std::string_view text, Name file) {
  Result<xml::Element> root = xml::parse(text, file);
  if (!root) return root.errors();
  auto state = std::make_shared<State>(State{text, file, *std::move(root)});
  if (state->root.name != "root") return state->error(R"(a tree's file starts with <root BTCPP_format="4">)");
  State::Reader reader{*state};
  for (const xml::Element& element : state->root.children) {
    if (element.name == "BehaviorTree") reader.add_tree(element);
  }
  const TreeFile made{state};
  for (const xml::Element& models : state->root.children) {
    if (models.name != "TreeNodesModel") continue;
    for (const xml::Element& model : models.children) {
      const auto tree = model.name == "SubTree" ? made.find_tree(model.attribute("ID").value_or("")) : std::nullopt;
      if (!tree || state->placed[*tree].model) continue;
      state->placed[*tree].model = &model;
      for (const xml::Element& port : model.children)
        state->trees[*tree].ports.push_back(
            {port.attribute("name").value_or(""), port.attribute("default").value_or("")});
    }
  }
  return made;
}

Result<std::string> TreeFile::blank(std::string_view id) {
  if (const std::optional<Error> error = State{}.why_no_id(id)) return *error;
  return concat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<root BTCPP_format=\"4\">\n  ",
                with_line_starts(tree_markup(id, "  "), "\n  "), "\n</root>\n");
}

const std::vector<TreeFile::Tree>& TreeFile::trees() const { return state_->trees; }

std::optional<std::size_t> TreeFile::find_tree(std::string_view id) const {
  const auto found = std::ranges::find(trees(), id, &Tree::id);
  return found != trees().end() ? std::optional{static_cast<std::size_t>(found - trees().begin())} : std::nullopt;
}

std::optional<std::size_t> TreeFile::main_tree() const {
  if (const std::string named = state_->root.attribute(main_attribute).value_or(""); !named.empty())
    return find_tree(named);
  std::set<std::string_view> unused;
  for (const Tree& tree : trees()) unused.insert(tree.id);
  for (const Tree& tree : trees()) {
    for (const Node& node : tree.nodes) {
      if (node.step.is_subtree) unused.erase(node.step.type);
    }
  }
  return unused.size() == 1 ? find_tree(*unused.begin()) : std::nullopt;
}

std::vector<std::string> TreeFile::includes() const {
  std::vector<std::string> paths;
  for (const xml::Element& element : state_->root.children) {
    if (element.name == "include") paths.push_back(element.attribute("path").value_or(""));
  }
  return paths;
}

std::optional<Error> TreeFile::State::why_no_id(std::string_view id) const {
  if (!is_xml_name(id)) return error("a tree's name is one word of letters, digits and _, with no digit first");
  if (std::ranges::count(trees, id, &Tree::id) > 0) return error(concat("there already is a tree called ", id));
  return std::nullopt;
}

Result<Splices> TreeFile::add_tree(std::string_view id) const {
  if (const std::optional<Error> error = state_->why_no_id(id)) return *error;
  const std::string_view text = state_->text;
  const xml::Element& root = state_->root;
  Splices splices;
  if (const std::optional<std::size_t> main = main_tree(); main && root.attribute(main_attribute) != trees()[*main].id)
    splices.push_back(xml::set_attribute(text, root, main_attribute, trees()[*main].id));
  const std::size_t index =
      trees().empty() ? none : static_cast<std::size_t>(state_->placed.back().element - root.children.data()) + 1;
  splices.push_back(xml::insert_child(text, root, index, tree_markup(id, indent_step(text))));
  return splices;
}

Result<Splices> TreeFile::rename_tree(std::size_t tree, std::string_view id) const {
  const std::string& old = trees().at(tree).id;
  if (id == old) return Splices{};
  if (const std::optional<Error> error = state_->why_no_id(id)) return *error;
  Splices splices;
  const auto rename = [&](const xml::Element* element, std::string_view attribute) {
    if (element) splices.push_back(xml::set_attribute(state_->text, *element, attribute, id));
  };
  if (state_->root.attribute(main_attribute) == old) rename(&state_->root, main_attribute);
  rename(state_->placed[tree].element, "ID");
  rename(state_->placed[tree].model, "ID");
  for (std::size_t user = 0; user < trees().size(); ++user) {
    for (std::size_t node = 0; node < trees()[user].nodes.size(); ++node) {
      const TreeStep& step = trees()[user].nodes[node].step;
      if (step.is_subtree && step.type == old) rename(&state_->element_of(user, node), "ID");
    }
  }
  return splices;
}

Result<Splices> TreeFile::set_port(std::size_t tree, std::string_view name,
                                   std::optional<std::string_view> usual) const {
  const std::string_view text = state_->text, step = indent_step(text);
  const xml::Element* model = state_->placed.at(tree).model;
  const std::vector<TreeStep::Attribute>& ports = trees()[tree].ports;
  if (const auto old = std::ranges::find(ports, name, &TreeStep::Attribute::name); old != ports.end()) {
    const xml::Element& port = model->children[static_cast<std::size_t>(old - ports.begin())];
    if (!usual) return Splices{xml::erase(text, port)};
    if (*usual == old->value) return Splices{};
    return usual->empty() ? xml::erase_attribute(text, port, "default")
                          : Splices{xml::set_attribute(text, port, "default", *usual)};
  }
  if (!usual) return Splices{};
  if (!is_xml_name(name)) return state_->error("an entry's name is one word of letters, digits and _");
  std::string markup = concat("<input_port name=", xml::in_quotes(name),
                              usual->empty() ? "" : " default=" + xml::in_quotes(*usual), "/>");
  const auto enclose = [&](std::string_view tag, const std::string& attributes) {
    markup = concat('<', tag, attributes, ">\n", step, with_line_starts(markup, concat('\n', step)), "\n</", tag, '>');
  };
  const xml::Element* parent = model ? model : state_->root.child("TreeNodesModel");
  if (!model) enclose("SubTree", " ID=" + xml::in_quotes(trees()[tree].id));
  if (!parent) enclose("TreeNodesModel", "");
  return Splices{xml::insert_child(text, parent ? *parent : state_->root, none, markup)};
}

}  // namespace orrery::edit
