#pragma once

#include "design.hpp"

namespace crates {

/// A player's level, kept as a Tiled map. Each change is saved at once, and can be undone for as long as this lasts.
/// Whatever else Tiled has put in the file stays there.
class LevelFile {
 public:
  /// The maps in a folder, latest first.
  static std::vector<Name> all_in(const std::string& folder);
  /// Makes an empty one, or one from a code whose solution took `design.par` clicks.
  static Result<Name> make(const Game& game, const std::string& folder);
  static Result<Name> keep(const Game& game, const std::string& folder, const Design& design, const std::string& code);

  LevelFile(const std::string& folder, Name map);

  Name name() const { return map_; }
  const Design& design() const { return design_; }
  /// The latest that was made for it, which edits may have left behind.
  const std::string& code() const { return code_; }
  bool is_imported() const { return design_.par > 0; }
  /// Why it could not be read, or the last change could not be made.
  const Errors& errors() const { return errors_; }
  bool is_readable() const { return is_readable_; }

  void set_ground(const Terrain& terrain);
  void add(const Thing& thing);
  /// By its place in the design.
  void move(std::size_t index, const Thing& to);
  void remove(std::size_t index);
  void set_title(const std::string& title);
  void set_code(const std::string& code);
  void undo();
  void redo();
  bool can_undo() const { return !files_.undo_label().empty(); }
  bool can_redo() const { return !files_.redo_label().empty(); }

  /// Takes up what another program has changed.
  void poll();
  /// Moves it to the folder "deleted".
  void discard();

 private:
  using Change = Delegate<Result<edit::Splices>(const edit::MapFile&)>;

  void change(const std::string& label, Change make, bool joins = false);
  void save();
  void load();

  std::string folder_;
  Name map_;
  edit::Workspace files_;
  Design design_;
  std::string code_;
  Errors errors_;
  bool is_readable_ = false;
  std::size_t ground_layer_ = 0, thing_layer_ = 0;
  std::uint32_t first_tile_ = 0;
  std::vector<std::pair<std::uint32_t, Transform>> objects_;  ///< Each thing's id, and where its middle really is.
  std::vector<Vec2> corners_;                                 ///< From each one's middle, before it is turned.
};

}  // namespace crates
