#include "orrery/archive/detail/column_reader.hpp"

#include <algorithm>

#include "orrery/archive/detail/matching.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"
#include "orrery/world/game.hpp"

namespace orrery::archive {
namespace {

/// Past this many reports, the rest are only counted.
constexpr std::size_t most_losses = 1000;

std::string to_string(const Trail& trail) {
  if (!trail.before) return std::string{trail.step};
  return concat(to_string(*trail.before), trail.step.empty() ? "[]" : ".", trail.step);
}

constexpr bool is_string(TypeKind kind) { return kind == TypeKind::name || kind == TypeKind::text; }

}  // namespace

ColumnReader::ColumnReader(Document& document, const Game* game)
    : document_(document), game_(game), budget_(document.options().most_bytes) {
  if (game) declared_ = game->declared_types();
}

const TypeInfo* ColumnReader::type_for(const StoredType& stored) {
  const auto known = types_.find(&stored);
  return known != types_.end() ? known->second : types_[&stored] = match_type(stored, declared_, false);
}

const TypeInfo* ColumnReader::component_for(const StoredType& stored) const {
  return match_type(stored, declared_, true);
}

void ColumnReader::drop(const Column* column, const Trail& trail, std::string why, std::size_t count) {
  if (count == 0) return;
  if (losses_.size() == most_losses) losses_.push_back({nullptr, 0, {"more", "there is too much to list", 0}});
  if (losses_.size() > most_losses) {
    losses_.back().dropped.count += count;
    return;
  }
  Dropped dropped{to_string(trail), std::move(why), count};
  for (Loss& loss : losses_) {
    if (loss.column != column || loss.dropped.what != dropped.what || loss.dropped.why != dropped.why) continue;
    loss.dropped.count += count;
    return;
  }
  losses_.push_back({column, column ? column->reads : 0, std::move(dropped)});
}

std::vector<Dropped> ColumnReader::dropped() const {
  std::vector<Dropped> all;
  for (const Loss& loss : losses_) {
    if (!loss.column || loss.column->reads == loss.reads) all.push_back(loss.dropped);
  }
  return all;
}

bool ColumnReader::fits(const StoredType& stored, const TypeInfo& type) {
  return stored.kind == type.kind || (is_number(stored.kind) && is_number(type.kind)) ||
         (is_string(stored.kind) && is_string(type.kind)) || (stored.item && type.item);
}

void ColumnReader::read(Column& column, std::size_t row, const TypeInfo& type, void* into, const Trail& trail) {
  const Run run{into, 1};
  read(column, row, type, Values{run, 0}, trail);
}

void ColumnReader::read(Column& column, std::size_t first, const TypeInfo& type, const Values& into,
                        const Trail& trail) {
  if (into.count == 0) return;
  const StoredType& stored = *column.type;
  if (!fits(stored, type)) {
    return drop(&column, trail, concat("its type has changed from ", stored.name, " to ", type.name), into.count);
  }
  ++column.reads;
  if (is_number(type.kind)) return read_numbers(column, first, type, into, trail);
  if (is_string(type.kind)) return read_strings(column, first, type, into);
  if (type.item) return read_sequences(column, first, type, into, trail);
  if (type.kind == TypeKind::enumeration) return read_enums(column, first, type, into, trail);
  if (type.kind == TypeKind::structure) return read_fields(column, first, type, into, trail);
  read_anys(column, first, into, trail);
}

template <class Number>
std::vector<Number> ColumnReader::numbers_of(const Column& column, std::size_t first, std::size_t count) {
  std::vector<Number> numbers(count);
  const Run run{numbers.data(), count};
  document_.read_numbers(column, first, {run, sizeof(Number)});
  return numbers;
}

void ColumnReader::read_numbers(Column& column, std::size_t first, const TypeInfo& type, const Values& into,
                                const Trail& trail) {
  const StoredType& stored = *column.type;
  if (stored.kind == type.kind && stored.size == type.size) return document_.read_numbers(column, first, into);
  const auto bits = numbers_of<std::uint64_t>(column, first, into.count);
  std::size_t changed = 0;
  into.each([&](std::byte* value, std::size_t i) { changed += convert_number(stored, bits[i], type, value) ? 0 : 1; });
  drop(&column, trail, concat("it does not fit ", type.name, ", and became the nearest number that does"), changed);
}

void ColumnReader::read_enums(Column& column, std::size_t first, const TypeInfo& type, const Values& into,
                              const Trail& trail) {
  const StoredType& stored = *column.type;
  const EnumMap& map = enums_.try_emplace({&stored, &type}, stored, type).first->second;
  const auto bits = numbers_of<std::uint64_t>(column, first, into.count);
  std::map<std::string_view, std::size_t> lost;
  into.each([&](std::byte* value, std::size_t i) {
    if (map.convert(bits[i], value)) return;
    const StoredMember* was = stored.member_with(stored.integer(bits[i]));
    ++lost[was ? was->name : ""];
  });
  for (const auto& [name, count] : lost) {
    drop(&column, trail,
         name.empty() ? concat("it holds a number that is no value of ", type.name)
                      : concat(type.name, " has no value called ", name, " any more"),
         count);
  }
}

Name ColumnReader::name_for(std::string_view text) const {
  return game_ ? Name{game_->saves.renamed(text)} : Name{text};
}

void ColumnReader::read_strings(Column& column, std::size_t first, const TypeInfo& type, const Values& into) {
  const auto set = [&](std::byte* value, std::string_view text) {
    budget_.spend(text.size(), 1);
    if (type.kind == TypeKind::name) {
      *reinterpret_cast<Name*>(value) = name_for(text);
    } else {
      *reinterpret_cast<Text*>(value) = text;
    }
  };
  if (column.type->kind == TypeKind::text) {
    const std::size_t start = document_.held(column, first).first;
    const Held last = document_.held(column, first + into.count - 1);
    const auto bytes = numbers_of<char>(*last.part, start, last.first + last.count - start);
    return into.each([&](std::byte* value, std::size_t i) {
      const Held own = document_.held(column, first + i);
      set(value, {bytes.data() + (own.first - start), own.count});
    });
  }

  const std::span<const std::string_view> texts = document_.names();
  const auto numbers = numbers_of<std::uint32_t>(column, first, into.count);
  if (type.kind == TypeKind::text)
    return into.each([&](std::byte* value, std::size_t i) { set(value, texts[numbers[i]]); });
  names_.resize(texts.size());
  into.each([this, texts, numbers = numbers.data(), names = names_.data()](std::byte* value, std::size_t i) {
    Name& name = names[numbers[i]];
    if (name.empty() && numbers[i] != 0) name = name_for(texts[numbers[i]]);
    *reinterpret_cast<Name*>(value) = name;
  });
}

void ColumnReader::read_sequences(Column& column, std::size_t first, const TypeInfo& type, const Values& into,
                                  const Trail& trail) {
  const TypeInfo& item = type.item();
  std::vector<Run> runs;
  runs.reserve(into.count);
  // Items that an array has no room for are read into these.
  std::vector<Any> surplus;
  into.each([&](std::byte* value, std::size_t i) {
    const std::size_t count = document_.held(column, first + i).count;
    if (type.kind == TypeKind::list) {
      budget_.spend(count, item.size);
      reset_list(type, value, count);
    }
    const std::size_t kept = std::min(count, item_count(type, value));
    if (kept > 0) runs.emplace_back(item_of(type, value, 0), kept);
    budget_.spend(count - kept, item.size + sizeof(Any) + sizeof(Run));
    for (std::size_t left = count - kept; left > 0; --left) runs.emplace_back(surplus.emplace_back(item).data(), 1);
  });
  read(column.parts[0], document_.held(column, first).first, item, Values{runs, item.size}, {"", &trail});
  drop(&column, trail, concat("the array now has only ", type.item_count, " items"), surplus.size());
}

void ColumnReader::read_fields(Column& column, std::size_t first, const TypeInfo& type, const Values& into,
                               const Trail& trail) {
  const std::vector<const MemberInfo*> fields = match_members(*column.type, type);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Trail on{column.type->members[i].name, &trail};
    if (fields[i]) {
      read(column.parts[i], first, *fields[i]->type, into.field_at(fields[i]->offset), on);
    } else {
      drop(&column.parts[i], on, "there is no such field any more", into.count);
    }
  }
}

void ColumnReader::read_anys(Column& column, std::size_t first, const Values& into, const Trail& trail) {
  struct Group {
    const TypeInfo* type = nullptr;
    std::size_t first = 0, count = 0;
    std::vector<Run> runs;
  };
  std::vector<Group> groups(column.parts.size());
  into.each([&](std::byte* value, std::size_t i) {
    Any& any = *reinterpret_cast<Any*>(value);
    if (!any.empty()) any = {};
    const Held held = document_.held(column, first + i);
    if (!held.part) return;
    Group& group = groups[static_cast<std::size_t>(held.part - column.parts.data())];
    if (group.count++ == 0) group = {type_for(*held.part->type), held.first, 1};
    if (!group.type) return;
    budget_.spend(1, group.type->size);
    any = Any{*group.type};
    group.runs.emplace_back(any.data(), 1);
  });
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const Group& group = groups[i];
    Column& part = column.parts[i];
    const Trail on{part.type->name, &trail};
    if (group.type) {
      read(part, group.first, *group.type, Values{group.runs, 0}, on);
    } else {
      drop(&part, on, "there is no such type any more", group.count);
    }
  }
}

}  // namespace orrery::archive
