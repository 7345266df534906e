#include "core/experiment.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "core/error.h"
#include "core/experiment_text.h"
#include "core/limits.h"
#include "core/log.h"
#include "core/world_reader.h"

namespace dooq {
namespace {

// Limits on products, which the limits of the single keys would let grow past any memory.
constexpr std::int64_t kEpisodesPerTrial = 10'000'000;  // Over all worlds.
constexpr std::int64_t kPlans = 4096;                   // Variants × worlds.
constexpr std::int64_t kCells = 32'000'000;             // Over all variants and worlds.

void TakeName(const Settings& table, const std::string& name, Names& taken) {
  const bool control =
      std::ranges::any_of(name, [](unsigned char c) { return c < 32 || c == 127; });
  if (Trim(name).empty() || name.size() > limits::kNameBytes || control) {
    table.Refuse("name", fmt::format("a name is one line of 1 to {} bytes", limits::kNameBytes));
  }
  if (std::ranges::count(taken, name) > 0) {
    table.Refuse("name", fmt::format("the name '{}' is used twice; give each its own", name));
  }
  taken.push_back(name);
}

// The variants of the file, each sweep replaced by one variant for each of its values.
std::vector<Settings> ReadVariants(Settings& top, Names& names) {
  std::vector<Settings> variants;
  for (Settings& table : top.Tables("variant", limits::kVariants)) {
    const auto points = table.Sweep("sweep", limits::kVariants);
    const bool named = table.Has("name") || !table.Has("sweep");
    const std::string name = named ? table.Text("name") : "";
    for (const auto& [label, settings] : points) {
      TakeName(table, name.empty() || label.empty() ? name + label : Join({name, label}, " "),
               names);
      variants.push_back(settings);
    }
    if (variants.size() > limits::kVariants) {
      table.Refuse("sweep", fmt::format("more than {} variants", limits::kVariants));
    }
  }
  if (variants.empty()) {
    variants.push_back(top.Blank());
    names.emplace_back("default");
  }
  return variants;
}

// The variants that are to run, by their index in the file.
std::vector<int> Select(const Names& all, const Names& wanted) {
  for (const std::string& name : wanted) {
    if (std::ranges::count(all, name) == 0) {
      throw InputError(fmt::format("--variant {}: no such variant; {}", name, Suggest(name, all)));
    }
  }
  std::vector<int> selected;
  for (int i = 0; i < std::ssize(all); ++i) {
    if (wanted.empty() || std::ranges::count(wanted, all[i]) > 0) selected.push_back(i);
  }
  return selected;
}

Literals Flatten(const WorldRecord& record) {
  Literals all = record.world;
  for (const Literals& seat : record.seats) all.insert(all.end(), seat.begin(), seat.end());
  return all;
}

// Gives one seat its posts: one for each program that plays it in some variant.
void AssignPosts(Experiment& experiment, int world, int seat, const std::string& name) {
  std::vector<Post>& posts = experiment.posts;
  const auto first = std::ssize(posts);
  for (int variant = 0; variant < std::ssize(experiment.variants); ++variant) {
    std::vector<SeatPlan>& seats = experiment.variants[variant].worlds[world].seats;
    if (seat >= std::ssize(seats)) continue;
    SeatPlan& plan = seats[seat];
    const AgentSettings agent = plan.brief ? plan.brief->agent : AgentSettings();
    const bool external = agent.learner == kExternal;
    auto post = std::find_if(posts.begin() + first, posts.end(), [&](const Post& other) {
      return other.external == external && other.command == agent.command &&
             other.directory == agent.directory;
    });
    if (post == posts.end()) {
      const std::string suffix =
          std::ssize(posts) == first ? "" : "/" + experiment.variants[variant].name;
      post = posts.insert(post, {name + suffix, external, agent.command, agent.directory, {}});
      post->briefs.resize(experiment.variants.size());
    }
    post->briefs[variant] = plan.brief;
    plan.post = static_cast<int>(post - posts.begin());
  }
}

void AssignPosts(Experiment& experiment, const std::vector<Settings>& worlds) {
  for (int world = 0; world < experiment.CountWorlds(); ++world) {
    std::size_t seats = 0;
    for (const Variant& variant : experiment.variants) {
      seats = std::max(seats, variant.worlds[world].seats.size());
    }
    const std::string name = experiment.variants[0].worlds[world].name;
    for (int seat = 0; seat < static_cast<int>(seats); ++seat) {
      AssignPosts(experiment, world, seat, seats == 1 ? name : fmt::format("{}/{}", name, seat));
    }
    if (experiment.posts.size() > limits::kSeats) {
      worlds[world].Refuse("name", fmt::format("more than {} seats in all", limits::kSeats));
    }
  }
}

void Limit(const Settings& table, std::string_view key, std::string_view what, std::int64_t count,
           std::int64_t limit) {
  if (count > limit) table.Refuse(key, fmt::format("{} is more than {}", what, limit));
}

// The top-level keys whose defaults are the same for every domain.
Experiment ReadHead(Settings& top, const std::filesystem::path& file) {
  Experiment experiment;
  Names taken;
  experiment.name = top.Text("name", file.stem().string());
  TakeName(top, experiment.name, taken);
  experiment.seed = top.Integer64("seed", 1, 0, std::numeric_limits<std::int64_t>::max());
  experiment.trials = top.Integer("trials", 10, 1, limits::kTrials);
  experiment.keep_policies = top.Integer("keep_policies", 1, 0, limits::kTrials);
  experiment.measure =
      top.Choice("measure", "auto",
                 {"auto", "steps_to_optimal", "converged_episode", "training_steps",
                  "discounted_return", "return", "steps", "mean_discounted_return", "q_entries"});
  return experiment;
}

void ReadLengths(Settings& top, const WorldDefaults& defaults, std::int64_t worlds,
                 Experiment& experiment) {
  experiment.episodes = top.Integer("episodes", defaults.episodes, 1, limits::kEpisodes);
  experiment.evaluate_every =
      top.Integer("evaluate_every", defaults.evaluate_every, 0, limits::kEpisodes);
  Limit(top, "episodes", "episodes × worlds", experiment.episodes * worlds, kEpisodesPerTrial);
}

Experiment Read(Settings top, const std::filesystem::path& file, const Catalog& catalog,
                const Overrides& overrides) {
  for (const auto& [assignment, origin] : overrides.edits) top.Assign(assignment, origin);
  Experiment experiment = ReadHead(top, file);
  std::vector<Settings> worlds = top.Tables("world", limits::kWorlds);
  Settings agent = top.Table("agent");
  if (worlds.empty()) {
    const std::string nearest = Nearest("world", top.Keys());
    top.Refuse(nearest, "an experiment needs at least one [[world]]");
  }
  Names world_names;
  Names variant_names;
  for (Settings& world : worlds) {
    TakeName(world, world.Text("name", Lower(Trim(world.Text("domain")))), world_names);
  }
  std::vector<Settings> variants = ReadVariants(top, variant_names);
  Limit(top, "variant", "variants × worlds", std::ssize(variants) * std::ssize(worlds), kPlans);

  // Variants that are not selected are read too, so that a mistake in one shows at once.
  const std::vector<int> selected = Select(variant_names, overrides.variants);
  std::vector<std::vector<WorldRecord>> records;
  std::int64_t cells = 0;
  for (int index = 0; index < std::ssize(variants); ++index) {
    Variant variant{variant_names[index], {}};
    std::vector<WorldRecord> record(worlds.size());
    Settings named = variants[index].Table("in");
    for (std::size_t world = 0; world < worlds.size(); ++world) {
      const std::string& name = world_names[world];
      WorldReader reader({agent, worlds[world], variants[index].Table("agent"),
                          variants[index].Table("world"), named.Table(name)},
                         catalog, std::filesystem::absolute(file).parent_path(), name);
      if (index == 0 && world == 0) ReadLengths(top, reader.defaults(), worlds.size(), experiment);
      variant.worlds.push_back(
          reader.Finish(variant.name, static_cast<int>(world), experiment.episodes, record[world]));
      variant.worlds.back().settings = Flatten(record[world]);
      cells += variant.worlds.back().blueprint->facts.cells;
      Limit(worlds[world], "domain", "the number of cells over all variants and worlds", cells,
            kCells);
    }
    if (std::ranges::count(selected, index) == 0) continue;
    experiment.variants.push_back(std::move(variant));
    records.push_back(std::move(record));
  }
  top.RefuseUnknownKeys();
  AssignPosts(experiment, worlds);
  experiment.used = {FormatExperiment(experiment, top.record(), std::move(records)),
                     top.attachments()};
  // The maps that only the other variants name are no part of the run.
  std::erase_if(experiment.used.attachments, [&](const auto& attachment) {
    return experiment.used.text.find(Literal(attachment.first)) == std::string::npos;
  });
  return experiment;
}

// It may be misspelt, or come from a run in other worlds, so it is no error.
void WarnOfAbsentProperties(const Experiment& experiment, const std::filesystem::path& file) {
  std::set<std::string> present;
  std::set<std::string> given;
  for (const Post& post : experiment.posts) {
    for (const auto& brief : post.briefs) {
      if (!brief) continue;
      for (const Property& property : brief->layout.properties) present.insert(property.name);
      for (const Trajectory& trajectory : brief->agent.given) {
        for (const Change& change : trajectory) given.insert(change.property);
      }
    }
  }
  std::erase_if(given, [&](const std::string& name) { return present.contains(name); });
  if (given.empty()) return;
  const std::string nearest = Nearest(*given.begin(), {present.begin(), present.end()});
  log::Warn("{}: given names '{}'{}, which no seat observes{}", file.string(), *given.begin(),
            given.size() > 1 ? fmt::format(" and {} more", given.size() - 1) : "",
            nearest.empty() ? "" : fmt::format("; did you mean '{}'?", nearest));
}

}  // namespace

int Post::RowWords() const {
  int words = row::kState + 1;
  for (const auto& brief : briefs) words = std::max(words, brief ? brief->RowWords() : 0);
  return words;
}

bool Experiment::HasExternalAgents() const { return std::ranges::any_of(posts, &Post::external); }

Experiment ReadExperiment(const std::filesystem::path& file, const Catalog& catalog,
                          const Overrides& overrides) {
  const auto open = [](const std::filesystem::path& path) {
    return File{path.string(), ReadFile(path, limits::kFileBytes)};
  };
  const auto beside = [=](std::string path) {
    // As Windows writes it, unless a file really has that name.
    if (std::error_code error; !std::filesystem::exists(file.parent_path() / path, error)) {
      std::ranges::replace(path, '\\', '/');
    }
    return open(file.parent_path() / path);
  };
  Experiment experiment = Read(Settings::Parse(open(file), beside), file, catalog, overrides);
  WarnOfAbsentProperties(experiment, file);
  return experiment;
}

Experiment ReadExperiment(const Bundle& bundle, const Catalog& catalog) {
  const auto attached = [&](const std::string& path) {
    const auto found = bundle.attachments.find(path);
    if (found == bundle.attachments.end()) throw InputError(path + " is not part of the run");
    return File{path, found->second};
  };
  const std::string name = "experiment.toml";
  return Read(Settings::Parse({name, bundle.text}, attached), name, catalog, {});
}

}  // namespace dooq
