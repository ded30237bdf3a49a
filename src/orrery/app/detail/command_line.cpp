#include "orrery/app/detail/command_line.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>

#include "orrery/core/message.hpp"

namespace orrery::app {
namespace {

constexpr int failed = 1, wrong_usage = 2;

/// Plain decimal digits only. CLI11 by itself reads "010" as octal, and wraps "-1" round.
CLI::Validator whole_number(std::uint64_t least, std::uint64_t most = UINT64_MAX) {
  const auto normalise = [least, most](std::string& text) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || number < least || number > most) {
      return concat("expected a whole number from ", least, most == UINT64_MAX ? " up" : concat(" to ", most),
                    " but found \"", text, '"');
    }
    text = concat(number);
    return std::string{};
  };
  return {normalise, ""};
}

/// It keeps a slip of the keyboard from writing a picture over a map.
CLI::Validator png_name() {
  const auto check = [](const std::string& path) {
    return path.ends_with(".png") || path.ends_with(".PNG")
               ? std::string{}
               : concat("expected a name that ends in .png but found \"", path, '"');
  };
  return {check, ""};
}

IntBox area_of(const std::vector<std::int32_t>& numbers) {
  constexpr std::int32_t farthest = 1 << 24;
  const bool in_range = std::ranges::all_of(numbers, [](std::int32_t n) { return n >= -farthest && n <= farthest; });
  if (!in_range || numbers[2] <= 0 || numbers[3] <= 0) {
    throw CLI::ValidationError("--area", concat("expected X,Y,W,H within ", farthest, ", with W and H above 0"));
  }
  return {{numbers[0], numbers[1]}, {numbers[0] + numbers[2], numbers[1] + numbers[3]}};
}

class CommandLine {
 public:
  explicit CommandLine(const Program& program) : program_(program), app_("", program.name) {
    const std::string map = program.is_stock ? " town.tmx" : "";
    app_.set_version_flag("--version", concat(program.name, " ", program.version));
    app_.require_subcommand(0, 1);
    app_.footer(concat("With no command it plays; `", program.name,
                       " run --help` lists the options for that.\nExample: ", program.name, map));

    add_run_options(command(Command::run, "run",
                            "Play. Hold Backspace to rewind; F5 saves, F9 loads, F8 lists the saves",
                            map + " --headless --bot --ticks 600 --save end.save"));
    add_replay_options(
        command(Command::replay, "replay", "Play a recording back, and check its checksums", " run.replay --to 300"));
    add_simulation_options(
        command(Command::synctest, "synctest", "Play with bots, rolling back 8 ticks on every tick and reloading",
                map + " --players 2"),
        "How many ticks to play (600)");
    command(Command::check, "check", "Report everything wrong with a project or a file", " town.tmx")
        .add_option("PATH", request_.path, "A folder or file; by default the game's own folder")
        ->type_name("");
    add_file(command(Command::inspect, "inspect", "Print a save, a replay or serialized data as JSON", " quick.save"),
             "FILE", request_.file, "Any game's file")
        ->required();
    CLI::App& diff = command(Command::diff, "diff", "List what differs between two saves; exits 1 if anything does",
                             " before.save after.save");
    add_file(diff, "A", request_.file, "A save")->required();
    add_file(diff, "B", request_.second_file, "Another")->required();
    CLI::App& slots = command(Command::slots, "slots", "List the player's saves, and say where they are", map);
    add_project(slots);
    add_data_folder(slots);

    if (!program.is_stock) return;
    add_render_options(
        command(Command::render, "render", "Draw a map or a sprite to a picture", " town.tmx -o town.png"));
    command(Command::info, "info", "Print the version, vector instructions and GPU", "");
  }

  /// The exit status, if there is nothing left to do.
  std::optional<int> parse(std::vector<std::string> arguments) {
    std::vector<std::string_view> names{"-h", "--help", "--version"};
    for (const CLI::App* each : app_.get_subcommands({})) names.emplace_back(each->get_name());
    const std::string first = arguments.empty() ? "" : arguments.front();
    const bool names_command = std::ranges::count(names, first) > 0;
    if (!names_command) arguments.insert(arguments.begin(), "run");

    std::ranges::reverse(arguments);  // As CLI11 wants them.
    try {
      app_.parse(arguments);
    } catch (const CLI::Success& answered) {
      return app_.exit(answered);
    } catch (const CLI::ParseError& error) {
      throw WrongUsage{error.what() + (names_command ? "" : did_you_mean(first, names))};
    }
    return std::nullopt;
  }

  const Request& request() const { return request_; }

 private:
  CLI::App& command(Command which, const std::string& name, const std::string& summary, const std::string& example) {
    CLI::App& added = *app_.add_subcommand(name, summary);
    added.footer(concat("Example: ", program_.name, " ", name, example));
    added.callback([this, which] { request_.command = which; });
    return added;
  }

  /// An empty name, as from a shell variable that is not set, would otherwise pass for no option at all.
  static CLI::Option* add_file(CLI::App& to, const std::string& name, std::string& path, const std::string& about) {
    const auto check = [](const std::string& given) { return std::string{given.empty() ? "the name is empty" : ""}; };
    return to.add_option(name, path, about)
        ->type_name(name.starts_with("--") ? "FILE" : "")
        ->check(CLI::Validator{check, ""});
  }

  void add_project(CLI::App& to) {
    if (!program_.is_stock) return;
    to.add_option("PATH", request_.path,
                  "A project folder, map or world; by default the working folder, or a file's own")
        ->type_name("");
  }

  void add_data_folder(CLI::App& to) {
    add_file(to, "--data", request_.data_folder, "Where games keep saves and recordings; also ORRERY_DATA")
        ->type_name("FOLDER");
  }

  /// Those that `run` and `replay` share.
  void add_play_options(CLI::App& to, const std::string& about_record) {
    to.add_flag("--headless", request_.headless, "No window; runs at full speed and prints the checksum");
    to.add_option("--screenshot", request_.screenshot, "Draw the last tick to a file")
        ->type_name("PNG")
        ->check(png_name());
    to.add_flag("--show-physics", request_.shows_physics, "Draw colliders, contacts and joints; F3 does too");
    add_file(to, "--save", request_.save, "Save at the end");
    add_file(to, "--record", request_.record, about_record);
    add_data_folder(to);
  }

  void add_run_options(CLI::App& to) {
    add_simulation_options(to, "Stop after so many more ticks (600 if headless)");
    to.add_flag("--bot", request_.bot, "Random inputs that depend only on the seed, player and tick");
    add_play_options(to, "Record a replay");
    to.add_flag("--continue", request_.continues, "Start from the player's newest save, if there is one")
        ->excludes("--load", "--headless");
    to.add_option("--slot", request_.slot, "Start from the player's save of that name")
        ->type_name("NAME")
        ->excludes("--load", "--headless", "--continue");
  }

  void add_replay_options(CLI::App& to) {
    add_file(to, "FILE", request_.file, "A replay")->required();
    add_project(to);
    to.add_option("--to", request_.to, "Stop at that tick; in a window, start there, paused")
        ->type_name("TICK")
        ->transform(whole_number(0));
    add_play_options(to, "Write the replay as far as it was played, and all that follows taking over");
    to.add_flag("--keyframe", request_.keyframe,
                "Play nothing: save the last keyframe up to that tick. Any version's will do")
        ->needs("--save")
        ->excludes("--screenshot", "--record");
  }

  void add_simulation_options(CLI::App& to, const std::string& about_ticks) {
    add_project(to);
    add_file(to, "--load", request_.load, "Start from a save, which brings its seed and players");
    to.add_option("--ticks", request_.ticks, about_ticks)->type_name("N")->transform(whole_number(0));
    to.add_option("--seed", request_.seed, "The world's seed (random in a window, else 0)")
        ->type_name("N")
        ->transform(whole_number(0));
    to.add_option("--players", request_.players, "How many players (1)")
        ->type_name("N")
        ->transform(whole_number(1, UINT32_MAX));
  }

  void add_render_options(CLI::App& to) {
    to.add_option("FILE", request_.path, "A map, world, image or sprite sheet")->type_name("")->required();
    to.add_option("-o,--output", request_.output, "The picture to write")
        ->type_name("PNG")
        ->check(png_name())
        ->required();
    to.add_flag("--tiles-only", request_.tiles_only, "Leave out objects and the background");
    to.add_option_function<std::vector<std::int32_t>>(
          "--area", [this](const std::vector<std::int32_t>& numbers) { request_.area = area_of(numbers); },
          "The part to draw, in the map's pixels")
        ->delimiter(',')
        ->expected(4)
        ->allow_extra_args(false)
        ->option_text("X,Y,W,H");
    to.add_option("--level", request_.level, "One map of a world")->type_name("NAME");
    to.add_option("--frame", request_.frame, "A sprite's frame, from 1")
        ->type_name("N")
        ->transform(whole_number(1, 65536));
  }

  const Program& program_;
  Request request_;
  CLI::App app_;
};

}  // namespace

int run_program(const Program& program, int argc, const char* const* argv,
                const std::function<void(const Request&)>& obey) {
#ifdef SIGPIPE
  // A closed pipe and a file past the user's size limit are then errors like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  const auto report = [](const std::string& message, int status) {
    std::fprintf(stderr, "%s\n", message.c_str());
    return status;
  };
  try {
    CommandLine command_line{program};
    if (const std::optional<int> status = command_line.parse({argv + 1, argv + argc})) return *status;
    obey(command_line.request());
    return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 ? 0 : report("cannot write the output", failed);
  } catch (const WrongUsage& usage) {
    return report(concat(program.name, ": ", usage.message, "\nRun with --help for the commands and options."),
                  wrong_usage);
  } catch (const std::exception& error) {
    return report(error.what(), failed);
  }
}

}  // namespace orrery::app
