#include "orrery/world/game.hpp"

#include <algorithm>

#include "orrery/world/detail/watch.hpp"

namespace orrery {

Game::Game(std::string game_name, std::string game_version, detail::Build build)
    : name(std::move(game_name)), version(std::move(game_version)), settings{.checked = build.checked} {
  for (const Phase phase : {Phase::control, Phase::forces, Phase::move, Phase::collide, Phase::react, Phase::late}) {
    phases_.push_back({std::string{phase.name}});
  }
}

Game::Game(Game&&) noexcept = default;
Game::~Game() = default;

void Game::add(Feature feature) {
  if (std::ranges::count(features_, feature) > 0) return;
  features_.push_back(feature);
  feature(*this);
}

std::vector<detail::PhaseSystems>::iterator Game::find_phase(Phase phase) {
  const auto found = std::ranges::find(phases_, phase.name, &detail::PhaseSystems::name);
  if (found == phases_.end()) {
    std::vector<std::string_view> names(phases_.size());
    std::ranges::transform(phases_, names.begin(), &detail::PhaseSystems::name);
    const std::string hint = did_you_mean(phase.name, names);
    fail(
        concat("there is no phase called \"", phase.name, '"', hint.empty() ? "; add it with game.phase_after" : hint));
  }
  return found;
}

void Game::add_phase(Phase existing, Phase added, std::ptrdiff_t offset) {
  if (std::ranges::count(phases_, added.name, &detail::PhaseSystems::name) > 0) {
    fail(concat("there already is a phase called \"", added.name, '"'));
  }
  phases_.insert(find_phase(existing) + offset, {std::string{added.name}});
}

void Game::phase_before(Phase existing, Phase added) { add_phase(existing, added, 0); }
void Game::phase_after(Phase existing, Phase added) { add_phase(existing, added, 1); }

SystemOptions Game::add_system(Phase phase, detail::Routine run, std::string_view file, int line) {
  std::vector<detail::System>& systems = find_phase(phase)->systems;
  systems.push_back({concat(file.substr(file.find_last_of("/\\") + 1), ':', line), std::move(run)});
  return SystemOptions{systems};
}

const TypeInfo* Game::find_component(std::string_view component_name) const {
  const std::vector<const TypeInfo*> noted = detail::noted_components();
  std::vector<const TypeInfo*> named = types_called(component_name);
  std::erase_if(named, [&](const TypeInfo* type) { return std::ranges::count(noted, type) == 0; });
  if (std::ranges::count(named, component_name, &TypeInfo::name) > 0) {
    std::erase_if(named, [&](const TypeInfo* type) { return type->name != component_name; });
  }
  const auto chosen = std::ranges::find_first_of(components_, named);
  if (chosen != components_.end()) return *chosen;
  return named.size() == 1 ? named[0] : nullptr;
}

std::vector<std::string_view> Game::component_names() const {
  std::vector<std::string_view> names;
  for (const TypeInfo* type : detail::noted_components()) names.emplace_back(type->name);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

std::vector<const TypeInfo*> Game::command_types() const {
  std::vector<const TypeInfo*> types;
  for (const CommandHandler& handler : commands_) {
    if (std::ranges::count(types, handler.type) == 0) types.push_back(handler.type);
  }
  return types;
}

std::vector<const TypeInfo*> Game::declared_types() const {
  std::vector<const TypeInfo*> types = components_;
  for (const CommandHandler& handler : commands_) types.push_back(handler.type);
  for (const StateHook& hook : state_hooks_) types.push_back(hook.state.type());
  for (const EventQueue& queue : queues_) types.push_back(queue.type);
  for (const Actions::Entry& action : actions.entries()) {
    if (action.arguments) types.push_back(action.arguments);
  }
  return types;
}

World Game::start(WorldOptions options) const {
  const Content::Simulating simulating{content};
  World world{*this, options};
  detail::prepare_checks(world);
  for (const detail::Routine& routine : starts_) detail::run_watched(world, "on_start", [&] { routine(world); });
  return world;
}

}  // namespace orrery
