#include "orrery/app/stock/talk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "orrery/app/detail/launch.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/content/detail/folder.hpp"
#include "orrery/content/dialogue_files.hpp"
#include "orrery/logic/detail/yarn/markup.hpp"
#include "orrery/logic/detail/yarn/program.hpp"
#include "orrery/logic/detail/yarn/text.hpp"
#include "orrery/scene/file.hpp"

namespace orrery::app {
namespace {

namespace fs = std::filesystem;

Project scripts_at(const std::string& path) {
  if (fs::is_directory(path)) return {path};
  const Project project = *open_project(path);
  if (!has_extension(path, {".yarn", ".yarnproject"})) fail(concat(path, ": it is no .yarn or .yarnproject file"));
  return project;
}

/// Returns the file that was named, as the game knows it.
Name host_scripts(Game& game, const std::string& path) {
  const Project project = scripts_at(path);
  host_dialogue(game, is_foreign_dialogue(path) ? project.start : Name{});
  use_folder(game, project.folder);
  if (game.content.get<yarn::Program>(yarn::piece_name()).nodes.empty()) fail(concat(path, ": it has no Yarn node"));
  return project.start;
}

Name first_node(const Game& game, Name file) {
  const std::vector<yarn::NodeSource>& nodes = game.content.get<yarn::Analysis>(yarn::piece_name()).nodes;
  const auto rank = [&](const yarn::NodeSource& node) { return std::pair{node.file != file, node.title != "Start"}; };
  return std::ranges::min_element(nodes, {}, rank)->title;
}

void require_language(const Game& game, const std::string& language) {
  const std::vector<std::string> languages = dialogue_languages(game.content);
  const std::string wanted = yarn::plain_language(language) + '-';
  const auto serves = [&](const std::string& each) { return wanted.starts_with(yarn::plain_language(each) + '-'); };
  if (language.empty() || std::ranges::any_of(languages, serves)) return;
  std::string known;
  for (const std::string& each : languages) known += ' ' + each;
  fail(concat("there is no translation into ", language, "; the languages are", known));
}

/// Nothing at the end of the input.
std::optional<std::uint32_t> ask(const List<DialogueOption>& options) {
  for (std::string answer; std::fflush(stdout) == 0 && std::getline(std::cin, answer);) {
    for (std::uint32_t index = 0; index < options.size(); ++index) {
      if (answer.ends_with('\r')) answer.pop_back();
      if (options[index].is_available && yarn::trimmed(answer) == concat(index + 1)) return index;
    }
    fmt::print(stderr, "type the number of an option that is available\n");
  }
  return std::nullopt;
}

}  // namespace

void host_if_foreign(Game& game, const std::string& path) {
  if (is_foreign_dialogue(path)) host_dialogue(game, scripts_at(path).start);
}

void talk(Game& game, const Request& request) {
  const Name file = host_scripts(game, request.path);
  require_language(game, request.language);
  const std::string* language = &request.language;
  game.on<yarn::HostCommand>([](World&, const yarn::HostCommand& command) { fmt::print("<<{}>>\n", command.text); });
  game.on<LineShown>([language](World& world, const LineShown& shown) {
    fmt::print("{}\n", wording_of(world.content(), shown.line, *language).text);
  });
  game.on<OptionsShown>([language](World& world, const OptionsShown& shown) {
    for (int number = 0; const auto& [line, is_available] : shown.options)
      fmt::print("  {}. {}{}\n", ++number, wording_of(world.content(), line, *language).text,
                 is_available ? "" : " (not available)");
  });

  World world = game.start({.seed = request.seed.value_or(0)});
  const Entity running = start_dialogue(world, {request.node.empty() ? first_node(game, file) : Name{request.node}});
  TickInput input;
  input.of(Player{}).join = true;
  constexpr int most_lines = 10'000;
  for (int lines = 0; world.alive(running); ++lines) {
    if (lines == most_lines)
      fail(concat(request.path, ": ", most_lines, " lines came with no choice; is there a loop?"));
    game.step(world, input);
    if (!world.alive(running) || continue_dialogue(world, running)) continue;
    const std::optional<std::uint32_t> option = ask(world.get<RunningDialogue>(running).options);
    if (!option) break;
    choose_option(world, running, *option);
    lines = 0;
  }
  std::fflush(stdout);
  fail_on(game.content.take_reports());
}

void write_strings(Game& game, const Request& request) {
  const std::string& output = request.output;
  if (!output.empty() && !has_extension(output, {".csv"}))
    throw WrongUsage{"--output: expected a name that ends in .csv"};
  host_scripts(game, request.path.empty() ? "." : request.path);
  if (output.empty()) return fmt::print("{}", *strings_table(game, request.language));

  const std::string earlier =
      fs::exists(output) ? *content::guarded(output, [&] { return content::Folder{}.read_text(output); }) : "";
  const std::string language = request.language.empty() ? fs::path{output}.stem().string() : request.language;
  const std::string table = *strings_table(game, language, earlier, output);
  fs::create_directories(fs::absolute(output).parent_path());
  fail_on(write_file(output, std::as_bytes(std::span{table})));
}

}  // namespace orrery::app
