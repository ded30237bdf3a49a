#pragma once

#include "driver.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/scene/placed_map.hpp"

// Steps that many stories in a new project share.

namespace orrery::test {

inline constexpr const char* start_map = "maps/start.tmx";

inline Vec2 middle_of(Int2 cell) { return to_vec2(cell) * 16 + Vec2{8, 8}; }
inline Vec2 at_cell(Driver& editor, Int2 cell) { return editor.in_scene(middle_of(cell)); }

inline Tile tile_at(const Driver& editor, Name layer, Int2 cell) {
  return MapReader{editor.desk.world(), maps_in(editor.desk.world())[0]}.tile(layer, cell);
}
inline Vec2 position_of(const Driver& editor, Name name) {
  return editor.desk.world().get<Transform>(editor.named(name)).position;
}

inline void place(Driver& editor, std::string_view thing, Int2 cell) {
  editor.show("Place");
  editor.click(thing);
  editor.click_at(at_cell(editor, cell));
}

inline void select(Driver& editor, Name name) {
  editor.show("Entities");
  editor.click(name.view());
}

/// Plays from the start, with a key held, and pauses.
inline void play_for(Driver& editor, std::uint64_t ticks, std::string_view key = "z") {
  editor.click("Play");
  editor.set_key(key, true);
  editor.until([&] { return editor.desk.world().tick() >= ticks; });
  editor.set_key(key, false);
  editor.press("escape");
}

}  // namespace orrery::test
