#include "orrery/edit/detail/yarn/line.hpp"

#include "orrery/edit/detail/yarn/commands.hpp"
#include "orrery/edit/detail/yarn/wording.hpp"
#include "orrery/logic/detail/yarn/markup.hpp"
#include "orrery/logic/detail/yarn/script.hpp"
#include "orrery/logic/detail/yarn/text.hpp"

namespace orrery::edit::yarn_text {
namespace {

using namespace yarn;
using Kind = YarnStep::Kind;

/// A line in pieces, which together are all of it.
struct Pieces : ReadLine {
  std::string arrow, speaker;
  std::string body;    ///< A message's speech, or a command with its << and >>.
  std::string ending;  ///< A message's condition, and tags.
  std::string rest;    ///< Blanks and a comment.

  std::string why_bad;
  Statement statement;
};

Role role_of(Statement::Kind kind) {
  switch (kind) {
    case Statement::Kind::option: return Role::option;
    case Statement::Kind::variant: return Role::variant;
    case Statement::Kind::if_clause:
    case Statement::Kind::once_clause: return Role::first_branch;
    case Statement::Kind::elseif_clause:
    case Statement::Kind::else_clause: return Role::later_branch;
    case Statement::Kind::end_if:
    case Statement::Kind::end_once: return Role::closing;
    default: return Role::plain;
  }
}

bool is_branch(Role role) { return role == Role::first_branch || role == Role::later_branch; }
bool is_worded(const YarnStep& step) { return step.kind == Kind::message || step.kind == Kind::option; }

/// Just past the `>>` of the first command, which has `inner` at its end.
std::size_t command_end(std::string_view text, std::string_view inner) {
  const std::size_t start = text.find("<<") + 2;
  for (std::size_t end = text.find(">>", start); end != text.npos; end = text.find(">>", end + 1)) {
    if (trimmed(text.substr(start, end - start)).ends_with(inner)) return end + 2;
  }
  return text.size();
}

/// The condition of a branch whose line has a mistake, so that a form can mend it.
std::string rough_condition(std::string_view line) {
  take(line, "<<");
  skip_blanks(line);
  take_name(line);
  return std::string{trimmed(line.substr(0, line.rfind(">>")))};
}

Pieces pieces_of(std::string_view written) {
  Pieces pieces;
  std::vector<Statement> statements;
  pieces.why_bad = scan_line(written, statements);
  if (statements.empty() && pieces.why_bad.empty()) return pieces;
  pieces.role = statements.size() == 1 ? role_of(statements[0].kind) : Role::plain;
  if (statements.size() != 1 || !pieces.why_bad.empty()) {
    pieces.body = written;
    pieces.step = is_branch(pieces.role) ? YarnStep{.kind = Kind::branch, .condition = rough_condition(written)}
                                         : YarnStep{.kind = Kind::other, .text = std::string{trimmed(written)}};
    return pieces;
  }

  const Statement& statement = pieces.statement = std::move(statements[0]);
  const std::string line = with_plain_blanks(written);
  std::string_view rest = line;
  const auto cut = [&rest](std::size_t size) {
    std::string piece{rest.substr(0, size)};
    rest.remove_prefix(piece.size());
    return piece;
  };
  YarnStep& step = pieces.step;
  step.is_once = statement.condition.is_once;
  step.condition = statement.condition.source.substr(step.is_once ? std::string_view{"once "}.size() : 0);
  std::size_t last_command = 0;
  if (rest.starts_with("<<")) {
    pieces.body = cut(command_end(rest, statement.source));
    step.kind = Kind::branch;
    if (!is_branch(pieces.role)) step = read_command(statement);
  } else {
    if (pieces.role != Role::plain) pieces.arrow = cut(rest.find_first_not_of(" \t", 2));
    step.kind = pieces.role == Role::plain ? Kind::message : Kind::option;
    const WordingPlaces places = read_wording(rest, step);
    pieces.speaker = cut(places.speech);
    pieces.body = cut(places.end - places.speech);
    if (!statement.condition.source.empty()) last_command = command_end(rest, step.condition);
    for (const std::string& tag : statement.tags) step.tags += concat(step.tags.empty() ? "#" : " #", tag);
  }
  pieces.ending = cut(rest.substr(0, rest.find("//", last_command)).find_last_not_of(" \t") + 1);
  pieces.rest = rest;
  skip_blanks(rest);
  take_while(rest, [](char c) { return c == '/'; });
  pieces.comment = trimmed(rest);
  return pieces;
}

/// Empty if it has none.
std::string spell_condition(const YarnStep& step, std::string_view keyword) {
  const std::string_view test = trimmed(step.condition);
  if (test.empty()) return step.is_once ? "<<once>>" : "";
  return concat("<<", step.is_once ? "once if" : keyword, ' ', test, ">>");
}

std::string spell_ending(const YarnStep& step) {
  std::string ending = spell_condition(step, "if");
  if (!ending.empty()) ending.insert(0, " ");
  for (std::string_view tags = step.tags; !tags.empty();) {
    const auto parts_tags = [](char c) { return is_blank(c) || c == '#'; };
    take_while(tags, parts_tags);
    const std::string_view tag = take_while(tags, [&](char c) { return !parts_tags(c); });
    if (tag.find('<') != tag.npos || tag.find("//") != tag.npos) throw Slip{"a tag can have neither < nor //"};
    if (!tag.empty()) ending += concat(" #", tag);
  }
  return ending;
}

void respell_message(Pieces& line, const YarnStep& step, Role role) {
  const YarnStep& old = line.step;
  if (trimmed(step.speaker).empty() && trimmed(step.text).empty()) throw Slip{"write its text"};
  if (role != line.role) line.arrow = role == Role::option ? "-> " : role == Role::variant ? "=> " : "";
  const bool keeps_speaker = is_worded(old) && step.speaker == old.speaker && step.has_markup == old.has_markup;
  if (keeps_speaker && step.text != old.text && !old.text.empty() && !line.speaker.ends_with(':')) {
    line.body = spell_speech(step);
  } else if (!keeps_speaker || step.text != old.text) {
    line.speaker.clear();
    line.body = spell_wording(step);
  }
  if (!is_worded(old) || step.condition != old.condition || step.is_once != old.is_once || step.tags != old.tags)
    line.ending = spell_ending(step);
  // The speech's last sign must not join the first of what follows.
  std::string& next = line.ending.empty() ? line.rest : line.ending;
  if (!next.empty() && line.body.ends_with(next.front())) next.insert(0, " ");
}

std::string spell_branch(const YarnStep& step, Role role) {
  const std::string text = spell_condition(step, role == Role::first_branch ? "if" : "elseif");
  if (text.empty() && role == Role::first_branch) throw Slip{"write the condition, as in $gold >= 2"};
  if (step.is_once && role != Role::first_branch) throw Slip{"only the first branch can be for once"};
  return text.empty() ? "<<else>>" : text;
}

void check(const std::string& text, const Pieces& meant, const YarnStep& step, Role role) {
  if (text.find_first_of("\r\n") != text.npos) throw Slip{"a step has one line"};
  if (const std::optional<Error> error = encoding_error(text, {})) throw Slip{"this is not UTF-8"};
  const Pieces read = pieces_of(text);
  if (step.kind == Kind::other) {
    if (read.role == Role::nothing || text.starts_with("===")) throw Slip{"write a line of Yarn"};
    return;
  }
  if (!read.why_bad.empty()) throw Slip{read.why_bad};
  if (read.role != role) throw Slip{"this opens or closes a block; add a condition instead"};
  const bool is_whole = is_worded(step) ? is_worded(read.step) && read.step.condition == trimmed(step.condition)
                                        : read.step.kind != Kind::other && read.body == with_plain_blanks(meant.body);
  if (!is_whole) throw Slip{"a >> here would end the command early"};
  if (std::string why = why_bad_markup(read.statement.wording, read.statement.values.size()); !why.empty())
    throw Slip{std::move(why)};
}

}  // namespace

ReadLine read_line(std::string_view line) {
  Pieces pieces = pieces_of(line);
  return {pieces.role, std::move(pieces.step), std::move(pieces.comment)};
}

std::string spell_line(const YarnStep& step, Role role, std::string_view old) {
  Pieces line = pieces_of(old);
  if (step.kind == Kind::other) {
    if (!old.empty() && step.text == trimmed(old)) return std::string{old};
    line = {.body = std::string{trimmed(step.text)}};
  } else if (is_worded(step)) {
    respell_message(line, step, role);
  } else if (step != line.step || role != line.role) {
    if (is_worded(line.step)) line.speaker = line.ending = "";
    line.body = step.kind == Kind::branch ? spell_branch(step, role) : concat("<<", spell_command(step), ">>");
  }
  std::string text = concat(line.arrow, line.speaker, line.body, line.ending, line.rest);
  if (text == with_plain_blanks(old) && !old.empty()) return std::string{old};
  check(text, line, step, role);
  return text;
}

}  // namespace orrery::edit::yarn_text
