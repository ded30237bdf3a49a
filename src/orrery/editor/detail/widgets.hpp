#pragma once

#include <imgui.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/core/color.hpp"
#include "orrery/core/delegate.hpp"
#include "orrery/core/geometry.hpp"

// Dear ImGui's widgets in the editor's look. Text is never taken for a format or an id, so it may be a user's. Each
// widget that can be pressed is marked with its label; push an id around those whose labels repeat.

namespace orrery::editor {

namespace ink {
inline constexpr Color text = Color::rgb(0xdfe3ee), dim = Color::rgb(0x8b93a9), accent = Color::rgb(0xf2b544),
                       good = Color::rgb(0x6fd08c), bad = Color::rgb(0xf2707a), info = Color::rgb(0x6cb6f5),
                       violet = Color::rgb(0xb79af2), ground = Color::rgb(0x12141c), panel = Color::rgb(0x1b1e2a),
                       raised = Color::rgb(0x2a2f42), line = Color::rgb(0x3a4058);
}

inline ImVec2 im(Vec2 point) { return {point.x, point.y}; }
inline Vec2 vec(ImVec2 point) { return {point.x, point.y}; }
inline ImU32 im(Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }
// NOLINTNEXTLINE(performance-no-int-to-ptr): it is a pointer or a number, by Dear ImGui's version.
inline ImTextureID texture_id(std::uint32_t gl_texture) { return (ImTextureID)std::uintptr_t{gl_texture}; }
Box last_item();
/// The height of a line of text, in which to give sizes.
inline float em() { return ImGui::GetFontSize(); }

void text(std::string_view words, Color color = ink::text);
/// Dim and wrapped.
void hint(std::string_view words, Color color = ink::dim);
void heading(std::string_view words);
/// Shown while the mouse rests on the last widget.
void tip(std::string_view words);
/// Writes in a draw list, with `anchor` from (0, 0) to (1, 1) saying which point of the text is `at`.
void write(ImDrawList& list, std::string_view words, Vec2 at, Color color, Vec2 anchor = {}, float scale = 1);
void draw_arrow(ImDrawList& list, Vec2 from, Vec2 to, Color color, float width = 2);

bool button(std::string_view label, std::string_view about = {}, bool is_enabled = true);
/// A button that is lit while `is_on`.
bool toggle(std::string_view label, bool is_on, std::string_view about = {});
bool checkbox(std::string_view label, bool& value);
/// A line of a list.
bool row(std::string_view label, bool is_selected = false, Color color = ink::text);
bool menu_item(std::string_view label, const char* keys = nullptr, bool is_ticked = false, bool is_enabled = true);

/// Draws just those rows of a long list that can be seen. They must be of one height.
void each_visible(std::size_t count, const std::function<void(std::size_t)>& draw_row);
/// Stays on the line if a button with that label has room there.
void same_line_if_fits(std::string_view label);

/// Writes a form's label, and leaves the cursor beside it with the rest of the line for the next widget. `on_label` is
/// called while the label is the last widget.
void form_label(std::string_view label, Color color = ink::dim, Delegate<void()> on_label = {});
/// These show no label. `field` changes `value`, and returns true, only once the typing is done.
bool field(std::string_view id, std::string& value, const char* if_empty = "");
/// This follows each key, as a search box does.
bool live_field(std::string_view id, std::string& value, const char* if_empty = "");
/// A drop-down list that can be searched. With `takes_any`, whatever is typed may be chosen too.
bool choice(std::string_view id, std::string& value, std::span<const std::string> options, bool takes_any = false);
/// The same for options that are listed only as it opens. It returns what has been chosen.
std::optional<std::string> choose(std::string_view id, std::string_view shown,
                                  const std::function<std::vector<std::string>()>& list, bool takes_any = false);
struct Option {
  std::string value, about{};
};
/// The same for options that are described. With `about_typed`, whatever is typed comes last, described so.
std::optional<std::string> choose_described(std::string_view id, std::string_view shown,
                                            const std::function<std::vector<Option>()>& list,
                                            std::string_view about_typed = {});

/// Whether `words` has `wanted` in it, in any case of letters.
bool matches(std::string_view words, std::string_view wanted);

/// Whether keys such as "ctrl+shift+z" or "delete" went down in this frame, while no text is being typed and no
/// popup is open over this.
bool shortcut(std::string_view keys, bool even_in_text = false);
bool is_any_key_pressed();

/// Names the last widget, or an area of the window, so that a test can find it.
void mark(std::string_view name);
void mark(std::string_view name, Box area);

}  // namespace orrery::editor
