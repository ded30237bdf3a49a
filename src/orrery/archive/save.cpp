#include "orrery/archive/save.hpp"

#include "orrery/archive/detail/old_save.hpp"
#include "orrery/archive/detail/refusal.hpp"
#include "orrery/world/game.hpp"

namespace orrery {

using namespace archive;

namespace {

void require_of_game(const SaveInfo& info, const Game& game) {
  if (info.game.view() != game.name) {
    fail(concat("it is a save of the game ", json_string(info.game), ", not of ", json_string(game.name)));
  }
  if (info.revision > game.saves.revision()) {
    fail(concat("it is too new: version ", json_string(info.game_version), " of the game wrote it, with revision ",
                info.revision, " of its saves, and this one reads up to ", game.saves.revision(), "; update the game"));
  }
}

/// The types without which no world makes sense.
const TypeInfo* structural_type(const StoredType& stored) {
  for (const TypeInfo* type : {&type_of<detail::WorldClock>(), &type_of<detail::WorldLevels>(), &type_of<Family>()}) {
    if (type->name == stored.name) return type;
  }
  return nullptr;
}

}  // namespace

Result<Save> Save::open(const std::string& path, const ReadOptions& options) {
  const ReadOptions named = with_name(options, path);
  return guarded<Result<Save>>(named.name, [&] { return Save{std::make_shared<SavedWorld>(Source{path}, named)}; });
}

Result<Save> Save::view(ByteView bytes, const ReadOptions& options) {
  const ReadOptions named = with_name(options, "the save");
  return guarded<Result<Save>>(named.name, [&] { return Save{std::make_shared<SavedWorld>(Source{bytes}, named)}; });
}

const SaveInfo& Save::info() const { return saved_->info(); }

Result<Image> Save::thumbnail() const {
  return guarded<Result<Image>>(saved_->name(), [&] { return saved_->thumbnail(); });
}

Errors Save::verify() const {
  return guarded<Errors>(saved_->name(), [&] {
    saved_->document().verify();
    saved_->thumbnail();
    ColumnReader reader{saved_->document(), nullptr};
    unpack_world(*saved_, reader, Game{""}, structural_type);
    return Errors{};
  });
}

Errors Save::check_game(const Game& game) const {
  return guarded<Errors>(saved_->name(), [&] {
    require_of_game(info(), game);
    return Errors{};
  });
}

Result<World> Save::unpack(const Game& game) const {
  return guarded<Result<World>>(saved_->name(), [&] {
    require_of_game(info(), game);
    ColumnReader& reader = saved_->reader.emplace(saved_->document(), &game);
    return unpack_world(*saved_, reader, game,
                        [&reader](const StoredType& stored) { return reader.component_for(stored); });
  });
}

Result<LoadedWorld> Save::finish(World unpacked) const {
  require(saved_->reader.has_value(), "Save::finish takes the world that unpack gave");
  return guarded<Result<LoadedWorld>>(saved_->name(), [&] {
    apply_save_rules(*saved_, unpacked);
    return LoadedWorld{std::move(unpacked), saved_->reader->dropped()};
  });
}

Result<LoadedWorld> Save::load(const Game& game) const {
  Result<World> unpacked = unpack(game);
  if (!unpacked) return unpacked.errors();
  return finish(*std::move(unpacked));
}

Result<LoadedWorld> load_world(const Game& game, ByteView bytes, const ReadOptions& options) {
  const Result<Save> save = Save::view(bytes, options);
  if (!save) return save.errors();
  return save->load(game);
}

}  // namespace orrery
