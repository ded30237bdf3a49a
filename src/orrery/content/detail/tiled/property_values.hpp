#pragma once

#include "orrery/content/detail/engine_properties.hpp"
#include "orrery/content/detail/tiled/custom_types.hpp"

namespace orrery::content::tiled {

/// Tiled writes #AARRGGBB or #RRGGBB. Nothing if it is missing or empty.
std::optional<Color> read_color(const Node& node);
/// The class or enum of a property; empty if it has none.
std::string_view custom_type_of(const Node& property);

/// Turns Tiled's properties into tables of Values, in the form that PropertyReader takes. A file becomes a content
/// name, and a class a table with all its members.
struct PropertyValues {
  const CustomTypes& types;
  Budget& budget;

  /// Those of a map, layer, tile or the like, over the defaults of its class.
  Value of(const Node& owner, std::string_view class_name) const;
  Value defaults_of(std::string_view class_name) const;
  /// Lays a list of properties over a table. The members of a class that it leaves out stay as they were.
  void apply(Value& table, const Node& properties) const;

 private:
  void apply_untyped(Value& table, const Node& members, std::string_view class_name) const;
  void set(Value& slot, const Node& declaration, const Node& value) const;
  void set_untyped(Value& slot, const Node& value) const;
  Value list_of(const Node& items) const;
  Value enum_of(const CustomTypes::Enum& type, const Node& value, bool is_number) const;
};

}  // namespace orrery::content::tiled
