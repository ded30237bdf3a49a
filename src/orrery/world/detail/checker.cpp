#include "orrery/world/detail/checker.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "orrery/core/reflect.hpp"
#include "orrery/world/detail/storage.hpp"
#include "orrery/world/diff.hpp"

namespace orrery::detail {
namespace {

struct FoundNan {
  std::size_t index;
  std::string path;  ///< Such as ".items[2].weight".
};

/// Some values that lie `stride` bytes apart.
struct Strided {
  const std::byte* first;
  std::size_t stride, count;

  Strided shifted(std::size_t bytes) const { return {first + bytes, stride, count}; }
};

template <class Real>
std::optional<FoundNan> find_nan_among(Strided values) {
  for (std::size_t i = 0; i < values.count; ++i) {
    if (std::isnan(*reinterpret_cast<const Real*>(values.first + i * values.stride))) return FoundNan{i};
  }
  return std::nullopt;
}

std::optional<FoundNan> find_nan(const TypeInfo& type, Strided values);

/// The path to a NaN in one list, array or Any.
std::optional<std::string> find_nan_inside(const TypeInfo& type, const void* value) {
  const Any* any = type.kind == TypeKind::any ? static_cast<const Any*>(value) : nullptr;
  const std::size_t count = any ? (any->empty() ? 0 : 1) : item_count(type, value);
  if (count == 0) return std::nullopt;
  const TypeInfo& item = any ? *any->type() : type.item();
  const void* items = any ? any->data() : item_of(type, value, 0);
  const std::optional<FoundNan> found = find_nan(item, {static_cast<const std::byte*>(items), item.size, count});
  if (!found) return std::nullopt;
  return any ? found->path : concat('[', found->index, ']', found->path);
}

/// It goes field by field across all the values, so that the inner loop is simple.
std::optional<FoundNan> find_nan(const TypeInfo& type, Strided values) {
  if (type.kind == TypeKind::real) {
    return type.size == sizeof(float) ? find_nan_among<float>(values) : find_nan_among<double>(values);
  }
  if (type.kind == TypeKind::structure) {
    for (const MemberInfo& field : type.members) {
      if (const std::optional<FoundNan> found = find_nan(*field.type, values.shifted(field.offset))) {
        return FoundNan{found->index, concat('.', field.name, found->path)};
      }
    }
  } else if (type.item || type.kind == TypeKind::any) {
    for (std::size_t i = 0; i < values.count; ++i) {
      if (auto path = find_nan_inside(type, values.first + i * values.stride)) return FoundNan{i, std::move(*path)};
    }
  }
  return std::nullopt;
}

/// `entity 3v1 Ship`, or a singleton's name.
std::string subject_of(const Block& block, std::size_t column, std::size_t row) {
  const Table& table = *block.table;
  const std::string& name = table.columns[column]->name;
  if (table.role != Role::single) return concat(to_string(block.entities()[row]), ' ', name);
  return table.level == 0 ? name : concat(name, "(level ", table.level, ")");
}

bool has_row(const Marks& marks, std::size_t row) { return (marks.rows[row / 64] >> (row % 64) & 1) != 0; }

}  // namespace

/// A copy of one span.
class Checker::Shadow {
 public:
  explicit Shadow(const TypeInfo& type) : type_(&type) {}
  Shadow(Shadow&& other) noexcept
      : type_(other.type_), bytes_(std::move(other.bytes_)), rows_(std::exchange(other.rows_, 0)) {}
  ~Shadow() { truncate(0); }

  std::uint32_t rows() const { return rows_; }
  std::byte* at(std::size_t row) { return bytes_.data() + row * type_->size; }

  /// False may also mean that only padding differs.
  bool matches(const Span& span, std::size_t first, std::size_t count) {
    if (!type_->copy) return std::memcmp(at(first), span.at(first), count * type_->size) == 0;
    return hash_values(*type_, at(first), count) == hash_values(*type_, span.at(first), count);
  }

  void truncate(std::uint32_t rows) {
    if (rows >= rows_) return;
    if (type_->destroy) type_->destroy(at(rows), rows_ - rows);
    rows_ = rows;
  }

  void extend(const Span& span, std::uint32_t rows) {
    bytes_.resize(std::max(bytes_.size(), rows * type_->size));  // Described values may move as bytes.
    copy_construct(*type_, at(rows_), span.at(rows_), rows - rows_);
    rows_ = rows;
  }

 private:
  const TypeInfo* type_;
  std::vector<std::byte> bytes_;
  std::uint32_t rows_ = 0;
};

Checker::Checker() = default;
Checker::~Checker() = default;

std::string Checker::check(Storage& storage) {
  storage.require_no_loop("the end of a system");
  review(storage, Reach::everything);
  return std::exchange(problem_, {});
}

void Checker::use_up_marks(Storage& storage) { review(storage, Reach::marked); }

void Checker::review(Storage& storage, Reach reach) {
  shadows_.resize(storage.tables().size());
  for (std::size_t index = 0; index < shadows_.size(); ++index) {
    Table& table = *storage.tables()[index];
    std::vector<Shadow>& shadows = shadows_[index];
    table.collect();
    table.unchecked.resize(table.blocks.size());
    while (shadows.size() < table.blocks.size() * table.data_columns) {
      shadows.emplace_back(*table.columns[shadows.size() % table.data_columns]);
    }
    for (std::size_t number = 0; number < table.blocks.size(); ++number) {
      Block& block = *table.blocks[number];
      Shadow* const of_block = &shadows[number * table.data_columns];
      const Marks marks = std::exchange(table.unchecked[number], {});
      const bool is_resized = of_block->rows() != block.rows_of(table.count);
      if (reach == Reach::marked && marks.columns() == 0 && !is_resized) continue;
      for (std::size_t column = 0; column < table.data_columns; ++column)
        review(block, column, marks, of_block[column]);
    }
  }
}

void Checker::review(Block& block, std::size_t column, const Marks& marks, Shadow& shadow) {
  const TypeInfo& type = *block.table->columns[column];
  const Span& span = block.spans[column];
  const std::uint32_t rows = block.rows_of(block.table->count);
  const auto look_for_nan = [&](std::size_t first, std::size_t count) {
    const std::optional<FoundNan> found = find_nan(type, {span.at(first), span.stride, count});
    if (!found || !problem_.empty()) return;
    problem_ = concat(subject_of(block, column, first + found->index), found->path,
                      " is NaN, whose bits differ between platforms; look for 0 / 0, infinity less infinity, or a "
                      "function called outside its domain");
  };

  shadow.truncate(marks.whole & column_bit(column) ? 0 : rows);
  if (shadow.rows() != 0 && !shadow.matches(span, 0, shadow.rows())) {
    for (std::size_t row = 0; row < shadow.rows(); ++row) {
      if (shadow.matches(span, row, 1)) continue;
      if (!(marks.partial & column_bit(column)) || !has_row(marks, row)) {
        const std::vector<FieldChange> changes = changed_fields(type, shadow.at(row), span.at(row));
        if (!changes.empty()) block.fresh.mark_row(row, column_bit(column));
        if (!changes.empty() && problem_.empty()) {
          const auto& [path, before, after] = changes.front();
          problem_ = concat(to_string(Difference{{}, subject_of(block, column, row), path, before, after}),
                            " was written with no mark, so snapshots and checksums would miss it; write through edit "
                            "or a Query, not a kept reference or a const_cast");
        }
      }
      look_for_nan(row, 1);
      assign(type, shadow.at(row), span.at(row));
    }
  }
  if (shadow.rows() == rows) return;
  look_for_nan(shadow.rows(), rows - shadow.rows());
  shadow.extend(span, rows);
}

}  // namespace orrery::detail
