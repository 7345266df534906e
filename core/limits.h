#pragma once

#include <cstddef>

// Input past these limits is refused. docs/experiment-file.md lists them for users.
namespace dooq::limits {

inline constexpr std::size_t kFileBytes = 4 << 20;  // An experiment file or a map.
inline constexpr int kGridSide = 1000;
inline constexpr int kWorlds = 256;
inline constexpr int kVariants = 256;
inline constexpr int kSeatsPerWorld = 64;
inline constexpr int kSeats = 256;
inline constexpr int kActions = 64;  // Of one seat: an ActionSet is one word.
inline constexpr int kTrials = 1'000'000;
inline constexpr int kEpisodes = 10'000'000;
inline constexpr int kSteps = 100'000'000;  // Of one episode.
inline constexpr int kLanes = 4096;
inline constexpr int kBroadcasts = 1024;     // By one seat in one trial.
inline constexpr int kFetchedEntries = 256;  // In the answer to one Fetch.
inline constexpr std::size_t kTrajectoryBytes = 4096;
inline constexpr std::size_t kNameBytes = 100;

}  // namespace dooq::limits
