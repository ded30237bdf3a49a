// The bars above and below the panels, and the questions that cover them.

#include "orrery/editor/detail/editor.hpp"
#include "orrery/editor/detail/project_files.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/transport.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {
namespace {

bool begin_question(const char* title) {
  if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  ImGui::SetNextWindowPos(im(vec(ImGui::GetIO().DisplaySize) / 2), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({32 * em(), 0});
  return ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

/// A button that closes the question.
bool answer(std::string_view label) {
  const bool is_given = button(label);
  if (is_given) ImGui::CloseCurrentPopup();
  ImGui::SameLine();
  return is_given;
}

bool begin_menu(const char* title) {
  ImGui::PushStyleColor(ImGuiCol_Button, im(ink::ground));
  if (button(title)) ImGui::OpenPopup(title);
  ImGui::PopStyleColor();
  ImGui::SameLine();
  if (!ImGui::IsPopupOpen(title)) return false;
  ImGui::SetNextWindowPos({last_item().min.x, last_item().max.y + 2});
  return ImGui::BeginPopup(title);
}

}  // namespace

void Editor::draw_menus() {
  ImGui::SetCursorScreenPos({5, 5});
  const bool is_unsaved = !desk.files.unsaved().empty();
  const std::string undone = desk.undo_label(), redone = desk.redo_label();
  if (begin_menu("File")) {
    if (menu_item("Save all", "Ctrl+S", false, is_unsaved)) save();
    if (menu_item("Discard all edits", nullptr, false, is_unsaved)) desk.files.discard();
    ImGui::Separator();
    if (is_visit_ && menu_item("Back to the game", "F1")) ending_ = Ending::leaves;
    if (!desk.showing.watched && menu_item("Quit", "Ctrl+Q")) close();
    ImGui::EndPopup();
  }
  if (begin_menu("Help")) {
    if (menu_item("Keys")) shows_keys_ = true;
    ImGui::EndPopup();
  }
  if (button("Save", "Ctrl+S", is_unsaved)) save();
  ImGui::SameLine();
  if (button("↶ Undo", undone + " (Ctrl+Z)", !undone.empty())) desk.undo();
  ImGui::SameLine();
  if (button("↷ Redo", redone + " (Ctrl+Y)", !redone.empty())) desk.redo();
  ImGui::SameLine();
  ImGui::SetCursorPosX(math::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() * 0.455F - 4 * em()));
  draw_transport(desk);
}

void Editor::draw_status() {
  const std::size_t unsaved = desk.files.unsaved().size();
  const std::string figures =
      concat(desk.showing.is_behind() ? "Loading…    " : "", "Entities: ", desk.world().entity_count(), "    ",
             unsaved == 0 ? "All saved" : concat(unsaved, unsaved == 1 ? " file" : " files", " unsaved"));
  const Vec2 end{ImGui::GetWindowWidth() - 10, ImGui::GetCursorScreenPos().y};
  write(*ImGui::GetWindowDrawList(), figures, end, unsaved == 0 ? ink::dim : ink::accent, {1, 0});
  ImGui::PushClipRect({}, {end.x - ImGui::CalcTextSize(figures.c_str()).x - em(), ImGui::GetWindowHeight()}, true);
  desk.draw_message();
  ImGui::PopClipRect();
}

void Editor::ask_about_conflict() {
  const std::vector<Name> files = desk.files.conflicts();
  if (files.empty() || !begin_question("Changed in two places")) return;
  hint(concat("Another program has changed ", files[0], ", which has unsaved edits here."), ink::text);
  hint("Whichever you keep, Undo brings back the other.");
  ImGui::Spacing();
  if (answer("Keep my edits")) desk.files.resolve(files[0], edit::Workspace::Side::mine);
  if (answer("Take the other program's")) desk.files.resolve(files[0], edit::Workspace::Side::theirs);
  ImGui::EndPopup();
}

void Editor::ask_about_closing() {
  if (desk.files.unsaved().empty()) ending_ = Ending::quits;
  if (is_done() || !begin_question("Unsaved edits")) return;
  hint("These have unsaved edits: " + listed(desk.files.unsaved()), ink::text);
  ImGui::Spacing();
  if (answer("Save and quit")) {
    save();
    wants_to_close_ = desk.files.unsaved().empty();
  }
  if (answer("Keep them for next time")) ending_ = Ending::quits;
  if (answer("Discard them")) desk.files.discard();
  if (answer("Cancel") || shortcut("escape")) wants_to_close_ = false;
  ImGui::EndPopup();
}

}  // namespace orrery::editor
