#include "orrery/app/detail/assets.hpp"

#include <algorithm>
#include <array>

#include "orrery/app/detail/check_looks.hpp"
#include "orrery/app/detail/request.hpp"
#include "orrery/app/detail/screens/menu_files.hpp"
#include "orrery/audio/audio.hpp"
#include "orrery/content/detail/pack/packed_files.hpp"
#include "orrery/content/detail/server_folders.hpp"
#include "orrery/content/project.hpp"
#include "orrery/content/project_settings.hpp"
#include "orrery/core/value.hpp"
#include "orrery/render/check_font.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/scene/particle_effect.hpp"
#include "orrery/scene/sprite.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery::app {
namespace {

/// Whether it has `[[particles]]` or `[trail]`, and nothing that could be a data table's own. Slips of the pen count.
bool looks_like_particles(const Value& toml) {
  const auto is_part = [](const Value& entry) {
    const Value& first = entry.kind == Value::Kind::list && !entry.items.empty() ? entry.items[0] : entry;
    return (entry.key == "trail" || entry.key == "particles") && first.kind == Value::Kind::table;
  };
  std::vector<std::string_view> fields;
  for (const MemberInfo& field : type_of<ParticleEffect>().members) fields.push_back(field.name);
  const auto is_known = [&](const Value& entry) {
    return std::ranges::count(fields, entry.key) > 0 || !did_you_mean(entry.key, fields).empty();
  };
  return std::ranges::any_of(toml.items, is_part) && std::ranges::all_of(toml.items, is_known);
}

std::optional<Errors> check_particles(const Game& game, Name file, const Value* toml) {
  if (!toml || !looks_like_particles(*toml)) return std::nullopt;
  const Result<const ParticleEffect*> effect = game.content.load<ParticleEffect>(file);
  if (!effect) return effect.errors();

  Errors errors;
  const auto add = [&](const Errors& found) {
    for (const Error& error : found) errors.push_back({.file = std::string{file.view()}, .message = to_string(error)});
  };
  for (const Particles& rules : (*effect)->particles) {
    if (!rules.sheet.empty()) add(game.content.load<SpriteSheet>(rules.sheet).errors());
  }
  if (!(*effect)->sound.empty())
    add(check_sound(game.content, (*effect)->sound)
            .value_or(Errors{{.message = "its sound is no WAV, Ogg or MP3 file"}}));
  return errors;
}

}  // namespace

void use_assets(Game& game, const std::string& folder) {
  // What is wrong with the file is reported when the project is opened or checked.
  if (const Result<ProjectSettings> settings = project_settings(folder)) {
    game.settings.tick_rate = settings->tick_rate.value_or(game.settings.tick_rate);
    game.settings.sight = settings->sight.value_or(game.settings.sight);
  }
  use_folder(game, folder);
  use_sounds(game.content);
  add_file_check(game, check_looks);
  add_file_check(game, [](const Game& own, Name file, const Value*) { return check_sound(own.content, file); });
  add_file_check(game, check_particles);
  add_file_check(game, [](const Game& own, Name file, const Value*) -> std::optional<Errors> {
    if (!has_extension(file, {".ttf", ".otf"})) return std::nullopt;
    return check_font(own.content, file);
  });
  add_file_check(game, check_menu_file);
}

void allow_players_copy(Game& game, const std::string& folder, const Request& request) {
  const Result<ProjectSettings> settings = project_settings(folder);
  const bool has_title = request.command == Command::run && !request.headless;
  // `Library::of` would count as a read.
  const content::PackedFiles* packed = game.content.find<content::Library>({})->folder.packed();
  const bool is_packed_so = packed && packed->index().is_for_players;
  constexpr std::array simulating{Command::run, Command::host, Command::serve, Command::synctest, Command::replay};
  if (is_packed_so && !has_title && std::ranges::count(simulating, request.command) > 0)
    fail(concat(folder, ": this pack was made with --no-server, so it can only join a server"));
  const bool may_be_one =
      is_packed_so || request.is_for_a_client() || (has_title && settings && settings->has_own_folders);
  if (may_be_one && !content::has_server_folders(game)) game.content.add({}, PlayersCopy{});
}

}  // namespace orrery::app
