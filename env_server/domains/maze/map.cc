#include "env_server/domains/maze/map.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/limits.h"

namespace dooq::maze {
namespace {

// One line of cells, and where it starts in the file.
struct Row {
  std::string_view cells;
  int line = 0;
  int column = 0;
};

[[noreturn]] void Refuse(const File& file, const Row& row, std::size_t x, std::string_view cause) {
  throw InputError(
      fmt::format("{}: row {}, column {}: {}", file.name, row.line, row.column + x, cause));
}

// The lines that are not blank, without the space around them.
std::vector<Row> SplitRows(const File& file) {
  std::vector<Row> rows;
  int line = 0;
  for (const std::string_view whole : SplitLines(file.bytes)) {
    ++line;
    if (const std::string_view cells = Trim(whole); !cells.empty()) {
      rows.push_back({cells, line, static_cast<int>(cells.data() - whole.data()) + 1});
    }
  }
  return rows;
}

// The edge is a wall anyway, so a frame that is drawn all around is no part of the map.
void RemoveBorder(std::vector<Row>& rows) {
  const auto drawn = [](char symbol) {
    return std::string_view("#+-|").find(symbol) != std::string_view::npos;
  };
  const auto framed = [&](const Row& row) {
    return row.cells.size() > 2 && drawn(row.cells.front()) && drawn(row.cells.back());
  };
  if (rows.size() < 3 || !std::ranges::all_of(rows, framed) ||
      !std::ranges::all_of(rows.front().cells, drawn) ||
      !std::ranges::all_of(rows.back().cells, drawn)) {
    return;
  }
  rows.pop_back();
  rows.erase(rows.begin());
  for (Row& row : rows) {
    row.cells = row.cells.substr(1, row.cells.size() - 2);
    ++row.column;
  }
}

std::string UnknownSymbol(char symbol, const std::vector<Kind>& kinds) {
  if (symbol == ' ' || symbol == '\t') return "a row cannot hold a space; write '.' for floor";
  if (symbol < ' ' || symbol > '~') {
    return fmt::format("the byte 0x{:02X} is no symbol; a map is plain ASCII text",
                       static_cast<unsigned char>(symbol));
  }
  Names known = {"# wall", ". floor", "S start", "E exit"};
  for (const Kind& kind : kinds) {
    if (kind.symbol != 0) known.push_back(fmt::format("{} {}", kind.symbol, kind.name));
  }
  return fmt::format("unknown symbol '{}'; declare it as an item or obstacle, or choose from: {}",
                     symbol, Join(known));
}

// Enters one cell in the map. Returns why it cannot be, or "".
std::string Put(Map& map, int place, char symbol) {
  map.tiles[place] = symbol == '#' ? kWall : symbol == 'E' ? kExit : kFloor;
  if (symbol == '#' || symbol == 'E' || symbol == '.') return "";
  if (symbol == 'S') {
    map.starts.push_back(place);
    if (std::ssize(map.starts) <= limits::kSeatsPerWorld) return "";
    return fmt::format("more than {} starts", limits::kSeatsPerWorld);
  }
  const auto kind = std::ranges::find(map.kinds, symbol, &Kind::symbol);
  if (symbol == 0 || kind == map.kinds.end()) return UnknownSymbol(symbol, map.kinds);
  map.objects.push_back({static_cast<int>(kind - map.kinds.begin()), place});
  if (std::ssize(map.objects) <= kMaxObjects) return "";
  return fmt::format("more than {} items and obstacles", kMaxObjects);
}

void PutRow(const File& file, const Row& row, int y, Map& map) {
  const std::size_t width = map.width;
  for (std::size_t x = 0; x < std::min(width, row.cells.size()); ++x) {
    const std::string cause = Put(map, map.PlaceOf({static_cast<int>(x), y}), row.cells[x]);
    if (!cause.empty()) Refuse(file, row, x, cause);
  }
  if (row.cells.size() != width) {
    Refuse(file, row, std::min(width, row.cells.size()),
           fmt::format("this row has {} cells, but the first has {}", row.cells.size(), width));
  }
}

}  // namespace

int Map::Count(int kind) const {
  return static_cast<int>(std::ranges::count(objects, kind, &Object::kind));
}

KindSet Map::Present() const {
  KindSet present = 0;
  for (const Object& object : objects) present |= Only(object.kind);
  return present;
}

Map ParseMap(const File& file, std::vector<Kind> kinds) {
  std::vector<Row> rows = SplitRows(file);
  RemoveBorder(rows);
  if (rows.empty()) throw InputError(file.name + ": the map is empty");
  constexpr std::size_t kSide = limits::kGridSide;
  const std::string limit = fmt::format("a map has at most {0} rows and {0} columns", kSide);
  if (rows.size() > kSide) Refuse(file, rows[kSide], 0, limit);
  if (rows[0].cells.size() > kSide) Refuse(file, rows[0], kSide, limit);

  Map map{.width = static_cast<int>(rows[0].cells.size()),
          .height = static_cast<int>(rows.size()),
          .kinds = std::move(kinds)};
  map.strides = {map.width + 2, 1, -(map.width + 2), -1};
  map.tiles.assign(map.PlaceOf({map.width, map.height}) + 1, kWall);
  for (int i = 0; i < map.height; ++i) PutRow(file, rows[i], map.height - 1 - i, map);
  if (map.starts.empty()) throw InputError(file.name + ": the map has no start; mark it with S");
  if (std::ranges::count(map.tiles, kExit) == 0) {
    throw InputError(file.name + ": the exit cannot be reached: the map has none; mark it with E");
  }
  std::ranges::stable_sort(map.objects, {}, &Object::kind);
  for (int i = 0; i < std::ssize(map.objects); ++i) {
    map.tiles[map.objects[i].place] = static_cast<Tile>(i);
  }
  return map;
}

}  // namespace dooq::maze
