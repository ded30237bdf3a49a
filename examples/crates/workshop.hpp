#pragma once

#include "builder.hpp"

namespace crates {

/// The screens for players' levels: the list, building, testing, sharing and importing. It adds them to the menus, and
/// must last as long as those are shown.
class Workshop {
 public:
  Workshop(const Game& game, Menus& menus, const UserData& data);
  Workshop(const Workshop&) = delete;

  /// What the player was last told.
  const std::string& notice() const { return notice_; }

 private:
  struct Entry {
    Name map;
    std::string title, note;
  };

  void show_list(Ui& ui);
  void show_level(Ui& ui);
  void show_builder(Ui& ui, const World& world);
  void show_proof(Ui& ui);
  void watch(const World& world, float seconds);

  void open_list();
  void open_level(Name map);
  void import(std::string_view text);
  void play();
  void prove(edit::SharedLevel shared, bool is_import);
  void accept(const edit::Proof& proof);
  void tell(const Errors& errors);
  /// Empty unless the level as it now stands has been solved.
  std::string code_of(const LevelFile& level) const;
  std::string folder() const { return data_.folder() + "/levels"; }

  const Game& game_;
  Menus& menus_;
  const UserData& data_;
  std::vector<Entry> entries_;
  std::optional<LevelFile> level_;
  Builder builder_;
  std::optional<edit::Proof> proof_;
  std::optional<Outing> cleared_;  ///< A test that has been won, and is yet to be proved.
  std::string notice_;
  float notice_seconds_ = 0, poll_seconds_ = 0, cheer_seconds_ = 0;
  bool is_bad_news_ = false, is_importing_ = false, is_deleting_ = false;
  bool was_visiting_ = false, was_won_ = false;  ///< In the last frame, of the open level.
};

}  // namespace crates
