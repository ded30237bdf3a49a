#include "orrery/archive/slots.hpp"

#include <ctime>
#include <filesystem>

#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/slot_folder.hpp"
#include "orrery/archive/detail/worker.hpp"
#include "orrery/archive/files.hpp"

namespace orrery {
namespace {

using archive::SlotFolder;

/// A request on its way to the other thread and back.
struct Errand {
  SlotReport report;
  std::unique_ptr<World> world{};  ///< The copy to save, or what was unpacked.
  SaveCover cover{};
  bool is_another_game = false;
  std::optional<Save> source{};
  std::string path{};
};

Errors write(const SlotFolder& folder, Errand& errand) {
  SlotReport& report = errand.report;
  if (report.action == SlotAction::save) {
    Errors errors = folder.check_replaceable(report.slot);
    if (!errors.empty()) {
      errors.front().message = "it is left alone, since " + errors.front().message;
      return errors;
    }
  } else {
    SlotFolder::Choice choice = folder.choose(report.slot);
    report.slot = std::move(choice.slot);
    report.passed_over = std::move(choice.passed_over);
  }
  const Result<Bytes> bytes = save_world(*errand.world, {.key = folder.key}, errand.cover);
  if (!bytes) return bytes.errors();
  std::error_code shown_by_the_write;
  std::filesystem::create_directories(folder.path, shown_by_the_write);
  if (const auto place = errand.is_another_game ? folder.place_for_earlier(report.slot) : std::nullopt) {
    const Errors errors = write_file(folder.path_of(*place), *read_file(folder.path_of(report.slot)));
    if (!errors.empty()) return errors;
  }
  const bool keeps_previous = report.action == SlotAction::autosave;
  return write_file(folder.path_of(report.slot), *bytes,
                    keeps_previous ? folder.path_of(SlotFolder::previous_of(report.slot)) : "");
}

Errors read(const SlotFolder& folder, Errand& errand) {
  std::string& slot = errand.report.slot;
  if (errand.report.action == SlotAction::quick_load) slot = folder.latest_of(slot);
  errand.path = folder.path_of(slot);
  if (!folder.has(slot)) return {{.file = errand.path, .message = "nothing is saved there"}};
  Result<Save> save = Save::open(errand.path, {.key = folder.key});
  if (!save) return save.errors();
  Result<World> world = save->unpack(folder.game);
  if (!world) return world.errors();
  errand.source = std::move(*save);
  errand.world = std::make_unique<World>(std::move(*world));
  return {};
}

Errors erase(const SlotFolder& folder, Errand& errand) {
  errand.path = folder.path_of(errand.report.slot);
  std::error_code error;
  SlotFolder::note_refusal(errand.path, {});
  if (std::filesystem::remove(errand.path, error)) return {};
  return {{.file = errand.path, .message = error ? "cannot be removed: " + error.message() : "nothing is saved there"}};
}

}  // namespace

struct SaveSlots::State {
  SlotFolder folder;
  /// The last copy that was saved. Copying over it is quicker than making a new one.
  std::unique_ptr<World> spare{};
  /// Whether the game that is being played was last loaded from the autosave, or written to it.
  bool is_in_autosave = false;
  archive::Worker<Errand> worker{};

  void post(Errors (*work)(const SlotFolder&, Errand&), Errand errand) {
    worker.post([this, work, errand = std::make_shared<Errand>(std::move(errand))] {
      errand->report.errors = archive::guarded<Errors>(folder.path, [&] { return work(folder, *errand); });
      return std::move(*errand);
    });
  }

  void save(SlotAction action, std::string name, const World& world, SaveCover cover, bool is_another_game = false) {
    if (cover.saved_at == 0) cover.saved_at = std::time(nullptr);
    if (spare) {
      *spare = world;
    } else {
      spare = std::make_unique<World>(world);
    }
    post(write, {{action, std::move(name)}, std::move(spare), std::move(cover), is_another_game});
  }

  std::optional<Done> take(bool waits) {
    std::optional<Errand> errand = worker.take(waits);
    if (!errand) return std::nullopt;
    Done done{std::move(errand->report), nullptr};
    if (errand->source) {
      Result<LoadedWorld> loaded = errand->source->finish(std::move(*errand->world));
      done.report.errors = loaded.errors();
      if (loaded) {
        done.report.dropped = std::move(loaded->dropped);
        done.world = std::make_unique<World>(std::move(loaded->world));
      }
    } else if (errand->world) {
      spare = std::move(errand->world);
    }
    if (done.report.is_load())
      SlotFolder::note_refusal(errand->path, done.world ? "" : done.report.errors.front().message);
    if (done.report.errors.empty() && (done.report.is_load() || done.report.action == SlotAction::autosave)) {
      is_in_autosave =
          done.report.slot.starts_with(autosave_name) && !done.report.slot.ends_with(SlotFolder::previous_of(""));
    }
    return done;
  }
};

SaveSlots::SaveSlots(const Game& game, std::string folder, const std::optional<Key>& key)
    : state_(new State{{game, std::move(folder), key}}) {}
SaveSlots::SaveSlots(SaveSlots&&) noexcept = default;
SaveSlots::~SaveSlots() = default;

std::vector<SaveSlot> SaveSlots::list() const { return state_->folder.list(); }

void SaveSlots::save(std::string name, const World& world, SaveCover cover) {
  state_->save(SlotAction::save, std::move(name), world, std::move(cover));
}

void SaveSlots::quick_save(const World& world, SaveCover cover) {
  state_->save(SlotAction::quick_save, std::string{quick_name}, world, std::move(cover));
}

void SaveSlots::autosave(const World& world, SaveCover cover) {
  state_->save(SlotAction::autosave, std::string{autosave_name}, world, std::move(cover), !state_->is_in_autosave);
}

void SaveSlots::begin_another_game() { state_->is_in_autosave = false; }

void SaveSlots::load(std::string name) { state_->post(read, {{SlotAction::load, std::move(name)}}); }
void SaveSlots::quick_load() { state_->post(read, {{SlotAction::quick_load, std::string{quick_name}}}); }
void SaveSlots::remove(std::string name) { state_->post(erase, {{SlotAction::remove, std::move(name)}}); }

std::size_t SaveSlots::pending() const { return state_->worker.untaken(); }
std::optional<SaveSlots::Done> SaveSlots::poll() { return state_->take(false); }
std::optional<SaveSlots::Done> SaveSlots::wait() { return state_->take(true); }

}  // namespace orrery
