#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "orrery/world/bundle.hpp"
#include "orrery/world/content.hpp"

namespace orrery::content {

struct FieldFault {
  std::string_view component, field;
  std::string why;

  std::string message() const { return concat(component, field.empty() ? "" : ".", field, ": ", why); }
};

/// A sheet, frame, clip or tile that the entity names and that is not there. A TOML sheet or a tileset with errors of
/// its own is a Refusal. An empty name of a sheet passes.
std::optional<FieldFault> sprite_fault(const Content& content, const BundledEntity& entity);

/// An Animation with no sheet. It cannot run, but a prefab may leave the sheet to whatever builds on it.
std::optional<FieldFault> unnamed_sheet_fault(const BundledEntity& entity);

/// A Pinned point that no frame of the parent's sheet has.
std::optional<FieldFault> pin_fault(const Content& content, const BundledEntity& child, const BundledEntity& parent);

/// Gives a Sprite with no fault the pivot of its frame, if its sheet has one.
void take_sheet_pivot(const Content& content, BundledEntity& entity);

}  // namespace orrery::content
