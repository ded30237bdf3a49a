#include "orrery/archive/detail/cell.hpp"

#include <algorithm>
#include <charconv>

#include "orrery/core/error.hpp"

namespace orrery::archive {
namespace {

Cell field_called(const Cell& cell, std::string_view name) {
  const StoredType& type = cell.type();
  std::vector<std::string_view> names;
  for (std::size_t i = 0; type.kind == TypeKind::structure && i < type.members.size(); ++i) {
    if (names.emplace_back(type.members[i].name) == name) return cell.field(i);
  }
  fail(concat(type.name, " has no field \"", name, '"', did_you_mean(name, names)));
}

Cell item_numbered(const Cell& cell, std::string_view digits) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
  if (error != std::errc{} || end != digits.data() + digits.size()) fail(concat('"', digits, "\" is no index"));
  if (!cell.type().item) fail(concat(cell.type().name, " is not a list"));
  if (index >= cell.size()) fail(concat("there is no item ", index, " in a list of ", cell.size()));
  return cell.item(index);
}

}  // namespace

std::string_view Cell::text() const {
  if (type().kind == TypeKind::name) return document->names()[static_cast<std::size_t>(bits())];
  const Held held = document->held(*column, row);
  if (held.count == 0) return {};
  document->number(*held.part, 0);
  return {reinterpret_cast<const char*>(&held.part->numbers[held.first]), held.count};
}

Cell Cell::item(std::size_t index) const {
  const Held held = document->held(*column, row);
  return {document, held.part, held.first + index};
}

Cell Cell::at(std::string_view path) const {
  if (path.empty()) return *this;
  if (type().kind == TypeKind::any && size() == 1) return item(0).at(path);
  if (path[0] == '[') {
    const std::size_t end = path.find(']');
    require(end != std::string_view::npos, "the path has a [ with no ]");
    return item_numbered(*this, path.substr(1, end - 1)).at(path.substr(end + 1));
  }
  if (path[0] == '.') path.remove_prefix(1);
  const std::size_t end = std::min(path.find_first_of(".["), path.size());
  return field_called(*this, path.substr(0, end)).at(path.substr(end));
}

}  // namespace orrery::archive
