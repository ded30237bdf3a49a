#include <list>
#include <map>

#include "orrery/archive/detail/printable.hpp"
#include "orrery/archive/detail/worker.hpp"
#include "orrery/net/detail/throttle.hpp"
#include "orrery/server/detail/hub.hpp"
#include "orrery/server/detail/refusals.hpp"
#include "orrery/server/detail/scores/score_rows.hpp"

namespace orrery::serving {
namespace {

constexpr std::size_t most_entries = 16, most_entries_of_origin = 2, most_name_bytes = std::size_t{32} << 20;
constexpr std::chrono::milliseconds slice{2};
constexpr double fresh_seconds = 1;

class Leaderboards : public Desk {
 public:
  explicit Leaderboards(Hub& hub) : hub_(hub) {
    hub.on_request<SubmitReplay>([this](Caller& caller, const SubmitReplay& request) { submit(caller, request); });
    hub.on_request<AskForBoard>([this](Caller& caller, const AskForBoard& request) { ask(caller, request); });
  }

  void update() override {
    take_opened(false);
    running_.remove_if([this](const Entry& entry) { return hub_.find(entry.connection) == nullptr; });
    if (running_.empty()) return;
    // They take turns, so a long replay does not hold a short one up.
    running_.splice(running_.end(), running_, running_.begin());
    if (run_slice(running_.back())) running_.pop_back();
  }

  void settle() override { take_opened(true); }

 private:
  struct Entry {
    ConnectionId connection = 0;
    std::int64_t account = 0;
    std::string account_name, origin;
    std::shared_ptr<const Bytes> bytes;
    std::unique_ptr<Rerun> rerun{};
  };

  /// A board as it was last read, so that asking for it costs the database little.
  struct Shown {
    Any board;
    double stale_at = 0;
    std::vector<ConnectionId> waiting;
  };

  void submit(const Caller& caller, const SubmitReplay& request) {
    Entry entry{caller.connection, caller.account, caller.account_name, caller.origin};
    if (const std::string why = why_not_now(caller, request.bytes.size()); !why.empty()) {
      ++hub_.metrics.replays_refused;
      return hub_.deny(caller.connection, why);
    }
    submissions_.charge(concat(caller.account), hub_.now);
    const ByteView bytes = std::as_bytes(std::span{request.bytes.data(), request.bytes.size()});
    entry.bytes = std::make_shared<const Bytes>(bytes.begin(), bytes.end());
    opener_.post([this, held = entry.bytes, budget = hub_.options.replays] {
      return open_submission(*held, hub_.game, budget, name_bytes_left_);
    });
    opening_.push_back(std::move(entry));
  }

  std::string why_not_now(const Caller& caller, std::size_t size) const {
    if (hub_.options.boards.empty()) return no_boards;
    if (caller.account == 0) return not_logged_in;
    if (size > hub_.options.replays.most_bytes) {
      return concat("the replay has ", size, " bytes, and the limit is ", hub_.options.replays.most_bytes);
    }
    if (hub_.database->is_away()) return database_is_away;
    std::size_t neighbours = 0;
    for (const std::list<Entry>* entries : {&opening_, &running_}) {
      for (const Entry& entry : *entries) {
        if (entry.account == caller.account) return "this account's last replay is still being checked";
        if (net::is_remote(entry.origin) && entry.origin == caller.origin) ++neighbours;
      }
    }
    if (opening_.size() + running_.size() >= most_entries || neighbours >= most_entries_of_origin) {
      return "the server is busy with other replays; try again in a minute";
    }
    const double left = submissions_.seconds_left(concat(caller.account), hub_.now);
    return left > 0 ? too_many("replays", left) : "";
  }

  void take_opened(bool waits) {
    while (std::optional<Result<Submission>> opened = opener_.take(waits)) {
      if (*opened) {
        opening_.front().rerun = std::make_unique<Rerun>(hub_.game, hub_.options, **std::move(opened));
        running_.splice(running_.begin(), opening_, opening_.begin());
      } else {
        refuse(opening_.front().connection, opening_.front().account_name, opened->errors()[0].message);
        opening_.pop_front();
      }
    }
  }

  /// Returns whether the entry is done with.
  bool run_slice(const Entry& entry) {
    try {
      if (!entry.rerun->run_until(Rerun::Clock::now() + slice)) return false;
    } catch (const std::exception& fault) {
      return refuse(entry.connection, entry.account_name, fault.what()), true;
    }
    keep(entry);
    return true;
  }

  void keep(const Entry& entry) {
    const ConnectionId connection = entry.connection;
    hub_.database->ask(
        [this, connection, account = entry.account, name = entry.account_name, earned = entry.rerun->earned(),
         bytes = entry.bytes, work = entry.rerun->seconds_of_work()](Sql& sql) -> Database::Sequel {
          return [=, this, scores = keep_scores(sql, account, earned, *bytes)] {
            if (!scores) return refuse(connection, name, "another account has already submitted that run");
            ++hub_.metrics.replays_verified;
            for (const VerifiedScore& each : *scores) {
              shown_[std::string{each.board}].stale_at = 0;
              hub_.log.info(
                  "scored",
                  {{"account", name}, {"board", each.board.view()}, {"score", each.score}, {"seconds", work}});
            }
            hub_.answer(connection, Any{ReplayVerified{*scores}});
          };
        },
        [this, connection] { hub_.deny(connection, database_is_away); });
  }

  void refuse(ConnectionId connection, const std::string& account, std::string_view fault) {
    const std::string why = archive::printable(fault);
    ++hub_.metrics.replays_refused;
    hub_.log.warn("replay_refused", {{"account", account}, {"why", why}});
    hub_.deny(connection, "the replay is refused: " + why);
  }

  void ask(const Caller& caller, const AskForBoard& request) {
    const std::vector<BoardRule>& boards = hub_.options.boards;
    if (boards.empty()) return hub_.deny(caller.connection, no_boards);
    const auto board =
        request.name.empty() ? boards.begin() : std::ranges::find(boards, request.name.view(), &BoardRule::name);
    if (board == boards.end()) {
      std::string names;
      for (const BoardRule& each : boards) names += concat(names.empty() ? "" : ", ", each.name);
      return hub_.deny(caller.connection, "there is no such board; this server has " + names);
    }
    Shown& shown = shown_[board->name];
    if (hub_.now < shown.stale_at) return hub_.answer(caller.connection, shown.board);
    shown.waiting.push_back(caller.connection);
    if (shown.waiting.size() == 1) read(*board, shown);
  }

  void read(const BoardRule& board, Shown& shown) {
    const auto answer_all = [this, &shown](const Any& answer) {
      for (const ConnectionId connection : std::exchange(shown.waiting, {})) hub_.answer(connection, answer);
    };
    hub_.database->ask(
        [=, this, &shown](Sql& sql) -> Database::Sequel {
          return [=, this, &shown, standings = read_board(sql, board)] {
            shown.board = Any{standings};
            shown.stale_at = hub_.now + fresh_seconds;
            answer_all(shown.board);
          };
        },
        [answer_all] { answer_all(Any{Denied{database_is_away}}); });
  }

  static constexpr const char* no_boards = "this server keeps no leaderboards";

  Hub& hub_;
  std::list<Entry> opening_, running_;
  std::map<std::string, Shown> shown_;
  net::Throttle submissions_{20, 15};              ///< By account.
  std::size_t name_bytes_left_ = most_name_bytes;  ///< Only `opener_`'s thread uses it.
  archive::Worker<Result<Submission>> opener_;
};

}  // namespace

std::unique_ptr<Desk> open_leaderboards(Hub& hub) { return std::make_unique<Leaderboards>(hub); }

}  // namespace orrery::serving
