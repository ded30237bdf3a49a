#include "orrery/editor/detail/widgets.hpp"

#include <SDL_keyboard.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cfloat>

#include "orrery/core/ascii.hpp"
#include "orrery/editor/detail/gui.hpp"
#include "orrery/editor/detail/stand_ins.hpp"
#include "orrery/editor/detail/window_input.hpp"

namespace orrery::editor {
namespace {

Vec2 size_of(std::string_view words) {
  return words.empty() ? Vec2{0, em()} : vec(ImGui::CalcTextSize(words.data(), words.data() + words.size()));
}

/// While it lasts, widgets with a hidden label are told apart by this text.
class IdScope {
 public:
  explicit IdScope(std::string_view id) { ImGui::PushID(static_cast<int>(std::hash<std::string_view>{}(id))); }
  IdScope(const IdScope&) = delete;
  ~IdScope() { ImGui::PopID(); }
};

bool painted_button(std::string_view label, std::string_view about, bool is_on, bool is_enabled) {
  const IdScope scope{label};
  ImGui::BeginDisabled(!is_enabled);
  if (is_on) {
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
      ImGui::PushStyleColor(part, im(ink::accent));
  }
  const bool is_pressed = ImGui::Button("##button", im(size_of(label) + 2 * vec(ImGui::GetStyle().FramePadding)));
  ImGui::PopStyleColor(is_on ? 3 : 0);
  ImGui::EndDisabled();
  const Color color = is_on ? ink::ground : ink::text.faded(is_enabled ? ImGui::GetStyle().Alpha : 0.35F);
  if (ImGui::IsItemVisible()) write(*ImGui::GetWindowDrawList(), label, last_item().center(), color, {0.5F, 0.5F});
  mark(label);
  tip(about);
  return is_pressed;
}

/// With a height of 0, it is that of a line.
bool sized_row(std::string_view label, bool is_selected, Color color, float height) {
  const IdScope scope{label};
  const Vec2 at = vec(ImGui::GetCursorScreenPos());
  label = label.substr(0, label.find('\n'));
  ImGui::PushStyleColor(ImGuiCol_Header, im(lerp(ink::raised, ink::accent, 0.22F)));
  const bool is_pressed = ImGui::Selectable("##row", is_selected, 0, {0, height});
  ImGui::PopStyleColor();
  if (ImGui::IsItemVisible()) write(*ImGui::GetWindowDrawList(), label, at, color);
  mark(label);
  return is_pressed;
}

/// Where a drop-down list has the words that are typed in its search.
enum class Typed : std::uint8_t { nowhere, first, last };

bool described_row(const Option& option, bool is_selected) {
  const Vec2 at = vec(ImGui::GetCursorScreenPos());
  const bool is_cut = 0.9F * size_of(option.about).x > ImGui::GetContentRegionAvail().x;
  const bool is_pressed = sized_row(option.value, is_selected, ink::text, 2 * em());
  write(*ImGui::GetWindowDrawList(), option.about, at + Vec2{0, em() + 1}, ink::dim, {}, 0.9F);
  if (is_cut) tip(option.about);
  return is_pressed;
}

std::optional<std::string> list_choices(std::string_view now, const std::vector<Option>& options, Typed typed,
                                        std::string_view about_typed) {
  static std::string search;
  if (ImGui::IsWindowAppearing()) {
    search.clear();
    ImGui::SetKeyboardFocusHere();
  }
  const bool is_described = std::ranges::any_of(options, [](const Option& each) { return !each.about.empty(); });
  ImGui::SetNextItemWidth(math::max(ImGui::GetContentRegionAvail().x, (is_described ? 24.0F : 14.0F) * em()));
  const bool is_entered =
      ImGui::InputTextWithHint("##search", typed == Typed::nowhere ? "Search" : "Search, or type your own", &search,
                               ImGuiInputTextFlags_EnterReturnsTrue);
  const float width = ImGui::GetItemRectSize().x;
  std::vector<const Option*> found;
  for (const Option& option : options) {
    if (matches(option.value, search)) found.insert(option.value == search ? found.begin() : found.end(), &option);
  }
  const Option own{search, std::string{about_typed}};
  if (typed != Typed::nowhere && !search.empty() && (found.empty() || found[0]->value != search))
    found.insert(typed == Typed::first ? found.begin() : found.end(), &own);
  if (found.empty()) text("Nothing to choose", ink::dim);

  std::optional<std::string> chosen;
  if (is_entered && !found.empty()) chosen = found[0]->value;
  const float rows = math::clamp(static_cast<float>(found.size()), 0.1F, is_described ? 10.5F : 14.5F);
  ImGui::BeginChild("choices", {width, rows * (ImGui::GetTextLineHeightWithSpacing() + (is_described ? em() : 0))});
  each_visible(found.size(), [&](std::size_t i) {
    const Option& option = *found[i];
    if (is_described ? described_row(option, option.value == now) : row(option.value, option.value == now))
      chosen = option.value;
  });
  ImGui::EndChild();
  if (chosen) ImGui::CloseCurrentPopup();
  return chosen;
}

std::optional<std::string> drop_down(std::string_view id, std::string_view shown,
                                     const std::function<std::vector<Option>()>& list, Typed typed,
                                     std::string_view about_typed = {}) {
  static std::vector<Option> options;
  const IdScope scope{id};
  ImDrawList& drawn = *ImGui::GetWindowDrawList();
  const Box box = Box::at(vec(ImGui::GetCursorScreenPos()), {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
  mark(id, box);
  const bool is_open = ImGui::BeginCombo("##choice", "", ImGuiComboFlags_HeightLargest);
  drawn.PushClipRect(im(box.min), im(box.max - Vec2{box.size().y, 0}), true);
  write(drawn, shown, box.min + vec(ImGui::GetStyle().FramePadding), ink::text.faded(ImGui::GetStyle().Alpha));
  drawn.PopClipRect();
  if (!is_open) return std::nullopt;
  if (ImGui::IsWindowAppearing()) options = list();
  std::optional<std::string> chosen = list_choices(shown, options, typed, about_typed);
  ImGui::EndCombo();
  return chosen;
}

}  // namespace

Box last_item() { return {vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())}; }

void text(std::string_view words, Color color) {
  ImGui::PushStyleColor(ImGuiCol_Text, im(color));
  words.empty() ? ImGui::TextUnformatted("") : ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

void hint(std::string_view words, Color color) {
  ImGui::PushTextWrapPos(0);
  text(words, color);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
  ImGui::Spacing();
  text(words, ink::accent);
  ImGui::Separator();
}

void tip(std::string_view words) {
  if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive()) return;
  static Box rested_on;
  static double since = 0, last_seen = 0;
  const double now = ImGui::GetTime();
  if (std::exchange(rested_on, last_item()) != last_item() || now - last_seen > 1.5 * ImGui::GetIO().DeltaTime)
    since = now;
  last_seen = now;
  if (now - since < 0.4) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(30 * em());
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void write(ImDrawList& list, std::string_view words, Vec2 at, Color color, Vec2 anchor, float scale) {
  if (words.empty()) return;
  const Vec2 corner = anchor == Vec2{} ? at : at - size_of(words) * scale * anchor;
  list.AddText(ImGui::GetFont(), em() * scale, im(corner), im(color), words.data(), words.data() + words.size());
}

void draw_arrow(ImDrawList& list, Vec2 from, Vec2 to, Color color, float width) {
  const Vec2 along = normalized(to - from) * (2.5F * width + 4), across = perpendicular(along) * 0.45F;
  list.AddLine(im(from), im(to - along), im(color), width);
  list.AddTriangleFilled(im(to), im(to - along + across), im(to - along - across), im(color));
}

bool button(std::string_view label, std::string_view about, bool is_enabled) {
  return painted_button(label, about, false, is_enabled);
}

bool toggle(std::string_view label, bool is_on, std::string_view about) {
  return painted_button(label, about, is_on, true);
}

bool checkbox(std::string_view label, bool& value) {
  const IdScope scope{label};
  ImGui::BeginGroup();
  bool is_changed = ImGui::Checkbox("##box", &value);
  mark(label);
  ImGui::SameLine();
  text(label);
  if (ImGui::IsItemClicked()) {
    value = !value;
    is_changed = true;
  }
  ImGui::EndGroup();
  return is_changed;
}

bool row(std::string_view label, bool is_selected, Color color) { return sized_row(label, is_selected, color, 0); }

bool menu_item(std::string_view label, const char* keys, bool is_ticked, bool is_enabled) {
  std::string shown{label};
  // Two of these would start an id.
  for (std::size_t at = shown.find("##"); at != shown.npos; at = shown.find("##", at)) shown.insert(at + 1, " ");
  const bool is_pressed = ImGui::MenuItem(shown.c_str(), keys, is_ticked, is_enabled);
  mark(label);
  return is_pressed;
}

void each_visible(std::size_t count, const std::function<void(std::size_t)>& draw_row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      ImGui::PushID(i);
      draw_row(static_cast<std::size_t>(i));
      ImGui::PopID();
    }
  }
}

void same_line_if_fits(std::string_view label) {
  const float edge = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  if (last_item().max.x + size_of(label).x + 1.5F * em() < edge) ImGui::SameLine();
}

void form_label(std::string_view label, Color color, Delegate<void()> on_label) {
  const IdScope scope{label};
  const Vec2 at = vec(ImGui::GetCursorScreenPos());
  const float column = ImGui::GetWindowPos().x + math::min(0.4F * ImGui::GetWindowWidth(), 10 * em());
  const Vec2 size{math::max(column - at.x, 3 * em()), ImGui::GetFrameHeight()};
  ImGui::InvisibleButton("##label", im(size));
  if (ImGui::IsItemVisible()) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(im(at), im(at + size), true);
    write(list, label, at + Vec2{0, size.y / 2}, color, {0, 0.5F});
    list.PopClipRect();
    if (size_of(label).x > size.x) tip(label);
  }
  if (on_label) on_label();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
}

bool live_field(std::string_view id, std::string& value, const char* if_empty) {
  const IdScope scope{id};
  std::string typed = with_stand_ins(value);
  const bool is_changed = ImGui::InputTextWithHint("##field", if_empty, &typed, ImGuiInputTextFlags_AutoSelectAll);
  mark(id);
  if (is_changed) value = without_stand_ins(typed);
  return is_changed;
}

bool field(std::string_view id, std::string& value, const char* if_empty) {
  // Only one is typed in at a time.
  static ImGuiID typed_in = 0;
  static std::string typed;
  const ImGuiID own = ImGui::GetID(id.data(), id.data() + id.size());
  if (std::string shown = own == typed_in ? typed : value; live_field(id, shown, if_empty)) {
    typed_in = own;
    typed = std::move(shown);
  }
  if (own != typed_in || ImGui::IsItemActive()) return false;
  typed_in = 0;
  // Otherwise it went out of sight as it was typed in, and may now stand for something else.
  return ImGui::IsItemDeactivated() && std::exchange(value, typed) != typed;
}

std::optional<std::string> choose(std::string_view id, std::string_view shown,
                                  const std::function<std::vector<std::string>()>& list, bool takes_any) {
  const auto plain = [&list] {
    std::vector<Option> options;
    for (std::string& value : list()) options.push_back({std::move(value)});
    return options;
  };
  return drop_down(id, shown, plain, takes_any ? Typed::first : Typed::nowhere);
}

std::optional<std::string> choose_described(std::string_view id, std::string_view shown,
                                            const std::function<std::vector<Option>()>& list,
                                            std::string_view about_typed) {
  return drop_down(id, shown, list, about_typed.empty() ? Typed::nowhere : Typed::last, about_typed);
}

bool choice(std::string_view id, std::string& value, std::span<const std::string> options, bool takes_any) {
  const auto list = [options] { return std::vector<std::string>{options.begin(), options.end()}; };
  const std::optional<std::string> chosen = choose(id, value, list, takes_any);
  return chosen && std::exchange(value, *chosen) != *chosen;
}

bool matches(std::string_view words, std::string_view wanted) {
  return wanted.empty() || !std::ranges::search(words, wanted, {}, ascii::lower, ascii::lower).empty();
}

bool is_any_key_pressed() { return !WindowInput::pressed_keys().empty(); }

bool shortcut(std::string_view keys, bool even_in_text) {
  if (WindowInput::pressed_keys().empty() || (!even_in_text && (ImGui::GetIO().WantTextInput || Gui::is_under_popup())))
    return false;
  const SDL_Keycode code = SDL_GetKeyFromName(std::string{keys.substr(keys.rfind('+') + 1)}.c_str());
  return std::ranges::any_of(WindowInput::pressed_keys(), [&](const SDL_Keysym& key) {
    const auto agrees = [&](std::string_view word, int bits) { return matches(keys, word) == ((key.mod & bits) != 0); };
    return key.sym == code && agrees("ctrl+", KMOD_CTRL | KMOD_GUI) && agrees("shift+", KMOD_SHIFT) &&
           agrees("alt+", KMOD_ALT);
  });
}

}  // namespace orrery::editor
