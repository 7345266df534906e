#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/abstraction.h"
#include "core/domain.h"
#include "core/learner.h"

namespace dooq {

// The domains and learners that an experiment may name.
struct Catalog {
  std::vector<Domain> domains;
  std::vector<LearnerKind> learners;
};

// The work of one agent process: a seat, in the variants that give it to the same program. A seat
// has several posts only if a custom agent plays it in some variants but not in all.
struct Post {
  std::string name;  // "river", "mine/2", or "mine/2/VARIANT" for a further post of that seat.
  bool external = false;
  Names command;
  std::string directory;
  // By variant. Null where the post idles.
  std::vector<std::shared_ptr<const SeatBrief>> briefs;

  // The width of a row in this post's messages, which fits every variant.
  [[nodiscard]] int RowWords() const;
};

struct SeatPlan {
  Abstraction kappa;
  std::shared_ptr<const SeatBrief> brief;  // Null if the first seat acts for this one.
  Needs needs = Needs::kNothing;
  int post = 0;
};

// One world in one variant.
struct WorldPlan {
  std::string name;
  std::string domain;
  std::shared_ptr<const Blueprint> blueprint;
  int max_steps = 0;
  int evaluation_max_steps = 0;
  int evaluation_episodes = 1;
  bool evaluate_first = false;
  std::int64_t first_cycle = 1;
  std::vector<SeatPlan> seats;
  Literals settings;  // As they were used: the world's, then those of each seat.

  // Whether one controller holds every seat.
  [[nodiscard]] bool merged() const { return seats[0].needs == Needs::kWholeTeam; }
  // The discount of the world's returns.
  [[nodiscard]] double gamma() const { return seats[0].brief->agent.gamma; }
};

struct Variant {
  std::string name;
  std::vector<WorldPlan> worlds;
};

// An experiment file and the files that it names, by relative path.
struct Bundle {
  std::string text;
  std::map<std::string, std::string> attachments;
};

// An experiment with every setting checked and every default filled in.
struct Experiment {
  std::string name;
  std::uint64_t seed = 0;
  int trials = 0;
  int episodes = 0;
  int evaluate_every = 0;
  int keep_policies = 0;  // This many trials, from trial 0 on, save what their agents learned.
  std::string measure;    // What the summary ranks the variants by, or "auto".
  std::vector<Variant> variants;
  std::vector<Post> posts;
  Bundle used;  // Reads back as this very experiment.

  [[nodiscard]] bool HasExternalAgents() const;
  [[nodiscard]] int CountWorlds() const { return static_cast<int>(variants[0].worlds.size()); }
};

// Changes from the command line.
struct Overrides {
  struct Edit {
    std::string assignment;  // KEY=VALUE.
    std::string origin;      // The option as typed, which starts with "--".
  };
  std::vector<Edit> edits;
  Names variants;  // If any are named, only those run.
};

// Both throw InputError.
Experiment ReadExperiment(const std::filesystem::path& file, const Catalog& catalog,
                          const Overrides& overrides = {});
Experiment ReadExperiment(const Bundle& bundle, const Catalog& catalog);

}  // namespace dooq
