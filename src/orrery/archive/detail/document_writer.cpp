#include "orrery/archive/detail/document_writer.hpp"

#include <algorithm>
#include <array>

#include "orrery/archive/detail/planes.hpp"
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

void DocumentWriter::add_root(const TypeInfo& type, const void* value) {
  const Run run{value, 1};
  add_root(type, Values{{&run, 1}, 0});
}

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
    add_planes(values, type.size);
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

void DocumentWriter::add_planes(const Values& values, std::size_t size) {
  if (planes_.size() < size * values.count) planes_.resize(size * values.count);
  split_into_planes(values, size, planes_.data());
  for (std::size_t plane = 0; plane < size; ++plane) pages_.add({&planes_[plane * values.count], values.count});
}

void DocumentWriter::add_planes(const std::vector<std::uint32_t>& numbers) {
  const Run run{numbers.data(), numbers.size()};
  add_planes({{&run, 1}, sizeof numbers[0]}, sizeof numbers[0]);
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
  add_planes(numbers);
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
  add_planes(sizes);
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
  add_planes(tags);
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
