#include <algorithm>

#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/saved_world.hpp"

namespace orrery {
namespace {

using namespace archive;
using Cells = std::map<std::string_view, Cell>;

std::string shown(const Cell* cell) { return cell ? short_json(*cell) : "absent"; }

bool is_string(const StoredType& type) { return type.kind == TypeKind::name || type.kind == TypeKind::text; }

/// Calls `visit(name, before, after)` for each name of either side, with null for a side that lacks it.
template <class Visit>
void pair_up(const Cells& before, const Cells& after, Visit visit) {
  for (const auto& [name, cell] : before) visit(name, &cell, after.contains(name) ? &after.at(name) : nullptr);
  for (const auto& [name, cell] : after) {
    if (!before.contains(name)) visit(name, nullptr, &cell);
  }
}

Cells fields_of(const Cell& cell) {
  Cells fields;
  for (std::size_t i = 0; i < cell.type().members.size(); ++i)
    fields.emplace(cell.type().members[i].name, cell.field(i));
  return fields;
}

/// Compares two saves by their own descriptions, so they may be of different versions of a game, or of none that this
/// program knows.
class SaveDiff {
 public:
  SaveDiff(SavedWorld& before, SavedWorld& after, std::size_t most) : before_(before), after_(after), most_(most) {}

  std::vector<Difference> run() {
    const SaveInfo &was = before_.info(), &is = after_.info();
    note_unless_same({}, "the game", json_string(was.game), json_string(is.game));
    note_unless_same({}, "the revision", concat(was.revision), concat(is.revision));
    compare_singletons();
    const std::size_t ids = std::max(before_.index().ids.size(), after_.index().ids.size());
    for (std::uint32_t index = 0; index < ids && has_room(); ++index) compare_entity(index);
    if (found_.empty()) compare_order();
    found_.resize(std::min(found_.size(), most_));
    return std::move(found_);
  }

 private:
  struct Holder {
    Entity entity;
    std::uint32_t level = 0, row = 0;
    Cells cells;
  };

  static Holder holder_of(SavedWorld& saved, std::uint32_t index) {
    const SaveIndex::Table* table = saved.table_of(index);
    if (!table) return {};
    const std::uint32_t row = saved.index().places[index].row;
    return {saved.index().ids[table->first_id + row], table->level, row, saved.cells_of(*table, row)};
  }

  bool has_room() const { return found_.size() < most_; }

  void note_unless_same(Entity entity, std::string_view what, std::string was, std::string is) {
    if (was != is) found_.push_back({entity, "", std::string{what}, std::move(was), std::move(is)});
  }

  void compare_components(Entity entity, const Cells& before, const Cells& after, std::string_view suffix = {}) {
    pair_up(before, after, [&](std::string_view name, const Cell* was, const Cell* is) {
      place_ = {entity, concat(name, suffix)};
      compare(was, is);
    });
  }

  void note(std::string was, std::string is) {
    found_.push_back({place_.entity, place_.component, place_.field, std::move(was), std::move(is)});
  }

  void compare_within(std::string_view step, const Cell* was, const Cell* is) {
    const std::size_t length = place_.field.size();
    if (length > 0 && step[0] != '[') place_.field += '.';
    place_.field += step;
    compare(was, is);
    place_.field.resize(length);
  }

  void compare_fields(const Cell& was, const Cell& is) {
    const std::vector<StoredMember>& fields = was.type().members;
    if (!std::ranges::equal(fields, is.type().members, {}, &StoredMember::name, &StoredMember::name)) {
      return pair_up(fields_of(was), fields_of(is), [this](auto... parts) { compare_within(parts...); });
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const Cell had = was.field(i), has = is.field(i);
      compare_within(fields[i].name, &had, &has);
    }
  }

  void compare(const Cell* was, const Cell* is) {
    if (!was || !is) return note(shown(was), shown(is));
    const StoredType &old_type = was->type(), &new_type = is->type();
    const TypeKind kind = old_type.kind;
    const bool is_same_kind = kind == new_type.kind;
    if (is_same_kind && kind == TypeKind::structure) return compare_fields(*was, *is);
    if (old_type.item && new_type.item) {
      if (was->size() != is->size()) note(concat(was->size(), " items"), concat(is->size(), " items"));
      for (std::size_t i = 0; i < std::min(was->size(), is->size()) && has_room(); ++i) {
        const Cell had = was->item(i), has = is->item(i);
        compare_within(concat('[', i, ']'), &had, &has);
      }
    } else if (is_same_kind && kind == TypeKind::any && was->size() + is->size() == 2 &&
               was->item(0).type().name == is->item(0).type().name) {
      const Cell had = was->item(0), has = is->item(0);
      compare(&had, &has);
    } else if (is_same_kind && is_number(kind) && old_type.size == new_type.size) {
      if (was->bits() != is->bits()) note(shown(was), shown(is));
    } else if (is_string(old_type) && is_string(new_type) ? was->text() != is->text() : shown(was) != shown(is)) {
      note(shown(was), shown(is));
    }
  }

  void compare_singletons() {
    std::map<std::uint32_t, std::array<Cells, 2>> levels;
    for (std::size_t side = 0; SavedWorld * saved : {&before_, &after_}) {
      for (const SaveIndex::Table& table : saved->index().tables) {
        if (table.role == SavedRole::single) levels[table.level][side].merge(saved->cells_of(table, 0));
      }
      ++side;
    }
    for (const auto& [level, sides] : levels) {
      compare_components({}, sides[0], sides[1], level == 0 ? "" : concat("(level ", level, ")"));
    }
  }

  void compare_entity(std::uint32_t index) {
    const Holder was = holder_of(before_, index), is = holder_of(after_, index);
    if (was.entity == is.entity) {
      note_unless_same(was.entity, "level", concat(was.level), concat(is.level));
      return compare_components(was.entity, was.cells, is.cells);
    }
    const auto summary = [](const Holder& holder) {
      std::string names;
      for (const auto& [name, cell] : holder.cells) names += concat(names.empty() ? "" : ", ", name);
      return concat('{', names, '}');
    };
    if (was.entity) note_unless_same(was.entity, "", summary(was), "absent");
    if (is.entity) note_unless_same(is.entity, "", "absent", summary(is));
  }

  /// For saves with the same entities.
  void compare_order() {
    for (std::uint32_t index = 0; index < before_.index().ids.size() && has_room(); ++index) {
      const Holder was = holder_of(before_, index);
      if (was.entity) note_unless_same(was.entity, "row", concat(was.row), concat(after_.index().places[index].row));
    }
    const auto next_ids = [](SavedWorld& saved) {
      std::vector<Entity> ids = saved.free_ids();
      ids.push_back({static_cast<std::uint32_t>(saved.index().ids.size()), 1});
      return ids;
    };
    if (const auto difference = detail::diff_next_ids(next_ids(before_), next_ids(after_)))
      found_.push_back(*difference);
  }

  SavedWorld &before_, &after_;
  std::size_t most_;
  Difference place_;
  std::vector<Difference> found_;
};

}  // namespace

Result<std::vector<Difference>> diff(const Save& before, const Save& after, std::size_t most) {
  for (const Save* save : {&before, &after}) {
    if (Errors errors = save->verify(); !errors.empty()) return errors;
  }
  return guarded<Result<std::vector<Difference>>>(after.saved_->name(),
                                                  [&] { return SaveDiff{*before.saved_, *after.saved_, most}.run(); });
}

}  // namespace orrery
