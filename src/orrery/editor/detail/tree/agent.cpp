#include "orrery/editor/detail/tree/agent.hpp"

#include <algorithm>

#include "orrery/logic/trees.hpp"

namespace orrery::editor::tree {
namespace {

/// What a Brain calls the open tree.
std::string name_for_brain(const TreeEditor& editor) {
  const bool is_main = editor.source().outline->main_tree() == editor.tree_index();
  return concat(editor.source().name, is_main ? "" : '#' + editor.tree()->id);
}

}  // namespace

void Agent::follow(Desk& desk, TreeEditor& editor) {
  const World& world = desk.world();
  const auto* insight = desk.game.content.find<trees::Insight>({});
  const Entity entity = desk.selected();
  const auto* brain = static_cast<const parts::Brain*>(
      insight && world.alive(entity) ? world.find_any(entity, *insight->brain) : nullptr);
  const bool is_other = std::exchange(entity_, entity) != entity;
  if (std::exchange(revision_, desk.world_revision()) != desk.world_revision() || is_other)
    uses_ = brain ? insight->look_into(world, entity) : std::vector<trees::TreeUse>{};

  const Name tree = brain ? brain->tree : Name{};
  // An edit of the map may give the same object another entity, which is no reason to turn from a tree that it uses.
  const bool has_changed = std::exchange(tree_, tree) != tree;
  if (tree.empty() || !(has_changed || is_other) || use_of(editor) ||
      (editor.tree() && name_for_brain(editor) == tree.view()))
    return;
  const std::string_view file = tree.view().substr(0, tree.view().find('#'));
  editor.open(desk, file, 0);
  if (file.size() < tree.view().size()) editor.open_tree(desk, tree.view().substr(file.size() + 1));
}

const trees::TreeUse* Agent::use_of(const TreeEditor& editor) const {
  const trees::TreeUse* best = nullptr;
  for (const trees::TreeUse& use : editor.tree() ? std::span{uses_} : std::span<const trees::TreeUse>{}) {
    // While its file is broken, the game has an older version.
    if (use.file != editor.source().name || use.id != editor.tree()->id ||
        use.nodes.size() != editor.tree()->nodes.size())
      continue;
    if (use.nodes[0] == trees::Standing::running) return &use;
    if (!best || use.nodes[0] != trees::Standing::unknown) best = &use;
  }
  return best;
}

void Agent::draw_blackboard(Desk& desk, TreeEditor& editor) {
  heading("Blackboard");
  const auto set_port = [&](std::string_view name, std::optional<std::string_view> usual) {
    editor.change(desk, concat("Declare ", name), editor.source().outline->set_port(editor.tree_index(), name, usual));
  };
  if (const trees::TreeUse* use = desk.is_playing() ? use_of(editor) : nullptr) {
    for (const auto& [name, value] : use->blackboard) {
      const bool is_entity = value.kind == DatumKind::entity && desk.world().alive(value.entity);
      const std::string shown = is_entity                       ? desk.label_of(value.entity)
                                : value.kind == DatumKind::none ? "not set"
                                                                : to_string(value);
      form_label(name);
      ImGui::AlignTextToFramePadding();
      text(shown, value.kind == DatumKind::none ? ink::dim : ink::text);
      mark(concat(name, " = ", shown));
    }
    if (use->blackboard.empty()) hint("This tree keeps nothing there.");
    return;
  }
  const std::vector<TreeStep::Attribute> ports = editor.tree()->ports;
  for (auto [name, usual] : ports) {
    form_label(name);
    ImGui::SetNextItemWidth(-2 * em());
    if (field("entry " + name, usual, "no default")) set_port(name, usual);
    ImGui::SameLine();
    ImGui::PushID(name.c_str());
    if (button("x", "No longer declares it.")) set_port(name, std::nullopt);
    ImGui::PopID();
  }
  if (ask_name("New entry", "Declares an entry that is set from outside, or has a default.", new_entry_)) {
    if (std::ranges::count(ports, new_entry_, &TreeStep::Attribute::name) == 0) set_port(new_entry_, "");
    new_entry_.clear();
  }
}

void Agent::draw_giving(Desk& desk, const TreeEditor& editor) const {
  heading("In the game");
  const auto* insight = desk.game.content.find<trees::Insight>({});
  const Receiver object{desk, insight ? insight->brain : nullptr};
  const std::string name = name_for_brain(editor), &id = editor.tree()->id;
  if (use_of(editor) || tree_.view() == name) {
    hint(concat(desk.label_of(entity_),
                desk.is_playing() ? " is running this tree." : " has this tree. Play to see it think."),
         ink::good);
  } else if (!object.why_not.empty()) {
    hint(object.why_not);
    mark("cannot give");
  } else {
    const std::string who = desk.label_of(object.entity);
    hint(concat(who, tree_.empty() ? " has no tree." : concat(" has ", tree_, '.')));
    if (button("Give to the selected object", "Gives it a Brain with this tree.") &&
        object.set(desk, concat("Give ", id, " to ", who), "Brain.tree", Value::of_text(name))) {
      desk.say(concat(who, " runs ", id, '.'));
    }
  }
}

}  // namespace orrery::editor::tree
