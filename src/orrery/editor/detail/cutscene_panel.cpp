// The Cutscene panel: the scripts and their nodes at the side, and the buttons and keys that edit the steps.

#include <algorithm>

#include "orrery/content/detail/folder.hpp"
#include "orrery/editor/detail/cutscene/starter.hpp"
#include "orrery/editor/detail/cutscene/step_list.hpp"
#include "orrery/editor/detail/cutscene/step_look.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/logic/detail/yarn/insight.hpp"

namespace orrery::editor {
namespace cutscene {
namespace {

using Kind = YarnStep::Kind;

class CutscenePanel final : public Panel {
 public:
  CutscenePanel() : Panel("Cutscene", Dock::middle) {}

  void finish(Desk& desk) override { editor_.finish(desk, story_); }

  bool open(Desk& desk, Name file, int line) override {
    if (content::extension_of(file) != ".yarn") return false;
    if (editor_.finish(desk, story_)) editor_.open(desk, file, line);
    return true;
  }

  void draw(Desk& desk) override {
    story_.refresh(desk);
    editor_.refresh(desk);
    if (!editor_.script().text && !story_.files.empty()) editor_.open(desk, story_.files.front(), 0);
    follow_play(desk);

    // Beside a running game there is room for only one of the two.
    const bool is_narrow = editor_.node() && ImGui::GetContentRegionAvail().x < 36 * em();
    if (is_narrow) {
      if (toggle("Nodes", shows_nodes_, "The scripts and their nodes.")) shows_nodes_ = !shows_nodes_;
      ImGui::SameLine();
      text(editor_.node()->title);
    }
    if (!is_narrow || shows_nodes_) {
      ImGui::BeginChild("scripts", {is_narrow ? 0 : 13.5F * em(), 0});
      draw_scripts(desk);
      if (editor_.script().outline) draw_nodes(desk);
      if (editor_.node()) draw_node_form(desk);
      ImGui::EndChild();
      if (is_narrow) return;
      ImGui::SameLine(0, em());
    }
    ImGui::BeginGroup();
    if (editor_.node()) {
      draw_adding(desk);
      ImGui::Separator();
      ImGui::BeginChild(ImGui::GetID(concat("steps of ", editor_.node_index()).c_str()));
      list_.draw(desk, story_, editor_, playing_);
      ImGui::EndChild();
    } else if (!editor_.script().errors.empty() && !story_.files.empty()) {
      hint(to_string(editor_.script().errors), ink::bad);
    } else {
      hint(story_.files.empty() ? "A cutscene is a node of a Yarn script. Begin with New script."
                                : "Add a node to this script.");
    }
    ImGui::EndGroup();
    if (editor_.node()) take_keys(desk);
  }

 private:
  /// It turns to the node that has begun to play, unless a step is being edited.
  void follow_play(Desk& desk) {
    const auto* insight = desk.game.content.find<yarn::Insight>({});
    const std::vector<yarn::PlaceReached> places =
        insight && desk.is_playing() ? insight->places_reached(desk.world()) : std::vector<yarn::PlaceReached>{};
    const std::pair last = places.empty() ? std::pair{Name{}, 0} : std::pair{places.back().file, places.back().line};
    const bool is_editing = editor_.selected() != YarnFile::none || editor_.draft.is_new;
    if (std::exchange(followed_, last) != last && !is_editing &&
        std::ranges::count(story_.files, last.first.view()) > 0) {
      editor_.open(desk, last.first, last.second);
      editor_.select(YarnFile::none);
    }
    playing_.clear();
    for (const yarn::PlaceReached& place : places) {
      if (place.file == editor_.script().name) playing_.push_back(place.line);
    }
  }

  /// Titles are shared by all of a game's scripts.
  Result<edit::Splices> unless_taken(const std::string& wanted, Result<edit::Splices> splices) const {
    if (std::ranges::count(story_.titles, wanted) == 0) return splices;
    return Error{.message = concat("there already is a node called ", wanted)};
  }

  void draw_scripts(Desk& desk) {
    ImGui::SetNextItemWidth(-1);
    if (std::string file{editor_.script().name.view()}; !story_.files.empty() && choice("script", file, story_.files))
      open(desk, file, 0);
    if (!ask_name("New script", "A file with one node, a cutscene, of that name.", new_name_) ||
        !editor_.finish(desk, story_))
      return;
    std::ranges::replace(new_name_, ' ', '_');
    const Name file{concat("story/", new_name_, ".yarn")};
    const Result<edit::Splices> node = unless_taken(new_name_, YarnFile::parse("", file)->add_node(new_name_, true));
    if (!node) return desk.complain(node.errors());
    if (desk.create("New script", file, edit::spliced("", *node))) editor_.open(desk, file, 0);
    new_name_.clear();
  }

  void draw_nodes(Desk& desk) {
    ImGui::SameLine();
    if (ask_name("New node", "Another cutscene in this script.", new_name_) && editor_.finish(desk, story_)) {
      std::ranges::replace(new_name_, ' ', '_');
      if (editor_.change(desk, "New node",
                         unless_taken(new_name_, editor_.script().outline->add_node(new_name_, true)))) {
        editor_.show_node(editor_.script().outline->nodes().size() - 1);
        new_name_.clear();
      }
    }
    const std::vector<YarnFile::Node>& nodes = editor_.script().outline->nodes();
    const Errors errors = errors_in(desk, editor_.script().name);
    const float needed = static_cast<float>(nodes.size()) * ImGui::GetTextLineHeightWithSpacing() + 0.5F * em();
    ImGui::BeginChild("nodes",
                      {0, math::min(needed, math::max(ImGui::GetContentRegionAvail().y - 19 * em(), 6 * em()))});
    std::size_t chosen = YarnFile::none;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const YarnFile::Node& node = nodes[i];
      const auto is_inside = [&node](int line) { return line >= node.line && line <= node.last_line; };
      const Color color = std::ranges::any_of(errors, is_inside, &Error::line) ? ink::bad
                          : std::ranges::any_of(playing_, is_inside)           ? ink::good
                                                                               : ink::text;
      const std::string when = node.header("when");
      ImGui::PushID(static_cast<int>(i));
      if (row(when.empty() ? node.title : concat(node.title, ", when ", when), i == editor_.node_index(), color))
        chosen = i;
      ImGui::PopID();
      if (i == editor_.node_index() && std::exchange(listed_, i) != i && !ImGui::IsItemVisible())
        ImGui::SetScrollHereY();
    }
    ImGui::EndChild();
    if (chosen != YarnFile::none && editor_.finish(desk, story_)) editor_.show_node(chosen);
  }

  void draw_node_form(Desk& desk) {
    const Script script = editor_.script();
    const YarnFile::Node& node = *editor_.node();
    const auto set = [&](const char* key, std::string_view value) {
      if (!editor_.finish(desk, story_)) return;
      editor_.change(desk, "Change node", editor_.script().outline->set_header(editor_.node_index(), key, value));
    };
    heading("Node");
    ImGui::PushID(static_cast<int>(editor_.node_index()));
    form_label("Title");
    if (std::string name = node.title; field("title", name) && name != node.title) rename(desk, node.title, name);
    form_label("Auto");
    if (std::string seconds = node.header("auto"); field("auto", seconds, "wait for a key")) set("auto", seconds);
    tip("Its messages go on by themselves after so many seconds.");
    if (std::string when = node.header("when"); !when.empty()) {
      form_label("When");
      if (field("when", when)) set("when", when);
    }
    if (bool holds = node.header("cutscene") == "true"; checkbox("Holds the player still", holds))
      set("cutscene", holds ? "true" : "");
    ImGui::PopID();
    if (button("As text"))
      desk.open_as_text(script.name,
                        editor_.selected() != YarnFile::none ? node.rows[editor_.selected()].line : node.line);
    ImGui::SameLine();
    if (button("Delete node")) {
      editor_.select(YarnFile::none);
      editor_.change(desk, "Delete node", editor_.script().outline->remove_node(editor_.node_index()));
    }
    heading("In the game");
    starter_.draw(desk, node.title);
  }

  void rename(Desk& desk, const std::string& from, const std::string& to) {
    if (!editor_.finish(desk, story_)) return;
    if (!editor_.change(desk, "Rename node", unless_taken(to, editor_.script().outline->rename_node(from, to)))) return;
    for (const Script& other : story_.scripts) {
      if (other.outline && other.name != editor_.script().name)
        desk.change("Rename node", other.name, other.outline->rename_node(from, to));
    }
  }

  void draw_adding(Desk& desk) {
    for (const Kind kind : {Kind::message, Kind::choice, Kind::condition, Kind::flag, Kind::variable, Kind::move,
                            Kind::wait, Kind::sound, Kind::jump, Kind::command}) {
      const KindLook& look = look_of(kind);
      const std::string label = concat("+ ", look.name);
      if (kind != Kind::message) same_line_if_fits(label);
      ImGui::PushStyleColor(ImGuiCol_Button, im(lerp(ink::panel, look.color, 0.3F)));
      if (button(label, look.about) && editor_.finish(desk, story_)) editor_.begin_step(kind);
      ImGui::PopStyleColor();
    }
  }

  void take_keys(Desk& desk) {
    if (!ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows)) return;
    const std::size_t count = editor_.node()->rows.size(), row = editor_.selected();
    if (shortcut("escape")) return editor_.select(editor_.draft.is_new ? row : YarnFile::none);
    if (editor_.draft.is_new) return;
    if (shortcut("delete")) editor_.remove(desk);
    if (shortcut("alt+up")) editor_.nudge(desk, true);
    if (shortcut("alt+down")) editor_.nudge(desk, false);
    if (shortcut("up") && row != 0) editor_.select(math::min(row, count) - 1);
    if (shortcut("down") && row + 1 != count) editor_.select(row + 1);
  }

  Story story_;
  NodeEditor editor_;
  StepList list_;
  Starter starter_;
  bool shows_nodes_ = false;
  std::string new_name_;
  std::vector<int> playing_;
  std::pair<Name, int> followed_;
  std::size_t listed_ = YarnFile::none;  ///< The node that the list was last scrolled to.
};

}  // namespace
}  // namespace cutscene

std::unique_ptr<Panel> cutscene_panel(Desk& /*desk*/) { return std::make_unique<cutscene::CutscenePanel>(); }

}  // namespace orrery::editor
