#include "orrery/world/controls.hpp"

#include <algorithm>

#include "orrery/core/error.hpp"
#include "orrery/world/input.hpp"

namespace orrery {
namespace {

void declare(std::vector<Control>& controls, Control control, std::size_t most, const char* kinds) {
  if (control.name.empty() || control.name.find('.') != std::string::npos) {
    fail(concat("a control cannot be called \"", control.name, "\": its name must not be empty or hold a dot"));
  }
  const auto found = std::ranges::find(controls, control.name, &Control::name);
  if (found != controls.end()) {
    *found = std::move(control);
    return;
  }
  if (controls.size() == most) fail(concat("a game has at most ", most, " ", kinds, "; use commands for the rest"));
  controls.push_back(std::move(control));
}

std::uint32_t slot_of(const std::vector<Control>& controls, std::string_view name, const char* kind) {
  for (std::uint32_t slot = 0; slot < controls.size(); ++slot) {
    if (controls[slot].name == name) return slot;
  }
  std::vector<std::string_view> names(controls.size());
  std::ranges::transform(controls, names.begin(), &Control::name);
  const std::string hint = did_you_mean(name, names);
  fail(concat("there is no ", kind, " called \"", name, '"',
              hint.empty() ? concat("; add it with game.controls.", kind) : hint));
}

}  // namespace

Controls::Controls() {
  axis("move", {.keys = {"w a s d", "up left down right"}, .pad = "leftstick dpad", .touch = "left"});
  button("action", {.keys = {"space", "return"}, .pad = "a", .mouse = "left", .touch = "right"});
}

void Controls::button(std::string name, Binding binding) {
  declare(buttons_, {std::move(name), std::move(binding)}, max_buttons, "buttons");
}

void Controls::axis(std::string name, Binding binding) {
  declare(axes_, {std::move(name), std::move(binding)}, max_axes, "axes");
}

std::uint32_t Controls::button_slot(std::string_view name) const { return slot_of(buttons_, name, "button"); }
std::uint32_t Controls::axis_slot(std::string_view name) const { return slot_of(axes_, name, "axis"); }

}  // namespace orrery
