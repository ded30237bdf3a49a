#include <bit>

#include "orrery/core/reflect.hpp"
#include "orrery/core/sort.hpp"
#include "orrery/logic/detail/navigation/walker.hpp"
#include "orrery/world/world.hpp"

namespace orrery::nav {
namespace {

/// What any search counts as, besides its own steps.
constexpr std::uint64_t steps_of_a_request = 32;

struct Request {
  Walker* walker = nullptr;  ///< Null once it has had its turn.
  Vec2 goal;                 ///< Of its middle.
};

struct Answer {
  std::optional<std::uint64_t> question;
  std::uint64_t steps = 0;
  Path path;
};

std::uint64_t hash_of(const Traveller& traveller) {
  std::uint64_t hash = mix(hash_value(traveller.size), std::uint64_t{traveller.layers} << 32 | traveller.mask);
  for (const GroundCost& cost : traveller.costs) hash = mix(hash, hash_value(cost));
  return mix(mix(hash, traveller.is_round), traveller.flies);
}

/// What it charges depends on the state alone: a path or a flow field that the cache holds is paid for all the same.
class SearchQueue {
 public:
  /// Returns the steps spent, which pass the allowance by at most one search.
  std::uint64_t serve(Terrain& terrain, std::span<Walker> walkers, std::uint64_t allowance) {
    requests_.clear();
    for (Walker& walker : walkers) {
      if (walker.journey.turn != 0) requests_.push_back({&walker, walker.journey.sought + walker.offset});
    }
    sort_by(requests_, [](const Request& request) { return request.walker->journey.turn; });
    std::uint64_t spent = 0;
    for (std::size_t index = 0; index < requests_.size() && spent < allowance; ++index) {
      if (requests_[index].walker)
        spent += serve_first(terrain, std::span{requests_}.subspan(index), allowance - spent);
    }
    return spent;
  }

 private:
  std::uint64_t serve_first(Terrain& terrain, std::span<Request> requests, std::uint64_t allowance) {
    Walker& first = *requests.front().walker;
    describe_traveller(terrain.world(), first.entity, traveller_);
    Router router{terrain, traveller_};
    const Vec2 goal = requests.front().goal;
    const std::optional<Int2> node =
        gather_party(router, requests) ? router.node_for(goal, first.position + first.offset) : std::nullopt;
    if (node) {
      serve_party(terrain, router, *node, allowance);
    } else {
      search_alone(terrain, router, first, goal);
    }
    return router.steps;
  }

  /// A rollback asks most of its questions again, so the latest answers are kept.
  void search_alone(const Terrain& terrain, Router& router, Walker& walker, Vec2 goal) {
    const Vec2 from = walker.position + walker.offset;
    const std::uint64_t ends = mix(std::bit_cast<std::uint64_t>(from), std::bit_cast<std::uint64_t>(goal));
    const std::uint64_t ground = mix(terrain.seal(), terrain.content_stamp());
    const std::uint64_t question = mix(mix(ends, ground), hash_of(traveller_) + walker.takes_nearest());
    Answer& answer = answers_[question % answers_.size()];
    if (answer.question != question) {
      const std::uint64_t before = router.steps;
      answer.question.reset();
      router.search(from, goal, true, walker.takes_nearest(), answer.path);
      answer.steps = std::exchange(router.steps, before) - before;
      answer.question = question;
    }
    router.steps += steps_of_a_request + answer.steps;
    walker.set_out(answer.path);
  }

  /// Finds those who are like the first and share its goal. Returns whether a flow field is likely to be less work.
  bool gather_party(Router& router, std::span<Request> requests) {
    const Lattice& lattice = router.chart.plan.lattice;
    const Vec2 goal = requests.front().goal;
    party_.clear();
    float furthest = 0, apart = 0;
    bool has_begun = false;
    router.steps += requests.size() / 32;
    for (Request& request : requests) {
      if (request.goal != goal || !request.walker || !is_alike(request.walker->traveller())) continue;
      party_.push_back(&request);
      const float nodes = length((request.walker->position + request.walker->offset - goal) / lattice.spacing);
      furthest = math::max(furthest, nodes);
      apart += 4 * nodes;
      has_begun = has_begun || request.walker->journey.field_steps != 0;
    }
    router.steps += party_.size() / 4;
    const float together = math::min(2 * furthest * furthest, static_cast<float>(lattice.count()) / 2);
    return has_begun || (party_.size() >= 4 && together <= apart);
  }

  bool is_alike(const Traveller& other) const {
    return other.size == traveller_.size && other.is_round == traveller_.is_round && other.flies == traveller_.flies &&
           other.layers == traveller_.layers && other.mask == traveller_.mask && other.costs == traveller_.costs;
  }

  /// A field that takes longer than the allowance is paid for over several ticks.
  void serve_party(const Terrain& terrain, Router& router, Int2 goal, std::uint64_t allowance) {
    const Floor& floor = router.chart.floor();
    FlowField& field = router.chart.field_to(goal);
    std::uint64_t paid = 0;
    for (const Request* request : party_) paid = math::max<std::uint64_t>(paid, request->walker->journey.field_steps);

    for (const Request* request : party_) {
      if (router.steps >= allowance && request != party_.front()) break;
      Walker& walker = *request->walker;
      const Vec2 from = walker.position + walker.offset;
      path_.points.clear();
      if (const std::optional<Int2> start = router.node_for(from)) {
        const std::uint64_t limit = paid + allowance - math::min(router.steps, allowance - 1);
        const std::optional<std::uint32_t> needed = field.spread_to(floor, *start, limit);
        const std::uint64_t spread = math::max<std::uint64_t>(paid, needed ? *needed : limit);
        router.steps += spread - std::exchange(paid, spread);
        if (!needed) break;
        router.follow(field, *start, from, request->goal, path_);
      }
      router.steps += steps_of_a_request;
      if (!path_ && walker.takes_nearest()) {
        search_alone(terrain, router, walker, request->goal);
      } else {
        walker.set_out(path_);
      }
    }
    for (Request* request : party_) {
      Journey& journey = std::exchange(request->walker, nullptr)->journey;
      if (journey.turn != 0)
        journey.field_steps = static_cast<std::uint32_t>(math::min<std::uint64_t>(paid, most_nodes));
    }
  }

  std::vector<Request> requests_;
  std::vector<Request*> party_;
  Traveller traveller_;
  Path path_;
  std::vector<Answer> answers_ = std::vector<Answer>(4096);
};

}  // namespace

void serve_searches(World& world, Terrain& terrain, std::span<Walker> walkers) {
  const Level level = terrain.level();
  const std::uint64_t budget = math::max(world.get<NavigationSettings>(level).budget, 1U);
  const std::uint64_t debt = world.get<SearchDebt>(level).steps;
  const std::uint64_t owed =
      debt + (debt < budget ? world.cache<SearchQueue>().serve(terrain, walkers, budget - debt) : 0);
  if (const std::uint64_t left = owed - math::min(owed, budget); left != debt)
    world.edit<SearchDebt>(level).steps = left;
}

}  // namespace orrery::nav
