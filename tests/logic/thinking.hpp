#pragma once

#include "content/fixture.hpp"
#include "orrery/logic/trees.hpp"
#include "wired.hpp"

namespace orrery::test {

/// A game with the stock leaves and `<work job="a" ticks="2" fails="true"/>`, which notes "a" as it starts and
/// "a halted" if it is.
class Thinking : public InFolder {
 public:
  Thinking();

  /// Writes a file whose main tree is `nodes`, with `more` beside it. Its nodes start on line 2.
  Name write_tree(std::string_view nodes, std::string_view more = {});
  Entity agent(std::string_view nodes, std::string_view more = {});
  /// Runs the tree until it ends. It gives the notes of each tick with | between, and then the result.
  std::string story(std::string_view nodes, std::string_view more = {});
  std::string refusal(std::string_view nodes, std::string_view more = {}) { return errors_in(write_tree(nodes, more)); }
  std::vector<std::string> run(int ticks);

  World world{game};

 private:
  int trees_written_ = 0;
};

}  // namespace orrery::test
