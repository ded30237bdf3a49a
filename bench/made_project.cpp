#include "made_project.hpp"

#include <fmt/core.h>

#include <cmath>

#include "orrery/app/stock/new_project.hpp"
#include "quietly.hpp"

namespace orrery::bench {
namespace {

constexpr std::size_t kinds = 5;

std::string layer_text(const char* name, std::size_t side, bool is_walls) {
  std::string text =
      fmt::format(R"(<layer name="{0}" width="{1}" height="{1}">{2}<data encoding="csv">)", name, side,
                  is_walls ? R"(<properties><property name="solid" type="bool" value="true"/></properties>)" : "");
  for (std::size_t cell = 0; cell < side * side; ++cell) {
    const std::size_t x = cell % side, y = cell / side;
    text += !is_walls ? "3" : x % 12 == 0 && y % 3 == 0 ? "6" : "0";
    text += cell + 1 == side * side ? "" : ",";
  }
  return text + "</data></layer>\n";
}

std::string map_text(std::size_t map, std::size_t maps, std::size_t objects) {
  const auto across = static_cast<std::size_t>(std::ceil(std::sqrt(objects)));
  const std::size_t side = across * 3;
  std::string text = fmt::format(
      R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="16" tileheight="16" nextobjectid="{1}">)"
      R"(<tileset firstgid="1" source="../art/tiles.tsx"/>{2}{3}<objectgroup name="things">)",
      side, objects + 1, layer_text("ground", side, false), layer_text("walls", side, true));
  for (std::size_t i = 0; i < objects; ++i) {
    std::string kind = "coin", name, properties;
    const auto set = [&properties](const char* key, const std::string& value) {
      properties += fmt::format(R"(<property name="{}" value="{}"/>)", key, value);
    };
    if (i == 0) {
      kind = "";
      name = "start";
    } else if (i == 4) {
      kind = "switch";
      set("on_changed", fmt::format("enter_level('maps/{}.tmx', 'start')", (map + 1) % maps));
    } else if (i % 10 == 1) {
      kind = "door";
      name = concat("gate", i);
    } else if (i % 10 == 2) {
      kind = "switch";
      set("on_changed", concat("gate", i - 1, ".toggle"));
    } else if (i % 10 == 3) {
      kind = "lamp";
    } else if (i % 10 == 9) {
      kind = concat("beast", map * kinds + i / 10 % kinds);
    }
    text +=
        fmt::format(R"(<object id="{}" name="{}" type="{}" x="{}" y="{}"><properties>{}</properties><point/></object>)",
                    i + 1, name, kind, i % across * 48 + 24, i / across * 48 + 24, properties) +
        '\n';
  }
  return text + "</objectgroup></map>\n";
}

}  // namespace

MadeProject::MadeProject(std::size_t maps, std::size_t objects_on_each) {
  quietly([this] { app::start_project(folder(), "topdown"); });
  write("orrery.toml", "name = \"made\"\nstart = \"maps/0.tmx\"\nplayer = \"hero\"\nscreen = [320, 180]\n");
  for (std::size_t map = 0; map < maps; ++map) {
    std::string story, rules;
    for (std::size_t kind = map * kinds; kind < (map + 1) * kinds; ++kind) {
      std::filesystem::copy(folder() + "/art/things.png", concat(folder(), "/art/beast", kind, ".png"));
      write(concat("art/beast", kind, ".toml"),
            concat("image = \"beast", kind, ".png\"\nframes = [[64, 0, 16, 16]]\n"));
      write(concat("prefabs/beast", kind, ".toml"), fmt::format(R"toml(Sprite = "art/beast{0}.toml"
Collider.radius = 5
Navigator = true
Actor.race = "beast{0}"
Brain = "trees/{1}.xml"
Interactable = "talk"
on_talk = "start_dialogue(Beast{0})"
)toml",
                                                                kind, map));
      rules +=
          fmt::format("[race.beast{0}]\nstats.max_health = 12\n[item.hide{0}]\ntitle = \"Hide\"\nprice = 3\n", kind);
      story += fmt::format(R"(title: Beast{0}
---
<<if $coins >= 7>>
    Beast: You have {{$coins}} coins.
<<endif>>
-> Who are you?
    Beast: Number {0}.
-> Goodbye.
===
)",
                           kind);
    }
    write(concat("story/", map, ".yarn"), story);
    write(concat("rules/", map, ".toml"), rules);
    write(concat("trees/", map, ".xml"), R"(<root BTCPP_format="4"><BehaviorTree ID="Beast"><ReactiveFallback>
<Sequence><see range="28" found="{visitor}"/><wait seconds="0.5"/></Sequence>
<wander radius="28" pause_seconds="2" speed="22"/>
</ReactiveFallback></BehaviorTree></root>)");
    write(concat("maps/", map, ".tmx"), map_text(map, maps, objects_on_each));
  }
}

}  // namespace orrery::bench
