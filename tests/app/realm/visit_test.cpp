#include "visit.hpp"

#include "orrery/app/detail/online/chat_box.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/rpg/bazaar.hpp"
#include "orrery/rpg/quests.hpp"
#include "orrery/rpg/stats.hpp"
#include "orrery/rpg/trade.hpp"
#include "orrery/world/persistence.hpp"
#include "platform/virtual_pad.hpp"

namespace orrery::test {
namespace {

using namespace rpg;
using testing::HasSubstr;

constexpr SDL_Scancode enter = SDL_SCANCODE_RETURN, escape = SDL_SCANCODE_ESCAPE, down = SDL_SCANCODE_DOWN,
                       right = SDL_SCANCODE_RIGHT;

TEST_F(RealmVisit, RegistersChoosesAnOriginLogsOffAndComesBack) {
  const auto until_refused = [this](const char* part) {
    return until([this, part] { return menus.shown.refusal.find(part) != std::string::npos; });
  };
  const Step is_the_mage = [this](const World& world) {
    const auto* actor = world.find<Actor>(own_body(world));
    return actor && actor->race.name == "emberkin" && actor->class_name.name == "mage";
  };
  const Step until_counting = until([this] { return menus.client()->seconds_to_log_off() > 0; });
  Vec2 left_at;
  const auto position = [this] { return find("Ada").first->get<Transform>(find("Ada").second).position; };
  EXPECT_EQ(play({{until_stage(ClientStage::signed_out), key(SDL_SCANCODE_PAGEDOWN), type("ada"), key(enter),
                   type("correct horse"), key(enter), type("correct hors"), key(enter), until_refused("differ"),
                   type("e"), key(enter), until_screen("new_character")},
                  {type("Admin"), click("Create"), until_refused("reserved"), click("Name"), key(SDL_SCANCODE_DELETE),
                   type("Ada"), key(down), key(right), key(down), key(right), choose("Create"), until_screen(""),
                   choose("Ada"), is_the_mage},
                  {key(escape), choose("Log off"), until_counting, once([] { set_key(SDL_SCANCODE_D, true); }),
                   until([this] { return menus.client()->seconds_to_log_off() == 0; }), frames(10),
                   once([] { set_key(SDL_SCANCODE_D, false); })},
                  {key(escape), choose("Log off"), until_counting, once([&] { left_at = position(); }),
                   until_stage(ClientStage::choosing)}})
                .status,
            0);
  EXPECT_GT(left_at.x, 450);
  EXPECT_THAT(contents_of(folder / "realm/known_servers.txt"), HasSubstr(hosts.front().server->key()));

  // The account's name has been remembered.
  menus = {};
  const Step is_free = until([this] { return !find("Ada").first; });
  play({{until_stage(ClientStage::signed_out), is_free, frames(100), type("wrong horse"), key(enter),
         until_refused("password"), key(SDL_SCANCODE_DELETE), type("correct horse"), key(enter),
         until_stage(ClientStage::choosing), choose("Ada"), is_the_mage,
         once([&] { EXPECT_EQ(position(), left_at); })}});
}

TEST_F(RealmVisit, ChatsAndHidesItsName) {
  const auto say = [this](const std::string& text) {
    return std::vector{key(enter), until_screen("chat"), type(text), key(enter), until_screen("")};
  };
  const auto until_heard = [this](const std::string& text) { return until([this, text] { return has_heard(text); }); };
  const auto friend_sees_tags = [this](std::size_t wanted) {
    return until([this, wanted] {
      std::size_t tags = 0;
      friend_client->replica()->world().query<const NameTag, With<Player>>().each([&tags](const NameTag&) { ++tags; });
      return tags == wanted;
    });
  };
  Vec2 before;
  const auto position = [this] { return find("Ada").first->get<Transform>(find("Ada").second).position; };
  play({newcomer("Ada"),
        {friend_enters("Bo"), once([&] { before = position(); }), key(enter), until_screen("chat"),
         once([] { set_key(SDL_SCANCODE_D, true); }), key(SDL_SCANCODE_I), frames(20), type("[b]hi[/b] {$x} %s"),
         once([] { set_key(SDL_SCANCODE_D, false); }), key(enter), until_heard("[b]hi[/b] {$x} %s"),
         once([&] { EXPECT_EQ(position(), before); }), until_screen("")},
        say("/w bo just for you"),
        {until_heard("just for you"), once([this] {
           friend_client->say(std::string(200, 'W') + "\xff\n\xe2\x80\xae");
           friend_client->whisper("Ada", "and back");
         }),
         until_heard("and back"), frames(10)},
        say("/r heard you"),
        {until_heard("heard you"), friend_sees_tags(2), key(escape), choose("Others see my name"),
         friend_sees_tags(1)}});
  ASSERT_FALSE(friend_heard.empty());
  EXPECT_EQ(app::words_of(friend_heard.back()), "Ada whispers: heard you");
}

TEST_F(RealmVisit, ShopsStoresAndUsesTheBazaarByMouse) {
  const auto close = [this] { return std::vector{click("Close"), until_screen("")}; };
  const Step friend_buys = until([this] {
    const List<TakeListing> all = listings_in(friend_client->replica()->world(), {});
    if (!all.empty()) friends_commands.push_back(Any{all[0]});
    return !all.empty();
  });
  const Step friend_opens = once([this] {
    const auto [world, body] = find("Bo");
    for (const auto [bazaar] : world->query<Entity, With<Bazaar>>()) begin_visit(*world, body, bazaar, Venue::bazaar);
  });
  const Vec2 at_counter{0, 30};
  play({newcomer("Ada"),
        {put("Ada", "bram", at_counter), use(), click("Stewpot lid"), click("Buy"), until_holds("lid", 1),
         until_holds(coins, 0)},
        close(),
        {put("Ada", "storage", {0, 14}), use(), click("Door key"), until_holds("home_key", 0), click("Take all"),
         until_holds("home_key", 1), click("Door key"), until_holds("home_key", 0)},
        close(),
        {friend_enters("Bo"), put("Bo", "posy", at_counter + Vec2{14, 0}), put("Ada", "posy", at_counter), use(),
         click("Stewpot lid"), click("List"), until_holds("lid", 0), friend_opens, friend_buys,
         until([this] { return count_held("Bo", "lid") == 1; }),
         until([this] { return count_held("Ada", coins) >= 23; })},
        {friend_sends(ListGoods{goods("home_key"), 5}), click("Door key"), click("Buy for 5"),
         until_holds("home_key", 1), until([this] { return count_held("Bo", coins) >= 4; })}});
}

TEST_F(RealmVisit, TradesAndChatsByPad) {
  std::optional<VirtualPad> pad;
  const auto push = [&pad](SDL_GameControllerButton button) {
    return [&pad, button, frame = 0](const World& /*world*/) mutable {
      if (frame == 0) pad->tap(button);
      return ++frame > 4;
    };
  };
  const auto pick = [&](const std::string& control, SDL_GameControllerButton way = SDL_CONTROLLER_BUTTON_DPAD_DOWN) {
    return steer_to(control, [&pad, way] { pad->tap(way); }, [&pad] { pad->tap(SDL_CONTROLLER_BUTTON_A); });
  };
  const auto pick_beside_close = [&](const std::string& control) {
    const auto move = [&] {
      pad->tap(menus.focused() == "Close" ? SDL_CONTROLLER_BUTTON_DPAD_LEFT : SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    };
    return steer_to(control, move, [&pad] { pad->tap(SDL_CONTROLLER_BUTTON_A); });
  };
  const auto offer_of = [this](const char* name) { return find(name).first->get<Offer>(find(name).second); };
  const Step asks = once([this] { friends_commands.push_back(Any{AskToTrade{menus.client()->replica()->player()}}); });
  const Step accepts = once([&] { friends_commands.push_back(Any{AcceptTrade{offer_of("Bo").revision}}); });
  const Step a = push(SDL_CONTROLLER_BUTTON_A);
  play({newcomer("Ada"),
        {once([&] { pad.emplace(); }), friend_enters("Bo"), put("Ada", "bram", {0, 60}), put("Bo", "bram", {14, 60}),
         asks, frames(10), push(SDL_CONTROLLER_BUTTON_BACK), pick_beside_close("Trade with Bo"), until_screen("visit"),
         pick("Door key", SDL_CONTROLLER_BUTTON_DPAD_RIGHT), friend_sends(OfferGoods{goods(coins, 7)}),
         until([&] { return !offer_of("Ada").goods.empty() && !offer_of("Bo").goods.empty(); }), accepts, frames(70),
         pick_beside_close("Accept"), until_holds(coins, 32), until_holds("home_key", 0), until_screen("")},
        {push(SDL_CONTROLLER_BUTTON_START), pick("Chat"), until_screen("chat"), a, frames(4), a, a,
         push(SDL_CONTROLLER_BUTTON_B), pick("Send"), until([this] { return has_heard("11"); }),
         once([&] { pad.reset(); })}});
  EXPECT_EQ(count_held("Bo", "home_key"), 2);
}

TEST_F(RealmVisit, TakesAQuestAndAPortalToAnotherServer) {
  start_server({"maps/town.tmx"});
  const Host& far = start_server({"maps/wilds.tmx"});
  const auto is_at = [this](const World& world, Name step) {
    const QuestState* state =
        own_body(world) ? quest_state(world, "welcome", menus.client()->replica()->player()) : nullptr;
    return state && state->step == step;
  };
  const Step reads = [&, frame = 0](const World& world) mutable {
    if (++frame % 6 == 0 && is_in_dialogue(world, menus.client()->replica()->player())) tap(SDL_SCANCODE_SPACE);
    return is_at(world, "portal");
  };
  const Step passes = [&](const World& world) {
    EXPECT_TRUE(is_served(world)) << "the title's backdrop has shown";
    return is_at(world, "slimes");
  };
  play({newcomer("Ada"),
        {put("Ada", "maud", {0, 16}), use(), reads, put("Ada", "to_wilds", {-24, 4}),
         once([] { set_key(SDL_SCANCODE_D, true); }), passes, once([] { set_key(SDL_SCANCODE_D, false); }),
         once([&] { EXPECT_EQ(find("Ada").first, &far.server->world()); }), key(SDL_SCANCODE_I), until_screen("bag")}});
}

TEST_F(RealmVisit, JoinsFromTheTitleDeletesACharacterAndIsToldWhyItWasDismissed) {
  const std::string address = start_server().address;
  std::vector<Step> up_to_list = newcomer("Ada");
  up_to_list.resize(up_to_list.size() - 3);
  const Outcome outcome = play(
      {{until_screen("title"), choose("Play"), choose("Invite or address"), type(address), key(enter), click("Join")},
       up_to_list,
       {frames(5), key(SDL_SCANCODE_DELETE), choose("Delete", right),
        until([this] { return menus.client()->characters().empty(); }), once([this] { hosts.front().server->stop(); }),
        until_stage(ClientStage::ended), once([this] { EXPECT_THAT(menus.shown.refusal, HasSubstr("shutting down")); }),
        choose("Close"), until_screen("title")}},
      {"run"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(RealmVisit, AGameSuppliesItsOwnChoices) {
  menus.character_choices.controls = [](Ui& ui, const World& /*world*/, Any& choices) {
    if (ui.button("Far away")) choices = Any{Transform{{5, 6}}};
  };
  std::vector<Step> up_to_name = newcomer("Ada");
  up_to_name.resize(up_to_name.size() - 5);
  play({up_to_name, {choose("Far away"), choose("Create"), until_screen(""), once([this] {
                       const auto* chosen = menus.client()->characters()[0].choices.as<Transform>();
                       EXPECT_TRUE(chosen && chosen->position == (Vec2{5, 6}));
                     })}});
}

}  // namespace
}  // namespace orrery::test
