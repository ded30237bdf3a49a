#include "rig.hpp"

#include <algorithm>
#include <thread>

#include "orrery/logic/names.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::test {

Entity Guest::body() const { return body_of(world(), client->replica()->player()); }

std::string Guest::last(ClientEvent::Kind kind) const {
  const auto event = std::ranges::find(events.rbegin(), events.rend(), kind, &ClientEvent::kind);
  if (event == events.rend()) return {};
  return kind == ClientEvent::Kind::chat ? concat(event->line.name, ": ", event->line.text) : event->text;
}

Rig::Rig(Engine engine, Game played) : game(std::move(played)), database(engine) {
  options.database = database.url();
  options.takes_over = true;
  options.lease_seconds = 600;
  options.accounts = {.password_memory_bytes = 8192, .password_passes = 1};
  options.log = [this](std::string_view line) { log.emplace_back(line); };
}

Server& Rig::start(const std::string& address, const std::vector<std::string>& levels) {
  crash(address);
  ServerOptions own = options;
  own.address = address;
  own.levels = levels;
  std::unique_ptr<Server> opened = *Server::open(game, networks_[address].host(conditions), own);
  return *(servers[address] = std::move(opened));
}

void Rig::stop(const std::string& address) {
  server(address).stop();
  EXPECT_TRUE(run_until([&] { return server(address).has_stopped(); }));
  EXPECT_EQ(to_string(server(address).errors()), "");
  crash(address);
}

Guest& Rig::connect(const std::string& address) {
  const ClientOptions own{
      .address = address,
      .dial = [this](const std::string& to) -> Result<std::unique_ptr<Transport>> { return dial(to); },
      .doubts = [](const std::string&) { return ""; }};
  Guest& guest = guests.emplace_back(Guest{std::make_unique<Client>(game, own)});
  EXPECT_TRUE(run_until([&] { return guest->stage() != ClientStage::connecting; }));
  return guest;
}

void Rig::wait_for_answer(Guest& guest) {
  EXPECT_TRUE(run_until([&] { return !guest->is_waiting() && guest->stage() != ClientStage::entering; }));
}

Guest& Rig::sign_in(const std::string& account, const std::string& address) {
  Guest& guest = connect(address);
  guest->sign_up(account, good_password);
  wait_for_answer(guest);
  if (guest->stage() != ClientStage::signed_out) return guest;
  guest->log_in(account, good_password);
  wait_for_answer(guest);
  return guest;
}

Guest& Rig::enter(const std::string& name, const Any& choices, const std::string& address) {
  Guest& guest = sign_in(name, address);
  if (guest->stage() != ClientStage::choosing) return guest;
  if (guest->characters().empty()) guest->make_character(name, choices);
  wait_for_answer(guest);
  guest->enter(name);
  wait_for_answer(guest);
  if (guest->stage() == ClientStage::playing) run(0.5);
  return guest;
}

void Rig::tick() {
  now += 1.0 / game.settings.tick_rate;
  for (const auto& [address, each] : servers) {
    each->update(now);
    each->settle();
  }
  for (Guest& guest : guests) {
    if (!guest.client || guest.is_frozen) continue;
    guest->update(now,
                  [&guest](PlayerInput& input) { input = std::exchange(guest.input, {.frame = guest.input.frame}); });
    for (ClientEvent& event : guest->take_events()) guest.events.push_back(std::move(event));
    if (!guest->replica()) continue;
    for (const Cue& cue : guest->replica()->cues()) guest.cues.push_back(cue.value);
    guest->replica()->clear_cues();
  }
}

void Rig::run(double seconds) {
  run_until([] { return false; }, seconds);
}

bool Rig::run_until(const std::function<bool()>& is_done, double seconds) {
  for (const double until = now + seconds - 1e-6; !is_done(); tick()) {
    if (now >= until) return false;
  }
  return true;
}

bool Rig::run_until_really(const std::function<bool()>& is_done) {
  const auto waits = [&] {
    if (is_done()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
    return false;
  };
  return run_until(waits, 3000.0 / game.settings.tick_rate);
}

Entity Rig::body_of(std::string_view name, const std::string& address) {
  for (const auto [entity, persona] : server(address).world().query<Entity, const Persona>().everywhere()) {
    if (persona.name.view() == name && !persona.has_left) return entity;
  }
  return {};
}

std::vector<std::string> Rig::logged(std::string_view event) const {
  std::vector<std::string> found = log;
  std::erase_if(found,
                [&](const std::string& line) { return line.find(concat('"', event, '"')) == std::string::npos; });
  return found;
}

}  // namespace orrery::test
