#include "orrery/app/detail/screens/rebinding.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/platform/devices.hpp"

namespace orrery::app {
namespace {

using Kind = Bindable::Kind;

constexpr std::array<const char*, 4> ways{" up", " left", " down", " right"};
constexpr const char* no_key = "none";

const char* way_of(const Bindable& bindable) {
  return bindable.way < 0 ? "" : ways[static_cast<std::size_t>(bindable.way)];
}

std::string joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += text.empty() ? word : ' ' + word;
  return text;
}

std::string keys_of(const Control& control, std::size_t share) {
  return share < control.binding.keys.size() ? control.binding.keys[share] : "";
}

std::vector<std::string> four_keys(const std::string& keys) {
  std::vector<std::string> words = words_in(keys);
  words.resize(ways.size(), no_key);
  return words;
}

void set(Controls& controls, const Bindable& what, const std::string& to) {
  const bool is_axis = what.kind == Kind::stick || what.way >= 0;
  Binding binding =
      std::ranges::find(is_axis ? controls.axes() : controls.buttons(), what.control, &Control::name)->binding;
  if (what.kind == Kind::key) {
    binding.keys.resize(std::max(binding.keys.size(), what.share + 1));
    std::vector<std::string> four = four_keys(binding.keys[what.share]);
    if (is_axis) four[static_cast<std::size_t>(what.way)] = to.empty() ? no_key : to;
    binding.keys[what.share] = is_axis ? joined(four) : to;
  } else {
    (what.kind == Kind::mouse ? binding.mouse : binding.pad) = to;
  }
  is_axis ? controls.axis(what.control, binding) : controls.button(what.control, binding);
}

/// Whether one press would work both.
bool clash(Kind kind, const std::string& word, Kind other_kind, const std::string& other_word) {
  if (kind == other_kind) return kind == Kind::key ? share_a_key(word, other_word) : word == other_word;
  const bool is_of_pad = kind >= Kind::pad && other_kind >= Kind::pad;
  return is_of_pad && word.starts_with("dp") && other_word.starts_with("dp");
}

void note_binding(Rebindings& rebindings, const Bindable& what, const std::string& to) {
  const Rebound change{what.control, what.part(), to};
  rebindings.changes.erase_if(
      [&](const Rebound& old) { return old.control == change.control && old.part == change.part; });
  rebindings.changes.push_back(change);
}

}  // namespace

std::vector<std::string> words_in(const std::string& text) {
  std::istringstream stream{text};
  return {std::istream_iterator<std::string>{stream}, {}};
}

std::string Bindable::part() const {
  if (kind == Kind::key) return concat("keys ", share + 1, way_of(*this));
  return kind == Kind::mouse ? "mouse" : kind == Kind::pad ? "pad" : "stick";
}

std::string Bindable::title() const { return title_of(control) + way_of(*this); }

std::vector<Bindable> bindables_of(const Controls& controls) {
  std::size_t shares = 1;
  for (const std::span<const Control> some : {controls.axes(), controls.buttons()}) {
    for (const Control& control : some) shares = std::max(shares, control.binding.keys.size());
  }
  std::vector<Bindable> all;
  for (const Control& axis : controls.axes()) {
    for (std::size_t share = 0; share < shares; ++share) {
      for (int way = 0; const std::string& key : four_keys(keys_of(axis, share)))
        all.push_back({axis.name, Kind::key, share, way++, key == no_key ? "" : key});
    }
    all.push_back({.control = axis.name, .kind = Kind::stick, .bound = axis.binding.pad});
  }
  for (const Control& button : controls.buttons()) {
    for (std::size_t share = 0; share < shares; ++share)
      all.push_back({.control = button.name, .share = share, .bound = keys_of(button, share)});
    all.push_back({.control = button.name, .kind = Kind::mouse, .bound = button.binding.mouse});
    all.push_back({.control = button.name, .kind = Kind::pad, .bound = button.binding.pad});
  }
  return all;
}

Controls rebound(Controls controls, const Rebindings& rebindings) {
  for (const Bindable& bindable : bindables_of(controls)) {
    for (const Rebound& change : rebindings.changes) {
      if (change.control.view() != bindable.control || change.part.view() != bindable.part()) continue;
      Controls changed = controls;
      set(changed, bindable, std::string{change.to.view()});
      if (check_bindings(changed).empty()) controls = std::move(changed);
    }
  }
  return controls;
}

std::vector<Bindable> rebind(Rebindings& rebindings, const std::vector<Bindable>& all, const Bindable& what,
                             const std::string& to) {
  const std::vector<std::string> wanted = words_in(to);
  const auto is_wanted = [&](Kind kind, const std::string& word) {
    return std::ranges::any_of(wanted, [&](const std::string& own) { return clash(what.kind, own, kind, word); });
  };
  std::vector<std::string> freed = words_in(what.bound);
  std::erase_if(freed, [&](const std::string& word) { return is_wanted(what.kind, word); });

  std::vector<Bindable> others;
  for (const Bindable& other : all) {
    if (other.control == what.control && other.part() == what.part()) continue;
    std::vector<std::string> words = words_in(other.bound);
    if (std::erase_if(words, [&](const std::string& word) { return is_wanted(other.kind, word); }) == 0) continue;
    if (words.empty() && other.kind == what.kind && !freed.empty()) words.push_back(freed.front());
    note_binding(rebindings, other, others.emplace_back(other).bound = joined(words));
  }
  note_binding(rebindings, what, to);
  return others;
}

}  // namespace orrery::app
