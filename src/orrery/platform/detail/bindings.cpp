#include "orrery/platform/detail/bindings.hpp"

#include <algorithm>

namespace orrery::detail {
namespace {

/// Names, and the numbers that they stand for. A name may stand for several.
using Vocabulary = std::vector<std::pair<std::string, int>>;

/// In lower case, with no spaces: SDL's "Left Shift" is "leftshift".
std::string plain(std::string_view name) {
  std::string result;
  for (const char letter : name) {
    if (letter != ' ') result += static_cast<char>(SDL_tolower(static_cast<unsigned char>(letter)));
  }
  return result;
}

Vocabulary key_names() {
  Vocabulary names{{"enter", SDL_SCANCODE_RETURN}, {"esc", SDL_SCANCODE_ESCAPE}, {"shift", SDL_SCANCODE_LSHIFT},
                   {"shift", SDL_SCANCODE_RSHIFT}, {"ctrl", SDL_SCANCODE_LCTRL}, {"ctrl", SDL_SCANCODE_RCTRL},
                   {"alt", SDL_SCANCODE_LALT},     {"alt", SDL_SCANCODE_RALT}};
  for (int code = 0; code < SDL_NUM_SCANCODES; ++code) {
    std::string name = plain(SDL_GetScancodeName(static_cast<SDL_Scancode>(code)));
    if (!name.empty()) names.emplace_back(std::move(name), code);
  }
  return names;
}

Vocabulary pad_button_names() {
  Vocabulary names{{"lefttrigger", left_trigger}, {"righttrigger", right_trigger}};
  for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; ++button) {
    names.emplace_back(SDL_GameControllerGetStringForButton(static_cast<SDL_GameControllerButton>(button)), button);
  }
  return names;
}

Vocabulary mouse_button_names() {
  return {{"left", SDL_BUTTON_LEFT}, {"middle", SDL_BUTTON_MIDDLE}, {"right", SDL_BUTTON_RIGHT}};
}

std::string name_in(const Vocabulary& vocabulary, int number) {
  const auto found = std::ranges::find(vocabulary, number, &Vocabulary::value_type::second);
  return found != vocabulary.end() ? found->first : "";
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(' '), text.size());
    if (end > 0) words.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

class Binder {
 public:
  Errors errors;

  ButtonBinding button(const Control& control) {
    place_ = concat("button \"", control.name, '"');
    ButtonBinding bound{.touch = touch_zone(control.binding.touch)};
    for (const std::string& share : control.binding.keys) bound.shares.push_back(keys(share));
    for (const int button : look_up(control.binding.pad, pad_buttons_, "pad button")) bound.pad.set(button);
    for (const int button : look_up(control.binding.mouse, mouse_buttons_, "mouse button"))
      bound.mouse |= SDL_BUTTON(button);
    return bound;
  }

  AxisBinding axis(const Control& control) {
    place_ = concat("axis \"", control.name, '"');
    const Binding& binding = control.binding;
    AxisBinding bound{.touch = touch_zone(binding.touch), .dead_zone = binding.dead_zone};
    for (const std::string& share : binding.keys) {
      auto& directions = bound.shares.emplace_back();
      const std::vector<std::string_view> words = words_of(share);
      if (words.size() == directions.size()) {
        std::ranges::transform(words, directions.begin(), [this](std::string_view word) { return keys(word); });
      } else if (!words.empty()) {
        complain(concat('"', share, "\" must name four keys, for up, left, down and right, as \"w a s d\" does"));
      }
    }
    for (const int stick : look_up(binding.pad, sticks_, "stick")) bound.sticks.push_back(static_cast<Stick>(stick));
    if (!binding.mouse.empty()) complain("the mouse cannot work an axis; read the player's pointer instead");
    if (!(binding.dead_zone >= 0 && binding.dead_zone < 1)) complain("its dead zone must be at least 0 and below 1");
    return bound;
  }

  Keys keys(std::string_view text) {
    Keys set;
    if (text == "none") return set;
    for (const int code : look_up(text, keys_, "key")) set.set(code);
    return set;
  }

 private:
  void complain(std::string message) { errors.push_back({.place = place_, .message = std::move(message)}); }

  std::vector<int> look_up(std::string_view text, const Vocabulary& vocabulary, const char* kind) {
    std::vector<int> numbers;
    for (const std::string_view word : words_of(text)) {
      const std::size_t found = numbers.size();
      const std::string name = plain(word);
      for (const auto& [known, number] : vocabulary) {
        if (known == name) numbers.push_back(number);
      }
      if (numbers.size() == found)
        complain(concat("there is no ", kind, " called \"", word, '"', hint(name, vocabulary)));
    }
    return numbers;
  }

  static std::string hint(std::string_view name, const Vocabulary& vocabulary) {
    std::vector<std::string_view> names;
    for (const auto& [known, number] : vocabulary) names.emplace_back(known);
    std::string text = did_you_mean(name, names);
    if (!text.empty()) return text;
    if (names.size() > 32) return R"(; keys have names like "a", "1", "space", "leftshift", "up" and "f1")";
    for (const std::string_view known : names) text += concat(text.empty() ? "; the choices are " : ", ", known);
    return text;
  }

  TouchZone touch_zone(std::string_view text) {
    TouchZone zone;
    for (const int sides : look_up(text, touch_zones_, "touch zone"))
      zone = {zone.left || sides <= 0, zone.right || sides >= 0};
    return zone;
  }

  const Vocabulary keys_ = key_names();
  const Vocabulary pad_buttons_ = pad_button_names();
  const Vocabulary sticks_{{"leftstick", static_cast<int>(Stick::left)},
                           {"rightstick", static_cast<int>(Stick::right)},
                           {"dpad", static_cast<int>(Stick::dpad)}};
  const Vocabulary mouse_buttons_ = mouse_button_names();
  const Vocabulary touch_zones_{{"left", -1}, {"any", 0}, {"right", 1}};
  std::string place_;
};

}  // namespace

std::string name_of_key(int scancode) { return plain(SDL_GetScancodeName(static_cast<SDL_Scancode>(scancode))); }
std::string name_of_pad_button(int button) { return name_in(pad_button_names(), button); }
std::string name_of_mouse_button(int button) { return name_in(mouse_button_names(), button); }

Keys keys_named(std::string_view text) { return Binder{}.keys(text); }

Result<Bindings> bind(const Controls& controls) {
  Binder binder;
  Bindings all;
  const auto note = [&all](std::size_t share, const Keys& keys) {
    if (share >= all.shares.size()) all.shares.resize(share + 1);
    all.shares[share] |= keys;
    all.keys |= keys;
  };
  for (const Control& control : controls.buttons()) {
    const ButtonBinding& button = all.buttons.emplace_back(binder.button(control));
    for (std::size_t share = 0; share < button.shares.size(); ++share) note(share, button.shares[share]);
    all.pad |= button.pad;
  }
  for (const Control& control : controls.axes()) {
    const AxisBinding& axis = all.axes.emplace_back(binder.axis(control));
    for (std::size_t share = 0; share < axis.shares.size(); ++share) {
      for (const Keys& keys : axis.shares[share]) note(share, keys);
    }
  }
  if (!binder.errors.empty()) return std::move(binder.errors);
  return all;
}

}  // namespace orrery::detail
