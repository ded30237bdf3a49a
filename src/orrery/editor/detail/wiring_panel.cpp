#include <imgui.h>

#include <algorithm>
#include <charconv>

#include "orrery/core/reflect.hpp"
#include "orrery/editor/detail/logic/forms.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/editor/detail/wire_arrows.hpp"
#include "orrery/editor/detail/wire_lines.hpp"

namespace orrery::editor {
namespace wires {
namespace {

constexpr std::size_t most_listed = 100;

/// The wire that is in the form. It is written to the map whenever it is whole and valid.
struct Draft {
  std::optional<Row> written;  ///< As the map has it.
  Name output;
  Offer target;
  script::WireText text;
  bool is_statement = false;
  std::string fault{};
};

std::string when_of(const script::WireText& wire) {
  const std::string clauses =
      to_string(script::WireText{.delay = wire.delay, .times = wire.times, .condition = wire.condition});
  return clauses.empty() ? clauses : clauses.substr(1);
}

/// An empty field stands for any number of times, which is 0.
std::optional<std::uint32_t> limit_in(std::string_view typed) {
  if (typed.empty() || typed == "once") return typed.empty() ? 0 : 1;
  std::uint32_t number = 0;
  const char* end = std::from_chars(typed.data(), typed.data() + typed.size(), number).ptr;
  return number > 0 && end == typed.data() + typed.size() ? std::optional{number} : std::nullopt;
}

bool begin_table(const char* id, std::initializer_list<const char*> columns) {
  constexpr ImGuiTableFlags flags =
      ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_PadOuterX;
  if (!ImGui::BeginTable(id, static_cast<int>(columns.size()), flags)) return false;
  ImGui::TableNextRow();
  for (const char* column : columns) {
    ImGui::TableNextColumn();
    text(column, ink::dim);
  }
  return true;
}

/// Starts a row of a table that is pressed as a whole, and leaves the cursor in its first cell.
bool table_row(std::string_view name, bool is_selected, int lines) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  const ImVec2 start = ImGui::GetCursorPos();
  const float height =
      static_cast<float>(lines) * ImGui::GetTextLineHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y;
  mark(name, Box::at(vec(ImGui::GetCursorScreenPos()), {ImGui::GetContentRegionAvail().x, height}));
  const bool is_pressed = ImGui::Selectable("##row", is_selected, ImGuiSelectableFlags_SpanAllColumns, {0, height});
  if (name.size() > 32) tip(name);
  ImGui::SetCursorPos(start);
  return is_pressed;
}

class WiringPanel : public Panel {
 public:
  explicit WiringPanel(Desk& desk) : Panel("Wiring", Dock::right) {
    if (desk.game.content.find<script::WireProbe>({})) desk.game.add(note_signals);
  }

  void draw(Desk& desk) override {
    if (!desk.game.content.find<script::WireProbe>({}))
      return hint("This game has no wiring. It comes with game.add(logic).");
    const Entity entity = desk.selected();
    follow(desk, entity);
    if (!desk.world().alive(entity)) {
      return hint(
          concat("Select an object to see its wires. This level has ", arrows_.of(desk).size(), " between objects."));
    }
    heading(desk.label_of(entity));
    list_outgoing(desk, entity);
    if (draft_) show_form(desk, entity);
    list_incoming(desk, entity);
  }

  void draw_over_scene(Desk& desk, const PanZoom& view) override {
    if (!desk.overlays.wires) return;
    const Row* open = draft_ && draft_->written ? &*draft_->written : nullptr;
    arrows_.draw(desk, view, open ? std::pair{open->output, Name{open->line}} : std::pair<Name, Name>{});
  }

 private:
  /// The draft outlasts edits, after which the object is another entity.
  void follow(const Desk& desk, Entity entity) {
    const World& world = desk.world();
    const auto* object = world.find<MapObject>(entity);
    const std::tuple owner{object ? object->map : Name{}, object ? object->id : 0, object ? Entity{} : entity};
    const bool is_other = std::exchange(owner_, owner) != owner;
    if (is_other || (draft_ && draft_->written && files_revision_ != desk.files.revision())) draft_.reset();
    if (!is_other && std::exchange(revision_, desk.world_revision()) == desk.world_revision()) return;
    outputs_ = world.alive(entity) ? outputs_for(world, entity) : std::vector<Offer>{};
    const Wiring* wiring = world.content().find<script::WireProbe>({})->wiring_of(world, entity);
    const std::uint64_t state = mix(wiring ? hash_value(*wiring) : 0, world.content().revision());
    if (std::exchange(rows_state_, state) != state || is_other) rows_ = rows_of(world, entity);
    if (draft_ && draft_->target.entity && !desk.is_playing()) draft_->target = {};
  }

  void list_outgoing(Desk& desk, Entity entity) {
    if (!rows_.empty() && begin_table("wires", {"Output", "Target", "Input"})) {
      for (int id = 0; const Row& wire : rows_) {
        ImGui::PushID(id++);
        show_row(desk, wire);
        ImGui::PopID();
      }
      ImGui::EndTable();
    }
    if (outputs_.empty()) return hint("It has no outputs. Give it a part that has, such as a Trigger or a Switch.");
    if (!desk.world().has<MapObject>(entity)) return hint("Only a map's objects are wired here.");
    if (button("Add a wire", "Connects one of its outputs to an input.")) {
      draft_ = Draft{.output = draft_ ? draft_->output : Name{outputs_.front().value}};
    }
  }

  void show_row(Desk& desk, const Row& wire) {
    const script::WireText& parts = wire.text;
    const std::string when = when_of(parts);
    const std::string source = wire.place          ? ""
                               : wire.file.empty() ? "from elsewhere"
                                                   : concat(wire.file.view().substr(wire.file.view().rfind('/') + 1));
    const bool is_open = draft_ && draft_->written && draft_->written->output == wire.output && wire.place &&
                         draft_->written->place == wire.place;
    if (table_row(concat(wire.output, ": ", wire.line), is_open, when.empty() && source.empty() ? 1 : 2)) {
      draft_.reset();
      if (!wire.file.empty()) desk.open(wire.file, wire.line_in_file);
      if (wire.place && !is_open) open_form(desk, wire);
    }
    const Color color = wire.place ? ink::text : ink::dim;
    text(wire.output.view(), wire.place ? ink::accent : ink::dim);
    if (!source.empty()) text(source, ink::violet);
    // A statement and the clauses run on over the last column.
    ImGui::TableNextColumn();
    const Vec2 start = vec(ImGui::GetCursorScreenPos());
    if (parts.statement.empty()) text(parts.target.empty() ? "self" : parts.target, color);
    ImGui::TableNextColumn();
    if (parts.statement.empty())
      text(to_string(script::WireText{.input = parts.input, .arguments = parts.arguments}), color);
    const ImVec2 window = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
    ImGui::PushClipRect(window, {window.x + size.x, window.y + size.y}, false);
    write(*ImGui::GetWindowDrawList(), parts.statement, start, color);
    write(*ImGui::GetWindowDrawList(), when, start + Vec2{0, ImGui::GetTextLineHeightWithSpacing()}, ink::dim);
    ImGui::PopClipRect();
  }

  void open_form(const Desk& desk, const Row& wire) {
    draft_ = Draft{wire,
                   wire.output,
                   {wire.text.target.empty() ? "self" : wire.text.target},
                   wire.text,
                   !wire.text.statement.empty()};
    files_revision_ = desk.files.revision();
  }

  /// The offers are made as the list opens.
  std::optional<Offer> offer(std::string_view name, std::string_view shown,
                             const std::function<std::vector<Offer>()>& make, std::string_view about_typed = {}) {
    const auto list = [&] {
      offers_ = make();
      std::vector<Option> options;
      options.reserve(offers_.size());
      for (const Offer& each : offers_) options.push_back({each.value, without_markdown(each.about)});
      return options;
    };
    const std::optional<std::string> chosen = choose_described(name, shown, list, about_typed);
    if (!chosen) return std::nullopt;
    const auto found = std::ranges::find(offers_, *chosen, &Offer::value);
    return found != offers_.end() ? *found : Offer{*chosen};
  }

  void show_form(Desk& desk, Entity entity) {
    const World& world = desk.world();
    Draft& draft = *draft_;
    bool has_changed = std::exchange(has_picked_, false);
    heading(draft.written ? "Wire" : "New wire");
    form_label("Output");
    if (const auto output = offer("Output", draft.output.view(), [&] { return outputs_; })) {
      draft.output = output->value;
      has_changed = true;
    }
    form_label("Target");
    ImGui::SetNextItemWidth(-3.4F * em());
    if (const auto target = offer(
            "Target", draft.target.value, [&] { return targets_for(world, entity); },
            "As typed: lamp* for many, rat? for one that comes later")) {
      aim(world, entity, *target);
      has_changed = true;
    }
    ImGui::SameLine();
    if (button("Pick", "Then click the target in the scene.")) pick(desk);
    if (!draft.target.value.empty()) has_changed |= show_action(world, entity);
    if (has_changed) commit(desk, entity);

    if (!draft.fault.empty()) {
      hint(concat("Not written: ", draft.fault), ink::bad);
      mark("Not written");
    }
    ImGui::Spacing();
    const bool is_done = button(draft.written ? "Done" : "Cancel");
    if (draft.written) ImGui::SameLine();
    const bool is_removed = draft.written && button("Remove the wire") &&
                            write_line(desk, entity, draft.written->output, &*draft.written, {});
    if (is_done || is_removed) draft_.reset();
  }

  /// Returns whether the draft has changed.
  bool show_action(const World& world, Entity entity) {
    Draft& draft = *draft_;
    script::WireText& wire = draft.text;
    const script::WireText before = wire;
    form_label("Input");
    if (const auto input = offer("Input", draft.is_statement ? setting : wire.input,
                                 [&] { return inputs_for(world, entity, draft.target); })) {
      draft.is_statement = input->value == setting;
      if (input->value != wire.input) wire.arguments.reset();
      wire.input = draft.is_statement ? "" : input->value;
      if (!draft.is_statement) wire.statement.clear();
    }
    const std::string parameters = parameters_of(world, entities_of(world, entity, draft.target), wire.input);
    if (draft.is_statement) {
      form_label("Sets");
      field("Sets", wire.statement, "$keys -= 1");
    } else if (!parameters.empty() || wire.arguments) {
      form_label("Arguments");
      if (std::string given = wire.arguments.value_or(""); field("Arguments", given, parameters.c_str()))
        wire.arguments = given.empty() ? std::nullopt : std::optional{given};
      tip(concat("In order or by name: ", parameters));
    }
    form_label("Delay");
    field("Delay", wire.delay, "seconds, or 200ms");
    form_label("Limit");
    if (std::string times = wire.times == 0 ? "" : concat(wire.times); field("Limit", times, "any number of times")) {
      const std::optional<std::uint32_t> limit = limit_in(times);
      wire.times = limit.value_or(wire.times);
      draft.fault = limit ? "" : "a limit is a whole number, from 1 up";
    }
    form_label("Condition");
    field("Condition", wire.condition, "such as $keys > 0");
    return wire != before;
  }

  /// An input that the new target lacks is dropped.
  void aim(const World& world, Entity entity, const Offer& target) {
    Draft& draft = *draft_;
    draft.target = target;
    draft.text.target = target.value == "self" ? "" : target.value;
    const std::string_view input = draft.is_statement ? setting : draft.text.input;
    if (std::ranges::count(inputs_for(world, entity, target), input, &Offer::value) > 0) return;
    draft.is_statement = false;
    draft.text.input.clear();
    draft.text.statement.clear();
  }

  void pick(Desk& desk) {
    desk.say("Click the target in the scene.");
    desk.pick([this, &desk](Entity other) {
      if (!draft_ || !desk.world().alive(other) || !desk.world().alive(desk.selected())) return;
      const Result<Offer> target = target_for(desk.world(), desk.selected(), other);
      if (!target) return desk.complain(target.errors());
      aim(desk.world(), desk.selected(), *target);
      has_picked_ = true;
    });
  }

  bool write_line(Desk& desk, Entity entity, Name output, const Row* old, std::string_view line) {
    const char* label = !old ? "Add a wire" : line.empty() ? "Remove a wire" : "Change a wire";
    const auto make = [&](const edit::MapFile& file) {
      return rewire(file, desk.world(), entity, output, old, line, place_);
    };
    const bool is_written = desk.change_map(label, desk.world().get<MapObject>(entity).map, std::cref(make));
    files_revision_ = desk.files.revision();
    return is_written;
  }

  void commit(Desk& desk, Entity entity) {
    Draft& draft = *draft_;
    const World& world = desk.world();
    draft.fault = draft.written ? "choose an input" : "";
    if (draft.text.input.empty() && draft.text.statement.empty()) return;
    draft.fault = fault_of(world, entity, draft.text, draft.target);
    const std::string line = to_string(draft.text);
    const bool stays = draft.written && draft.written->output == draft.output;
    if (!draft.fault.empty() || (stays && draft.written->text == draft.text)) return;

    if (!write_line(desk, entity, draft.output, stays ? &*draft.written : nullptr, line)) return;
    const Row now{draft.output, line, draft.text, place_};
    if (draft.written && !stays) write_line(desk, entity, draft.written->output, &*draft.written, {});
    if (const auto* unnamed = world.find<MapObject>(std::exchange(draft.target.entity, {}))) {
      desk.change_map("Add a wire", unnamed->map,
                      [&](const edit::MapFile& file) { return file.rename_object(unnamed->id, draft.target.value); });
    }
    files_revision_ = desk.files.revision();
    draft.written = now;
  }

  void list_incoming(Desk& desk, Entity entity) {
    std::vector<Arrows::Arrow> incoming;
    for (const Arrows::Arrow& arrow : arrows_.of(desk)) {
      if (arrow.target == entity && incoming.size() < most_listed) incoming.push_back(arrow);
    }
    if (incoming.empty()) return;
    heading("Incoming");
    if (!begin_table("incoming", {"From", "Output", "Input"})) return;
    for (int id = 0; const Arrows::Arrow& arrow : incoming) {
      ImGui::PushID(id++);
      const std::string sender = desk.label_of(arrow.sender);
      if (table_row(concat(sender, '.', arrow.output, ": ", arrow.line), false, 1)) desk.select(arrow.sender);
      text(sender, ink::info);
      for (const Name word : {arrow.output, arrow.input}) {
        ImGui::TableNextColumn();
        text(word.view());
      }
      ImGui::PopID();
    }
    ImGui::EndTable();
  }

  Arrows arrows_;
  std::tuple<Name, std::uint32_t, Entity> owner_;
  std::uint64_t revision_ = 0, rows_state_ = 0, files_revision_ = 0;
  std::vector<Row> rows_;
  std::vector<Offer> outputs_, offers_;
  std::optional<Draft> draft_;
  std::size_t place_ = 0;  ///< Of the line that was last written.
  bool has_picked_ = false;
};

}  // namespace
}  // namespace wires

std::unique_ptr<Panel> wiring_panel(Desk& desk) { return std::make_unique<wires::WiringPanel>(desk); }

}  // namespace orrery::editor
