#include "orrery/logic/detail/yarn/translation.hpp"

#include <algorithm>

#include "orrery/core/ascii.hpp"
#include "orrery/logic/detail/yarn/markup.hpp"
#include "orrery/logic/detail/yarn/text.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/world/content.hpp"

namespace orrery::yarn {
namespace {

/// Reads RFC 4180. Throws a Slip.
struct CsvReader {
  std::string_view rest;
  char separator = ',';
  int line = 1;

  std::vector<std::string> row() {
    std::vector<std::string> cells{cell()};
    while (take(rest, {&separator, 1})) cells.push_back(cell());
    take_line_end();
    return cells;
  }

 private:
  bool take_line_end() {
    const bool had_return = take(rest, "\r"), ends = take(rest, "\n") || had_return;
    line += ends ? 1 : 0;
    return ends;
  }

  std::string_view bare() {
    return trimmed(take_while(rest, [this](char c) { return c != separator && c != '\n' && c != '\r'; }));
  }

  std::string cell() {
    take_while(rest, [](char c) { return c == ' '; });
    if (!take(rest, "\"")) return std::string{bare()};
    std::string text;
    for (;;) {
      text += take_while(rest, [](char c) { return c != '"' && c != '\n' && c != '\r'; });
      if (rest.empty()) throw Slip{"a quote in this row is never closed"};
      if (take(rest, "\"\"")) {
        text += '"';
      } else if (take_line_end()) {
        text += '\n';
      } else {
        take(rest, "\"");
        if (!bare().empty()) throw Slip{"text follows a closing quote; write a quote within quotes twice"};
        return std::string{trimmed(text)};
      }
    }
  }
};

/// Moves the reader past the headings, above which a spreadsheet may have a title. There are none if it finds none.
std::vector<std::string> find_headings(CsvReader& reader) {
  constexpr int most_rows_above = 20;
  for (const char separator : {',', ';', '\t'}) {
    CsvReader trial{reader.rest, separator};
    while (!trial.rest.empty() && trial.line <= most_rows_above) {
      Result<std::vector<std::string>> cells = script::without_slips([&] { return trial.row(); });
      if (!cells) break;
      for (std::string& cell : *cells) cell = ascii::lower_case(cell);
      if (std::ranges::count(*cells, "id") == 0 || std::ranges::count(*cells, "text") == 0) continue;
      reader = trial;
      return *std::move(cells);
    }
  }
  return {};
}

}  // namespace

const Translation::Row* Translation::find(const std::string& id) const {
  const auto found = by_id.find(id);
  return found != by_id.end() ? &rows[found->second] : nullptr;
}

Result<Translation> parse_translation(std::string_view text, Name file) {
  if (std::optional<Error> error = encoding_error(text, file.view())) return *std::move(error);
  CsvReader reader{text};
  const std::vector<std::string> headings = find_headings(reader);
  Findings findings;
  if (headings.empty())
    findings.error(file, 1, "expected a row of headings with id and text, as the strings command writes");
  if (std::ranges::count(headings, "id") > 1 || std::ranges::count(headings, "text") > 1)
    findings.error(file, reader.line - 1, "two columns have the same heading; rename the one that is not to be read");

  Translation table;
  while (!reader.rest.empty() && !headings.empty() && !findings.is_full()) {
    const int line = reader.line;
    const Result<std::vector<std::string>> cells =
        script::without_slips([&] { return reader.row(); }, {std::string{file.view()}, line});
    findings.add(cells.errors());
    if (!cells) break;
    const auto under = [&](std::string_view heading) {
      const auto column = static_cast<std::size_t>(std::ranges::find(headings, heading) - headings.begin());
      return column < std::min(headings.size(), cells->size()) ? (*cells)[column] : std::string{};
    };
    Translation::Row row{under("id"), with_plain_blanks(under("text")), under("lock"), under("comment"), line};
    const Translation::Row* twin = table.find(row.id);
    const std::span beyond = std::span{*cells}.subspan(std::min(headings.size(), cells->size()));
    // A separator in the text moves the name of the file into the column of the node, and that into the line's.
    const bool is_shifted = std::ranges::any_of(beyond, [](const std::string& cell) { return !cell.empty(); }) ||
                            under("node").ends_with(".yarn") || under("linenumber").ends_with(".yarn");
    if (is_shifted) {
      findings.error(file, line, "this row has too many cells; put text that holds the separator in quotes");
    } else if (twin && twin->text != row.text) {
      findings.error(file, line, concat("line ", twin->line, " also has the id ", row.id, "; remove one"));
    } else if (!twin && !row.id.empty()) {
      table.by_id.emplace(row.id, table.rows.size());
      table.rows.push_back(std::move(row));
    }
  }
  if (!findings.errors.empty()) return findings.errors;
  return table;
}

Result<Translation> load_translation(const Content& content, Name file) {
  const Result<const FileText*> text = content.load<FileText>(file);
  if (!text) return text.errors();
  return parse_translation((*text)->text, file);
}

void check_translation(const Translation& translation, Name file, const Program& program, Findings& findings) {
  const Line* first_lacking = nullptr;
  std::size_t lacking = 0;
  for (const Line& line : program.lines) {
    if (line.is_shadow) continue;
    const Translation::Row* row = translation.find(line.key);
    if (!row || row->text.empty()) {
      if (lacking++ == 0) first_lacking = &line;
    } else if (std::string why = why_bad_markup(row->text, line.values.size()); !why.empty()) {
      findings.doubt(!why_bad_markup(line.wording, line.values.size()).empty(), file, row->line, std::move(why));
    }
  }
  if (!first_lacking) return;
  findings.warn(file, 0,
                concat("it lacks ", lacking, lacking == 1 ? " line" : " lines", ", such as that of ",
                       first_lacking->file, ':', first_lacking->line, "; the strings command adds them"));
}

}  // namespace orrery::yarn
