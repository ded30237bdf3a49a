#include "orrery/app/menus.hpp"

#include <algorithm>

#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/screens/rebinding.hpp"
#include "orrery/platform/window.hpp"

namespace orrery {

void Menus::extend(std::string name, Page controls) {
  require(name == "title" || name == "pause" || name == "settings",
          R"(only "title", "pause" and "settings" can be extended; replace any other screen)");
  extensions_.emplace_back(std::move(name), std::move(controls));
}

void Menus::open(std::string name) {
  open_.erase(std::ranges::find(open_, name), open_.end());
  open_.push_back(std::move(name));
}

void Menus::close() {
  if (!open_.empty()) open_.pop_back();
}

bool Menus::copy_to_clipboard(const std::string& text) const { return window_ && window_->copy_to_clipboard(text); }

std::string Menus::clipboard() const { return window_ ? window_->clipboard() : ""; }

std::string Menus::Shown::label_of(std::string_view button, std::size_t seat, std::size_t seats) const {
  if (input.device == DeviceKind::touch && seat == 0) return {};
  const Binding& binding = controls.buttons()[controls.button_slot(button)].binding;
  const bool has_pad = seat >= binding.keys.size() || (input.device == DeviceKind::pad && seats == 1);
  const std::vector<std::string> words = app::words_in(has_pad ? binding.pad : binding.keys[seat]);
  if (words.empty()) return {};
  for (const auto& [name, brief] :
       {std::pair{"lefttrigger", "LT"}, {"righttrigger", "RT"}, {"leftshoulder", "LB"}, {"rightshoulder", "RB"}}) {
    if (words[0] == name) return brief;
  }
  return words[0].starts_with("keypad") ? "Num" + words[0].substr(6) : app::title_of(words[0]);
}

}  // namespace orrery
