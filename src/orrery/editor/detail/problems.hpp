#pragma once

#include <vector>

#include "orrery/content/content_loader.hpp"

namespace orrery::editor {

/// All that is known to be wrong with the project as it now is.
class Problems {
 public:
  struct Problem {
    Error error;
    bool is_warning = false;
  };

  const std::vector<Problem>& all() const { return all_; }

  /// As `check` does, for the files with their unsaved edits.
  void check(const Game& game);
  /// Whether edits have been made since.
  bool is_stale() const { return is_stale_; }
  /// Whether it is so quick that it may follow each edit.
  bool checks_quickly() const { return check_seconds_ < 0.1; }
  void follow(std::vector<ContentLoader::Refusal> refusals);
  bool is_refused(Name piece) const;
  /// Why an edit has not been taken up, or null.
  const Error* refusal() const { return refused_.empty() ? nullptr : &refused_.back().errors.front(); }
  /// What went wrong as the game ran. It lasts until the next edit or start of play.
  void note(const Error& error);
  void forget_noted();

 private:
  void gather();

  std::vector<ContentLoader::Refusal> refused_;
  Errors found_, warnings_, noted_;
  std::vector<Problem> all_;
  bool is_stale_ = true;
  double check_seconds_ = 0;
};

}  // namespace orrery::editor
