#include <algorithm>
#include <map>

#include "orrery/content/detail/tiled/map.hpp"
#include "orrery/content/detail/tiled/tile_data.hpp"
#include "orrery/core/sort.hpp"
#include "orrery/edit/detail/tiled/document.hpp"
#include "orrery/edit/detail/tiled/tile_coding.hpp"

namespace orrery::edit::tiled {
namespace {

using Form = Encoding::Form;
namespace limits = content::limits;

std::pair<std::int32_t, std::int32_t> by_rows(const TileAt& tile) { return {tile.cell.y, tile.cell.x}; }
std::size_t count_of(Int2 size) { return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y); }
std::size_t index_in(IntBox box, Int2 cell) {
  return count_of({box.size().x, cell.y - box.min.y}) + static_cast<std::size_t>(cell.x - box.min.x);
}
Fields size_fields(Int2 size) { return {{"width", Value::of_integer(size.x)}, {"height", Value::of_integer(size.y)}}; }

void check_count(const Document& map, Int2 size) {
  if (count_of(size) <= limits::map_cells) return;
  map.refuse(concat(size.x, " by ", size.y, " cells are too many; the most is ", limits::map_cells, " in all"));
}

/// A rectangle of cells: a whole layer, or one of its chunks.
struct Block {
  const Element* element;
  IntBox cells;
};

struct Change {
  std::size_t index;  ///< Within its block.
  std::uint32_t bits;
};

class TileLayer {
 public:
  TileLayer(const Document& map, std::size_t index)
      : map_(map),
        syntax_(*map.syntax),
        layer_(*map.layer(index, MapLayer::Kind::tiles).element),
        place_("layer " + content::in_quotes(map.summaries[index].name)),
        encoding_(syntax_.encoding_of(layer_)) {
    for (const Element* chunk : syntax_.items(layer_, Part::chunks)) add_block(*chunk);
    is_chunked_ = !blocks_.empty() || (map.is_infinite && syntax_.tile_elements(layer_).empty() &&
                                       Words{syntax_.raw_tiles(layer_), encoding_.form}.next().empty());
    if (!is_chunked_) add_block(layer_);
  }

  /// `tiles` are in rows, with no cell twice.
  void set(Splices& out, std::span<const TileAt> tiles) const {
    std::vector<bool> is_placed(tiles.size());
    for (const Block& block : blocks_) {
      std::vector<Change> changes;
      const auto [low, high] = block.cells;
      const auto from = [&](std::int32_t y) {
        return std::ranges::lower_bound(tiles, std::pair{y, low.x}, {}, by_rows);
      };
      for (auto at = from(low.y); at != tiles.end() && at->cell.y < high.y;) {
        if (!block.cells.contains(at->cell)) {
          at = from(at->cell.y + (at->cell.x < low.x ? 0 : 1));
          continue;
        }
        changes.push_back({index_in(block.cells, at->cell), at->tile.bits});
        is_placed[static_cast<std::size_t>(at++ - tiles.begin())] = true;
      }
      if (!changes.empty()) change(out, block, changes);
    }
    std::vector<TileAt> left;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      if (!is_placed[i] && tiles[i].tile) left.push_back(tiles[i]);
    }
    if (!left.empty()) add_chunks(out, left);
  }

  void grow(Splices& out, Int2 cells) const {
    if (is_chunked_) return syntax_.set(out, layer_, size_fields(cells));
    const IntBox old = blocks_[0].cells;
    const IntBox box{old.min, {std::max(old.max.x, cells.x), std::max(old.max.y, cells.y)}};
    check_count(map_, box.size());
    const auto before = decode(blocks_[0]);
    std::vector<std::uint32_t> ids(count_of(box.size()));
    for (Int2 row = old.min; row.y < old.max.y; ++row.y) {
      std::copy_n(before.get() + index_in(old, row), old.size().x, ids.data() + index_in(box, row));
    }
    syntax_.set(out, layer_, size_fields(box.size()));
    out.push_back(syntax_.replace_tiles(layer_, encode(ids, box)));
  }

 private:
  [[noreturn]] void refuse(const Element& element, std::string message) const {
    throw content::Refusal{
        {{std::string{syntax_.file.view()}, line_at(syntax_.text, element.begin), place_, std::move(message)}}};
  }

  void add_block(const Element& element) {
    const Value header = map_.header_of(element);
    const IntBox cells = content::tiled::cells_of_block(content::Node{header, syntax_.file}.called(place_), map_.size,
                                                        content::tiled::farthest_cell(map_.grid));
    check_count(map_, cells.size());
    blocks_.push_back({&element, cells});
  }

  std::unique_ptr<std::uint32_t[]> decode(const Block& block) const {
    Value table = Value::of_table();
    table.set("encoding", Value::of_text(encoding_.form == Form::base64 ? "base64" : "csv"));
    table.set("compression", Value::of_text(encoding_.compression));
    table.set("data", Value::of_text(syntax_.plain_tiles(*block.element)));
    const content::Node node = content::Node{table, syntax_.file}.called(place_);
    return content::tiled::decode_tiles(node, node["data"], block.cells.size());
  }

  TileLines encode(std::span<const std::uint32_t> ids, IntBox cells) const {
    return encode_tiles(ids, static_cast<std::size_t>(cells.size().x), encoding_);
  }

  void change(Splices& out, const Block& block, std::span<const Change> changes) const {
    if (encoding_.form == Form::base64) return change_base64(out, block, changes);
    const std::size_t count =
        encoding_.form == Form::csv ? change_numbers(out, block, changes) : change_elements(out, block, changes);
    if (count == count_of(block.cells.size())) return;
    decode(block);  // It says what is wrong.
    refuse(*block.element, "its tiles are written in a mix of ways; save the map again from Tiled");
  }

  // These two return how many tiles the block holds.
  std::size_t change_numbers(Splices& out, const Block& block, std::span<const Change> changes) const {
    Words words{syntax_.raw_tiles(*block.element), Form::csv};
    const Change *next = changes.data(), *const last = next + changes.size();
    for (std::size_t index = 0;; ++index) {
      const std::string_view word = words.next();
      if (word.empty()) return index;
      if (next == last || next->index != index) continue;
      if (content::parse_number(word) != next->bits) {
        out.push_back({offset_in(syntax_.text, word), word.size(), concat(next->bits)});
      }
      ++next;
    }
  }

  std::size_t change_elements(Splices& out, const Block& block, std::span<const Change> changes) const {
    const Elements tiles = syntax_.tile_elements(*block.element);
    for (const auto& [index, bits] : changes) {
      if (index >= tiles.size() || map_.number(*tiles[index], "gid") == bits) continue;
      out.push_back(bits == 0 ? xml::erase_attribute(syntax_.text, *tiles[index], "gid")[0]
                              : xml::set_attribute(syntax_.text, *tiles[index], "gid", concat(bits)));
    }
    return tiles.size();
  }

  void change_base64(Splices& out, const Block& block, std::span<const Change> changes) const {
    const auto ids = decode(block);
    bool differs = false;
    for (const auto& [index, bits] : changes) differs |= std::exchange(ids[index], bits) != bits;
    if (!differs) return;
    const std::string encoded = encode({ids.get(), count_of(block.cells.size())}, block.cells).lines[0];
    // Where it is wrapped, its lines keep their lengths.
    std::string_view rest = encoded;
    Words words{syntax_.raw_tiles(*block.element), Form::base64};
    for (std::string_view word = words.next(), next; !word.empty(); word = next) {
      next = words.next();
      const std::string_view part = rest.substr(0, next.empty() ? rest.size() : word.size());
      rest.remove_prefix(part.size());
      for (Splice& splice : difference(word, part)) {
        splice.at += offset_in(syntax_.text, word);
        out.push_back(std::move(splice));
      }
    }
  }

  void add_chunks(Splices& out, std::span<const TileAt> tiles) const {
    if (!is_chunked_) {
      refuse(layer_, concat("it does not reach cell ", tiles[0].cell.x, ", ", tiles[0].cell.y,
                            "; save the map again from Tiled"));
    }
    constexpr std::size_t most_cells = 1 << 16;
    Int2 side = blocks_.empty() ? Int2{} : blocks_[0].cells.size();
    if (count_of(side) == 0 || count_of(side) > most_cells) side = {chunk_side, chunk_side};
    const auto box_around = [side](Int2 cell) {
      const Int2 corner{math::floor_div(cell.x, side.x) * side.x, math::floor_div(cell.y, side.y) * side.y};
      return IntBox{corner, corner + side};
    };

    const std::int64_t farthest = content::tiled::farthest_cell(map_.grid) - std::max(side.x, side.y);
    std::map<std::pair<std::int32_t, std::int32_t>, std::vector<std::uint32_t>> chunks;
    for (const auto& [cell, tile] : tiles) {
      if (std::max(math::abs(std::int64_t{cell.x}), math::abs(std::int64_t{cell.y})) > farthest) {
        map_.refuse(concat("cell ", cell.x, ", ", cell.y, " is more than ", farthest, " cells from the origin"));
      }
      const IntBox box = box_around(cell);
      chunks.try_emplace({box.min.y, box.min.x}, count_of(side)).first->second[index_in(box, cell)] = tile.bits;
    }

    std::vector<Record> records;
    std::vector<IntBox> boxes;
    for (const auto& [corner, ids] : chunks) {
      const IntBox box = boxes.emplace_back(box_around({corner.second, corner.first}));
      Fields fields = size_fields(side);
      fields.insert(fields.begin(), {{"x", Value::of_integer(box.min.x)}, {"y", Value::of_integer(box.min.y)}});
      records.push_back({.tag = "chunk", .fields = std::move(fields), .tiles = encode(ids, box)});
    }
    // Where chunks overlap, Tiled lets the empty cells of a later one erase an earlier one's.
    const bool may_overlap =
        std::ranges::any_of(blocks_, [&](const Block& block) { return box_around(block.cells.min) != block.cells; });
    out.push_back(syntax_.insert(layer_, Part::chunks, records, may_overlap));
    widen_bounds(out, boxes);
  }

  /// JSON says where a layer's chunks lie.
  void widen_bounds(Splices& out, std::vector<IntBox> boxes) const {
    if (!layer_.find("startx")) return;
    for (const Block& block : blocks_) boxes.push_back(block.cells);
    IntBox all = boxes[0];
    for (const IntBox& box : boxes) {
      all = {{std::min(all.min.x, box.min.x), std::min(all.min.y, box.min.y)},
             {std::max(all.max.x, box.max.x), std::max(all.max.y, box.max.y)}};
    }
    Fields fields = size_fields(all.size());
    fields.insert(fields.end(), {{"startx", Value::of_integer(all.min.x)}, {"starty", Value::of_integer(all.min.y)}});
    syntax_.set(out, layer_, fields);
  }

  const Document& map_;
  const Syntax& syntax_;
  const Element& layer_;
  std::string place_;
  Encoding encoding_;
  std::vector<Block> blocks_;
  bool is_chunked_ = false;
};

}  // namespace

Splices set_tiles(const Document& map, std::size_t layer, std::span<const TileAt> tiles) {
  const TileLayer target{map, layer};
  for (const TileAt& tile : tiles) {
    if (map.is_infinite || IntBox{{}, map.size}.contains(tile.cell)) continue;
    map.refuse(concat("cell ", tile.cell.x, ", ", tile.cell.y, " is outside the map, which is ", map.size.x, " by ",
                      map.size.y, "; make it larger first"));
  }
  std::vector<TileAt> sorted{tiles.rbegin(), tiles.rend()};
  sort_by(sorted, by_rows);
  sorted.erase(std::ranges::unique(sorted, {}, by_rows).begin(), sorted.end());
  Splices out;
  target.set(out, sorted);
  return out;
}

Splices grow(const Document& map, Int2 cells) {
  if (map.is_infinite) map.refuse("the map is infinite, so it has room for any tile already");
  if (cells.x < map.size.x || cells.y < map.size.y) {
    map.refuse(concat("the map is ", map.size.x, " by ", map.size.y, " cells, and can only be made larger"));
  }
  if (const std::int64_t most = content::tiled::farthest_cell(map.grid); std::max(cells.x, cells.y) > most) {
    map.refuse(concat("a side of this map can have at most ", most, " cells"));
  }
  Splices out;
  if (cells == map.size) return out;
  std::size_t total = 0;
  for (const MapFile::Layer& layer : map.summaries) total += layer.kind == MapLayer::Kind::tiles ? count_of(cells) : 0;
  if (std::max(total, count_of(cells)) > limits::map_cells) {
    map.refuse(concat("its layers would have more than ", limits::map_cells, " cells in all"));
  }
  map.syntax->set(out, map.syntax->root, size_fields(cells));
  for (std::size_t i = 0; i < map.layers.size(); ++i) {
    if (map.summaries[i].kind == MapLayer::Kind::tiles) TileLayer{map, i}.grow(out, cells);
  }
  return out;
}

TileLines empty_tiles(const Document& map) {
  const auto first = std::ranges::find(map.summaries, MapLayer::Kind::tiles, &MapFile::Layer::kind);
  const auto index = static_cast<std::size_t>(first - map.summaries.begin());
  const Encoding encoding =
      index < map.layers.size() ? map.syntax->encoding_of(*map.layers[index].element) : Encoding{};
  if (map.is_infinite) return {encoding};
  check_count(map, map.size);
  return encode_tiles(std::vector<std::uint32_t>(count_of(map.size)), static_cast<std::size_t>(map.size.x), encoding);
}

}  // namespace orrery::edit::tiled
