#include "orrery/content/detail/pack/omissions.hpp"

#include <algorithm>

#include "orrery/content/detail/glob.hpp"
#include "orrery/content/detail/rule_files.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery::content {

bool matches_any(std::span<const std::string> patterns, Name file) {
  return std::ranges::any_of(patterns, [file](const std::string& pattern) {
    return matches_glob(pattern, file.view()) ||
           matches_glob(pattern + (pattern.ends_with('/') ? "**" : "/**"), file.view());
  });
}

Omissions::Omissions(const Content& content, const Settings& settings, bool is_for_players, Errors& warnings) {
  const Folder& folder = Library::of(content).folder;
  const auto warn = [&warnings](Name file, std::string message) {
    warnings.push_back({.file = concat(file), .message = std::move(message)});
  };
  std::vector<Name> files = folder.walk();
  std::ranges::copy(folder.walk_linked(), std::back_inserter(files));
  for (const std::vector<std::string>* patterns : {&settings.left_out_of_packs, &settings.kept_in_packs}) {
    for (const std::string& pattern : *patterns) {
      if (std::ranges::none_of(files, [&pattern](Name file) { return matches_any({&pattern, 1}, file); }))
        warn(Settings::file, concat("the pattern ", in_quotes(pattern), " under [pack] fits no file"));
    }
  }

  for (const Name file : files) {
    const bool is_stray = has_extension(file, {".pack", ".patch", ".save", ".replay", ".md", ".tiled-session"}) &&
                          !matches_any(settings.kept_in_packs, file);
    if (is_for_players && is_server_only(file.view())) {
      has_servers_files_ = true;
    } else if (is_stray || matches_any(settings.left_out_of_packs, file)) {
      if (file == Settings::file) refuse(file, 0, "its own leave_out takes it in, and a pack cannot do without it");
      not_the_servers_.insert(file);
      // These are found by listing the folder, so nothing misses them.
      if (has_extension(file, {".yarn"}) || is_rule_file(content, file))
        warn(file,
             "the game reads this, so its sources will share no replay or match with the pack; move it elsewhere");
    } else if (folder.is_file(file)) {
      continue;
    } else {
      warn(file, "it is left out, since it is a broken link or no ordinary file");
    }
    folder.set_draft(file, nullptr);
  }
}

}  // namespace orrery::content
