#include "visit.hpp"

#include <algorithm>
#include <thread>

#include "../pointing.hpp"
#include "orrery/app/detail/online/server_link.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/net/udp.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::test {
namespace {

constexpr const char* password = "correct horse";

}  // namespace

RealmVisit::RealmVisit() {
  copy_for_players(REALM_ASSETS, folder / "assets");
  // The pointer's pixels are then the overlays' own.
  std::string settings = contents_of(folder / "assets/orrery.toml");
  settings.replace(settings.find("384, 216"), 8, concat(pointing::screen.x, ", ", pointing::screen.y));
  set_contents(folder / "assets/orrery.toml", settings);
  std::filesystem::current_path(folder.path());
  project = &from_project;
  menus.shows_title = true;
}

RealmVisit::~RealmVisit() {
  std::error_code ignored;
  std::filesystem::current_path(working_folder_, ignored);
}

RealmVisit::Host& RealmVisit::start_server(const std::vector<std::string>& levels) {
  Host& host = hosts.emplace_back();
  std::unique_ptr<UdpTransport> udp = *UdpTransport::listen("127.0.0.1:0");
  host.address = udp->address();
  // A slow machine may hold the one thread up for seconds.
  ServerOptions options{
      .database = database, .address = host.address, .levels = levels, .silence_seconds = 120, .lease_seconds = 120};
  options.accounts = {.password_memory_bytes = 8192, .password_passes = 1};
  host.server = *Server::open(host.project.game, std::move(udp), options);
  return host;
}

void RealmVisit::run_others() {
  for (Host& host : hosts) {
    const double now = app::steady_seconds();
    do {
      host.server->update(now);
    } while (!host.server->has_stopped() && host.server->next_tick_at() < now);
  }
  if (friend_client) {
    friend_client->update(app::steady_seconds(),
                          [this](PlayerInput& input) { input.commands = std::exchange(friends_commands, {}); });
    for (const ClientEvent& event : friend_client->take_events()) {
      if (event.kind == ClientEvent::Kind::chat) friend_heard.push_back(event.line);
    }
  }
  std::this_thread::sleep_for(std::chrono::milliseconds{10});
}

Harness::Outcome RealmVisit::play(const std::vector<std::vector<Step>>& scenes, Arguments arguments) {
  if (hosts.empty()) start_server();
  if (arguments.empty()) arguments = {"join", hosts.front().address};
  std::vector<Step> steps;
  for (const std::vector<Step>& scene : scenes) steps.insert(steps.end(), scene.begin(), scene.end());
  View view;
  view.draw(0, [this](Canvas& /*canvas*/, const World& /*world*/) { run_others(); });
  Outcome outcome = act(Game{"realm"}, steps, arguments, view);
  EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("cannot be used")));
  for (const Host& host : hosts) {
    EXPECT_THAT(host.server->errors(), testing::IsEmpty());
    EXPECT_THAT(host.project.game.content.take_reports(), testing::IsEmpty());
  }
  return outcome;
}

std::vector<Harness::Step> RealmVisit::newcomer(const std::string& name) {
  return {until_stage(ClientStage::signed_out),
          key(SDL_SCANCODE_PAGEDOWN),
          type(name),
          key(SDL_SCANCODE_TAB),
          type(password),
          key(SDL_SCANCODE_RETURN),
          type(password),
          key(SDL_SCANCODE_RETURN),
          until_screen("new_character"),
          frames(3),
          type(name),
          choose("Create"),
          until_screen(""),
          choose(name),
          until_stage(ClientStage::playing),
          until_holds(rpg::coins, 25)};
}

Harness::Step RealmVisit::friend_enters(const std::string& name) {
  return until([this, name] {
    const auto dial = [](const std::string& address) -> Result<std::unique_ptr<Transport>> {
      return std::unique_ptr<Transport>{*UdpTransport::dial(address)};
    };
    if (!friend_client) {
      friend_client =
          std::make_unique<Client>(hosts.front().project.game,
                                   ClientOptions{hosts.front().address, dial, [](const std::string&) { return ""; }});
    }
    Client& client = *friend_client;
    if (client.is_waiting()) return false;
    if (client.stage() == ClientStage::signed_out) client.sign_up(name, password);
    if (client.stage() == ClientStage::choosing)
      client.characters().empty() ? client.make_character(name) : client.enter(name);
    return client.stage() == ClientStage::playing && client.replica()->has_scene();
  });
}

Harness::Step RealmVisit::type(const std::string& text) {
  return [text, frame = 0](const World& /*world*/) mutable {
    constexpr std::size_t piece = 30;
    for (std::size_t at = 0; frame == 2 && at < text.size(); at += piece) {
      SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
      text.copy(event.text.text, piece, at);
      SDL_PushEvent(&event);
    }
    return ++frame > 4;
  };
}

Harness::Step RealmVisit::key(SDL_Scancode code) {
  return [code, frame = 0](const World& /*world*/) mutable {
    if (frame == 0) tap(code);
    return ++frame > 3;
  };
}

Harness::Step RealmVisit::click(const std::string& control) {
  return [this, control, frame = 0](const World& /*world*/) mutable {
    const std::optional<Box> place = menus.place_of(control);
    frame = place ? frame + 1 : 0;
    if (!place || frame < 10) return false;
    pointing::mouse(pointing::Act::down, place->center());
    pointing::mouse(pointing::Act::up, place->center());
    return true;
  };
}

Harness::Step RealmVisit::until_stage(ClientStage stage) {
  return [this, stage, settled = frames(4)](const World& world) {
    return menus.client() && menus.client()->stage() == stage && settled(world);
  };
}

Entity RealmVisit::own_body(const World& world) const {
  const Replica* replica = menus.client() ? menus.client()->replica() : nullptr;
  return replica && is_served(world) ? body_of(world, replica->player()) : Entity{};
}

Harness::Step RealmVisit::until_holds(Name item, std::int64_t count) {
  return [this, item, count](const World& world) {
    return own_body(world) && rpg::count_of(rpg::goods_of(world, own_body(world)), item) == count;
  };
}

std::pair<World*, Entity> RealmVisit::find(std::string_view name) {
  for (Host& host : hosts) {
    for (const auto [body, persona] : host.server->world().query<Entity, const Persona>().everywhere()) {
      if (persona.name.view() == name && !persona.has_left) return {&host.server->world(), body};
    }
  }
  return {};
}

std::int64_t RealmVisit::count_held(std::string_view name, Name item) {
  const auto [world, body] = find(name);
  return world ? rpg::count_of(rpg::goods_of(*world, body), item) : -1;
}

Harness::Step RealmVisit::put(const std::string& name, Name object, Vec2 aside) {
  return [this, name, object, aside, until_at = 0.0](const World& /*world*/) mutable {
    if (until_at > 0) return app::steady_seconds() > until_at;
    const auto [world, body] = find(name);
    const Level level = world->level_of(body);
    teleport(*world, body, level, world->get<Transform>(find_named(*world, object, level)).position + aside);
    until_at = app::steady_seconds() + 0.5;
    return false;
  };
}

Harness::Step RealmVisit::use() {
  return [this, has_pressed = false](const World& world) mutable {
    if (!menus.current().empty() || is_in_dialogue(world, menus.client()->replica()->player())) return true;
    const auto* offer = world.find<parts::VerbOffer>(own_body(world));
    if (offer && !offer->verbs.empty() && !std::exchange(has_pressed, true)) tap(SDL_SCANCODE_SPACE);
    return false;
  };
}

bool RealmVisit::has_heard(std::string_view text) const {
  return std::ranges::any_of(friend_heard, [text](const ChatLine& line) { return line.text.view() == text; });
}

}  // namespace orrery::test
