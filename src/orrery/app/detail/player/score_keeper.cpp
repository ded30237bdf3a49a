#include "orrery/app/detail/player/score_keeper.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>

#include "orrery/app/detail/window/station.hpp"
#include "orrery/archive/files.hpp"

namespace orrery::app {
namespace {

namespace fs = std::filesystem;

bool are_same(const KeptScore& a, const KeptScore& b) {
  return a.board == b.board && a.value == b.value && a.earned_at == b.earned_at && a.seed == b.seed &&
         a.tick == b.tick && a.player_index == b.player_index;
}

bool beats(const ScoreBoard& board, double value, const KeptScore& other) {
  return board.order == ScoreOrder::highest ? value > other.value : value < other.value;
}

/// Null, and reported, if there is none of that name.
template <class T>
const T* declared(const Content& content, const List<T>& all, Name name, const char* kind) {
  if (const T* found = std::ranges::find(all, name, &T::name); found != all.end()) return found;
  std::vector<std::string_view> names;
  for (const T& each : all) names.push_back(each.name.view());
  content.report({{.file = ScoreRules::file,
                   .message = concat("it has no ", kind, " called \"", name, '"', did_you_mean(name.view(), names))}});
  return nullptr;
}

}  // namespace

ScoreKeeper::ScoreKeeper(Station& station)
    : station_(station), profile_(station.launch.data.profile), rules_(station.launch, ScoreRules::file) {
  rules();  // So that no tick waits for them.
}

const ScoreRules& ScoreKeeper::rules() {
  static const ScoreRules none;
  const ScoreRules* found = rules_.get([this] { station_.screen.content.loader.finish(); });
  return found ? *found : none;
}

void ScoreKeeper::earn(std::uint64_t seed, std::span<const Cue> cues, std::span<const Player> local,
                       ReplaySource replay) {
  if (station_.launch.request.bot) return;
  for (const Cue& cue : cues) {
    const auto counts = [&](Player player) {
      require(cue.waits_for_confirmation, "send scores and achievements with post_score and achieve");
      return local.empty() || std::ranges::count(local, player) > 0;
    };
    if (const auto* scored = cue.value.as<Scored>(); scored && counts(scored->player))
      post(*scored, seed, cue.tick, local.empty(), replay);
    if (const auto* achieved = cue.value.as<Achieved>(); achieved && counts(achieved->player))
      count(*achieved, cue.tick, local.empty());
  }
}

void ScoreKeeper::post(const Scored& scored, std::uint64_t seed, std::uint64_t tick, bool is_solo,
                       ReplaySource replay) {
  const Content& content = station_.launch.game.content;
  const ScoreBoard* board = declared(content, rules().boards, scored.board, "board");
  if (!board) return;
  if (!std::isfinite(scored.value))
    return content.report(
        {{.file = ScoreRules::file, .message = concat("a score for \"", board->name, "\" is no number")}});

  // One run has one place on the board, however often its end is played again.
  const auto undone = std::ranges::find_if(posted_, [&](const Posted& old) {
    return is_solo && old.is_undone && old.score.player_index == scored.player.index && old.score.board == scored.board;
  });
  if (undone != posted_.end()) {
    const KeptScore earlier = undone->score;
    posted_.erase(undone);
    if (!beats(*board, scored.value, earlier)) return posted_.push_back({tick, earlier});
    drop(earlier);
  }

  const List<KeptScore> before = profile_.get<PlayerRecords>().on(*board);
  const auto place = static_cast<std::size_t>(
      std::ranges::count_if(before, [&](const KeptScore& other) { return !beats(*board, scored.value, other); }));
  if (place >= board->length) return;
  latest_ = {scored.board, scored.value,       name_of(scored.player, is_solo), std::time(nullptr), keep(replay), seed,
             tick,         scored.player.index};
  profile_.edit<PlayerRecords>().scores.push_back(latest_);
  for (std::size_t i = board->length - 1; i < before.size(); ++i) drop(before[i]);
  if (is_solo) posted_.push_back({tick, latest_});
  toasts.push_back({place == 0 ? "New best" : concat("Number ", place + 1),
                    concat(shown_title(*board), ": ", score_text(scored.value, board->format))});
}

void ScoreKeeper::count(const Achieved& achieved, std::uint64_t tick, bool is_solo) {
  const Achievement* achievement =
      declared(station_.launch.game.content, rules().achievements, achieved.achievement, "achievement");
  KeptAchievement progress = profile_.get<PlayerRecords>().progress(achieved.achievement);
  if (!achievement || progress.earned_at != 0) return;

  std::uint64_t steps = achieved.steps;
  if (is_solo) {
    counted_.push_back({tick, achieved.achievement, achieved.steps});
    std::uint64_t& undone = undone_steps_[achieved.achievement.view()];
    const std::uint64_t repeated = std::min(undone, steps);
    undone -= repeated;
    steps -= repeated;
  }
  if (steps == 0) return;
  progress.steps = static_cast<std::uint32_t>(std::min<std::uint64_t>(progress.steps + steps, achievement->goal));
  if (progress.steps == achievement->goal) {
    progress.earned_at = std::time(nullptr);
    toasts.push_back({"Achievement", shown_title(*achievement), achievement->icon, achievement->frame});
  }
  List<KeptAchievement>& all = profile_.edit<PlayerRecords>().achievements;
  KeptAchievement* kept = std::ranges::find(all, progress.name, &KeptAchievement::name);
  (kept != all.end() ? *kept : all.push_back({})) = progress;
}

void ScoreKeeper::rewound_to(std::uint64_t tick) {
  for (Posted& posted : posted_) posted.is_undone = posted.is_undone || posted.tick >= tick;
  for (; !counted_.empty() && counted_.back().tick >= tick; counted_.pop_back())
    undone_steps_[counted_.back().achievement.view()] += counted_.back().steps;
}

void ScoreKeeper::begin_game(const World& world) {
  posted_.clear();
  counted_.clear();
  undone_steps_.clear();
  if (world.tick() == 0) return;  // A new game is a run of its own, even with a seed that was played before.
  for (const KeptScore& score : profile_.get<PlayerRecords>().scores) {
    if (score.seed == world.seed()) posted_.push_back({score.tick, score});
  }
  std::ranges::sort(posted_, {}, &Posted::tick);
  rewound_to(world.tick());
}

std::string ScoreKeeper::name_of(Player player, bool is_solo) const {
  const Text& own = profile_.get<MenuPreferences>().name;
  return own.empty() || (is_solo && player.index > 0) ? concat("Player ", player.index + 1) : std::string{own.view()};
}

/// A score whose replay cannot be kept is kept without it.
Text ScoreKeeper::keep(ReplaySource replay) {
  std::error_code shown_by_the_write;
  fs::create_directories(station_.folder.scores(), shown_by_the_write);
  const std::string path = new_replay_in(station_.folder.scores());
  Result<Bytes> bytes = replay();
  if (!bytes) {
    lose_replay({}, bytes.errors());
    return {};
  }
  const auto write = [](const std::string& to, const Bytes& whole) { return write_file(to, whole); };
  writing_.push_back(
      {fs::path{path}.filename().string(), std::async(std::launch::async, write, path, *std::move(bytes))});
  return writing_.back().replay;
}

void ScoreKeeper::finish_replays(bool waits) {
  for (Writing& writing : writing_) {
    if (!waits && writing.errors.wait_for(std::chrono::seconds{0}) != std::future_status::ready) continue;
    if (const Errors errors = writing.errors.get(); !errors.empty()) lose_replay(writing.replay, errors);
  }
  std::erase_if(writing_, [](const Writing& writing) { return !writing.errors.valid(); });
}

void ScoreKeeper::lose_replay(const Text& replay, const Errors& errors) {
  station_.notices.fail("The score is kept without its replay", errors);
  for (KeptScore& score : profile_.edit<PlayerRecords>().scores) {
    if (score.replay == replay) score.replay = {};
  }
}

void ScoreKeeper::drop(const KeptScore& score) {
  if (std::ranges::count(writing_, score.replay, &Writing::replay) > 0) finish_replays(true);
  std::optional<std::string> file;
  profile_.edit<PlayerRecords>().scores.erase_if([&](const KeptScore& other) {
    if (file || !are_same(other, score)) return false;
    file = replay_of(other);
    return true;
  });
  if (std::error_code ignored; file) fs::remove(*file, ignored);
}

std::string ScoreKeeper::replay_of(const KeptScore& score) const {
  // A profile may come from elsewhere, and must not lead out of the folder.
  const fs::path file = fs::path{score.replay.view()}.filename();
  return file.extension() == ".replay" ? (station_.folder.scores() / file).string() : "";
}

bool ScoreKeeper::is_latest(const KeptScore& score) const { return are_same(score, latest_); }

}  // namespace orrery::app
