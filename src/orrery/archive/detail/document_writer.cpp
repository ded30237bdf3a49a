#include "orrery/archive/detail/document_writer.hpp"

#include <algorithm>
#include <array>

#include "orrery/archive/detail/planes.hpp"
#include "orrery/archive/detail/sparse.hpp"
#include "orrery/core/any.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"

namespace orrery::archive {

DocumentWriter::DocumentWriter(FileFormat format, const WriteOptions& options)
    : pages_(format, options), budget_(options.most_bytes) {}

void DocumentWriter::add_root(const TypeInfo& type, const Values& values) {
  ++root_count_;
  put_varint(columns_, schema_.number_of(type));
  add_counted(type, values, 0);
}

void DocumentWriter::add_root(const TypeInfo& type, const void* value) { add_root(type, Values{Run{value, 1}, 0}); }

void DocumentWriter::add_counted(const TypeInfo& type, const Values& values, std::size_t depth) {
  budget_.spend(values.count, type.size);
  put_varint(columns_, values.count);
  add_column(type, values, depth);
}

void DocumentWriter::add_column(const TypeInfo& type, const Values& values, std::size_t depth) {
  keep_within(++column_count_, limits::columns, "columns");
  keep_within(values.count, limits::rows, "values in one column");
  if (values.count == 0) return;
  keep_within(depth, limits::depth, "levels of nesting");

  if (is_scalar(type.kind)) {
    add_numbers(values, type.size, type.kind == TypeKind::real);
  } else if (type.kind == TypeKind::structure) {
    for (const MemberInfo& field : type.members) add_column(*field.type, values.field_at(field.offset), depth + 1);
  } else if (type.kind == TypeKind::name) {
    add_names(values);
  } else if (type.kind == TypeKind::any) {
    add_anys(values, depth);
  } else {
    add_sequences(type, values, depth);
  }
}

void DocumentWriter::add_numbers(const Values& values, std::size_t width, bool are_floats) {
  const std::optional<std::uint64_t> common = find_common(values, width);
  if (!common) {
    put_varint(columns_, static_cast<std::uint8_t>(Packing::dense));
    return add_planes(values, width, are_floats);
  }
  const std::span mask{mask_.room_for(mask_size(values.count)), mask_size(values.count)};
  std::byte* const room = others_.room_for(values.count * width);
  const Run others{room, take_others(values, width, *common, mask.data(), room)};
  // The fields of one component tend to be at rest together.
  const bool is_mask_new = !std::ranges::equal(mask, last_mask_);
  put_varint(columns_, static_cast<std::uint8_t>(is_mask_new ? Packing::sparse : Packing::sparse_as_before));
  put_varint(columns_, *common);
  put_varint(columns_, others.count);
  if (is_mask_new) {
    pages_.add(mask, Effort::quick);
    last_mask_.assign(mask.begin(), mask.end());
  }
  add_planes({others, width}, width, are_floats);
}

void DocumentWriter::add_numbers(const std::vector<std::uint32_t>& numbers) {
  add_numbers({Run{numbers.data(), numbers.size()}, sizeof numbers[0]}, sizeof numbers[0], false);
}

void DocumentWriter::add_planes(const Values& values, std::size_t width, bool are_floats) {
  std::byte* const planes = planes_.room_for(width * values.count);
  split_into_planes(values, width, are_floats, planes);
  for (std::size_t plane = 0; plane < width; ++plane) {
    // Single bytes may be text, which is all short repeats.
    pages_.add({planes + plane * values.count, values.count}, width == 1 ? Effort::quick : Effort::planes);
  }
}

void DocumentWriter::add_names(const Values& values) {
  // The empty name is number 0, so this starts out right.
  std::array<std::pair<Name, std::uint32_t>, 512> recent{};
  std::vector<std::uint32_t> numbers(values.count);
  values.each([&](const std::byte* value, std::size_t index) {
    const Name name = *reinterpret_cast<const Name*>(value);
    auto& known = recent[mix(name.hash()) % recent.size()];
    if (known.first != name) [[unlikely]] {
      const auto [entry, is_new] = name_numbers_.try_emplace(name, static_cast<std::uint32_t>(name_numbers_.size()));
      if (is_new) put_text(names_, name.view());
      known = *entry;
    }
    numbers[index] = known.second;
  });
  add_numbers(numbers);
}

void DocumentWriter::add_sequences(const TypeInfo& type, const Values& values, std::size_t depth) {
  const TypeInfo& item = type.item ? type.item() : type_of<std::uint8_t>();
  std::vector<std::uint32_t> sizes(values.count);
  std::vector<Run> runs;
  values.each([&](const std::byte* value, std::size_t index) {
    const std::string_view text = type.item ? "" : reinterpret_cast<const Text*>(value)->view();
    const Run run = type.item ? Run{item_of(type, value, 0), item_count(type, value)} : Run{text.data(), text.size()};
    sizes[index] = static_cast<std::uint32_t>(run.count);
    if (run.count > 0) runs.push_back(run);
  });
  if (type.kind == TypeKind::array) return add_column(item, {runs, item.size}, depth + 1);
  add_numbers(sizes);
  add_counted(item, {runs, item.size}, depth + 1);
}

void DocumentWriter::add_anys(const Values& values, std::size_t depth) {
  std::vector<const TypeInfo*> types;
  std::vector<std::vector<Run>> runs;
  std::vector<std::uint32_t> tags(values.count);
  values.each([&](const std::byte* value, std::size_t index) {
    const Any& any = *reinterpret_cast<const Any*>(value);
    if (any.empty()) return;
    const auto part = static_cast<std::size_t>(std::ranges::find(types, any.type()) - types.begin());
    if (part == types.size()) {
      types.push_back(any.type());
      runs.emplace_back();
    }
    runs[part].emplace_back(any.data(), 1);
    tags[index] = static_cast<std::uint32_t>(part + 1);
  });
  add_numbers(tags);
  put_varint(columns_, types.size());
  for (std::size_t part = 0; part < types.size(); ++part) {
    put_varint(columns_, schema_.number_of(*types[part]));
    add_counted(*types[part], {runs[part], 0}, depth + 1);
  }
}

Bytes DocumentWriter::finish() {
  keep_within(name_numbers_.size() - 1, limits::names, "different names");
  Bytes outline;
  schema_.write(outline);
  put_varint(outline, name_numbers_.size() - 1);
  put_bytes(outline, names_);
  put_varint(outline, root_count_);
  put_bytes(outline, columns_);
  return pages_.finish(outline);
}

}  // namespace orrery::archive
