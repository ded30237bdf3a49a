#pragma once

#include "orrery/rpg/formulas.hpp"
#include "orrery/rpg/traits.hpp"
#include "orrery/scene/transform.hpp"

namespace orrery::rpg {

/// The feature that all the others rest on: actors, with their stats, traits, races, classes and factions.
void stats(Game& game);

/// It starts full, unless `points` is given. `most` is the stat `max_health`.
struct Health {
  float points = 0, most = 0;
};
ORRERY_DESCRIBE((Health, seen_by(Audience::everyone)), (points, range(0, 1e9), precision(0.25)), most);

struct Mana {
  float points = 0, most = 0;
};
ORRERY_DESCRIBE((Mana, seen_by(Audience::owner)), (points, range(0, 1e9)), most);

enum class Peace : std::uint8_t { usual, safe, arena };
ORRERY_DESCRIBE(Peace, usual, safe, arena);

/// To read: what each tick needs to know of an actor. `refresh` keeps it.
struct Bearing {
  Ref<kind::faction> faction;
  std::uint64_t hurt_tick = 0, hitting_tick = 0;  ///< 1 more than when it last took and dealt damage.
  Entity attacker;                                ///< The latest to hurt it.
  float pace = 1;
  Timer busy;  ///< The delay of its latest action. It starts no other meanwhile.
  float busy_pace = 1;
  std::uint16_t acts = 0;  ///< A bit for each Act.
  bool is_ready = false;   ///< False until its first refresh.
  Peace peace = Peace::usual;

  bool can(Act act) const { return (acts >> static_cast<unsigned>(act) & 1U) != 0; }
};
ORRERY_DESCRIBE((Bearing, seen_by(Audience::owner)), (faction, seen_by(Audience::everyone)), hurt_tick, hitting_tick,
                attacker, pace, busy, busy_pace, acts, is_ready, (peace, seen_by(Audience::everyone)));

struct StatValue {
  Ref<kind::stat> stat;
  float value = 0;
};
ORRERY_DESCRIBE(StatValue, stat, (value, range(-1e9, 1e9)));

/// Whatever has stats: a hero, a monster, or a crate that burns. It needs a Collider to be struck.
struct Actor {
  using Needs = Components<Transform, Health, Mana, Bearing>;

  Ref<kind::race> race;
  Ref<kind::actor_class> class_name;  ///< Files may say `class`.
  Ref<kind::faction> faction;         ///< In place of its race's or class's.
  std::int32_t level = 1;
  double experience = 0;  ///< Towards the next level.
  List<StatValue> stats;  ///< In place of their bases.
  List<Ref<kind::trait>> traits;
  List<Ref<kind::ability>> spells;
};
ORRERY_DESCRIBE((Actor, seen_by(Audience::owner)), (race, seen_by(Audience::everyone)),
                (class_name, was("class"), seen_by(Audience::everyone)), faction,
                (level, range(1, 1e6), seen_by(Audience::everyone)), (experience, range(0, 1e15)), stats, traits,
                spells);

/// It can do nothing, and nothing strikes it.
struct Dead {
  Timer left;  ///< Until it respawns or is destroyed.
  bool had_brain = false, was_animated = false;
};
ORRERY_DESCRIBE((Dead, seen_by(Audience::everyone)), (left, seen_by(Audience::owner)),
                (had_brain, seen_by(Audience::server)), (was_animated, seen_by(Audience::server)));

/// The traits that an actor has now, and what follows from them. Make one where it is needed: it is cheap, and holds no
/// reference into the world. That of an entity that is no Actor has only the stats' bases.
class Sheet {
 public:
  /// Where a trait comes from. Of two that disagree, the one of the later rank wins, or else the one added later.
  enum class Rank : std::uint8_t { nature, gear, status, style };

  struct Source {
    const Trait* trait = nullptr;
    Rank rank = Rank::nature;
    Name tag;            ///< The slot of a worn item, or a status's name.
    Name point;          ///< For its accessories that name none.
    float strength = 1;  ///< It scales `add`, `multiply` and `resists`.
    Entity model;        ///< Whom it makes the actor look like.
    std::int32_t parent = -1;
  };

  Sheet(const World& world, Entity entity);

  float stat(Name name) const;
  float resistance(Ref<kind::damage> type) const;
  /// A bit for each Act.
  std::uint16_t acts() const;
  bool can(Act act) const { return (acts() >> static_cast<unsigned>(act) & 1U) != 0; }
  Ref<kind::faction> faction() const;
  bool has_trait(Name trait) const;
  /// The abilities that it knows at its level, each once.
  List<Ref<kind::ability>> spells() const;

  /// Visits `(const Source&)` for each whose `when` holds, in the order added. `wanted(const Trait&)` saves asking that
  /// of others.
  template <class Wanted, class Visit>
  void each(Wanted wanted, Visit visit) const {
    for (std::size_t i = 0; i < count_; ++i) {
      if (wanted(*at(i).trait) && is_active(at(i))) visit(at(i));
    }
  }
  /// The last such of the highest rank, or null.
  template <class Wanted>
  const Source* foremost(Wanted wanted) const {
    const Source* best = nullptr;
    each(wanted, [&](const Source& source) { best = !best || source.rank >= best->rank ? &source : best; });
    return best;
  }
  /// Runs one of the scripts of each, such as `&Trait::on_hurt`.
  void perform_each(World& world, Script Trait::* script, const Occasion& occasion) const;

  /// For `add_trait_source`, or to see what something would do. The traits that it names come too.
  void add(const Source& source);
  /// Takes out those with that tag, as if an item were taken off.
  void remove(Name tag);

  const World& world() const { return *world_; }
  const Rules& rules() const { return *rules_; }
  Entity entity() const { return entity_; }

 private:
  static constexpr std::size_t few = 8;

  const Source& at(std::size_t index) const { return index < few ? first_[index] : rest_[index - few]; }
  bool is_active(const Source& source) const;
  float value_of(const Amount& amount) const;

  const World* world_;
  const Rules* rules_;
  Entity entity_;
  std::size_t count_ = 0;
  std::array<Source, few> first_;
  std::vector<Source> rest_;
};

/// Has `gather` add its traits to each Sheet, as equipment and statuses do. It must only read.
void add_trait_source(Game& game, Sheet::Rank rank, void (*gather)(Sheet& sheet));

/// A Fault if there is no such stat.
float stat(const World& world, Entity actor, Name name);

/// Brings an actor's Health, Mana, Bearing and look up to date, and fires Refreshed. Call it after changing what gives
/// it traits. The engine also does so twice a second, so formulas that read anything else are no later than that.
void refresh(World& world, Entity actor);
/// Refreshes an actor that is new. It returns whether the entity is an actor.
bool ready(World& world, Entity entity);

/// An event. A listener must not destroy the actor.
struct Refreshed {
  const Sheet& sheet;
  bool is_first;
};

bool is_alive(const World& world, Entity actor);
/// Whether it can do that now. The dead can do nothing.
bool can(const World& world, Entity actor, Act act);
/// Whether it is in the delay of an action.
bool is_busy(const World& world, Entity actor);
/// Starts such a delay, in which it moves at `pace` times its speed.
void occupy(World& world, Entity actor, float seconds, float pace);

enum class Stance : std::uint8_t { neutral, ally, foe };
/// By their factions. An actor is its own ally, and players in an arena are foes.
Stance stance_between(const World& world, Entity a, Entity b);

/// Whom something affects.
enum class Sides : std::uint8_t {
  foes,  ///< And whatever has no faction, such as a crate. To something that has none itself, all others.
  allies,
  others,
  all,
};
ORRERY_DESCRIBE(Sides, foes, allies, others, all);
/// Whether `target` is a living actor that can be hit, and is on those sides as `source` sees it.
/// `faction` counts in place of the source's own if that is no actor, or is gone.
bool is_among(const World& world, Entity source, Entity target, Sides sides, Ref<kind::faction> faction = {});
/// Whether they are two, and one of them is in a safe zone.
bool is_sheltered(const World& world, Entity source, Entity target);

}  // namespace orrery::rpg
