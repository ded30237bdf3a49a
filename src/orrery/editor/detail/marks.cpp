#include "orrery/editor/detail/marks.hpp"

#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {
namespace {

std::vector<Mark> all_marks;

}  // namespace

const std::vector<Mark>& marks() { return all_marks; }
void forget_marks() { all_marks.clear(); }

void mark(std::string_view name) { mark(name, last_item()); }

void mark(std::string_view name, Box area) {
  if (name.starts_with('\xe2')) name.remove_prefix(name.find(' ') + 1);
  const ImDrawList& list = *ImGui::GetWindowDrawList();
  all_marks.push_back({std::string{name}, area, {vec(list.GetClipRectMin()), vec(list.GetClipRectMax())}});
}

}  // namespace orrery::editor
