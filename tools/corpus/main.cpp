// Holds the orrery program to a folder of other people's files. The folder has one folder for each format. Within it,
// files under invalid/ must be refused and all others read, and MAP.ref.png is what MAP's tiles should look like.
// references.hpp says what the other formats' pictures are held to.

#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <iostream>

#include "edits.hpp"
#include "old_tiled.hpp"
#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/project.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/world/game.hpp"
#include "pictures.hpp"
#include "plans.hpp"
#include "process.hpp"
#include "references.hpp"

namespace orrery::corpus {
namespace {

namespace fs = std::filesystem;
using content::FileKind;

constexpr std::string_view reference_suffix = ".ref.png";

std::string summary(const Outcome& outcome) {
  std::string text = concat("exit status ", outcome.status, ": ", outcome.errors.substr(0, 600));
  while (text.ends_with('\n')) text.pop_back();
  return text;
}

bool needs_loose_comparison(const std::string& map) {
  const Project project = *open_project(map);
  Game game{"corpus"};
  use_folder(game, project.folder);
  const Result<const TileMap*> loaded = game.content.load<TileMap>(project.start);
  return loaded && falls_between_pixels(**loaded);
}

/// A tree is read with the node models of its project, which is a folder of the root. Its program may have registered
/// nodes that no model lists; those are noted, and all else about the tree must be right.
std::string tree_fault(const std::string& root, Name file) {
  const std::size_t start = file.view().find('/') + 1;
  Game game{"corpus"};
  game.add(expressions);
  use_folder(game, concat(root, '/', file.view().substr(0, start)));
  Errors errors = check_file(game, file.view().substr(start));
  std::erase_if(errors, [file](const Error& error) {
    const bool is_unlisted = error.message.starts_with("there is no node ");
    if (is_unlisted)
      std::cout << "NOTE " << file.view() << " has a node that no model lists: " << to_string(error) << '\n';
    return is_unlisted;
  });
  return to_string(errors);
}

class Run {
 public:
  explicit Run(std::string program) : program_(std::move(program)) {
    if (!mkdtemp(scratch_.data())) throw std::system_error{errno, std::generic_category(), scratch_};
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() {
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
  }

  void check_format(std::string_view format, const std::string& root) {
    const content::Folder folder{root};
    std::optional<MapEdits> edits;
    if (format == "tiled") edits.emplace(root, scratch_ + "/edited");
    for (const Name file : *content::guarded(root, [&] { return folder.walk(); })) {
      const std::string path = concat(root, '/', file);
      // One that does not even parse is held to what a map must do.
      const Result<FileKind> found = content::guarded(file, [&] { return kind_of(folder, file); });
      const FileKind kind = found ? *found : FileKind::map;
      const bool is_playable = kind == FileKind::map || kind == FileKind::world || kind == FileKind::ldtk;
      if (path.ends_with(reference_suffix)) {
        record("render", path, reference_fault(root, path));
      } else if (path.ends_with(".testplan")) {
        record("follow", path, plan_fault(path));
      } else if (concat('/', file).find("/invalid/") != std::string::npos) {
        // The images that broken maps use may be sound.
        if (kind != FileKind::image) record("refuse", path, refusal_fault(check(path)));
        if (is_playable) record("refuse to run", path, refusal_fault(play(path)));
      } else if (kind == FileKind::tree) {
        record("read", path, tree_fault(root, file));
      } else if (kind != FileKind::unknown) {
        record("check", path, success_fault(check(path)));
        if (is_playable) record("run", path, play_fault(play(path)));
        if (is_playable) record("pack", path, pack_fault(path));
        if (edits && kind == FileKind::map) record("edit", path, edits->fault(file));
        if (format == "aseprite" && kind == FileKind::image) compare_all(path, expected_of_png);
        if (kind == FileKind::aseprite) record("render", path, render_fault({path}));
        if (path.ends_with(".ldtk")) compare_all(path, expected_of_ldtk);
      }
    }
    if (edits) std::cout << "NOTE " << edits->summary() << '\n';
  }

  int finish() const {
    if (passed_ + failed_ == 0)
      std::cerr
          << "there is nothing to check: the folder needs a tiled/, aseprite/, ldtk/, yarn/ or bt/ folder with files\n";
    std::cout << passed_ << " passed, " << failed_ << " failed\n";
    return failed_ == 0 && passed_ > 0 ? 0 : 1;
  }

 private:
  Outcome check(const std::string& path) const { return run_program({program_, "check", path}); }
  Outcome play(const std::string& path) const {
    return run_program({program_, "run", path, "--headless", "--bot", "--ticks", "60"});
  }

  // Each of these says what is wrong, if anything is.
  static std::string success_fault(const Outcome& outcome) { return outcome.status == 0 ? "" : summary(outcome); }

  static std::string play_fault(const Outcome& outcome) {
    if (outcome.status != 0) return summary(outcome);
    return outcome.output.find("tick 60 checksum ") != std::string::npos ? "" : "it printed no checksum for tick 60";
  }

  std::string pack_fault(const std::string& path) const {
    const std::string pack = scratch_ + "/map.pack";
    if (std::string fault = success_fault(run_program({program_, "pack", path, "-o", pack})); !fault.empty())
      return fault;
    const Outcome packed = play(pack);
    return packed.output == play(path).output ? "" : "it plays differently from its pack; " + summary(packed);
  }

  static std::string refusal_fault(const Outcome& outcome) {
    return outcome.status == 1 && !outcome.errors.empty() ? "" : "expected 1 and a message; " + summary(outcome);
  }

  std::string reference_fault(const std::string& root, const std::string& reference) const {
    const std::string map = reference.substr(0, reference.size() - reference_suffix.size());
    std::string fault = picture_fault(map, reference);
    const std::string mirror = scratch_ + "/mirror";
    if (fault.empty() || !mirror_once(root, mirror)) return fault;
    if (!picture_fault(mirror + map.substr(root.size()), reference).empty()) return fault;
    std::cout << "NOTE " << map << " matches its reference only with its tiles' sub-rectangles taken out, which the"
              << " Tiled that drew the reference ignores\n";
    return {};
  }

  bool mirror_once(const std::string& root, const std::string& mirror) const {
    if (!mirror_differs_) mirror_differs_ = mirror_without_sub_rectangles(root, mirror);
    return *mirror_differs_;
  }

  std::string picture_fault(const std::string& map, const std::string& reference_path) const {
    if (std::string fault = render_fault({map, "--tiles-only"}); !fault.empty()) return fault;
    const Result<Image> picture = read_image(picture_path()), reference = read_image(reference_path);
    if (!picture || !reference) return to_string((picture ? reference : picture).errors());
    const std::string fault = difference(*picture, *reference, false);
    return !fault.empty() && needs_loose_comparison(map) ? difference(*picture, *reference, true) : fault;
  }

  std::string picture_path() const { return scratch_ + "/picture.png"; }

  std::string render_fault(std::vector<std::string> arguments) const {
    fs::remove(picture_path());
    arguments.insert(arguments.begin(), {program_, "render", "-o", picture_path()});
    return success_fault(run_program(std::move(arguments)));
  }

  void compare_all(const std::string& path, std::vector<Expected> (*expected_of)(const std::string&)) {
    try {
      for (const auto& [label, arguments, wanted, corner] : expected_of(path)) {
        std::string fault = render_fault(arguments);
        if (fault.empty() && !wanted.pixels.empty()) {
          const Image drawn = *read_image(picture_path());
          fault = difference(corner ? cut(drawn, {*corner, *corner + wanted.size}) : drawn, wanted, false);
        }
        record("match", label, fault);
      }
    } catch (const std::exception& failure) {
      record("match", path, failure.what());
    }
  }

  void record(std::string_view what, const std::string& path, const std::string& fault) {
    ++(fault.empty() ? passed_ : failed_);
    if (!fault.empty()) std::cout << "FAILED to " << what << ' ' << path << ": " << fault << '\n' << std::flush;
  }

  std::string program_;
  std::string scratch_ = (fs::temp_directory_path() / "orrery-corpus-XXXXXX").string();
  mutable std::optional<bool> mirror_differs_;
  int passed_ = 0, failed_ = 0;
};

}  // namespace
}  // namespace orrery::corpus

int main(int argc, char** argv) {
  constexpr auto formats = std::to_array<std::string_view>({"tiled", "aseprite", "ldtk", "yarn", "bt"});
  if (argc < 3 || argc > 4 || (argc == 4 && std::ranges::count(formats, argv[3]) == 0)) {
    std::cerr << "usage: orrery_corpus ORRERY_PROGRAM DIR [FORMAT]\nThe formats are: tiled, aseprite, ldtk, yarn, bt\n";
    return 2;
  }
  try {
    orrery::corpus::Run run{argv[1]};
    for (const std::string_view format : formats) {
      const auto root = std::filesystem::absolute(argv[2]) / format;
      if ((argc == 3 || format == argv[3]) && is_directory(root)) run.check_format(format, root);
    }
    return run.finish();
  } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
  }
}
