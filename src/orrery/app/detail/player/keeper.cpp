#include "orrery/app/detail/player/keeper.hpp"

#include <algorithm>

#include "orrery/app/detail/screens/panel.hpp"

namespace orrery::app {
namespace {

/// Each holds a copy of the world.
constexpr std::size_t most_pending = 3;

bool is_save(SlotAction action) { return action <= SlotAction::autosave; }
bool is_autosave(std::string_view slot) { return slot.starts_with(SaveSlots::autosave_name); }

void require_confirmed(const Cue& cue) {
  if (cue.waits_for_confirmation) return;
  fail(concat("the cue ", cue.value.type()->name, " cannot be taken back; send it with cue_when_confirmed"));
}

struct Words {
  const char *done, *failed;
};

Words words_for(SlotAction action) {
  switch (action) {
    case SlotAction::save: return {"Saved", "Not saved"};
    case SlotAction::quick_save: return {"Quick saved", "Not saved"};
    case SlotAction::autosave: return {"Autosaved", "Not autosaved"};
    case SlotAction::load:
    case SlotAction::quick_load: return {"Loaded", "Not loaded"};
    case SlotAction::remove: break;
  }
  return {"Deleted", "Not deleted"};
}

}  // namespace

Keeper::Keeper(const Launch& launch, const DataFolder& folder, Notices& notices)
    : launch_(launch),
      data_(launch.data),
      notices_(notices),
      profile_path_(folder.profile()),
      slots_(launch.game, folder.saves(), data_.key) {
  data_.slots_ = &slots_;
  data_.folder_ = folder.path();
  data_.listed_.reset();
  if (launch.request.bot) return;
  if (Result<Profile> profile = Profile::open(profile_path_, data_.key, &launch.game)) {
    data_.profile = std::move(*profile);
  } else {
    notices_.fail("Your profile is left alone, and will not be updated", profile.errors());
  }
}

Keeper::~Keeper() {
  data_.slots_ = nullptr;
  data_.folder_.clear();
  data_.listed_.reset();
  data_.is_closing_ = false;
}

std::unique_ptr<World> Keeper::load_at_start() {
  std::vector<std::string> names;
  if (launch_.request.slot) names.push_back(*launch_.request.slot);
  if (launch_.request.continues) {
    // Those that cannot be read have no date, and may well be the newest: trying them first tells the player.
    for (const bool is_readable : {false, true}) {
      for (const SaveSlot& slot : data_.slots()) {
        if (slot.errors.empty() == is_readable) names.push_back(slot.name);
      }
    }
  }
  for (const std::string& name : names) {
    slots_.load(name);
    for (std::optional<SaveSlots::Done> done; (done = slots_.wait());) {
      if (!done->world && !launch_.request.continues) {
        std::vector<std::string_view> known;
        for (const SaveSlot& slot : data_.slots()) known.emplace_back(slot.name);
        fail(to_string(done->report.errors) + (std::ranges::count(known, name) > 0 ? "" : did_you_mean(name, known)));
      }
      conclude(done->report);
      if (done->world) return std::move(done->world);
    }
  }
  require(names.empty(), "none of the saves can be loaded; leave --continue out to start a new game");
  return nullptr;
}

Any Keeper::brought() const { return data_.brought_ ? data_.profile.get(*data_.brought_) : Any{}; }

void Keeper::after_tick(const World& world) {
  if (launch_.request.bot) return;
  const float interval = launch_.game.settings.autosave_seconds;
  if (++unsaved_ticks_ >= world.ticks(interval) && interval > 0) is_autosave_due_ = true;
  // Alone, a tick is confirmed as soon as it has run.
  earn(world.cues());
  for (const Cue& cue : world.cues()) {
    if (!cue.value.as<Autosave>()) continue;
    require_confirmed(cue);
    is_autosave_due_ = true;
  }
  if (is_autosave_due_ && !is_autosaving_) ask_for_autosave();
}

void Keeper::set_online(bool is_online) {
  is_online_ = is_online;
  data_.listed_.reset();  // A match may leave a save.
}

void Keeper::earn(std::span<const Cue> cues) {
  if (launch_.request.bot) return;
  for (const Cue& cue : cues) {
    for (const UserData::CueHandler& handler : data_.cue_handlers_) {
      if (handler.type != cue.value.type()) continue;
      require_confirmed(cue);
      handler.handle(data_.profile, cue.value);
    }
  }
}

void Keeper::ask_for_autosave() {
  data_.waiting_.push_back({SlotAction::autosave});
  is_autosaving_ = true;
  is_autosave_due_ = false;
}

bool Keeper::wants_thumbnail() const {
  return !is_loading_ && slots_.pending() < most_pending &&
         std::ranges::any_of(data_.waiting_, is_save, &UserData::Wish::action);
}

/// A glance at a new game, or at an old save, should not be what `--continue` goes on with.
bool Keeper::is_worth_autosaving(const World& world) {
  constexpr float glance_seconds = 10;
  if (unsaved_ticks_ == 0) return false;
  if (!is_leaving_ || owns_autosave_ || is_autosave_due_ || unsaved_ticks_ > world.ticks(glance_seconds)) return true;
  const double played = static_cast<double>(world.tick()) / world.tick_rate();
  return std::ranges::none_of(data_.slots(), [played](const SaveSlot& slot) {
    return is_autosave(slot.name) && slot.errors.empty() && slot.info.seconds_played() > played;
  });
}

void Keeper::start_requests(const World& world, const Image& thumbnail) {
  // What follows a load waits for it, so as to see the loaded world.
  while (!data_.waiting_.empty() && !is_loading_ && slots_.pending() < most_pending) {
    if (is_save(data_.waiting_.front().action) && thumbnail.pixels.empty()) return;
    auto [action, slot, label] = std::move(data_.waiting_.front());
    data_.waiting_.erase(data_.waiting_.begin());
    is_loading_ = SlotReport{action}.is_load();
    if (is_loading_ && is_online_) {
      conclude({action, slot, {{.message = "nothing can be loaded during a match"}}});
      return;
    }
    switch (action) {
      case SlotAction::save: slots_.save(slot, world, {.label = label, .thumbnail = thumbnail}); break;
      case SlotAction::quick_save: slots_.quick_save(world, {.thumbnail = thumbnail}); break;
      case SlotAction::autosave:
        if (is_worth_autosaving(world)) {
          slots_.autosave(world, {.thumbnail = thumbnail});
          unsaved_ticks_ = 0;
        } else {
          is_autosaving_ = false;
        }
        is_autosave_due_ = false;
        break;
      case SlotAction::load: slots_.load(slot); break;
      case SlotAction::quick_load: slots_.quick_load(); break;
      case SlotAction::remove: slots_.remove(slot); break;
    }
  }
}

std::unique_ptr<World> Keeper::update(const World& world, const Image& thumbnail, float seconds) {
  keep_profile(seconds);
  start_requests(world, thumbnail);
  while (std::optional<SaveSlots::Done> done = data_.is_closing_ ? slots_.wait() : slots_.poll()) {
    conclude(done->report);
    if (done->world) return std::move(done->world);
  }
  return nullptr;
}

void Keeper::conclude(const SlotReport& report) {
  const bool worked = report.errors.empty();
  if (report.is_load()) {
    is_loading_ = false;
    if (worked) {
      owns_autosave_ = is_autosave(report.slot);
      unsaved_ticks_ = 0;
      is_autosave_due_ = false;
    }
  } else {
    data_.listed_.reset();
  }
  if (report.action == SlotAction::autosave) {
    is_autosaving_ = false;
    owns_autosave_ = owns_autosave_ || worked;
    if (!worked) unsaved_ticks_ = math::max<std::uint64_t>(unsaved_ticks_, 1);  // So that quitting tries again.
  }
  if (data_.is_closing_ && !worked && !report.is_load()) {
    append(closing_errors_, report.errors);
  } else {
    tell(report);
  }
  for (const auto& handler : data_.done_handlers_) handler(report);
}

void Keeper::tell(const SlotReport& report) {
  const auto [done, failed] = words_for(report.action);
  const std::string slot = concat("“", one_line(report.slot), "”");
  if (!report.errors.empty()) return notices_.fail(concat(failed, ": ", slot), report.errors);
  if (!report.passed_over.empty()) {
    return notices_.fail(concat("Saved as ", slot, ", to leave alone a save that cannot be read"), report.passed_over);
  }
  if (!report.dropped.empty()) {
    warn_of(report.dropped, report.slot);
    const std::size_t more = report.dropped.size() - 1;
    return notices_.show(concat(done, ' ', slot, ", but not all of it"),
                         to_string(report.dropped.front()) + (more > 0 ? concat(", and ", more, " more") : ""),
                         Tone::warning);
  }
  if (!data_.notices) return;
  if (report.action == SlotAction::quick_save)
    return notices_.show(done, data_.engine_keys && !is_online_ ? "F9 loads it" : "");
  notices_.show(report.action == SlotAction::autosave ? done : concat(done, ' ', slot));
}

void Keeper::keep_profile(float seconds) {
  // A game may change it on every tick, and each write waits for the disk.
  profile_rest_seconds_ -= seconds;
  if (profile_rest_seconds_ <= 0) profile_rest_seconds_ = data_.profile.save() ? 1 : 0.1F;
  if (const Errors errors = data_.profile.take_errors(); !errors.empty()) {
    notices_.fail("Your profile could not be saved", errors);
  }
  for (; profile_drops_told_ < data_.profile.dropped().size(); ++profile_drops_told_) {
    const std::string what = to_string(data_.profile.dropped()[profile_drops_told_]);
    warn_of({{.file = profile_path_, .message = "kept, but not used: " + what}});
  }
}

void Keeper::begin_closing() {
  data_.is_closing_ = true;
  leave_game();
}

void Keeper::begin_another_game() {
  slots_.begin_another_game();
  is_leaving_ = owns_autosave_ = is_autosave_due_ = false;
  unsaved_ticks_ = 0;
}

void Keeper::leave_game() {
  is_leaving_ = true;
  const bool was_asked_for =
      is_autosave_due_ || std::ranges::count(data_.waiting_, SlotAction::autosave, &UserData::Wish::action) > 0;
  if (was_asked_for || launch_.game.settings.autosave_seconds > 0) ask_for_autosave();
  is_autosave_due_ = was_asked_for;
}

Errors Keeper::finish() {
  data_.profile.save();
  append(closing_errors_, data_.profile.wait());
  return closing_errors_;
}

}  // namespace orrery::app
