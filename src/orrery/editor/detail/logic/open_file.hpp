#pragma once

#include <optional>

#include "orrery/editor/detail/desk.hpp"

namespace orrery::editor {

/// A file of the workspace as a YarnFile or a TreeFile. A copy keeps its outline alive through later edits.
template <class Outline>
struct OpenFile {
  Name name;
  edit::SharedText text{};
  std::optional<Outline> outline{};  ///< None if it cannot be read,
  Errors errors{};                   ///< for these reasons.

  /// Follows the workspace, and returns whether anything has changed.
  bool refresh(Desk& desk) {
    const Result<edit::SharedText> now = name.empty() ? Errors{} : desk.files.read(name);
    if (text == (now ? *now : nullptr) && (now || errors == now.errors())) return false;
    text = now ? *now : nullptr;
    const Result<Outline> parsed = now ? Outline::parse(*text, name) : now.errors();
    outline = parsed ? std::optional{*parsed} : std::nullopt;
    errors = parsed.errors();
    return true;
  }
};

}  // namespace orrery::editor
