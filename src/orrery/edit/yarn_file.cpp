// A script's nodes and their headers. The edits of steps are in detail/yarn/step_edits.cpp.

#include "orrery/edit/yarn_file.hpp"

#include <algorithm>

#include "orrery/edit/detail/yarn/state.hpp"
#include "orrery/logic/detail/yarn/script.hpp"
#include "orrery/logic/detail/yarn/text.hpp"

namespace orrery::edit {
namespace yarn_text {
namespace {

using yarn::take;
using yarn::trimmed;

struct Header {
  std::string_view key, value;
  std::size_t value_at = 0;  ///< In the file.
};

std::optional<Header> header_on(const Line& line) {
  std::string_view rest = line.text;
  const std::string_view key = yarn::take_name(rest);
  yarn::skip_blanks(rest);
  if (key.empty() || !take(rest, ":")) return std::nullopt;
  yarn::skip_blanks(rest);
  return Header{key, trimmed(key == "when" ? rest : rest.substr(0, rest.find("//"))),
                line.at + line.indent.size() + line.text.size() - rest.size()};
}

std::string comment_of(const Entry& entry) {
  std::string all;
  const auto add = [&all](std::string_view words) { all += concat(all.empty() || words.empty() ? "" : " ", words); };
  for (const Line& above : entry.above) {
    add(trimmed(std::string_view{above.text}.substr(std::min(above.text.find_first_not_of('/'), above.text.size()))));
  }
  add(entry.comment);
  return all;
}

void add_rows(const std::vector<Block>& blocks, std::size_t parent, int depth, std::vector<YarnFile::Row>& rows) {
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const Block& block = blocks[index];
    const std::size_t own = rows.size();
    const int line = (block.entry.step.is_group() ? block.body.front() : block).entry.number;
    rows.push_back({block.entry.step, {parent, index}, 0, depth, line, line, comment_of(block.entry)});
    add_rows(block.body, own, depth + 1, rows);
    YarnFile::Row& row = rows[own];
    row.end = rows.size();
    for (std::size_t child = own + 1; child < row.end; child = rows[child].end) row.last_line = rows[child].last_line;
    if (block.closing) row.last_line = block.closing->number;
  }
}

/// What the first line under an option or a branch adds to its indent.
std::optional<std::string> indent_step_in(const std::vector<Block>& blocks) {
  for (const Block& group : blocks) {
    for (const Block& clause : group.body) {
      if (clause.body.empty()) continue;
      std::string_view inner = clause.body.front().entry.indent;
      if (take(inner, clause.entry.indent) && !inner.empty()) return std::string{inner};
    }
  }
  return std::nullopt;
}

std::optional<Error> why_no_title(std::string_view title, const std::vector<YarnFile::Node>& nodes, Error where) {
  if (!yarn::is_name(title)) {
    where.message = "a title is one word of letters, digits and _, with no digit first";
  } else if (std::ranges::count(nodes, title, &YarnFile::Node::title) > 0) {
    where.message = concat("there already is a node called ", title);
  }
  return where.message.empty() ? std::nullopt : std::optional{where};
}

}  // namespace
}  // namespace yarn_text

using namespace yarn_text;

std::string YarnFile::Node::header(std::string_view key) const {
  const auto found = std::ranges::find(headers, key, &std::pair<std::string, std::string>::first);
  return found != headers.end() ? found->second : "";
}

std::optional<std::size_t> YarnFile::Node::row_on_line(int number) const {
  const auto after = std::ranges::upper_bound(rows, number, {}, &Row::line);
  return after == rows.begin() ? std::nullopt : std::optional{static_cast<std::size_t>(after - rows.begin()) - 1};
}

Result<YarnFile> YarnFile::parse(std::string_view text, Name file) {
  if (text.size() > yarn::most_script_bytes)
    return Error{.file = std::string{file.view()}, .message = "the script is too large; split it"};
  if (std::optional<Error> error = yarn::encoding_error(text, file.view())) return *std::move(error);
  auto state = std::make_shared<State>(State{.text = text, .file = file, .lines = lines_of(text)});
  const std::vector<Line>& lines = state->lines;
  state->line_end = lines.empty() || lines[0].end.empty() ? "\n" : lines[0].end;

  std::optional<std::string> indent_step;
  for (std::size_t at = 0; at < lines.size();) {
    Node node;
    State::Extent extent{.first = none};
    for (; at < lines.size() && !lines[at].text.starts_with("---"); ++at) {
      const std::optional<Header> header = header_on(lines[at]);
      if (!header) continue;
      extent.first = std::min(extent.first, at);
      node.headers.emplace_back(header->key, header->value);
    }
    if (at == lines.size()) break;
    extent.first = std::min(extent.first, at);
    extent.body = ++at;
    while (at < lines.size() && !lines[at].text.starts_with("===")) ++at;
    const std::vector<Block> blocks = nest(std::span{lines}.subspan(extent.body, at - extent.body));
    if (!indent_step) indent_step = indent_step_in(blocks);
    extent.is_closed = at < lines.size();
    extent.end = at += extent.is_closed ? 1 : 0;

    node.title = node.header("title");
    node.line = lines[extent.first].number;
    node.last_line = lines[extent.end - 1].number;
    add_rows(blocks, none, 0, node.rows);
    extent.body_end = extent.body;
    for (const Row& row : node.rows)
      extent.body_end = std::max(extent.body_end, static_cast<std::size_t>(row.last_line));
    state->nodes.push_back(std::move(node));
    state->extents.push_back(extent);
  }
  state->indent_step = indent_step.value_or("    ");
  return YarnFile{std::move(state)};
}

const std::vector<YarnFile::Node>& YarnFile::nodes() const { return state_->nodes; }

std::optional<std::size_t> YarnFile::node_on_line(int line) const {
  const auto found = std::ranges::lower_bound(nodes(), line, {}, &Node::last_line);
  return found == nodes().end() ? std::nullopt : std::optional{static_cast<std::size_t>(found - nodes().begin())};
}

Result<Splices> YarnFile::add_node(std::string_view title, bool is_cutscene) const {
  if (const std::optional<Error> error = why_no_title(title, nodes(), state_->at_line(0))) return *error;
  const std::vector<Line>& lines = state_->lines;
  const std::string& end = state_->line_end;
  std::string text = !lines.empty() && lines.back().end.empty() ? end : "";
  if (!nodes().empty() && !state_->extents.back().is_closed) text += "===" + end;
  if (!lines.empty() && !lines.back().text.empty()) text += end;
  text += concat("title: ", title, end, is_cutscene ? "cutscene: true" + end : "", "---", end, "===", end);
  return Splices{{state_->text.size(), 0, text}};
}

Splices YarnFile::remove_node(std::size_t node) const {
  const State::Extent& extent = state_->extents.at(node);
  const std::vector<Line>& lines = state_->lines;
  std::size_t first = extent.first, end = extent.end;
  if (first > 0 && lines[first - 1].text.empty()) {
    --first;
  } else if (end < lines.size() && lines[end].text.empty()) {
    ++end;
  }
  return {{state_->offset_of(first), state_->offset_of(end) - state_->offset_of(first)}};
}

Result<Splices> YarnFile::rename_node(std::string_view from, std::string_view to) const {
  if (from == to) return Splices{};
  if (const std::optional<Error> error = why_no_title(to, nodes(), state_->at_line(0))) return *error;
  Splices splices;
  for (std::size_t node = 0; node < nodes().size(); ++node) {
    if (nodes()[node].title == from) splices.push_back(set_header(node, "title", to)->front());
    for (const Row& row : nodes()[node].rows) {
      const std::string_view target = row.step.value;
      if (row.step.kind != YarnStep::Kind::jump || target.substr(0, target.find('.')) != from) continue;
      const Line& line = state_->lines[static_cast<std::size_t>(row.line) - 1];
      const std::string_view keyword = row.step.comes_back ? "detour" : "jump";
      const std::size_t at = line.text.find(from, line.text.find(keyword) + keyword.size());
      splices.push_back({line.at + line.indent.size() + at, from.size(), std::string{to}});
    }
  }
  return splices;
}

Result<Splices> YarnFile::set_header(std::size_t node, std::string_view key, std::string_view value) const {
  const State::Extent& extent = state_->extents.at(node);
  value = trimmed(value);
  if (!yarn::is_name(key) || value.find_first_of("\r\n") != value.npos ||
      (key != "when" && value.find("//") != value.npos)) {
    Error error = state_->at_line(nodes()[node].line);
    error.message = "a header is a word and one line of text, with no //";
    return error;
  }
  for (std::size_t at = extent.first; at + 1 < extent.body; ++at) {
    const std::optional<Header> header = header_on(state_->lines[at]);
    if (!header || header->key != key) continue;
    if (value.empty()) return Splices{{state_->offset_of(at), state_->offset_of(at + 1) - state_->offset_of(at)}};
    return Splices{{header->value_at, header->value.size(), std::string{value}}};
  }
  if (value.empty()) return Splices{};
  const Line& dashes = state_->lines[extent.body - 1];
  return Splices{{dashes.at, 0, concat(dashes.indent, key, ": ", value, state_->line_end)}};
}

}  // namespace orrery::edit
