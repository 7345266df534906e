#pragma once

#include "core/experiment.h"

namespace dooq {

// The settings of one world in one variant, as they were used.
struct WorldRecord {
  Literals world;
  std::vector<Literals> seats;
};

// The tables that speak of one world in one variant, the weakest first.
struct WorldTables {
  Settings agent;          // [agent]
  Settings world;          // [[world]]
  Settings variant_agent;  // A variant's `agent`.
  Settings variant_all;    // A variant's `world`.
  Settings variant_named;  // A variant's `in.NAME`.
};

// Reads one world of one variant and its seats.
class WorldReader {
 public:
  // `folder` holds the experiment file.
  WorldReader(const WorldTables& tables, const Catalog& catalog, std::filesystem::path folder,
              std::string name);

  [[nodiscard]] const WorldDefaults& defaults() const { return plan_.blueprint->defaults; }

  // Reads the seats, whose briefs need the world's index and the length of a trial. Their posts
  // are left to the caller.
  WorldPlan Finish(const std::string& variant, int index, int episodes, WorldRecord& record);

 private:
  // The layers of [agent] for one seat, or for the world as a whole.
  Settings AgentTables(std::optional<int> seat);
  LearnerKind ReadLearner(Settings& settings) const;
  AgentSettings ReadAgent(Settings& settings, const LearnerKind& learner) const;
  void ResolveGiven(Settings& settings, SeatBrief& brief) const;
  void MergeSeats(SeatBrief& brief) const;
  void Check(const Settings& settings, const LearnerKind& learner, const SeatBrief& brief) const;

  WorldTables tables_;
  Settings settings_;
  const Catalog& catalog_;
  std::filesystem::path folder_;
  WorldPlan plan_;
};

}  // namespace dooq
