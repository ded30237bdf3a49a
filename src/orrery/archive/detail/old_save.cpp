#include "orrery/archive/detail/old_save.hpp"

#include <algorithm>

#include "orrery/world/detail/loaded_world.hpp"
#include "orrery/world/detail/watch.hpp"
#include "orrery/world/game.hpp"

namespace orrery::archive {
namespace {

class StoredOldSave final : public OldSave {
 public:
  StoredOldSave(SavedWorld& saved, const Game& game) : saved_(saved), reader_(saved.document(), &game) {}

  void drop(std::string what, std::string why) override { saved_.reader->drop(nullptr, {what}, std::move(why), 1); }

 private:
  /// Calls `visit(table, column, first row)` for each table of that role that has the component.
  template <class Visit>
  void each_table(std::string_view name, SavedRole role, Visit visit) {
    for (const SaveIndex::Table& table : saved_.index().tables) {
      for (std::size_t i = 0; table.role == role && i < table.components.size(); ++i) {
        Column& column = saved_.components()[table.components[i]];
        if (column.type->name == name) visit(table, column, table.first_values[i]);
      }
    }
  }

  std::vector<Entity> holders(std::string_view name) override {
    std::vector<Entity> found;
    each_table(name, SavedRole::entities,
               [&](const SaveIndex::Table& table, Column& /*column*/, std::size_t /*first*/) {
                 std::copy_n(&saved_.index().ids[table.first_id], table.rows, std::back_inserter(found));
               });
    return found;
  }

  void read_components(std::string_view name, const TypeInfo& type, void* first, std::size_t stride) override {
    // Tables of entities come before singles, so their values begin the column.
    Run run{first, 0};
    Column* source = nullptr;
    each_table(name, SavedRole::entities, [&](const SaveIndex::Table& table, Column& column, std::size_t /*first*/) {
      source = &column;
      run.count += table.rows;
    });
    if (source) reader_.read(*source, 0, type, Values{run, stride}, {name});
  }

  bool read_singleton(std::string_view name, Level level, const TypeInfo& type, void* into) override {
    bool found = false;
    each_table(name, SavedRole::single, [&](const SaveIndex::Table& table, Column& column, std::size_t row) {
      if (table.level != level.index) return;
      reader_.read(column, row, type, into, {name});
      found = true;
    });
    return found;
  }

  SavedWorld& saved_;
  /// Its own, since a struct that a hook reads may leave out any fields.
  ColumnReader reader_;
};

/// A state that is gone has become the enum's first, which has yet to be entered.
void restart_lost_states(World& world, const std::vector<Dropped>& dropped) {
  for (std::size_t i = 0; i < world.get<detail::GameStates>().machines.size(); ++i) {
    const detail::StateMachine& machine = world.get<detail::GameStates>().machines[i];
    const TypeInfo& states = *machine.current.type();
    const auto is_its_value = [&](const Dropped& each) {
      constexpr std::string_view way = "GameStates.machines[].current.";
      const std::string_view name = std::string_view{each.what}.substr(std::min(way.size(), each.what.size()));
      return each.what.starts_with(way) && (name == states.name || std::ranges::count(states.old_names, name) > 0);
    };
    if (machine.next.empty() && std::ranges::any_of(dropped, is_its_value)) {
      world.edit<detail::GameStates>().machines[i].next = machine.current;
    }
  }
}

}  // namespace

void apply_save_rules(SavedWorld& saved, World& world) {
  const SaveRules& rules = world.game().saves;
  StoredOldSave old{saved, world.game()};
  const auto run_checks = [&](bool are_before) {
    for (const SaveRules::Check& check : rules.checks()) {
      if ((check.stage == LoadStage::before_migrations) != are_before) continue;
      detail::run_watched(world, "on_load", [&] { check.run(world, old); });
    }
  };
  run_checks(true);
  for (const SaveRules::Migration& migration : rules.migrations()) {
    if (migration.revision <= saved.info().revision) continue;
    const std::string part = concat("migration ", migration.revision);
    detail::run_watched(world, part, [&] {
      try {
        migration.run(world, old);
      } catch (const Fault& fault) {
        fail(concat("in ", part, ": ", fault.what()));
      }
    });
  }
  detail::drop_unknown_actions(world, old);
  restart_lost_states(world, saved.reader->dropped());
  run_checks(false);
}

}  // namespace orrery::archive
