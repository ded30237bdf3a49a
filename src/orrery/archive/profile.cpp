#include "orrery/archive/profile.hpp"

#include <algorithm>
#include <filesystem>
#include <list>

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
    for (const Change& change : unwritten) stored->change(change.before, change.after);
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
  ProfileWriter writer;
  archive::Worker<Errors> worker;

  ~State() { save(); }

  Held& held(const TypeInfo& type) {
    for (Held& each : values) {
      if (each.value.type() == &type) return each;
      if (each.value.type()->name == type.name) fail(concat("a profile cannot hold two types called ", type.name));
    }
    return values.emplace_back(Held{stored.get(type, dropped)});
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

Result<Profile> Profile::open(const std::string& path, const std::optional<Key>& key) {
  Result<StoredProfile> stored = StoredProfile::read(path, key);
  if (!stored) return stored.errors();
  Profile profile;
  profile.state_->stored = std::move(*stored);
  profile.state_->writer = {path, key, {}};
  return profile;
}

const Any& Profile::get(const TypeInfo& type) const { return state_->held(type).value; }

Any& Profile::edit(const TypeInfo& type) {
  State::Held& held = state_->held(type);
  if (held.saved.empty()) held.saved = held.value;
  return held.value;
}

const std::vector<Dropped>& Profile::dropped() const { return state_->dropped; }
bool Profile::save() { return state_->save(); }

Errors Profile::take_errors() {
  Errors latest;
  while (std::optional<Errors> errors = state_->worker.take(false)) {
    if (!errors->empty()) latest = std::move(*errors);
  }
  return latest;
}

Errors Profile::wait() {
  while (state_->worker.take(true)) {
  }
  return state_->writer.write({});
}

Errors Profile::write_json(std::ostream& out) const { return state_->stored.write_json(out); }

}  // namespace orrery
