#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "archive/scratch_folder.hpp"
#include "orrery/render/view.hpp"
#include "window_driver.hpp"

namespace orrery::test {

/// Has a project folder that starts empty, and a data folder of its own.
class EditorTest : public testing::Test {
 public:
  struct Outcome {
    int status;
    std::string out, err;
  };

 protected:
  using Script = std::function<void(Driver&)>;
  using Arguments = std::vector<std::string>;

  EditorTest();

  /// Runs `orrery edit PROJECT`, which gives an empty folder its first map. The script has the window, and the editor
  /// then ends as if it were killed, with nothing saved.
  void edit(const Script& script, const Arguments& more = {});
  /// Runs the stock program, or a game, with these arguments. The script gets any editor that opens.
  static Outcome run_stock(const Arguments& arguments, const Script& script = {});
  static Outcome run_game(Game& game, const View& view, const Arguments& arguments, const Script& script);

  void start_project() { ASSERT_EQ(run_stock({"edit", project, "--headless"}).status, 0); }
  void copy_example(const std::string& name);
  void write(const std::string& file, std::string_view text) const;
  std::string read(const std::string& file) const;

  ScratchFolder folder;
  std::string project = folder / "project";
};

}  // namespace orrery::test
