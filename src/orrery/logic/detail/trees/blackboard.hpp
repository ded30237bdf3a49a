#pragma once

#include "orrery/logic/detail/trees/tree.hpp"

namespace orrery::trees {

inline const Any* find_memory(const TreeCursor& cursor, std::uint32_t key) {
  for (const TreeMemory& memory : cursor.memories) {
    if (memory.key == key) return &memory.value;
  }
  return nullptr;
}

/// The tree may be null.
Datum read_memory(const TreeCursor& cursor, const Tree* tree, std::uint32_t key);

/// One entity's blackboard, for as long as its Brain stays where it is. The Brain is marked as changed only if it is.
class Blackboard final : public Locals {
 public:
  void open(World& world, Entity entity, const parts::Brain& brain, const Tree* tree) {
    world_ = &world;
    entity_ = entity;
    brain_ = &brain;
    tree_ = tree;
  }

  const TreeCursor& cursor() const { return brain_->progress; }
  /// It may be called even once an action has destroyed the entity.
  TreeCursor& edit();

  Datum get(std::uint32_t key) const override { return read_memory(cursor(), tree_, key); }
  void set(std::uint32_t key, Datum value) override;
  /// Returns whether there was one.
  bool forget(std::uint32_t key);

 private:
  void store(std::uint32_t key, const Datum& value);

  World* world_ = nullptr;
  Entity entity_;
  const parts::Brain* brain_ = nullptr;
  const Tree* tree_ = nullptr;
};

}  // namespace orrery::trees
