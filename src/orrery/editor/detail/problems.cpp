#include "orrery/editor/detail/problems.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include "orrery/content/detail/library.hpp"
#include "orrery/content/project.hpp"
#include "orrery/world/game.hpp"

namespace orrery::editor {

void Problems::check(const Game& game) {
  const auto start = std::chrono::steady_clock::now();
  warnings_.clear();
  const bool has_folder = content::Library::of(game.content).folder.stamp(".") != 0;
  found_ = has_folder ? check_folder(game, &warnings_) : Errors{};
  check_seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  is_stale_ = false;
  gather();
}

bool Problems::is_refused(Name piece) const {
  return std::ranges::count(refused_, piece, &ContentLoader::Refusal::piece) > 0;
}

void Problems::follow(std::vector<ContentLoader::Refusal> refusals) {
  refused_ = std::move(refusals);
  is_stale_ = true;
  forget_noted();
}

void Problems::note(const Error& error) {
  constexpr std::size_t most = 200;
  if (noted_.size() == most || std::ranges::count(noted_, error) > 0) return;
  noted_.push_back(error);
  gather();
}

void Problems::forget_noted() {
  noted_.clear();
  gather();
}

void Problems::gather() {
  all_.clear();
  std::set<std::string> seen;
  const auto add = [&](const Errors& errors, bool is_warning) {
    for (const Error& error : errors) {
      if (seen.insert(to_string(error)).second) all_.push_back({error, is_warning});
    }
  };
  for (const ContentLoader::Refusal& each : refused_) add(each.errors, false);
  add(found_, false);
  add(noted_, false);
  add(warnings_, true);
}

}  // namespace orrery::editor
