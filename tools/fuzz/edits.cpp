#include "edits.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include "orrery/core/hash.hpp"
#include "orrery/edit/map_file.hpp"
#include "orrery/edit/toml_file.hpp"

namespace orrery::fuzz {
namespace {

using namespace edit;
using Kind = Value::Kind;

constexpr auto words = std::to_array<const char*>({"a", "b", "Sprite", "two words", "é.'\"\\", "x\ny # ]"});

Value any_scalar(Random& random) {
  switch (random.below(4)) {
    case 0: return Value::of_boolean(random.chance(0.5F));
    case 1: return Value::of_integer(random.between(-99, 99));
    case 2: return Value::of_real(random.symmetric(100));
    default: return Value::of_text(random.pick(words));
  }
}

Value any_value(Random& random, int depth = 0) {
  if (depth == 2 || random.chance(0.5F)) return any_scalar(random);
  Value value = random.chance(0.5F) ? Value::of_list() : Value::of_table();
  for (std::uint32_t left = random.below(3); left > 0; --left) {
    Value item = any_value(random, depth + 1);
    value.kind == Kind::list ? value.items.emplace_back(std::move(item))
                             : value.set(random.pick(words), std::move(item));
  }
  return value;
}

std::string_view text_of(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
Random random_for(ByteView bytes) { return Random::seeded(hash_bytes(bytes.data(), bytes.size())); }

std::vector<Bytes> seeds_of(std::initializer_list<std::string_view> texts) {
  std::vector<Bytes> seeds;
  for (const std::string_view text : texts) {
    const auto bytes = std::as_bytes(std::span{text});
    seeds.emplace_back(bytes.begin(), bytes.end());
  }
  return seeds;
}

void expect_none(const std::string& fault) {
  if (fault.empty()) return;
  std::fprintf(stderr, "%s\n", fault.c_str());
  std::abort();
}

Result<Splices> splices_of(const Result<MapFile::Added>& added) {
  return added ? Result<Splices>{added->splices} : added.errors();
}

Result<Splices> any_edit(const MapFile& map, Random& random) {
  const std::size_t layer = random.below(4);
  const std::array ids{1 + random.below(4)};
  const Int2 cell{random.between(-2, 5), random.between(-2, 5)};
  const Owner owner = random.chance(0.2F) ? Owner{} : Owner{Owner::Kind::object, ids[0]};
  const char* word = random.pick(words);
  switch (random.below(13)) {
    case 0: return map.grow(cell + Int2{3, 3});
    case 1: return map.add_layer(cell.x < 0 ? MapLayer::Kind::tiles : MapLayer::Kind::objects, word);
    case 2: return map.add_tileset({"more.tsx", 100 * ids[0]});
    case 3: return splices_of(map.add_objects(layer, std::array{NewObject{word, word, to_vec2(cell)}}));
    case 4: return splices_of(map.copy_objects(ids, to_vec2(cell)));
    case 5: return map.remove_objects(ids);
    case 6: return map.move_objects(std::array{ObjectMove{ids[0], to_vec2(cell), 15}});
    case 7: return map.resize_object(ids[0], to_vec2(cell));
    case 8: return map.rename_object(ids[0], word);
    case 9: return map.set_property(owner, word, any_scalar(random));
    case 10: return map.erase_property(owner, word);
    default: return map.set_tiles(layer, std::array{TileAt{cell, {random.below(3)}}});
  }
}

}  // namespace

std::string canonical(const Value& value) {
  if (value.kind == Kind::text) return concat('"', value.text, '"');
  if (value.kind == Kind::boolean) return concat(value.integer != 0);
  if (value.kind == Kind::integer || value.kind == Kind::real) {
    const double number = value.kind == Kind::real ? value.real : static_cast<double>(value.integer);
    return concat(math::abs(number) < 1e38 ? static_cast<float>(number) + 0.0F : 0);
  }
  if (value.kind == Kind::reference) return concat('#', value.integer);
  std::vector<std::string> items;
  items.reserve(value.items.size());
  for (const Value& item : value.items)
    items.push_back((value.kind == Kind::table ? item.key + '=' : "") + canonical(item));
  if (value.kind == Kind::table) std::ranges::sort(items);
  std::string all = value.kind == Kind::table ? "{" : "[";
  for (const std::string& item : items) all += item + ' ';
  return all + (value.kind == Kind::table ? '}' : ']');
}

std::string edit_toml_at_random(std::string& text, Random& random) {
  Value wanted = *read_toml(text, "a.toml");
  const bool erases = random.chance(0.35F);
  FieldPath path;
  Value *parent = nullptr, *at = &wanted;
  do {
    const bool is_new = at->items.empty() || (!erases && random.chance(0.25F));
    if (is_new && erases) break;
    if (is_new && at != &wanted && (at->kind != Kind::list || random.chance(0.1F)) && at->kind != Kind::table) {
      *at = {.kind = Kind::table, .key = at->key};
    }
    parent = at;
    const std::string key = random.pick(words);
    if (is_new && (at->kind == Kind::list || !at->find(key))) at->items.emplace_back().key = key;
    at = !is_new                  ? &random.pick(at->items)
         : at->kind == Kind::list ? &at->items.back()
                                  : &*std::ranges::find(at->items, key, &Value::key);
    if (parent->kind == Kind::list) {
      path.emplace_back(static_cast<std::size_t>(at - parent->items.data()));
    } else {
      path.emplace_back(at->key);
    }
  } while (random.chance(0.6F) && path.size() < 8);
  if (!parent) return {};

  Value value = any_value(random);
  value.key = at->key;
  const Result<Splices> edit = erases ? erase_toml(text, "a.toml", path) : set_toml(text, "a.toml", path, value);
  *at = value;
  if (erases) parent->items.erase(parent->items.begin() + (at - parent->items.data()));
  const std::string before = std::exchange(text, edit ? spliced(text, *edit) : text);
  const std::string found = edit ? canonical(*read_toml(text, "a.toml")) : to_string(edit.errors());
  if (found == canonical(wanted)) return {};
  return concat("this:\n", before, "\nbecame:\n", text, "\nwhich reads as ", found, "\nand not as ", canonical(wanted));
}

void try_toml_edits(ByteView bytes) {
  std::string text{text_of(bytes)};
  const Result<Value> values = read_toml(text, "a.toml");
  // An edit may rightly be refused near the limit on nesting.
  if (!values || std::ranges::count(canonical(*values), '{') + std::ranges::count(text, '[') > 50) return;
  Random random = random_for(bytes);
  for (int step = 0; step < 4; ++step) expect_none(edit_toml_at_random(text, random));
}

void try_map_edits(ByteView bytes) {
  std::string text{text_of(bytes)};
  Random random = random_for(bytes);
  constexpr std::size_t largest = 1 << 20;
  for (int step = 0; step < 6 && text.size() < largest; ++step) {
    const Result<MapFile> map = MapFile::parse(text, "a.tmx");
    if (!map) return expect_none(step == 0 ? "" : concat("an edit broke it: ", to_string(map.errors()), '\n', text));
    if (map->size().x > 256 || map->size().y > 256) return;  // A new layer would only be slow.
    (void)map->properties({Owner::Kind::object, map->object_on_line(step + 3).value_or(1)});
    const Result<Splices> edit = any_edit(*map, random);
    if (edit) text = spliced(text, *edit);
  }
}

std::vector<Bytes> toml_edit_seeds() {
  return seeds_of({"", "# Only a comment", R"(# A rock.
extends = ['base', "other"]  # Two.
Sprite = "rock.png"
Burning = true
Health.points = 3
Body = { mass = 1.5, a.b = [1, 2], a.c = { when = 1979-05-27 07:32:00 } }
Health."most é" = 4

# Its sparks.
[[a]]
b = """
one ] "" # two
"""
  [a.more]
  list = [
    1,  # One.
    [2, 3], { a = 1 }
    # Last.
    , '''x''',
  ]
[clips.walk]
[[a]]
[[a.b]]
a = [
]
[[ a . 'b' ]]
a = [
  { a = 1 },
  { b = 2 }  # No comma.
]

[clips."r\u0075n"]
fps = 1_0)",
                   "\xEF\xBB\xBF[a.b]\r\nb = 'é' # c\r\n\r\n\r\n[b]\r\n[a]\r\na.a = [\r\n\t1,\r\n]\r\n"});
}

std::vector<Bytes> map_edit_seeds() {
  return seeds_of({R"(<map width="2" height="2" tilewidth="16" tileheight="16" nextobjectid="4">
 <tileset firstgid="1" source="tiles.tsx"/>
 <layer><data encoding="csv">1,<!-- c -->0,0,2</data></layer>
 <group offsetx="3"><layer><data><tile gid="1"/><tile/><tile/><tile/></data></layer></group>
 <objectgroup>
  <object id="1" x="1"><point/></object>
  <object id="2"><properties><property name="a" type="object" value="1"/><property name="b">x</property></properties></object>
  <object id="2" rotation="5"/>
 </objectgroup>
 <layer><data encoding="base64">AQAAAAAAAAAAAAAAAAAAAA==</data></layer>
</map>)",
                   R"(<map orientation="isometric" infinite="1" width="2" height="2" tilewidth="16" tileheight="8">
<layer><data encoding="base64" compression="zlib"><chunk x="0" y="0" width="1" height="1">eJxjZGBgAAAACAAC</chunk></data></layer>
<layer/><objectgroup/></map>)",
                   R"({"type":"map", "width":2, "height":2, "tilewidth":16, "tileheight":16, "properties":{"a":1},
"layers":[{"data":[1, 0, 0, 2]}, {"type":"objectgroup", "objects":[
{"id":1, "point":true},
{"id":2, "properties":[{"name":"a", "type":"object", "value":1}, {"name":"b", "type":"class", "value":{"c":1}}]}, {}]}]})",
                   R"({"infinite":true, "width":2, "height":2, "tilewidth":16, "tileheight":16, "layers":[
{"startx":0, "chunks":[{"x":0, "y":0, "width":2, "height":1, "data":[1, 0]}]}, {"encoding":"base64", "chunks":[]}]})"});
}

}  // namespace orrery::fuzz
