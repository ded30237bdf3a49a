// The Tree panel: the choice of a tree, the keys, and the place of the graph and the forms.

#include <algorithm>

#include "orrery/content/detail/tree_files.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/tree/agent.hpp"
#include "orrery/editor/detail/tree/graph.hpp"
#include "orrery/editor/detail/tree/node_form.hpp"

namespace orrery::editor {
namespace tree {
namespace {

bool is_tree_file(Desk& desk, Name file) {
  const Result<edit::SharedText> text = content::extension_of(file) == ".xml" ? desk.files.read(file) : Errors{};
  return text && content::is_tree_text(**text);
}

std::vector<std::string> tree_files(Desk& desk) {
  std::vector<std::string> files = desk.files_ending(".xml");
  std::erase_if(files, [&desk](const std::string& file) { return !is_tree_file(desk, file); });
  return files;
}

class TreePanel final : public Panel {
 public:
  TreePanel() : Panel("Tree", Dock::middle) {}

  bool open(Desk& desk, Name file, int line) override {
    if (!is_tree_file(desk, file)) return false;
    agent_.follow(desk, editor_);  // Or else it would turn from this file as soon as it is drawn.
    editor_.open(desk, file, line);
    way_back_.clear();
    return true;
  }

  void draw(Desk& desk) override {
    editor_.refresh(desk);
    agent_.follow(desk, editor_);
    if (!editor_.source().text && std::exchange(looked_at_, desk.files.revision()) != desk.files.revision()) {
      if (const std::vector<std::string> files = tree_files(desk); !files.empty()) editor_.open(desk, files.front(), 0);
    }
    draw_toolbar(desk);
    if (!editor_.tree()) {
      const Source& source = editor_.source();
      if (source.text && !source.outline) return hint(to_string(source.errors), ink::bad);
      return hint("A behaviour tree says what a guard, a monster or a friend does. Begin with New tree.");
    }

    // The form comes first, so that a field that is being typed in is done before a click selects another node.
    const Vec2 corner = vec(ImGui::GetCursorPos()), whole = vec(ImGui::GetContentRegionAvail());
    const bool is_narrow = whole.x < 36 * em();
    const Vec2 forms_at = is_narrow ? Vec2{0, 0.68F * whole.y} : Vec2{whole.x - 15 * em(), 0};
    ImGui::SetCursorPos(im(corner + forms_at));
    ImGui::BeginChild("forms");
    draw_forms(desk);
    ImGui::EndChild();
    ImGui::SetCursorPos(im(corner));
    ImGui::BeginChild("tree", im(upper_of(forms_at - Vec2{0.6F, 0.4F} * em(), {})), false,
                      ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoScrollbar);
    const Graph::Wish wish = graph_.draw(desk, editor_, findings(desk));
    ImGui::EndChild();
    if (wish == Graph::Wish::add) palette_.open(Palette::Use::add);
    if (wish == Graph::Wish::open) enter_subtree(desk);
    take_keys(desk);
    palette_.draw(desk, editor_);
  }

 private:
  Findings findings(const Desk& desk) const {
    Findings found;
    const TreeFile::Tree& tree = *editor_.tree();
    for (const Error& error : errors_in(desk, editor_.source().name)) {
      if (error.line >= tree.line && error.line <= tree.last_line)
        found.errors.emplace(tree.node_on_line(error.line).value_or(TreeFile::none), error.message);
    }
    if (const trees::TreeUse* use = agent_.use_of(editor_)) found.standings = use->nodes;
    return found;
  }

  void draw_toolbar(Desk& desk) {
    if (editor_.source().text) {
      ImGui::SetNextItemWidth(12 * em());
      if (const auto file = choose("tree file", editor_.source().name.view(), [&desk] { return tree_files(desk); }))
        open(desk, *file, 0);
      ImGui::SameLine();
    }
    if (editor_.tree()) {
      const auto ids = [this] {
        std::vector<std::string> all;
        for (const TreeFile::Tree& each : editor_.source().outline->trees()) all.push_back(each.id);
        return all;
      };
      ImGui::SetNextItemWidth(8 * em());
      if (const auto id = choose("tree", editor_.tree()->id, ids)) editor_.open_tree(desk, *id);
      ImGui::SameLine();
    }
    if (ask_name("New tree", "A file with one tree of that name.", new_name_)) create(desk);
    if (!editor_.tree()) return;
    same_line_if_fits("Add node");
    if (button("Add node", "Under the selected node, or after it. A, or the right button."))
      palette_.open(Palette::Use::add);
    same_line_if_fits("Fit");
    if (button("Fit", "Shows the whole tree. F.")) graph_.fit();
    if (way_back_.empty()) return;
    same_line_if_fits("Back");
    if (button("Back", "To " + way_back_.back().second)) {
      editor_.open(desk, way_back_.back().first, 0);
      editor_.open_tree(desk, way_back_.back().second);
      way_back_.pop_back();
    }
  }

  void create(Desk& desk) {
    std::ranges::replace(new_name_, ' ', '_');
    const Name file{concat("trees/", new_name_, ".xml")};
    const Result<std::string> text = TreeFile::blank(new_name_);
    if (!text) return desk.complain(text.errors());
    if (!desk.create("New tree", file, *text)) return;
    open(desk, file, 0);
    editor_.selected = 0;
    new_name_.clear();
  }

  void draw_forms(Desk& desk) {
    const Findings found = findings(desk);
    for (auto [error, end] = found.errors.equal_range(TreeFile::none); error != end; ++error)
      hint(error->second, ink::bad);
    if (editor_.selected != TreeFile::none) node_form(desk, editor_, found, palette_);
    if (desk.is_playing()) agent_.draw_blackboard(desk, editor_);
    agent_.draw_giving(desk, editor_);
    if (editor_.selected == TreeFile::none) draw_tree_form(desk);
    if (!desk.is_playing()) agent_.draw_blackboard(desk, editor_);
  }

  void draw_tree_form(Desk& desk) {
    heading("Tree");
    form_label("Name");
    if (std::string id = editor_.tree()->id; field("tree name", id))
      editor_.change(desk, "Rename tree", editor_.source().outline->rename_tree(editor_.tree_index(), id));
    if (ask_name("New subtree", "Another tree in this file, which can be a node of the others.", new_name_)) {
      std::ranges::replace(new_name_, ' ', '_');
      if (editor_.change(desk, "New subtree", editor_.source().outline->add_tree(new_name_))) {
        turn_to(desk, std::exchange(new_name_, {}));
        editor_.selected = 0;
      }
    }
    same_line_if_fits("As text");
    if (button("As text")) desk.open_as_text(editor_.source().name, editor_.tree()->line);
    hint("Children run from top to bottom. Drag a node onto another, or between two.");
  }

  void turn_to(Desk& desk, const std::string& id) {
    const std::pair from{editor_.source().name, editor_.tree()->id};
    if (editor_.open_tree(desk, id)) way_back_.push_back(from);
  }

  void enter_subtree(Desk& desk) {
    if (editor_.selected == TreeFile::none) return;
    const TreeStep step = editor_.tree()->nodes[editor_.selected].step;
    if (editor_.type_of(step).family == Family::subtree) turn_to(desk, step.type);
  }

  void take_keys(Desk& desk) {
    if (!ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId))
      return;
    if (shortcut("a")) palette_.open(Palette::Use::add);
    if (shortcut("f")) graph_.fit();
    if (shortcut("escape")) editor_.selected = TreeFile::none;
    if (shortcut("delete")) editor_.remove(desk);
    if (shortcut("ctrl+d")) editor_.copy(desk);
    if (shortcut("alt+up")) editor_.nudge(desk, true);
    if (shortcut("alt+down")) editor_.nudge(desk, false);

    std::size_t& at = editor_.selected;
    if (at == TreeFile::none) return;
    const std::vector<TreeFile::Node>& nodes = editor_.tree()->nodes;
    const TreeFile::Node& node = nodes[at];
    if (shortcut("left") && node.slot.parent != TreeFile::none) at = node.slot.parent;
    if (shortcut("right") && node.child_count > 0) ++at;
    if (shortcut("down") && node.end < nodes.size()) at = node.end;
    if (shortcut("up") && at > 0) {
      for (--at; nodes[at].depth > node.depth;) at = nodes[at].slot.parent;
    }
  }

  TreeEditor editor_;
  Agent agent_;
  Graph graph_;
  Palette palette_;
  std::string new_name_;
  std::vector<std::pair<Name, std::string>> way_back_;  ///< The files and trees from which subtrees were opened.
  std::optional<std::uint64_t> looked_at_;              ///< The workspace's revision when it last had no tree.
};

}  // namespace
}  // namespace tree

std::unique_ptr<Panel> tree_panel(Desk& /*desk*/) { return std::make_unique<tree::TreePanel>(); }

}  // namespace orrery::editor
