// The settings and controls screens.

#include <algorithm>
#include <array>

#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/screens/ready_screens.hpp"

namespace orrery::app {
namespace {

using Kind = Bindable::Kind;

constexpr std::array scales{0.75F, 1.0F, 1.25F, 1.5F};
constexpr std::array<std::string_view, 4> scale_names{"Small", "Normal", "Large", "Huge"};

/// "Left stick, D-pad" for "leftstick dpad".
std::string spoken(const std::string& bound) {
  std::string text;
  for (std::string word : words_in(bound)) {
    for (const std::string_view start : {"left", "right", "page", "keypad"}) {
      if (word.starts_with(start) && word.size() > start.size()) word.insert(start.size(), 1, ' ');
    }
    if (word.starts_with("dp")) word = word == "dpad" ? "D-pad" : "D-pad " + word.substr(2);
    text += concat(text.empty() ? "" : ", ", sentence(word));
  }
  return text.empty() ? "None" : text;
}

void bind_to(Shell& shell, const std::string& to) {
  const Bindable what = *std::exchange(shell.rebinding, std::nullopt);
  for (const Bindable& other : rebind(shell.profile.edit<Rebindings>(), shell.bindables, what, to)) {
    shell.station.notices.show(concat(other.title(), " had that"), "Now it has: " + spoken(other.bound),
                               other.bound.empty() ? Tone::warning : Tone::hint);
  }
  shell.apply_rebindings();
}

/// Waits for a key or a pad's button. Its own buttons are for the pointer, and for the other of those two devices.
std::optional<std::string> await_press(Shell& shell, Ui& ui, bool is_key) {
  ui.label(is_key ? "Press a key" : "Press a button on the pad", {.color = ui.theme.accent, .align = Align::center});
  note(ui, "Escape or Start cancels");
  const MenuInput& input = ui.input();
  const std::string pressed = is_key ? input.key : input.pad_button;
  const bool cancels = input.key == "escape" || input.pad_button == "start";
  if (cancels) shell.rebinding.reset();
  if (cancels || !pressed.empty()) ui.take_input();
  return cancels || pressed.empty() ? std::nullopt : std::optional{pressed};
}

void rebinding_window(Shell& shell, Ui& ui) {
  const Bindable what = *shell.rebinding;
  ui.window(what.title(), {.width = 28}, [&] {
    std::optional<std::string> to;
    if (what.kind == Kind::key || what.kind == Kind::pad) {
      to = await_press(shell, ui, what.kind == Kind::key);
    } else {
      using Options = std::vector<std::string>;
      for (const std::string& option : what.kind == Kind::mouse
                                           ? Options{"left", "middle", "right"}
                                           : Options{"leftstick dpad", "leftstick", "rightstick", "dpad"}) {
        if (ui.button(spoken(option))) to = option;
        if (option == what.bound) ui.prefer_focus();
      }
    }
    ui.space(0.4F);
    ui.grid(2, [&] {
      if (ui.button("Cancel") || ui.cancelled()) shell.rebinding.reset();
      if (ui.button("Unbind")) to = "";
    });
    if (to && shell.rebinding) bind_to(shell, *to);
  });
}

std::string tab_of(const Bindable& bindable) {
  if (bindable.kind != Kind::key) return bindable.kind == Kind::mouse ? "Mouse" : "Gamepad";
  return bindable.share == 0 ? "Keys" : concat("Keys ", bindable.share + 1);
}

}  // namespace

void settings_screen(Shell& shell, Ui& ui, const World& world) {
  Profile& profile = shell.profile;
  Window& window = shell.station.screen.window;
  ui.window("Settings", {.width = 38}, [&] {
    ui.scroll("settings", 33, [&] {
      if (ui.entry("Controls", "▶")) shell.menus.open("controls");
      for (const std::string& bus : shell.menus.buses) {
        float volume = profile.get<Volumes>().of(bus);
        if (ui.slider(bus == "master" ? "Volume" : title_of(bus), volume)) profile.edit<Volumes>().set(bus, volume);
      }
      if (bool is_full = window.is_fullscreen(); ui.toggle("Full screen", is_full)) {
        window.toggle_fullscreen();
        profile.edit<MenuPreferences>().fullscreen = is_full;
      }
      auto size = static_cast<std::size_t>(std::ranges::lower_bound(scales, ui.scale) - scales.begin());
      size = std::min(size, scales.size() - 1);
      if (ui.choice("Menu size", size, scale_names)) profile.edit<MenuPreferences>().scale = scales[size];
      language_choice(ui, shell.station.launch);
      name_field(shell, ui);
      shell.add_extensions("settings", ui, world);
    });
    back_button(shell, ui);
  });
}

void controls_screen(Shell& shell, Ui& ui, const World& /*world*/) {
  std::vector<std::string> tabs;
  for (const Bindable& bindable : shell.bindables) {
    if (std::ranges::count(tabs, tab_of(bindable)) == 0) tabs.push_back(tab_of(bindable));
  }
  ui.window("Controls", {.width = 42}, [&] {
    const std::string& tab = tabs[ui.tabs(std::vector<std::string_view>{tabs.begin(), tabs.end()})];
    ui.scroll(tab, 26, [&] {
      for (const Bindable& bindable : shell.bindables) {
        if (tab_of(bindable) == tab && ui.entry(bindable.title(), spoken(bindable.bound))) shell.rebinding = bindable;
      }
    });
    ui.grid(2, [&] {
      back_button(shell, ui);
      if (!ui.button("Reset", !shell.profile.get<Rebindings>().changes.empty())) return;
      shell.ask({"Reset the controls?", "Every device goes back to the game's own.", "Reset", [&shell] {
                   shell.profile.edit<Rebindings>() = {};
                   shell.apply_rebindings();
                 }});
    });
  });
  if (shell.rebinding) rebinding_window(shell, ui);
}

}  // namespace orrery::app
