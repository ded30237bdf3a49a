#include "orrery/content/packing.hpp"

#include <algorithm>
#include <set>

#include "orrery/archive/detail/compression.hpp"
#include "orrery/content/detail/aseprite/pieces.hpp"
#include "orrery/content/detail/ldtk/pieces.hpp"
#include "orrery/content/detail/pack/omissions.hpp"
#include "orrery/content/detail/pack/packed_files.hpp"
#include "orrery/content/detail/tree_files.hpp"
#include "orrery/logic/detail/trees/document.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/detail/shelves.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery {
namespace content {
namespace {

bool is_absolute(Name name) {
  const std::string_view path = resolve({}, name.view()).view();
  return path.starts_with('/') || (path.size() > 1 && path[1] == ':');
}

class Packer {
 public:
  Packer(Game& game, const PackOptions& options)
      : game_(game),
        folder_(Library::of(game.content).folder),
        settings_(read_settings(folder_)),
        options_(options),
        writer_(options.key) {}

  Bytes pack(Errors& warnings) {
    if (folder_.packed()) refuse(folder_.packed()->pack().name(), 0, "it is a pack already; name the project's folder");
    const Omissions omissions{game_.content, settings_, options_.is_for_players, warnings};
    if (omissions.has_servers_files() && !is_players_copy(game_.content)) game_.content.add({}, PlayersCopy{});
    Errors warnings_of_check;
    const Errors errors = options_.is_start_alone ? check_file(game_, options_.start, &warnings_of_check)
                                                  : check_folder(game_, &warnings_of_check);
    warnings.insert(warnings.end(), warnings_of_check.begin(), warnings_of_check.end());
    for (const std::string& file : files_looked_for()) {
      if (omissions.would_be_missed(file))
        report_.add({{.file = file, .message = "it is to be left out of the pack, but other files need it"}});
    }
    report_.finish();
    report_.add(errors);
    report_.finish();

    if (options_.is_start_alone) {
      (void)game_.content.load<Atlas>(options_.start);
    } else {
      for (const Name file : folder_.walk()) add_to_index(file, true);
      add_linked_files();
    }
    add_files_that_were_read();
    for (const auto& [path, file] : files_) load_parts_of(path, file.kind);
    add_files_that_were_read();
    report_.finish();

    add_loaded<TileMap>();
    add_loaded<Atlas>();
    add_loaded<Tileset>();
    add_loaded<SpriteSheet>();
    add_images();
    PackIndex index{folder_.own_name(), options_.start, omissions.has_servers_files()};
    for (const auto& [path, file] : files_) {
      add_file(path, file.kind);
      index.files.push_back(file);
    }
    add({}, index);
    if (!options_.is_start_alone) warn_of_foreign_files(warnings);
    report_.finish();
    Result<Bytes> bytes = writer_.finish();
    if (!bytes) throw Refusal{bytes.errors()};
    return *std::move(bytes);
  }

 private:
  /// Code may name these, though nothing lists them.
  void add_linked_files() {
    for (const Name file : folder_.walk_linked()) {
      if (!folder_.is_file(file)) continue;
      add_to_index(file, false);
      const FileKind kind = files_.at(concat(file)).kind;
      if (kind != FileKind::unknown && kind != FileKind::dialogue) report_.add(check_file(game_, file));
    }
  }

  void warn_of_foreign_files(Errors& warnings) const {
    std::vector<std::string> foreign;
    const std::set<std::string> read = files_looked_for();
    for (const auto& [path, file] : files_) {
      const bool is_known =
          read.contains(path) || has_extension(path, {".wav", ".ogg", ".mp3", ".ttf", ".otf", ".glsl", ".csv"});
      if (file.kind == FileKind::unknown && !is_known && !matches_any(settings_.kept_in_packs, path))
        foreign.push_back(path);
    }
    if (foreign.empty()) return;
    warnings.push_back(
        {.file = foreign[0],
         .message = concat("the engine does not read it",
                           foreign.size() > 1 ? concat(" or ", foreign.size() - 1, " more") : "",
                           ", but all is packed; add it to keep or leave_out under [pack] in orrery.toml")});
  }

  void add_to_index(Name file, bool is_walked) {
    const Result<FileKind> kind = guarded(file, [&] { return kind_of(folder_, file); });
    files_.try_emplace(concat(file), PackIndex::File{concat(file), kind ? *kind : FileKind::unknown, is_walked});
  }

  /// Code may ask for these though no file names them. One that does not load would not from the folder either.
  void load_parts_of(Name file, FileKind kind) {
    (void)errors_of(file, [&] {
      if (kind == FileKind::aseprite) {
        for (const Name part : aseprite::parts_of(game_.content, file)) {
          if (game_.content.load<SpriteSheet>(part)) images_.insert(concat(part));
        }
      } else if (kind == FileKind::ldtk) {
        for (const Name depth : ldtk::depths_in(game_.content, file)) (void)game_.content.load<Atlas>(depth);
      }
    });
  }

  std::set<std::string> files_looked_for() const {
    std::set<detail::FileStamp> stamps;
    std::set<const detail::Shelves::Origin*> seen;
    for (const detail::Shelves::Shelf& shelf : detail::shelves_of(game_.content).by_type) {
      for (const auto& [name, piece] : shelf.pieces) {
        if (piece.origin) piece.origin->gather_files(stamps, seen);
      }
    }
    std::set<std::string> files{concat(file_of(options_.start))};
    for (const detail::FileStamp& each : stamps) files.insert(concat(resolve({}, each.file.view())));
    return files;
  }

  /// Some may be hidden, or outside the project's.
  void add_files_that_were_read() {
    for (const std::string& file : files_looked_for()) {
      if (files_.contains(file) || !folder_.is_file(file)) continue;
      if (is_absolute(file)) {
        report_.add(
            {{.file = file, .message = "a pack can hold no absolute path; give it from the file that names it"}});
      } else {
        add_to_index(file, options_.is_start_alone && !file.starts_with('.'));
      }
    }
  }

  template <class T>
  std::set<std::string> names_on_shelf() const {
    detail::Shelves& shelves = detail::shelves_of(game_.content);
    const std::uint32_t shelf = shelves.shelf_of<T>();
    std::set<std::string> names;
    for (const auto& [name, piece] : shelves.by_type[shelf].pieces) {
      // One with no origin comes from the game's code.
      if (piece.origin && piece.loaded) names.insert(concat(name));
    }
    return names;
  }

  template <class T>
  void add(Name name, const T& piece) {
    report_.add(errors_of(name, [&] {
      const Bytes bytes = encode_piece(piece);
      if (encode_piece(decode_piece<T>(bytes, &game_)) != bytes)
        refuse(name, 0,
               "it would not come out of the pack as it went in; does it use a name that the game's saves rename?");
      report_.add(writer_.add(entry_name(entry_prefix<T>, name), bytes));
    }));
  }

  template <class T>
  void add_loaded() {
    for (const std::string& name : names_on_shelf<T>()) {
      const T& piece = game_.content.get<T>(name);
      note_images(piece);
      if (needs_importer(name, piece)) add(name, piece);
    }
  }

  // The others are made from TOML files and images, as they are from a folder.
  static bool needs_importer(Name /*name*/, const auto& /*piece*/) { return true; }
  static bool needs_importer(Name name, const SpriteSheet& /*sheet*/) { return aseprite::owns(name); }

  void note_image(Name image) {
    if (!image.empty()) images_.insert(concat(split_suffix(image, "trans").file));
  }
  void note_images(const Atlas& /*atlas*/) {}
  void note_images(const SpriteSheet& sheet) {
    for (const Picture& frame : sheet.frames) note_image(frame.image);
  }
  void note_images(const Tileset& tileset) {
    for (const TileInfo& tile : tileset.tiles) note_image(tile.picture.image);
  }
  void note_images(const TileMap& map) {
    for (const MapLayer& layer : map.layers) note_image(layer.image.image);
  }

  void add_images() {
    for (const std::string& name : names_on_shelf<Image>()) note_image(name);
    for (const std::string& name : names_on_shelf<ImageSize>()) note_image(name);
    for (const auto& [path, file] : files_) {
      if (file.kind == FileKind::image) note_image(path);
    }
    for (const std::string& name : images_) {
      // One that the game's code supplies has no file.
      const Result<Image> image = guarded(name, [&] { return load_image(game_.content, name); });
      if (!image) continue;
      add(name, ImageSize{image->size});
      const auto file = files_.find(name);
      if (file != files_.end() && file->second.kind == FileKind::image && is_much_smaller_as_file(name, *image)) {
        kept_images_.insert(name);
      } else {
        add(name, *image);
      }
    }
  }

  /// As photographs are. Pixels load quicker, and make for smaller patches.
  bool is_much_smaller_as_file(Name file, const Image& image) const {
    Bytes compressed;
    archive::compress(std::as_bytes(std::span{image.pixels}), compressed, archive::Effort::thorough);
    return compressed.size() > folder_.read(file).size() * 5 / 4 + 1024;
  }

  void add_file(const std::string& file, FileKind kind) {
    report_.attempt([&] {
      if (kind == FileKind::toml) add(file, TomlFile{read_toml(folder_, file)});
      if (kind == FileKind::tree) add(file, read_tree_file(folder_, file));
      const bool is_compiled = kind != FileKind::unknown && kind != FileKind::dialogue && !kept_images_.contains(file);
      if (is_compiled && !matches_any(settings_.kept_in_packs, file)) return;
      const std::string bytes = folder_.read(file);
      report_.add(writer_.add(entry_name(file_prefix, file), std::as_bytes(std::span{bytes})));
    });
  }

  Game& game_;
  const Folder& folder_;
  Settings settings_;
  const PackOptions& options_;
  PackWriter writer_;
  Report report_{INT64_MAX};
  std::map<std::string, PackIndex::File> files_;
  std::set<std::string> images_, kept_images_;
};

template <class... Ts>
void read_every_piece(const PackedFiles& packed, const Game& game, Report& report) {
  const auto read_all = [&]<class T>(const T* /*type*/) {
    for (const Name name : packed.pieces<T>()) report.attempt([&] { packed.piece<T>(name, &game); });
  };
  (read_all(static_cast<const Ts*>(nullptr)), ...);
}

}  // namespace
}  // namespace content

Result<Bytes> make_pack(Game& game, const PackOptions& options, Errors* warnings) {
  Errors unwanted;
  return content::guarded({}, [&] { return content::Packer{game, options}.pack(warnings ? *warnings : unwanted); });
}

Errors check_pack(const Game& game, const std::string& path) {
  using namespace content;
  return errors_of(path, [&] {
    const PackedFiles packed{path};
    Report report;
    report.add(packed.pack().verify());
    report.finish();
    read_every_piece<TomlFile, TileMap, Atlas, Tileset, SpriteSheet, Image, ImageSize, trees::Document>(packed, game,
                                                                                                        report);
    report.finish();
  });
}

}  // namespace orrery
