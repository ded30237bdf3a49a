#include "orrery/app/detail/dialogue/dialogue_view.hpp"

#include <algorithm>
#include <map>

#include "orrery/app/menus.hpp"
#include "orrery/app/user_data.hpp"

namespace orrery::app {
namespace {

std::string_view language_of(const Launch& launch) {
  return launch.request.language.empty() ? launch.data.profile.get<DialogueLanguage>().tag.view()
                                         : launch.request.language;
}

/// As its speakers write it, with any region after it.
std::string name_of_language(const std::string& tag) {
  static const std::map<std::string, std::string_view> names{
      {"ar", "العربية"},    {"cs", "Čeština"},    {"da", "Dansk"},    {"de", "Deutsch"},   {"el", "Ελληνικά"},
      {"en", "English"},    {"es", "Español"},    {"fi", "Suomi"},    {"fr", "Français"},  {"he", "עברית"},
      {"hu", "Magyar"},     {"id", "Indonesia"},  {"it", "Italiano"}, {"ja", "日本語"},    {"ko", "한국어"},
      {"nb", "Norsk"},      {"nl", "Nederlands"}, {"pl", "Polski"},   {"pt", "Português"}, {"ro", "Română"},
      {"ru", "Русский"},    {"sv", "Svenska"},    {"th", "ไทย"},      {"tr", "Türkçe"},    {"uk", "Українська"},
      {"vi", "Tiếng Việt"}, {"zh", "中文"}};
  const std::size_t end = tag.find_first_of("-_");
  const auto found = names.find(tag.substr(0, end));
  if (found == names.end()) return tag;
  return concat(found->second, end == tag.npos ? "" : concat(" (", tag.substr(end + 1), ')'));
}

}  // namespace

bool DialogueView::is_wanted() const { return launch_.menus.shows_dialogue && has_dialogue(launch_.game); }

void DialogueView::take_controls(std::uint32_t seat, Player player, const World& world, InputFrame& frame) {
  if (!is_wanted()) return;
  if (seat >= seats_.size()) seats_.resize(seat + 1);
  Seat& own = seats_[seat];
  own.player = player;
  const Controls& controls = launch_.game.controls;
  const bool is_pressed = frame.button(controls.button_slot("action"));
  const float tilt = frame.axis(controls.axis_slot("move")).y;
  const int pushed = math::abs(tilt) < (own.was_pushed != 0 ? 0.3F : 0.6F) ? 0 : tilt < 0 ? -1 : 1;
  if (shown_seat_ == seat) {
    own.accepts = own.accepts || (is_pressed && !own.was_pressed);
    if (pushed != 0 && pushed != own.was_pushed) own.step = pushed;
  }
  own.was_pressed = is_pressed;
  own.was_pushed = pushed;

  if (is_in_dialogue(world, player)) {
    own.kept_back = frame.buttons;
    frame.axes = {};
  }
  own.kept_back &= frame.buttons;
  frame.buttons &= ~own.kept_back;
}

void DialogueView::steer(MenuInput& input, std::uint32_t seats_taken) {
  if (!input.key.empty()) is_on_own_keys_ = !input.accept && input.move == Int2{};
  if (!shown_seat_) return;
  Seat& own = seats_[*shown_seat_];
  const bool accepts = std::exchange(own.accepts, false);
  const int step = std::exchange(own.step, 0);
  const bool is_pointing =
      *shown_seat_ == 0 && (input.device == DeviceKind::mouse || input.device == DeviceKind::touch);
  // What menus are told comes from any device, so with several players each has only their own controls. A lone player
  // has both, and a key that is in both must count once.
  if (seats_taken > 1 && !is_pointing) {
    input = {.device = input.device,
             .move = {0, step},
             .accept = accepts,
             .pointer = input.pointer,
             .released = input.released};
  } else if (seats_taken == 1 && input.device == DeviceKind::keyboard && is_on_own_keys_) {
    input.accept = input.accept || accepts;
    if (step != 0) input.move.y = step;
  }
}

std::optional<ShownDialogue> DialogueView::find_shown(const World& world, std::span<const Player> players) const {
  const auto asked = std::ranges::find_if(players, [&](Player player) { return !!dialogue_for(world, player); });
  if (asked == players.end()) return std::nullopt;
  const Entity dialogue = dialogue_for(world, *asked);
  const auto& running = world.get<RunningDialogue>(dialogue);
  const auto seat = static_cast<std::uint32_t>(std::ranges::find(seats_, *asked, &Seat::player) - seats_.begin());
  ShownDialogue shown{dialogue, running.prompt, seat};
  bool is_loading = false;
  const auto word = [&](const SpokenLine& line) {
    Wording wording = wording_of(world.content(), line, language_of(launch_));
    is_loading = is_loading || wording.is_loading;
    return wording;
  };
  if (!running.line.id.empty()) shown.line = word(running.line);
  for (const auto& [line, is_available] : running.options) shown.options.push_back({word(line), is_available});
  return is_loading ? std::nullopt : std::optional{std::move(shown)};
}

void DialogueView::show(Ui& ui, const World& world, bool is_still) {
  if (!is_wanted()) return;
  const DialogueLook* look = look_.get([] {});
  const std::optional<ShownDialogue> shown = find_shown(world, ui.canvas().local_players());
  // A spectator has no seat, and neither has a bot.
  const bool is_seated = shown && shown->seat < seats_.size() && !is_still;
  shown_seat_ = is_seated ? std::optional{shown->seat} : std::nullopt;
  if (!shown) return box_.hide();

  Menus& menus = launch_.menus;
  const auto page = [&] {
    if (menus.dialogue_box) return menus.dialogue_box(ui, world, *shown);
    box_.show(ui, world.content(), *shown, look ? *look : menus.dialogue_look, is_seated ? &menus : nullptr);
  };
  is_seated || is_still ? page() : ui.display(page);
}

void DialogueStills::draw(Canvas& canvas, const World& world) {
  if (!has_dialogue(launch_.game)) return;
  const Theme* theme = theme_.get([] {});
  ui_.theme = theme ? *theme : launch_.menus.theme;
  // A window is measured in one frame and then fades in, and a screenshot cannot wait for that.
  const auto show = [&] { ui_.frame(canvas, {}, [&] { view_.show(ui_, world, true); }); };
  ui_.animates = false;
  canvas.clip({}, show);
  canvas.clip({}, show);
  show();
}

void language_choice(Ui& ui, const Launch& launch) {
  const std::vector<std::string> tags = dialogue_languages(launch.game.content);
  if (tags.size() < 2 || !launch.request.language.empty()) return;
  std::vector<std::string> names(tags.size());
  std::ranges::transform(tags, names.begin(), name_of_language);
  auto chosen = static_cast<std::size_t>(std::ranges::find(tags, language_of(launch)) - tags.begin()) % tags.size();
  if (ui.choice("Language", chosen, std::vector<std::string_view>{names.begin(), names.end()}))
    launch.data.profile.edit<DialogueLanguage>().tag = tags[chosen];
}

}  // namespace orrery::app
