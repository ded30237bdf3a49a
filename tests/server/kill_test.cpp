// Two server processes are killed at seeded moments while bots trade, sell, drop and travel between them.

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "audit.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/net/udp.hpp"
#include "orrery/rpg/bazaar.hpp"
#include "orrery/rpg/trade.hpp"
#include "orrery/world/persistence.hpp"
#include "rig.hpp"

namespace orrery::test {
namespace {

using namespace rpg;

constexpr std::int32_t bot_count = 6, gems_each = 8, gem_price = 5;
constexpr int shards = 4, kills_each = 50;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class ServerProcess {
 public:
  ServerProcess(std::string database, std::string level) {
    std::array<int, 2> in{}, out{};
    require(pipe2(in.data(), O_CLOEXEC) == 0 && pipe2(out.data(), O_CLOEXEC) == 0, "no pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in[0], 0);
    posix_spawn_file_actions_adddup2(&actions, out[1], 1);
    std::string program = MARKET_SERVER;
    const std::array<char*, 4> arguments{program.data(), database.data(), level.data(), nullptr};
    require(posix_spawn(&id_, program.c_str(), &actions, nullptr, arguments.data(), environ) == 0, "it did not start");
    posix_spawn_file_actions_destroy(&actions);
    input_ = in[1];
    close(in[0]);
    close(out[1]);
    for (char letter = 0; read(out[0], &letter, 1) == 1 && letter != '\n';) address += letter;
    close(out[0]);
  }
  ServerProcess(const ServerProcess&) = delete;
  ~ServerProcess() {
    kill(id_, SIGKILL);
    int status = 0;
    waitpid(id_, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) << "a server ended by itself";
    close(input_);
  }

  std::string address;

 private:
  pid_t id_ = 0;
  int input_ = -1;
};

struct Tally {
  int traded = 0, bought = 0, picked_up = 0, passages = 0;
};

/// It sells gems only at `gem_price`, so its coins and gems always add up to the same. One that it gains, it keeps for
/// the rest of its life, which is until the next kill.
class Bot {
 public:
  Bot(const Game& game, std::int32_t number, const std::string& address, std::multiset<std::int32_t> for_sale,
      std::uint64_t seed)
      : name(name_of(number)), number_(number), for_sale_(std::move(for_sale)), random_(Random::seeded(seed)) {
    const auto dial = [](const std::string& to) -> Result<std::unique_ptr<Transport>> {
      return std::unique_ptr<Transport>{*UdpTransport::dial(to)};
    };
    client = std::make_unique<Client>(game, ClientOptions{address, dial, [](const std::string&) { return ""; }});
  }

  static std::string name_of(std::int32_t number) { return concat("Trader", static_cast<char>('a' + number)); }
  bool is_in() const { return client->stage() == ClientStage::playing && client->replica()->has_scene(); }

  void update(bool is_new, bool deals, Tally& tally) {
    if (!client->is_waiting() && seconds_now() > asks_at_) get_in(is_new);
    const bool was_playing = client->stage() == ClientStage::playing;
    client->update(seconds_now(), [this, deals](PlayerInput& input) {
      if (deals && is_in() && random_.chance(0.4F)) input.commands.push_back(next_command());
    });
    tally.passages += was_playing && client->stage() == ClientStage::entering ? 1 : 0;
    for (const ClientEvent& event : client->take_events()) last_words = event.text;
    if (is_in()) note_gains(tally);
  }

  std::string name, last_words;
  std::unique_ptr<Client> client;
  std::set<std::int32_t> confirmed;

 private:
  void get_in(bool is_new) {
    if (client->stage() == ClientStage::signed_out) {
      is_new ? client->sign_up(name, good_password) : client->log_in(name, good_password);
      asks_at_ = seconds_now() + 0.05;
    } else if (client->stage() == ClientStage::choosing && client->characters().empty()) {
      client->make_character(name, Any{Dowry{number_ * gems_each, gems_each}});
    } else if (client->stage() == ClientStage::choosing) {
      client->enter(name);
    }
  }

  const World& world() const { return client->replica()->world(); }
  Entity body() const { return body_of(world(), client->replica()->player()); }

  void note_gains(Tally& tally) {
    for (const Goods& each : goods_of(world(), body())) {
      if (each.item.name != "gem" || for_sale_.contains(each.wear) || !confirmed.insert(each.wear).second) continue;
      ++(ordered_.contains(each.wear) ? tally.bought : tally.traded);
    }
    for (const Cue& cue : client->replica()->cues()) {
      const auto* gained = cue.value.as<Gained>();
      tally.picked_up += gained && gained->goods.item.name == "pebble" ? 1 : 0;
    }
    client->replica()->clear_cues();
  }

  std::optional<Goods> spare_gem() const {
    for (const Goods& each : goods_of(world(), body())) {
      if (each.item.name == "gem" && for_sale_.contains(each.wear)) return each;
    }
    return std::nullopt;
  }

  Any in_trade(const Offer& own, Entity other) {
    const auto* theirs = world().find<Offer>(other);
    if (!theirs || theirs->revision != own.revision) return Any{AcceptTrade{}};
    const auto is_price = [](const Offer& offer) { return offer.goods == List<Goods>{goods(coins, gem_price)}; };
    const auto is_gem = [](const Offer& offer) { return offer.goods.size() == 1 && offer.goods[0].item.name == "gem"; };
    if ((is_price(own) && is_gem(*theirs)) || (is_gem(own) && is_price(*theirs))) return Any{AcceptTrade{own.revision}};
    if (!own.goods.empty()) return theirs->goods.empty() && random_.chance(0.9F) ? Any{AcceptTrade{}} : Any{EndVisit{}};
    if (std::exchange(offered_at_, own.revision) == own.revision) return Any{AcceptTrade{}};
    if (is_gem(*theirs)) return Any{OfferGoods{goods(coins, gem_price)}};
    // Of two, the one in the earlier seat sells.
    const bool sells = world().get<Player>(body()) < world().get<Player>(other);
    return !sells ? Any{AcceptTrade{}} : spare_gem() ? Any{OfferGoods{*spare_gem()}} : Any{EndVisit{}};
  }

  Any at_bazaar() {
    const List<TakeListing> listed = listings_in(world(), {});
    if (random_.chance(0.2F)) return Any{EndVisit{}};
    if (listed.empty() || random_.chance(0.3F)) return Any{ListGoods{spare_gem().value_or(gem(999)), gem_price}};
    const TakeListing wanted = random_.pick(listed);
    ordered_.insert(wanted.goods.wear);
    return Any{wanted};
  }

  Any next_command() {
    if (const auto* visit = world().find<Visit>(body())) {
      const auto* offer = world().find<Offer>(body());
      return offer ? in_trade(*offer, visit->host) : at_bazaar();
    }
    List<Player> others;
    for (const auto [player, request] : world().query<const Player, const TradeRequest*>()) {
      if (player == client->replica()->player()) continue;
      if (request) return Any{AskToTrade{player}};
      others.push_back(player);
    }
    const float roll = random_.unit();
    if (roll < 0.06F) return Any{Travel{world().name_of(main_level) == "wilds" ? "main" : "wilds"}};
    if (roll < 0.2F) return Any{DropItem{goods("pebble")}};
    return roll < 0.4F || others.empty() ? Any{CallAt{}} : Any{AskToTrade{random_.pick(others)}};
  }

  std::int32_t number_;
  std::multiset<std::int32_t> for_sale_;
  std::set<std::int32_t> ordered_;
  Random random_;
  std::uint32_t offered_at_ = 0;
  double asks_at_ = 0;
};

class Kills : public testing::TestWithParam<std::tuple<Engine, int>> {
 protected:
  void start_servers() {
    if (!town) town.emplace(database.url(), "main");
    if (!wilds) wilds.emplace(database.url(), "wilds");
    ASSERT_FALSE(town->address.empty() || wilds->address.empty());
  }

  bool play_until(const std::function<bool()>& is_done, bool deals) {
    for (const double until = seconds_now() + 60; !is_done();) {
      if (seconds_now() > until) return false;
      for (Bot& bot : bots) bot.update(is_new, deals, tally);
      std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
    return true;
  }

  void bring_bots() {
    for (std::int32_t number = 0; number < bot_count; ++number) {
      std::multiset<std::int32_t> own = books.held[Bot::name_of(number)].gems;
      own.merge(std::multiset{books.listed[Bot::name_of(number)].gems});
      for (std::int32_t i = 0; is_new && i < gems_each; ++i) own.insert(number * gems_each + i);
      bots.emplace_back(game, number, (random.chance(0.5F) ? town : wilds)->address, own, random.below(1U << 30));
    }
    const bool are_in = play_until([&] { return std::ranges::all_of(bots, &Bot::is_in); }, false);
    for (const Bot& bot : bots) ASSERT_TRUE(are_in || bot.is_in()) << bot.name << ": " << bot.last_words;
  }

  /// Closing waits a moment for a dead server to answer, so it is done on the side.
  void dismiss_bots() {
    closing.clear();
    for (Bot& bot : bots) closing.emplace_back([client = std::move(bot.client)]() mutable { client.reset(); });
  }

  void check_books() {
    books = audit(*sql, game);
    EXPECT_EQ(books.all.coins, bot_count * starting_coins);
    EXPECT_EQ(books.all.pebbles, bot_count * starting_pebbles);
    EXPECT_EQ(books.all.gems.size(), bot_count * gems_each);
    for (std::int32_t number = 0; number < bot_count * gems_each; ++number) EXPECT_EQ(books.all.gems.count(number), 1);
    for (const Bot& bot : bots) {
      const Audit::Wealth& held = books.held[bot.name];
      const auto gems = static_cast<std::int64_t>(held.gems.size() + books.listed[bot.name].gems.size());
      EXPECT_EQ(held.coins + gem_price * gems, starting_coins + gem_price * gems_each)
          << bot.name << " has half a deal";
      for (const std::int32_t number : bot.confirmed) EXPECT_TRUE(held.gems.contains(number)) << "a deal was undone";
    }
  }

  Game game = market_game(hurried_tick_rate);
  TestDatabase database{std::get<Engine>(GetParam())};
  std::unique_ptr<serving::Sql> sql = *serving::open_sql(database.url(), game.name);
  Random random = Random::seeded(static_cast<std::uint64_t>(std::get<int>(GetParam())));
  std::optional<ServerProcess> town, wilds;
  std::list<Bot> bots;
  std::vector<std::jthread> closing;
  bool is_new = true;
  Audit books;
  Tally tally;
};

TEST_P(Kills, GoodsAddUpAndEveryConfirmedDealStands) {
  ASSERT_NO_FATAL_FAILURE(start_servers());
  for (int kill = 0; kill < kills_each && !HasFailure(); ++kill) {
    SCOPED_TRACE(concat("kill ", kill));
    ASSERT_NO_FATAL_FAILURE(bring_bots());
    if (std::exchange(is_new, false)) {
      ASSERT_TRUE(play_until([&] { return audit(*sql, game).held.size() == bot_count; }, false));
    }
    const double moment = seconds_now() + random.range(0.1F, 0.6F);
    play_until([&] { return seconds_now() > moment; }, true);
    const std::uint32_t victim = random.below(3);
    if (victim != 0) town.reset();
    if (victim != 1) wilds.reset();

    // What was on its way to the bots has been confirmed too.
    for (Bot& bot : bots) bot.update(false, false, tally);
    dismiss_bots();
    ASSERT_NO_FATAL_FAILURE(start_servers());
    // The server that lives on finishes what it has begun.
    const auto has_emptied = [&] { return sql->rows("SELECT 1 FROM accounts WHERE server IS NOT NULL").empty(); };
    for (const double until = seconds_now() + 30; !has_emptied() && seconds_now() < until;) {
      std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    check_books();
    bots.clear();
  }
  std::printf("%d trades, %d sales, %d pick-ups, %d hand-overs\n", tally.traded, tally.bought, tally.picked_up,
              tally.passages);
  for (const int count : {tally.traded, tally.bought, tally.picked_up, tally.passages}) EXPECT_GT(count, 0);
}

INSTANTIATE_TEST_SUITE_P(On, Kills,
                         testing::Combine(testing::Values(Engine::sqlite, Engine::postgresql),
                                          testing::Range(0, shards)),
                         [](const testing::TestParamInfo<Kills::ParamType>& each) {
                           return concat(std::get<Engine>(each.param) == Engine::sqlite ? "SQLite" : "PostgreSQL",
                                         std::get<int>(each.param));
                         });

}  // namespace
}  // namespace orrery::test
