#include "orrery/app/detail/screens/menu_files.hpp"

#include <algorithm>

#include "orrery/app/dialogue_box.hpp"
#include "orrery/app/records.hpp"
#include "orrery/audio/audio.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/render/check_font.hpp"
#include "orrery/scene/sprite.hpp"
#include "orrery/ui/theme.hpp"

namespace orrery::app {
namespace {

struct Checker {
  const Content& content;
  std::string file;
  Errors errors{};

  void complain(std::string message) { errors.push_back({.file = file, .message = std::move(message)}); }
  void add(const Errors& found) {
    for (const Error& error : found) complain(to_string(error));
  }
  void image(Name name) {
    if (!name.empty()) add(content.load<SpriteSheet>(name).errors());
  }

  template <class T>
  void names(const List<T>& items, const char* kinds) {
    for (const T& item : items) {
      if (item.name.empty()) {
        complain(concat("each of the ", kinds, " needs a name"));
      } else if (std::ranges::find(items, item.name, &T::name) != &item) {
        complain(concat("two ", kinds, " are called \"", item.name, '"'));
      }
    }
  }

  void check(const ScoreRules& rules) {
    names(rules.boards, "boards");
    names(rules.achievements, "achievements");
    for (const Achievement& achievement : rules.achievements) image(achievement.icon);
  }

  void check(const DialogueLook& look) {
    for (const Speaker& speaker : look.speakers) {
      image(speaker.portrait);
      const SpriteSheet* sheet = content.find<SpriteSheet>(speaker.portrait);
      if (sheet && speaker.frame >= sheet->frames.size())
        complain(concat(speaker.portrait, " has no frame ", speaker.frame, "; its last is ", sheet->frames.size() - 1));
    }
  }

  void check(const Theme& theme) {
    if (!theme.font.empty()) add(check_font(content, theme.font));
    for (const Skin& skin : {theme.panel, theme.button, theme.focused, theme.track, theme.fill}) image(skin.image);
    for (const Name sound : {theme.move_sound, theme.accept_sound, theme.cancel_sound, theme.toast_sound}) {
      if (!sound.empty())
        add(check_sound(content, sound).value_or(Errors{{.message = concat(sound, " is no WAV, Ogg or MP3 file")}}));
    }
  }
};

template <class T>
Errors check_as(const Content& content, Name file) {
  const Result<const T*> value = content.load<T>(file);
  if (!value) return value.errors();
  Checker checker{content, std::string{file.view()}};
  checker.check(**value);
  return checker.errors;
}

}  // namespace

std::optional<Errors> check_menu_file(const Game& game, Name file, const Value* /*toml*/) {
  if (file.view() == ScoreRules::file) return check_as<ScoreRules>(game.content, file);
  if (file.view() == dialogue_file && has_dialogue(game)) return check_as<DialogueLook>(game.content, file);
  if (file.view() == theme_file) return check_as<Theme>(game.content, file);
  return std::nullopt;
}

bool has_asset(const Launch& launch, Name file) {
  // `Library::of` would count as a read.
  const auto* library = launch.game.content.find<content::Library>({});
  return library && library->folder.stamp(file) != 0;
}

}  // namespace orrery::app
