#pragma once

namespace orrery::editor {

/// A window that lists the editor's keys. Closing it clears `is_open`.
void draw_key_list(bool& is_open);

}  // namespace orrery::editor
