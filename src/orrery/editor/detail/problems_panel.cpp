#include <charconv>

#include "orrery/content/detail/library.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/problems.hpp"
#include "orrery/editor/detail/project_files.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/tabs.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {
namespace {

/// The id in a place such as `object 41 "lever"`.
std::optional<std::uint32_t> object_in(std::string_view place) {
  constexpr std::string_view word = "object ";
  std::uint32_t id = 0;
  if (!place.starts_with(word) ||
      std::from_chars(place.data() + word.size(), place.data() + place.size(), id).ec != std::errc{})
    return std::nullopt;
  return id;
}

void go_to(Desk& desk, const Error& error) {
  if (error.file.empty()) return;
  const Name file = content::file_of(error.file);
  const std::optional<std::uint32_t> object = object_in(error.place);
  if (!object || !desk.game.content.load<TileMap>(error.file)) return desk.open(file, error.line);
  desk.open(error.file);
  desk.showing.select_object(*object);
  desk.tabs.show("Inspector");
}

class ProblemsPanel final : public Panel {
 public:
  ProblemsPanel() : Panel("Problems", Dock::bottom) {}

  void draw(Desk& desk) override {
    if (button("Check again", "Checks every file, with its unsaved edits")) desk.problems.check(desk.game);
    ImGui::SameLine();
    const std::vector<Problems::Problem>& all = desk.problems.all();
    const bool is_unchecked = desk.problems.is_stale() && !desk.problems.checks_quickly();
    text(is_unchecked  ? "This project is large, so the last edits have had only the checks of loading."
         : all.empty() ? "Nothing is wrong."
                       : "Click one to go to its place; the right button opens it as text.",
         all.empty() && !is_unchecked ? ink::good : ink::dim);

    std::optional<Error> chosen;
    ImGui::BeginChild("problems");
    each_visible(all.size(), [&](std::size_t index) {
      const auto& [error, is_warning] = all[index];
      if (row(to_string(error), false, is_warning ? ink::accent : ink::bad)) chosen = error;
      mark(concat("problem ", index));
      tip(to_string(error));
      if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && !error.file.empty())
        desk.open_as_text(content::file_of(error.file), error.line);
    });
    ImGui::EndChild();
    if (chosen) go_to(desk, *chosen);
  }
};

}  // namespace

std::unique_ptr<Panel> problems_panel(Desk& /*desk*/) { return std::make_unique<ProblemsPanel>(); }

}  // namespace orrery::editor
