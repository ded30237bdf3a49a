#include "orrery/archive/profile.hpp"

#include <algorithm>
#include <filesystem>
#include <list>

#include "orrery/archive/detail/merge.hpp"
#include "orrery/archive/detail/pages.hpp"
#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/stored_profile.hpp"
#include "orrery/archive/detail/worker.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/core/reflect.hpp"

namespace orrery {
namespace {

using archive::StoredProfile;

struct Change {
  Any before, after;
};

/// The other thread's side.
struct ProfileWriter {
  std::string path;
  std::optional<Key> key;
  const Game* game = nullptr;
  std::vector<Change> unwritten;

  Errors write(const std::vector<Change>& changes) {
    for (const Change& change : changes) {
      const auto same =
          std::ranges::find(unwritten, change.after.type(), [](const Change& c) { return c.after.type(); });
      if (same == unwritten.end()) {
        unwritten.push_back(change);
      } else {
        same->after = change.after;
      }
    }
    return unwritten.empty() ? Errors{} : archive::guarded<Errors>(path, [this] { return write_unwritten(); });
  }

  Errors write_unwritten() {
    // Another program may have changed the file, or damaged it.
    Result<StoredProfile> stored = StoredProfile::read(path, key);
    if (!stored) return stored.errors();
    for (const Change& change : unwritten) stored->change(change.before, change.after, game);
    std::error_code shown_by_the_write;
    std::filesystem::create_directories(std::filesystem::path{path}.parent_path(), shown_by_the_write);
    Errors errors = write_file(path, *serialize(*stored, {.key = key}));
    if (errors.empty()) unwritten.clear();
    return errors;
  }
};

std::uint64_t hash_of(const Any& value) { return hash_values(*value.type(), value.data(), 1); }

}  // namespace

struct Profile::State {
  struct Held {
    Any value;
    /// As it was last given to the writer. Empty if it has only been read.
    Any saved{};
  };

  StoredProfile stored;
  std::list<Held> values;
  std::vector<Dropped> dropped;
  Errors errors;
  Bytes header;  ///< Of the file as it was last read. Its checksums stand for all of it.
  ProfileWriter writer;
  archive::Worker<Errors> worker;

  ~State() { save(); }

  Held& held(const TypeInfo& type) {
    for (Held& each : values) {
      if (each.value.type() == &type) return each;
      if (each.value.type()->name == type.name) fail(concat("a profile cannot hold two types called ", type.name));
    }
    return values.emplace_back(Held{stored.get(type, dropped, writer.game)});
  }

  void collect_errors(bool waits) {
    while (std::optional<Errors> outcome = worker.take(waits)) {
      if (!outcome->empty()) errors = std::move(*outcome);
    }
  }

  /// Takes in what another program has written, unless the file still lacks some of this one's changes.
  void catch_up() {
    collect_errors(false);
    if (writer.path.empty() || worker.untaken() > 0 || !writer.unwritten.empty()) return;
    Result<Bytes> start = read_start(writer.path, archive::header_size);
    if (!start || *start == header) return;
    header = *std::move(start);
    Result<StoredProfile> now = StoredProfile::read(writer.path, writer.key);
    if (!now) return;
    stored = *std::move(now);
    for (Held& each : values) {
      const TypeInfo& type = *each.value.type();
      std::vector<Dropped> told_before;
      const Any fresh = stored.get(type, told_before, writer.game);
      Any merged{type, fresh.data()};
      if (!each.saved.empty())
        archive::merge_change(type, merged.data(), std::exchange(each.saved, fresh).data(), each.value.data());
      if (hash_of(merged) != hash_of(each.value)) assign(type, each.value.data(), merged.data());
    }
  }

  bool save() {
    if (writer.path.empty()) return false;
    std::vector<Change> changes;
    for (Held& each : values) {
      if (!each.saved.empty() && hash_of(each.saved) != hash_of(each.value)) {
        changes.push_back({std::exchange(each.saved, each.value), each.value});
      }
    }
    if (changes.empty()) return false;
    worker.post([this, changes = std::move(changes)] { return writer.write(changes); });
    return true;
  }
};

Profile::Profile() : state_(std::make_unique<State>()) {}
Profile::Profile(Profile&&) noexcept = default;
Profile& Profile::operator=(Profile&&) noexcept = default;
Profile::~Profile() = default;

Result<Profile> Profile::open(const std::string& path, const std::optional<Key>& key, const Game* game) {
  Result<StoredProfile> stored = StoredProfile::read(path, key);
  if (!stored) return stored.errors();
  Profile profile;
  profile.state_->stored = std::move(*stored);
  profile.state_->writer = {path, key, game, {}};
  return profile;
}

const Any& Profile::get(const TypeInfo& type) const { return state_->held(type).value; }

Any& Profile::edit(const TypeInfo& type) {
  state_->catch_up();
  State::Held& held = state_->held(type);
  if (held.saved.empty()) held.saved = held.value;
  return held.value;
}

const std::vector<Dropped>& Profile::dropped() const { return state_->dropped; }
bool Profile::save() { return state_->save(); }

Errors Profile::take_errors() {
  state_->collect_errors(false);
  return std::exchange(state_->errors, {});
}

Errors Profile::wait() {
  state_->collect_errors(true);
  state_->errors.clear();
  return state_->writer.write({});
}

Errors Profile::write_json(std::ostream& out) const { return state_->stored.write_json(out); }

}  // namespace orrery
