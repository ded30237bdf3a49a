#include "orrery/editor/detail/wire_arrows.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "orrery/editor/detail/widgets.hpp"
#include "orrery/editor/detail/wire_lines.hpp"
#include "orrery/logic/detail/compiled.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::editor::wires {
namespace {

constexpr std::size_t most_arrows = 250'000, arrows_a_frame = 2000, most_drawn = 3000, most_labels = 40;
constexpr std::size_t most_sparks = 1000, most_noted_in_tick = 200, most_noted = 100'000, most_noted_targets = 100;
/// A signal with no delay is shown as if it took this long, and each is seen for a while after it has arrived.
constexpr float rush_seconds = 0.2F, fade_seconds = 0.4F;

struct Delivered {
  std::uint64_t run, seed;
  Entity sender;
  Name output, line;
  List<Entity> targets;
};

/// By tick. It is no world's own, since a timeline that is scrubbed goes on in fresh worlds. A tick that is run again
/// replaces what it had.
struct SignalLog {
  std::multimap<std::uint64_t, Delivered> signals;
  std::uint64_t run = 0;
  std::size_t in_run = 0;
};

SignalLog& signal_log() {
  thread_local SignalLog log;
  return log;
}

const script::Connection* connection_of(const World& world, Name line) {
  return script::compiled<script::Connection>(world, line);
}

std::optional<Vec2> middle_of(const World& world, Entity entity) {
  const auto* at = world.find<Transform>(entity);
  if (!at) return std::nullopt;
  const auto* object = world.find<MapObject>(entity);
  if (!object || object->outline.points.empty()) return at->position;
  Box bounds{object->outline.points.front(), object->outline.points.front()};
  for (const Vec2 point : object->outline.points) bounds = bounds.merged({point, point});
  return *at * bounds.center();
}

/// On the screen. It bends to its left, so that wires there and back lie apart.
struct Curve {
  Curve(const PanZoom& view, Vec2 start, Vec2 end) : from(view.to_screen(start)), to(view.to_screen(end)) {
    bend = (from + to) / 2 + perpendicular(normalized(from - to)) * math::min(distance(from, to) * 0.16F, 5 * em());
  }

  Vec2 at(float share) const { return lerp(lerp(from, bend, share), lerp(bend, to, share), share); }

  void draw(ImDrawList& list, Color color, float width) const {
    const float length = distance(from, to), head = math::min(5 + 2.5F * width, length / 3);
    const Vec2 way = normalized(to - bend), tip = to - way * math::min(5.0F, length / 6), base = tip - way * head;
    list.AddBezierQuadratic(im(from), im(bend), im(base), im(color), width, length < 60 ? 4 : 16);
    list.AddTriangleFilled(im(tip), im(base + perpendicular(way) * head / 2), im(base - perpendicular(way) * head / 2),
                           im(color));
    list.AddCircleFilled(im(from), width + 1.2F, im(color), 8);
  }

  Vec2 from, to, bend;
};

/// An arrow of the selection.
struct Strong {
  const Arrows::Arrow* arrow;
  Color color;
  bool is_lit;
};

/// It goes wherever along its curve it covers no other, or else is left out.
void draw_label(ImDrawList& list, std::string_view words, const Curve& curve, Color color, std::vector<Box>& taken) {
  const Vec2 half = vec(ImGui::CalcTextSize(words.data(), words.data() + words.size())) * 0.45F + Vec2{5, 2};
  for (const float share : {0.5F, 0.62F, 0.38F, 0.74F, 0.26F}) {
    const Box box = Box::around(curve.at(share), half);
    if (std::ranges::any_of(taken, [&](Box other) { return other.overlaps(box); })) continue;
    taken.push_back(box);
    list.AddRectFilled(im(box.min), im(box.max), im(ink::ground.faded(0.88F)), 4);
    return write(list, words, box.center(), color, {0.5F, 0.5F}, 0.9F);
  }
}

/// Arrows between the same two objects share a label, and a line with many targets has it on the furthest.
void draw_labels(ImDrawList& list, const PanZoom& view, std::vector<Strong> strong) {
  const auto length_of = [](const Strong& each) { return length_squared(each.arrow->to - each.arrow->from); };
  std::vector<std::pair<Strong, std::string>> labels;
  std::set<std::pair<Entity, Name>> named;
  std::ranges::sort(strong, {},
                    [&](const Strong& each) { return std::tuple{!each.is_lit, -length_of(each), each.arrow}; });
  for (const Strong& each : strong) {
    const Arrows::Arrow& arrow = *each.arrow;
    if (labels.size() == most_labels || !named.emplace(arrow.sender, arrow.line).second) continue;
    const auto shared = std::ranges::find_if(labels, [&](const auto& label) {
      return label.first.arrow->sender == arrow.sender && label.first.arrow->target == arrow.target;
    });
    if (shared == labels.end()) {
      labels.emplace_back(each,
                          concat(each.is_lit || strong.size() <= 4 ? concat(arrow.output, " → ") : "", arrow.input));
    } else if (!shared->first.is_lit) {
      shared->second += concat(", ", strong.size() <= 4 ? concat(arrow.output, " → ") : "", arrow.input);
    }
  }
  std::vector<Box> taken;
  for (const auto& [each, words] : labels)
    draw_label(list, words, {view, each.arrow->from, each.arrow->to}, each.color, taken);
}

void draw_spark(ImDrawList& list, const World& world, const PanZoom& view, const Spark& spark) {
  const std::optional<Vec2> from = middle_of(world, spark.sender);
  const Color color = ink::good.faded(1 - spark.fade);
  for (const Entity target : spark.targets.empty() ? List<Entity>{spark.sender} : spark.targets) {
    const std::optional<Vec2> to = middle_of(world, target);
    if (!to) continue;
    const Curve curve{view, from.value_or(*to), *to};
    if (!view.screen.overlaps(Box{curve.from, curve.from}.merged({curve.to, curve.to}).grown(3 * em()))) continue;
    if (curve.from != curve.to) curve.draw(list, color.faded(0.8F), 2.5F);
    const Vec2 at = curve.at(spark.progress);
    list.AddCircleFilled(im(at), 0.65F * em(), im(color.faded(0.35F)));
    list.AddCircleFilled(im(at), 0.3F * em(), im(Color{}.faded(1 - spark.fade)));
    if (spark.fade > 0) list.AddCircle(im(at), (0.6F + 1.2F * spark.fade) * em(), im(color), 0, 2);
    if (spark.seconds_left > 0) {
      const int tenths = math::to_int(spark.seconds_left * 10 + 0.99F);
      write(list, concat(tenths / 10, '.', tenths % 10, " s"), at - Vec2{0, 0.7F * em()}, ink::good, {0.5F, 1}, 0.9F);
    }
    mark(concat("signal ", spark.line), Box::around(at, {4, 4}));
  }
}

}  // namespace

void note_signals(Game& game) {
  signal_log() = {};
  const auto forget_earlier_runs = [](World& world) {
    SignalLog& log = signal_log();
    for (auto [each, end] = log.signals.equal_range(world.tick()); each != end;)
      each = each->second.run == log.run ? std::next(each) : log.signals.erase(each);
    ++log.run;
    log.in_run = 0;
  };
  game.system(Phase::late, forget_earlier_runs).named("editor.signals");
  game.on<SignalDelivered>([](World& world, const SignalDelivered& signal) {
    SignalLog& log = signal_log();
    if (++log.in_run > most_noted_in_tick) return;
    if (log.signals.size() >= most_noted) log.signals.erase(log.signals.begin());
    Delivered noted{log.run, world.seed(), signal.sender, signal.output, signal.line, {}};
    noted.targets.append({signal.targets.data(), std::min(signal.targets.size(), most_noted_targets)});
    log.signals.emplace(world.tick(), std::move(noted));
  });
}

std::vector<Spark> sparks_in(const World& world, Level level) {
  std::vector<Spark> sparks;
  const auto* probe = world.content().find<script::WireProbe>({});
  if (!probe) return sparks;
  probe->each_waiting(world, level, [&](const script::WireProbe::Waiting& signal) {
    const script::Connection* connection = sparks.size() < most_sparks ? connection_of(world, signal.line) : nullptr;
    if (!connection) return;
    Scope scope{world, signal.sender, signal.activator};
    scope.home = level;
    List<Entity> targets = connection->order ? connection->order->targets(scope) : List<Entity>{};
    targets.resize(std::min(targets.size(), most_noted_targets));
    const float progress = 1 - signal.seconds_left / math::max(connection->delay_seconds, world.dt());
    sparks.push_back({signal.sender, signal.output, signal.line, std::move(targets), math::clamp(progress, 0.0F, 1.0F),
                      0, signal.seconds_left});
  });

  const auto& log = signal_log().signals;
  const std::uint64_t now = world.tick(), seen_for = world.ticks(rush_seconds + fade_seconds);
  for (auto each = log.lower_bound(now - std::min(now, seen_for)); each != log.end() && each->first < now; ++each) {
    const Delivered& signal = each->second;
    if (signal.seed != world.seed() || (world.alive(signal.sender) && world.level_of(signal.sender) != level)) continue;
    const script::Connection* connection = sparks.size() < most_sparks ? connection_of(world, signal.line) : nullptr;
    if (!connection) continue;
    const float age =
        static_cast<float>(now - each->first) * world.dt() + (connection->delay_seconds > 0 ? rush_seconds : 0);
    const float fade = math::max(age - rush_seconds, 0.0F) / fade_seconds;
    if (fade < 1)
      sparks.push_back(
          {signal.sender, signal.output, signal.line, signal.targets, math::min(age / rush_seconds, 1.0F), fade});
  }
  return sparks;
}

Arrows::Aim Arrows::aim_of(const World& world, Name line) {
  const auto [known, is_new] = aims_.try_emplace(line);
  const script::Connection* connection = is_new ? connection_of(world, line) : nullptr;
  if (connection && connection->order) known->second = {connection->order->target(), connection->order->input()};
  return known->second;
}

std::span<const Arrows::Arrow> Arrows::of(const Desk& desk) {
  // Play and drags change the world in every frame, so a great many arrows follow them less often.
  const bool is_moving = desk.is_playing() == is_of_play_ && (is_of_play_ || ImGui::IsMouseDown(ImGuiMouseButton_Left));
  const auto age = static_cast<std::size_t>(ImGui::GetFrameCount() - frame_);
  if (revision_ == desk.world_revision() || (is_moving && age < arrows_.size() / arrows_a_frame)) return arrows_;
  revision_ = desk.world_revision();
  frame_ = ImGui::GetFrameCount();
  is_of_play_ = desk.is_playing();
  arrows_.clear();
  const World& world = desk.world();
  const auto* probe = world.content().find<script::WireProbe>({});
  if (!probe || !world.exists(desk.level())) return arrows_;
  // Each look-up of a name in a world checks every table for changes, so all are found in one pass.
  std::unordered_map<Name, List<Entity>> called;
  probe->each_wired(world, desk.level(), [&](Entity /*sender*/, const Wiring& wiring) {
    for (const Wire& wire : wiring.wires) called.try_emplace(aim_of(world, wire.line).target.name);
  });
  if (called.empty()) return arrows_;
  for (const auto [entity, named] : world.query<Entity, const Named>().in(desk.level())) {
    if (const auto found = called.find(named.name); found != called.end()) found->second.push_back(entity);
  }
  probe->each_wired(world, desk.level(), [&](Entity sender, const Wiring& wiring) {
    const std::optional<Vec2> from = middle_of(world, sender);
    for (const Wire& wire : wiring.wires) {
      const auto [target, input] = aim_of(world, wire.line);
      if (!from || target.kind == script::Target::Kind::self || arrows_.size() >= most_arrows) continue;
      const bool is_plain = target.kind == script::Target::Kind::name && !is_known_late(target) &&
                            linked(world, sender, target.name).empty();
      for (const Entity other : is_plain ? called[target.name] : entities_of(world, sender, target)) {
        if (const std::optional<Vec2> to = other != sender ? middle_of(world, other) : std::nullopt)
          arrows_.push_back({sender, other, wire.output, wire.line, input, *from, *to});
      }
    }
  });
  return arrows_;
}

void Arrows::draw(const Desk& desk, const PanZoom& view, std::pair<Name, Name> lit) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Box shown = view.shown().grown(3 * em() / view.zoom);
  const float shortest = 6 / view.zoom;
  std::vector<Entity> chosen{desk.selection().begin(), desk.selection().end()};
  std::ranges::sort(chosen);
  std::vector<Strong> strong;
  std::size_t drawn = 0;
  for (const Arrow& arrow : of(desk)) {
    if (!shown.overlaps(Box{lower_of(arrow.from, arrow.to), upper_of(arrow.from, arrow.to)}.grown(shortest))) continue;
    if (length_squared(arrow.to - arrow.from) < shortest * shortest) continue;
    if (std::ranges::binary_search(chosen, arrow.sender) || std::ranges::binary_search(chosen, arrow.target)) {
      const bool goes_out = std::ranges::binary_search(chosen, arrow.sender);
      const bool is_lit = goes_out && std::pair{arrow.output, arrow.line} == lit;
      if (strong.size() < most_drawn)
        strong.push_back({&arrow, is_lit ? Color{} : goes_out ? ink::accent : ink::info, is_lit});
    } else if (++drawn <= most_drawn) {
      Curve{view, arrow.from, arrow.to}.draw(list, ink::violet.faded(chosen.empty() ? 0.75F : 0.4F), 1.5F);
    }
  }
  for (const bool is_on_top : {false, true}) {
    for (const auto& [arrow, color, is_lit] : strong) {
      if (is_lit != is_on_top) continue;
      const Curve curve{view, arrow->from, arrow->to};
      curve.draw(list, color, strong.size() > 8 ? 1.8F : 2.5F);
      mark(concat("arrow ", arrow->line), Box::around(curve.at(0.5F), {4, 4}));
    }
  }
  draw_labels(list, view, std::move(strong));
  if (!desk.is_playing()) return;
  for (const Spark& spark : sparks_in(desk.world(), desk.level())) draw_spark(list, desk.world(), view, spark);
}

}  // namespace orrery::editor::wires
