#include "orrery/editor/detail/tree/tree_editor.hpp"

#include <algorithm>

#include "orrery/content/detail/folder.hpp"

namespace orrery::editor::tree {

const TreeFile::Tree* TreeEditor::tree() const {
  return source_.outline && tree_ < source_.outline->trees().size() ? &source_.outline->trees()[tree_] : nullptr;
}

void TreeEditor::refresh(Desk& desk) {
  bool has_changed = source_.refresh(desk);
  for (Source& other : included_) has_changed |= other.refresh(desk);
  if (!has_changed) return;
  ++revision_;
  if (!tree()) tree_ = 0;
  if (!tree() || selected >= tree()->nodes.size()) selected = none;
  read_types(desk);
}

void TreeEditor::read_types(Desk& desk) {
  if (own_types_ == 0) {
    types_ = types_of(desk.game);
    own_types_ = types_.size();
  }
  types_.resize(own_types_);
  std::vector<Source> files{source_};
  for (std::size_t next = 0; next < files.size(); ++next) {
    const Source file = files[next];
    if (!file.outline) continue;
    for (const TreeFile::Tree& each : file.outline->trees()) types_.push_back(type_of_subtree(each));
    for (const std::string& path : file.outline->includes()) {
      const Name name = content::resolve(file.name, path);
      if (std::ranges::count(files, name, &Source::name) > 0) continue;
      const auto kept = std::ranges::find(included_, name, &Source::name);
      files.emplace_back(kept != included_.end() ? *kept : Source{name}).refresh(desk);
    }
  }
  included_.assign(files.begin() + 1, files.end());
  by_name_.clear();
  for (const NodeType& type : types_) by_name_.try_emplace({type.family == Family::subtree, type.name}, &type);
}

const NodeType& TreeEditor::type_of(const TreeStep& step) const {
  static const NodeType unknown{.about = "The game has no such node.", .most_children = none};
  auto found = by_name_.find({step.is_subtree, step.type});
  if (found == by_name_.end()) found = by_name_.find({true, step.type});
  return found != by_name_.end() ? *found->second : unknown;
}

bool TreeEditor::has_room(std::size_t node) const {
  if (node == none) return tree()->nodes.empty();
  return tree()->nodes[node].child_count < type_of(tree()->nodes[node].step).most_children;
}

void TreeEditor::open(Desk& desk, Name file, int line) {
  if (file != source_.name) source_ = {file};
  refresh(desk);
  ++revision_;
  ++turns_;
  selected = none;
  if (!source_.outline) return;
  const std::vector<TreeFile::Tree>& trees = source_.outline->trees();
  const auto around = std::ranges::find_if(
      trees, [line](const TreeFile::Tree& each) { return line >= each.line && line <= each.last_line; });
  tree_ = around != trees.end() ? static_cast<std::size_t>(around - trees.begin())
                                : source_.outline->main_tree().value_or(0);
  if (around != trees.end()) selected = around->node_on_line(line).value_or(none);
}

bool TreeEditor::open_tree(Desk& desk, std::string_view id) {
  std::vector<Source> files = included_;
  files.insert(files.begin(), source_);
  for (const Source& file : files) {
    const std::optional<std::size_t> found = file.outline ? file.outline->find_tree(id) : std::nullopt;
    if (!found) continue;
    open(desk, file.name, 0);
    tree_ = *found;
    return true;
  }
  return false;
}

bool TreeEditor::change(Desk& desk, const std::string& label, const Result<edit::Splices>& splices) {
  const bool is_made = desk.change(label, source_.name, splices);
  refresh(desk);
  return is_made;
}

bool TreeEditor::make(Desk& desk, const std::string& label, const Result<TreeFile::Edit>& edit) {
  const bool is_made = change(desk, label, edit ? Result<edit::Splices>{edit->splices} : edit.errors());
  if (is_made) selected = edit->node;
  return is_made;
}

void TreeEditor::add(Desk& desk, const NodeType& type) {
  const TreeStep step = type.fresh();
  const std::string label = "Add " + step.type;
  TreeFile::Slot slot{selected == none && !tree()->nodes.empty() ? 0 : selected};
  if (const std::size_t node = slot.parent; !has_room(node)) {
    const TreeFile::Slot own = tree()->nodes[node].slot;
    if (has_room(own.parent)) {
      slot = {own.parent, own.index + 1};
    } else if (!make(desk, label, source_.outline->wrap(tree_, node, {"Sequence"}))) {
      return;
    }
  }
  make(desk, label, source_.outline->add(tree_, slot, step));
}

void TreeEditor::wrap(Desk& desk, const NodeType& type) {
  make(desk, "Wrap in " + type.name, source_.outline->wrap(tree_, selected, type.fresh()));
}

void TreeEditor::retype(Desk& desk, const NodeType& type) {
  TreeStep step = type.fresh();
  for (const TreeStep::Attribute& old : tree()->nodes[selected].step.attributes) {
    const bool is_port = std::ranges::count(type.ports, old.name, &PortType::name) > 0;
    if (!is_port && old.name != "name" && (!old.name.starts_with('_') || old.name == "_autoremap")) continue;
    std::erase_if(step.attributes, [&old](const TreeStep::Attribute& each) { return each.name == old.name; });
    step.attributes.push_back(old);
  }
  change(desk, "Change to " + type.name, source_.outline->change(tree_, selected, step));
}

void TreeEditor::set(Desk& desk, std::size_t node, std::string_view attribute, const std::string& value,
                     bool keeps_empty) {
  TreeStep step = tree()->nodes.at(node).step;
  std::erase_if(step.attributes, [attribute](const TreeStep::Attribute& each) { return each.name == attribute; });
  if (!value.empty() || keeps_empty) step.attributes.push_back({std::string{attribute}, value});
  change(desk, concat("Set ", attribute), source_.outline->change(tree_, node, step));
}

void TreeEditor::remove(Desk& desk) {
  if (selected == none) return;
  const TreeFile::Node node = tree()->nodes[selected];
  if (change(desk, "Delete " + node.step.type, source_.outline->remove(tree_, selected))) selected = node.slot.parent;
}

void TreeEditor::unwrap(Desk& desk) { change(desk, "Unwrap", source_.outline->unwrap(tree_, selected)); }

void TreeEditor::copy(Desk& desk) {
  if (selected != none && has_room(tree()->nodes[selected].slot.parent))
    make(desk, "Duplicate", source_.outline->copy(tree_, selected));
}

void TreeEditor::move(Desk& desk, std::size_t node, TreeFile::Slot slot) {
  make(desk, "Move " + tree()->nodes.at(node).step.type, source_.outline->move(tree_, node, slot));
}

void TreeEditor::nudge(Desk& desk, bool is_up) {
  if (selected == none) return;
  const auto [parent, index] = tree()->nodes[selected].slot;
  if (!is_up || index > 0) move(desk, selected, {parent, is_up ? index - 1 : index + 2});
}

}  // namespace orrery::editor::tree
