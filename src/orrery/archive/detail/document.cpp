#include "orrery/archive/detail/document.hpp"

#include <algorithm>
#include <cstring>

#include "orrery/archive/detail/planes.hpp"
#include "orrery/archive/detail/refusal.hpp"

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
    Column made{.type = &type, .count = static_cast<std::size_t>(count), .offset = body_size};
    if (count == 0) return made;
    keep_within(depth, limits::depth, "levels of nesting");
    body_size += count * made.width();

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

void Document::read_numbers(const Column& column, std::size_t first, const Values& into) {
  const std::size_t width = column.width(), count = into.count;
  if (planes_.size() < width * count) planes_.resize(width * count);
  for (std::size_t plane = 0; plane < width; ++plane) {
    pages_.read(column.offset + std::uint64_t{plane} * column.count + first, {planes_.data() + plane * count, count});
  }
  const auto is_no_bool = [](std::byte value) { return value > std::byte{1}; };
  if (column.type->kind == TypeKind::boolean && std::any_of(planes_.data(), planes_.data() + count, is_no_bool)) {
    impossible("a bool is neither true nor false");
  }
  join_planes(planes_.data(), width, into);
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
    read_numbers(column, 0, {{&run, 1}, width});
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
  read_numbers(column, 0, {{&run, 1}, sizeof positions[0]});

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
  const auto tag = static_cast<std::size_t>(number(column, row));
  return tag == 0 ? Held{} : Held{&column.parts.at(tag - 1), first, 1};
}

void Document::verify(Column& column) {
  if (column.count == 0) return;
  const TypeKind kind = column.type->kind;
  if (kind == TypeKind::boolean || kind == TypeKind::name) number(column, 0);
  if (kind == TypeKind::list || kind == TypeKind::text || kind == TypeKind::any) held(column, 0);
  for (Column& part : column.parts) verify(part);
}

void Document::verify() {
  for (Column& root : roots_) verify(root);
  check_pages();
}

}  // namespace orrery::archive
