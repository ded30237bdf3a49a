#include "driver.hpp"

#include <SDL_stdinc.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "orrery/app/run.hpp"
#include "orrery/app/stock/stock.hpp"

namespace orrery::test {
namespace {

namespace fs = std::filesystem;

template <class Run>
EditorTest::Outcome captured(const std::vector<std::string>& arguments, Run run) {
  std::vector<const char*> words{"orrery"};
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int status = run(static_cast<int>(words.size()), words.data());
  std::string out = testing::internal::GetCapturedStdout();
  // A script's failures are printed there too.
  if (testing::Test::HasFailure()) std::fputs(out.c_str(), stdout);
  return {status, out, testing::internal::GetCapturedStderr()};
}

}  // namespace

EditorTest::EditorTest() {
  fs::create_directory(project);
  SDL_setenv("ORRERY_DATA", (folder / "data").c_str(), 1);
  SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
}

EditorTest::Outcome EditorTest::run_stock(const Arguments& arguments, const Script& script) {
  const auto run = [&](int count, const char* const* words) { return app::run_stock(count, words, driven_by(script)); };
  return captured(arguments, run);
}

EditorTest::Outcome EditorTest::run_game(Game& game, const View& view, const Arguments& arguments,
                                         const Script& script) {
  const auto run = [&](int count, const char* const* words) {
    return app::run_game(game, {.view = &view, .open_tools = driven_by(script), .argc = count, .argv = words});
  };
  return captured(arguments, run);
}

void EditorTest::edit(const Script& script, const Arguments& more) {
  Arguments arguments{"edit", project};
  arguments.insert(arguments.end(), more.begin(), more.end());
  const Outcome outcome = run_stock(arguments, script);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

void EditorTest::copy_example(const std::string& name) {
  fs::copy(fs::path{EXAMPLES_FOLDER} / name / "assets", project, fs::copy_options::recursive);
}

void EditorTest::write(const std::string& file, std::string_view text) const {
  const fs::path path = fs::path{project} / file;
  fs::create_directories(path.parent_path());
  std::ofstream{path, std::ios::binary} << text;
}

std::string EditorTest::read(const std::string& file) const {
  return (std::ostringstream{} << std::ifstream{fs::path{project} / file, std::ios::binary}.rdbuf()).str();
}

}  // namespace orrery::test
