#pragma once

#include "orrery/logic/detail/yarn/program.hpp"

namespace orrery::yarn {

/// Content, under its file's name: a table of strings in Yarn's CSV format.
struct Translation {
  struct Row {
    std::string id, text, lock, comment;
    int line = 0;
  };

  std::vector<Row> rows;
  std::unordered_map<std::string, std::size_t> by_id;

  /// Null if there is none.
  const Row* find(const std::string& id) const;
};

/// The columns go by their headings, and are parted by whichever of comma, semicolon and tab those are.
Result<Translation> parse_translation(std::string_view text, Name file);
Result<Translation> load_translation(const Content& content, Name file);

/// Adds the rows whose wording is wrong, and warns of the lines that it lacks.
void check_translation(const Translation& translation, Name file, const Program& program, Findings& findings);

}  // namespace orrery::yarn
