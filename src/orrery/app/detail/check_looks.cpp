#include "orrery/app/detail/check_looks.hpp"

#include "orrery/render/check_shading.hpp"
#include "orrery/scene/daylight.hpp"

namespace orrery::app {
namespace {

/// Whether the file is all `[[key]]` tables.
bool is_only(const Value* toml, std::string_view key) {
  return toml && toml->items.size() == 1 && toml->items[0].key == key && toml->items[0].kind == Value::Kind::list;
}

}  // namespace

std::optional<Errors> check_looks(const Game& game, Name file, const Value* toml) {
  if (file.view().ends_with(".glsl")) return check_passes(game.content, file, List<RenderPass>{{.shader = file}});
  if (is_only(toml, "daylight")) return game.content.load<DayCycle>(file).errors();
  if (!is_only(toml, "pass")) return std::nullopt;
  const Result<const PassChain*> chain = game.content.load<PassChain>(file);
  return chain ? check_passes(game.content, file, (*chain)->pass) : chain.errors();
}

}  // namespace orrery::app
