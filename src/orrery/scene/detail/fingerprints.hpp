#pragma once

namespace orrery {
class Content;
}

namespace orrery::detail {

/// Makes maps, tilesets, prefabs and clips part of a game's identity. Pictures stay out of it.
void set_scene_fingerprints(Content& content);

}  // namespace orrery::detail
