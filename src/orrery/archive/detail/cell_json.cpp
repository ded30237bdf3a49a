#include <cmath>
#include <nlohmann/json.hpp>

#include "orrery/archive/detail/cell.hpp"
#include "orrery/core/message.hpp"

namespace orrery::archive {
namespace {

std::string json_number(const StoredType& type, std::uint64_t bits) {
  if (type.kind != TypeKind::real) return type.is_signed ? concat(type.integer(bits)) : concat(bits);
  const double real = type.real(bits);
  return type.size == sizeof(float) || !std::isfinite(real) ? json_real(static_cast<float>(real)) : concat(real);
}

std::string text_of(const Cell& cell) {
  std::string text(cell.size(), ' ');
  for (std::size_t i = 0; i < text.size(); ++i) text[i] = static_cast<char>(cell.item(i).bits());
  return text;
}

void append_entry(std::string& out, std::string_view key, const Cell& value) {
  out += json_string(key);
  out += ": ";
  append_json(out, value);
}

}  // namespace

std::string json_real(float real) {
  if (std::isfinite(real)) return concat(real);
  return std::isnan(real) ? R"("nan")" : real > 0 ? R"("inf")" : R"("-inf")";
}

std::string json_string(std::string_view text) {
  // Nearly all are names of fields, for which the library's set-up would be most of the time.
  const auto is_plain = [](char c) { return c >= ' ' && c < 0x7f && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return concat('"', text, '"');
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void append_json(std::string& out, const Cell& cell) {
  const StoredType& type = cell.type();
  switch (type.kind) {
    case TypeKind::boolean: out += concat(cell.bits() != 0); break;
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
    case TypeKind::real: out += json_number(type, cell.bits()); break;
    case TypeKind::enumeration: {
      const StoredMember* value = type.member_with(type.integer(cell.bits()));
      out += value ? json_string(value->name) : json_number(type, cell.bits());
      break;
    }
    case TypeKind::name: out += json_string(cell.document->names()[static_cast<std::size_t>(cell.bits())]); break;
    case TypeKind::text: out += json_string(text_of(cell)); break;
    case TypeKind::list:
    case TypeKind::array:
      out += '[';
      for (std::size_t i = 0, count = cell.size(); i < count; ++i) append_json(out += i > 0 ? ", " : "", cell.item(i));
      out += ']';
      break;
    case TypeKind::structure:
      out += '{';
      for (std::size_t i = 0; i < type.members.size(); ++i) {
        append_entry(out += i > 0 ? ", " : "", type.members[i].name, cell.field(i));
      }
      out += '}';
      break;
    case TypeKind::any:
      if (cell.size() == 1) append_entry(out += '{', cell.item(0).type().name, cell.item(0));
      out += cell.size() == 1 ? "}" : "null";
      break;
  }
}

}  // namespace orrery::archive
