#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/content/detail/report.hpp"

namespace orrery::content {

/// The name of the file that `path`, as written in the file `from`, leads to.
Name resolve(Name from, std::string_view path);
/// In lower case, with its dot.
std::string extension_of(Name file);
/// The folders from a file's own up to the project's, such as "maps/cave/", "maps/" and "".
std::vector<std::string> folders_above(Name file);

class PackedFiles;

/// The files under a folder or in a pack, by content name. What cannot be read is a Refusal.
class Folder {
 public:
  /// With no root, names are paths from the working folder.
  Folder() = default;
  explicit Folder(const std::string& root);

  /// Null unless the root is a pack.
  const PackedFiles* packed() const { return packed_.get(); }
  /// The last part of its path; for a pack, of the folder that that was made from.
  std::string own_name() const;

  /// A number that changes when the file does. It is 0 if there is none.
  std::uint64_t stamp(Name file) const;
  bool is_file(Name file) const;
  /// This and the reads make the piece of content that is being loaded depend on the file.
  bool has(Name file) const;
  std::string read(Name file, std::int64_t most_bytes = limits::file_bytes) const;
  /// The same without a byte-order mark.
  std::string read_text(Name file, std::int64_t most_bytes = limits::file_bytes) const;
  /// Why a file that is not there cannot be read, with the likely mend.
  std::string why_missing(Name file) const;
  /// The same, but it looks in every folder, and suggests a path as it would be written in the file `from`. With no
  /// `from`, paths start at the root.
  std::string why_missing(Name file, Name from) const;

  /// The plain names of the files in a folder such as "maps/", sorted. There are none if it cannot be listed.
  std::vector<std::string> list(const std::string& folder) const;
  /// Every file at any depth, sorted, but for hidden ones and those in hidden or linked folders.
  std::vector<Name> walk() const;
  /// The files in the linked folders that a walk meets and does not enter.
  std::vector<Name> walk_linked() const;

  /// As drafts.hpp says. Copies of the Folder share them, on any thread.
  struct Draft {
    std::shared_ptr<const std::string> bytes;
    std::uint64_t stamp = 0;
  };
  void set_draft(Name file, std::shared_ptr<const std::string> bytes) const;
  void drop_draft(Name file) const;
  /// Makes the pieces that were made from a `walk` stale.
  void note_other_files() const;

 private:
  std::optional<Draft> draft_of(Name file) const;
  /// Adds those that exist and takes out those that do not, and sorts them. `folder` is as for `list`, or none for all.
  void add_drafts(std::vector<std::string>& paths, const std::string* folder) const;

  /// Of the files with the same plain name, the one whose path ends most like this one's. Empty if there is none.
  Name namesake(Name file) const;

  std::string root_;
  std::shared_ptr<const PackedFiles> packed_;
  /// For hints; walked when the first is needed.
  struct Listing {
    std::once_flag once;
    std::vector<Name> files;
  };
  std::shared_ptr<Listing> all_files_ = std::make_shared<Listing>();
  struct Drafts {
    std::mutex mutex;
    std::map<Name, Draft> files;
    std::uint64_t made = 0, listings = 0;
  };
  std::shared_ptr<Drafts> drafts_ = std::make_shared<Drafts>();
};

}  // namespace orrery::content
