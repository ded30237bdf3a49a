#include "orrery/rpg/formulas.hpp"

#include "orrery/rpg/detail/rule_setup.hpp"

namespace orrery::rpg {
namespace {

/// The bare names of a formula.
class Words final : public Locals {
 public:
  Words(const World& world, const Occasion& occasion, const Sheet* sheet)
      : world_(world), occasion_(occasion), sheet_(sheet) {}

  Datum get(std::uint32_t slot) const override {
    const Entity owner = occasion_.owner;
    if (slot > static_cast<std::uint32_t>(Fact::target)) {
      const Name stat = rules_of(world_).words()[slot];
      return Datum::of(sheet_ ? sheet_->stat(stat) : Sheet{world_, owner}.stat(stat));
    }
    const Health health = of<Health>(owner);
    switch (static_cast<Fact>(slot)) {
      case Fact::level: return Datum::of(world_.has<Actor>(owner) ? world_.get<Actor>(owner).level : 1);
      case Fact::health: return Datum::of(health.points);
      case Fact::mana: return Datum::of(of<Mana>(owner).points);
      case Fact::health_share: return Datum::of(health.most > 0 ? health.points / health.most : 1);
      case Fact::since_hurt: return since(of<Bearing>(owner).hurt_tick);
      case Fact::since_hitting: return since(of<Bearing>(owner).hitting_tick);
      case Fact::aim: return Datum::of(occasion_.aim.to);
      case Fact::aim_from: return Datum::of(occasion_.aim.from);
      case Fact::target: break;
    }
    return Datum::of(occasion_.aim.target);
  }
  /// The loader refuses any formula that would.
  void set(std::uint32_t /*slot*/, Datum /*value*/) override {}

  /// `scope` must not outlive this.
  void enter(Scope& scope) {
    scope.caller = occasion_.caller;
    scope.value = &value_;
    scope.locals = this;
  }

 private:
  template <class T>
  T of(Entity entity) const {
    const T* found = world_.find<T>(entity);
    return found ? *found : T{};
  }
  Datum since(std::uint64_t tick_after) const {
    return Datum::of(tick_after == 0 ? 1e9F : static_cast<float>(world_.tick() + 1 - tick_after) * world_.dt());
  }

  const World& world_;
  const Occasion& occasion_;
  const Sheet* sheet_;
  Datum value_ = Datum::of(occasion_.value);
};

/// Scratch memory, which holds nothing once the outermost formula or script has ended.
struct Nesting {
  std::uint32_t depth = 0, count = 0;
  bool is_cut = false;
};

class Nested {
 public:
  Nested(const Scope& scope, Name source) : nesting_(scope.world.cache<Nesting>()) {
    constexpr std::uint32_t deepest = 64, most = 100'000;
    if ((++nesting_.depth > deepest || ++nesting_.count > most) && !std::exchange(nesting_.is_cut, true))
      report(scope, {.message = concat("the rule \"", source, "\" leads back to itself without end, and was stopped")});
  }
  Nested(const Nested&) = delete;
  ~Nested() {
    if (--nesting_.depth == 0) nesting_ = {};
  }
  bool is_cut() const { return nesting_.is_cut; }

 private:
  Nesting& nesting_;
};

Datum work_out(const Rules::Formula& formula, Name source, Scope scope, const Occasion& occasion, const Sheet* sheet) {
  const Nested nested{scope, source};
  Words words{scope.world, occasion, sheet};
  words.enter(scope);
  return nested.is_cut() ? Datum{} : formula.expression.evaluate(scope);
}

template <class AnyWorld>
float number_of(AnyWorld& world, Name source, const Occasion& occasion, float otherwise, const Sheet* sheet = nullptr) {
  if (source.empty()) return otherwise;
  const Rules::Formula& formula = (sheet ? sheet->rules() : rules_of(world)).formula(source);
  if (formula.constant) return *formula.constant;
  const Datum result = work_out(formula, source, {world, occasion.self, occasion.activator}, occasion, sheet);
  return result.kind == DatumKind::number ? static_cast<float>(math::clamp(result.number, -1e9, 1e9))
                                          : static_cast<float>(result.is_true());
}

/// Returns whether the script goes on.
bool obey(const script::Order& order, const Scope& scope, Entity aimed_at) {
  static const Name target = "target", player = "player", take = "take", invoke = "invoke";
  const script::Target& whom = order.target();
  const bool is_vital = order.input() == take || order.input() == invoke;
  if (whom.kind == script::Target::Kind::self && !is_vital) return order.start(scope), true;
  const List<Entity> targets = whom.name == target ? List<Entity>{aimed_at} : order.targets(scope);
  if (targets.empty() && whom.kind == script::Target::Kind::name && !whom.may_be_missing && whom.name != player)
    report(scope, {.message = concat("a rule calls ", whom.name, '.', order.input(),
                                     ", but the level has nothing of that name")});
  bool has_done = false;
  for (const Entity entity : targets) {
    for (BoundAction& action : scope.world.alive(entity) ? order.bind(entity, scope) : List<BoundAction>{}) {
      if (scope.world.alive(entity))
        has_done |= start_action(*scope.changes, std::move(action), entity, scope.activator).status != Status::failure;
    }
  }
  return has_done || !is_vital;
}

}  // namespace

float amount_of(const World& world, const Amount& amount, const Occasion& occasion, float otherwise) {
  return number_of(world, amount.source, occasion, otherwise);
}

float roll(World& world, const Amount& amount, const Occasion& occasion, float otherwise) {
  return number_of(world, amount.source, occasion, otherwise);
}

float amount_on(const Sheet& sheet, Name source, float otherwise) {
  return number_of(sheet.world(), source, Occasion::of(sheet.entity()), otherwise, &sheet);
}

bool passes(const World& world, const Test& test, const Occasion& occasion) {
  return number_of(world, test.source, occasion, 1) != 0;
}

bool perform(World& world, const Script& script, const Occasion& occasion) {
  if (script.lines.empty()) return true;
  Scope scope{world, occasion.self, occasion.activator};
  const Nested nested{scope, script.lines[0]};
  Words words{world, occasion, nullptr};
  words.enter(scope);
  for (const Name source : script.lines) {
    for (const script::Connection& line : rules_of(world).lines(source)) {
      if (nested.is_cut() || (!line.condition.empty() && !line.condition.test(scope))) continue;
      if (!line.order) {
        line.statement.evaluate(scope);
      } else if (!obey(*line.order, scope, occasion.aim.target)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace orrery::rpg
