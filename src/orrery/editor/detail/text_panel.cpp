#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cfloat>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/gui.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/stand_ins.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {
namespace {

/// A larger file is only shown, since the text box goes through all of it in every frame.
constexpr std::size_t most_bytes_typed = 200'000;

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != text.npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0, end = 0; end != text.npos; start = end + 1) {
    end = text.find('\n', start);
    lines.push_back(text.substr(start, end - start));
  }
  return lines;
}

class TextPanel final : public Panel {
 public:
  TextPanel() : Panel("Text", Dock::middle) {}

  bool open(Desk& /*desk*/, Name file, int line) override {
    file_ = file;
    wanted_line_ = marked_line_ = line;
    text_ = nullptr;
    return true;
  }

  void draw(Desk& desk) override {
    if (file_.empty()) return hint("Any file can be changed here: in Files, click it with the right button.");
    const Result<edit::SharedText> now = desk.files.read(file_);
    if (!now) return hint(to_string(now.errors()), ink::bad);
    if (*now != text_) take(*now);
    text(concat(file_, is_typed_ ? concat("    line ", line_) : "    It is too large to be changed as text here."),
         ink::dim);
    if (text_->find('\0') != std::string::npos) return hint("This file is not text.");
    ImGui::PushID(edition_);
    is_typed_ ? draw_box(desk) : draw_lines();
    ImGui::PopID();
  }

 private:
  /// The box gets another id, or it would go on with what it had.
  void take(const edit::SharedText& text) {
    text_ = text;
    ++edition_;
    is_typed_ = text->size() <= most_bytes_typed && text->find('\0') == std::string::npos;
    lines_ = is_typed_ ? std::vector<std::string_view>{} : lines_of(*text);
    if (!is_typed_) return;
    const std::string plain = replaced(*text, "\r\n", "\n");
    // Mixed line ends are left as they are.
    has_crlf_ = plain != *text && replaced(plain, "\n", "\r\n") == *text;
    typed_ = with_stand_ins(has_crlf_ ? plain : *text);
  }

  static int follow_cursor(ImGuiInputTextCallbackData* data) {
    TextPanel& self = *static_cast<TextPanel*>(data->UserData);
    const std::string_view all{data->Buf, static_cast<std::size_t>(data->BufTextLen)};
    if (self.wanted_line_ > 0) {
      const std::vector<std::string_view> lines = lines_of(all);
      const std::string_view line =
          lines[math::min<std::size_t>(std::exchange(self.wanted_line_, 0), lines.size()) - 1];
      data->CursorPos = data->SelectionStart = static_cast<int>(line.data() - all.data());
      data->SelectionEnd = data->SelectionStart + static_cast<int>(line.size());
    }
    self.line_ = edit::line_at(all, static_cast<std::size_t>(data->CursorPos));
    return 0;
  }

  void draw_box(Desk& desk) {
    if (wanted_line_ > 0) ImGui::SetKeyboardFocusHere();
    // Escape would put back what the box had at first.
    if (shortcut("escape", true)) ++edition_;
    const Box area = Box::at(vec(ImGui::GetCursorScreenPos()), vec(ImGui::GetContentRegionAvail()));
    const std::string before = typed_;
    const bool is_changed = ImGui::InputTextMultiline(
        "##text", &typed_, {-FLT_MIN, -FLT_MIN}, ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackAlways,
        follow_cursor, this);
    mark("text", area);
    if (ImGui::IsItemActive()) Gui::spare_active_widget();
    if (shortcut("escape", true)) typed_ = before;
    if (!is_changed || typed_ == before) return;
    const std::string plain = without_stand_ins(typed_);
    desk.change(concat("Type in ", file_), file_,
                edit::difference(*text_, has_crlf_ ? replaced(plain, "\n", "\r\n") : plain));
    text_ = *desk.files.read(file_);
  }

  void draw_lines() {
    ImGui::BeginChild("lines", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
    if (wanted_line_ > 0)
      ImGui::SetScrollY(static_cast<float>(wanted_line_ - 6) * ImGui::GetTextLineHeightWithSpacing());
    // The window must have its height before it can scroll.
    if (ImGui::GetScrollMaxY() > 0) wanted_line_ = 0;
    each_visible(lines_.size(), [this](std::size_t index) {
      text(concat(index + 1), ink::dim);
      ImGui::SameLine(4.5F * em());
      text(lines_[index].substr(0, 2000), static_cast<int>(index) + 1 == marked_line_ ? ink::accent : ink::text);
    });
    ImGui::EndChild();
  }

  Name file_;
  edit::SharedText text_;
  std::string typed_;
  std::vector<std::string_view> lines_;
  bool is_typed_ = false, has_crlf_ = false;
  int edition_ = 0, wanted_line_ = 0, marked_line_ = 0, line_ = 1;
};

}  // namespace

std::unique_ptr<Panel> text_panel(Desk& /*desk*/) { return std::make_unique<TextPanel>(); }

}  // namespace orrery::editor
