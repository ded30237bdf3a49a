#pragma once

#include <map>

#include "orrery/editor/detail/pan_zoom.hpp"
#include "orrery/editor/detail/preview/preview.hpp"
#include "orrery/editor/detail/preview/sheet_values.hpp"

namespace orrery {
class Canvas;
}

namespace orrery::editor::preview {

/// What the parts of a sheet's preview share, for one frame of the editor.
struct SheetView {
  Desk& desk;
  const SpriteSheet& sheet;
  const TomlDraft* toml;  ///< Null if the file is not TOML, and so cannot be changed.
  std::size_t frame;

  Vec2 size() const { return to_vec2(sheet.frames[frame].area.size()); }
};

/// The list of clips, and the form of the chosen one. With no name, all frames play.
void draw_clips(const SheetView& view, std::string& chosen);

/// A frame's points and its pivot, and the items that are tried on them. The frame's corner is the plane's origin.
class Points {
 public:
  void draw_form(const SheetView& view);
  /// Call it just after the view is claimed. It returns whether a point is being dragged.
  bool drag(const SheetView& view, const PanZoom& plane);
  void draw_items(const SheetView& view, Canvas& canvas, bool behind) const;
  void draw_handles(const SheetView& view, const PanZoom& plane) const;

 private:
  struct Handle {
    std::optional<std::string> name;  ///< The pivot has none.
    std::optional<Place> place;       ///< On this frame.
    bool is_locked = false;           ///< Another file sets it.
  };
  struct Item {
    std::string sheet;
    bool is_behind = false, shares_frame = false;
  };
  enum class Grip : std::uint8_t { none, position, angle };

  static std::vector<Handle> handles_of(const SheetView& view);
  void choose_item(Desk& desk, Item& item);
  void draw_chosen(const SheetView& view, const Handle& handle);
  void put(const SheetView& view, const Handle& handle, std::optional<Place> place) const;

  std::optional<std::string> chosen_;
  bool has_chosen_ = false, moves_all_ = false;
  std::map<std::optional<std::string>, Item> items_;
  std::vector<std::string> item_choices_;
  Grip grip_ = Grip::none;
  Vec2 grip_offset_;
};

/// The project's images, Aseprite files and sheets.
std::vector<std::string> sprite_files(Desk& desk);

}  // namespace orrery::editor::preview
