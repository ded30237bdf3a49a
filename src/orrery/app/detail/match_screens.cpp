#include "orrery/app/detail/match_screens.hpp"

#include <algorithm>
#include <vector>

#include "orrery/app/detail/panel.hpp"

namespace orrery::app {
namespace {

/// A shorter wait is a hitch, which a notice would only make worse.
constexpr float noticeable_wait_seconds = 0.5F;
constexpr std::size_t most_rows = 8;

void draw_dialog(Canvas& canvas, std::string_view title, const std::string& detail, Color color,
                 std::initializer_list<KeyHint> hints) {
  const float unit = unit_of(canvas);
  const TextStyle style{.size = unit, .color = palette::dim, .horizontal = Align::center, .wrap_width = 34 * unit};
  const float text_height = detail.empty() ? 0 : canvas.measure(detail, style).y + unit;
  const Box panel = draw_panel(canvas, {38 * unit, text_height + 7.4F * unit});
  write_line(canvas, title, {panel.center().x, panel.min.y + 2.5F * unit}, 1.7F * unit, color, Align::center);
  canvas.text(detail, {panel.center().x, panel.min.y + 4.2F * unit}, style);
  draw_key_hints(canvas, hints, {panel.center().x, panel.max.y - 2 * unit});
}

void draw_banner(Canvas& canvas, std::string_view text) {
  const float unit = unit_of(canvas), size = 1.15F * unit;
  const Vec2 middle{canvas.area().center().x, canvas.area().min.y + 8 * unit};
  const Box box = Box::around(middle, {canvas.measure(text, {size}).x / 2 + 1.4F * unit, 1.3F * unit});
  canvas.fill_rounded(box, 0.6F * unit, palette::ground.faded(0.92F));
  write_line(canvas, text, middle, size, palette::warning, Align::center);
}

std::string role_of(const MatchPeer& peer) {
  if (peer.players.empty()) return "Watching";
  if (peer.players.size() > 3) return concat(peer.players.size(), " players");
  std::string role = peer.players.size() == 1 ? "Player" : "Players";
  for (std::size_t i = 0; i < peer.players.size(); ++i) role += concat(i > 0 ? ", " : " ", peer.players[i].index + 1);
  return role;
}

void draw_peer(Canvas& canvas, Box row, const MatchPeer& peer, bool is_own) {
  const float unit = unit_of(canvas), y = row.center().y;
  const bool is_ready = peer.is_ready && peer.has_world;
  canvas.fill_rounded(row, 0.5F * unit, palette::raised.faded(is_own ? 1 : 0.5F));
  canvas.fill_circle({row.min.x + 1.4F * unit, y}, 0.38F * unit, is_ready ? palette::good : palette::warning);
  const std::string unnamed = peer.id == 0 ? "The host" : concat("Guest ", peer.id);
  const std::string name = peer.name.empty() ? unnamed : std::string{peer.name.view()};
  write_within(canvas, is_own ? name + " (you)" : name, {row.min.x + 2.6F * unit, y}, 1.2F * unit, palette::ink,
               19 * unit);
  write_line(canvas, role_of(peer), {row.min.x + 22.5F * unit, y}, unit, palette::dim);
  if (!peer.is_ready) write_line(canvas, "Not ready", {row.min.x + 32 * unit, y}, unit, palette::warning);
  write_line(canvas, peer.id == 0 ? "host" : concat(peer.ping_ms, " ms"), {row.max.x - unit, y}, unit, palette::dim,
             Align::end);
}

std::string what_is_awaited(const MatchLobby& lobby) {
  if (lobby.players_wanted == 0) return "Waiting for the host to start";
  if (lobby.player_count() >= lobby.players_wanted) return "Waiting for everyone to be ready";
  const std::uint32_t missing = lobby.players_wanted - lobby.player_count();
  return concat("Waiting for ", missing, missing == 1 ? " more player" : " more players");
}

std::vector<KeyHint> lobby_hints(const OnlineMatch& match) {
  if (match.is_host()) return {{"Enter", "start now"}, {"C", "copy the invite"}, {"Esc", "leave"}};
  const MatchPeer* own = own_peer(match);
  if (!own || own->players.empty()) return {{"Esc", "leave"}};
  return {{"Enter", own->is_ready ? "not ready" : "ready"}, {"Esc", "leave"}};
}

void draw_lobby(Canvas& canvas, const MatchRun& run) {
  const OnlineMatch& match = run.match;
  const MatchLobby& lobby = match.lobby();
  const float unit = unit_of(canvas), row_height = 3 * unit;
  const std::size_t missing = lobby.players_wanted - std::min(lobby.player_count(), lobby.players_wanted);
  const std::size_t rows = std::min(lobby.peers.size() + missing, most_rows);
  const TextStyle word{.size = 1.1F * unit, .color = palette::accent, .wrap_width = 43 * unit};
  const Invitation& invitation = run.invitation();
  const std::string& directions = run.shows_key() ? invitation.invite : invitation.address;
  const float word_height = match.is_host() ? canvas.measure(directions, word).y + 2.8F * unit : 0;
  const Box panel = draw_panel(canvas, {46 * unit, static_cast<float>(rows) * row_height + word_height + 8.2F * unit});

  write_line(canvas, what_is_awaited(lobby), panel.min + Vec2{1.5F, 2.3F} * unit, 1.7F * unit, palette::ink);
  write_line(canvas, lobby.mode == MatchMode::rollback ? "Rollback" : "Lockstep",
             {panel.max.x - 1.5F * unit, panel.min.y + 2.4F * unit}, unit, palette::dim, Align::end);
  Vec2 corner = panel.min + Vec2{1, 4.4F} * unit;
  for (std::size_t i = 0; i < rows; ++i, corner.y += row_height) {
    const Box row = Box::at(corner, Vec2{44, 2.7F} * unit);
    const Vec2 start{row.min.x + 2.6F * unit, row.center().y};
    if (i + 1 == rows && lobby.peers.size() > rows) {
      write_line(canvas, concat("and ", lobby.peers.size() - i, " more"), start, 1.2F * unit, palette::dim);
    } else if (i < lobby.peers.size()) {
      draw_peer(canvas, row, lobby.peers[i], lobby.peers[i].id == match.own_id());
    } else {
      canvas.stroke_circle(start - Vec2{1.2F * unit, 0}, 0.34F * unit, palette::dim, unit / 10);
      write_line(canvas, "Open seat", start, 1.2F * unit, palette::dim);
    }
  }
  if (match.is_host()) {
    const bool has_plain_key = run.shows_key() && !invitation.address.empty();
    const std::string label = has_plain_key
                                  ? concat("Others join by address with the key ", invitation.key, ", or with")
                              : run.shows_key() ? "Others join with"
                                                : "Others need your key. You are listening at";
    write_line(canvas, label, corner + Vec2{0.5F, 1.1F} * unit, unit, palette::dim);
    canvas.text(directions, corner + Vec2{0.5F, 2.1F} * unit, word);
  }
  draw_key_hints(canvas, lobby_hints(match), {panel.center().x, panel.max.y - 2 * unit});
}

std::string note_of(const std::string& saved) {
  return saved.empty() ? "" : "\n\nThe match is among your saves, as\n" + saved;
}

void draw_end(Canvas& canvas, const MatchRun& run, const std::string& saved) {
  const Errors& errors = run.match.errors();
  const std::string detail = sentence(errors.empty() ? run.last_words() : errors.front().message) + note_of(saved);
  draw_dialog(canvas, "The match is over", detail, errors.empty() ? palette::ink : palette::bad, {{"Esc", "quit"}});
}

}  // namespace

World backdrop_of(const Game& game) {
  World world = game.start();
  TickInput input;
  input.of({0}).join = true;
  game.step(world, input);
  return world;
}

const MatchPeer* own_peer(const OnlineMatch& match) {
  const List<MatchPeer>& peers = match.lobby().peers;
  const auto* found = std::ranges::find(peers, match.own_id(), &MatchPeer::id);
  return found == peers.end() ? nullptr : found;
}

void draw_match_screen(Canvas& canvas, const MatchRun& run, const std::string& saved) {
  constexpr KeyHint leave{"Esc", "leave"};
  if (run.is_leaving()) return draw_banner(canvas, "Leaving…");
  switch (run.match.status()) {
    case MatchStatus::connecting: return draw_dialog(canvas, "Connecting…", {}, palette::ink, {leave});
    case MatchStatus::lobby: return draw_lobby(canvas, run);
    case MatchStatus::catching_up:
      return draw_dialog(canvas, "Catching up…", "The host is sending the world", palette::ink, {leave});
    case MatchStatus::paused:
      if (run.match.local_players().empty()) return draw_dialog(canvas, "Paused", {}, palette::ink, {leave});
      return draw_dialog(canvas, "Paused", {}, palette::ink, {{"P", "play on"}, {"F5", "save"}, leave});
    case MatchStatus::reconnecting:
      return draw_dialog(canvas, "Reconnecting…", "The host does not answer" + note_of(saved), palette::warning,
                         {leave});
    case MatchStatus::ended: return draw_end(canvas, run, saved);
    case MatchStatus::playing:
      if (run.seconds_held_up() > noticeable_wait_seconds) draw_banner(canvas, "Waiting for another player…");
  }
}

}  // namespace orrery::app
