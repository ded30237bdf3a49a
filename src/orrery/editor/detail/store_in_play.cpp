#include "orrery/core/reflect.hpp"
#include "orrery/editor/detail/component_store.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/singletons.hpp"

namespace orrery::editor {
namespace {

class PlayStore final : public ComponentStore {
 public:
  PlayStore(Desk& desk, Entity entity, Level level) : desk_(desk), entity_(entity), level_(level) {}

  bool can_change(const TypeInfo& type) const override { return !is_bookkeeping(type); }

  void set(const FieldEdit& change) override {
    const TypeInfo& type = *change.after.type();
    desk_.change_play([&](World& world) {
      void* whole = entity_ ? world.try_edit_any(entity_, type) : edit_singleton(world, type, level_);
      const edit::Field to = whole ? edit::field_at(type, whole, change.path) : edit::Field{};
      require(to.type != nullptr, "that field has gone");
      assign(*to.type, const_cast<void*>(to.value), edit::field_at(type, change.after.data(), change.path).value);
    });
  }

  void add(const TypeInfo& type) override {
    desk_.change_play([&](World& world) { world.add_any(entity_, Any{type}); });
  }
  void remove(const TypeInfo& type) override {
    desk_.change_play([&](World& world) { world.remove_any(entity_, type); });
  }

 private:
  Desk& desk_;
  Entity entity_;
  Level level_;
};

}  // namespace

std::unique_ptr<ComponentStore> store_in_play(Desk& desk, Entity entity, Level level) {
  return std::make_unique<PlayStore>(desk, entity, level);
}

}  // namespace orrery::editor
