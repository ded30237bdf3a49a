#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>

#include "orrery/archive/detail/cell.hpp"
#include "orrery/core/message.hpp"

namespace orrery::archive {
namespace {

std::string json_number(const StoredType& type, std::uint64_t bits) {
  if (type.kind != TypeKind::real) return type.is_signed ? concat(type.integer(bits)) : concat(bits);
  const double real = type.real(bits);
  return type.size == sizeof(float) || !std::isfinite(real) ? json_real(static_cast<float>(real)) : concat(real);
}

/// A small file can hold a great deal, so the text is never kept whole: it is drained, or else given up.
struct JsonWriter {
  static constexpr std::size_t longest_undrained = 400;

  std::ostream* drain = nullptr;
  std::string out{};

  bool has_room() const { return drain ? drain->good() : out.size() <= longest_undrained; }
  void add(const Cell& cell);
  void add_entry(std::string_view lead, std::string_view key, const Cell& value) {
    out += concat(lead, json_string(key), ": ");
    add(value);
  }
};

void JsonWriter::add(const Cell& cell) {
  if (out.size() > 4096 && drain) *drain << std::exchange(out, {});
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
    case TypeKind::name:
    case TypeKind::text: out += json_string(cell.text().substr(0, drain ? SIZE_MAX : longest_undrained)); break;
    case TypeKind::list:
    case TypeKind::array:
      out += '[';
      for (std::size_t i = 0, count = cell.size(); i < count && has_room(); ++i) {
        out += i > 0 ? ", " : "";
        add(cell.item(i));
      }
      out += ']';
      break;
    case TypeKind::structure:
      out += '{';
      for (std::size_t i = 0; i < type.members.size() && has_room(); ++i) {
        add_entry(i > 0 ? ", " : "", type.members[i].name, cell.field(i));
      }
      out += '}';
      break;
    case TypeKind::any:
      if (cell.size() == 1) add_entry("{", cell.item(0).type().name, cell.item(0));
      out += cell.size() == 1 ? "}" : "null";
      break;
  }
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

void write_json(std::ostream& out, const Cell& cell) {
  JsonWriter writer{&out};
  writer.add(cell);
  out << writer.out;
}

std::string short_json(const Cell& cell) {
  JsonWriter writer;
  writer.add(cell);
  return writer.has_room() ? writer.out : writer.out.substr(0, JsonWriter::longest_undrained) + "...";
}

}  // namespace orrery::archive
