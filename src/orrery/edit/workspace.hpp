#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "orrery/core/error.hpp"
#include "orrery/core/name.hpp"
#include "orrery/edit/splice.hpp"

namespace orrery::edit {

/// A file's bytes. They never change, and last for as long as they are held. Null where there is no such file.
using SharedText = std::shared_ptr<const std::string>;

struct WorkspaceOptions {
  /// The folder in which unsaved work is kept, so that it survives a crash. With none, it does not.
  std::string journal{};
  /// Told whenever a file's text changes, and when it is saved. `is_unsaved` is false once the disk has the same.
  std::function<void(Name file, const SharedText& text, bool is_unsaved)> on_change{};
};

/// The files of a folder as they are being edited, with one history of edits for all of them.
///
///     Workspace files{"assets"};
///     const SharedText text = *files.read("cellar.tmx");
///     files.change("Paint", "cellar.tmx", *MapFile::parse(*text, "cellar.tmx")->set_tiles(0, tiles));
///     files.undo(), files.redo(), files.save();
class Workspace {
 public:
  /// Unsaved work that the journal holds is put back, as a step that can be undone.
  explicit Workspace(const std::string& folder, WorkspaceOptions options = {});
  /// Unsaved work stays in the journal.
  ~Workspace();

  /// With its unsaved edits. Never null.
  Result<SharedText> read(Name file);

  /// Makes a step of the history, called `label`. With `joins`, it is undone and redone together with the last one.
  /// The file must have been read.
  void change(const std::string& label, Name file, Splices splices, bool joins = false);
  /// The same for a new file. It is refused if there is one of that name.
  Errors create(const std::string& label, Name file, std::string text, bool joins = false);

  /// The labels of the steps that would be undone and redone; empty if there is none.
  std::string undo_label() const;
  std::string redo_label() const;
  bool undo();
  bool redo();
  /// It rises with each change of any file's text.
  std::uint64_t revision() const;

  /// Those that differ from the disk, by name.
  std::vector<Name> unsaved() const;
  /// Writes each of those in one step. A file in conflict, or one that cannot be written, stays unsaved.
  Errors save();
  /// Puts every file back as the disk has it, as a step that can be undone.
  void discard();

  /// Call it a few times a second. It reloads the files that another program has changed, as steps that can be undone,
  /// and keeps the journal. It returns what has gone wrong with that.
  Errors poll();
  /// Files that have unsaved edits and were changed by another program too.
  std::vector<Name> conflicts() const;
  enum class Side : std::uint8_t { mine, theirs };
  /// Undoing it brings back the other side.
  void resolve(Name file, Side keep);
  /// Those whose unsaved work came from the journal.
  const std::vector<Name>& recovered() const;

 private:
  class State;

  std::unique_ptr<State> state_;
};

}  // namespace orrery::edit
