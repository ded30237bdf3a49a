#include "orrery/archive/detail/document.hpp"

#include <algorithm>
#include <cstring>

#include "orrery/archive/detail/planes.hpp"
#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/sparse.hpp"

namespace orrery::archive {
namespace {

const StoredType text_byte{.name = "u8", .kind = TypeKind::unsigned_integer, .size = 1};

/// Builds the tree of columns, and places each in the body.
struct Outline {
  ByteReader& reader;
  const std::vector<StoredType>& types;
  Budget budget;
  std::uint64_t body_size = 0;
  std::size_t columns = 0;
  std::uint64_t last_mask_offset = 0;
  std::size_t last_mask_size = 0;

  void place_numbers(Column& made) {
    const auto packing = static_cast<Packing>(reader.up_to(2, "a column's packing"));
    made.in_planes = made.count;
    if (packing == Packing::sparse) {
      last_mask_size = mask_size(made.count);
      last_mask_offset = std::exchange(body_size, body_size + last_mask_size);
    }
    if (packing != Packing::dense) {
      made.common = reader.varint();
      made.in_planes = reader.up_to(made.count, "the count of a column's numbers");
      made.mask_offset = last_mask_offset;
      const std::uint64_t most = made.type->kind == TypeKind::boolean ? 1 : UINT64_MAX >> (64 - 8 * made.width());
      if (last_mask_size != mask_size(made.count) || *made.common > most)
        impossible("a sparse column does not fit its type");
    }
    made.offset = std::exchange(body_size, body_size + std::uint64_t{made.in_planes} * made.width());
  }

  /// A number of columns, and each one's type, length and outline.
  std::vector<Column> listed(std::size_t depth) {
    std::vector<Column> all;
    for (std::uint64_t left = reader.varint(); left > 0; --left) {
      const StoredType& type = read_type(reader, types);
      all.push_back(column(type, reader.varint(), depth));
    }
    return all;
  }

  Column column(const StoredType& type, std::uint64_t count, std::size_t depth) {
    keep_within(++columns, limits::columns, "columns");
    keep_within(count, limits::rows, "values in one column");
    Column made{.type = &type, .count = static_cast<std::size_t>(count)};
    if (count == 0) return made;
    keep_within(depth, limits::depth, "levels of nesting");
    if (made.width() > 0) place_numbers(made);

    if (type.kind == TypeKind::structure) {
      for (const StoredMember& field : type.members) made.parts.push_back(column(*field.type, count, depth + 1));
    } else if (type.kind == TypeKind::array) {
      made.parts.push_back(column(*type.item, count * type.item_count, depth + 1));
    } else if (type.kind == TypeKind::list || type.kind == TypeKind::text) {
      made.parts.push_back(column(type.item ? *type.item : text_byte, reader.varint(), depth + 1));
    } else if (type.kind == TypeKind::any) {
      made.parts = listed(depth + 1);
    }
    // No value takes less memory than its bytes in the file, and even an empty struct takes one.
    budget.spend(count, std::max<std::size_t>(made.width(), made.parts.empty() ? 1 : 0));
    return made;
  }
};

}  // namespace

std::size_t Column::width() const {
  if (is_scalar(type->kind)) return type->size;
  return type->kind == TypeKind::structure || type->kind == TypeKind::array ? 0 : sizeof(std::uint32_t);
}

Document::Document(Source source, FileFormat format, const ReadOptions& options)
    : options_(options), pages_(std::move(source), format, options) {
  ByteReader reader{pages_.outline()};
  types_ = read_schema(reader);
  const std::uint64_t name_count = reader.varint();
  keep_within(name_count, limits::names, "different names");
  while (names_.size() <= name_count) names_.push_back(reader.text());

  Outline outline{reader, types_, Budget{options.most_bytes}};
  roots_ = outline.listed(0);
  if (reader.left() != 0) impossible("its directory goes on after its end");
  if (outline.body_size != pages_.body_size()) {
    impossible("its lengths call for ", outline.body_size, " bytes of values, and it has ", pages_.body_size());
  }
}

void Document::read_planes(const Column& column, std::size_t first, const Values& into) {
  const std::size_t width = column.width(), count = into.count;
  std::byte* const planes = planes_.room_for(width * count);
  for (std::size_t plane = 0; plane < width; ++plane) {
    pages_.read(column.offset + std::uint64_t{plane} * column.in_planes + first, {planes + plane * count, count});
  }
  const auto is_no_bool = [](std::byte value) { return value > std::byte{1}; };
  if (column.type->kind == TypeKind::boolean && std::any_of(planes, planes + count, is_no_bool)) {
    impossible("a bool is neither true nor false");
  }
  join_planes(planes, width, column.type->kind == TypeKind::real, into);
}

void Document::read_sparse(const Column& column, std::size_t first, const Values& into) {
  const std::size_t width = column.width();
  std::byte* const mask = mask_.room_for(mask_size(column.count));
  pages_.read(column.mask_offset, {mask, mask_size(column.count)});
  if (count_others(mask, column.count) != column.in_planes)
    impossible("a sparse column's mask does not match its length");

  if (column.in_planes == 0) return fill_with(into, width, *column.common);

  const std::size_t before = count_others(mask, first), count = count_others(mask, first + into.count) - before;
  std::byte* const others = others_.room_for((count + 1) * width);
  std::memset(others + count * width, 0, width);
  read_planes(column, before, {Run{others, count}, width});
  put_back_others(into, width, *column.common, mask, first, others);
}

void Document::read_numbers(const Column& column, std::size_t first, const Values& into) {
  if (into.count == 0) return;
  column.common ? read_sparse(column, first, into) : read_planes(column, first, into);
  if (column.type->kind != TypeKind::name) return;
  into.each([most = names_.size()](const std::byte* value, std::size_t /*index*/) {
    std::uint32_t name = 0;
    std::memcpy(&name, value, sizeof name);
    if (name >= most) impossible("it uses name ", name, " of ", most);
  });
}

std::uint64_t Document::number(Column& column, std::size_t row) {
  const std::size_t width = column.width();
  if (column.numbers.empty()) {
    Bytes numbers(column.count * width);
    const Run run{numbers.data(), column.count};
    read_numbers(column, 0, {run, width});
    column.numbers = std::move(numbers);
  }
  std::uint64_t bits = 0;
  std::memcpy(&bits, &column.numbers[row * width], width);
  return bits;
}

/// Works out where each row's values begin in their part, and checks that the rows use up the parts exactly.
void Document::locate_parts(Column& column) {
  const bool is_any = column.type->kind == TypeKind::any;
  std::vector<std::uint32_t> positions(column.count + 1);
  const Run run{positions.data(), column.count};
  read_numbers(column, 0, {run, sizeof positions[0]});
  if (const ByteView tags = std::as_bytes(std::span{positions}.first(column.count)); is_any)
    column.numbers.assign(tags.data(), tags.data() + tags.size());

  std::vector<std::uint64_t> used(column.parts.size());
  for (std::size_t row = 0; row < column.count; ++row) {
    const std::uint32_t own = positions[row];
    if (is_any && own == 0) continue;
    if (is_any && own > used.size()) impossible("an Any holds type ", own, " of ", used.size());
    std::uint64_t& so_far = used[is_any ? own - 1 : 0];
    positions[row] = static_cast<std::uint32_t>(so_far);
    so_far += is_any ? 1 : own;
  }
  for (std::size_t part = 0; part < used.size(); ++part) {
    if (used[part] != column.parts[part].count) {
      impossible("its lengths add up to ", used[part], " ", column.parts[part].type->name, " values where it has ",
                 column.parts[part].count);
    }
    positions.back() = static_cast<std::uint32_t>(used[part]);
  }
  column.positions = std::move(positions);
}

Held Document::held(Column& column, std::size_t row) {
  const StoredType& type = *column.type;
  if (type.kind == TypeKind::array) return {column.parts.data(), row * type.item_count, type.item_count};
  if (column.positions.empty()) locate_parts(column);
  const std::size_t first = column.positions[row];
  if (type.kind != TypeKind::any) return {column.parts.data(), first, column.positions[row + 1] - first};
  std::uint32_t tag = 0;
  std::memcpy(&tag, &column.numbers[row * sizeof tag], sizeof tag);
  return tag == 0 ? Held{} : Held{&column.parts[tag - 1], first, 1};
}

void Document::verify(Column& column) {
  if (column.count == 0) return;
  const TypeKind kind = column.type->kind;
  if (kind == TypeKind::boolean || kind == TypeKind::name || column.common) number(column, 0);
  if (kind == TypeKind::list || kind == TypeKind::text || kind == TypeKind::any) held(column, 0);
  for (Column& part : column.parts) verify(part);
}

void Document::verify() {
  for (Column& root : roots_) verify(root);
  check_pages();
}

}  // namespace orrery::archive
