#include "orrery/content/dialogue_files.hpp"

#include <sodium.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/core/sort.hpp"
#include "orrery/logic/detail/yarn/text.hpp"
#include "orrery/logic/detail/yarn/translation.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

constexpr std::string_view needs_update = "NEEDS UPDATE: ", unused = "NO LONGER USED:";

/// As Yarn Spinner's own tools have it: the start of the wording's SHA-256.
std::string lock_of(std::string_view wording) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(wording.data()), wording.size());
  std::array<char, 9> digits{};
  return sodium_bin2hex(digits.data(), digits.size(), hash.data(), 4);
}

std::string csv_row(std::initializer_list<std::string_view> cells) {
  std::string row;
  for (const std::string_view cell : cells) {
    const std::string_view quote = cell.find_first_of(",;\t\"\n") != cell.npos ? "\"" : "";
    row += quote;
    for (const char c : cell) row.append(c == '"' ? 2 : 1, c);
    row += concat(quote, ',');
  }
  row.back() = '\n';
  return row;
}

std::string_view own_comment(const yarn::Translation::Row& row) {
  std::string_view comment = row.comment;
  yarn::take(comment, unused);
  return yarn::trimmed(comment);
}

std::string comment_for(const yarn::Line& line) {
  std::string comment;
  for (const std::string& tag : line.tags) {
    if (!tag.starts_with("line:")) comment += concat(comment.empty() ? "Line metadata: " : " ", tag);
  }
  return comment;
}

}  // namespace

bool is_foreign_dialogue(const std::string& path) {
  std::error_code absent;
  const bool is_folder = std::filesystem::is_directory(path, absent);
  if (!is_folder && !has_extension(path, {".yarn", ".yarnproject"})) return false;
  const Result<Project> project = is_folder ? Project{path} : open_project(path);
  return project && !content::Folder{project->folder}.has(content::Settings::file) &&
         !content::has_map(content::Folder{project->folder});
}

void host_dialogue(Game& game, Name only_file) {
  game.add(dialogue);
  yarn::Setup::of(game).is_hosted = true;
  yarn::Setup::of(game).only_file = only_file;
}

Result<std::string> strings_table(const Game& game, std::string_view language, std::string_view earlier,
                                  Name earlier_name) {
  const Result<const yarn::Program*> program = game.content.load<yarn::Program>(yarn::piece_name());
  if (!program) return program.errors();
  const Result<yarn::Translation> old =
      earlier.empty() ? yarn::Translation{} : yarn::parse_translation(earlier, earlier_name);
  if (!old) return old.errors();
  if (language.empty()) language = (*program)->language;

  std::vector<const yarn::Line*> lines;
  for (const yarn::Line& line : (*program)->lines) lines.push_back(&line);
  sort_by(lines, [](const yarn::Line* line) { return std::pair{line->file.view(), line->line}; });

  // Spreadsheets take a file with no byte-order mark for the local encoding.
  std::string table =
      "\xEF\xBB\xBF" + csv_row({"language", "id", "text", "file", "node", "lineNumber", "lock", "comment"});
  std::set<std::string_view> written;
  for (const yarn::Line* line : lines) {
    if (line->is_shadow || !written.insert(line->key).second) continue;
    yarn::Translation::Row row{line->key, line->wording, lock_of(line->wording), comment_for(*line)};
    if (const auto* kept = old->find(line->key); kept && !kept->text.empty() && lock_of(kept->text) != kept->lock) {
      row.text = kept->text;
      row.comment = own_comment(*kept);
      if (!kept->lock.empty() && kept->lock != row.lock)
        row.comment = concat(needs_update, line->wording, row.comment.empty() ? "" : " | ", row.comment);
    } else if (kept && !kept->comment.empty()) {
      row.comment = kept->comment;
    }
    table += csv_row(
        {language, row.id, row.text, line->file.view(), line->node.view(), concat(line->line), row.lock, row.comment});
  }
  // A translator's work is never thrown away.
  for (const yarn::Translation::Row& row : old->rows) {
    if (written.contains(row.id) || row.text.empty() || lock_of(row.text) == row.lock) continue;
    const std::string comment = concat(unused, own_comment(row).empty() ? "" : " ", own_comment(row));
    table += csv_row({language, row.id, row.text, "", "", "", row.lock, comment});
  }
  return table;
}

}  // namespace orrery
