// A world to compressed bytes and back. The baseline keeps its entities in one plain array, so it pays for no ECS.

#include "orrery/archive/save.hpp"

#include <zstd.h>

#include <cereal/archives/binary.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "actor_scene.hpp"
#include "harness.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/history.hpp"

namespace orrery::bench {
namespace {

struct Row {
  std::uint32_t id = 0;
  Actor actor;

  template <class Archive>
  void serialize(Archive& archive) {
    auto& [pose, motion, stats, look] = actor;
    archive(id, pose.position.x, pose.position.y, pose.rotation.cos, pose.rotation.sin);
    archive(motion.linear.x, motion.linear.y, motion.angular, motion.drag);
    archive(stats.health, stats.mana, stats.attack, stats.defence);
    archive(look.sprite, look.frame, look.tint, look.layer);
  }
};

class Cereal {
 public:
  std::string write(const std::vector<Row>& rows) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(rows);
    const std::string_view raw = stream.view();
    room_.resize(ZSTD_compressBound(raw.size()));
    return room_.substr(0, ZSTD_compressCCtx(packer_.get(), room_.data(), room_.size(), raw.data(), raw.size(), 1));
  }

  std::vector<Row> read(const std::string& packed) {
    std::string raw(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
    ZSTD_decompressDCtx(unpacker_.get(), raw.data(), raw.size(), packed.data(), packed.size());
    std::istringstream stream{std::move(raw)};
    std::vector<Row> rows;
    cereal::BinaryInputArchive{stream}(rows);
    return rows;
  }

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacker_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::string room_;
};

struct Scene {
  explicit Scene(std::size_t size) {
    Random random;
    for (std::uint32_t id = 0; id < size; ++id) {
      Actor actor = random_actor(random);
      if (random.chance(0.6F)) actor.motion = {};
      rows.push_back({id, actor});
      world.spawn(actor.pose, actor.motion, actor.stats, actor.look);
    }
    history.save();
    ours = *save_world(world);
    theirs = cereal.write(rows);

    const std::vector<Row> read = cereal.read(theirs);
    const World loaded = load_world(game, ours)->world;
    expect_same(read.size() == size && loaded.entity_count() == size, "the number of entities");
    for (const auto [entity, pose, motion, stats, look] :
         loaded.query<Entity, const Pose, const Motion, const Stats, const Look>()) {
      const Actor& actor = read[entity.index].actor;
      expect_same(hash_value(pose) == hash_value(actor.pose) && hash_value(motion) == hash_value(actor.motion) &&
                      hash_value(stats) == hash_value(actor.stats) && hash_value(look) == hash_value(actor.look),
                  "what was read back");
    }
  }

  Game game{"saves"};
  World world{game};
  History history{world};
  std::vector<Row> rows;
  Cereal cereal;
  Bytes ours;
  std::string theirs;
};

Timing write(std::size_t size) {
  Scene scene{size};
  return race(
      static_cast<double>(size),
      [&](Stopwatch& watch) {
        // A save follows a tick, so none of the world's hashes are at hand.
        for ([[maybe_unused]] auto all : scene.world.query<Pose, Motion, Stats, Look>()) {
        }
        watch.time([&] { scene.ours = *save_world(scene.world); });
      },
      [&](Stopwatch& watch) { watch.time([&] { scene.theirs = scene.cereal.write(scene.rows); }); });
}

Timing read(std::size_t size) {
  Scene scene{size};
  return race(
      static_cast<double>(size),
      [&](Stopwatch& watch) {
        std::optional<LoadedWorld> loaded;
        watch.time([&] { loaded.emplace(*load_world(scene.game, scene.ours)); });
      },
      [&](Stopwatch& watch) {
        std::vector<Row> rows;
        watch.time([&] { rows = scene.cereal.read(scene.theirs); });
      });
}

Timing measure(std::size_t size) {
  const Scene scene{size};
  const auto each = [size](std::size_t bytes) { return static_cast<double>(bytes) / static_cast<double>(size); };
  return {each(scene.ours.size()), each(scene.theirs.size())};
}

const bool added = add({"save.write", 2.5, "ns/entity", {100'000}, write}) &&
                   add({"save.read", 2.5, "ns/entity", {100'000}, read}) &&
                   add({"save.size", 1.5, "bytes/entity", {100'000}, measure});

}  // namespace
}  // namespace orrery::bench
