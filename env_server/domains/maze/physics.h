#pragma once

// The terms and rules of the maze. The world and the search for the shortest way both step by them.

#include <bitset>

#include "core/domain.h"
#include "core/rules.h"
#include "env_server/domains/maze/map.h"

namespace dooq::maze {

struct State {
  explicit State(const Map& map) : map(&map), places(map.starts) {}

  const Map* map;
  std::vector<int> places;          // Of the seats.
  std::bitset<kMaxObjects> marked;  // The items that are held and the obstacles that are cleared.
  KindSet held = 0;                 // The team shares its items.
  bool exited = false;
  bool died = false;
};

// Terms.

inline int Ahead(const State& s, int z, Action move) { return s.places[z] + s.map->strides[move]; }

// The kind of the obstacle that still stands at a place, or null.
inline const Kind* ObstacleAt(const State& s, int place) {
  const Tile tile = s.map->tiles[place];
  if (tile < 0 || s.marked[tile] || !s.map->KindOf(tile).obstacle) return nullptr;
  return &s.map->KindOf(tile);
}

inline bool Equipped(const State& s, const Kind& obstacle) {
  return (s.held & obstacle.needs) == obstacle.needs;
}

inline bool Blocks(const State& s, int place) {
  const Kind* obstacle = ObstacleAt(s, place);
  if (obstacle == nullptr) return s.map->tiles[place] == kWall;
  return !obstacle->kills && !Equipped(s, *obstacle);
}

inline bool Kills(const State& s, int place) {
  const Kind* obstacle = ObstacleAt(s, place);
  if (obstacle == nullptr) return false;
  return Equipped(s, *obstacle) ? (s.held & obstacle->deadly_with) != 0 : obstacle->kills;
}

// Rules. A move that meets none of their conditions is a bump.

inline constexpr Rule<State> kWalk{
    .condition =
        [](const State& s, int z, Action move) {
          return Blocks(s, Ahead(s, z, move)) ? kNoMatch : Ahead(s, z, move);
        },
    .effect = [](State& s, int z, Match place) { s.places[z] = place; },
};

// Takes an item or clears an obstacle.
inline constexpr Rule<State> kMark{
    .condition = [](const State& s, int z, Action move) -> Match {
      const int place = Ahead(s, z, move);
      const Tile tile = s.map->tiles[place];
      return tile < 0 || Blocks(s, place) || Kills(s, place) ? kNoMatch : tile;
    },
    .effect =
        [](State& s, int /*z*/, Match object) {
          s.marked[object] = true;
          s.held |= Only(s.map->objects[object].kind);
        },
};

inline constexpr Rule<State> kLeave{
    .condition =
        [](const State& s, int z, Action move) {
          return s.map->tiles[Ahead(s, z, move)] == kExit ? z : kNoMatch;
        },
    .effect = [](State& s, int /*z*/, Match /*seat*/) { s.exited = true; },
};

inline constexpr Rule<State> kDie{
    .condition = [](const State& s, int z,
                    Action move) { return Kills(s, Ahead(s, z, move)) ? z : kNoMatch; },
    .effect = [](State& s, int /*z*/, Match /*seat*/) { s.died = true; },
};

// Applies a joint action. A death outweighs an exit in the same step.
inline Outcome Advance(State& state, std::span<const Action> joint, Random& random) {
  state.exited = state.died = false;
  ApplyRules<kWalk, kMark, kLeave, kDie>(state, joint, random);
  if (state.died) return Outcome::kFailure;
  return state.exited ? Outcome::kSuccess : Outcome::kRunning;
}

}  // namespace dooq::maze
